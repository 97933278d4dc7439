//! Making a turn play as it was dragged. Between two keys the game mixes each angle by itself,
//! which only some turns agree with.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{EditError, Edited, KeyRef, Transaction};
use crate::Time;
use crate::clip::{Clip, ClipId, Effect, Layer, Spin};
use crate::rig::{Handle, Rig, short_turn};
use crate::skeleton::{Bone, Channel};

/// Keys alone will do for a turn that they miss by no more degrees than this.
const UNNOTICED: f32 = 5.0;
/// Where there are no spins, a turn is keyed in parts of about this many degrees.
const PART: f32 = 30.0;

/// A drag on a ring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub bone: Bone,
    /// The bone as it was before.
    pub handle: Handle,
    /// In view space.
    pub axis: Vec3,
    pub degrees: f32,
}

impl Turn {
    /// A turn of more degrees than this is a motion of its own, and not only a change of pose.
    pub const TWIRL: f32 = 150.0;
}

impl Transaction<'_> {
    /// Runs an edit that keys the end of a turn at a time, and makes the way from the key before
    /// follow that turn.
    pub fn key_turn<T>(
        &mut self,
        id: ClipId,
        time: Time,
        turn: &Turn,
        key: impl FnOnce(&mut Self) -> Edited<T>,
    ) -> Edited<T> {
        let before = self.clip(id)?.clone();
        // A figure raises an arm by nearly half a turn, and keys alone play that.
        let most = if before.format().is_first_person { Turn::TWIRL } else { 179.0 };
        let (track, is_twirl) = (turn.bone.track(Channel::Rotation), turn.degrees.abs() > most);
        let hold_start = before.other_end_of_hold(time, self.version()).filter(|&it| it < time);
        // A twirl at the end of a hold is meant to happen during it.
        let end = hold_start.filter(|_| !is_twirl).unwrap_or(time);
        let [own, any] =
            [before.poses_around([track], end), before.poses_around(before.track_ids(), end)]
                .map(|it| it[0]);
        let start =
            own.filter(|&it| it > Time::ZERO).or(any.filter(|_| is_twirl)).unwrap_or(Time::ZERO);
        if is_twirl && start < end {
            self.pin(id, track, &[start])?;
        }
        let keyed = key(self)?;
        if let Some(time) = hold_start.filter(|_| is_twirl) {
            let clip = self.clip(id)?;
            for track in
                Vec::from_iter(clip.track_ids().filter(|&it| clip.track(it).get(time).is_some()))
            {
                self.key_source(
                    id,
                    KeyRef { track, time },
                    before.sample_source(track, time, self.version()),
                )?;
            }
        }
        if start < end && before.format().is_first_person {
            self.spin_along(id, &before, [start, end], turn)?;
        } else if start < end
            && (is_twirl || turn.handle.stray(turn.axis, turn.degrees) > UNNOTICED)
        {
            self.key_parts(id, &before, [start, end], turn)?;
        }
        Ok(keyed)
    }

    fn spin_along(&mut self, id: ClipId, before: &Clip, times: [Time; 2], turn: &Turn) -> Edited {
        let (clip, version) = (self.clip(id)?, self.version());
        let (track, axis) = (turn.bone.track(Channel::Rotation), turn.handle.own_axis(turn.axis));
        let turns = Rig::of(version).turns(turn.bone, clip.convention_at(times[1]));
        let direct = |clip: &Clip| {
            let [from, to] =
                times.map(|time| turns.quaternion(clip.sample_source(track, time, version)));
            short_turn(from.inverse() * to).dot(axis) / TAU
        };
        let whole = (direct(before) + turn.degrees / 360.0 - direct(clip)).round() as i16;
        let new = |spin| {
            let layer = Layer::new(turn.bone, Effect::Spin(spin));
            Layer { range: Some(times.map(Time::seconds)), fade: [0.0; 2], ..layer }
                .checked()
                .ok_or(EditError::BadLayer)
        };
        let layer = new(Spin { axis, point: Vec3::ZERO, turns: whole })?;
        let same = clip
            .layers()
            .iter()
            .enumerate()
            .filter(|(_, it)| (it.bone, it.range) == (layer.bone, layer.range));
        let old = same.filter_map(|(index, it)| Some((index, it.clone(), it.spin()?))).next_back();
        // The shortest turn would undo one that the numbers spell out.
        let is_spelt_out = before.way_between(track, times, version)[1].abs().max_element() > 180.0;
        let strays = !is_spelt_out && turn.handle.stray(turn.axis, turn.degrees) > UNNOTICED;
        match old {
            Some(_) if whole == 0 => Ok(()),
            None if whole == 0 && !strays => Ok(()),
            Some((index, old, spin)) if spin.turns == 0 || spin.axis.dot(axis).abs() > 0.9 => {
                let turns = whole + spin.turns * spin.axis.dot(axis).signum() as i16;
                self.set_layer(
                    id,
                    index,
                    Some(Layer { effect: Effect::Spin(Spin { axis, turns, ..spin }), ..old }),
                )
            }
            _ => self.add_layer(id, layer).map(drop),
        }
    }

    fn key_parts(
        &mut self,
        id: ClipId,
        before: &Clip,
        [start, end]: [Time; 2],
        turn: &Turn,
    ) -> Edited {
        let track = turn.bone.track(Channel::Rotation);
        let (count, duration) =
            ((turn.degrees.abs() / PART).ceil().min(100.0), end.seconds() - start.seconds());
        let angles = |share: f32| turn.handle.turned(turn.axis, turn.degrees * share);
        for part in 1..count as u8 {
            let time = Time::new(start.seconds() + duration * f32::from(part) / count)
                .ok_or(EditError::NotFinite)?;
            let time = before.format().key_time(time);
            if start < time && time < end {
                let turned = angles((time.seconds() - start.seconds()) / duration) - angles(0.0);
                self.key_source(
                    id,
                    KeyRef { track, time },
                    before.sample_source(track, time, self.version()) + turned,
                )?;
            }
        }
        Ok(())
    }
}
