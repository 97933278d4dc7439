//! Poses at the playhead, and the keys that belong to one.

use haymaker_core::Time;
use haymaker_core::clip::{Clip, Lane};
use haymaker_core::edit::{Selection, Snippet};
use haymaker_core::skeleton::{Bone, Channel, TrackId};

use super::Session;
use super::edit::Edit;

use crate::window::base::Preferences;

pub(crate) fn whole_pose(session: &Session, clip: &Clip, preferences: &Preferences) -> Snippet {
    Snippet::of_pose(&session.pose(clip, preferences), clip.bones().filter(|bone| bone.is_drawn()))
}

/// Gives the bones of a stored pose that pose. A channel that has no keys and would not change is
/// left without any.
pub(crate) fn pose_edit(
    label: &'static str,
    snippet: &Snippet,
    (session, clip): (&Session, &Clip),
    preferences: &Preferences,
) -> Edit {
    let now = session.pose(clip, preferences);
    let mut wanted = snippet.pose(now.convention(), preferences.version());
    // After a spin, the same pose is a whole turn on, and going back to it would unwind the spin.
    for id in snippet.bones().map(|bone| bone.track(Channel::Rotation)) {
        let earlier = clip
            .track(id)
            .before(session.playhead.time())
            .map(|key| key.post().evaluate(key.time().seconds()));
        let turns = earlier
            .map(|earlier| ((earlier - wanted[id]) / 360.0).round())
            .filter(|turns| (*turns * 360.0 + wanted[id]).abs().max_element() >= 360.0);
        wanted[id] += turns.unwrap_or_default() * 360.0;
    }
    let tracks =
        snippet.bones().filter(|&bone| session.flags.is_editable(bone)).flat_map(Bone::tracks);
    let matters = |&track: &TrackId| {
        !clip.track(track).is_empty() || !wanted[track].abs_diff_eq(now[track], 0.001)
    };
    let values = tracks.filter(matters).map(|track| (track, wanted[track])).collect();
    Edit::pose(label, session.playhead.resting_time(clip, preferences), values)
}

impl Session {
    /// The keys of every bone at a time, and the events and sounds there if poses take them along.
    pub(crate) fn pose_column(
        &self,
        clip: &Clip,
        preferences: &Preferences,
        time: Time,
    ) -> Selection {
        let lanes = Lane::BOTH.into_iter().filter(|_| preferences.poses_carry_markers);
        let mut column = Selection::within(clip, clip.track_ids(), lanes, &(time..=time));
        column.markers.extend(self.lined_sounds(clip, preferences).at(time));
        column
    }
}
