//! What the script editor knows of Lua and of the API.

use std::sync::LazyLock;

use egui::Color32;
use egui::text::{LayoutJob, TextFormat};

use crate::colours::COLOURS;
use crate::window::base::theme;

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

/// Something that can be typed, with its parameters, and its line of help.
pub(super) struct Name {
    pub(super) text: String,
    pub(super) parameters: &'static str,
    pub(super) help: &'static str,
}

/// Read from the definitions that other editors use too.
pub(super) static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
    let (mut names, mut help) = (Vec::new(), "");
    for line in include_str!("../../../../../assets/playtest/api.lua").lines() {
        if let Some(sentence) = line.strip_prefix("--- ") {
            help = sentence;
        } else if let Some(rest) =
            line.strip_prefix("function gameObject.").and_then(|it| it.strip_suffix(" end"))
        {
            let (name, parameters) = rest.split_at(rest.find('(').unwrap_or(0));
            names.push(Name { text: format!("gameObject.{name}"), parameters, help });
        } else if let Some((field, help)) =
            line.strip_prefix("---@field ").and_then(|it| it.split_once(" # "))
        {
            names.push(Name {
                text: format!("input.{}", field.split(' ').next().unwrap_or(field)),
                parameters: "",
                help,
            });
        }
    }
    names
});

/// The length of a `[[long]]` or `[=[long]=]` bracket at the start of some text.
fn long_bracket(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let level =
        &inside[..inside.find(|it| it != '=').filter(|&at| inside[at..].starts_with('['))?];
    Some(text.find(&format!("]{level}]")).map_or(text.len(), |at| at + level.len() + 2))
}

fn token(text: &str, first: char) -> (usize, Color32) {
    let line = &text[..text.find('\n').unwrap_or(text.len())];
    if let Some(comment) = text.strip_prefix("--") {
        return (long_bracket(comment).map_or(line.len(), |length| length + 2), COLOURS.muted);
    } else if let Some(length) = long_bracket(text) {
        return (length, COLOURS.success);
    } else if matches!(first, '"' | '\'') {
        let mut is_escaped = true;
        let end = line.find(|it| {
            let is_end = !is_escaped && it == first;
            is_escaped = !is_escaped && it == '\\';
            is_end
        });
        return (end.map_or(line.len(), |at| at + 1), COLOURS.success);
    }
    let word =
        &text[..text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len())];
    let colour = match word {
        _ if first.is_ascii_digit() => COLOURS.sounds,
        "gameObject" | "input" => COLOURS.axes[2],
        _ if KEYWORDS.split(' ').any(|it| it == word) => COLOURS.selection,
        _ if !word.is_empty() && text[word.len()..].starts_with('(') => COLOURS.events,
        _ => COLOURS.text,
    };
    (word.len().max(first.len_utf8()), colour)
}

pub(super) fn coloured(mut text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    while let Some(first) = text.chars().next() {
        let (length, colour) = token(text, first);
        job.append(&text[..length], 0.0, TextFormat::simple(theme::numbers(), colour));
        text = &text[length..];
    }
    job
}
