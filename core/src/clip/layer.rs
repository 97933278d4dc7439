//! Motion that is worked out on top of a bone's keys. Like eases it is source, and is baked.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Clip, Key, LoopMode, Moment, Vector};
use crate::molang::Simulation;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

/// One effect on one bone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
}

/// What a [`Layer`] does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    Wave {
        /// The channel that it is added to.
        channel: Channel,
        /// How far each axis swings to either side.
        size: Vec3,
        /// How many times it swings there and back in the layer's range.
        cycles: u16,
        /// Where in its cycle it starts, in degrees.
        phase: f32,
    },
    /// Smooth noise, which is always the same for one seed.
    Shake {
        /// The channel that it is added to.
        channel: Channel,
        /// How far each axis strays at most.
        size: Vec3,
        /// Changes of direction in a clip second.
        rate: f32,
        seed: u32,
    },
    /// A grip's item trails its arm on a spring.
    Lag {
        /// About how many clip seconds it is behind.
        delay: f32,
        /// From 0 to 1: how much it swings past when the arm stops.
        overshoot: f32,
    },
    /// From one position key to the next, this point goes straight, however the bone turns.
    Pivot {
        /// In model units, along the bone's own axes.
        point: Vec3,
    },
    /// An arm's fist stays on the other hand's item.
    GripLock(Grasp),
    /// The bone goes from key to key by the shortest turn, and makes whole turns on top of that.
    Spin(Spin),
}

/// Whole turns of a bone. The layer's fades lie inside its range: it speeds up and slows down in them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spin {
    /// In the bone's own axes, like the point.
    pub axis: Vec3,
    /// What it turns about, in model units.
    pub point: Vec3,
    /// Right-handed ones are positive.
    pub turns: i16,
}

/// Where a fist is on the other hand's item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grasp {
    /// The fist, in model units along the item's axes.
    pub(crate) hold: Vec3,
    /// The arm's rotation, from the item's.
    pub(crate) turn: Quat,
    /// The pivot that the item's tuning gives its grip.
    pub(crate) item_pivot: Vec3,
    /// Whether the arm turns with the item. If not, it reaches there from where its keys put it.
    pub is_rigid: bool,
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
}

fn any_bone() -> Bone {
    Bone::Body
}

impl Layer {
    /// An effect at full strength throughout.
    pub fn new(bone: Bone, effect: Effect) -> Self {
        Self { bone, effect, range: None, fade: [0.1; 2], strength: 1.0 }
    }

    pub(crate) fn spin(&self) -> Option<Spin> {
        if let Effect::Spin(spin) = self.effect { Some(spin) } else { None }
    }

    /// Whether it changes a channel.
    pub(crate) fn drives(&self, id: TrackId) -> bool {
        id.bone == self.bone
            && match self.effect {
                Effect::Wave { channel, .. } | Effect::Shake { channel, .. } => {
                    channel == id.channel
                }
                Effect::Lag { .. } => id.channel == Channel::Rotation,
                Effect::Pivot { .. } => id.channel == Channel::Position,
                Effect::GripLock(_) | Effect::Spin(_) => id.channel != Channel::Scale,
            }
    }

    pub fn range_in(&self, clip: &Clip) -> [f32; 2] {
        self.range.unwrap_or([0.0, clip.length().seconds().max(0.0)])
    }

    /// Its range with the fades, which never reach outside the clip.
    pub fn reach_in(&self, clip: &Clip) -> [f32; 2] {
        let [start, end] = self.range_in(clip);
        if matches!(self.effect, Effect::Pivot { .. } | Effect::Spin(_)) {
            return [start, end];
        }
        let last = clip.length().seconds().max(end);
        [(start - self.fade[0]).max(0.0), (end + self.fade[1]).min(last)]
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
        self.strength * share * share * (3.0 - 2.0 * share)
    }

    /// The layer with each number in its bounds; `None` if one is not finite, or if the effect is
    /// not for this bone.
    pub(crate) fn checked(mut self) -> Option<Self> {
        let bounded = |number: &mut f32, low: f32, high: f32| {
            *number = crate::number::tidy(number.clamp(low, high).into())?;
            Some(())
        };
        let sized = |vector: &mut Vec3| {
            *vector = Vector::rounded(vector.map(|it| it.clamp(-1e4, 1e4)))?.evaluate(0.0);
            Some(())
        };
        let is_share = matches!(self.effect, Effect::Pivot { .. } | Effect::GripLock(_));
        bounded(&mut self.strength, 0.0, if is_share { 1.0 } else { 4.0 })?;
        let least_fade = if self.spin().is_some() { 0.0 } else { 0.01 };
        self.fade.iter_mut().try_for_each(|fade| bounded(fade, least_fade, 60.0))?;
        if let Some([start, end]) = &mut self.range {
            bounded(start, 0.0, 1e5)?;
            bounded(end, *start, 1e5)?;
        }
        match &mut self.effect {
            Effect::Wave { channel: Channel::Visible, .. }
            | Effect::Shake { channel: Channel::Visible, .. } => return None,
            Effect::Wave { size, cycles, phase, .. } => {
                *cycles = (*cycles).clamp(1, 500);
                sized(size).and(bounded(phase, -360.0, 360.0))?;
            }
            Effect::Shake { size, rate, .. } => sized(size).and(bounded(rate, 0.1, 60.0))?,
            Effect::Lag { delay, overshoot } if self.bone.is_grip() => {
                bounded(delay, 0.01, 1.0).and(bounded(overshoot, 0.0, 1.0))?;
            }
            Effect::Pivot { point } => sized(point)?,
            Effect::Spin(Spin { axis, point, turns }) => {
                (*turns, self.strength) = ((*turns).clamp(-50, 50), 1.0);
                sized(axis).and(sized(point)).and(axis.try_normalize())?;
            }
            Effect::GripLock(grasp) if self.bone.side().is_some_and(|it| it.arm() == self.bone) => {
                sized(&mut grasp.hold).and(sized(&mut grasp.item_pivot))?;
                if (grasp.turn.length() - 1.0).abs() >= 0.01 || grasp.turn.is_nan() {
                    return None;
                }
            }
            Effect::Lag { .. } | Effect::GripLock(_) => return None,
        }
        Some(self)
    }

    /// The same for the other hand.
    pub(crate) fn mirrored(mut self) -> Self {
        let across = |point: &mut Vec3| point.x = 0.0 - point.x;
        match &mut self.effect {
            Effect::Wave { channel, size, .. } | Effect::Shake { channel, size, .. } => {
                *size = *size * Vector::rest(Channel::Scale).mirrored(*channel).evaluate(0.0) + 0.0;
            }
            Effect::Lag { .. } => {}
            Effect::Pivot { point } => across(point),
            Effect::Spin(Spin { axis, point, .. }) => {
                across(point);
                *axis = Vec3::new(axis.x, 0.0 - axis.y, 0.0 - axis.z);
            }
            Effect::GripLock(Grasp { hold, turn, item_pivot, .. }) => {
                across(hold);
                across(item_pivot);
                *turn = Quat::from_xyzw(turn.x, 0.0 - turn.y, 0.0 - turn.z, turn.w);
            }
        }
        Self { bone: self.bone.opposite(), ..self }
    }
}

impl Clip {
    /// Its waves, shakes, lags, pivots, spins and grip locks.
    pub fn layers(&self) -> &[Layer] {
        &self.tools.layers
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
        self.format.is_baked && (self.track(id).has_shapes() || self.is_driven(id))
    }

    /// Whether a channel is baked all along, and not only between shaped keys.
    pub(crate) fn is_driven(&self, id: TrackId) -> bool {
        self.is_layered(id) || (self.track(id).has_full_molang() && self.format.is_baked)
    }

    /// Whether a channel plays more than its keys say.
    fn is_layered(&self, id: TrackId) -> bool {
        self.layers().iter().any(|layer| layer.drives(id)) || self.has_smoothed_seam(id)
    }

    /// An expression is left to close its own loop, as smoothing would turn it into numbers.
    pub(crate) fn has_smoothed_seam(&self, id: TrackId) -> bool {
        self.has_linked_ends()
            && self.loop_mode == LoopMode::Loop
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
