//! Motion checks: what the game plays without complaint, and an animator would not want.

mod seam;
mod turns;

use std::ops::RangeInclusive;

pub use seam::Seam;

use crate::clip::{Clip, Key, LoopMode, Moment, Pose};
use crate::playback::Take;
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

/// Channels with more keys than this in the stretch that is checked are passed over.
const MOST_KEYS: usize = 1000;
/// A pose that comes and goes in less than two frames at 60 a second may never be drawn.
const SHORTEST_SEEN: f64 = 2.0 / 60.0;

/// Something that looks wrong at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flaw {
    pub kind: FlawKind,
    pub time: Time,
    /// The channel in which it is largest.
    pub track: TrackId,
    /// In that channel's unit; for [`FlawKind::Hitch`], a share of its top speed.
    pub size: f32,
}

/// The kinds of [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// A loop's last pose is not its first.
    Gap,
    /// A loop changes speed at its seam.
    Hitch,
    /// The first pose is far from rest.
    JumpFromRest,
    /// The last pose of a clip that plays once is far from rest.
    JumpToRest,
    /// On the way to this key, a bone goes the long way round, or unwinds a spin.
    FullTurn,
    /// A spherical turn jumps on its way to this key.
    Pop,
    /// The pose comes and goes too quickly to be seen.
    Unseen,
    /// The clip ends on whole turns, which the game unwinds on the way back to rest.
    Unwinds,
}

/// The flaws of a take in a stretch of time. `neighbours` are the clips that it may follow or lead
/// into, whose poses it may start and end with.
pub fn flaws(take: &Take<'_>, neighbours: &[&Clip], times: &RangeInclusive<Time>) -> Vec<Flaw> {
    let clip = take.clip();
    if !clip.format().is_first_person {
        return Vec::new();
    }
    let mut flaws = Vec::from_iter(Seam::of(clip, take.version()).and_then(|seam| seam.flaw(clip)));
    flaws.extend(jumps_at_rest(take, neighbours));
    if flaws.iter().all(|flaw| flaw.kind != FlawKind::JumpToRest) {
        flaws.extend(unwinding(take));
    }
    for id in clip.track_ids().filter(|id| take.shows(id.bone, clip.length())) {
        let keys: Vec<_> = clip
            .track(id)
            .range(times.clone())
            .filter(|key| !key.is_added())
            .take(MOST_KEYS + 1)
            .collect();
        if clip.track(id).range(times.clone()).nth(MOST_KEYS).is_none() {
            flaws.extend(turns::flaws(clip, id, &keys, take.version()));
            flaws.extend(
                keys.windows(3).filter_map(|keys| unseen(take, id, [keys[0], keys[1], keys[2]])),
            );
        }
    }
    flaws.retain(|flaw| times.contains(&flaw.time) && flaw.time <= clip.length());
    flaws.sort_by_key(|flaw| (flaw.time, flaw.kind as u8));
    flaws.dedup_by_key(|flaw| (flaw.time, flaw.kind));
    flaws
}

/// What counts as plain to see, in each channel's unit.
fn noticeable(channel: Channel) -> f32 {
    [10.0, 2.0, 0.2][channel as usize]
}

fn value(clip: &Clip, id: TrackId, time: Time, version: Version) -> glam::Vec3 {
    clip.sample_track(id, Moment::at(time), version)
}

/// The channel in which two poses differ most, if that is plain to see.
fn largest_gap(take: &Take<'_>, [own, other]: [&Pose; 2], time: Time) -> Option<(TrackId, f32)> {
    let rig = Rig::of(take.version());
    let gap = |id: TrackId| {
        let theirs = rig.convert(id, other[id], other.convention(), own.convention());
        (id, rig.distance(id, own.convention(), own[id], theirs))
    };
    let is_arm = |bone: Bone| {
        bone.side().is_none_or(|side| {
            take.frame(Moment::at(time)).hand(side).follows_clip && take.is_seen_at_rest(side)
        })
    };
    let share = |(id, size): &(TrackId, f32)| size / noticeable(id.channel);
    let shown = take
        .clip()
        .track_ids()
        .filter(|id| id.bone.is_drawn() && own[*id] != other[*id] && is_arm(id.bone));
    shown.map(gap).filter(|it| share(it) > 1.0).max_by(|a, b| share(a).total_cmp(&share(b)))
}

fn jumps_at_rest(take: &Take<'_>, neighbours: &[&Clip]) -> Vec<Flaw> {
    let (clip, action) = (take.clip(), take.action());
    let pose = |clip: &Clip, time| clip.sample(Moment::at(time), take.version());
    let jump = |kind, time, meeting: &dyn Fn(&Clip) -> Time| {
        let own = pose(clip, time);
        let meets =
            |other: &&Clip| largest_gap(take, [&own, &pose(other, meeting(other))], time).is_none();
        let (track, size) = largest_gap(take, [&own, &Pose::rest(own.convention())], time)?;
        (!neighbours.iter().any(meets)).then_some(Flaw { kind, time, track, size })
    };
    let starts = clip.loop_mode() != LoopMode::Loop && action != "hand_in" && !take.rebases();
    let ends = clip.loop_mode() == LoopMode::Once && action != "hand_out";
    let start = starts.then(|| jump(FlawKind::JumpFromRest, Time::ZERO, &Clip::length));
    let end = ends.then(|| jump(FlawKind::JumpToRest, clip.length(), &|_| Time::ZERO));
    [start, end].into_iter().flatten().flatten().collect()
}

/// Legacy rotations return by the shortest way, but V2 angles as numbers.
fn unwinding(take: &Take<'_>) -> Option<Flaw> {
    let (clip, time) = (take.clip(), take.clip().length());
    let returns = clip.loop_mode() == LoopMode::Once && clip.is_v2_at(time);
    let turned =
        clip.track_ids().filter(|id| id.channel == Channel::Rotation && take.shows(id.bone, time));
    let mut sizes =
        turned.map(|track| (track, value(clip, track, time, take.version()).abs().max_element()));
    let (track, size) = sizes.find(|(_, size)| returns && *size > 270.0)?;
    Some(Flaw { kind: FlawKind::Unwinds, time, track, size })
}

/// A key that lies well away from both its neighbours, which are near each other in time.
fn unseen(take: &Take<'_>, id: TrackId, keys: [&Key; 3]) -> Option<Flaw> {
    let [before, time, after] = keys.map(Key::time);
    let real = |time: Time| take.timing().real_seconds(time.as_f64());
    if real(after) - real(before) >= SHORTEST_SEEN {
        return None;
    }
    let [from, peak, to] =
        [before, time, after].map(|time| value(take.clip(), id, time, take.version()));
    let distance =
        |a, b| Rig::of(take.version()).distance(id, take.clip().convention_at(time), a, b);
    let size = (distance(from, peak) + distance(peak, to) - distance(from, to)) / 2.0;
    (size > noticeable(id.channel)).then_some(Flaw {
        kind: FlawKind::Unseen,
        time,
        track: id,
        size,
    })
}
