//! Naming keys, tokens and sounds.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};
use std::ops::{RangeBounds, RangeInclusive};

use crate::Time;
use crate::clip::{Clip, Key, Lane, Marker};
use crate::skeleton::TrackId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyRef {
    pub track: TrackId,
    pub time: Time,
}

/// Some of the keys, tokens and sounds of one clip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The keys, by channel and then by time.
    pub keys: BTreeSet<KeyRef>,
    pub markers: BTreeSet<(Lane, Marker)>,
}

impl Selection {
    /// What some channels and lanes hold in a range of time. Tokens that are
    /// [properties of the clip](Marker::is_clip_property) are left out.
    pub fn within(
        clip: &Clip,
        tracks: impl IntoIterator<Item = TrackId>,
        lanes: impl IntoIterator<Item = Lane>,
        times: &(impl RangeBounds<Time> + Clone),
    ) -> Self {
        let keys = tracks.into_iter().flat_map(|track| {
            clip.track(track)
                .range(times.clone())
                .map(move |key| KeyRef { track, time: key.time() })
        });

        let markers = lanes
            .into_iter()
            .filter(|_| clip.format().has_tokens)
            .flat_map(|lane| clip.markers(lane).iter().map(move |marker| (lane, marker.clone())))
            .filter(|(lane, marker)| {
                times.contains(&marker.time)
                    && !(*lane == Lane::Events && marker.is_clip_property())
            });
        Self { keys: keys.collect(), markers: markers.collect() }
    }

    pub fn len(&self) -> usize {
        self.keys.len() + self.markers.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The selected keys of one channel in a range of time.
    pub fn times_in(
        &self,
        track: TrackId,
        times: RangeInclusive<Time>,
    ) -> impl DoubleEndedIterator<Item = Time> {
        let (start, end) = times.into_inner();
        let keys =
            self.keys.range(KeyRef { track, time: start }..=KeyRef { track, time: end.max(start) });
        keys.map(|key| key.time).filter(move |&time| time <= end)
    }

    pub(super) fn has_key_at(&self, clip: &Clip, time: Time) -> bool {
        clip.track_ids().any(|track| self.keys.contains(&KeyRef { track, time }))
    }

    /// From the earliest selected time to the latest.
    pub fn span(&self) -> Option<RangeInclusive<Time>> {
        let ends = self.key_span().map(|span| [*span.start(), *span.end()]);
        let times =
            ends.into_iter().flatten().chain(self.markers.iter().map(|(_, marker)| marker.time));
        Some(times.clone().min()?..=times.max()?)
    }

    /// The time of its keys, if they all have the same.
    pub fn pose_time(&self) -> Option<Time> {
        let (first, last) = self.key_span()?.into_inner();
        (first == last).then_some(first)
    }

    /// Like [`Self::span`], for its keys alone.
    pub fn key_span(&self) -> Option<RangeInclusive<Time>> {
        let next = |track: &TrackId| {
            let later = (Excluded(KeyRef { track: *track, time: Time::LATEST }), Unbounded);
            self.keys.range(later).next().map(|it| it.track)
        };
        let ends =
            std::iter::successors(self.keys.first().map(|it| it.track), next).flat_map(|track| {
                let mut times = self.times_in(track, Time::EARLIEST..=Time::LATEST);
                [times.next(), times.next_back()]
            });
        Some(ends.clone().flatten().min()?..=ends.flatten().max()?)
    }

    /// Whether everything in `other` is selected.
    pub fn contains(&self, other: &Self) -> bool {
        self.keys.is_superset(&other.keys) && self.markers.is_superset(&other.markers)
    }

    /// Selects everything in `other` too.
    pub fn add(&mut self, other: Self) {
        self.keys.extend(other.keys);
        self.markers.extend(other.markers);
    }

    /// Deselects everything in `other`.
    pub fn remove(&mut self, other: &Self) {
        self.keys.retain(|key| !other.keys.contains(key));
        self.markers.retain(|marker| !other.markers.contains(marker));
    }

    /// Forgets whatever the clip no longer has.
    pub fn retain_existing(&mut self, clip: &Clip) {
        self.keys.retain(|key| clip.track(key.track).get(key.time).is_some());
        self.markers.retain(|(lane, marker)| clip.markers(*lane).contains(marker));
    }
}

/// What each of some places should hold.
pub(super) type Placement = BTreeMap<KeyRef, Option<Key>>;
