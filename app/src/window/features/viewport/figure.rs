//! The views of an Emote file.

use egui::{Sense, Ui};
use egui_material_icons::icons::ICON_360;
use haymaker_core::clip::Pose;

use super::controls::Scene;
use super::posing::Posing;
use super::shots::add_rig;
use super::tools;
use crate::picture::Shot;
use crate::window::base::Action;
use crate::window::host::{ClipView, Outbox};
use crate::window::widgets::{self, Notes, Projection, toolbar};
use crate::words;

/// Adds the open Animation in a pose, or what the open Sequence plays now.
pub(crate) fn add_figure(shot: &mut Shot, open: ClipView<'_>, pose: &Pose) {
    let placements = match (open.session.performance(), open.clip.emote()) {
        (Some(performance), _) => performance.placements(open.session.playhead.time()),
        (None, emote) => emote.map(|emote| emote.placements(pose)).unwrap_or_default(),
    };
    shot.add_nodes(&placements, open.view.scenery);
}

/// An emote is seen by other players, so the Player view shows it from the front.
pub(super) fn show_front(
    ui: &mut Ui,
    open: ClipView<'_>,
    posing: &mut Posing,
    out: &mut Outbox,
) -> Option<Projection> {
    let now = open.session.playhead.time();
    toolbar(ui, |ui| match open.clip.stoppage_at(now) {
        Some(stoppage) => {
            ui.warning(format!("{}. The node's own pose shows", words::sentence(stoppage)))
        }
        None => ui.note(format!(
            "As others see it · tick {:.0} of {:.0}",
            now.seconds() * 20.0,
            open.clip.length().seconds() * 20.0
        )),
    });
    let rect = Some(tools::strip(ui, open, &[(Action::SwapView, ICON_360)], out))
        .filter(egui::Rect::is_positive)?;
    let frame = open.frame();
    let mut shot = Shot::in_game(&frame, rect.aspect_ratio());
    add_rig(&mut shot, open, &frame, &[]);
    open.view.pictures.paint(ui, rect, "player", shot.clone(), 0);
    let response = widgets::area(ui, rect, "The player's picture", Sense::CLICK | Sense::DRAG);
    let projection = Projection { camera: shot.camera, rect };
    let scene = Scene { open, frame: &frame, shot: &shot, projection };
    posing.show(ui, &response, &scene, None, out);
    tools::space(ui, open, rect, out);
    Some(projection)
}
