//! Deciding between this editor's version and another program's, part by part.

use std::collections::BTreeSet;

use egui::{Label, ScrollArea, Ui};
use haymaker_core::pack::Conflict;

use super::watching::ExternalChange;
use crate::window::host::{Dialog, Outbox, View};
use crate::window::widgets::{Notes, parts, segmented};

pub(crate) struct MergeDialog {
    change: ExternalChange,
    conflicts: Vec<Conflict>,
    /// Those in which the other program's version is taken.
    taken: BTreeSet<Conflict>,
}

impl MergeDialog {
    pub(crate) fn new(change: ExternalChange, conflicts: Vec<Conflict>) -> Self {
        Self { change, conflicts, taken: BTreeSet::new() }
    }
}

impl Dialog for MergeDialog {
    fn show(&mut self, ui: &mut Ui, _: View<'_>, out: &mut Outbox) {
        parts::title(ui, "Another program has changed this pack", 680.0);
        ui.label("These were changed both there and here. Which version do you keep?");
        ScrollArea::vertical().max_height(130.0).show(ui, |ui| {
            for conflict in &self.conflicts {
                ui.push_id((conflict.file.as_str(), &conflict.part), |ui| {
                    choose(ui, conflict, &mut self.taken)
                });
            }
        });
        ui.note("Lines with - are yours, and lines with + are theirs");
        self.change.diff.show(ui, ui.ctx().content_rect().height() * 0.3);
        let text = "All other changes merge. Undo brings yours back, and a save keeps theirs among the backups";
        ui.note(text);
        if parts::buttons(ui, "Merge", true, out) {
            out.accept(self.change.clone().decide(std::mem::take(&mut self.taken)));
        }
    }
}

fn choose(ui: &mut Ui, conflict: &Conflict, taken: &mut BTreeSet<Conflict>) {
    let file = conflict.file.file_name();
    let name = conflict.part.as_ref().map_or(file.to_owned(), |part| format!("{part}, in {file}"));
    let options = [
        (false, "Mine", "As it is in this editor"),
        (true, "Theirs", "As the other program has written it"),
    ];
    ui.horizontal(|ui| {
        match segmented(ui, taken.contains(conflict), &options, Some(140.0)) {
            Some(true) => drop(taken.insert(conflict.clone())),
            Some(false) => drop(taken.remove(conflict)),
            None => {}
        }
        ui.add(Label::new(name).truncate()).on_hover_text(conflict.file.as_str());
    });
}
