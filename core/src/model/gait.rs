//! Walking and running in any direction, worked out from where the feet have to be.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3, vec4};
use serde::Deserialize;

use super::stance::{PIXEL, Stance, ease};

/// Lengths are in pixels, and angles in degrees.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gait {
    /// The seconds for two steps.
    pub(super) length: f32,
    /// In metres a second. At this speed the feet do not slide.
    speed: f32,
    /// To the left of forward.
    #[serde(default)]
    direction: f32,
    /// The share of the time that a foot is on the ground. Under a half, both leave it.
    duty: f32,
    lift: f32,
    /// How much higher the hips are when the legs pass, or lower if it is negative.
    bob: f32,
    swing: f32,
    base: Stance,
}

impl Gait {
    pub(super) fn at(&self, seconds: f32) -> Stance {
        let (phase, mut stance) = (seconds / self.length, self.base);
        let heading = Quat::from_rotation_y(self.direction.to_radians()) * Vec3::Z;
        let stride = self.speed / PIXEL * self.length * self.duty;
        // Positive while the left foot is ahead of the right, as the pelvis faces.
        let facing = Quat::from_rotation_y(stance.pelvis.y.to_radians());
        let lead = (phase * TAU).cos() * heading.dot(facing * Vec3::Z).signum();
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let own = (phase + side as f32 / 2.0).fract();
            let flight = ((own - self.duty) / (1.0 - self.duty)).max(0.0);
            let along = if own < self.duty { 0.5 - own / self.duty } else { ease(flight) - 0.5 };
            let hip = Vec3::X * 2.0 * sign;
            stance.feet[side] += facing * hip - hip
                + heading * along * stride
                + Vec3::Y * self.lift * (flight.powf(0.75) * PI).sin().max(0.0);
            stance.arms[side] += vec4(1.0, 0.0, 0.0, 0.35) * -sign * lead * self.swing;
        }
        let planted = (phase - self.duty / 2.0) * TAU;
        stance.hips += facing * Vec3::X * 0.3 * planted.cos()
            + Vec3::Y * self.bob / 2.0 * (2.0 * planted).cos();
        let twist = lead * self.swing * 0.14;
        stance.pelvis.y -= twist;
        stance.chest += vec3(0.0, 2.0 * twist, 1.2 * planted.cos());
        stance.head.y -= twist;
        stance
    }
}
