//! A pose as a scale, a rotation and a position for each bone, which blend like any other rig's.

use glam::{Mat3, Mat4, Quat, Vec3};

use super::{Limb, Rig};
use crate::clip::{Convention, Pose};
use crate::skeleton::{Bone, Channel};

type Parts = (Vec3, Quat, Vec3);

impl Rig {
    /// They are the same in every convention. The scale is as it is stored.
    pub(crate) fn parts(&self, bone: Bone, pose: &Pose) -> Parts {
        let joint = self.acting_joint(bone, pose.convention());
        let matrix = joint.base * joint.motion(bone, pose);
        (
            pose[bone.track(Channel::Scale)],
            Quat::from_mat3(&Mat3::from_mat4(matrix)).normalize(),
            matrix.w_axis.truncate(),
        )
    }

    /// The inverse, from the parts of all nine bones.
    pub(crate) fn pose_of_parts(&self, parts: impl IntoIterator<Item = Parts>) -> Pose {
        let mut pose = Pose::rest(Convention::V2);
        for (bone, (scale, rotation, position)) in Bone::ALL.into_iter().zip(parts) {
            let joint = self.acting_joint(bone, Convention::V2);
            let motion = joint.base.inverse() * Mat4::from_rotation_translation(rotation, position);
            pose[bone.track(Channel::Rotation)] =
                joint.turns.angles(Mat3::from_mat4(motion), Vec3::ZERO);
            pose[bone.track(Channel::Position)] =
                joint.position_axes.inverse() * motion.w_axis.truncate();
            pose[bone.track(Channel::Scale)] = scale;
        }
        pose
    }
}

impl Limb<'_> {
    /// From the space of one of its three bones to view space, as the game draws it.
    pub(crate) fn matrix_of(&self, bone: Bone) -> Option<Mat4> {
        (bone.side() == Some(self.side)).then(|| match bone {
            _ if bone == self.side.arm() => self.arm(),
            _ if bone.is_grip() => {
                self.hand() * self.grip_matrix() * Mat4::from_translation(self.grip_pivot())
            }
            _ => self.hand(),
        })
    }
}
