//! The node tree of an Animation.

use std::collections::HashMap;

use glam::Vec3;

use super::field::Field;
use super::{Display, EmoteNode};
use crate::skeleton::{Bone, Channel, NodeName, Side};

pub(super) const RESERVED: [&str; 11] = [
    "id",
    "UUID",
    "Pos",
    "Motion",
    "Rotation",
    "Tags",
    "Passengers",
    "transformation",
    "interpolation_duration",
    "start_interpolation",
    "teleport_duration",
];
const CONTEXTS: [&str; 10] = [
    "none",
    "fixed",
    "head",
    "gui",
    "ground",
    "on_shelf",
    "firstperson_lefthand",
    "firstperson_righthand",
    "thirdperson_lefthand",
    "thirdperson_righthand",
];
const CONTENT: [&str; 8] = [
    "type",
    "item_display",
    "item_stack_snbt",
    "item_source",
    "block_state_snbt",
    "text",
    "entity_nbt",
    "skin",
];

/// Each node follows its parent, and otherwise they keep the order of the file.
pub(super) fn read(field: &Field<'_>) -> Vec<EmoteNode> {
    let members = field.members();
    field.ensure(!members.is_empty() || !field.node.is_object(), "cannot be empty");
    let mut children = HashMap::<_, Vec<_>>::new();
    for (index, (_, node)) in members.iter().enumerate().rev() {
        let parent = node.get("parent").and_then(|parent| {
            let name = parent.text()?;
            parent.expect(members.iter().position(|(other, _)| *other == name), "names no node")
        });
        children.entry(parent).or_default().push(index);
    }
    let (mut nodes, mut waiting) = (Vec::<EmoteNode>::new(), Vec::new());
    waiting.extend(children.remove(&None).into_iter().flatten().map(|index| (index, None)));
    while let Some((index, parent)) = waiting.pop() {
        let (name, field) = &members[index];
        field.ensure(!name.trim().is_empty(), "needs a name that is not blank");
        let space = if field.get("parent").is_some() {
            field.forbid(&["space"], "beside `parent`");
            parent.map(|parent: usize| nodes[parent].space.clone())
        } else {
            field
                .need("space")
                .and_then(|it| it.one_of(&["scene", "initiator", "partner"]))
                .map(str::to_owned)
        };
        waiting.extend(
            children
                .remove(&Some(index))
                .into_iter()
                .flatten()
                .map(|child| (child, Some(nodes.len()))),
        );
        nodes.push(node(name, field, parent, space.unwrap_or_default()));
    }
    children
        .into_values()
        .flatten()
        .for_each(|index| members[index].1.refuse("has parents that form a cycle"));
    nodes
}

fn node(name: &str, field: &Field<'_>, parent: Option<usize>, space: String) -> EmoteNode {
    let transform = field.need("transform");
    let [rotation, position, scale] = Channel::ALL.map(|it| {
        transform.as_ref().and_then(|all| all.need(it.name())?.vector()).unwrap_or(it.rest())
    });
    let is_visible = field.get("visible").and_then(|it| it.flag()).unwrap_or(true);
    let content = CONTENT
        .map(|name| field.get(name).map(|it| it.node.to_value().to_string()).unwrap_or_default())
        .join("\n");
    if let Some(nbt) = field.get("entity_nbt") {
        let is_refused = |name: &str| {
            RESERVED.contains(&name)
                || ["item", "item_display", "block_state", "text"].contains(&name)
        };
        nbt.compound()
            .into_iter()
            .flatten()
            .filter(|(name, _)| is_refused(name))
            .for_each(|(name, _)| nbt.refuse(format!("may not set `{name}`")));
    }
    let display = display(field, &space).unwrap_or(Display::Text(String::new()));
    let rest = [rotation, position, scale, Vec3::X * f32::from(u8::from(is_visible))];
    EmoteNode { bone: Bone::Node(NodeName::new(name)), display, parent, space, rest, content }
}

fn display(field: &Field<'_>, space: &str) -> Option<Display> {
    match field.need("type")?.one_of(&[
        "anchor",
        "item_display",
        "block_display",
        "text_display",
    ])? {
        "anchor" => {
            field.forbid(&["visible", "entity_nbt"], "on an anchor");
            Some(Display::Anchor)
        }
        "block_display" => {
            Some(Display::Block(id_in(field.need("block_state_snbt")?.compound()?, "Name")))
        }
        "text_display" => {
            let text = field.need("text")?.node;
            Some(Display::Text(text.get("text").unwrap_or(text).text().unwrap_or_default().into()))
        }
        _ => item(field, space),
    }
}

fn id_in(compound: Vec<(String, String)>, name: &str) -> String {
    let id = compound.into_iter().find(|(own, _)| own == name);
    id.map(|(_, id)| id.trim_matches(['"', '\'']).to_owned()).unwrap_or_default()
}

fn item(field: &Field<'_>, space: &str) -> Option<Display> {
    field.need("item_display").and_then(|it| it.one_of(&CONTEXTS));
    if let Some(source) = field.get("item_source") {
        field.forbid(&["item_stack_snbt", "skin"], "beside `item_source`");
        source.ensure(space != "scene", "is not allowed in scene space");
        source.need("type").and_then(|it| it.one_of(&["participant_hand"]));
        let arm = source.need("arm")?.one_of(&["left", "right"])?;
        return Some(Display::Hand(if arm == "left" { Side::Left } else { Side::Right }));
    }
    let stack = field.need("item_stack_snbt")?.compound()?;
    let Some(skin) = field.get("skin") else { return Some(Display::Item(id_in(stack, "id"))) };
    let participant = skin
        .get("participant")
        .map_or(Some("initiator"), |it| it.one_of(&["initiator", "partner"]))?;
    let message = "has to be of the participant whose space the node is in";
    skin.ensure(participant == space || space.is_empty(), message);
    let part = skin.need("part").and_then(|it| it.one_of(&Display::PARTS));
    let order = skin.need("order").and_then(|it| it.whole(0.0, f32::MAX));
    Some(Display::Skin(part?.to_owned(), order?))
}
