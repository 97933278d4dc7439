//! Buttons, most of which run an action.

use egui::{Button, Color32, Response, RichText, Ui, Vec2, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::ICON_CHECK;

use super::choices::segmented;
use super::paint::Paint;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::window::host::{Outbox, View};
use crate::window::widgets;

pub(crate) fn icon_text(icon: MaterialIcon, size: f32) -> RichText {
    RichText::new(icon.codepoint).font(theme::icons(size))
}

/// A square button that is only a picture. When on it also has a filled ground.
pub(crate) fn icon_button(
    ui: &mut Ui,
    icon: MaterialIcon,
    name: &str,
    is_on: Option<bool>,
) -> Response {
    let (rect, response) = widgets::clickable(ui, Vec2::splat(CONTROL_HEIGHT), name);
    let fill = match is_on {
        Some(true) => COLOURS.control_chosen,
        _ if response.hovered() || response.has_focus() => COLOURS.control_hovered,
        _ => Color32::TRANSPARENT,
    };
    let colour = if is_on == Some(false) { COLOURS.muted } else { COLOURS.text };
    ui.painter().rect_filled(rect, RADIUS, fill);
    ui.painter().icon(rect.center(), icon, 17.0, colour);
    response
}

pub(crate) fn action_icon(
    ui: &mut Ui,
    view: View<'_>,
    out: &mut Outbox,
    action: Action,
    icon: MaterialIcon,
) {
    let button = |ui: &mut Ui| icon_button(ui, icon, action.label(), action.is_on(view));
    run_on_click(ui, view, out, action, button);
}

pub(crate) fn action_button(
    ui: &mut Ui,
    view: View<'_>,
    out: &mut Outbox,
    action: Action,
    label: &str,
) {
    run_on_click(ui, view, out, action, |ui| ui.button(label));
}

pub(crate) fn menu_item(ui: &mut Ui, view: View<'_>, out: &mut Outbox, action: Action) {
    let tick =
        if action.is_on(view) == Some(true) { COLOURS.selection } else { Color32::TRANSPARENT };
    let title = action.title(view);
    let shortcut = RichText::new(action.shortcut_text(view)).color(COLOURS.muted);
    let button =
        Button::new((icon_text(ICON_CHECK, 14.0).color(tick), title.as_str())).right_text(shortcut);
    run_on_click(ui, view, out, action, |ui| {
        ui.add(button.min_size(vec2(250.0, 0.0))).accessible_name(&title)
    });
}

/// For a menu item that is no action.
pub(crate) fn unticked(label: &str) -> Button<'_> {
    Button::new((icon_text(ICON_CHECK, 14.0).color(Color32::TRANSPARENT), label))
}

/// Indented like the menu items around it.
pub(crate) fn submenu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button((icon_text(ICON_CHECK, 14.0).color(Color32::TRANSPARENT), title), contents);
}

fn run_on_click(
    ui: &mut Ui,
    view: View<'_>,
    out: &mut Outbox,
    action: Action,
    button: impl FnOnce(&mut Ui) -> Response,
) {
    let response = ui.add_enabled(action.is_enabled(view), button);
    let tooltip = |ui: &mut Ui| drop(ui.label(action.tooltip(view)));
    if response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
        out.push(action);
    }
}

/// The one button that a screen is about.
pub(crate) fn primary_button(label: &str) -> Button<'static> {
    let text = RichText::new(label).font(theme::bold(13.0)).color(COLOURS.on_selection);
    Button::new(text).fill(COLOURS.selection)
}

/// A button with a tooltip. Returns whether it was clicked.
pub(crate) fn pressed(ui: &mut Ui, label: &str, help: &str) -> bool {
    ui.button(label).on_hover_text(help).clicked()
}

pub(crate) fn icon_pressed(ui: &mut Ui, icon: MaterialIcon, name: &str, help: &str) -> bool {
    icon_button(ui, icon, name, None).on_hover_text(help).clicked()
}

pub(crate) fn menu_items(ui: &mut Ui, view: View<'_>, out: &mut Outbox, actions: &[Action]) {
    actions.iter().for_each(|&action| menu_item(ui, view, out, action));
}

/// Actions of which one is on at a time, side by side.
pub(crate) fn action_segments(
    ui: &mut Ui,
    view: View<'_>,
    out: &mut Outbox,
    actions: &[Action],
    width: Option<f32>,
) {
    let tooltips = Vec::from_iter(actions.iter().map(|action| action.tooltip(view)));
    let options = actions.iter().zip(&tooltips).map(|(it, help)| (Some(*it), it.label(), &**help));
    let current = actions.iter().copied().find(|action| action.is_on(view) == Some(true));
    out.extend(segmented(ui, current, &Vec::from_iter(options), width).flatten());
}
