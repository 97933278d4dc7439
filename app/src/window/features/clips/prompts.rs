//! Asking for the name of a clip, an emote, a model or a sound.

use egui::Ui;
use haymaker_core::clip::{Clip, ClipEntry, ClipId};
use haymaker_core::edit::EditError;
use haymaker_core::pack::{PackPath, Target};
use haymaker_core::{Time, unused_name};

use crate::window::base::{Action, Panel};
use crate::window::host::{Command, Outbox, View};
use crate::window::session::{Edit, Scope, Session};
use crate::window::widgets::{FILL, Prompt, action_button, parse_time, parts, row, select};
use crate::words;

pub(super) struct NewClip {
    length: String,
    /// The definition whose parts it moves, if not the arms.
    model: Option<PackPath>,
}

impl NewClip {
    fn rows(ui: &mut Ui, new: &mut Self, view: View<'_>, out: &mut Outbox) {
        let models = view.session.into_iter().flat_map(|it| it.pack().definitions());
        let models = Vec::from_iter(
            models.map(|(path, _)| (Some(path.clone()), format!("The parts of {}", path.stem()))),
        );
        if !models.is_empty() {
            let options = [(None, "The arms")]
                .into_iter()
                .chain(models.iter().map(|(path, label)| (path.clone(), &**label)));
            let list = |ui: &mut Ui| {
                select(
                    ui,
                    ("Moves", "What it animates"),
                    FILL,
                    &new.model,
                    &Vec::from_iter(options),
                )
            };
            row(ui, "Moves", list).into_iter().for_each(|model| new.model = model);
        }
        row(ui, "Seconds", |ui| {
            parts::text_box(ui, "New clip: Seconds", &mut new.length, 90.0, false);
            if new.model.is_none() {
                action_button(ui, view, out, Action::NewFromTemplate, "From a template instead…");
            }
        });
    }

    fn command(&self, name: &str, session: &Session) -> Result<Command, String> {
        let (length, pack) = (parse_time(&self.length)?, session.pack());
        if length <= Time::ZERO {
            return Err("a clip needs a length above 0".to_owned());
        }
        let Some(path) = self.model.clone() else {
            let name = free_name(name, None, session)?;
            return Ok(Edit::opening("New clip", move |edit, beside| {
                edit.new_clip(&name, length, beside).map(Some)
            })
            .into());
        };
        let mut files = pack.definition(&path).into_iter().flat_map(|it| pack.clip_files_of(it));
        if name.is_empty() {
            return Err(EditError::BlankName.to_string());
        } else if files.any(|(file, _)| pack.find_from(file, name).is_some()) {
            return Err(format!("this model already has a clip called {name}"));
        }
        let name = name.to_owned();
        let edit = Edit::opening("New clip", move |edit, _| {
            edit.new_item_clip(&path, &name, length).map(Some)
        });
        let then = vec![edit.into(), Panel::PlayerView.into()];
        Ok(Command::Stamped { stamp: session.stamp(Scope::Pack), then, otherwise: Vec::new() })
    }
}

pub(super) fn new_clip(session: &Session, model: Option<&PackPath>) -> Prompt<NewClip> {
    let of_model = |path: &PackPath| {
        let is_first = session.pack().definition(path).is_some_and(|it| it.entries.is_empty());
        format!("{}_{}", path.stem(), if is_first { "idle" } else { "move" })
    };
    Prompt {
        title: "New clip",
        help: "Clips are known by name across all packs, so start yours with a word of your own",
        label: "Name",
        button: "Create",
        text: model.map_or_else(|| session.pack().unused_clip_name("my_swing"), of_model),
        state: NewClip {
            length: if model.is_some() { "2" } else { "1" }.to_owned(),
            model: model.cloned(),
        },
        more: Some(NewClip::rows),
        command: |name, new, session, _| new.command(name, session),
    }
}

pub(super) fn new_emote(session: &Session) -> Prompt {
    Prompt {
        title: "New emote",
        help: "A player who stands still, to pose. The id is a word of your own, a colon and a name",
        label: "Id",
        button: "Create",
        text: session.pack().unused_clip_name("my:wave"),
        state: (),
        more: None,
        command: |id, (), session, _| {
            let id = free_id(id, session)?;
            Ok(Edit::opening("New emote", move |edit, _| edit.new_emote(&id).map(Some)).into())
        },
    }
}

/// It starts with the open emote, or else the first.
pub(super) fn new_sequence(session: &Session) -> Option<Prompt<String>> {
    let mut entries = session.entry().into_iter().chain(session.pack().entries().map(|(_, it)| it));
    let first =
        entries.find(|it| it.clip().and_then(Clip::emote).is_some_and(|it| !it.is_sequence()))?;
    Some(Prompt {
        title: "New Sequence",
        help: "It plays emotes one after another. Add its steps in the Inspector",
        label: "Id",
        button: "Create",
        text: session.pack().unused_clip_name("my:routine"),
        state: first.name().to_owned(),
        more: None,
        command: |id, first, session, _| {
            let (id, first) = (free_id(id, session)?, first.clone());
            Ok(Edit::opening("New Sequence", move |edit, _| {
                edit.new_sequence(&id, &first).map(Some)
            })
            .into())
        },
    })
}

fn free_id(id: &str, session: &Session) -> Result<String, String> {
    if !Target::item(id).is_ok_and(|it| it.name() == id) {
        return Err("an id is like my:wave, in small letters, digits and _".to_owned());
    }
    free_name(id, None, session)
}

pub(super) fn rename_model(definition: &PackPath) -> Prompt<PackPath> {
    Prompt {
        title: "Rename model",
        help: "The files whose names start with the old one follow, unless another definition shares them",
        label: "Name",
        button: "Rename",
        text: definition.stem().to_owned(),
        state: definition.clone(),
        more: None,
        command: |name, path, session, _| {
            if session
                .pack()
                .definitions()
                .iter()
                .any(|(other, _)| other != path && other.stem().eq_ignore_ascii_case(name))
            {
                return Err(format!("this pack already has a model called {name}"));
            }
            let (name, path) = (name.to_owned(), path.clone());
            Ok(Edit::of_pack("Rename model", move |edit| edit.rename_model(&path, &name).map(drop))
                .into())
        },
    }
}

pub(crate) fn rename_clip(entry: &ClipEntry) -> Prompt<ClipId> {
    Prompt {
        title: "Rename clip",
        help: "The motion stays the same. The other hand's linked copy and the rules follow the new name",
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
    let is_own =
        own.and_then(|id| session.pack().entry(id)).is_some_and(|(_, it)| it.name() == name);
    if !is_own && session.pack().is_name_taken(name, own) {
        return Err(format!("this pack already has a clip called {name}"));
    }
    match file_beside(name, session).filter(|_| !is_own) {
        Some(file) => Err(format!(
            "{file} lies beside this file; choose another id, or open the whole folder"
        )),
        None => Ok(name.to_owned()),
    }
}

/// The file that an emote of this id would have, if it is there and only one other file is open.
fn file_beside(id: &str, session: &Session) -> Option<PackPath> {
    let (pack, file) = (session.pack(), PackPath::for_emote(id));
    let is_unseen =
        pack.is_lone_file() && pack.is_of_emotes() && pack.paths().all(|it| *it != file);
    (is_unseen && session.disk.root()?.join(file.as_str()).exists()).then_some(file)
}

pub(super) fn name_for_copy(entry: &ClipEntry, session: &Session) -> String {
    let name = session.pack().name_for_copy(entry);
    let is_free =
        |name: &String| free_name(name, None, session).is_ok() || !session.pack().is_of_emotes();
    unused_name(name, |number| format!("{}_{number}", entry.name()), is_free)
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
