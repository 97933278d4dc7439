//! Finding the keys that are in sight. The cost follows the width of the panel, not the number of keys.

use std::ops::{Bound, RangeInclusive};

use egui::Rangef;
use haymaker_core::Time;
use haymaker_core::clip::{Clip, Key, TrackId};
use haymaker_core::edit::Selection;

use super::TimeAxis;

/// Keys that are closer than this many points are drawn as one band.
const CROWDED: f32 = 5.0;

/// One key, or a band of keys too close to tell apart.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mark {
    pub(super) times: RangeInclusive<Time>,
    pub(super) is_selected: bool,
}

impl Mark {
    pub(super) fn is_band(&self) -> bool {
        self.times.start() != self.times.end()
    }
}

pub(super) fn in_sight(
    clip: &Clip,
    tracks: &[TrackId],
    axis: &TimeAxis,
    selection: &Selection,
    hides_added: bool,
) -> Vec<Mark> {
    let is_shown = |key: &&Key| !(hides_added && key.is_added());
    let (left, right) = axis.times(axis.across.expand(2.0 * CROWDED)).into_inner();
    let keyed: Vec<_> = tracks
        .iter()
        .map(|&id| (id, clip.track(id)))
        .filter(|(_, track)| !track.is_empty())
        .collect();
    let mut next = keyed
        .iter()
        .filter_map(|(_, track)| track.range(left..).find(is_shown))
        .map(Key::time)
        .min();
    let mut marks: Vec<Mark> = Vec::new();
    while let Some(first) = next.filter(|&time| time <= right) {
        let limit = axis.time_at(axis.x(first) + CROWDED).max(first);
        let last = keyed
            .iter()
            .filter_map(|(_, track)| track.range(first..=limit).rfind(is_shown))
            .map(Key::time)
            .max()
            .unwrap_or(first);
        let is_selected =
            keyed.iter().any(|(id, _)| selection.times_in(*id, first..=last).next().is_some());
        match marks.last_mut() {
            Some(band)
                if band.is_selected == is_selected
                    && axis.x(first) - axis.x(*band.times.end()) < CROWDED =>
            {
                band.times = *band.times.start()..=last;
            }
            _ => marks.push(Mark { times: first..=last, is_selected }),
        }
        let later = (Bound::Excluded(last), Bound::Unbounded);
        next = keyed
            .iter()
            .filter_map(|(_, track)| track.range(later).find(is_shown))
            .map(Key::time)
            .min();
    }
    marks
}

/// The time of the key of some channels that is nearest to `x`, if one is within `reach` points.
pub(super) fn nearest(
    clip: &Clip,
    tracks: &[TrackId],
    axis: &TimeAxis,
    x: f32,
    reach: f32,
    hides_added: bool,
) -> Option<Time> {
    let is_shown = |key: &&Key| !(hides_added && key.is_added());
    let at = axis.time_at(x);
    let beside = tracks.iter().flat_map(|&id| {
        [clip.track(id).range(..at).rfind(is_shown), clip.track(id).range(at..).find(is_shown)]
    });
    let near = beside
        .flatten()
        .map(Key::time)
        .filter(|&time| Rangef::point(x).expand(reach).contains(axis.x(time)));
    near.min_by(|a, b| (axis.x(*a) - x).abs().total_cmp(&(axis.x(*b) - x).abs()))
}

#[cfg(test)]
mod tests {
    use haymaker_core::clip::{Bone, Channel, ClipFile};

    use super::*;

    #[test]
    fn dense_keys_merge_into_a_band_until_there_is_room_for_them() {
        let keys: Vec<_> = (0..20_000)
            .map(|step| format!("\"{}\": [0, 0, 0]", f64::from(step) / 1000.0))
            .collect();
        let text = format!(
            r#"{{"animations": {{"a": {{"bones": {{"body": {{"scale": {{{}, "30": [0, 0, 0]}}}}}}}}}}}}"#,
            keys.join(",")
        );
        let file = ClipFile::read(text.as_bytes());
        let marks = |seconds| {
            let axis = TimeAxis::new(Rangef::new(0.0, 1000.0), seconds);
            in_sight(
                file.entries()[0].clip().unwrap(),
                &[Bone::Body.track(Channel::Scale)],
                &axis,
                &Selection::default(),
                false,
            )
        };
        assert_eq!(marks(0.0..40.0).iter().map(Mark::is_band).collect::<Vec<_>>(), [true, false]);
        let zoomed = marks(9.9995..10.0495);
        assert!(
            (50..=52).contains(&zoomed.len()) && !zoomed.iter().any(Mark::is_band),
            "{}",
            zoomed.len()
        );
    }
}
