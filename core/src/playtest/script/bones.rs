//! The functions for bones, and for what they hold.

use rapier3d::math::Pose;
use serde_json::json;

use super::arguments::{self, Argument};
use super::handles::{Answer, Call, Functions};
use crate::clip::quaternion;

pub(super) const FUNCTIONS: Functions = &[
    ("getBoneNames", |call| {
        Ok(call
            .actor()
            .animator
            .model
            .nodes
            .iter()
            .filter(|node| node.is_bone)
            .map(|node| node.name.as_str())
            .collect())
    }),
    ("getBoneWorldPosition", |call| {
        Ok(bone(call)?.map(|it| arguments::vector(it.translation)).into())
    }),
    ("getBoneWorldRotation", |call| {
        Ok(bone(call)?.map(|it| arguments::rotation(it.rotation)).into())
    }),
    ("attachToBone", attach),
    ("detachFromBone", detach),
    ("getBoneAttachments", attachments),
];

fn bone(call: &mut Call<'_>) -> Result<Option<Pose>, String> {
    let name = call.argument(1).text()?;
    let node = call.actor().animator.model.find(&name);
    Ok(node.map(|node| call.world.bone(call.index, node)))
}

fn offset(offset: &Argument) -> Result<Pose, String> {
    let position = offset.field("position")?.optional(Argument::vector)?.unwrap_or_default();
    match (
        offset.field("rotation")?.optional(Argument::rotation)?,
        offset.field("euler")?.optional(Argument::vector)?,
    ) {
        (Some(_), Some(_)) => Err("an offset has `rotation` or `euler`, and not both".to_owned()),
        (rotation, euler) => {
            Ok(Pose::from_parts(position, rotation.or(euler.map(quaternion)).unwrap_or_default()))
        }
    }
}

fn attach(call: &mut Call<'_>) -> Answer {
    // `getVar` gives nil for an object that is missing.
    let (id, bone) = (call.argument(1).optional(Argument::object)?, call.argument(2).text()?);
    let offset = call.argument(3).optional(offset)?.unwrap_or(Pose::IDENTITY);
    let found = id.and_then(|id| call.world.find(&id)).zip(call.actor().animator.model.find(&bone));
    Ok(found
        .is_some_and(|(object, node)| call.world.attach(call.index, object, node, offset))
        .into())
}

fn detach(call: &mut Call<'_>) -> Answer {
    let wanted = call.argument(1).optional(Argument::object)?.map(|id| call.world.find(&id));
    let meant =
        (0..call.world.actors.len()).filter(|&index| wanted.is_none_or(|it| it == Some(index)));
    Ok((meant.filter(|&index| call.world.detach(call.index, index)).count() > 0).into())
}

fn attachments(call: &mut Call<'_>) -> Answer {
    let (actors, holder) = (&call.world.actors, call.index);
    let held = actors.iter().filter_map(|actor| {
        Some((actor, actor.hold.as_ref().filter(|hold| hold.holder == holder)?))
    });
    Ok(held.map(|(actor, hold)| json!({"objectId": actor.id, "bone": actors[holder].animator.model.nodes[hold.node].name})).collect())
}
