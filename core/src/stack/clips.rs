//! Which pack supplies the clip of a name.

use std::collections::HashMap;

use super::{Level, Stack, built_in};
use crate::Version;
use crate::clip::{Clip, ClipId};
use crate::pack::Pack;
use crate::pack::rules::can_play;
use crate::skeleton::Side;

/// One pack's clip of some name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClipCopy {
    pub name: String,
    pub level: Level,
    /// `None` for a built-in clip, of which only the name is known.
    pub id: Option<ClipId>,
}

pub(super) fn by_name(packs: &[Pack], version: Version) -> HashMap<String, Vec<ClipCopy>> {
    let in_packs = packs.iter().enumerate().flat_map(|(level, pack)| {
        pack.loaded().map(move |(_, entry)| (entry.name(), level, Some(entry.id())))
    });
    let built_in = built_in::clip_names(version).map(|name| (name.as_str(), packs.len() - 1, None));
    let mut copies = HashMap::<_, Vec<_>>::new();
    for (name, level, id) in in_packs.chain(built_in) {
        copies.entry(name.to_owned()).or_default().push(ClipCopy {
            name: name.to_owned(),
            level,
            id,
        });
    }
    copies
}

impl Stack {
    /// The clips of exactly this name that load. The first one plays.
    pub fn copies(&self, name: &str) -> &[ClipCopy] {
        self.clips.get(name).map_or(&[], Vec::as_slice)
    }

    /// The clip that plays when a rule names `reference` and this arm acts.
    pub fn resolve(&self, reference: &str, side: Side) -> Option<&ClipCopy> {
        let has_side = Side::split_name(reference).is_some();
        let suffixes = [side.suffix(), "", side.opposite().suffix()];
        let mut tried = suffixes.into_iter().filter(|suffix| !has_side || suffix.is_empty());
        tried.find_map(|suffix| self.copies(&format!("{reference}{suffix}")).first())
    }

    pub(crate) fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.clips.keys().map(String::as_str)
    }

    /// The type of the first built-in rule that plays a clip of this name.
    pub(crate) fn built_in_action(&self, clip: &str) -> Option<&str> {
        let mut rules =
            self.packs[self.built_in_level()].rule_files().flat_map(|(_, file)| file.rules());
        let rule = rules.find(|rule| rule.clips.iter().any(|(_, name)| can_play(name, clip)))?;
        Some(&rule.action)
    }

    /// The clip that plays under this very name, unless it is built in.
    pub fn winner(&self, name: &str) -> Option<&Clip> {
        self.clip(self.copies(name).first()?)
    }

    /// The keys and tokens of a copy, unless it is built in.
    pub fn clip(&self, copy: &ClipCopy) -> Option<&Clip> {
        self.packs[copy.level].clip(copy.id?)
    }

    /// The names that are worth writing in a rule, with the level of each: the highest pack's first,
    /// and without `_left` and `_right`.
    pub fn references(&self) -> Vec<(Level, &str)> {
        let winners = self.clips.values().filter_map(|copies| copies.first());
        let worthy = winners.filter(|copy| copy.id.is_some() || !built_in::is_backup(&copy.name));
        let mut names: Vec<_> = worthy.map(|copy| (Side::stem(&copy.name), copy.level)).collect();
        names.sort_unstable();
        names.dedup_by_key(|(name, _)| *name);
        let mut names: Vec<_> = names.into_iter().map(|(name, level)| (level, name)).collect();
        names.sort_unstable();
        names
    }
}
