//! The custom groups of the stack, with their items. This pack's own can be changed.

use egui::{ScrollArea, Ui, vec2};
use haymaker_core::pack::{CustomGroup, Target};
use haymaker_core::stack::Level;

use super::dialogs::GroupDialog;
use super::owner;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{Outbox, PackView, Request};
use crate::window::session::{Navigation, PackStack, RuleCell};
use crate::window::widgets::{
    self, Notes, Paint, action_button, filter_box, list_row, pressed, toolbar, width_beside,
};
use crate::words;

#[derive(Default)]
pub(crate) struct GroupsPanel {
    filter: String,
    /// The one whose items are listed.
    open: Option<(Level, String)>,
}

impl GroupsPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let (packs, filter) = (&*pack.session.packs, self.filter.trim().to_lowercase());
        toolbar(ui, |ui| {
            filter_box(ui, "Filter groups", &mut self.filter, width_beside(ui, 66.0))
                .on_hover_text("Show only the groups with this in their name, or in an item's");
            action_button(ui, pack.view, out, Action::NewGroup, "New…");
        });
        let has_it = |text: &String| filter.is_empty() || text.to_lowercase().contains(&filter);
        let mut groups = Vec::from_iter(
            packs.stack.groups().filter(|(.., it)| has_it(&it.name) || it.items.iter().any(has_it)),
        );
        groups.sort_by_key(|(level, ..)| *level != packs.level);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, &(level, _, group)) in groups.iter().enumerate() {
                let is_open =
                    self.open.as_ref().is_some_and(|it| (it.0, &it.1) == (level, &group.name));
                if title(ui, packs, (level, group), is_open, out) {
                    self.open = (!is_open).then(|| (level, group.name.clone()));
                    out.push(Navigation::PickRule(RuleCell::new(
                        &Target::Group(group.name.clone()),
                        "attack",
                    )));
                }
                if is_open {
                    ui.push_id(index, |ui| contents(ui, pack, (level, group), out));
                }
            }
        });
    }
}

/// A long name takes several lines. Returns whether it was clicked.
fn title(
    ui: &mut Ui,
    packs: &PackStack,
    (level, group): (Level, &CustomGroup),
    is_open: bool,
    out: &mut Outbox,
) -> bool {
    let name = ui.painter().layout(
        group.name.clone(),
        theme::body(),
        COLOURS.text,
        ui.available_width() - 48.0,
    );
    let (rect, response) =
        widgets::clickable(ui, vec2(ui.available_width(), name.size().y + 8.0), &group.name);
    if !ui.is_rect_visible(rect) {
        return false;
    }
    if is_open || response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, COLOURS.control);
    }
    let (whose, colour) = owner(packs, level);
    ui.painter().galley(rect.min + vec2(12.0, 4.0), name, COLOURS.text);
    ui.painter().text_right(
        rect.right_center() - vec2(10.0, 0.0),
        &group.items.len().to_string(),
        theme::small(),
        colour,
    );
    out.hint_over(&response, "Click to see this group's items and its rule");
    response
        .on_hover_text(format!("{} · {whose}", words::count(group.items.len(), "item")))
        .clicked()
}

fn contents(
    ui: &mut Ui,
    pack: PackView<'_>,
    (level, group): (Level, &CustomGroup),
    out: &mut Outbox,
) {
    let packs = &*pack.session.packs;
    egui::Frame::new().inner_margin(egui::Margin::symmetric(12, 6)).show(ui, |ui| {
        let mut rivals =
            packs.stack.groups().filter(|(.., it)| it.name.eq_ignore_ascii_case(&group.name));
        if rivals.next().is_some_and(|(.., first)| !std::ptr::eq(first, group)) {
            ui.warning("An earlier group of this name hides it");
        }
        ui.horizontal_wrapped(|ui| {
            if level == packs.level && pressed(ui, "Change…", "Its name and its items") {
                out.push(GroupDialog::of(group));
            }
            if pressed(ui, "Copy…", "A new group of this pack, with the same items") {
                out.push(GroupDialog::like(group));
            }
            if pressed(ui, "Copy ids", "To the clipboard, one on each line") {
                ui.ctx().copy_text(group.items.join("\n"));
            }
        });
    });
    for id in &group.items {
        let item = Target::item(id).ok();
        let is_lacking = item.as_ref().is_some_and(|it| packs.stack.catalog().lacks(it.name()));
        let remark = if is_lacking { "not in the game" } else { "" };
        let name =
            item.as_ref().and_then(|_| id.split_once(':')).map_or(id.as_str(), |(_, name)| name);
        let row = list_row(ui, name, (remark, COLOURS.warning), 22.0, false).on_hover_text(id);
        out.extend(
            item.filter(|_| row.clicked()).map(|it| Request::ShowItem(it.name().to_owned())),
        );
    }
    ui.add_space(6.0);
}
