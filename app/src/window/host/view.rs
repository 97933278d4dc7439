//! What a panel or a dialog may look at.

use std::sync::Arc;

use haymaker_core::Time;
use haymaker_core::clip::{Clip, ClipEntry, ClipId};
use haymaker_core::edit::StateId;
use haymaker_core::look::PosedParts;
use haymaker_core::playback::{Cast, Frame, Staging};
use haymaker_core::skeleton::Bone;

use super::jobs::Awaited;
use super::{History, Host};
use crate::picture::Scenery;
use crate::window::base::{Pictures, Preferences, Settings, Workspace};
use crate::window::session::Session;

/// What the menus, the dialogs and the panels may look at.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) preferences: &'a Preferences,
    pub(crate) session: Option<&'a Session>,
    pub(crate) scene_history: History,
    pub(crate) workspace: Workspace,
    pub(crate) scenery: &'a Scenery,
    pub(crate) pictures: &'a Pictures,
    pub(crate) busy: Option<Awaited>,
    pub(crate) has_no_sound_device: bool,
}

/// What a panel looks at. There are panels only while a pack is open.
#[derive(Clone, Copy)]
pub(crate) struct PackView<'a> {
    pub(crate) view: View<'a>,
    pub(crate) session: &'a Session,
}

/// What a panel that needs an open clip looks at.
#[derive(Clone, Copy)]
pub(crate) struct ClipView<'a> {
    pub(crate) view: View<'a>,
    pub(crate) preferences: &'a Preferences,
    pub(crate) session: &'a Session,
    pub(crate) clip: &'a Clip,
    /// Whether the item of an item clip is shown by itself, and not in the hand.
    pub(crate) is_alone: bool,
}

pub(crate) type MotionKey = (StateId, Option<ClipId>, Arc<Staging>, usize, Bone, [bool; 2]);

impl PackView<'_> {
    /// For a clip that is not the open one.
    pub(crate) fn stage(&self, clip: &Clip, cast: Cast) -> Staging {
        let rig = self.view.scenery.rig(self.view.preferences.version());
        self.session.packs.stage(clip, cast, self.view.preferences, rig)
    }
}

impl<'a> ClipView<'a> {
    pub(crate) fn of(view: View<'a>) -> Option<Self> {
        let session = view.session?;
        Some(Self {
            view,
            preferences: view.preferences,
            session,
            clip: session.clip()?,
            is_alone: false,
        })
    }

    /// The parts that an item clip moves, where they are shown.
    pub(crate) fn parts(&self, frame: &Frame) -> Option<PosedParts> {
        let side = self.session.cast().acting;
        let parts = self.view.scenery.library.parts(frame, side)?;
        Some(if self.is_alone { parts.by_itself() } else { parts.moved(frame.limb(side).item()) })
    }

    /// All that the clip's motion on the screen depends on.
    pub(crate) fn motion_key(&self) -> MotionKey {
        let session = self.session;
        let hidden = [Bone::Camera, Bone::Body].map(|bone| session.flags.is_hidden(bone));
        let library = Arc::as_ptr(&self.view.scenery.library).addr();
        (
            session.document().state(),
            session.entry().map(ClipEntry::id),
            Arc::clone(session.staging()),
            library,
            session.bone(),
            hidden,
        )
    }

    /// The time of the playhead, on a frame if it is playing.
    pub(crate) fn resting_time(&self) -> Time {
        self.session.playhead.resting_time(self.clip, self.preferences)
    }

    /// What the views draw now.
    pub(crate) fn frame(&self) -> Frame {
        self.session.frame(self.clip, self.preferences)
    }
}

impl Host {
    pub(crate) fn view(&self) -> View<'_> {
        View {
            settings: &self.settings,
            preferences: &self.settings.preferences,
            session: self.session.as_ref(),
            scene_history: self.scene_history,
            workspace: self.workspace,
            scenery: &self.scenery,
            pictures: &self.pictures,
            busy: self.jobs.awaited(),
            has_no_sound_device: self.speaker.has_no_device(),
        }
    }
}
