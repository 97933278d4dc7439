//! V2 angles are blended to and from rest as numbers, so a whole turn that is left at either end of
//! a clip would be played. This takes such turns out, in a jump that shows nothing.

use std::ops::RangeBounds;

use glam::Mat3;

use super::baker::Baker;
use super::motion::between;
use super::{Baked, blends, rewrite};
use crate::Time;
use crate::clip::{Key, Mode, Moment, Track, Vector};
use crate::rig::Respelling;

/// The seconds between the keys that make room for a jump, and from the last of them to the end.
const ROOM: f64 = 0.001;

impl Baker<'_> {
    /// Brings both ends near to rest, if that can be done on a key late in the clip. While it fades in
    /// over another, its numbers are blended too, so a jump waits until that is over, or until the end.
    fn unwind_on_keys(&mut self) -> bool {
        self.unwind_from(blends::fade_in_end(self.clip).min(self.span.end().as_f64() - 3.5 * ROOM))
    }

    /// The same on any key, for when none may be added.
    pub(super) fn unwind_on_any_key(&mut self) -> bool {
        self.unwind_from(0.0)
    }

    fn unwind_from(&mut self, earliest: f64) -> bool {
        if let Some(respelling) = self.surplus_at(*self.span.start()) {
            respell(self.clip.track_mut(self.wanted.id), respelling, .., None);
        }
        let Some(respelling) = self.surplus_at(*self.span.end()) else { return true };
        let Some(jump) = self.place_for_jump(earliest) else { return false };
        respell(self.clip.track_mut(self.wanted.id), respelling, jump.., Some(jump));
        true
    }

    /// Brings both ends near to rest, with keys added for the jump if need be.
    pub(super) fn unwind(&mut self) -> Baked {
        // One key does where the way is straight. Splines need a straight stretch on both sides.
        for steps in [&[1.0][..], &[2.0, 3.0]] {
            if self.unwind_on_keys() {
                return Ok(());
            }
            for step in steps {
                let end = *self.span.end();
                let time = between(*self.span.start(), end, end.as_f64() - step * ROOM);
                time.into_iter().for_each(|time| self.add_wanted(time));
            }
            if !self.accepts(&self.measure()?) {
                self.bake()?;
            }
        }
        self.unwind_without_keys();
        Ok(())
    }

    /// Where no key can hold the jump, the way to the last pose changes instead.
    pub(super) fn unwind_without_keys(&mut self) {
        if !self.unwind_on_any_key()
            && let Some(respelling) = self.surplus_at(*self.span.end())
        {
            respell(self.clip.track_mut(self.wanted.id), respelling, *self.span.end().., None);
        }
    }

    /// Brings the start near to rest, and adds a key for the jump if the end needs one and the way
    /// there is a straight line. Returns whether that was enough.
    pub(super) fn unwind_exactly(&mut self) -> bool {
        if self.unwind_on_keys() {
            return true;
        }
        let (id, end) = (self.wanted.id, *self.span.end());
        let Some(time) = between(*self.span.start(), end, end.as_f64() - ROOM) else {
            return false;
        };
        let track = self.clip.track(id);
        let neighbours = [track.before(time), track.after(time)];
        let is_plain = |key: &Key| !key.has_expression() && self.is_straight(key);
        if !neighbours.into_iter().flatten().all(is_plain) {
            return false;
        }
        self.add_wanted(time);
        self.unwind_on_keys()
    }

    fn surplus_at(&self, time: Time) -> Option<Respelling> {
        if !self.clip.reads_sides(self.wanted.id, time) {
            return None;
        }
        let angles = self.clip.sample_track(self.wanted.id, Moment::at(time), self.wanted.version);
        self.wanted.turns_at(time).towards(angles, self.wanted.unwound(time))
    }

    fn is_straight(&self, key: &Key) -> bool {
        self.clip.track_mode_at(self.wanted.id, key.time()) == Mode::Linear
    }

    /// The last key that no spline reaches across.
    fn place_for_jump(&self, earliest: f64) -> Option<Time> {
        let (track, end) = (self.clip.track(self.wanted.id), *self.span.end());

        let is_late = |key: &&Key| key.time().as_f64() >= earliest;
        let is_free = |key: &&Key| match (track.before(key.time()), track.after(key.time())) {
            (_, None) => true,
            (before, Some(after)) => {
                // The game does not blend over the shortest gaps, and shows `pre` there.
                after.time().as_f64() - key.time().as_f64() > 0.00015
                    && before.into_iter().chain([*key, after]).all(|key| self.is_straight(key))
            }
        };
        track.range(..end).rev().take_while(is_late).find(is_free).map(Key::time)
    }
}

/// The key at `jump` goes on arriving as it did.
pub(super) fn respell(
    track: &mut Track,
    by: Respelling,
    times: impl RangeBounds<Time>,
    jump: Option<Time>,
) {
    let map = Mat3::from_diagonal(by.signs);
    let side = |vector: &Vector| {
        rewrite::mapped(vector, map, by.offset * by.signs).unwrap_or_else(|| vector.clone())
    };
    let respelt = |key: &Key| {
        let pre = if Some(key.time()) == jump { key.pre().clone() } else { side(key.pre()) };
        key.clone().with_sides(pre, side(key.post()))
    };
    for key in track.range(times).map(respelt).collect::<Vec<_>>() {
        track.insert(key);
    }
}
