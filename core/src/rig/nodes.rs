//! The rig as the nodes of a 3D program, in view space, and the way back to a clip's numbers.
//!
//! A grip hangs from a fixed node for the hand, which lies at the point that the game turns the item about.

use glam::{Mat3, Mat4, Quat, Vec3};

use super::{Limb, Rig, Tuning, UNIT};
use crate::clip::{Convention, Pose};
use crate::skeleton::{Bone, Side};

/// Between the rig's axes and the view's.
const FLIP: Mat3 = Mat3::from_diagonal(Vec3::new(-1.0, -1.0, 1.0));

/// A node in its parent's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placing {
    pub(crate) rotation: Quat,
    pub(crate) position: Vec3,
    pub(crate) scale: Vec3,
}

impl Placing {
    pub(crate) fn matrix(self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

impl Rig {
    /// The bones that show, each after its parent.
    pub(crate) const NODES: [Bone; 6] =
        [Bone::Camera, Bone::Body, Bone::RightArm, Bone::GripRight, Bone::LeftArm, Bone::GripLeft];

    pub(crate) fn node_parent(bone: Bone) -> Option<Bone> {
        match (bone, bone.side()) {
            (Bone::Camera, _) => None,
            (_, None) => Some(Bone::Camera),
            (_, Some(side)) => Some(if bone.is_grip() { side.arm() } else { Bone::Body }),
        }
    }

    /// A bone's offset from its parent and its angles, at rest.
    pub(crate) fn rest(&self, bone: Bone) -> (Vec3, Vec3) {
        let rest = bone.slot().map(|slot| self.bones[slot]).unwrap_or_default();
        (rest.offset, rest.angles)
    }

    /// The hand in its arm's node.
    pub(crate) fn hand_node(&self, side: Side, pivot: Vec3) -> Mat4 {
        let from_arm = self.limb(side, &Pose::rest(Convention::V2)).hand_from_arm();
        Mat4::from_mat3(FLIP) * from_arm * Mat4::from_translation(pivot)
    }

    /// `pivot` counts only for a grip.
    pub(crate) fn node(&self, bone: Bone, pose: &Pose, pivot: Vec3) -> Placing {
        let joint = self.acting_joint(bone, pose.convention());
        let (rigid, scale) = (joint.base * joint.motion(bone, pose), joint.scale(bone, pose));
        let (turn, shift) = (Mat3::from_mat4(rigid), rigid.w_axis.truncate() * UNIT);
        let (turn, position, scale) = if bone.is_grip() {
            (turn, shift + turn * (scale.abs() * pivot - pivot), scale.abs())
        } else {
            (FLIP * turn * FLIP, FLIP * shift, scale)
        };
        Placing { rotation: Quat::from_mat3(&turn).normalize(), position, scale }
    }

    /// From a node to view space, at rest.
    pub(crate) fn node_at_rest(&self, bone: Bone, pivot: Vec3) -> Mat4 {
        let parent =
            Self::node_parent(bone).map_or(Mat4::IDENTITY, |it| self.node_at_rest(it, pivot));
        match bone.side().filter(|_| bone.is_grip()) {
            Some(side) => parent * self.hand_node(side, pivot),
            None => parent * self.node(bone, &Pose::rest(Convention::V2), pivot).matrix(),
        }
    }

    /// The rotation, position and scale that give a node, with its angles spelt as near to `near` as they can be.
    pub(crate) fn values_of(
        &self,
        bone: Bone,
        (node, pivot): (Placing, Vec3),
        convention: Convention,
        near: Vec3,
    ) -> [Vec3; 3] {
        let (joint, turn) = (self.acting_joint(bone, convention), Mat3::from_quat(node.rotation));
        let rigid = if bone.is_grip() {
            Mat4::from_mat3_translation(
                turn,
                (node.position - turn * (node.scale * pivot - pivot)) / UNIT,
            )
        } else {
            Mat4::from_mat3_translation(FLIP * turn * FLIP, FLIP * node.position / UNIT)
        };
        let motion = joint.base.inverse() * rigid;
        [
            joint.turns.angles(Mat3::from_mat4(motion), near),
            joint.position_axes.inverse() * motion.w_axis.truncate(),
            if joint.swaps_scale { glam::Vec3Swizzles::xzy(node.scale) } else { node.scale },
        ]
    }
}

impl Limb<'_> {
    /// The same with no tuning of the arm, which nodes have no place for, and the pivot of its grip.
    pub(crate) fn for_nodes(self) -> (Self, Vec3) {
        (Self { arm_tuning: Tuning::default(), ..self }, self.grip_pivot())
    }
}
