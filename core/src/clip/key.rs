//! A key and the values in it. Nothing here can hold a number that is not finite.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use super::Easing;
use super::shape::Shape;
use super::{Channel, Ease, Handles, Provenance};
use crate::molang::{Dialect, Expression, ParseError, Slip};
use crate::{Time, number};

/// One time in one channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub(super) time: Time,
    pub(super) value: Vector,
    /// What a V2 rotation reads, where that is not `value` on both sides.
    pub(super) sides: Option<Box<Sides>>,
    /// A key that names none takes its keyframe's.
    pub(crate) blend: Option<Blend>,
    pub(super) shape: Option<Box<Shape>>,
    /// Whether a conversion added it between the author's keys.
    pub(super) is_added: bool,
    /// Its place in the text of its channel.
    pub(super) slot: Provenance<Option<u32>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sides {
    pub(super) pre: Vector,
    pub(super) post: Vector,
}

/// The three axes of a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Vector([Axis; 3]);

/// A finite number, or an expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis(AxisValue);

#[derive(Clone, Debug, PartialEq)]
enum AxisValue {
    Number(f32),
    Expression(Arc<Expression>),
}

/// How the motion runs on both sides of a keyframe. Where two keyframes differ, the later in this
/// list wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mode {
    /// Straight.
    #[default]
    Linear,
    /// A spline through the keys.
    CatmullRom,
    /// The shortest turn. V2 rotation only.
    SphericalLinear,
    /// A spline of turns. V2 rotation only.
    SphericalSquad,
}

/// What a key says about the motion around it. A key names both parts or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blend {
    pub(crate) mode: Mode,
    pub(crate) easing: Option<Easing>,
}

impl Key {
    /// A plain key, which names no mode.
    pub fn new(time: Time, value: Vector) -> Self {
        Self {
            time,
            value,
            sides: None,
            blend: None,
            shape: None,
            is_added: false,
            slot: Provenance(None),
        }
    }

    /// Its time.
    pub fn time(&self) -> Time {
        self.time
    }

    /// What position, scale and legacy rotation read.
    pub fn value(&self) -> &Vector {
        &self.value
    }

    /// What a V2 rotation arrives at.
    pub fn pre(&self) -> &Vector {
        self.sides.as_ref().map_or(&self.value, |sides| &sides.pre)
    }

    /// What a V2 rotation leaves from.
    pub fn post(&self) -> &Vector {
        self.sides.as_ref().map_or(&self.value, |sides| &sides.post)
    }

    /// Whether it has two values, between which a V2 rotation jumps.
    pub fn is_split(&self) -> bool {
        self.pre() != self.post()
    }

    /// Whether any axis is an expression.
    pub fn has_expression(&self) -> bool {
        self.expressions().next().is_some()
    }

    /// Whether any axis is in the full Molang that Punchy! cannot read.
    pub fn has_full_molang(&self) -> bool {
        self.expressions().any(Expression::is_full)
    }

    /// The expressions of all its axes, on both sides.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let pre = self.sides.iter().flat_map(|sides| &sides.pre.0);
        pre.chain(&self.post().0).filter_map(Axis::as_expression)
    }

    pub(crate) fn with_axes(mut self, change: impl Fn(&Axis) -> Axis) -> Self {
        let sides = self.sides.iter_mut().flat_map(|sides| [&mut sides.pre, &mut sides.post]);
        for vector in sides.chain([&mut self.value]) {
            vector.0 = vector.0.each_ref().map(&change);
        }
        self
    }

    /// How the motion runs from here to the next key, if an ease says.
    pub fn ease(&self) -> Option<Ease> {
        self.shape.as_ref()?.ease
    }

    /// Whether its value stays until the next key.
    pub(crate) fn holds(&self, channel: Channel) -> bool {
        channel == Channel::Visible || self.ease() == Some(Ease::Hold)
    }

    /// Its Bezier handles.
    pub fn handles(&self) -> Option<&Handles> {
        self.shape.as_ref()?.handles.as_ref()
    }

    /// Whether a conversion added it between the author's keys, to keep the motion.
    pub fn is_added(&self) -> bool {
        self.is_added
    }

    /// Whether an ease or a handle decides the motion from here to the key after.
    pub(crate) fn shapes_way_to(&self, next: &Self) -> bool {
        self.shape.is_some() || next.handles().is_some()
    }

    /// The key with another value for all but a V2 rotation, which goes on reading its sides.
    pub(super) fn with_legacy_value(self, value: Vector) -> Self {
        let sides = Sides { pre: self.pre().clone(), post: self.post().clone() };
        Self { value, sides: Some(Box::new(sides)), ..self }
    }

    pub(super) fn with_shape(self, shape: Shape) -> Self {
        Self { shape: (shape != Shape::default()).then(|| Box::new(shape)), ..self }
    }

    pub(crate) fn with_ease(self, ease: Option<Ease>) -> Self {
        let handles = self.handles().copied();
        self.with_shape(Shape { ease, handles })
    }

    pub(crate) fn with_handles(self, handles: Option<Handles>) -> Self {
        let ease = self.ease();
        self.with_shape(Shape { ease, handles })
    }

    /// The key with its handles on other axes; see [`Handles::mapped`].
    pub(crate) fn with_axes_from(self, sources: [(usize, f32); 3]) -> Self {
        let handles = self.handles().map(|handles| handles.mapped(sources));
        self.with_handles(handles)
    }

    pub(crate) fn marked_added(self, is_added: bool) -> Self {
        Self { is_added, ..self }
    }

    /// The key as the game has it.
    pub(crate) fn without_source(self) -> Self {
        Self { shape: None, is_added: false, ..self }
    }

    /// A new key that takes over the text of the one that was at its time, if one was.
    pub(crate) fn in_place_of(self, old: Option<&Self>) -> Self {
        Self { slot: Provenance(self.slot.0.or_else(|| old?.slot.0)), ..self }
    }

    /// The key with a new value. A separate `pre` stays.
    #[must_use]
    pub fn with_value(self, value: Vector) -> Self {
        let pre = if self.is_split() { self.pre().clone() } else { value.clone() };
        self.with_sides(pre, value)
    }

    /// The key with a value to arrive at and one to leave from.
    #[must_use]
    pub fn with_sides(self, pre: Vector, post: Vector) -> Self {
        let sides = (pre != post).then(|| Box::new(Sides { pre, post: post.clone() }));
        Self { value: post, sides, ..self }
    }

    pub(crate) fn with_time(self, time: Time) -> Self {
        Self { time, ..self }
    }

    /// The key as it plays in the other arm.
    pub(crate) fn mirrored(self, channel: Channel) -> Self {
        let (pre, post) = (self.pre().mirrored(channel), self.post().mirrored(channel));
        let signs = Vector::rest(Channel::Scale).mirrored(channel).evaluate(0.0);
        self.with_sides(pre, post).with_axes_from([0, 1, 2].map(|axis| (axis, signs[axis])))
    }

    /// Like [`Self::mirrored`], but for any layout, and without its tie to the text of one channel.
    pub(crate) fn for_other_arm(&self, channel: Channel) -> Self {
        let key = self.clone().detached().mirrored(channel);
        if self.value() == self.post() {
            key
        } else {
            key.with_legacy_value(self.value.mirrored(channel))
        }
    }

    /// The key without its tie to the text of one channel, for use in another.
    pub(crate) fn detached(self) -> Self {
        let (pre, post) = (self.pre().clone(), self.post().clone());
        Self { slot: Provenance(None), ..self.with_sides(pre, post) }
    }
}

impl Vector {
    /// These three axes.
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

    /// X, Y and Z.
    pub fn axes(&self) -> &[Axis; 3] {
        &self.0
    }

    /// The numbers when `query.anim_time` is `clock`.
    pub fn evaluate(&self, clock: f32) -> Vec3 {
        Vec3::from_array(self.0.each_ref().map(|axis| axis.evaluate(clock)))
    }

    /// A vector that gives `target` at `clock`. Axes that already do are untouched, and expressions
    /// of the clock stay expressions.
    pub fn moved_to(&self, target: Vec3, clock: f32) -> Option<Self> {
        let [x, y, z] = [0, 1, 2].map(|index| self.0[index].moved_to(target[index], clock));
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

    /// Reads text as Punchy! does if it knows every name in it, and else as full Molang.
    pub fn parse_any(text: &str) -> Result<Self, ParseError> {
        let is_known =
            |it: &Expression| !it.slips().iter().any(|slip| matches!(slip, Slip::UnknownName(_)));
        let plain = Self::parse(text).ok().filter(|axis| axis.as_expression().is_none_or(is_known));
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

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] =
        &[Self::Linear, Self::CatmullRom, Self::SphericalLinear, Self::SphericalSquad];

    /// Its word in a clip file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::CatmullRom => "catmullrom",
            Self::SphericalLinear => "spherical_linear",
            Self::SphericalSquad => "spherical_squad",
        }
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|mode| mode.word().eq_ignore_ascii_case(word.trim()))
    }
}
