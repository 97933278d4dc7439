//! An entry's key, conditions and options.

use egui::Ui;
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::pack::{OptionKind, RuleOption};
use haymaker_core::stack::Entry;
use serde_json::Value;

use super::entry::{LABEL_WIDTH, set};
use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::host::Outbox;
use crate::window::widgets::{
    FILL, Field, FieldEvent, Notes, choice, dropdown, icon_pressed, parse_number, segmented,
    wide_row, width_beside,
};

pub(super) fn show(ui: &mut Ui, entry: &Entry, out: &mut Outbox) {
    // An option that was asked for, and has no value yet.
    let id = ui.scope_id().with("asked");
    let mut asked: Option<&str> = ui.data(|data| data.get_temp(id)).flatten();
    let is_shown = |option: &&RuleOption| {
        entry.rule.value(&option.path).is_some()
            || asked == Some(&option.label)
            || option.only_for.as_ref() == Some(&entry.family)
    };
    let (shown, rest): (Vec<_>, Vec<_>) = RuleOption::all().iter().partition(is_shown);
    for option in shown {
        wide_row(ui, &option.label, LABEL_WIDTH, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let value = entry.rule.value(&option.path);
            if let Some(value) = control(ui, option, value, out) {
                out.typed(set(entry, &option.path, value));
            }
            if (value.is_some() || option.only_for.is_none())
                && icon_pressed(
                    ui,
                    ICON_CLOSE,
                    &format!("Clear {}", option.label),
                    "Take this out of the entry",
                )
            {
                out.push(set(entry, &option.path, None));
                asked = None;
            }
        });
        if entry.rule.value(&option.path).is_none() && option.only_for.is_none() {
            ui.note(&option.help);
        }
    }
    wide_row(ui, "", LABEL_WIDTH, |ui| {
        let list = |ui: &mut Ui| {
            for option in rest.into_iter().filter(|option| option.only_for.is_none()) {
                match option.kind() {
                    _ if !choice(ui, false, &option.label) => {}
                    OptionKind::Flag => out.push(set(entry, &option.path, Some(true.into()))),
                    _ => asked = Some(&option.label),
                }
            }
        };
        dropdown(ui, "Add a condition", "Add an option…", FILL, list)
            .on_hover_text("When the entry applies, and how it blends");
    });
    ui.data_mut(|data| data.insert_temp(id, asked));
}

/// Returns a new value; `Some(None)` if the text was cleared.
fn control(
    ui: &mut Ui,
    option: &RuleOption,
    value: Option<&Value>,
    out: &mut Outbox,
) -> Option<Option<Value>> {
    let (width, help) = (width_beside(ui, 2.0 * (CONTROL_HEIGHT + 1.0)), option.help.as_str());
    if option.kind() == OptionKind::Flag {
        let is_on = value.is_some_and(|value| to_text(value).eq_ignore_ascii_case("true"));
        let picked = segmented(ui, is_on, &[(true, "Yes", help), (false, "No", help)], Some(width));
        return picked.map(|flag| Some(flag.into()));
    }
    let field = Field::new(&option.label, value.map(to_text).unwrap_or_default(), width);
    match field.prose().tooltip(help).show(ui, out, |text| from_text(option.kind(), text))? {
        FieldEvent::Entered(value) => Some(value),
        FieldEvent::Dragged(_) => None,
    }
}

fn to_text(value: &Value) -> String {
    let list = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => list(items.iter().map(to_text).collect()),
        Value::Object(all) => {
            list(all.iter().map(|(name, it)| format!("{name}={}", to_text(it))).collect())
        }
        other => other.to_string(),
    }
}

fn from_text(kind: OptionKind, text: &str) -> Result<Option<Value>, String> {
    let parts = || text.split(',').map(str::trim).filter(|part| !part.is_empty());
    if text.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(match kind {
        OptionKind::Integer => {
            text.trim().parse::<i32>().map_err(|_| "give a whole number")?.into()
        }
        // By way of its shortest spelling, so that 0.1 is not written with sixteen digits.
        OptionKind::Number => {
            parse_number(text)?.to_string().parse().map_err(|_| "give a number")?
        }
        OptionKind::List => parts().collect(),
        OptionKind::Properties => {
            let pair = |part: &str| {
                let (name, value) =
                    part.split_once('=').ok_or("write such as open=true, half=top")?;
                Ok::<_, &str>((name.trim().to_owned(), Value::from(value.trim())))
            };
            Value::Object(parts().map(pair).collect::<Result<_, _>>()?)
        }
        OptionKind::Flag | OptionKind::Text => text.trim().into(),
    }))
}
