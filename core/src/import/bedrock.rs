//! Reading a Bedrock or GeckoLib animation file.

use super::foreign::{Animation, Key, Kind, number};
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

pub(super) fn read(root: Node<'_>) -> Vec<Animation> {
    let members = root.get("animations").into_iter().flat_map(Node::written_members);
    members.filter(|member| member.value.is_object()).map(animation).collect()
}

fn animation(member: Member<'_>) -> Animation {
    let (node, mut animation) = (member.value, Animation::named(&member.name()));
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
    for bone in members("bones") {
        for part in bone.value.members() {
            match Channel::named(&part.name()) {
                Some(channel) => read_channel(&mut animation, &bone.name(), channel, part.value),
                None => animation.note_unread(bone.value, &[&part.name()]),
            }
        }
    }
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
    Vector::new([0, 1, 2].map(|axis| animation.axis(Some(items[axis % items.len()]))))
}
