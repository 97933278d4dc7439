//! The rig from outside, where what leaves the player's screen can still be seen.

use egui::{PointerButton, Response, Sense, Ui};
use egui_material_icons::icons::{ICON_CENTER_FOCUS_STRONG, ICON_GRID_ON};
use glam::{Quat, Vec3, vec3};
use haymaker_core::clip::Side;
use haymaker_core::rig::FIELD_OF_VIEW;
use haymaker_renderer::{Backdrop, Camera, Line};

use super::posing::{Posing, Scene};
use super::shot::colour;
use super::{Pictures, Projection, Shot};
use crate::window::actions::Action;
use crate::window::command::Outbox;
use crate::window::panels::ClipView;
use crate::window::state::{GizmoSpace, Tool};
use crate::window::theme::COLOURS;
use crate::window::widgets::{self, action_icon, choice, dropdown, segmented, toolbar};

const FLOOR: f32 = -1.15;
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

struct Orbit {
    target: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: vec3(0.15, -0.35, -0.75), yaw: 0.72, pitch: -0.36, distance: 3.7 }
    }
}

impl OrbitView {
    pub(crate) fn reset(&mut self) {
        self.orbit = Orbit::default();
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        pictures: &mut Pictures,
        open: ClipView<'_>,
        out: &mut Outbox,
    ) {
        toolbar(ui, |ui| tools(ui, open, out));
        let rect = ui.available_rect_before_wrap();
        if !rect.is_positive() {
            return;
        }
        let frame = open.studio.frame(open.clip, open.preferences);
        let backdrop = Backdrop::plain(colour(COLOURS.orbit_backdrop));
        let lines = floor().chain(field_of_view(open.preferences.aspect_ratio())).collect();
        let mut shot = Shot {
            camera: self.orbit.camera(rect.aspect_ratio()),
            backdrop,
            pieces: Vec::new(),
            lines,
        };
        shot.add_arms(open, &frame, Side::BOTH);
        pictures.paint(ui, rect, "orbit", shot.clone(), 0);

        let response = ui.interact(rect, ui.scope_id().with("view"), Sense::CLICK | Sense::DRAG);
        widgets::name(&response, "The orbit picture");
        if response.hovered() {
            out.hint = Some(
                "Click to select · Drag a gizmo, an arm or the item to pose · Drag empty space to orbit · Right drag to pan · Wheel to zoom",
            );
        }
        let projection = *self.projection.insert(Projection { camera: shot.camera, rect });
        self.posing.show(
            ui,
            &response,
            &Scene { open, frame: &frame, shot: &shot, projection },
            out,
        );
        if !self.posing.is_dragging() {
            self.orbit.steer(ui, &response, &projection);
        }
    }
}

impl Orbit {
    fn camera(&self, aspect: f32) -> Camera {
        let turn = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch);
        // A narrow panel backs away, so that both arms still fit.
        let distance = self.distance * (1.1 / aspect).max(1.0);
        Camera::new(36.0, aspect, 0.05, 200.0)
            .looking(self.target + turn * Vec3::Z * distance, self.target)
    }

    fn steer(&mut self, ui: &Ui, response: &Response, projection: &Projection) {
        let delta = response.drag_delta();
        if response.dragged_by(PointerButton::Primary) {
            self.yaw -= delta.x * 0.008;
            self.pitch = (self.pitch - delta.y * 0.008).clamp(-1.55, 1.55);
        } else if response.dragged() {
            let [right, up, _] = projection.camera.axes();
            self.target +=
                (up * delta.y - right * delta.x) * projection.length_at(self.target, 1.0);
        }
        if response.hovered() {
            let zoom = ui
                .input(|input| (input.smooth_scroll_delta().y * 0.002).exp() * input.zoom_delta());
            self.distance = (self.distance / zoom).clamp(0.4, 30.0);
        }
    }
}

fn tools(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let ClipView { view, preferences, .. } = open;
    let tools = [
        (Tool::Move, Action::MoveTool),
        (Tool::Rotate, Action::RotateTool),
        (Tool::Scale, Action::ScaleTool),
    ];
    let tooltips = tools.map(|(_, action)| action.tooltip(view));
    let options: Vec<_> = tools
        .iter()
        .zip(&tooltips)
        .map(|((tool, action), tooltip)| (*tool, action.label(), tooltip.as_str()))
        .collect();
    if let Some(tool) = segmented(ui, preferences.tool, &options, None) {
        out.prefer(preferences, |preferences| preferences.tool = tool);
    }
    ui.add_enabled_ui(preferences.tool != Tool::Scale, |ui| {
        let (_, label, help) = SPACES
            .into_iter()
            .find(|(space, ..)| *space == preferences.space())
            .unwrap_or(SPACES[0]);
        let list = |ui: &mut Ui| {
            for (space, label, _) in SPACES {
                if choice(ui, space == preferences.space(), label) {
                    out.prefer(preferences, |preferences| preferences.set_space(space));
                }
            }
        };
        dropdown(ui, "Gizmo space", label, None, list)
            .on_hover_text(help)
            .on_disabled_hover_text("A bone scales only along its own axes");
    });
    action_icon(ui, view, out, Action::SnapGizmos, ICON_GRID_ON);
    action_icon(ui, view, out, Action::ResetOrbit, ICON_CENTER_FOCUS_STRONG);
}

fn floor() -> impl Iterator<Item = Line> {
    (-5_i8..=5).flat_map(|step| {
        let (across, centre) = (f32::from(step) * 0.25, vec3(0.0, FLOOR, -0.75));
        [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)].map(|(along, sideways)| {
            let middle = centre + sideways * across;
            Line::new(middle - along * 1.25, middle + along * 1.25, colour(COLOURS.orbit_grid))
        })
    })
}

/// The edges of what the player sees, one block deep.
fn field_of_view(aspect: f32) -> impl Iterator<Item = Line> {
    let height = (FIELD_OF_VIEW / 2.0).to_radians().tan();
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| vec3(x * height * aspect, y * height, -1.0));
    (0..4).flat_map(move |index| {
        [Vec3::ZERO, corners[(index + 1) % 4]]
            .map(|other| Line::new(corners[index], other, colour(COLOURS.faint)))
    })
}
