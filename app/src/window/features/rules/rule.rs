//! Every entry that the stack has for one target and one action.

use egui::Ui;
use haymaker_core::pack::Target;
use haymaker_core::stack::Entry;

use super::clip_picker::clip_picker;
use super::dialogs::Retarget;
use super::target::show_target;
use super::{entry, new_entry, owner};
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::host::{Outbox, PackView};
use crate::window::session::{PackStack, RuleCell};
use crate::window::widgets::{
    Notes, action_button, add_rules, empty_state, heading, offer_hidden, padded, pressed, rule,
};
use crate::words;

pub(crate) fn show_rule(ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
    let PackView { view, session } = pack;
    let Some(cell) = &session.rule_cell else {
        return empty_state(ui, "Click a cell of the table to see and change its rule", |ui| {
            action_button(ui, view, out, Action::NewRule, "New rule…");
        });
    };
    let packs = &*session.packs;
    let list = packs.stack.list(&cell.target).unwrap_or_default();
    let entries = list.iter().filter(|entry| entry.family == cell.family);
    let (own, others): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.level == packs.level);
    padded(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 5.0);
        heading(ui, &words::action(&cell.family, None), &words::target(&cell.target));
        for (index, it) in own.iter().enumerate() {
            ui.push_id((index, &cell.target, &cell.family), |ui| entry::show(ui, it, session, out));
            rule(ui);
        }
        if own.is_empty() {
            begin(ui, cell, &others, packs, out);
        } else if packs.stack.keeps_several(&cell.family) {
            ui.note("Another entry, for another key or block");
            add(ui, cell, packs, out);
        }
        offer_hidden(ui, packs, &cell.target, out);
        let is_set_here = list.iter().any(|entry| entry.level == packs.level);
        if is_set_here
            && cell.target != Target::Default
            && pressed(
                ui,
                "Change target…",
                "Give all this pack's rules for this target to another",
            )
        {
            out.push(Retarget::new(&cell.target));
        }
        for other in others {
            rule(ui);
            let fate = if other.counts() { "plays" } else { "does not play" };
            heading(ui, &words::sentence(owner(packs, other.level).0), fate);
            let colour = if other.counts() { COLOURS.text } else { COLOURS.muted };
            ui.note_in(colour, entry::summary(&other.rule));
        }
        show_target(ui, pack, &cell.target, out);
    });
}

/// The ways to a first entry.
fn begin(ui: &mut Ui, cell: &RuleCell, others: &[&Entry], packs: &PackStack, out: &mut Outbox) {
    let stack = &packs.stack;
    let mut playing: Vec<_> = others.iter().copied().filter(|entry| entry.counts()).collect();
    let mut inherited = stack.hidden_by(&cell.target);
    inherited.retain(|it| it.family == cell.family && stack.list(&cell.target).is_none());
    let text = if let Some(first) = inherited.first() {
        playing.clone_from(&inherited);
        format!(
            "As all of {}, it plays {}.",
            words::target(&first.rule.target),
            first.rule.sequence().join(", ")
        )
    } else if playing.is_empty() {
        playing = stack.entries(&Target::Default, &cell.family);
        let default = playing
            .first()
            .map(|it| format!(" The default plays {}.", it.rule.sequence().join(", ")));
        format!("No rule sets this.{}", default.unwrap_or_default())
    } else if playing[0].level < packs.level {
        format!(
            "{} is above this pack, so its rule would win over yours.",
            stack.name_of(playing[0].level)
        )
    } else {
        "This pack leaves it as it is.".to_owned()
    };
    ui.note(text + " Choose a clip to play here:");
    add(ui, cell, packs, out);
    let help = "Put what plays now into this pack, to change a part of it";
    if !playing.is_empty() && pressed(ui, "Start from what plays now", help) {
        let entries = playing.iter().map(|entry| entry.rule.fields.clone()).collect();
        out.push(add_rules("New rule", cell.target.clone(), entries));
    }
}

fn add(ui: &mut Ui, cell: &RuleCell, packs: &PackStack, out: &mut Outbox) {
    if let Some(clip) = clip_picker(ui, "Clip to play", None, (packs, ui.available_width())) {
        let entries = vec![new_entry(&cell.family, &clip)];
        out.push(add_rules("New rule", cell.target.clone(), entries));
    }
}
