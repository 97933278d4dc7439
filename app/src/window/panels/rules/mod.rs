//! The panels of the Rules workspace.

mod clip_picker;
mod entry;
mod groups;
mod options;
mod rule;
mod stack;
mod table;
mod why;

use egui::{Color32, Ui};
use haymaker_core::pack::Target;
use haymaker_core::playback::ActionType;
use haymaker_core::stack::{Entry, Level};
use serde_json::{Map, Value};

pub(crate) use clip_picker::clip_picker;
pub(crate) use groups::show_groups;
pub(crate) use rule::show_rule;
pub(crate) use stack::StackPanel;
pub(crate) use table::RuleTable;
pub(crate) use why::WhyPanel;

use crate::colours::COLOURS;
use crate::window::host::Outbox;
use crate::window::session::{Layers, PackEdit};
use crate::window::widgets::note;
use crate::words;

/// Whose something is, in a word and a colour.
fn owner(layers: &Layers, level: Level) -> (&str, Color32) {
    if level == layers.level {
        ("this pack", COLOURS.selection)
    } else if level == layers.stack.built_in_level() {
        ("built in", COLOURS.muted)
    } else {
        (layers.stack.name_of(level), COLOURS.sounds)
    }
}

/// The fields of a new entry that plays one clip for the whole action.
pub(crate) fn new_entry(action: &str, clip: &str) -> Map<String, Value> {
    let fields = ActionType::named(action).map_or(vec!["name"], ActionType::fields_for_one_clip);
    let clips = fields.into_iter().map(|field| (field.to_owned(), clip.into()));
    std::iter::once(("type".to_owned(), action.into())).chain(clips).collect()
}

/// Such as `attack and inspect`.
pub(crate) fn actions_of(entries: &[&Entry]) -> String {
    let mut names: Vec<_> =
        entries.iter().map(|entry| words::action(&entry.family, None).to_lowercase()).collect();
    names.dedup();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// Says what the pack's list for a target hides, and offers to copy that.
pub(super) fn offer_hidden(ui: &mut Ui, layers: &Layers, target: &Target, out: &mut Outbox) {
    let is_own = |list: &[Entry]| list.iter().any(|entry| entry.level == layers.level);
    let hidden = layers.stack.hidden_by(target);
    let Some(first) = hidden.first().filter(|_| layers.stack.list(target).is_some_and(is_own))
    else {
        return;
    };
    let (group, actions) = (words::target(&first.rule.target), actions_of(&hidden));
    let text = format!("With rules of its own, this loses what {group} has for {actions}");
    note(ui, text, COLOURS.warning);
    let help = "The game takes one list for an item, and does not merge it with the group's";
    if ui.button("Copy the group's entries").on_hover_text(help).clicked() {
        let entries = hidden.iter().map(|entry| entry.rule.fields.clone()).collect();
        out.push(PackEdit::AddRules {
            label: "Copy the group's entries",
            target: target.clone(),
            entries,
        });
    }
}
