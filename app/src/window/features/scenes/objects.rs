//! The scene's file, and the list of its objects.

use egui::Ui;
use egui_material_icons::icons::{ICON_CONTENT_COPY, ICON_DELETE};
use glam::Vec3;
use haymaker_core::playtest::{Appearance, Body, Kind, Object, Scene};
use haymaker_core::unused_name;

use super::SceneCommand;
use super::files::{SceneFile, SceneSource};
use super::samples::SAMPLES;
use super::scene_editor::SceneEditor;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::host::{Outbox, View};
use crate::window::widgets::{
    FILL, Notes, choice, dropdown, icon_pressed, list_row, menu_items, padded, toolbar,
};

pub(super) const WOOD: [u8; 3] = [196, 148, 88];

/// Each is a label, an id, and how it differs from the default character.
type Newcomer = (&'static str, &'static str, fn(&mut Object));

const NEWCOMERS: [Newcomer; 6] = [
    ("Character", "character", |_| {}),
    ("First-person arms", "arms", |it| it.model = Appearance::Arms { item: None }),
    ("Crate", "crate", |it| prop(it, Appearance::Box(WOOD), 0.7)),
    ("Ball", "ball", |it| prop(it, Appearance::Ball([226, 92, 84]), 0.5)),
    ("Sword", "sword", |it| prop(it, Appearance::Sword, 1.0)),
    ("Trigger volume", "trigger", |it| {
        prop(it, Appearance::Box(WOOD), 1.5);
        (it.trigger, it.body) = (true, Body::Kinematic);
    }),
];

fn prop(object: &mut Object, model: Appearance, size: f32) {
    (object.kind, object.model, object.body, object.scale) =
        (Kind::Mesh, model, Body::Dynamic, Vec3::splat(size));
    object.position.y = size / 2.0;
}

/// It goes where nothing else is, under an id that nothing else has.
fn add(scene: &Scene, mut object: Object, out: &mut Outbox) {
    let stem = object.id.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_').to_owned();
    let is_free = |id: &String| scene.find(id).is_none() && !id.is_empty();
    object.id = unused_name(stem.clone(), |number| format!("{stem}_{number}"), is_free);
    while scene.objects.iter().any(|other| other.position.distance(object.position) < 0.9) {
        object.position.x += 1.0;
    }
    let mut scene = scene.clone();
    scene.objects.push(object);
    let index = scene.objects.len() - 1;
    out.push(SceneCommand::Edit(scene));
    out.push(SceneCommand::Select(index));
}

pub(super) fn show(ui: &mut Ui, editor: &SceneEditor, view: View<'_>, out: &mut Outbox) {
    let scene = editor.scene();
    toolbar(ui, |ui| {
        let mark = if editor.draft.has_unsaved_work() { "• " } else { "" };
        let place = editor
            .draft
            .path
            .as_ref()
            .map_or("It has no file yet".to_owned(), |path| path.display().to_string());
        dropdown(ui, "Scene file", &format!("{mark}{}", editor.draft.name()), FILL, |ui| {
            files(ui, view, out)
        })
        .on_hover_text(format!("Samples, and opening and saving scenes\n{place}"));
    });
    ui.push_id("objects", |ui| toolbar(ui, |ui| tools(ui, editor, out)));
    padded(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if scene.objects.is_empty() {
            ui.note("Add a character to begin");
        }
        for (index, object) in scene.objects.iter().enumerate() {
            let remark = match (object.kind, object.body) {
                _ if scene.player() == Some(index) => "player",
                (Kind::Character, _) => "character",
                _ if object.trigger => "trigger",
                (_, body) => super::object::BODIES
                    .iter()
                    .find(|(it, ..)| *it == body)
                    .map_or("", |(_, label, _)| label),
            };
            let indent = if object.parent.is_some() { 22.0 } else { 8.0 };
            let is_selected = editor.selected().is_some_and(|(it, _)| it == index);
            let remark = (&*remark.to_lowercase(), COLOURS.muted);
            if list_row(ui, &object.id, remark, indent, is_selected).clicked() {
                out.push(SceneCommand::Select(index));
            }
        }
    });
}

fn files(ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
    let before = out.commands.len();
    let actions = [Action::NewScene, Action::OpenScene, Action::Save, Action::SaveSceneAs];
    menu_items(ui, view, out, &actions);
    ui.separator();
    ui.note("Samples");
    for (index, sample) in SAMPLES.iter().enumerate() {
        if choice(ui, false, sample.title) {
            out.push(SceneFile::Leave(SceneSource::Sample(index)));
        }
    }
    if out.commands.len() > before {
        ui.close();
    }
}

fn tools(ui: &mut Ui, editor: &SceneEditor, out: &mut Outbox) {
    let scene = editor.scene();
    let list = |ui: &mut Ui| {
        for (label, id, make) in NEWCOMERS {
            if choice(ui, false, label) {
                let mut object = Object::default();
                (object.id, object.position.z) = (id.to_owned(), 2.0);
                make(&mut object);
                add(scene, object, out);
            }
        }
    };
    dropdown(ui, "Add an object", "Add", None, list).on_hover_text("Put something into the scene");
    let Some((_, object)) = editor.selected() else { return };
    if icon_pressed(ui, ICON_CONTENT_COPY, "Duplicate the object", "Duplicate the selected object")
    {
        add(scene, object.clone(), out);
    }
    if icon_pressed(ui, ICON_DELETE, "Delete the object", "Delete the selected object") {
        out.push(Action::Delete);
    }
}
