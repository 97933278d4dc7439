//! Choosing more clips for the sliders to act on.

use std::collections::BTreeSet;

use egui::Ui;
use haymaker_core::clip::{ClipEntry, ClipId};

use crate::window::host::ClipView;
use crate::window::widgets::{FILL, choice, dropdown};

#[derive(Default)]
pub(super) struct OtherClips {
    /// The choice ends when another clip is opened, so that nothing is changed unseen.
    open: Option<ClipId>,
    ids: BTreeSet<ClipId>,
}

impl OtherClips {
    pub(super) fn ids(&self) -> &BTreeSet<ClipId> {
        &self.ids
    }

    pub(super) fn show(&mut self, ui: &mut Ui, ClipView { session, clip, .. }: ClipView<'_>) {
        let open = session.entry().map(ClipEntry::id);
        // A linked copy follows its original anyway.
        let can_change = |id: &ClipId| {
            let other = session.pack().clip(*id).filter(|_| Some(*id) != open);
            other.is_some_and(|it| {
                it.original().is_none()
                    && (it.format(), it.item_file()) == (clip.format(), clip.item_file())
            })
        };
        let is_same = std::mem::replace(&mut self.open, open) == open;
        self.ids.retain(|id| is_same && can_change(id));
        let text = match self.ids.len() {
            0 => "Only this clip".to_owned(),
            others => format!("This clip and {others} more"),
        };
        let list = |ui: &mut Ui| {
            let all =
                || session.pack().all_entries().map(|(_, it)| it).filter(|it| can_change(&it.id()));
            let combo = session.combo(clip).into_iter().map(|(id, _)| id).filter(can_change);
            let presets = [
                ("Only this clip", BTreeSet::new()),
                ("Its combo", combo.collect()),
                ("All clips", all().map(ClipEntry::id).collect()),
            ];
            for (index, (label, ids)) in presets.into_iter().enumerate() {
                if (index == 0 || !ids.is_empty()) && choice(ui, ids == self.ids, label) {
                    self.ids = ids;
                }
            }
            ui.separator();
            for entry in all() {
                let checkbox = ui.checkbox(&mut self.ids.contains(&entry.id()), entry.name());
                if checkbox.clicked() && !self.ids.remove(&entry.id()) {
                    self.ids.insert(entry.id());
                }
            }
        };
        dropdown(ui, "Clips to reshape", &text, FILL, list)
            .on_hover_text("The sliders act on the selected keys, or with none on whole clips");
    }
}
