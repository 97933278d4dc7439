//! Rigs that any motion can drive: glTF and FBX models, the default character, and the arms.
//!
//! Lengths are in metres, Y is up, and a character faces +Z.

mod arms;
mod chain;
mod diagnosis;
mod fbx;
mod figure;
mod folder;
mod gait;
mod gltf;
mod gltf_file;
mod motion;
mod props;
mod stance;
mod surface;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::{Mat4, Quat, Vec3};

use crate::input::{MOST_FILE_BYTES, read_file};
use crate::pack::kinds::has_extension;

pub use diagnosis::{Diagnosis, Status};
pub use surface::{Corner, Surface};

pub(crate) use arms::ArmsClip;
pub(crate) use chain::Chain;
pub(crate) use motion::{Binding, Motion};

const MOST_NODES: usize = 4096;
const MOST_CORNERS: usize = 6_000_000;
const MOST_KEYS: usize = 20_000_000;

/// A tree of nodes, the triangles that follow them, and the clips that came with it.
#[derive(Debug, Default)]
pub struct Model {
    /// Parents come before their children.
    pub(crate) nodes: Vec<Node>,
    /// From the file's own units and axes. Keys keep theirs, so that a mismatch can be told.
    root: Mat4,
    surfaces: Vec<Arc<Surface>>,
    pub(crate) motions: Vec<(String, Arc<Motion>)>,
    /// What its file has that is not drawn or played.
    pub(crate) notes: BTreeSet<String>,
    bounds: OnceLock<[Vec3; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) name: String,
    parent: Option<usize>,
    rest: Transform,
    pub(crate) is_bone: bool,
}

/// A node in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
}

impl Transform {
    fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    pub(crate) fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.slerp(other.rotation, share).normalize(),
            scale: self.scale.lerp(other.scale, share),
        }
    }
}

impl Model {
    /// The extensions of the files that hold one.
    pub const EXTENSIONS: [&str; 3] = ["glb", "gltf", "fbx"];

    /// Whether a file is named like one.
    pub fn is_named_like_one(path: &Path) -> bool {
        has_extension(path, &Self::EXTENSIONS)
    }

    /// Reads a glTF or FBX file. What it refers to is read only from its own folder.
    pub fn open(path: &Path) -> Result<Self, String> {
        Self::read(path).map_err(|cause| format!("{} cannot be used: {cause}", path.display()))
    }

    /// The error does not name the file.
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let read = || {
            let bytes = read_file(path, MOST_FILE_BYTES).map_err(|error| error.to_string())?;
            let folder = folder::Folder::of(path)?;
            let is_fbx = has_extension(path, &["fbx"]);
            let model =
                if is_fbx { fbx::read(&bytes, &folder) } else { gltf::read(&bytes, &folder) }?;
            model.checked()
        };
        // Both libraries index by numbers from the file, and do not check all of them.
        std::panic::catch_unwind(read)
            .unwrap_or_else(|_| Err("its parts do not fit together".to_owned()))
    }

    fn checked(self) -> Result<Self, String> {
        let unsound = self.nodes.iter().find(|node| !node.rest.matrix().is_finite());
        match unsound {
            Some(node) => Err(format!("the node `{}` has a number that is not finite", node.name)),
            None => Ok(self),
        }
    }

    pub fn surfaces(&self) -> &[Arc<Surface>] {
        &self.surfaces
    }

    pub(crate) fn rest_pose(&self) -> Vec<Transform> {
        self.nodes.iter().map(|node| node.rest).collect()
    }

    /// From each node's space to the model's.
    pub(crate) fn matrices(&self, pose: &[Transform]) -> Vec<Mat4> {
        let mut matrices = Vec::<Mat4>::with_capacity(pose.len());
        for (node, transform) in self.nodes.iter().zip(pose) {
            matrices.push(
                node.parent.map_or(self.root, |parent| matrices[parent]) * transform.matrix(),
            );
        }
        matrices
    }

    /// The corners of the smallest box around it at rest.
    pub fn bounds(&self) -> [Vec3; 2] {
        *self.bounds.get_or_init(|| self.measure())
    }

    fn measure(&self) -> [Vec3; 2] {
        let nodes = self.matrices(&self.rest_pose());
        let points = self.surfaces.iter().flat_map(|surface| {
            let joints = surface.joint_matrices(&nodes);
            surface.corners().iter().map(move |corner| corner.skinned(&joints))
        });
        let around = |[low, high]: [Vec3; 2], point: Vec3| [low.min(point), high.max(point)];
        Some(points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], around))
            .filter(|[low, high]| (high - low).is_finite())
            .unwrap_or([Vec3::splat(-0.1), Vec3::splat(0.1)])
    }

    /// The node of exactly this name, or else the first whose name is loosely the same.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let loose = |name: &str| {
            let letters = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
            // Mixamo numbers the prefix of each further rig.
            let bare =
                letters.strip_prefix("mixamorig").map(|it| it.trim_start_matches(char::is_numeric));
            bare.unwrap_or(&letters).to_owned()
        };
        self.named(name).or_else(|| {
            let wanted = Some(loose(name)).filter(|it| !it.is_empty())?;
            self.nodes.iter().position(|node| loose(&node.name) == wanted)
        })
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name && !name.is_empty())
    }

    /// A name that is missing or taken gets a number, so that every clip can be played.
    fn add_motion(&mut self, name: &str, motion: Motion) {
        let stem = if name.is_empty() { "clip" } else { name };
        let mut names = std::iter::once(stem.to_owned())
            .chain((self.motions.len() + 1..).map(|number| format!("{stem}_{number}")));
        let name = names
            .find(|name| self.motions.iter().all(|(taken, _)| taken != name))
            .unwrap_or_default();
        self.motions.push((name, Arc::new(motion)));
    }
}

/// What is left of a limit on the size of a model.
struct Allowance {
    left: usize,
    most: usize,
    what: &'static str,
}

impl Allowance {
    fn of(most: usize, what: &'static str) -> Self {
        Self { left: most, most, what }
    }

    fn take(&mut self, count: usize) -> Result<(), String> {
        self.left = self
            .left
            .checked_sub(count)
            .ok_or_else(|| format!("it has more than {} {}", self.most, self.what))?;
        Ok(())
    }
}
