//! Targets against actions: what plays now, and whose rule that is.

use std::collections::HashSet;

use egui::{Color32, Pos2, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, pos2, vec2};
use haymaker_core::pack::Target;
use haymaker_core::playback::ActionType;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Entry, Stack};

use super::{entry, owner};
use crate::colours::COLOURS;
use crate::window::base::theme::{self, RADIUS};
use crate::window::base::{Action, Panel};
use crate::window::host::{Outbox, PackView};
use crate::window::session::{Navigation, PackStack, RuleCell, Session};
use crate::window::widgets::{
    self, ByAddress, Memo, Paint, action_button, choose, empty_state, filter_box, toolbar,
};
use crate::words;

/// The least and the most, and about how wide a letter is.
const NAMES_WIDTHS: [f32; 2] = [176.0, 380.0];
const LETTER_WIDTH: f32 = 7.2;
const COLUMN_WIDTH: f32 = 142.0;
const HEADER_HEIGHT: f32 = 28.0;
const ROW_HEIGHT: f32 = 42.0;
/// These have a column even if nothing is set for them.
const USUAL: [&str; 4] = ["attack", "mining", "useItem", "inspect"];

#[derive(Default)]
pub(crate) struct RuleTable {
    filter: String,
    only_own: bool,
    /// The targets of the items that the filter finds.
    through_items: Memo<(String, ByAddress<Stack>), HashSet<Target>>,
    /// The cell that the table was last scrolled to.
    revealed: Option<RuleCell>,
}

/// The rows and the columns that are shown.
struct Grid<'a> {
    packs: &'a PackStack,
    names_width: f32,
    targets: Vec<&'a Target>,
    families: Vec<&'a str>,
    picked: Option<&'a RuleCell>,
}

impl RuleTable {
    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let PackView { view, session } = pack;
        toolbar(ui, |ui| {
            action_button(ui, view, out, Action::NewRule, "New rule…");
            filter_box(ui, "Filter targets", &mut self.filter, 190.0)
                .on_hover_text("Show only the targets with this in their name, in a clip's, or in that of an item that they are for");
            let options = [
                (false, "All rules", "Those of every pack in the stack, and the mod's own"),
                (true, "This pack's", "Only the targets and actions that this pack sets"),
            ];
            choose(ui, &mut self.only_own, &options, None);
            let own = own_entries(&session.packs).count();
            let text = format!("This pack has {}", words::count(own, "rule"));
            ui.label(RichText::new(text).small().color(COLOURS.muted));
        });
        let grid = self.grid(session);
        if grid.targets.is_empty() {
            return empty_state(ui, "No rule to show. Press New rule to make one", |_| {});
        }
        let is_new =
            std::mem::replace(&mut self.revealed, session.rule_cell.clone()) != session.rule_cell;
        // Most columns are out of sight, and only a bar that is always there tells of them.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, viewport| {
            let size = grid.cell(Pos2::ZERO, grid.targets.len(), grid.families.len()).min.to_vec2();
            let origin = ui.allocate_space(size).1.min;
            if let Some((row, column)) = grid.picked_place().filter(|_| is_new) {
                let cell = grid.cell(origin, row, column);
                let clear_of_titles =
                    Rect { min: cell.min - vec2(grid.names_width, HEADER_HEIGHT), ..cell };
                ui.scroll_to_rect(clear_of_titles, None);
            }
            grid.show(ui, origin, viewport.translate(origin.to_vec2()), out);
        });
    }

    fn grid<'a>(&mut self, session: &'a Session) -> Grid<'a> {
        let (packs, filter) = (&*session.packs, self.filter.trim().to_lowercase());
        let list = |target| packs.stack.list(target).unwrap_or_default();
        let is_own = |target| list(target).iter().any(|entry| entry.level == packs.level);
        let through_items =
            self.through_items.get((filter.clone(), ByAddress::of(&packs.stack)), || {
                targets_of_items(&packs.stack, &filter)
            });
        let passes = |target| {
            let clips = list(target)
                .iter()
                .flat_map(|entry| &entry.rule.clips)
                .map(|(_, clip)| clip.clone());
            std::iter::once(words::target(target))
                .chain(clips)
                .any(|it| it.to_lowercase().contains(&filter))
                || through_items.contains(target)
        };
        let mut targets: Vec<_> =
            packs.stack.targets().filter(|&it| !list(it).is_empty()).collect();
        targets.retain(|&target| (!self.only_own || is_own(target)) && passes(target));
        let groups = Target::built_in_groups();
        let rank =
            |it: &Target| groups.iter().position(|name| name == it.name()).unwrap_or(groups.len());
        targets.sort_by_cached_key(|&it| {
            (!is_own(it), *it == Target::Default, rank(it), !matches!(it, Target::Group(_)))
        });

        let shown = targets.iter().flat_map(|&target| list(target));
        let shown = shown.filter(|entry| !self.only_own || entry.level == packs.level);
        let usual = USUAL.into_iter().filter(|_| !self.only_own);
        let mut families: Vec<_> = usual.chain(shown.map(|entry| entry.family.as_str())).collect();
        let place = |family: &str| ActionType::all().iter().position(|it| it.name == family);
        let own: HashSet<_> = own_entries(packs).map(|entry| entry.family.as_str()).collect();
        families.sort_by_cached_key(|&it| (!own.contains(it), place(it).unwrap_or(usize::MAX), it));
        families.dedup();
        let letters =
            targets.iter().map(|it| titles(it).0.chars().count()).max().unwrap_or_default();
        let names_width =
            (letters as f32 * LETTER_WIDTH + 24.0).clamp(NAMES_WIDTHS[0], NAMES_WIDTHS[1]);
        Grid { packs, names_width, targets, families, picked: session.rule_cell.as_ref() }
    }
}

/// By their ids and names, through their groups and tags.
fn targets_of_items(stack: &Stack, filter: &str) -> HashSet<Target> {
    let catalog = stack.catalog();
    let is_meant = |id: &&str| {
        id.contains(filter)
            || catalog.name_of(id).is_some_and(|it| it.to_lowercase().contains(filter))
    };
    let ids = catalog.ids().chain(stack.named_items()).filter(|_| filter.len() > 1);
    ids.filter(is_meant).flat_map(|id| stack.targets_for(&stack.item(id))).collect()
}

fn own_entries(packs: &PackStack) -> impl Iterator<Item = &Entry> {
    let lists = packs.stack.targets().filter_map(|target| packs.stack.list(target));
    lists.flatten().filter(|entry| entry.level == packs.level)
}

impl Grid<'_> {
    fn cell(&self, origin: Pos2, row: usize, column: usize) -> Rect {
        let corner = vec2(
            self.names_width + column as f32 * COLUMN_WIDTH,
            HEADER_HEIGHT + row as f32 * ROW_HEIGHT,
        );
        Rect::from_min_size(origin + corner, vec2(COLUMN_WIDTH, ROW_HEIGHT))
    }

    fn picked_place(&self) -> Option<(usize, usize)> {
        let RuleCell { target, family } = self.picked?;
        let row = self.targets.iter().position(|it| *it == target)?;
        Some((row, self.families.iter().position(|it| it == family)?))
    }

    /// The titles stay at the edges of `visible`, and the cells scroll under them.
    fn show(&self, ui: &mut Ui, origin: Pos2, visible: Rect, out: &mut Outbox) {
        let body = Rect { min: visible.min + vec2(self.names_width, HEADER_HEIGHT), ..visible };
        let is_seen = |row: &usize| self.cell(origin, *row, 0).y_range().intersects(body.y_range());
        let rows: Vec<_> = (0..self.targets.len()).filter(is_seen).collect();
        ui.painter().rect_filled(body, 0, COLOURS.canvas);
        for &row in &rows {
            let (line, target) = (self.cell(origin, row, 0), self.targets[row]);
            let painter = ui.painter_at(visible.with_min_y(body.top()));
            painter.hline(visible.x_range(), line.bottom(), (1.0, COLOURS.faint_line));
            let title = Rect::from_x_y_ranges(visible.left()..=body.left(), line.y_range());
            let (name, kind) = titles(target);
            ui.interact(title.intersect(visible), ui.scope_id().with(target), Sense::hover())
                .on_hover_text(&name);
            two_lines(
                ui,
                &painter,
                title.shrink2(vec2(12.0, 0.0)),
                (&name, COLOURS.text),
                (&kind, COLOURS.muted),
            );
            for (column, family) in self.families.iter().enumerate() {
                let rect = self.cell(origin, row, column);
                if rect.intersects(body) {
                    self.show_cell(ui, (rect, body), RuleCell::new(target, family), out);
                }
            }
        }
        let painter = ui.painter_at(visible.with_min_x(body.left()));
        for (column, family) in self.families.iter().enumerate() {
            let place = pos2(
                self.cell(origin, 0, column).left() + 10.0,
                visible.top() + HEADER_HEIGHT / 2.0,
            );
            let text = words::action(family, None);
            let title = widgets::truncated(ui, &text, COLUMN_WIDTH - 14.0, theme::bold(12.5));
            painter.line_left(place, title, COLOURS.text);
        }
        ui.painter().hline(visible.x_range(), body.top(), (1.0, COLOURS.line));
    }

    fn show_cell(&self, ui: &Ui, (rect, body): (Rect, Rect), cell: RuleCell, out: &mut Outbox) {
        let (packs, stack) = (self.packs, &self.packs.stack);
        let name =
            format!("{} · {}", words::target(&cell.target), words::action(&cell.family, None));
        let id = ui.scope_id().with((&cell.target, &cell.family));
        let response = ui.interact(rect.intersect(body), id, Sense::click());
        widgets::name(&response, &name);
        let own = stack.entries(&cell.target, &cell.family);
        let default = stack.entries(&Target::Default, &cell.family);
        let mut all = stack.list(&cell.target).unwrap_or_default().iter();
        let loses = all.any(|it| {
            it.family == cell.family && it.level == packs.level && it.overridden_by.is_some()
        });

        let (painter, chip) = (ui.painter_at(body), rect.shrink2(vec2(2.0, 3.0)));
        let tint = own
            .first()
            .filter(|it| it.level != stack.built_in_level())
            .map(|it| owner(packs, it.level).1);
        let ground = if response.hovered() { COLOURS.control } else { Color32::TRANSPARENT };
        painter.rect_filled(chip, RADIUS, ground);
        painter.rect_filled(
            chip,
            RADIUS,
            tint.map_or(Color32::TRANSPARENT, |it| it.gamma_multiply(0.12)),
        );
        if self.picked == Some(&cell) {
            painter.rect_stroke(chip, RADIUS, (1.5, COLOURS.selection), StrokeKind::Inside);
        }
        let inside = chip.shrink2(vec2(8.0, 0.0));
        let playing = if own.is_empty() { &default } else { &own };
        let clips: Vec<_> = playing.iter().flat_map(|entry| entry.rule.sequence()).collect();
        let more = clips
            .len()
            .checked_sub(2)
            .map(|more| format!(" · {} clips", more + 2))
            .unwrap_or_default();
        let first = clips.first().copied().unwrap_or("no clip");
        match own.first() {
            Some(entry) => {
                let is_missing =
                    clips.iter().any(|name| stack.resolve(name, Side::Right).is_none());
                let (whose, colour) = match () {
                    () if loses && entry.level != packs.level => ("this pack loses", COLOURS.error),
                    () if is_missing => ("no such clip", COLOURS.error),
                    () => owner(packs, entry.level),
                };
                let lower = (&*format!("{whose}{more}"), colour);
                two_lines(ui, &painter, inside, (first, COLOURS.text), lower);
            }
            None if !default.is_empty() => {
                two_lines(ui, &painter, inside, (first, COLOURS.faint), ("default", COLOURS.faint));
            }
            None if response.hovered() => {
                painter.text_centred(chip.center(), "+", theme::body(), COLOURS.muted);
            }
            None => {}
        }
        let tooltip = |ui: &mut Ui| {
            let lines = playing.iter().map(|it| entry::summary(&it.rule));
            ui.label(std::iter::once(name).chain(lines).collect::<Vec<_>>().join("\n"));
        };
        out.hint_over(&response, "Click to see and change this rule");
        if response.on_hover_ui(tooltip).clicked() {
            out.push(Navigation::PickRule(cell));
            out.push(Panel::Rule);
        }
    }
}

fn two_lines(
    ui: &Ui,
    painter: &egui::Painter,
    rect: Rect,
    upper: (&str, Color32),
    lower: (&str, Color32),
) {
    let galley = widgets::shortened(ui, upper.0, rect.width());
    painter.galley(rect.left_center() - vec2(0.0, galley.size().y), galley, upper.1);
    let line = widgets::truncated(ui, lower.0, rect.width(), theme::small());
    painter.galley(rect.left_center() + vec2(0.0, 1.0), line, lower.1);
}

/// A row's name, and what kind of thing it is.
fn titles(target: &Target) -> (String, String) {
    let name = words::target(target);
    match (target, name.split_once(':')) {
        (Target::Default, _) => (name, "where no other rule applies".to_owned()),
        (Target::Group(_), _) if Target::built_in_groups().contains(&name) => {
            (name, "group".to_owned())
        }
        (Target::Group(_), _) => (name, "custom group".to_owned()),
        (Target::Tag(_), _) => (name, "tag".to_owned()),
        (_, Some((space, id))) => (id.to_owned(), format!("item of {space}")),
        _ => (name, "item".to_owned()),
    }
}
