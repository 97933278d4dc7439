//! What the window shows when no pack is open.

use egui::{Align2, Rect, RichText, Sense, StrokeKind, Ui, UiBuilder, pos2, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_FACT_CHECK, ICON_GESTURE, ICON_SWORDS};
use haymaker_core::template::Template;

use crate::colours::COLOURS;
use crate::window::base::{Action, theme};
use crate::window::host::{Command, Destination, Outbox, Request, View};
use crate::window::widgets::{self, Notes, Paint, looping_shot, plain_row, with_a_sword};

const WIDTH: f32 = 860.0;
const HEIGHT: f32 = 500.0;
/// A moment of the first template's first clip.
const PICTURE_AT: f64 = 0.2;
const OTHER_WAYS: [[(Action, &str); 3]; 2] = [
    [
        (Action::OpenFolder, "Open a folder"),
        (Action::OpenFile, "Open a file"),
        (Action::OpenStarter, "Starter pack"),
    ],
    [
        (Action::NewPack, "New pack"),
        (Action::NewEmote, "New emote"),
        (Action::OpenSample, "Sample pack"),
    ],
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
        jobs(ui, view, out);
        ui.add_space(10.0);
        let size = vec2((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0, 32.0);
        for line in OTHER_WAYS {
            ui.horizontal(|ui| {
                for (action, label) in line {
                    let button = ui.add_sized(size, egui::Button::new(label));
                    out.extend(
                        button.on_hover_text(action.tooltip(view)).clicked().then_some(action),
                    );
                }
            });
        }
        ui.add_space(10.0);
        ui.note("Or drop a pack's folder, a zip, a jar or a clip file on this window");
    });
    ui.scope_builder(UiBuilder::new().max_rect(right), |ui| {
        let (picture, _) =
            ui.allocate_exact_size(vec2(right.width(), right.width() * 9.0 / 16.0), Sense::hover());
        if let Some(clip) = Template::all().flat_map(Template::clips).next() {
            let shot = looping_shot(clip, &with_a_sword(Some(clip), view), PICTURE_AT, view);
            view.pictures.paint(ui, picture, "start", shot, 8);
        }
        ui.add_space(14.0);
        recent(ui, view, out);
    });
}

/// What people come for.
fn jobs(ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
    let blank = |first| Command::from(Request::Leave(Destination::Blank(first)));
    let (first, about) = if view.settings.recent.is_empty() {
        (Action::Tour, "A short tour: draw a swing, and put it in your game")
    } else {
        (Action::NewFromTemplate, "Start a new pack from a template, or from nothing")
    };
    let fitting = "Make its weapons and tools sit right in the hand";
    let checking = "Find and fix what the game would drop in silence";
    for (icon, title, detail, command) in [
        (ICON_GESTURE, "Make an animation", about, blank(first)),
        (ICON_SWORDS, "Fit a mod's items", fitting, blank(Action::FitMod)),
        (ICON_FACT_CHECK, "Check a pack", checking, Action::CheckPack.into()),
    ] {
        out.extend(card(ui, icon, title, detail).clicked().then_some(command));
    }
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
