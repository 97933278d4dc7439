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
pub(crate) mod items;
mod molang;
mod motion;
mod playback;
pub(crate) mod playtest;
mod poses;
mod problems;
mod reshape;
mod rules;
pub(crate) mod scenes;
mod sounds;
pub(crate) mod timeline;
mod tokens;
mod tour;
pub(crate) mod viewport;

use crate::folders::Folders;
use crate::window::host::{Feature, Outbox};

/// Those that outlast a pack. Features are asked in this order, and these come first.
pub(crate) fn lasting(folders: &Folders, out: &mut Outbox) -> Vec<Box<dyn Feature>> {
    vec![
        Box::new(scenes::Scenes::new(folders, out)),
        Box::new(import::Importer::default()),
        Box::new(files::Files::new(folders, out)),
        Box::new(poses::Poses::load(folders)),
        Box::new(viewport::Viewport::default()),
        Box::new(clipboard::Clipboard::default()),
        Box::new(help::Help::default()),
    ]
}

/// Those that start afresh with each pack.
pub(crate) fn of_pack() -> Vec<Box<dyn Feature>> {
    vec![
        Box::new(clips::Clips::default()),
        Box::new(convert::Converter),
        Box::new(export::Exporter::default()),
        Box::new(history::Undo),
        Box::new(inspector::Inspector::default()),
        Box::new(items::Items::default()),
        Box::new(molang::MolangPanel::default()),
        Box::new(motion::MotionPanel::default()),
        Box::new(playback::Playback::default()),
        Box::new(playtest::Playtest::default()),
        Box::new(problems::Problems::default()),
        Box::new(reshape::ReshapePanel::default()),
        Box::new(rules::Rules::default()),
        Box::new(sounds::Sounds),
        Box::new(timeline::Timeline::default()),
        Box::new(tokens::Tokens),
        Box::new(tour::Tour::default()),
    ]
}
