//! Clips in play: a scene of objects, whose Lua scripts drive a mixer, a character and its bones.

mod animator;
mod console;
mod input;
mod loading;
mod locomotion;
mod mixer;
mod run;
mod runner;
mod scene;
mod script;
mod snapshot;
mod world;

pub use console::{Line, Tone};
pub use input::Input;
pub use loading::{Shelf, read_script};
pub use run::{FRAME_SECONDS, Mode, Order, Report, Run, Setup};
pub use runner::Runner;
pub use scene::{Appearance, Body, Camera, ExternalClip, Kind, Object, Scene, Variable};
pub use snapshot::{ClipStatus, Sight, Snapshot};
