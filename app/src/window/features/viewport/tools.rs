//! The strip of tools beside both views.

use egui::{Rect, ScrollArea, Ui, UiBuilder};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{
    ICON_3D_ROTATION, ICON_ANIMATION, ICON_AUTORENEW, ICON_BACK_HAND, ICON_DRAW, ICON_GESTURE,
    ICON_GRID_ON, ICON_LINE_CURVE, ICON_MY_LOCATION, ICON_OPEN_IN_FULL, ICON_OPEN_WITH,
};

use super::gizmo;
use crate::window::base::{Action, GizmoSpace, Tool};
use crate::window::host::{ClipView, Outbox};
use crate::window::widgets::{action_icon, select};

const WIDTH: f32 = 32.0;

const SPACES: [(GizmoSpace, &str, &str); 4] = [
    (GizmoSpace::Local, "Local", "The bone's own axes, which turn with it"),
    (GizmoSpace::Parent, "Parent", "The axes that the bone's keys start from"),
    (GizmoSpace::View, "View", "Right, up and towards you"),
    (GizmoSpace::Gimbal, "Gimbal", "One ring or arrow for each stored number"),
];

const TOOLS: [(Action, MaterialIcon); 5] = [
    (Action::HandTool, ICON_BACK_HAND),
    (Action::DrawTool, ICON_DRAW),
    (Action::MoveTool, ICON_OPEN_WITH),
    (Action::RotateTool, ICON_3D_ROTATION),
    (Action::ScaleTool, ICON_OPEN_IN_FULL),
];

const AIDS: [(Action, MaterialIcon); 6] = [
    (Action::Falloff, ICON_LINE_CURVE),
    (Action::AddSpin, ICON_AUTORENEW),
    (Action::SetPivot, ICON_MY_LOCATION),
    (Action::SnapGizmos, ICON_GRID_ON),
    (Action::Ghosts, ICON_ANIMATION),
    (Action::Path, ICON_GESTURE),
];

/// `own` are the buttons of one view. Returns the room that is left for its picture.
pub(super) fn strip(
    ui: &mut Ui,
    open: ClipView<'_>,
    own: &[(Action, MaterialIcon)],
    out: &mut Outbox,
) -> Rect {
    let whole = ui.available_rect_before_wrap();
    let (strip, rest) = whole.split_left_right_at_x(whole.right().min(whole.left() + WIDTH));
    let mut ui = ui.new_child(UiBuilder::new().id_salt("tools").max_rect(strip.shrink(4.0)));
    ScrollArea::vertical().min_scrolled_height(0.0).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for group in [&TOOLS[..], &AIDS, own] {
            group.iter().for_each(|&(action, icon)| action_icon(ui, open.view, out, action, icon));
            ui.add_space(10.0);
        }
    });
    rest
}

/// In a corner of the picture, while a gizmo has a choice of axes.
pub(super) fn space(ui: &mut Ui, open: ClipView<'_>, picture: Rect, out: &mut Outbox) {
    if matches!(gizmo::tool(open), Tool::Move | Tool::Rotate) {
        let mut ui = ui.new_child(UiBuilder::new().id_salt("space").max_rect(picture.shrink(6.0)));
        let space = open.preferences.space();
        let (options, help) = (SPACES.map(|(it, label, _)| (it, label)), SPACES[space as usize].2);
        let picked = select(&mut ui, ("Gizmo space", help), None, &space, &options);
        out.prefer(open.preferences, |preferences| preferences.set_space(picked.unwrap_or(space)));
    }
}
