//! An Emote file's own settings, and a Sequence's steps.

use egui::Ui;
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::clip::{Emote, Step};
use serde_json::{Value, json};

use super::clip::name_row;
use crate::colours::COLOURS;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{
    FILL, Field, FieldEvent, Notes, heading, icon_pressed, parse_number, pressed, row, rule, select,
};
use crate::words;

const MODES: [(&str, &str); 4] = [
    ("once", "Once"),
    ("hold", "Hold"),
    ("loop", "Loop"),
    ("server_sync", "Loop, in step with the server"),
];

/// The path's parts are joined by points.
fn setting(values: impl IntoIterator<Item = (String, Option<Value>)>) -> Edit {
    let values = values
        .into_iter()
        .map(|(path, value)| (path.split('.').map(str::to_owned).collect(), value));
    let values: Vec<_> = values.collect();
    Edit::of_clip("Change setting", move |edit, id| edit.set_emote_values(id, &values))
}

/// A label, the path of the value, and a tooltip.
type About<'a> = (&'a str, &'a str, &'a str);
type Parse = fn(&str) -> Result<Value, String>;

fn text_row(
    ui: &mut Ui,
    (label, path, help): About<'_>,
    text: &str,
    parse: Parse,
    out: &mut Outbox,
) {
    row(ui, label, |ui| {
        let field = Field::new(label, text, ui.available_width()).prose().tooltip(help);
        if let Some(FieldEvent::Entered(value)) = field.show(ui, out, parse) {
            out.typed(setting([(path.to_owned(), Some(value))]));
        }
    });
}

pub(super) fn whole(text: &str) -> Result<u32, String> {
    Some(parse_number(text.trim().trim_end_matches('t'))?)
        .filter(|it| *it >= 0.0)
        .map(|it| it.round() as u32)
        .ok_or_else(|| "this cannot be negative".to_owned())
}

fn ticks_row(ui: &mut Ui, label: &str, ticks: u32, path: &str, out: &mut Outbox) {
    let about = (label, path, "In ticks, of which a second has 20");
    text_row(ui, about, &format!("{ticks}t"), |text| Ok(format!("{}t", whole(text)?).into()), out);
}

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, emote: &Emote, out: &mut Outbox) {
    heading(ui, if emote.is_sequence() { "Sequence" } else { "Animation" }, "");
    name_row(ui, open, ("Id", "What commands and Sequences call it, such as my:wave"), out);
    let label = ("metadata.name", "What players see it called");
    text_row(ui, ("Name", label.0, label.1), &emote.title, |text| Ok(text.into()), out);
    let label = ("metadata.description", "Its description");
    text_row(ui, ("About", label.0, label.1), &emote.description, |text| Ok(text.into()), out);
    ticks_row(ui, "Cooldown", emote.cooldown, "settings.cooldown", out);
    if emote.is_sequence() {
        rule(ui);
        heading(ui, "Steps", "the seed is in the Player panel");
        return steps(ui, &emote.steps, "steps", out);
    }
    let text = "timeline.duration";
    ticks_row(ui, "Duration", (open.clip.length().seconds() * 20.0).round() as u32, text, out);
    playback(ui, open, emote, out);
}

fn playback(ui: &mut Ui, open: ClipView<'_>, emote: &Emote, out: &mut Outbox) {
    let current = MODES.iter().find(|it| it.0 == emote.mode).map_or("", |it| it.0);
    let list =
        |ui: &mut Ui| select(ui, ("Mode", "What happens at the end"), FILL, &current, &MODES);
    if let Some(mode) = row(ui, "Mode", list) {
        out.push(Edit::of_clip("Change setting", move |edit, id| edit.set_emote_mode(id, mode)));
    }
    if MODES[2..].iter().any(|(mode, _)| *mode == emote.mode) {
        ticks_row(ui, "Loop delay", emote.loop_delay, "settings.playback.loop_delay", out);
        row(ui, "Join at", |ui| {
            let text = words::count(open.session.playhead.cycle() as usize, "loop") + " so far";
            let field = Field::new("Join at", text, ui.available_width()).prose().tooltip("Type a tick of the server, to see what a player who joins then sees. It is not saved");
            if let Some(FieldEvent::Entered(tick)) = field.show(ui, out, whole) {
                out.push(Navigation::Join(open.clip.joined_at(tick.into())));
            }
        });
    }
}

/// Ids, each perhaps followed by its weight.
fn choices(text: &str) -> Result<Value, String> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let mut values: Vec<_> =
        words.map(|word| word.parse::<u32>().map_or_else(|_| word.into(), Value::from)).collect();
    Ok(if values.len() == 1 { values.remove(0) } else { values.into() })
}

fn steps(ui: &mut Ui, list: &[Step], path: &str, out: &mut Outbox) {
    for (index, step) in list.iter().enumerate() {
        let path = format!("{path}.{index}");
        ui.push_id(&path, |ui| {
            ui.horizontal(|ui| {
                let text = format!("Remove step {}", index + 1);
                if icon_pressed(ui, ICON_CLOSE, &text, "Remove this step") {
                    out.push(setting([(path.clone(), None)]));
                }
                ui.label(format!("Step {}", index + 1));
            });
            match step {
                Step::Play { choices: ids, repeat, transition } => {
                    let is_weighted = ids.iter().any(|(_, weight)| *weight > 1);
                    let text = |(id, weight): &(String, _)| {
                        if is_weighted { format!("{id} {weight}") } else { id.clone() }
                    };
                    let ids: Vec<_> = ids.iter().map(text).collect();
                    let about = (
                        "Plays",
                        &*format!("{path}.emote"),
                        "An id, or several to draw from, each perhaps with a weight",
                    );
                    text_row(ui, about, &ids.join(", "), choices, out);
                    let about = ("Repeat", &*format!("{path}.repeat"), "How often");
                    text_row(ui, about, &repeat.to_string(), |text| Ok(whole(text)?.into()), out);
                    ticks_row(ui, "Transition", *transition, &format!("{path}.transition"), out);
                }
                Step::Wait(ticks) => ticks_row(ui, "Wait", *ticks, &format!("{path}.wait"), out),
                Step::AwaitPartner { offer, matched, timeout } => {
                    let about = (
                        "Offer",
                        &*format!("{path}.await_partner.emote"),
                        "What plays while a partner is awaited",
                    );
                    text_row(ui, about, offer, choices, out);
                    for (name, title, branch) in [
                        ("matched", "If a partner joins, as in the preview", matched),
                        ("timeout", "If none does", timeout),
                    ] {
                        ui.note_in(COLOURS.events, title);
                        steps(ui, branch, &format!("{path}.{name}"), out);
                    }
                }
            }
        });
    }
    let Some(Step::Play { choices, .. }) = list.last() else { return };
    let play = Some(json!({"emote": choices[0].0}));
    let place = |offset: usize| format!("{path}.{}", list.len() + offset);
    ui.horizontal(|ui| {
        if pressed(ui, "Add a step", "Play something more") {
            out.push(setting([(place(0), play.clone())]));
        }
        if pressed(ui, "Add a wait", "A Sequence cannot end on a wait, so a step comes with it") {
            out.push(setting([(place(0), Some(json!({"wait": "10t"}))), (place(1), play)]));
        }
    });
}
