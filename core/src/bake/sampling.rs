//! Samples of a bone's motion that lie close enough for another program to join with straight lines.

use std::collections::BTreeSet;

use super::motion::halfway;
use super::{BakeError, Baked, Progress};
use crate::Time;
use crate::clip::{Clip, Key};
use crate::skeleton::{Bone, Channel};

const MOST_SAMPLES: usize = 2_000_000;
/// They are uneven, so that no whole turn or wave hides between them.
const PROBES: [f32; 4] = [0.17, 0.43, 0.59, 0.87];
/// An expression is looked at every so many seconds, to begin with.
const EXPRESSION_STEP: f64 = 0.1;

/// The ends of a clip, and the times between them at which a bone's motion may bend.
pub(crate) fn key_times(clip: &Clip, bone: Bone) -> BTreeSet<Time> {
    let keys = || bone.tracks().flat_map(|id| clip.played(id).keys());
    let steps = if keys().any(Key::has_expression) {
        (clip.end().as_f64() / EXPRESSION_STEP) as u32
    } else {
        0
    };
    let grid = (1..steps.min(MOST_SAMPLES as u32))
        .filter_map(|nth| Time::rounded(f64::from(nth) * EXPRESSION_STEP));
    let inside =
        keys().map(Key::time).chain(grid).filter(|it| (Time::ZERO..clip.end()).contains(it));
    inside.chain([Time::ZERO, clip.end()]).collect()
}

/// One sample at each of some times, and more until `is_between` holds for all that lies between two.
/// `value` is given the value of a little earlier, to go on from.
pub(crate) fn sampled<V: Copy>(
    (bone, times): (Bone, &BTreeSet<Time>),
    value: impl Fn(Time, Option<V>) -> V,
    is_between: impl Fn([V; 2], f32, V) -> bool,
    progress: &Progress,
) -> Baked<Vec<(Time, V)>> {
    let mut waiting = Vec::from_iter(times.iter().rev().copied());
    let mut samples = Vec::from_iter(waiting.pop().map(|first| (first, value(first, None))));
    while let Some((&end, &(start, from))) = waiting.last().zip(samples.last()) {
        super::step(progress)?;
        if samples.len() + waiting.len() > MOST_SAMPLES {
            return Err(BakeError::TooMuchWork(bone.track(Channel::Rotation)));
        }
        let (mut last, span) = (from, end.seconds() - start.seconds());
        let probes = PROBES.map(|share| {
            let time = Time::new(start.seconds() + span * share).unwrap_or(start);
            last = value(time, Some(last));
            ((time.seconds() - start.seconds()) / span, last)
        });
        let to = value(end, Some(last));
        let is_straight =
            probes.into_iter().all(|(share, probe)| is_between([from, to], share, probe));
        match halfway(start, end).filter(|_| !is_straight) {
            Some(middle) => waiting.push(middle),
            None => samples.extend(waiting.pop().map(|time| (time, to))),
        }
    }
    Ok(samples)
}
