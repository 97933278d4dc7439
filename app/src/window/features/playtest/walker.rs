//! A player's feet on an endless floor, at Minecraft's speeds.

use glam::{Quat, Vec2, Vec3, vec3};
use haymaker_core::stack::{SPRINT_SPEED, WALK_SPEED};

use crate::picture::Eye;

/// In blocks and seconds. The jump is a block and a quarter high.
const SNEAK_SPEED: f32 = 1.295;
const JUMP_SPEED: f32 = 8.94;
const GRAVITY: f32 = 32.0;
const EYE_HEIGHTS: [f32; 2] = [1.62, 1.27];
/// How much of the way to a new speed or height it comes in a second.
const RESPONSE: f32 = 12.0;

/// What the keys ask for.
#[derive(Clone, Copy, Default)]
pub(super) struct Steering {
    /// To the right, and forward.
    pub(super) direction: Vec2,
    pub(super) sprints: bool,
    pub(super) sneaks: bool,
    pub(super) jumps: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Walker {
    feet: Vec3,
    velocity: Vec3,
    eye_height: f32,
    /// Radians to the right, and up.
    look: Vec2,
}

impl Default for Walker {
    fn default() -> Self {
        Self {
            feet: Vec3::ZERO,
            velocity: Vec3::ZERO,
            eye_height: EYE_HEIGHTS[0],
            look: Vec2::ZERO,
        }
    }
}

impl Steering {
    pub(super) fn is_idle(self) -> bool {
        self.direction == Vec2::ZERO && !self.jumps && !self.sneaks
    }
}

impl Walker {
    pub(super) fn eye(&self) -> Eye {
        Eye {
            position: self.feet + Vec3::Y * self.eye_height,
            yaw: -self.look.x,
            pitch: self.look.y,
        }
    }

    /// Over the ground.
    pub(super) fn speed(&self) -> f64 {
        self.velocity.with_y(0.0).length().into()
    }

    pub(super) fn is_falling(&self) -> bool {
        self.velocity.y < 0.0
    }

    pub(super) fn is_still(&self) -> bool {
        self.velocity == Vec3::ZERO
            && self.feet.y == 0.0
            && (self.eye_height - EYE_HEIGHTS[0]).abs() < 1e-3
    }

    pub(super) fn turn(&mut self, by: Vec2) {
        self.look = (self.look + by).with_y((self.look.y + by.y).clamp(-1.5, 1.5));
    }

    pub(super) fn advance(&mut self, steering: Steering, seconds: f32) {
        let speed = match steering {
            Steering { sneaks: true, .. } => SNEAK_SPEED,
            Steering { sprints: true, direction, .. } if direction.y > 0.0 => SPRINT_SPEED as f32,
            _ => WALK_SPEED as f32,
        };
        let (way, share) =
            (steering.direction.normalize_or_zero() * speed, (seconds * RESPONSE).min(1.0));
        let wanted = Quat::from_rotation_y(-self.look.x) * vec3(way.x, 0.0, -way.y);
        let over_ground = self.velocity.with_y(0.0).lerp(wanted, share);
        let rising =
            if steering.jumps && self.feet.y == 0.0 { JUMP_SPEED } else { self.velocity.y };
        self.velocity = if over_ground.distance(wanted) < 0.01 { wanted } else { over_ground }
            .with_y(rising - GRAVITY * seconds);
        self.feet += self.velocity.with_y(rising.midpoint(self.velocity.y)) * seconds;
        if self.feet.y <= 0.0 {
            (self.feet.y, self.velocity.y) = (0.0, 0.0);
        }
        self.eye_height += (EYE_HEIGHTS[usize::from(steering.sneaks)] - self.eye_height) * share;
    }
}
