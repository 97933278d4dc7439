//! Reads, samples, edits and saves resource packs of the Minecraft mod Punchy!.
//!
//! This crate needs no window, GPU or sound device. A module uses only those declared above it.

mod tables;

mod progress;

mod naming;

mod number;

mod easing;

pub mod input;

mod spelling;

mod splice;

mod json;

pub mod problem;

pub mod molang;

pub mod token;

pub mod skeleton;

pub mod clip;

pub mod rig;

pub mod parts;

pub mod playback;

pub mod emote;

pub mod bake;

pub mod motion;

pub mod pack;

pub mod look;

pub mod stack;

pub mod model;

pub mod playtest;

pub mod edit;

pub mod fit;

pub mod bundled;

pub mod template;

pub mod import;

pub mod project;

pub mod check;

pub mod export;

pub use naming::unused_name;
pub use number::Time;
pub use progress::{Progress, drop_later};
pub use tables::{Camera, Version};

#[cfg(test)]
mod tests;
