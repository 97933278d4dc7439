//! Playing a stretch of a clip in real time, and the sounds that this passes.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::Timing;
use crate::clip::{Clip, Lane, LoopMode, Moment};
use crate::{Time, token};

/// The game plays a clip's sounds at a quarter of their volume.
pub const SOUND_GAIN: f32 = 0.25;

/// The real seconds for which a clip that does not loop rests before it is repeated.
const REST_BETWEEN_REPEATS: f64 = super::RETURN_SECONDS + 0.05;

/// A playhead that is running.
#[derive(Clone, Debug, PartialEq)]
pub struct Transport {
    /// It runs past the end while the clip rests between repeats.
    clip_seconds: f64,
    /// Whether a sound exactly at the playhead is still to come.
    is_fresh: bool,
    is_finished: bool,
    /// The clip seconds of a loop's earlier passes.
    passed: f32,
}

/// Something that a step passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening<'a> {
    /// The clip was started again, which stops its earlier sounds. A loop's wrap is not a start.
    Restart,
    Sound(&'a str),
}

/// What a stretch of play asks of the speaker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heard {
    /// Whether a clip has started, which stops the sounds of the one before.
    pub has_started: bool,
    /// The names of the sounds since then.
    pub sounds: Vec<String>,
}

impl Heard {
    pub fn start_clip(&mut self) {
        *self = Self { has_started: true, sounds: Vec::new() };
    }

    /// Adds what came next.
    pub fn append(&mut self, later: Self) {
        if later.has_started {
            self.start_clip();
        }
        self.sounds.extend(later.sounds);
    }
}

impl Transport {
    /// A playhead that starts at a time.
    pub fn starting_at(time: Time) -> Self {
        Self { clip_seconds: time.as_f64(), is_fresh: true, is_finished: false, passed: 0.0 }
    }

    /// Whether it has reached the end, and was not to repeat.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// How many loops of a clip it has finished.
    pub fn cycle(&self, clip: &Clip) -> u32 {
        (self.passed / clip.end().seconds()).round() as u32
    }

    /// What to show now, when playing up to `end`.
    pub fn moment(&self, clip: &Clip, end: Time) -> Moment {
        let time = Time::new(self.clip_seconds as f32).unwrap_or_default();
        if time > end && end == clip.end() && clip.loop_mode() == LoopMode::Hold {
            return clip.moment_after(time);
        }
        Moment::at(time.min(end)).after_passes(self.passed)
    }

    /// For how many real seconds a clip that plays once has been over, if it is.
    pub fn seconds_over(&self, clip: &Clip, timing: &Timing) -> Option<f64> {
        let over =
            timing.real_seconds(self.clip_seconds) - timing.real_seconds(clip.length().as_f64());
        (over > 0.0 && clip.loop_mode() == LoopMode::Once && clip.format().is_first_person)
            .then_some(over)
    }

    /// Moves on by some real seconds within `range`. However long the step, no sound is skipped
    /// or doubled.
    pub fn advance<'a>(
        &mut self,
        clip: &'a Clip,
        timing: &Timing,
        range: &RangeInclusive<Time>,
        repeats: bool,
        real_seconds: f64,
    ) -> Vec<Happening<'a>> {
        let (start, end) = (range.start().as_f64(), range.end().as_f64());
        let is_seamless = clip.loop_mode() == LoopMode::Loop || *range.end() < clip.length();
        let delay = if *range.end() >= clip.length() { clip.loop_delay().as_f64() } else { 0.0 };
        let rest = if is_seamless { delay } else { REST_BETWEEN_REPEATS };
        let (real_start, real_end) = (timing.real_seconds(start), timing.real_seconds(end));
        let period = real_end + rest - real_start;

        let mut happenings = Vec::new();
        let mut real_now = timing.real_seconds(self.clip_seconds) + real_seconds;
        loop {
            let reached = timing.clip_seconds(real_now);
            let [from, to] = [self.clip_seconds, reached.min(end)]
                .map(|seconds| Time::new(seconds as f32).unwrap_or_default());
            let from = if self.is_fresh { Bound::Included(from) } else { Bound::Excluded(from) };
            happenings.extend(sounds_in(clip, (from, Bound::Included(to))).map(Happening::Sound));
            *self = Self { clip_seconds: reached, is_fresh: false, is_finished: false, ..*self };

            if reached >= end && (!repeats || period <= 0.0) {
                (self.clip_seconds, self.is_finished) = (end, true);
            }
            if self.is_finished || real_now < real_end + rest {
                return happenings;
            }
            // After a stall, one more pass is enough to catch up.
            real_now = real_start + (real_now - real_end - rest) % period;
            let passed = if is_seamless { self.passed + (end - start) as f32 } else { 0.0 };
            *self = Self { passed, ..Self::starting_at(*range.start()) };
            happenings.extend((!is_seamless).then_some(Happening::Restart));
        }
    }
}

/// The sounds that play in a range of time. None plays after the end, and the same name twice at
/// one moment plays once.
pub(crate) fn sounds_in(clip: &Clip, times: impl RangeBounds<Time>) -> impl Iterator<Item = &str> {
    let cues = clip.markers(Lane::Sounds).iter().map(|cue| (cue.time, cue.text.as_str()));
    let events = clip.markers(Lane::Events).iter().filter(|event| times.contains(&event.time));
    let by_token = events.filter_map(|event| Some((event.time, token::cued_sound(&event.text)?)));
    let mut sounds = Vec::new();
    for sound @ (time, _) in cues.chain(by_token) {
        if times.contains(&time) && time <= clip.length() && !sounds.contains(&sound) {
            sounds.push(sound);
        }
    }
    sounds.sort_by_key(|(time, _)| *time);
    sounds.into_iter().map(|(_, name)| name)
}
