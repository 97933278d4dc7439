//! What an expression means.

use std::f64::consts::{E, PI};

#[derive(Clone, Debug)]
pub(super) enum Node {
    Number(f64),
    Clock,
    Negate(Box<Node>),
    /// Operators of one precedence, left to right. Being flat, a long sum needs no deep recursion.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Call(Function, Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Function {
    OfOne(fn(f64) -> f64),
    Fold(fn(f64, f64) -> f64),
    Clamp,
}

impl Node {
    /// `name` is in lower case, without `math.`.
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "query.anim_time" | "q.anim_time" | "query.animtime" | "q.animtime" => {
                Some(Self::Clock)
            }
            "pi" => Some(Self::Number(PI)),
            "e" => Some(Self::Number(E)),
            _ => None,
        }
    }

    pub(super) fn evaluate(&self, clock: f64) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Clock => clock,
            Self::Negate(operand) => -operand.evaluate(clock),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.evaluate(clock), |left, (operator, right)| {
                    operator.apply(left, right.evaluate(clock))
                })
            }
            Self::Call(function, arguments) => {
                function.apply(arguments.iter().map(|argument| argument.evaluate(clock)))
            }
        }
    }

    /// Whether this node, or any below it, passes the test.
    pub(super) fn any(&self, test: fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Number(_) | Self::Clock => false,
                Self::Negate(operand) => operand.any(test),
                Self::Chain(first, rest) => {
                    first.any(test) || rest.iter().any(|(_, operand)| operand.any(test))
                }
                Self::Call(_, arguments) => arguments.iter().any(|argument| argument.any(test)),
            }
    }

    pub(super) fn divides_by_zero(&self) -> bool {
        let is_by_zero = |(operator, divisor): &(Operator, Self)| {
            *operator == Operator::Divide && divisor.evaluate(0.0) == 0.0
        };
        matches!(self, Self::Chain(_, rest) if rest.iter().any(is_by_zero))
    }
}

impl Operator {
    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => 0.0,
            Self::Divide => left / right,
        }
    }
}

impl Function {
    /// `name` is in lower case, without `math.`.
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "sin" => Self::OfOne(|degrees| degrees.to_radians().sin()),
            "cos" => Self::OfOne(|degrees| degrees.to_radians().cos()),
            "tan" => Self::OfOne(|degrees| degrees.to_radians().tan()),
            "abs" => Self::OfOne(f64::abs),
            "floor" => Self::OfOne(f64::floor),
            "ceil" => Self::OfOne(f64::ceil),
            "sqrt" => Self::OfOne(|value| value.max(0.0).sqrt()),
            "round" => Self::OfOne(f64::round_ties_even),
            "min" => Self::Fold(f64::min),
            "max" => Self::Fold(f64::max),
            "clamp" => Self::Clamp,
            _ => return None,
        })
    }

    fn apply(self, mut arguments: impl Iterator<Item = f64>) -> f64 {
        let Some(first) = arguments.next() else { return 0.0 };
        match self {
            Self::OfOne(function) => function(first),
            Self::Fold(function) => arguments.fold(first, function),
            // Not `f64::clamp`, which panics where the game lets the lower bound win.
            Self::Clamp => match (arguments.next(), arguments.next()) {
                (Some(low), Some(high)) => first.min(high).max(low),
                _ => first,
            },
        }
    }
}
