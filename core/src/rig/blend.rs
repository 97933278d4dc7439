//! A pose between two others.

use glam::{Mat3, Quat};

use super::Rig;
use crate::clip::{Convention, Pose};
use crate::skeleton::{Channel, TrackId};

impl Rig {
    /// `weight` of the way from one pose to another, in the convention of the second. It may lie
    /// outside 0 to 1. V2 angles are mixed as numbers, and legacy ones along the shortest arc.
    pub(crate) fn blend(&self, from: &Pose, to: &Pose, weight: f32) -> Pose {
        let mut pose = to.clone();
        for id in TrackId::all() {
            let start = self.convert(id, from[id], from.convention(), to.convention());
            pose[id] = start.lerp(to[id], weight);
            if id.channel == Channel::Rotation
                && to.convention() != Convention::V2
                && start != to[id]
            {
                let turns = self.turns(id.bone, to.convention());
                let [a, b] = [start, to[id]].map(|angles| Quat::from_mat3(&turns.matrix(angles)));
                pose[id] = turns.angles(Mat3::from_quat(a.slerp(b, weight).normalize()), pose[id]);
            }
        }
        pose
    }
}
