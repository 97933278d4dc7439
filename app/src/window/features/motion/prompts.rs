//! Asking for how long to shift or to hold.

use haymaker_core::clip::LoopMode;
use haymaker_core::skeleton::TrackId;

use crate::window::session::{Edit, Session};
use crate::window::widgets::{FILL, Prompt, choose, parse_number, parse_time, row};

pub(crate) fn offset_in_loop() -> Prompt<bool> {
    Prompt {
        title: "Offset in the loop",
        help: "The bone moves this much later, or earlier if it is negative. What leaves at one end comes in at the other",
        label: "Seconds",
        button: "Offset",
        text: "0.2".to_owned(),
        state: false,
        more: Some(|ui, is_of_selection, view, _| {
            let Some(session) = view.session else { return };
            let options = [
                (false, session.bone().name(), "Only the selected bone"),
                (true, "Selected keys' bones", "Every bone that has a selected key"),
            ];
            let offered =
                if session.selection().keys.is_empty() { &options[..1] } else { &options };
            row(ui, "Moves", |ui| choose(ui, is_of_selection, offered, FILL));
        }),
        command: |seconds, &is_of_selection, session, _| {
            let seconds = parse_number(seconds)?.into();
            session
                .clip()
                .filter(|clip| clip.loop_mode() == LoopMode::Loop)
                .ok_or("this clip does not loop")?;
            let tracks = shifted_tracks(session, is_of_selection);
            Ok(Edit::of_clip("Offset in the loop", move |edit, id| {
                edit.shift_round(id, &tracks, seconds)
            })
            .into())
        },
    }
}

fn shifted_tracks(session: &Session, is_of_selection: bool) -> Vec<TrackId> {
    let (mut tracks, keys) = (session.editable_tracks(), &session.selection().keys);
    tracks.retain(|track| {
        if is_of_selection {
            keys.iter().any(|key| key.track.bone == track.bone)
        } else {
            track.bone == session.bone()
        }
    });
    tracks
}

pub(crate) fn hold_pose() -> Prompt {
    Prompt {
        title: "Hold the pose",
        help: "The pose at the playhead stays for this long. Everything after it moves, and so does the end",
        label: "Seconds",
        button: "Hold",
        // Three frames at the usual rate, so that both ends can be stepped to.
        text: "0.125".to_owned(),
        state: (),
        more: None,
        command: |seconds, (), session, _| {
            let (seconds, at) = (parse_time(seconds)?.as_f64(), session.playhead.time());
            if seconds <= 0.0 {
                return Err("give a time above 0".to_owned());
            }
            let tracks = session.editable_tracks();
            Ok(Edit::of_clip("Hold pose", move |edit, id| edit.hold_pose(id, &tracks, at, seconds))
                .into())
        },
    }
}
