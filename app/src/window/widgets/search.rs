//! A fuzzy search over a list that is walked with the arrow keys.

use std::cmp::Reverse;
use std::sync::Arc;

use egui::{Align, Color32, Galley, Key, Modifiers, Rect, Response, TextEdit, Ui, pos2, vec2};
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::colours::COLOURS;
use crate::window::base::theme::{self, RADIUS};
use crate::window::widgets;

#[derive(Default)]
pub(crate) struct Search {
    pub(crate) query: String,
    /// The index of the highlighted match.
    pub(crate) cursor: usize,
    /// Whether the list should scroll to the cursor in this frame.
    has_moved: bool,
    /// A new dialog takes some frames to find its size, and the list scrolls to the cursor in those too.
    first_frames: u8,
    /// Made when first needed, as it sets aside some 135 kB.
    matcher: Option<Box<Matcher>>,
}

impl Search {
    /// With one line highlighted and scrolled to.
    pub(crate) fn at(cursor: usize) -> Self {
        Self { cursor, first_frames: 3, ..Self::default() }
    }
    /// The search box. It has the keyboard unless another field has taken it.
    pub(crate) fn show(&mut self, ui: &mut Ui, name: &str) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up) = (presses(Key::ArrowDown), presses(Key::ArrowUp));
        self.cursor = (self.cursor + down).saturating_sub(up);
        let edit =
            TextEdit::singleline(&mut self.query).hint_text(name).desired_width(f32::INFINITY);
        let response = ui.add(edit.margin(vec2(9.0, 6.0)).return_key(None)).accessible_name(name);
        if ui.is_enabled() && !ui.ctx().text_edit_focused() {
            response.request_focus();
        }
        self.cursor = if response.changed() { 0 } else { self.cursor };
        self.has_moved = down + up > 0 || response.changed() || self.first_frames > 0;
        self.first_frames = self.first_frames.saturating_sub(1);
    }

    /// The items that match, best first. `texts` gives an item's names, one a line, and more words that it may
    /// be found by. With no query, all items keep their order.
    pub(crate) fn matches<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        texts: impl Fn(&T) -> [String; 2],
    ) -> Vec<T> {
        let pattern = Pattern::parse(&self.query, CaseMatching::Ignore, Normalization::Smart);
        let (matcher, mut letters, query) =
            (self.matcher.get_or_insert_default(), Vec::new(), self.query.trim().to_lowercase());
        let mut score = |item: &T| {
            let [name, more] = texts(item);
            let by_name = name
                .lines()
                .filter_map(|line| pattern.score(Utf32Str::new(line, &mut letters), matcher))
                .max();
            let has_words = |text: String| query.split(' ').all(|word| text.contains(word));
            let score = by_name.or_else(|| has_words(more.to_lowercase()).then_some(0))?;
            // Of two that match alike, the shorter is more likely the one that is meant.
            Some(Reverse((2 * score as usize).saturating_sub(name.len())))
        };
        let mut scored: Vec<_> =
            items.into_iter().filter_map(|item| Some((score(&item)?, item))).collect();
        scored.sort_by_key(|(score, _)| *score);
        scored.into_iter().map(|(_, item)| item).collect()
    }

    /// One line of the list. A click moves the cursor to it.
    pub(crate) fn row(&mut self, ui: &mut Ui, index: usize, label: &str, remark: &str) -> Response {
        let response = plain_row(ui, label, remark, index == self.cursor);
        if index == self.cursor && self.has_moved {
            response.scroll_to_me(Some(Align::Center));
        }
        if response.clicked() {
            self.cursor = index;
        }
        response
    }

    pub(crate) fn keep_cursor_within(&mut self, count: usize) {
        self.cursor = self.cursor.min(count.saturating_sub(1));
    }
}

pub(crate) fn plain_row(ui: &mut Ui, label: &str, remark: &str, is_chosen: bool) -> Response {
    list_row(ui, label, (remark, COLOURS.muted), 8.0, is_chosen)
}

/// A line of a list, with a remark at its far end. Text that does not fit is cut short.
pub(crate) fn list_row(
    ui: &mut Ui,
    label: &str,
    (remark, colour): (&str, Color32),
    indent: f32,
    is_chosen: bool,
) -> Response {
    let (rect, response) =
        widgets::clickable(ui, vec2(ui.available_width(), theme::CONTROL_HEIGHT), label);
    if is_chosen {
        ui.painter().rect_filled(rect, RADIUS, COLOURS.selection.gamma_multiply(0.17));
        let accent = Rect::from_center_size(rect.left_center() + vec2(1.5, 0.0), vec2(3.0, 14.0));
        ui.painter().rect_filled(accent, 2, COLOURS.selection);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, COLOURS.control);
    }
    // A quiet remark gives way to the name. One in a colour is a warning, and stays.
    let spare =
        rect.width() - indent - 14.0 - truncated(ui, label, f32::INFINITY, theme::body()).size().x;
    let mut remark = truncated(ui, remark, rect.width() * 0.5, theme::small());
    if colour == COLOURS.muted && remark.size().x > spare {
        remark = truncated(ui, "", 0.0, theme::small());
    }
    let room = rect.width() - indent - remark.size().x - 14.0;
    let label = shortened(ui, label, room);
    let at = |x, galley: &Galley| pos2(x, rect.center().y - galley.size().y / 2.0);
    ui.painter().galley(at(rect.right() - 7.0 - remark.size().x, &remark), remark, colour);
    ui.painter().galley(at(rect.left() + indent, &label), label, COLOURS.text);
    response
}

/// One line of text that is cut at its end if it is too wide.
pub(crate) fn truncated(ui: &Ui, text: &str, width: f32, font: egui::FontId) -> Arc<Galley> {
    egui::WidgetText::from(text).into_galley(ui, Some(egui::TextWrapMode::Truncate), width, font)
}

/// Names in a list mostly differ at their ends, so it is the middle that goes.
pub(crate) fn shortened(ui: &Ui, name: &str, width: f32) -> Arc<Galley> {
    let letters: Vec<_> = name.chars().collect();
    let mut galley = truncated(ui, name, width, theme::body());
    let mut kept = galley.rows.first().map_or(0, |row| row.glyphs.len()).min(letters.len());
    while galley.elided && kept > 4 {
        kept -= 1;
        let (start, end) = (&letters[..kept / 4], &letters[letters.len() - (kept - kept / 4)..]);
        let text: String = start.iter().chain(&['…']).chain(end).collect();
        galley = truncated(ui, &text, width, theme::body());
    }
    galley
}
