//! The list of clips in Convert Keys.

use crate::window::widgets::Paint;
use std::collections::HashMap;

use egui::{Align2, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use egui_material_icons::icons::{ICON_ARROW_DROP_DOWN, ICON_WARNING};
use haymaker_core::clip::ClipId;

use crate::colours::COLOURS;
use crate::operations::convert::Converted;
use crate::window::base::theme::{self, CONTROL_HEIGHT};
use crate::window::widgets::{self, list_row};
use crate::words;

/// Where the column of key counts ends, from the right edge.
const KEYS_FROM_RIGHT: f32 = 175.0;
/// In letters. A longer name would run into that column.
const LONGEST_NAME: usize = 26;

#[derive(Default)]
pub(super) struct Table {
    order: Order,
    /// The ticks that the user has changed.
    ticks: HashMap<ClipId, bool>,
    watched: Option<ClipId>,
    /// As it was last drawn. In another order, the list starts at its top.
    shown_order: Option<Order>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Order {
    Name,
    Keys,
    #[default]
    Difference,
}

impl Table {
    pub(super) fn is_ticked(&self, it: &Converted) -> bool {
        self.ticks.get(&it.id).copied().unwrap_or(!it.has_failed)
    }

    /// The clip that was clicked, or else the first in the list.
    pub(super) fn watched<'a>(&self, results: &'a [Converted]) -> Option<&'a Converted> {
        let clicked = results.iter().find(|it| Some(it.id) == self.watched);
        clicked.or_else(|| self.sorted(results).first().copied())
    }

    fn sorted<'a>(&self, results: &'a [Converted]) -> Vec<&'a Converted> {
        let mut sorted: Vec<_> = results.iter().collect();
        sorted.sort_by(|a, b| match self.order {
            Order::Name => a.old.name().cmp(b.old.name()),
            Order::Keys => b.conversion.clip.key_count().cmp(&a.conversion.clip.key_count()),
            Order::Difference => b.share.total_cmp(&a.share),
        });
        sorted
    }

    pub(super) fn show(&mut self, ui: &mut Ui, results: &[Converted]) {
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        ui.horizontal(|ui| {
            let mut are_all = results.iter().all(|it| self.is_ticked(it));
            let all = ui.checkbox(&mut are_all, "").accessible_name("All clips");
            if all.on_hover_text("Tick all that meet the tolerance, or none").changed() {
                let ticks = results.iter().map(|it| (it.id, are_all && !it.has_failed));
                self.ticks = ticks.collect();
            }
            self.headings(ui);
        });
        let (sorted, watched) = (self.sorted(results), self.watched(results).map(|it| it.id));
        let list = ScrollArea::vertical().id_salt("clips").auto_shrink(false);
        let is_new = self.shown_order.replace(self.order) != Some(self.order);
        let list = if is_new { list.vertical_scroll_offset(0.0) } else { list };
        list.show_rows(ui, CONTROL_HEIGHT, sorted.len(), |ui, shown| {
            for it in &sorted[shown] {
                ui.horizontal(|ui| self.row(ui, it, watched == Some(it.id)));
            }
        });
    }

    fn headings(&mut self, ui: &mut Ui) {
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), CONTROL_HEIGHT));
        let keys = line.right() - KEYS_FROM_RIGHT;
        let columns = [
            (Order::Name, "Clip", line.left()..=keys - 110.0),
            (Order::Keys, "Keys", keys - 110.0..=keys),
            (Order::Difference, "Largest difference", keys..=line.right() - 7.0),
        ];
        for (order, label, across) in columns {
            let rect = Rect::from_x_y_ranges(across, line.y_range());
            let response = ui.interact(rect, ui.scope_id().with(label), Sense::click());
            widgets::name(&response, &format!("Sort by {}", label.to_lowercase()));
            let is_lit = self.order == order || response.hovered();
            let colour = if is_lit { COLOURS.text } else { COLOURS.muted };
            let (place, align) = match order {
                Order::Name => (rect.left_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER),
                _ => (rect.right_center(), Align2::RIGHT_CENTER),
            };
            let text = ui.painter().text(place, align, label, theme::small(), colour);
            if self.order == order {
                let (place, arrow) = (text.left_center(), ICON_ARROW_DROP_DOWN.codepoint);
                ui.painter().text_right(place, arrow, theme::icons(14.0), colour);
            }
            if response
                .on_hover_text(
                    "Sort by this. Keys are counted as the file has them, baked ones too",
                )
                .clicked()
            {
                self.order = order;
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, it: &Converted, is_watched: bool) {
        let (name, mut is_ticked) = (it.old.name(), self.is_ticked(it));
        if ui.checkbox(&mut is_ticked, "").accessible_name(format!("Convert {name}")).changed() {
            self.ticks.insert(it.id, is_ticked);
        }
        let difference = words::difference(&it.conversion.difference);
        let colour = if it.share > 1.0 { COLOURS.warning } else { COLOURS.muted };
        let short = match name.char_indices().nth_back(LONGEST_NAME) {
            Some((cut, _)) => format!("…{}", &name[cut..]),
            None => name.to_owned(),
        };
        let response = list_row(ui, &short, (&difference, colour), 8.0, is_watched);
        if it.loses_source() {
            let place = response.rect.right_center() - vec2(KEYS_FROM_RIGHT - 6.0, 0.0);
            let (icon, font) = (ICON_WARNING.codepoint, theme::icons(14.0));
            ui.painter().text_left(place, icon, font, COLOURS.warning);
        }
        let keys = format!("{} to {}", it.old.key_count(), it.conversion.clip.key_count());
        widgets::name(&response, &format!("{name}: {keys} keys, {difference}"));
        let place = pos2(response.rect.right() - KEYS_FROM_RIGHT, response.rect.center().y);
        ui.painter().text_right(place, &keys, theme::small(), COLOURS.muted);
        if response.clicked() {
            self.watched = Some(it.id);
        }
    }
}
