//! Simple things to furnish a scene with.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use super::{Corner, Model, Surface};
use crate::look::{Image, Mesh};

fn opaque([red, green, blue]: [u8; 3], shade: u8) -> [u8; 4] {
    [red.saturating_sub(shade), green.saturating_sub(shade), blue.saturating_sub(shade), 255]
}

/// A box with the whole picture on each face.
fn cuboid(centre: Vec3, size: Vec3) -> Vec<Corner> {
    let mut quads = Mesh::cube([0; 3]).quads().to_vec();
    for quad in &mut quads {
        quad.corners = quad.corners.map(|corner| centre + (corner - 0.5) * size);
        quad.uvs = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| uv * 0.98 + 0.01);
    }
    Surface::triangles(quads, 0).collect()
}

impl Model {
    fn rigid(parts: impl IntoIterator<Item = (Vec<Corner>, Image)>) -> Self {
        let surface =
            |(corners, image)| Surface::new(corners, Arc::new(image), vec![(0, Mat4::IDENTITY)]);
        Self { surfaces: parts.into_iter().map(surface).collect(), ..Self::default() }
    }

    /// A crate of one metre around its origin.
    pub(crate) fn block(colour: [u8; 3]) -> Self {
        let shade = |x: usize, y: usize| {
            if x % 15 < 1 || y % 15 < 1 { 46 } else { [0, 6, 3, 10, 26][y % 5] }
        };
        Self::rigid([(
            cuboid(Vec3::ZERO, Vec3::ONE),
            Image::from_fn(16, 16, |x, y| opaque(colour, shade(x, y))),
        )])
    }

    /// One metre across, with stripes that show it rolling.
    pub(crate) fn ball(colour: [u8; 3]) -> Self {
        let corner = |around: u16, down: u16| {
            let uv = vec2(f32::from(around) / 24.0, f32::from(down) / 12.0);
            let (turn, (radius, height)) = (Vec2::from_angle(uv.x * TAU), (uv.y * PI).sin_cos());
            let normal = vec3(turn.x * radius, height, turn.y * radius);
            Corner::rigid(normal / 2.0, normal, uv)
        };
        let cell = |index: u16| {
            [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
                .map(|(x, y)| corner(index % 24 + x, index / 24 + y))
        };
        Self::rigid([(
            (0..24 * 12).flat_map(cell).collect(),
            Image::from_fn(6, 1, |x, _| opaque(colour, x as u8 % 2 * 50)),
        )])
    }

    /// Its origin is the grip, and its blade points along +Z.
    pub(crate) fn sword() -> Self {
        let parts = [
            (0.0, vec3(0.04, 0.05, 0.3), [92, 60, 38]),
            (-0.17, vec3(0.07, 0.08, 0.06), [226, 178, 62]),
            (0.17, vec3(0.06, 0.28, 0.05), [226, 178, 62]),
            (0.55, vec3(0.03, 0.11, 0.72), [218, 226, 236]),
            (0.94, vec3(0.03, 0.055, 0.06), [236, 242, 248]),
        ];
        Self::rigid(parts.map(|(along, size, colour)| {
            (cuboid(Vec3::Z * along, size), Image::from_fn(1, 1, |_, _| opaque(colour, 0)))
        }))
    }

    /// Squares of one metre, at a height of 0, out to this far from the origin.
    pub fn ground(reach: f32) -> Self {
        let corner = |(x, z): (f32, f32)| {
            Corner::rigid(vec3(x, 0.0, z) * reach, Vec3::Y, vec2(x, z) * reach / 2.0)
        };
        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(corner);
        Self::rigid([(
            corners.into(),
            Image::from_fn(2, 2, |x, y| opaque([118, 152, 92], (x + y) as u8 % 2 * 7)),
        )])
    }
}
