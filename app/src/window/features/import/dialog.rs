//! Importing another tool's file, as new clips or onto those of the same names.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ScrollArea, Ui};
use haymaker_core::import::{Difference, Import, ImportOptions};
use haymaker_core::skeleton::Bone;

use super::preview::{LAYOUTS, Preview};
use super::{LINK_HELP, Order};
use crate::colours::COLOURS;
use crate::window::host::{Destination, Dialog, Outbox, PackView, Request, View};
use crate::window::session::Session;
use crate::window::widgets::{
    Field, FieldEvent, Memo, Notes, heading, parts, pressed, row, segmented, select, wide_row,
};
use crate::words;

pub(crate) struct ImportDialog {
    file: PathBuf,
    import: Arc<Import>,
    options: ImportOptions,
    /// The layout is never guessed.
    has_layout: bool,
    /// Until the user says, a file that may have come from here goes onto its clips.
    is_onto: Option<bool>,
    links: bool,
    preview: Preview,
    differences: Memo<ImportOptions, Vec<Difference>>,
}

impl ImportDialog {
    pub(crate) fn new(file: PathBuf, import: Import) -> Self {
        let options = import.options(import.stated_layout().unwrap_or_default());
        Self {
            file,
            has_layout: import.stated_layout().is_some() || import.is_model(),
            is_onto: None,
            links: false,
            preview: Preview::default(),
            import: Arc::new(import),
            options,
            differences: Memo::default(),
        }
    }

    fn bones(&mut self, ui: &mut Ui, height: f32) {
        let names = self.import.bones();
        heading(ui, "Bones", &format!("{} of {} mapped", self.options.bones.len(), names.len()));
        let mut options = vec![(None, "Not mapped")];
        let label = |bone: Bone| match bone {
            Bone::RightArm if self.import.is_model() => "right_arm, or the right fist",
            Bone::LeftArm if self.import.is_model() => "left_arm, or the left fist",
            _ => bone.name(),
        };
        let bones = Bone::ALL.into_iter().filter(|it| it.is_drawn() || !self.import.is_model());
        options.extend(bones.map(|bone| (Some(bone), label(bone))));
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

    fn fixes(&mut self, ui: &mut Ui, height: f32, is_onto: bool, out: &mut Outbox) {
        let all =
            self.differences.get(self.options.clone(), || self.import.differences(&self.options));
        let differences = Vec::from_iter(all.iter().filter(|it| !is_onto || it.bears_on_motion()));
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
                let places = if difference.channels.is_empty() {
                    &difference.clips
                } else {
                    &difference.channels
                };
                ui.add(egui::Label::new(text).wrap())
                    .on_hover_text(places[..places.len().min(30)].join(", "));
                if let Some((name, value)) = &difference.assumption {
                    let label = format!("Value of {name}");
                    let field =
                        Field::new(&label, value, 200.0).prose().tooltip("A number, or Molang");
                    if let Some(FieldEvent::Entered(text)) =
                        field.show(ui, out, |text| Ok(text.to_owned()))
                    {
                        self.options.set_value(name, &text);
                    }
                }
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

impl ImportDialog {
    /// Returns whether the file goes onto clips that exist.
    fn destination(&mut self, ui: &mut Ui, view: View<'_>) -> bool {
        let (count, pack) = (self.import.names().count(), view.session.map(Session::pack));
        let known = self
            .import
            .names()
            .filter(|name| pack.is_some_and(|it| it.find(name).is_some()))
            .count();
        if known == 0 {
            ui.note(format!(
                "{} will be added to {}",
                words::count(count, "clip"),
                pack.map_or("a new pack", |it| it.name())
            ));
            return false;
        }
        let is_onto =
            self.is_onto.unwrap_or(self.import.is_model() || self.import.stated_layout().is_some());
        let labels = [
            format!("Onto {} of the same name", words::count(known, "clip")),
            format!("As {}", words::count(count, "new clip")),
        ];
        let options = [
            (
                true,
                &*labels[0],
                "Only the motion is replaced. Tokens, sounds, loop, rules and linked copies stay",
            ),
            (false, &*labels[1], "A name that is taken gets a number"),
        ];
        self.is_onto = row(ui, "Bring it in", |ui| segmented(ui, is_onto, &options, Some(400.0)))
            .or(self.is_onto);
        self.is_onto.unwrap_or(is_onto)
    }

    fn layout(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let current = self.has_layout.then_some(self.options.layout);
        let picked = row(ui, "Convention", |ui| {
            let picked = segmented(
                ui,
                current,
                &LAYOUTS.map(|(layout, label, help)| (Some(layout), label, help)),
                Some(160.0),
            );
            let colour = if self.has_layout { COLOURS.muted } else { COLOURS.warning };
            ui.note_in(colour, if self.import.is_model() { "The motion is the same in both" } else { "The file cannot say how its numbers are meant. Click the picture that looks right" });
            picked.flatten()
        });
        if let Some(layout) =
            self.preview.as_new(ui, view, (&self.import, &self.options), current, out).or(picked)
        {
            (self.options.layout, self.has_layout) = (layout, true);
        }
    }
}

impl Dialog for ImportDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        parts::title(ui, &format!("Import {name}"), 620.0);
        let is_onto = self.destination(ui, view);
        match view.session.filter(|_| is_onto) {
            Some(session) => self.preview.onto(
                ui,
                PackView { view, session },
                (&self.import, &self.options),
                out,
            ),
            None => self.layout(ui, view, out),
        }
        let room = (ui.ctx().content_rect().height() - 540.0).max(120.0);
        self.bones(ui, room * 0.42);
        // Enter in a field is for that field.
        let is_typing = ui.ctx().text_edit_focused();
        self.fixes(ui, room * 0.58, is_onto, out);
        parts::button_row(ui, |ui| {
            let is_ready = (is_onto || self.has_layout)
                && !(self.import.is_model() && self.options.bones.is_empty());
            if parts::main_button(ui, "Import", is_ready)
                && !(is_typing && ui.input(|it| it.key_pressed(egui::Key::Enter)))
            {
                let (file, import, options) =
                    (self.file.clone(), Arc::clone(&self.import), self.options.clone());
                out.accept(
                    Order { file, import, options, is_onto, links: self.links }
                        .start(view.session, view.preferences.version()),
                );
            }
            parts::cancel_button(ui, out);
            ui.checkbox(&mut self.links, "Keep it linked").on_hover_text(LINK_HELP);
            if self.file.extension().is_some_and(|it| it == "json")
                && pressed(ui, "Open as it is", "Open the file itself, as a clip file")
            {
                out.accept(Request::Leave(Destination::ClipFile(self.file.clone())));
            }
        });
    }
}
