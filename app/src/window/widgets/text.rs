//! Small text in panels and dialogs.

use egui::{Color32, Label, Response, RichText, Ui};

use crate::colours::COLOURS;
use crate::window::base::theme;

pub(crate) trait Notes {
    /// Small text that wraps.
    fn note_in(&mut self, colour: Color32, text: impl Into<String>);

    /// One line, which is cut at its end if there is no room.
    fn line_in(&mut self, colour: Color32, text: impl Into<RichText>) -> Response;

    fn note(&mut self, text: impl Into<String>) {
        self.note_in(COLOURS.muted, text);
    }

    fn warning(&mut self, text: impl Into<String>) {
        self.note_in(COLOURS.warning, text);
    }

    /// One small line that is less important.
    fn remark(&mut self, text: impl Into<String>) -> Response {
        self.line_in(COLOURS.muted, RichText::new(text).font(theme::small()))
    }
}

impl Notes for Ui {
    fn note_in(&mut self, colour: Color32, text: impl Into<String>) {
        self.add(Label::new(RichText::new(text).font(theme::small()).color(colour)).wrap());
    }

    fn line_in(&mut self, colour: Color32, text: impl Into<RichText>) -> Response {
        self.add(Label::new(text.into().color(colour)).truncate())
    }
}
