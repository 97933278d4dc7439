//! Asking for how much to stretch, how much time to insert, and a pose's name.

use std::sync::Arc;

use haymaker_core::Time;
use haymaker_core::clip::Clip;
use haymaker_core::edit::EditError;

use crate::window::session::{Edit, refuse_linked};
use crate::window::widgets::{FILL, Prompt, choose, parse_number, parse_time, row, segmented};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Playhead,
    End,
}

pub(crate) fn stretch() -> Prompt<Anchor> {
    Prompt {
        title: "Stretch the selection",
        help: "200 takes twice as long, and 50 half as long",
        label: "Percent",
        button: "Stretch",
        text: "150".to_owned(),
        state: Anchor::Start,
        more: Some(|ui, anchor, _, _| {
            let options = [
                (Anchor::Start, "First key", "The first selected key stays where it is"),
                (Anchor::Playhead, "Playhead", "What is at the playhead stays where it is"),
                (Anchor::End, "Last key", "The last selected key stays where it is"),
            ];
            row(ui, "About", |ui| choose(ui, anchor, &options, FILL));
        }),
        command: |percent, anchor, session, preferences| {
            let factor = f64::from(parse_number(percent)?) / 100.0;
            if factor <= 0.0 {
                return Err("give a percentage above 0".to_owned());
            }
            let span = session.selection().span().ok_or("nothing is selected")?;
            let pivot = match anchor {
                Anchor::Start => *span.start(),
                Anchor::Playhead => session.playhead.time(),
                Anchor::End => *span.end(),
            };
            Ok(Edit::Retime {
                label: "Stretch",
                retime: preferences.stretch(pivot.as_f64(), factor),
            }
            .into())
        },
    }
}

pub(crate) fn insert_time() -> Prompt<bool> {
    Prompt {
        title: "Insert or remove time",
        help: "Keys, events and sounds after the playhead move, and so does the end. Keys in removed time are deleted",
        label: "Seconds",
        button: "Apply",
        text: "0.25".to_owned(),
        state: false,
        more: Some(|ui, removes, _, _| {
            let options = [
                (false, "Insert", "Make room after the playhead"),
                (true, "Remove", "Cut time out after the playhead"),
            ];
            *removes =
                row(ui, "", |ui| segmented(ui, *removes, &options, FILL)).unwrap_or(*removes);
        }),
        command: |seconds, &removes, session, preferences| {
            let shift =
                preferences.shift(parse_time(seconds)?.as_f64() * if removes { -1.0 } else { 1.0 });
            let (at, tracks) = (session.playhead.time(), session.editable_tracks());
            Ok(Edit::with_focus("Insert or remove time", move |edit, focus| {
                let id = focus.clip.ok_or(EditError::NoClip)?;
                refuse_linked(edit, id)?;
                focus.selection = Arc::default();
                edit.insert_time(id, &tracks, at, shift)
            })
            .into())
        },
    }
}

pub(crate) fn name_pose(clip: &Clip, time: Time) -> Prompt<Time> {
    Prompt {
        title: "Name the pose",
        help: "The name shows on the Pose row, and moves with the pose. The game does not read it",
        label: "Name",
        button: "Name",
        text: clip.pose_name(time).unwrap_or_default().to_owned(),
        state: time,
        more: None,
        command: |name, &time, session, _| {
            session
                .clip()
                .filter(|clip| clip.has_pose(time))
                .ok_or("there is no pose here; K keys one")?;
            let name = name.to_owned();
            Ok(Edit::of_clip("Name pose", move |edit, id| edit.name_pose(id, time, &name)).into())
        },
    }
}

pub(super) fn move_pin(pin: Time) -> Prompt<Time> {
    Prompt {
        title: "Move the pin",
        help: "Its moment goes to exactly this time, and the motion around it stretches",
        label: "Seconds",
        button: "Move",
        text: pin.to_string(),
        state: pin,
        more: None,
        command: |seconds, &pin, session, preferences| {
            let time = parse_time(seconds)?;
            let warp =
                session.clip().and_then(|clip| clip.warp_moving(pin, time, preferences.ripples));
            warp.ok_or_else(|| EditError::OutOfOrder.to_string())?;
            Ok(session.pin_edit(pin, time, preferences).into())
        },
    }
}
