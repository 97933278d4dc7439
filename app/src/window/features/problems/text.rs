//! A file of the pack as text, which is checked as it is typed.

use std::ops::Range;
use std::sync::Arc;

use egui::text::CCursor;
use egui::widgets::text_edit::TextEditOutput;
use egui::{Align, Frame, Margin, Rect, ScrollArea, TextEdit, Ui, pos2, vec2};
use haymaker_core::check::Finding;
use haymaker_core::edit::StateId;
use haymaker_core::pack::PackPath;

use super::colouring;
use super::excerpt::Excerpt;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::{self, CONTROL_HEIGHT};
use crate::window::host::{Outbox, PackView, go_to};
use crate::window::session::{Edit, Navigation, Session, TextSpot};
use crate::window::widgets::{
    self, Paint, action_button, choice, dropdown, empty_state, list_row, severity_look, toolbar,
};
use crate::words;

const GUTTER: i8 = 52;
const MAX_LISTED: usize = 3;

#[derive(Default)]
pub(crate) struct TextPanel {
    page: Option<Page>,
}

struct Page {
    spot: Arc<TextSpot>,
    /// The state in which the excerpt was last compared with the pack.
    state: StateId,
    excerpt: Excerpt,
    /// The bytes to select and scroll to in this frame.
    goal: Option<Range<usize>>,
    /// Until the text has the keyboard, which a dialog that is just closing can keep from it.
    wants_focus: bool,
    /// The letter that the cursor was last at.
    cursor: usize,
}

impl TextPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let PackView { view, session } = pack;
        self.follow(session);
        toolbar(ui, |ui| {
            let shown = self.page.as_ref().map(|page| &page.spot.file);
            file_picker(ui, shown, session, out);
            self.page.iter().for_each(|page| page.paging(ui, out));
        });
        let Some(page) = &mut self.page else {
            return empty_state(ui, "Choose a file above, or click a problem", |ui| {
                action_button(ui, view, out, Action::ShowText, "Show the open clip");
            });
        };
        let all = session.checked.iter().flat_map(|checked| checked.serious());
        let findings: Vec<_> = all.filter(|it| it.file == page.spot.file.as_str()).collect();
        let strip = egui::Panel::bottom(ui.scope_id().with("findings")).resizable(false);
        strip
            .frame(Frame::new().inner_margin(4))
            .show(ui, |ui| verdict(ui, &findings, session, out));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, COLOURS.canvas);
        // Until the check has caught up, its places are those of other text.
        let marked = if session.current_check().is_some() { &findings[..] } else { &[] };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| page.editor(ui, marked, out));
    }

    /// Goes where it was last sent, and takes in what was changed elsewhere.
    fn follow(&mut self, session: &Session) {
        let (Some(spot), state) = (&session.text_spot, session.packs.state) else { return };
        let page = self.page.take().filter(|page| Arc::ptr_eq(&page.spot, spot));
        if page.as_ref().is_some_and(|page| page.state == state) {
            self.page = page;
            return;
        }
        let Some(Ok(file)) = session.packs.pack().content(&spot.file).map(|blob| blob.read())
        else {
            return;
        };
        self.page = Some(match page {
            Some(page) if *page.excerpt.file() == file => Page { state, ..page },
            Some(page) => {
                let offset = page.excerpt.offset_of(page.cursor);
                Page { state, excerpt: Excerpt::around(file, offset), ..page }
            }
            None => Page {
                spot: Arc::clone(spot),
                state,
                excerpt: Excerpt::around(file, spot.span.start),
                goal: Some(spot.span.clone()),
                cursor: 0,
                wants_focus: true,
            },
        });
    }
}

impl Page {
    fn paging(&self, ui: &mut Ui, out: &mut Outbox) {
        let beyond = self.excerpt.beyond();
        if beyond == [None; 2] {
            return;
        }
        for (label, offset) in ["Earlier", "Later"].into_iter().zip(beyond) {
            let button = ui.add_enabled(offset.is_some(), egui::Button::new(label));
            let button =
                button.on_hover_text("A large file is shown a few hundred lines at a time");
            if let Some(at) = offset.filter(|_| button.clicked()) {
                out.push(Navigation::OpenText(TextSpot {
                    file: self.spot.file.clone(),
                    span: at..at,
                }));
            }
        }
    }

    fn editor(&mut self, ui: &mut Ui, findings: &[&Finding], out: &mut Outbox) {
        let id = ui.scope_id().with(("text", Arc::as_ptr(&self.spot).addr()));
        let goal = self.goal.take().and_then(|span| self.letters(&span));
        if let Some(goal) = &goal {
            widgets::select_text(ui, id, goal.start, goal.start);
        }
        if self.wants_focus {
            ui.memory_mut(|memory| memory.request_focus(id));
            ui.ctx().request_repaint();
        }
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let mut job = colouring::coloured(text.as_str());
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let mut text = self.excerpt.text().to_owned();
        let edit = TextEdit::multiline(&mut text).id(id).code_editor().layouter(&mut layouter);
        let frame =
            Frame::new().inner_margin(Margin { left: GUTTER, right: 10, top: 6, bottom: 6 });
        let shown = edit.frame(frame).desired_width(f32::INFINITY).show(ui);
        let response = (*shown.response).clone().accessible_name("The file's text");

        self.number_lines(ui, &shown);
        for finding in findings.iter().take(200) {
            if let Some(letters) = finding.problem.span.as_ref().and_then(|span| self.letters(span))
            {
                let rect = rect_of(&shown, &letters);
                let colour = severity_look(finding.problem.code.severity()).1;
                ui.painter().rect_filled(rect, 2, colour.gamma_multiply(0.18));
                ui.painter().hline(rect.x_range(), rect.bottom(), (1.5, colour));
            }
        }
        if let Some(goal) = goal {
            let at_once = egui::style::ScrollAnimation::none();
            ui.scroll_to_rect_animation(rect_of(&shown, &goal), Some(Align::Center), at_once);
        }
        self.cursor = shown.cursor_range.map_or(self.cursor, |range| range.primary.index.into());
        self.wants_focus &=
            !response.has_focus() && ui.memory(|memory| memory.top_modal_layer().is_some());
        if response.has_focus() {
            out.hint =
                Some("Type to change the file · It is checked as you type · Esc to leave the text");
        }
        if text != self.excerpt.text() {
            if ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                self.cursor += keep_indent(&mut text, self.cursor);
                widgets::select_text(ui, id, self.cursor, self.cursor);
            }
            self.excerpt.set_text(&text);
            out.push(Edit::Type(self.spot.file.clone(), Arc::clone(self.excerpt.file())));
        }
    }

    fn letters(&self, span: &Range<usize>) -> Option<Range<usize>> {
        let start = self
            .excerpt
            .letter_at(span.start)
            .or((span.start == 0 && self.excerpt.first_line() == 1).then_some(0))?;
        Some(start..self.excerpt.letter_at(span.end).unwrap_or(start))
    }

    fn number_lines(&self, ui: &Ui, shown: &TextEditOutput) {
        let (mut number, mut is_start) = (self.excerpt.first_line(), true);
        for row in &shown.galley.rows {
            let rect = row.rect().translate(shown.galley_pos.to_vec2());
            if is_start && ui.clip_rect().y_range().intersects(rect.y_range()) {
                let place = pos2(shown.galley_pos.x - 10.0, rect.center().y);
                ui.painter().text_right(place, &number.to_string(), theme::small(), COLOURS.faint);
            }
            is_start = row.ends_with_newline;
            number += usize::from(is_start);
        }
    }
}

/// Indents a line that was just begun like the one before it. Returns how many letters that added.
fn keep_indent(text: &mut String, cursor: usize) -> usize {
    let at = text.char_indices().nth(cursor).map_or(text.len(), |(at, _)| at);
    let above = text[..at]
        .strip_suffix('\n')
        .and_then(|before| before.rsplit('\n').next())
        .unwrap_or_default();
    let indent = above[..above.len() - above.trim_start_matches([' ', '\t']).len()].to_owned();
    text.insert_str(at, &indent);
    indent.len()
}

/// The first row of some letters, and at least the width of one.
fn rect_of(shown: &TextEditOutput, letters: &Range<usize>) -> Rect {
    let [start, end] =
        [letters.start, letters.end].map(|at| shown.galley.pos_from_cursor(CCursor::new(at)));
    let right = if end.top() == start.top() { end.left() } else { start.left() };
    Rect::from_min_max(start.min, pos2(right.max(start.left() + 8.0), start.bottom()))
        .translate(shown.galley_pos.to_vec2())
}

fn file_picker(ui: &mut Ui, shown: Option<&PackPath>, session: &Session, out: &mut Outbox) {
    let list = |ui: &mut Ui| {
        for file in session.pack().text_files() {
            if choice(ui, Some(file) == shown, file.as_str()) {
                out.push(Navigation::OpenText(TextSpot { file: file.clone(), span: 0..0 }));
            }
        }
    };
    dropdown(ui, "Text file", shown.map_or("Choose a file…", PackPath::file_name), None, list)
        .on_hover_text(shown.map_or("The file to show", PackPath::as_str));
}

fn verdict(ui: &mut Ui, findings: &[&Finding], session: &Session, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 0.0;
    if findings.is_empty() {
        let layout = egui::Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), CONTROL_HEIGHT), layout, |ui| {
            ui.add_space(8.0);
            ui.colored_label(COLOURS.success, "No errors or warnings in this file");
        });
    }
    for finding in findings.iter().take(MAX_LISTED) {
        let problem = &finding.problem;
        let (icon, colour) = severity_look(finding.problem.code.severity());
        let (text, line) = (words::prose(&problem.message), format!("line {}", problem.line));
        let row = list_row(ui, &text, (&line, COLOURS.muted), 26.0, false);
        let place = row.rect.left_center() + vec2(13.0, 0.0);
        ui.painter().icon(place, icon, 14.0, colour);
        if row.on_hover_text(format!("{text}\n{}", words::prose(problem.code.outcome()))).clicked()
        {
            go_to(finding.text_place(), session, out);
        }
    }
}
