//! The chain from a pose to the arm and the item in view space.

use glam::{EulerRot, Mat4, Vec3};

use super::{Rig, Tuning};
use crate::clip::Pose;
use crate::skeleton::{Bone, Side};

/// The vertical field of view of the hands, in degrees. The player's own setting does not change it.
pub const FIELD_OF_VIEW: f32 = 70.0;
/// In blocks.
pub const NEAR_PLANE: f32 = 0.05;
/// In blocks.
pub const FAR_PLANE: f32 = 100.0;

pub(crate) const UNIT: f32 = 1.0 / 16.0;

/// The two widths of a Minecraft player's arms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ArmModel {
    /// Four pixels.
    #[default]
    Classic,
    /// Three pixels.
    Slim,
}

/// One arm in one pose, and what it holds.
#[derive(Clone, Copy, Debug)]
pub struct Limb<'a> {
    pub(super) rig: Rig,
    pub(super) pose: &'a Pose,
    pub(super) side: Side,
    pub(super) item_tuning: Tuning,
    pub(super) arm_tuning: Tuning,
}

impl Rig {
    /// One arm, with no tuning.
    pub fn limb<'a>(&self, side: Side, pose: &'a Pose) -> Limb<'a> {
        let neutral = Tuning::default();
        Limb { rig: *self, pose, side, item_tuning: neutral, arm_tuning: neutral }
    }
}

impl Limb<'_> {
    /// The same, with tuning for its item and for itself.
    pub(crate) fn tuned(self, item_tuning: Tuning, arm_tuning: Tuning) -> Self {
        Self { item_tuning, arm_tuning, ..self }
    }

    /// From an arm's model, in model units, to view space.
    pub fn skin_matrix(&self, model: ArmModel) -> Mat4 {
        let outwards = if model == ArmModel::Slim { 0.5 * UNIT * self.side.sign() } else { 0.0 };
        Mat4::from_translation(Vec3::X * outwards) * self.arm() * scale(UNIT)
    }

    /// The middle of the fist's end, in view space.
    pub fn fist(&self) -> Vec3 {
        self.arm().transform_point3(Self::fist_in_arm(self.side) * UNIT)
    }

    /// Where the fist is with the grip at rest, in the space of [`Self::item`].
    pub(crate) fn fist_in_item(&self) -> Vec3 {
        let rest = Limb { pose: &Pose::rest(self.pose.convention()), ..*self };
        rest.item().inverse().transform_point3(rest.fist())
    }

    /// The player's up with the arm at rest, in the same space.
    pub(crate) fn up_in_item(&self) -> Vec3 {
        let rest = Limb { pose: &Pose::rest(self.pose.convention()), ..*self };
        rest.item().inverse().transform_vector3(Vec3::Y)
    }

    pub(super) fn fist_in_arm(side: Side) -> Vec3 {
        Vec3::new(-side.sign(), 10.0, 0.0)
    }

    /// From the space of a drawn bone's parent, in model units, to view space.
    pub(super) fn parent_space(&self, bone: Bone) -> Mat4 {
        let parents: &[Bone] = match bone {
            Bone::Camera => &[],
            Bone::Body => &[Bone::Camera],
            _ => &[Bone::Camera, Bone::Body],
        };
        let flip = Mat4::from_scale(Vec3::new(-1.0, -1.0, 1.0));
        let eye = flip * Mat4::from_translation(self.arm_tuning.offset) * scale(UNIT);
        parents.iter().fold(eye, |space, &parent| space * self.rig.local(parent, self.pose))
    }

    pub(super) fn arm(&self) -> Mat4 {
        let arm = self.side.arm();
        let tuning = rotation_xyz(self.arm_tuning.rotation) * scale(self.arm_tuning.scale / UNIT);
        self.parent_space(arm) * self.rig.local(arm, self.pose) * tuning
    }

    /// The item hangs from the arm by fixed numbers; the pivots of the item bones play no part.
    pub(super) fn hand(&self) -> Mat4 {
        self.arm() * self.hand_from_arm()
    }

    pub(super) fn hand_from_arm(&self) -> Mat4 {
        let reach = Vec3::new(self.side.sign() * UNIT, 0.125, -0.625);
        rotation_xyz(Vec3::new(-90.0, 180.0, 0.0)) * Mat4::from_translation(reach)
    }

    pub(super) fn palm(&self) -> Vec3 {
        Vec3::new(-0.04 * self.side.sign(), -0.14, 0.11)
    }

    /// The point that a grip turns its item about, in the hand's space.
    pub(super) fn grip_pivot(&self) -> Vec3 {
        self.palm() + self.item_tuning.pivot
    }

    pub(super) fn grip_matrix(&self) -> Mat4 {
        let (bone, pivot) = (self.side.grip(), self.grip_pivot());
        let joint = self.rig.grip_joint(self.pose.convention());
        Mat4::from_translation(joint.translation(bone, self.pose) * UNIT + pivot)
            * Mat4::from_mat3(joint.rotation(bone, self.pose))
            * Mat4::from_translation(-pivot)
            * Mat4::from_scale(joint.scale(bone, self.pose).abs())
    }

    /// From the space that an item's `display` leads to, to view space.
    pub fn item(&self) -> Mat4 {
        let (pivot, tuning) = (self.grip_pivot(), self.item_tuning);
        let nudge = Vec3::new(-0.04 * self.side.sign(), -0.03, -0.02);
        let tune = scale(tuning.scale)
            * Mat4::from_translation(pivot)
            * Mat4::from_mat3(tuning.turn())
            * Mat4::from_translation(tuning.offset + nudge - self.palm());
        self.hand() * self.grip_matrix() * tune
    }
}

pub(super) fn scale(factor: f32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(factor))
}

pub(crate) fn rotation_xyz(degrees: Vec3) -> Mat4 {
    let radians = degrees.map(f32::to_radians);
    Mat4::from_euler(EulerRot::XYZ, radians.x, radians.y, radians.z)
}
