//! The chain from a pose to the arm and the item in view space.

use glam::{EulerRot, Mat4, Vec3};
use serde::Deserialize;

use super::{ArmModel, Item, Joint, Rig};
use crate::clip::{Bone, Pose, Side};
use crate::tables::table;

/// The vertical field of view of the hands, in degrees. The player's own setting does not change it.
pub const FIELD_OF_VIEW: f32 = 70.0;
/// In blocks.
pub const NEAR_PLANE: f32 = 0.05;
/// In blocks.
pub const FAR_PLANE: f32 = 100.0;

pub(super) const UNIT: f32 = 1.0 / 16.0;

table!(EMPTY_HAND: Tuning = "tables/empty_hand.json");

/// An offset that the mod's own pack gives an item or an arm. Lengths are in blocks.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Tuning {
    scale: f32,
    offset: Vec3,
    rotation: Vec3,
    pivot: Vec3,
}

/// One arm in one pose, and what it holds.
#[derive(Clone, Copy, Debug)]
pub struct Limb<'a> {
    pub(super) rig: &'a Rig,
    pub(super) pose: &'a Pose,
    pub(super) side: Side,
    item_tuning: Tuning,
    arm_tuning: Tuning,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { scale: 1.0, offset: Vec3::ZERO, rotation: Vec3::ZERO, pivot: Vec3::ZERO }
    }
}

impl Tuning {
    /// Takes a tuning of the right side to either side.
    pub(super) fn for_side(self, side: Side) -> Self {
        let flip_x = Vec3::new(side.sign(), 1.0, 1.0);
        Self {
            scale: self.scale,
            offset: self.offset * flip_x,
            rotation: self.rotation * flip_x * side.sign(),
            pivot: self.pivot * flip_x,
        }
    }
}

impl Rig {
    /// One arm, with no tuning.
    pub fn limb<'a>(&'a self, side: Side, pose: &'a Pose) -> Limb<'a> {
        let neutral = Tuning::default();
        Limb { rig: self, pose, side, item_tuning: neutral, arm_tuning: neutral }
    }
}

impl Limb<'_> {
    /// The same, with an item's default tuning.
    #[must_use]
    pub fn holding(self, item: &Item) -> Self {
        Self { item_tuning: item.tuning(self.side), ..self }
    }

    /// The same, with a share of the bare hand's arm tuning, from 0 to 1.
    #[must_use]
    pub fn bare(self, weight: f32) -> Self {
        let full = EMPTY_HAND.for_side(self.side);
        let arm_tuning = Tuning {
            scale: 1.0 + weight * (full.scale - 1.0),
            offset: full.offset * weight,
            rotation: full.rotation * weight,
            pivot: Vec3::ZERO,
        };
        Self { arm_tuning, ..self }
    }

    /// From the quads of [`ArmModel::quads`] to view space.
    pub fn skin_matrix(&self, model: ArmModel) -> Mat4 {
        let outwards = if model == ArmModel::Slim { 0.5 * UNIT * self.side.sign() } else { 0.0 };
        Mat4::from_translation(Vec3::X * outwards) * self.arm() * scale(UNIT)
    }

    /// From the quads of [`Item::quads`] to view space.
    pub fn item_matrix(&self, item: &Item) -> Mat4 {
        self.item() * item.display(self.side) * scale(UNIT)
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
        let reach = Vec3::new(self.side.sign() * UNIT, 0.125, -0.625);
        self.arm() * rotation_xyz(Vec3::new(-90.0, 180.0, 0.0)) * Mat4::from_translation(reach)
    }

    fn fist(&self) -> Vec3 {
        Vec3::new(-0.04 * self.side.sign(), -0.14, 0.11)
    }

    /// The point that a grip turns its item about, in the hand's space.
    pub(super) fn grip_pivot(&self) -> Vec3 {
        self.fist() + self.item_tuning.pivot
    }

    pub(super) fn item(&self) -> Mat4 {
        let (bone, pivot, tuning) = (self.side.grip(), self.grip_pivot(), self.item_tuning);
        let joint = Joint::of_grip(self.pose.convention());
        let grip = Mat4::from_translation(joint.translation(bone, self.pose) * UNIT + pivot)
            * Mat4::from_mat3(joint.rotation(bone, self.pose))
            * Mat4::from_translation(-pivot)
            * Mat4::from_scale(joint.scale(bone, self.pose).abs());
        let nudge = Vec3::new(-0.04 * self.side.sign(), -0.03, -0.02);
        let tune = scale(tuning.scale)
            * Mat4::from_translation(pivot)
            * rotation_xyz(tuning.rotation)
            * Mat4::from_translation(tuning.offset + nudge - self.fist());
        self.hand() * grip * tune
    }
}

pub(super) fn scale(factor: f32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(factor))
}

pub(super) fn rotation_xyz(degrees: Vec3) -> Mat4 {
    let radians = degrees.map(f32::to_radians);
    Mat4::from_euler(EulerRot::XYZ, radians.x, radians.y, radians.z)
}
