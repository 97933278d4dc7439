//! Poses: the times at which the author has keyed anything.

use std::ops::Bound::{Excluded, Unbounded};

use super::{Clip, Key};
use crate::skeleton::TrackId;
use crate::{Time, Version};

impl Clip {
    /// The name of a pose in which a swing lands.
    pub const HIT: &str = "Hit";

    /// The moments that the author has pinned, in order. Reshaping leaves their poses as they are.
    pub fn pins(&self) -> impl DoubleEndedIterator<Item = Time> + Clone {
        self.tools.pins.iter().copied()
    }
    /// The last time before this one at which the author has keyed any of some channels, and the
    /// first after it.
    pub fn poses_around(
        &self,
        tracks: impl IntoIterator<Item = TrackId>,
        time: Time,
    ) -> [Option<Time>; 2] {
        let is_own = |key: &&Key| !key.is_added();
        let (mut before, mut after) = (None, None);
        for track in tracks.into_iter().map(|id| self.track(id)) {
            before = before.max(track.range(..time).rfind(is_own).map(Key::time));
            let later = track.range((Excluded(time), Unbounded)).find(is_own).map(Key::time);
            after = after.into_iter().chain(later).min();
        }
        [before, after]
    }

    /// Whether any channel has a key at exactly this time.
    pub fn has_pose(&self, time: Time) -> bool {
        self.track_ids().any(|id| self.track(id).get(time).is_some())
    }

    /// The other end of a held pose: a neighbouring pose that is the same in every channel. Only a
    /// pose away from rest, with motion before and after it, counts as held, so that a pose that has
    /// just been keyed again can be changed by itself. So can one in the middle of a hold.
    pub fn other_end_of_hold(&self, time: Time, version: Version) -> Option<Time> {
        let value = |id, time| self.sample_source(id, time, version);
        let is_same = |&other: &Time| {
            self.track_ids().all(|id| value(id, time).abs_diff_eq(value(id, other), 1e-3))
        };
        let is_held = |&other: &Time| {
            self.track_ids().any(|id| value(id, time) != self.rest(id))
                && self.poses_around(self.track_ids(), time.min(other))[0].is_some()
                && self.poses_around(self.track_ids(), time.max(other))[1].is_some()
        };
        let neighbours = self.has_pose(time).then(|| self.poses_around(self.track_ids(), time))?;
        let mut same = neighbours.into_iter().flatten().filter(is_same);
        same.next().filter(|_| same.next().is_none()).filter(is_held)
    }

    /// In order of time.
    pub fn pose_names(&self) -> impl Iterator<Item = (Time, &str)> {
        self.tools.pose_names.iter().map(|(time, name)| (*time, name.as_str()))
    }

    /// What the author calls the pose at a time.
    pub fn pose_name(&self, time: Time) -> Option<&str> {
        self.tools.pose_names.get(&time).map(String::as_str)
    }
}
