//! A change to the pose at one time, and how it was made.

use glam::Vec3;
use haymaker_core::Time;
use haymaker_core::clip::ClipId;
use haymaker_core::edit::{Falloff, Selection, Transaction, Turn};
use haymaker_core::skeleton::{Channel, Side, TrackId};

use super::edit::{Edit, Edited};

#[derive(Clone, PartialEq)]
pub(crate) struct PoseChange {
    pub(crate) label: &'static str,
    pub(crate) time: Time,
    pub(crate) values: Vec<(TrackId, Vec3)>,
    /// The hand that the values were solved for.
    pub(crate) hand: Option<Side>,
    /// The drag of a ring that they come from.
    pub(crate) turn: Option<Turn>,
    /// The times of poses that have to stay as they are, although these channels may have no key there.
    pub(crate) pins: Vec<Time>,
    /// The point of its own that one rotation turns about.
    pub(super) pivot: Option<Vec3>,
    pub(super) falloff: Option<Falloff>,
}

impl From<PoseChange> for Edit {
    fn from(change: PoseChange) -> Self {
        Self::Pose(Box::new(change))
    }
}

impl PoseChange {
    pub(crate) fn new(label: &'static str, time: Time, values: Vec<(TrackId, Vec3)>) -> Self {
        Self {
            label,
            time,
            values,
            hand: None,
            turn: None,
            pins: Vec::new(),
            pivot: None,
            falloff: None,
        }
    }

    /// Its values, with the position that a pivot needs.
    pub(super) fn whole(&self, edit: &Transaction<'_>, id: ClipId) -> Edited<Vec<(TrackId, Vec3)>> {
        let mut values = self.values.clone();
        if let (Some(point), &[(TrackId { bone, .. }, angles)]) = (self.pivot, &self.values[..]) {
            let moved =
                edit.clip(id)?.position_about(bone, self.time, (angles, point), edit.version());
            values.push((bone.track(Channel::Position), moved));
        }
        Ok(values)
    }

    /// Returns the keys that it has set.
    pub(super) fn apply(&self, edit: &mut Transaction<'_>, id: ClipId) -> Edited<Selection> {
        let time = self.time;
        // A twirl is a motion of its own, which the keys around it have no share in.
        let is_twirl = self.turn.is_some_and(|turn| turn.degrees.abs() > Turn::TWIRL);
        if let Some(falloff) = self.falloff.filter(|_| !is_twirl) {
            return edit.key_with_falloff(id, falloff, &self.whole(edit, id)?);
        }
        self.values.iter().try_for_each(|&(track, _)| edit.pin(id, track, &self.pins))?;
        let key = |edit: &mut Transaction<'_>| match (self.hand, self.pivot, &self.values[..]) {
            (Some(side), ..) => edit.key_hand(id, side, time, &self.values),
            (_, Some(point), &[(track, angles)]) => {
                edit.turn_about(id, track.bone, time, angles, point)?;
                Ok(Selection::within(edit.clip(id)?, [track], [], &(time..=time)))
            }
            _ => edit.change_pose(id, time, &self.values),
        };
        match &self.turn {
            Some(turn) => edit.key_turn(id, time, turn, key),
            None => key(edit),
        }
    }
}
