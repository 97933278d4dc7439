//! Between seconds and points across the screen.

use std::ops::{Range, RangeInclusive};

use egui::Rangef;
use haymaker_core::Time;

/// The least and the most seconds that can be in sight.
const SPANS: RangeInclusive<f64> = 0.002..=200_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeAxis {
    pub(crate) across: Rangef,
    start: f64,
    end: f64,
}

impl TimeAxis {
    pub(super) fn new(across: Rangef, seconds: Range<f64>) -> Self {
        Self { across, start: seconds.start, end: seconds.end }
    }

    /// An axis that shows some seconds, with margins in points to their left and right.
    pub(super) fn fitting(across: Rangef, seconds: Range<f64>, [left, right]: [f32; 2]) -> Self {
        let start = seconds.start.clamp(-SPANS.end(), *SPANS.end());
        let span = (seconds.end - start).clamp(*SPANS.start(), *SPANS.end());
        let per_point = span / f64::from(across.span() - left - right);
        Self::new(
            across,
            start - f64::from(left) * per_point..start + span + f64::from(right) * per_point,
        )
    }

    pub(super) fn seconds(&self) -> Range<f64> {
        self.start..self.end
    }

    pub(super) fn seconds_per_point(&self) -> f64 {
        (self.end - self.start) / f64::from(self.across.span())
    }

    pub(crate) fn x(&self, time: Time) -> f32 {
        self.x_of_seconds(time.as_f64())
    }

    /// Far outside the screen it is clamped, so that shapes stay of a size that can be drawn.
    pub(crate) fn x_of_seconds(&self, seconds: f64) -> f32 {
        self.across.min
            + ((seconds - self.start) / self.seconds_per_point()).clamp(-1e5, 1e5) as f32
    }

    pub(super) fn seconds_at(&self, x: f32) -> f64 {
        self.start + f64::from(x - self.across.min) * self.seconds_per_point()
    }

    pub(super) fn time_at(&self, x: f32) -> Time {
        Time::new(self.seconds_at(x) as f32).unwrap_or_default()
    }

    pub(super) fn times(&self, across: Rangef) -> RangeInclusive<Time> {
        self.time_at(across.min)..=self.time_at(across.max)
    }

    pub(super) fn pan(&mut self, points: f32) {
        let seconds = f64::from(points) * self.seconds_per_point();
        (self.start, self.end) = (self.start - seconds, self.end - seconds);
    }

    /// The time at `x` stays where it is.
    pub(super) fn zoom(&mut self, x: f32, factor: f32) {
        if factor == 1.0 {
            return;
        }
        let (pivot, span) = (self.seconds_at(x), self.end - self.start);
        let ratio = (span / f64::from(factor)).clamp(*SPANS.start(), *SPANS.end()) / span;
        (self.start, self.end) =
            (pivot + (self.start - pivot) * ratio, pivot + (self.end - pivot) * ratio);
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

/// The multiples of a step within a range; a few hundred at most.
pub(super) fn multiples(step: f64, range: Range<f64>) -> impl Iterator<Item = f64> {
    let first = (range.start / step).ceil();
    (0..600)
        .map(move |index| (first + f64::from(index)) * step)
        .take_while(move |&value| value <= range.end)
}
