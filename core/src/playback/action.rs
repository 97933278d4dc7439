//! The things a player can do that play a clip.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::spelling::folded;
use crate::tables::table;

table!(ACTIONS: Vec<ActionType> = "tables/actions.json");

static BY_NAME: LazyLock<HashMap<String, &ActionType>> =
    LazyLock::new(|| ACTIONS.iter().map(|action| (folded(&action.name), action)).collect());

/// A `type` of rule entry that Haymaker knows. Any other may be typed in, and is kept.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionType {
    /// How it is written in a rule.
    pub name: String,
    pub label: String,
    /// Its places for clips, if it has more than the one that is called `name`.
    #[serde(default)]
    pub fields: Vec<ClipField>,
    /// The fields that make one clip serve the whole action, if `name` does not.
    #[serde(default)]
    whole: Vec<String>,
    /// Whether its clips play as they were made, whatever the player's speed setting.
    #[serde(default)]
    pub(crate) ignores_setting: bool,
    /// Whether the acting hand is using its item, which then stays in it whatever the tokens say.
    #[serde(default)]
    pub(crate) uses_item: bool,
    /// Whether the other hand keeps its item in a clip for both arms.
    #[serde(default)]
    pub(crate) keeps_other_item: bool,
    /// Whether it is another spelling, or belongs to another mod, and so is not worth offering.
    #[serde(default)]
    pub is_rare: bool,
    /// The type that it competes with, if that is not its own.
    family: Option<String>,
    /// The clips that are tried, in this order, when no rule supplies one.
    #[serde(default)]
    pub(crate) fixed_names: Vec<String>,
    /// Whether its fields are phases, for each of which the one clip of an entry can stand in.
    #[serde(default)]
    pub(crate) has_phases: bool,
    #[serde(default)]
    pub(crate) needs_all_phases: bool,
}

/// A member of a rule entry that names a clip.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClipField {
    /// How it is written in a rule.
    pub name: String,
    pub label: String,
    /// Other spellings that the game reads.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Whether it plays in place of the others, not after them.
    #[serde(default)]
    pub(crate) is_alternative: bool,
}

impl ActionType {
    pub fn all() -> &'static [Self] {
        &ACTIONS
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        BY_NAME.get(&folded(name)).copied()
    }

    /// The fields that have to name a clip for it to serve the whole action.
    pub fn fields_for_one_clip(&self) -> Vec<&str> {
        if self.whole.is_empty() {
            vec!["name"]
        } else {
            self.whole.iter().map(String::as_str).collect()
        }
    }

    /// One name for all the types that answer to the same action, as `mining` and `mining_v2` do.
    pub fn family_of(name: &str) -> String {
        let known = Self::named(name).map(|known| known.family.as_ref().unwrap_or(&known.name));
        known.cloned().unwrap_or_else(|| folded(name))
    }
}
