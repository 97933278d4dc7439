//! The boxes of a model.

use std::collections::BTreeMap;

use glam::{EulerRot, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles as _};
use serde::Deserialize;

use super::Quad;
use crate::parts::{Cube, FaceUv, Geometry, Uv, guesses};

/// The brightest that `light_emission` can be.
const FULL_LIGHT: u8 = 15;

#[derive(Clone, Deserialize)]
pub(super) struct Element {
    from: Vec3,
    to: Vec3,
    rotation: Option<Rotation>,
    #[serde(default)]
    faces: BTreeMap<Direction, Face>,
    shade: Option<bool>,
    #[serde(default)]
    light_emission: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    South,
    North,
    West,
    East,
    Up,
    Down,
}

#[derive(Clone, Deserialize)]
pub(super) struct Face {
    pub(super) texture: String,
    uv: Option<Vec4>,
    #[serde(default)]
    rotation: f32,
    #[serde(rename = "tintindex")]
    pub(super) tint: Option<i32>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Rotation {
    origin: Vec3,
    axis: Option<String>,
    angle: f32,
    x: f32,
    y: f32,
    z: f32,
    rescale: bool,
}

impl Rotation {
    fn matrix(&self) -> Mat4 {
        let axis = ["x", "y", "z"].iter().position(|name| Some(*name) == self.axis.as_deref());
        let turn = match axis.map(|axis| Vec3::AXES[axis]) {
            Some(axis) => {
                let radians = self.angle.to_radians();
                let stretch =
                    if self.rescale { radians.cos().abs().max(0.01).recip() } else { 1.0 };
                Mat4::from_scale(axis + (Vec3::ONE - axis) * stretch)
                    * Mat4::from_axis_angle(axis, radians)
            }
            None => Mat4::from_euler(
                EulerRot::ZYX,
                self.z.to_radians(),
                self.y.to_radians(),
                self.x.to_radians(),
            ),
        };
        Mat4::from_translation(self.origin) * turn * Mat4::from_translation(-self.origin)
    }
}

impl Direction {
    /// The ways in which a face's `u` and `v` grow.
    fn axes(self) -> [Vec3; 2] {
        match self {
            Self::South => [Vec3::X, Vec3::NEG_Y],
            Self::North => [Vec3::NEG_X, Vec3::NEG_Y],
            Self::West => [Vec3::Z, Vec3::NEG_Y],
            Self::East => [Vec3::NEG_Z, Vec3::NEG_Y],
            Self::Up => [Vec3::X, Vec3::Z],
            Self::Down => [Vec3::X, Vec3::NEG_Z],
        }
    }
}

impl Element {
    /// The same box as a cube of a Bedrock model. Its corners are not sorted, as it may be inside out.
    pub(super) fn of_cube(cube: &Cube, texture_size: Vec2) -> Self {
        let from = Geometry::in_java(cube.origin + Vec3::X * cube.size) - cube.inflate;
        let written = match &cube.uv {
            Some(Uv::Faces(faces)) => faces.iter().map(|(name, it)| (name.as_str(), *it)).collect(),
            Some(Uv::Box(corner)) => guesses::box_faces(*corner, cube.size, cube.mirror).to_vec(),
            None => Vec::new(),
        };
        let face = |(name, face): (&str, FaceUv)| {
            let direction = Direction::deserialize(serde_json::Value::from(name)).ok()?;
            let size = face
                .uv_size
                .unwrap_or_else(|| direction.axes().map(|it| it.abs().dot(cube.size)).into());
            let mut corners = [face.uv, face.uv + size].map(|it| it * 16.0 / texture_size);
            if matches!(direction, Direction::Up | Direction::Down) {
                corners.reverse();
            }
            let uv = Some(Vec4::from((corners[0], corners[1])));
            Some((
                direction,
                Face { texture: String::new(), uv, rotation: face.uv_rotation, tint: None },
            ))
        };
        let Vec3 { x, y, z } = cube.rotation * Vec3::new(-1.0, -1.0, 1.0);
        let origin = Geometry::in_java(cube.pivot.unwrap_or(cube.origin + cube.size / 2.0));
        Self {
            from,
            to: from + cube.size + 2.0 * cube.inflate,
            rotation: Some(Rotation { origin, x, y, z, ..Rotation::default() }),
            faces: written.into_iter().filter_map(face).collect(),
            shade: None,
            light_emission: 0.0,
        }
    }
    /// The sides of a whole block that it covers.
    pub(super) fn whole_sides(&self) -> impl Iterator<Item = Direction> {
        let is_whole =
            self.from.abs_diff_eq(Vec3::ZERO, 0.1) && self.to.abs_diff_eq(Vec3::splat(16.0), 0.1);
        self.faces.keys().copied().filter(move |_| is_whole)
    }
    pub(super) fn quads(&self) -> impl Iterator<Item = (&Face, Quad)> {
        let matrix = self.rotation.as_ref().map_or(Mat4::IDENTITY, Rotation::matrix);
        self.faces.iter().map(move |(direction, face)| {
            let ([u, v], size) = (direction.axes(), self.to - self.from);
            let normal = v.cross(u);
            let corner = Vec3::select((normal - u - v).cmpgt(Vec3::ZERO), self.to, self.from);
            // With no `uv`, a face shows the part of the texture that it would cover on a full block.
            let place = |point: Vec3| Vec2::new((point - 8.0).dot(u), (point - 8.0).dot(v)) + 8.0;
            let (start, end) = face
                .uv
                .map_or((place(corner), place(corner + (u + v) * size)), |uv| (uv.xy(), uv.zw()));
            let mut quad =
                Quad::new([corner, u * size, v * size], start / 16.0, (end - start) / 16.0, normal);
            quad.uvs.rotate_right((face.rotation as i32 / 90).rem_euclid(4) as usize);
            let emitted = (self.light_emission / f32::from(FULL_LIGHT)).clamp(0.0, 1.0);
            let glow = if self.shade == Some(false) { 1.0 } else { emitted };
            (face, Quad { glow, is_one_sided: true, ..quad.moved(matrix) })
        })
    }
}
