//! Edits to whole poses: keying, naming and holding one, and carrying one into another clip.

use glam::Vec3;

use super::{Edited, KeyRef, Retime, Selection, Transaction};
use crate::Time;
use crate::clip::{ClipId, Ease, Key, Mode, Moment};
use crate::rig::Rig;
use crate::skeleton::TrackId;

impl Transaction<'_> {
    /// Makes some channels show these values at a time. Returns their keys.
    pub fn key_pose(
        &mut self,
        id: ClipId,
        time: Time,
        values: &[(TrackId, Vec3)],
    ) -> Edited<Selection> {
        let mut keyed = Selection::default();
        for &(track, value) in values {
            let clip = self.clip(id)?;
            if !clip.has_track(track) {
                continue;
            }
            // A lone key holds from the start, and posing at one time should not change the others.
            let rest = clip.rest(track);
            let is_at_rest = |key: &Key| key.time() == time && key.value().evaluate(0.0) == rest;
            let is_first = clip.track(track).keys().all(is_at_rest);
            let own = value - clip.offset_by_layers(track, time, self.version());
            if is_first && time > Time::ZERO && !own.abs_diff_eq(rest, 1e-5) {
                self.key_source(id, KeyRef { track, time: Time::ZERO }, rest)?;
            }
            self.key_value(id, KeyRef { track, time }, value)?;
            keyed
                .keys
                .extend(self.clip(id)?.track(track).get(time).map(|_| KeyRef { track, time }));
        }
        Ok(keyed)
    }

    /// Like [`Self::key_pose`], and a pose that is held changes at its other end too.
    pub fn change_pose(
        &mut self,
        id: ClipId,
        time: Time,
        values: &[(TrackId, Vec3)],
    ) -> Edited<Selection> {
        let other = self.clip(id)?.other_end_of_hold(time, self.version());
        let keyed = self.key_pose(id, time, values)?;
        self.repeat_keys(id, keyed, other)
    }

    /// Gives the channels of some keys the same values at another time. Returns all these keys.
    pub(super) fn repeat_keys(
        &mut self,
        id: ClipId,
        mut keyed: Selection,
        time: Option<Time>,
    ) -> Edited<Selection> {
        let Some(time) = time else { return Ok(keyed) };
        for at in keyed.keys.clone() {
            let value = self.clip(id)?.sample_source(at.track, at.time, self.version());
            self.key_source(id, KeyRef { time, ..at }, value)?;
            keyed.keys.insert(KeyRef { time, ..at });
        }
        Ok(keyed)
    }

    /// Keys a channel as it is at these times, so that a new key between them leaves it so.
    pub fn pin(&mut self, id: ClipId, track: TrackId, times: &[Time]) -> Edited {
        let clip = self.clip(id)?;
        let missing = times.iter().filter(|&&time| clip.track(track).get(time).is_none());
        let keys = missing
            .map(|&time| (KeyRef { track, time }, clip.sample_source(track, time, self.version())));
        Vec::from_iter(keys).into_iter().try_for_each(|(at, value)| self.key_source(id, at, value))
    }

    /// An empty name takes the old one away.
    pub fn name_pose(&mut self, id: ClipId, time: Time, name: &str) -> Edited {
        self.change_tools(id, |tools| match name.trim() {
            "" => drop(tools.pose_names.remove(&time)),
            name => drop(tools.pose_names.insert(time, name.to_owned())),
        })
    }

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
