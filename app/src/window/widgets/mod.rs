//! The controls that panels and dialogs share.

mod buttons;
mod choices;
pub(crate) mod compatibility;
mod completion;
mod definition_form;
mod diff;
pub(crate) mod eases;
mod field;
mod flaws;
mod form;
mod game_input;
pub(crate) mod gizmo;
mod gizmo_drag;
mod glyph;
mod item_chooser;
mod item_grid;
mod item_picker;
mod kinds;
mod link_banner;
mod memo;
mod message;
mod numbers;
mod paint;
pub(crate) mod parts;
mod path_dialog;
mod previews;
pub(crate) mod projection;
mod prompt;
mod review;
mod rule_form;
mod search;
mod slider;
mod text;
mod typed;
mod waveform;

use egui::{Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo};

pub(crate) use buttons::{
    action_button, action_icon, action_segments, icon_button, icon_pressed, icon_text, menu_item,
    menu_items, pressed, primary_button, submenu, unticked,
};
pub(crate) use choices::{FILL, choice, choose, dropdown, dropdown_button, segmented, select};
pub(crate) use completion::{assist, complete, completions, cursor_in, last_word};
pub(crate) use definition_form::definition_form;
pub(crate) use diff::Diff;
pub(crate) use eases::KEYS_EXAMINED;
pub(crate) use field::{Field, FieldEvent, select_text};
pub(crate) use flaws::{flaw_card, flaws_in};
pub(crate) use form::{
    empty_state, filter_box, heading, padded, row, rows, rule, scrolling, severity_look, toolbar,
    wide_row, width_beside,
};
pub(crate) use game_input::GameInput;
pub(crate) use gizmo::{Gizmo, Motion, Part, Shapes};
pub(crate) use gizmo_drag::{FINE, GizmoDrag};
pub(crate) use glyph::Glyph;
pub(crate) use item_chooser::{ItemChooser, flag_doubt, flag_lacking, item_button, item_field};
pub(crate) use item_grid::{HAND_ASPECT, ItemGrid, ItemPicture, ItemTile, TileClick, item_in_hand};
pub(crate) use item_picker::ItemPicker;
pub(crate) use kinds::kind_rows;
pub(crate) use link_banner::link_banner;
pub(crate) use memo::{ByAddress, Memo};
pub(crate) use message::Message;
pub(crate) use numbers::Numbers;
pub(crate) use paint::{Paint, tell};
pub(crate) use path_dialog::PathDialog;
pub(crate) use previews::{looping_preview, looping_shot, of_pose, shot_in_turn, with_a_sword};
pub(crate) use projection::{Projection, steer};
pub(crate) use prompt::Prompt;
pub(crate) use review::{PREPARING, Review};
pub(crate) use rule_form::{RuleForm, RuleSlot, actions_of, add_rules, offer_hidden, target_rows};
pub(crate) use search::{Search, list_row, plain_row, shortened, truncated};
pub(crate) use slider::Slider;
pub(crate) use text::Notes;
pub(crate) use typed::{parse_axis, parse_number, parse_time};
pub(crate) use waveform::paint_waveform;

/// Names something that is painted by hand, for screen readers and for tests.
pub(crate) fn name(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), name));
}

/// Whether a drag with the main button is under way, or is ending in this frame.
pub(crate) fn is_dragging(response: &Response) -> bool {
    response.dragged_by(egui::PointerButton::Primary)
        || response.drag_stopped_by(egui::PointerButton::Primary)
}

/// A part of the window that is painted by hand. Its name has to be the only one of its kind in `ui`.
pub(crate) fn area(ui: &Ui, rect: Rect, label: &str, sense: Sense) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(label), sense);
    name(&response, label);
    response
}

/// Room for a button that is painted by hand.
pub(crate) fn clickable(ui: &mut Ui, size: Vec2, label: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    name(&response, label);
    (rect, response)
}
