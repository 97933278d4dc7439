//! Converting a channel key by key, with no thought for what lies between the keys.

use glam::{Mat3, Vec3};

use super::motion::{LEAST_GAP, Motion, between};
use crate::clip::{Axis, Clip, Convention, Key, Mode, Track, Vector, short_way};
use crate::rig::Rig;
use crate::skeleton::{Channel, TrackId};
use crate::{Time, number};

/// In degrees.
const SAME_POSE: f32 = 0.005;

/// Rewrites each axis as a weighted sum of the old ones. Where that is the whole mapping, it keeps
/// expressions, modes and eases. `None` if a result cannot be stored.
pub(super) fn linearly(
    clip: &Clip,
    id: TrackId,
    track: &Track,
    (target, rig): (Convention, Rig),
) -> Option<Track> {
    let (mut rewritten, mut unwinding) = (Track::default(), Vec3::ZERO);
    let mut previous: Option<&Key> = None;
    for key in track.keys() {
        let (time, from) = (key.time(), clip.convention_at(key.time()));
        let map = rig.linear_map(id, from, target);
        let is_rotation = id.channel == Channel::Rotation;
        let is_straight = |key: &Key| clip.track_mode_at(id, key.time()) == Mode::Linear;
        if let Some(earlier) = previous.filter(|&earlier| {
            is_rotation
                && from != Convention::V2
                && (earlier.shapes_way_to(key) || (is_straight(earlier) && is_straight(key)))
        }) {
            // V2 has no short way, so the way that was taken has to be spelt out.
            let step =
                key.value().evaluate(time.seconds()) - earlier.value().evaluate(time.seconds());
            unwinding += (step.map(short_way) - step).round();
        }
        previous = Some(key);

        let has_sides = clip.reads_sides(id, time);
        let [pre, post] = if has_sides { [key.pre(), key.post()] } else { [key.value(); 2] };
        let [arriving, leaving] = [pre, post].map(|side| side.evaluate(time.seconds()));
        let pre = mapped(pre, map, unwinding)?;
        let is_seamless = rig.distance(id, from, arriving, leaving) < SAME_POSE;
        if target != Convention::V2 && is_seamless {
            // Legacy cannot jump, so the numbers go on as they came.
            let turns = whole_turns(id, arriving - leaving);
            (leaving + turns).abs_diff_eq(arriving, SAME_POSE).then_some(())?;
            unwinding += turns;
        }
        let post = mapped(post, map, unwinding)?;
        let key = key.clone().with_axes_from(sources(map));
        let next = track.after(time).map_or(Time::LATEST, Key::time);
        match between(time, next, time.as_f64() + LEAST_GAP)
            .filter(|_| pre != post && !is_seamless && target != Convention::V2)
        {
            Some(just_after) => {
                rewritten.insert(key.with_sides(pre.clone(), pre));
                rewritten.insert(Key::new(just_after, post).marked_added(true))
            }
            None if is_seamless && target != Convention::V2 => {
                rewritten.insert(key.with_sides(post.clone(), post))
            }
            None => rewritten.insert(key.with_sides(pre, post)),
        };
    }
    Some(rewritten)
}

/// Gives each key the value of the wanted motion at its time. Angles are found by following the
/// motion, as a matrix cannot tell a full turn from none.
pub(super) fn by_following(track: &Track, wanted: &Motion<'_>) -> Track {
    let mut last = None;
    let follow = |key: &Key| {
        let traced = last.and_then(|from| wanted.trace(from, key.time(), f32::MAX).last().copied());
        let sample = *last.insert(traced.unwrap_or_else(|| wanted.first(key.time())));
        let value =
            Vector::rounded(sample.value).unwrap_or_else(|| Vector::rest(wanted.id.channel));
        key.clone().with_sides(value.clone(), value)
    };
    track.keys().map(follow).collect()
}

/// For each new axis, the old one that counts most for it, and its sign.
fn sources(map: Mat3) -> [(usize, f32); 3] {
    [0, 1, 2].map(|axis| {
        let source = map.row(axis).abs().max_position();
        (source, map.row(axis)[source].signum())
    })
}

/// `map * (vector + offset)`, with expressions kept.
pub(super) fn mapped(vector: &Vector, map: Mat3, offset: Vec3) -> Option<Vector> {
    let [x, y, z] =
        [0, 1, 2].map(|axis| weighted_sum(vector.axes(), map.row(axis), map.row(axis).dot(offset)));
    Some(Vector::new([x?, y?, z?]))
}

fn weighted_sum(axes: &[Axis; 3], weights: Vec3, offset: f32) -> Option<Axis> {
    let terms = axes.iter().zip(weights.to_array()).filter(|(_, weight)| *weight != 0.0);
    let numbers = terms.clone().filter(|(axis, _)| axis.as_expression().is_none());
    let constant = numbers
        .map(|(axis, weight)| f64::from(axis.evaluate(0.0)) * f64::from(weight))
        .sum::<f64>()
        + f64::from(offset);
    let expressions: Vec<_> =
        terms.clone().filter_map(|(axis, weight)| Some((axis.as_expression()?, weight))).collect();
    let text = match expressions[..] {
        // A number that is only moved or negated keeps all its digits.
        [] if terms.count() == 1 && offset == 0.0 && weights.abs().max_element() == 1.0 => {
            return Axis::number(constant as f32);
        }
        [] => return Axis::rounded(constant),
        [(expression, 1.0)] => expression.text().to_owned(),
        [(expression, -1.0)] => expression.negated()?.text().to_owned(),
        _ => expressions
            .iter()
            .map(|(expression, weight)| format!("{weight} * {}", expression.bracketed()))
            .collect::<Vec<_>>()
            .join(" + "),
    };
    let sum = Axis::parse(&text).ok()?;
    match (sum.as_expression(), number::tidy(constant)?) {
        (_, 0.0) => Some(sum),
        (Some(expression), constant) => Axis::parse(expression.plus(constant)?.text()).ok(),
        (None, constant) => Axis::rounded(f64::from(sum.evaluate(0.0) + constant)),
    }
}

/// The whole turns in a step of rotation, which leave the pose as it is.
pub(crate) fn whole_turns(id: TrackId, step: Vec3) -> Vec3 {
    if id.channel == Channel::Rotation { (step / 360.0).round() * 360.0 } else { Vec3::ZERO }
}
