//! Finding the few poses that a dense motion comes to.

use std::collections::BTreeSet;

use glam::Vec3;

use super::curve::Curve;
use super::fit::{Cubic, Fitter};
use super::{Part, cuts};
use crate::bake::{ALL_TIMES, BakeError, Difference, bake_source};
use crate::clip::{Clip, Key, Mode, Vector, short_way};
use crate::edit::{EditError, Edited};
use crate::rig::Rig;
use crate::skeleton::{Channel, TrackId};
use crate::{Progress, Time, Version};

/// Poses are chosen from about so many moments at least, and so many of the keys' at most.
const MOMENTS: [usize; 2] = [40, 1000];
/// The samples from one of those moments to the next. Handles would fit the moments alone too easily.
const STRIDE: usize = 3;
/// What is about as plain to see as a degree: a quarter of a unit, a fiftieth of scale.
const WEIGHTS: [f32; 3] = [1.0, 4.0, 50.0];
/// With no count given, poses are added until no more degrees are missed, or there are so many.
const ENOUGH: (f32, usize) = (8.0, 60);
/// A pose goes elsewhere than on an extreme or a hold only if it misses this many times less there.
const REST_BONUS: f32 = 2.0;
const MOST_CANDIDATES: usize = 12;

/// A motion as a few whole poses with handles.
#[derive(Clone, Debug)]
pub struct FoundPoses {
    pub clip: Clip,
    pub times: Vec<Time>,
    /// From the old motion.
    pub difference: Difference,
    /// The channels that were left as they are, as they hold expressions.
    pub left: Vec<TrackId>,
}

struct Samples {
    times: Vec<Time>,
    /// For each channel, its weighted value at each time.
    channels: Vec<Vec<Vec3>>,
}

/// The way from one pose to the next, by their places among the samples.
struct Stretch {
    ends: [usize; 2],
    /// At each sample in between.
    misses: Vec<f32>,
}

impl Stretch {
    fn worst(&self) -> f32 {
        self.misses.iter().copied().fold(0.0, f32::max)
    }

    fn squares(&self) -> f32 {
        self.misses.iter().map(|miss| miss * miss).sum()
    }
}

impl Samples {
    fn new(clip: &Clip, part: &Part, required: &[Time], version: Version) -> Self {
        let keys = part.tracks.iter().flat_map(|&id| clip.track(id).range(part.times()));
        let keys = BTreeSet::from_iter(keys.map(Key::time));
        let mut times =
            BTreeSet::from_iter(keys.iter().copied().step_by(keys.len() / MOMENTS[1] + 1));
        times.extend(required);
        let [start, end] = part.span.map(Time::as_f64);
        let is_curved = |time| {
            let has_curve = |&id: &TrackId| {
                clip.track(id).has_shapes() || clip.track_mode_at(id, time) != Mode::Linear
            };
            part.tracks.iter().any(has_curve)
        };
        for pair in Vec::from_iter(times.iter().copied()).windows(2) {
            let (from, gap) = (pair[0].as_f64(), pair[1].as_f64() - pair[0].as_f64());
            let least = if is_curved(pair[0]) { 4.0 } else { 1.0 };
            let parts = (gap / (end - start) * MOMENTS[0] as f64).round().max(least);
            times.extend(
                (1..parts as u8)
                    .filter_map(|nth| Time::rounded(from + gap * f64::from(nth) / parts)),
            );
        }
        let moments = Vec::from_iter(times);
        let between = |pair: &[Time]| {
            let [from, to] = [pair[0], pair[1]].map(Time::seconds);
            let seconds = move |nth| from + (to - from) * nth as f32 / STRIDE as f32;
            (0..STRIDE).map(move |nth| Time::new(seconds(nth)).unwrap_or_default())
        };
        let times =
            Vec::from_iter(moments.windows(2).flat_map(between).chain(moments.last().copied()));
        let values = |&id: &TrackId| {
            let curve = Curve::new(clip, id, version);
            times.iter().map(|&time| curve.at(time) * WEIGHTS[id.channel as usize]).collect()
        };
        Self { channels: part.tracks.iter().map(values).collect(), times }
    }

    fn stretch(&self, [from, to]: [usize; 2]) -> Stretch {
        let seconds = |index: usize| self.times[index].seconds() - self.times[from].seconds();
        let mut misses = vec![0.0_f32; to - from - 1];
        for values in &self.channels {
            let samples = (from + 1..to).map(|index| (seconds(index) / seconds(to), values[index]));
            let cubic = Cubic::fit([values[from], values[to]], samples.clone());
            for (miss, (share, value)) in misses.iter_mut().zip(samples) {
                *miss = miss.max(cubic.at(share).distance(value));
            }
        }
        Stretch { ends: [from, to], misses }
    }

    /// The samples at which the motion is slowest, or a hold begins or ends.
    fn rests(&self) -> BTreeSet<usize> {
        let speed = |from: usize, to: usize| {
            let way: f32 = self.channels.iter().map(|it| it[from].distance(it[to])).sum();
            way / (self.times[to].seconds() - self.times[from].seconds())
        };
        let last = self.times.len() - 1;
        let moments = (STRIDE..last).step_by(STRIDE);
        let leaving = |index| speed(index, index + STRIDE);
        let through = |index: usize| speed(index.saturating_sub(STRIDE), last.min(index + STRIDE));
        let still = 0.1 * moments.clone().map(leaving).sum::<f32>() / moments.len() as f32;
        let is_rest = |&index: &usize| {
            let [before, own, after] = [index - STRIDE, index, index + STRIDE].map(through);
            let is_slowest = own <= before.min(after) && own < 0.98 * before.max(after);
            is_slowest || (leaving(index - STRIDE) <= still) != (leaving(index) <= still)
        };
        moments.filter(is_rest).collect()
    }

    /// The two stretches that do best in place of one.
    fn split(&self, stretch: &Stretch, rests: &BTreeSet<usize>) -> Option<[Stretch; 2]> {
        let [from, to] = stretch.ends;
        let mut inside = Vec::from_iter((from + STRIDE..to).step_by(STRIDE));
        inside
            .sort_by(|a, b| stretch.misses[b - from - 1].total_cmp(&stretch.misses[a - from - 1]));
        let at_rest =
            inside.iter().copied().filter(|index| rests.contains(index)).take(MOST_CANDIDATES);
        let others = inside
            .first()
            .into_iter()
            .flat_map(|&worst| [worst, from.midpoint(to) / STRIDE * STRIDE]);
        self.best_halves(stretch.ends, at_rest.chain(others), rests)
    }

    fn best_halves(
        &self,
        [from, to]: [usize; 2],
        middles: impl Iterator<Item = usize>,
        rests: &BTreeSet<usize>,
    ) -> Option<[Stretch; 2]> {
        let halves = middles.map(|at| [self.stretch([from, at]), self.stretch([at, to])]);
        let cost = |[first, second]: &[Stretch; 2]| {
            (first.squares() + second.squares())
                / if rests.contains(&first.ends[1]) { REST_BONUS } else { 1.0 }
        };
        halves.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn poses(
        &self,
        required: &[Time],
        count: Option<usize>,
        progress: &Progress,
    ) -> Edited<Vec<Time>> {
        let is_required = |&index: &usize| required.binary_search(&self.times[index]).is_ok();
        let places = Vec::from_iter((0..self.times.len()).step_by(STRIDE).filter(is_required));
        let mut stretches =
            Vec::from_iter(places.windows(2).map(|it| self.stretch([it[0], it[1]])));
        let (rests, (enough, most)) = (self.rests(), count.map_or(ENOUGH, |count| (0.01, count)));
        while stretches.len() + 1 < most && !progress.is_cancelled() {
            stretches.sort_by_cached_key(|it| (it.misses.len() >= STRIDE, it.worst().to_bits()));
            let worst = stretches.last().filter(|it| it.worst() > enough);
            let Some(halves) = worst.and_then(|it| self.split(it, &rests)) else { break };
            stretches.pop();
            stretches.extend(halves);
        }
        if progress.is_cancelled() {
            return Err(BakeError::Cancelled.into());
        }
        let ends = BTreeSet::from_iter(stretches.iter().flat_map(|it| it.ends).chain(places));
        // A pose that was chosen before its neighbours may do better a moment away.
        let mut ends = Vec::from_iter(ends);
        for index in 1..ends.len().saturating_sub(1) {
            let (own, [from, to]) = (ends[index], [ends[index - 1], ends[index + 1]]);
            let near = [own, own - STRIDE, own + STRIDE].into_iter();
            let near = near.filter(|&it| from < it && it < to && !is_required(&own));
            if let Some([first, _]) = self.best_halves([from, to], near, &rests) {
                ends[index] = first.ends[1];
            }
        }
        Ok(ends.into_iter().map(|index| self.times[index]).collect())
    }
}

impl Fitter<'_> {
    /// Keeps only the keys at some times, and those that a jump or a legacy spin needs.
    fn reduce_to(&mut self, poses: &[Time]) -> Edited {
        let (id, version) = (self.id, self.version);
        let (Some(&start), Some(&end)) = (poses.first(), poses.last()) else { return Ok(()) };
        self.split([start, end])?;
        *self.clip.track_mut(id) = Curve::new(self.clip, id, version).spelt_out()?;
        let old = self.clip.clone();
        let (track, wanted) = (old.track(id), |time| old.sample_source(id, time, version));
        let jumps = track
            .range(start..=end)
            .filter(|key| key.is_split() && old.reads_sides(id, key.time()));
        let mut times = BTreeSet::from_iter(jumps.map(Key::time).chain(poses.iter().copied()));
        let mut from = start;
        while let Some(to) = times.range(from..).nth(1).copied() {
            let step = wanted(to) - wanted(from);
            let is_cut_short = id.channel == Channel::Rotation
                && !old.reads_sides(id, from)
                && step.map(short_way) != step;
            let middle =
                Time::rounded(from.as_f64().midpoint(to.as_f64())).filter(|_| is_cut_short);
            if !middle.is_some_and(|it| from < it && it < to && times.insert(it)) {
                from = to;
            }
        }
        let kept = track.keys().filter(|key| {
            key.time() <= start
                || key.time() >= end
                || (key.is_split() && times.contains(&key.time()))
        });
        *self.clip.track_mut(id) = kept.cloned().collect();
        for &time in &times {
            if self.clip.track(id).get(time).is_none() {
                let value = Vector::rounded(wanted(time)).ok_or(EditError::NotFinite)?;
                self.clip.track_mut(id).insert(Key::new(time, value).in_place_of(track.get(time)));
            }
        }
        for (&from, &to) in times.iter().zip(times.iter().skip(1)) {
            self.fit([from, to], &wanted)?;
        }
        self.conform(
            track.before(start).map(Key::time).into_iter().chain([end]).collect(),
            &wanted,
            0.5,
        )
    }
}

impl Clip {
    /// Puts so many poses in place of the keys of a part, or with no count as many as it needs to look
    /// about the same. Its ends, its pins and its named poses are always among them.
    pub fn find_poses(
        &self,
        part: &Part,
        count: Option<usize>,
        version: Version,
        progress: &Progress,
    ) -> Edited<FoundPoses> {
        if self.has_unknown_source {
            return Err(EditError::UnknownSource);
        }
        let moving = part.curves().filter(|&id| self.track(id).len() > 1);
        let (left, tracks) = moving.partition(|&id| self.track(id).keys().any(Key::has_expression));
        let part = Part { tracks, span: part.span };

        let mut required = cuts(self, part.span);
        required
            .extend(self.pose_names().map(|(time, _)| time).filter(|it| part.times().contains(it)));
        required.sort_unstable();
        required.dedup();
        let samples = Samples::new(self, &part, &required, version);
        let mut times = samples.poses(&required, count, progress)?;
        times.iter_mut().for_each(|time| *time = self.format().key_time(*time));
        times.dedup();

        let (mut clip, mut difference) =
            (self.as_played(&part.tracks, version), Difference::default());
        for &id in &part.tracks {
            Fitter { clip: &mut clip, id, version }.reduce_to(&times)?;
            let moments = self.track(id).range(part.times()).map(Key::time);
            for time in moments.chain(samples.times.iter().copied()) {
                let [old, new] = [self, &clip].map(|it| it.sample_source(id, time, version));
                let distance = Rig::of(version).distance(id, self.convention_at(time), old, new);
                difference.note(id.channel, distance, time);
            }
        }

        for bone in self.bones().filter(|&bone| part.tracks.iter().any(|id| id.bone == bone)) {
            let baked = bake_source(&clip, bone, &ALL_TIMES, version, progress)?;
            bone.tracks().zip(baked).for_each(|(id, baked)| drop(clip.set_baked(id, baked)));
        }
        Ok(FoundPoses { clip, times, difference, left })
    }
}
