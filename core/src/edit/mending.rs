//! The fix for each flaw of motion.

use super::{EditError, Edited, KeyRef, Retime, Selection, Transaction};
use crate::Time;
use crate::bake::whole_turns;
use crate::clip::{ClipId, Key, Lane, Mode, Vector};
use crate::motion::{Flaw, FlawKind};
use crate::playback::Timing;
use crate::skeleton::TrackId;

/// In real seconds.
const LEAD_IN: f64 = 0.12;
const WAY_BACK: f64 = 0.25;
const HOLD: f64 = 0.05;
/// In clip seconds.
const MOMENT: f64 = 0.01;

impl Transaction<'_> {
    /// Mends a flaw of a clip that plays with this timing.
    pub fn mend(&mut self, id: ClipId, flaw: &Flaw, timing: &Timing) -> Edited {
        let (clip, track, rate) = (self.clip(id)?, flaw.track, timing.rate_at(flaw.time));
        let all: Vec<_> = clip.track_ids().collect();
        let earlier =
            clip.track(track).range(..flaw.time).rfind(|key| !key.is_added()).map(Key::time);
        match flaw.kind {
            FlawKind::Gap | FlawKind::Hitch => self.link_ends(id, true),
            FlawKind::JumpFromRest => {
                let shift = Retime::shift(LEAD_IN * rate);
                let keys = Selection::within(clip, all.clone(), [], &(Time::ZERO..=Time::ZERO));
                let sounds =
                    Selection::within(clip, [], [Lane::Sounds], &(Time::ZERO..=Time::ZERO));
                let mut first = keys;
                first.add(sounds);
                self.insert_time(id, &all, Time::ZERO, shift)?;
                self.retime(id, &first, shift)?;
                let posed = shift.apply(Time::ZERO).ok_or(EditError::NotFinite)?;
                self.rest_beside(id, posed, Time::ZERO)
            }
            FlawKind::JumpToRest => {
                let end =
                    Retime::shift(WAY_BACK * rate).apply(flaw.time).ok_or(EditError::NotFinite)?;
                self.rest_beside(id, flaw.time, end)?;
                self.set_length(id, end)
            }
            FlawKind::FullTurn => {
                let [from, to] = [earlier.unwrap_or_default(), flaw.time]
                    .map(|time| clip.sample_source(track, time, self.version()));
                let turns = whole_turns(track, from - to);
                let later = Selection::within(clip, [track], [], &(flaw.time..));
                self.change_keys(id, &later.keys, |_, key| {
                    let clock = key.time().seconds();
                    let [pre, post] = [key.pre(), key.post()]
                        .map(|it| it.moved_to(it.evaluate(clock) + turns, clock));
                    pre.zip(post)
                        .map(|(pre, post)| key.with_sides(pre, post))
                        .ok_or(EditError::NotFinite)
                })
            }
            FlawKind::Pop => {
                let keys =
                    earlier.into_iter().chain([flaw.time]).map(|time| KeyRef { track, time });
                self.set_mode(id, &keys.collect(), Mode::CatmullRom)
            }
            FlawKind::Unseen => self.hold_pose(id, &all, flaw.time, HOLD * rate),
            FlawKind::Unwinds => self.drop_turns(id, track, flaw.time),
        }
    }

    /// Takes the whole turns off after the end, in a jump that cannot be seen. The jump has a still
    /// key on each side, so that no spline reaches across it.
    fn drop_turns(&mut self, id: ClipId, track: TrackId, end: Time) -> Edited {
        let wound = self.clip(id)?.sample_source(track, end, self.version());
        let [pre, post] = [wound, wound - whole_turns(track, wound)].map(Vector::rounded);
        let [jump, last] = [MOMENT, 2.0 * MOMENT].map(|it| Retime::shift(it).apply(end));
        let ((pre, post), (jump, last)) =
            pre.zip(post).zip(jump.zip(last)).ok_or(EditError::NotFinite)?;
        self.key_source(id, KeyRef { track, time: end }, wound)?;
        self.put_key(id, track, Key::new(jump, post.clone()).with_sides(pre, post.clone()))?;
        self.put_key(id, track, Key::new(last, post))?;
        self.set_length(id, last)
    }

    /// Keys the pose at one time as it is, and rest at another, by the shortest turn.
    fn rest_beside(&mut self, id: ClipId, posed: Time, rest: Time) -> Edited {
        let clip = self.clip(id)?;
        let keyed = clip.track_ids().filter(|&track| !clip.track(track).is_empty());
        let value = |track| (track, clip.sample_source(track, posed, self.version()));
        for (track, value) in keyed.map(value).collect::<Vec<_>>() {
            self.key_source(id, KeyRef { track, time: posed }, value)?;
            let at_rest = track.channel.rest() + whole_turns(track, value);
            self.key_source(id, KeyRef { track, time: rest }, at_rest)?;
        }
        Ok(())
    }
}
