//! The functions of both dialects. Where they share a name they may still differ.

use super::context::{Context, Value};
use super::tree::{Exit, Node};
use crate::easing::Easing;

#[derive(Clone, Copy, Debug)]
pub(super) enum Function {
    OfOne(fn(f64) -> f64),
    OfTwo(fn(f64, f64) -> f64),
    OfThree(fn(f64, f64, f64) -> f64),
    Fold(fn(f64, f64) -> f64),
    /// Punchy's clamp, which does nothing without both bounds.
    Clamp,
    Ease(Easing),
    Random {
        is_whole: bool,
        is_sum: bool,
    },
    /// Whether the first value passes a test with any other, or with all.
    Compare {
        with_all: bool,
        test: fn(Value, Value) -> bool,
    },
}

use Function::{OfOne, OfThree, OfTwo, Random};

/// Each with a line of help. The last three came with later builds of the Emote mod.
pub(super) const FULL: &[(&str, &str, Function)] = &[
    ("abs", "Drops the sign", OfOne(f64::abs)),
    ("ceil", "Rounds up", OfOne(f64::ceil)),
    ("floor", "Rounds down", OfOne(f64::floor)),
    ("trunc", "Rounds towards 0", OfOne(f64::trunc)),
    ("round", "Rounds, with halves going up", OfOne(|x| (x + 0.5).floor())),
    ("sqrt", "Square root", OfOne(f64::sqrt)),
    ("exp", "e to a power", OfOne(f64::exp)),
    ("ln", "Natural logarithm", OfOne(f64::ln)),
    ("pow", "(a, b): a to the power b", OfTwo(f64::powf)),
    // `libm` is quicker than the system's, and gives the same bits on every system.
    ("sin", "Sine of an angle in degrees", OfOne(|x| libm::sin(x.to_radians()))),
    ("cos", "Cosine of an angle in degrees", OfOne(|x| libm::cos(x.to_radians()))),
    ("asin", "The angle with this sine", OfOne(|x| x.asin().to_degrees())),
    ("acos", "The angle with this cosine", OfOne(|x| x.acos().to_degrees())),
    ("atan", "The angle with this slope", OfOne(|x| x.atan().to_degrees())),
    ("atan2", "(y, x): the angle of a direction", OfTwo(|y, x| y.atan2(x).to_degrees())),
    ("min", "(a, b): the lesser", OfTwo(f64::min)),
    ("max", "(a, b): the greater", OfTwo(f64::max)),
    ("clamp", "(x, low, high): x within bounds", OfThree(clamp)),
    ("mod", "(a, b): the remainder, with a's sign", OfTwo(|a, b| a % b)),
    ("lerp", "(a, b, t): t of the way from a to b", OfThree(|a, b, t| a + (b - a) * t)),
    ("hermite_blend", "From 0 to 1, gently at both ends", OfOne(|t| t * t * (3.0 - 2.0 * t))),
    ("min_angle", "An angle from -180 up to 180", OfOne(wrapped)),
    (
        "lerprotate",
        "(a, b, t): like lerp, the short way round",
        OfThree(|a, b, t| a + wrapped(b - a) * t),
    ),
    ("random", "(low, high): any number between", Random { is_whole: false, is_sum: false }),
    (
        "random_integer",
        "(low, high): any whole number between",
        Random { is_whole: true, is_sum: false },
    ),
    (
        "die_roll",
        "(n, low, high): the sum of n random numbers",
        Random { is_whole: false, is_sum: true },
    ),
    (
        "die_roll_integer",
        "(n, low, high): the sum of n dice",
        Random { is_whole: true, is_sum: true },
    ),
    ("sign", "1 above 0, and else -1", OfOne(|x| if x > 0.0 { 1.0 } else { -1.0 })),
    ("copy_sign", "(a, b): a with the sign of b", OfTwo(f64::copysign)),
    (
        "inverse_lerp",
        "(a, b, x): how far x is from a to b",
        OfThree(|a, b, x| if a == b { 0.0 } else { (x - a) / (b - a) }),
    ),
];
pub(super) const FIRST_LATE: usize = FULL.len() - 3;

/// Not `f64::clamp`, which panics where both mods let the lower bound win.
fn clamp(value: f64, low: f64, high: f64) -> f64 {
    value.min(high).max(low)
}

pub(super) fn wrapped(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

impl Function {
    /// `name` is in lower case, without `math.`.
    pub(super) fn of_punchy(name: &str) -> Option<Self> {
        Some(match name {
            "sin" | "cos" | "abs" | "floor" | "ceil" => Self::of_full(name)?.0,
            "tan" => OfOne(|degrees| degrees.to_radians().tan()),
            "sqrt" => OfOne(|value| value.max(0.0).sqrt()),
            "round" => OfOne(f64::round_ties_even),
            "min" => Self::Fold(f64::min),
            "max" => Self::Fold(f64::max),
            "clamp" => Self::Clamp,
            _ => return None,
        })
    }

    pub(super) fn of_item(name: &str) -> Option<Self> {
        Some(Self::of_full(name)?.0).filter(|it| !matches!(it, Random { .. }))
    }

    /// Also says whether it is a late one.
    pub(super) fn of_full(name: &str) -> Option<(Self, bool)> {
        let listed = FULL.iter().position(|(known, ..)| *known == name);
        let eased = || {
            Easing::named(name)
                .filter(|it| it.snake_case() == name)
                .map(|it| (Self::Ease(it), true))
        };
        listed.map(|index| (FULL[index].2, index >= FIRST_LATE)).or_else(eased)
    }

    /// The queries that read nothing but their arguments.
    pub(super) fn of_query(name: &str) -> Option<Self> {
        let is_near = |a: Value, b: Value| {
            (a.number().next_down()..=a.number().next_up()).contains(&b.number())
        };
        Some(match name {
            "any" | "all" => Self::Compare { with_all: name == "all", test: |a, b| a == b },
            "approx_eq" => Self::Compare { with_all: true, test: is_near },
            "in_range" => OfThree(|x, low, high| f64::from(u8::from((low..=high).contains(&x)))),
            _ => return None,
        })
    }

    /// A missing argument is 0.
    pub(super) fn apply(self, arguments: &[Node], context: &mut Context<'_>) -> Result<f64, Exit> {
        let mut value = |index: usize| {
            arguments.get(index).map_or(Ok(Value::default()), |it| it.evaluate(context))
        };
        let mut number = |index| value(index).map(Value::number);
        Ok(match self {
            Self::OfOne(function) => function(number(0)?),
            Self::OfTwo(function) => function(number(0)?, number(1)?),
            Self::OfThree(function) => function(number(0)?, number(1)?, number(2)?),
            Self::Fold(function) => (1..arguments.len())
                .try_fold(number(0)?, |so_far, index| Ok(function(so_far, number(index)?)))?,
            Self::Clamp if arguments.len() < 3 => number(0)?,
            Self::Clamp => clamp(number(0)?, number(1)?, number(2)?),
            Self::Ease(easing) => {
                let (from, to) = (number(0)?, number(1)?);
                from + (to - from) * easing.apply_symmetric(number(2)?)
            }
            Self::Compare { with_all, test } => {
                let first = value(0)?;
                let passed = (1..arguments.len()).try_fold(0, |count, index| {
                    Ok(count + usize::from(test(first, value(index)?)))
                })?;
                Value::from(if with_all { passed + 1 == arguments.len() } else { passed > 0 })
                    .number()
            }
            Self::Random { is_whole, is_sum } => {
                let count = if is_sum { number(0)?.ceil() as u32 } else { 1 };
                let (low, high) = (number(usize::from(is_sum))?, number(usize::from(is_sum) + 1)?);
                let (low, high) = if is_whole { (low.ceil(), high.floor()) } else { (low, high) };
                let mut sum = 0.0;
                for _ in 0..if low <= high { count } else { 0 } {
                    context.spend_step()?;
                    let drawn = context.draw();
                    sum += low
                        + if is_whole {
                            (drawn * (high - low + 1.0)).floor()
                        } else {
                            drawn * (high - low)
                        };
                }
                sum
            }
        })
    }
}
