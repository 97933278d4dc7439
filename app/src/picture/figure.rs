//! The nodes of an Emote Animation: a figure's slices in the skin, and stand-ins for other displays.

use std::sync::{Arc, LazyLock};

use glam::{Mat4, Vec3, vec3};
use haymaker_core::clip::Display;
use haymaker_core::emote::Placement;
use haymaker_core::look::Mesh;
use haymaker_core::stack::Stack;
use haymaker_renderer::Line;

use super::shot::colour;
use super::{Scenery, Shot};
use crate::colours::COLOURS;

static BLOCK: LazyLock<Arc<Mesh>> = LazyLock::new(|| Mesh::cube([168, 158, 138]));
static SIGN: LazyLock<Arc<Mesh>> = LazyLock::new(|| Mesh::cube([236, 236, 228]));
const ANCHOR_REACH: f32 = 0.07;

impl Shot {
    pub(crate) fn add_nodes(
        &mut self,
        placements: &[Placement<'_>],
        scenery: &Scenery,
        stack: &Stack,
    ) {
        for &Placement { node, matrix, .. } in
            placements.iter().filter(|it| it.is_visible && it.matrix.is_finite())
        {
            let bone = Some(node.bone);
            match &node.display {
                Display::Skin(part, order) => scenery
                    .skin
                    .slice(part, *order)
                    .into_iter()
                    .for_each(|mesh| self.add(bone, mesh, matrix)),
                Display::Item(id) => {
                    let look = scenery
                        .library
                        .portrait(&stack.item(id.as_deref().unwrap_or("iron_sword")));
                    look.parts
                        .iter()
                        .for_each(|part| self.add(bone, &part.mesh, matrix * part.matrix));
                }
                Display::Block => self.add(bone, &BLOCK, matrix),
                Display::Text => {
                    let sign = Mat4::from_translation(Vec3::X * -0.35)
                        * Mat4::from_scale(vec3(0.7, 0.22, 0.01));
                    self.add(bone, &SIGN, matrix * sign);
                }
                _ => {
                    let centre = matrix.transform_point3(Vec3::ZERO);
                    let cross = Vec3::AXES.map(|axis| {
                        let tint = colour(COLOURS.events);
                        Line::new(centre - axis * ANCHOR_REACH, centre + axis * ANCHOR_REACH, tint)
                    });
                    self.lines.extend(cross);
                }
            }
        }
    }
}
