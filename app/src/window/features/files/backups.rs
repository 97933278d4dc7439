//! Choosing a backup to bring back.

use egui::{ScrollArea, Ui};
use haymaker_core::pack::{Backup, PackPath};

use crate::folders::Folders;
use crate::window::base::Notice;
use crate::window::host::{Command, Dialog, Outbox, View};
use crate::window::session::Session;
use crate::window::widgets::{Notes, PREPARING, Review, parts, plain_row};
use crate::words;

pub(crate) struct BackupList {
    backups: Vec<Backup>,
    chosen: usize,
}

pub(crate) fn list_backups(session: &Session, folders: &Folders) -> Command {
    let backups = session.disk.home().path().map(|home| folders.backups(home));
    Command::work(PREPARING, move |_| {
        vec![match backups.map(|backups| backups.list()).filter(|list| !list.is_empty()) {
            Some(backups) => BackupList { backups, chosen: 0 }.into(),
            None => Notice::caution("No save has replaced a file of this pack yet").into(),
        }]
    })
}

impl Dialog for BackupList {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "Restore a backup", 540.0);
        ui.note(
            "Each save keeps the files that it replaces. You see the changes before they are made",
        );
        let mut is_chosen = false;
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, backup) in self.backups.iter().enumerate() {
                let files: Vec<_> = backup.files.iter().map(PackPath::file_name).collect();
                let label = format!("Before the save of {}", words::ago(backup.time));
                let row = plain_row(ui, &label, &files.join(", "), index == self.chosen);
                let row = row.on_hover_text(backup.folder.display().to_string());
                self.chosen = if row.clicked() { index } else { self.chosen };
                is_chosen |= row.double_clicked();
            }
        });
        if parts::buttons(ui, "Review", true, out) || is_chosen {
            let (backup, packs) = (self.backups[self.chosen].clone(), session.packs.clone());
            out.push(Command::work(PREPARING, move |_| {
                let title = format!("Go back to before the save of {}", words::ago(backup.time));
                let review = Review::new("Restore a backup", title, Vec::new());
                vec![review.of_writes(backup.writes(packs.pack()))]
            }));
        }
    }
}
