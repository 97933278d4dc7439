//! The form for one entry of this pack. It changes one value at a time, and all else stays.

use egui::Ui;
use egui_material_icons::icons::{ICON_ARROW_OUTWARD, ICON_CLOSE, ICON_WARNING};
use haymaker_core::check::Place;
use haymaker_core::pack::{Rule, RuleOption};
use haymaker_core::playback::ActionType;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Entry;
use serde_json::Value;

use super::clip_picker::clip_picker;
use super::options;
use crate::colours::COLOURS;
use crate::window::base::Panel;
use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::host::{Outbox, go_to};
use crate::window::session::{Edit, Navigation, Session};
use crate::window::widgets::{
    FILL, Notes, choice, dropdown, icon_pressed, icon_text, pressed, wide_row, width_beside,
};
use crate::words;

pub(super) const LABEL_WIDTH: f32 = 84.0;

pub(super) fn summary(rule: &Rule) -> String {
    let key = rule.key.as_ref().map(|key| format!("On {key}: ")).unwrap_or_default();
    let conditions: Vec<_> = rule.conditions().collect();
    let when = if conditions.is_empty() {
        String::new()
    } else {
        format!(", if {}", conditions.join(" and "))
    };
    format!("{key}{}{when}", rule.sequence().join(" → "))
}

pub(super) fn set(entry: &Entry, path: &[impl ToString], value: Option<Value>) -> Edit {
    let (file, rule) = (entry.file.clone(), entry.rule.clone());
    let path: Vec<_> = path.iter().map(ToString::to_string).collect();
    Edit::of_pack("Change rule", move |edit| {
        edit.set_rule_value((&file, &rule), &path, value.as_ref())
    })
}

pub(super) fn show(ui: &mut Ui, entry: &Entry, session: &Session, out: &mut Outbox) {
    let (rule, stack) = (&entry.rule, &session.packs.stack);
    if let Some((level, file)) = &entry.overridden_by {
        let text = format!("This loses to {} of {}", file.file_name(), stack.name_of(*level));
        ui.note_in(COLOURS.error, text);
    } else if entry.is_collapsed {
        ui.note_in(COLOURS.error, "The game takes the later entry in place of this one");
    }
    kind(ui, entry, out);
    for (field, label, clip) in clip_fields(rule) {
        wide_row(ui, &label, LABEL_WIDTH, |ui| {
            clip_row(ui, entry, (field, &label, clip), session, out)
        });
    }
    options::show(ui, entry, out);

    let is_shown = |name: &&String| {
        *name == "type"
            || rule.clips.iter().any(|(field, _)| field == *name)
            || RuleOption::all()
                .iter()
                .any(|it| it.path[0] == **name && rule.value(&it.path).is_some())
    };
    let kept: Vec<_> =
        rule.fields.keys().filter(|name| !is_shown(name)).map(String::as_str).collect();
    if !kept.is_empty() {
        ui.note(format!("Kept as it is: {}", kept.join(", ")));
    }
    wide_row(ui, "", LABEL_WIDTH, |ui| {
        if pressed(ui, "Show text", entry.file.as_str()) {
            let file = session.pack().rule_files().find(|(path, _)| **path == entry.file);
            let span = file.and_then(|(_, file)| file.span_of(rule)).unwrap_or_default();
            go_to(Place::Text(entry.file.clone(), span), session, out);
        }
        if pressed(ui, "Remove", "Take this entry out of the pack") {
            let (file, rule) = (entry.file.clone(), rule.clone());
            out.push(Edit::of_pack("Remove rule", move |edit| edit.remove_rule(&file, &rule)));
        }
    });
}

/// The choice among the types of one family, such as mining with phases or without.
fn kind(ui: &mut Ui, entry: &Entry, out: &mut Outbox) {
    let current = ActionType::named(&entry.rule.action);
    let is_kin = |it: &&ActionType| !it.is_rare && ActionType::family_of(&it.name) == entry.family;
    let kin: Vec<_> = ActionType::all().iter().filter(is_kin).collect();
    if kin.len() < 2 {
        return;
    }
    wide_row(ui, "Type", LABEL_WIDTH, |ui| {
        let list = |ui: &mut Ui| {
            for other in kin {
                if choice(ui, current.is_some_and(|it| it.name == other.name), &other.label) {
                    out.push(set(entry, &["type"], Some(other.name.as_str().into())));
                }
            }
        };
        dropdown(ui, "Type", &words::action(&entry.rule.action, None), FILL, list)
            .on_hover_text(&entry.rule.action);
    });
}

/// Each place for a clip: its field as the entry spells it, its label, and the clip that is there.
fn clip_fields(rule: &Rule) -> Vec<(&str, String, Option<&str>)> {
    let known = ActionType::named(&rule.action).map_or(&[][..], |known| &known.fields);
    let mut rows = Vec::new();
    for field in known {
        let set = rule.clip_in(field);
        let name = set.map_or(&field.name, |(name, _)| name);
        rows.push((
            name.as_str(),
            words::sentence(&field.label),
            set.map(|(_, clip)| clip.as_str()),
        ));
    }
    for set @ (name, clip) in &rule.clips {
        if rows.iter().all(|(shown, ..)| shown != name) {
            let label = if rule.one_clip() == Some(set) { "Clip" } else { name };
            rows.push((name, label.to_owned(), Some(clip)));
        }
    }
    if rows.is_empty() {
        rows.push(("name", "Clip".to_owned(), None));
    }
    rows
}

fn clip_row(
    ui: &mut Ui,
    entry: &Entry,
    (field, label, clip): (&str, &str, Option<&str>),
    session: &Session,
    out: &mut Outbox,
) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let (packs, width) = (&*session.packs, width_beside(ui, 2.0 * (CONTROL_HEIGHT + 1.0)));
    if let Some(picked) = clip_picker(ui, label, clip, (packs, width)) {
        out.push(set(entry, &[field], Some(picked.into())));
    }
    let Some(clip) = clip else { return };
    if icon_pressed(ui, ICON_CLOSE, &format!("Clear {label}"), "Play no clip here") {
        out.push(set(entry, &[field], None));
    }
    match packs.stack.resolve(clip, Side::Right) {
        Some(copy) => {
            if let Some(id) = copy.id.filter(|_| copy.level == packs.level)
                && icon_pressed(ui, ICON_ARROW_OUTWARD, &format!("Open {clip}"), "Open this clip")
            {
                out.push(Navigation::OpenClip(id));
                out.push(Panel::PlayerView);
            }
        }
        None => {
            ui.label(icon_text(ICON_WARNING, 16.0).color(COLOURS.warning))
                .on_hover_text("No clip of this name loads");
        }
    }
}
