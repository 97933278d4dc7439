//! Changes to the pack's files, to be read before they are made.

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use haymaker_core::edit::EditError;
use haymaker_core::pack::{FileWrite, Pack, StorageError};

use super::diff::Diff;
use super::parts;
use super::text::Notes;
use crate::window::base::Notice;
use crate::window::host::{Command, Dialog, JobKind, Outbox, View};
use crate::window::session::{Edit, PackStack, Scope, Stamp};
use crate::words;

pub(crate) const PREPARING: JobKind = JobKind::awaited("Working out the changes…", Scope::Edits);

pub(crate) struct Review {
    /// The name of the undo step.
    label: &'static str,
    title: String,
    reasons: Vec<String>,
    diff: Diff,
    writes: Arc<[FileWrite]>,
    /// The pack that the changes were worked out for.
    stamp: Option<Stamp>,
}

impl Review {
    pub(crate) fn new(label: &'static str, title: String, mut reasons: Vec<String>) -> Self {
        let counted = reasons.chunk_by(PartialEq::eq).map(|same| match same {
            [only] => only.clone(),
            _ => format!("{} ({} times)", same[0], same.len()),
        });
        reasons = counted.collect();
        Self { label, title, reasons, diff: Diff::default(), writes: Arc::default(), stamp: None }
    }

    /// Shows how a pack differs from the open one. This is slow, so it is for jobs.
    pub(crate) fn of_pack(self, packs: &PackStack, changed: &Pack) -> Command {
        self.of_writes(changed.changes_since(packs.pack()))
    }

    pub(crate) fn of_writes(self, writes: Result<Vec<FileWrite>, StorageError>) -> Command {
        match writes {
            Ok(writes) if writes.is_empty() => Notice::done("That would change nothing").into(),
            Ok(writes) => {
                let diff = Diff::of(&writes);
                Self { diff, writes: writes.into(), ..self }.into()
            }
            Err(error) => Notice::refusal(error).into(),
        }
    }
}

impl Dialog for Review {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        let stamp = *self.stamp.get_or_insert(session.stamp(Scope::Edits));
        let screen = ui.ctx().content_rect().size();
        parts::title(ui, &self.title, (screen.x - 120.0).min(860.0));
        ScrollArea::vertical().id_salt("reasons").max_height(screen.y * 0.16).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            self.reasons.iter().take(200).for_each(|reason| drop(ui.label(reason)));
        });
        self.diff.show(ui, screen.y * 0.42);
        let files = words::count(self.writes.len(), "file");
        ui.note(format!(
            "This changes {files} in one undo step. Nothing is written until you save"
        ));
        if parts::buttons(ui, "Apply", true, out) {
            out.push(Command::CloseDialog);
            let edit = Edit::of_files(self.label, Arc::clone(&self.writes));
            out.push(Command::Stamped {
                stamp,
                then: vec![edit.into()],
                otherwise: vec![Notice::refusal(EditError::Outdated).into()],
            });
        }
    }
}
