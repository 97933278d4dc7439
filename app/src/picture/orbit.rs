//! A view of the rig from outside, with the floor and the edges of what the player sees.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};
use haymaker_core::clip::Format;
use haymaker_core::rig::FIELD_OF_VIEW;
use haymaker_renderer::{Backdrop, Camera, Line};

use super::Shot;
use super::shot::colour;
use crate::colours::COLOURS;

const FLOOR: f32 = -1.15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Orbit {
    pub(crate) target: Vec3,
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
    pub(crate) distance: f32,
    pub(crate) around: Around,
}

/// What an orbit goes round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Around {
    Arms,
    Figure,
    /// An item's parts by themselves.
    Item,
}

impl Around {
    pub(crate) fn of(format: &Format) -> Self {
        match format {
            Format { is_first_person: true, .. } => Self::Arms,
            Format { moves_parts: true, .. } => Self::Item,
            _ => Self::Figure,
        }
    }
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            target: vec3(0.15, -0.35, -0.75),
            yaw: 0.72,
            pitch: -0.36,
            distance: 3.7,
            around: Around::Arms,
        }
    }
}

impl Orbit {
    pub(crate) fn new(around: Around) -> Self {
        let (height, pitch, distance) = match around {
            Around::Arms => return Self::default(),
            Around::Figure => (1.05, -0.22, 4.6),
            Around::Item => (0.5, -0.35, 2.9),
        };
        Self { target: Vec3::Y * height, yaw: PI + 0.6, pitch, distance, around }
    }

    pub(crate) fn facing_a_figure() -> Self {
        Self { yaw: PI, pitch: -0.08, ..Self::new(Around::Figure) }
    }

    pub(crate) fn camera(&self, aspect: f32) -> Camera {
        let turn = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch);
        // A narrow panel backs away, so that both arms still fit.
        let distance = self.distance * (1.1 / aspect).max(1.0);
        Camera::new(36.0, aspect, 0.05, 200.0)
            .looking(self.target + turn * Vec3::Z * distance, self.target)
    }

    /// With no arms in it yet. `screen` is the aspect ratio of the player's view.
    pub(crate) fn shot(&self, aspect: f32, screen: f32) -> Shot {
        let has_arms = self.around == Around::Arms;
        let centre = if has_arms { vec3(0.0, FLOOR, -0.75) } else { Vec3::ZERO };
        let lines = floor(centre).chain(field_of_view(screen).filter(|_| has_arms)).collect();
        Shot {
            lines,
            ..Shot::empty(self.camera(aspect), Backdrop::plain(colour(COLOURS.orbit_backdrop)))
        }
    }

    pub(crate) fn shot_outdoors(&self, aspect: f32) -> Shot {
        Shot { camera: self.camera(aspect), ..Shot::from_the_eye(aspect) }
    }
}

fn floor(centre: Vec3) -> impl Iterator<Item = Line> {
    (-5_i8..=5).flat_map(move |step| {
        [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)].map(|(along, sideways)| {
            let middle = centre + sideways * f32::from(step) * 0.25;
            Line::new(middle - along * 1.25, middle + along * 1.25, colour(COLOURS.orbit_grid))
        })
    })
}

/// The edges of what the player sees, one block deep.
fn field_of_view(aspect: f32) -> impl Iterator<Item = Line> {
    let height = (FIELD_OF_VIEW / 2.0).to_radians().tan();
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| vec3(x * height * aspect, y * height, -1.0));
    (0..4).flat_map(move |index| {
        [Vec3::ZERO, corners[(index + 1) % 4]]
            .map(|other| Line::new(corners[index], other, colour(COLOURS.faint)))
    })
}
