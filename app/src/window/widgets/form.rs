//! The parts that panels and dialogs are laid out with.

use egui::{Align, Align2, Color32, Label, Layout, RichText, Sense, Ui, UiBuilder, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_ERROR, ICON_INFO, ICON_WARNING};
use haymaker_core::problem::Severity;

use super::paint::Paint;
use super::text::Notes;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, CONTROL_HEIGHT};

const LABEL_WIDTH: f32 = 72.0;
const LEAST_FORM_WIDTH: f32 = 220.0;
const TOOLBAR_HEIGHT: f32 = 34.0;

/// A label, and beside it whatever `controls` adds.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    wide_row(ui, label, LABEL_WIDTH, controls)
}

/// A row whose label has this width.
pub(crate) fn wide_row<R>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    controls: impl FnOnce(&mut Ui) -> R,
) -> R {
    let layout = UiBuilder::new().id_salt(label).layout(Layout::left_to_right(Align::Center));
    let rect =
        egui::Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), CONTROL_HEIGHT));
    let inner = ui.scope_builder(layout.max_rect(rect), |ui| {
        let (place, _) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
        ui.painter().text_left(place.left_center(), label, theme::body(), COLOURS.muted);
        controls(ui)
    });
    inner.inner
}

/// The title of a section, with a remark at the far end.
pub(crate) fn heading(ui: &mut Ui, title: &str, remark: &str) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).font(theme::bold(13.5)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.remark(remark);
        });
    });
}

/// A line between two sections.
pub(crate) fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 9.0), Sense::hover());
    ui.painter().hline(ui.clip_rect().x_range(), rect.center().y + 2.0, (1.0, COLOURS.line));
}

/// The width that is left for a control, with `others` kept for what follows it.
pub(crate) fn width_beside(ui: &Ui, others: f32) -> f32 {
    (ui.available_width() - others).max(CONTROL_HEIGHT)
}

/// The body of a panel that is a form. It scrolls sideways if the panel is too narrow.
pub(crate) fn padded(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let is_too_narrow = ui.available_width() < LEAST_FORM_WIDTH;
    egui::ScrollArea::new([is_too_narrow, true]).auto_shrink(false).show(ui, |ui| {
        if is_too_narrow {
            ui.set_width(LEAST_FORM_WIDTH);
        }
        egui::Frame::new().inner_margin(egui::Margin::symmetric(12, 6)).show(ui, contents);
    });
}

/// A line to filter a list by.
pub(crate) fn filter_box(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> egui::Response {
    let edit =
        egui::TextEdit::singleline(text).hint_text(name).background_color(COLOURS.background);
    let edit = edit.align(Align2::LEFT_CENTER).margin(vec2(8.0, 2.0));
    ui.add_sized([width, CONTROL_HEIGHT], edit).accessible_name(name)
}

/// The strip of controls along the top of a panel. It scrolls sideways if the panel is too narrow.
pub(crate) fn toolbar(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), TOOLBAR_HEIGHT));
    ui.advance_cursor_after_rect(rect.with_max_y(rect.bottom() - ui.spacing().item_spacing.y));
    let mut strip =
        ui.new_child(UiBuilder::new().id_salt("toolbar").max_rect(rect.shrink2(vec2(8.0, 0.0))));
    strip.style_mut().always_scroll_the_only_direction = true;
    egui::ScrollArea::horizontal()
        .auto_shrink(false)
        .show(&mut strip, |ui| ui.horizontal_centered(controls));
}

/// Fills a panel that has nothing to show with what to do next.
pub(crate) fn empty_state(ui: &mut Ui, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let rect = ui.available_rect_before_wrap().shrink(14.0);
    let centred = UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center));
    ui.scope_builder(centred, |ui| {
        ui.add_space((rect.height() * 0.5 - 50.0).clamp(0.0, 160.0));
        ui.add(Label::new(RichText::new(text).color(COLOURS.muted)).wrap());
        ui.add_space(6.0);
        buttons(ui);
    });
}

pub(crate) fn severity_look(severity: Severity) -> (MaterialIcon, Color32) {
    match severity {
        Severity::Error => (ICON_ERROR, COLOURS.error),
        Severity::Warning => (ICON_WARNING, COLOURS.warning),
        _ => (ICON_INFO, COLOURS.muted),
    }
}

/// A list that keeps its height, however little it holds.
pub(crate) fn scrolling(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height)
}

/// A list that fills its panel, and lays out only the lines that are in sight.
pub(crate) fn rows<T>(ui: &mut Ui, items: &[T], mut show: impl FnMut(&mut Ui, &T)) {
    let list = egui::ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, CONTROL_HEIGHT, items.len(), |ui, shown| {
        items[shown].iter().for_each(|item| show(ui, item));
    });
}
