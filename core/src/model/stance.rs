//! A pose of the default character, in the terms that an animator would give it.

use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec3, Vec4, vec3};
use serde::Deserialize;

use super::Transform;

/// In metres. The figure is 32 of these tall.
pub(super) const PIXEL: f32 = 1.8 / 32.0;
/// In pixels, like the other lengths here.
const SHIN: f32 = 6.0;

/// Each bone's name, its parent, and its place on that parent.
pub(super) const BONES: [(&str, Option<usize>, Vec3); 15] = [
    ("Hips", None, vec3(0.0, 2.0 * SHIN, 0.0)),
    ("Spine", Some(0), vec3(0.0, 3.0, 0.0)),
    ("Head", Some(1), vec3(0.0, 9.0, 0.0)),
    ("LeftArm", Some(1), vec3(6.0, 7.0, 0.0)),
    ("LeftForeArm", Some(3), vec3(0.0, -4.0, 0.0)),
    ("LeftHand", Some(4), vec3(0.0, -4.5, 0.0)),
    ("RightArm", Some(1), vec3(-6.0, 7.0, 0.0)),
    ("RightForeArm", Some(6), vec3(0.0, -4.0, 0.0)),
    ("RightHand", Some(7), vec3(0.0, -4.5, 0.0)),
    ("LeftUpLeg", Some(0), vec3(2.0, 0.0, 0.0)),
    ("LeftLeg", Some(9), vec3(0.0, -SHIN, 0.0)),
    ("LeftFoot", Some(10), vec3(0.0, -SHIN, 0.0)),
    ("RightUpLeg", Some(0), vec3(-2.0, 0.0, 0.0)),
    ("RightLeg", Some(12), vec3(0.0, -SHIN, 0.0)),
    ("RightFoot", Some(13), vec3(0.0, -SHIN, 0.0)),
];

/// Offsets are pixels left, up and forward. Turns are degrees of leaning forward, turning left and
/// tilting right. An arm is degrees raised forward, outward, turned inward, and bent at the elbow.
/// Of a pair, the left comes first.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Stance {
    pub(super) hips: Vec3,
    pub(super) pelvis: Vec3,
    pub(super) chest: Vec3,
    pub(super) head: Vec3,
    pub(super) arms: [Vec4; 2],
    /// How far what the right hand holds is tipped forward.
    pub(super) wrist: f32,
    /// From where they stand at rest, wherever the hips are.
    pub(super) feet: [Vec3; 2],
}

/// Stances by their millisecond. The figure eases from each to the next.
#[derive(Deserialize)]
pub(super) struct Keyed(BTreeMap<u32, Stance>);

impl Keyed {
    pub(super) fn length(&self) -> f32 {
        self.0.keys().next_back().map_or(0.0, |last| *last as f32 / 1000.0)
    }

    pub(super) fn at(&self, seconds: f32) -> Stance {
        let now = seconds * 1000.0;
        match (self.0.range(..=now as u32).next_back(), self.0.range(now as u32 + 1..).next()) {
            (Some((&start, from)), Some((&end, to))) => {
                from.towards(to, ease((now - start as f32) / (end - start) as f32))
            }
            (before, after) => before.or(after).map(|(_, stance)| *stance).unwrap_or_default(),
        }
    }
}

pub(super) fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn turn(degrees: Vec3) -> Quat {
    let radians = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
}

impl Stance {
    fn towards(&self, to: &Self, share: f32) -> Self {
        Self {
            hips: self.hips.lerp(to.hips, share),
            pelvis: self.pelvis.lerp(to.pelvis, share),
            chest: self.chest.lerp(to.chest, share),
            head: self.head.lerp(to.head, share),
            arms: [0, 1].map(|side| self.arms[side].lerp(to.arms[side], share)),
            wrist: self.wrist + (to.wrist - self.wrist) * share,
            feet: [0, 1].map(|side| self.feet[side].lerp(to.feet[side], share)),
        }
    }

    /// In the order of [`BONES`].
    pub(super) fn transforms(&self) -> [Transform; 15] {
        let mut pose = BONES.map(|(.., offset)| Transform::at(offset * PIXEL));
        let (hips, pelvis) = (BONES[0].2 + self.hips, turn(self.pelvis));
        pose[0].position = hips * PIXEL;
        [pose[0].rotation, pose[1].rotation, pose[2].rotation] =
            [pelvis, turn(self.chest), turn(self.head)];
        pose[8].rotation = turn(Vec3::X * self.wrist);
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let (arm, leg, [raised, outward, inward, elbow]) =
                (3 + 3 * side, 9 + 3 * side, self.arms[side].to_array());
            pose[arm].rotation =
                turn(vec3(-raised, 0.0, outward * sign)) * turn(Vec3::Y * -inward * sign);
            pose[arm + 1].rotation = turn(Vec3::X * -elbow);

            let reach = pelvis.inverse() * (BONES[leg].2 + self.feet[side] - hips) - BONES[leg].2;
            let knee = (reach.length() / (2.0 * SHIN)).min(1.0).acos();
            pose[leg].rotation =
                Quat::from_rotation_arc(Vec3::NEG_Y, reach.normalize_or(Vec3::NEG_Y))
                    * Quat::from_rotation_x(-knee);
            pose[leg + 1].rotation = Quat::from_rotation_x(2.0 * knee);
        }
        pose
    }
}
