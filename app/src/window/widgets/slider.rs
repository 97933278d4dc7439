//! A slider that fills its line, with its label and its value inside.

use std::ops::RangeInclusive;

use egui::{CursorIcon, Rangef, Rect, Response, Sense, Ui, vec2};

use super::paint::Paint;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::window::widgets;

/// This many points from its origin, it is on it.
const DETENT: f32 = 3.0;

pub(crate) struct Slider<'a> {
    pub(crate) label: &'a str,
    pub(crate) help: &'a str,
    pub(crate) range: RangeInclusive<f32>,
    /// The value that its bar grows from.
    pub(crate) origin: f32,
    pub(crate) step: f32,
    pub(crate) reading: fn(f32) -> String,
}

impl Slider<'_> {
    /// The response has changed for as long as the pointer sets the value, and in the frame that ends that.
    pub(crate) fn show(&self, ui: &mut Ui, value: &mut f32) -> Response {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CONTROL_HEIGHT));
        let mut response = widgets::area(ui, rect, self.label, Sense::CLICK | Sense::DRAG);
        let across = rect.x_range().shrink(4.0);
        let x = |value: f32| egui::remap_clamp(value, self.range.clone(), across);
        let is_set = widgets::is_dragging(&response) || response.clicked();
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_set) {
            let reached = egui::remap_clamp(pointer.x, across, self.range.clone());
            let is_home = (pointer.x - x(self.origin)).abs() <= DETENT;
            *value = if is_home { self.origin } else { (reached / self.step).round() * self.step };
            response.mark_changed();
        }

        let painter = ui.painter();
        painter.rect_filled(rect, RADIUS, ui.style().interact(&response).weak_bg_fill);
        let filled = Rangef::new(x(self.origin), x(*value)).as_positive();
        let bar = Rect::from_x_y_ranges(filled, rect.y_range());
        painter.rect_filled(bar, 0, COLOURS.selection.gamma_multiply(0.25));
        let line = rect.bottom() - 2.5;
        painter.hline(across, line, (1.0, COLOURS.faint));
        let knob = Rect::from_center_size(egui::pos2(x(*value), line), vec2(8.0, 5.0));
        painter.rect_filled(knob, 2, COLOURS.selection);
        let [left, right] =
            [rect.left_center() + vec2(8.0, -1.5), rect.right_center() - vec2(8.0, 1.5)];
        painter.text_left(left, self.label, theme::body(), COLOURS.text);
        let ink = if *value == self.origin { COLOURS.muted } else { COLOURS.text };
        painter.text_right(right, &(self.reading)(*value), theme::numbers(), ink);
        response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).on_hover_text(self.help)
    }
}
