//! An item that trails its arm on a spring.

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use crate::clip::{Clip, Effect, Layer, LoopMode, Moment};
use crate::rig::Rig;
use crate::skeleton::Channel;
use crate::{Time, Version};

const STEPS_PER_SECOND: f32 = 480.0;
const MOST_STEPS: f32 = 200_000.0;
/// How far from the grip the item's weight is, in model units.
const REACH: f32 = 12.0;
const LARGEST_RADIANS: f32 = 1.0;
/// A clip that ends has the spring die away over this many seconds, so that it ends as keyed.
const SETTLING: f32 = 0.15;

/// The turn that the spring adds at even steps of the clip, as an axis times an angle.
#[derive(Debug)]
pub(super) struct Spring {
    pub(super) step: f32,
    pub(super) turns: Vec<Vec3>,
}

impl Spring {
    pub(super) const FOR_PREVIEW: usize = 6;

    /// The arm is sampled at every `stride`th step, and taken to move straight in between.
    pub(super) fn of(clip: &Clip, layer: &Layer, version: Version, stride: usize) -> Option<Self> {
        let (delay, overshoot) = match layer.effect {
            Effect::Lag { delay, overshoot } => (delay, overshoot),
            Effect::Lean { side, delay } => return Self::of_camera(clip, side, delay, version),
            _ => return None,
        };
        let (side, length, rig) = (layer.bone.side()?, clip.length().seconds(), Rig::of(version));
        let count = (length * STEPS_PER_SECOND).clamp(2.0, MOST_STEPS) as usize;
        let step = Some(length / count as f32).filter(|&step| step > 0.0)?;
        let state = |index: usize| {
            let time = Time::new(index as f32 * step).unwrap_or_default();
            let pose = clip.sample_bones(Moment::at(time), version, |bone| bone == side.arm());
            let hand = rig.hand_in_body(side, &pose);
            let angles = clip.sample_source(layer.bone.track(Channel::Rotation), time, version);
            let along = rig.turns(layer.bone, clip.convention_at(time)).matrix(angles) * Vec3::Y;
            (Affine3A::from_mat4(hand), Mat3A::from_mat4(hand).inverse(), Vec3A::from(along))
        };
        let sampled: Vec<_> =
            (0..=count.div_ceil(stride)).map(|index| state(index * stride)).collect();
        let between =
            |index: usize| match (sampled[index / stride], (index % stride) as f32 / stride as f32)
            {
                (state, 0.0) => state,
                ((hand, inverse, along), share) => {
                    let (next, next_inverse, next_along) = sampled[index / stride + 1];
                    let matrix3 = hand.matrix3 + (next.matrix3 - hand.matrix3) * share;
                    let hand = Affine3A {
                        matrix3,
                        translation: hand.translation.lerp(next.translation, share),
                    };
                    (
                        hand,
                        inverse + (next_inverse - inverse) * share,
                        along.lerp(next_along, share),
                    )
                }
            };
        let (stiffness, damping) = ((1.5 / delay).min(0.5 / step), 1.0 - 0.8 * overshoot);
        let (mut behind, mut velocity, mut turns) = (Vec3A::ZERO, Vec3A::ZERO, vec![Vec3::ZERO]);
        let is_loop = clip.loop_mode() == LoopMode::Loop;
        // A loop is in full swing at its start, which the passes before the last one find.
        for _ in 0..if is_loop { 3 } else { 1 } {
            turns.drain(..turns.len() - 1);
            let mut last = sampled[0].0;
            for (hand, inverse, along) in (1..=count).map(between) {
                let (tip, before) = (along * REACH, std::mem::replace(&mut last, hand));
                velocity -= stiffness * (stiffness * behind + 2.0 * damping * velocity) * step;
                behind +=
                    velocity * step - (hand.transform_point3a(tip) - before.transform_point3a(tip));
                let turn = Vec3::from(along.cross(inverse * behind) / REACH);
                let angle = LARGEST_RADIANS * (turn.length() / LARGEST_RADIANS).tanh();
                turns.push(turn.try_normalize().map_or(Vec3::ZERO, |axis| axis * angle));
            }
        }
        let gap = turns[count] - turns[0];
        for (index, turn) in turns.iter_mut().enumerate() {
            let left = ((count - index) as f32 * step / SETTLING).min(1.0);
            *turn = if is_loop {
                *turn - gap * (index as f32 / count as f32)
            } else {
                *turn * left * left * (3.0 - 2.0 * left)
            };
        }
        Some(Self { step, turns })
    }

    pub(super) fn turn(&self, seconds: f32) -> Vec3 {
        let along = (seconds / self.step).max(0.0);
        let at = |index: usize| self.turns[index.min(self.turns.len() - 1)];
        at(along as usize).lerp(at((along as usize).saturating_add(1)), along.fract())
    }
}
