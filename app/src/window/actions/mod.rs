//! TODO

mod clipboard;
mod motion;
mod posing;
mod run;
mod shaping;
mod timeline;

pub(crate) use clipboard::Clipboard;
