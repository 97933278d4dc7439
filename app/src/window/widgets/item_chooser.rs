//! Finding an item among pictures, or by typing any id.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Key, Modifiers, Popup, PopupCloseBehavior, Ui, vec2};
use egui_material_icons::icons::ICON_GRID_VIEW;
use haymaker_core::look::{Catalog, StandIn};
use haymaker_core::pack::Target;

use super::buttons::icon_button;
use super::field::{Field, FieldEvent};
use super::form::width_beside;
use super::item_grid::{ItemGrid, ItemPicture, ItemTile, TileClick};
use super::memo::{ByAddress, Memo};
use super::search::Search;
use super::text::Notes;
use crate::window::host::{Outbox, PackView};
use crate::words;

#[derive(Default)]
pub(crate) struct ItemChooser {
    /// Whether the empty hand is among them, with a blank id.
    pub(crate) offers_nothing: bool,
    search: Search,
    matches: Memo<(String, ByAddress<Catalog>), Vec<String>>,
    grid: ItemGrid,
}

impl ItemChooser {
    /// Returns the id that was just picked.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        pack: PackView<'_>,
        height: f32,
        is_chosen: impl Fn(&str) -> bool,
        out: &mut Outbox,
    ) -> Option<String> {
        self.search.show(ui, "Find an item, or type any id");
        let stack = &pack.session.packs.stack;
        let (catalog, search) = (stack.catalog(), &mut self.search);
        let held = |id: &str| (!id.is_empty()).then(|| stack.item(id));
        let ids = self.matches.get((search.query.clone(), ByAddress::of(catalog)), || {
            let common = Vec::from_iter(StandIn::all().iter().map(|it| it.id.as_str()));
            let all = self.offers_nothing.then_some("").into_iter().chain(common.clone());
            let all = all.chain(catalog.ids().filter(|id| !common.contains(id)));
            let words = |id: &&str| [words::item_in(catalog, held(id).as_ref()), (*id).to_owned()];
            let found =
                if search.query.is_empty() { all.collect() } else { search.matches(all, words) };
            let mut ids = Vec::from_iter(found.into_iter().map(str::to_owned));
            let typed = Target::item(&search.query).ok().map(|target| target.name().to_owned());
            ids.extend(typed.filter(|id| !ids.contains(id)));
            ids
        });
        let tile = |index: usize| {
            let (id, item) = (&ids[index], held(&ids[index]));
            let label = words::item_in(catalog, item.as_ref());
            ItemTile {
                item,
                label,
                tooltip: id.clone(),
                is_chosen: is_chosen(id),
                ..ItemTile::default()
            }
        };
        let grid =
            |ui: &mut Ui| self.grid.show(ui, (pack.view, ItemPicture::Icon), ids.len(), tile, out);
        match ui.allocate_ui(vec2(ui.available_width(), height), grid).inner {
            Some(TileClick::Picture(index) | TileClick::Twice(index)) => Some(ids[index].clone()),
            _ => ids
                .first()
                .filter(|_| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)))
                .cloned(),
        }
    }
}

/// A button that opens the pictures. With `stays_open`, several can be picked one after another.
pub(crate) fn item_button(
    ui: &mut Ui,
    pack: PackView<'_>,
    stays_open: bool,
    is_chosen: impl Fn(&str) -> bool,
    out: &mut Outbox,
) -> Option<String> {
    let button = icon_button(ui, ICON_GRID_VIEW, "Pick from the items", None)
        .on_hover_text("Pick from pictures of the game's items");
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(3.0);
    let shown = popup.show(|ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width(420.0);
        let chooser = ui.data_mut(|data| {
            Arc::clone(data.get_temp_mut_or_default::<Arc<Mutex<ItemChooser>>>(button.id))
        });
        let picked = chooser
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .show(ui, pack, 280.0, is_chosen, out);
        if picked.is_some() && !stays_open {
            ui.close();
        }
        picked
    });
    shown?.inner
}

/// An item's id, to type with completion or to pick among pictures. Returns a new one.
pub(crate) fn item_field(
    ui: &mut Ui,
    pack: PackView<'_>,
    (name, help): (&str, &str),
    id: &str,
    out: &mut Outbox,
) -> Option<String> {
    let field = Field::new(name, id, width_beside(ui, 30.0)).tooltip(help);
    let parse = |text: &str| match text.trim().to_lowercase().as_str() {
        // In a token it stands for the hand's own item.
        "*" => Ok("*".to_owned()),
        id => Target::item(id).map(|it| it.name().to_owned()).map_err(|error| error.to_string()),
    };
    let typed = match field.item(pack.session.packs.stack.catalog()).show(ui, out, parse) {
        Some(FieldEvent::Entered(id)) => Some(id),
        _ => None,
    };
    item_button(ui, pack, false, |other| other == id, out).or(typed)
}

/// Says so if an id is a slip away from a known item, or is no item of the chosen game.
pub(crate) fn flag_doubt(ui: &mut Ui, pack: PackView<'_>, id: &str) {
    if let Some(doubt) = pack.session.packs.stack.doubt_about(id).filter(|_| id != "*") {
        ui.warning(words::prose(doubt));
    }
}

/// Says which of some ids and `#tags` are no items of the chosen game.
pub(crate) fn flag_lacking<'a>(
    ui: &mut Ui,
    catalog: &Catalog,
    ids: impl IntoIterator<Item = &'a str>,
) {
    let is_lacking = |id: &&str| Target::item(id).is_ok_and(|it| catalog.lacks(it.name()));
    match &Vec::from_iter(ids.into_iter().filter(is_lacking))[..] {
        [] => {}
        [only] => ui.warning(format!("The chosen game has no {only}")),
        [first, rest @ ..] => {
            ui.warning(format!("The chosen game has no {first}, and lacks {} more", rest.len()))
        }
    }
}
