//! The keys that a conversion added follow the author's keys on either side of them. Otherwise an
//! edit to one of those would only make a spike.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use glam::Vec3;

use super::KeyRef;
use super::selection::Placement;
use crate::clip::{Clip, Key, Moment, Track, Vector};
use crate::skeleton::TrackId;
use crate::{Time, Version};

/// What becomes of the author's key at each time, or of a time that gets one: `None` if it goes.
type Fates<'a> = BTreeMap<Time, Option<&'a Key>>;

/// One of the author's keys, before and after an edit.
struct End {
    from: f64,
    to: f64,
    change: Vec3,
}

/// Where the added keys go, given what each key of an edit becomes. It may be at another time.
pub(super) fn followers(clip: &Clip, edited: &Placement, version: Version) -> Placement {
    let mut by_track = BTreeMap::<TrackId, Fates<'_>>::new();
    for (at, key) in edited {
        let track = clip.track(at.track);
        let is_authors = key.as_ref().or(track.get(at.time)).is_some_and(|key| !key.is_added());
        if is_authors && has_followers(track, at.time) {
            by_track.entry(at.track).or_default().insert(at.time, key.as_ref());
        }
    }
    let (mut vacated, mut arrivals) = (Placement::new(), Vec::new());
    for (&id, fates) in &by_track {
        for (start, end) in stretches(clip, id, fates) {
            let ends = ends(clip, id, fates, (start, end), version);
            for key in clip.track(id).range((Excluded(start), Excluded(end))) {
                let at = KeyRef { track: id, time: key.time() };
                if !edited.contains_key(&at) {
                    vacated.insert(at, None);
                    arrivals.extend(ends.as_ref().and_then(|ends| Some((id, carried(key, ends)?))));
                }
            }
        }
    }
    for (track, key) in arrivals {
        let at = KeyRef { track, time: key.time() };
        if vacated.contains_key(&at) || clip.track(track).get(at.time).is_none() {
            vacated.insert(at, Some(key));
        }
    }
    vacated
}

pub(super) fn has_followers(track: &Track, time: Time) -> bool {
    [track.before(time), track.after(time)].into_iter().flatten().any(Key::is_added)
}

/// From each edited key to the author's key before it, and to the one after.
fn stretches(clip: &Clip, id: TrackId, fates: &Fates<'_>) -> BTreeMap<Time, Time> {
    let (track, mut stretches) = (clip.track(id), BTreeMap::new());
    for &time in fates.keys() {
        let later = (Excluded(time), Unbounded);
        let before = track.range(..time).rfind(|key| !key.is_added()).map(Key::time);
        let after = track.range(later).find(|key| !key.is_added()).map(Key::time);
        let before = before.max(fates.range(..time).next_back().map(|(&time, _)| time));
        let after = after.into_iter().chain(fates.range(later).next().map(|(&time, _)| time)).min();
        stretches.extend(before.map(|start| (start, time)));
        stretches.extend(after.map(|end| (time, end)));
    }
    stretches
}

/// `None` if the stretch is no more, or if an ease or a handle now decides it.
fn ends(
    clip: &Clip,
    id: TrackId,
    fates: &Fates<'_>,
    (start, end): (Time, Time),
    version: Version,
) -> Option<[End; 2]> {
    let now = |time| fates.get(&time).copied().unwrap_or_else(|| clip.track(id).get(time));
    let (first, last) = (now(start)?, now(end)?);
    let has_passed = last.time() <= first.time() && (first.time() == start || last.time() == end);
    if has_passed || first.shapes_way_to(last) {
        return None;
    }
    let describe = |time: Time, key: &Key, side: fn(&Key) -> &Vector| {
        let value = |key: &Key| side(key).evaluate(time.seconds());
        let sampled = || clip.sample_track(id, Moment::at(time), version);
        let old = clip.track(id).get(time).map_or_else(sampled, value);
        End { from: time.as_f64(), to: key.time().as_f64(), change: value(key) - old }
    };
    Some([describe(start, first, Key::post), describe(end, last, Key::pre)])
}

fn carried(key: &Key, [start, end]: &[End; 2]) -> Option<Key> {
    let share = (key.time().as_f64() - start.from) / (end.from - start.from);
    let mut key = key.clone();
    if (start.from, end.from) != (start.to, end.to) {
        key = key.with_time(Time::rounded(start.to + share * (end.to - start.to))?);
    }
    let (change, clock) = (start.change.lerp(end.change, share as f32), key.time().seconds());
    if change != Vec3::ZERO {
        // Both sides move, so that a jump by whole turns stays one.
        let [pre, post] =
            [key.pre(), key.post()].map(|it| it.moved_to(it.evaluate(clock) + change, clock));
        key = key.with_sides(pre?, post?);
    }
    Some(key)
}
