//! Clips as a project for another program: a `.glb` for Blender, or a `.bbmodel` for Blockbench.

mod bbmodel;
mod glb;

use std::io::Cursor;
use std::sync::Arc;

use glam::{Mat4, Vec3};

use crate::bake::BakeError;
use crate::clip::Clip;
use crate::look::{Image, Library, Mesh, Skin};
use crate::pack::kinds::has_extension;
use crate::playback::{Cast, Frame, Held};
use crate::rig::Rig;
use crate::skeleton::{Bone, Side};
use crate::stack::Stack;
use crate::{Progress, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectKind {
    Blender,
    Blockbench,
}

/// Some arm clips, with the arms and the item to show them on.
pub struct Project {
    clips: Vec<Clip>,
    version: Version,
    /// For each hand, the point that its grip turns about.
    pivots: [Vec3; 2],
    pieces: Vec<Piece>,
}

struct Piece {
    name: String,
    /// An arm or a grip.
    bone: Bone,
    mesh: Arc<Mesh>,
    /// To view space, at rest.
    matrix: Mat4,
}

impl ProjectKind {
    pub const ALL: [Self; 2] = [Self::Blender, Self::Blockbench];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Blender => "glb",
            Self::Blockbench => "bbmodel",
        }
    }

    pub fn of(path: &std::path::Path) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| has_extension(path, &[kind.extension()]))
    }
}

impl Project {
    /// The item is in each hand that one of the clips is for.
    pub fn new(
        clips: Vec<Clip>,
        item: Option<&Held>,
        stack: &Stack,
        (library, skin): (&Library, &Skin),
    ) -> Self {
        let acts = |side| clips.iter().any(|clip| stack.cast_for(clip).acting == side);
        let [right, left] = Side::BOTH.map(|side| item.filter(|_| acts(side)).cloned());
        let version = stack.version();
        let frame = Frame::at_rest(&stack.stage(
            Cast { other_item: left, ..Cast::holding(right) },
            None,
            Rig::of(version),
        ));
        let mut pieces = Vec::new();
        let pivots = Side::BOTH.map(|side| {
            let ((limb, pivot), word) = (frame.limb(side).for_nodes(), side.pick("right", "left"));
            let matrix = limb.skin_matrix(skin.model());
            pieces.push(Piece {
                name: format!("{word}_skin"),
                bone: side.arm(),
                mesh: Arc::clone(skin.arm(side)),
                matrix,
            });
            for (nth, part) in (1..).zip(library.held(&frame, side).parts) {
                let matrix = limb.item() * part.matrix;
                pieces.push(Piece {
                    name: format!("{word}_held_{nth}"),
                    bone: side.grip(),
                    mesh: part.mesh,
                    matrix,
                });
            }
            pivot
        });
        pieces.retain(|it| !it.mesh.quads().is_empty() && it.matrix.is_finite());
        Self { clips, version, pivots, pieces }
    }

    /// The file's bytes.
    pub fn encode(&self, kind: ProjectKind, progress: &Progress) -> Result<Vec<u8>, BakeError> {
        match kind {
            ProjectKind::Blender => glb::write(self, progress),
            ProjectKind::Blockbench => bbmodel::write(self, progress),
        }
    }

    fn pivot(&self, bone: Bone) -> Vec3 {
        bone.side().map_or(Vec3::ZERO, |side| self.pivots[side as usize])
    }
}

fn png(picture: &Image) -> Vec<u8> {
    let (mut bytes, [width, height]) =
        (Vec::new(), [picture.width(), picture.height()].map(|it| it as u32));
    image::write_buffer_with_format(
        &mut Cursor::new(&mut bytes),
        picture.rgba(),
        width,
        height,
        image::ColorType::Rgba8,
        image::ImageFormat::Png,
    )
    .map_or_else(|_| Vec::new(), |()| bytes)
}
