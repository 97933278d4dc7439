//! Edits to a rule file. Each returns the file's new text, in which all else is as it was.

use std::collections::HashSet;
use std::sync::Arc;

use super::read::{custom_groups, item, trimmed_text};
use super::schema;
use super::{DEFAULT_LISTS, GROUP_LISTS, LIST, ONE_CLIP_FIELDS, Rule, RuleFile, Target};
use crate::json::{Container, Draft, Node, quote};
use crate::pack::slug;
use crate::playback::ActionType;

impl RuleFile {
    /// Applies a change. A file that the game drops is never changed.
    pub(super) fn rewrite<'a>(
        &'a self,
        change: impl FnOnce(&mut Draft<'a>, Node<'a>),
    ) -> Arc<[u8]> {
        let Some(document) = &self.document else { return self.bytes() };
        let mut root = Draft::Kept(document.root());
        change(&mut root, document.root());
        document.print(&root).into()
    }

    /// Names a clip in one field of the entry for a target and action, which is made if need be.
    /// With no field, the clip serves the whole action.
    pub(crate) fn with_clip(
        &self,
        target: &Target,
        action: &str,
        field: Option<&str>,
        clip: &str,
    ) -> Arc<[u8]> {
        let Some(rule) = self.rule_for(target, action) else {
            return self.with_new_entry(target, entry(action, field, clip));
        };
        let is_set = |name: &&str| rule.clips.iter().any(|(field, _)| field == name);
        let in_use = ONE_CLIP_FIELDS.into_iter().find(is_set);
        self.rewrite(|root, _| {
            let entry = self.entry_mut(root, rule).as_object();
            // A combo of one may be written as `name`, which any `var_` field would silence.
            let is_combo = field.is_some_and(|field| field.starts_with("var_"));
            let lone = in_use
                .filter(|_| is_combo && !is_set(&"var_1"))
                .and_then(|name| entry.position(name));
            if let Some(index) = lone {
                entry.entries[index].rename("var_1");
            }
            *entry.member(field.or(in_use).unwrap_or("name")) = Draft::text(clip);
        })
    }

    /// Makes one clip the whole entry for a target and action, in place of any that is there.
    pub(crate) fn with_only_clip(&self, target: &Target, action: &str, clip: &str) -> Arc<[u8]> {
        match self.rule_for(target, action) {
            Some(rule) => {
                self.rewrite(|root, _| *self.entry_mut(root, rule) = entry(action, None, clip))
            }
            None => self.with_new_entry(target, entry(action, None, clip)),
        }
    }

    /// Adds an entry of another file as it is written there, in place of one or after the others.
    pub(crate) fn with_entry_from(
        &self,
        target: &Target,
        entry: Node<'_>,
        replaced: Option<&Rule>,
    ) -> Arc<[u8]> {
        match replaced {
            Some(rule) => self.rewrite(|root, _| *self.entry_mut(root, rule) = Draft::Kept(entry)),
            None => self.with_new_entry(target, Draft::Kept(entry)),
        }
    }

    /// Takes a clip out of one field. An entry that names no other goes too.
    pub(crate) fn without_clip(&self, rule: &Rule, field: &str) -> Arc<[u8]> {
        if rule.clips.len() == 1 {
            return self.without_rules(&[rule]);
        }
        self.rewrite(|root, _| self.entry_mut(root, rule).as_object().remove(field))
    }

    pub(crate) fn without_rules(&self, rules: &[&Rule]) -> Arc<[u8]> {
        let mut places: Vec<_> = rules.iter().map(|rule| rule.place).collect();
        places.sort_unstable();
        self.rewrite(|root, _| {
            let mut emptied = Vec::new();
            for &(list, index) in places.iter().rev() {
                let slots = &self.lists[list].slots;
                let entries = &mut at_slots(root, slots).as_list().entries;
                entries.remove(index);
                emptied.extend(entries.is_empty().then_some(&slots[..]));
            }
            // An empty list would still hide the entries of the item's group.
            emptied.sort_unstable();
            prune_slots(root.as_object(), &emptied);
        })
    }

    /// Replaces a clip's name wherever the file mentions it: in entries, combos and particles.
    pub(crate) fn with_clip_renamed(&self, old: &str, new: &str) -> Arc<[u8]> {
        let Some(document) = &self.document else { return self.bytes() };
        let (mentions, quoted) = (schema::clip_mentions(document.root()), quote(new));
        let is_old = |node: &Node<'_>| trimmed_text(*node).is_some_and(|name| name == old);
        let changes = mentions.into_iter().filter(is_old).map(|node| (node.range(), &*quoted));
        document.with_replaced(changes.collect())
    }

    /// Adds the definition of a custom group from another file, if that has one.
    pub(crate) fn with_group_from(&self, source: &Self, name: &str) -> Arc<[u8]> {
        let mut groups = source.document.iter().flat_map(|document| custom_groups(document.root()));
        let definition = groups.find(|(defined, _)| defined == name);
        self.rewrite(|root, top| {
            if let Some((_, group)) = definition {
                group_list(root, top).push(Draft::Kept(group));
            }
        })
    }

    pub(super) fn with_new_entry<'a>(&'a self, target: &Target, entry: Draft<'a>) -> Arc<[u8]> {
        self.rewrite(|root, top| {
            let path = match self.list_of(target) {
                Some(list) => list.path.clone(),
                None => new_list_path(root, top, target),
            };
            follow(root, &path).as_list().push(entry);
        })
    }

    pub(super) fn entry_mut<'d, 'a>(
        &self,
        root: &'d mut Draft<'a>,
        rule: &Rule,
    ) -> &'d mut Draft<'a> {
        let (list, index) = rule.place;
        &mut at_slots(root, &self.lists[list].slots).as_list().entries[index].value
    }
}

pub(super) fn follow<'d, 'a>(root: &'d mut Draft<'a>, path: &[String]) -> &'d mut Draft<'a> {
    path.iter().fold(root, |draft, name| draft.as_object().member(name))
}

/// Like [`follow`] with no search, while no member has been added in front or removed.
pub(super) fn at_slots<'d, 'a>(root: &'d mut Draft<'a>, slots: &[usize]) -> &'d mut Draft<'a> {
    slots.iter().fold(root, |draft, &slot| &mut draft.as_object().entries[slot].value)
}

/// Like [`prune`], for many sorted paths of slots at once.
fn prune_slots(object: &mut Container<'_>, paths: &[&[usize]]) {
    let mut gone = HashSet::new();
    for alike in paths.chunk_by(|a, b| a[0] == b[0]) {
        let entry = &mut object.entries[alike[0][0]];
        let rests = Vec::from_iter(alike.iter().map(|path| &path[1..]));
        if !rests[0].is_empty() {
            let inner = entry.value.as_object();
            prune_slots(inner, &rests);
            if !inner.entries.is_empty() || inner.has_comments() {
                continue;
            }
        }
        gone.insert(entry.name().into_owned());
    }
    object.entries.retain(|entry| !gone.contains(&*entry.name()));
}

/// Removes the member at the end of a path, and each object that this leaves empty.
pub(super) fn prune(object: &mut Container<'_>, path: &[String]) {
    let Some((name, rest)) = path.split_first() else { return };
    if !rest.is_empty() {
        let inner = object.member(name).as_object();
        prune(inner, rest);
        if !inner.entries.is_empty() || inner.has_comments() {
            return;
        }
    }
    object.remove(name);
}

fn entry<'a>(action: &str, field: Option<&str>, clip: &str) -> Draft<'a> {
    let known = ActionType::named(action);
    let whole = known.map(ActionType::fields_for_one_clip);
    let fields = field.map(|field| vec![field]).or(whole);
    let clips =
        fields.unwrap_or_else(|| vec!["name"]).into_iter().map(|field| (field, Draft::text(clip)));
    let action = Draft::text(known.map_or(action, |known| &known.name));
    Draft::object(std::iter::once(("type", action)).chain(clips))
}

pub(super) fn group_list<'d, 'a>(root: &'d mut Draft<'a>, top: Node<'_>) -> &'d mut Container<'a> {
    let name =
        GROUP_LISTS.into_iter().find(|name| top.get(name).is_some()).unwrap_or(GROUP_LISTS[0]);
    root.as_object().member_before(name, &["item"]).as_list()
}

pub(super) fn new_list_path(root: &mut Draft<'_>, top: Node<'_>, target: &Target) -> Vec<String> {
    let in_section = |section: &str, name: &str| [section, name, LIST].map(str::to_owned).to_vec();
    match target {
        Target::Default => vec![DEFAULT_LISTS[0].to_owned()],
        Target::Group(name) if name == Target::EMPTY_HAND => vec!["emptyHand".into(), LIST.into()],
        Target::Group(name) => in_section("item", name),
        // The plain key may be taken by the item under some display name.
        Target::Item(id) => {
            let is_free = |key: &String| {
                top.get_path(&["itemSpecific", key]).is_none_or(|it| item(key, it) == *target)
            };
            let numbered = |number: u32| format!("{id}#plain_{}", number - 1);
            in_section("itemSpecific", &crate::unused_name(id.clone(), numbered, is_free))
        }
        Target::Variant { id, renamed, model_data } => {
            let marks = [("renamed", renamed), ("customModelData", model_data)];
            let tail: Vec<_> = marks.iter().filter_map(|(_, value)| value.as_deref()).collect();
            let path = in_section("itemSpecific", &format!("{id}#{}", slug(&tail.join(" "))));
            for (field, value) in marks {
                let Some(value) = value else { continue };
                *follow(root, &path[..2]).as_object().member(field) = Draft::text(value);
            }
            path
        }
        // The only form of a tag that the mod is known to read is an item of a custom group.
        Target::Tag(id) => {
            let name = format!("TAG_{}", slug(id).to_uppercase());
            if custom_groups(top).all(|(defined, _)| defined != name) {
                let items = Draft::list([Draft::text(&format!("#{id}"))]);
                let group = Draft::object([("name", Draft::text(&name)), ("items", items)]);
                group_list(root, top).push(group.on_one_line());
            }
            in_section("item", &name)
        }
    }
}
