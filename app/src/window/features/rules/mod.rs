//! The panels of the Rules workspace.

mod clip_picker;
mod dialogs;
mod entry;
mod groups;
mod options;
pub(crate) mod other_packs;
mod rule;
mod stack;
mod table;
mod why;

use egui::Color32;
use haymaker_core::playback::ActionType;
use haymaker_core::stack::Level;
use serde_json::{Map, Value};

pub(crate) use dialogs::{GroupDialog, NewRule};
pub(crate) use groups::show_groups;
pub(crate) use other_packs::{StackCommand, is_same_place};
pub(crate) use rule::show_rule;
pub(crate) use stack::StackPanel;
pub(crate) use table::RuleTable;
pub(crate) use why::WhyPanel;

use crate::colours::COLOURS;
use crate::window::session::Layers;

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
