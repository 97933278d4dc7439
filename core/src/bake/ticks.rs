//! Keys for a format that is sampled on ticks and plays eases itself.

use std::collections::BTreeSet;

use glam::Vec3;

use super::driven::Driven;
use super::{BakeError, Baked, Tolerance};
use crate::clip::{
    Clip, Ease, Easing, Key, Track, Unbaked as _, Vector, nearest_tick, quaternion, time_of,
};
use crate::rig::short_turn;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Progress, Time, Version};

/// The most ticks from one key to the next that are tried, which keeps the work linear.
const REACH: usize = 60;

/// The change from one value to another, in numbers along which the mod goes straight.
fn change(channel: Channel, from: Vec3, to: Vec3) -> Vec3 {
    match channel {
        Channel::Rotation => {
            short_turn(quaternion(from).inverse() * quaternion(to)).map(f32::to_degrees)
        }
        _ => to - from,
    }
}

/// No ease, a step, and then every curve.
fn eases() -> impl Iterator<Item = Option<Ease>> {
    [None, Some(Ease::Hold)].into_iter().chain(Easing::all().map(|it| Some(Ease::Curve(it))))
}

/// How far an ease misses on each tick. `changes` are those since its key, up to the next key.
fn misses(ease: Option<Ease>, changes: &[Vec3]) -> impl Iterator<Item = f32> {
    let whole = changes.last().copied().unwrap_or_default();
    (1..changes.len()).map(move |tick| {
        let share = tick as f64 / changes.len() as f64;
        let eased = match ease {
            Some(Ease::Curve(easing)) => easing.apply_gecko(share, None),
            Some(_) => 0.0,
            None => share,
        };
        changes[tick - 1].distance(whole * eased as f32)
    })
}

/// The ease that comes nearest to a motion between two keys.
pub(crate) fn nearest_ease(
    channel: Channel,
    [from, to]: [Time; 2],
    wanted: impl Fn(Time) -> Vec3,
) -> Option<Ease> {
    let ticks = nearest_tick(from) + 1..=nearest_tick(to);
    let changes =
        Vec::from_iter(ticks.map(|tick| change(channel, wanted(from), wanted(time_of(tick)))));
    // Of two that are as good, the simpler stays.
    let worst = |ease: &Option<Ease>| (misses(*ease, &changes).fold(0.0, f32::max) * 1e4) as u64;
    eases().min_by_key(worst).flatten()
}

/// Few keys that follow a motion on every tick from the first `fixed` time to the last, with one at
/// each of those. The last has no ease.
pub(crate) fn keys_on_ticks(
    (clip, id): (&Clip, TrackId),
    fixed: &BTreeSet<Time>,
    wanted: impl Fn(Time) -> Vec3,
    limit: f32,
    progress: &Progress,
) -> Baked<Vec<Key>> {
    let unit = if id.channel == Channel::Position { clip.format().position_unit } else { 1.0 };
    let (limit, fixed) =
        (limit / unit, BTreeSet::from_iter(fixed.iter().map(|&it| nearest_tick(it))));
    let (Some(&first), Some(&last)) = (fixed.first(), fixed.last()) else { return Ok(Vec::new()) };
    let values = (first..=last)
        .map(|tick| Vector::rounded(wanted(time_of(tick))).map(|it| it.evaluate(0.0)));
    let values: Vec<_> =
        values.collect::<Option<_>>().ok_or(BakeError::TooFast(id, time_of(first)))?;
    let key = |tick: u32| {
        Vector::rounded(values[(tick - first) as usize]).map(|it| Key::new(time_of(tick), it))
    };
    let (mut keys, mut tick) = (Vec::new(), first);
    while let Some(&next) = fixed.range(tick + 1..).next() {
        super::step(progress)?;
        let (start, later) = (
            values[(tick - first) as usize],
            &values[(tick + 1 - first) as usize..=(next - first) as usize],
        );
        let still = later.iter().take_while(|&&it| it == start).count();
        let changes =
            Vec::from_iter(later.iter().take(REACH).map(|&it| change(id.channel, start, it)));
        let fitting = |count: usize| {
            eases()
                .find(|&ease| misses(ease, &changes[..count]).all(|miss| miss <= limit))
                .map(|ease| (count, ease))
        };
        let (count, ease) =
            if still >= REACH { None } else { (1..=changes.len()).rev().find_map(fitting) }
                .unwrap_or((still.max(1), None));
        keys.extend(key(tick).map(|it| it.with_ease(ease)));
        tick += count as u32;
    }
    keys.extend(key(last));
    Ok(keys)
}

/// The plain keys of each channel of a bone that has layers or linked ends.
pub(super) fn bake(
    clip: &Clip,
    bone: Bone,
    version: Version,
    progress: &Progress,
) -> Baked<[Option<Track>; 3]> {
    let (driven, mut baked) = (Driven::new(clip, bone, version, 1), [None, None, None]);
    for id in bone.tracks().filter(|&id| clip.has_source(id)) {
        // Keys would hold for only one state of the player.
        if clip.track(id).keys().any(Key::has_expression) {
            return Err(BakeError::OverMolang(id));
        }
        let fixed = BTreeSet::from([Time::ZERO, clip.length()]);
        let wanted = |time| driven.value(id.channel, time);
        let keys = keys_on_ticks(
            (clip, id),
            &fixed,
            wanted,
            Tolerance::default().of(id.channel),
            progress,
        )?;
        let placed =
            keys.into_iter().map(|key| key.clone().in_place_of(clip.played(id).get(key.time())));
        baked[id.channel as usize] = Some(placed.collect());
    }
    Ok(baked)
}
