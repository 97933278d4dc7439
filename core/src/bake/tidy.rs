//! Tools that rewrite some keys of a clip and keep its poses.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::baker::Baker;
use super::motion::Motion;
use super::{BakeError, Baked, Difference, Progress, Tolerance, hold, keys_on_ticks};
use crate::clip::{Clip, Key, Mode, Vector, nearest_tick, time_of};
use crate::rig::Rig;
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// What to do to some keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tidying {
    /// Fewer keys for the same motion, within a tolerance.
    Simplify(Tolerance),
    /// Plain numbers in place of expressions.
    BakeExpressions,
    /// Respells each rotation as near to the one before as it can be, which ends flips of 180° and
    /// 360°. The pose on each key stays; the way between them is meant to change.
    FilterFlips,
}

/// Applies a tool to the keys at some times of each channel. Bones with source are
/// left to their own baking, except by the filter.
pub fn tidy(
    clip: &Clip,
    keys: impl IntoIterator<Item = (TrackId, BTreeSet<Time>)>,
    tidying: Tidying,
    version: Version,
    progress: &Progress,
) -> Baked<(Clip, Difference)> {
    let (mut result, mut difference) = (clip.clone(), Difference::default());
    for (id, mut times) in keys {
        progress.advance(times.len());
        super::step(progress)?;
        if clip.is_endless() && tidying == Tidying::BakeExpressions {
            return Err(BakeError::Endless);
        }
        if !clip.format().is_baked {
            difference.add(tidy_on_ticks(&mut result, (id, &times), tidying, version, progress)?);
            continue;
        }
        let (mut old, mut trial) = (clip.clone(), result.clone());
        let is_plain = !id.bone.tracks().any(|id| clip.has_source(id));
        if is_plain
            && tidying != Tidying::FilterFlips
            && let Some(last) = hold::stretched_keyframe(clip, id.bone, version)
        {
            hold::move_to_end(&mut old, id.bone, last);
            hold::move_to_end(&mut trial, id.bone, last);
            if times.remove(&last) {
                times.insert(clip.length());
            }
        }
        let (Some(&first), Some(&last), clip) = (times.first(), times.last(), &old) else {
            continue;
        };
        let (span, tolerance) = match tidying {
            Tidying::FilterFlips => {
                filter_flips(&mut result, id, &times, Rig::of(version));
                continue;
            }
            _ if !is_plain => continue,
            Tidying::Simplify(tolerance) => {
                remove_inner_keys(&mut trial, id, &times);
                (reach(clip, id, first..=last), tolerance)
            }
            Tidying::BakeExpressions => {
                let Some(span) = freeze_expressions(&mut trial, id, &times) else { continue };
                (reach(clip, id, span), Tolerance::default())
            }
        };
        let wanted = Motion::played(clip, id, version);
        let mut baker = Baker { clip: &mut trial, wanted: &wanted, span, tolerance, progress };
        let burst = if baker.accepts(&baker.measure()?) { None } else { baker.bake()? };
        let measured = baker.measure()?;
        match burst.or((measured.share_of(tolerance) > 1.0).then_some(measured.at)) {
            Some(time) if tidying == Tidying::BakeExpressions => {
                return Err(BakeError::TooFast(id, time));
            }
            Some(_) => continue,
            None => {}
        }
        *trial.track_mut(id) = trial
            .track(id)
            .keys()
            .map(|key| key.clone().marked_added(false).in_place_of(clip.track(id).get(key.time())))
            .collect();
        if tidying == Tidying::BakeExpressions || trial.track(id).len() < clip.track(id).len() {
            result = trial;
            difference.add(measured);
        }
    }
    Ok((result, difference))
}

/// The mod turns the short way whatever the numbers say, so there are no flips to filter.
fn tidy_on_ticks(
    clip: &mut Clip,
    (id, times): (TrackId, &BTreeSet<Time>),
    tidying: Tidying,
    version: Version,
    progress: &Progress,
) -> Baked<Difference> {
    let (old, mut difference) = (clip.clone(), Difference::default());
    let (span, tolerance) = match (tidying, times.first().zip(times.last())) {
        _ if id.channel == Channel::Visible || clip.has_source(id) => return Ok(difference),
        (Tidying::Simplify(tolerance), Some((&first, &last)))
            if !old.track(id).keys().any(Key::has_expression) =>
        {
            (first..=last, tolerance)
        }
        (Tidying::BakeExpressions, _) if let Some(span) = freeze_expressions(clip, id, times) => {
            (span, Tolerance::default())
        }
        _ => return Ok(difference),
    };
    let wanted = |time| old.sample_source(id, time, version);
    let ends = BTreeSet::from([*span.start(), *span.end()]);
    let keys = keys_on_ticks((&old, id), &ends, wanted, tolerance.of(id.channel), progress)?;
    if tidying != Tidying::BakeExpressions
        && keys.len() >= old.track(id).range(span.clone()).count()
    {
        return Ok(difference);
    }
    let track = clip.track(id);
    let outside =
        track.keys().filter(|key| key.time() < *span.start() || key.time() >= *span.end()).cloned();
    let inside =
        keys.into_iter().filter(|key| track.get(*span.end()).is_none() || key.time() < *span.end());
    let placed = |key: Key| match track
        .get(key.time())
        .filter(|it| it.time() == *span.start() && it.is_split())
    {
        Some(first) => {
            first.clone().with_sides(first.pre().clone(), key.post().clone()).with_ease(key.ease())
        }
        None => key.clone().in_place_of(track.get(key.time())),
    };
    *clip.track_mut(id) = inside.map(placed).chain(outside).collect();
    let unit = if id.channel == Channel::Position { clip.format().position_unit } else { 1.0 };
    for time in (nearest_tick(*span.start())..=nearest_tick(*span.end())).map(time_of) {
        let apart = Rig::of(version).distance(
            id,
            clip.convention_at(time),
            wanted(time),
            clip.sample_source(id, time, version),
        );
        difference.note(id.channel, apart * unit, time);
    }
    Ok(difference)
}

/// A span with the splines that run on from it, since they move when its keys change.
fn reach(clip: &Clip, id: TrackId, span: RangeInclusive<Time>) -> RangeInclusive<Time> {
    let is_curved = |time| clip.track_mode_at(id, time) != Mode::Linear;
    let outermost = |end: Time, beyond: &mut dyn Iterator<Item = Time>| {
        let mut reached = end;
        for next in beyond {
            if !is_curved(reached) && !is_curved(next) {
                break;
            }
            reached = next;
        }
        reached
    };
    let (start, end) = span.into_inner();
    let mut later = clip.track(id).range(end..).map(Key::time).filter(|&time| time > end);
    outermost(start, &mut clip.track(id).range(..start).rev().map(Key::time))
        ..=outermost(end, &mut later)
}

/// Jumps and expressions are what their author meant, so they stay.
fn remove_inner_keys(clip: &mut Clip, id: TrackId, times: &BTreeSet<Time>) {
    for &time in times.iter().skip(1).take(times.len().saturating_sub(2)) {
        if clip.track(id).get(time).is_some_and(|key| key.is_split() || key.has_expression()) {
            continue;
        }
        let blend = clip.named_blend_at(id.bone, time);
        clip.track_mut(id).remove(time);
        // The other channels may have had their mode from this key.
        for other in id
            .bone
            .tracks()
            .filter(|_| clip.named_blend_at(id.bone, time) != blend)
            .collect::<Vec<_>>()
        {
            if let Some(mut key) = clip.track(other).get(time).cloned() {
                key.blend = blend;
                clip.track_mut(other).insert(key);
            }
        }
    }
}

/// Gives each key the numbers that it has at its own time. Returns the time that it had a say in.
fn freeze_expressions(
    clip: &mut Clip,
    id: TrackId,
    times: &BTreeSet<Time>,
) -> Option<RangeInclusive<Time>> {
    let keys: Vec<_> = times
        .iter()
        .filter_map(|&time| clip.track(id).get(time))
        .filter(|key| key.has_expression())
        .cloned()
        .collect();
    let (first, last) = (keys.first()?.time(), keys.last()?.time());
    for key in keys {
        let [pre, post] = [key.pre(), key.post()]
            .map(|side| Vector::rounded(side.evaluate(key.time().seconds())));
        clip.track_mut(id).insert(key.with_sides(pre?, post?));
    }
    let start = clip.track(id).before(first).map_or(first.min(Time::ZERO), Key::time);
    Some(start..=clip.track(id).after(last).map_or(last.max(clip.length()), Key::time))
}

fn filter_flips(clip: &mut Clip, id: TrackId, times: &BTreeSet<Time>, rig: Rig) {
    for &time in times.iter().filter(|_| id.channel == Channel::Rotation) {
        let track = clip.track(id);
        let Some((earlier, key)) =
            track.before(time).zip(track.get(time).filter(|key| !key.has_expression()))
        else {
            continue;
        };
        let convention = clip.convention_at(time);
        let mut near = earlier.post().evaluate(time.seconds());
        let [pre, post] = [key.pre(), key.post()].map(|side| {
            let own = side.evaluate(0.0);
            near = rig.convert_near(id, own, (convention, convention), near);
            // Only a real change of spelling is written, not the noise of a round trip.
            if near.abs_diff_eq(own, 1.0) {
                Some(side.clone())
            } else {
                Vector::rounded((near * 1000.0).round() / 1000.0)
            }
        });
        if let Some((pre, post)) = pre.zip(post) {
            let respelt = key.clone().with_sides(pre, post);
            clip.track_mut(id).insert(respelt);
        }
    }
}
