//! A dialog that asks for a name or a number, and makes one command of it.

use egui::Ui;

use super::form::row;
use super::parts;
use super::text::Notes;
use crate::window::base::Preferences;
use crate::window::host::{Command, Dialog, Outbox, View};
use crate::window::session::Session;

type Rows<S> = fn(&mut Ui, &mut S, View<'_>, &mut Outbox);

pub(crate) struct Prompt<S = ()> {
    pub(crate) title: &'static str,
    pub(crate) help: &'static str,
    pub(crate) label: &'static str,
    pub(crate) button: &'static str,
    pub(crate) text: String,
    /// Whatever else it is about, or asks for.
    pub(crate) state: S,
    /// Rows below the text.
    pub(crate) more: Option<Rows<S>>,
    /// The command, or what is wrong with the text.
    pub(crate) command: fn(&str, &S, &Session, &Preferences) -> Result<Command, String>,
}

impl<S: Send + 'static> Dialog for Prompt<S> {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, self.title, 380.0);
        ui.note(self.help);
        let name = format!("{}: {}", self.title, self.label);
        row(ui, self.label, |ui| {
            parts::text_box(ui, &name, &mut self.text, ui.available_width(), true)
        });
        if let Some(more) = self.more {
            more(ui, &mut self.state, view, out);
        }
        let command = (self.command)(self.text.trim(), &self.state, session, view.preferences);
        parts::failure(ui, command.as_ref().err());
        if parts::buttons(ui, self.button, command.is_ok(), out) {
            out.push(Command::CloseDialog);
            out.extend(command);
        }
    }
}
