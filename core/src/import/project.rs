//! Reading a `.bbmodel`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::foreign::{Animation, Key, Kind, number};
use super::molang::{Values, placeholders};
use crate::Time;
use crate::clip::{Lane, LoopMode, Vector};
use crate::json::Node;
use crate::skeleton::Channel;

pub(super) fn read(root: Node<'_>, mut values: Values) -> Vec<Animation> {
    let written =
        ["animation_variable_placeholders", "variable_placeholders"].map(|name| text(root, name));
    values.placeholders.extend(written.iter().flatten().flat_map(|it| placeholders(it)));
    let version = ["format_version", "format"]
        .iter()
        .find_map(|name| root.get_path(&["meta", name])?.scalar_text());
    let major = version.and_then(|version| version.split('.').next()?.parse::<u32>().ok());
    let mut project = Project {
        groups: HashMap::new(),
        values: Arc::new(values),
        has_flipped_signs: major.is_some_and(|major| major >= 5),
    };
    let mut waiting = Vec::from_iter(
        ["groups", "outliner"].iter().filter_map(|name| root.get(name)).flat_map(Node::items),
    );
    let mut names = HashSet::new();
    waiting.reverse();
    while let Some(group) = waiting.pop() {
        if let Some((id, own)) = text(group, "uuid")
            .zip(text(group, "name"))
            .filter(|(id, _)| !project.groups.contains_key(id))
        {
            let name = crate::unused_name(
                own.clone(),
                |number| format!("{own}_{number}"),
                |it| !names.contains(&it.to_lowercase()),
            );
            names.insert(name.to_lowercase());
            // Older files find a group by its name.
            project.groups.entry(own.to_lowercase()).or_insert_with(|| (name.clone(), own.clone()));
            project.groups.insert(id, (name, own));
        }
        waiting.extend(
            Vec::from_iter(group.get("children").into_iter().flat_map(Node::items))
                .into_iter()
                .rev(),
        );
    }
    let animations = root.get("animations").into_iter().flat_map(Node::items);
    animations
        .filter(|node| node.is_object())
        .map(|node| project.animation(node).finish())
        .collect()
}

struct Project {
    /// By its id or its name in small letters: a name for each group that no other has, and its own.
    groups: HashMap<String, (String, String)>,
    values: Arc<Values>,
    has_flipped_signs: bool,
}

/// A sound that has only a file goes by that file's name.
fn add_sound(animation: &mut Animation, time: Time, point: Node<'_>) {
    let [effect, file] =
        ["effect", "file"].map(|name| text(point, name).filter(|it| !it.trim().is_empty()));
    let of_file = |file: &String| {
        crate::pack::sound_name(file.rsplit(['/', '\\']).next().unwrap_or_default().as_ref())
    };
    let Some(name) = effect.or(file.as_ref().map(of_file)) else {
        return animation.note("a sound with neither a name nor a file is left out");
    };
    animation.add_markers(Lane::Sounds, time, &name);
    animation.sound_files.extend(file.map(|file| (name.trim().to_owned(), file)));
}

fn text(node: Node<'_>, name: &str) -> Option<String> {
    Some(node.get(name)?.scalar_text()?.into_owned())
}

impl Project {
    fn animation(&self, node: Node<'_>) -> Animation {
        let mut animation = Animation::named(&text(node, "name").unwrap_or_default(), &self.values);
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
            let written = text(value, "name").unwrap_or_else(|| id.to_string());
            let group = self.groups.get(&*id).or_else(|| self.groups.get(&written.to_lowercase()));
            let mut name = group.map_or(&written, |(name, _)| name).clone();
            let own = group.map_or(&written, |(_, own)| own);
            let is_free = |name: &String| animation.bones.iter().all(|(taken, _)| taken != name);
            name = crate::unused_name(name, |number| format!("{own}_{number}"), is_free);
            animation.place = Some(name.clone());
            if name != *own && value.get("keyframes").unwrap_or(value).items().next().is_some() {
                animation.note(format!("two bones are called `{own}`, so one becomes `{name}`"));
            }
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
        animation.place = Channel::named(&name).map(|_| format!("{bone}.{name}"));
        let Some(channel) = Channel::named(&name) else {
            for point in points {
                match name.as_str() {
                    "sound" => add_sound(animation, time, point),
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
            let axes = animation.axes(["x", "y", "z"].map(|name| point.get(name)));
            Vector::new([0, 1, 2].map(|axis| {
                if is_flipped(axis) { axes[axis].clone().negated() } else { axes[axis].clone() }
            }))
        });
        let mut key = Key::new(time, arriving, leaving, Kind::named(node.get("interpolation")));
        key.easing = animation.easing(node);
        // Any key's handles count beside a Bezier key.
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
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
