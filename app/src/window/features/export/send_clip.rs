//! Copying one clip, with its sounds and its rules, to another pack.

use std::path::Path;

use egui::Ui;
use haymaker_core::pack::PackPath;

use super::{ExportCommand, ExportJob};
use crate::window::host::{Browse, Dialog, Outbox, View};
use crate::window::session::{ExportOrder, Session};
use crate::window::widgets::{Notes, choice, dropdown, parts, row};

pub(crate) struct SendClip {
    clip: String,
    path: String,
    failure: Option<String>,
}

impl SendClip {
    pub(crate) fn new(session: &Session, clip: &str) -> Self {
        let first = session.other_packs().packs.first().map(|(path, _)| path.display().to_string());
        Self { clip: clip.to_owned(), path: first.unwrap_or_default(), failure: None }
    }
}

impl Dialog for SendClip {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        let definition =
            PackPath::new(&self.clip).filter(|it| session.pack().definition(it).is_some());
        let (name, along) = match &definition {
            Some(path) => (path.stem(), "Its model, its textures and its clips"),
            None => (&*self.clip, "Its other hand's copy, its sounds and its rules"),
        };
        parts::title(ui, &format!("Copy {name} to another pack"), 520.0);
        ui.note(format!("{along} go along. That pack is written at once, and what is replaced there is backed up"));
        let (packs, path) = (&session.other_packs().packs, parts::typed_path(&self.path));
        if !packs.is_empty() {
            let current = packs.iter().find(|(other, _)| Some(other) == path.as_ref());
            let list = |ui: &mut Ui| {
                for (other, pack) in packs {
                    if choice(ui, Some(other) == path.as_ref(), pack.name()) {
                        self.path = other.display().to_string();
                    }
                }
            };
            let text = current.map_or("Another pack", |(_, pack)| pack.name());
            row(ui, "Pack", |ui| dropdown(ui, "Pack to copy to", text, Some(260.0), list))
                .on_hover_text("A pack of the stack");
        }
        if parts::path_row(ui, "To", &mut self.path, (Browse::Folder, true), out) {
            self.failure = None;
        }
        parts::failure(ui, self.failure.as_ref());
        let is_pressed = parts::buttons(ui, "Copy", path.is_some() && view.busy.is_none(), out);
        if let Some(path) = path.filter(|_| is_pressed) {
            let clip = Some(self.clip.clone());
            let order = ExportOrder { path, clip, takes_rules: true, ..ExportOrder::default() };
            out.push(ExportCommand::Run(ExportJob {
                is_remembered: false,
                ..ExportJob::new(order)
            }));
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.path = path.display().to_string();
    }

    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.failure)
    }
}
