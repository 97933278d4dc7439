//! The inspector's section on an object's clips.

use egui::{Label, Ui};
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::playtest::{Appearance, Object};

use super::files::SceneFile;
use super::object::pick;
use super::panels::selected_sight;
use super::scene_editor::SceneEditor;
use super::scene_path::ScenePath;
use crate::window::host::Outbox;
use crate::window::widgets::{Numbers, compatibility, heading, icon_button, row, rule};
use crate::words;

/// More would bury the rest of the inspector.
const MOST_BOXES: usize = 4;

pub(super) fn show(
    ui: &mut Ui,
    editor: &SceneEditor,
    object: &mut Object,
    numbers: &mut Numbers,
    out: &mut Outbox,
) {
    if matches!(object.model, Appearance::Box(_) | Appearance::Ball(_) | Appearance::Sword) {
        return;
    }
    let clips = selected_sight(editor).map_or(&[][..], |sight| &sight.clips);
    rule(ui);
    heading(ui, "Animation", &words::count(clips.len(), "clip"));
    let names = clips.iter().map(|clip| clip.name.as_str());
    row(ui, "Current", |ui| pick(ui, "Current Animation", &mut object.animation_clip_name, names))
        .on_hover_text(
            "The clip that starts by itself. With None, that is the first that is longer than zero",
        );
    let mut fields = [("Animation Speed", &mut object.animation_speed, "×")];
    numbers.row(ui, "Speed", &mut fields, (0.01, "The speed of that clip"), out);
    row(ui, "", |ui| ui.checkbox(&mut object.loop_animation, "Loop Animation"))
        .on_hover_text("Whether that clip loops");
    object.external_clips.retain(|clip| {
        let removed = ui.horizontal(|ui| {
            let button = icon_button(ui, ICON_CLOSE, &format!("Remove {}", clip.name), None)
                .on_hover_text("Remove this clip from the object");
            ui.add(Label::new(&clip.name).truncate()).on_hover_text(&clip.file);
            button.clicked()
        });
        !removed.inner
    });
    if row(ui, "", |ui| ui.button("Add Animation…"))
        .on_hover_text("A clip from a glTF or FBX file, or from a pack")
        .clicked()
    {
        out.push(SceneFile::Ask(ScenePath::Animation));
    }
    let mut unfit: Vec<_> = clips
        .iter()
        .filter_map(|clip| {
            Some((&clip.name, clip.diagnosis.as_ref().filter(|it| it.advice().is_some())?))
        })
        .collect();
    unfit.sort_by_key(|(name, _)| object.animation_clip_name.as_ref() != Some(name));
    unfit
        .into_iter()
        .take(MOST_BOXES)
        .for_each(|(name, diagnosis)| compatibility::show(ui, name, diagnosis));
}
