//! Adding, changing and removing the nodes of an Emote Animation.

use glam::{EulerRot, Mat4, Vec3, vec3};
use serde_json::{Value, json};

use super::{EditError, Edited, Transaction};
use crate::Time;
use crate::clip::{ClipId, Display, Emote, Vector};
use crate::json::{Draft, Node, quote};
use crate::pack::rules::checked_id;
use crate::skeleton::{Bone, Channel, NodeName};

/// The members that say what a node shows.
const CONTENT: [&str; 6] =
    ["item_display", "item_stack_snbt", "item_source", "block_state_snbt", "text", "skin"];
/// The objects that have a member for a node.
const BY_NODE: [&[&str]; 3] = [&["nodes"], &["timeline", "tracks"], &["haymaker", "bones"]];

fn numbers(value: Vec3) -> Edited<Value> {
    let vector = Vector::rounded(value).ok_or(EditError::NotFinite)?;
    Ok(vector
        .axes()
        .iter()
        .map(|it| it.to_string().parse().map_or(Value::Null, Value::Number))
        .collect())
}

/// `space` is that of the node.
fn content(display: &Display, space: &str) -> Edited<Value> {
    let id = |text: &str| checked_id(text).map_err(|error| EditError::BadValue(error.to_string()));
    let item = |id: &str| json!({"type": "item_display", "item_display": "none", "item_stack_snbt": format!("{{id:\"{id}\",count:1}}")});
    Ok(match display {
        Display::Anchor => json!({"type": "anchor"}),
        Display::Item(text) => item(&id(text)?),
        Display::Skin(part, order) => {
            let mut head = item("minecraft:player_head");
            head["skin"] = json!({"participant": space, "part": part, "order": order});
            head
        }
        Display::Hand(side) => {
            let source = json!({"type": "participant_hand", "arm": side});
            json!({"type": "item_display", "item_display": side.pick("thirdperson_righthand", "thirdperson_lefthand"), "item_source": source})
        }
        Display::Block(text) => {
            json!({"type": "block_display", "block_state_snbt": format!("{{Name:\"{}\"}}", id(text)?)})
        }
        Display::Text(text) => json!({"type": "text_display", "text": {"text": text}}),
    })
}

impl Transaction<'_> {
    fn animation(&self, id: ClipId) -> Edited<&Emote> {
        self.clip(id)?.emote().filter(|it| !it.is_sequence()).ok_or(EditError::NotForEmotes)
    }

    /// Adds an item where it is seen: in front of its parent, or with none above the player's head.
    pub fn add_node(&mut self, id: ClipId, parent: Option<Bone>) -> Edited<Bone> {
        let emote = self.animation(id)?;
        let is_free = |name: &String| emote.node(NodeName::new(name)).is_none();
        let name =
            crate::unused_name("prop".to_owned(), |number| format!("prop_{number}"), is_free);
        let mut node = content(&Display::Item("apple".to_owned()), "")?;
        match parent {
            Some(parent) => node["parent"] = parent.name().into(),
            None => node["space"] = "initiator".into(),
        }
        let placements = emote.placements(&self.clip(id)?.rest_pose(Time::ZERO));
        let carrier = placements.iter().find(|it| Some(it.node.bone) == parent);
        let size = carrier.map_or(Vec3::ONE, |it| {
            it.matrix.to_scale_rotation_translation().0.abs().max(Vec3::splat(0.01))
        });
        let position = match carrier.map(|it| &it.node.display) {
            // A slice hangs down from its place by half of its scale.
            Some(Display::Skin(..)) => vec3(0.0, -0.5, -0.25) + vec3(0.0, 0.0, -0.05) / size,
            Some(_) => vec3(0.0, 0.0, -0.4) / size,
            None => Vec3::Y * 2.2,
        };
        node["transform"] = json!({"position": numbers(position)?, "rotation": [0, 0, 0], "scale": numbers(0.4 / size)?});
        self.rewrite_emote(id, |root, _| {
            *root.as_object().member("nodes").as_object().member(&name) = Draft::of_value(&node);
        })?;
        Ok(Bone::Node(NodeName::new(&name)))
    }

    /// Removes a node with its keys, and those that it carries.
    pub fn remove_node(&mut self, id: ClipId, bone: Bone) -> Edited {
        let gone = self.animation(id)?.carried_by(bone);
        while let Some(index) =
            self.clip(id)?.layers().iter().position(|it| gone.contains(&it.bone))
        {
            self.set_layer(id, index, None)?;
            self.bake_again(id)?;
        }
        self.rewrite_emote(id, |root, _| {
            for (object, bone) in
                BY_NODE.iter().flat_map(|object| gone.iter().map(move |bone| (object, bone)))
            {
                root.set_at(&[*object, &[bone.name()]].concat(), None);
            }
        })
    }

    /// Its keys, its children and the events at it follow.
    pub fn rename_node(&mut self, id: ClipId, bone: Bone, name: &str) -> Edited<Bone> {
        let renamed = NodeName::new(name.trim());
        if self.animation(id)?.node(renamed).is_some_and(|it| it.bone != bone) {
            return Err(EditError::BadValue(format!("another node is called `{}`", name.trim())));
        }
        let (document, quoted) = (self.parsed(&self.place_of(id)?.0)?, quote(name.trim()));
        let root = document.root();
        let members =
            |path: &[&str]| root.get_path(path).into_iter().flat_map(Node::written_members);
        let labels = BY_NODE.into_iter().flat_map(members).map(|it| it.label);
        let parents = members(&["nodes"]).filter_map(|it| it.value.get("parent"));
        let events = members(&["timeline", "events"]).flat_map(|it| it.value.items());
        let places = events
            .flat_map(|it| ["source", "origin"].map(|place| it.get_path(&[place, "node"])))
            .flatten();
        let mentions = labels
            .chain(parents)
            .chain(places)
            .filter(|it| it.text().is_some_and(|it| it == bone.name()));
        self.set_emote_text(
            id,
            document.with_replaced(mentions.map(|it| (it.range(), &*quoted)).collect()),
        )?;
        Ok(Bone::Node(renamed))
    }

    pub fn set_node_display(&mut self, id: ClipId, bone: Bone, display: &Display) -> Edited {
        let node = self
            .animation(id)?
            .nodes
            .iter()
            .find(|it| it.bone == bone)
            .ok_or(EditError::Outdated)?;
        let wanted = content(display, &node.space)?;
        let is_same_kind = std::mem::discriminant(&node.display) == std::mem::discriminant(display);
        self.rewrite_emote(id, |root, top| {
            for name in ["type"].into_iter().chain(CONTENT) {
                let path = ["nodes", bone.name(), name];
                match top.at(&path) {
                    // How an item is held, and the style of a text, stay.
                    Some(_)
                        if is_same_kind
                            && name == "item_display"
                            && !matches!(display, Display::Hand(_)) => {}
                    Some(text) if is_same_kind && name == "text" && text.get(name).is_some() => {
                        root.set_at(&[&path[..], &[name]].concat(), wanted[name].get(name));
                    }
                    old if old.map(Node::to_value).as_ref() == wanted.get(name) => {}
                    _ => root.set_at(&path, wanted.get(name)),
                }
            }
        })
    }

    /// Hangs a node under another, or under none. Its own pose stays where it is, and its keys keep their numbers.
    pub fn set_node_parent(&mut self, id: ClipId, bone: Bone, parent: Option<Bone>) -> Edited {
        let placements = self.animation(id)?.placements(&self.clip(id)?.rest_pose(Time::ZERO));
        let place =
            |bone| placements.iter().find(|it| it.node.bone == bone).ok_or(EditError::Outdated);
        let (own, frame) =
            (place(bone)?, parent.map(place).transpose()?.map_or(Mat4::IDENTITY, |it| it.matrix));
        let local = Some(frame.inverse() * own.matrix)
            .filter(|it| it.is_finite() && it.determinant() != 0.0);
        let (scale, turn, position) =
            local.ok_or(EditError::NotFinite)?.to_scale_rotation_translation();
        let angles = Vec3::from(turn.normalize().to_euler(EulerRot::XYZ)).map(f32::to_degrees);
        let space = parent.is_none().then(|| own.node.space.as_str().into());
        let at = |name: &str| ["nodes", bone.name(), name].map(str::to_owned).to_vec();
        self.set_emote_values(
            id,
            &[(at("parent"), parent.map(|it| it.name().into())), (at("space"), space)],
        )?;
        self.set_node_rest(id, bone, [angles, position, scale])
    }

    /// Sets the rotation, position and scale that a node has where it has no keys.
    pub fn set_node_rest(&mut self, id: ClipId, bone: Bone, values: [Vec3; 3]) -> Edited {
        let clip = self.clip(id)?;
        let changed = Channel::ALL
            .into_iter()
            .zip(values)
            .filter(|(it, value)| !clip.rest(bone.track(*it)).abs_diff_eq(*value, 1e-5));
        let value = |(channel, value): (Channel, Vec3)| {
            Ok((
                ["nodes", bone.name(), "transform", channel.name()].map(str::to_owned).to_vec(),
                Some(numbers(value)?),
            ))
        };
        self.set_emote_values(id, &changed.map(value).collect::<Edited<Vec<_>>>()?)
    }
}
