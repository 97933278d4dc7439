//! Finding any command by name, and any section of the manual by its words.

use egui::{Key, Ui};

use super::pages::Place;
use crate::window::base::Action;
use crate::window::host::{Command, Dialog, Outbox, View};
use crate::window::widgets::{Notes, Search, scrolling};

#[derive(Default)]
pub(crate) struct Palette {
    search: Search,
}

impl Dialog for Palette {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        ui.set_width(500.0);
        self.search.show(ui, "Type a command, or words to find in the manual");
        let usable = Action::ALL
            .iter()
            .copied()
            .filter(|action| action.is_enabled(view) && *action != Action::Palette);
        let actions = self
            .search
            .matches(usable, |action| [action.label().to_owned(), action.help().to_owned()]);
        let places = Place::search(&self.search.query);
        self.search.keep_cursor_within(actions.len() + places.len());

        // If the typing was lost, the first command of all must not run in its place.
        let has_chosen = !self.search.query.is_empty() || self.search.cursor > 0;
        let mut is_picked = has_chosen && ui.input(|input| input.key_pressed(Key::Enter));
        scrolling(330.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, action) in actions.iter().enumerate() {
                let state =
                    action.is_on(view).map_or("", |is_on| if is_on { "on   " } else { "off   " });
                let remark = format!("{state}{}", action.shortcut_text(view));
                is_picked |=
                    self.search.row(ui, index, &action.title(view), remark.trim_end()).clicked();
            }
            for (place, index) in places.iter().zip(actions.len()..) {
                is_picked |= self.search.row(ui, index, &place.title(), "manual").clicked();
            }
        });
        let place =
            self.search.cursor.checked_sub(actions.len()).and_then(|index| places.get(index));
        let (help, command) = match (actions.get(self.search.cursor), place) {
            (Some(&action), _) => (action.help(), Some(Command::from(action))),
            (_, Some(place)) => ("Read this in the manual", Some(place.clone().into())),
            _ => {
                ("No command that can be used now has that name, and it is not in the manual", None)
            }
        };
        ui.note(help);
        if let Some(command) = command.filter(|_| is_picked) {
            out.accept(command);
        }
    }

    fn is_light(&self) -> bool {
        true
    }
}
