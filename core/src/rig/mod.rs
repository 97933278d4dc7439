//! From a pose to matrices, and on to what the player sees.
//!
//! Bone matrices are in model units, 16 to a block, with +X the player's left, +Y down and +Z back.
//! View space is in blocks, with the eye at the origin, +X right, +Y up and -Z ahead.

mod arcs;
mod blend;
mod geometry;
mod grasp;
mod hand;
mod handle;
mod nodes;
mod parts;
mod placement;
mod reach;
mod tuning;
mod turns;
mod view;

use glam::{Mat3, Mat4, Vec3, Vec3Swizzles as _};
use serde::Deserialize;

pub(crate) use arcs::short_turn;
pub use geometry::RigError;
pub use hand::HandSolver;
pub use handle::{Handle, Space};
pub(crate) use nodes::Placing;
pub use tuning::{Adjustment, Tuned, Tuner, Tuning};
pub use view::{ArmModel, FAR_PLANE, FIELD_OF_VIEW, Limb, NEAR_PLANE};

pub(crate) use view::{UNIT, rotation_xyz};

use crate::Version;
use crate::clip::{Convention, Pose};
use crate::skeleton::{Bone, Channel, Side, Skeleton, TrackId};
use crate::tables::table;
pub(crate) use turns::{Respelling, Turns};

table!(RIGS: Rigs = "tables/rig.json");

#[derive(Deserialize)]
struct Rigs {
    /// In the order of [`Bone::ALL`].
    bones: [RestPose; 9],
    old_left_arm: RestPose,
}

/// The rest pose of the nine bones, and how they turn, which both differ between releases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rig {
    bones: [RestPose; 9],
    has_old_grips: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
struct RestPose {
    offset: Vec3,
    angles: Vec3,
}

/// What a bone's numbers mean. Posing and the gizmos that invert it both work from this.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Joint {
    /// From the space that the keys act in to the parent's.
    base: Mat4,
    /// Where one unit of each stored position number leads.
    position_axes: Mat3,
    turns: Turns,
    /// Whether the stored Y and Z scale change places.
    swaps_scale: bool,
}

impl Rig {
    pub fn of(version: Version) -> Self {
        let mut rig = Self { bones: RIGS.bones, has_old_grips: version.behaviour().old_rig };
        if version.behaviour().old_rig {
            rig.set_rest(Bone::LeftArm, RIGS.old_left_arm);
        }
        rig
    }

    fn set_rest(&mut self, bone: Bone, rest: RestPose) {
        bone.slot().into_iter().for_each(|slot| self.bones[slot] = rest);
    }

    /// A bone's matrix in its parent's space, rest pose included.
    pub fn local(&self, bone: Bone, pose: &Pose) -> Mat4 {
        let joint = self.joint(bone, pose.convention());
        joint.base * joint.motion(bone, pose) * Mat4::from_scale(joint.scale(bone, pose))
    }

    /// A bone's matrix with those of all its parents.
    pub fn model(&self, bone: Bone, pose: &Pose) -> Mat4 {
        let local = self.local(bone, pose);
        Skeleton::arms().parent(bone).map_or(local, |parent| self.model(parent, pose) * local)
    }

    /// What a grip does to the held item. The item does not follow the grip bone's own matrix.
    pub fn grip(&self, side: Side, pose: &Pose) -> Mat4 {
        let joint = self.grip_joint(pose.convention());
        joint.motion(side.grip(), pose) * Mat4::from_scale(joint.scale(side.grip(), pose).abs())
    }

    /// The numbers that give the same pose in another convention. This is exact for one key, but
    /// the motion between two converted rotation keys differs.
    pub(crate) fn convert(
        &self,
        id: TrackId,
        value: Vec3,
        from: Convention,
        to: Convention,
    ) -> Vec3 {
        // The spelling nearest to what a small turn would become is the one that keeps full turns.
        if from == to {
            value
        } else {
            self.convert_near(id, value, (from, to), self.linear_map(id, from, to) * value)
        }
    }

    /// Like [`Self::convert`], with angles in the spelling that is nearest to `near`.
    pub(crate) fn convert_near(
        &self,
        id: TrackId,
        value: Vec3,
        (from, to): (Convention, Convention),
        near: Vec3,
    ) -> Vec3 {
        if id.channel != Channel::Rotation {
            return self.linear_map(id, from, to) * value;
        }
        let [old, new] = [from, to].map(|convention| self.acting_joint(id.bone, convention));
        if !new.turns.can_flip {
            return new.turns.towards(value, near).map_or(value, |it| it.of(value));
        }
        new.turns.angles(old.rebased_to(&new) * old.turns.matrix(value), near)
    }

    /// The conversion of position and scale, and of turns that are small or about one axis.
    pub(crate) fn linear_map(&self, id: TrackId, from: Convention, to: Convention) -> Mat3 {
        let [old, new] = [from, to].map(|convention| self.acting_joint(id.bone, convention));
        let [old_axes, new_axes] = [old, new].map(|joint| match id.channel {
            Channel::Rotation => joint.turns.gimbal_axes(Vec3::ZERO),
            _ => joint.position_axes,
        });
        let map = if id.channel == Channel::Scale {
            Mat3::IDENTITY
        } else {
            new_axes.inverse() * old.rebased_to(&new) * old_axes
        };
        // Rounding makes what should be 0 or 1 exactly that.
        Mat3::from_cols_array(&map.to_cols_array().map(|weight| (weight * 1e6).round() / 1e6 + 0.0))
    }

    /// How far apart two values of a channel are: in degrees between the poses, in units, or in scale.
    pub(crate) fn distance(&self, id: TrackId, convention: Convention, a: Vec3, b: Vec3) -> f32 {
        let size = match id.channel {
            _ if a == b => 0.0,
            Channel::Rotation => {
                let turns = self.turns(id.bone, convention);
                // From the size of the difference, which unlike a trace stays accurate for tiny angles.
                let entries = (turns.matrix(a) - turns.matrix(b)).to_cols_array();
                let squares: f32 = entries.iter().map(|entry| entry * entry).sum();
                2.0 * (squares / 8.0).sqrt().min(1.0).asin().to_degrees()
            }
            Channel::Position => a.distance(b),
            Channel::Scale | Channel::Visible => (a - b).abs().max_element(),
        };
        if size.is_finite() { size } else { f32::MAX }
    }

    pub(crate) fn turns(&self, bone: Bone, convention: Convention) -> Turns {
        self.acting_joint(bone, convention).turns
    }

    /// A joint as it shows: a grip by what it does to the item, and not by its own matrix.
    fn acting_joint(&self, bone: Bone, convention: Convention) -> Joint {
        if bone.is_grip() { self.grip_joint(convention) } else { self.joint(bone, convention) }
    }

    /// A grip as it acts in the hand's item space.
    fn grip_joint(&self, convention: Convention) -> Joint {
        let turns = Turns::grip(convention, self.has_old_grips);
        Joint { base: Mat4::IDENTITY, position_axes: GRIP_POSITION_AXES, turns, swaps_scale: true }
    }

    fn joint(&self, bone: Bone, convention: Convention) -> Joint {
        let RestPose { offset, angles } = match bone.slot() {
            Some(slot) => self.bones[slot],
            None if bone.is_node() => return Joint::NODE,
            // Only its model knows a part's rest angles. Tools need no more than one consistent order.
            None => return Joint { turns: Turns::XYZ.never_flipped(), ..Joint::NODE },
        };
        let base = Mat4::from_translation(offset);
        let swaps_scale = bone.is_grip() || matches!(bone, Bone::ItemRight | Bone::ItemLeft);
        if convention == Convention::V2 {
            let position_axes = Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::Z);
            return Joint { base, position_axes, turns: Turns::zyx_from(angles), swaps_scale };
        }
        Joint {
            base: base * Mat4::from_mat3(Turns::zyx_from(angles).matrix(Vec3::ZERO)),
            position_axes: if bone.is_grip() {
                GRIP_POSITION_AXES
            } else {
                Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y)
            },
            turns: Turns::legacy(convention),
            swaps_scale,
        }
    }
}

const GRIP_POSITION_AXES: Mat3 = Mat3::from_cols(Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y);

impl Joint {
    const NODE: Self = Self {
        base: Mat4::IDENTITY,
        position_axes: Mat3::IDENTITY,
        turns: Turns::XYZ,
        swaps_scale: false,
    };
    fn rebased_to(&self, other: &Self) -> Mat3 {
        Mat3::from_mat4(other.base).transpose() * Mat3::from_mat4(self.base)
    }

    fn translation(&self, bone: Bone, pose: &Pose) -> Vec3 {
        self.position_axes * pose[bone.track(Channel::Position)]
    }

    fn rotation(&self, bone: Bone, pose: &Pose) -> Mat3 {
        self.turns.matrix(pose[bone.track(Channel::Rotation)])
    }

    fn motion(&self, bone: Bone, pose: &Pose) -> Mat4 {
        Mat4::from_mat3_translation(self.rotation(bone, pose), self.translation(bone, pose))
    }

    fn scale(&self, bone: Bone, pose: &Pose) -> Vec3 {
        let scale = pose[bone.track(Channel::Scale)];
        if self.swaps_scale { scale.xzy() } else { scale }
    }
}

#[cfg(test)]
mod tests;
