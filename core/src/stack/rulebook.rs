//! The rules of all packs, merged by target and by type.

use std::collections::{HashMap, HashSet};

use super::{Level, Stack, built_in};
use crate::pack::rules::full_id;
use crate::pack::{PackPath, Rule, Target};
use crate::playback::ActionType;

/// One entry of a rule file, with its fate among the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its pack.
    pub level: Level,
    /// Its file.
    pub file: PackPath,
    /// What it says.
    pub rule: Rule,
    /// The [family](ActionType::family_of) of its type.
    pub family: String,
    /// The file that sets the same type for the same target first, if another does.
    pub overridden_by: Option<(Level, PackPath)>,
    /// Whether a later entry of its own list takes its place.
    pub is_collapsed: bool,
}

impl Entry {
    /// Whether the game can play it.
    pub fn counts(&self) -> bool {
        self.overridden_by.is_none() && !self.is_collapsed
    }
}

impl Stack {
    pub(super) fn merged_lists(&self) -> Vec<(Target, Vec<Entry>)> {
        let (mut lists, mut places) = (Vec::<(Target, Vec<Entry>)>::new(), HashMap::new());
        for (level, path, file) in self.rule_files() {
            for list in &file.lists {
                let place = *places.entry(&list.target).or_insert_with(|| {
                    lists.push((list.target.clone(), Vec::new()));
                    lists.len() - 1
                });
                let entries = &mut lists[place].1;
                let earlier = entries.len();
                for (index, rule) in list.rules.iter().enumerate() {
                    let family = ActionType::family_of(&rule.action);
                    let first = entries[..earlier].iter().find(|entry| entry.family == family);
                    entries.push(Entry {
                        level,
                        file: path.clone(),
                        rule: rule.clone(),
                        overridden_by: first.map(|first| (first.level, first.file.clone())),
                        is_collapsed: list.rules[index + 1..]
                            .iter()
                            .any(|later| self.collapses(rule, later)),
                        family,
                    });
                }
            }
        }
        lists
    }

    /// Whether the game keeps only the later of two entries in one list.
    pub(crate) fn collapses(&self, rule: &Rule, later: &Rule) -> bool {
        let differs = || {
            rule.conditions()
                .chain(later.conditions())
                .any(|it| rule.value(&[it]) != later.value(&[it]))
        };
        let is_exempt = || {
            self.version.behaviour().keeps_interactions
                && rule.identity().0 == "interaction"
                && differs()
        };
        rule.identity() == later.identity() && !is_exempt()
    }

    /// Whether one list can have several entries of a family: for several keys, or for several blocks.
    pub fn keeps_several(&self, family: &str) -> bool {
        family == "triggerable"
            || (family == "interaction" && self.version.behaviour().keeps_interactions)
    }

    /// Every target that some pack has a list for, in the order in which they are first met.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.lists.iter().map(|(target, _)| target)
    }

    /// All entries of a target, whether they count or not. There is no list unless a pack has one.
    pub fn list(&self, target: &Target) -> Option<&[Entry]> {
        self.list_places.get(target).map(|&place| self.lists[place].1.as_slice())
    }

    /// The entries that the game keeps for a target and a [family](ActionType::family_of) of types.
    pub fn entries(&self, target: &Target, family: &str) -> Vec<&Entry> {
        let entries = self.list(target).unwrap_or_default().iter();
        entries.filter(|entry| entry.counts() && entry.family == family).collect()
    }

    /// The targets that an item answers to, the most specific first.
    pub(super) fn targets_of(&self, id: Option<&str>, group: Option<&str>) -> Vec<Target> {
        let patterns = self.rule_files().flat_map(|(.., file)| &file.patterns);
        let fits =
            |(text, _): &&(String, _)| id.is_some_and(|id| id.contains(&text.to_lowercase()));
        let mut patterns: Vec<_> = patterns.filter(fits).collect();
        patterns.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        let mut defined = HashSet::new();
        let groups =
            self.groups().map(|(.., it)| it).filter(|it| defined.insert(it.name.to_lowercase()));
        let groups = groups.filter(|it| it.items.iter().any(|listed| is_listed(listed, id, group)));
        let custom = groups.flat_map(|it| {
            let tag = it.items.first().and_then(|first| first.strip_prefix('#'));
            let tag = tag.filter(|_| it.items.len() == 1).map(|tag| Target::Tag(full_id(tag)));
            std::iter::once(Target::Group(it.name.clone())).chain(tag)
        });
        let own = id.map(|id| Target::Item(id.to_owned()));
        let patterns = patterns.into_iter().map(|(_, target)| target.clone());
        let all = own.into_iter().chain(patterns).chain(custom);
        let mut seen = HashSet::new();
        all.chain(group.map(|it| Target::Group(it.to_owned())))
            .filter(|it| seen.insert(it.clone()))
            .collect()
    }

    /// The group that a rule file puts an item in, and that file's level.
    pub(super) fn kind_of(&self, id: &str) -> Option<(Level, &str)> {
        self.rule_files().find_map(|(level, _, file)| {
            let is_it = |(item, kind): &&(String, String)| {
                item == id && Target::built_in_groups().contains(kind)
            };
            file.kinds.iter().find(is_it).map(|(_, kind)| (level, kind.as_str()))
        })
    }

    /// The Punchy group that the items of a target are in, if that can be told.
    pub fn group_of(&self, target: &Target) -> Option<&str> {
        let of_item = |id: &str| {
            let id = full_id(id.trim_start_matches('#'));
            self.kind_of(&id).map(|(_, kind)| kind).or_else(|| built_in::group_by_name(&id))
        };
        match target {
            Target::Group(name) => {
                Target::built_in_groups().iter().find(|it| *it == name).map(String::as_str).or_else(
                    || {
                        let (.., group) = self.groups().find(|(.., group)| group.name == *name)?;
                        let mut groups = group.items.iter().map(|id| of_item(id));
                        let first = groups.next()??;
                        groups.all(|group| group == Some(first)).then_some(first)
                    },
                )
            }
            Target::Default => None,
            _ => of_item(target.name()),
        }
    }

    /// The entries of a target's group that are lost because the target has its own list, or
    /// would be if it had.
    pub fn hidden_by(&self, target: &Target) -> Vec<&Entry> {
        let group = self.group_of(target).map(|group| Target::Group(group.to_owned()));
        let holds_it =
            |items: &[String]| items.iter().any(|id| Target::item(id).as_ref() == Ok(target));
        let custom = self
            .groups()
            .filter(|(.., group)| matches!(target, Target::Item(_)) && holds_it(&group.items));
        let mut wider = custom.map(|(.., group)| Target::Group(group.name.clone())).chain(group);
        let theirs = wider.find_map(|group| self.list(&group).filter(|_| group != *target));
        let own = self.list(target).unwrap_or_default();
        let is_lost =
            |entry: &&Entry| entry.counts() && own.iter().all(|own| own.family != entry.family);
        // One that plays the same as the default is no loss.
        let differs = |entry: &&Entry| {
            self.entries(&Target::Default, &entry.family)
                .iter()
                .all(|it| it.rule.clips != entry.rule.clips)
        };
        theirs.unwrap_or_default().iter().filter(is_lost).filter(differs).collect()
    }
}

/// Whether an id or a `#tag` of some list stands for an item.
pub(super) fn is_listed(listed: &str, id: Option<&str>, group: Option<&str>) -> bool {
    match listed.strip_prefix('#') {
        Some(tag) => built_in::has_tag(group, &full_id(tag)),
        None => id == Some(&full_id(listed)),
    }
}
