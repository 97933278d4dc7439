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

use std::ops::Range;
use std::path::Path;

use haymaker_core::playback::Heard;
use haymaker_core::stack::SoundFile;

pub(crate) use autosave::{Autosave, JsonFile};
pub(crate) use command::{Command, EDITING, Outbox};
pub(crate) use computed::Computed;
pub(crate) use dialog::Dialog;
pub(crate) use feature::{Feature, Features};
pub(crate) use jobs::{Awaited, Job, JobKind, Jobs};
pub(crate) use places::{go_to, go_to_fault};
pub(crate) use request::{Browse, Destination, Opened, Request, SoundUse, TokenUse};
pub(crate) use view::{ClipView, MotionKey, PackView, View};

use crate::audio::Speaker;
use crate::folders::Folders;
use crate::picture::Scenery;
use crate::window::base::{Pictures, Settings, Workspace};
use crate::window::session::{Session, SoundState};

/// What all features share. Panels see it through a [`View`].
pub(crate) struct Host {
    pub(crate) context: egui::Context,
    pub(crate) folders: Folders,
    pub(crate) settings: Settings,
    pub(crate) session: Option<Session>,
    pub(crate) jobs: Jobs,
    pub(crate) speaker: Speaker,
    pub(crate) chance: fastrand::Rng,
    pub(crate) scenery: Scenery,
    pub(crate) pictures: Pictures,
    pub(crate) workspace: Workspace,
    pub(crate) scene_history: History,
    pub(crate) has_dialog: bool,
    /// What each file dialog starts from. Without it, paths are typed.
    pub(crate) file_dialog: Option<rfd::AsyncFileDialog>,
    pub(crate) is_quitting: bool,
}

/// What can be undone in a workspace that has a history of its own.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,
}

impl Host {
    pub(crate) fn is_dragging(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_in_gesture)
            && self.context.input(|input| input.pointer.any_down() || input.pointer.any_released())
    }

    /// People also type into an open list, to find an entry.
    pub(crate) fn is_typing(&self) -> bool {
        self.context.text_edit_focused() || egui::Popup::is_any_open(&self.context)
    }

    /// A drag ends with the pointer, whichever panel began it. It is kept unless Esc ends it.
    pub(crate) fn end_of_drag(&self) -> Option<bool> {
        self.context.input(|input| {
            let is_escaped = input.key_pressed(egui::Key::Escape);
            (is_escaped || !input.pointer.any_down()).then_some(!is_escaped)
        })
    }

    pub(crate) fn play_sounds(&mut self, heard: &Heard) {
        if heard.has_started {
            self.speaker.stop();
        }
        if !self.settings.preferences.mute {
            heard.sounds.iter().for_each(|name| self.play_sound(name));
        }
    }

    /// One of the variants of its event, as the game draws them.
    pub(crate) fn play_sound(&mut self, name: &str) {
        let files = self.session.as_ref().map(|it| it.packs.stack.sound(name)).unwrap_or_default();
        if let Some(file) = SoundFile::pick(&files, self.chance.f32()) {
            self.play_file(file, 0.0..f64::MAX);
        }
    }

    pub(crate) fn play_file(&self, file: &SoundFile, seconds: Range<f64>) {
        if let Some(SoundState::Ready(sound)) =
            self.session.as_ref().map(|it| it.sounds.state(file))
            && seconds.start < sound.seconds()
        {
            self.speaker.play(sound, seconds, file.volume);
        }
    }
}

pub(crate) fn is_same_place(one: &Path, other: &Path) -> bool {
    one == other || same_file::is_same_file(one, other).unwrap_or(false)
}
