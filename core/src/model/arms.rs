//! The Punchy! arms as a model, and their clips as motions. Its space is the player's view.

use std::ops::Bound;

use glam::{Mat4, Vec3, Vec4};

use super::motion::Track;
use super::{Model, Motion, Node, Transform};
use crate::Time;
use crate::clip::{Clip, Moment};
use crate::playback::{Frame, Staging, Take, Timing, sounds_in};
use crate::rig::UNIT;
use crate::skeleton::{Bone, Channel};

/// Its times are real seconds, so that it plays at the speed that its tokens give it.
#[derive(Debug)]
pub(crate) struct ArmsClip {
    clip: Clip,
    pub(crate) staging: Staging,
    timing: Timing,
}

fn transforms(frame: &Frame, staging: &Staging) -> [(Bone, Transform); 9] {
    Bone::ALL.map(|bone| {
        let (scale, rotation, position) = staging.rig.parts(bone, frame.pose());
        (bone, Transform { position, rotation, scale })
    })
}

impl ArmsClip {
    fn time(&self, seconds: f64) -> Time {
        Time::new(self.timing.clip_seconds(seconds) as f32)
            .unwrap_or_default()
            .min(self.clip.length())
    }

    pub(crate) fn real_seconds(&self, time: Time) -> f64 {
        self.timing.real_seconds(time.as_f64())
    }

    pub(crate) fn frame(&self, seconds: f64) -> Frame {
        Take::new(&self.clip, &self.staging).frame(Moment::at(self.time(seconds)))
    }

    pub(super) fn transforms(&self, seconds: f64) -> [(Bone, Transform); 9] {
        transforms(&self.frame(seconds), &self.staging)
    }

    /// The sounds that playing forwards reaches. One at the very start counts.
    pub(crate) fn sounds(&self, [from, to]: [f64; 2]) -> impl Iterator<Item = &str> {
        let start = if from > 0.0 { Bound::Excluded(self.time(from)) } else { Bound::Unbounded };
        sounds_in(&self.clip, (start, Bound::Included(self.time(to))))
    }
}

impl Motion {
    pub(crate) fn of_arms(clip: &Clip, staging: Staging) -> Self {
        let timing = Take::new(clip, &staging).timing().clone();
        let own = clip
            .track_ids()
            .filter(|&id| !clip.played(id).is_empty())
            .map(|id| (id.bone.name(), id.channel));
        let unknown = clip.unknown_bones.iter().flat_map(|(name, counts)| {
            Channel::ALL
                .into_iter()
                .zip(counts)
                .filter(|(_, keys)| **keys > 0)
                .map(|(channel, _)| (name.as_str(), channel))
        });
        let at_rest = |channel| -> Vec4 { Transform::at(Vec3::ZERO).get(channel) };
        let tracks = own
            .chain(unknown)
            .map(|(bone, channel)| Track::through(bone, channel, [(0.0, at_rest(channel))]))
            .collect();
        let length = timing.real_seconds(clip.length().as_f64().max(0.0));
        Self { length, tracks, arms: Some(ArmsClip { clip: clip.clone(), staging, timing }) }
    }
}

impl Model {
    /// It has no surfaces, as the arms are drawn from a [`Frame`].
    pub(crate) fn arms(staging: &Staging) -> Self {
        let node = |(bone, rest): (Bone, Transform)| Node {
            name: bone.name().to_owned(),
            parent: crate::skeleton::Skeleton::arms().parent(bone).and_then(Bone::slot),
            rest,
            is_bone: true,
        };
        let nodes = transforms(&Frame::at_rest(staging), staging).map(node).into();
        Self { nodes, root: Mat4::from_scale(Vec3::new(-UNIT, -UNIT, UNIT)), ..Self::default() }
    }

    /// Gives a frame the pose of the arms' nodes, and returns where each of them is drawn.
    pub(crate) fn pose_arms(
        &self,
        pose: &[Transform],
        staging: &Staging,
        frame: &mut Frame,
    ) -> Vec<Mat4> {
        *frame.pose_mut() =
            staging.rig.pose_of_parts(pose.iter().map(|it| (it.scale, it.rotation, it.position)));
        self.drawn_arms(pose, frame)
    }

    /// Where each node is drawn in a frame.
    pub(crate) fn arms_in(&self, frame: &Frame, staging: &Staging) -> Vec<Mat4> {
        self.drawn_arms(&transforms(frame, staging).map(|it| it.1), frame)
    }

    fn drawn_arms(&self, pose: &[Transform], frame: &Frame) -> Vec<Mat4> {
        let drawn = |(bone, matrix): (Bone, Mat4)| {
            bone.side().and_then(|side| frame.limb(side).matrix_of(bone)).unwrap_or(matrix)
        };
        Bone::ALL.into_iter().zip(self.matrices(pose)).map(drawn).collect()
    }
}
