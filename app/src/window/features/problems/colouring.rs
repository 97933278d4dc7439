//! Colours for JSON, which has to look right when it does not parse too.

use egui::TextFormat;
use egui::text::LayoutJob;

use crate::colours::COLOURS;
use crate::window::base::theme;

pub(super) fn coloured(text: &str) -> LayoutJob {
    let (mut job, mut rest) = (LayoutJob::default(), text);
    let is_word = |letter: char| letter.is_alphanumeric() || "+-._".contains(letter);
    while let Some(first) = rest.chars().next() {
        let (length, colour) = if first == '"' {
            let length = quoted_length(rest);
            let is_name = rest[length..].trim_start().starts_with(':');
            (length, if is_name { COLOURS.text } else { COLOURS.sounds })
        } else if is_word(first) {
            (rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()), COLOURS.axes[2])
        } else {
            (
                rest.find(|letter| letter == '"' || is_word(letter)).unwrap_or(rest.len()),
                COLOURS.muted,
            )
        };
        job.append(&rest[..length], 0.0, TextFormat::simple(theme::numbers(), colour));
        rest = &rest[length..];
    }
    if text.is_empty() {
        job.append("", 0.0, TextFormat::simple(theme::numbers(), COLOURS.text));
    }
    job
}

/// Up to the closing quote, or else to the end of the line.
fn quoted_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, letter) in text.char_indices().skip(1) {
        match letter {
            '\n' => return at,
            '"' if !is_escaped => return at + 1,
            _ => is_escaped = letter == '\\' && !is_escaped,
        }
    }
    text.len()
}
