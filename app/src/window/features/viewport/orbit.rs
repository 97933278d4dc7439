//! The rig from outside, where what leaves the player's screen can still be seen.

use egui::{Sense, Ui};
use egui_material_icons::icons::ICON_VISIBILITY;
use haymaker_core::skeleton::Side;

use super::controls::Scene;
use super::posing::Posing;
use super::shots::add_rig;
use super::tools;
use super::trail::Trails;
use crate::picture::{Around, Orbit};
use crate::window::base::Action;
use crate::window::host::{ClipView, Outbox};
use crate::window::widgets::{self, Projection, steer};

#[derive(Default)]
pub(crate) struct OrbitView {
    orbit: Orbit,
    posing: Posing,
    /// As it was last drawn.
    pub(crate) projection: Option<Projection>,
}

impl OrbitView {
    pub(crate) fn orbit(&self) -> Orbit {
        self.orbit
    }

    pub(crate) fn reset(&mut self) {
        self.orbit = Orbit::new(self.orbit.around);
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        open: ClipView<'_>,
        trails: &mut Trails,
        out: &mut Outbox,
    ) {
        let rect = tools::strip(ui, open, &[(Action::SwapView, ICON_VISIBILITY)], out);
        if !rect.is_positive() {
            return;
        }
        let around = Around::of(open.clip.format());
        if self.orbit.around != around {
            self.orbit = Orbit::new(around);
        }
        let open = ClipView { is_alone: around == Around::Item, ..open };
        let frame = open.frame();
        let mut shot = self.orbit.shot(rect.aspect_ratio(), open.preferences.aspect_ratio());
        add_rig(&mut shot, open, &frame, &Side::BOTH);
        open.view.pictures.paint(ui, rect, "orbit", shot.clone(), 0);

        let response = widgets::area(ui, rect, "The orbit picture", Sense::CLICK | Sense::DRAG);
        out.hint_over(&response, "Click to select · Drag a handle to pose · Drag empty space to orbit, or double-click it to reset · Right drag to pan · Wheel to zoom");
        let projection = *self.projection.insert(Projection { camera: shot.camera, rect });
        let scene = Scene { open, frame: &frame, shot: &shot, projection };
        self.posing.show(ui, &response, &scene, trails.get(open, out), out);
        tools::space(ui, open, rect, out);
        if response.double_clicked()
            && response
                .interact_pointer_pos()
                .is_some_and(|it| shot.pick(projection.ray(it)).is_none())
        {
            self.reset();
        }
        if !self.posing.is_dragging() {
            steer(&mut self.orbit, ui, &response, &projection);
        }
    }
}
