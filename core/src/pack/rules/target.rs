//! What a rule applies to.

use std::fmt;
use std::str::FromStr;

use crate::pack::FACTS;
use crate::pack::path::is_legal_character;

/// The held item that a rule is for. As text it is `group:SWORD`, `item:minecraft:mace` or
/// `tag:minecraft:swords`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// One of Punchy's groups, or a custom one.
    Group(String),
    /// One item, by its full id.
    Item(String),
    /// One item, but only with a certain display name, model data, or both.
    Variant {
        /// Its full id.
        id: String,
        /// Its display name.
        renamed: Option<String>,
        model_data: Option<String>,
    },
    /// The items with a tag, by its full id. It is written as a custom group of that one tag.
    Tag(String),
    /// Whatever has no rule of its own.
    Default,
}

/// Why text is not a target.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    /// It does not start with one of the three kinds.
    #[error("write group:SWORD, item:minecraft:mace or tag:minecraft:swords")]
    UnknownKind,
    #[error("the group has no name")]
    BlankGroup,
    #[error("`{0}` is not an id such as minecraft:mace, which has only a-z 0-9 _ - . /")]
    BadId(String),
}

impl Target {
    pub(crate) const EMPTY_HAND: &str = "EMPTY_HAND";

    /// The names of Punchy's own groups.
    pub fn built_in_groups() -> &'static [String] {
        &FACTS.groups
    }

    /// A group. One of Punchy's own may be written in any case.
    pub fn group(name: &str) -> Result<Self, TargetError> {
        let name = name.trim();
        let built_in = FACTS.groups.iter().find(|group| group.eq_ignore_ascii_case(name));
        if name.is_empty() {
            return Err(TargetError::BlankGroup);
        }
        Ok(Self::Group(built_in.map_or(name, String::as_str).to_owned()))
    }

    /// An item; `minecraft:` may be left out.
    pub fn item(id: &str) -> Result<Self, TargetError> {
        checked_id(id).map(Self::Item)
    }

    /// A tag; `#` and `minecraft:` may be left out.
    pub fn tag(id: &str) -> Result<Self, TargetError> {
        checked_id(id.trim().trim_start_matches('#')).map(Self::Tag)
    }

    /// The group's name or the id, without its kind.
    pub fn name(&self) -> &str {
        match self {
            Self::Group(name) | Self::Item(name) | Self::Tag(name) => name,
            Self::Variant { id, .. } => id,
            Self::Default => "",
        }
    }
}

pub(crate) fn full_id(id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("minecraft:{id}") }
}

/// Of an item, or of a `#tag`.
pub(crate) fn full_name(name: &str) -> String {
    name.strip_prefix('#').map_or_else(|| full_id(name), |tag| format!("#{}", full_id(tag)))
}

pub(crate) fn checked_id(text: &str) -> Result<String, TargetError> {
    let id = full_id(text.trim());
    let is_name = |part: &str| !part.is_empty() && part.chars().all(is_legal_character);
    match id.split_once(':') {
        Some((namespace, path)) if is_name(namespace) && path.split('/').all(is_name) => Ok(id),
        _ => Err(TargetError::BadId(text.to_owned())),
    }
}

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        match text.split_once(':') {
            Some(("group", name)) => Self::group(name),
            Some(("item", id)) => Self::item(id),
            Some(("tag", id)) => Self::tag(id),
            _ => Err(TargetError::UnknownKind),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Group(name) => write!(formatter, "group:{name}"),
            Self::Item(id) | Self::Variant { id, .. } => write!(formatter, "item:{id}"),
            Self::Tag(id) => write!(formatter, "tag:{id}"),
            Self::Default => formatter.write_str("default"),
        }
    }
}
