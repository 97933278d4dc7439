//! The real window, driven by pointer and key events, with the saved files checked afterwards.

mod clips;
mod converting;
mod curves;
mod dope_sheet;
mod driver;
mod emotes;
mod events;
mod exporting;
mod gizmos;
mod importing;
mod jobs;
mod keeping;
mod molang;
mod motion;
mod packs;
mod pictures;
mod playtest;
mod posing;
mod previewing;
mod repairing;
mod rules;
mod settings;
mod shaping;
mod sounds;
mod transport;
