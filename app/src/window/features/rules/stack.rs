//! The packs that are loaded together, and which of them supplies each clip.

use egui::{Frame, Margin, Ui};
use egui_material_icons::icons::{
    ICON_ARROW_DOWNWARD, ICON_ARROW_UPWARD, ICON_CLOSE, ICON_REFRESH,
};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Level;

use super::other_packs::{self, StackCommand};
use super::owner;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::host::{Destination, Outbox, PackView, Request};
use crate::window::session::{PackStack, Session};
use crate::window::widgets::{
    self, Notes, action_button, filter_box, heading, icon_button, list_row, pressed, rule, toolbar,
};
use crate::words;

#[derive(Default)]
pub(crate) struct StackPanel {
    /// The pack whose clips are listed, if it is not the open one.
    level: Option<Level>,
    clip: Option<String>,
    filter: String,
}

impl StackPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let PackView { view, session } = pack;
        let packs = &*session.packs;
        let level =
            self.level.filter(|&level| level < packs.stack.built_in_level()).unwrap_or(packs.level);
        toolbar(ui, |ui| {
            action_button(ui, view, out, Action::AddToStack, "Add a pack…");
            self.arranging(ui, session, level, out);
        });
        Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.packs(ui, session, level, out);
            rule(ui);
            ui.add_space(6.0);
            filter_box(ui, "Filter this pack's clips", &mut self.filter, ui.available_width())
                .on_hover_text("Show only the clips with this in their name");
            ui.add_space(4.0);
            let chosen =
                self.clip.clone().filter(|name| packs.stack.packs()[level].find(name).is_some());
            if let Some(name) = chosen {
                let strip = egui::Panel::bottom(ui.scope_id().with("copies")).resizable(false);
                strip
                    .frame(Frame::new().inner_margin(6))
                    .show(ui, |ui| copies(ui, session, level, &name, out));
            }
            self.clips(ui, packs, level);
        });
    }

    fn arranging(&mut self, ui: &mut Ui, session: &Session, level: Level, out: &mut Outbox) {
        let mut order = session.other_packs().order();
        let last = order.len() - 1;
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |is_enabled, icon, name: &str| {
            ui.add_enabled(is_enabled, |ui: &mut Ui| icon_button(ui, icon, name, None))
                .on_hover_text(name)
                .clicked()
        };
        let up = button(level > 0, ICON_ARROW_UPWARD, "Move the pack up").then(|| level - 1);
        let down =
            button(level < last, ICON_ARROW_DOWNWARD, "Move the pack down").then(|| level + 1);
        let is_removed =
            button(order[level].is_some(), ICON_CLOSE, "Take the pack out of the stack");
        if button(last > 0, ICON_REFRESH, "Read the other packs again") {
            out.push(StackCommand::Reload);
        }
        match up.or(down) {
            Some(other) => order.swap(level, other),
            None if is_removed => drop(order.remove(level)),
            None => return,
        }
        self.level = up.or(down);
        out.push(StackCommand::Arrange(order));
    }

    fn packs(&mut self, ui: &mut Ui, session: &Session, chosen: Level, out: &mut Outbox) {
        let packs = &*session.packs;
        for (level, path) in session.other_packs().order().into_iter().enumerate() {
            let pack = &packs.stack.packs()[level];
            let clips = match pack.loaded().count() {
                0 => words::count(
                    pack.rule_files().flat_map(|(_, file)| file.rules()).count(),
                    "rule",
                ),
                count => words::count(count, "clip"),
            };
            let (whose, colour) = owner(packs, level);
            let remark = if path.is_some() { &clips } else { whose };
            let row =
                list_row(ui, packs.stack.name_of(level), (remark, colour), 10.0, level == chosen);
            let row = row.on_hover_text("A higher pack wins, as in the game's list of packs");
            if row.clicked() {
                self.level = Some(level);
            }
            let Some(path) = path else { continue };
            out.hint_over(&row, "Click to list its clips · Double-click to open it for editing");
            if row.double_clicked() {
                out.push(Request::Leave(Destination::path(path)));
            }
        }
        ui.add_enabled_ui(false, |ui| {
            list_row(ui, "Punchy!", ("built in", COLOURS.muted), 10.0, false)
        });
    }

    fn clips(&mut self, ui: &mut Ui, packs: &PackStack, level: Level) {
        let (stack, filter) = (&packs.stack, self.filter.trim().to_lowercase());
        let names = stack.packs()[level].loaded().map(|(_, entry)| entry.name());
        let names: Vec<_> = names.filter(|name| name.to_lowercase().contains(&filter)).collect();
        if names.is_empty() {
            return ui.note("  No clips here");
        }
        widgets::rows(ui, &names, |ui, &name| {
            let (fate, colour) = match stack.copies(name) {
                [winner, ..] if winner.level != level => ("loses", COLOURS.error),
                [_, loser, ..] if loser.id.is_some() => ("wins", COLOURS.success),
                [_, _, ..] => ("over built-in", COLOURS.muted),
                _ => ("", COLOURS.muted),
            };
            let row = list_row(ui, name, (fate, colour), 10.0, self.clip.as_deref() == Some(name));
            if row.on_hover_text("Click to see every pack's copy, or to copy it").clicked() {
                self.clip = Some(name.to_owned());
            }
        });
    }
}

/// Who has a clip of this name, and the way to copy it.
fn copies(ui: &mut Ui, session: &Session, level: Level, name: &str, out: &mut Outbox) {
    let packs = &*session.packs;
    ui.spacing_mut().item_spacing.y = 4.0;
    heading(ui, name, "");
    for (place, copy) in packs.stack.copies(name).iter().enumerate() {
        let (whose, colour) = owner(packs, copy.level);
        ui.note_in(colour, format!("{}: {whose}", if place == 0 { "Plays" } else { "Hidden" }));
    }
    let (stem, help) = (Side::stem(name), "With its other hand's copy, its sounds and its rules");
    if level != packs.level {
        if pressed(ui, "Copy into this pack…", help) {
            out.push(other_packs::review_copy(session, level, stem));
        }
    } else if pressed(ui, "Copy to another pack…", help) {
        out.push(Request::SendClip(stem.to_owned()));
    }
}
