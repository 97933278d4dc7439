//! Each folder is one feature: its state, commands, jobs, panels and dialogs. None imports another.

pub(crate) mod clipboard;
pub(crate) mod clips;
mod convert;
mod export;
pub(crate) mod files;
mod help;
mod history;
mod import;
pub(crate) mod inspector;
pub(crate) mod molang;
pub(crate) mod motion;
pub(crate) mod playtest;
mod poses;
mod problems;
mod rules;
pub(crate) mod sounds;
pub(crate) mod timeline;
pub(crate) mod tokens;
pub(crate) mod viewport;

use crate::folders::Folders;
use crate::window::features::convert::Converter;
use crate::window::features::export::Exporter;
use crate::window::features::files::Files;
use crate::window::features::help::Help;
use crate::window::features::history::Undo;
use crate::window::features::import::Importer;
use crate::window::features::playtest::Playtest;
use crate::window::features::poses::Poses;
use crate::window::features::problems::Problems;
use crate::window::features::rules::Rules;
use crate::window::host::{Features, Outbox};

/// In the order in which they are asked.
pub(crate) fn all(folders: &Folders, out: &mut Outbox) -> Features {
    Features(vec![
        Box::new(Playtest::new(folders, out)),
        Box::new(Poses::load(folders)),
        Box::new(Importer),
        Box::new(Files::new(folders, out)),
        Box::new(Exporter),
        Box::new(Rules::default()),
        Box::new(Problems::default()),
        Box::new(Undo),
        Box::new(Help),
        Box::new(Converter),
    ])
}
