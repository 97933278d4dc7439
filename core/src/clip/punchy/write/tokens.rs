//! Tokens. They may be spread over many strings at any depth; only strings that change are rewritten.

use std::collections::{BTreeMap, HashMap};

use crate::clip::Marker;
use crate::clip::marker::EFFECT_LISTS;
use crate::clip::punchy::read;
use crate::json::{Container, Draft, Entry, Kind, Node, NodeId};
use crate::splice::common_ends;
use crate::{Time, token};

/// The new text of each string that changes.
type Rewrites = HashMap<NodeId, String>;

pub(super) fn splice_timeline(draft: &mut Draft<'_>, old: &[Marker], new: &[Marker]) {
    let members = draft.kept().map(Node::members).unwrap_or_default();
    let timeline = draft.as_object();
    for (time, tokens) in changed_times(old, new) {
        let at_time = members.iter().filter(|member| read::markers::time(&member.name()) == time);
        let strings: Vec<_> = at_time.clone().flat_map(|member| member.value.texts()).collect();
        if strings.is_empty() {
            let name = super::unused_spelling(time, |name| timeline.position(name).is_some());
            let text = Draft::text(&format!("{};", tokens.join(";")));
            super::insert_in_time_order(timeline, time, Entry::member(&name, text));
            continue;
        }
        let rewrites = rewrites(&strings, &tokens);
        for member in at_time {
            apply_to_member(timeline, &member.name(), &rewrites);
        }
    }
}

pub(super) fn splice_effects(clip: &mut Container<'_>, new: &[String]) {
    let lists = EFFECT_LISTS.into_iter().filter_map(|name| clip.get_mut(name)?.kept());
    let strings: Vec<_> = lists.flat_map(Node::texts).collect();
    if strings.is_empty() {
        let list = Draft::list(new.iter().map(|text| Draft::text(text))).on_one_line();
        *super::member(clip, "effects") = list;
        return;
    }
    let rewrites = rewrites(&strings, &new.iter().map(String::as_str).collect::<Vec<_>>());
    for name in EFFECT_LISTS {
        apply_to_member(clip, name, &rewrites);
    }
}

/// What each time should now hold, for the times where that has changed.
pub(super) fn changed_times<'m>(old: &[Marker], new: &'m [Marker]) -> BTreeMap<Time, Vec<&'m str>> {
    fn by_time(markers: &[Marker]) -> BTreeMap<Time, Vec<&str>> {
        let groups = markers.chunk_by(|a, b| a.time == b.time);
        groups.map(|group| (group[0].time, group.iter().map(|one| &*one.text).collect())).collect()
    }
    let (old, mut new) = (by_time(old), by_time(new));
    for &time in old.keys() {
        new.entry(time).or_default();
    }
    new.retain(|time, texts| old.get(time) != Some(texts));
    new
}

/// Makes `strings` hold the `wanted` tokens. Those that stay keep their string and their capitals.
fn rewrites(strings: &[Node<'_>], wanted: &[&str]) -> Rewrites {
    let texts: Vec<_> = strings.iter().map(|node| node.text().unwrap_or_default()).collect();
    let pieces = |(owner, text)| token::split(text).map(move |piece| (owner, piece));
    let mut written: Vec<(usize, &str)> =
        texts.iter().map(AsRef::as_ref).enumerate().flat_map(pieces).collect();
    let (head, tail) = common_ends(&written, wanted, |(_, old), new| old.to_lowercase() == *new);
    let replaced = head..written.len() - tail;
    let neighbour = if replaced.is_empty() { head.saturating_sub(1) } else { head };
    let owner = written.get(neighbour).map_or(0, |(owner, _)| *owner);
    written.splice(replaced, wanted[head..wanted.len() - tail].iter().map(|&text| (owner, text)));

    let rewrite = |(index, (node, text)): (usize, (&Node<'_>, &str))| {
        let own = written.iter().filter(|(owner, _)| *owner == index).map(|(_, piece)| *piece);
        let own: Vec<_> = own.collect();
        let end = if !own.is_empty() && text.trim_end().ends_with(';') { ";" } else { "" };
        (!token::split(text).eq(own.iter().copied())).then(|| (node.id(), own.join(";") + end))
    };
    strings.iter().zip(texts.iter().map(AsRef::as_ref)).enumerate().filter_map(rewrite).collect()
}

fn apply_to_member(object: &mut Container<'_>, name: &str, rewrites: &Rewrites) {
    if object.get_mut(name).is_some_and(|value| !apply(value, rewrites)) {
        object.remove(name);
    }
}

/// Returns false if the rewrites leave nothing of the value.
fn apply(draft: &mut Draft<'_>, rewrites: &Rewrites) -> bool {
    let Some(node) = draft.kept() else { return true };
    if let Some(text) = rewrites.get(&node.id()) {
        *draft = Draft::text(text);
        return !text.is_empty();
    }
    match node.kind() {
        _ if !node.texts().iter().any(|text| rewrites.contains_key(&text.id())) => true,
        Kind::Array => {
            let list = draft.as_list();
            list.entries.retain_mut(|entry| apply(&mut entry.value, rewrites));
            !list.entries.is_empty() || list.has_comments()
        }
        // The names in an object are its author's, so its emptied strings stay.
        _ => {
            for entry in &mut draft.as_object().entries {
                apply(&mut entry.value, rewrites);
            }
            true
        }
    }
}
