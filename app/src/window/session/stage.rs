//! What the preview shows beside the clip itself: who holds what, and how fast it goes.

use std::collections::HashMap;
use std::sync::Arc;

use haymaker_core::clip::{Clip, ClipEntry, ClipId, Moment};
use haymaker_core::drop_later;
use haymaker_core::playback::{Cast, Frame, SETTING_RANGE, Staging, Take, Timing};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Side};

use super::Session;
use super::pack_stack::PackStack;
use crate::window::base::{PlaybackSpeed, Preferences};

pub(crate) struct Stage {
    /// What the user has chosen for a clip, in place of what the rules suggest.
    pub(super) chosen: HashMap<ClipId, Cast>,
    /// The arm that seemed to act when the clip was opened. Keying the other does not change it.
    pub(super) first_side: Side,
    staging: Arc<Staging>,
    /// What that was made from.
    made_for: Option<(Arc<PackStack>, Inputs)>,
}

type Inputs = (Option<ClipId>, Option<Cast>, f32, Rig);

impl Stage {
    pub(super) fn new(packs: &PackStack) -> Self {
        let staging =
            Arc::new(packs.stack.stage(Cast::holding(None), None, Rig::of(packs.stack.version())));
        Self { chosen: HashMap::new(), first_side: Side::Right, staging, made_for: None }
    }
}

impl PackStack {
    pub(crate) fn stage(&self, clip: &Clip, cast: Cast, user: &Preferences, rig: Rig) -> Staging {
        self.stack.stage(at_setting(cast, user), Some(clip), rig)
    }
}

fn at_setting(mut cast: Cast, preferences: &Preferences) -> Cast {
    cast.speed_setting =
        preferences.speed_setting.clamp(*SETTING_RANGE.start(), *SETTING_RANGE.end());
    cast
}

impl Session {
    pub(crate) fn refresh_staging(&mut self, preferences: &Preferences, rig: Rig) {
        let id = self.entry().map(ClipEntry::id);
        let chosen = id.and_then(|id| self.stage.chosen.get(&id));
        let inputs = (id, chosen.cloned(), preferences.speed_setting, rig);
        let is_current = |(packs, old): &(_, _)| Arc::ptr_eq(packs, &self.packs) && *old == inputs;
        let Some(clip) =
            self.clip().filter(|_| !self.stage.made_for.as_ref().is_some_and(is_current))
        else {
            return;
        };
        let cast = chosen.cloned().unwrap_or_else(|| {
            let mut cast = self.packs.stack.cast_for(clip);
            (cast.acting, cast.main_arm) = (self.stage.first_side, self.stage.first_side);
            cast
        });
        self.stage.staging =
            Arc::new(self.packs.stack.stage(at_setting(cast, preferences), Some(clip), rig));
        drop_later(self.stage.made_for.replace((Arc::clone(&self.packs), inputs)));
    }

    /// It is another `Arc` whenever it has been worked out again.
    pub(crate) fn staging(&self) -> &Arc<Staging> {
        &self.stage.staging
    }

    pub(crate) fn cast(&self) -> &Cast {
        self.stage.staging.cast()
    }

    /// The hand that is being worked on: that of the selected bone, or else the one that acts.
    pub(crate) fn hand(&self) -> Side {
        self.bone().side().unwrap_or(self.cast().acting)
    }

    pub(crate) fn take<'a>(&'a self, clip: &'a Clip) -> Take<'a> {
        Take::new(clip, &self.stage.staging).settled()
    }

    /// How the game times the open clip.
    pub(crate) fn timing(&self, clip: &Clip) -> Timing {
        self.take(clip).timing().clone()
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

    /// How the views get a frame from a take. A job can take it along.
    pub(crate) fn framer(&self) -> impl Fn(&Take<'_>, Moment) -> Frame + Send + use<> {
        // An arm that is being posed has to move, even if the game would leave it alone.
        let is_other = self.bone().side() == Some(self.cast().acting.opposite());
        // These have nothing of their own to hide, so it is their motion that goes.
        let still = [Bone::Camera, Bone::Body].map(|it| self.flags.is_hidden(it).then_some(it));
        move |take, moment| {
            let frame = take.frame_of(moment, |bone| !still.contains(&Some(bone)));
            if is_other { frame } else { frame.as_played() }
        }
    }

    /// What the views draw now.
    pub(crate) fn frame(&self, clip: &Clip, preferences: &Preferences) -> Frame {
        let mut frame = self.framer()(&self.take(clip), self.playhead.moment(clip));
        for (&track, &value) in &self.unkeyed {
            frame.pose_mut()[track] = value;
        }
        let over = self.playhead.seconds_over(clip, &self.preview_timing(clip, preferences).0);
        match over.filter(|_| preferences.blends) {
            Some(seconds) => frame.returning(self.staging(), seconds),
            None => frame,
        }
    }
}
