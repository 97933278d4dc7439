//! Keeping an edit to what a clip's format can hold, which is least for the Emote mod's files.

use super::change::{Change, ClipChange};
use super::selection::Placement;
use super::{EditError, Edited, Transaction};
use crate::Time;
use crate::clip::{
    Axis, Clip, ClipId, Ease, Format, Key, MOST_TICKS, Track, Vector, nearest_tick, time_of,
};
use crate::molang::{Dialect, Expression, Programs};
use crate::skeleton::{Channel, TrackId};

impl Transaction<'_> {
    /// The format of a clip, even of a broken one.
    pub(super) fn format_of(&self, id: ClipId) -> &'static Format {
        self.pack()
            .entry(id)
            .map_or(&Format::PUNCHY, |(path, _)| self.pack().clip_files[path].format())
    }

    /// Refuses unless the format of a clip allows something.
    pub(super) fn require(&self, id: ClipId, allows: fn(&Format) -> bool) -> Edited {
        match self.format_of(id) {
            format if allows(format) => Ok(()),
            format if format.moves_parts => Err(EditError::NotForItems),
            _ => Err(EditError::NotForEmotes),
        }
    }

    /// Ends a transaction on an Animation with what the mod demands: each track starts at tick 0,
    /// its last key says nothing of what follows, and the duration covers everything.
    pub(super) fn conform_emote(&mut self, id: ClipId) -> Edited {
        let clip = self.clip(id)?;
        let Some(emote) = clip.emote().filter(|it| !it.is_sequence()) else { return Ok(()) };
        let lasts = clip.track_ids().filter_map(|track| clip.track(track).keys().next_back());
        // An event has to come before the end.
        let least = self.cue_times(id).into_iter().map(nearest_tick).max().unwrap_or_default() + 1;
        let ticks = lasts
            .map(Key::time)
            .chain([clip.length()])
            .map(nearest_tick)
            .fold(emote.least_ticks.max(least), u32::max);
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
    pub(super) fn fitted(&self, mut placement: Placement) -> Edited<Placement> {
        // What only an item clip plays as it is has to be baked for an arm.
        let keys = placement.values_mut().flatten().filter(|_| self.format().is_first_person);
        for key in keys.filter(|key| key.expressions().any(Expression::is_only_for_items)) {
            let reread =
                |axis: &Axis| axis.as_expression().and_then(|it| Axis::parse_any(it.text()).ok());
            *key = key.clone().with_axes(|axis| reread(axis).unwrap_or_else(|| axis.clone()));
        }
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
