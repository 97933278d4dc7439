//! The keys of an Animation.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::field::Field;
use super::nodes::RESERVED;
use super::{Display, Emote, EmoteNode, time_of};
use crate::clip::{Axis, Clip, Ease, Easing, Key, Provenance, Vector};
use crate::molang::Dialect;
use crate::skeleton::Joint;
use crate::skeleton::{Channel, NodeName};

pub(super) fn read(field: &Field<'_>, clip: &mut Clip, emote: &mut Emote, duration: u32) {
    let joint = |node: &EmoteNode| Joint {
        bone: node.bone,
        parent: node.parent.map(|index| emote.nodes[index].bone),
        rest: node.rest,
        can_hide: node.display != Display::Anchor,
    };
    clip.set_skeleton(Arc::new(emote.nodes.iter().map(joint).collect()));
    for (name, tracks) in field.members() {
        let Some(node) = tracks.expect(emote.node(NodeName::new(&name)), "names no node").cloned()
        else {
            continue;
        };
        let names = ["position", "rotation", "scale", "visible", "nbt"];
        tracks.ensure(names.iter().any(|name| tracks.get(name).is_some()), "has no track");
        if node.display == Display::Anchor {
            tracks.forbid(&names[3..], "on an anchor");
        }
        for (id, track) in
            node.bone.tracks().filter_map(|id| Some((id, tracks.get(id.channel.name())?)))
        {
            let keys = timed(&track, duration);
            let read = |(slot, (tick, field)): (usize, &(u32, Field<'_>))| {
                let key = if id.channel == Channel::Visible {
                    visibility(field, *tick)
                } else {
                    vector_key(field, *tick, slot + 1 == keys.len())
                };
                Some(Key { slot: Provenance(u32::try_from(slot).ok()), ..key? })
            };
            *clip.track_mut(id) = keys.iter().enumerate().filter_map(read).collect();
        }
        if let Some(track) = tracks.late("nbt") {
            let keys = timed(&track, duration);
            emote.least_ticks =
                keys.iter().map(|(tick, _)| *tick).fold(emote.least_ticks, u32::max);
            nbt(&keys, &node);
        }
    }
}

fn timed<'a>(track: &Field<'a>, duration: u32) -> Vec<(u32, Field<'a>)> {
    let mut keys = Vec::<(u32, _)>::new();
    for (index, key) in track.some_items().into_iter().enumerate() {
        let Some((tick, time)) = key.need("time").and_then(|time| Some((time.ticks()?, time)))
        else {
            continue;
        };
        time.ensure(index > 0 || tick == 0, "has to be 0, as it is the first key");
        let message = "has to be later than the key before, in whole ticks";
        time.ensure(keys.last().is_none_or(|(last, _)| *last < tick), message);
        time.ensure(tick <= duration, "is beyond the duration");
        keys.push((tick, key));
    }
    keys
}

fn axis(field: &Field<'_>) -> Option<Axis> {
    if field.node.text().is_some() {
        return field.molang(Dialect::Value).map(Axis::from);
    }
    let message = "has to be a finite number, or Molang in quotes";
    field.expect(field.node.number().and_then(Axis::number), message)
}

fn vector(field: &Field<'_>) -> Option<Vector> {
    let [x, y, z] = field.three()?.each_ref().map(axis);
    Some(Vector::new([x?, y?, z?]))
}

fn vector_key(field: &Field<'_>, tick: u32, is_last: bool) -> Option<Key> {
    if is_last {
        field.forbid(&["interpolation", "easing"], "on the last key");
    }
    let is_step =
        field.get("interpolation").and_then(|it| it.one_of(&["linear", "step"])) == Some("step");
    let easing = field.get("easing").and_then(|easing| {
        easing.ensure(!is_step, "is not allowed with `step`")?;
        let name = Some(easing.text()?.to_lowercase()).filter(|name| name != "linear")?;
        let message = "is not one of the 31 easings";
        easing.expect(Easing::named(&name).filter(|it| it.snake_case() == name), message)
    });
    let [pre, post] = if let Some(value) = field.get("value") {
        field.forbid(&["pre", "post"], "beside `value`");
        let value = vector(&value);
        [value.clone(), value]
    } else {
        let message = "needs `value`, or both `pre` and `post`";
        let sides = field.expect(field.get("pre").zip(field.get("post")), message)?;
        [vector(&sides.0), vector(&sides.1)]
    };
    let (pre, post) = (pre?, post?);
    Some(Key::new(time_of(tick), post.clone()).with_sides(pre, post).with_ease(if is_step {
        Some(Ease::Hold)
    } else {
        easing.map(Ease::Curve)
    }))
}

fn visibility(field: &Field<'_>, tick: u32) -> Option<Key> {
    field.forbid(&["interpolation", "easing", "pre", "post"], "on a visibility key");
    let value = field.need("value")?;
    let shown = if value.node.text().is_some() {
        axis(&value)?
    } else {
        Axis::number(f32::from(u8::from(value.flag()?)))?
    };
    Some(Key::new(time_of(tick), Vector::new([shown, Axis::ZERO, Axis::ZERO])))
}

/// They are checked and kept, but not previewed.
fn nbt(keys: &[(u32, Field<'_>)], node: &EmoteNode) {
    let mut declared = None;
    for (tick, key) in keys {
        key.members()
            .iter()
            .filter(|(name, _)| name != "time" && name != "value")
            .for_each(|(_, it)| it.refuse("is not allowed on an NBT key"));
        let Some(value) = key.need("value") else { continue };
        let mut options = vec![value.clone()];
        if value.node.is_object() {
            value.need("select").and_then(|it| it.molang(Dialect::Value));
            options = value.need("options").map(|it| it.items()).unwrap_or_default();
            value.ensure(options.len() > 1, "needs two or more options");
        }
        for option in options {
            let names: BTreeSet<_> =
                option.compound().into_iter().flatten().map(|(name, _)| name).collect();
            let is_refused = |name: &&String| {
                RESERVED.contains(&name.as_str())
                    || (*name == "item" && matches!(node.display, Display::Hand(_)))
            };
            names
                .iter()
                .filter(is_refused)
                .for_each(|name| option.refuse(format!("may not set `{name}`")));
            let first = declared.get_or_insert_with(|| names.clone());
            let is_alike = if *tick == 0 { names == *first } else { names.is_subset(first) };
            option.ensure(is_alike, "has to keep to the fields of the first key");
        }
    }
}
