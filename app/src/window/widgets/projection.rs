//! Between the rig's world and points on the screen.

use egui::{PointerButton, Pos2, Rect, Response, Ui};
use glam::{Vec2, Vec3};
use haymaker_renderer::{Camera, Ray};

use crate::picture::Orbit;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub(crate) camera: Camera,
    /// Where the camera's picture is on the screen.
    pub(crate) rect: Rect,
}

impl Projection {
    pub(crate) fn screen(&self, point: Vec3) -> Option<Pos2> {
        let place = self.camera.project(point).filter(|place| place.is_finite())?;
        Some(self.rect.lerp_inside(place.to_array()))
    }

    pub(crate) fn ray(&self, pointer: Pos2) -> Ray {
        let place = (pointer - self.rect.min) / self.rect.size();
        self.camera.ray(Vec2::new(place.x, place.y))
    }

    /// How long, in the world, some points on the screen are at the depth of `point`.
    pub(crate) fn length_at(&self, point: Vec3, points: f32) -> f32 {
        self.camera.height_at(point) * points / self.rect.height()
    }

    /// The direction towards the viewer.
    pub(crate) fn facing(&self) -> Vec3 {
        self.camera.axes()[2]
    }

    /// The point, or one that stands in for it well inside the picture.
    pub(crate) fn within_reach(&self, point: Vec3, margin: f32) -> Vec3 {
        const NEAREST: f32 = 0.7;
        let inside = self.rect.shrink(margin.min(self.rect.size().min_elem() / 3.0));
        let eye = self.ray(inside.center()).origin;
        let depth = (eye - point).dot(self.facing());
        let ahead = point - self.facing() * (NEAREST - depth).max(0.0);
        let ray = self.ray(self.screen(ahead).map_or(inside.center(), |place| inside.clamp(place)));
        ray.distance_to_plane(ahead, self.facing()).map_or(ahead, |distance| ray.at(distance))
    }
}

pub(crate) fn steer(orbit: &mut Orbit, ui: &Ui, response: &Response, projection: &Projection) {
    let delta = response.drag_delta();
    if response.dragged_by(PointerButton::Primary) {
        orbit.yaw -= delta.x * 0.008;
        orbit.pitch = (orbit.pitch - delta.y * 0.008).clamp(-1.55, 1.55);
    } else if response.dragged() {
        let [right, up, _] = projection.camera.axes();
        orbit.target += (up * delta.y - right * delta.x) * projection.length_at(orbit.target, 1.0);
    }
    if response.hovered() {
        let zoom =
            ui.input(|input| (input.smooth_scroll_delta().y * 0.002).exp() * input.zoom_delta());
        orbit.distance = (orbit.distance / zoom).clamp(0.4, 30.0);
    }
}
