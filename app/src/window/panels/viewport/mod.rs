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
pub(crate) use orbit::{OrbitView, steer};
pub(crate) use player::PlayerView;
pub(crate) use shots::{looping_preview, of_pose, start_screen_pose};

use shots::dress;
