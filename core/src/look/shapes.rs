//! The shapes of boxes and flat items, in model units.

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use super::Image;

/// A flat, textured face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// In order around the face.
    pub corners: [Vec3; 4],
    /// For each corner, from 0 to 1, with the origin at the top left of the image.
    pub uvs: [Vec2; 4],
    pub normal: Vec3,
    /// The least that it is lit, from 0 to 1.
    pub glow: f32,
    /// Whether it is seen only from where its corners go clockwise.
    pub is_one_sided: bool,
}

impl Quad {
    pub(crate) fn moved(self, matrix: Mat4) -> Self {
        let normal =
            matrix.inverse().transpose().transform_vector3(self.normal).normalize_or_zero();
        Self { corners: self.corners.map(|corner| matrix.transform_point3(corner)), normal, ..self }
    }

    /// The face that starts at `corner` and runs along the image's `u` and `v`.
    pub(super) fn new([corner, u, v]: [Vec3; 3], uv: Vec2, uv_size: Vec2, normal: Vec3) -> Self {
        Self {
            corners: [corner, corner + u, corner + u + v, corner + v],
            uvs: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|step| uv + step * uv_size),
            normal,
            glow: 0.0,
            is_one_sided: false,
        }
    }
}

/// A box unwrapped as Minecraft unwraps a skin, from `origin` on a square `sheet`.
/// Growing it does not grow its texture.
pub(super) fn skin_box(
    low: Vec3,
    size: Vec3,
    growth: f32,
    (origin, sheet): (Vec2, f32),
) -> [Quad; 6] {
    let Vec3 { x: w, y: h, z: d } = size;
    let (low, size) = (low - growth, size + 2.0 * growth);
    let [x, y, z] = Vec3::AXES.map(|axis| axis * size);
    [
        ([low + z, x, -z], vec2(d, 0.0), vec2(w, d), Vec3::NEG_Y),
        ([low + y + z, x, -z], vec2(d + w, 0.0), vec2(w, d), Vec3::Y),
        ([low + z, -z, y], vec2(0.0, d), vec2(d, h), Vec3::NEG_X),
        ([low, x, y], vec2(d, d), vec2(w, h), Vec3::NEG_Z),
        ([low + x, z, y], vec2(d + w, d), vec2(d, h), Vec3::X),
        ([low + x + z, -x, y], vec2(2.0 * d + w, d), vec2(w, h), Vec3::Z),
    ]
    .map(|(shape, uv, uv_size, normal)| {
        Quad::new(shape, (origin + uv) / sheet, uv_size / sheet, normal)
    })
}

/// A sprite as a slab one unit thick, with a wall wherever a visible texel meets an empty one.
///
/// In a small one each texel gets its own faces, so that multisampling smooths every edge.
pub(super) fn extrude(image: &Image) -> Vec<Quad> {
    let is_small = image.width() * image.height() <= 64 * 64;
    let texel = Vec2::ONE / vec2(image.width() as f32, image.height() as f32);
    let (x, y, z) = (Vec3::X * 16.0 * texel.x, Vec3::NEG_Y * 16.0 * texel.y, Vec3::Z);
    let whole = [(7.5, Vec3::NEG_Z), (8.5, Vec3::Z)].map(|(depth, normal)| {
        let edges = [vec3(0.0, 16.0, depth), Vec3::X * 16.0, Vec3::NEG_Y * 16.0];
        Quad::new(edges, Vec2::ZERO, Vec2::ONE, normal)
    });
    let mut quads = if is_small { Vec::new() } else { whole.to_vec() };
    for (row, column) in
        (0..image.height()).flat_map(|row| (0..image.width()).map(move |column| (row, column)))
    {
        let is_visible = |right: isize, down: isize| {
            image.is_visible(column.wrapping_add_signed(right), row.wrapping_add_signed(down))
        };
        if !is_visible(0, 0) {
            continue;
        }
        let corner = vec3(0.0, 16.0, 7.5) + x * column as f32 + y * row as f32;
        let faces = [
            (is_small, [corner, x, y], Vec3::NEG_Z),
            (is_small, [corner + z, x, y], Vec3::Z),
            (!is_visible(-1, 0), [corner, y, z], Vec3::NEG_X),
            (!is_visible(1, 0), [corner + x, y, z], Vec3::X),
            (!is_visible(0, -1), [corner, x, z], Vec3::Y),
            (!is_visible(0, 1), [corner + y, x, z], Vec3::NEG_Y),
        ];
        let centre = (vec2(column as f32, row as f32) + 0.5) * texel;
        let exposed = faces.into_iter().filter(|(is_exposed, ..)| *is_exposed);
        quads
            .extend(exposed.map(|(_, shape, normal)| Quad::new(shape, centre, Vec2::ZERO, normal)));
    }
    quads
}
