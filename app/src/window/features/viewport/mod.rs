//! The two views of the rig, and posing in them.

mod actions;
mod assets;
mod casting;
mod drag;
mod export_preview;
mod figure;
pub(crate) mod gizmo;
mod items;
mod orbit;
mod own_files;
mod player;
mod posing;
mod rehearsal;
mod shots;
pub(crate) mod trail;

use egui::Ui;

use crate::window::base::{Action, Panel, Tool};
use crate::window::host::{ClipView, Feature, Host, Outbox, PackView, Request};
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
    trails: Trails,
    assets: PreviewAssets,
}

impl Feature for Viewport {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let preferences = &mut host.settings.preferences;
        match (action, &host.session) {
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

    fn answer(&mut self, request: &Request, _: &mut Host, _: &mut Outbox) -> bool {
        match request {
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
        true
    }

    fn begin_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        self.assets.update(host);
    }
}
