//! The 30 easings, which Punchy! 3.1 reads and which our own eases use too.

use std::f64::consts::{FRAC_PI_2, TAU};

/// One of ten families of curves, easing in, out or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Easing {
    direction: Direction,
    family: Family,
}

/// The variants of both enums are spelt as in an easing's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

impl Easing {
    fn all() -> impl Iterator<Item = Self> {
        use Family::{Back, Bounce, Circ, Cubic, Elastic, Expo, Quad, Quart, Quint, Sine};
        let families = [Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce];
        [Direction::In, Direction::Out, Direction::InOut]
            .into_iter()
            .flat_map(move |direction| families.map(|family| Self { direction, family }))
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = word.replace(['_', '-', ' '], "");
        Self::all().find(|easing| easing.word().eq_ignore_ascii_case(&word))
    }

    pub(super) fn reversed(self) -> Self {
        let direction = match self.direction {
            Direction::In => Direction::Out,
            Direction::Out => Direction::In,
            Direction::InOut => Direction::InOut,
        };
        Self { direction, ..self }
    }

    pub(crate) fn word(self) -> String {
        format!("ease{:?}{:?}", self.direction, self.family)
    }

    /// The result may leave 0..1, and must not be clamped.
    pub(super) fn apply(self, progress: f64) -> f64 {
        match self.direction {
            Direction::In => self.ease_in(progress),
            Direction::Out => 1.0 - self.ease_in(1.0 - progress),
            Direction::InOut if progress < 0.5 => self.ease_in(2.0 * progress) / 2.0,
            Direction::InOut => 1.0 - self.ease_in(2.0 - 2.0 * progress) / 2.0,
        }
    }

    fn ease_in(self, u: f64) -> f64 {
        let is_both = self.direction == Direction::InOut;
        match self.family {
            _ if u <= 0.0 => 0.0,
            _ if u >= 1.0 => 1.0,
            Family::Sine => 1.0 - (FRAC_PI_2 * u).cos(),
            Family::Quad => u.powi(2),
            Family::Cubic => u.powi(3),
            Family::Quart => u.powi(4),
            Family::Quint => u.powi(5),
            Family::Expo => (10.0 * u - 10.0).exp2(),
            Family::Circ => 1.0 - (1.0 - u * u).sqrt(),
            Family::Back => {
                let overshoot = if is_both { 1.70158 * 1.525 } else { 1.70158 };
                u * u * ((overshoot + 1.0) * u - overshoot)
            }
            Family::Elastic => {
                let period = if is_both { 4.5 } else { 3.0 };
                (10.0 * u - 10.0).exp2() * (TAU * (10.0 * u - 10.0) / period).cos()
            }
            Family::Bounce => 1.0 - bounce_out(1.0 - u),
        }
    }
}

fn bounce_out(x: f64) -> f64 {
    let (centre, floor) = match x * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    7.5625 * (x - centre / 2.75).powi(2) + floor
}
