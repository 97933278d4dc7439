//! Moving keys, tokens and sounds in time.

use std::ops::Bound;

use super::selection::Placement;
use super::{EditError, Edited, KeyRef, Selection, Transaction, added};
use crate::Time;
use crate::clip::{ClipId, Ease, Effect, Key, Lane, Marker};
use crate::skeleton::{Channel, TrackId};

/// A change of time: `pivot + (time - pivot) × scale + shift`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retime {
    pivot: f64,
    scale: f64,
    shift: f64,
    frames_per_second: Option<f64>,
    copies: bool,
}

impl Retime {
    /// Frame times are written with four decimals, so they miss the grid by up to this much.
    const GRID_SLACK: f64 = 0.000_051;

    /// Moves everything by some seconds.
    pub fn shift(seconds: f64) -> Self {
        Self { pivot: 0.0, scale: 1.0, shift: seconds, frames_per_second: None, copies: false }
    }

    /// Stretches about a time. A negative factor reverses.
    pub fn stretch(pivot: f64, factor: f64) -> Self {
        Self { pivot, scale: factor, ..Self::shift(0.0) }
    }

    /// Leaves the originals where they are.
    #[must_use]
    pub fn copying(self) -> Self {
        Self { copies: true, ..self }
    }

    /// Keeps rounding from pushing a key just off its frame: one that was on a frame, and lands
    /// within rounding of another, gets exactly that frame's time. No other key is snapped.
    #[must_use]
    pub fn keeping_frames(self, frames_per_second: f64) -> Self {
        Self { frames_per_second: Some(frames_per_second), ..self }
    }

    /// The time of a frame, with four decimals as other editors write it.
    pub fn frame_time(frame: f64, frames_per_second: f64) -> Option<Time> {
        Time::rounded((frame / frames_per_second * 1e4).round() / 1e4)
    }

    /// Where a time goes.
    pub fn apply(&self, time: Time) -> Option<Time> {
        let moved = self.pivot + (time.as_f64() - self.pivot) * self.scale + self.shift;
        if moved == time.as_f64() {
            return Some(time);
        }
        let on_frame = self.frames_per_second.and_then(|rate| {
            let miss = |seconds: f64| (seconds - (seconds * rate).round() / rate).abs();
            let stays_on =
                miss(time.as_f64()) <= Self::GRID_SLACK && miss(moved) <= 4.0 * Self::GRID_SLACK;
            Self::frame_time((moved * rate).round(), rate).filter(|_| stays_on)
        });
        on_frame.or_else(|| Time::rounded(moved))
    }

    fn checked(&self, time: Time) -> Edited<Time> {
        match self.apply(time).ok_or(EditError::NotFinite)? {
            moved if moved < time.min(Time::ZERO) => Err(EditError::BeforeStart),
            moved => Ok(moved),
        }
    }
}

impl Transaction<'_> {
    /// Moves or copies a selection in time, and returns it in its new place. A key that lands on
    /// another replaces it; two keys of the selection are never merged.
    pub fn retime(
        &mut self,
        id: ClipId,
        selection: &Selection,
        retime: Retime,
    ) -> Edited<Selection> {
        let clip = self.clip(id)?;
        let vacated = selection.keys.iter().filter(|_| !retime.copies);
        let mut placement: Placement = vacated.map(|&at| (at, None)).collect();
        let (mut moved, mut replaced, mut fates) = (Selection::default(), 0, Placement::new());
        for from in &selection.keys {
            let track = clip.track(from.track);
            let Some(mut key) = track.get(from.time).cloned() else { continue };
            let time = retime.checked(from.time)?;
            let to = KeyRef { time: clip.format().key_time(time), ..*from };
            if !moved.keys.insert(to) {
                return Err(EditError::KeysWouldMerge);
            }
            if retime.scale < 0.0 && key.is_split() && clip.reads_sides(from.track, to.time) {
                let (pre, post) = (key.post().clone(), key.pre().clone());
                key = key.with_sides(pre, post);
            }
            if retime.scale < 0.0 {
                // An ease belongs to the key that it leaves, which is now the other one.
                let earlier = track
                    .before(from.time)
                    .filter(|key| selection.keys.contains(&KeyRef { time: key.time(), ..*from }));
                let handles = key.handles().map(|handles| handles.reversed());
                key = key
                    .with_handles(handles)
                    .with_ease(earlier.and_then(Key::ease).map(Ease::reversed));
            }
            let is_free =
                to == *from || placement.contains_key(&to) || track.get(to.time).is_none();
            replaced += usize::from(!is_free);
            let key = key.with_time(to.time);
            if !retime.copies && added::has_followers(track, from.time) {
                fates.insert(*from, Some(key.clone()));
            }
            placement.insert(to, Some(key));
        }
        for (at, key) in added::followers(clip, &fates, self.version()) {
            let place = placement.entry(at).or_default();
            *place = place.take().or(key);
        }
        if !retime.copies {
            self.carry_tools(id, selection, retime)?;
        }
        self.place_watching(id, placement, |_| true)?;
        self.side_effects.replaced_keys += replaced;

        for lane in Lane::BOTH {
            let is_selected = |marker: &Marker| selection.markers.contains(&(lane, marker.clone()));
            let (mut markers, mut arrivals) = (Vec::new(), Vec::new());
            for marker in self.clip(id)?.markers(lane) {
                let time =
                    if is_selected(marker) { retime.checked(marker.time)? } else { marker.time };
                if time == marker.time || retime.copies {
                    markers.push(marker.clone());
                }
                let landed = Marker { time, text: marker.text.clone() };
                moved.markers.extend(is_selected(marker).then(|| (lane, landed.clone())));
                arrivals.extend((time != marker.time).then_some(landed));
            }
            markers.extend(arrivals);
            self.set_markers(id, lane, markers)?;
        }
        Ok(moved)
    }

    /// A name goes along with its whole pose, and the end of a spin with the rotation key that it is on.
    fn carry_tools(&mut self, id: ClipId, selection: &Selection, retime: Retime) -> Edited {
        let clip = self.clip(id)?;
        let is_moved = |time: Time| {
            let mut keys = clip.track_ids().filter(|&it| clip.track(it).get(time).is_some());
            clip.has_pose(time)
                && keys.all(|track| selection.keys.contains(&KeyRef { track, time }))
        };
        let mut tools = clip.tools.clone();
        let moved = Vec::from_iter(tools.pose_names.extract_if(.., |&time, _| is_moved(time)));
        for (time, name) in moved {
            tools.pose_names.insert(retime.checked(time)?, name);
        }
        for layer in &mut tools.layers {
            let (Effect::Spin(spin), Some(range)) = (&mut layer.effect, &mut layer.range) else {
                continue;
            };
            for end in range.iter_mut() {
                // A range has only four decimals.
                let [early, late] =
                    [-1e-4, 1e-4].map(|slack| Time::new(*end + slack).unwrap_or_default());
                if let Some(time) =
                    selection.times_in(layer.bone.track(Channel::Rotation), early..=late).next()
                {
                    *end = retime.checked(time)?.seconds();
                }
            }
            if range[0] > range[1] {
                range.reverse();
                spin.turns = -spin.turns;
            }
            *layer = layer.checked().ok_or(EditError::BadLayer)?;
        }
        self.change_tools(id, |own| *own = tools)
    }

    /// Makes room after a time, or with a negative shift cuts a stretch out. Keys in that stretch
    /// are deleted; its tokens and sounds gather at the cut, as what follows may depend on them.
    /// Only the keys of `tracks` are touched.
    pub fn insert_time(
        &mut self,
        id: ClipId,
        tracks: &[TrackId],
        at: Time,
        shift: Retime,
    ) -> Edited {
        let cut_end = Retime { shift: -shift.shift.min(0.0), ..shift }.checked(at)?;
        let clip = self.clip(id)?;
        let length = match clip.length() {
            length if length < at => length,
            length => shift.checked(length.max(cut_end))?,
        };
        let inside = (Bound::Excluded(at), Bound::Excluded(cut_end));
        let after = if cut_end == at { Bound::Excluded(at) } else { Bound::Included(cut_end) };
        let cut_keys = Selection::within(clip, tracks.iter().copied(), [], &inside);
        let cut_markers = Selection::within(clip, [], Lane::BOTH, &inside);
        let later =
            Selection::within(clip, tracks.iter().copied(), Lane::BOTH, &(after, Bound::Unbounded));

        let layers = clip.layers().to_vec();
        self.delete(id, &cut_keys)?;
        self.retime(id, &cut_markers, Retime::stretch(at.as_f64(), 0.0))?;
        self.retime(id, &later, shift)?;
        let moved = |seconds: f32| {
            let time = Time::new(seconds).filter(|&time| time > at);
            time.and_then(|time| shift.apply(time.max(cut_end))).map_or(seconds, Time::seconds)
        };
        self.change_tools(id, |tools| {
            tools.layers = layers;
            let own =
                tools.layers.iter_mut().filter(|it| tracks.iter().any(|&track| it.drives(track)));
            own.for_each(|layer| layer.range = layer.range.map(|range| range.map(moved)));
        })?;
        self.set_length(id, length)
    }
}
