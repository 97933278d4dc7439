//! The panels. Each reads the state and pushes commands; what it keeps itself is only scratch.

mod chrome;
mod dock;
mod modal;
mod start;
mod toast;

use egui::Ui;

pub(crate) use chrome::{menu_bar, reserve_status_line, status_line};
pub(crate) use dock::Dock;
pub(crate) use modal::show_dialog;
pub(crate) use start::start_screen;
pub(crate) use toast::Toast;

use crate::window::base::{Action, Panel};
use crate::window::features::clips::PackTree;
use crate::window::features::inspector::Inspector;
use crate::window::features::timeline::Timeline;
use crate::window::features::viewport::{OrbitView, PlayerView};
use crate::window::features::{molang, motion};
use crate::window::host::{ClipView, Outbox, View};
use crate::window::session::Studio;
use crate::window::widgets::{action_button, empty_state};

#[derive(Default)]
pub(crate) struct Panels {
    pack_tree: PackTree,
    inspector: Inspector,
    motion: motion::MotionPanel,
    molang: molang::MolangPanel,
    pub(crate) player: PlayerView,
    pub(crate) orbit: OrbitView,
    pub(crate) timeline: Timeline,
}

impl Panels {
    pub(crate) fn forget_pack(&mut self) {
        (self.pack_tree, self.inspector, self.timeline, self.motion, self.molang) =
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
            _ => {
                empty_state(ui, "The game does not load this clip. The Inspector says why", |_| {})
            }
        }
    }
}
