//! Each folder is one feature: its state, commands, jobs, panels and dialogs. None imports another.

mod clipboard;
mod clips;
mod convert;
mod export;
pub(crate) mod files;
mod help;
mod history;
mod import;
mod inspector;
mod molang;
mod motion;
mod playback;
pub(crate) mod playtest;
mod poses;
mod problems;
mod rules;
mod sounds;
pub(crate) mod timeline;
mod tokens;
pub(crate) mod viewport;

use crate::folders::Folders;
use crate::window::features::clipboard::Clipboard;
use crate::window::features::clips::Clips;
use crate::window::features::convert::Converter;
use crate::window::features::export::Exporter;
use crate::window::features::files::Files;
use crate::window::features::help::Help;
use crate::window::features::history::Undo;
use crate::window::features::import::Importer;
use crate::window::features::inspector::Inspector;
use crate::window::features::molang::MolangPanel;
use crate::window::features::motion::MotionPanel;
use crate::window::features::playback::Playback;
use crate::window::features::playtest::Playtest;
use crate::window::features::poses::Poses;
use crate::window::features::problems::Problems;
use crate::window::features::rules::Rules;
use crate::window::features::sounds::Sounds;
use crate::window::features::timeline::Timeline;
use crate::window::features::tokens::Tokens;
use crate::window::features::viewport::Viewport;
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
        Box::new(Playback::default()),
        Box::new(Sounds),
        Box::new(Tokens),
        Box::new(Clips::default()),
        Box::new(Timeline::default()),
        Box::new(Inspector::default()),
        Box::new(MolangPanel::default()),
        Box::new(MotionPanel::default()),
        Box::new(Viewport::default()),
        Box::new(Clipboard::default()),
    ])
}
