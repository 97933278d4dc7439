//! Completing names while they are typed.

use egui::{Align, Popup, Response, RichText};
use haymaker_core::look::Catalog;
use haymaker_core::molang;
use haymaker_core::stack::known_items;

use super::text::Notes;
use crate::colours::COLOURS;
use crate::window::base::theme;
use crate::words;

const MOST_OFFERS: usize = 9;

/// Shows what is wrong and what could come next. Returns a completion that was clicked.
pub(crate) fn assist<'a>(
    field: &Response,
    cause: Option<&String>,
    offers: &[(&'a str, &str)],
) -> Option<&'a str> {
    let popup = Popup::from_response(field)
        .open(cause.is_some() || !offers.is_empty())
        .gap(3.0)
        .width(360.0);
    let shown = popup.layout(egui::Layout::top_down_justified(Align::Min)).show(|ui| {
        let mut picked = None;
        for &(name, help) in offers {
            let help = RichText::new(help).font(theme::small()).color(COLOURS.muted);
            let button = egui::Button::new(RichText::new(name).monospace())
                .right_text(help)
                .frame_when_inactive(false);
            picked = picked.or(ui.add(button).accessible_name(name).clicked().then_some(name));
        }
        if let Some(cause) = cause.filter(|_| offers.is_empty()) {
            ui.note_in(COLOURS.error, words::sentence(cause));
        }
        picked
    });
    shown?.inner
}

/// The name that is being typed at the end of some text.
pub(crate) fn last_word(text: &str) -> &str {
    let word = &text[text
        .trim_end_matches(|letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.'))
        .len()..];
    if word.starts_with(char::is_alphabetic) { word } else { "" }
}

/// Each name that the end of some text may be the start of, with its help.
pub(crate) fn completions(text: &str) -> Vec<(&'static str, &'static str)> {
    let word = last_word(text).to_lowercase().replace("query.", "q.");
    let spellings =
        |name: &'static str| [name, name.split_once('.').map_or(name, |(_, short)| short)];
    let names = molang::names().iter().map(|name| (name.text.as_str(), name.help.as_str()));
    // One letter may as well be `q`, `v` or `t`.
    let is_open =
        word.len() > 1 && !names.clone().any(|(name, _)| spellings(name).contains(&word.as_str()));
    let continues = |(name, _): &(&'static str, _)| {
        is_open && spellings(name).iter().any(|spelling| spelling.starts_with(&word))
    };
    names.filter(continues).take(MOST_OFFERS).collect()
}

/// The items whose id has some text in it, those that start with it first. A whole id has none.
pub(super) fn item_completions<'a>(
    catalog: &'a Catalog,
    text: &str,
) -> Vec<(&'a str, &'static str)> {
    let text = text.trim().to_lowercase();
    let ids = catalog.ids().chain(known_items().iter().map(String::as_str));
    let mut ids = Vec::from_iter(ids.filter(|id| text.len() > 1 && id.contains(&text)));
    if ids.contains(&text.as_str()) {
        return Vec::new();
    }
    let short = |id: &'a str| id.split_once(':').map_or(id, |(_, name)| name);
    ids.sort_by_key(|&id| (!short(id).starts_with(&text), id.len(), id));
    ids.dedup();
    ids.into_iter().take(MOST_OFFERS).map(|id| (id, "")).collect()
}

/// The byte at which the cursor of a text box stands.
pub(crate) fn cursor_in(ui: &egui::Ui, id: egui::Id, text: &str) -> usize {
    let range =
        egui::TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    text.char_indices()
        .nth(range.map_or(usize::MAX, |range| range.primary.index.into()))
        .map_or(text.len(), |(at, _)| at)
}

/// Puts a name in place of the one that ends at the cursor.
pub(crate) fn complete(ui: &egui::Ui, id: egui::Id, text: &mut String, cursor: usize, name: &str) {
    let start = cursor - last_word(&text[..cursor]).len();
    text.replace_range(start..cursor, name);
    let end = text[..start + name.len()].chars().count();
    super::select_text(ui, id, end, end);
}
