//! What the window shows when no pack is open.

use egui::{Align2, Rect, RichText, Sense, StrokeKind, Ui, UiBuilder, pos2, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{
    ICON_ADD, ICON_EMOJI_PEOPLE, ICON_FOLDER_OPEN, ICON_FOLDER_ZIP, ICON_PLAY_ARROW,
};
use glam::vec3;
use haymaker_core::clip::{Convention, Pose};
use haymaker_core::skeleton::{Bone, Channel};

use crate::colours::COLOURS;
use crate::window::base::{Action, theme};
use crate::window::host::{Destination, Outbox, Request, View};
use crate::window::widgets::{self, Notes, Paint, of_pose, plain_row};

const WIDTH: f32 = 860.0;
const HEIGHT: f32 = 500.0;
const CHOICES: [(Action, MaterialIcon, &str); 5] = [
    (Action::NewPack, ICON_ADD, "New pack"),
    (Action::NewEmote, ICON_EMOJI_PEOPLE, "New emote"),
    (Action::OpenFolder, ICON_FOLDER_OPEN, "Open a folder"),
    (Action::OpenFile, ICON_FOLDER_ZIP, "Open a file"),
    (Action::OpenSample, ICON_PLAY_ARROW, "Sample pack"),
];

pub(crate) fn start_screen(ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
    let screen = ui.max_rect();
    ui.painter().rect_filled(screen, 0, COLOURS.background);
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let stroke = (2.0, COLOURS.selection);
        ui.painter().rect_stroke(screen.shrink(10.0), 10, stroke, StrokeKind::Inside);
    }
    let rect = Rect::from_center_size(screen.center(), vec2(WIDTH, HEIGHT).min(screen.size()));
    let (left, right) = rect.split_left_right_at_fraction(0.53);

    ui.scope_builder(UiBuilder::new().max_rect(left.with_max_x(left.right() - 36.0)), |ui| {
        ui.label(RichText::new("Haymaker").font(theme::bold(40.0)));
        ui.label(
            RichText::new("First-person animation for Punchy! packs")
                .size(15.0)
                .color(COLOURS.muted),
        );
        ui.add_space(30.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        for (action, icon, title) in CHOICES {
            if card(ui, icon, title, action.help()).on_hover_text(action.tooltip(view)).clicked() {
                out.push(action);
            }
        }
        ui.add_space(10.0);
        ui.note("Or drop a pack's folder, a zip, a jar or a clip file on this window");
    });
    ui.scope_builder(UiBuilder::new().max_rect(right), |ui| {
        let (picture, _) =
            ui.allocate_exact_size(vec2(right.width(), right.width() * 9.0 / 16.0), Sense::hover());
        view.pictures.paint(ui, picture, "start", of_pose(start_screen_pose(), view), 8);
        ui.add_space(14.0);
        recent(ui, view, out);
    });
}

fn card(ui: &mut Ui, icon: MaterialIcon, title: &str, detail: &str) -> egui::Response {
    let (rect, response) = widgets::clickable(ui, vec2(ui.available_width(), 60.0), title);
    let is_lit = response.hovered() || response.has_focus();
    let painter = ui.painter();
    painter.rect_filled(rect, 8, if is_lit { COLOURS.control } else { COLOURS.panel });
    painter.icon(pos2(rect.left() + 30.0, rect.center().y), icon, 24.0, COLOURS.selection);
    let above = rect.left_center() + vec2(58.0, -1.0);
    painter.text(above, Align2::LEFT_BOTTOM, title, theme::bold(14.5), COLOURS.text);
    let below = rect.left_center() + vec2(58.0, 3.0);
    painter.text(below, Align2::LEFT_TOP, detail, theme::small(), COLOURS.muted);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn recent(ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
    ui.label(RichText::new("Recent packs").font(theme::bold(13.5)));
    ui.spacing_mut().item_spacing.y = 2.0;
    if view.settings.recent.is_empty() {
        ui.note("The packs that you open will be listed here");
    }
    for path in &view.settings.recent {
        let [name, folder] = [Some(path.as_path()), path.parent()].map(|path| {
            path.and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy()
        });
        if plain_row(ui, &name, &folder, false).on_hover_text(path.display().to_string()).clicked()
        {
            out.push(Request::Leave(Destination::path(path.clone())));
        }
    }
}

fn start_screen_pose() -> Pose {
    let mut pose = Pose::rest(Convention::V2);
    pose[Bone::RightArm.track(Channel::Rotation)] = vec3(-4.0, -18.0, 28.0);
    pose[Bone::RightArm.track(Channel::Position)] = vec3(3.0, 4.0, -2.0);
    pose
}
