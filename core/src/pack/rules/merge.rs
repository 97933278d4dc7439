//! Bringing one rule file into a pack that has rules of its own.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::read::text_field;
use super::rule::{Identity, identity};
use super::write::at_slots;
use super::{DEFAULT_LISTS, GROUP_LISTS, LIST, Rule, RuleFile};
use crate::json::{Container, Draft, Entry, Kind, Node};

impl RuleFile {
    /// Whether there is anything in it.
    pub(crate) fn is_empty(&self) -> bool {
        self.document
            .as_ref()
            .is_some_and(|document| document.root().written_members().next().is_none())
    }

    /// Replaces each entry that `incoming` also has, where it stands. Returns this file's new text,
    /// and `incoming` without those entries.
    pub(crate) fn take_over_from(&self, incoming: &Self) -> (Arc<[u8]>, Self) {
        let mut taken: Vec<&Rule> = Vec::new();
        let bytes = self.rewrite(|root, _| {
            for theirs in &incoming.lists {
                let Some(ours) = self.list_of(&theirs.target) else { continue };
                let own: HashSet<_> = ours.rules.iter().map(Rule::identity).collect();
                let is_shared = |rule: &&Rule| own.contains(&rule.identity());
                let shared: Vec<_> = theirs.rules.iter().filter(is_shared).collect();
                let entries: Vec<_> =
                    shared.iter().filter_map(|rule| incoming.node_of(rule)).collect();
                merge_list(at_slots(root, &ours.slots).as_list(), &entries, entry_identity);
                taken.extend(shared);
            }
        });
        (bytes, Self::read(incoming.without_rules(&taken)))
    }

    /// This file with everything in `incoming` laid over it. What only this file has stays.
    pub(crate) fn merged_with(&self, incoming: &Self) -> Arc<[u8]> {
        let Some(theirs) = &incoming.document else { return self.bytes() };
        self.rewrite(|root, _| merge(root, "", theirs.root()))
    }
}

fn merge<'a>(draft: &mut Draft<'a>, member: &str, theirs: Node<'a>) {
    let ours = draft.kept();
    if ours.is_some_and(|ours| ours.means_same(theirs)) {
        return;
    }
    let items: Vec<_> = theirs.items().collect();
    match ours.map(Node::kind).filter(|&kind| kind == theirs.kind()) {
        Some(Kind::Object) => {
            let members = theirs.members().into_iter().map(|inner| (inner.name(), inner.value));
            draft.as_object().for_members(members, merge);
        }
        Some(Kind::Array) if member == LIST || DEFAULT_LISTS.contains(&member) => {
            merge_list(draft.as_list(), &items, entry_identity);
        }
        Some(Kind::Array) if GROUP_LISTS.contains(&member) => {
            let name = |group: Node<'_>| {
                (text_field(group, "name").unwrap_or_default().to_lowercase(), None)
            };
            merge_list(draft.as_list(), &items, name);
        }
        _ => *draft = Draft::Kept(theirs),
    }
}

fn entry_identity(entry: Node<'_>) -> Identity {
    identity(&text_field(entry, "type").unwrap_or_default(), text_field(entry, "key").as_deref())
}

/// The incoming items of each identity take the places of those that the list has of it.
fn merge_list<'a>(
    list: &mut Container<'a>,
    incoming: &[Node<'a>],
    identify: fn(Node<'_>) -> Identity,
) {
    let mut waiting = HashMap::<_, VecDeque<_>>::new();
    incoming.iter().for_each(|&node| waiting.entry(identify(node)).or_default().push_back(node));
    list.entries.retain_mut(|entry| {
        let Some(ours) = entry.value.kept() else { return true };
        let Some(alike) = waiting.get_mut(&identify(ours)) else { return true };
        let replacement = alike.pop_front();
        if let Some(theirs) = replacement.filter(|&theirs| !ours.means_same(theirs)) {
            entry.value = Draft::Kept(theirs);
        }
        replacement.is_some()
    });
    let mut rest: Vec<_> = waiting.into_values().flatten().collect();
    rest.sort_by_key(|node| node.range().start);
    list.entries.extend(rest.into_iter().map(|node| Entry::item(Draft::Kept(node))));
}
