//! From a frame to a picture, for the window and the command line alike.

mod figure;
mod film;
mod orbit;
mod painter;
mod scenery;
mod shot;
mod watcher;

pub(crate) use film::{Film, Kind, Viewpoint, parse_size, sheet, still};
pub(crate) use orbit::{Around, Orbit};
pub(crate) use painter::Painter;
pub(crate) use scenery::{Scenery, Sources};
pub(crate) use shot::Shot;
pub(crate) use watcher::Watcher;
