//! Each folder is one feature: its state, commands, jobs, panels and dialogs. None imports another.

pub(crate) mod clipboard;
pub(crate) mod clips;
pub(crate) mod convert;
pub(crate) mod export;
pub(crate) mod files;
pub(crate) mod help;
pub(crate) mod history;
mod import;
pub(crate) mod inspector;
pub(crate) mod molang;
pub(crate) mod motion;
pub(crate) mod playtest;
mod poses;
pub(crate) mod problems;
pub(crate) mod rules;
pub(crate) mod sounds;
pub(crate) mod timeline;
pub(crate) mod tokens;
pub(crate) mod viewport;

use crate::folders::Folders;
use crate::window::features::files::Files;
use crate::window::features::import::Importer;
use crate::window::features::playtest::Playtest;
use crate::window::features::poses::Poses;
use crate::window::host::{Features, Outbox};

/// In the order in which they are asked.
pub(crate) fn all(folders: &Folders, out: &mut Outbox) -> Features {
    Features(vec![
        Box::new(Playtest::new(folders, out)),
        Box::new(Poses::load(folders)),
        Box::new(Importer),
        Box::new(Files::new(folders, out)),
    ])
}
