//! The controls that panels and dialogs share.

mod buttons;
mod choices;
mod completion;
mod diff;
mod field;
mod form;
mod memo;
mod numbers;
mod search;
mod typed;

pub(crate) use buttons::{
    action_button, action_icon, icon_button, icon_text, menu_item, primary_button, submenu,
};
pub(crate) use choices::{choice, dropdown, dropdown_button, segmented};
pub(crate) use completion::{assist, complete, completions, cursor_in, last_word};
pub(crate) use diff::Diff;
pub(crate) use field::{Field, FieldEvent, select_text};
pub(crate) use form::{
    empty_state, filter_box, heading, note, padded, row, rule, toolbar, wide_row, width_beside,
};
pub(crate) use memo::Memo;
pub(crate) use numbers::Numbers;
pub(crate) use search::{Search, list_row, shortened, truncated};
pub(crate) use typed::{parse_axis, parse_number, parse_time};

use egui::{Response, Role, WidgetInfo};

/// Names something that is painted by hand, for screen readers and for tests.
pub(crate) fn name(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), name));
}

/// Whether a drag with the main button is under way, or is ending in this frame.
pub(crate) fn is_dragging(response: &Response) -> bool {
    response.dragged_by(egui::PointerButton::Primary)
        || response.drag_stopped_by(egui::PointerButton::Primary)
}
