//! Asking for a place on disk: for a new pack, for a first save, or to open.

use std::path::{Path, PathBuf};

use egui::Ui;
use haymaker_core::pack::{Home, Pack};
use haymaker_core::unused_name;

use super::FileCommand;
use crate::folders::Folders;
use crate::window::host::{Browse, Destination, Dialog, Outbox, Request, View};
use crate::window::session::Session;
use crate::window::widgets::{Notes, PathDialog, parts, row};
use crate::words::folder_name;

pub(crate) struct PlaceDialog {
    purpose: Purpose,
    name: String,
    /// The folder that the pack's own folder goes in.
    place: String,
    failure: Option<String>,
}

enum Purpose {
    NewPack,
    NewEmotes,
    SaveAs { is_archive: bool, then: Option<Destination> },
}

impl PlaceDialog {
    pub(crate) fn new_pack(folders: &Folders) -> Self {
        Self::naming(Purpose::NewPack, "My Pack", folders.packs())
    }

    pub(crate) fn new_emotes(folders: &Folders) -> Self {
        Self::naming(Purpose::NewEmotes, "My Emotes", folders.packs())
    }

    pub(crate) fn save_as(session: &Session, folders: &Folders, then: Option<Destination>) -> Self {
        let home = session.disk.home();
        let place = home.path().and_then(Path::parent).unwrap_or(folders.packs());
        let purpose = Purpose::SaveAs { is_archive: matches!(home, Home::Archive(_)), then };
        Self::naming(purpose, session.pack().name().trim_end_matches(".json"), place)
    }

    fn naming(purpose: Purpose, name: &str, place: &Path) -> Self {
        let is_free = |name: &String| !place.join(folder_name(name)).exists();
        let name = unused_name(name.to_owned(), |number| format!("{name} {number}"), is_free);
        Self { purpose, name, place: place.display().to_string(), failure: None }
    }

    fn name_and_folder(&mut self, ui: &mut Ui, out: &mut Outbox) -> (Option<PathBuf>, bool) {
        if let Purpose::SaveAs { is_archive: true, .. } = self.purpose {
            ui.note("An archive that was opened is never changed, so your work goes into a folder");
        }
        let is_renamed = row(ui, "Name", |ui| {
            parts::text_box(ui, "Pack name", &mut self.name, ui.available_width(), true)
        });
        let is_moved = parts::path_row(ui, "Inside", &mut self.place, (Browse::Folder, false), out);
        let name = Some(folder_name(&self.name)).filter(|name| !name.is_empty());
        let path = parts::typed_path(&self.place).zip(name).map(|(place, name)| place.join(name));
        let result = path.as_ref().map_or_else(
            || "Give it a name and a place".to_owned(),
            |path| format!("The folder will be {}", path.display()),
        );
        ui.note(result);
        (path, is_renamed || is_moved)
    }
}

impl Dialog for PlaceDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let (title, button) = match self.purpose {
            Purpose::NewPack => ("New pack", "Create"),
            Purpose::NewEmotes => ("New folder for emotes", "Create"),
            Purpose::SaveAs { .. } => ("Save to a new folder", "Save"),
        };
        parts::title(ui, title, 480.0);
        let (path, is_changed) = self.name_and_folder(ui, out);
        self.failure.take_if(|_| is_changed);
        parts::failure(ui, self.failure.as_ref());
        let is_pressed = parts::buttons(ui, button, path.is_some() && view.busy.is_none(), out);
        let Some(path) = path.filter(|_| is_pressed) else { return };
        let name = self.name.trim();
        match &self.purpose {
            Purpose::NewPack => {
                out.push(FileCommand::Create { pack: Pack::new(name).into(), folder: path })
            }
            Purpose::NewEmotes => {
                out.push(FileCommand::Create { pack: Pack::for_emotes(name).into(), folder: path })
            }
            Purpose::SaveAs { then, .. } => {
                out.push(FileCommand::SaveAs { folder: path, then: then.clone() })
            }
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.place = path.display().to_string();
    }

    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.failure)
    }
}

pub(crate) fn open_dialog() -> PathDialog {
    PathDialog::new("Open a pack", "Open", Browse::Folder, |path, out| {
        out.accept(Request::Leave(Destination::path(path)));
    })
}

pub(crate) fn check_dialog() -> PathDialog {
    PathDialog::new("Check a pack", "Check", Browse::Folder, |path, out| {
        out.accept(Request::Leave(Destination::Checked(path)));
    })
}
