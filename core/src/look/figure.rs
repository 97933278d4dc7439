//! A whole player in slices, and plain boxes, for the Emote mod's displays.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use super::shapes::skin_box;
use super::{Image, Mesh, Quad};
use crate::rig::ArmModel;

/// A part's name, where it and its outer layer start in a skin, and its size.
pub(super) type BodyPart = (&'static str, [(u8, u8); 2], Vec3);

pub(super) const PARTS: [BodyPart; 6] = [
    ("head", [(0, 0), (32, 0)], vec3(8.0, 8.0, 8.0)),
    ("body", [(16, 16), (16, 32)], vec3(8.0, 12.0, 4.0)),
    ("right_arm", [(40, 16), (40, 32)], vec3(4.0, 12.0, 4.0)),
    ("left_arm", [(32, 48), (48, 48)], vec3(4.0, 12.0, 4.0)),
    ("right_leg", [(0, 16), (0, 32)], vec3(4.0, 12.0, 4.0)),
    ("left_leg", [(16, 48), (0, 48)], vec3(4.0, 12.0, 4.0)),
];

/// Some rows of a part, as a cube of half a block that hangs below its origin and faces -Z.
pub(super) fn slice(
    (name, origins, size): BodyPart,
    [top, rows]: [f32; 2],
    model: ArmModel,
    layers: usize,
) -> Vec<Quad> {
    let label = if name.ends_with("arm") && model == ArmModel::Slim { 3.0 } else { size.x };
    let size = vec3(label, rows, size.z);
    let fit = Mat4::from_scale(vec3(-0.5, -0.5, 0.5) / size);
    let layer = |((u, v), growth): ((u8, u8), f32)| {
        let quads =
            skin_box(size * vec3(-0.5, 0.0, -0.5), size, growth, (vec2(u.into(), v.into()), 64.0));
        quads.map(|quad| {
            let shift = if quad.normal.y == 0.0 { Vec2::Y * top / 64.0 } else { Vec2::ZERO };
            Quad { uvs: quad.uvs.map(|uv| uv + shift), ..quad }.moved(fit)
        })
    };
    origins.into_iter().zip([0.0, 0.25]).take(layers).flat_map(layer).collect()
}

/// The head, the body and the legs of Haymaker's own skin.
pub(super) fn stand_in_pixel(x: usize, y: usize) -> [u8; 4] {
    const SKIN: [u8; 3] = [226, 168, 128];
    const HAIR: [u8; 3] = [212, 166, 62];
    const LEATHER: [u8; 3] = [84, 56, 38];
    let colour = match (x, y) {
        (9 | 14, 12) => [245, 245, 240],
        (10 | 13, 12) => [52, 78, 120],
        (11 | 12, 14) => [168, 104, 84],
        (8..16, 0..10) | (24..32, 8..15) | (0..4 | 20..24, 8..13) | (0..32, 8..10) => HAIR,
        (0..32, 0..16) | (23 | 24, 20..22) => SKIN,
        (23 | 24, 29) => [236, 190, 70],
        (16..40, 29) | (0..16, 28..32) | (16..32, 60..64) | (8..12, 16..20) | (24..28, 48..52) => {
            LEATHER
        }
        (16..40, 16..32) => [184, 62, 48],
        (0..16, 16..32) | (16..32, 48..64) => [62, 76, 104],
        _ => return [0; 4],
    };
    let grain = ((x * 7 + y * 13 + x * y) % 4) as u8 * 4;
    [colour[0] - grain, colour[1] - grain, colour[2] - grain, 255]
}

impl Mesh {
    /// A cube of one colour, from 0 to 1 on each axis.
    pub fn cube([red, green, blue]: [u8; 3]) -> Arc<Self> {
        let quads = skin_box(Vec3::ZERO, Vec3::ONE, 0.0, (Vec2::ZERO, 4.0));
        Self::new(quads.into(), Image::from_fn(1, 1, |_, _| [red, green, blue, 255]))
    }
}
