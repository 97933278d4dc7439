//! One node with its ancestors, to follow it through a motion without posing the whole model.

use std::collections::BTreeSet;

use glam::{DMat4, DVec3};

use super::motion::{Track, unit};
use super::{Model, Motion, Transform};
use crate::skeleton::Channel;

/// A node that is scaled to nothing still has a rotation, and its children have places.
const LEAST_SCALE: f64 = 1e-5;

pub(crate) struct Chain<'a> {
    root: DMat4,
    /// From the top down, each node's rest and its tracks.
    links: Vec<(Transform, Vec<&'a Track>)>,
}

impl Model {
    pub(crate) fn chain<'a>(&self, name: &str, motion: &'a Motion) -> Option<Chain<'a>> {
        let link = |node: usize| {
            let tracks = motion.tracks.iter().filter(|it| it.bone == self.nodes[node].name);
            (self.nodes[node].rest, tracks.collect())
        };
        let mut links = Vec::from_iter(self.lineage(self.named(name)?).map(link));
        links.reverse();
        Some(Chain { root: self.root.as_dmat4(), links })
    }

    /// The nodes that leave their rest, each with whether it does so by its own keys.
    pub(crate) fn moved_by(&self, motion: &Motion) -> Vec<(&str, bool)> {
        let leaves = |track: &&Track| {
            let Some(rest) =
                self.named(&track.bone).map(|it| self.nodes[it].rest.get(track.channel))
            else {
                return false;
            };
            (0..track.times.len()).map(|nth| track.key(nth)).any(|key| match track.channel {
                Channel::Rotation => {
                    !key.abs_diff_eq(rest * unit(key).dot(unit(rest)).signum(), 2e-4)
                }
                _ => !key.abs_diff_eq(rest, 2e-4),
            })
        };
        let keyed =
            BTreeSet::from_iter(motion.tracks.iter().filter(leaves).map(|it| it.bone.as_str()));
        let mut moves = Vec::<bool>::new();
        for node in &self.nodes {
            moves.push(
                keyed.contains(node.name.as_str()) || node.parent.is_some_and(|it| moves[it]),
            );
        }
        let moved = self
            .nodes
            .iter()
            .zip(moves)
            .filter(|(_, moves)| *moves)
            .map(|(node, _)| (node, keyed.contains(node.name.as_str())));
        moved
            .filter(|(node, is_keyed)| node.is_bone || *is_keyed)
            .map(|(node, is_keyed)| (node.name.as_str(), is_keyed))
            .collect()
    }
}

impl Motion {
    /// How many keys it has in a second, if a program has put them all on its frames.
    pub(crate) fn sampling_rate(&self) -> Option<f32> {
        let times = &self
            .tracks
            .iter()
            .max_by_key(|it| it.times.len())
            .filter(|it| it.times.len() > 4)?
            .times;
        let step = times[1] - times[0];
        let (rate, is_even) =
            (step.recip().round(), times.windows(2).all(|it| (it[1] - it[0] - step).abs() < 1e-5));
        let is_on_a_frame = |time: &f32| (time * rate - (time * rate).round()).abs() < 1e-3;
        (is_even && rate >= 10.0 && self.tracks.iter().flat_map(|it| &it.times).all(is_on_a_frame))
            .then_some(rate)
    }
}

impl Chain<'_> {
    /// The times of all its keys, in no order.
    pub(crate) fn times(&self) -> impl Iterator<Item = f32> {
        self.links.iter().flat_map(|(_, tracks)| tracks).flat_map(|it| it.times.iter().copied())
    }

    /// From the node's space to the model's, at a time or at rest.
    pub(crate) fn matrix(&self, seconds: Option<f32>) -> DMat4 {
        self.links.iter().fold(self.root, |parent, (rest, tracks)| {
            let mut own = *rest;
            for (track, seconds) in tracks.iter().zip(std::iter::from_fn(|| seconds)) {
                own.set(track.channel, track.at(seconds));
            }
            let scale = own.scale.as_dvec3();
            let scale = scale.abs().max(DVec3::splat(LEAST_SCALE)).copysign(scale);
            parent
                * DMat4::from_scale_rotation_translation(
                    scale,
                    own.rotation.as_dquat().normalize(),
                    own.position.as_dvec3(),
                )
        })
    }
}
