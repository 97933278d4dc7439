//! Numbers that are safe to store: finite, and short when written.

use std::cmp::Ordering;
use std::fmt;

/// A moment of a clip, in clip seconds. It is always finite.
///
/// It is an `f32` because the game's times are: whether the playhead is exactly on a key can change
/// the pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Time(f32);

impl Time {
    pub const ZERO: Self = Self(0.0);
    pub const EARLIEST: Self = Self(f32::MIN);
    pub const LATEST: Self = Self(f32::MAX);

    /// Exactly this time, unless it is not finite.
    pub fn new(seconds: f32) -> Option<Self> {
        // Adding zero turns -0 into 0, so that equal times also sort as equal.
        seconds.is_finite().then_some(Self(seconds + 0.0))
    }

    /// A computed time, rounded to five decimals so that it is short when written.
    pub fn rounded(seconds: f64) -> Option<Self> {
        Self::new(((seconds * 1e5).round() / 1e5) as f32)
    }

    /// The time as the game holds it.
    pub fn seconds(self) -> f32 {
        self.0
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.0)
    }

    /// Reads a time as Java does: spaces around it and a final `f` or `d` are allowed.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim_matches(|character| character <= ' ');
        Self::new(text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text).parse().ok()?)
    }

    /// The name of a member for this time. It has a point, as every editor for this format writes.
    pub(crate) fn member_name(self) -> String {
        if self.0.fract() == 0.0 { format!("{self}.0") } else { self.to_string() }
    }
}

impl Eq for Time {}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0 > other.0).cmp(&(self.0 < other.0))
    }
}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    // Every search for a key comes down to these two.
    #[inline]
    fn lt(&self, other: &Self) -> bool {
        self.0 < other.0
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        self.0 <= other.0
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Rounds a computed value to four decimals; `None` if it is not finite.
pub(crate) fn tidy(value: f64) -> Option<f32> {
    let rounded = ((value * 1e4).round() / 1e4) as f32;
    rounded.is_finite().then_some(rounded + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_java_reads_them() {
        for (text, seconds) in [("1", 1.0), (".5", 0.5), ("1e-1", 0.1), (" -0.25f ", -0.25)] {
            assert_eq!(Time::parse(text), Time::new(seconds), "{text}");
        }
        for text in ["", "0,5", "NaN", "Infinity", "inf", "1e999", "1ff"] {
            assert_eq!(Time::parse(text), None, "{text}");
        }
    }

    #[test]
    fn minus_zero_is_zero() {
        assert_eq!(Time::parse("-0.0").unwrap().cmp(&Time::ZERO), Ordering::Equal);
    }
}
