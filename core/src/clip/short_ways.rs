//! A legacy rotation takes the short way between two keys, so its numbers may skip whole turns.

use glam::Vec3;

use super::sample::short_way;
use super::{Clip, Key, Mode, Track};
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// What has to be added to a channel from some times on, for its angles to run on without a break.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShortWays(Vec<(Time, Vec3)>);

impl ShortWays {
    pub fn at(&self, time: Time) -> Vec3 {
        let begun = &self.0[..self.0.partition_point(|(start, _)| *start <= time)];
        begun.last().map_or(Vec3::ZERO, |(_, turns)| *turns)
    }
}

impl Clip {
    /// Of the edited or the played keys of a channel.
    pub fn short_ways(&self, id: TrackId, track: &Track, version: Version) -> ShortWays {
        let (mut ways, mut turns) = (ShortWays::default(), Vec3::ZERO);
        if id.channel != Channel::Rotation || self.reads_sides(id, Time::ZERO) {
            return ways;
        }
        for (from, to) in track.keys().zip(track.keys().skip(1)) {
            let [start, end] = [from, to].map(|key| key.value().evaluate(to.time.seconds()));
            let skipped = ((end - start).map(short_way) - (end - start)).round();
            if skipped != Vec3::ZERO && self.takes_short_way(id, [from, to], version) {
                turns += skipped;
                ways.0.push((to.time, turns));
            }
        }
        ways
    }

    pub(crate) fn takes_short_way(&self, id: TrackId, keys: [&Key; 2], version: Version) -> bool {
        let is_straight = |key: &&Key| self.track_mode_at(id, key.time) == Mode::Linear;
        id.channel == Channel::Rotation
            && !self.reads_sides(id, keys[0].time)
            && (keys[0].shapes_way_to(keys[1])
                || version.behaviour().old_splines
                || keys.iter().all(is_straight))
    }
}
