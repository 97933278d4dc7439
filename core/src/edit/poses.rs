//! Edits to whole poses: holding one, and carrying one into another clip.

use super::{Edited, KeyRef, Retime, Transaction};
use crate::Time;
use crate::clip::{ClipId, Ease, Mode, Moment};
use crate::rig::Rig;
use crate::skeleton::TrackId;

impl Transaction<'_> {
    /// Starts a clip with the last pose of another, as the next hit of a combo does.
    pub fn continue_from(&mut self, earlier: ClipId, later: ClipId) -> Edited {
        let (from, to) = (self.clip(earlier)?, self.clip(later)?);
        let pose = from.sample(Moment::at(from.length()), self.version());
        let is_in_use = |&id: &TrackId| !to.track(id).is_empty() || pose[id] != id.channel.rest();
        let value = |id| {
            let convention = to.convention_at(Time::ZERO);
            Rig::of(self.version()).convert(id, pose[id], pose.convention(), convention)
        };
        let values: Vec<_> = from.track_ids().filter(is_in_use).map(|id| (id, value(id))).collect();
        values.into_iter().try_for_each(|(track, value)| {
            self.key_value(later, KeyRef { track, time: Time::ZERO }, value)
        })
    }

    /// Keeps the pose at a time for some seconds. Everything after it moves.
    pub fn hold_pose(&mut self, id: ClipId, tracks: &[TrackId], at: Time, seconds: f64) -> Edited {
        let shift = Retime::shift(seconds.max(0.001));
        let end = shift.apply(at).ok_or(super::EditError::NotFinite)?;
        let clip = self.clip(id)?;
        let moving = tracks.iter().filter(|&&track| clip.track(track).len() > 1);
        let values: Vec<_> = moving
            .map(|&track| {
                (KeyRef { track, time: at }, clip.sample_source(track, at, self.version()))
            })
            .collect();
        values.iter().try_for_each(|&(at, value)| self.key_source(id, at, value))?;
        self.insert_time(id, tracks, at, shift)?;
        for (KeyRef { track, .. }, _) in values {
            let clip = self.clip(id)?;
            let Some(key) = clip.track(track).get(at).cloned() else { continue };
            // The game stands still between equal keys, but handles would not. An ease does, and
            // unlike a step it does not jump if one of the two is posed anew.
            let ease = key
                .handles()
                .and(Ease::named("easeInOutSine"))
                .filter(|_| clip.track_mode_at(track, at) == Mode::Linear);
            self.put_key(id, track, key.clone().with_value(key.pre().clone()).with_ease(ease))?;
            let post = key.post().clone();
            let pre = if key.is_split() { key.pre().clone() } else { post.clone() };
            self.put_key(id, track, key.detached().with_sides(pre, post).with_time(end))?;
        }
        Ok(())
    }
}
