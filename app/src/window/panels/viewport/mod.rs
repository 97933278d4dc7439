//! The two views of the rig, and posing in them.

mod casting;
mod comparison;
mod drag;
mod figure;
pub(crate) mod gizmo;
mod orbit;
mod player;
mod posing;
mod rehearsal;
mod shots;
pub(crate) mod trail;

pub(crate) use comparison::Comparison;
pub(crate) use orbit::OrbitView;
pub(crate) use player::PlayerView;

use shots::dress;
