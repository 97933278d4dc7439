//! The rig from outside, where what leaves the player's screen can still be seen.

use egui::{Sense, Ui};
use egui_material_icons::icons::{ICON_ANIMATION, ICON_GESTURE, ICON_GRID_ON, ICON_MY_LOCATION};
use haymaker_core::skeleton::Side;

use super::posing::{Posing, Scene};
use super::shots::add_rig;
use super::trail::Trails;
use crate::picture::Orbit;
use crate::window::base::{Action, GizmoSpace, Tool};
use crate::window::host::{ClipView, Outbox};
use crate::window::widgets::{
    self, Projection, action_icon, action_segments, select, steer, toolbar,
};

const SPACES: [(GizmoSpace, &str, &str); 4] = [
    (GizmoSpace::Local, "Local", "The bone's own axes, which turn with it"),
    (GizmoSpace::Parent, "Parent", "The axes that the bone's keys start from"),
    (GizmoSpace::View, "View", "Right, up and towards you"),
    (GizmoSpace::Gimbal, "Gimbal", "One ring or arrow for each stored number"),
];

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
        self.orbit =
            if self.orbit.is_for_figure { Orbit::around_a_figure() } else { Orbit::default() };
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        open: ClipView<'_>,
        trails: &mut Trails,
        out: &mut Outbox,
    ) {
        toolbar(ui, |ui| tools(ui, open, out));
        let rect = ui.available_rect_before_wrap();
        if !rect.is_positive() {
            return;
        }
        if std::mem::replace(&mut self.orbit.is_for_figure, open.clip.emote().is_some())
            != self.orbit.is_for_figure
        {
            self.reset();
        }
        let frame = open.frame();
        let mut shot = self.orbit.shot(rect.aspect_ratio(), open.preferences.aspect_ratio());
        add_rig(&mut shot, open, &frame, &Side::BOTH);
        open.view.pictures.paint(ui, rect, "orbit", shot.clone(), 0);

        let response = widgets::area(ui, rect, "The orbit picture", Sense::CLICK | Sense::DRAG);
        out.hint_over(&response, "Click to select · Drag a gizmo, an arm or the item to pose · Drag empty space to orbit, or double-click it to reset · Right drag to pan · Wheel to zoom");
        let projection = *self.projection.insert(Projection { camera: shot.camera, rect });
        let scene = Scene { open, frame: &frame, shot: &shot, projection };
        self.posing.show(ui, &response, &scene, trails, out);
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

fn tools(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let ClipView { view, preferences, .. } = open;
    let tools = [Action::MoveTool, Action::RotateTool, Action::ScaleTool];
    action_segments(ui, view, out, &tools, None);
    let space = preferences.space();
    let (options, help) = (SPACES.map(|(it, label, _)| (it, label)), SPACES[space as usize].2);
    let list = |ui: &mut Ui| select(ui, ("Gizmo space", help), None, &space, &options);
    let list = ui.add_enabled_ui(preferences.tool != Tool::Scale, list);
    list.response.on_disabled_hover_text("A bone scales only along its own axes");
    out.prefer(preferences, |preferences| preferences.set_space(list.inner.unwrap_or(space)));
    ui.spacing_mut().item_spacing.x = 2.0;
    action_icon(ui, view, out, Action::Ghosts, ICON_ANIMATION);
    action_icon(ui, view, out, Action::Path, ICON_GESTURE);
    action_icon(ui, view, out, Action::SnapGizmos, ICON_GRID_ON);
    action_icon(ui, view, out, Action::SetPivot, ICON_MY_LOCATION);
}
