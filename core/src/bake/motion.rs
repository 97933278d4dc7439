//! The motion that is wanted of one channel, and how to follow it closely.

use glam::Vec3;

use super::budget::Budget;
use super::driven::Driven;
use super::{BakeError, Baked};

use crate::clip::{Clip, Convention, Key, Moment, Track, Unbaked as _};
use crate::rig::{Rig, Turns};
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// Keys are never closer than this. The game does not blend a V2 rotation over 0.1 ms or less.
pub(super) const LEAST_GAP: f64 = 0.0002;
/// Angles are followed in steps no larger than this, which is what keeps full turns.
const LARGEST_TURN: f32 = 20.0;
const STEPS_BETWEEN_KEYS: u64 = 7;
/// An expression can do anything between two keys.
const EXPRESSION_STEPS_PER_SECOND: f64 = 617.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) time: Time,
    pub(super) value: Vec3,
}

/// One channel of a clip, in the numbers of some convention.
pub(super) struct Motion<'a> {
    clip: &'a Clip,
    pub(super) id: TrackId,
    pub(super) version: Version,
    /// `None` keeps the clip's own.
    target: Option<Convention>,
    rig: Rig,
    /// Whether it follows eases and handles, rather than the keys that were baked from them.
    is_source: bool,
    driven: Option<&'a Driven>,
    /// Where it may have a corner, beside its keys.
    corners: Vec<Time>,
    /// How closely it is sampled between those.
    steps_per_second: f64,
    pub(super) budget: Budget,
}

impl<'a> Motion<'a> {
    /// What the game plays.
    pub(super) fn played(clip: &'a Clip, id: TrackId, version: Version) -> Self {
        Self {
            clip,
            id,
            version,
            target: None,
            rig: Rig::of(version),
            is_source: false,
            driven: None,
            corners: Vec::new(),
            steps_per_second: density(clip.played(id)),
            budget: Budget::for_track(clip.played(id)),
        }
    }

    /// What eases and handles ask for.
    pub(super) fn of_source(clip: &'a Clip, id: TrackId, version: Version) -> Self {
        Self {
            is_source: true,
            steps_per_second: density(clip.track(id)),
            budget: Budget::for_track(clip.track(id)),
            ..Self::played(clip, id, version)
        }
    }

    /// With layers and linked ends too.
    pub(super) fn driven_by(self, driven: &'a Driven) -> Self {
        Self { driven: Some(driven), corners: driven.corners(), ..self }
    }

    pub(super) fn converted_to(self, target: Convention, rig: Rig) -> Self {
        Self { target: Some(target), rig, ..self }
    }

    /// Refuses at once what the even samples alone would make too much work.
    pub(super) fn check_length(&self, length: Time) -> Baked {
        let samples = (length.as_f64() * self.steps_per_second) as u64;
        if self.budget.allows(samples) { Ok(()) } else { Err(BakeError::TooMuchWork(self.id)) }
    }

    /// Refuses once following it has been given up, as traces are rough from then on.
    pub(super) fn check_budget(&self) -> Baked {
        if self.budget.is_spent() { Err(BakeError::TooMuchWork(self.id)) } else { Ok(()) }
    }

    pub(super) fn convention_at(&self, time: Time) -> Convention {
        self.target.unwrap_or_else(|| self.clip.convention_at(time))
    }

    pub(super) fn turns_at(&self, time: Time) -> Turns {
        self.rig.turns(self.id.bone, self.convention_at(time))
    }

    /// The angles that whole turns are counted from: those of the keys under any layers, or else rest.
    pub(super) fn unwound(&self, time: Time) -> Vec3 {
        self.driven.map_or(Vec3::ZERO, |_| self.clip.sample_source(self.id, time, self.version))
    }

    fn own(&self, time: Time) -> Vec3 {
        match self.driven {
            Some(driven) => driven.value(self.id.channel, time),
            None if self.is_source => self.clip.sample_source(self.id, time, self.version),
            None => self.clip.sample_track(self.id, Moment::at(time), self.version),
        }
    }

    /// The value at a time. Angles are spelt as nearly like `near` as they can be.
    pub(super) fn at(&self, time: Time, near: Vec3) -> Vec3 {
        let (clip, id) = (self.clip, self.id);
        let own = self.own(time);
        let (from, to) = (clip.convention_at(time), self.convention_at(time));
        let is_spelt_well =
            id.channel != Channel::Rotation || (own - near).abs().max_element() < 90.0;
        if from == to && is_spelt_well {
            own
        } else {
            self.rig.convert_near(id, own, (from, to), near)
        }
    }

    /// The value at the first time of a track, where there is nothing before it to follow.
    pub(super) fn first(&self, time: Time) -> Sample {
        let own = self.own(time);
        let value =
            self.rig.convert(self.id, own, self.clip.convention_at(time), self.convention_at(time));
        Sample { time, value }
    }

    /// How far apart two values are: in degrees between the poses, in units, or in scale.
    pub(super) fn distance(&self, time: Time, a: Vec3, b: Vec3) -> f32 {
        self.rig.distance(self.id, self.convention_at(time), a, b)
    }

    /// Samples after `start` up to `end`, so close that straight lines between them are within
    /// `fineness` of the motion, except where it jumps.
    pub(super) fn trace(&self, start: Sample, end: Time, fineness: f32) -> Vec<Sample> {
        let track =
            if self.is_source { self.clip.track(self.id) } else { self.clip.played(self.id) };
        let others = self
            .corners
            .iter()
            .copied()
            .filter(|&time| between(start.time, end, time.as_f64()).is_some());
        let mut corners: Vec<_> =
            track.range(start.time..end).map(Key::time).chain(others).chain([end]).collect();
        corners.sort_unstable();
        corners.dedup();
        let (mut samples, mut last) = (Vec::new(), start);
        for corner in corners.into_iter().filter(|&corner| corner > start.time) {
            let (from, duration) = (last.time.as_f64(), corner.as_f64() - last.time.as_f64());
            let by_layers =
                self.driven.map_or(0.0, |it| it.steps_per_second(self.id, from + duration / 2.0));
            let dense = (duration * self.steps_per_second.max(by_layers)) as u64;
            let steps = dense.max(STEPS_BETWEEN_KEYS);
            let steps = if self.budget.spend(steps) { steps } else { 1 };
            for step in 1..steps {
                if let Some(time) =
                    between(last.time, corner, from + duration * step as f64 / steps as f64)
                {
                    last = self.follow(last, time, fineness, &mut samples);
                }
            }
            last = self.follow(last, corner, fineness, &mut samples);
        }
        samples
    }

    fn follow(&self, from: Sample, time: Time, fineness: f32, samples: &mut Vec<Sample>) -> Sample {
        let to = Sample { time, value: self.at(time, from.value) };
        if let Some(middle) = halfway(from.time, time).filter(|_| !self.budget.is_spent()) {
            let is_too_far = self.id.channel == Channel::Rotation
                && (to.value - from.value).abs().max_element() > LARGEST_TURN;
            let miss =
                || self.distance(middle, on_line(from, to, middle), self.at(middle, from.value));
            if (is_too_far || miss() > fineness) && self.budget.spend(1) {
                let reached = self.follow(from, middle, fineness, samples);
                return self.follow(reached, time, fineness, samples);
            }
        }
        samples.push(to);
        to
    }
}

fn density(track: &Track) -> f64 {
    if track.keys().any(Key::has_expression) { EXPRESSION_STEPS_PER_SECOND } else { 0.0 }
}

pub(super) fn on_line(from: Sample, to: Sample, time: Time) -> Vec3 {
    let share = (time.as_f64() - from.time.as_f64()) / (to.time.as_f64() - from.time.as_f64());
    from.value.lerp(to.value, share as f32)
}

/// A time for a key near `seconds`, with four decimals, if there is room for one between two others.
pub(super) fn between(earlier: Time, later: Time, seconds: f64) -> Option<Time> {
    let time = Time::rounded((seconds * 1e4).round() / 1e4)?;
    let room = 0.75 * LEAST_GAP;
    (time.as_f64() - earlier.as_f64() > room && later.as_f64() - time.as_f64() > room)
        .then_some(time)
}

pub(super) fn halfway(earlier: Time, later: Time) -> Option<Time> {
    between(earlier, later, earlier.as_f64().midpoint(later.as_f64()))
}
