//! Edits to whole entries, targets and custom groups. Each returns the file's new text.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::read::custom_groups;
use super::write::{follow, group_list, new_list_path, prune};
use super::{CustomGroup, GROUP_LISTS, Rule, RuleFile, Target};
use crate::json::{Draft, Node};

impl RuleFile {
    /// Sets one value of an entry, or with `None` removes it and the objects that this empties.
    pub(crate) fn with_value(
        &self,
        rule: &Rule,
        path: &[String],
        value: Option<&Value>,
    ) -> Arc<[u8]> {
        self.rewrite(|root, _| {
            let entry = self.entry_mut(root, rule);
            match value {
                Some(value) => *follow(entry, path) = Draft::of_value(value).on_one_line(),
                None => prune(entry.as_object(), path),
            }
        })
    }

    /// Adds an entry after the others of a target.
    pub(crate) fn with_entry(&self, target: &Target, fields: &Map<String, Value>) -> Arc<[u8]> {
        self.with_new_entry(target, Draft::of_value(&Value::Object(fields.clone())))
    }

    /// Gives everything that is set for one target to another, which the file must not have yet.
    pub(crate) fn retargeted(&self, old: &Target, new: &Target) -> Arc<[u8]> {
        let Some((_, from)) = self.list_of(old).and_then(|list| list.path.split_last()) else {
            return self.bytes();
        };
        self.rewrite(|root, top| {
            let Some((owner, old_name)) = top.get_path(from).zip(from.last()) else { return };
            if matches!(old, Target::Tag(_)) {
                remove_definition(root, top, old_name);
            }
            let mut to = new_list_path(root, top, new);
            to.pop();
            match (from, &to[..]) {
                ([section, _], [same, name]) if section == same => {
                    rename_member(root.as_object().member(section), old_name, name);
                }
                _ => {
                    prune(root.as_object(), from);
                    *follow(root, &to) = Draft::Kept(owner);
                }
            }
        })
    }

    /// Whether it has anything under the key that a target would be written as.
    pub(crate) fn mentions_target(&self, target: &Target) -> bool {
        let Some(top) = self.root() else { return false };
        let path = new_list_path(&mut Draft::Kept(top), top, target);
        self.has_target(target) || top.get_path(&path[..path.len() - 1]).is_some()
    }

    /// Defines a custom group, in place of the one called `old` if there is one.
    pub(crate) fn with_group(&self, old: &str, group: &CustomGroup) -> Arc<[u8]> {
        let items = || Draft::list(group.items.iter().map(|item| Draft::text(item)));
        let known = self.groups.iter().find(|known| known.name == old);
        let document = self.document.as_deref();
        let node = document.and_then(|it| custom_groups(it.root()).find(|(name, _)| name == old));
        let (Some(document), Some((_, node)), Some(known)) = (document, node, known) else {
            let definition =
                Draft::object([("name", Draft::text(&group.name)), ("items", items())]);
            return self.rewrite(|root, top| group_list(root, top).push(definition));
        };
        document.with_changed(node, |definition| {
            if known.name != group.name {
                *definition.as_object().member("name") = Draft::text(&group.name);
            }
            // The items that stay keep their text, and the comments beside them.
            let list = definition.as_object().member("items").as_list();
            let is_wanted = |item: Node<'_>| {
                super::read::trimmed_text(item).is_some_and(|id| group.items.contains(&id))
            };
            list.entries.retain(|item| item.value.kept().is_some_and(is_wanted));
            let added = group.items.iter().filter(|item| !known.items.contains(item));
            added.for_each(|item| list.push(Draft::text(item)));
        })
    }

    /// Follows a custom group's new name in the keys of `item`.
    pub(crate) fn with_group_key(&self, old: &str, new: &str) -> Arc<[u8]> {
        self.rewrite(|root, top| {
            if top.get_path(&["item", old]).is_some() {
                rename_member(root.as_object().member("item"), old, new);
            }
        })
    }

    /// Takes out a custom group's definition, and all that is set for the group.
    pub(crate) fn without_group(&self, name: &str) -> Arc<[u8]> {
        self.rewrite(|root, top| {
            remove_definition(root, top, name);
            if top.get_path(&["item", name]).is_some() {
                prune(root.as_object(), &["item".to_owned(), name.to_owned()]);
            }
        })
    }
}

fn rename_member(object: &mut Draft<'_>, old: &str, new: &str) {
    let object = object.as_object();
    if let Some(index) = object.position(old).filter(|_| old != new) {
        object.entries[index].rename(new);
    }
}

fn remove_definition(root: &mut Draft<'_>, top: Node<'_>, name: &str) {
    let Some((_, definition)) = custom_groups(top).find(|(defined, _)| defined == name) else {
        return;
    };
    for list in GROUP_LISTS.into_iter().filter(|list| top.get(list).is_some()) {
        let is_other = |group: Node<'_>| group.id() != definition.id();
        let groups = root.as_object().member(list).as_list();
        groups.entries.retain(|group| group.value.kept().is_none_or(is_other));
    }
}
