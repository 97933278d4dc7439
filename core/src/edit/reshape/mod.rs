//! Tools that change a motion as a whole, and work alike on a few poses and on a key in every frame.

mod curve;
mod falloff;
mod find;
mod fit;
mod sliders;
mod warp;

pub use falloff::Falloff;
pub use find::FoundPoses;
pub use sliders::Reshape;
pub use warp::Warp;

use std::ops::RangeInclusive;

use super::{Edited, Selection, Transaction};
use crate::bake::hold;
use crate::clip::{Clip, ClipId};
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

/// Some channels of a clip, between two times.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub tracks: Vec<TrackId>,
    pub span: [Time; 2],
}

impl Part {
    /// All of a clip's length.
    pub fn whole(clip: &Clip, tracks: impl IntoIterator<Item = TrackId>) -> Self {
        let span = [Time::ZERO, clip.length().max(Time::ZERO)];
        Self { tracks: tracks.into_iter().collect(), span }
    }

    /// The channels that have selected keys, from the first of those keys to the last.
    pub fn selected(clip: &Clip, selection: &Selection) -> Option<Self> {
        let is_selected =
            |&id: &TrackId| selection.times_in(id, Time::EARLIEST..=Time::LATEST).next().is_some();
        let span = selection.key_span()?.into_inner().into();
        Some(Self { span, ..Self::whole(clip, clip.track_ids().filter(is_selected)) })
    }

    pub fn times(&self) -> RangeInclusive<Time> {
        self.span[0]..=self.span[1]
    }

    /// Its channels but those that only switch between shown and hidden.
    fn curves(&self) -> impl Iterator<Item = TrackId> {
        self.tracks.iter().copied().filter(|id| id.channel != Channel::Visible)
    }

    /// Whether it has at least half of the keys of its span.
    fn leads(&self, clip: &Clip) -> bool {
        let count = |id| clip.track(id).range(self.times()).count();
        let all: usize = clip.track_ids().map(count).sum();
        2 * self.tracks.iter().copied().map(count).sum::<usize>() >= all
    }
}

/// Both ends of a span, and the pins in between.
fn cuts(clip: &Clip, [start, end]: [Time; 2]) -> Vec<Time> {
    let pins = clip.pins().filter(|&pin| start < pin && pin < end);
    [start].into_iter().chain(pins).chain((start < end).then_some(end)).collect()
}

/// The place of the first of the two cuts that a time lies between.
fn piece_at(cuts: &[Time], time: Time) -> Option<usize> {
    let index = cuts.partition_point(|&cut| cut < time).max(1);
    (index < cuts.len() && cuts[0] <= time).then(|| index - 1)
}

impl Clip {
    /// A copy with the plain keys of some channels' bones where the release plays them.
    fn as_played(&self, tracks: &[TrackId], version: Version) -> Self {
        let mut clip = self.clone();
        let is_plain = |bone: &Bone| {
            tracks.iter().any(|id| id.bone == *bone) && !bone.tracks().any(|id| self.has_source(id))
        };
        for bone in self.bones().filter(is_plain) {
            if let Some(last) = hold::stretched_keyframe(self, bone, version) {
                hold::move_keys_to_end(&mut clip, bone, last);
            }
        }
        clip
    }
}

impl Transaction<'_> {
    /// Puts a reshaped copy of a clip in its place.
    fn take_reshaped(&mut self, id: ClipId, reshaped: &Clip) -> Edited {
        let clip = self.clip(id)?;
        let has_new_source = |track| {
            reshaped.track(track).has_shapes() && reshaped.track(track) != clip.track(track)
        };
        if clip.track_ids().any(has_new_source) {
            self.shapable(id)?;
        }
        self.take_over(id, reshaped)
    }

    /// Pins a moment, or takes its pin away. The start is pinned anyway.
    pub fn set_pin(&mut self, id: ClipId, time: Time, is_pinned: bool) -> Edited {
        self.change_tools(id, |tools| {
            if is_pinned && time > Time::ZERO {
                tools.pins.insert(time);
            } else {
                tools.pins.remove(&time);
            }
        })
    }
}
