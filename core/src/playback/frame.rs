//! A clip at one moment, ready to be drawn.

use std::sync::Arc;

use super::{Activity, Fit, Held, Staging};
use crate::clip::{Convention, Emote, Pose};
use crate::rig::{Limb, Rig, Tuning};
use crate::skeleton::{Bone, Side, TrackId};

/// The real seconds in which the arms return to rest after a clip.
pub const RETURN_SECONDS: f64 = 0.504;
/// The real seconds in which a clip takes an arm's tuning away, and in which that comes back.
pub(super) const TUNING_FADES: [f64; 2] = [0.18, 0.48];

/// The arms and their items at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub(super) rig: Rig,
    pub(super) pose: Pose,
    pub(super) hands: [Hand; 2],
    /// What is seen in place of the arms, in a frame of an emote.
    pub(super) figure: Option<Arc<Emote>>,
}

/// One hand of a [`Frame`].
#[derive(Clone, Debug, PartialEq)]
pub struct Hand {
    pub item: Option<Held>,
    /// What the player does with that item.
    pub usage: Usage,
    /// Whether the game plays this arm's keys.
    pub follows_clip: bool,
    /// Whether the game draws this arm.
    pub is_drawn: bool,
    /// How much of the arm's tuning is in force, from 0 to 1.
    pub tuning_weight: f32,
    /// Whether that is on its way down.
    pub(super) is_fading: bool,
    pub(super) item_tuning: Tuning,
    pub(super) fit: Fit,
    pub(crate) activity: Activity,
}

/// An item's own use animation, such as a bow bending.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Usage {
    #[default]
    Idle,
    /// It is in use, but shows its idle model.
    HeldBack,
    /// A crossbow has its arrow in it.
    Loaded,
    Running {
        /// For this many real seconds.
        seconds: f32,
        /// How far a crossbow is loaded, from 0 to 1.
        charge: f32,
    },
}

impl Frame {
    /// With each arm at rest whose keys the game ignores.
    #[must_use]
    pub fn as_played(mut self) -> Self {
        for bone in Bone::ALL {
            if bone.side().is_some_and(|side| !self.hand(side).follows_clip) {
                self.pose.reset(bone);
            }
        }
        self
    }
    /// The player with no clip playing.
    pub fn at_rest(staging: &Staging) -> Self {
        let hand = |side| {
            let item = staging.cast.item_of(side);
            let fit = staging.fit(item, side);
            let is_drawn = side == staging.cast.main_arm || item.is_some();
            Hand {
                item: item.cloned(),
                usage: Usage::Idle,
                follows_clip: false,
                is_drawn,
                tuning_weight: 1.0,
                is_fading: false,
                item_tuning: fit.item,
                activity: Activity::default(),
                fit,
            }
        };
        Self {
            rig: staging.rig,
            pose: Pose::rest(Convention::V2),
            hands: Side::BOTH.map(hand),
            figure: None,
        }
    }

    /// What shows some real seconds after a clip has ended on this frame. The blend is that of
    /// Punchy! 2.6, and so approximate. An emote or an item clip stays as it is.
    #[must_use]
    pub fn returning(&self, staging: &Staging, seconds: f64) -> Self {
        if self.figure.is_some() || Side::BOTH.into_iter().any(|side| self.poses_parts(side)) {
            return self.clone();
        }
        let mut frame = Self::at_rest(staging);
        let left = (seconds / RETURN_SECONDS).clamp(0.0, 1.0) as f32 - 1.0;
        let weight =
            if staging.blending.skips_out { 0.0 } else { -2.9 * left.powi(3) - 1.9 * left.powi(2) };
        frame.pose = self.rig.blend(&Pose::rest(self.pose.convention()), &self.pose, weight);
        for (hand, last) in frame.hands.iter_mut().zip(&self.hands) {
            hand.tuning_weight = (last.tuning_weight + (seconds / TUNING_FADES[1]) as f32).min(1.0);
            hand.activity = Activity { is_over: true, ..last.activity.later(seconds as f32) };
        }
        frame
    }

    /// With the items' parts some real seconds further on.
    #[must_use]
    pub fn with_parts_after(mut self, seconds: f64) -> Self {
        self.hands.iter_mut().for_each(|hand| hand.activity = hand.activity.later(seconds as f32));
        self
    }

    /// With what the acting hand's item does. The other one idles.
    pub(crate) fn with_activity(mut self, acting: Side, activity: Activity) -> Self {
        self.hands[acting as usize].activity = activity;
        self.hands[acting.opposite() as usize].activity =
            Activity { clock: activity.clock, ..Activity::default() };
        self
    }

    /// Whether its pose is that of the parts of one hand's item too.
    pub fn poses_parts(&self, side: Side) -> bool {
        self.hand(side).activity.is_posed
    }

    /// Mixes the arms' tuning from frames with weights. What those fall short of 1 is rest.
    pub(crate) fn blend_tuning(&mut self, parts: impl Iterator<Item = (Self, f32)>) {
        self.hands.iter_mut().for_each(|hand| hand.tuning_weight = 1.0);
        for (part, weight) in parts {
            self.hands.iter_mut().zip(&part.hands).for_each(|(hand, other)| {
                hand.tuning_weight -= weight * (1.0 - other.tuning_weight)
            });
        }
    }

    /// Adds a share of another frame's motion. With `leads`, that also says what the hands show.
    pub(crate) fn add_layer(&mut self, layer: &Self, weight: f32, leads: bool) {
        for id in TrackId::all() {
            let value = self.rig.convert(
                id,
                layer.pose[id],
                layer.pose.convention(),
                self.pose.convention(),
            );
            self.pose[id] += (value - id.channel.rest()) * weight;
        }
        for (hand, other) in self.hands.iter_mut().zip(&layer.hands).filter(|_| leads) {
            *hand = Hand { tuning_weight: hand.tuning_weight, ..other.clone() };
        }
    }

    pub(crate) fn limit_tuning(&mut self, other: &Self) {
        for (hand, other) in self.hands.iter_mut().zip(&other.hands) {
            hand.tuning_weight = hand.tuning_weight.min(other.tuning_weight);
        }
    }

    /// With one hand's item in the other hand too, as a token would put it there.
    pub(crate) fn with_item_in_both(&self, staging: &Staging, side: Side) -> Self {
        let (mut frame, item) = (self.clone(), self.hand(side).item.clone());
        let other = &mut frame.hands[side.opposite() as usize];
        (other.item_tuning, other.item) = (staging.fit(item.as_ref(), side.opposite()).item, item);
        frame
    }

    pub fn figure(&self) -> Option<&Emote> {
        self.figure.as_deref()
    }

    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// The pose, to try values that are not keyed.
    pub fn pose_mut(&mut self) -> &mut Pose {
        &mut self.pose
    }

    pub fn drawn_sides(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.hand(side).is_drawn)
    }

    pub fn hand(&self, side: Side) -> &Hand {
        &self.hands[side as usize]
    }

    /// One arm with its tuning. One that the game does not draw has none, so that it shows its keys.
    pub fn limb(&self, side: Side) -> Limb<'_> {
        let hand = self.hand(side);
        let weight = if hand.is_drawn { hand.tuning_weight } else { 0.0 };
        let arm = hand.fit.global_arm.plus(hand.fit.arm, weight);
        self.rig.limb(side, &self.pose).tuned(hand.item_tuning, arm)
    }
}
