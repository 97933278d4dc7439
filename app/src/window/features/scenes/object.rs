//! The inspector for the selected object. Its fields change a copy, which then becomes one edit.

use egui::Ui;
use glam::Vec3;
use haymaker_core::playtest::{Appearance, Body, Kind, Object, Scene, Variable};

use super::files::SceneFile;
use super::objects::WOOD;
use super::panels::selected_sight;
use super::scene_editor::SceneEditor;
use super::scene_path::ScenePath;
use super::{SceneCommand, animation, variables};
use crate::colours::COLOURS;
use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::host::Outbox;
use crate::window::widgets::{
    FILL, Field, FieldEvent, Notes, Numbers, choice, choose, dropdown, empty_state, heading,
    padded, pressed, row, rule, select,
};

pub(super) const BODIES: [(Body, &str, &str); 4] = [
    (Body::None, "No body", "It is only drawn"),
    (Body::Static, "Static", "It stands in the way"),
    (Body::Kinematic, "Kinematic", "It pushes, and is never pushed"),
    (Body::Dynamic, "Dynamic", "It falls, pushes and is pushed"),
];
const KINDS: [(Kind, &str, &str); 2] = [
    (Kind::Character, "Character", "Its script walks it about, and its clips play on the spot"),
    (Kind::Mesh, "Mesh", "It keeps the root motion of its clips"),
];
/// In metres. A model outside this range was probably made in other units.
const USUAL_SIZES: std::ops::Range<f32> = 0.05..12.0;

pub(super) fn text_field(
    ui: &mut Ui,
    (name, help): (&str, &str),
    text: &str,
    out: &mut Outbox,
) -> Option<String> {
    let field = Field::new(name, text, ui.available_width()).prose().tooltip(help);
    let event = field.show(ui, out, |text| Ok(text.trim().to_owned()));
    if let Some(FieldEvent::Entered(text)) = event { Some(text) } else { None }
}

/// A field whose text may be left empty.
fn optional_row(ui: &mut Ui, label: &str, help: &str, text: &mut Option<String>, out: &mut Outbox) {
    if let Some(typed) =
        row(ui, label, |ui| text_field(ui, (label, help), text.as_deref().unwrap_or_default(), out))
    {
        *text = Some(typed).filter(|it| !it.is_empty());
    }
}

/// A dropdown of names, after one for none.
pub(super) fn pick<'a>(
    ui: &mut Ui,
    name: &str,
    current: &mut Option<String>,
    names: impl Iterator<Item = &'a str>,
) -> egui::Response {
    let text = current.clone().unwrap_or_else(|| "None".to_owned());
    dropdown(ui, name, &text, FILL, |ui| {
        for option in std::iter::once(None).chain(names.map(Some)) {
            if choice(ui, current.as_deref() == option, option.unwrap_or("None")) {
                *current = option.map(str::to_owned);
            }
        }
    })
}

pub(super) fn show(ui: &mut Ui, editor: &SceneEditor, out: &mut Outbox) {
    let Some((index, old)) = editor.selected() else {
        return empty_state(ui, "Add an object under Scene", |_| {});
    };
    let (mut object, mut numbers) = (old.clone(), Numbers::new(72.0));
    padded(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        if editor.run.phase.runs_scripts() && editor.run.is_outdated {
            ui.warning("The scene has changed. That shows from the next run on");
        }
        identity(ui, &mut object, out);
        rule(ui);
        numbers.vector(ui, "Position", &mut object.position, (0.01, "In metres. Y is up"), out);
        let feel = (1.0, "In degrees. A character has only Y, and at 0 faces +Z");
        numbers.vector(ui, "Rotation", &mut object.rotation, feel, out);
        numbers.vector(ui, "Scale", &mut object.scale, (0.01, "Of its model and its body"), out);
        offer_to_fit(ui, editor, &mut object);
        let others =
            editor.scene().objects.iter().map(|it| it.id.as_str()).filter(|id| *id != old.id);
        row(ui, "Parent", |ui| pick(ui, "Parent", &mut object.parent, others))
            .on_hover_text("An object that it is placed relative to, and follows");
        if object.kind == Kind::Mesh {
            physics(ui, &mut object);
        }
        animation::show(ui, editor, &mut object, &mut numbers, out);
        rule(ui);
        heading(ui, "Script", "");
        let help = "A name that ends in .lua, beside the scene's file";
        optional_row(ui, "Lua file", help, &mut object.script, out);
        variables::show(ui, editor.scene(), &mut object.variables, out);
    });
    if object != *old {
        let scene = with_object(editor.scene(), index, object);
        // It goes first, as the click that ended the typing may also be selecting another object.
        let edit = if numbers.is_dragged() { SceneCommand::Drag } else { SceneCommand::Edit };
        out.commands.insert(0, edit(scene).into());
    }
}

/// What names the object follows a change of its id.
fn with_object(scene: &Scene, index: usize, object: Object) -> Scene {
    let (mut scene, id) = (scene.clone(), object.id.clone());
    let old = std::mem::replace(&mut scene.objects[index], object).id;
    for other in &mut scene.objects {
        let references = other.variables.values_mut().filter_map(|it| {
            if let Variable::Object { object_ref } = it { Some(object_ref) } else { None }
        });
        references
            .chain(&mut other.parent)
            .filter(|it| **it == old)
            .for_each(|it| it.clone_from(&id));
    }
    scene
}

fn identity(ui: &mut Ui, object: &mut Object, out: &mut Outbox) {
    if let Some(id) =
        row(ui, "Id", |ui| text_field(ui, ("Id", "What scripts know it by"), &object.id, out))
    {
        object.id = id;
    }
    row(ui, "Kind", |ui| choose(ui, &mut object.kind, &KINDS, FILL));
    let models = [
        ("Default character", Appearance::Figure),
        ("Punchy! arms", Appearance::Arms { item: None }),
        ("Box", Appearance::Box(WOOD)),
        ("Ball", Appearance::Ball(WOOD)),
        ("Sword", Appearance::Sword),
    ];
    let current = match &object.model {
        Appearance::File(file) => file.rsplit(['/', '\\']).next().unwrap_or(file).to_owned(),
        model => models
            .iter()
            .find(|(_, it)| std::mem::discriminant(it) == std::mem::discriminant(model))
            .map_or("", |(label, _)| label)
            .to_owned(),
    };
    let list = |ui: &mut Ui| {
        for (label, model) in models {
            if choice(ui, label == current, label) && label != current {
                (object.model, object.animation_clip_name) = (model, None);
            }
        }
        if choice(ui, false, "A glTF or FBX file…") {
            out.push(SceneFile::Ask(ScenePath::Model));
        }
    };
    row(ui, "Model", |ui| dropdown(ui, "Model", &current, FILL, list))
        .on_hover_text("What it looks like, and so which bones and clips it has");
    match &mut object.model {
        Appearance::Arms { item } => optional_row(
            ui,
            "Item",
            "An item's id. If this is empty, each clip holds what its rule says",
            item,
            out,
        ),
        Appearance::Box(colour) | Appearance::Ball(colour) => {
            row(ui, "Colour", |ui| swatches(ui, colour));
        }
        _ => {}
    }
}

fn swatches(ui: &mut Ui, colour: &mut [u8; 3]) {
    const CHOICES: [(&str, [u8; 3]); 7] = [
        ("Red", [226, 92, 84]),
        ("Wood", WOOD),
        ("Yellow", [232, 202, 92]),
        ("Green", [104, 178, 104]),
        ("Blue", [86, 142, 214]),
        ("Purple", [158, 112, 204]),
        ("Grey", [150, 156, 168]),
    ];
    ui.spacing_mut().item_spacing.x = 3.0;
    for (name, [red, green, blue]) in CHOICES {
        let edge = if *colour == [red, green, blue] { COLOURS.text } else { COLOURS.line };
        let swatch = egui::Button::new("")
            .fill(egui::Color32::from_rgb(red, green, blue))
            .stroke((1.5, edge));
        if ui
            .add_sized([20.0, CONTROL_HEIGHT], swatch)
            .accessible_name(name)
            .on_hover_text(name)
            .clicked()
        {
            *colour = [red, green, blue];
        }
    }
}

fn offer_to_fit(ui: &mut Ui, editor: &SceneEditor, object: &mut Object) {
    let bounds = selected_sight(editor)
        .filter(|_| matches!(object.model, Appearance::File(_)))
        .map(|sight| sight.model.bounds());
    let Some(size) = bounds
        .map(|[low, high]| high - low)
        .filter(|size| !USUAL_SIZES.contains(&(*size * object.scale).max_element()))
    else {
        return;
    };
    ui.warning(format!(
        "It is {} m across, so it was probably not made in metres",
        crate::words::decimal((size * object.scale).max_element().into(), 3)
    ));
    if pressed(ui, "Scale it to 1.8 m", "The size of the default character") {
        let factor = format!("{:.2e}", 1.8 / size.max_element()).parse().unwrap_or(1.0);
        object.scale = Vec3::splat(factor);
    }
}

fn physics(ui: &mut Ui, object: &mut Object) {
    let shown = if object.trigger { Body::Kinematic } else { object.body };
    let help = BODIES.iter().find(|(body, ..)| *body == shown).map_or("", |(.., help)| help);
    let options = BODIES.map(|(body, label, _)| (body, label));
    if let Some(body) = row(ui, "Body", |ui| select(ui, ("Body", help), FILL, &shown, &options)) {
        (object.body, object.trigger) = (body, false);
    }
    row(ui, "", |ui| ui.checkbox(&mut object.trigger, "Trigger volume"))
        .on_hover_text("It pushes nothing, and calls onTriggerEnter for what it meets");
}
