//! Which arms follow a clip, and what each hand shows, for a player whose off hand is empty.

use super::Timing;
use crate::clip::{Bone, Clip, Lane, Moment, Pose, Side};
use crate::rig::{Item, Limb, Rig};
use crate::{Time, Version, token};

/// The real seconds in which a clip takes an arm's tuning away.
const TUNING_FADE: f64 = 0.18;

/// What a preview must be told, as a clip alone does not fix the picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Staging {
    /// The player's main arm, which is the one that acts.
    pub acting: Side,
    /// What that hand holds.
    pub item: Option<&'static Item>,
    /// Plays the other arm's keys even where the game would not, so that they can be edited.
    pub moves_both_arms: bool,
    /// The release of the mod to follow.
    pub version: Version,
}

/// A clip at one moment, ready to be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pose: Pose,
    hands: [Hand; 2],
}

/// One hand of a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hand {
    /// What it shows.
    pub item: Option<&'static Item>,
    /// How far that item is into its use animation; 0 is idle.
    pub stage: usize,
    /// Whether the game plays this arm's keys.
    pub follows_clip: bool,
    /// Whether the game draws this arm.
    pub is_drawn: bool,
    /// How much of the bare hand's arm tuning is left.
    bare_weight: f32,
}

impl Default for Staging {
    fn default() -> Self {
        let (item, version) = (Item::all().first(), Version::default());
        Self { acting: Side::Right, item, moves_both_arms: false, version }
    }
}

impl Frame {
    /// Plays a clip's keys and tokens.
    pub fn of(clip: &Clip, moment: Moment, staging: &Staging, timing: &Timing) -> Self {
        let tokens = Tokens { clip, now: moment.time() };
        let is_dual = tokens.is_active(token::DUAL_HANDED);
        let real_since = |time: Time| {
            timing.real_seconds(moment.time().as_f64()) - timing.real_seconds(time.as_f64())
        };
        let in_use = staging.item.filter(|item| item.has_use_animation());
        let item = in_use.or_else(|| tokens.shown_item(staging.acting, staging.item));
        let stage = in_use.zip(tokens.use_animation_start());
        let keeps_tuning = tokens.is_active("keep_arm_tuning");
        let acting = Hand {
            item,
            stage: stage.map_or(0, |(item, start)| item.stage_after(real_since(start) as f32)),
            follows_clip: true,
            is_drawn: true,
            bare_weight: match staging.item {
                None if keeps_tuning && !tokens.is_active("disable_arm_tuning") => 1.0,
                None => (1.0 - real_since(Time::ZERO) / TUNING_FADE).clamp(0.0, 1.0) as f32,
                Some(_) => 0.0,
            },
        };
        let is_hidden = tokens.last("hide_offhand_if_empty") > tokens.last("show_offhand_if_empty");
        let other = Hand {
            item: tokens.shown_item(staging.acting.opposite(), None),
            stage: 0,
            follows_clip: is_dual,
            is_drawn: is_dual && !is_hidden,
            bare_weight: 0.0,
        };

        let mut pose = clip.sample(moment, staging.version);
        if !is_dual && !staging.moves_both_arms {
            let idle = Some(staging.acting.opposite());
            Bone::ALL
                .into_iter()
                .filter(|bone| bone.side() == idle)
                .for_each(|bone| pose.reset(bone));
        }
        Self { pose, hands: staging.acting.pick([acting, other], [other, acting]) }
    }

    /// The pose that is drawn.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// The pose, to try values that are not keyed.
    pub fn pose_mut(&mut self) -> &mut Pose {
        &mut self.pose
    }

    /// One of the hands.
    pub fn hand(&self, side: Side) -> &Hand {
        &self.hands[side as usize]
    }

    /// One arm with its tuning, on a rig.
    pub fn limb<'a>(&'a self, rig: &'a Rig, side: Side) -> Limb<'a> {
        let hand = self.hand(side);
        let limb = rig.limb(side, &self.pose).bare(hand.bare_weight);
        hand.item.map_or(limb, |item| limb.holding(item))
    }
}

/// A clip's tokens up to a time.
struct Tokens<'a> {
    clip: &'a Clip,
    now: Time,
}

impl Tokens<'_> {
    fn is_active(&self, word: &str) -> bool {
        self.clip.active_from(word) <= self.now.seconds()
    }

    fn last(&self, word: &str) -> Option<Time> {
        let past =
            self.clip.markers(Lane::Events).iter().take_while(|event| event.time <= self.now);
        past.filter(|event| token::is(&event.text, word)).last().map(|event| event.time)
    }

    fn use_animation_start(&self) -> Option<Time> {
        let (start, suppress) = ("start_mesh_animation", "suppress_mesh_animation");
        if [start, suppress].iter().all(|word| self.clip.active_from(word) == f32::INFINITY) {
            return Some(Time::ZERO);
        }
        self.last(start).filter(|&time| Some(time) >= self.last(suppress))
    }

    fn shown_item(&self, side: Side, own: Option<&'static Item>) -> Option<&'static Item> {
        let effects = self.clip.effects().iter().map(|text| (None, text));
        let past =
            self.clip.markers(Lane::Events).iter().take_while(|event| event.time <= self.now);
        let tokens = effects.chain(past.map(|event| (Some(event.time), &event.text)));
        let infix = side.pick("right_switch_item", "left_switch_item");
        let changes = tokens.filter_map(|(time, text)| {
            let token = token::recognise(text)?;
            let (verb, _) = token.kind.word.split_once(infix)?;
            let item = (verb != "hide_").then(|| Item::resembling(token.argument).or(own));
            // At one time, hiding and showing come after switching, however they are written.
            Some(((time, !verb.is_empty()), item.flatten()))
        });
        changes.max_by_key(|(order, _)| *order).map_or(own, |(_, item)| item)
    }
}
