//! A camera that leans into a swing, and kicks on its hits.

use std::f32::consts::TAU;

use glam::Vec3;

use super::lag::Spring;
use crate::clip::{Clip, LoopMode, Moment};
use crate::easing::smoothstep;
use crate::rig::Rig;
use crate::skeleton::Side;
use crate::{Time, Version};

/// At a strength of 1, in degrees.
const LEAN: f32 = 2.5;
const KICK: f32 = 1.5;
/// The way that it looks, and some of the way up, so that it rolls into a sideways swing.
const LEVER: Vec3 = Vec3::new(0.0, -0.7, -1.0);
/// How far along the item the point is whose speed counts, in model units.
const REACH: f32 = 12.0;
const STEPS_PER_DELAY: f32 = 8.0;
const MOST_STEPS: f32 = 200_000.0;
/// A kick swings there and back in this many delays.
const KICK_DELAYS: f32 = 3.0;

impl Spring {
    pub(super) fn of_camera(clip: &Clip, side: Side, delay: f32, version: Version) -> Option<Self> {
        let (length, rig) = (clip.length().seconds(), Rig::of(version));
        let count = (length / delay * STEPS_PER_DELAY).clamp(2.0, MOST_STEPS) as usize;
        let step = Some(length / count as f32).filter(|&step| step > 0.0)?;
        let tip = |index: usize| {
            let moment = Moment::at(Time::new(index as f32 * step).unwrap_or_default());
            let pose = clip.sample_bones(moment, version, |bone| bone.side() == Some(side));
            let item = rig.item_placement(side, &pose, Vec3::ZERO);
            item.point + item.turn * Vec3::Y * REACH
        };
        let tips = Vec::from_iter((0..=count).map(tip));
        let push = |pair: &[Vec3]| Some(LEVER.cross(pair[1] - pair[0])).filter(|it| it.is_finite());
        let pushes = Vec::from_iter(tips.windows(2).map(|pair| push(pair).unwrap_or_default()));

        let mut turns = vec![Vec3::ZERO];
        for &push in &pushes {
            turns.push(turns[turns.len() - 1].lerp(push, (step / delay).min(1.0)));
        }
        let largest = turns.iter().map(|turn| turn.length()).fold(1e-3, f32::max);
        turns.iter_mut().for_each(|turn| *turn *= LEAN.to_radians() / largest);

        let period = KICK_DELAYS * delay;
        for hit in hits(clip, &pushes, step, period) {
            // Against the way that it has come, as the item may stand still on the hit.
            let back = -turns[hit].normalize_or_zero() * KICK.to_radians();
            for (index, turn) in turns[hit..].iter_mut().enumerate() {
                let cycles = index as f32 * step / period;
                if cycles > 3.0 {
                    break;
                }
                *turn += back * (TAU * cycles).sin() * (0.6 - 2.5 * cycles).exp();
            }
        }
        // It ends as keyed, and a loop closes.
        let settling = if clip.loop_mode() == LoopMode::Loop { delay } else { period };
        for (left, turn) in turns.iter_mut().rev().enumerate() {
            *turn *= smoothstep(left as f32 * step / settling);
        }
        Some(Self { step, turns })
    }
}

/// The steps of the poses that are named as hits, or else of the fastest moments.
fn hits(clip: &Clip, pushes: &[Vec3], step: f32, period: f32) -> Vec<usize> {
    let named = clip.pose_names().filter(|(_, name)| name.eq_ignore_ascii_case(Clip::HIT));
    let steps = named.map(|(time, _)| (time.seconds() / step) as usize);
    let named = Vec::from_iter(steps.filter(|&index| index < pushes.len()));
    if !named.is_empty() {
        return named;
    }
    let speed = |index: usize| pushes[index].length();
    let (top, room) =
        ((0..pushes.len()).map(speed).fold(0.0, f32::max), (2.0 * period / step) as usize);
    let is_peak = |&index: &usize| {
        let (mut before, mut after) =
            (index.saturating_sub(room)..index, index + 1..pushes.len().min(index + room));
        speed(index) > 0.75 * top
            && before.all(|other| speed(other) < speed(index))
            && after.all(|other| speed(other) <= speed(index))
    };
    (0..pushes.len()).filter(is_peak).collect()
}
