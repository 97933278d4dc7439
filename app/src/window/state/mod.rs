//! Everything that panels read. It is changed only by applying commands.
//!
//! Three things are kept apart: the document, which is saved and undoable; the settings, which are
//! remembered; and what is selected and shown, which lasts until the pack is closed.

mod bones;
pub(crate) mod edit;
mod layers;
mod layout;
mod library;
mod notes;
mod pack_edit;
pub(crate) mod playground;
mod playhead;
pub(crate) mod preferences;
mod rehearsing;
mod remarks;
mod settings;
mod showing;
mod sounds;
mod stage;
pub(crate) mod stamp;
mod stored;
pub(crate) mod studio;
mod tool_edit;

use std::fmt::Display;

pub(crate) use bones::BoneFlag;
pub(crate) use edit::{Curve, Edit, KeySide, Reworked, RuleSlot};
pub(crate) use layers::{Audit, Layers, Neighbours};
pub(crate) use layout::{Layout, Panel, Workspace};
pub(crate) use library::{PoseLibrary, SavedPose};
pub(crate) use notes::{ExportOrder, PackNotes};
pub(crate) use pack_edit::PackEdit;
pub(crate) use preferences::{
    GizmoSpace, OwnFiles, PlaybackSpeed, Preferences, RulerUnit, TimelineMode, Tool,
};
pub(crate) use rehearsing::Rehearsing;
pub(crate) use settings::Settings;
pub(crate) use sounds::SoundState;
pub(crate) use stamp::{Scope, Stamp};
pub(crate) use stored::store;
pub(crate) use tool_edit::ToolEdit;

use crate::audio::Speaker;
use crate::folders::Folders;
use crate::picture::Scenery;
use crate::window::jobs::{JobKind, Jobs};
use crate::window::panels::viewport::Pictures;
use crate::window::state::playground::Playground;
use crate::window::state::studio::Studio;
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
    pub(super) fn new(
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
