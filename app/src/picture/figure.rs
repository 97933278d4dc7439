//! The nodes of an Emote Animation: a figure's slices in the skin, and stand-ins for other displays.

use std::sync::{Arc, LazyLock};

use super::{Scenery, Shot};
use crate::colours::COLOURS;
use glam::{Mat4, Vec3, vec3};
use haymaker_core::Version;
use haymaker_core::clip::Display;
use haymaker_core::emote::Placement;
use haymaker_core::look::Mesh;
use haymaker_core::stack::Stack;

static BLOCK: LazyLock<Arc<Mesh>> = LazyLock::new(|| Mesh::cube([168, 158, 138]));
static SIGN: LazyLock<Arc<Mesh>> = LazyLock::new(|| Mesh::cube([236, 236, 228]));
/// Punchy's packs have no say on an emote's items.
static NO_PACKS: LazyLock<Stack> = LazyLock::new(|| Stack::new([], Version::default()));
const ANCHOR_REACH: f32 = 0.07;

impl Shot {
    pub(crate) fn add_nodes(&mut self, placements: &[Placement<'_>], scenery: &Scenery) {
        for &Placement { node, matrix, .. } in
            placements.iter().filter(|it| it.is_visible && it.matrix.is_finite())
        {
            let bone = Some(node.bone);
            let mut add_item = |id: &str| {
                let look = scenery.library.portrait(&NO_PACKS.item(id));
                look.parts.iter().for_each(|part| self.add(bone, &part.mesh, matrix * part.matrix));
            };
            match &node.display {
                Display::Skin(part, order) => scenery
                    .skin
                    .slice(part, *order)
                    .into_iter()
                    .for_each(|mesh| self.add(bone, mesh, matrix)),
                Display::Item(id) => add_item(id),
                Display::Hand(_) => add_item("iron_sword"),
                Display::Block(_) => self.add(bone, &BLOCK, matrix),
                Display::Text(_) => {
                    let sign = Mat4::from_translation(Vec3::X * -0.35)
                        * Mat4::from_scale(vec3(0.7, 0.22, 0.01));
                    self.add(bone, &SIGN, matrix * sign);
                }
                Display::Anchor => self.add_cross(
                    matrix.transform_point3(Vec3::ZERO),
                    ANCHOR_REACH,
                    COLOURS.events,
                ),
            }
        }
    }
}
