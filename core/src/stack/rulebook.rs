//! The rules of all packs, merged by target and by type.

use std::collections::{HashMap, HashSet};

use super::{Level, Stack};
use crate::pack::rules::Identity;
use crate::pack::{PackPath, Rule, Target};
use crate::playback::ActionType;

/// One entry of a rule file, with its fate among the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub level: Level,
    pub file: PackPath,
    pub rule: Rule,
    /// The [family](ActionType::family_of) of its type.
    pub family: String,
    /// The file that sets the same type for the same target first, if another does.
    pub overridden_by: Option<(Level, PackPath)>,
    /// Whether a later entry of its own list takes its place.
    pub is_collapsed: bool,
}

/// Of the entries of one list that have the same, the game keeps only the last.
pub(crate) type Slot = (Identity, Vec<(&'static str, String)>);

impl Entry {
    /// Whether the game can play it.
    pub fn counts(&self) -> bool {
        self.overridden_by.is_none() && !self.is_collapsed
    }
}

impl Stack {
    pub(super) fn merged_lists(&self) -> Vec<(Target, Vec<Entry>)> {
        let (mut lists, mut places) = (Vec::<(Target, Vec<Entry>)>::new(), HashMap::new());
        let mut first_setters = HashMap::new();
        for (level, path, file) in self.rule_files() {
            for list in &file.lists {
                let place = *places.entry(&list.target).or_insert_with(|| {
                    lists.push((list.target.clone(), Vec::new()));
                    lists.len() - 1
                });
                let last: HashMap<_, _> =
                    list.rules.iter().map(|rule| (self.slot_of(rule), rule.place)).collect();
                for rule in &list.rules {
                    let family = ActionType::family_of(&rule.action);
                    let own = (level, path, rule.place.0);
                    let first = *first_setters.entry((place, family.clone())).or_insert(own);
                    lists[place].1.push(Entry {
                        level,
                        file: path.clone(),
                        rule: rule.clone(),
                        overridden_by: (first != own).then(|| (first.0, first.1.clone())),
                        is_collapsed: last[&self.slot_of(rule)] != rule.place,
                        family,
                    });
                }
            }
        }
        lists
    }

    pub(crate) fn slot_of(&self, rule: &Rule) -> Slot {
        let identity = rule.identity();
        let keeps_apart =
            self.version.behaviour().keeps_interactions && identity.0 == "interaction";
        (identity, if keeps_apart { rule.condition_values() } else { Vec::new() })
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

    /// The entries of every target, whether they count or not.
    pub(crate) fn all_entries(&self) -> impl Iterator<Item = &Entry> {
        self.lists.iter().flat_map(|(_, entries)| entries)
    }

    /// All entries of a target, whether they count or not. There is no list unless a pack has one.
    pub fn list(&self, target: &Target) -> Option<&[Entry]> {
        self.list_places.get(target).map(|&place| self.lists[place].1.as_slice())
    }

    /// The entries that the game keeps for a target and a [family](ActionType::family_of) of types.
    pub fn entries(&self, target: &Target, family: &str) -> Vec<&Entry> {
        // They are all in the first file that has any.
        let entries =
            self.list(target).unwrap_or_default().iter().filter(|entry| entry.family == family);
        entries
            .take_while(|entry| entry.overridden_by.is_none())
            .filter(|entry| entry.counts())
            .collect()
    }

    /// The entries of a target's group that are lost because the target has its own list, or
    /// would be if it had.
    pub fn hidden_by(&self, target: &Target) -> Vec<&Entry> {
        let group = self.group_of(target).map(|group| Target::Group(group.to_owned()));
        let custom = self.groups_of(matches!(target, Target::Item(_)).then(|| target.name()), None);
        let mut wider = custom.iter().map(|group| Target::Group(group.name.clone())).chain(group);
        let theirs = wider.find_map(|group| self.list(&group).filter(|_| group != *target));
        let own: HashSet<_> =
            self.list(target).unwrap_or_default().iter().map(|it| &it.family).collect();
        let is_lost = |entry: &&Entry| entry.counts() && !own.contains(&entry.family);
        // One that plays the same as the default is no loss.
        let differs = |entry: &&Entry| {
            self.entries(&Target::Default, &entry.family)
                .iter()
                .all(|it| it.rule.clips != entry.rule.clips)
        };
        theirs.unwrap_or_default().iter().filter(is_lost).filter(differs).collect()
    }
}
