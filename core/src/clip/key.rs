//! A key, and how the way to it is blended.

use super::Easing;
use super::shape::Shape;
use super::{Axis, Vector};
use super::{Ease, Handles, Provenance};
use crate::Time;
use crate::molang::Expression;
use crate::skeleton::Channel;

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

/// How the motion runs on both sides of a keyframe. Where two keyframes differ, the later in this
/// list wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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

impl Mode {
    pub const ALL: &[Self] =
        &[Self::Linear, Self::CatmullRom, Self::SphericalLinear, Self::SphericalSquad];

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
