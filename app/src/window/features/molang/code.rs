//! A box to write Molang in, with colours, completion, help and its mistakes.

use crate::window::widgets::Notes;
use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Id, Key, Modifiers, TextEdit, Ui};
use haymaker_core::clip::Axis;
use haymaker_core::molang::{self, Dialect, Expression, ParseError};

use crate::colours::COLOURS;
use crate::window::base::theme;
use crate::window::host::Outbox;
use crate::window::widgets::{assist, complete, completions, cursor_in, last_word};
use crate::words;

/// The text so far, and what it is for. It is kept while it does not parse, so that none is lost.
#[derive(Default)]
pub(super) struct CodeBox(Option<(Id, String, String)>);

impl CodeBox {
    /// Returns the text as it stands, and once more when it is accepted: on leaving, or by Ctrl+Enter.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        (name, subject): (&str, impl egui::AsIdSalt),
        stored: &str,
        dialect: Dialect,
        out: &mut Outbox,
    ) -> (String, Option<String>) {
        let id = Id::unique(name).with(subject);
        let draft = self.0.take().filter(|(own, base, _)| *own == id && base == stored);
        let mut text = draft.map_or_else(|| stored.to_owned(), |(.., text)| text);
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let cursor = cursor_in(ui, id, &text);
        let offers = if has_focus { completions(&text[..cursor]) } else { Vec::new() };
        let is_pressed =
            |modifiers, key| has_focus && ui.input_mut(|input| input.consume_key(modifiers, key));
        let tabbed =
            offers.first().filter(|_| is_pressed(Modifiers::NONE, Key::Tab)).map(|(name, _)| *name);
        let is_entered = is_pressed(Modifiers::COMMAND, Key::Enter);
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let fault = parse(text.as_str(), dialect).err().map(|error| error.span());
            let mut job = coloured(text.as_str(), fault.as_ref());
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let filter = egui::EventFilter {
            tab: !offers.is_empty(),
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        let edit = TextEdit::multiline(&mut text)
            .id(id)
            .font(theme::numbers())
            .layouter(&mut layouter)
            .event_filter(filter);
        let rows = if dialect == Dialect::Program { 4 } else { 2 };
        let response = ui
            .add(
                edit.desired_rows(rows)
                    .desired_width(f32::INFINITY)
                    .background_color(COLOURS.background),
            )
            .accessible_name(name);
        let picked =
            tabbed.or(assist(&response, None, &offers)).filter(|_| text.is_char_boundary(cursor));
        if let Some(name) = picked {
            complete(ui, id, &mut text, cursor, name);
            response.request_focus();
        }
        if has_focus {
            out.hint =
                Some("Ctrl+Enter or a click elsewhere to accept · Tab to complete · Esc to cancel");
            ui.note(
                help_at(&text, cursor)
                    .unwrap_or_else(|| "Type q. or math. to see the names".to_owned()),
            );
        }
        let is_left = response.lost_focus() && picked.is_none();
        if is_left && ui.input(|input| input.key_pressed(Key::Escape)) {
            return (stored.to_owned(), None);
        }
        let (is_sound, fixed) = remarks(ui, &text, dialect);
        let is_accepted =
            fixed.is_some() || (is_sound && (is_entered || is_left) && text != stored);
        let text = fixed.unwrap_or(text);
        self.0 = if !is_accepted { Some((id, stored.to_owned(), text.clone())) } else { None };
        (text.clone(), is_accepted.then_some(text))
    }
}

fn parse(text: &str, dialect: Dialect) -> Result<Option<Expression>, ParseError> {
    match dialect {
        Dialect::Value => Ok(Axis::parse_any(text)?.as_expression().cloned()),
        _ if text.trim().is_empty() => Ok(None),
        _ => Expression::parse_as(text, dialect).map(Some),
    }
}

/// Returns whether the text parses, and what it becomes if a fix was clicked.
fn remarks(ui: &mut Ui, text: &str, dialect: Dialect) -> (bool, Option<String>) {
    let expression = match parse(text, dialect) {
        Ok(expression) => expression,
        Err(error) => {
            ui.note_in(COLOURS.error, format!("Not accepted yet. {}", words::sentence(error)));
            return (false, None);
        }
    };
    let mut fixed = None;
    for slip in expression.iter().flat_map(Expression::slips) {
        ui.warning(words::sentence(slip));
    }
    for (index, pitfall) in expression.iter().flat_map(Expression::pitfalls).take(6).enumerate() {
        let message = words::sentence(pitfall);
        ui.note_in(if pitfall.is_extension() { COLOURS.muted } else { COLOURS.warning }, message);
        let fix = pitfall.fixed(text);
        let is_clicked = |fix: &String| {
            ui.push_id(index, |ui| ui.small_button("Rewrite it").on_hover_text(fix).clicked()).inner
        };
        fixed = fixed.or(fix.filter(is_clicked));
    }
    (true, fixed)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

fn help_at(text: &str, cursor: usize) -> Option<String> {
    let (before, after) = text.split_at_checked(cursor)?;
    let word = format!(
        "{}{}",
        last_word(before.trim_end_matches('(')),
        &after[..after.find(|it| !is_in_name(it)).unwrap_or(after.len())]
    );
    let word = word.to_lowercase().replace("query.", "q.");
    let name = molang::names().iter().find(|name| name.text.trim_end_matches('(') == word)?;
    Some(format!(
        "{word}: {}{}",
        name.help,
        if name.is_in_punchy { "" } else { ". Punchy! does not know it" }
    ))
}

fn coloured(text: &str, fault: Option<&Range<usize>>) -> LayoutJob {
    let (mut job, mut at) = (LayoutJob::default(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = match first {
            '\'' => rest[1..].find('\'').map_or(rest.len(), |end| end + 2),
            _ if is_in_name(first) => rest.find(|it| !is_in_name(it)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let word = rest[..length].to_lowercase();
        let colour = match word.split_once('.').map_or(word.as_str(), |(space, _)| space) {
            _ if first.is_ascii_digit() => COLOURS.text,
            "q" | "query" => COLOURS.axes[2],
            "v" | "variable" | "t" | "temp" => COLOURS.events,
            "math" => COLOURS.sounds,
            "return" | "loop" | "break" | "continue" | "true" | "false" => COLOURS.selection,
            _ if first == '\'' => COLOURS.success,
            _ => COLOURS.muted,
        };
        let is_at_fault =
            fault.is_some_and(|span| span.start < at + length && at < span.end.max(span.start + 1));
        let underline = egui::Stroke::new(if is_at_fault { 1.5 } else { 0.0 }, COLOURS.error);
        let format = TextFormat { underline, ..TextFormat::simple(theme::numbers(), colour) };
        job.append(&rest[..length], 0.0, format);
        at += length;
    }
    job
}
