//! Baking source: eases, handles, layers and linked ends.

use std::ops::Bound::{Excluded, Unbounded};
use std::ops::RangeInclusive;

use glam::Vec3;

use super::baker::Baker;
use super::driven::Driven;
use super::motion::{Motion, Sample};
use super::seam::Smoothing;
use super::unwind::respell;
use super::{BakeError, Baked, Tolerance, rewrite};
use crate::clip::{Clip, Effect, Key, LoopMode, Mode, Track, Vector};
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Progress, Time, Version};

/// For a bake that may keep nothing of the last one.
pub(crate) const ALL_TIMES: RangeInclusive<Time> = Time::EARLIEST..=Time::LATEST;

/// The plain keys for each of a bone's channels; `None` for one that has no source. Since the last
/// bake, only the bone's keys at the `edited` times have changed.
pub(crate) fn bake_source(
    clip: &Clip,
    bone: Bone,
    edited: &RangeInclusive<Time>,
    version: Version,
    progress: &Progress,
) -> Baked<[Option<Track>; 3]> {
    let shaped: Vec<_> = bone.tracks().filter(|&id| clip.has_source(id)).collect();
    let mut baked = [None, None, None];
    if shaped.is_empty() {
        return Ok(baked);
    }
    if !clip.format().is_baked {
        return super::ticks::bake(clip, bone, version, progress);
    }
    for &id in shaped.iter().filter(|&&id| clip.is_driven(id)) {
        if clip.is_endless() {
            return Err(BakeError::Endless);
        }
        Motion::of_source(clip, id, version).check_length(clip.length())?;
    }
    let mut plain = clip.clone();
    for id in bone.tracks() {
        plain.set_baked(id, None);
    }
    let plan = |&id: &TrackId| {
        let stretch = reach(clip, id, edited);
        (id, spans(clip, id, &stretch), stretch)
    };
    let spans: Vec<_> = shaped.iter().map(plan).collect();
    for (id, spans, stretch) in &spans {
        let unshaped = |key: &Key| {
            let mut key = key.clone().without_source();
            // Outside what is baked, a key has to keep a mode that it had from a baked channel.
            let is_baked = spans.iter().any(|span| span.contains(&key.time()));
            let needs_mode = |other: TrackId| {
                !shaped.contains(&other) && clip.track(other).get(key.time()).is_some()
            };
            key.blend = clip
                .named_blend_at(bone, key.time())
                .filter(|_| !is_baked || bone.tracks().any(needs_mode));
            key
        };
        let mut keys =
            clip.baked(*id).filter(|_| *stretch != ALL_TIMES).cloned().unwrap_or_default();
        for time in Vec::from_iter(keys.range(stretch.clone()).map(Key::time)) {
            keys.remove(time);
        }
        clip.track(*id).range(stretch.clone()).for_each(|key| drop(keys.insert(unshaped(key))));
        *plain.track_mut(*id) = keys;
    }
    let driven = Driven::new(clip, bone, version, 1);
    for (id, spans, stretch) in spans {
        progress.begin(clip.track(id).len());
        let mut wanted = Motion::of_source(clip, id, version);
        if clip.is_driven(id) {
            wanted = wanted.driven_by(&driven);
            *plain.track_mut(id) = driven_keys(&plain, &wanted);
        }
        for span in spans {
            let tolerance = Tolerance::default();
            let mut baker = Baker { clip: &mut plain, wanted: &wanted, span, tolerance, progress };
            // An ease that is squeezed into a moment is a jump, with the right pose at both ends.
            if let Some(time) = baker.bake()?.filter(|_| clip.is_driven(id)) {
                return Err(BakeError::TooFast(id, time));
            }
        }
        if clip.is_driven(id) && id.channel == Channel::Rotation {
            restore_jumps(clip, &wanted, plain.track_mut(id));
            unwind_spins(clip, &wanted, &mut plain, progress)?;
        }

        let mut keys = plain.track(id).clone();
        for key in plain.track(id).range(stretch.clone()) {
            keys.insert(key.clone().without_source().in_place_of(clip.played(id).get(key.time())));
        }
        baked[id.channel as usize] = Some(keys);
        progress.advance(clip.track(id).len());
    }
    Ok(baked)
}

/// The stretch of a baked channel that an edit can change. What was baked outside it stays right.
fn reach(clip: &Clip, id: TrackId, edited: &RangeInclusive<Time>) -> RangeInclusive<Time> {
    if clip.is_driven(id) || clip.baked(id).is_none() {
        return ALL_TIMES;
    }
    // A key turns its neighbours' automatic handles, and a spline reaches on across its keyframe.
    let end = |outwards: &mut dyn Iterator<Item = &Key>| {
        let mut straight_keys = 0;
        outwards.map(Key::time).find(|&time| {
            straight_keys =
                if clip.named_blend_at(id.bone, time).is_some() { 0 } else { straight_keys + 1 };
            straight_keys == 2
        })
    };
    let start = end(&mut clip.track(id).range(..*edited.start()).rev());
    let end = end(&mut clip.track(id).range((Excluded(*edited.end()), Unbounded)));
    start.unwrap_or(Time::EARLIEST)..=end.unwrap_or(Time::LATEST)
}

/// Drops each spin's turns as it ends, so that nothing is left for a blend to unwind.
fn unwind_spins(clip: &Clip, wanted: &Motion<'_>, plain: &mut Clip, progress: &Progress) -> Baked {
    let spins = clip.layers_on(wanted.id);
    let spins = spins.filter(|it| matches!(it.effect, Effect::Spin(_) | Effect::Toss { .. }));
    let mut ranges = Vec::from_iter(spins.map(|layer| layer.times_in(clip)));
    ranges.sort_by_key(|[_, end]| *end);
    let mut start = Time::ZERO;
    for &[_, end] in &ranges {
        let is_last_of_overlap = ranges.iter().all(|[first, last]| *first >= end || *last <= end);
        if is_last_of_overlap && start < end {
            let span = std::mem::replace(&mut start, end)..=end;
            Baker { clip: plain, wanted, span, tolerance: Tolerance::default(), progress }
                .unwind()?;
            restore_jumps(clip, wanted, plain.track_mut(wanted.id));
        }
    }
    Ok(())
}

/// Following a motion irons out a jump to other numbers for the same pose, which is how a spin is
/// kept from unwinding.
fn restore_jumps(clip: &Clip, wanted: &Motion<'_>, baked: &mut Track) {
    let id = wanted.id;
    let jumps =
        clip.track(id).keys().filter(|key| key.is_split() && clip.reads_sides(id, key.time()));
    for jump in jumps {
        let leaving = |key: &Key| key.post().evaluate(key.time().seconds());
        let respelling = baked
            .get(jump.time())
            .and_then(|key| wanted.turns_at(key.time()).towards(leaving(key), leaving(jump)));
        if let Some(respelling) = respelling {
            respell(baked, respelling, jump.time().., Some(jump.time()));
        }
    }
}

/// What a channel's keys ask for, with the smoothing of linked ends but without layers.
pub(crate) fn keyed_motion(clip: &Clip, id: TrackId, version: Version) -> impl Fn(Time) -> Vec3 {
    let seam = Smoothing::of(clip, id, version);
    move |time| {
        clip.sample_source(id, time, version) + seam.as_ref().map_or(Vec3::ZERO, |it| it.at(time))
    }
}

/// Keys with the wanted values at the author's times and at the clip's ends, for the baker to add to.
fn driven_keys(plain: &Clip, wanted: &Motion<'_>) -> Track {
    let (length, rest) = (plain.length().max(Time::ZERO), Vector::rest(wanted.id.channel));
    let ends = [Time::ZERO, length].map(|time| Key::new(time, rest.clone()));
    let own = plain.track(wanted.id).range(Time::ZERO..=length).cloned();
    let mut keys = rewrite::by_following(&ends.into_iter().chain(own).collect(), wanted);
    let seam =
        straight_through(wanted, &keys, length).filter(|_| plain.loop_mode() == LoopMode::Loop);
    for sample in seam.into_iter().flatten() {
        let value = Vector::rounded(sample.value).unwrap_or_else(|| rest.clone());
        keys.insert(Key::new(sample.time, value));
    }
    keys
}

/// The stretches that have to be baked: those with an ease or handles, and the splines that run on
/// from them, since a key added next door would move those.
fn spans(clip: &Clip, id: TrackId, stretch: &RangeInclusive<Time>) -> Vec<RangeInclusive<Time>> {
    if clip.is_driven(id) {
        return vec![Time::ZERO..=clip.length().max(Time::ZERO)];
    }
    let keys = clip.track(id).range(stretch.clone());
    let segments = keys.clone().zip(keys.skip(1)).map(|(from, to)| {
        let is_spline =
            [from, to].iter().any(|key| clip.track_mode_at(id, key.time()) != Mode::Linear);
        (from.time(), to.time(), from.shapes_way_to(to), is_spline)
    });
    let curved: Vec<_> =
        segments.filter(|&(.., is_shaped, is_spline)| is_shaped || is_spline).collect();
    let runs = curved.chunk_by(|earlier, later| earlier.1 == later.0);
    runs.filter(|run| run.iter().any(|&(_, _, is_shaped, _)| is_shaped))
        .map(|run| run[0].0..=run[run.len() - 1].1)
        .collect()
}

/// How far from each end the baked motion runs straight through the seam, in seconds.
const STRAIGHT: f64 = 0.005;

/// A key beside each end, on one line through the seam. Baked lines would otherwise meet at an
/// angle. There are none if the wanted motion has a corner there itself, or is still.
fn straight_through(wanted: &Motion<'_>, track: &Track, length: Time) -> Option<[Sample; 2]> {
    let end = |time: Time| Some(track.get(time)?.value().evaluate(0.0));
    let (first, last) = (end(Time::ZERO)?, end(length)?);
    let [early, late] = [Time::rounded(STRAIGHT)?, Time::rounded(length.as_f64() - STRAIGHT)?];
    let (leaving, arriving) = (wanted.at(early, first) - first, last - wanted.at(late, last));
    let (step, limit) = (leaving.midpoint(arriving), Tolerance::default().of(wanted.id.channel));
    let has_room = track.after(Time::ZERO)?.time() > early && track.before(length)?.time() < late;
    let moves = track.keys().any(|key| key.value().evaluate(0.0) != first) || step != Vec3::ZERO;
    (early < late && has_room && moves && step.distance(leaving) < 0.5 * limit).then(|| {
        [Sample { time: early, value: first + step }, Sample { time: late, value: last - step }]
    })
}
