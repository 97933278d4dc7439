//! The two views of the rig, and posing in them.

mod actions;
mod assets;
mod casting;
mod drag;
mod export_preview;
mod figure;
pub(crate) mod gizmo;
mod items;
mod orbit;
mod own_files;
mod player;
mod posing;
mod rehearsal;
mod shots;
pub(crate) mod trail;

pub(crate) use actions::edit_for;
pub(crate) use assets::{Wanted, Wardrobe};
pub(crate) use export_preview::PreviewDialog;
pub(crate) use orbit::OrbitView;
pub(crate) use own_files::OwnFilesDialog;
pub(crate) use player::PlayerView;
