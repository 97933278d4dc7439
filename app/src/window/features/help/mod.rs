//! Finding commands, their shortcuts, and the version.

mod about;
mod palette;
mod shortcuts;

pub(crate) use about::about_dialog;
pub(crate) use palette::Palette;
pub(crate) use shortcuts::ShortcutSheet;
