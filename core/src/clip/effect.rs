//! What a layer does.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Offsets, Vector};
use crate::skeleton::{Bone, Channel, Side};

/// What a [`Layer`](super::Layer) does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    Wave {
        /// The channel that it is added to.
        channel: Channel,
        /// How far each axis swings to either side.
        size: Vec3,
        /// How many times it swings there and back in the layer's range.
        cycles: u16,
        /// Where in its cycle it starts, in degrees.
        phase: f32,
    },
    /// Smooth noise, which is always the same for one seed.
    Shake {
        /// The channel that it is added to.
        channel: Channel,
        /// How far each axis strays at most.
        size: Vec3,
        /// Changes of direction in a clip second.
        rate: f32,
        seed: u32,
    },
    /// A grip's item trails its arm on a spring.
    Lag {
        /// About how many clip seconds it is behind.
        delay: f32,
        /// From 0 to 1: how much it swings past when the arm stops.
        overshoot: f32,
    },
    /// From one position key to the next, this point goes straight, however the bone turns.
    Pivot {
        /// In model units, along the bone's own axes.
        point: Vec3,
    },
    /// The bone goes from key to key by the shortest turn, and makes whole turns on top of that.
    Spin(Spin),
    /// Keys of the author's own, on top of all other motion.
    Pose { keys: Offsets },
    /// The camera leans into one hand's swing, and kicks on its hits.
    Lean {
        side: Side,
        /// About how many clip seconds it takes to answer.
        delay: f32,
    },
    /// An arm's fist stays on the other hand's item.
    GripLock(Grasp),
    /// An arm's fist meets the other hand's item at both ends of the range, to take it and to give it back.
    Handover(Grasp),
    /// A grip's item stays on the other hand's, as it lies there at the start of the range.
    ItemLock(Pivots),
    /// A grip shows the other hand's item, from the very place where that hand has it.
    Taken { pivots: Pivots, fit: Placement },
    /// A grip's item flies from where it is at the start of the range to where it is at the end.
    Toss {
        /// How far above the straight way it rises, in blocks.
        height: f32,
        #[serde(flatten)]
        spin: Spin,
        /// The pivot that the item's tuning gives its grip.
        item_pivot: Vec3,
    },
}

/// Whole turns of a bone. A spin's fades lie inside its range: it speeds up and slows down in them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spin {
    /// In the bone's own axes, like the point.
    pub axis: Vec3,
    /// What it turns about, in model units.
    pub point: Vec3,
    /// Right-handed ones are positive.
    pub turns: i16,
}

/// Where a fist is on the other hand's item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grasp {
    /// The fist, in model units along the item's axes.
    pub(crate) hold: Vec3,
    /// The arm's rotation, from the item's.
    pub(crate) turn: Quat,
    /// The pivot that the item's tuning gives its grip.
    pub(crate) item_pivot: Vec3,
    /// Whether the arm turns with the item. If not, it reaches there from where its keys put it.
    pub is_rigid: bool,
}

/// The pivots that tuning gives a grip, and the other hand's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pivots {
    pub(crate) own: Vec3,
    pub(crate) other: Vec3,
}

/// A turn and a place, in model units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub(crate) turn: Quat,
    pub(crate) point: Vec3,
}

impl Placement {
    /// Where something is that has this placement inside `self`.
    pub(crate) fn carrying(self, inner: Self) -> Self {
        Self {
            turn: (self.turn * inner.turn).normalize(),
            point: self.point + self.turn * inner.point,
        }
    }

    pub(crate) fn inverse(self) -> Self {
        Self { turn: self.turn.inverse(), point: self.turn.inverse() * -self.point }
    }

    pub(crate) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            turn: self.turn.slerp(other.turn, share),
            point: self.point.lerp(other.point, share),
        }
    }
}

/// Keeps a number in its bounds, and short; `None` if it is not finite.
pub(super) fn bound(number: &mut f32, low: f32, high: f32) -> Option<()> {
    *number = crate::number::tidy(number.clamp(low, high).into())?;
    Some(())
}

pub(super) fn bound_vector(vector: &mut Vec3) -> Option<()> {
    *vector = Vector::rounded(vector.map(|it| it.clamp(-1e4, 1e4)))?.evaluate(0.0);
    Some(())
}

fn check_turn(turn: Quat) -> Option<()> {
    ((turn.length() - 1.0).abs() < 0.01).then_some(())
}

pub(super) fn mirror_point(point: &mut Vec3) {
    point.x = 0.0 - point.x;
}

pub(super) fn mirror_axis(axis: &mut Vec3) {
    *axis = Vec3::new(axis.x, 0.0 - axis.y, 0.0 - axis.z);
}

fn mirror_turn(turn: &mut Quat) {
    *turn = Quat::from_xyzw(turn.x, 0.0 - turn.y, 0.0 - turn.z, turn.w);
}

impl Spin {
    fn check(&mut self) -> Option<()> {
        self.turns = self.turns.clamp(-50, 50);
        bound_vector(&mut self.axis).and(bound_vector(&mut self.point))?;
        self.axis.try_normalize().map(drop)
    }

    fn mirror(&mut self) {
        mirror_point(&mut self.point);
        mirror_axis(&mut self.axis);
    }
}

impl Effect {
    /// Whether it says who holds an item.
    pub fn is_hold(&self) -> bool {
        self.follows_other_hand() || matches!(self, Self::Toss { .. })
    }

    pub(crate) fn follows_other_hand(&self) -> bool {
        matches!(
            self,
            Self::GripLock(_) | Self::Handover(_) | Self::ItemLock(_) | Self::Taken { .. }
        )
    }

    pub(super) fn changes(&self, changed: Channel) -> bool {
        match self {
            Self::Wave { channel, .. } | Self::Shake { channel, .. } => *channel == changed,
            Self::Lag { .. } | Self::Lean { .. } => changed == Channel::Rotation,
            Self::Pivot { .. } => changed == Channel::Position,
            Self::Pose { keys } => keys.changes(changed),
            _ => changed <= Channel::Position,
        }
    }

    pub(super) fn suits(&self, bone: Bone) -> bool {
        match self {
            Self::Wave { channel, .. } | Self::Shake { channel, .. } => {
                *channel != Channel::Visible
            }
            Self::Pose { .. } => true,
            Self::Pivot { .. } | Self::Spin(_) => bone.slot().is_some(),
            Self::Lean { .. } => bone == Bone::Camera,
            Self::GripLock(_) | Self::Handover(_) => bone.side().is_some_and(|it| it.arm() == bone),
            Self::Lag { .. } | Self::ItemLock(_) | Self::Taken { .. } | Self::Toss { .. } => {
                bone.is_grip()
            }
        }
    }

    /// Brings each number into its bounds; `None` if one is not finite.
    pub(super) fn check(&mut self) -> Option<()> {
        let both = |it: &mut Pivots| bound_vector(&mut it.own).and(bound_vector(&mut it.other));
        match self {
            Self::Wave { size, cycles, phase, .. } => {
                *cycles = (*cycles).clamp(1, 500);
                bound_vector(size).and(bound(phase, -360.0, 360.0))
            }
            Self::Shake { size, rate, .. } => bound_vector(size).and(bound(rate, 0.1, 60.0)),
            Self::Lag { delay, overshoot } => {
                bound(delay, 0.01, 1.0).and(bound(overshoot, 0.0, 1.0))
            }
            Self::Pivot { point } => bound_vector(point),
            Self::Spin(spin) => spin.check(),
            Self::Pose { keys } => keys.check(),
            Self::Lean { delay, .. } => bound(delay, 0.01, 1.0),
            Self::GripLock(grasp) | Self::Handover(grasp) => bound_vector(&mut grasp.hold)
                .and(bound_vector(&mut grasp.item_pivot))
                .and(check_turn(grasp.turn)),
            Self::ItemLock(pivots) => both(pivots),
            Self::Taken { pivots, fit } => {
                both(pivots).and(bound_vector(&mut fit.point)).and(check_turn(fit.turn))
            }
            Self::Toss { height, spin, item_pivot } => {
                bound(height, -4.0, 16.0).and(spin.check()).and(bound_vector(item_pivot))
            }
        }
    }

    /// Makes it the same for the other hand.
    pub(super) fn mirror(&mut self) {
        let both =
            |it: &mut Pivots| [&mut it.own, &mut it.other].into_iter().for_each(mirror_point);
        match self {
            Self::Wave { channel, size, .. } | Self::Shake { channel, size, .. } => {
                *size = *size * Vector::rest(Channel::Scale).mirrored(*channel).evaluate(0.0) + 0.0;
            }
            Self::Lag { .. } => {}
            Self::Pivot { point } => mirror_point(point),
            Self::Spin(spin) => spin.mirror(),
            Self::Pose { keys } => keys.mirror(),
            Self::Lean { side, .. } => *side = side.opposite(),
            Self::GripLock(grasp) | Self::Handover(grasp) => {
                mirror_point(&mut grasp.hold);
                mirror_point(&mut grasp.item_pivot);
                mirror_turn(&mut grasp.turn);
            }
            Self::ItemLock(pivots) => both(pivots),
            Self::Taken { pivots, fit } => {
                both(pivots);
                mirror_point(&mut fit.point);
                mirror_turn(&mut fit.turn);
            }
            Self::Toss { spin, item_pivot, .. } => {
                spin.mirror();
                mirror_point(item_pivot);
            }
        }
    }
}
