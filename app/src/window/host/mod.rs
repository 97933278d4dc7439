//! What the editor offers every feature: the state to look at, commands, jobs and dialogs.

mod autosave;
mod availability;
pub(crate) mod command;
mod computed;
mod dialog;
pub(crate) mod jobs;
mod places;
pub(crate) mod view;

pub(crate) use autosave::{Autosave, JsonFile};
pub(crate) use command::{Browse, Command, Destination, FileCommand, Opened, Outbox, SoundCommand};
pub(crate) use computed::Computed;
pub(crate) use dialog::Dialog;
pub(crate) use jobs::{Job, JobKind, Jobs};
pub(crate) use places::{go_to, go_to_fault};
pub(crate) use view::{ClipView, MotionKey, View};
