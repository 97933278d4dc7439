//! What was wrong with the pack's files when they were read, with the place and the cause.

use egui::{Frame, Label, RichText, ScrollArea, Sense, Ui, UiBuilder};
use egui_material_icons::icons::{ICON_ERROR, ICON_WARNING};
use haymaker_core::pack::PackProblem;

use crate::window::command::{Navigation, Outbox};
use crate::window::state::Studio;
use crate::window::theme::COLOURS;
use crate::window::widgets::{empty_state, heading, icon_text, note};
use crate::words;

const MAX_SHOWN: usize = 200;

pub(super) fn show(ui: &mut Ui, studio: &Studio, out: &mut Outbox) {
    if studio.problems.is_empty() {
        return empty_state(ui, "Every clip and rule file in this pack loads", |_| {});
    }
    let mut problems: Vec<_> = studio.problems.iter().collect();
    problems.sort_by_key(|found| found.problem.code.severity());
    padded(ui, |ui| {
        note(ui, "Found in the files as they were opened", COLOURS.muted);
        for found in problems.iter().take(MAX_SHOWN) {
            let response = ui
                .scope_builder(UiBuilder::new().sense(Sense::click()), |ui| entry(ui, found))
                .response;
            if let Some((id, _)) = &found.clip
                && response.on_hover_text("Open this clip").clicked()
            {
                out.push(Navigation::OpenClip(*id));
            }
        }
        if problems.len() > MAX_SHOWN {
            note(ui, format!("And {} more", problems.len() - MAX_SHOWN), COLOURS.muted);
        }
    });
}

/// In place of the inspector, for a clip that the game does not load.
pub(super) fn show_of_clip(ui: &mut Ui, studio: &Studio) {
    let Some(open) = studio.entry() else { return };
    padded(ui, |ui| {
        heading(ui, open.name(), "not loaded");
        for found in studio
            .problems
            .iter()
            .filter(|found| found.clip.as_ref().is_some_and(|(id, _)| *id == open.id()))
        {
            entry(ui, found);
        }
        note(
            ui,
            "Saving keeps this clip exactly as it is. Mend it at that place in a text editor, and open the pack again.",
            COLOURS.muted,
        );
    });
}

fn padded(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 10.0;
        Frame::new().inner_margin(12).show(ui, contents);
    });
}

fn entry(ui: &mut Ui, found: &PackProblem) {
    let PackProblem { file, clip, problem, .. } = found;
    let (icon, colour) = if problem.is_error() {
        (ICON_ERROR, COLOURS.error)
    } else {
        (ICON_WARNING, COLOURS.warning)
    };
    ui.horizontal_top(|ui| {
        ui.label(icon_text(icon, 15.0).color(colour));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(words::sentence(&problem.message).replace('`', "\"")).wrap());
            let outcome = match (clip, problem.is_error()) {
                (Some((_, name)), true) => format!("The game drops the clip {name}"),
                (Some((_, name)), false) => format!("In the clip {name}"),
                (None, true) => "The game drops the whole file".to_owned(),
                (None, false) => String::new(),
            };
            if !outcome.is_empty() {
                note(ui, outcome, if problem.is_error() { colour } else { COLOURS.muted });
            }
            let name = file.rsplit('/').next().unwrap_or(file);
            let place =
                RichText::new(format!("{name}, line {}, column {}", problem.line, problem.column));
            ui.add(Label::new(place.small().color(COLOURS.muted)).wrap())
                .on_hover_text(format!("{file}\n{}", problem.code.name()));
        });
    });
}
