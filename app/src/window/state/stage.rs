//! What the preview shows beside the clip itself: who holds what, and how fast it goes.

use haymaker_core::clip::{Bone, Clip, Side};
use haymaker_core::pack::{Binding, Target};
use haymaker_core::playback::{DEFAULT_SPEED_SETTING, Frame, Staging, Timing};
use haymaker_core::rig::Item;

use super::{PlaybackSpeed, Preferences, Studio};
use crate::timing;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stage {
    pub(crate) acting: Side,
    pub(crate) item: Option<&'static Item>,
}

impl Stage {
    pub(crate) fn staging(self, preferences: &Preferences) -> Staging {
        let mut staging = Staging::default();
        (staging.acting, staging.item, staging.version) =
            (self.acting, self.item, preferences.version());
        staging
    }

    /// A guess from the clip's name, its keys and the rules that play it.
    pub(crate) fn for_clip(clip: &Clip, bindings: &[Binding]) -> Self {
        let keys_only_left = clip.has_keys(Bone::LeftArm) && !clip.has_keys(Bone::RightArm);
        let guess = if keys_only_left { Side::Left } else { Side::Right };
        let acting = Side::split_name(clip.name()).map_or(guess, |(_, side)| side);
        let targets = bindings.iter().map(|binding| &binding.rule.target);
        let is_bare = |target: &Target| target.name() == "EMPTY_HAND";
        // Of several items that share a clip, the first stand-in is the most telling.
        let by_rule = Item::all().iter().find(|&item| {
            targets.clone().any(|target| Item::resembling(target.name()) == Some(item))
        });
        let by_name = || clip.name().split('_').find_map(Item::resembling);
        let fallback = || Item::all().first().filter(|_| !targets.clone().any(is_bare));
        Self { acting, item: by_rule.or_else(by_name).or_else(fallback) }
    }
}

impl Studio {
    pub(crate) fn stage(&self) -> Stage {
        self.chosen_stage.unwrap_or(self.guessed_stage)
    }

    /// How the game times the open clip, at the default speed setting.
    pub(crate) fn timing(&self, clip: &Clip) -> Timing {
        timing::under_rules(clip, &self.bindings, DEFAULT_SPEED_SETTING)
    }

    /// The timing that playback follows, and how much of each real second passes for it.
    pub(super) fn preview_timing(&self, clip: &Clip, preferences: &Preferences) -> (Timing, f64) {
        match preferences.speed {
            PlaybackSpeed::Game => (self.timing(clip), 1.0),
            PlaybackSpeed::Half => (self.timing(clip), 0.5),
            PlaybackSpeed::Quarter => (self.timing(clip), 0.25),
            PlaybackSpeed::ClipTime => (Timing::constant(1.0), 1.0),
        }
    }

    /// What the views draw now.
    pub(crate) fn frame(&self, clip: &Clip, preferences: &Preferences) -> Frame {
        let stage = self.stage();
        let mut staging = stage.staging(preferences);
        // An arm that is being posed has to move, even if the game would leave it alone.
        staging.moves_both_arms = self.bone().side() == Some(stage.acting.opposite());
        let mut frame = Frame::of(clip, self.playhead.moment(clip), &staging, &self.timing(clip));
        for (&track, &value) in &self.unkeyed {
            frame.pose_mut()[track] = value;
        }
        // These have nothing of their own to hide, so it is their motion that goes.
        for bone in
            [Bone::Camera, Bone::Body].into_iter().filter(|&bone| self.flags.is_hidden(bone))
        {
            frame.pose_mut().reset(bone);
        }
        frame
    }
}
