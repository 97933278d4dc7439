//! The motion that is wanted of one channel, and how to follow it closely.

use std::cell::Cell;

use glam::Vec3;

use super::driven::Driven;

use crate::clip::{Channel, Clip, Convention, Key, Moment, Track, TrackId};
use crate::rig::Rig;
use crate::{Time, Version};

/// Keys are never closer than this. The game does not blend a V2 rotation over 0.1 ms or less.
pub(super) const LEAST_GAP: f64 = 0.0002;
/// Angles are followed in steps no larger than this, which is what keeps full turns.
const LARGEST_TURN: f32 = 20.0;
const STEPS_BETWEEN_KEYS: u32 = 7;
/// An expression can do anything between two keys.
const EXPRESSION_STEPS_PER_SECOND: f64 = 617.0;
const LAYER_STEPS_PER_SECOND: f64 = 131.0;
const MOST_STEPS: f64 = 400_000.0;
/// The samples that one job on a channel may take beyond the few between keys: in all, and for each
/// key. Noise, or a motion that goes on for days, would otherwise use up the memory.
const EFFORT: [usize; 2] = [2_000_000, 2_000];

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
    driven: Option<&'a Driven<'a>>,
    /// Where it may have a corner, beside its keys.
    corners: Vec<Time>,
    /// How closely it is sampled between those.
    steps_per_second: f64,
    effort: Cell<usize>,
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
            effort: Cell::new(0),
        }
    }

    /// What eases and handles ask for.
    pub(super) fn of_source(clip: &'a Clip, id: TrackId, version: Version) -> Self {
        Self {
            is_source: true,
            steps_per_second: density(clip.track(id)),
            ..Self::played(clip, id, version)
        }
    }

    /// With layers and linked ends too.
    pub(super) fn driven_by(self, driven: &'a Driven<'a>) -> Self {
        let least = if driven.has_layers() { LAYER_STEPS_PER_SECOND } else { 0.0 };
        Self {
            driven: Some(driven),
            corners: driven.corners(),
            steps_per_second: self.steps_per_second.max(least),
            ..self
        }
    }

    pub(super) fn converted_to(self, target: Convention, rig: Rig) -> Self {
        Self { target: Some(target), rig, ..self }
    }

    /// Counts work, and returns whether there was room for it.
    pub(super) fn spend(&self, samples: usize) -> bool {
        self.effort.set(self.effort.get().saturating_add(samples));
        !self.is_too_intricate()
    }

    /// Whether following it has been given up, so that traces are rough.
    pub(super) fn is_too_intricate(&self) -> bool {
        let keys =
            if self.is_source { self.clip.track(self.id) } else { self.clip.played(self.id) };
        self.effort.get() > EFFORT[0] + EFFORT[1] * keys.len()
    }

    pub(super) fn convention_at(&self, time: Time) -> Convention {
        self.target.unwrap_or_else(|| self.clip.convention_at(time))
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
            let dense = (duration * self.steps_per_second).min(MOST_STEPS) as u32;
            let steps = if self.spend(dense as usize) { dense } else { 0 }.max(STEPS_BETWEEN_KEYS);
            for step in 1..steps {
                if let Some(time) =
                    between(last.time, corner, from + duration * f64::from(step) / f64::from(steps))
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
        if let Some(middle) = halfway(from.time, time) {
            let is_too_far = self.id.channel == Channel::Rotation
                && (to.value - from.value).abs().max_element() > LARGEST_TURN;
            let miss =
                || self.distance(middle, on_line(from, to, middle), self.at(middle, from.value));
            if (is_too_far || miss() > fineness) && self.spend(1) {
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
