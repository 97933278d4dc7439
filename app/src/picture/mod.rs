//! From a frame to a picture, for the window and the command line alike.

mod encoding;
mod figure;
mod film;
mod orbit;
mod painter;
mod recording;
mod scenery;
mod shot;
mod video;
mod watcher;

pub(crate) use encoding::{Kind, still};
pub(crate) use film::{Film, Viewpoint, parse_size, sheet};
pub(crate) use orbit::{Around, Orbit};
pub(crate) use painter::Painter;
pub(crate) use recording::Recording;
pub(crate) use scenery::{Scenery, Sources};
pub(crate) use shot::Shot;
pub(crate) use watcher::{Eye, Watcher};
