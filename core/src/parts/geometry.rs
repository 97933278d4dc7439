//! A Bedrock model's bones and cubes, and where a pose puts them.
//!
//! Matrices are in the space of a Java model, in pixels.

use std::collections::{BTreeMap, HashMap};

use glam::{Mat4, Vec2, Vec3, vec3};
use serde::Deserialize;
use serde_json::Value;

use super::{Definition, guesses};
use crate::clip::Pose;
use crate::rig::Handle;
use crate::skeleton::{Bone, Channel, Joint};

/// The largest real model has about 70.
const MOST_BONES: usize = 1000;

#[derive(Debug)]
pub struct Geometry {
    /// What UVs are shares of, whatever size an image has.
    pub(crate) texture_size: Vec2,
    /// Parents come first.
    pub(crate) parts: Vec<ModelPart>,
    pub(crate) display: Option<Value>,
}

#[derive(Debug)]
pub(crate) struct ModelPart {
    pub(crate) bone: Bone,
    parent: Option<usize>,
    pub(crate) pivot: Vec3,
    angles: Vec3,
    pub(crate) cubes: Vec<Cube>,
}

/// In the file's own space.
#[derive(Debug, Deserialize)]
pub(crate) struct Cube {
    pub(crate) origin: Vec3,
    pub(crate) size: Vec3,
    #[serde(default)]
    pub(crate) inflate: f32,
    pub(crate) pivot: Option<Vec3>,
    #[serde(default)]
    pub(crate) rotation: Vec3,
    pub(crate) uv: Option<Uv>,
    #[serde(default)]
    pub(crate) mirror: bool,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a cube's `uv` has to be two numbers, or a face for each side")]
pub(crate) enum Uv {
    Box(Vec2),
    Faces(BTreeMap<String, FaceUv>),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct FaceUv {
    pub(crate) uv: Vec2,
    pub(crate) uv_size: Option<Vec2>,
    #[serde(default)]
    pub(crate) uv_rotation: f32,
}

#[derive(Deserialize)]
struct FileBone {
    name: String,
    parent: Option<String>,
    #[serde(default)]
    pivot: Vec3,
    #[serde(default)]
    rotation: Vec3,
    #[serde(default)]
    cubes: Vec<Cube>,
}

impl Geometry {
    /// A point of the file in the space of a Java model.
    pub(crate) fn in_java(point: Vec3) -> Vec3 {
        vec3(8.0 - point.x, point.y, 8.0 + point.z)
    }

    /// The error goes on from the file's name.
    pub(crate) fn read(root: &Value) -> Result<Self, String> {
        let entry = &root["minecraft:geometry"][0];
        let written = entry["bones"].as_array().ok_or("has no bones under `minecraft:geometry`")?;
        if written.len() > MOST_BONES {
            return Err("has more than the limit of 1,000 bones".to_owned());
        }
        let (mut children, mut parts) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for value in written.iter().rev() {
            let bone = FileBone::deserialize(value)
                .map_err(|error| format!("is broken in the bone {}: {error}", value["name"]))?;
            children.entry(bone.parent.clone()).or_default().push(bone);
        }
        let mut waiting =
            Vec::from_iter(children.remove(&None).into_iter().flatten().map(|it| (it, None)));
        while let Some((FileBone { name, pivot, rotation, cubes, .. }, parent)) = waiting.pop() {
            let (bone, pivot) = (Bone::part(&name), Self::in_java(pivot));
            waiting.extend(
                children
                    .remove(&Some(name))
                    .into_iter()
                    .flatten()
                    .map(|it| (it, Some(parts.len()))),
            );
            parts.push(ModelPart { bone, parent, pivot, angles: rotation, cubes });
        }
        if let Some(lost) = children.into_values().flatten().map(|it| it.name).min() {
            return Err(format!(
                "has the bone `{lost}`, whose parents are missing or form a cycle"
            ));
        }
        let side = |name: &str| {
            entry["description"][name].as_f64().filter(|it| *it >= 1.0).unwrap_or(16.0) as f32
        };
        let texture_size = Vec2::new(side("texture_width"), side("texture_height"));
        Ok(Self { texture_size, parts, display: entry.get("item_display_transforms").cloned() })
    }

    pub fn bones(&self) -> impl Iterator<Item = Bone> + Clone {
        self.parts.iter().map(|it| it.bone)
    }

    pub(crate) fn joints(&self) -> impl Iterator<Item = Joint> {
        self.parts
            .iter()
            .map(|it| Joint::new(it.bone, it.parent.map(|parent| self.parts[parent].bone)))
    }

    pub(crate) fn index_of(&self, bone: Bone) -> Option<usize> {
        self.parts.iter().position(|it| it.bone == bone)
    }

    /// That of the nearest bone that has one, from this part up.
    pub(crate) fn texture_of<'a>(&self, index: usize, definition: &'a Definition) -> &'a String {
        let mut line = std::iter::successors(Some(index), |&it| self.parts[it].parent);
        line.find_map(|it| definition.own_texture(self.parts[it].bone.name()))
            .unwrap_or(&definition.texture)
    }

    /// What a pose does to the cubes of each part.
    pub(crate) fn matrices(&self, pose: &Pose) -> Vec<Mat4> {
        let mut matrices = Vec::with_capacity(self.parts.len());
        for part in &self.parts {
            let [angles, position, scale] = Channel::ALL.map(|it| pose[part.bone.track(it)]);
            let turn = guesses::turns(part.angles).matrix(angles);
            let local =
                Mat4::from_mat3_translation(turn, guesses::POSITION_AXES * position + part.pivot)
                    * Mat4::from_scale(scale)
                    * Mat4::from_translation(-part.pivot);
            matrices.push(part.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }

    /// Where a part can be taken hold of, with the model placed by `base`.
    pub(crate) fn handle(&self, bone: Bone, pose: &Pose, base: Mat4) -> Option<Handle> {
        let part = &self.parts[self.index_of(bone)?];
        let parent = part.parent.map_or(Mat4::IDENTITY, |parent| self.matrices(pose)[parent]);
        let [angles, position, _] = Channel::ALL.map(|it| pose[bone.track(it)]);
        let frame = base * parent * Mat4::from_translation(part.pivot);
        Handle::of_part(
            (guesses::POSITION_AXES, guesses::turns(part.angles)),
            frame,
            position,
            angles,
        )
    }
}
