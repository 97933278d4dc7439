//! The custom groups of the stack. This pack's own can be changed.

use egui::{RichText, Ui};

use super::dialogs::GroupDialog;
use super::owner;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::host::{Outbox, PackView};
use crate::window::widgets::{self, action_button, list_row, toolbar};
use crate::words;

pub(crate) fn show_groups(ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
    let PackView { view, session } = pack;
    toolbar(ui, |ui| {
        action_button(ui, view, out, Action::NewGroup, "New group…");
        ui.label(RichText::new("Items that share rules").small().color(COLOURS.muted));
    });
    let packs = &*session.packs;
    let mut groups: Vec<_> = packs.stack.groups().collect();
    groups.sort_by_key(|(level, ..)| *level != packs.level);
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::rows(ui, &groups, |ui, &(level, _, group)| {
        let (whose, colour) = owner(packs, level);
        let is_own = level == packs.level;
        let mut rivals =
            packs.stack.groups().filter(|(.., it)| it.name.eq_ignore_ascii_case(&group.name));
        let remark = match rivals.next() {
            Some((.., first)) if !std::ptr::eq(first, group) => format!("{whose}, hidden"),
            _ if is_own => words::count(group.items.len(), "item"),
            _ => whose.to_owned(),
        };
        let response = list_row(ui, &group.name, (&remark, colour), 12.0, false);
        if response.hovered() && is_own {
            out.hint = Some("Click to change this group");
        }
        let tooltip = |ui: &mut Ui| {
            let first: Vec<_> = group.items.iter().take(12).map(String::as_str).collect();
            let more = if group.items.len() > first.len() { "\n…" } else { "" };
            ui.label(first.join("\n") + more);
        };
        if response.on_hover_ui(tooltip).clicked() && is_own {
            out.push(GroupDialog::of(group));
        }
    });
}
