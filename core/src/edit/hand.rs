//! Keying what the Hand tool has solved.

use glam::Vec3;

use super::transaction::Baking;
use super::{Edited, KeyRef, Selection, Transaction};
use crate::Time;
use crate::bake::ALL_TIMES;
use crate::clip::{Clip, ClipId, Effect, LoopMode, Mode, Moment};
use crate::skeleton::{Bone, Side, TrackId};

/// Every channel of an arm and its grip.
fn tracks_of(side: Side) -> impl Iterator<Item = TrackId> + Clone {
    side.arm().tracks().chain(side.grip().tracks())
}

/// The poses of a hand on either side of some times, which have to stay as they are.
fn neighbours(clip: &Clip, side: Side, [first, last]: [Time; 2]) -> Vec<Time> {
    let before = clip.poses_around(tracks_of(side), first)[0].unwrap_or(Time::ZERO);
    // A hand's first pose is not meant to last, unless the clip holds or is that pose throughout.
    let is_first = tracks_of(side).all(|track| clip.track(track).is_empty());
    let returns = is_first && first > Time::ZERO && clip.loop_mode() != LoopMode::Hold;
    let after = clip.poses_around(tracks_of(side), last)[1].or(returns.then(|| clip.length()));
    [Some(before).filter(|&it| it < first), after.filter(|&it| it > last)]
        .into_iter()
        .flatten()
        .collect()
}

impl Transaction<'_> {
    /// Keys the [values](crate::rig::HandSolver::values) of a hand. Its other poses stay as they are,
    /// and a hand that had no keys gets smooth ones.
    pub fn key_hand(
        &mut self,
        id: ClipId,
        side: Side,
        time: Time,
        values: &[(TrackId, Vec3)],
    ) -> Edited<Selection> {
        let (clip, version) = (self.clip(id)?.clone(), self.version());
        let is_changed = |&(track, value): &(TrackId, Vec3)| {
            clip.sample_track(track, Moment::at(time), version) != value
        };
        if !values.iter().any(is_changed) {
            return Ok(Selection::default());
        }
        let is_locked = self.move_lock(id, time, values)?;
        let lags = |track| clip.layers_on(track).any(|it| matches!(it.effect, Effect::Lag { .. }));
        let (all, is_changed) = (values, |it: &(TrackId, Vec3)| is_changed(it) || lags(it.0));
        let values = all.iter().copied().filter(|it| {
            (is_changed(it) || !clip.track(it.0).is_empty()) && (!is_locked || it.0.bone.is_grip())
        });
        let other = clip.other_end_of_hold(time, version);
        let pins = neighbours(
            &clip,
            side,
            [other.unwrap_or(time).min(time), other.unwrap_or(time).max(time)],
        );
        let mut keyed = Selection::default();
        for (track, value) in values {
            if is_changed(&(track, value)) {
                self.pin(id, track, &pins)?;
            }
            keyed.add(self.key_pose(id, time, &[(track, value)])?);
        }
        self.smooth_new_bones(id, &clip, side, time)?;
        for &(track, value) in all.iter().filter(|(track, _)| lags(*track)) {
            self.allow_for_lag(id, KeyRef { track, time }, value)?;
        }
        self.repeat_keys(id, keyed, other)
    }

    /// How far an item lags depends on the keys that have just changed, so its key has to close in on
    /// what is wanted. A preview has time for only the first step, and for none in a long clip.
    fn allow_for_lag(&mut self, id: ClipId, at: KeyRef, wanted: Vec3) -> Edited {
        let previewed = usize::from(self.clip(id)?.length().seconds() <= 3.0);
        for _ in 0..if matches!(self.baking, Baking::Now(_)) { 4 } else { previewed } {
            self.mark_stale(id, at.track.bone, ALL_TIMES);
            self.bake_stale_bones()?;
            self.key_value(id, at, wanted)?;
        }
        Ok(())
    }

    /// The first keys of an arm or a grip are smooth, unless the other of the two has straight ones.
    fn smooth_new_bones(&mut self, id: ClipId, before: &Clip, side: Side, time: Time) -> Edited {
        let (old, new): (Vec<_>, Vec<_>) = [side.arm(), side.grip()]
            .into_iter()
            .partition(|bone| bone.tracks().any(|track| !before.track(track).is_empty()));
        let clip = self.clip(id)?;
        if old.iter().any(|&bone| clip.mode_at(bone, time) == Mode::Linear) {
            return Ok(());
        }
        let keys = Selection::within(clip, new.into_iter().flat_map(Bone::tracks), [], &..).keys;
        self.set_mode(id, &keys, Mode::CatmullRom)
    }
}
