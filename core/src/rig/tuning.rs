//! Where a rule file has an item and its arm, and the inverse: from a drag to those numbers.

use glam::{Mat3, Mat4, Quat, Vec3};

use super::view::{UNIT, scale};
use super::{Limb, Turns};

/// An offset that a rule file gives an item or an arm, on one side. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub scale: f32,
    /// In blocks, like the pivot.
    pub offset: Vec3,
    pub rotation: Vec3,
    pub pivot: Vec3,
    /// Chests and pistons turn about Z, X and Y, in place of X, Y and Z.
    pub(crate) turns_zxy: bool,
}

/// What a tuning moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tuned {
    #[default]
    Item,
    /// With its item.
    Arm,
}

/// One gesture, in view space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Move(Tuned, Vec3),
    /// The item turns about its pivot, and the arm about the fist.
    Turn(Tuned, Quat),
    /// About the fist.
    Scale(Tuned, f32),
    /// The item stays where it is.
    MovePivot(Vec3),
}

/// An arm and its item as they are, and the tunings that would change that.
#[derive(Clone, Copy, Debug)]
pub struct Tuner {
    /// From the space that each tuning acts in to view space.
    item_frame: Mat4,
    arm_frame: Mat4,
    palm: Vec3,
    item: Tuning,
    arm: Tuning,
    item_matrix: Mat4,
}

impl Default for Tuning {
    fn default() -> Self {
        let zero = Vec3::ZERO;
        Self { scale: 1.0, offset: zero, rotation: zero, pivot: zero, turns_zxy: false }
    }
}

impl Tuning {
    /// This one with a share of another on top.
    pub(crate) fn plus(self, other: Self, share: f32) -> Self {
        Self {
            scale: self.scale * (1.0 + share * (other.scale - 1.0)),
            offset: self.offset + other.offset * share,
            rotation: self.rotation + other.rotation * share,
            pivot: self.pivot + other.pivot * share,
            turns_zxy: self.turns_zxy || other.turns_zxy,
        }
    }

    /// What is left of it without another that lies on top.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self { scale: self.scale / other.scale, ..self.plus(other, -1.0) }
    }

    /// For the other hand.
    #[must_use]
    pub fn mirrored(self) -> Self {
        let across = Vec3::new(-1.0, 1.0, 1.0);
        Self {
            offset: self.offset * across,
            rotation: self.rotation * -across,
            pivot: self.pivot * across,
            ..self
        }
    }

    /// Whether the two differ by at most so many blocks, and by a degree for each hundredth of that.
    pub fn is_near(self, other: Self, blocks: f32) -> bool {
        (self.scale - other.scale).abs() <= blocks
            && self.offset.abs_diff_eq(other.offset, blocks)
            && self.pivot.abs_diff_eq(other.pivot, blocks)
            && self.rotation.abs_diff_eq(other.rotation, 100.0 * blocks)
    }

    fn turns(&self) -> Turns {
        if self.turns_zxy { Turns::ZXY } else { Turns::XYZ }
    }

    pub(super) fn turn(&self) -> Mat3 {
        self.turns().matrix(self.rotation)
    }

    /// After a turn in the space that `frame` leads to.
    fn turned(self, frame: Mat4, turn: Quat) -> Self {
        let axes = Mat3::from_quat(frame.to_scale_rotation_translation().1.normalize());
        let rotation = axes.transpose() * Mat3::from_quat(turn) * axes * self.turn();
        Self { rotation: self.turns().angles(rotation, self.rotation), ..self }
    }
}

impl Limb<'_> {
    pub fn tuner(&self) -> Tuner {
        let arm = self.side.arm();
        Tuner {
            item_frame: self.hand() * self.grip_matrix(),
            arm_frame: self.parent_space(arm) * self.rig.local(arm, self.pose) * scale(1.0 / UNIT),
            palm: self.palm(),
            item: self.item_tuning,
            arm: self.arm_tuning,
            item_matrix: self.item(),
        }
    }
}

impl Tuner {
    /// The point inside the fist where a sword's handle is.
    pub fn palm(&self) -> Vec3 {
        self.item_frame.transform_point3(self.palm)
    }

    /// The point that the item's tuning turns it about, and that it hangs from.
    pub fn pivot(&self) -> Vec3 {
        self.item_frame.transform_point3(self.item.scale * (self.palm + self.item.pivot))
    }

    /// As [`Limb::item`].
    pub fn item(&self) -> Mat4 {
        self.item_matrix
    }

    /// The directions of its own X, Y and Z.
    pub fn axes(&self, tuned: Tuned) -> [Vec3; 3] {
        let (frame, tuning) = match tuned {
            Tuned::Item => (self.item_frame, self.item),
            Tuned::Arm => (self.arm_frame, self.arm),
        };
        Vec3::AXES.map(|axis| frame.transform_vector3(tuning.turn() * axis).normalize_or_zero())
    }

    /// The new tuning of what an adjustment is for.
    pub(crate) fn adjusted(&self, adjustment: Adjustment) -> Tuning {
        let in_hand = |by: Vec3| self.item_frame.inverse().transform_vector3(by) / self.item.scale;
        let (item, back) = (self.item, self.item.turn().transpose());
        match adjustment {
            Adjustment::Move(Tuned::Item, by) => {
                Tuning { offset: item.offset + back * in_hand(by), ..item }
            }
            Adjustment::Turn(Tuned::Item, turn) => item.turned(self.item_frame, turn),
            Adjustment::Scale(Tuned::Item, factor) => {
                let offset =
                    item.offset + back * self.palm * (1.0 - factor) / (factor * item.scale);
                Tuning { scale: item.scale * factor, offset, ..item }
            }
            Adjustment::MovePivot(by) => Tuning {
                pivot: item.pivot + in_hand(by),
                offset: item.offset - back * in_hand(by),
                ..item
            },
            Adjustment::Move(Tuned::Arm, by) => moved_arm(self.arm, by),
            Adjustment::Turn(Tuned::Arm, turn) => {
                moved_arm(self.arm.turned(self.arm_frame, turn), self.reach() - turn * self.reach())
            }
            Adjustment::Scale(Tuned::Arm, factor) => moved_arm(
                Tuning { scale: self.arm.scale * factor, ..self.arm },
                self.reach() * (1.0 - factor),
            ),
        }
    }

    /// From the shoulder to the fist.
    fn reach(&self) -> Vec3 {
        self.palm() - self.arm_frame.w_axis.truncate()
    }
}

fn moved_arm(arm: Tuning, by: Vec3) -> Tuning {
    Tuning { offset: arm.offset + by * Vec3::new(-1.0, -1.0, 1.0), ..arm }
}

impl Adjustment {
    pub fn tuned(self) -> Tuned {
        match self {
            Self::Move(tuned, _) | Self::Turn(tuned, _) | Self::Scale(tuned, _) => tuned,
            Self::MovePivot(_) => Tuned::Item,
        }
    }
}
