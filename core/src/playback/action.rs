//! The things a player can do that play a clip.

use serde::Deserialize;

use crate::tables::table;

table!(ACTIONS: Vec<ActionType> = "tables/actions.json");

/// A `type` of rule entry that Haymaker knows. Any other may be typed in, and is kept.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ActionType {
    /// How it is written in a rule.
    pub name: String,
    /// What to call it.
    pub label: String,
    /// Its places for clips, if it has more than the one that is called `name`.
    #[serde(default)]
    pub fields: Vec<ClipField>,
    /// The fields that make one clip serve the whole action, if `name` does not.
    #[serde(default)]
    pub(crate) whole: Vec<String>,
    /// Whether its clips play as they were made, whatever the player's speed setting.
    #[serde(default)]
    pub(crate) ignores_setting: bool,
}

/// A member of a rule entry that names a clip.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ClipField {
    /// How it is written in a rule.
    pub name: String,
    /// What to call it.
    pub label: String,
}

impl ActionType {
    /// Every known type.
    pub fn all() -> &'static [Self] {
        &ACTIONS
    }

    /// The known type with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = Self::normalise(name);
        ACTIONS.iter().find(|action| Self::normalise(&action.name) == name)
    }

    /// The form in which the game compares types: `useItem` and `use_item` are one.
    pub(crate) fn normalise(name: &str) -> String {
        name.to_lowercase().replace(['_', '-', ' '], "")
    }
}
