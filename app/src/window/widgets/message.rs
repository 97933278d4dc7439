//! Errors, and questions with a fixed set of answers.

use std::fmt::Display;

use egui::Ui;

use super::parts;
use crate::window::host::{Command, Dialog, Outbox, View};
use crate::words;

pub(crate) struct Message {
    heading: String,
    text: String,
    /// The first is the main one. Each closes the dialog, and may do more.
    answers: Vec<(&'static str, Option<Command>)>,
}

impl Message {
    pub(crate) fn question(
        heading: &str,
        text: impl Display,
        answers: Vec<(&'static str, Option<Command>)>,
    ) -> Self {
        Self { heading: heading.to_owned(), text: text.to_string(), answers }
    }

    /// A main answer, Cancel, and another way on.
    pub(crate) fn either(
        heading: &str,
        text: impl Display,
        [main, other]: [(&'static str, Command); 2],
    ) -> Self {
        let answers = vec![(main.0, Some(main.1)), ("Cancel", None), (other.0, Some(other.1))];
        Self::question(heading, text, answers)
    }

    pub(crate) fn plain(heading: &str, text: impl Display) -> Self {
        Self::question(heading, words::prose(text), vec![("Close", None)])
    }
}

impl Dialog for Message {
    fn show(&mut self, ui: &mut Ui, _: View<'_>, out: &mut Outbox) {
        parts::title(ui, &self.heading, 440.0);
        egui::ScrollArea::vertical()
            .max_height(320.0)
            .show(ui, |ui| ui.add(egui::Label::new(&self.text).selectable(true)));
        parts::button_row(ui, |ui| {
            for (index, (label, command)) in self.answers.iter_mut().enumerate() {
                let is_pressed = if index == 0 {
                    parts::main_button(ui, label, true)
                } else {
                    ui.button(*label).clicked()
                };
                if is_pressed {
                    out.push(Command::CloseDialog);
                    out.extend(command.take());
                }
            }
        });
    }
}
