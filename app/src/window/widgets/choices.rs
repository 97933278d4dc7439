//! Picking one of several.

use egui::{
    Color32, Event, Id, Key, Modifiers, Popup, PopupCloseBehavior, Rect, Response, Role,
    ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2,
};
use egui_material_icons::icons::ICON_KEYBOARD_ARROW_DOWN;

use super::paint::Paint;
use super::search::truncated;
use super::text::Notes;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, CONTROL_HEIGHT, RADIUS};

/// As a width: all that is left of the line.
pub(crate) const FILL: Option<f32> = Some(f32::INFINITY);
const PADDING: f32 = 9.0;

/// All options side by side, each a value, its label and its tooltip. Returns the one just picked.
/// With no `width` they take the room that their labels need.
pub(crate) fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    options: &[(T, &str, &str)],
    width: Option<f32>,
) -> Option<T> {
    let width = width.map(|width| if width.is_finite() { width } else { ui.available_width() });
    let measure = |label: &str| {
        ui.painter().layout_no_wrap(label.to_owned(), theme::body(), COLOURS.text).size().x
    };
    let widths: Vec<_> =
        options.iter().map(|(_, label, _)| measure(label) + 2.0 * PADDING).collect();
    let natural: f32 = widths.iter().sum();
    let (rect, _) =
        ui.allocate_exact_size(vec2(width.unwrap_or(natural), CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect_filled(rect, RADIUS, COLOURS.background);

    let (mut left, mut picked) = (rect.left(), None);
    for (&(value, label, tooltip), own) in options.iter().zip(widths) {
        let right = left + own + (rect.width() - natural) / options.len() as f32;
        let part =
            Rect::from_x_y_ranges(std::mem::replace(&mut left, right)..=right, rect.y_range());
        let response = ui.interact(part, ui.scope_id().with(("segment", label)), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), value == current, label)
        });
        let is_lit = value == current || response.hovered() || response.has_focus();
        let fill = if value == current { COLOURS.control_chosen } else { Color32::TRANSPARENT };
        ui.painter().rect_filled(part.shrink(1.0), RADIUS, fill);
        let ink = if is_lit { COLOURS.text } else { COLOURS.muted };
        ui.painter().text_centred(part.center(), label, theme::body(), ink);
        if response.on_hover_text(tooltip).clicked() && value != current {
            picked = Some(value);
        }
    }
    picked
}

/// A button that shows `text` and opens a list. With no `width` it takes the room that it needs.
pub(crate) fn dropdown(
    ui: &mut Ui,
    name: &str,
    text: &str,
    width: Option<f32>,
    list: impl FnOnce(&mut Ui),
) -> Response {
    let response = dropdown_button(ui, name, text, width);
    let popup =
        Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(3.0);
    popup.show(|ui| {
        // A dialog that is clicked comes to the front too, and would cover its own list.
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_min_width(response.rect.width());
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let typed = typed_into(ui, response.id, response.clicked());
        if !typed.is_empty() {
            ui.line_in(COLOURS.selection, format!("Find: {typed}"));
        }
        let filter = Filter { typed: typed.to_lowercase(), has_match: false };
        ui.data_mut(|data| data.insert_temp(Id::NULL, filter));
        ScrollArea::vertical().max_height(ui.spacing().combo_height).show(ui, list);
        ui.data_mut(|data| data.remove::<Filter>(Id::NULL));
    });
    response
}

/// What narrows the list that is being drawn.
#[derive(Clone, Default)]
struct Filter {
    typed: String,
    has_match: bool,
}

/// All that has been typed since a list was opened, unless a field in it has the keyboard.
fn typed_into(ui: &Ui, list: Id, is_new: bool) -> String {
    let mut typed: String =
        ui.data(|data| data.get_temp(list)).filter(|_| !is_new).unwrap_or_default();
    if !ui.ctx().text_edit_focused() {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) => typed.push_str(&text),
                Event::Key { key: Key::Backspace, pressed: true, .. } => _ = typed.pop(),
                _ => {}
            }
        }
    }
    ui.data_mut(|data| data.insert_temp(list, typed.clone()));
    typed
}

/// One line of a dropdown's list. Picking it closes the list. Enter picks the first that has what was typed.
pub(crate) fn choice(ui: &mut Ui, is_current: bool, label: &str) -> bool {
    let Filter { typed, has_match } = ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    let (is_filtered, text) = (!typed.is_empty(), label.to_lowercase());
    if !typed.split(' ').all(|word| text.contains(word)) {
        return false;
    }
    let is_first = is_filtered && !has_match;
    if is_first {
        ui.data_mut(|data| data.insert_temp(Id::NULL, Filter { typed, has_match: true }));
    }
    let is_picked =
        ui.selectable_label(if is_filtered { is_first } else { is_current }, label).clicked()
            || (is_first && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)));
    if is_picked {
        ui.close();
    }
    is_picked
}

/// A button that looks like a dropdown, for a choice that needs more than a list.
pub(crate) fn dropdown_button(ui: &mut Ui, name: &str, text: &str, width: Option<f32>) -> Response {
    const ARROW: f32 = 22.0;
    let width = width.map(|width| if width.is_finite() { width } else { ui.available_width() });
    let room = width.map_or(f32::INFINITY, |width| width - PADDING - ARROW);
    let galley = truncated(ui, text, room, theme::body());
    let size = vec2(width.unwrap_or(galley.size().x + PADDING + ARROW), CONTROL_HEIGHT);
    let (_, rect) = ui.allocate_space(size);
    let response = ui.interact(rect, ui.scope_id().with(("dropdown", name)), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(text.to_owned()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });

    let painter = ui.painter();
    painter.rect_filled(rect, RADIUS, ui.style().interact(&response).weak_bg_fill);
    painter.line_left(pos2(rect.left() + PADDING, rect.center().y), galley, COLOURS.text);
    let arrow = pos2(rect.right() - ARROW / 2.0, rect.center().y);
    painter.icon(arrow, ICON_KEYBOARD_ARROW_DOWN, 16.0, COLOURS.muted);
    response
}

/// Like [`segmented`], and keeps what is picked.
pub(crate) fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: &[(T, &str, &str)],
    width: Option<f32>,
) {
    *value = segmented(ui, *value, options, width).unwrap_or(*value);
}

/// A dropdown of values with their labels. Returns the one just picked.
pub(crate) fn select<T: PartialEq + Clone>(
    ui: &mut Ui,
    (name, help): (&str, &str),
    width: Option<f32>,
    current: &T,
    options: &[(T, &str)],
) -> Option<T> {
    let text = options.iter().find(|(value, _)| value == current).map_or("", |(_, label)| label);
    let mut picked = None;
    let list = |ui: &mut Ui| {
        for (value, label) in options {
            if choice(ui, value == current, label) && value != current {
                picked = Some(value.clone());
            }
        }
    };
    dropdown(ui, name, text, width, list).on_hover_text(help);
    picked
}
