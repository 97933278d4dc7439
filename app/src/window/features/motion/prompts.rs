//! Asking for how long to shift or to hold.

use haymaker_core::clip::LoopMode;
use haymaker_core::skeleton::TrackId;

use crate::window::session::{Edit, Session};
use crate::window::widgets::{Prompt, parse_number, parse_time, row};

pub(crate) fn shift_round() -> Prompt {
    Prompt {
        title: "Shift round the loop",
        help: "The selected bone, and any that has selected keys, moves this much later, or earlier if it is negative. What leaves at one end comes in at the other",
        label: "Seconds",
        button: "Shift",
        text: "0.2".to_owned(),
        state: (),
        more: Some(|ui, (), view, _| {
            let mut bones = Vec::from_iter(
                view.session.into_iter().flat_map(shifted_tracks).map(|it| it.bone.name()),
            );
            bones.dedup();
            row(ui, "Moves", |ui| ui.add(egui::Label::new(bones.join(", ")).truncate()));
        }),
        command: |seconds, (), session, _| {
            let seconds = parse_number(seconds)?.into();
            session
                .clip()
                .filter(|clip| clip.loop_mode() == LoopMode::Loop)
                .ok_or("this clip does not loop")?;
            let tracks = shifted_tracks(session);
            Ok(Edit::of_clip("Shift round the loop", move |edit, id| {
                edit.shift_round(id, &tracks, seconds)
            })
            .into())
        },
    }
}

fn shifted_tracks(session: &Session) -> Vec<TrackId> {
    let (mut tracks, keys) = (session.editable_tracks(), &session.selection().keys);
    tracks.retain(|track| {
        track.bone == session.bone() || keys.iter().any(|key| key.track.bone == track.bone)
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
