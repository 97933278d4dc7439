//! The commands that an emote runs.

use egui::Ui;
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::clip::{Emote, Event};
use haymaker_core::molang::TICKS_PER_SECOND;

use super::emote::whole;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Edit;
use crate::window::widgets::{
    FILL, Field, FieldEvent, heading, icon_pressed, pressed, row, select, width_beside,
};

const GROUPS: [(&str, &str); 4] = [
    ("timeline", "At a tick"),
    ("start", "At the start"),
    ("loop", "At each loop"),
    ("stop", "When it stops"),
];
const FIRST_COMMAND: &str = "playsound minecraft:entity.player.levelup player @a";

fn edit(index: Option<usize>, event: Option<Event>) -> Edit {
    let label = match (index, &event) {
        (None, _) => "Insert event",
        (_, Some(_)) => "Change event",
        _ => "Remove event",
    };
    Edit::of_clip(label, move |edit, id| edit.set_event(id, index, event.as_ref()))
}

/// That of the playhead. The mod takes no event at the very end.
fn tick(open: ClipView<'_>) -> u32 {
    let [now, end] = [open.resting_time(), open.clip.length()]
        .map(|it| (it.as_f64() * TICKS_PER_SECOND).round() as u32);
    now.min(end.saturating_sub(1))
}

pub(super) fn insert(open: ClipView<'_>) -> Edit {
    let commands = vec![FIRST_COMMAND.to_owned()];
    edit(
        None,
        Some(Event {
            group: "timeline",
            tick: Some(tick(open)),
            commands,
            source: "player",
            origin: None,
        }),
    )
}

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, emote: &Emote, out: &mut Outbox) {
    heading(ui, "Events", "only the game runs them");
    for (index, old) in emote.events.iter().enumerate() {
        let event = ui.push_id(index, |ui| form(ui, emote, old.clone(), tick(open), out)).inner;
        if event.as_ref() != Some(old) {
            out.typed(edit(Some(index), event));
        }
        ui.add_space(6.0);
    }
    if pressed(ui, "Add an event", "Run a command at the playhead") {
        out.push(insert(open));
    }
}

/// Returns what the event has become, unless it is removed.
fn form(ui: &mut Ui, emote: &Emote, mut event: Event, now: u32, out: &mut Outbox) -> Option<Event> {
    let is_removed = ui.horizontal(|ui| {
        let width = width_beside(ui, if event.tick.is_some() { 92.0 } else { 28.0 });
        if let Some(group) =
            select(ui, ("When", "When its commands run"), Some(width), &event.group, &GROUPS)
        {
            (event.group, event.tick) = (group, (group == "timeline").then_some(now));
        } else if let Some(tick) = &mut event.tick
            && let Some(FieldEvent::Entered(new)) =
                Field::new("Tick", format!("{tick}t"), 60.0).show(ui, out, whole)
        {
            *tick = new;
        }
        icon_pressed(ui, ICON_CLOSE, "Remove the event", "Remove this event")
    });
    // An empty line at the end takes one more.
    for index in 0..=event.commands.len() {
        let (name, old) = (format!("Command {}", index + 1), event.commands.get(index).cloned());
        let label = if old.is_some() { "Runs" } else { "And" };
        let field = |ui: &mut Ui| {
            let field = Field::new(&name, old.unwrap_or_default(), ui.available_width()).prose();
            field
                .tooltip("A command. Clear it to remove it")
                .show(ui, out, |text| Ok(text.trim().trim_start_matches('/').to_owned()))
        };
        if let Some(FieldEvent::Entered(text)) = ui.push_id(index, |ui| row(ui, label, field)).inner
        {
            let old = index..event.commands.len().min(index + 1);
            event.commands.splice(old, Some(text).filter(|it| !it.is_empty()));
            break;
        }
    }
    let sources = [("player", "The player"), ("server", "The server"), ("node", "A node")];
    let sources = &sources[..if event.source == "node" { 3 } else { 2 }];
    let source = row(ui, "As", |ui| {
        select(ui, ("Source", "Who runs the commands"), FILL, &event.source, sources)
    });
    event.source = source.unwrap_or(event.source);
    let nodes = emote.nodes.iter().map(|it| (Some(it.bone), it.bone.name()));
    let places = Vec::from_iter([(None, "The emote's place")].into_iter().chain(nodes));
    let origin = row(ui, "At", |ui| {
        select(ui, ("Origin", "Where the commands run"), FILL, &event.origin, &places)
    });
    event.origin = origin.unwrap_or(event.origin);
    (!is_removed.inner).then_some(event)
}
