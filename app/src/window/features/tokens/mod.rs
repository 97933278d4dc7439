//! The token picker.

use egui::{RichText, Ui, vec2};
use haymaker_core::clip::Lane;
use haymaker_core::token::{self, Holds, TokenKind};

use crate::colours::COLOURS;
use crate::window::base::{Action, theme};
use crate::window::host::{
    ClipView, Dialog, Feature, Host, Outbox, PackView, Request, TokenUse, View,
};
use crate::window::session::Edit;
use crate::window::widgets::{Notes, Search, flag_doubt, item_field, parts, scrolling};

const HEIGHT: f32 = 330.0;

pub(crate) struct TokenPicker {
    purpose: TokenUse,
    search: Search,
    /// The parameter so far, with the word of the token that it was typed for.
    argument: (&'static str, String),
}

impl TokenPicker {
    pub(crate) fn new(purpose: TokenUse) -> Self {
        let mut picker = Self { purpose, search: Search::default(), argument: ("", String::new()) };
        let TokenUse::Replace(old) = picker.purpose.clone() else { return picker };
        let choices = picker.choices();
        let listed = token::recognise(&old.text).and_then(|token| {
            let is_it = |it: &Option<&TokenKind>| it.is_some_and(|it| it.word == token.kind.word);
            Some((choices.iter().position(is_it)?, token))
        });
        match listed {
            Some((index, token)) => {
                picker.search = Search::at(index);
                picker.argument = (&token.kind.word, token.argument.to_owned());
            }
            None => {
                picker.search.query = old.text;
                picker.search.cursor =
                    picker.choices().iter().position(Option::is_none).unwrap_or(0);
            }
        }
        picker
    }

    /// The known tokens that match; `None` stands for the query itself, as free text.
    fn choices(&mut self) -> Vec<Option<&'static TokenKind>> {
        let for_effects = matches!(self.purpose, TokenUse::Effect);
        let offered =
            token::kinds().iter().filter(|kind| !kind.retired && (kind.in_effects || !for_effects));
        let texts = |kind: &&TokenKind| {
            [
                format!("{}\n{}", kind.label, kind.word),
                format!("{} {}", kind.description, kind.aliases.join(" ")),
            ]
        };
        let mut choices: Vec<_> =
            self.search.matches(offered, texts).into_iter().map(Some).collect();
        let query = self.search.query.trim().to_lowercase();
        if !query.is_empty() {
            let is_whole_token = token::recognise(&query).is_some();
            choices.insert(if is_whole_token { 0 } else { choices.len() }, None);
        }
        choices
    }

    /// Returns whether a line was double-clicked.
    fn list(&mut self, ui: &mut Ui, choices: &[Option<&TokenKind>]) -> bool {
        let area = scrolling(HEIGHT);
        let lines = area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let (mut group, mut is_picked) = ("", false);
            for (index, choice) in choices.iter().enumerate() {
                if let Some(kind) =
                    choice.filter(|kind| kind.group != group && self.search.query.is_empty())
                {
                    group = &kind.group;
                    ui.add_space(if index == 0 { 0.0 } else { 8.0 });
                    ui.label(RichText::new(group).font(theme::bold(12.0)).color(COLOURS.events));
                }
                let (label, remark) = match choice {
                    Some(kind) => (kind.label.replace("{}", "…"), kind.word.as_str()),
                    None => (self.search.query.trim().to_owned(), "as typed"),
                };
                is_picked |= self.search.row(ui, index, &label, remark).double_clicked();
            }
            is_picked
        });
        lines.inner
    }

    /// Describes the highlighted token, and returns its whole text.
    fn details(
        &mut self,
        ui: &mut Ui,
        pack: PackView<'_>,
        kind: Option<&'static TokenKind>,
        out: &mut Outbox,
    ) -> String {
        let typed = self.search.query.trim().to_lowercase();
        let mut text = kind.map_or_else(|| typed.clone(), |kind| kind.word.clone());
        let Some(known) = kind.or_else(|| Some(token::recognise(&typed)?.kind)) else {
            ui.label("Haymaker does not know this token. It is written as you typed it, since newer releases of the mod may.");
            return text;
        };
        ui.label(RichText::new(known.label.replace("{}", "…")).font(theme::bold(14.0)));
        ui.label(&known.description);
        let holds = match known.holds {
            Holds::UntilNext(_) => "Holds until the next event of its kind",
            Holds::Always => "Holds for the whole clip, wherever it stands",
            Holds::Instant => "Happens once, at its time",
            _ => "Holds from its time to the end",
        };
        ui.note(holds);
        if let Some(parameter) = kind.and_then(|kind| kind.parameter.as_ref()) {
            if self.argument.0 != known.word {
                self.argument = (&known.word, parameter.example.clone());
            }
            ui.weak(&parameter.label);
            let argument = &mut self.argument.1;
            if known.takes_item() {
                let name = ("Parameter", "Type an id, or pick among the pictures");
                if let Some(id) =
                    ui.horizontal(|ui| item_field(ui, pack, name, argument, out)).inner
                {
                    *argument = id;
                }
            } else {
                parts::text_box(ui, "Parameter", argument, ui.available_width(), false);
            }
            if self.argument.1.trim().is_empty() {
                return String::new();
            }
            text.push_str(self.argument.1.trim());
        }
        ui.add(egui::Label::new(RichText::new(&text).monospace().color(COLOURS.events)).wrap());
        if let Some(token) = token::recognise(&text).filter(|it| it.kind.takes_item()) {
            flag_doubt(ui, pack, token.argument);
        }
        text
    }
}

impl Dialog for TokenPicker {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        let (title, button) = match &self.purpose {
            TokenUse::Insert(time) => (format!("Insert an event at {time} s"), "Insert"),
            TokenUse::Replace(old) => (format!("Replace {}", old.text), "Replace"),
            TokenUse::Effect => ("Add an effect, which holds for the whole clip".to_owned(), "Add"),
        };
        parts::title(ui, &title, 720.0);
        // The pictures of the items have a search box of their own.
        ui.add_enabled_ui(!egui::Popup::is_any_open(ui.ctx()), |ui| {
            self.search.show(ui, "Search, or type any token");
        });
        let choices = self.choices();
        self.search.keep_cursor_within(choices.len());

        let (mut is_picked, mut text) = (false, String::new());
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(420.0, HEIGHT), |ui| {
                ui.vertical(|ui| is_picked = self.list(ui, &choices))
            });
            ui.add_space(8.0);
            ui.vertical(|ui| {
                let kind = choices.get(self.search.cursor).copied().flatten();
                text = self.details(ui, PackView { view, session }, kind, out)
            });
        });
        let is_ready = !Lane::Events.read(&text).is_empty();
        if (parts::buttons(ui, button, is_ready, out) || is_picked) && is_ready {
            out.accept(match &self.purpose {
                TokenUse::Insert(time) => Edit::AddMarker { lane: Lane::Events, time: *time, text },
                TokenUse::Replace(old) => {
                    Edit::ReplaceMarker { lane: Lane::Events, old: old.clone(), text }
                }
                TokenUse::Effect => {
                    let others = session
                        .clip()
                        .iter()
                        .flat_map(|clip| clip.effects())
                        .filter(|other| **other != text)
                        .cloned()
                        .collect();
                    Edit::SetEffects([others, vec![text]].concat())
                }
            });
        }
    }

    fn is_light(&self) -> bool {
        true
    }
}

pub(crate) struct Tokens;

impl Feature for Tokens {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, ClipView::of(host.view())) {
            (Action::InsertEvent, Some(open)) if open.clip.emote().is_none() => {
                out.push(TokenPicker::new(TokenUse::Insert(open.resting_time())))
            }
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, _: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::PickToken(purpose) => out.push(TokenPicker::new(purpose.clone())),
            _ => return false,
        }
        true
    }
}
