//! The inspector: the selected bone, the selected keys, the clip, and when it plays.

mod between;
mod bone;
mod clip;
mod emote;
mod plays_when;
mod selection;
mod vector;

use std::sync::Arc;

use egui::Ui;
use haymaker_core::Progress;
use haymaker_core::edit::StateId;
use haymaker_core::model::Diagnosis;
use haymaker_core::skeleton::Bone;

use crate::window::base::Panel;
use crate::window::host::{ClipView, Computed, Feature, Outbox, PackView};
use crate::window::widgets::{compatibility, link_banner, padded, rule};

#[derive(Default)]
pub(crate) struct Inspector {
    bone: bone::BoneSection,
    /// The selected bone, as of the last frame.
    followed: Option<Bone>,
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
            if self.followed.replace(open.session.bone()) != Some(open.session.bone()) {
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
                return ui.push_id("emote", |ui| emote::show(ui, open, emote, out)).inner;
            }
            ui.push_id("clip", |ui| clip::show(ui, open, out));
            let key = (open.session.document().state(), open.clip.name().to_owned());
            self.diagnosis.update(key, out, || {
                let (clip, staging) = (open.clip.clone(), Arc::clone(open.session.staging()));
                move |_: &Progress| Some(Diagnosis::of_clip(&clip, &staging))
            });
            self.diagnosis.latest().inspect(|it| compatibility::show(ui, open.clip.name(), it));
            rule(ui);
            ui.push_id("plays when", |ui| self.plays_when.show(ui, open, out));
        });
    }
}

impl Feature for Inspector {
    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match (panel, ClipView::of(pack.view)) {
            (Panel::Inspector, Some(open)) => self.show_clip(ui, open, out),
            _ => return false,
        }
        true
    }
}
