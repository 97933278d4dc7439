//! The items that the filters let through, each in the hand, so that one that sits wrong stands out.

use egui::{Margin, Ui};

use super::browser::{Browser, take_click};
use super::choice::{Choice, Scene};
use crate::window::host::Outbox;
use crate::window::widgets::{ItemGrid, ItemPicture, empty_state};

#[derive(Default)]
pub(super) struct Sheet {
    grid: ItemGrid,
}

impl Sheet {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scene: Scene<'_>,
        (browser, choice): (&mut Browser, &mut Choice),
        out: &mut Outbox,
    ) {
        let shown = browser.shown();
        if shown.is_empty() {
            return empty_state(ui, "The items of the grid show here, each in the hand", |_| {});
        }
        egui::Frame::new().inner_margin(Margin::same(8)).show(ui, |ui| {
            let picture = ItemPicture::InHand(scene.stack, choice.side);
            let tile = |index: usize| shown[index].tile(scene, choice);
            let click = self.grid.show(ui, (scene.view, picture), shown.len(), tile, out);
            take_click(ui, click, &shown, choice, out);
        });
    }
}
