//! The panels. Each reads the state and pushes commands; what it keeps itself is only scratch.

mod chrome;
mod dock;
mod history;
mod inspector;
mod molang;
mod motion;
mod pack_tree;
mod playtest;
mod poses;
mod problems;
pub(crate) mod rules;
mod start;
mod text;
pub(crate) mod timeline;
mod toast;
pub(crate) mod viewport;

use std::sync::Arc;

use egui::Ui;
use haymaker_core::clip::{Bone, Clip, ClipEntry, ClipId};
use haymaker_core::edit::StateId;
use haymaker_core::playback::{Frame, Staging};

pub(crate) use chrome::{menu_bar, reserve_status_line, status_line};
pub(crate) use dock::Dock;
pub(crate) use start::start_screen;
pub(crate) use toast::Toast;

use crate::window::base::{Action, Panel, Preferences};
use crate::window::host::{Outbox, View};
use crate::window::panels::inspector::Inspector;
use crate::window::panels::rules::{RuleTable, StackPanel, WhyPanel};
use crate::window::panels::text::TextPanel;
use crate::window::panels::timeline::Timeline;
use crate::window::panels::viewport::{OrbitView, PlayerView};
use crate::window::session::Studio;
use crate::window::widgets::{action_button, empty_state};
use pack_tree::PackTree;
use problems::Problems;

/// Enough keys to tell whether a selection is mixed, without reading a huge one each frame.
pub(crate) const KEYS_EXAMINED: usize = 400;

#[derive(Default)]
pub(crate) struct Panels {
    pub(super) playtest: playtest::PlaytestPanels,
    pack_tree: PackTree,
    inspector: Inspector,
    motion: motion::MotionPanel,
    molang: molang::MolangPanel,
    problems: Problems,
    text: TextPanel,
    stack: StackPanel,
    table: RuleTable,
    pub(crate) why: WhyPanel,
    pub(crate) player: PlayerView,
    pub(crate) orbit: OrbitView,
    pub(crate) timeline: Timeline,
}

/// What a panel that needs an open clip looks at.
#[derive(Clone, Copy)]
pub(crate) struct ClipView<'a> {
    pub(crate) view: View<'a>,
    pub(crate) preferences: &'a Preferences,
    pub(crate) studio: &'a Studio,
    pub(crate) clip: &'a Clip,
}

pub(crate) type MotionKey = (StateId, Option<ClipId>, Arc<Staging>, usize, Bone, [bool; 2]);

impl<'a> ClipView<'a> {
    pub(crate) fn of(view: View<'a>) -> Option<Self> {
        let studio = view.studio?;
        Some(Self { view, preferences: view.preferences, studio, clip: studio.clip()? })
    }

    /// All that the clip's motion on the screen depends on.
    pub(crate) fn motion_key(&self) -> MotionKey {
        let studio = self.studio;
        let hidden = [Bone::Camera, Bone::Body].map(|bone| studio.flags.is_hidden(bone));
        let library = Arc::as_ptr(&self.view.scenery.library).addr();
        (
            studio.document().state(),
            studio.entry().map(ClipEntry::id),
            Arc::clone(studio.staging()),
            library,
            studio.bone(),
            hidden,
        )
    }

    /// What the views draw now.
    pub(crate) fn frame(&self) -> Frame {
        self.studio.frame(self.clip, self.preferences)
    }
}

impl Panels {
    pub(crate) fn forget_pack(&mut self) {
        (self.pack_tree, self.inspector, self.timeline, self.problems) = Default::default();
        (self.text, self.stack, self.table, self.why, self.motion, self.molang) =
            Default::default();
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        view: View<'_>,
        studio: &Studio,
        out: &mut Outbox,
    ) {
        match (panel, ClipView::of(view)) {
            (Panel::Pack, _) => self.pack_tree.show(ui, view, studio, out),
            (
                Panel::Scene
                | Panel::SceneView
                | Panel::Object
                | Panel::Clips
                | Panel::Script
                | Panel::Console,
                _,
            ) => self.playtest.show(ui, panel, view, out),
            (Panel::Poses, _) => poses::show(ui, view, out),
            (Panel::Problems, _) => self.problems.show(ui, view, studio, out),
            (Panel::Text, _) => self.text.show(ui, view, studio, out),
            (Panel::Stack, _) => self.stack.show(ui, view, studio, out),
            (Panel::Groups, _) => rules::show_groups(ui, view, studio, out),
            (Panel::RuleTable, _) => self.table.show(ui, view, studio, out),
            (Panel::Rule, _) => rules::show_rule(ui, view, studio, out),
            (Panel::Why, _) => self.why.show(ui, studio, out),
            (Panel::History, _) => history::show(ui, studio, out),
            (Panel::PlayerView, Some(open)) => self.player.show(ui, open, out),
            (Panel::OrbitView, Some(open)) => self.orbit.show(ui, open, out),
            (Panel::Timeline, Some(open)) => self.timeline.show(ui, open, out),
            (Panel::Motion, Some(open)) if open.clip.emote().is_some() => empty_state(
                ui,
                "These tools are for Punchy! clips. An Emote file runs Molang itself",
                |_| {},
            ),
            (Panel::Motion, Some(open)) => self.motion.show(ui, open, out),
            (Panel::Molang, Some(open)) => self.molang.show(ui, open, out),
            (Panel::Player, Some(open)) => molang::show_player(ui, open, out),
            (Panel::Inspector, Some(open)) => self.inspector.show(ui, open, out),
            (Panel::Inspector, None) if studio.entry().is_some() => {
                problems::show_of_clip(ui, view, studio, out)
            }
            (_, None) if let Some(name) = studio.awaited_clip() => {
                empty_state(ui, &format!("{name} is back as soon as its file parses"), |_| {})
            }
            (_, None) if studio.entry().is_none() && studio.pack().entries().next().is_some() => {
                empty_state(ui, "Choose a clip under Pack", |_| {})
            }
            (Panel::PlayerView, None) if studio.entry().is_none() => {
                empty_state(ui, "This pack has no clip yet", |ui| {
                    action_button(ui, view, out, Action::NewClip, "New clip…");
                    action_button(ui, view, out, Action::NewFromTemplate, "From a template…");
                });
            }
            (_, None) if studio.entry().is_none() => {
                empty_state(ui, "Make a clip, and it shows here", |_| {})
            }
            (_, None) => {
                empty_state(ui, "The game does not load this clip. The Inspector says why", |_| {})
            }
        }
    }
}
