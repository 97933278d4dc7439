//! The two views of the rig, and posing in them.

mod comparison;
mod drag;
pub(crate) mod gizmo;
mod models;
mod orbit;
mod pictures;
mod player;
mod posing;
mod projection;
mod shot;

pub(crate) use comparison::Comparison;
pub(crate) use orbit::OrbitView;
pub(crate) use pictures::Pictures;
pub(crate) use player::PlayerView;
pub(crate) use projection::Projection;
pub(crate) use shot::Shot;
