//! Channels and keys. A key keeps its form, its spellings and its unknown members through any edit.

use crate::Time;
use crate::clip::punchy::read::keys as read;
use crate::clip::{Axis, Blend, Key, Track, Vector};
use crate::json::{Container, Draft, Entry, Kind, Member, Node};
use crate::problem::Findings;
use crate::skeleton::Channel;

pub(in crate::clip) fn splice_track(
    draft: &mut Draft<'_>,
    channel: Channel,
    old: &Track,
    new: &Track,
) {
    let base = draft.kept();
    let Some(constant) = base.filter(|node| node.kind() == Kind::Array) else {
        let members: Vec<_> = base.into_iter().flat_map(Node::written_members).collect();
        draft.as_object().entries = entries(&members, channel, old, new);
        return;
    };
    let value = |key: &Key| key_value(key.slot.0.map(|_| constant), key, channel);
    match new.get(Time::ZERO).filter(|key| new.len() == 1 && is_plain(key)) {
        Some(key) => *draft = value(key),
        None => {
            let entry = |key: &Key| Entry::member(&key.time.member_name(), value(key));
            draft.as_object().entries = new.keys().map(entry).collect();
        }
    }
}

/// A key that has not moved stays where it is written, even in a channel that is out of order.
/// Any other follows the key before it in time.
fn entries<'a>(
    members: &[Member<'a>],
    channel: Channel,
    old: &Track,
    new: &Track,
) -> Vec<Entry<'a>> {
    let member_of = |key: &Key| members.get(key.slot.0? as usize).copied();
    let has_stayed = |key: &Key| old.get(key.time).is_some_and(|was| was.slot.0 == key.slot.0);
    let mut is_taken = vec![false; members.len()];
    for member in new.keys().filter(|key| has_stayed(key)).filter_map(member_of) {
        is_taken[member.slot] = true;
    }

    let mut placed = Vec::with_capacity(new.len());
    let mut anchor = None;
    for key in new.keys() {
        let member = member_of(key);
        let value = || key_value(member.map(|member| member.value), key, channel);
        let entry = match member {
            Some(member) if has_stayed(key) => {
                anchor = Some(member.slot);
                let mut entry = Entry::kept(member);
                if old.get(key.time) != Some(key) {
                    entry.value = value();
                }
                entry
            }
            _ => {
                let mut entry = Entry::member(&key.time.member_name(), value());
                // Of a key and its copies, the first gets the comments.
                entry.slot = member.map(|member| member.slot);
                entry.slot.take_if(|slot| std::mem::replace(&mut is_taken[*slot], true));
                entry
            }
        };
        placed.push((anchor, entry));
    }

    // An overridden spelling of a time would come alive if the key over it went away.
    let is_unchanged =
        |time| new.get(time).is_some_and(|key| has_stayed(key) && old.get(time) == Some(key));
    for member in members.iter().filter(|member| !is_taken[member.slot]) {
        if Time::parse(&member.name()).is_some_and(is_unchanged) {
            placed.push((Some(member.slot), Entry::kept(*member)));
        }
    }
    placed.sort_by_key(|(anchor, _)| *anchor);
    placed.into_iter().map(|(_, entry)| entry).collect()
}

pub(in crate::clip) fn is_plain(key: &Key) -> bool {
    key.blend.is_none() && key.sides.is_none()
}

/// The text for `key`, made from the text that it was read from, if there is any.
pub(in crate::clip) fn key_value<'a>(
    base: Option<Node<'a>>,
    key: &Key,
    channel: Channel,
) -> Draft<'a> {
    let old = base.map(|node| read::key(key.time, node, channel, &mut Findings::default()));
    let mut draft = base.map_or_else(|| Draft::list([]), Draft::Kept);
    if old.as_ref() == Some(&key.clone().without_source()) {
        return draft;
    }
    let was_object = base.is_some_and(Node::is_object);
    if !was_object && is_plain(key) {
        splice_vector(&mut draft, &key.value);
        return draft;
    }
    if !was_object {
        draft = Draft::object([("post", draft)]).on_one_line();
    }
    let members = draft.as_object();
    if !was_object
        || old.as_ref().is_none_or(|old| old.value != key.value || old.sides != key.sides)
    {
        splice_sides(members, key);
    }
    let old_blend = old.and_then(|old| old.blend);
    if old_blend != key.blend {
        splice_blend(members, old_blend.unwrap_or_default(), key.blend);
    }
    draft
}

fn splice_sides(members: &mut Container<'_>, key: &Key) {
    let value_member = ["post", "vector", "pre"]
        .into_iter()
        .find_map(|name| members.position(name).map(|index| (name, index)));
    let name = match value_member {
        Some(("vector", index)) if key.is_split() => {
            members.entries[index].rename("post");
            "post"
        }
        Some((name, _)) if !key.is_split() => name,
        _ => "post",
    };
    splice_vector(members.member_before(name, &["lerp_mode", "easing"]), key.post());
    if name != "pre" && (key.is_split() || members.position("pre").is_some()) {
        splice_vector(members.member_before("pre", &["post"]), key.pre());
    }
}

fn splice_blend(members: &mut Container<'_>, old: Blend, new: Option<Blend>) {
    let Some(new) = new else {
        members.remove("lerp_mode");
        members.remove("easing");
        return;
    };
    let written = members.get_mut("lerp_mode").and_then(|word| word.kept()?.scalar_text());
    if written.is_none() || old.mode != new.mode {
        *members.member("lerp_mode") = Draft::text(new.mode.word());
    }
    match new.easing {
        _ if old.easing == new.easing => {}
        Some(easing) => *members.member("easing") = Draft::text(&easing.word()),
        None => members.remove("easing"),
    }
}

fn splice_vector(draft: &mut Draft<'_>, vector: &Vector) {
    if draft.kept().is_none_or(|node| node.items().count() != 3) {
        *draft = Draft::list(vector.axes().iter().map(axis)).on_one_line();
        return;
    }
    for (entry, new) in draft.as_list().entries.iter_mut().zip(vector.axes()) {
        let old = entry.value.kept().map(|node| read::axis(node, &mut Findings::default()));
        if old.as_ref() != Some(new) {
            entry.value = axis(new);
        }
    }
}

pub(in crate::clip) fn axis<'a>(axis: &Axis) -> Draft<'a> {
    match axis.as_expression() {
        Some(expression) => Draft::text(expression.text()),
        None => Draft::literal(axis),
    }
}
