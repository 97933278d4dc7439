//! The falloff that posing has, and edits that move pins.

use haymaker_core::Time;
use haymaker_core::clip::{Clip, Key};
use haymaker_core::edit::{EditError, Falloff};

use super::Session;
use super::edit::Edit;
use crate::window::base::Preferences;

/// A channel is dense where it has so many plain keys within so many real seconds to either side.
const DENSE: (usize, f64) = (12, 0.4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FalloffSetting {
    /// Until the user says, it is on where keys are dense.
    pub(crate) is_on: Option<bool>,
    /// In real seconds.
    pub(crate) reach: f32,
}

impl FalloffSetting {
    pub(crate) const REACHES: std::ops::RangeInclusive<f32> = 0.04..=3.0;
}

impl Default for FalloffSetting {
    fn default() -> Self {
        Self { is_on: None, reach: 0.4 }
    }
}

impl Session {
    /// The open clip as it was before the drag under way.
    pub(crate) fn committed_clip(&self) -> Option<&Clip> {
        self.document.committed().0.clip(self.focus.clip?)
    }

    fn is_dense(&self, clip: &Clip, time: Time) -> bool {
        let seconds = DENSE.1 * self.timing(clip).rate_at(time);
        let [start, end] =
            [-seconds, seconds].map(|by| Time::rounded(time.as_f64() + by).unwrap_or(time));
        let is_plain =
            |key: &&Key| !key.is_added() && key.ease().is_none() && key.handles().is_none();
        let bone = self.bone();
        let mut tracks = clip.track_ids().filter(|id| {
            id.bone == bone || (id.bone.side().is_some() && id.bone.side() == bone.side())
        });
        // Near an end of the clip, there are keys on one side only.
        let share =
            (end.min(clip.length()).as_f64() - start.max(Time::ZERO).as_f64()) / (2.0 * seconds);
        let least = (DENSE.0 as f64 * share.max(0.75)) as usize;
        tracks.any(|id| {
            clip.track(id).range(start..=end).take(8 * least).filter(is_plain).count() >= least
        })
    }

    pub(crate) fn has_falloff(&self) -> bool {
        self.falloff_at(self.playhead.time()).is_some()
    }

    /// What posing at a time takes along.
    pub(crate) fn falloff_at(&self, time: Time) -> Option<Falloff> {
        let clip = self.committed_clip().filter(|_| self.focus.layer.is_none())?;
        let is_on = self.falloff.is_on.unwrap_or_else(|| self.is_dense(clip, time));
        let seconds = || f64::from(self.falloff.reach) * self.timing(clip).rate_at(time);
        is_on.then(|| Falloff::new(clip, time, seconds()))
    }

    pub(crate) fn pin_edit(&self, from: Time, to: Time, preferences: &Preferences) -> Edit {
        let (tracks, ripples) = (self.editable_tracks(), preferences.ripples);
        let sounds = self.committed_clip().map(|clip| self.lined_sounds(clip, preferences));
        let edit = Edit::with_focus("Retime", move |edit, focus| {
            let id = focus.clip.ok_or(EditError::NoClip)?;
            super::refuse_linked(edit, id)?;
            focus.selection = std::sync::Arc::default();
            let warp =
                edit.clip(id)?.warp_moving(from, to, ripples).ok_or(EditError::OutOfOrder)?;
            edit.warp(id, &tracks, &warp)?;
            sounds.iter().try_for_each(|it| it.follow(edit, id, |time| warp.apply(time)))
        });
        edit.with_ghost()
    }
}

impl Edit {
    /// Pins a moment, or takes its pin away.
    pub(crate) fn toggle_pin(clip: &Clip, time: Time) -> Self {
        let is_pinned = clip.pins().all(|pin| pin != time);
        let label = if is_pinned { "Pin" } else { "Remove pin" };
        Self::of_clip(label, move |edit, id| edit.set_pin(id, time, is_pinned)).sized(0)
    }
}
