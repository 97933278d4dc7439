//! A clip for any rig: tracks that find their bones by name.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec4, Vec4Swizzles as _};

use super::{ArmsClip, Model, Transform};
use crate::skeleton::Channel;

#[derive(Debug, Default)]
pub(crate) struct Motion {
    /// In seconds.
    pub(crate) length: f64,
    pub(super) tracks: Vec<Track>,
    /// If this is set, it is what is sampled, and each track has only its first key.
    pub(crate) arms: Option<ArmsClip>,
}

/// One channel of one bone. It has one key at least.
#[derive(Debug)]
pub(super) struct Track {
    pub(super) bone: String,
    pub(super) channel: Channel,
    pub(super) times: Vec<f32>,
    values: Vec<Vec4>,
    curve: Curve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Curve {
    Step,
    Linear,
    /// Each key has three values: the slope in, its own, and the slope out.
    Cubic,
}

/// A motion on one model.
#[derive(Debug)]
pub(crate) struct Binding {
    pub(crate) motion: Arc<Motion>,
    /// For each track, the node that it moves.
    pub(super) nodes: Vec<Option<usize>>,
    /// The topmost bone that has a position track, or else such a node.
    root: Option<usize>,
}

impl Track {
    pub(super) fn new(
        bone: &str,
        channel: Channel,
        times: Vec<f32>,
        values: Vec<Vec4>,
        curve: Curve,
    ) -> Result<Self, String> {
        let each = if curve == Curve::Cubic { 3 } else { 1 };
        let is_finite =
            times.iter().all(|it| it.is_finite()) && values.iter().all(|it| it.is_finite());
        if times.is_empty()
            || values.len() != times.len() * each
            || !is_finite
            || !times.is_sorted()
        {
            return Err(format!(
                "the {} keys of `{bone}` are missing, out of order or not finite",
                channel.name()
            ));
        }
        Ok(Self { bone: bone.to_owned(), channel, times, values, curve })
    }

    /// From keys that are known to be sound.
    pub(super) fn through(
        bone: &str,
        channel: Channel,
        keys: impl IntoIterator<Item = (f32, Vec4)>,
    ) -> Self {
        let (times, values) = keys.into_iter().unzip();
        Self { bone: bone.to_owned(), channel, times, values, curve: Curve::Linear }
    }

    pub(super) fn key(&self, index: usize) -> Vec4 {
        self.values[if self.curve == Curve::Cubic { 3 * index + 1 } else { index }]
    }

    pub(super) fn at(&self, time: f32) -> Vec4 {
        let next = self.times.partition_point(|it| *it <= time);
        if next == 0 || next == self.times.len() || self.curve == Curve::Step {
            return self.key(next.saturating_sub(1));
        }
        let (from, to, span) =
            (self.key(next - 1), self.key(next), self.times[next] - self.times[next - 1]);
        let share = (time - self.times[next - 1]) / span;
        match (self.curve, self.channel) {
            (Curve::Cubic, _) => {
                let (leaving, arriving) = (self.values[3 * next - 1], self.values[3 * next]);
                from.lerp(to, share * share * (3.0 - 2.0 * share))
                    + (leaving * (1.0 - share) - arriving * share) * share * (1.0 - share) * span
            }
            (_, Channel::Rotation) => unit(from).slerp(unit(to), share).into(),
            _ => from.lerp(to, share),
        }
    }
}

pub(super) fn unit(rotation: Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(Vec4::W))
}

impl Transform {
    pub(super) fn get(&self, channel: Channel) -> Vec4 {
        match channel {
            Channel::Rotation => self.rotation.into(),
            Channel::Position => self.position.extend(0.0),
            _ => self.scale.extend(0.0),
        }
    }

    pub(super) fn set(&mut self, channel: Channel, value: Vec4) {
        match channel {
            Channel::Rotation => self.rotation = unit(value),
            Channel::Position => self.position = value.xyz(),
            _ => self.scale = value.xyz(),
        }
    }
}

impl Motion {
    /// Shifted to begin at 0.
    pub(super) fn new(mut tracks: Vec<Track>) -> Self {
        let start = tracks.iter().map(|track| track.times[0]).fold(f32::INFINITY, f32::min);
        tracks.iter_mut().flat_map(|track| &mut track.times).for_each(|time| *time -= start);
        let end = tracks.iter().flat_map(|track| track.times.last()).copied().fold(0.0, f32::max);
        // To the microsecond, so that a script reads 0.3 and not 0.30000001.
        Self { length: (f64::from(end) * 1e6).round() / 1e6, tracks, arms: None }
    }
}

impl Binding {
    pub(crate) fn new(motion: Arc<Motion>, model: &Model) -> Self {
        let nodes: Vec<_> = motion.tracks.iter().map(|track| model.named(&track.bone)).collect();
        let moved = motion
            .tracks
            .iter()
            .zip(&nodes)
            .filter(|(track, _)| track.channel == Channel::Position);
        let root = moved
            .filter_map(|(_, node)| *node)
            .min_by_key(|&node| (!model.nodes[node].is_bone, model.lineage(node).count(), node));
        Self { motion, nodes, root }
    }

    /// With `is_on_the_spot`, the root keeps its rest position in the ground plane.
    pub(crate) fn sample(
        &self,
        model: &Model,
        seconds: f64,
        is_on_the_spot: bool,
    ) -> Vec<Transform> {
        let mut pose = model.rest_pose();
        let arms = self.motion.arms.as_ref().map(|arms| arms.transforms(seconds));
        for (track, node) in self.motion.tracks.iter().zip(&self.nodes) {
            let Some(node) = *node else { continue };
            let of_arms = arms.iter().flatten().find(|(bone, _)| bone.name() == track.bone);
            let value =
                of_arms.map_or_else(|| track.at(seconds as f32), |(_, it)| it.get(track.channel));
            pose[node].set(track.channel, value);
        }
        if let Some(root) = self.root.filter(|_| is_on_the_spot) {
            let space = |transform: &dyn Fn(usize) -> Transform| {
                model.root
                    * model
                        .lineage(root)
                        .skip(1)
                        .fold(Mat4::IDENTITY, |below, node| transform(node).matrix() * below)
            };
            let (now, at_rest) = (space(&|node| pose[node]), space(&|node| model.nodes[node].rest));
            let place = at_rest
                .transform_point3(model.nodes[root].rest.position)
                .with_y(now.transform_point3(pose[root].position).y);
            if now.determinant().is_normal() {
                pose[root].position = now.inverse().transform_point3(place);
            }
        }
        pose
    }
}

impl Model {
    /// A node, and then its parents.
    pub(super) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }
}
