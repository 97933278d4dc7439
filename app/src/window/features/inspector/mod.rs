//! The inspector: the selected bone, the selected keys, the clip, and when it plays.

mod between;
mod bone;
mod clip;
mod emote;
mod emote_events;
mod emote_node;
mod plays_when;
mod selection;
mod sound;
mod vector;

use std::sync::Arc;

use egui::Ui;
use haymaker_core::Progress;
use haymaker_core::edit::StateId;
use haymaker_core::model::Diagnosis;
use haymaker_core::skeleton::Bone;

use crate::window::base::{Action, Panel};
use crate::window::host::{ClipView, Computed, Feature, Host, Outbox, PackView};
use crate::window::widgets::{Notes, compatibility, definition_form, link_banner, padded, rule};

#[derive(Default)]
pub(crate) struct Inspector {
    bone: bone::BoneSection,
    /// The selected bone, as of the last frame.
    followed: Option<Bone>,
    /// Whether an event was just inserted, which has to come into sight.
    goes_to_events: bool,
    plays_when: plays_when::PlaysWhen,
    diagnosis: Computed<(StateId, String), Diagnosis>,
}

impl Inspector {
    fn show_clip(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        padded(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            if let Some(emote) = open.clip.emote().filter(|it| it.is_sequence()) {
                return emote::show(ui, open, emote, out);
            }
            // A node that was renamed is still the same one.
            let is_other =
                |last: Bone| last != open.session.bone() && open.clip.bones().any(|it| it == last);
            if self.followed.replace(open.session.bone()).is_some_and(is_other) {
                ui.scroll_to_cursor(None);
            }
            link_banner(ui, open, out);
            ui.push_id("bone", |ui| self.bone.show(ui, open, out));
            rule(ui);
            ui.push_id("selection", |ui| {
                // What follows stays in its place, whatever is selected.
                ui.set_min_height(selection::height(open.clip));
                selection::show(ui, open, out);
            });
            rule(ui);
            if let Some(emote) = open.clip.emote() {
                ui.push_id("node", |ui| emote_node::show(ui, open, emote, out));
                rule(ui);
                ui.push_id("emote", |ui| emote::show(ui, open, emote, out));
                rule(ui);
                if std::mem::take(&mut self.goes_to_events) {
                    ui.scroll_to_cursor(Some(egui::Align::TOP));
                }
                return ui.push_id("events", |ui| emote_events::show(ui, open, emote, out)).inner;
            }
            if !open.clip.format().moves_parts {
                ui.push_id("plays when", |ui| self.plays_when.show(ui, open, out));
                rule(ui);
            }
            ui.push_id("clip", |ui| clip::show(ui, open, out));
            if open.clip.format().moves_parts {
                rule(ui);
                let pack = PackView { view: open.view, session: open.session };
                return match open.session.definition() {
                    Some((path, _)) => definition_form(ui, pack, path, out),
                    None => ui.warning(
                        "No definition of this pack names this clip's file, so nothing plays it",
                    ),
                };
            }
            let key = (open.session.document().state(), open.clip.name().to_owned());
            self.diagnosis.update(key, out, || {
                let (clip, staging) = (open.clip.clone(), Arc::clone(open.session.staging()));
                move |_: &Progress| Some(Diagnosis::of_clip(&clip, &staging))
            });
            self.diagnosis.latest().inspect(|it| compatibility::show(ui, open.clip.name(), it));
        });
    }
}

impl Feature for Inspector {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, ClipView::of(host.view())) {
            (Action::InsertEvent, Some(open)) if open.clip.emote().is_some() => {
                out.push(emote_events::insert(open));
                out.push(Panel::Inspector);
                self.goes_to_events = true;
            }
            _ => return false,
        }
        true
    }
    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match (panel, ClipView::of(pack.view)) {
            (Panel::Inspector, Some(open)) => self.show_clip(ui, open, out),
            _ => return false,
        }
        true
    }
}
