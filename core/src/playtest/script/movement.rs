//! The functions that move objects.

use rapier3d::math::Pose;
use serde_json::Value;

use super::arguments::{self, Argument};
use super::handles::{Answer, Call, Functions};
use crate::playtest::world::Character;

/// In metres a second. It clears a little more than a metre.
const JUMP_SPEED: f64 = 4.8;

pub(super) const FUNCTIONS: Functions = &[
    ("move", walk),
    ("turn", |call| face(call, true)),
    ("setHeading", |call| face(call, false)),
    ("getHeading", |call| Ok(call.character()?.heading.into())),
    ("jump", jump),
    ("setCrouching", crouch),
    ("isCrouching", |call| Ok(call.character()?.is_crouching.into())),
    ("isGrounded", |call| Ok(call.character()?.is_grounded.into())),
    ("getPosition", |call| Ok(arguments::vector(call.actor().place.translation))),
    ("setPosition", set_position),
    ("getRotation", |call| Ok(arguments::rotation(call.actor().place.rotation))),
    ("getVelocity", |call| Ok(arguments::vector(call.world.velocity(call.index)))),
    ("setVelocity", set_velocity),
];

impl Call<'_> {
    fn character(&mut self) -> Result<&mut Character, String> {
        let actor = self.actor();
        actor
            .character
            .as_mut()
            .ok_or_else(|| format!("`{}` is a mesh, and not a character", actor.id))
    }
}

fn walk(call: &mut Call<'_>) -> Answer {
    let (right, forward) = (call.argument(1).number()?, call.argument(2).number()?);
    call.character()?.walk(right as f32, forward as f32);
    Ok(Value::Null)
}

fn face(call: &mut Call<'_>, is_relative: bool) -> Answer {
    let (angle, heading) = (call.argument(1).number()? as f32, call.character()?.heading);
    call.actor().face(if is_relative { heading + angle } else { angle });
    Ok(Value::Null)
}

fn jump(call: &mut Call<'_>) -> Answer {
    let speed = call.argument(1).optional(Argument::number)?.unwrap_or(JUMP_SPEED);
    Ok(call.character()?.jump(speed as f32).into())
}

fn crouch(call: &mut Call<'_>) -> Answer {
    call.character()?.is_crouching = call.argument(1).flag()?;
    Ok(Value::Null)
}

fn set_position(call: &mut Call<'_>) -> Answer {
    let place = Pose::from_parts(call.argument(1).vector()?, call.actor().place.rotation);
    call.world.teleport(call.index, place);
    Ok(Value::Null)
}

fn set_velocity(call: &mut Call<'_>) -> Answer {
    let velocity = call.argument(1).vector()?;
    Ok(call.world.set_velocity(call.index, velocity).into())
}
