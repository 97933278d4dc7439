//! The events of an Animation.

use super::field::Field;
use super::{Display, EmoteNode, Event};

pub(super) fn read(field: &Field<'_>, nodes: &[EmoteNode], duration: u32) -> Vec<Event> {
    field.ensure(field.node.is_object(), "has to be an object");
    let (mut events, mut last) = (Vec::new(), 0);
    for group in ["start", "timeline", "loop", "stop"] {
        for event in field.get(group).map(|it| it.items()).unwrap_or_default() {
            let time = (group == "timeline").then(|| event.need("time")).flatten();
            let tick = time.and_then(|time| {
                let tick = time.ticks()?;
                let message = "cannot be earlier than the event before";
                time.ensure(std::mem::replace(&mut last, tick) <= tick, message);
                time.ensure(tick < duration, "has to be less than the duration").map(|()| tick)
            });
            if let Some((source, node)) =
                event.need("source").and_then(|it| place(&it, &["player", "server", "node"], nodes))
            {
                source.ensure(node.display != Display::Anchor, "cannot be an anchor");
            }
            if let Some(origin) = event.need("origin") {
                place(&origin, &["root", "node"], nodes);
                origin.get("offset").and_then(|it| it.vector());
            }
            for callback in event.late("callbacks").map(|it| it.items()).unwrap_or_default() {
                callback.need("name").and_then(|it| it.filled_text());
            }
            let command = |field: &Field<'_>| {
                field.filled_text().filter(|it| {
                    field.ensure(!it.starts_with('/'), "cannot start with `/`").is_some()
                })
            };
            let commands = event.need("commands").map(|it| it.items()).unwrap_or_default();
            events.push(Event {
                group,
                tick,
                commands: commands.iter().filter_map(command).collect(),
            });
        }
    }
    events
}

/// The node that a source or an origin names, if it is of that type.
fn place<'a, 'n>(
    field: &Field<'a>,
    types: &[&'static str],
    nodes: &'n [EmoteNode],
) -> Option<(Field<'a>, &'n EmoteNode)> {
    field.need("type")?.one_of(types).filter(|kind| *kind == "node")?;
    let name = field.need("node")?;
    let text = name.text()?;
    let node = name.expect(nodes.iter().find(|node| node.bone.name() == text), "names no node")?;
    Some((name, node))
}
