//! Sounds whose peak is on a pose. They stay with it, though they start before it.

use haymaker_core::Time;
use haymaker_core::clip::{Clip, ClipId, Lane, Marker};
use haymaker_core::edit::{EditError, Retime, Selection, Transaction};

use super::Session;
use crate::window::base::Preferences;

/// Each cue, with the time of its pose.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct LinedSounds(Vec<(Marker, Time)>);

impl Session {
    pub(crate) fn lined_sounds(&self, clip: &Clip, preferences: &Preferences) -> LinedSounds {
        let pose_of = |cue: &Marker| {
            let peak = self.peak_of(clip, cue).filter(|_| !clip.has_pose(cue.time))?;
            let time = Time::rounded(peak)?;
            let around = clip.poses_around(clip.track_ids(), time);
            let poses = around.into_iter().flatten().chain(clip.has_pose(time).then_some(time));
            let miss = |pose: &Time| (pose.as_f64() - peak).abs();
            let nearest = poses.min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
            (miss(&nearest) * preferences.frame_rate() <= 1.0).then(|| (cue.clone(), nearest))
        };
        let cues = clip.markers(Lane::Sounds).iter().filter(|_| preferences.poses_carry_markers);
        LinedSounds(cues.filter_map(pose_of).collect())
    }
}

impl LinedSounds {
    pub(crate) fn at(self, time: Time) -> impl Iterator<Item = (Lane, Marker)> {
        self.0.into_iter().filter(move |it| it.1 == time).map(|(cue, _)| (Lane::Sounds, cue))
    }

    pub(super) fn without(mut self, selection: &Selection) -> Self {
        self.0.retain(|(cue, _)| !selection.markers.contains(&(Lane::Sounds, cue.clone())));
        self
    }

    /// Lines them up again after an edit that has moved each moment to `moved` of it.
    pub(super) fn follow(
        &self,
        edit: &mut Transaction<'_>,
        id: ClipId,
        moved: impl Fn(Time) -> Time,
    ) -> Result<(), EditError> {
        for (cue, pose) in &self.0 {
            let time = moved(cue.time);
            let wanted = (cue.time.as_f64() + moved(*pose).as_f64() - pose.as_f64()).max(0.0);
            if (wanted - time.as_f64()).abs() > 1e-4 {
                let mut sound = Selection::default();
                sound.markers.extend([(Lane::Sounds, Marker { time, ..cue.clone() })]);
                edit.retime(id, &sound, Retime::shift(wanted - time.as_f64()))?;
            }
        }
        Ok(())
    }
}
