//! Choosing what a hand holds, among pictures.

use egui::{Key, Rect, Sense, StrokeKind, Ui, Vec2, vec2};
use egui_material_icons::icons::ICON_BACK_HAND;
use haymaker_core::look::StandIn;
use haymaker_core::pack::Target;
use haymaker_core::playback::Held;

use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::Action;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{Dialog, Outbox, View};
use crate::window::session::Navigation;
use crate::window::widgets::{self, Notes, Paint, Search, action_button, parts, scrolling};
use crate::words;

const COLUMNS: usize = 6;
const TILE: Vec2 = vec2(104.0, 92.0);
const GAP: f32 = 4.0;

pub(crate) struct ItemPicker {
    is_other_hand: bool,
    /// The stand-ins' own first. A blank one is the empty hand.
    ids: Vec<String>,
    search: Search,
}

impl ItemPicker {
    pub(crate) fn new(view: View<'_>, is_other_hand: bool) -> Self {
        let mut ids = Vec::from_iter(
            std::iter::once(String::new()).chain(StandIn::all().iter().map(|it| it.id.clone())),
        );
        let mut real = view.scenery.library.ids();
        real.retain(|id| !ids.contains(id));
        ids.extend(real);
        Self { is_other_hand, ids, search: Search::default() }
    }
}

impl Dialog for ItemPicker {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        let title = if self.is_other_hand { "In the other hand" } else { "In the acting hand" };
        parts::title(ui, title, COLUMNS as f32 * (TILE.x + GAP) + 6.0);
        self.search.show(ui, "Find an item, or type any id");
        let words = |id: &&String| {
            [
                if id.is_empty() {
                    "empty hand".to_owned()
                } else {
                    id.trim_start_matches("minecraft:").replace('_', " ")
                },
                (*id).clone(),
            ]
        };
        let mut ids: Vec<_> = self.search.matches(&self.ids, words).into_iter().cloned().collect();
        let typed = Target::item(&self.search.query).ok().map(|target| target.name().to_owned());
        ids.extend(typed.filter(|id| !ids.contains(id)));
        let held = |id: &String| (!id.is_empty()).then(|| session.packs.stack.item(id));
        let mut cast = session.cast().clone();
        let hand = if self.is_other_hand { &mut cast.other_item } else { &mut cast.item };
        let mut picked = ids.first().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));

        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let height = (ui.ctx().content_rect().height() * 0.5).min(3.6 * TILE.y);
        let area = scrolling(height);
        area.show_rows(ui, TILE.y, ids.len().div_ceil(COLUMNS), |ui, rows| {
            for row in ids.chunks(COLUMNS).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for id in row {
                        let item = held(id);
                        picked =
                            picked.or(tile(ui, view, item.as_ref(), item == *hand).then_some(id));
                    }
                });
            }
        });
        ui.horizontal(|ui| {
            action_button(ui, view, out, Action::OwnFiles, Action::OwnFiles.label());
            if !view.scenery.has_the_game() {
                ui.note("These are Haymaker's stand-ins. With your Minecraft jar, any real item can be held");
            }
        });
        if let Some(id) = picked {
            *hand = held(id);
            out.accept(Navigation::Cast(cast));
        }
    }

    fn is_light(&self) -> bool {
        true
    }
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, view: View<'_>, item: Option<&Held>, is_current: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    let name = words::item(item);
    widgets::name(&response, &name);
    let fill = if response.hovered() { COLOURS.control_chosen } else { COLOURS.control };
    ui.painter().rect_filled(rect, RADIUS, fill);
    if is_current {
        ui.painter().rect_stroke(rect, RADIUS, (1.5, COLOURS.selection), StrokeKind::Inside);
    }
    let picture = Rect::from_center_size(rect.center() - vec2(0.0, 9.0), Vec2::splat(64.0));
    match item {
        Some(item) => view.pictures.paint(
            ui,
            picture,
            ("item", item.id()),
            Shot::portrait(&view.scenery.library.portrait(item)),
            0,
        ),
        None => {
            ui.painter().icon(picture.center(), ICON_BACK_HAND, 34.0, COLOURS.muted);
        }
    }
    let label = widgets::truncated(ui, &name, TILE.x - 8.0, theme::small());
    let place = rect.center_bottom() - vec2(label.size().x / 2.0, 19.0);
    ui.painter().galley(place, label, COLOURS.text);
    response.on_hover_text(item.map_or("Nothing", Held::id)).clicked()
}
