//! The grid of all items, and its filters.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align, Margin, Ui};
use haymaker_core::Progress;
use haymaker_core::fit::mod_of;
use haymaker_core::look::StandIn;
use haymaker_core::pack::Target;
use haymaker_core::playback::Held;
use haymaker_core::stack::Stack;

use super::choice::{Choice, Scene};
use crate::picture::Scenery;
use crate::window::base::{Action, Panel};
use crate::window::host::{Computed, Outbox};
use crate::window::session::Session;
use crate::window::widgets::{
    ByAddress, ItemGrid, ItemPicture, ItemTile, Memo, Notes, TileClick, action_button, filter_box,
    select,
};
use crate::words;
use egui::Layout;

pub(super) struct Row {
    pub(super) item: Held,
    pub(super) name: String,
    /// Its custom groups, and then its Punchy group.
    pub(super) groups: Vec<String>,
    has_rule: bool,
    /// All that it can be found by, in lower case.
    words: String,
}

/// Every item that the game or a rule has. Those of mods are first.
#[derive(Default)]
struct Rows {
    all: Vec<Arc<Row>>,
    mods: BTreeSet<String>,
    groups: Vec<String>,
}

type Shown = Arc<[Arc<Row>]>;

#[derive(Clone, Default, PartialEq)]
struct Filter {
    query: String,
    only_mod: Option<String>,
    group: Option<String>,
    has_no_rule: bool,
}

#[derive(Default)]
pub(super) struct Browser {
    filter: Filter,
    rows: Computed<ByAddress<Stack>, Arc<Rows>>,
    shown: Memo<(ByAddress<Rows>, Filter), Shown>,
    grid: ItemGrid,
}

impl Rows {
    fn of(stack: &Stack, has_the_game: bool) -> Self {
        let catalog = stack.catalog();
        let stand_ins = StandIn::all().iter().map(|it| it.id.as_str()).filter(|_| !has_the_game);
        let ids = catalog.ids().chain(stack.named_items()).chain(stand_ins);
        let row = |(.., id): (bool, bool, &str)| {
            let item = stack.item(id);
            let (name, targets) = (words::item_in(catalog, Some(&item)), stack.targets_for(&item));
            let groups = targets.iter().filter(|it| matches!(it, Target::Group(_)));
            let groups = Vec::from_iter(groups.map(|it| it.name().to_owned()));
            let tags = Vec::from_iter(catalog.tags_of(id)).join(" #");
            let words = format!("{id} {name} {} #{tags}", groups.join(" ")).to_lowercase();
            Arc::new(Row { has_rule: stack.has_rule(&item), item, name, groups, words })
        };
        let ids =
            BTreeSet::from_iter(ids.map(|id| (catalog.lacks(id), mod_of(id) == "minecraft", id)));
        let all = Vec::from_iter(ids.into_iter().map(row));
        let mods = BTreeSet::from_iter(all.iter().map(|it| mod_of(it.item.id())))
            .into_iter()
            .map(str::to_owned)
            .collect();
        let mut groups = Vec::from_iter(
            BTreeSet::from_iter(all.iter().flat_map(|it| &it.groups)).into_iter().cloned(),
        );
        groups.sort_by_key(|it| !Target::built_in_groups().contains(it));
        Self { all, mods, groups }
    }
}

impl Filter {
    fn apply(&self, rows: &Rows) -> Shown {
        let query = self.query.to_lowercase();
        let passes = |row: &&Arc<Row>| {
            self.only_mod.as_deref().is_none_or(|it| it == mod_of(row.item.id()))
                && self.group.as_ref().is_none_or(|it| row.groups.contains(it))
                && !(self.has_no_rule && row.has_rule)
                && query.split_whitespace().all(|word| row.words.contains(word))
        };
        // One that is only in a group or a tag of that name comes after those that are called so.
        let mut found = Vec::from_iter(rows.all.iter().filter(passes).cloned());
        found.sort_by_cached_key(|row| {
            !query.is_empty()
                && !row.item.id().contains(&query)
                && !row.name.to_lowercase().contains(&query)
        });
        found.into()
    }
}

impl Browser {
    pub(super) fn only_mod(&self) -> Option<&str> {
        self.filter.only_mod.as_deref()
    }

    pub(super) fn refresh(
        &mut self,
        session: &Session,
        scenery: &Scenery,
        choice: &mut Choice,
        out: &mut Outbox,
    ) {
        if !session.is_in_gesture() {
            let (stack, has_the_game) =
                (Arc::clone(&session.packs.stack), scenery.game_jar().is_some());
            self.rows.update(ByAddress::of(&stack), out, || {
                move |_: &Progress| Some(Arc::new(Rows::of(&stack, has_the_game)))
            });
        }
        if choice.ids().is_empty()
            && let Some(rows) = self.rows.latest()
        {
            let first = rows
                .all
                .iter()
                .find(|it| it.has_rule)
                .map_or("minecraft:iron_sword", |it| it.item.id());
            choice.choose(vec![first.to_owned()]);
        }
    }

    /// Those that the filters let through.
    pub(super) fn shown(&mut self) -> Shown {
        let Some(rows) = self.rows.latest() else { return Arc::default() };
        Arc::clone(
            self.shown.get((ByAddress::of(rows), self.filter.clone()), || self.filter.apply(rows)),
        )
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scene: Scene<'_>,
        choice: &mut Choice,
        out: &mut Outbox,
    ) {
        egui::Frame::new().inner_margin(Margin::symmetric(8, 6)).show(ui, |ui| {
            self.filters(ui);
            let shown = self.shown();
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.filter.has_no_rule, "Has no rule")
                    .on_hover_text("Only items that no pack has anything for");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let all = ui
                        .small_button(format!("All {}", shown.len()))
                        .accessible_name("Choose all these items");
                    if all
                        .on_hover_text("Choose all that are shown, to tune them together")
                        .clicked()
                        && !shown.is_empty()
                    {
                        choice
                            .choose(shown.iter().rev().map(|it| it.item.id().to_owned()).collect());
                    }
                });
            });
            ui.horizontal(|ui| {
                let has_game = scene.view.preferences.files.game.is_some();
                action_button(
                    ui,
                    scene.view,
                    out,
                    Action::OwnFiles,
                    if has_game { "Game…" } else { "Choose the game…" },
                );
                action_button(ui, scene.view, out, Action::FitMod, "Fit a mod");
            });
            if shown.is_empty() && self.rows.latest().is_some() {
                return ui.note("No item fits these filters");
            }
            let tile = |index: usize| shown[index].tile(scene, choice);
            let click = self.grid.show(ui, (scene.view, ItemPicture::Icon), shown.len(), tile, out);
            take_click(ui, click, &shown, choice, out);
        });
    }

    fn filters(&mut self, ui: &mut Ui) {
        filter_box(ui, "Find an item, group or #tag", &mut self.filter.query, ui.available_width());
        let rows = self.rows.latest().cloned().unwrap_or_default();
        let width = Some((ui.available_width() - ui.spacing().item_spacing.x) / 2.0);
        let pick = |ui: &mut Ui,
                    (name, all): (&str, &str),
                    names: &mut dyn Iterator<Item = &String>,
                    chosen: &mut Option<String>| {
            let options = Vec::from_iter(
                [(None, all)].into_iter().chain(names.map(|it| (Some(it.as_str()), it.as_str()))),
            );
            let picked =
                select(ui, (name, "Show only its items"), width, &chosen.as_deref(), &options)
                    .map(|it| it.map(str::to_owned));
            *chosen = picked.unwrap_or(chosen.take());
        };
        ui.horizontal(|ui| {
            pick(ui, ("Mod", "All mods"), &mut rows.mods.iter(), &mut self.filter.only_mod);
            pick(ui, ("Group", "All groups"), &mut rows.groups.iter(), &mut self.filter.group);
        });
    }
}

impl Row {
    pub(super) fn tile(&self, scene: Scene<'_>, choice: &Choice) -> ItemTile {
        let id = self.item.id();
        let lacks =
            if scene.stack.catalog().lacks(id) { "\nThe chosen game has no such item" } else { "" };
        ItemTile {
            item: Some(scene.stack.item(id)),
            label: self.name.clone(),
            remark: self.groups.join(" · "),
            tooltip: format!("{id}{lacks}"),
            is_chosen: choice.has(id),
            tick: None,
        }
    }
}

pub(super) fn take_click(
    ui: &Ui,
    click: Option<TileClick>,
    shown: &[Arc<Row>],
    choice: &mut Choice,
    out: &mut Outbox,
) {
    if ui.ui_contains_pointer() {
        out.hint = Some(
            "Click an item to choose it · Ctrl or Shift to choose several · Double-click to see it in the Player view",
        );
    }
    if let Some(TileClick::Picture(index) | TileClick::Twice(index)) = click {
        choice.click(
            &Vec::from_iter(shown.iter().map(|it| it.item.id())),
            index,
            ui.input(|input| input.modifiers),
        );
        out.extend(matches!(click, Some(TileClick::Twice(_))).then_some(Panel::ItemView));
    }
}
