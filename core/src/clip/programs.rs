//! The full Molang of a clip: its programs, and tying its keys to them.

use std::sync::Arc;

use super::{Axis, Clip, Key, Track};
use crate::Time;
use crate::molang::{Binding, Failure, Programs, Simulation, TICKS_PER_SECOND};
use crate::skeleton::{Channel, TrackId};

/// Where full Molang has no value, which stops playback.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place} fails at tick {tick}: {failure}")]
pub struct Stoppage {
    /// The channel, or the program.
    pub place: String,
    /// The channel, unless it is a program.
    pub track: Option<TrackId>,
    /// The tick, of 20 in a second.
    pub tick: usize,
    pub failure: Failure,
}

impl Stoppage {
    pub fn time(&self) -> Time {
        Time::new((self.tick as f64 / TICKS_PER_SECOND) as f32).unwrap_or_default()
    }
}

impl Clip {
    /// The programs, the player and the variables that its full Molang runs against.
    pub fn simulation(&self) -> &Simulation {
        &self.tools.simulation
    }

    /// What fails at a time, if anything does. A program that has failed before still has.
    pub fn stoppage_at(&self, time: Time) -> Option<Stoppage> {
        let tick = (time.as_f64() * TICKS_PER_SECOND + 1e-3) as usize;
        if let Some(halt) = self.simulation().halt().filter(|halt| halt.tick <= tick) {
            let place = format!("the {} program", halt.program);
            return Some(Stoppage { place, track: None, tick: halt.tick, failure: halt.failure });
        }
        self.track_ids().find_map(|id| {
            let place = format!("{} {}", id.bone.name(), id.channel.name());
            Some(Stoppage { failure: self.failure_at(id, time)?, place, track: Some(id), tick })
        })
    }

    /// Only what is blended at that time is evaluated.
    pub(crate) fn failure_at(&self, id: TrackId, time: Time) -> Option<Failure> {
        let track = Some(self.track(id)).filter(|track| track.has_full_molang())?;
        let current = track.range(..=time).next_back();
        let next = track.after(time).filter(|_| current.is_none_or(|key| !key.holds(id.channel)));
        let axes = current
            .map(Key::post)
            .into_iter()
            .chain(next.map(Key::pre))
            .flat_map(super::Vector::axes);
        axes.filter_map(Axis::as_expression)
            .filter(|it| it.is_full())
            .find_map(|it| it.try_evaluate(time.seconds()).err())
    }

    /// The first tick of a range at which something fails.
    pub fn first_stoppage(&self, ticks: std::ops::RangeInclusive<usize>) -> Option<Stoppage> {
        let has_any = self.simulation().halt().is_some()
            || self.track_ids().any(|id| self.track(id).has_full_molang());
        let mut times = ticks
            .take_while(|_| has_any)
            .filter_map(|tick| Time::new((tick as f64 / TICKS_PER_SECOND) as f32));
        times.find_map(|time| self.stoppage_at(time))
    }

    /// A simulation of these programs that fits the clip's length.
    pub(crate) fn simulate(&self, programs: Programs, cycle: u32) -> Arc<Simulation> {
        Arc::new(Simulation::new(programs, self.length.seconds(), cycle))
    }

    /// Each channel that has full Molang, with that tied to the clip's simulation.
    pub(crate) fn bound_tracks(&self) -> Vec<(TrackId, Track)> {
        let bound = |id: TrackId| {
            // `q.key_frame_lerp_time` is 0 unless a vector is being evaluated.
            let keys = self.track(id).keys().filter(|_| id.channel != Channel::Visible);
            let key_times = keys.map(|key| key.time().seconds()).collect();
            let binding =
                Arc::new(Binding { simulation: Arc::clone(&self.tools.simulation), key_times });
            let bind = |axis: &Axis| {
                axis.as_expression()
                    .filter(|it| it.is_full())
                    .map_or_else(|| axis.clone(), |it| it.bound(&binding).into())
            };
            (id, self.track(id).keys().map(|key| key.clone().with_axes(bind)).collect())
        };
        self.track_ids().filter(|&id| self.track(id).has_full_molang()).map(bound).collect()
    }

    pub(crate) fn run_with(&mut self, programs: Programs, cycle: u32) {
        self.tools.simulation = self.simulate(programs, cycle);
        for (id, track) in self.bound_tracks() {
            *self.track_mut(id) = track;
        }
    }
}
