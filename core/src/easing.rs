//! The 30 easings, as Punchy! 3.1 and our own eases have them, and as GeckoLib and the Emote mod do.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// From 0 to 1 with level ends, where it stays.
pub(crate) fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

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
    pub(crate) fn all() -> impl Iterator<Item = Self> {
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

    pub(crate) fn reversed(self) -> Self {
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

    /// As in `ease_in_out_sine`.
    pub(crate) fn snake_case(self) -> String {
        let part = |letter: char| {
            letter.is_uppercase().then_some('_').into_iter().chain(letter.to_lowercase())
        };
        self.word().chars().flat_map(part).collect()
    }

    /// The result may leave 0..1, and must not be clamped.
    pub(crate) fn apply(self, progress: f64) -> f64 {
        self.directed(progress, |u| self.ease_in(u, self.direction == Direction::InOut))
    }

    /// As Molang's functions have it, whose two halves are the plain curve.
    pub(crate) fn apply_symmetric(self, progress: f64) -> f64 {
        self.directed(progress, |u| self.ease_in(u, false))
    }

    /// As GeckoLib and the Emote mod's keys have it. `amount` is how far it overshoots or bounces.
    pub(crate) fn apply_gecko(self, progress: f64, amount: Option<f64>) -> f64 {
        let a = amount.unwrap_or(if self.family == Family::Bounce { 0.5 } else { 1.0 });
        self.directed(progress, |u| match self.family {
            Family::Back => u * u * ((1.70158 * a + 1.0) * u - 1.70158 * a),
            Family::Elastic => 1.0 - (FRAC_PI_2 * u).cos().powi(3) * (a * PI * u).cos(),
            Family::Bounce => {
                let hops = [
                    (121.0 / 16.0, 0.0),
                    (121.0 / 4.0, 6.0 / 11.0),
                    (121.0, 9.0 / 11.0),
                    (484.0, 21.0 / 22.0),
                ];
                let height = |(hop, (width, centre)): (i32, (f64, f64))| {
                    1.0 + a.powi(hop) * (width * (u - centre).powi(2) - 1.0)
                };
                (0..).zip(hops).map(height).fold(f64::MAX, f64::min)
            }
            _ => self.ease_in(u, false),
        })
    }

    /// Whether GeckoLib's curve of this name is another than ours.
    pub(crate) fn differs_in_gecko(self) -> bool {
        matches!(self.family, Family::Back | Family::Elastic | Family::Bounce)
    }

    fn directed(self, progress: f64, ease_in: impl Fn(f64) -> f64) -> f64 {
        match self.direction {
            Direction::In => ease_in(progress),
            Direction::Out => 1.0 - ease_in(1.0 - progress),
            Direction::InOut if progress < 0.5 => ease_in(2.0 * progress) / 2.0,
            Direction::InOut => 1.0 - ease_in(2.0 - 2.0 * progress) / 2.0,
        }
    }

    fn ease_in(self, u: f64, is_both: bool) -> f64 {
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
