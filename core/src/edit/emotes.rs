//! What is special about editing the Emote mod's files.

use std::sync::Arc;

use serde_json::Value;

use super::change::{Change, ClipChange};
use super::selection::Placement;
use super::{EditError, Edited, Transaction};
use crate::Time;
use crate::clip::{
    Axis, Clip, ClipFile, ClipId, Ease, Format, Key, MOST_TICKS, Track, Vector, nearest_tick,
    time_of,
};
use crate::json::{Document, Draft, Grammar};
use crate::molang::{Dialect, Expression, Programs};
use crate::skeleton::{Channel, TrackId};

impl Transaction<'_> {
    /// Sets values of an Emote file. Each path is of member names and list indices; the index after
    /// a list's last adds to it, and `None` removes. What the mod would refuse is refused.
    pub fn set_emote_values(
        &mut self,
        id: ClipId,
        values: &[(Vec<String>, Option<Value>)],
    ) -> Edited {
        let path = self.pack().entry(id).ok_or(EditError::NoClip)?.0.clone();
        let programs = self.clip(id)?.simulation().programs().clone();
        let text = self.pack().clip_files[&path].to_bytes();
        let document = Document::parse(text, Grammar::Lenient).map_err(|_| EditError::Outdated)?;
        let mut root = Draft::Kept(document.root());
        values.iter().for_each(|(place, value)| root.set_at(place, value.as_ref()));
        let text: Arc<[u8]> = document.print(&root).into();
        if let Some(problem) =
            ClipFile::read(Arc::clone(&text)).entries().iter().find_map(|entry| entry.error())
        {
            return Err(EditError::BadValue(problem.message.clone()));
        }
        self.set_content(&path, Some(text));
        // The player and the seed are the editor's, and not in the file.
        self.clip(id).is_ok().then(|| self.set_programs(id, programs)).transpose().map(drop)
    }

    /// Refuses unless the format of a clip, even of a broken one, allows something.
    pub(super) fn require(&self, id: ClipId, allows: fn(&Format) -> bool) -> Edited {
        let is_emote =
            self.pack().entry(id).is_some_and(|(path, _)| self.pack().clip_files[path].is_emote());
        if is_emote && !allows(&Format::EMOTE) { Err(EditError::NotForEmotes) } else { Ok(()) }
    }

    /// Ends a transaction on an Animation with what the mod demands: each track starts at tick 0,
    /// its last key says nothing of what follows, and the duration covers everything.
    pub(super) fn conform_emote(&mut self, id: ClipId) -> Edited {
        let clip = self.clip(id)?;
        let Some(emote) = clip.emote().filter(|it| !it.is_sequence()) else { return Ok(()) };
        let lasts = clip.track_ids().filter_map(|track| clip.track(track).keys().next_back());
        let ticks = lasts
            .map(Key::time)
            .chain([clip.length()])
            .map(nearest_tick)
            .fold(emote.least_ticks, u32::max);
        let changed: Vec<_> = clip
            .track_ids()
            .filter_map(|track| Some((track, conformed(clip.track(track))?)))
            .collect();
        changed
            .into_iter()
            .for_each(|(track, keys)| self.apply(Change::Clip(id, ClipChange::Track(track, keys))));
        self.set_length(id, time_of(ticks.min(MOST_TICKS)))
    }
}

/// `None` if it is as it should be.
fn conformed(track: &Track) -> Option<Track> {
    let (first, last) = (track.keys().next()?, track.keys().next_back()?);
    let mut conformed =
        (first.time() > Time::ZERO || last.ease().is_some()).then(|| track.clone())?;
    conformed.insert(last.clone().with_ease(None));
    if first.time() > Time::ZERO {
        conformed.insert(Key::new(Time::ZERO, first.pre().clone()));
    }
    Some(conformed)
}

impl Clip {
    pub(super) fn check_programs(&self, programs: &Programs) -> Edited {
        if programs.tick.is_some() && self.emote().is_some_and(|it| it.mode == "server_sync") {
            let cause = "an Animation that is in step with the server cannot have a tick program";
            return Err(EditError::BadValue(cause.to_owned()));
        }
        Ok(())
    }

    /// Keys as its file can hold them. An Animation has them on whole ticks, in the full dialect,
    /// and with only its own eases.
    pub(super) fn fitted(&self, placement: Placement) -> Edited<Placement> {
        if self.emote().is_none() {
            return Ok(placement);
        }
        let mut fitted = Placement::new();
        for (mut at, key) in placement {
            if !self.has_track(at.track) {
                return Err(EditError::NotForEmotes);
            }
            if key.is_some() {
                at.time = Some(nearest_tick(at.time))
                    .filter(|&tick| tick <= MOST_TICKS)
                    .map(time_of)
                    .ok_or(EditError::PastTenMinutes)?;
            }
            let key = key.map(|key| fitted_key(at.track, key.with_time(at.time))).transpose()?;
            let place = fitted.entry(at).or_default();
            if key.is_some() && place.is_some() {
                return Err(EditError::KeysWouldMerge);
            }
            *place = key.or(place.take());
        }
        Ok(fitted)
    }
}

fn fitted_key(id: TrackId, mut key: Key) -> Edited<Key> {
    let full = |text: &str| Expression::parse_as(text, Dialect::Value);
    if let Some(error) = key.expressions().find_map(|it| full(it.text()).err()) {
        return Err(EditError::BadValue(error.to_string()));
    }
    let ease = key.ease().filter(|ease| {
        matches!(ease, Ease::Curve(_) | Ease::Hold) && id.channel != Channel::Visible
    });
    key.blend = None;
    key = key.without_source().with_ease(ease).with_axes(|axis| {
        axis.as_expression()
            .and_then(|it| full(it.text()).ok())
            .map_or_else(|| axis.clone(), Axis::from)
    });
    if id.channel == Channel::Visible {
        let shown = &key.post().axes()[0];
        let flag = Axis::number(f32::from(u8::from(shown.evaluate(0.0) != 0.0)))
            .filter(|_| shown.as_expression().is_none());
        let value = Vector::new([flag.unwrap_or_else(|| shown.clone()), Axis::ZERO, Axis::ZERO]);
        key = key.with_sides(value.clone(), value);
    }
    Ok(key)
}
