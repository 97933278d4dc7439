//! A channel as an unbroken curve, and giving its keys new values.

use std::ops::RangeInclusive;

use glam::{BVec3, Vec3};

use super::fit::SHORTEST;
use crate::clip::{Clip, Key, Mode, ShortWays, Track, Vector, short_way};
use crate::edit::{EditError, Edited};
use crate::rig::{Respelling, Rig};
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// In degrees.
const SAME_POSE: f32 = 0.01;
/// What a legacy step that would take the short way is divided into.
const LEGACY_STEP: f32 = 170.0;

/// The keys of a channel, with angles that run on where the stored ones skip to other numbers for
/// the same pose.
pub(super) struct Curve<'a> {
    clip: &'a Clip,
    id: TrackId,
    version: Version,
    short_ways: ShortWays,
    /// A spherical way gives angles within half a turn of 0, whatever those of its keys are.
    is_spherical: bool,
    /// Each holds from the moment after its key.
    respellings: Vec<(Time, Respelling)>,
    /// The keys at which the pose itself jumps.
    pub(super) jumps: Vec<Time>,
}

impl<'a> Curve<'a> {
    pub(super) fn new(clip: &'a Clip, id: TrackId, version: Version) -> Self {
        let (track, rig) = (clip.track(id), Rig::of(version));
        let short_ways = clip.short_ways(id, track, version);
        let is_spherical = id.channel == Channel::Rotation
            && track.keys().any(|key| clip.track_mode_at(id, key.time()) > Mode::CatmullRom);
        let (respellings, jumps) = (Vec::new(), sudden_steps(track));
        let mut curve = Self { clip, id, version, short_ways, is_spherical, respellings, jumps };
        let mut has_held = false;
        for key in track.keys() {
            let time = key.time();
            let mut jumps = std::mem::replace(&mut has_held, key.holds(id.channel)) || has_held;
            if key.is_split() && clip.reads_sides(id, time) {
                let [pre, post] = [key.pre(), key.post()].map(|it| it.evaluate(time.seconds()));
                let convention = clip.convention_at(time);
                if id.channel == Channel::Rotation
                    && rig.distance(id, convention, pre, post) < SAME_POSE
                {
                    let near = curve.spelling(time, false).of(pre);
                    let respelling = rig.turns(id.bone, convention).towards(post, near);
                    curve.respellings.push((time, respelling.unwrap_or(Respelling::NONE)));
                } else {
                    jumps = true;
                }
            }
            curve.jumps.extend(jumps.then_some(time));
        }
        curve
    }

    pub(super) fn track(&self) -> &'a Track {
        self.clip.track(self.id)
    }

    fn spelling(&self, time: Time, is_leaving: bool) -> Respelling {
        let begun =
            self.respellings.partition_point(|&(it, _)| it < time || (is_leaving && it == time));
        let own = self.respellings[..begun].last().map_or(Respelling::NONE, |(_, it)| *it);
        Respelling { offset: own.offset + self.short_ways.at(time), ..own }
    }

    pub(super) fn at(&self, time: Time) -> Vec3 {
        let spelling = self.spelling(time, self.clip.format().shows_post);
        let value = self.clip.sample_source(self.id, time, self.version);
        spelling.of(if self.is_spherical { self.near_keys(time, value) } else { value })
    }

    /// The same pose, in the angles that are nearest to the straight way between the keys around it.
    fn near_keys(&self, time: Time, angles: Vec3) -> Vec3 {
        let track = self.track();
        let keys = track.before(time).zip(track.after(time));
        let Some((from, to)) = keys.filter(|_| track.get(time).is_none()) else { return angles };
        let [clock, start, end] = [time, from.time(), to.time()].map(Time::seconds);
        let share = (clock - start) / (end - start);
        let near = from.post().evaluate(clock).lerp(to.pre().evaluate(clock), share);
        let turns = Rig::of(self.version).turns(self.id.bone, self.clip.convention_at(time));
        turns.towards(angles, near).map_or(angles, |it| it.of(angles))
    }

    /// Its keys, with those of a span and their handles moved by `change`. An expression stays one,
    /// and is multiplied by `gain`.
    pub(super) fn changed(
        &self,
        span: &RangeInclusive<Time>,
        gain: f32,
        change: impl Fn(Time, Vec3) -> Vec3 + Sync,
    ) -> Edited<Track> {
        let changed = |key: &Key| {
            if span.contains(&key.time()) {
                self.changed_key(key, span, gain, &change)
            } else {
                Some(key.clone())
            }
        };
        let changed = self.track().with_each(changed).ok_or(EditError::NotFinite)?;
        if self.id.channel != Channel::Rotation || self.clip.reads_sides(self.id, Time::ZERO) {
            return Ok(changed);
        }
        let (mut keys, mut carried) = (Track::default(), Vec3::ZERO);
        let mut last: Option<&Key> = None;
        for new in changed.keys() {
            let is_legacy =
                |last: &&Key| self.clip.takes_short_way(self.id, [last, new], self.version);
            if let Some(last) = last.filter(is_legacy) {
                carried += self.keep_way([last, new], carried, &mut keys);
            }
            keys.insert(raised(new.clone(), carried).ok_or(EditError::NotFinite)?);
            last = Some(new);
        }
        Ok(keys)
    }

    fn changed_key(
        &self,
        key: &Key,
        span: &RangeInclusive<Time>,
        gain: f32,
        change: &impl Fn(Time, Vec3) -> Vec3,
    ) -> Option<Key> {
        let (time, clock) = (key.time(), key.time().seconds());
        let stored = |at: Time, value: Vec3, is_leaving| {
            let spelling = self.spelling(time, is_leaving);
            spelling.undone(change(at, spelling.of(value)))
        };
        let moved = |vector: &Vector, is_leaving| {
            vector.scaled(gain)?.moved_to(stored(time, vector.evaluate(clock), is_leaving), clock)
        };
        let new = if self.clip.reads_sides(self.id, time) {
            match [moved(key.pre(), false)?, moved(key.post(), true)?] {
                [pre, post] if (&pre, &post) == (key.pre(), key.post()) => key.clone(),
                [pre, post] => key.clone().with_sides(pre, post),
            }
        } else {
            match moved(key.value(), true)? {
                value if value == *key.value() => key.clone(),
                value => key.clone().with_value(value),
            }
        };
        let Some(handles) = key.handles() else { return Some(new) };
        let offsets = [0, 1, 2].map(|axis| self.clip.handle_offsets(self.id, time, axis));
        let rise = |axis: usize, side: usize| {
            let slopes = offsets.map(|it| it[side].map_or(0.0, |offset| offset.y / offset.x));
            let seconds = offsets[axis][side]?.x;
            let tip = Time::new(clock + seconds).filter(|it| span.contains(it))?;
            let value = [key.pre(), key.post()][side].evaluate(clock);
            let moved = stored(tip, value + Vec3::from(slopes) * seconds, side == 1);
            Some((moved - stored(time, value, side == 1))[axis])
        };
        Some(new.with_handles(Some(handles.with_rises(rise)?)))
    }

    /// Makes a legacy step go the way that it is meant to, with keys in between if it is too long.
    /// Returns the whole turns that its end, and all later keys, need for that.
    fn keep_way(&self, [from, to]: [&Key; 2], carried: Vec3, keys: &mut Track) -> Vec3 {
        let [start, end] = [from, to].map(|key| key.value().evaluate(key.time().seconds()));
        let skipped = self.short_ways.at(to.time()) - self.short_ways.at(from.time());
        let way = end - start + skipped;
        if (end - start).map(short_way).abs_diff_eq(way, 1.0) {
            return Vec3::ZERO;
        }
        let parts = (way.abs().max_element() / LEGACY_STEP).ceil().min(1000.0);
        for share in (1..parts as u16).map(|part| f32::from(part) / parts) {
            let seconds =
                from.time().seconds() + share * (to.time().seconds() - from.time().seconds());
            let time =
                Time::rounded(seconds.into()).filter(|it| from.time() < *it && *it < to.time());
            if let Some((time, value)) = time.zip(Vector::rounded(start + carried + way * share)) {
                keys.insert(Key::new(time, value));
            }
        }
        skipped
    }

    /// Its keys with the numbers of the unbroken curve, as far as short ways go.
    pub(super) fn spelt_out(&self) -> Edited<Track> {
        let spelt = |key: &Key| raised(key.clone(), self.short_ways.at(key.time()));
        self.track().keys().map(spelt).collect::<Option<_>>().ok_or(EditError::NotFinite)
    }

    /// The axes on which the keys of a span may be a spin rather than a swing: they get a whole turn
    /// away, or most of one and do not come back.
    pub(super) fn spins(&self, [start, end]: [Time; 2]) -> BVec3 {
        if self.id.channel != Channel::Rotation {
            return BVec3::FALSE;
        }
        let first = self.at(start);
        let distances =
            self.track().range(start..=end).map(|it| (self.at(it.time()) - first).abs());
        let farthest = distances.fold(Vec3::ZERO, Vec3::max);
        farthest.cmpge(Vec3::splat(350.0)) | is_spin(self.at(end) - first)
    }
}

pub(super) fn is_spin(degrees: Vec3) -> BVec3 {
    degrees.abs().cmpgt(Vec3::splat(270.0))
}

/// The pairs of keys that make a jump by being far closer than the keys around them.
fn sudden_steps(track: &Track) -> Vec<Time> {
    let times = Vec::from_iter(track.keys().map(Key::time));
    let gaps = Vec::from_iter(times.windows(2).map(|it| it[1].seconds() - it[0].seconds()));
    let is_sudden = |&index: &usize| {
        let around = &gaps[index.saturating_sub(1)..gaps.len().min(index + 2)];
        gaps[index] <= SHORTEST && around.iter().any(|&gap| gap > 4.0 * gaps[index])
    };
    (0..gaps.len()).filter(is_sudden).flat_map(|index| [times[index], times[index + 1]]).collect()
}

fn raised(key: Key, by: Vec3) -> Option<Key> {
    if by == Vec3::ZERO {
        return Some(key);
    }
    let clock = key.time().seconds();
    let [pre, post] = [key.pre(), key.post()].map(|it| it.moved_to(it.evaluate(clock) + by, clock));
    Some(key.with_sides(pre?, post?))
}
