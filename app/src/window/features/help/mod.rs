//! Finding commands, their shortcuts, the manual, and the version.

mod about;
mod manual;
mod pages;
mod palette;
mod shortcuts;
mod typesetting;

use crate::window::base::Action;
use crate::window::host::{Command, Feature, Host, Outbox, Request, View};
use about::about_dialog;
use manual::Manual;
use pages::Place;
use palette::Palette;
use shortcuts::ShortcutSheet;

#[derive(Default)]
pub(crate) struct Help(Manual);

impl From<Place> for Command {
    fn from(place: Place) -> Self {
        Self::own(place, |help: &mut Help, place, _, _| help.0.open(Some(place)))
    }
}

impl Feature for Help {
    fn run(&mut self, action: Action, _: &mut Host, out: &mut Outbox) -> bool {
        match action {
            Action::Palette => out.push(Palette::default()),
            Action::Manual => self.0.open(None),
            Action::Shortcuts => out.push(ShortcutSheet::default()),
            Action::About => out.push(about_dialog()),
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, _: &mut Host, _: &mut Outbox) -> bool {
        match request {
            Request::Manual(link) => self.0.open(Place::of_link(link, 0)),
            _ => return false,
        }
        true
    }

    fn show_floating(&mut self, context: &egui::Context, _: View<'_>, _: &mut Outbox) {
        self.0.show(context);
    }
}
