//! Which targets an item answers to: by its id, a pattern, a custom group or its kind.

use std::collections::{HashMap, HashSet};

use super::{Level, Stack, built_in};
use crate::pack::rules::{full_id, full_name};
use crate::pack::{CustomGroup, Target};
use crate::playback::Held;

/// What the rule files of a stack say of items, in the order in which the game merges them.
#[derive(Debug, Default)]
pub(super) struct Membership {
    /// The definitions that count.
    groups: Vec<CustomGroup>,
    by_name: HashMap<String, usize>,
    /// The groups that list each id or `#tag`.
    by_member: HashMap<String, Vec<usize>>,
    kinds: HashMap<String, (Level, String)>,
    /// In lower case, the longest first.
    patterns: Vec<(String, Target)>,
}

impl Membership {
    pub(super) fn of(stack: &Stack) -> Self {
        let mut all = Self::default();
        for (level, _, file) in stack.rule_files() {
            for group in &file.groups {
                let index = all.groups.len();
                if *all.by_name.entry(group.name.to_lowercase()).or_insert(index) == index {
                    all.groups.push(group.clone());
                    members(group)
                        .into_iter()
                        .for_each(|id| all.by_member.entry(id).or_default().push(index));
                }
            }
            for (id, kind) in
                file.kinds.iter().filter(|(_, it)| Target::built_in_groups().contains(it))
            {
                all.kinds.entry(id.clone()).or_insert_with(|| (level, kind.clone()));
            }
            all.patterns
                .extend(file.patterns.iter().map(|(text, it)| (text.to_lowercase(), it.clone())));
        }
        all.patterns.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        all
    }
}

/// The full ids and `#tags` of a group.
pub(crate) fn members(group: &CustomGroup) -> HashSet<String> {
    group.items.iter().map(|it| full_name(it)).collect()
}

impl Stack {
    /// The definition that counts for the custom group of a name, in any case.
    pub(crate) fn group(&self, name: &str) -> Option<&CustomGroup> {
        self.membership.groups.get(*self.membership.by_name.get(&name.to_lowercase())?)
    }

    /// An item's id and its `#tags`. If the game's files do not know it, it has the tag of its group.
    pub(super) fn names_of(&self, id: Option<&str>, group: Option<&str>) -> Vec<String> {
        let mut tags = id.map(|id| self.catalog.tags_of(id)).unwrap_or_default();
        if id.and_then(|id| self.catalog.get(id)).is_none_or(|known| !known.has_tags) {
            tags.extend(built_in::tag_of(group));
        }
        id.map(str::to_owned).into_iter().chain(tags.iter().map(|tag| format!("#{tag}"))).collect()
    }

    /// The full id of every item that a rule file names.
    pub fn named_items(&self) -> impl Iterator<Item = &str> {
        let own = self.mentions.keys().filter(|it| matches!(it, Target::Item(_))).map(Target::name);
        own.chain(self.items_with_models()).chain(
            self.membership.by_member.keys().map(String::as_str).filter(|it| !it.starts_with('#')),
        )
    }

    /// The targets that an item answers to, the most specific first.
    pub fn targets_for(&self, item: &Held) -> Vec<Target> {
        self.targets_of(Some(item.id()), item.group())
    }

    /// The custom groups that hold an item, by its id or by a tag.
    pub(super) fn groups_of(&self, id: Option<&str>, group: Option<&str>) -> Vec<&CustomGroup> {
        let names = self.names_of(id, group);
        let mut indices = Vec::from_iter(
            names.iter().filter_map(|it| self.membership.by_member.get(it)).flatten(),
        );
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|&index| &self.membership.groups[index]).collect()
    }

    /// Like [`Self::targets_for`], for any item of a group too.
    pub(super) fn targets_of(&self, id: Option<&str>, group: Option<&str>) -> Vec<Target> {
        let fitting = self
            .membership
            .patterns
            .iter()
            .filter(|(text, _)| id.is_some_and(|id| id.contains(text)));
        let custom = self.groups_of(id, group).into_iter();
        let custom = custom
            .flat_map(|it| std::iter::once(Target::Group(it.name.clone())).chain(it.only_tag()));
        let own = id.map(|id| Target::Item(id.to_owned()));
        let all = own.into_iter().chain(fitting.map(|(_, target)| target.clone())).chain(custom);
        let mut seen = HashSet::new();
        all.chain(group.map(|it| Target::Group(it.to_owned())))
            .filter(|it| seen.insert(it.clone()))
            .collect()
    }

    /// The group that a rule file puts an item in, and that file's level.
    pub(crate) fn kind_of(&self, id: &str) -> Option<(Level, &str)> {
        self.membership.kinds.get(id).map(|(level, kind)| (*level, kind.as_str()))
    }

    /// The Punchy group that the items of a target are in, if that can be told.
    pub fn group_of(&self, target: &Target) -> Option<&str> {
        let of_item =
            |id: &str| self.grouping(&full_id(id.trim_start_matches('#'))).map(|(group, _)| group);
        let of_custom = |name: &str| {
            let mut groups =
                self.group(name).filter(|it| it.name == name)?.items.iter().map(|id| of_item(id));
            let first = groups.next()??;
            groups.all(|group| group == Some(first)).then_some(first)
        };
        match target {
            Target::Group(name) => {
                let built_in = Target::built_in_groups().iter().find(|it| *it == name);
                built_in.map(String::as_str).or_else(|| of_custom(name))
            }
            Target::Default => None,
            _ => of_item(target.name()),
        }
    }
}
