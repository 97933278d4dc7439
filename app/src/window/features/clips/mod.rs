//! The pack's clips: the tree, and making, naming and mirroring them.

mod continuing;
mod pack_tree;
mod prompts;
mod templates;

use egui::Ui;
use haymaker_core::clip::ClipEntry;

use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{Feature, Host, Outbox, PackView};
use crate::window::session::{Edit, Session};
use crate::words;
use continuing::Continuing;
use pack_tree::PackTree;
use prompts::{new_clip, rename_clip};
use templates::TemplateDialog;

#[derive(Default)]
pub(crate) struct Clips(PackTree);

impl Feature for Clips {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let Some(session) = &host.session else { return false };
        match (action, session.entry()) {
            (Action::NewClip, _) => out.push(new_clip(session)),
            (Action::NewFromTemplate, _) => out.push(TemplateDialog::new()),
            (Action::Continue, _) => out.extend(Continuing::new(session)),
            (Action::RenameClip, Some(entry)) => out.push(rename_clip(entry)),
            (Action::DuplicateClip, Some(entry)) => {
                let (id, name) = (entry.id(), session.pack().unused_clip_name(entry.name()));
                out.push(Notice::done(format!("You are now in a copy of {}", entry.name())));
                out.push(Edit::opening("Duplicate clip", move |edit, _| {
                    edit.duplicate_clip(id, &name).map(Some)
                }));
            }
            (Action::DeleteClip, Some(entry)) => delete(entry, session, out),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match panel {
            Panel::Pack => self.0.show(ui, pack, out),
            _ => return false,
        }
        true
    }
}

/// The next clip opens in its place, or else the last.
fn delete(entry: &ClipEntry, session: &Session, out: &mut Outbox) {
    let (id, name) = (entry.id(), entry.name());
    out.push(match session.pack().bindings(name).len() {
0 => Notice::done(format!("Deleted {name}")),
rules => Notice::caution(format!("Deleted {name}. It is still named by {}, for a built-in clip of that name to answer to", words::count(rules, "rule"))),
});
    let ids = || session.pack().entries().map(|(_, entry)| entry.id());
    let next =
        ids().skip_while(|other| *other != id).nth(1).or(ids().filter(|other| *other != id).last());
    out.push(Edit::opening("Delete clip", move |edit, _| edit.delete_clip(id).map(|()| next)));
}
