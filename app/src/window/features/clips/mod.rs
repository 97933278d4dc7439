//! The pack's clips: the tree, and making, naming and mirroring them.

mod continuing;
mod pack_tree;
mod prompts;
mod templates;

use egui::Ui;

use crate::window::base::{Action, Panel};
use crate::window::host::{Command, Feature, Host, Outbox, View};
use crate::window::session::Edit;
use continuing::Continuing;
use pack_tree::PackTree;
use prompts::{new_clip, rename_clip};
use templates::TemplateDialog;

#[derive(Default)]
pub(crate) struct Clips(PackTree);

impl Feature for Clips {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let Some(studio) = &host.studio else { return false };
        match (action, studio.entry()) {
            (Action::NewClip, _) => out.push(new_clip(studio)),
            (Action::NewFromTemplate, _) => out.push(TemplateDialog::new()),
            (Action::Continue, _) => {
                out.commands.extend(Continuing::new(studio).map(Command::from))
            }
            (Action::RenameClip, Some(entry)) => out.push(rename_clip(entry)),
            (Action::DuplicateClip, Some(entry)) => out.push(Edit::DuplicateClip(entry.id())),
            (Action::DeleteClip, Some(entry)) => out.push(Edit::DeleteClip(entry.id())),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, view: View<'_>, out: &mut Outbox) -> bool {
        match (panel, view.studio) {
            (Panel::Pack, Some(studio)) => self.0.show(ui, view, studio, out),
            _ => return false,
        }
        true
    }

    fn forget_pack(&mut self) {
        *self = Self::default();
    }
}
