//! The items at hand: those that the pack has rules for, and any that the user adds.

use egui::{Align2, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};
use egui_material_icons::icons::{ICON_ADD, ICON_BACK_HAND};
use haymaker_core::playback::{Cast, Held};

use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::PackView;
use crate::window::session::PackStack;
use crate::window::widgets::{self, Paint};
use crate::words;

const SLOTS: usize = 9;
const SIZE: f32 = 40.0;

#[derive(Default)]
pub(super) struct Hotbar {
    items: Vec<Option<Held>>,
}

pub(super) enum Click {
    Slot(usize),
    OffHand,
    Add,
}

fn id(item: Option<&Held>) -> Option<&str> {
    item.map(Held::id)
}

impl Hotbar {
    pub(super) fn item(&self, slot: usize) -> Option<&Option<Held>> {
        self.items.get(slot)
    }

    pub(super) fn slot_of(&self, item: Option<&Held>) -> Option<usize> {
        self.items.iter().position(|it| id(it.as_ref()) == id(item))
    }

    /// The slot so many on from an item's, going round.
    pub(super) fn slot_beside(&self, item: Option<&Held>, steps: isize) -> usize {
        (self.slot_of(item).unwrap_or(0) as isize + steps)
            .rem_euclid(self.items.len().max(1) as isize) as usize
    }

    /// In the last slot, if all are taken.
    pub(super) fn add(&mut self, item: Option<Held>) {
        if self.slot_of(item.as_ref()).is_none() {
            self.items.truncate(SLOTS - 1);
            self.items.push(item);
        }
    }

    /// Fills free slots. What is there keeps its place.
    pub(super) fn follow(&mut self, packs: &PackStack) {
        self.items.iter_mut().flatten().for_each(|it| *it = packs.stack.item(it.id()));
        for item in packs.stack.items_with_rules(packs.level).into_iter().chain([None]) {
            if self.items.len() < SLOTS {
                self.add(item);
            }
        }
    }

    /// Along the bottom of the picture, as in the game.
    pub(super) fn show(
        &self,
        ui: &Ui,
        picture: Rect,
        cast: &Cast,
        pack: PackView<'_>,
    ) -> Option<Click> {
        let left = picture.center().x - SIZE * self.items.len() as f32 / 2.0;
        let place = |slot: f32| {
            Rect::from_min_size(
                egui::pos2(left + SIZE * slot, picture.bottom() - SIZE - 6.0),
                Vec2::splat(SIZE),
            )
            .shrink(1.0)
        };
        let name = |item: Option<&Held>| words::item_in(pack.session.packs.stack.catalog(), item);
        let mut click = None;
        for (slot, item) in self.items.iter().map(Option::as_ref).enumerate() {
            let rect = place(slot as f32);
            if self::slot(ui, (rect, &name(item)), item, pack)
                .on_hover_text(format!("{}  ({})", name(item), slot + 1))
                .clicked()
            {
                click = Some(Click::Slot(slot));
            }
            ui.painter().text(
                rect.min + vec2(3.0, 1.0),
                Align2::LEFT_TOP,
                slot + 1,
                theme::small(),
                COLOURS.muted,
            );
            if id(item) == id(cast.item.as_ref()) {
                ui.painter().rect_stroke(
                    rect,
                    RADIUS,
                    (2.0, COLOURS.selection),
                    StrokeKind::Inside,
                );
            }
        }
        let off = cast.other_item.as_ref();
        let help = format!("Off hand: {}. Click to change it; F swaps the hands", name(off));
        if slot(ui, (place(-1.25), "Off hand"), off, pack).on_hover_text(help).clicked() {
            click = Some(Click::OffHand);
        }
        let add = place(self.items.len() as f32 + 0.25);
        if button(ui, add, "Take another item").on_hover_text("Take any other item").clicked() {
            click = Some(Click::Add);
        }
        ui.painter().icon(add.center(), ICON_ADD, 20.0, COLOURS.text);
        click
    }
}

fn button(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response =
        ui.interact(rect, ui.scope_id().with(("slot", rect.left() as i32)), Sense::CLICK);
    widgets::name(&response, name);
    ui.painter().rect_filled(
        rect,
        RADIUS,
        COLOURS.shade.gamma_multiply(if response.hovered() { 0.85 } else { 0.6 }),
    );
    response
}

fn slot(ui: &Ui, (rect, name): (Rect, &str), item: Option<&Held>, pack: PackView<'_>) -> Response {
    let response = button(ui, rect, name);
    match item {
        Some(item) => pack.view.pictures.paint(
            ui,
            rect.shrink(5.0),
            ("hotbar", item.id()),
            Shot::portrait(&pack.view.scenery.library.portrait(item)),
            0,
        ),
        None => _ = ui.painter().icon(rect.center(), ICON_BACK_HAND, 18.0, COLOURS.muted),
    }
    response
}
