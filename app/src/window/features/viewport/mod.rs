//! The two views of the rig, and posing in them.

mod actions;
mod assets;
mod casting;
mod controls;
mod drag;
mod drawing;
mod export_preview;
mod figure;
mod gizmo;
pub(crate) mod hand_drag;
pub(crate) mod handles;

mod orbit;
mod own_files;
mod player;
mod posing;
mod reference;
mod shots;
mod tools;
pub(crate) mod trail;

use std::sync::Arc;

use egui::{Align, Layout, ScrollArea, Ui};

use crate::game::Game;
use crate::window::base::{Action, Notice, Panel, Tool, Workspace};
use crate::window::host::{Browse, ClipView, Feature, Host, Outbox, PackView, Request};
use crate::window::widgets::PathDialog;
use actions::edit_for;
use assets::PreviewAssets;
use export_preview::PreviewDialog;
use orbit::OrbitView;
use own_files::OwnFilesDialog;
use player::PlayerView;
use trail::Trails;

#[derive(Default)]
pub(crate) struct Viewport {
    pub(crate) player: PlayerView,
    pub(crate) orbit: OrbitView,
    /// Whether the orbit view was drawn after the player's, or without it.
    is_orbiting: bool,
    trails: Trails,
    assets: PreviewAssets,
}

impl Feature for Viewport {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let preferences = &mut host.settings.preferences;
        match (action, &host.session) {
            // That workspace has tools and a view of its own.
            (Action::MoveTool | Action::RotateTool | Action::ScaleTool | Action::SwapView, _)
                if host.workspace == Workspace::Items =>
            {
                return false;
            }
            (Action::HandTool, _) => preferences.tool = Tool::Hand,
            (Action::DrawTool, session) => {
                preferences.tool = Tool::Draw;
                out.extend(session.as_ref().map(|_| Panel::PlayerView));
            }
            (Action::SwapView, _) => {
                out.push(if self.is_orbiting { Panel::PlayerView } else { Panel::OrbitView })
            }
            (Action::ZoomOut, _) => self.player.toggle_zoom(),
            (Action::Reference, _) => {
                let load = |path, out: &mut Outbox| out.push(reference::load(path, false));
                out.push(PathDialog::new("Reference picture", "Show", Browse::Picture, load));
            }
            (Action::Screenshot, _) => {
                let game = preferences.files.game.as_deref().and_then(|it| Game::at("", it));
                out.push(match game.map(|it| it.latest_screenshot()) {
                    Some(Some(path)) => reference::load(path, true),
                    Some(None) => Notice::caution("The game has no screenshot yet. Press F2 there").into(),
                    None => Notice::caution("Choose your game under View > Game, skin and rig, or drop a screenshot here").into(),
                });
            }
            (Action::RemoveReference, _) => self.player.reference = None,
            (Action::MoveTool, _) => preferences.tool = Tool::Move,
            (Action::RotateTool, _) => preferences.tool = Tool::Rotate,
            (Action::ScaleTool, _) => preferences.tool = Tool::Scale,
            (Action::PathOfFist, _) => {
                preferences.path = true;
                preferences.path_of_fist ^= true;
            }
            (Action::ResetOrbit, _) => self.orbit.reset(),
            (Action::OwnFiles, _) => out.push(OwnFilesDialog::new(host.view(), &host.folders)),
            (Action::ExportPreview, Some(session)) => {
                out.push(PreviewDialog::new(session, self.orbit.orbit(), &host.folders))
            }
            _ => match ClipView::of(host.view()).and_then(|open| edit_for(action, open, out)) {
                Some(edit) => out.push(edit),
                None => return false,
            },
        }
        true
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::Reference(path) => {
                let is_screenshot = path.parent().is_some_and(|it| it.ends_with("screenshots"));
                out.push(reference::load(path.clone(), is_screenshot));
            }
            Request::ExportRecording(recording) => {
                let dialog = host
                    .session
                    .as_ref()
                    .map(|it| PreviewDialog::new(it, self.orbit.orbit(), &host.folders));
                out.extend(dialog.map(|it| it.of_recording(Arc::clone(recording))));
            }
            Request::ReloadAssets => self.assets.outdate_packs(),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match (panel, ClipView::of(pack.view)) {
            (Panel::PlayerView, Some(open)) => self.player.show(ui, open, &mut self.trails, out),
            (Panel::OrbitView, Some(open)) => self.orbit.show(ui, open, &mut self.trails, out),
            _ => return false,
        }
        self.is_orbiting = panel == Panel::OrbitView;
        true
    }

    fn show_beside_tabs(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        pack: PackView<'_>,
        out: &mut Outbox,
    ) {
        if let (Panel::PlayerView, Some(open)) = (panel, ClipView::of(pack.view))
            && open.clip.emote().is_none()
        {
            ui.style_mut().always_scroll_the_only_direction = true;
            let row = |ui: &mut Ui| {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    casting::show(ui, open, out)
                })
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ScrollArea::horizontal().show(ui, row)
            });
        }
    }

    fn begin_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        self.assets.update(host);
    }
}
