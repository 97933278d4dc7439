//! Keeping a point of one bone in place: a fist on the other hand's item, or a pivot.

use glam::{Mat3, Mat4, Quat, Vec3};

use super::arcs::arc;
use super::view::{UNIT, scale};
use super::{Limb, Rig, Tuning};
use crate::clip::{Convention, Grasp, Pose};
use crate::skeleton::{Bone, Channel, Side, TrackId};

/// Where a second hand goes, from the point that the grip turns about: just below the first.
const HANDLE: Vec3 = Vec3::new(0.0, -3.0, -1.0);

impl Limb<'_> {
    /// How the other arm holds this one's item in this pose.
    pub fn grasp(&self, is_rigid: bool) -> Grasp {
        let (other, item_pivot) = (self.side.opposite(), self.item_tuning.pivot);
        let (item, item_turn) = self.rig.item_from(other, self.pose, item_pivot);
        let (fist, turn) = self.rig.fist_in_joint(other, self.pose);
        let hold = item.inverse().transform_point3(fist);
        Grasp { hold, turn: item_turn.inverse() * turn, item_pivot, is_rigid }
    }
}

impl Grasp {
    /// With the fist on the handle, below the hand that holds it.
    #[must_use]
    pub fn on_the_handle(self) -> Self {
        Self { hold: HANDLE, ..self }
    }
}

impl Rig {
    /// The same hold, moved to where an arm's fist is in a pose.
    pub(crate) fn grasp_again(&self, old: Grasp, side: Side, pose: &Pose) -> Grasp {
        let tuning = Tuning { pivot: old.item_pivot, ..Tuning::default() };
        self.limb(side.opposite(), pose).tuned(tuning, Tuning::default()).grasp(old.is_rigid)
    }

    /// The rotation and the position that take an arm `weight` of the way from its pose to a grasp.
    pub(crate) fn reach(&self, side: Side, pose: &Pose, grasp: Grasp, weight: f32) -> [Vec3; 2] {
        let (bone, (fist, turn)) = (side.arm(), self.fist_in_joint(side, pose));
        let (item, item_turn) = self.item_from(side, pose, grasp.item_pivot);
        let joint = self.joint(bone, pose.convention());
        let shoulder = joint.translation(bone, pose);
        let target = fist.lerp(item.transform_point3(grasp.hold), weight);
        let turned = if grasp.is_rigid {
            turn.slerp((item_turn * grasp.turn).normalize(), weight)
        } else {
            let [from, to] = [fist, target].map(|point| (point - shoulder).normalize_or(Vec3::Y));
            arc(from, to) * turn
        };
        let position = target - turned * (turn.inverse() * (fist - shoulder));
        let angles =
            joint.turns.angles(Mat3::from_quat(turned), pose[bone.track(Channel::Rotation)]);
        [angles, joint.position_axes.transpose() * position]
    }

    /// Where a point of a bone is from its pivot, in the numbers of its position channel.
    pub(crate) fn lever(
        &self,
        bone: Bone,
        convention: Convention,
        angles: Vec3,
        point: Vec3,
    ) -> Vec3 {
        let joint = self.acting_joint(bone, convention);
        joint.position_axes.transpose() * (joint.turns.matrix(angles) * point)
    }

    /// Stored angles after a further turn, about the axes that the keys start from.
    pub(crate) fn turned(
        &self,
        id: TrackId,
        convention: Convention,
        angles: Vec3,
        by: Vec3,
    ) -> Vec3 {
        let turns = self.turns(id.bone, convention);
        turns.angles(Mat3::from_quat(Quat::from_scaled_axis(by)) * turns.matrix(angles), angles)
    }

    /// From the space that a grip's keys act in to the body's, in model units.
    pub(crate) fn hand_in_body(&self, side: Side, pose: &Pose) -> Mat4 {
        let limb = self.limb(side, pose);
        self.local(side.arm(), pose)
            * scale(1.0 / UNIT)
            * limb.hand_from_arm()
            * Mat4::from_translation(limb.grip_pivot())
            * scale(UNIT)
    }

    /// In the space that the arm's keys act in.
    fn fist_in_joint(&self, side: Side, pose: &Pose) -> (Vec3, Quat) {
        let (bone, joint) = (side.arm(), self.joint(side.arm(), pose.convention()));
        let fist = Limb::fist_in_arm(side) * joint.scale(bone, pose);
        (
            joint.motion(bone, pose).transform_point3(fist),
            Quat::from_mat3(&joint.rotation(bone, pose)),
        )
    }

    /// The other hand's item, and its rotation alone, in the space that an arm's keys act in.
    fn item_from(&self, side: Side, pose: &Pose, item_pivot: Vec3) -> (Mat4, Quat) {
        let (other, tuning) = (side.opposite(), Tuning { pivot: item_pivot, ..Tuning::default() });
        let item = |pose: &Pose| {
            let limb = self.limb(other, pose).tuned(tuning, Tuning::default());
            self.joint(side.arm(), pose.convention()).base.inverse()
                * self.local(other.arm(), pose)
                * scale(1.0 / UNIT)
                * limb.hand_from_arm()
                * limb.grip_matrix()
                * Mat4::from_translation(limb.grip_pivot())
                * scale(UNIT)
        };
        let mut unscaled = pose.clone();
        for bone in [other.arm(), other.grip()] {
            unscaled[bone.track(Channel::Scale)] = Vec3::ONE;
        }
        (item(pose), Quat::from_mat4(&item(&unscaled)).normalize())
    }
}
