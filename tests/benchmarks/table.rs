//! Figures, and the Markdown table that they are printed in.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy)]
pub(super) enum Figure {
    Seconds(f64),
    Bytes(f64),
    Count(f64),
}

impl Figure {
    pub(super) fn least(self, other: Self) -> Self {
        if other.value() < self.value() { other } else { self }
    }

    fn value(self) -> f64 {
        let (Self::Seconds(value) | Self::Bytes(value) | Self::Count(value)) = self;
        value
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Seconds(seconds) => write!(formatter, "{:.1?}", Duration::from_secs_f64(seconds)),
            Self::Bytes(bytes) => write!(formatter, "{:.1} MB", bytes / 1e6),
            Self::Count(count) => write!(formatter, "{}", (count * 10.0).round() / 10.0),
        }
    }
}

pub(super) fn median(mut seconds: Vec<f64>) -> Figure {
    seconds.sort_by(f64::total_cmp);
    Figure::Seconds(seconds[seconds.len() / 2])
}

pub(super) fn heading() {
    println!("| Work | Figure | Baseline | Ratio | Target |\n|---|---|---|---|---|");
}

/// `most` is the target for the ratio.
pub(super) fn compare(work: &str, figure: Figure, (baseline, what): (Figure, &str), most: f64) {
    let ratio = figure.value() / baseline.value();
    let verdict = if ratio <= most { "" } else { ", **missed**" };
    println!("| {work} | {figure} | {baseline}, {what} | {ratio:.2} | ≤ {most}{verdict} |");
}

pub(super) fn state(work: &str, figure: Figure, target: &str) {
    println!("| {work} | {figure} | | | {target} |");
}

/// For a time that may be at most these seconds.
pub(super) fn within(work: &str, figure: Figure, most: f64) {
    let verdict = if figure.value() <= most { "" } else { ", **missed**" };
    state(work, figure, &format!("≤ {}{verdict}", Figure::Seconds(most)));
}
