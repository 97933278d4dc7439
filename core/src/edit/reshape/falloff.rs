//! Posing that takes the neighbouring keys along.

use glam::Vec3;

use super::fit::Fitter;
use crate::Time;
use crate::clip::{Clip, ClipId};
use crate::easing::smoothstep;
use crate::edit::{Edited, KeyRef, Selection, Transaction};
use crate::rig::Rig;
use crate::skeleton::TrackId;

/// How much of a change at one time each moment around it gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Falloff {
    pub time: Time,
    pub span: [Time; 2],
}

impl Falloff {
    /// It reaches so many clip seconds to either side, but never past a pin or an end of the clip.
    pub fn new(clip: &Clip, time: Time, seconds: f64) -> Self {
        let bounds = || clip.pins().chain([Time::ZERO, clip.length()]);
        let reached =
            |by: f64| clip.format().key_time(Time::rounded(time.as_f64() + by).unwrap_or(time));
        let start =
            bounds().filter(|&it| it < time).max().map_or(time, |it| it.max(reached(-seconds)));
        let end =
            bounds().filter(|&it| it > time).min().map_or(time, |it| it.min(reached(seconds)));
        Self { time, span: [start.min(time), end.max(time)] }
    }

    pub fn weight(&self, time: Time) -> f32 {
        let end = self.span[usize::from(time > self.time)].seconds();
        match time {
            _ if time == self.time => 1.0,
            _ if time <= self.span[0] || time >= self.span[1] => 0.0,
            _ => smoothstep((time.seconds() - end) / (self.time.seconds() - end)),
        }
    }
}

impl Transaction<'_> {
    /// Makes some channels show these values, and moves the motion around that time along. Returns
    /// their keys at that time.
    pub fn key_with_falloff(
        &mut self,
        id: ClipId,
        falloff: Falloff,
        values: &[(TrackId, Vec3)],
    ) -> Edited<Selection> {
        let Falloff { time, span: [start, end] } = falloff;
        let values = self.without_holds(id, time, values)?;
        let tracks = Vec::from_iter(values.iter().map(|(track, _)| *track));
        let (old, version) = (self.clip(id)?.as_played(&tracks, self.version()), self.version());
        let (mut clip, mut keyed) = (old.clone(), Selection::default());
        for (track, shown) in values.into_iter().filter(|(track, _)| old.has_track(*track)) {
            let [from, to] = [
                old.sample_source(track, time, version),
                old.under_layers(track, time, shown, version),
            ];
            let offset = Rig::of(version).offset_between(track, old.convention_at(time), from, to);
            Fitter { clip: &mut clip, id: track, version }
                .add(&[start, time, end], |time| offset * falloff.weight(time))?;
            keyed.keys.insert(KeyRef { track, time });
        }
        self.take_reshaped(id, &clip).map(|()| keyed)
    }
}
