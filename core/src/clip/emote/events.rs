//! The events of an Animation.

use super::field::Field;
use super::{Display, EmoteNode, Event};

pub(super) fn read(field: &Field<'_>, nodes: &[EmoteNode], duration: u32) -> Vec<Event> {
    field.ensure(field.node.is_object(), "has to be an object");
    let (mut events, mut last) = (Vec::new(), 0);
    for group in Event::GROUPS {
        for event in field.get(group).map(|it| it.items()).unwrap_or_default() {
            let time = (group == "timeline").then(|| event.need("time")).flatten();
            let tick = time.and_then(|time| {
                let tick = time.ticks()?;
                let message = "cannot be earlier than the event before";
                time.ensure(std::mem::replace(&mut last, tick) <= tick, message);
                time.ensure(tick < duration, "has to be less than the duration").map(|()| tick)
            });
            let (source, at) = event
                .need("source")
                .and_then(|it| place(&it, &["player", "server", "node"], nodes))
                .unwrap_or(("player", None));
            if let Some((name, node)) = at {
                name.ensure(node.display != Display::Anchor, "cannot be an anchor");
            }
            let origin = event.need("origin").and_then(|origin| {
                origin.get("offset").and_then(|it| it.vector());
                Some(place(&origin, &["root", "node"], nodes)?.1?.1.bone)
            });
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
                source,
                origin,
                commands: commands.iter().filter_map(command).collect(),
            });
        }
    }
    events
}

/// The type of a source or an origin, and the node that it names.
fn place<'a, 'n>(
    field: &Field<'a>,
    types: &[&'static str],
    nodes: &'n [EmoteNode],
) -> Option<(&'static str, Option<(Field<'a>, &'n EmoteNode)>)> {
    let kind = field.need("type")?.one_of(types)?;
    if kind != "node" {
        return Some((kind, None));
    }
    let name = field.need("node")?;
    let text = name.text()?;
    let node = name.expect(nodes.iter().find(|node| node.bone.name() == text), "names no node")?;
    Some((kind, Some((name, node))))
}
