//! Motion that is worked out on top of a bone's keys. Like eases it is source, and is baked.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Not, RangeInclusive};
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::effect::bound;
use super::{Clip, Effect, Grasp, Key, LoopMode, Moment, Offsets, Spin};
use crate::easing::smoothstep;
use crate::molang::Simulation;
use crate::skeleton::{Bone, Channel, Side, TrackId};
use crate::{Time, Version};

/// One effect on one bone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    #[serde(skip, default = "any_bone")]
    pub bone: Bone,
    #[serde(flatten)]
    pub effect: Effect,
    /// The clip seconds between which it acts in full; with none, it does throughout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<[f32; 2]>,
    /// The seconds in which it eases in before its range, and out after it.
    pub fade: [f32; 2],
    /// 1 is in full.
    pub strength: f32,
    /// Layers with one number are parts of one, on several bones. They share their timing, their
    /// strength and their switches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<u16>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_muted: bool,
    /// While any layer is solo, the others are silent. Holds go on.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_solo: bool,
    /// The id of the item that a hold was fitted to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
}

/// The source of a clip that is not on its keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tools {
    /// In the order of their bones.
    pub(crate) layers: Vec<Layer>,
    pub(crate) has_linked_ends: bool,
    /// The clip that this one is the other hand's copy of.
    pub(crate) original: Option<String>,
    pub(crate) simulation: Arc<Simulation>,
    pub(crate) pose_names: BTreeMap<Time, String>,
    pub(crate) pins: BTreeSet<Time>,
}

fn any_bone() -> Bone {
    Bone::Body
}

impl Layer {
    /// An effect at full strength throughout.
    pub fn new(bone: Bone, effect: Effect) -> Self {
        Self {
            bone,
            effect,
            range: None,
            fade: [0.1; 2],
            strength: 1.0,
            group: None,
            is_muted: false,
            is_solo: false,
            item: None,
        }
    }

    pub(crate) fn spin(&self) -> Option<Spin> {
        if let Effect::Spin(spin) = self.effect { Some(spin) } else { None }
    }

    pub(crate) fn grasp(&self) -> Option<Grasp> {
        match self.effect {
            Effect::GripLock(grasp) | Effect::Handover(grasp) => Some(grasp),
            _ => None,
        }
    }

    /// The keys of a pose layer.
    pub fn offsets(&self) -> Option<&Offsets> {
        if let Effect::Pose { keys } = &self.effect { Some(keys) } else { None }
    }

    /// The hand that [`Self::item`] belongs to.
    pub fn side_of_item(&self) -> Option<Side> {
        let is_own = matches!(self.effect, Effect::ItemLock(_) | Effect::Toss { .. });
        self.bone.side().map(|side| if is_own { side } else { side.opposite() })
    }

    /// Whether it changes a channel, unless it is silent.
    pub(crate) fn drives(&self, id: TrackId) -> bool {
        id.bone == self.bone && self.effect.changes(id.channel)
    }

    pub fn range_in(&self, clip: &Clip) -> [f32; 2] {
        self.range.unwrap_or([0.0, clip.length().seconds().max(0.0)])
    }

    /// Whether it comes before its range and goes after it.
    pub fn fades_outside(&self) -> bool {
        !matches!(self.effect, Effect::Pivot { .. } | Effect::Spin(_) | Effect::Toss { .. })
    }

    /// Its range with the fades, which never reach outside the clip.
    pub fn reach_in(&self, clip: &Clip) -> [f32; 2] {
        let [start, end] = self.range_in(clip);
        let [fade_in, fade_out] = match self.effect {
            _ if !self.fades_outside() => [0.0; 2],
            Effect::ItemLock(_) => [0.0, self.fade[1]],
            _ => self.fade,
        };
        let last = clip.length().seconds().max(end);
        [(start - fade_in).max(0.0), (end + fade_out).min(last)]
    }

    /// How much of it acts at a time.
    pub(crate) fn weight(&self, clip: &Clip, seconds: f32) -> f32 {
        let ([start, end], [first, last]) = (self.range_in(clip), self.reach_in(clip));
        let share = match seconds {
            _ if (start..=end).contains(&seconds) => 1.0,
            _ if seconds <= first || seconds >= last => 0.0,
            _ if seconds < start => (seconds - first) / (start - first),
            _ => (last - seconds) / (last - end),
        };
        self.strength * smoothstep(share)
    }

    /// The grip locks that it comes to. A handover is a short one at each end that lies inside the clip.
    pub(crate) fn locks(&self, clip: &Clip) -> Vec<Self> {
        let ([start, end], [before, after]) = (self.range_in(clip), self.fade);
        let room = (end - start) / 2.0;
        let meeting = |grasp, (time, fade)| Self {
            effect: Effect::GripLock(grasp),
            range: Some([time; 2]),
            fade,
            ..self.clone()
        };
        match self.effect {
            Effect::GripLock(_) => vec![self.clone()],
            Effect::Handover(grasp) => {
                [(start, [before, after.min(room)]), (end, [before.min(room), after])]
                    .into_iter()
                    .filter(|&(time, _)| 0.0 < time && time < clip.length().seconds())
                    .map(|it| meeting(grasp, it))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The strengths that it can have.
    pub fn strengths(&self) -> RangeInclusive<f32> {
        match self.effect {
            Effect::Pivot { .. } | Effect::GripLock(_) | Effect::ItemLock(_) => 0.0..=1.0,
            Effect::Spin(_) | Effect::Toss { .. } | Effect::Handover(_) | Effect::Taken { .. } => {
                1.0..=1.0
            }
            _ => 0.0..=4.0,
        }
    }

    /// The layer with each number in its bounds; `None` if one is not finite, or if the effect is
    /// not for this bone.
    pub(crate) fn checked(mut self) -> Option<Self> {
        let (least, most) = self.strengths().into_inner();
        bound(&mut self.strength, least, most)?;
        let least_fade = if self.spin().is_some() { 0.0 } else { 0.01 };
        self.fade.iter_mut().try_for_each(|fade| bound(fade, least_fade, 60.0))?;
        if let Some([start, end]) = &mut self.range {
            bound(start, 0.0, 1e5)?;
            bound(end, *start, 1e5)?;
        }
        self.effect.check()?;
        self.effect.suits(self.bone).then_some(self)
    }

    /// The same for the other hand.
    pub(crate) fn mirrored(&self) -> Self {
        let mut mirrored = Self { bone: self.bone.opposite(), ..self.clone() };
        mirrored.effect.mirror();
        mirrored
    }

    /// With its range and its keys at other times.
    pub(crate) fn retimed(&self, moved: impl Fn(Time) -> Time) -> Option<Self> {
        let moved = |seconds| Time::new(seconds).map_or(seconds, |time| moved(time).seconds());
        let range = self.range.map(|it| it.map(moved)).map(|[a, b]| [a.min(b), a.max(b)]);
        let mut layer = Self { range, ..self.clone() };
        if let Effect::Pose { keys } = &mut layer.effect {
            keys.retime(moved);
        }
        layer.checked()
    }
}

impl Tools {
    /// Puts a layer after the others of its bone, and returns its place.
    pub(crate) fn insert(&mut self, layer: Layer) -> usize {
        let index = self.layers.partition_point(|other| other.bone <= layer.bone);
        self.layers.insert(index, layer);
        index
    }
}

impl Clip {
    pub fn layers(&self) -> &[Layer] {
        &self.tools.layers
    }

    /// The places of a layer's parts, its own among them.
    pub fn parts_of(&self, index: usize) -> Vec<usize> {
        let (layers, group) = (self.layers(), self.layers().get(index).and_then(|it| it.group));
        let is_part =
            |&other: &usize| other == index || (group.is_some() && layers[other].group == group);
        (0..layers.len()).filter(is_part).collect()
    }

    /// A number that no layer has as its group.
    pub(crate) fn free_group(&self) -> Option<u16> {
        (1..=u16::MAX).find(|&number| self.layers().iter().all(|it| it.group != Some(number)))
    }

    /// Whether one of its layers is neither muted nor silenced by a solo.
    pub fn is_active(&self, layer: &Layer) -> bool {
        let is_silenced = || self.layers().iter().any(|it| it.is_solo && !it.is_muted);
        !layer.is_muted && (layer.is_solo || layer.effect.is_hold() || !is_silenced())
    }

    pub(crate) fn active_layers(&self, bone: Bone) -> impl Iterator<Item = &Layer> + Clone {
        self.layers().iter().filter(move |layer| layer.bone == bone && self.is_active(layer))
    }

    /// The active layers that change a channel.
    pub(crate) fn layers_on(&self, id: TrackId) -> impl Iterator<Item = &Layer> + Clone {
        self.active_layers(id.bone).filter(move |layer| layer.drives(id))
    }

    /// The hand whose holds follow the other. Only one can.
    pub(crate) fn following_side(&self) -> Option<Side> {
        self.layers().iter().find(|it| it.effect.follows_other_hand())?.bone.side()
    }

    /// Whether a hand's item is in the air or on the other item, so that its grip's keys show nothing.
    pub fn is_item_loose(&self, side: Side, time: Time) -> bool {
        self.active_layers(side.grip()).any(|layer| {
            let [start, end] = layer.range_in(self);
            matches!(layer.effect, Effect::Toss { .. } | Effect::ItemLock(_))
                && (start + 1e-4..end - 1e-4).contains(&time.seconds())
        })
    }

    /// Whether its last pose is kept the same as its first, and the way through them smooth.
    pub fn has_linked_ends(&self) -> bool {
        self.tools.has_linked_ends
    }

    /// The name of the clip that this one follows, as its copy for the other hand.
    pub fn original(&self) -> Option<&str> {
        self.tools.original.as_deref()
    }

    /// Whether a channel is baked, from eases, handles, layers, linked ends or full Molang.
    pub fn has_source(&self, id: TrackId) -> bool {
        (self.format.is_baked && self.track(id).has_shapes()) || self.is_driven(id)
    }

    /// Whether a channel is baked all along, and not only between shaped keys.
    pub(crate) fn is_driven(&self, id: TrackId) -> bool {
        self.is_layered(id) || (self.track(id).has_full_molang() && self.format.is_baked)
    }

    /// Whether a channel plays more than its keys say.
    fn is_layered(&self, id: TrackId) -> bool {
        self.layers_on(id).next().is_some() || self.has_smoothed_seam(id)
    }

    /// An expression is left to close its own loop, as smoothing would turn it into numbers.
    pub(crate) fn has_smoothed_seam(&self, id: TrackId) -> bool {
        self.has_linked_ends()
            && self.loop_mode == LoopMode::Loop
            && id.channel != Channel::Visible
            && self.track(id).len() > 1
            && !self.track(id).keys().any(Key::has_expression)
    }

    /// What layers and linked ends add to a channel's keys at a time.
    pub fn offset_by_layers(&self, id: TrackId, time: Time, version: Version) -> Vec3 {
        if !self.is_layered(id) || self.baked(id).is_none() {
            return Vec3::ZERO;
        }
        self.sample_track(id, Moment::at(time), version) - self.sample_source(id, time, version)
    }
}
