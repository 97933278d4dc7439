//! The functions that play the arms by the packs' rules.

use serde_json::Value;

use super::arguments::Argument;
use super::handles::{Answer, Call, Functions};
use crate::skeleton::Side;

pub(super) const FUNCTIONS: Functions = &[("setItem", set_item), ("perform", perform)];

/// The player is right-handed.
fn hand(call: &Call<'_>) -> Result<Side, String> {
    match call.argument(2).optional(Argument::text)?.as_deref() {
        None | Some("main" | "right") => Ok(Side::Right),
        Some("off" | "left") => Ok(Side::Left),
        Some(other) => Err(format!("the hand has to be \"main\" or \"off\", but is \"{other}\"")),
    }
}

fn set_item(call: &mut Call<'_>) -> Answer {
    let (id, side) = (call.argument(1).optional(Argument::text)?.unwrap_or_default(), hand(call)?);
    if !id.trim().is_empty() {
        crate::pack::rules::checked_id(&id).map_err(|error| error.to_string())?;
    }
    let animator = &mut call.actor().animator;
    animator.set_item(&id, side)?.inspect(|doubt| animator.clips.warn(doubt));
    Ok(Value::Null)
}

fn perform(call: &mut Call<'_>) -> Answer {
    let (action, side) = (call.argument(1).text()?, hand(call)?);
    let animator = &mut call.actor().animator;
    let name = animator.perform(&action, side)?;
    if name.is_none() && action != "release" {
        animator.clips.warn(&format!("no clip plays for `{action}`"));
    }
    Ok(name.into())
}
