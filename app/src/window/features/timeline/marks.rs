//! Finding the keys that are in sight. The cost follows the width of the panel, not the number of keys.

use std::cmp::Reverse;
use std::ops::{Bound, RangeInclusive};

use egui::Rangef;
use haymaker_core::Time;
use haymaker_core::clip::{Clip, Key, Track};
use haymaker_core::edit::Selection;
use haymaker_core::skeleton::TrackId;

use super::axis::TimeAxis;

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
    let mut keyed: Vec<_> =
        tracks.iter().map(|&id| clip.track(id)).filter(|track| !track.is_empty()).collect();
    keyed.sort_by_key(|track| Reverse(track.len()));
    let has_selection = |id: &TrackId| selection.times_in(*id, left..=right).next().is_some();
    let selected: Vec<_> = tracks.iter().copied().filter(has_selection).collect();
    let is_any_selected =
        |from, to| selected.iter().any(|id| selection.times_in(*id, from..=to).next().is_some());
    let first_after = |time: Time| {
        keyed
            .iter()
            .filter_map(|track| match track.after(time)? {
                key if is_shown(&key) => Some(key),
                key => track.range(key.time()..).find(is_shown),
            })
            .map(Key::time)
            .min()
    };
    // For each channel, its last key that crowds one at this time.
    let crowding = |time: Time| {
        let near = (Bound::Excluded(time), Bound::Included(axis.time_at(axis.x(time) + CROWDED)));
        keyed.iter().filter_map(move |track| track.range(near).rfind(is_shown)).map(Key::time)
    };

    // A channel that is crowded throughout carries an unselected band to its end in one step.
    let leap = |time: Time| {
        let crowded = CROWDED * axis.seconds_per_point() as f32;
        let is_crowded = |track: &&&Track| {
            track.gap_bound() < crowded
                && !(hides_added && track.has_added_keys())
                && track.before(time).is_some()
        };
        let chosen = selected.iter().filter_map(|id| selection.times_in(*id, time..=right).next());
        let limit = chosen.min().unwrap_or(right);
        keyed.iter().find(is_crowded)?.before(limit).map(Key::time).filter(|&end| end > time)
    };

    let join =
        |marks: &mut Vec<Mark>, times: RangeInclusive<Time>, is_selected| match marks.last_mut() {
            Some(band)
                if band.is_selected == is_selected
                    && axis.x(*times.start()) - axis.x(*band.times.end()) < CROWDED =>
            {
                band.times = *band.times.start()..=*times.end();
            }
            _ => marks.push(Mark { times, is_selected }),
        };

    let (mut marks, mut next) = (Vec::<Mark>::new(), first_after(left));
    while let Some(first) = next.filter(|&time| time <= right) {
        let following = first_after(first);
        if following.is_none_or(|time| axis.x(time) - axis.x(first) > CROWDED) {
            join(&mut marks, first..=first, is_any_selected(first, first));
            next = following;
            continue;
        }
        let mut last = crowding(first).max().unwrap_or(first);
        let is_selected = is_any_selected(first, last);
        // Any one channel can carry a band on, which spares asking the others.
        while last > first
            && last < right
            && let Some(later) = (!is_selected)
                .then(|| leap(last))
                .flatten()
                .or_else(|| crowding(last).next())
                .filter(|&it| {
                    is_any_selected(if is_selected { it } else { last }, it) == is_selected
                })
        {
            last = later;
        }
        join(&mut marks, first..=last, is_selected);
        next = first_after(last);
    }
    marks
}

/// The keys that a conversion has added, among the author's. None if there are no such keys.
pub(super) fn with_added(
    clip: &Clip,
    tracks: &[TrackId],
    axis: &TimeAxis,
    selection: &Selection,
) -> Vec<Mark> {
    let has_any = tracks.iter().any(|&id| clip.track(id).has_added_keys());
    if has_any { in_sight(clip, tracks, axis, selection, false) } else { Vec::new() }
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
    use haymaker_core::clip::ClipFile;
    use haymaker_core::skeleton::{Bone, Channel};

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
