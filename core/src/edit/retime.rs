//! Moving keys, tokens and sounds in time.

use std::ops::{Bound, RangeInclusive};

use super::selection::Placement;
use super::{EditError, Edited, KeyRef, Selection, Transaction, added};
use crate::Time;
use crate::clip::{Clip, ClipId, Ease, Effect, Key, Lane, Layer, Marker, Tools};
use crate::skeleton::TrackId;

/// A change of time: `pivot + (time - pivot) × scale + shift`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retime {
    pivot: f64,
    scale: f64,
    shift: f64,
    frames_per_second: Option<f64>,
    copies: bool,
    /// What is later than this keeps its distance to it.
    until: f64,
}

impl Retime {
    /// Frame times are written with four decimals, so they miss the grid by up to this much.
    const GRID_SLACK: f64 = 0.000_051;

    /// Moves everything by some seconds.
    pub fn shift(seconds: f64) -> Self {
        Self {
            pivot: 0.0,
            scale: 1.0,
            shift: seconds,
            frames_per_second: None,
            copies: false,
            until: f64::INFINITY,
        }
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

    /// Where a moment outside a selection goes when that is [rippled](Transaction::ripple).
    pub fn rippled(self, selection: &Selection, time: Time) -> Time {
        let end = selection.key_span().map(|span| *span.end());
        let end = end.filter(|end| *end < time && !self.copies && self.scale > 0.0);
        end.and_then(|end| Self { until: end.as_f64(), ..self }.apply(time)).unwrap_or(time)
    }

    /// The time of a frame, with four decimals as other editors write it.
    pub fn frame_time(frame: f64, frames_per_second: f64) -> Option<Time> {
        Time::rounded((frame / frames_per_second * 1e4).round() / 1e4)
    }

    /// Where a time goes.
    pub fn apply(&self, time: Time) -> Option<Time> {
        let own = time.as_f64().min(self.until);
        let moved =
            self.pivot + (own - self.pivot) * self.scale + self.shift + (time.as_f64() - own);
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

impl Selection {
    /// Whether it has at least half of the keys that some channels have in a span. What belongs to
    /// those moments then goes where the selection goes.
    fn leads(
        &self,
        clip: &Clip,
        tracks: impl Iterator<Item = TrackId>,
        span: &RangeInclusive<Time>,
    ) -> bool {
        let (mut selected, mut all) = (0, 0);
        for track in tracks {
            selected += self.times_in(track, span.clone()).count();
            all += clip.track(track).range(span.clone()).filter(|key| !key.is_added()).count();
        }
        selected > 0 && 2 * selected >= all
    }

    /// Where a time goes that belongs to the moments of a span.
    fn carried(
        retime: Retime,
        span: &RangeInclusive<Time>,
    ) -> impl Fn(Time) -> Option<Time> + use<> {
        let last = if retime.until.is_finite() { f32::MAX } else { span.end().seconds() };
        // A range has only four decimals.
        let covered = span.start().seconds() - 1e-4..=last + 1e-4;
        move |time| retime.apply(time).filter(|_| covered.contains(&time.seconds()))
    }

    /// A name goes along with its whole pose. Pins, and the ranges and keys of layers, go along with
    /// most of the keys around them.
    fn carried_tools(&self, clip: &Clip, retime: Retime) -> Edited<Tools> {
        let mut tools = clip.tools.clone();
        let Some(span) = self.key_span().filter(|_| !retime.copies) else { return Ok(tools) };
        let is_whole = |time: Time| {
            let mut keys = clip.track_ids().filter(|&it| clip.track(it).get(time).is_some());
            clip.has_pose(time) && keys.all(|track| self.keys.contains(&KeyRef { track, time }))
        };
        let names = Vec::from_iter(tools.pose_names.extract_if(.., |&time, _| is_whole(time)));
        for (time, name) in names {
            tools.pose_names.insert(retime.checked(time)?, name);
        }
        if tools.pins.is_empty() && tools.layers.is_empty() {
            return Ok(tools);
        }
        let carried = Self::carried(retime, &span);
        let moved = |time: Time| carried(time).unwrap_or(time);
        let leads = self.leads(clip, clip.track_ids(), &span);
        tools.pins = clip.pins().map(|pin| if leads { moved(pin) } else { pin }).collect();
        let mut follows = vec![leads; tools.layers.len()];
        for (index, layer) in clip.layers().iter().enumerate() {
            if !leads && self.leads(clip, layer.bone.tracks(), &span) {
                clip.parts_of(index).into_iter().for_each(|part| follows[part] = true);
            }
        }
        for (layer, _) in tools.layers.iter_mut().zip(follows).filter(|(_, follows)| *follows) {
            let is_covered = layer
                .range
                .is_some_and(|it| it.iter().all(|&it| Time::new(it).and_then(&carried).is_some()));
            *layer = layer.retimed(moved).ok_or(EditError::BadLayer)?;
            if let Effect::Spin(spin) | Effect::Toss { spin, .. } = &mut layer.effect
                && is_covered
                && retime.scale < 0.0
            {
                spin.turns = -spin.turns;
            }
        }
        Ok(tools)
    }
}

impl Clip {
    /// Its layers, with those changed that have a part on the bones of some channels.
    pub(super) fn retimed_layers(
        &self,
        tracks: &[TrackId],
        retimed: impl Fn(&Layer) -> Option<Layer>,
    ) -> Edited<Vec<Layer>> {
        let is_own = |&part: &usize| tracks.iter().any(|it| it.bone == self.layers()[part].bone);
        let layer = |(index, layer): (usize, &Layer)| {
            if self.parts_of(index).iter().any(is_own) {
                retimed(layer)
            } else {
                Some(layer.clone())
            }
        };
        let layers = self.layers().iter().enumerate().map(layer);
        layers.collect::<Option<_>>().ok_or(EditError::BadLayer)
    }
}

impl Transaction<'_> {
    /// Moves or copies a selection in time, and returns it in its new place. A key that lands on
    /// another replaces it; two keys of the selection are never merged. Stretching most of the keys
    /// of a span takes its tokens and sounds along.
    pub fn retime(
        &mut self,
        id: ClipId,
        selection: &Selection,
        retime: Retime,
    ) -> Edited<Selection> {
        self.ripple(id, selection, retime, &[])
    }

    /// Like [`Self::retime`]. Unless there are no `tracks`, their later keys keep their distance to the
    /// selection, and so do later tokens and sounds, and the clip's end.
    pub fn ripple(
        &mut self,
        id: ClipId,
        selection: &Selection,
        mut retime: Retime,
        tracks: &[TrackId],
    ) -> Edited<Selection> {
        let (clip, mut along) = (self.clip(id)?, Selection::default());
        let (format, mut length) = (clip.format(), clip.length());
        if let Some(span) = selection.key_span().filter(|_| !retime.copies && retime.scale > 0.0) {
            let end = *span.end();
            if retime.scale != 1.0 && selection.leads(clip, clip.track_ids(), &span) {
                along = Selection::within(clip, [], Lane::BOTH, &span);
            }
            if !tracks.is_empty() {
                let later = (Bound::Excluded(end), Bound::Unbounded);
                along.add(Selection::within(clip, tracks.iter().copied(), Lane::BOTH, &later));
                retime.until = end.as_f64();
                length = if end <= length { retime.checked(length)? } else { length };
            }
        }
        self.set_length(id, length)?;
        if along.is_empty() {
            return self.move_selection(id, selection, retime);
        }
        along.add(selection.clone());
        self.move_selection(id, &along, retime)?;
        let landed = |time| retime.apply(time).unwrap_or(time);
        let key = |&at: &KeyRef| KeyRef { time: format.key_time(landed(at.time)), ..at };
        let marker = |(lane, it): (Lane, Marker)| (lane, Marker { time: landed(it.time), ..it });
        Ok(Selection {
            keys: selection.keys.iter().map(key).collect(),
            markers: selection.markers.iter().cloned().map(marker).collect(),
        })
    }

    fn move_selection(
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
        let tools = selection.carried_tools(clip, retime)?;
        let leads = |span: &_| {
            !retime.copies
                && !self.cue_times(id).is_empty()
                && selection.leads(clip, clip.track_ids(), span)
        };
        if let Some(span) = selection.key_span().filter(leads) {
            let carried = Selection::carried(retime, &span);
            self.move_cues(id, |time| carried(time).unwrap_or(time));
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
        self.change_tools(id, |own| *own = tools).map(|()| moved)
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

        let moved =
            |time: Time| shift.apply(time.max(cut_end)).filter(|_| time > at).unwrap_or(time);
        let pins = clip.pins().map(moved).collect();
        let layers = clip.retimed_layers(tracks, |layer| layer.retimed(moved))?;
        let cues = self.cue_times(id).into_iter().map(moved).collect();
        self.delete(id, &cut_keys)?;
        self.retime(id, &cut_markers, Retime::stretch(at.as_f64(), 0.0))?;
        self.retime(id, &later, shift)?;
        self.set_length(id, length)?;
        self.cues.insert(id, cues);
        self.change_tools(id, |tools| (tools.layers, tools.pins) = (layers, pins))
    }
}
