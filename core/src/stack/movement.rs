//! The idle, walk and sprint clips, which go on under whatever else plays.

use std::ops::Bound;
use std::sync::Arc;

use super::{Cause, Stack};
use crate::Time;
use crate::clip::{Clip, LoopMode, Moment};
use crate::playback::{CROSS_FADE, Frame, Movement, Staging, Take, fixed_speed, sounds_in};

/// Minecraft's, in blocks a second.
pub const SPRINT_SPEED: f64 = 5.612;
pub const WALK_SPEED: f64 = 4.317;

#[derive(Clone, Debug, Default)]
pub(super) struct MovementLayer {
    /// For each of [`Movement::ON_ONE_CLOCK`].
    cycles: [Option<Arc<Cycle>>; 3],
    weights: [f64; 3],
    /// How fast the player goes, in blocks a second.
    pub(super) speed: f64,
    real_seconds: f64,
    shared_clock: f64,
}

#[derive(Debug)]
struct Cycle {
    clip: Clip,
    staging: Staging,
    cause: Cause,
    /// Otherwise it has a speed of its own.
    is_on_the_clock: bool,
}

impl MovementLayer {
    /// Looks up the clips for what the player holds. The clocks go on.
    pub(super) fn restage(&mut self, stack: &Stack, player: &Staging) {
        let steps = Movement::ON_ONE_CLOCK.map(|action| stack.own_step(&player.cast, action));
        let is_shared = steps[1..].iter().any(Option::is_some);
        self.cycles = steps.map(|step| {
            let step = step?;
            let clip = stack.winner(&step.name)?.clone();
            let staging = stack.stage(step.cast, Some(&clip), player.rig);
            let is_on_the_clock = is_shared && fixed_speed(&clip).is_none();
            Some(Arc::new(Cycle { clip, staging, cause: step.cause, is_on_the_clock }))
        });
    }

    pub(super) fn is_empty(&self) -> bool {
        self.wanted(false).is_none() && self.weighted().next().is_none()
    }

    fn wanted(&self, is_acting: bool) -> Option<usize> {
        let pace = [0.1, WALK_SPEED.midpoint(SPRINT_SPEED)].partition_point(|it| *it < self.speed);
        // An idle with neither of the others is the older kind, which gives way to an action.
        let gives_way = is_acting && self.cycles[1..].iter().all(Option::is_none);
        self.cycles[..=pace].iter().rposition(Option::is_some).filter(|_| !gives_way)
    }

    fn weighted(&self) -> impl Iterator<Item = (&Cycle, f64)> {
        self.cycles
            .iter()
            .zip(self.weights)
            .filter_map(|(cycle, weight)| Some((cycle.as_deref()?, weight)))
            .filter(|it| it.1 > 0.0)
    }

    fn moment(&self, cycle: &Cycle) -> Moment {
        let (take, length) = (Take::new(&cycle.clip, &cycle.staging), cycle.clip.length().as_f64());
        let seconds = if cycle.is_on_the_clock {
            self.shared_clock % length
        } else {
            take.timing().clip_seconds(self.real_seconds % take.timing().real_seconds(length))
        };
        cycle.clip.moment_under(LoopMode::Loop, Time::new(seconds as f32).unwrap_or_default())
    }

    /// The strongest clip, and its time.
    pub(super) fn playing(&self) -> Option<(&Clip, Time, &Cause)> {
        let (cycle, _) = self.weighted().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((&cycle.clip, self.moment(cycle).time(), &cycle.cause))
    }

    /// Lets real time pass, and returns the sounds that this reaches.
    pub(super) fn advance(&mut self, seconds: f64, is_acting: bool) -> Vec<String> {
        let wanted = self.wanted(is_acting);
        let heard = wanted.and_then(|it| self.cycles[it].clone());
        let from = heard.as_ref().map(|it| self.moment(it).time());
        for (nth, weight) in self.weights.iter_mut().enumerate() {
            *weight = (*weight + if Some(nth) == wanted { seconds } else { -seconds } / CROSS_FADE)
                .clamp(0.0, 1.0);
        }
        self.real_seconds += seconds;
        self.shared_clock += seconds * Movement::clock_rate(self.speed / SPRINT_SPEED);
        let Some((cycle, from)) = heard.zip(from) else { return Vec::new() };
        let (after, to) = (Bound::Excluded(from), self.moment(&cycle).time());
        let spans = if to < from {
            vec![(after, Bound::Unbounded), (Bound::Unbounded, Bound::Included(to))]
        } else {
            vec![(after, Bound::Included(to))]
        };
        spans.into_iter().flat_map(|it| sounds_in(&cycle.clip, it)).map(str::to_owned).collect()
    }

    pub(super) fn add_to(&self, frame: &mut Frame, is_acting: bool) {
        let frame_of = |cycle: &Cycle| {
            Take::new(&cycle.clip, &cycle.staging).settled().frame(self.moment(cycle))
        };
        for (cycle, weight) in self.weighted() {
            frame.add_layer(&frame_of(cycle), weight as f32, !is_acting && weight > 0.5);
        }
        // The arm's tuning must not come back in the moment between an idle and an action.
        if let Some(cycle) = self.wanted(false).and_then(|it| self.cycles[it].as_ref()) {
            frame.limit_tuning(&frame_of(cycle));
        }
    }
}
