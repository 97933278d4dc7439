//! How long a motion of expressions takes to come round.

use std::collections::BTreeSet;

use crate::Time;
use crate::molang::Expression;

const SECONDS: std::ops::RangeInclusive<f64> = 0.05..=60.0;
const MOST_NUMBERS: usize = 12;
const MOST_CYCLES: u16 = 200;
const PROBES: u8 = 32;

pub(super) enum Period {
    Still,
    Of(Time),
    Unknown,
}

/// The shortest time after which all the expressions repeat. Those that are tried come from the
/// numbers in their text, as seconds and as degrees in a second.
pub(super) fn period(expressions: &[&Expression]) -> Period {
    let probes = || (0..PROBES).map(|nth| 0.013 + 0.0371 * f32::from(nth).powf(1.6));
    let spread = |it: &Expression| {
        let values = || probes().map(|time| it.evaluate(time));
        values().fold(f32::MIN, f32::max) - values().fold(f32::MAX, f32::min)
    };
    let moving = Vec::from_iter(
        expressions.iter().map(|&it| (it, spread(it))).filter(|(_, spread)| *spread > 0.0),
    );
    if moving.is_empty() {
        return Period::Still;
    }
    let words = moving
        .iter()
        .flat_map(|(it, _)| it.text().split(|it: char| !it.is_ascii_digit() && it != '.'));
    let mut seen = BTreeSet::new();
    let numbers = words
        .filter(|it| seen.insert(*it))
        .filter_map(|it| it.parse::<f64>().ok())
        .filter(|it| *it > 0.0);
    let numbers = Vec::from_iter([1.0].into_iter().chain(numbers.take(MOST_NUMBERS)));
    let mixed = numbers.iter().flat_map(|a| numbers.iter().flat_map(move |b| [a * b, a / b]));
    let cycles = mixed.flat_map(|it| [it, 360.0 / it, 180.0 / it]);
    let multiples = cycles.flat_map(|cycle| {
        (1..=MOST_CYCLES)
            .map(move |count| cycle * f64::from(count))
            .take_while(|it| it <= SECONDS.end())
    });
    let candidates =
        BTreeSet::from_iter(multiples.filter(|it| SECONDS.contains(it)).filter_map(Time::rounded));
    let repeats = |after: &Time| {
        moving.iter().all(|(it, spread)| {
            probes().all(|time| {
                (it.evaluate(time + after.seconds()) - it.evaluate(time)).abs() <= 1e-3 * spread
            })
        })
    };
    candidates.into_iter().find(repeats).map_or(Period::Unknown, Period::Of)
}
