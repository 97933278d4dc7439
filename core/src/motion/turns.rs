//! Rotations that go somewhere unasked.

use glam::Vec3;

use super::{Flaw, FlawKind, value};
use crate::clip::{Clip, Key, Mode, short_way};
use crate::rig::Rig;
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// A step of more degrees than this is nearly a whole turn.
const NEARLY_ROUND: f32 = 270.0;
const POP_DEGREES: f32 = 2.0;
const STEPS: u8 = 16;

pub(super) fn flaws(clip: &Clip, id: TrackId, keys: &[&Key], version: Version) -> Vec<Flaw> {
    let (mut flaws, mut wound) = (Vec::new(), Vec3::ZERO);
    for pair in keys.windows(2).filter(|_| id.channel == Channel::Rotation) {
        let (time, flaw) =
            (pair[1].time(), |kind, size| Flaw { kind, time: pair[1].time(), track: id, size });
        if pair.iter().any(|key| clip.track_mode_at(id, key.time()) > Mode::CatmullRom) {
            flaws.extend(
                pop(clip, id, pair[0], pair[1], version).map(|size| flaw(FlawKind::Pop, size)),
            );
            continue;
        }
        let [from, to] = [pair[0].post(), pair[1].pre()].map(|side| side.evaluate(time.seconds()));
        let step = if clip.reads_sides(id, time) { to - from } else { (to - from).map(short_way) };
        let is_unwanted = |axis: &usize| {
            let unwinds = wound[*axis] * step[*axis].signum() < -NEARLY_ROUND;
            let wraps = from[*axis].abs().max(to[*axis].abs()) <= 180.0;
            step[*axis].abs() > NEARLY_ROUND && (unwinds || wraps)
        };
        flaws.extend(
            (0..3).find(is_unwanted).map(|axis| flaw(FlawKind::FullTurn, step[axis].abs())),
        );
        wound += step;
    }
    flaws
}

/// The size of a jump between two keys, which is what is left of a step however often it is halved.
fn pop(clip: &Clip, id: TrackId, from: &Key, to: &Key, version: Version) -> Option<f32> {
    let (start, end) = (from.time().seconds(), to.time().seconds());
    let at = |seconds: f32| match Time::new(seconds).unwrap_or_default() {
        time if time == from.time() => from.post().evaluate(seconds),
        time => value(clip, id, time, version),
    };
    let size = |[a, b]: [f32; 2]| {
        Rig::of(version).distance(id, clip.convention_at(to.time()), at(a), at(b))
    };
    let narrowed = |span: [f32; 2], _| {
        let halves = [[span[0], span[0].midpoint(span[1])], [span[0].midpoint(span[1]), span[1]]];
        halves[usize::from(size(halves[1]) > size(halves[0]))]
    };
    let time = |step: u8| {
        if step == STEPS { end } else { start + (end - start) * f32::from(step) / f32::from(STEPS) }
    };
    let sizes = (0..STEPS).map(|step| size((0..7).fold([time(step), time(step + 1)], narrowed)));
    Some(sizes.fold(0.0, f32::max)).filter(|&size| size > POP_DEGREES)
}
