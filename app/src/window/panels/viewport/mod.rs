//! The two views of the rig, and posing in them.

mod casting;
mod comparison;
mod drag;
mod figure;
pub(crate) mod gizmo;
mod orbit;
mod pictures;
mod player;
mod posing;
pub(crate) mod projection;
mod rehearsal;
mod shots;
pub(crate) mod trail;

pub(crate) use comparison::Comparison;
pub(crate) use orbit::{OrbitView, steer};
pub(crate) use pictures::Pictures;
pub(crate) use player::PlayerView;
pub(crate) use projection::Projection;
pub(crate) use shots::{looping_preview, of_pose, start_screen_pose};

use shots::dress;
