//! Where a grip has its item, and offsets that change every pose alike.

use glam::{Mat3, Mat4, Vec3};

use super::arcs::{orientation, short_turn};
use super::view::{UNIT, scale};
use super::{Limb, Rig};
use crate::clip::{Convention, Placement, Pose};
use crate::skeleton::{Channel, Side, TrackId};

impl Limb<'_> {
    /// The pivot that the item's tuning gives its grip.
    pub(crate) fn item_pivot(&self) -> Vec3 {
        self.item_tuning.pivot
    }

    /// From the space of [`Self::item`] to that of [`Rig::item_placement`].
    pub(crate) fn item_in_grip(&self) -> Mat4 {
        let grip = self.hand() * self.grip_matrix() * Mat4::from_translation(self.grip_pivot());
        (grip * scale(UNIT)).inverse() * self.item()
    }
}

impl Rig {
    /// The axes of a held item and the point that its grip turns it about, in the body's space.
    pub(crate) fn item_placement(&self, side: Side, pose: &Pose, item_pivot: Vec3) -> Placement {
        let (hand, joint) =
            (self.hand_at(side, pose, item_pivot), self.grip_joint(pose.convention()));
        let turn = joint.turns.quaternion(pose[side.grip().track(Channel::Rotation)]);
        Placement {
            turn: orientation(hand) * turn,
            point: hand.transform_point3(joint.translation(side.grip(), pose)),
        }
    }

    /// The rotation and the position of a grip that give its item a placement.
    pub(crate) fn grip_placing(
        &self,
        side: Side,
        pose: &Pose,
        item_pivot: Vec3,
        wanted: Placement,
    ) -> [Vec3; 2] {
        let (hand, joint) =
            (self.hand_at(side, pose, item_pivot), self.grip_joint(pose.convention()));
        let turn = Mat3::from_quat(orientation(hand).inverse() * wanted.turn);
        [
            joint.turns.angles(turn, pose[side.grip().track(Channel::Rotation)]),
            joint.position_axes.transpose() * hand.inverse().transform_point3(wanted.point),
        ]
    }

    fn hand_at(&self, side: Side, pose: &Pose, item_pivot: Vec3) -> Mat4 {
        self.hand_in_body(side, pose) * Mat4::from_translation(item_pivot / UNIT)
    }

    /// A value with an offset on top. That of a rotation is an axis times the degrees of a turn.
    pub(crate) fn offset(
        &self,
        id: TrackId,
        convention: Convention,
        value: Vec3,
        by: Vec3,
    ) -> Vec3 {
        if id.channel == Channel::Rotation && by != Vec3::ZERO {
            self.turned(id, convention, value, by.map(f32::to_radians))
        } else {
            value + by
        }
    }

    /// The least [offset](Self::offset) that leads from one value to another.
    pub(crate) fn offset_between(
        &self,
        id: TrackId,
        convention: Convention,
        from: Vec3,
        to: Vec3,
    ) -> Vec3 {
        if id.channel != Channel::Rotation || from == to {
            return to - from;
        }
        let [from, to] = [from, to].map(|it| self.turns(id.bone, convention).quaternion(it));
        short_turn(to * from.inverse()).map(f32::to_degrees)
    }
}
