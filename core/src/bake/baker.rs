//! The baker: adds keys to a channel until it plays a wanted motion.

use std::collections::BTreeSet;
use std::ops::{Bound, RangeInclusive};

use glam::Vec3;

use super::motion::{Motion, Sample, halfway, on_line};
use super::{Baked, Difference, Progress, Tolerance};
use crate::Time;
use crate::clip::{Blend, Clip, Convention, Key, Mode, Moment, Track, Vector};
use crate::skeleton::Channel;

/// The share of the tolerance that is aimed for, and that is accepted. The rest allows for what
/// happens between the samples.
const AIM: f32 = 0.9;
const ACCEPTED: f32 = 0.96;
/// How closely the wanted motion is traced, as a share of the tolerance.
const FINENESS: f32 = 0.02;
/// Legacy rotation takes the short way round a step of more than 180°.
const LONGEST_LEGACY_STEP: f32 = 175.0;
/// The longest stretch that counts as one jump: a millisecond on each side of it.
const LONGEST_JUMP: f64 = 0.002;
/// Jumps that follow on from one another for longer than this are a motion too fast for keys.
const LONGEST_BURST: f64 = 0.01;
/// What an added key counts as, in samples.
const KEY_EFFORT: u64 = 20;

/// Works on one channel of a clip that has no source, over a stretch of time.
pub(super) struct Baker<'a> {
    pub(super) clip: &'a mut Clip,
    pub(super) wanted: &'a Motion<'a>,
    pub(super) span: RangeInclusive<Time>,
    pub(super) tolerance: Tolerance,
    pub(super) progress: &'a Progress,
}

/// The largest error between two times, and when it is.
#[derive(Clone, Copy)]
struct Miss {
    size: f32,
    at: Time,
}

impl Baker<'_> {
    /// The keys that are there stay, and have to hold the wanted values.
    /// Returns the time from which the motion is too fast for keys, if it ever is.
    pub(super) fn bake(&mut self) -> Baked<Option<Time>> {
        let mut doubtful = BTreeSet::new();
        for end in [*self.span.start(), *self.span.end()] {
            if self.track().get(end).is_none() {
                doubtful.insert(end);
                self.add(self.followed(self.track().before(end).map(Key::time), end));
            }
        }
        let fixed = self.bounds(self.span.clone());
        for &time in &fixed {
            let blend = self.blend_for(time);
            if let Some(mut key) = self.track().get(time).cloned() {
                key.blend = blend;
                self.clip.track_mut(self.wanted.id).insert(key);
            }
        }
        for pair in fixed.windows(2) {
            self.step()?;
            self.add_straight_lines(pair[0], pair[1]);
        }
        let missed = self.mend(&mut doubtful)?;
        self.prune(&doubtful)?;
        self.wanted.check_budget()?;
        Ok(first_burst(&missed))
    }

    /// Measures the keys as they are.
    pub(super) fn measure(&self) -> Baked<Difference> {
        let (mut difference, channel) = (Difference::default(), self.wanted.id.channel);
        let mut jump_start = None;
        for pair in self.bounds(self.span.clone()).windows(2) {
            self.step()?;
            let miss = self.miss(pair[0], pair[1]);
            let is_steep = miss.size > self.limit(ACCEPTED) && halfway(pair[0], pair[1]).is_none();
            jump_start.take_if(|_| !is_steep);
            let start = is_steep.then(|| *jump_start.get_or_insert(pair[0]));
            if let Some(start) =
                start.filter(|start| pair[1].as_f64() - start.as_f64() <= LONGEST_JUMP)
            {
                if start != pair[0] {
                    difference.jumps.pop();
                }
                // It is named by a time whose exempt millisecond covers all of it.
                let late_enough = Time::rounded(pair[1].as_f64() - LONGEST_JUMP / 2.0);
                difference.jumps.push(late_enough.unwrap_or(start).max(start));
            } else {
                difference.note(channel, miss.size, miss.at);
            }
        }
        difference.note(channel, self.error(*self.span.start()), *self.span.start());
        self.wanted.check_budget()?;
        Ok(difference)
    }

    pub(super) fn accepts(&self, difference: &Difference) -> bool {
        difference.share_of(self.tolerance) <= ACCEPTED
    }

    fn step(&self) -> Baked {
        super::step(self.progress)?;
        self.wanted.check_budget()
    }

    fn track(&self) -> &Track {
        self.clip.track(self.wanted.id)
    }

    fn limit(&self, share: f32) -> f32 {
        share * self.tolerance.of(self.wanted.id.channel)
    }

    /// What the game would play.
    fn now(&self, time: Time) -> Vec3 {
        self.clip.sample_track(self.wanted.id, Moment::at(time), self.wanted.version)
    }

    fn error(&self, time: Time) -> f32 {
        let played = self.now(time);
        self.wanted.distance(time, played, self.wanted.at(time, played))
    }

    /// The value that the motion leaves a time with.
    fn leaving(&self, time: Time) -> Sample {
        let split = self.track().get(time).filter(|_| self.clip.reads_sides(self.wanted.id, time));
        Sample {
            time,
            value: split.map_or_else(|| self.now(time), |key| key.post().evaluate(time.seconds())),
        }
    }

    /// The wanted value at a time, with its angles spelt as they come from an earlier key.
    fn followed(&self, from: Option<Time>, time: Time) -> Sample {
        let traced =
            from.and_then(|from| self.wanted.trace(self.leaving(from), time, f32::MAX).pop());
        traced.unwrap_or_else(|| Sample { time, value: self.wanted.at(time, self.now(time)) })
    }

    /// Both ends of a range, and the keys in between.
    fn bounds(&self, range: RangeInclusive<Time>) -> Vec<Time> {
        let (start, end) = range.into_inner();
        let mut times: Vec<_> = [start]
            .into_iter()
            .chain(self.track().range(start..=end).map(Key::time))
            .chain([end])
            .collect();
        times.dedup();
        times
    }

    fn miss(&self, from: Time, to: Time) -> Miss {
        let samples = self.wanted.trace(self.leaving(from), to, self.limit(FINENESS));
        let traced = samples.iter().map(|sample| Miss {
            size: self.wanted.distance(sample.time, self.now(sample.time), sample.value),
            at: sample.time,
        });
        // A trace cannot look inside a stretch that has no room for a key, where a jump may hide.
        let times = || [from].into_iter().chain(samples.iter().map(|sample| sample.time));
        let tight = times().zip(times().skip(1)).filter(|&(a, b)| halfway(a, b).is_none());
        // An easing that had to stay may be a bounce, whose cusps lie at elevenths of the way.
        let is_eased = self.clip.blend_at(self.wanted.id.bone, to).easing.is_some();
        let steps = if is_eased { 132 } else { 12 };
        let even = tight.chain([(from, to)]).flat_map(|(start, end)| {
            let step = (end.as_f64() - start.as_f64()) / f64::from(steps);
            (1..steps).filter_map(move |n| Time::new((start.as_f64() + step * f64::from(n)) as f32))
        });
        let even = even.map(|at| Miss { size: self.error(at), at });
        traced.chain(even).fold(Miss { size: 0.0, at: from }, |worst, miss| {
            if miss.size > worst.size { miss } else { worst }
        })
    }

    /// A mode belongs to the whole keyframe. Ours is straight, unless another channel has a key at
    /// this time that needs the keyframe as it is.
    fn blend_for(&self, time: Time) -> Option<Blend> {
        let (id, blend) = (self.wanted.id, self.clip.blend_at(self.wanted.id.bone, time));
        let needs_it = |other| {
            let Some(key) = self.clip.track(other).get(time).filter(|_| other != id) else {
                return false;
            };
            key.blend.is_some()
                || blend.easing.is_some()
                || self.clip.track_mode_at(other, time) != Mode::Linear
        };
        // Even a straight mode has to be named, if it is what overrules another channel's.
        let names_another = |other| {
            let named = self.clip.track(other).get(time).and_then(|key| key.blend);
            other != id && named.is_some_and(|named| named != blend)
        };
        let is_needed = blend != Blend::default() && id.bone.tracks().any(needs_it);
        (is_needed || id.bone.tracks().any(names_another)).then_some(blend)
    }

    fn add(&mut self, sample: Sample) {
        let value =
            Vector::rounded(sample.value).unwrap_or_else(|| Vector::rest(self.wanted.id.channel));
        let mut key = Key::new(sample.time, value).marked_added(true);
        key.blend = self.blend_for(sample.time);
        self.clip.track_mut(self.wanted.id).insert(key);
    }

    /// Adds a key with the wanted value, unless there is a key at that time.
    pub(super) fn add_wanted(&mut self, time: Time) {
        if self.track().get(time).is_none() {
            self.add(Sample { time, value: self.wanted.at(time, self.now(time)) });
        }
    }

    /// Makes each line as long as it can be, which gives about the fewest keys.
    fn add_straight_lines(&mut self, from: Time, to: Time) {
        let mut start = self.leaving(from);
        let mut samples = self.wanted.trace(start, to, self.limit(FINENESS));
        let is_rotation = self.wanted.id.channel == Channel::Rotation;
        let takes_short_way = is_rotation && self.wanted.convention_at(to) != Convention::V2;
        if let Some(last) = samples.last_mut() {
            let stored = self.now(to);
            let turns =
                if takes_short_way { ((last.value - stored) / 360.0).round() } else { Vec3::ZERO };
            last.value = stored + turns * 360.0;
        }
        let mut rest = &samples[..];
        while rest.len() > 1 && self.wanted.budget.spend(KEY_EFFORT) {
            let reaches = |count: usize| {
                let end = rest[count - 1];
                let is_near = |sample: &Sample| {
                    let straight = on_line(start, end, sample.time);
                    self.wanted.distance(sample.time, straight, sample.value) <= self.limit(AIM)
                };
                let is_short = !takes_short_way
                    || (end.value - start.value).abs().max_element() <= LONGEST_LEGACY_STEP;
                is_short && rest[..count - 1].iter().all(is_near)
            };
            let count = farthest(rest.len(), reaches);
            if count == rest.len() {
                return;
            }
            (start, rest) = (rest[count - 1], &rest[count..]);
            self.add(start);
        }
    }

    /// Splits what the real sampler finds wanting. That is mostly beside a keyframe whose spline or
    /// easing had to stay. Returns the starts of the stretches that miss and cannot be split.
    fn mend(&mut self, doubtful: &mut BTreeSet<Time>) -> Baked<Vec<Time>> {
        let mut missed = Vec::new();
        let mut from = *self.span.start();
        while let Some(to) =
            self.track().after(from).map(Key::time).filter(|to| self.span.contains(to))
        {
            self.step()?;
            let misses = self.miss(from, to).size > self.limit(ACCEPTED);
            let split = if misses { self.place_to_split(from, to) } else { None };
            let Some((start, time)) = split.filter(|_| self.wanted.budget.spend(KEY_EFFORT)) else {
                missed.extend(misses.then_some(from));
                from = to;
                continue;
            };
            self.add(self.followed(Some(start), time));
            doubtful.insert(time);
            // A spline moves when a key is added next door.
            from = self.track().before(start).map_or(start, Key::time).max(*self.span.start());
            missed.truncate(missed.partition_point(|&time| time < from));
        }
        Ok(missed)
    }

    /// The middle of a stretch, and where that stretch starts. A spline overshoots by a share of
    /// its neighbours' steps, however short it is itself, so a much larger neighbour is split first.
    fn place_to_split(&self, from: Time, to: Time) -> Option<(Time, Time)> {
        let step = |(from, to): (Time, Time)| (self.now(to) - self.leaving(from).value).length();
        let is_spline = [from, to]
            .iter()
            .any(|&time| self.clip.track_mode_at(self.wanted.id, time) != Mode::Linear);
        let neighbours = [
            self.track().before(from).map(|key| (key.time(), from)),
            self.track().after(to).map(|key| (to, key.time())),
        ];
        let large = neighbours
            .into_iter()
            .flatten()
            .filter(|&pair| is_spline && step(pair) > 1.7 * step((from, to)));
        let own = (from, halfway(from, to)?);
        large.filter_map(|(start, end)| Some((start, halfway(start, end)?))).next().or(Some(own))
    }

    /// Takes out the keys that later ones have made needless.
    fn prune(&mut self, doubtful: &BTreeSet<Time>) -> Baked {
        for &time in doubtful {
            self.step()?;
            let second = |keys: &mut dyn Iterator<Item = &Key>| keys.nth(1).map(Key::time);
            let start = second(&mut self.track().range(..time).rev())
                .unwrap_or(Time::EARLIEST)
                .max(*self.span.start());
            let end = second(&mut self.track().range((Bound::Excluded(time), Bound::Unbounded)))
                .unwrap_or(Time::LATEST)
                .min(*self.span.end());
            let Some(key) = self.clip.track_mut(self.wanted.id).remove(time) else { continue };
            let holds = |pair: &[Time]| {
                halfway(pair[0], pair[1]).is_none()
                    || self.miss(pair[0], pair[1]).size <= self.limit(ACCEPTED)
            };
            let bounds = self.bounds(start.min(end)..=end);
            if self.error(start) > self.limit(ACCEPTED)
                || self.error(end) > self.limit(ACCEPTED)
                || !bounds.windows(2).all(holds)
            {
                self.clip.track_mut(self.wanted.id).insert(key);
            }
        }
        Ok(())
    }
}

fn first_burst(missed: &[Time]) -> Option<Time> {
    let seconds = |from: &Time, to: &Time| to.as_f64() - from.as_f64();
    let mut bursts =
        missed.chunk_by(|earlier, later| seconds(earlier, later) <= 2.0 * LONGEST_JUMP);
    bursts
        .find(|burst| seconds(&burst[0], &burst[burst.len() - 1]) > LONGEST_BURST)
        .map(|burst| burst[0])
}

/// The largest count up to `most` that passes, by doubling and then halving. 1 always passes.
fn farthest(most: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut bad) = (1, most + 1);
    while good + 1 < bad {
        let count = if bad > most { (2 * good).min(most) } else { good.midpoint(bad) };
        *(if passes(count) { &mut good } else { &mut bad }) = count;
    }
    good
}
