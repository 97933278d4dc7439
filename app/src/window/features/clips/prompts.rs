//! Asking for the name of a clip or a sound.

use haymaker_core::Time;
use haymaker_core::clip::{ClipEntry, ClipId};
use haymaker_core::edit::EditError;
use haymaker_core::pack::PackPath;

use crate::window::base::Action;
use crate::window::session::{Edit, Session};
use crate::window::widgets::{Prompt, action_button, parse_time, parts, row};
use crate::words;

pub(crate) fn new_clip(session: &Session) -> Prompt<String> {
    Prompt {
        title: "New clip",
        help: "Clips are known by name across all packs, so start yours with a word of your own",
        label: "Name",
        button: "Create",
        text: session.pack().unused_clip_name("my_swing"),
        state: "1".to_owned(),
        more: Some(|ui, length, view, out| {
            row(ui, "Seconds", |ui| {
                parts::text_box(ui, "New clip: Seconds", length, 90.0, false);
                action_button(ui, view, out, Action::NewFromTemplate, "From a template instead…");
            })
        }),
        command: |name, length, session, _| {
            let length = parse_time(length)?;
            if length <= Time::ZERO {
                return Err("a clip needs a length above 0".to_owned());
            }
            let name = free_name(name, None, session)?;
            Ok(Edit::opening("New clip", move |edit, beside| {
                edit.new_clip(&name, length, beside).map(Some)
            })
            .into())
        },
    }
}

pub(crate) fn rename_clip(entry: &ClipEntry) -> Prompt<ClipId> {
    Prompt {
        title: "Rename clip",
        help: "The motion stays the same, and this pack's rules follow the new name",
        label: "Name",
        button: "Rename",
        text: entry.name().to_owned(),
        state: entry.id(),
        more: None,
        command: |name, &id, session, _| {
            let name = free_name(name, Some(id), session)?;
            Ok(Edit::of_pack("Rename clip", move |edit| edit.rename_clip(id, &name)).into())
        },
    }
}

fn free_name(name: &str, own: Option<ClipId>, session: &Session) -> Result<String, String> {
    if name.is_empty() {
        return Err(EditError::BlankName.to_string());
    }
    match session.pack().find(name) {
        Some((_, entry)) if Some(entry.id()) != own => {
            Err(format!("this pack already has a clip called {name}"))
        }
        _ => Ok(name.to_owned()),
    }
}

pub(crate) fn rename_sound(name: &str) -> Prompt<String> {
    Prompt {
        title: "Rename sound",
        help: "Its file, its event and every cue in this pack follow the new name",
        label: "Name",
        button: "Rename",
        text: name.to_owned(),
        state: name.to_owned(),
        more: None,
        command: |new, old, session, _| {
            if PackPath::of_sound(new).is_none() {
                return Err(words::prose(EditError::BadSoundName(new.to_owned())));
            }
            if new != old && session.pack().sound(new).is_some() {
                return Err(format!("this pack already has a sound called {new}"));
            }
            let (old, new) = (old.clone(), new.to_owned());
            Ok(Edit::of_pack("Rename sound", move |edit| edit.rename_sound(&old, &new)).into())
        },
    }
}
