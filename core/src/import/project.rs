//! Reading a `.bbmodel`.

use std::collections::HashMap;

use super::foreign::{Animation, Key, Kind, number};
use crate::Time;
use crate::clip::{Lane, LoopMode, Vector};
use crate::json::Node;
use crate::skeleton::Channel;

pub(super) fn read(root: Node<'_>) -> Vec<Animation> {
    let version = ["format_version", "format"]
        .iter()
        .find_map(|name| root.get_path(&["meta", name])?.scalar_text());
    let major = version.and_then(|version| version.split('.').next()?.parse::<u32>().ok());
    let mut groups = HashMap::new();
    let mut waiting: Vec<_> = ["groups", "outliner"]
        .iter()
        .filter_map(|name| root.get(name))
        .flat_map(Node::items)
        .collect();
    while let Some(group) = waiting.pop() {
        groups.extend(text(group, "uuid").zip(text(group, "name")));
        waiting.extend(group.get("children").into_iter().flat_map(Node::items));
    }
    let project = Project { groups, has_flipped_signs: major.is_some_and(|major| major >= 5) };
    let animations = root.get("animations").into_iter().flat_map(Node::items);
    animations.filter(|node| node.is_object()).map(|node| project.animation(node)).collect()
}

struct Project {
    /// Each group's present name, by its id.
    groups: HashMap<String, String>,
    has_flipped_signs: bool,
}

fn text(node: Node<'_>, name: &str) -> Option<String> {
    Some(node.get(name)?.scalar_text()?.into_owned())
}

impl Project {
    fn animation(&self, node: Node<'_>) -> Animation {
        let mut animation = Animation::named(&text(node, "name").unwrap_or_default());
        let length =
            node.get("length").and_then(number).and_then(|it| crate::number::tidy(it.into()));
        animation.length = length.and_then(Time::new).unwrap_or_default().max(Time::ZERO);
        animation.loop_mode = match text(node, "loop").as_deref() {
            Some("loop" | "true") => LoopMode::Loop,
            Some("hold") => LoopMode::Hold,
            _ => LoopMode::Once,
        };
        animation.frame_rate =
            Some(node.get("snapping").and_then(number).unwrap_or(24.0).clamp(10.0, 120.0).into());
        let unread = ["override", "anim_time_update", "blend_weight", "start_delay", "loop_delay"];
        animation.note_unread(node, &unread);
        for animator in
            node.get("animators").or(node.get("bones")).map(Node::members).unwrap_or_default()
        {
            let (id, value) = (animator.name(), animator.value);
            let name = self
                .groups
                .get(&*id)
                .cloned()
                .or_else(|| text(value, "name"))
                .unwrap_or_else(|| id.to_string());
            let keys = value.get("keyframes").unwrap_or(value);
            if keys.items().next().is_some()
                && text(value, "type").is_some_and(|it| !["bone", "effect"].contains(&it.as_str()))
            {
                animation.note(format!("`{name}` is no bone, and is left out; bake inverse kinematics in Blockbench first"));
                continue;
            }
            animation.note_unread(value, &["rotation_global", "quaternion_interpolation"]);
            keys.items().for_each(|key| self.key(&mut animation, &name, key));
        }
        animation
    }

    fn key(&self, animation: &mut Animation, bone: &str, node: Node<'_>) {
        let Some(seconds) = node.get("time").and_then(number).map(f64::from) else {
            return animation.note("a key with no time is left out");
        };
        // A frame's time gets the four decimals of an export; no other is moved.
        let rate = animation.frame_rate.unwrap_or(1.0);
        let frame = crate::edit::Retime::frame_time((seconds * rate).round(), rate)
            .filter(|it| (it.as_f64() - seconds).abs() < 1e-4);
        let time = frame.or(Time::rounded(seconds)).unwrap_or_default();
        let mut points: Vec<_> =
            node.get("data_points").into_iter().flat_map(Node::items).collect();
        points.extend(points.is_empty().then_some(node));
        let name = text(node, "channel").unwrap_or_default();
        let Some(channel) = Channel::named(&name) else {
            for point in points {
                match name.as_str() {
                    "sound" => animation.add_markers(
                        Lane::Sounds,
                        time,
                        &text(point, "effect").unwrap_or_default(),
                    ),
                    "timeline" => animation.add_markers(
                        Lane::Events,
                        time,
                        &text(point, "script").unwrap_or_default(),
                    ),
                    _ => {
                        animation.note(format!("Punchy! has no `{name}` keys, which are left out"))
                    }
                }
            }
            return;
        };
        let is_flipped = |axis: usize| self.has_flipped_signs && axis < [2, 1, 0][channel as usize];
        let [arriving, leaving] = [points[0], points[points.len() - 1]].map(|point| {
            Vector::new([0, 1, 2].map(|axis| {
                let value = animation.axis(point.get(["x", "y", "z"][axis]));
                if is_flipped(axis) { value.negated() } else { value }
            }))
        });
        let mut key = Key::new(time, arriving, leaving, Kind::named(node.get("interpolation")));
        key.easing = animation.easing(node);
        for (axis, side) in (0..3)
            .flat_map(|axis| [(axis, 0), (axis, 1)])
            .filter(|_| key.kind == Kind::Bezier)
            .collect::<Vec<_>>()
        {
            let part = |part| {
                number(
                    node.get(&format!("bezier_{}_{part}", ["left", "right"][side]))?
                        .items()
                        .nth(axis)?,
                )
            };
            let handle = &mut key.handles[axis][side];
            handle.x = part("time").unwrap_or(handle.x);
            handle.y =
                part("value").unwrap_or_default() * if is_flipped(axis) { -1.0 } else { 1.0 };
        }
        animation.add_key(bone, channel, key);
    }
}
