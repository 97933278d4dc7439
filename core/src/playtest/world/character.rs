//! What a script can tell a character to do.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec2, vec3};

use crate::playtest::locomotion::Movement;

/// In metres, for a model that has no surfaces to measure.
const USUAL_HEIGHT: f32 = 1.8;

pub(in crate::playtest) struct Character {
    pub(super) height: f32,
    /// Radians to the left of +Z.
    pub(in crate::playtest) heading: f32,
    /// What the script asks for, and what gravity adds.
    pub(in crate::playtest) velocity: Vec3,
    /// Whether the script has moved it in this frame. It stops in a frame in which it has not.
    has_moved: bool,
    pub(in crate::playtest) is_grounded: bool,
    pub(in crate::playtest) is_crouching: bool,
    /// How far its eyes have sunk into a crouch, from 0 to 1.
    crouch: f32,
    /// The clock and the heading at the last look at its movement, and how fast it turned then.
    last_look: Option<(f64, f32, f64)>,
}

impl Character {
    pub(super) fn new(height: Option<f32>) -> Self {
        let height = height.unwrap_or(USUAL_HEIGHT).clamp(0.5, 10.0);
        Self {
            height,
            heading: 0.0,
            velocity: Vec3::ZERO,
            has_moved: false,
            is_grounded: false,
            is_crouching: false,
            crouch: 0.0,
            last_look: None,
        }
    }

    pub(super) fn eye(&self) -> Vec3 {
        Vec3::Y * self.height * (0.9 - 0.18 * self.crouch)
    }

    pub(in crate::playtest) fn walk(&mut self, right: f32, forward: f32) {
        self.set_velocity(
            Quat::from_rotation_y(self.heading) * vec3(-right, self.velocity.y, forward),
        );
    }

    pub(in crate::playtest) fn set_velocity(&mut self, velocity: Vec3) {
        (self.velocity, self.has_moved) = (velocity, true);
        self.is_grounded &= velocity.y <= 0.0;
    }

    pub(in crate::playtest) fn jump(&mut self, speed: f32) -> bool {
        let can = self.is_grounded && speed > 0.0;
        if can {
            (self.velocity.y, self.is_grounded) = (speed, false);
        }
        can
    }

    /// How far it tries to go in this frame.
    pub(super) fn stride(&mut self, seconds: f32, gravity: f32) -> Vec3 {
        if !std::mem::take(&mut self.has_moved) {
            self.velocity *= Vec3::Y;
        }
        self.crouch +=
            (f32::from(u8::from(self.is_crouching)) - self.crouch) * (seconds * 14.0).min(1.0);
        let before = self.velocity;
        self.velocity.y += gravity * seconds;
        before.midpoint(self.velocity) * seconds
    }

    pub(in crate::playtest) fn movement(&mut self, clock: f64) -> Movement {
        let yaw_rate = match self.last_look {
            Some((then, heading, _)) if clock > then => {
                f64::from((self.heading - heading + PI).rem_euclid(TAU) - PI) / (clock - then)
            }
            last => last.map_or(0.0, |(.., rate)| rate),
        };
        self.last_look = Some((clock, self.heading, yaw_rate));
        let own = Quat::from_rotation_y(-self.heading) * self.velocity;
        Movement {
            velocity: vec2(own.z, own.x),
            yaw_rate,
            is_grounded: self.is_grounded,
            is_crouching: self.is_crouching,
        }
    }
}
