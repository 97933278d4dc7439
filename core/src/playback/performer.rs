//! One clip after another in real time, with the blends between them. Those are approximate.

use std::ops::Bound;
use std::sync::Arc;

use glam::{Mat3, Quat};

use super::frame::TUNING_FADES;
use super::{Frame, Staging, Take, Timing, sounds_in};
use crate::Time;
use crate::clip::{Clip, LoopMode, Moment};
use crate::rig::UNIT;
use crate::skeleton::{Side, TrackId};

/// The real seconds in which a clip takes over from the one that it interrupts.
pub(crate) const CROSS_FADE: f64 = 0.2;

/// Plays whatever it is given, as the game would.
#[derive(Clone, Debug, Default)]
pub struct Performer {
    current: Option<Run>,
    /// The clip that was interrupted, while it still shows through.
    previous: Option<Run>,
    /// The weight of each arm's tuning, once a clip has begun to change it.
    weights: Option<[f32; 2]>,
}

/// What happens when a clip reaches its end. The action can overrule the clip's own `loop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The arms return to rest.
    Returns,
    /// It stays on its last pose until it is stopped.
    Holds,
    /// It starts again until it is stopped.
    Loops,
}

/// How far a clip's first pose is from what was on the screen, before any blend hides that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// How far the acting fist moves, in model units.
    pub distance: f32,
    /// How far its item turns, in degrees.
    pub angle: f32,
}

#[derive(Clone, Debug)]
struct Run {
    clip: Arc<Clip>,
    staging: Arc<Staging>,
    timing: Timing,
    ending: Ending,
    /// A factor on its speed.
    haste: f64,
    entry: Time,
    /// Real seconds since it began, and when it ends or was stopped.
    age: f64,
    end: Option<f64>,
    /// The clip seconds up to which sounds have been played.
    heard: Option<f64>,
    /// What was on the screen, for a clip that starts from there.
    origin: Option<Frame>,
}

impl From<LoopMode> for Ending {
    fn from(mode: LoopMode) -> Self {
        match mode {
            LoopMode::Once => Self::Returns,
            LoopMode::Hold => Self::Holds,
            LoopMode::Loop => Self::Loops,
        }
    }
}

impl Jump {
    /// The jump of one arm between two frames.
    pub fn between(from: &Frame, to: &Frame, side: Side) -> Self {
        let [from, to] = [from, to].map(|frame| frame.rig.limb(side, &frame.pose));
        let [a, b] = [from, to].map(|limb| {
            let [x, y, z] =
                [0, 1, 2].map(|axis| limb.item().col(axis).truncate().normalize_or_zero());
            Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize()
        });
        let turn = a.inverse() * b;
        let angle = (2.0 * turn.xyz().length().atan2(turn.w.abs())).to_degrees();
        Self { distance: from.fist().distance(to.fist()) / UNIT, angle }
    }
}

impl Performer {
    /// Starts a clip over whatever is playing.
    pub fn start(&mut self, clip: &Clip, staging: Staging, ending: Ending, haste: f64) -> Jump {
        let (shown, take) = (self.frame(&staging), Take::new(clip, &staging));
        let jump =
            Jump::between(&shown, &take.frame(Moment::at(take.entry())), staging.cast.acting);
        let interrupted =
            self.current.take().filter(|run| run.seconds_over() < Some(super::RETURN_SECONDS));
        let origin = (take.rebases() && interrupted.is_some()).then_some(shown);
        self.previous = interrupted.filter(|_| origin.is_none() && !staging.blending.skips_in);
        self.current = Some(Run { origin, ..Run::new(clip, staging, ending, haste) });
        jump
    }

    /// Goes on from the same moment with the clips as they are now. One that is gone ends.
    pub(crate) fn renew<'a>(
        &mut self,
        find: impl Fn(&Clip, &Staging) -> Option<(&'a Clip, Staging)>,
    ) {
        for slot in [&mut self.current, &mut self.previous] {
            *slot = slot.take().and_then(|old| {
                let (clip, staging) = find(&old.clip, &old.staging)?;
                let new = Run::new(clip, staging, old.ending, old.haste);
                let end = if old.seconds_over().is_some() { old.end } else { new.end };
                Some(Run { age: old.age, end, heard: old.heard, origin: old.origin, ..new })
            });
        }
    }

    /// Who is shown, while a clip plays or returns.
    pub(crate) fn staging(&self) -> Option<&Staging> {
        self.current.as_ref().map(|run| &*run.staging)
    }

    /// Ends the clip now, so that the arms return to rest.
    pub fn stop(&mut self) {
        if let Some(run) = &mut self.current {
            run.end = Some(run.end.map_or(run.age, |end| end.min(run.age)));
        }
    }

    /// The clip that is playing, and its time. There is none while the arms return to rest.
    pub fn playing(&self) -> Option<(&Clip, Time)> {
        let run = self.current.as_ref().filter(|run| run.seconds_over().is_none())?;
        Some((&run.clip, run.moment().time()))
    }

    /// The real seconds until the clip ends, if it is one that will end by itself.
    pub(crate) fn seconds_left(&self) -> Option<f64> {
        let run = self.current.as_ref()?;
        Some(run.end? - run.age).filter(|&left| left > 0.0)
    }

    /// Whether the arms have begun their way back to rest, and are not there yet.
    pub(crate) fn is_returning(&self) -> bool {
        let over = self.current.as_ref().and_then(Run::seconds_over);
        over.is_some_and(|it| (1e-6..super::RETURN_SECONDS).contains(&it))
    }

    /// Whether nothing moves any more.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.current.as_ref().is_none_or(|run| run.seconds_over() >= Some(super::RETURN_SECONDS))
    }

    /// Lets real time pass, and returns the sounds that this reaches.
    pub fn advance(&mut self, seconds: f64) -> Vec<String> {
        let Some(run) = &mut self.current else { return Vec::new() };
        let playing = run.end.map_or(seconds, |end| (end - run.age).clamp(0.0, seconds));
        run.age += seconds;
        self.previous.iter_mut().for_each(|previous| previous.age += seconds);
        self.previous.take_if(|_| run.age >= CROSS_FADE);

        let frame = Take::new(&run.clip, &run.staging).frame(run.moment());
        for (weight, hand) in self.weights.get_or_insert([1.0; 2]).iter_mut().zip(&frame.hands) {
            let fading = if hand.is_fading { playing } else { 0.0 };
            // What a token cuts is gone at once.
            let faded = (*weight - (fading / TUNING_FADES[0]) as f32).max(0.0);
            let faded = if fading > 0.0 { faded.min(hand.tuning_weight) } else { faded };
            *weight = (faded + ((seconds - fading) / TUNING_FADES[1]) as f32).min(1.0);
        }
        run.new_sounds()
    }

    /// What is on the screen. `idle` is the player for whom nothing plays.
    pub fn frame(&self, idle: &Staging) -> Frame {
        let Some(run) = self.current.as_ref().filter(|_| !self.is_at_rest()) else {
            return Frame::at_rest(idle);
        };
        let mut frame = run.frame();
        if let Some(previous) = &self.previous {
            let share = (run.age / CROSS_FADE).min(1.0) as f32;
            let weight = share * share * (3.0 - 2.0 * share);
            frame.pose = frame.rig.blend(&previous.frame().pose, &frame.pose, weight);
        }
        for (hand, weight) in frame.hands.iter_mut().zip(self.weights.into_iter().flatten()) {
            hand.tuning_weight = weight;
        }
        frame
    }
}

impl Run {
    fn new(clip: &Clip, staging: Staging, ending: Ending, haste: f64) -> Self {
        let take = Take::new(clip, &staging);
        let (entry, timing) = (take.entry(), take.timing().clone());
        let seconds = timing.real_seconds(clip.length().as_f64().max(0.0))
            - timing.real_seconds(entry.as_f64());
        let end = (ending == Ending::Returns).then_some(seconds / haste);
        let (clip, staging) = (Arc::new(clip.clone()), Arc::new(staging));
        Self {
            clip,
            staging,
            timing,
            ending,
            haste,
            entry,
            age: 0.0,
            end,
            heard: None,
            origin: None,
        }
    }
    fn seconds_over(&self) -> Option<f64> {
        self.end.map(|end| self.age - end).filter(|&over| over >= 0.0)
    }

    /// The clip seconds since its start, over all passes.
    fn elapsed(&self) -> f64 {
        let (timing, length) = (&self.timing, self.clip.length().as_f64());
        let age = self.end.map_or(self.age, |end| end.min(self.age));
        let real = timing.real_seconds(self.entry.as_f64()) + age * self.haste;
        let pass = timing.real_seconds(length);
        match self.ending {
            _ if length <= 0.0 => 0.0,
            Ending::Loops => (real / pass).floor() * length + timing.clip_seconds(real % pass),
            Ending::Returns if real >= pass - 1e-9 => length,
            Ending::Holds | Ending::Returns => timing.clip_seconds(real),
        }
    }

    fn moment(&self) -> Moment {
        let mode = match self.ending {
            Ending::Returns => LoopMode::Once,
            Ending::Holds => LoopMode::Hold,
            Ending::Loops => LoopMode::Loop,
        };
        self.clip.moment_under(mode, Time::new(self.elapsed() as f32).unwrap_or_default())
    }

    fn frame(&self) -> Frame {
        let take = Take::new(&self.clip, &self.staging);
        let mut frame = take.frame(self.moment());
        if let Some(origin) = &self.origin {
            let first = take.frame(Moment::at(self.entry)).pose;
            let mut carried = frame.pose.clone();
            let conventions = (origin.pose.convention(), carried.convention());
            for id in TrackId::all() {
                carried[id] += frame.rig.convert(id, origin.pose[id], conventions.0, conventions.1)
                    - first[id];
            }
            let span = self.clip.length().as_f64() - self.entry.as_f64();
            let share =
                (1.7 * (self.elapsed() - self.entry.as_f64()) / span.max(1e-6)).clamp(0.0, 1.0);
            frame.pose = frame.rig.blend(&carried, &frame.pose, 1.0 - (1.0 - share as f32).powi(3));
        }
        self.seconds_over()
            .map_or_else(|| frame.clone(), |over| frame.returning(&self.staging, over))
    }

    fn new_sounds(&mut self) -> Vec<String> {
        let (now, length) = (self.elapsed(), self.clip.length().as_f64());
        let before = self.heard.replace(now);
        let pass = |seconds: f64| {
            if self.ending == Ending::Loops && length > 0.0 { (seconds / length) as u64 } else { 0 }
        };
        let (first, last) = (before.map_or(0, pass), pass(now));
        // After a stall, one more pass is enough to catch up.
        let passes = (first..=last).filter(|&it| it == first || it == last);
        let sounds = passes.flat_map(|it| {
            let within =
                |seconds: f64| Time::new((seconds - it as f64 * length) as f32).unwrap_or_default();
            let from = before.map_or(Bound::Unbounded, |before| Bound::Excluded(within(before)));
            sounds_in(&self.clip, (from, Bound::Included(within(now))))
        });
        sounds.map(str::to_owned).collect()
    }
}
