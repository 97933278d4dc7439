//! What the user should know about a conversion.

use std::fmt;

use crate::clip::{Clip, Key, LoopMode, Mode};
use crate::skeleton::{Bone, Channel, TrackId};

/// Something that a conversion could not keep, or that depends on the release of the mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    /// The channel's eases and handles would mean something else in the other layout.
    MadePlain(TrackId),
    /// The channel's expressions cannot be rewritten, and were baked.
    BakedExpressions(TrackId),
    /// Its expressions ran on while the clip held its last pose, which baked keys cannot.
    StillWhileHeld(TrackId),
    /// The bone's last keyframe was moved to the end, where Punchy! 2.6 plays it.
    MovedToEnd(Bone),
    /// A layer on the bone is switched off, and does not carry over.
    DroppedLayer(Bone),
    /// A grip is turned about X together with another axis.
    GripOrder,
    /// The left arm is keyed.
    LeftRestPose,
    Splines,
    Easings,
    Camera,
}

impl Remark {
    /// Whether expressions, eases or layers become plain keys.
    pub fn loses_source(self) -> bool {
        matches!(self, Self::MadePlain(_) | Self::BakedExpressions(_) | Self::DroppedLayer(_))
    }

    /// Whether it is about releases of the mod, rather than about what was done.
    pub fn is_about_versions(self) -> bool {
        self >= Self::GripOrder
    }

    pub(super) fn on_versions(clip: &Clip) -> Vec<Self> {
        let blends =
            clip.track_ids().flat_map(|id| clip.played(id).keys()).filter_map(|key| key.blend);
        let turns_on_two_axes = |key: &Key| {
            key.value()
                .evaluate(key.time().seconds())
                .to_array()
                .iter()
                .filter(|angle| **angle != 0.0)
                .count()
                > 1
        };
        let mut grips = [Bone::GripRight, Bone::GripLeft]
            .into_iter()
            .flat_map(|grip| clip.played(grip.track(Channel::Rotation)).keys());
        let found = [
            (grips.any(turns_on_two_axes), Self::GripOrder),
            (clip.has_keys(Bone::LeftArm), Self::LeftRestPose),
            (blends.clone().any(|blend| blend.mode == Mode::CatmullRom), Self::Splines),
            (blends.clone().any(|blend| blend.easing.is_some()), Self::Easings),
            (clip.has_keys(Bone::Camera), Self::Camera),
        ];
        found.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
    }

    pub(super) fn on_baked_expressions(clip: &Clip, id: TrackId) -> impl Iterator<Item = Self> {
        let had_any = clip.played(id).keys().any(Key::has_expression);
        let ran_on = clip.loop_mode() == LoopMode::Hold;
        [Some(Self::BakedExpressions(id)), ran_on.then_some(Self::StillWhileHeld(id))]
            .into_iter()
            .flatten()
            .filter(move |_| had_any)
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |id: &TrackId| format!("{} {}", id.bone.name(), id.channel.name());
        match self {
            Self::MadePlain(id) => write!(formatter, "the eases, handles and layers of {} become plain keys", name(id)),
            Self::BakedExpressions(id) => write!(formatter, "the expressions of {} become numbers", name(id)),
            Self::StillWhileHeld(id) => write!(formatter, "{} no longer moves while the last pose is held", name(id)),
            Self::MovedToEnd(bone) => write!(formatter, "the last keys of {} move to the end, where Punchy! 2.6 plays them", bone.name()),
            Self::DroppedLayer(bone) => write!(formatter, "a muted layer of {} is removed", bone.name()),
            Self::GripOrder => formatter.write_str("Punchy! 2.6 turns a V2 grip in another order, so there the item will differ"),
            Self::LeftRestPose => formatter.write_str("the left arm rests a little differently in Punchy! 2.6, so there it will differ slightly"),
            Self::Splines => formatter.write_str("Punchy! 2.6 plays a spline straight, except on V2 rotation"),
            Self::Easings => formatter.write_str("only Punchy! 3.1 reads easings; the motion is kept for the release that is previewed"),
            Self::Camera => formatter.write_str("in Punchy! 2.6, only a legacy camera track moves the world too"),
        }
    }
}
