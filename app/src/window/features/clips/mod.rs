//! The pack's clips: the tree, and making, naming and mirroring them.

mod continuing;
mod pack_tree;
mod prompts;
mod templates;

use egui::Ui;
use haymaker_core::clip::ClipEntry;

use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{Destination, Feature, Host, Outbox, PackView, Request};
use crate::window::session::{Edit, Session};
use crate::words;
use continuing::Continuing;
use pack_tree::PackTree;
use prompts::{name_for_copy, new_clip, new_emote, new_sequence, rename_clip};
use templates::TemplateDialog;

#[derive(Default)]
pub(crate) struct Clips(PackTree);

impl Feature for Clips {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let has_emotes = host.session.as_ref().is_some_and(|it| it.pack().is_of_emotes());
        if action == Action::NewEmote && !has_emotes {
            out.push(Request::Leave(Destination::NewEmotes));
            return true;
        }
        let Some(session) = &host.session else { return false };
        match (action, session.entry()) {
            (Action::NewClip, _) => {
                out.push(new_clip(session, session.definition().map(|(path, _)| path)))
            }
            (Action::NewEmote, _) => out.push(new_emote(session)),
            (Action::NewSequence, _) => match new_sequence(session) {
                Some(prompt) => out.push(prompt),
                None => out.push(Notice::caution("A Sequence plays emotes, so make one first")),
            },
            (Action::NewFromTemplate, _) => out.extend(TemplateDialog::new(host.view())),
            (Action::Continue, _) => out.extend(Continuing::new(session)),
            (Action::RenameClip, Some(entry)) => out.push(rename_clip(entry)),
            (Action::DuplicateClip, Some(entry)) => {
                let (id, name) = (entry.id(), name_for_copy(entry, session));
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

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        match (request, &host.session) {
            (Request::NewItemClip(definition), Some(session)) => {
                out.push(new_clip(session, Some(definition)))
            }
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
    let entries = session.definition().map(|(_, it)| it.entries_playing(name).count());
    out.push(match entries.unwrap_or(session.bindings.len()) {
        0 => Notice::done(format!("Deleted {name}")),
        rules => {
            let (noun, fate) = match entries {
                Some(_) => ("action", "under Plays when"),
                None => ("rule", "for a built-in clip of that name to answer to"),
            };
            Notice::caution(format!(
                "Deleted {name}. It is still named by {}, {fate}",
                words::count(rules, noun)
            ))
        }
    });
    let ids = || session.pack().all_entries().map(|(_, entry)| entry.id());
    let next =
        ids().skip_while(|other| *other != id).nth(1).or(ids().filter(|other| *other != id).last());
    out.push(Edit::opening("Delete clip", move |edit, _| edit.delete_clip(id).map(|()| next)));
}
