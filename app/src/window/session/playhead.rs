//! Where in the clip the user is, and whether it is playing.

use std::ops::RangeInclusive;

use haymaker_core::Time;
use haymaker_core::clip::{Clip, Moment};
use haymaker_core::playback::{Happening, Timing, Transport};

use crate::window::base::Preferences;

#[derive(Debug, Default)]
pub(crate) struct Playhead {
    time: Time,
    transport: Option<Transport>,
    /// The loops before it began to play, and those since.
    cycles: [u32; 2],
    /// The part of the clip that is played, if not all of it.
    pub(crate) range: Option<RangeInclusive<Time>>,
}

impl Playhead {
    pub(crate) fn time(&self) -> Time {
        self.time
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.transport.is_some()
    }

    pub(crate) fn moment(&self, clip: &Clip) -> Moment {
        let playing = self
            .transport
            .as_ref()
            .map(|transport| transport.moment(clip, *self.played(clip).end()));
        playing.unwrap_or(Moment::at(self.time))
    }

    /// For how long a playing clip has been over, while it waits to be repeated.
    pub(super) fn seconds_over(&self, clip: &Clip, timing: &Timing) -> Option<f64> {
        self.transport.as_ref()?.seconds_over(clip, timing)
    }

    pub(crate) fn played(&self, clip: &Clip) -> RangeInclusive<Time> {
        self.range.clone().unwrap_or(Time::ZERO..=clip.end())
    }

    pub(super) fn seek(&mut self, time: Time) {
        self.time = time.max(Time::ZERO);
        self.transport = None;
        self.cycles = [0; 2];
    }

    pub(crate) fn cycle(&self) -> u32 {
        self.cycles[0].saturating_add(self.cycles[1])
    }

    pub(super) fn join(&mut self, time: Time, cycle: u32) {
        self.seek(time);
        self.cycles[0] = cycle;
    }

    pub(super) fn play(&mut self, clip: &Clip) {
        let (start, end) = self.played(clip).into_inner();
        if !(start..end).contains(&self.time) {
            self.time = start;
        }
        self.transport = Some(Transport::starting_at(self.time));
    }

    /// Where it would stop: on a frame, so that a key made there is not at some odd time.
    pub(crate) fn resting_time(&self, clip: &Clip, preferences: &Preferences) -> Time {
        let (start, end) = self.played(clip).into_inner();
        if !self.is_playing() || self.time == end {
            return self.time;
        }
        preferences.nearest_frame(self.time.as_f64()).min(end).max(start)
    }

    pub(super) fn advance<'a>(
        &mut self,
        clip: &'a Clip,
        timing: &Timing,
        repeats: bool,
        seconds: f64,
    ) -> Vec<Happening<'a>> {
        let range = self.played(clip);
        let Some(transport) = &mut self.transport else { return Vec::new() };
        let happenings = transport.advance(clip, timing, &range, repeats, seconds);
        self.time = transport.moment(clip, *range.end()).time();
        self.cycles[1] = transport.cycle(clip);
        self.transport.take_if(|transport| transport.is_finished());
        happenings
    }
}
