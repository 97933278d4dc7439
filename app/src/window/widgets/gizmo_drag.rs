//! A drag of a gizmo: how the grabbed point has to move to stay under the pointer.

use egui::Pos2;
use glam::{Quat, Vec3};

use super::gizmo::Part;
use super::projection::Projection;

/// How much of the pointer's movement counts in fine control.
pub(crate) const FINE: f32 = 0.1;

/// Each way of moving gives `None` while the pointer is where the point cannot go, such as beyond a
/// plane's horizon.
pub(crate) struct GizmoDrag {
    pub(crate) part: Part,
    pub(crate) grabbed: Vec3,
    /// Where the grabbed point should appear. Fine control makes it lag behind the pointer.
    aim: Pos2,
    last_pointer: Pos2,
    /// The turn so far. Each frame goes on from it, which is how full turns add up.
    degrees: f32,
}

impl GizmoDrag {
    pub(crate) fn new(
        (part, grabbed): (Part, Vec3),
        projection: &Projection,
        pointer: Pos2,
    ) -> Self {
        let aim = projection.screen(grabbed).unwrap_or(pointer);
        Self { part, grabbed, aim, last_pointer: pointer, degrees: 0.0 }
    }

    pub(crate) fn follow(&mut self, pointer: Pos2, is_fine: bool) {
        self.aim += (pointer - self.last_pointer) * if is_fine { FINE } else { 1.0 };
        self.last_pointer = pointer;
    }

    /// Where the grabbed point is after a turn.
    pub(crate) fn turned(&self, pivot: Vec3, axis: Vec3, degrees: f32) -> Vec3 {
        pivot + Quat::from_axis_angle(axis, degrees.to_radians()) * (self.grabbed - pivot)
    }

    /// The point under the aim, in the plane with this normal.
    pub(crate) fn across(&self, projection: &Projection, normal: Vec3) -> Option<Vec3> {
        let ray = projection.ray(self.aim);
        Some(
            ray.at(ray
                .distance_to_plane(self.grabbed, normal)
                .filter(|&distance| distance < 50.0)?),
        )
    }

    pub(crate) fn degrees_about(
        &mut self,
        projection: &Projection,
        pivot: Vec3,
        axis: Vec3,
    ) -> f32 {
        let miss = |degrees| {
            projection
                .screen(self.turned(pivot, axis, degrees))
                .map_or(f32::INFINITY, |place| place.distance(self.aim))
        };
        self.degrees = descend(self.degrees, miss);
        self.degrees
    }

    /// The axis and the degrees of the least turn.
    pub(crate) fn swing(&self, projection: &Projection, pivot: Vec3) -> (Vec3, f32) {
        let (from, to) = (self.grabbed - pivot, self.on_sphere(projection, pivot) - pivot);
        (from.cross(to).normalize_or(Vec3::X), from.angle_between(to).to_degrees())
    }

    /// How far along a line the grabbed point has to go to come nearest to the aim on the screen.
    pub(crate) fn distance_along(&self, projection: &Projection, direction: Vec3) -> Option<f32> {
        let step = direction * projection.length_at(self.grabbed, 10.0);
        let start = projection.screen(self.grabbed)?;
        let heading = (projection.screen(self.grabbed + step)? - start).normalized();
        let ray = projection.ray(start + heading * (self.aim - start).dot(heading));
        let across = direction.cross(ray.direction).cross(direction);
        let distance =
            ray.distance_to_plane(self.grabbed, across).filter(|&distance| distance < 50.0)?;
        Some((ray.at(distance) - self.grabbed).dot(direction))
    }

    /// The point under the aim that is as far from the pivot as the grabbed one, on the same side.
    fn on_sphere(&self, projection: &Projection, pivot: Vec3) -> Vec3 {
        let ray = projection.ray(self.aim);
        let closest = ray.at((pivot - ray.origin).dot(ray.direction));
        let half_chord = (self.grabbed.distance_squared(pivot) - closest.distance_squared(pivot))
            .max(0.0)
            .sqrt();
        closest
            + ray.direction
                * half_chord.copysign((self.grabbed - pivot).dot(self.grabbed - ray.origin))
    }
}

/// The nearest angle at which `miss` is least, going downhill from `degrees` in ever finer steps.
fn descend(mut degrees: f32, miss: impl Fn(f32) -> f32) -> f32 {
    for step in [2.0, 0.2, 0.02, 0.002] {
        let step = if miss(degrees + step) < miss(degrees - step) { step } else { -step };
        for _ in 0..90 {
            if miss(degrees + step) >= miss(degrees) {
                break;
            }
            degrees += step;
        }
    }
    degrees
}
