//! Everything that panels read. It is changed only by applying commands.
//!
//! Three things are kept apart: the document, which is saved and undoable; the settings, which are
//! remembered; and what is selected and shown, which lasts until the pack is closed.

use std::fmt::Display;

use super::jobs::{JobKind, Jobs};
use crate::audio::Speaker;
use crate::folders::Folders;
use crate::picture::Scenery;
use crate::window::base::{Pictures, Preferences, Settings, Workspace};
use crate::window::session::Studio;
use crate::window::state::PoseLibrary;
use crate::window::state::playground::Playground;
use crate::words;

/// What a panel may look at.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) preferences: &'a Preferences,
    pub(crate) studio: Option<&'a Studio>,
    pub(crate) playground: &'a Playground,
    pub(crate) workspace: Workspace,
    pub(crate) poses: &'a PoseLibrary,
    pub(crate) scenery: &'a Scenery,
    pub(crate) pictures: &'a Pictures,
    pub(crate) folders: &'a Folders,
    /// The job that the user is waiting for.
    pub(crate) busy: Option<(JobKind, Option<f32>)>,
    pub(crate) has_no_sound_device: bool,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        (studio, playground, workspace): (Option<&'a Studio>, &'a Playground, Workspace),
        (poses, scenery, pictures, folders): (
            &'a PoseLibrary,
            &'a Scenery,
            &'a Pictures,
            &'a Folders,
        ),
        jobs: &Jobs,
        speaker: &Speaker,
    ) -> Self {
        let busy = jobs.awaited();
        Self {
            settings,
            preferences: &settings.preferences,
            studio,
            playground,
            workspace,
            poses,
            scenery,
            pictures,
            folders,
            busy,
            has_no_sound_device: speaker.has_no_device(),
        }
    }
}

/// A passing message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) tone: Tone,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Done,
    Caution,
    Refusal,
}

impl Notice {
    pub(crate) fn done(text: impl Display) -> Self {
        Self { tone: Tone::Done, text: text.to_string() }
    }

    pub(crate) fn caution(text: impl Display) -> Self {
        Self { tone: Tone::Caution, text: text.to_string() }
    }

    pub(crate) fn refusal(cause: impl Display) -> Self {
        Self { tone: Tone::Refusal, text: words::sentence(cause) }
    }
}
