//! Importing a Blockbench project, or a Bedrock or GeckoLib file.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ScrollArea, Ui};
use haymaker_core::bake::Layout;
use haymaker_core::import::{Adjustment, Difference, Import, ImportOptions};
use haymaker_core::skeleton::Bone;

use crate::colours::COLOURS;
use crate::window::host::{Destination, Dialog, Outbox, Request, View};
use crate::window::widgets::{
    Memo, Notes, heading, parts, pressed, row, segmented, select, wide_row,
};
use crate::words;

pub(crate) struct ImportDialog {
    file: PathBuf,
    import: Arc<Import>,
    options: ImportOptions,
    /// The layout is never guessed.
    has_layout: bool,
    differences: Memo<ImportOptions, Vec<Difference>>,
}

impl ImportDialog {
    pub(crate) fn new(file: PathBuf, import: Import) -> Self {
        let mut options = import.options(import.stated_layout().unwrap_or_default());
        options.adjustments.extend(Adjustment::ALL.iter().filter(|it| **it != Adjustment::Frames));
        Self {
            file,
            has_layout: import.stated_layout().is_some(),
            import: Arc::new(import),
            options,
            differences: Memo::default(),
        }
    }

    fn bones(&mut self, ui: &mut Ui, height: f32) {
        let names = self.import.bones();
        heading(ui, "Bones", &format!("{} of {} mapped", self.options.bones.len(), names.len()));
        let mut options = vec![(None, "Not mapped")];
        options.extend(Bone::ALL.map(|bone| (Some(bone), bone.name())));
        let help = "The bone of Punchy's rig that gets these keys";
        let list = ScrollArea::vertical().id_salt("bones").max_height(height);
        list.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for name in names {
                let current = self.options.bones.get(name).copied();
                let label = format!("Bone for {name}");
                let list =
                    |ui: &mut Ui| select(ui, (&label, help), Some(200.0), &current, &options);
                if let Some(bone) = wide_row(ui, name, 260.0, list) {
                    self.options.bones.retain(|own, other| own != name && Some(*other) != bone);
                    self.options.bones.extend(bone.map(|bone| (name.to_owned(), bone)));
                }
            }
        });
    }

    fn fixes(&mut self, ui: &mut Ui, height: f32) {
        let differences =
            self.differences.get(self.options.clone(), || self.import.differences(&self.options));
        let remark = if differences.is_empty() { "nothing" } else { "" };
        heading(ui, "What Punchy! would play differently", remark);
        let list = ScrollArea::vertical().id_salt("fixes").max_height(height);
        list.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for difference in differences {
                let text = format!(
                    "{}  ({})",
                    words::prose(&difference.text),
                    words::count(difference.clips.len(), "clip")
                );
                ui.add(egui::Label::new(text).wrap())
                    .on_hover_text(difference.clips[..difference.clips.len().min(30)].join(", "));
                if let Some(adjustment) = difference.adjustment {
                    let chosen = &mut self.options.adjustments;
                    let text = format!("Fix: {}", adjustment.remedy());
                    let checkbox = ui.checkbox(&mut chosen.contains(&adjustment), text);
                    if checkbox.clicked() && !chosen.remove(&adjustment) {
                        chosen.insert(adjustment);
                    }
                }
                ui.add_space(4.0);
            }
        });
    }
}

impl Dialog for ImportDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        parts::title(ui, &format!("Import {name}"), 620.0);
        let place = view.session.map_or("a new pack", |session| session.pack().name());
        ui.note(format!(
            "{} will be added to {place}",
            words::count(self.import.names().count(), "clip")
        ));
        row(ui, "Layout", |ui| {
            let options = [
                (
                    Some(Layout::V2),
                    "V2",
                    "The numbers are added to the rest pose, as Blockbench shows them on Punchy's newer rig",
                ),
                (
                    Some(Layout::Legacy),
                    "Legacy",
                    "The numbers are in the bone's own axes, as in packs made before V2",
                ),
            ];
            let current = self.has_layout.then_some(self.options.layout);
            if let Some(Some(layout)) = segmented(ui, current, &options, Some(160.0)) {
                (self.options.layout, self.has_layout) = (layout, true);
            }
            let colour = if self.has_layout { COLOURS.muted } else { COLOURS.warning };
            ui.note_in(colour, "Choose how its numbers are meant: the file cannot say");
        });
        let height = ui.ctx().content_rect().height();
        self.bones(ui, height * 0.2);
        self.fixes(ui, height * 0.3);
        parts::button_row(ui, |ui| {
            if parts::main_button(ui, "Import", self.has_layout) {
                let import = Arc::clone(&self.import);
                out.accept(super::add(
                    view.session,
                    name,
                    import,
                    self.options.clone(),
                    view.preferences.version(),
                ));
            }
            parts::cancel_button(ui, out);
            if self.file.extension().is_some_and(|it| it == "json")
                && pressed(ui, "Open as it is", "Open the file itself, as a clip file")
            {
                out.accept(Request::Leave(Destination::ClipFile(self.file.clone())));
            }
        });
    }
}
