//! What the editor offers every feature: the state to look at, commands, jobs and dialogs.

mod autosave;
mod availability;
pub(crate) mod command;
mod computed;
mod dialog;
mod feature;
pub(crate) mod jobs;
mod places;
pub(crate) mod request;
pub(crate) mod view;

pub(crate) use autosave::{Autosave, JsonFile};
pub(crate) use command::{Command, FileCommand, Outbox, SoundCommand};
pub(crate) use computed::Computed;
pub(crate) use dialog::Dialog;
pub(crate) use feature::{Feature, Features};
pub(crate) use jobs::{Job, JobKind, Jobs};
pub(crate) use places::{go_to, go_to_fault};
pub(crate) use request::{Browse, Destination, Opened, TokenUse};
pub(crate) use view::{ClipView, MotionKey, View};

use crate::audio::Speaker;
use crate::folders::Folders;
use crate::picture::Scenery;
use crate::window::base::{Pictures, Settings, Workspace};
use crate::window::session::Studio;

/// What all features share. Panels see it through a [`View`].
pub(crate) struct Host {
    pub(crate) context: egui::Context,
    pub(crate) folders: Folders,
    pub(crate) settings: Settings,
    pub(crate) studio: Option<Studio>,
    pub(crate) jobs: Jobs,
    pub(crate) speaker: Speaker,
    pub(crate) scenery: Scenery,
    pub(crate) pictures: Pictures,
    pub(crate) workspace: Workspace,
    pub(crate) has_dialog: bool,
    /// Without them, paths are typed.
    pub(crate) has_file_dialogs: bool,
    pub(crate) is_quitting: bool,
}
