//! Choosing what a hand holds, among pictures.

use egui::Ui;
use haymaker_core::playback::Held;

use super::{ItemChooser, Notes, action_button, parts};
use crate::window::base::Action;
use crate::window::host::{Command, Dialog, Outbox, PackView, View};

pub(crate) struct ItemPicker {
    title: &'static str,
    held: Option<Held>,
    command: Box<dyn Fn(Option<Held>) -> Command + Send>,
    chooser: ItemChooser,
}

impl ItemPicker {
    pub(crate) fn new(
        title: &'static str,
        held: Option<Held>,
        command: impl Fn(Option<Held>) -> Command + Send + 'static,
    ) -> Self {
        let mut chooser = ItemChooser::default();
        chooser.offers_nothing = true;
        Self { title, held, command: Box::new(command), chooser }
    }
}

impl Dialog for ItemPicker {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, self.title, 654.0);
        let height = (ui.ctx().content_rect().height() * 0.5).min(340.0);
        let is_held = |id: &str| self.held.as_ref().map_or("", Held::id) == id;
        let picked = self.chooser.show(ui, PackView { view, session }, height, is_held, out);
        ui.horizontal(|ui| {
            action_button(ui, view, out, Action::OwnFiles, Action::OwnFiles.label());
            if view.scenery.game_jar().is_none() {
                ui.note("These are Haymaker's stand-ins. Choose your game, and any real item can be held");
            }
        });
        if let Some(id) = picked {
            out.accept((self.command)((!id.is_empty()).then(|| session.packs.stack.item(&id))));
        }
    }

    fn is_light(&self) -> bool {
        true
    }
}
