//! Linked ends, and shifting keys round a loop.

use glam::{Vec3, vec2};

use super::change::{Change, ClipChange};
use super::{EditError, Edited, KeyRef, Selection, Transaction};
use crate::bake::{ALL_TIMES, speed_from, whole_turns};
use crate::clip::{Clip, ClipId, HandleKind, Handles, Key, LoopMode, Mode, Moment, Track, Vector};
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version};

/// Ends that do not meet become two keys this many seconds apart.
const JUMP: f64 = 0.001;

impl Transaction<'_> {
    /// Makes a clip a loop whose last pose is always its first, or lets the two part again.
    pub fn link_ends(&mut self, id: ClipId, is_linked: bool) -> Edited {
        if is_linked {
            self.set_loop(id, LoopMode::Loop)?;
        }
        self.change_tools(id, |tools| tools.has_linked_ends = is_linked)
    }

    /// Gives both ends of each channel the value of the one that this transaction has changed.
    pub(super) fn tie_ends(&mut self, id: ClipId) -> Edited {
        let clip = self.clip(id)?;
        let length = clip.length();
        if !clip.has_linked_ends() || length <= Time::ZERO {
            return Ok(());
        }
        let old_length = self.changes_to(id).find_map(|change| match change {
            ClipChange::Length(old) => Some(*old),
            _ => None,
        });
        let is_changed = |track, at: Time| {
            self.changes_to(id).any(|change| match change {
                ClipChange::Keys(it, keys) => {
                    *it == track && keys.iter().any(|(time, _)| *time == at)
                }
                ClipChange::Track(it, old) => {
                    *it == track && old.get(at) != clip.track(track).get(at)
                }
                _ => false,
            })
        };
        let (mut vacated, mut keys) = (Selection::default(), Vec::new());
        let curves = clip.track_ids().filter(|track| track.channel != Channel::Visible);
        for track in curves.filter(|&track| clip.track(track).len() > 1) {
            let own = clip.track(track);
            let [first, last] = [Time::ZERO, length].map(|time| own.get(time));
            // The last key moves with the clip's end.
            let old_end = old_length
                .filter(|&old| {
                    last.is_none()
                        && own.after(old).is_none()
                        && own.before(old).is_some_and(|key| key.time() < length)
                })
                .and_then(|old| own.get(old));
            vacated.keys.extend(old_end.map(|key| KeyRef { track, time: key.time() }));
            let end_leads = last.is_some()
                && (first.is_none()
                    || (is_changed(track, length) && !is_changed(track, Time::ZERO)));
            let [leader, follower] =
                if end_leads { [length, Time::ZERO] } else { [Time::ZERO, length] };
            let [value, other] =
                [leader, follower].map(|time| clip.sample_source(track, time, self.version()));
            for (time, value) in
                [(leader, value), (follower, value + whole_turns(track, other - value))]
            {
                let moved =
                    old_end.filter(|_| time == length).map(|key| key.clone().with_time(time));
                keys.push((KeyRef { track, time }, moved, value));
            }
        }
        self.delete(id, &vacated)?;
        for (at, moved, value) in keys {
            moved.into_iter().try_for_each(|key| self.put_key(id, at.track, key))?;
            self.key_source(id, at, value)?;
        }
        Ok(())
    }

    /// Slides some channels of a loop in time. What leaves at one end comes in at the other, and
    /// curves get handles that keep their shape.
    pub fn shift_round(&mut self, id: ClipId, tracks: &[TrackId], seconds: f64) -> Edited {
        self.require(id, |format| format.is_baked)?;
        let mut clip = self.shapable(id)?.clone();
        let shift = seconds.rem_euclid(clip.length().as_f64());
        let cut = Time::rounded(clip.length().as_f64() - shift).ok_or(EditError::NotFinite)?;
        if cut <= Time::ZERO || cut >= clip.length() {
            return Ok(());
        }
        let moving: Vec<_> =
            tracks.iter().copied().filter(|&track| clip.track(track).len() > 1).collect();
        let shifted: Vec<_> = moving
            .iter()
            .map(|&track| shifted(&clip, track, cut, self.version()).ok_or(EditError::NotFinite))
            .collect::<Edited<_>>()?;
        for (track, keys) in moving.into_iter().zip(shifted) {
            *clip.track_mut(track) = keys.clone();
            self.mark_stale(id, track.bone, ALL_TIMES);
            self.apply(Change::Clip(id, ClipChange::Track(track, keys)));
        }
        Ok(())
    }
}

/// A channel whose time `cut` has become its start and its end.
fn shifted(clip: &Clip, id: TrackId, cut: Time, version: Version) -> Option<Track> {
    let (track, length) = (clip.track(id), clip.length());
    let motion = crate::bake::keyed_motion(clip, id, version);
    let at = |seconds: f32| motion(Time::new(seconds).unwrap_or_default());
    let gap = motion(length) - motion(Time::ZERO);
    let turns = whole_turns(id, gap);
    let mut times = Vec::from_iter(track.range(Time::ZERO..=length).map(Key::time));
    times.extend([Time::ZERO, cut, length]);
    times.sort_unstable();
    times.dedup();
    let has_expressions = track.keys().any(Key::has_expression);
    let is_curved = !has_expressions
        && (clip.has_source(id)
            || times.iter().any(|&time| clip.track_mode_at(id, time) != Mode::Linear));
    let key_at = |index: usize| {
        let time = times[index];
        let mut key = match track.get(time) {
            Some(key) => key.clone().detached(),
            None if has_expressions => {
                let fresh = clip.new_key(id, time);
                let value = clip.sample_track(id, Moment::at(time), version);
                fresh.clone().with_value(fresh.value().moved_to(value, time.seconds())?)
            }
            None => Key::new(time, Vector::rounded(motion(time))?),
        };
        if is_curved {
            let arm = |other: Option<&Time>| {
                let room = other.map_or(0.0, |other| other.seconds() - time.seconds());
                if room == 0.0 {
                    Vec3::ZERO
                } else {
                    speed_from(at, time.seconds(), room) * room / 3.0
                }
            };
            let arms = [arm(times.get(index.wrapping_sub(1))), arm(times.get(index + 1))];
            let ease = key
                .ease()
                .filter(|_| times.get(index + 1) != Some(&cut) || track.get(cut).is_some());
            let by_axis = [0, 1, 2].map(|axis| arms.map(|arm| vec2(1.0 / 3.0, arm[axis])));
            let handles = Handles::new(HandleKind::Free, by_axis);
            key.blend = None;
            key = key.with_handles(handles).with_ease(ease);
        }
        Some(key)
    };
    let keys: Vec<_> = (0..times.len()).map(key_at).collect::<Option<_>>()?;
    let (index, shift) = (times.binary_search(&cut).ok()?, length.as_f64() - cut.as_f64());
    let mut shifted = Track::default();
    for key in &keys[index..] {
        let early = if key.time() == length && !gap.abs_diff_eq(turns, 1e-3) { JUMP } else { 0.0 };
        let clock = key.time().seconds();
        let [pre, post] =
            [key.pre(), key.post()].map(|it| it.moved_to(it.evaluate(clock) - turns, clock));
        shifted.insert(
            key.clone()
                .with_sides(pre?, post?)
                .with_time(Time::rounded(key.time().as_f64() - cut.as_f64() - early)?),
        );
    }
    for key in &keys[..=index] {
        let time =
            if key.time() == cut { length } else { Time::rounded(key.time().as_f64() + shift)? };
        // The old ends become one key, which arrives as the last did and leaves as the first.
        let joined = shifted
            .get(time)
            .and_then(Key::handles)
            .zip(key.handles())
            .map(|(last, first)| first.arriving_as(last));
        let handles = joined.or(key.handles().copied());
        shifted.insert(key.clone().with_handles(handles).with_time(time));
    }
    Some(shifted)
}
