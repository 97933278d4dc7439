//! The motion of a model's nodes as a clip's keys.
//!
//! Each mapped bone of ours does in view space what its node does, counted from the rest of both. So it
//! does not matter how a program has turned a bone's axes, or what it has put between two bones.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

use glam::{DMat4, Vec3};

use super::{Adjustment, ImportOptions};
use crate::bake::{BakeError, Tidying, Tolerance, sampled, tidy};
use crate::clip::{Clip, Convention, Key, Pose, Vector};
use crate::model::{Chain, Model, Motion};
use crate::rig::{Placing, Rig};
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Progress, Time, Version, spelling};

/// In degrees: how closely the nodes are traced, and how far fewer keys may then stray.
const TRACE: f32 = 0.015;
const SIMPLIFY: f32 = 0.06;
/// Legacy rotation takes the short way, so no step may be near half a turn.
const LONGEST_STEP: f32 = 90.0;

/// Whether a bone of a file is ours but for its spelling.
pub(super) fn is_namesake(name: &str, bone: Bone) -> bool {
    spelling::folded(bone.name()) == spelling::folded(name)
}

/// A bone is `before · node · after`.
struct Follower<'a> {
    chain: Chain<'a>,
    before: DMat4,
    after: DMat4,
    pivot: Vec3,
}

struct Followers<'a> {
    rig: Rig,
    of: BTreeMap<Bone, Follower<'a>>,
}

impl<'a> Followers<'a> {
    fn new(model: &Model, motion: &'a Motion, options: &ImportOptions, rig: Rig) -> Self {
        let (mut of, rest) = (BTreeMap::<_, Follower<'_>>::new(), Pose::rest(Convention::V2));
        let turns_round =
            options.maps_another_rig() && options.adjustments.contains(&Adjustment::TurnRound);
        let turn = DMat4::from_rotation_y(if turns_round { PI } else { 0.0 });
        for bone in Rig::NODES {
            let Some((name, _)) = options.bones.iter().find(|(_, it)| **it == bone) else {
                continue;
            };
            let Some(chain) = model.chain(name, motion) else { continue };
            let (theirs, limb) =
                (chain.matrix(None), bone.side().map(|side| rig.limb(side, &rest)));
            let (place, parent) =
                (theirs.w_axis.truncate(), Rig::node_parent(bone).unwrap_or(bone));
            let mut pivot = limb.map_or(Vec3::ZERO, |it| it.for_nodes().1);
            let is_ours = is_namesake(name, bone);
            if let Some(arm) =
                model.chain(parent.name(), motion).filter(|_| bone.is_grip() && is_ours)
            {
                // Its place on the arm tells which item's pivot the file was made with.
                let from_shoulder = (place - arm.matrix(None).w_axis.truncate()).as_vec3();
                let in_view = rig.node_at_rest(parent, pivot).w_axis.truncate() + from_shoulder;
                pivot = rig.node_at_rest(bone, Vec3::ZERO).inverse().transform_point3(in_view);
            }
            // Another rig's hand stands for the fist, and its prop keeps its place on that hand.
            let fist = limb.filter(|_| !bone.is_grip() && !is_ours).map(|it| it.fist());
            let ours = fist.unwrap_or(rig.node_at_rest(bone, pivot).w_axis.truncate()).as_dvec3();
            let own = DMat4::from_translation(ours) * turn * DMat4::from_translation(-place);
            let before =
                of.get(&parent).filter(|_| bone.is_grip() && !is_ours).map_or(own, |it| it.before);
            let after = (before * theirs).inverse() * rig.node_at_rest(bone, pivot).as_dmat4();
            of.insert(bone, Follower { chain, before, after, pivot });
        }
        Self { rig, of }
    }

    /// The space that a bone's node is in.
    fn parent(&self, bone: Bone, pivot: Vec3, seconds: f32) -> DMat4 {
        let parent = Rig::node_parent(bone).map_or(DMat4::IDENTITY, |it| self.in_view(it, seconds));
        bone.side()
            .filter(|_| bone.is_grip())
            .map_or(parent, |side| parent * self.rig.hand_node(side, pivot).as_dmat4())
    }

    fn in_view(&self, bone: Bone, seconds: f32) -> DMat4 {
        match self.of.get(&bone) {
            Some(it) => it.before * it.chain.matrix(Some(seconds)) * it.after,
            None => {
                self.parent(bone, Vec3::ZERO, seconds)
                    * self
                        .rig
                        .node(bone, &Pose::rest(Convention::V2), Vec3::ZERO)
                        .matrix()
                        .as_dmat4()
            }
        }
    }

    fn node(&self, bone: Bone, pivot: Vec3, seconds: f32) -> Placing {
        let local = self.parent(bone, pivot, seconds).inverse() * self.in_view(bone, seconds);
        let (scale, rotation, position) = local.to_scale_rotation_translation();
        Placing {
            rotation: rotation.normalize().as_quat(),
            position: position.as_vec3(),
            scale: scale.as_vec3(),
        }
    }

    fn times(&self, bone: Bone) -> BTreeSet<Time> {
        let lineage = std::iter::successors(Some(bone), |&it| Rig::node_parent(it))
            .filter_map(|it| self.of.get(&it));
        lineage
            .flat_map(|it| it.chain.times())
            .filter_map(|it| Time::rounded(it.into()))
            .chain([Time::ZERO])
            .collect()
    }
}

/// Gives a clip close, straight keys in its own convention. Each bone's angles start near those of `like`.
pub(super) fn trace(
    (model, motion): (&Model, &Motion),
    (clip, like): (&mut Clip, Option<&Clip>),
    options: &ImportOptions,
    (version, progress): (Version, &Progress),
) -> Result<(), BakeError> {
    let followers = Followers::new(model, motion, options, Rig::of(version));
    let tolerance = Tolerance::from_degrees(TRACE).unwrap_or_default();
    for (&bone, &Follower { pivot, .. }) in &followers.of {
        let (rig, ids) = (followers.rig, Channel::ALL.map(|it| bone.track(it)));
        let start = like.map_or(Vec3::ZERO, |it| it.sample_source(ids[0], Time::ZERO, version));
        let value = |time: Time, last: Option<(Convention, [Vec3; 3])>| {
            let (node, convention) =
                (followers.node(bone, pivot, time.seconds()), clip.convention_at(time));
            (
                convention,
                rig.values_of(bone, (node, pivot), convention, last.map_or(start, |it| it.1[0])),
            )
        };
        let is_between = |[(_, from), (_, to)]: [(Convention, [Vec3; 3]); 2],
                          share,
                          (convention, probe): (_, [Vec3; 3])| {
            let is_near = |nth: usize| {
                rig.distance(ids[nth], convention, from[nth].lerp(to[nth], share), probe[nth])
                    <= tolerance.of(ids[nth].channel)
            };
            (to[0] - from[0]).abs().max_element() <= LONGEST_STEP && (0..3).all(is_near)
        };
        let samples = sampled((bone, &followers.times(bone)), value, is_between, progress)?;
        for (nth, id) in ids.into_iter().enumerate() {
            if samples
                .iter()
                .all(|(_, (_, it))| it[nth].abs_diff_eq(clip.rest(id), tolerance.of(id.channel)))
            {
                continue;
            }
            let key = |&(time, (_, values)): &(Time, (_, [Vec3; 3]))| {
                Some(Key::new(time, Vector::rounded(values[nth])?))
            };
            *clip.track_mut(id) =
                samples.iter().map(key).collect::<Option<_>>().ok_or(BakeError::TooMuchWork(id))?;
        }
    }
    Ok(())
}

/// With as few keys on some channels as keep their motion.
pub(super) fn simplified(
    clip: &Clip,
    tracks: &[TrackId],
    (version, progress): (Version, &Progress),
) -> Result<Clip, BakeError> {
    let keys = tracks.iter().map(|&id| (id, clip.track(id).keys().map(Key::time).collect()));
    let tolerance = Tolerance::from_degrees(SIMPLIFY).unwrap_or_default();
    Ok(tidy(clip, keys, Tidying::Simplify(tolerance), version, progress)?.0)
}
