//! Work that was not saved when Haymaker last stopped.

use egui::Ui;

use super::recovery::RecoveryCommand;
use crate::colours::COLOURS;
use crate::recoveries::Orphan;
use crate::window::host::{Command, Destination, Dialog, Outbox, Request, View};
use crate::window::widgets::{Notes, parts, plain_row, pressed};
use crate::words;

pub(crate) struct RecoveryList {
    orphans: Vec<Orphan>,
    chosen: usize,
    /// Whether Discard has been pressed once; it cannot be undone, so it takes two.
    is_discarding: bool,
}

impl RecoveryList {
    pub(crate) fn new(orphans: Vec<Orphan>) -> Self {
        Self { orphans, chosen: 0, is_discarding: false }
    }
}

impl Dialog for RecoveryList {
    fn show(&mut self, ui: &mut Ui, _: View<'_>, out: &mut Outbox) {
        parts::title(ui, "Unsaved work was found", 500.0);
        ui.label("Haymaker stopped before this was saved.");
        egui::ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, orphan) in self.orphans.iter().enumerate() {
                let name =
                    orphan.pack.as_ref().map_or("A file that cannot be read", |(name, _)| name);
                let row = plain_row(ui, name, &words::ago(orphan.time), index == self.chosen);
                if row.on_hover_text(orphan.file.display().to_string()).clicked() {
                    (self.chosen, self.is_discarding) = (index, false);
                }
            }
        });
        let Some(orphan) = self.orphans.get(self.chosen).cloned() else {
            return out.push(Command::CloseDialog);
        };
        match &orphan.pack {
            Ok((_, Some(home))) => ui.note(home.display().to_string()),
            Ok((_, None)) => ui.note("This pack was never saved"),
            Err(cause) => ui.note_in(COLOURS.error, words::sentence(cause)),
        }
        parts::button_row(ui, |ui| {
            if parts::main_button(ui, "Recover", orphan.pack.is_ok()) {
                out.accept(Request::Leave(Destination::Recovery(orphan.file.clone())));
            }
            if pressed(ui, "Later", "It stays under File > Recover unsaved work  (Esc)") {
                out.push(Command::CloseDialog);
            }
            let label = if self.is_discarding { "Discard for good" } else { "Discard…" };
            if pressed(ui, label, "Delete this unsaved work") {
                if self.is_discarding {
                    out.push(RecoveryCommand::Discard(self.orphans.remove(self.chosen).file));
                    self.chosen = 0;
                }
                self.is_discarding ^= true;
            }
        });
    }
}
