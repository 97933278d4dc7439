//! A field that shows a value, changes it when dragged, and takes text when clicked.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Color32, CornerRadius, CursorIcon, Galley, Id, Key, Modifiers, Rect, Role, Sense, TextEdit, Ui,
    WidgetInfo, pos2, vec2,
};

use haymaker_core::look::Catalog;

use super::completion::{assist, completions, item_completions, last_word};
use super::paint::Paint;
use super::search::{shortened, truncated};
use crate::colours::COLOURS;
use crate::window::base::Notice;
use crate::window::base::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::window::host::Outbox;
use crate::words;

pub(crate) struct Field<'a> {
    name: &'a str,
    text: String,
    width: f32,
    tooltip: &'a str,
    unit: &'a str,
    /// The value, and how much one point of dragging changes it.
    drag: Option<(f64, f64)>,
    accent: Option<Color32>,
    colour: Color32,
    is_prose: bool,
    completes: Completes<'a>,
}

#[derive(Clone, Copy)]
enum Completes<'a> {
    Nothing,
    Molang,
    Items(&'a Catalog),
}

pub(crate) enum FieldEvent<T> {
    /// The value that a drag has reached. It is sent for as long as the drag lasts.
    Dragged(f64),
    Entered(T),
}

/// The text so far, while it is being typed.
#[derive(Clone)]
struct Typing(String);

/// The unrounded value of a drag.
#[derive(Clone, Copy)]
struct Dragging(f64);

impl<'a> Field<'a> {
    pub(crate) fn new(name: &'a str, text: impl Into<String>, width: f32) -> Self {
        let (text, colour) = (text.into(), COLOURS.text);
        Self {
            name,
            text,
            width,
            tooltip: "",
            unit: "",
            drag: None,
            accent: None,
            colour,
            is_prose: false,
            completes: Completes::Nothing,
        }
    }

    pub(crate) fn tooltip(self, tooltip: &'a str) -> Self {
        Self { tooltip, ..self }
    }

    pub(crate) fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) fn draggable(self, value: f64, per_point: f64) -> Self {
        Self { drag: Some((value, per_point)), ..self }
    }

    pub(crate) fn colour(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    /// One axis of a key, which may also be an expression.
    pub(crate) fn axis(self, axis: usize) -> Self {
        Self { completes: Completes::Molang, ..self.accent(axis) }
    }

    /// An item's id.
    pub(crate) fn item(self, catalog: &'a Catalog) -> Self {
        Self { completes: Completes::Items(catalog), ..self.prose() }
    }

    pub(crate) fn accent(self, axis: usize) -> Self {
        Self { accent: Some(COLOURS.axes[axis]), ..self }
    }

    /// For names rather than numbers.
    pub(crate) fn prose(self) -> Self {
        Self { is_prose: true, ..self }
    }

    fn id(ui: &Ui, name: &str) -> Id {
        ui.scope_id().with(("field", name))
    }

    /// What has been typed so far into the field of this name.
    pub(crate) fn typed_text(ui: &Ui, name: &str) -> Option<String> {
        ui.data(|data| data.get_temp(Self::id(ui, name))).map(|Typing(text)| text)
    }

    /// Text counts when the field is left. Text that `parse` refuses never does.
    pub(crate) fn show<T>(
        self,
        ui: &mut Ui,
        out: &mut Outbox,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<FieldEvent<T>> {
        let id = Self::id(ui, self.name);
        let (_, rect) = ui.allocate_space(vec2(self.width, CONTROL_HEIGHT));
        let typed = Self::typed_text(ui, self.name);
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let event = if has_focus || typed.is_some() {
            self.show_typing(ui, rect, typed, out, parse).map(FieldEvent::Entered)
        } else {
            self.show_value(ui, rect, out).map(FieldEvent::Dragged)
        };
        if let Some(accent) = self.accent {
            let corners = CornerRadius { ne: 0, se: 0, ..RADIUS };
            ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), corners, accent);
        }
        event
    }

    fn font(&self) -> egui::FontId {
        if self.is_prose { theme::body() } else { theme::numbers() }
    }

    /// A number that is too long gives up decimals and then size, since a cut one cannot be read.
    /// Also returns whether anything is missing.
    fn fitted(&self, ui: &Ui, width: f32) -> (Arc<Galley>, bool) {
        let lay_out =
            |text: &str, font| truncated(ui, &format!("{text}{}", self.unit), width, font);
        let whole = lay_out(&self.text, self.font());
        let Some(number) = self.text.parse().ok().filter(|_| whole.elided && !self.is_prose) else {
            let is_cut = whole.elided;
            return (
                if is_cut && self.is_prose { shortened(ui, &self.text, width) } else { whole },
                is_cut,
            );
        };
        let tries = [(2, self.font()), (1, self.font()), (1, theme::small()), (0, theme::small())];
        let mut shorter = tries
            .into_iter()
            .map(|(decimals, font)| lay_out(&words::decimal(number, decimals), font));
        (shorter.find(|galley| !galley.elided).unwrap_or(whole), true)
    }

    fn show_value(&self, ui: &Ui, rect: Rect, out: &mut Outbox) -> Option<f64> {
        let id = Self::id(ui, self.name);
        let sense = if self.drag.is_some() { Sense::click_and_drag() } else { Sense::click() };
        let response = ui.interact(rect, id, sense);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.text.clone()),
            ..WidgetInfo::labeled(Role::TextInput, ui.is_enabled(), self.name)
        });
        ui.painter().rect_filled(rect, RADIUS, ui.style().interact(&response).weak_bg_fill);
        let inside = rect.shrink2(vec2(if self.accent.is_some() { 5.0 } else { 8.0 }, 0.0));
        let (galley, is_cut) = self.fitted(ui, inside.width());
        let left =
            if self.accent.is_some() { inside.right() - galley.size().x } else { inside.left() };

        ui.painter().line_left(pos2(left, rect.center().y), galley, self.colour);

        let response = response.on_hover_cursor(if self.drag.is_some() {
            CursorIcon::ResizeHorizontal
        } else {
            CursorIcon::Text
        });
        let response = response.on_hover_text(if is_cut {
            format!("{}\n{}", self.text, self.tooltip)
        } else {
            self.tooltip.to_owned()
        });
        if response.clicked() {
            // It counts as a text box from now on, so that a search box beside it leaves it the keyboard.
            select_text(ui, id, 0, self.text.chars().count());
            response.request_focus();
        }
        let (value, per_point) = self.drag?;
        if response.hovered() || response.dragged() {
            let text = "Drag to change · Shift for fine steps · Click to type, such as 0,25 or 90/2 · Esc to cancel";
            out.hint = Some(text);
        }
        if !super::is_dragging(&response) {
            return None;
        }
        let per_point = per_point * if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
        let so_far = ui.data(|data| data.get_temp(id)).filter(|_| !response.drag_started());
        let reached = so_far.map_or(value, |Dragging(reached)| reached)
            + f64::from(response.drag_delta().x) * per_point;
        ui.data_mut(|data| data.insert_temp(id, Dragging(reached)));
        Some((reached / per_point).round() * per_point)
    }

    fn show_typing<T>(
        &self,
        ui: &mut Ui,
        rect: Rect,
        typed: Option<String>,
        out: &mut Outbox,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let id = Self::id(ui, self.name);
        let mut text = typed.unwrap_or_else(|| {
            select_text(ui, id, 0, self.text.chars().count());
            self.text.clone()
        });
        let offers = match self.completes {
            Completes::Nothing => Vec::new(),
            Completes::Molang => completions(&text),
            Completes::Items(catalog) => item_completions(catalog, &text),
        };
        if let Some((name, _)) = offers
            .first()
            .filter(|_| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)))
        {
            self.complete(ui, &mut text, name);
        }
        let filter = egui::EventFilter {
            tab: !offers.is_empty(),
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        let edit = TextEdit::singleline(&mut text)
            .id(id)
            .font(self.font())
            .align(egui::Align2::LEFT_CENTER);
        let response = ui
            .place(rect, edit.margin(vec2(7.0, 2.0)).event_filter(filter))
            .accessible_name(self.name);
        out.hint = Some("Enter to accept · Tab to complete or go on · Esc to cancel");

        let result = parse(&text);
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let cause = result.as_ref().err().filter(|_| text != self.text);
        let picked = assist(&response, cause, &offers);
        if let Some(name) = picked {
            self.complete(ui, &mut text, name);
        }
        if picked.is_some() || (is_entered && cause.is_some()) {
            response.request_focus();
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            ui.data_mut(|data| data.insert_temp(id, Typing(text)));
            return None;
        }
        ui.data_mut(|data| data.remove::<Typing>(id));
        ui.ctx().request_repaint();
        if is_escaped || text == self.text {
            return None;
        }
        result
            .inspect_err(|cause| {
                out.push(Notice::refusal(format!("{} was not changed: {cause}", self.name)))
            })
            .ok()
    }

    fn complete(&self, ui: &Ui, text: &mut String, name: &str) {
        let is_whole = matches!(self.completes, Completes::Items(_));
        text.truncate(if is_whole { 0 } else { text.len() - last_word(text).len() });
        text.push_str(name);
        select_text(ui, Self::id(ui, self.name), text.chars().count(), text.chars().count());
    }
}

/// Selects a range of letters in a text field.
pub(crate) fn select_text(ui: &Ui, id: Id, from: usize, to: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
    state.store(ui.ctx(), id);
}
