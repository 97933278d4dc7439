//! The pack in play, with its last ten seconds. Play can go on from any moment of those.

use std::collections::VecDeque;
use std::sync::Arc;

use haymaker_core::playback::Heard;
use haymaker_core::stack::{Happened, Input, Join, Player, Stack};

use super::walker::{Steering, Walker};
use crate::audio::Cue;
use crate::picture::Recording;

pub(super) const SECONDS_KEPT: f64 = 10.0;
const LONGEST_STEP: f64 = 1.0 / 60.0;

#[derive(Clone)]
pub(crate) struct Moment {
    /// Real seconds, less those in which nothing moved.
    pub(super) clock: f64,
    pub(crate) player: Player,
    pub(super) walker: Walker,
    /// The clip that plays, and whether it is an action's.
    pub(super) clip: Option<(Arc<str>, bool)>,
}

pub(crate) struct Play {
    pub(crate) now: Moment,
    pub(super) is_paused: bool,
    /// The earliest first. After a scrub they go on beyond `now`.
    pub(super) moments: VecDeque<Moment>,
    pub(super) events: VecDeque<(f64, Happened)>,
}

impl Play {
    pub(super) fn new(player: Player) -> Self {
        let now = Moment { clock: 0.0, player, walker: Walker::default(), clip: None };
        Self { moments: [now.clone()].into(), now, is_paused: false, events: VecDeque::new() }
    }

    pub(super) fn latest_clock(&self) -> f64 {
        self.moments.back().map_or(0.0, |it| it.clock)
    }

    pub(super) fn is_still(&self) -> bool {
        self.now.player.is_still() && self.now.walker.is_still()
    }

    /// What came after this moment is forgotten.
    pub(super) fn resume(&mut self) {
        if std::mem::take(&mut self.is_paused) {
            self.moments.retain(|it| it.clock <= self.now.clock);
            self.events.retain(|it| it.0 <= self.now.clock);
        }
    }

    pub(super) fn input(&mut self, input: Input) {
        self.resume();
        self.now.player.input(input);
    }

    pub(super) fn seek(&mut self, clock: f64) {
        let reached =
            self.moments.partition_point(|it| it.clock < clock).min(self.moments.len() - 1);
        (self.now, self.is_paused) = (self.moments[reached].clone(), true);
    }

    /// Each with its clock, the latest last.
    pub(super) fn joins(&self) -> impl DoubleEndedIterator<Item = (f64, &Join)> {
        self.events.iter().filter_map(|(clock, it)| {
            if let Happened::Join(join) = it { Some((*clock, join)) } else { None }
        })
    }

    pub(super) fn advance(&mut self, steering: Steering, seconds: f64) -> Heard {
        let (mut heard, mut left) = (Heard::default(), seconds.min(SECONDS_KEPT));
        while left > 0.0 && !(self.is_still() && steering.is_idle()) {
            let (now, step) = (&mut self.now, left.min(LONGEST_STEP));
            now.walker.advance(steering, step as f32);
            now.player.set_speed(now.walker.speed());
            (now.clock, left) = (now.clock + step, left - step);
            for happened in now.player.advance(step) {
                happened.add_to(&mut heard);
                self.events.push_back((now.clock, happened));
            }
            now.clip = now.player.playing().map(|it| (it.0.name().into(), now.player.is_acting()));
            self.moments.push_back(now.clone());
        }
        // A combo is forgotten in a pause too.
        if left > 0.0 {
            self.now.player.advance(left);
        }
        let start = self.now.clock - SECONDS_KEPT;
        self.moments.drain(..self.moments.partition_point(|it| it.clock < start));
        self.events.drain(..self.events.partition_point(|it| it.0 < start));
        heard
    }

    pub(super) fn recording(&self, stack: &Stack) -> Recording {
        let start = self.moments[0].clock;
        let frames = self
            .moments
            .iter()
            .map(|it| (it.clock - start, it.walker.eye(), it.player.frame()))
            .collect();
        let cue = |(clock, happened): &(f64, Happened)| {
            let Happened::Sound(name) = happened else { return None };
            let cut = self.joins().find(|it| it.0 > *clock).map_or(f64::MAX, |it| it.0 - start);
            Some(Cue {
                seconds: (clock - start).max(0.0)..cut,
                file: stack.sound(name).into_iter().next()?,
            })
        };
        Recording { frames, cues: self.events.iter().filter_map(cue).collect() }
    }
}
