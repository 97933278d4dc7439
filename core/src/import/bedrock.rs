//! Reading a Bedrock or GeckoLib animation file.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::foreign::{Animation, Key, Kind, number};
use super::molang::Values;
use crate::Time;
use crate::clip::{Lane, LoopMode, Vector};
use crate::json::{self, Member, Node};
use crate::skeleton::Channel;

const UNREAD: [&str; 6] = [
    "override_previous_animation",
    "anim_time_update",
    "blend_weight",
    "start_delay",
    "loop_delay",
    "particle_effects",
];

pub(super) fn read(root: Node<'_>, values: Values) -> Vec<Animation> {
    let members = root.get("animations").into_iter().flat_map(Node::written_members);
    let (values, mut spellings) = (Arc::new(values), HashMap::new());
    members
        .filter(|member| member.value.is_object())
        .map(|it| animation(it, &values, &mut spellings).finish())
        .collect()
}

/// Bedrock finds a bone whatever its capitals are, so `spellings` has the first of each for the whole file.
fn animation(
    member: Member<'_>,
    values: &Arc<Values>,
    spellings: &mut HashMap<String, String>,
) -> Animation {
    let (node, mut animation) = (member.value, Animation::named(&member.name(), values));
    let members = |name| node.get(name).map(Node::members).unwrap_or_default();
    animation.length = node
        .get("animation_length")
        .and_then(number)
        .and_then(Time::new)
        .unwrap_or_default()
        .max(Time::ZERO);
    animation.loop_mode = match node.get("loop").and_then(Node::scalar_text).as_deref() {
        Some("true" | "loop") => LoopMode::Loop,
        Some("hold_on_last_frame") => LoopMode::Hold,
        _ => LoopMode::Once,
    };
    animation.note_unread(node, &UNREAD);
    let mut taken = BTreeSet::new();
    for bone in node.get("bones").into_iter().flat_map(Node::written_members) {
        let own = spellings
            .entry(bone.name().to_lowercase())
            .or_insert_with(|| bone.name().into_owned())
            .clone();
        let channels =
            Vec::from_iter(bone.value.members().iter().filter_map(|it| Channel::named(&it.name())));
        let is_free =
            |name: &String| channels.iter().all(|&it| !taken.contains(&(name.clone(), it)));
        let name = crate::unused_name(own.clone(), |number| format!("{own}_{number}"), is_free);
        taken.extend(channels.iter().map(|&it| (name.clone(), it)));
        for part in bone.value.members() {
            animation.place = Some(format!("{name}.{}", part.name()));
            if name != own {
                animation.note(format!("two bones are called `{own}`, so one becomes `{name}`"));
            }
            match Channel::named(&part.name()) {
                Some(channel) => read_channel(&mut animation, &name, channel, part.value),
                None => animation.note_unread(bone.value, &[&part.name()]),
            }
        }
    }
    animation.place = None;
    let effects = node
        .get("effects")
        .into_iter()
        .flat_map(Node::texts)
        .map(|text| (Lane::Events, Time::ZERO, text));
    let timed = Lane::BOTH.into_iter().flat_map(|lane| {
        members(lane.member_name()).into_iter().flat_map(move |entry| {
            let (time, value) = (Time::parse(&entry.name()).unwrap_or_default(), entry.value);
            let named = value
                .items()
                .chain([value])
                .filter_map(|it| it.get("effect").or(it.text().map(|_| it)));
            let texts = if lane == Lane::Events { value.texts() } else { named.collect() };
            texts.into_iter().map(move |text| (lane, time, text))
        })
    });
    for (lane, time, text) in effects.chain(timed) {
        animation.add_markers(lane, time, &text.text().unwrap_or_default());
    }
    animation
}

fn read_channel(animation: &mut Animation, bone: &str, channel: Channel, node: Node<'_>) {
    let is_one_key =
        !node.is_object() || ["vector", "post"].iter().any(|name| node.get(name).is_some());
    let timed = node
        .members()
        .into_iter()
        .filter(|_| !is_one_key)
        .map(|it| (Time::parse(&it.name()).ok_or(it.name()), it.value));
    for (time, node) in timed.chain(is_one_key.then_some((Ok(Time::ZERO), node))) {
        let time = match time {
            Ok(time) => time,
            Err(name) => {
                animation.note(format!("`{name}` is not a time, so that key is left out"));
                continue;
            }
        };
        let leaving = node.get("post").or(node.get("pre")).unwrap_or(node);
        let [arriving, leaving] = [node.get("pre").unwrap_or(leaving), leaving]
            .map(|side| vector(animation, channel, side));
        let mut key = Key::new(time, arriving, leaving, Kind::named(node.get("lerp_mode")));
        if let Some(mode) = node
            .get("lerp_mode")
            .and_then(Node::text)
            .filter(|it| key.kind == Kind::Linear && it != "linear")
        {
            animation.note(format!("the mode `{mode}` is played straight"));
        }
        key.easing = animation.easing(node).or_else(|| animation.easing(node.get("post")?));
        animation.add_key(bone, channel, key);
    }
}

/// One value stands for all three axes.
fn vector(animation: &mut Animation, channel: Channel, node: Node<'_>) -> Vector {
    let node = node.get("vector").unwrap_or(node);
    let items: Vec<_> =
        if node.kind() == json::Kind::Array { node.items().collect() } else { vec![node] };
    if node.is_object() || ![1, 3].contains(&items.len()) {
        animation.note("a key that has neither one value nor three is put at rest");
        return Vector::rest(channel);
    }
    Vector::new(animation.axes([0, 1, 2].map(|axis| Some(items[axis % items.len()]))))
}
