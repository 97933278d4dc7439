//! Tokens and sound cues.

use super::change::{Change, ClipChange};
use super::{EditError, Edited, Selection, Transaction};
use crate::clip::{ClipId, Lane, Marker};
use crate::playback::SPEED_RANGE;
use crate::splice::Splice;
use crate::{Time, token};

impl Transaction<'_> {
    /// Adds a sound, or the tokens in some text, after those at that time. Returns what it added.
    pub fn add_marker(
        &mut self,
        id: ClipId,
        lane: Lane,
        time: Time,
        text: &str,
    ) -> Edited<Selection> {
        let mut markers = self.clip(id)?.markers(lane).to_vec();
        let mut added = Selection::default();
        for marker in lane.read(text).into_iter().map(|text| Marker { time, text }) {
            if lane == Lane::Sounds && self.pack().sound(&marker.text).is_some() {
                self.define_sounds(std::slice::from_ref(&marker.text))?;
            }
            if !markers.contains(&marker) {
                markers.push(marker.clone());
            }
            added.markers.insert((lane, marker));
        }
        if added.is_empty() {
            return Err(EditError::BlankName);
        }
        self.set_markers(id, lane, markers)?;
        Ok(added)
    }

    /// Changes the text of a token or a sound, and returns what it became.
    pub fn replace_marker(
        &mut self,
        id: ClipId,
        lane: Lane,
        old: &Marker,
        text: &str,
    ) -> Edited<Selection> {
        let mut markers = self.clip(id)?.markers(lane).to_vec();
        let added = self.add_marker(id, lane, old.time, text)?;
        // The order of the tokens at one time matters, so the new ones take the old one's place.
        if let Some(index) = markers.iter().position(|marker| marker == old) {
            let new = lane.read(text).into_iter().map(|text| Marker { time: old.time, text });
            markers.splice(index..=index, new);
            self.set_markers(id, lane, markers)?;
        }
        Ok(added)
    }

    /// Replaces the tokens that hold at all times.
    pub fn set_effects(&mut self, id: ClipId, tokens: &[String]) -> Edited {
        let tokens: Vec<_> = tokens.iter().flat_map(|text| Lane::Events.read(text)).collect();
        if let Some(splice) = Splice::between(self.clip(id)?.effects(), &tokens) {
            self.require(id, |format| format.has_tokens)?;
            self.apply(Change::Clip(id, ClipChange::Effects(splice)));
        }
        Ok(())
    }

    /// Fixes the speed that a clip starts at, or with `None` leaves it to the player's setting.
    pub fn set_speed(&mut self, id: ClipId, speed: Option<f32>) -> Edited {
        if speed.is_some_and(|speed| !speed.is_finite()) {
            return Err(EditError::NotFinite);
        }
        let mut events = self.clip(id)?.markers(Lane::Events).to_vec();
        let is_speed =
            |event: &Marker| event.time <= Time::ZERO && event.text.starts_with(token::SPEED);
        let place = events.iter().position(is_speed).unwrap_or(events.len());
        events.retain(|event| !is_speed(event));
        if let Some(speed) = speed {
            let text = format!(
                "{}{}",
                token::SPEED,
                speed.clamp(*SPEED_RANGE.start(), *SPEED_RANGE.end())
            );
            events.insert(place, Marker { time: Time::ZERO, text });
        }
        self.set_markers(id, Lane::Events, events)
    }

    pub(super) fn set_markers(
        &mut self,
        id: ClipId,
        lane: Lane,
        mut markers: Vec<Marker>,
    ) -> Edited {
        markers.sort_by_key(|marker| marker.time);
        if let Some(splice) = Splice::between(self.clip(id)?.markers(lane), &markers) {
            self.require(id, |format| format.has_tokens)?;
            self.apply(Change::Clip(id, ClipChange::Markers(lane, splice)));
        }
        Ok(())
    }
}
