//! Choosing what a hand holds, among pictures.

use egui::Ui;
use haymaker_core::playback::Held;

use crate::window::base::Action;
use crate::window::host::{Dialog, Outbox, PackView, View};
use crate::window::session::Navigation;
use crate::window::widgets::{ItemChooser, Notes, action_button, parts};

pub(crate) struct ItemPicker {
    is_other_hand: bool,
    chooser: ItemChooser,
}

impl ItemPicker {
    pub(crate) fn new(is_other_hand: bool) -> Self {
        let mut chooser = ItemChooser::default();
        chooser.offers_nothing = true;
        Self { is_other_hand, chooser }
    }
}

impl Dialog for ItemPicker {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(
            ui,
            if self.is_other_hand { "In the other hand" } else { "In the acting hand" },
            654.0,
        );
        let mut cast = session.cast().clone();
        let hand = if self.is_other_hand { &mut cast.other_item } else { &mut cast.item };
        let height = (ui.ctx().content_rect().height() * 0.5).min(340.0);
        let is_held = |id: &str| hand.as_ref().map_or("", Held::id) == id;
        let picked = self.chooser.show(ui, PackView { view, session }, height, is_held, out);
        ui.horizontal(|ui| {
            action_button(ui, view, out, Action::OwnFiles, Action::OwnFiles.label());
            if view.scenery.game_jar().is_none() {
                ui.note("These are Haymaker's stand-ins. Choose your game, and any real item can be held");
            }
        });
        if let Some(id) = picked {
            *hand = (!id.is_empty()).then(|| session.packs.stack.item(&id));
            out.accept(Navigation::Cast(cast));
        }
    }

    fn is_light(&self) -> bool {
        true
    }
}
