//! Pictures of items in rows. Only those in sight are loaded, and by a job.

use std::collections::HashMap;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};
use egui_material_icons::icons::{
    ICON_BACK_HAND, ICON_CHECK_BOX, ICON_CHECK_BOX_OUTLINE_BLANK, ICON_HELP,
};
use haymaker_core::Progress;
use haymaker_core::look::Library;
use haymaker_core::playback::{Cast, Frame, Held, Usage};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Stack;

use super::memo::ByAddress;
use super::paint::Paint;
use super::search::truncated;
use crate::colours::COLOURS;
use crate::picture::{Scenery, Shot};
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{Computed, Outbox, View};

const GAP: f32 = 4.0;
const LINE: f32 = 15.0;
const ICON: f32 = 52.0;
/// The shape of a picture of the hand: the player's view, without the side that is empty.
pub(crate) const HAND_ASPECT: f32 = 0.95;

/// How the items are shown.
#[derive(Clone, Copy)]
pub(crate) enum ItemPicture<'a> {
    Icon,
    /// As the player sees them at rest, under these rules.
    InHand(&'a Arc<Stack>, Side),
}

#[derive(Default)]
pub(crate) struct ItemTile {
    /// With none it is the empty hand.
    pub(crate) item: Option<Held>,
    pub(crate) label: String,
    /// A second line, under a picture of the hand.
    pub(crate) remark: String,
    pub(crate) tooltip: String,
    pub(crate) is_chosen: bool,
    pub(crate) tick: Option<bool>,
}

/// With the place of the tile.
#[derive(Clone, Copy)]
pub(crate) enum TileClick {
    Picture(usize),
    Twice(usize),
    Tick(usize),
}

type Wanted = (Vec<Held>, ByAddress<Library>, Option<(ByAddress<Stack>, Side)>);
/// Each with what there is to say of how it is drawn.
type Shots = HashMap<Held, (Shot, Option<String>)>;

#[derive(Default)]
pub(crate) struct ItemGrid {
    shots: Computed<Wanted, Shots>,
}

/// An item in the hand at rest, in the middle of a picture.
pub(crate) fn item_in_hand(
    stack: &Stack,
    scenery: &Scenery,
    item: Option<&Held>,
    side: Side,
) -> Shot {
    let cast = Cast { acting: side, main_arm: side, ..Cast::holding(item.cloned()) };
    let frame = Frame::at_rest(&stack.stage(cast, None, scenery.rig(stack.version())));
    Shot::from_the_eye(16.0 / 9.0).cropped_to(side, HAND_ASPECT).with_frame(&frame, scenery)
}

impl ItemGrid {
    /// It fills what is left of `ui`.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        (view, picture): (View<'_>, ItemPicture<'_>),
        count: usize,
        tile: impl Fn(usize) -> ItemTile,
        out: &mut Outbox,
    ) -> Option<TileClick> {
        let is_icon = matches!(picture, ItemPicture::Icon);
        let room = ui.available_width() + GAP;
        let columns = (room / if is_icon { 80.0 } else { 138.0 }).floor().max(1.0);
        let width = room / columns - GAP;
        let height =
            if is_icon { ICON + 6.0 } else { width / HAND_ASPECT + 3.0 } + 2.0 * LINE + 3.0;
        let (columns, mut click, mut shown) = (columns as usize, None, Vec::new());
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            count.div_ceil(columns),
            |ui, rows| {
                for row in rows {
                    let (_, line) = ui.allocate_space(vec2(room - GAP, height));
                    for (column, index) in
                        (row * columns..count.min((row + 1) * columns)).enumerate()
                    {
                        let rect = Rect::from_min_size(
                            line.min + vec2(column as f32 * (width + GAP), 0.0),
                            vec2(width, height),
                        );
                        let tile = tile(index);
                        click = click.or(self.tile(ui, (view, is_icon), rect, (index, &tile)));
                        shown.extend(tile.item);
                    }
                }
            },
        );
        self.load(view.scenery, picture, shown, out);
        click
    }

    fn load(
        &mut self,
        scenery: &Scenery,
        picture: ItemPicture<'_>,
        items: Vec<Held>,
        out: &mut Outbox,
    ) {
        let hand = match picture {
            ItemPicture::Icon => None,
            ItemPicture::InHand(stack, side) => Some((Arc::clone(stack), side)),
        };
        let key = (
            items.clone(),
            ByAddress::of(&scenery.library),
            hand.as_ref().map(|(it, side)| (ByAddress::of(it), *side)),
        );
        self.shots.update(key, out, || {
            let scenery = scenery.clone();
            move |_: &Progress| {
                let shot = |item: Held| {
                    let (shot, look) = match &hand {
                        Some((stack, side)) => (
                            item_in_hand(stack, &scenery, Some(&item), *side),
                            scenery.library.in_hand(&item, *side, Usage::Idle),
                        ),
                        None => {
                            let look = scenery.library.portrait(&item);
                            (Shot::portrait(&look), look)
                        }
                    };
                    let remark = scenery.remark(&item, &look);
                    (item, (shot, remark))
                };
                Some(items.into_iter().map(shot).collect())
            }
        });
    }

    fn tile(
        &self,
        ui: &Ui,
        (view, is_icon): (View<'_>, bool),
        rect: Rect,
        (index, tile): (usize, &ItemTile),
    ) -> Option<TileClick> {
        let id = ui.scope_id().with(("tile", index));
        let (response, painter) = (ui.interact(rect, id, Sense::click()), ui.painter());
        super::name(&response, &tile.label);
        painter.rect_filled(
            rect,
            RADIUS,
            if response.hovered() { COLOURS.control_chosen } else { COLOURS.control },
        );
        let (above, text) = rect.split_top_bottom_at_y(rect.bottom() - 2.0 * LINE - 6.0);
        let picture = if is_icon {
            Rect::from_center_size(above.center() + vec2(0.0, 2.0), Vec2::splat(ICON))
        } else {
            above
        };
        // Dark items would be lost on the tile itself.
        painter.rect_filled(above, RADIUS, COLOURS.faint.gamma_multiply(0.55));
        let shot =
            tile.item.as_ref().and_then(|item| Some((item, self.shots.latest()?.get(item)?)));
        match shot {
            Some((item, (shot, _))) => {
                view.pictures.paint(ui, picture, ("item", is_icon, item.id()), shot.clone(), 4)
            }
            None if tile.item.is_none() => {
                painter.icon(picture.center(), ICON_BACK_HAND, 32.0, COLOURS.muted);
            }
            None => {}
        }
        let fault = shot.and_then(|(_, (_, remark))| remark.as_ref());
        if fault.is_some() {
            painter.icon(
                rect.right_top() + vec2(-10.0, 10.0),
                ICON_HELP,
                14.0,
                if is_icon { COLOURS.muted } else { COLOURS.shade },
            );
        }
        let width = rect.width() - 8.0;
        if is_icon {
            let mut job =
                LayoutJob::simple(tile.label.clone(), theme::small(), COLOURS.text, width);
            (job.halign, job.wrap.max_rows) = (Align::Center, 2);
            painter.galley(
                text.center_top() + vec2(0.0, 3.0),
                painter.layout_job(job),
                COLOURS.text,
            );
        } else {
            for (line, (words, colour)) in [0.5, 1.5]
                .into_iter()
                .zip([(&tile.label, COLOURS.text), (&tile.remark, COLOURS.muted)])
            {
                let place = text.left_top() + vec2(6.0, 3.0 + line * LINE);
                painter.line_left(place, truncated(ui, words, width, theme::small()), colour);
            }
        }
        if tile.is_chosen {
            painter.rect_stroke(rect, RADIUS, (2.0, COLOURS.selection), StrokeKind::Inside);
        }
        let response = response.on_hover_ui(|ui| {
            let lines = [
                Some(tile.label.clone()),
                Some(tile.tooltip.clone()),
                fault.map(|it| format!("It {it}")),
            ];
            ui.label(
                Vec::from_iter(lines.into_iter().flatten().filter(|it| !it.is_empty())).join("\n"),
            );
        });
        let is_ticked = tile.tick.is_some_and(|is_on| {
            let corner = Rect::from_min_size(rect.min + vec2(4.0, 4.0), Vec2::splat(22.0));
            painter.rect_filled(corner, RADIUS, COLOURS.shade.gamma_multiply(0.8));
            let (icon, colour) = if is_on {
                (ICON_CHECK_BOX, COLOURS.selection)
            } else {
                (ICON_CHECK_BOX_OUTLINE_BLANK, COLOURS.text)
            };
            painter.icon(corner.center(), icon, 18.0, colour);
            let tick = ui.interact(corner, id.with("tick"), Sense::click());
            super::name(&tick, &format!("Accept {}", tile.label));
            tick.on_hover_text("Whether it is accepted with the others").clicked()
        });
        match () {
            () if is_ticked => Some(TileClick::Tick(index)),
            () if response.double_clicked() => Some(TileClick::Twice(index)),
            () => response.clicked().then_some(TileClick::Picture(index)),
        }
    }
}
