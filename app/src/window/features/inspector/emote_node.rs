//! The selected node of an emote: what it shows, what carries it, and its own pose.

use egui::Ui;
use haymaker_core::Time;
use haymaker_core::clip::{ClipId, Display, Emote, EmoteNode};
use haymaker_core::edit::{EditError, Transaction};
use haymaker_core::skeleton::{Bone, Channel, Side};

use super::emote::whole;
use crate::window::base::Notice;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Edit;
use crate::window::widgets::{FILL, Field, FieldEvent, Numbers, heading, pressed, row, select};
use crate::words;

/// `apply` returns the node to select.
fn selecting(
    label: &'static str,
    apply: impl Fn(&mut Transaction<'_>, ClipId) -> Result<Bone, EditError> + Send + Sync + 'static,
) -> Edit {
    Edit::with_focus(label, move |edit, focus| {
        apply(edit, focus.clip.ok_or(EditError::NoClip)?).map(|bone| focus.bone = bone)
    })
}

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, emote: &Emote, out: &mut Outbox) {
    let Some(node) = emote.nodes.iter().find(|it| it.bone == open.session.bone()) else { return };
    let (bone, carried) = (node.bone, emote.carried_by(node.bone));
    heading(ui, "Node", &format!("one of {}", emote.nodes.len()));
    if let Some(name) =
        text_row(ui, ("Called", "Its keys, its children and its events follow"), bone.name(), out)
    {
        out.typed(selecting("Rename node", move |edit, id| edit.rename_node(id, bone, &name)));
    }
    let others = emote
        .nodes
        .iter()
        .filter(|it| !carried.contains(&it.bone))
        .map(|it| (Some(it.bone), it.bone.name()));
    let parents = Vec::from_iter([(None, "None")].into_iter().chain(others));
    let (parent, help) = (node.parent.map(|it| emote.nodes[it].bone), "The node that carries it");
    if let Some(parent) =
        row(ui, "Parent", |ui| select(ui, ("Parent", help), FILL, &parent, &parents))
    {
        out.push(Edit::of_clip("Change parent", move |edit, id| {
            edit.set_node_parent(id, bone, parent)
        }));
    }
    if let Some(display) = display(ui, node, out) {
        out.typed(Edit::of_clip("Change node", move |edit, id| {
            edit.set_node_display(id, bone, &display)
        }));
    }
    ui.collapsing("Its pose with no keys", |ui| rest(ui, open, bone, out));
    ui.horizontal(|ui| {
        if pressed(
            ui,
            "Add a node",
            "An item that this node carries. It can show anything else too",
        ) {
            out.push(selecting("Add node", move |edit, id| edit.add_node(id, Some(bone))));
        }
        let help = format!(
            "With its keys, and the {} that it carries",
            words::count(carried.len() - 1, "node")
        );
        if pressed(ui, "Remove the node", &help) {
            out.push(Notice::done(format!(
                "Removed {}",
                words::some_of(&Vec::from_iter(carried.iter().map(|it| it.name())), 4)
            )));
            out.push(Edit::of_clip("Remove node", move |edit, id| edit.remove_node(id, bone)));
        }
    });
}

fn text_row(
    ui: &mut Ui,
    (label, help): (&str, &str),
    text: &str,
    out: &mut Outbox,
) -> Option<String> {
    row(ui, label, |ui| {
        let field = Field::new(label, text, ui.available_width()).prose().tooltip(help);
        match field.show(ui, out, |text| Ok(text.to_owned()))? {
            FieldEvent::Entered(text) => Some(text),
            FieldEvent::Dragged(_) => None,
        }
    })
}

/// Returns what the node is to show instead.
fn display(ui: &mut Ui, node: &EmoteNode, out: &mut Outbox) -> Option<Display> {
    let mut kinds = [
        (Display::Anchor, "Nothing"),
        (Display::Skin("head".to_owned(), 0), "A part of the player"),
        (Display::Item("minecraft:apple".to_owned()), "An item"),
        (Display::Hand(Side::Right), "What a hand holds"),
        (Display::Block("minecraft:stone".to_owned()), "A block"),
        (Display::Text("Hello".to_owned()), "Text"),
    ];
    let is_its =
        |kind: &Display| std::mem::discriminant(kind) == std::mem::discriminant(&node.display);
    kinds.iter_mut().filter(|it| is_its(&it.0)).for_each(|it| it.0.clone_from(&node.display));
    let kind = row(ui, "Shows", |ui| {
        select(ui, ("Shows", "What is seen of it"), FILL, &node.display, &kinds)
    });
    let detail = match &node.display {
        Display::Anchor => None,
        Display::Item(id) => text_row(ui, ("Item", "Its id"), id, out).map(Display::Item),
        Display::Block(id) => text_row(ui, ("Block", "Its id"), id, out).map(Display::Block),
        Display::Text(text) => text_row(ui, ("Says", "Plain text"), text, out).map(Display::Text),
        Display::Hand(side) => {
            let sides = [(Side::Right, "Right"), (Side::Left, "Left")];
            row(ui, "Hand", |ui| select(ui, ("Hand", "Whose item it shows"), FILL, side, &sides))
                .map(Display::Hand)
        }
        Display::Skin(part, order) => row(ui, "Part", |ui| {
            let (parts, width) =
                (Display::PARTS.map(|it| (it, it)), Some(ui.available_width() - 48.0));
            let other =
                select(ui, ("Part", "Where it is on the skin"), width, &part.as_str(), &parts);
            let slice = Field::new("Slice", order.to_string(), 44.0)
                .tooltip("Which slice of that part, from the top");
            match slice.show(ui, out, whole) {
                Some(FieldEvent::Entered(order)) => Some(Display::Skin(part.clone(), order)),
                _ => other.map(|it| Display::Skin(it.to_owned(), *order)),
            }
        }),
    };
    kind.or(detail)
}

fn rest(ui: &mut Ui, open: ClipView<'_>, bone: Bone, out: &mut Outbox) {
    let (pose, mut numbers) = (open.clip.rest_pose(Time::ZERO), Numbers::new(54.0));
    let old = [Channel::Rotation, Channel::Position, Channel::Scale].map(|it| pose[bone.track(it)]);
    let mut new = old;
    let rows = [
        ("Turned", (0.5, "In degrees")),
        ("Placed", (0.005, "In blocks")),
        ("Sized", (0.005, "1 is its own size")),
    ];
    for ((label, feel), value) in rows.into_iter().zip(&mut new) {
        numbers.vector(ui, label, value, feel, out);
    }
    numbers.send(
        new != old,
        || Edit::of_clip("Change node", move |edit, id| edit.set_node_rest(id, bone, new)),
        out,
    );
}
