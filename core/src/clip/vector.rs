//! The values in a key. Nothing here can hold a number that is not finite.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use crate::molang::{Dialect, Expression, ParseError, Slip};
use crate::number;
use crate::skeleton::Channel;

/// The three axes of a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Vector(pub(super) [Axis; 3]);

/// A finite number, or an expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis(AxisValue);

#[derive(Clone, Debug, PartialEq)]
enum AxisValue {
    Number(f32),
    Expression(Arc<Expression>),
}

impl Vector {
    pub fn new(axes: [Axis; 3]) -> Self {
        Self(axes)
    }

    /// Computed numbers, rounded to four decimals; `None` if one is not finite.
    pub fn rounded(value: Vec3) -> Option<Self> {
        let [x, y, z] = value.to_array().map(|number| Axis::rounded(f64::from(number)));
        Some(Self([x?, y?, z?]))
    }

    /// The value that leaves a bone as it is.
    pub fn rest(channel: Channel) -> Self {
        Self(channel.rest().to_array().map(|number| Axis(AxisValue::Number(number))))
    }

    pub fn axes(&self) -> &[Axis; 3] {
        &self.0
    }

    /// The numbers when `query.anim_time` is `clock`.
    #[inline]
    pub fn evaluate(&self, clock: f32) -> Vec3 {
        let [x, y, z] = &self.0;
        Vec3::new(x.evaluate(clock), y.evaluate(clock), z.evaluate(clock))
    }

    /// A vector that gives `target` at `clock`. Axes that already do are untouched, and expressions
    /// of the clock stay expressions.
    pub fn moved_to(&self, target: Vec3, clock: f32) -> Option<Self> {
        let [x, y, z] = [0, 1, 2].map(|index| self.0[index].moved_to(target[index], clock));
        Some(Self([x?, y?, z?]))
    }

    /// With each expression of the clock multiplied by a factor. Numbers stay.
    pub(crate) fn scaled(&self, factor: f32) -> Option<Self> {
        let [x, y, z] = self.0.each_ref().map(|axis| match axis.as_expression() {
            Some(it) if it.reads_clock() && factor != 1.0 => it.times(factor).map(Axis::from),
            _ => Some(axis.clone()),
        });
        Some(Self([x?, y?, z?]))
    }

    /// A share of the way to another vector, at every time. There is none between two different
    /// expressions with statements.
    pub(crate) fn blended(&self, other: &Self, share: f32) -> Option<Self> {
        let [own, other] = [self, other].map(Self::simplified);
        let [x, y, z] = [0, 1, 2].map(|index| own.0[index].blended(&other.0[index], share));
        Some(Self([x?, y?, z?]))
    }

    /// The vector with a plain number for each expression that never changes.
    pub(crate) fn simplified(&self) -> Self {
        Self(self.0.clone().map(|axis| match axis.as_expression() {
            Some(expression) if !expression.reads_clock() => {
                Axis::number(axis.evaluate(0.0)).unwrap_or(Axis::ZERO)
            }
            _ => axis,
        }))
    }

    /// The value that makes the other arm do the same.
    #[must_use]
    pub fn mirrored(&self, channel: Channel) -> Self {
        let [x, y, z] = self.0.clone();
        Self(match channel {
            Channel::Rotation => [x, y.negated(), z.negated()],
            Channel::Position => [x.negated(), y, z],
            Channel::Scale | Channel::Visible => [x, y, z],
        })
    }
}

impl Axis {
    pub(crate) const ZERO: Self = Self(AxisValue::Number(0.0));

    /// Exactly this number, unless it is not finite.
    pub fn number(value: f32) -> Option<Self> {
        value.is_finite().then_some(Self(AxisValue::Number(value + 0.0)))
    }

    /// A computed number, rounded to four decimals; `None` if it is not finite.
    pub fn rounded(value: f64) -> Option<Self> {
        number::tidy(value).and_then(Self::number)
    }

    /// Reads text as the game does: a number if it spells one, or else an expression.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        match text.trim().parse().ok().and_then(Self::number) {
            Some(number) => Ok(number),
            None => Ok(Self(AxisValue::Expression(Arc::new(Expression::parse(text)?)))),
        }
    }

    fn knows_every_name(&self) -> bool {
        let slips = self.as_expression().map_or(&[][..], Expression::slips);
        !slips.iter().any(|slip| matches!(slip, Slip::UnknownName(_)))
    }

    /// Text that an item clip can play as it is, although an arm clip cannot.
    pub(crate) fn parse_for_items(text: &str) -> Option<Self> {
        Self::parse(text).ok().filter(|it| !it.knows_every_name())?;
        Some(Self::from(Expression::parse_as(text, Dialect::Item).ok()?))
            .filter(Self::knows_every_name)
    }

    /// Reads text as Punchy! does if it knows every name in it, and else as full Molang.
    pub fn parse_any(text: &str) -> Result<Self, ParseError> {
        let plain = Self::parse(text).ok().filter(Self::knows_every_name);
        plain.map_or_else(|| Expression::parse_as(text, Dialect::Value).map(Self::from), Ok)
    }

    /// Like [`Self::parse_any`], for what other programs have written.
    pub(crate) fn parse_foreign(text: &str) -> Result<Self, ParseError> {
        Self::parse_any(text)
            .or_else(|_| Expression::parse_as(text, Dialect::Foreign).map(Self::from))
    }

    /// The expression, unless it is a plain number.
    pub fn as_expression(&self) -> Option<&Expression> {
        match &self.0 {
            AxisValue::Number(_) => None,
            AxisValue::Expression(expression) => Some(expression),
        }
    }

    /// The number when `query.anim_time` is `clock`.
    #[inline]
    pub fn evaluate(&self, clock: f32) -> f32 {
        match &self.0 {
            AxisValue::Number(number) => *number,
            AxisValue::Expression(expression) => expression.evaluate(clock),
        }
    }

    fn moved_to(&self, target: f32, clock: f32) -> Option<Self> {
        let change = number::tidy(f64::from(target) - f64::from(self.evaluate(clock)))?;
        match &self.0 {
            _ if change == 0.0 => Some(self.clone()),
            AxisValue::Expression(expression) if expression.reads_clock() => {
                expression.plus(change).map(Self::from)
            }
            _ => Self::rounded(f64::from(target)),
        }
    }

    fn blended(&self, other: &Self, share: f32) -> Option<Self> {
        let [start, end] = [self, other].map(|it| it.evaluate(0.0));
        match [self, other].map(Self::as_expression) {
            _ if self == other => Some(self.clone()),
            [None, None] => Self::rounded((start + (end - start) * share).into()),
            [Some(from), None] => from.times(1.0 - share)?.plus(end * share).map(Self::from),
            [None, Some(_)] => other.blended(self, 1.0 - share),
            [Some(from), Some(to)] if from.text().contains(';') || to.text().contains(';') => None,
            [Some(from), Some(to)] => {
                let [from, to] = [from.times(1.0 - share)?, to.times(share)?];
                Self::parse_any(&format!("{} + {}", from.text(), to.text())).ok()
            }
        }
    }

    pub(crate) fn negated(self) -> Self {
        let negated = match &self.0 {
            AxisValue::Number(number) => Self::number(-number),
            AxisValue::Expression(expression) => expression.negated().map(Self::from),
        };
        // Only an expression that is already at the limit of nesting cannot take one more bracket.
        negated.unwrap_or(self)
    }
}

impl From<Expression> for Axis {
    /// Text that spells a number is that number.
    fn from(expression: Expression) -> Self {
        let number = expression.text().trim().parse().ok().and_then(Self::number);
        number.unwrap_or_else(|| Self(AxisValue::Expression(Arc::new(expression))))
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            AxisValue::Number(number) => number.fmt(formatter),
            AxisValue::Expression(expression) => expression.text().fmt(formatter),
        }
    }
}
