//! Giving an item a Blockbench model, and its section in the Tuning panel.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use haymaker_core::import::ModelImport;
use haymaker_core::pack::{PackPath, Target};
use haymaker_core::playback::Held;

use super::choice::Scene;
use crate::window::base::{Action, Notice};
use crate::window::host::{Browse, Command, Dialog, JobKind, Outbox, PackView, Request, View};
use crate::window::session::{Edit, Scope};
use crate::window::widgets::{
    Notes, PathDialog, action_button, definition_form, heading, item_button, parts, row,
    width_beside,
};
use crate::words;

const READING: JobKind = JobKind::awaited("Reading the model…", Scope::Pack);
const TITLE: &str = "Give an item a model";

struct ModelDialog {
    file: String,
    model: Arc<ModelImport>,
    item: String,
}

pub(super) fn path_dialog() -> PathDialog {
    PathDialog::new(TITLE, "Next", Browse::ItemModel, |path, out| {
        out.push(Request::ImportModel(path))
    })
}

/// Leads to a dialog that suggests this item.
pub(super) fn read(path: PathBuf, item: String) -> Command {
    Command::work(READING, move |_| {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        vec![match ModelImport::open(&path) {
            Ok(model) => ModelDialog { file, model: Arc::new(model), item }.into(),
            Err(error) => {
                Command::Fail("The model was not taken", format!("{}: {error}", path.display()))
            }
        }]
    })
}

impl Dialog for ModelDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return out.push(Command::CloseDialog) };
        parts::title(ui, TITLE, 440.0);
        let counts = [
            (self.model.bone_count, "part"),
            (self.model.texture_count(), "texture"),
            (self.model.clip_names().count(), "clip"),
        ];
        let [bones, textures, clips] = counts.map(|(count, noun)| words::count(count, noun));
        ui.note(format!("{} has {bones}, {textures} and {clips}", self.file));
        row(ui, "Item", |ui| {
            parts::text_box(ui, "Item of the model", &mut self.item, width_beside(ui, 32.0), true);
            if let Some(id) =
                item_button(ui, PackView { view, session }, false, |id| id == self.item, out)
            {
                self.item = id;
            }
        });
        let target = Target::item(self.item.trim()).map_err(|error| error.to_string());
        let model = target
            .as_ref()
            .ok()
            .and_then(|it| session.packs.stack.item(it.name()).model().cloned());
        if let Some(model) = model.filter(|it| it.pack == session.pack().name()) {
            ui.warning(format!(
                "This replaces the model and the textures of {}. Its clips stay",
                model.definition.items.join(", ")
            ));
        }
        self.model.notes.iter().for_each(|note| ui.warning(words::sentence(note)));
        parts::failure(ui, target.as_ref().err());
        if parts::buttons(ui, "Add", target.is_ok(), out)
            && let Ok(target) = target
        {
            let (model, id) = (Arc::clone(&self.model), target.name().to_owned());
            out.push(Command::CloseDialog);
            out.push(Request::ShowItem(id.clone()));
            out.push(Notice::done(format!("{id} is drawn from {}", self.file)));
            out.push(
                Edit::of_pack("Add model parts", move |edit| model.add_to(edit, &id).map(drop))
                    .into_job(),
            );
        }
    }
}

pub(super) fn section(
    ui: &mut Ui,
    Scene { view, session, .. }: Scene<'_>,
    item: &Held,
    out: &mut Outbox,
) {
    let own = item.model().and_then(|it| PackPath::new(&it.file));
    match own.filter(|it| session.pack().definition(it).is_some()) {
        Some(path) => definition_form(ui, PackView { view, session }, &path, out),
        None => {
            heading(ui, "Model parts", if item.model().is_some() { "" } else { "none" });
            item.model()
                .inspect(|it| ui.note(format!("It is drawn from {} of {}", it.file, it.pack)));
        }
    }
    let label =
        if item.model().is_some() { "Give it another model…" } else { "Give it a model…" };
    action_button(ui, view, out, Action::ImportModel, label);
}
