//! Actions that key or change the pose at the playhead.

use haymaker_core::clip::Clip;
use haymaker_core::edit::Snippet;
use haymaker_core::skeleton::{Channel, TrackId};

use super::hand_drag::solver;
use crate::window::base::{Action, Notice, Preferences};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, PoseChange, Session, pose_edit};

pub(crate) fn edit_for(action: Action, open: ClipView<'_>, out: &mut Outbox) -> Option<Edit> {
    let ClipView { session, clip, preferences, .. } = open;
    let (time, bone, pose) =
        (session.playhead.time(), session.bone(), session.pose(clip, preferences));
    let tool_track = bone.track(preferences.tool.channel());
    let rest = clip.rest_pose(time);
    let (label, snippet) = match action {
        Action::KeyPose => {
            let values = tracks_in_use(session, clip, preferences)
                .map(|track| (track, pose[track]))
                .collect();
            return Some(Edit::Key { label: "Key pose", time, values });
        }
        Action::KeyBone | Action::KeyBoneAtRest => {
            let value = if action == Action::KeyBone { pose[tool_track] } else { rest[tool_track] };
            return Some(Edit::Key { label: "Key bone", time, values: vec![(tool_track, value)] });
        }
        Action::ShowFlat => {
            let edit = flat_shown(open);
            let none = "This hand has no item to roll, or is locked";
            out.extend(edit.is_none().then(|| Notice::caution(none)));
            return edit;
        }
        Action::ResetBone => ("Reset bone", Snippet::of_pose(&rest, [bone])),
        Action::ResetPose => ("Reset pose", Snippet::of_pose(&rest, clip.bones())),
        Action::MirrorArm if !clip.format().is_first_person => {
            let limb = clip.emote().map_or_else(|| vec![bone], |it| it.carried_by(bone));
            ("Mirror arm", Snippet::of_pose(&pose, limb).mirrored())
        }
        Action::MirrorArm => {
            let side = bone.side().unwrap_or(session.cast().acting);
            if !session.frame(clip, preferences).hand(side.opposite()).follows_clip {
                let other = side.opposite().arm().name();
                out.push(Notice::caution(format!("The game plays only the acting arm here. Select {other}, and press Use both arms under the picture")));
            }
            ("Mirror arm", Snippet::of_pose(&pose, [side.arm(), side.grip()]).mirrored())
        }
        _ => return None,
    };
    Some(pose_edit(label, &snippet, (session, clip), preferences))
}

fn flat_shown(open: ClipView<'_>) -> Option<Edit> {
    let (frame, time, side) = (open.frame(), open.resting_time(), open.session.hand());
    let mut solver = solver(open, (&frame, time), side).filter(|it| it.tip().is_some())?;
    solver.show_flat(open.view.scenery.library.held(&frame, side).flat()?);
    let mut change = PoseChange::new("Show the flat", time, solver.values());
    change.hand = Some(side);
    Some(change.into())
}

/// What "the whole pose" is: whatever is keyed or posed, and all that the playing arms can show.
/// Those are keyed even at rest, so that posing them later does not change this pose.
fn tracks_in_use<'a>(
    session: &'a Session,
    clip: &'a Clip,
    preferences: &Preferences,
) -> impl Iterator<Item = TrackId> + use<'a> {
    let frame = session.frame(clip, preferences);
    let is_in_use = move |track: &TrackId| {
        let plays = track.bone.is_drawn()
            && track.bone.side().is_some_and(|side| frame.hand(side).follows_clip);
        let is_wanted = track.channel < Channel::Scale && (plays || track.bone == session.bone());
        is_wanted || !clip.track(*track).is_empty() || session.unkeyed.contains_key(track)
    };
    session.editable_tracks().into_iter().filter(is_in_use)
}
