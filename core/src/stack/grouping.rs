//! The Punchy group that an item is in, and how that is known.

use std::fmt;

use super::{Stack, built_in};
use crate::look::Form;
use crate::pack::Target;
use crate::pack::rules::full_id;
use crate::playback::Held;

/// What tells an item's group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A rule of the pack with this name.
    Kind(String),
    Tag(String),
    Id,
    Cube,
    Block,
    /// The game's files know it, and no test fits.
    Nothing,
}

impl fmt::Display for Basis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(pack) => write!(formatter, "as a rule of {pack} sets its kind"),
            Self::Tag(tag) => write!(formatter, "as it has the tag #{tag}"),
            Self::Id => formatter.write_str("going by its id"),
            Self::Cube => formatter.write_str("as its model is a full cube"),
            Self::Block => formatter.write_str("as it is a block"),
            Self::Nothing => formatter.write_str("as its files show no sign of another"),
        }
    }
}

pub(super) fn known_group(name: &str) -> Option<&'static str> {
    Target::built_in_groups().iter().map(String::as_str).find(|known| *known == name)
}

impl Held {
    /// The same item in one of Punchy's groups, unless there is none of this name.
    pub fn in_group(&self, name: &str) -> Option<Self> {
        Some(Self { group: Some(known_group(&name.trim().to_uppercase())?), ..self.clone() })
    }
}

impl Stack {
    /// The item with an id; `minecraft:` may be left out.
    pub fn item(&self, id: &str) -> Held {
        let id = full_id(id.trim());
        Held {
            group: self.grouping(&id).map(|(group, _)| group),
            model: self.model_of(&id),
            id: id.into(),
        }
    }

    /// The group of the item with a full id, if that can be told.
    pub fn grouping(&self, id: &str) -> Option<(&'static str, Basis)> {
        let set = self.kind_of(id).and_then(|(level, kind)| {
            Some((known_group(kind)?, Basis::Kind(self.name_of(level).to_owned())))
        });
        set.or_else(|| self.unaided_grouping(id))
    }

    /// The one that the mod gives it when no rule sets its kind.
    pub(crate) fn unaided_grouping(&self, id: &str) -> Option<(&'static str, Basis)> {
        if let Some((group, tag)) = built_in::group_by_tag(&self.catalog.tags_of(id)) {
            return Some((group, Basis::Tag(tag.to_owned())));
        }
        let named = built_in::group_by_name(id);
        let Some(known) = self.catalog.get(id) else { return named.map(|it| (it, Basis::Id)) };
        let is_untagged = known.has_tags && !id.starts_with("minecraft:");
        let is_sure = |group: &&str| match *group {
            "FULL_BLOCK" | "INGREDIENT" => false,
            group => !(is_untagged && built_in::needs_tag(group)),
        };
        Some(match (named.filter(is_sure), known.form) {
            (Some(group @ "CHEST"), _) => (group, Basis::Id),
            (_, Form::Cube) => ("FULL_BLOCK", Basis::Cube),
            (Some(group), _) => (group, Basis::Id),
            (_, Form::Block) => ("BLOCK", Basis::Block),
            _ => ("INGREDIENT", Basis::Nothing),
        })
    }
}
