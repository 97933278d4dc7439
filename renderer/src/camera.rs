//! A perspective camera, with the mapping between the world and the picture in both directions.

use glam::camera::rh;
use glam::{Mat4, Vec2, Vec3, vec2};

/// Places in the picture run from (0, 0) at the top left to (1, 1) at the bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    view: Mat4,
    projection: Mat4,
    near: f32,
}

/// A half line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Camera {
    /// A camera at the origin that looks along -Z. The field of view is vertical, in degrees.
    pub fn new(field_of_view: f32, aspect: f32, near: f32, far: f32) -> Self {
        let projection =
            rh::proj::directx::perspective(field_of_view.to_radians(), aspect, near, far);
        Self { view: Mat4::IDENTITY, projection, near }
    }

    /// The same camera, upright, at `eye` and turned to `target`.
    #[must_use]
    pub fn looking(self, eye: Vec3, target: Vec3) -> Self {
        Self { view: rh::view::look_at_mat4(eye, target, Vec3::Y), ..self }
    }

    /// A picture of another shape, only to be drawn: `factor` times as high, with the same top edge. `place`
    /// is -1 to keep the left edge too, and 1 the right.
    #[must_use]
    pub fn cropped(self, aspect: f32, factor: f32, place: f32) -> Self {
        let zoom = vec2(self.projection.y_axis.y / self.projection.x_axis.x / aspect, 1.0) / factor;
        let shift = vec2(place, 1.0) * (1.0 - zoom);
        let crop = Mat4::from_translation(shift.extend(0.0)) * Mat4::from_scale(zoom.extend(1.0));
        Self { projection: crop * self.projection, ..self }
    }

    pub(crate) fn matrix(&self) -> Mat4 {
        self.projection * self.view
    }

    /// Its right, up and backward directions.
    pub fn axes(&self) -> [Vec3; 3] {
        [0, 1, 2].map(|index| self.view.row(index).truncate())
    }

    /// Where a point appears, unless it is behind the near plane.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.matrix() * point.extend(1.0);
        (clip.w >= self.near).then(|| vec2(clip.x, -clip.y) / clip.w * 0.5 + 0.5)
    }

    /// Everything that appears at a place in the picture.
    pub fn ray(&self, place: Vec2) -> Ray {
        let slope = (place * 2.0 - 1.0) / vec2(self.projection.x_axis.x, -self.projection.y_axis.y);
        let world = self.view.inverse();
        Ray {
            origin: world.w_axis.truncate(),
            direction: world.transform_vector3(slope.extend(-1.0)).normalize(),
        }
    }

    /// How much of the world the picture's height covers at the depth of a point.
    pub fn height_at(&self, point: Vec3) -> f32 {
        -2.0 * self.view.transform_point3(point).z / self.projection.y_axis.y
    }
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The distance to a plane, if that lies ahead.
    pub fn distance_to_plane(&self, point: Vec3, normal: Vec3) -> Option<f32> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance > 0.0).then_some(distance)
    }
}
