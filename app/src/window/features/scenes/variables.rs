//! The inspector's rows for what `getVar` answers.

use std::collections::BTreeMap;

use egui::Ui;
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::playtest::{Scene, Variable};
use haymaker_core::unused_name;
use serde_json::Value;

use super::object::{pick, text_field};
use crate::window::host::Outbox;
use crate::window::widgets::{choice, dropdown, icon_pressed, row};

pub(super) fn show(
    ui: &mut Ui,
    scene: &Scene,
    variables: &mut BTreeMap<String, Variable>,
    out: &mut Outbox,
) {
    for (name, mut variable) in variables.clone() {
        variables.remove(&name);
        let kept = ui
            .push_id(&name, |ui| {
                ui.horizontal(|ui| edit(ui, scene, &name, &mut variable, out)).inner
            })
            .inner;
        variables.extend(
            kept.map(|new| if new.is_empty() || variables.contains_key(&new) { name } else { new })
                .map(|name| (name, variable)),
        );
    }
    let list = |ui: &mut Ui| {
        let last = scene.objects.last().map(|object| object.id.clone()).unwrap_or_default();
        for (label, stem, variable) in [
            ("An object", "target", Variable::Object { object_ref: last }),
            ("A number or a text", "value", Variable::Plain(1.into())),
        ] {
            if choice(ui, false, label) {
                let numbered = |number| format!("{stem}{number}");
                let name = unused_name(numbered(1), numbered, |name| !variables.contains_key(name));
                variables.insert(name, variable);
            }
        }
    };
    row(ui, "", |ui| dropdown(ui, "Add a variable", "Add a variable", None, list))
        .on_hover_text("A value that the script reads with gameObject.getVar");
}

/// Returns its name, unless it is removed.
fn edit(
    ui: &mut Ui,
    scene: &Scene,
    name: &str,
    variable: &mut Variable,
    out: &mut Outbox,
) -> Option<String> {
    let is_removed =
        icon_pressed(ui, ICON_CLOSE, &format!("Remove {name}"), "Remove this variable");
    let about = (&*format!("Name of {name}"), "What getVar asks for");
    let size = egui::vec2(ui.available_width() * 0.45, ui.available_height());
    let renamed = ui.allocate_ui(size, |ui| text_field(ui, about, name, out)).inner;
    let label = format!("Value of {name}");
    match variable {
        Variable::Object { object_ref } => {
            let mut id = Some(object_ref.clone()).filter(|id| scene.find(id).is_some());
            let before = id.clone();
            pick(ui, &label, &mut id, scene.objects.iter().map(|object| object.id.as_str()))
                .on_hover_text("The object that it gives");
            if id != before {
                *object_ref = id.unwrap_or_default();
            }
        }
        Variable::Plain(value) => {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if let Some(typed) =
                text_field(ui, (&label, "A number, true, false or a text"), &text, out)
            {
                *value = serde_json::from_str(&typed).unwrap_or(Value::String(typed));
            }
        }
    }
    (!is_removed).then(|| renamed.unwrap_or_else(|| name.to_owned()))
}
