//! What all dialogs are built from.

use std::path::PathBuf;

use egui::{Align, Key, Layout, RichText, TextEdit, Ui, vec2};

use super::buttons::{pressed, primary_button};
use super::text::Notes;
use crate::colours::COLOURS;
use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::host::{Browse, Command, Outbox, Request};
use crate::window::widgets;
use crate::words;

pub(crate) fn title(ui: &mut Ui, text: &str, width: f32) {
    ui.set_width(width);
    ui.label(RichText::new(text).heading());
}

/// A line of text. With `leads`, it has the keyboard, and all its text selected, to begin with.
pub(crate) fn text_box(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    width: f32,
    leads: bool,
) -> bool {
    let id = ui.scope_id().with(name);
    if leads
        && ui.memory(|memory| memory.focused().is_none())
        && !egui::Popup::is_any_open(ui.ctx())
    {
        ui.memory_mut(|memory| memory.request_focus(id));
        widgets::select_text(ui, id, 0, text.chars().count());
    }
    let edit =
        TextEdit::singleline(text).id(id).align(egui::Align2::LEFT_CENTER).margin(vec2(8.0, 2.0));
    let response =
        ui.add_sized([width, CONTROL_HEIGHT], edit.return_key(None)).accessible_name(name);
    // Who comes by Tab means to replace the text.
    if response.gained_focus()
        && !ui.input(|input| input.pointer.any_down() || input.pointer.any_click())
    {
        widgets::select_text(ui, id, 0, text.chars().count());
    }
    response.changed()
}

/// A path with a Browse button. Returns whether it was changed by typing.
pub(crate) fn path_row(
    ui: &mut Ui,
    label: &str,
    path: &mut String,
    (browse, leads): (Browse, bool),
    out: &mut Outbox,
) -> bool {
    widgets::row(ui, label, |ui| {
        let is_changed = text_box(ui, label, path, widgets::width_beside(ui, 84.0), leads);
        if pressed(ui, "Browse…", "Choose in the system's file dialog") {
            out.push(Request::Browse(browse));
        }
        is_changed
    })
}

/// A path as people paste it: perhaps in quotes, perhaps from `~`.
pub(crate) fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches('"');
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.or_else(|| std::path::absolute(text).ok())
}

pub(crate) fn failure(ui: &mut Ui, cause: Option<&String>) {
    if let Some(cause) = cause {
        egui::ScrollArea::vertical()
            .id_salt("failure")
            .max_height(160.0)
            .show(ui, |ui| ui.note_in(COLOURS.error, words::prose(cause)));
    }
}

/// Cancel, and the main button, which Enter also presses. Returns whether that was pressed.
pub(crate) fn buttons(ui: &mut Ui, main: &str, is_ready: bool, out: &mut Outbox) -> bool {
    button_row(ui, |ui| {
        let is_pressed = main_button(ui, main, is_ready);
        cancel_button(ui, out);
        is_pressed
    })
}

pub(crate) fn cancel_button(ui: &mut Ui, out: &mut Outbox) {
    if pressed(ui, "Cancel", "Close this and change nothing  (Esc)") {
        out.push(Command::CloseDialog);
    }
}

/// Buttons are added from the right.
pub(crate) fn button_row<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(4.0);
    let size = vec2(ui.available_width(), 28.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 6.0);
        add(ui)
    });
    row.inner
}

pub(crate) fn main_button(ui: &mut Ui, label: &str, is_ready: bool) -> bool {
    let response =
        ui.add_enabled(is_ready, primary_button(label)).on_hover_text(format!("{label}  (Enter)"));
    // Enter on another button is for that button.
    let is_elsewhere =
        ui.memory(|memory| memory.focused().is_some()) && !ui.ctx().text_edit_focused();
    let is_entered = !is_elsewhere
        && !egui::Popup::is_any_open(ui.ctx())
        && ui.input(|input| input.key_pressed(Key::Enter));
    response.clicked() || (is_ready && is_entered)
}
