//! The real window, driven by pointer and key events, with the saved files checked afterwards.

mod clips;
mod converting;
mod curves;
mod dope_sheet;
mod driver;
mod events;
mod gizmos;
mod packs;
mod pictures;
mod posing;
mod settings;
mod shaping;
mod sounds;
mod transport;
