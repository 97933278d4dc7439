//! What the run says, and a line to try Lua in.

use egui::{Align2, Key, Label, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};
use egui_material_icons::icons::ICON_DELETE_SWEEP;
use haymaker_core::playtest::{Line, Tone};

use super::SceneCommand;
use super::scene_editor::SceneEditor;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, CONTROL_HEIGHT};
use crate::window::host::Outbox;
use crate::window::widgets::{empty_state, icon_pressed, toolbar};

/// Lines wrap, so all that are shown have to be laid out.
const LINES_SHOWN: usize = 300;
const LETTERS_SHOWN: usize = 1000;

#[derive(Default)]
pub(super) struct ConsolePanel {
    code: String,
}

impl ConsolePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &SceneEditor, out: &mut Outbox) {
        toolbar(ui, |ui| self.prompt(ui, editor, out));
        let run = &editor.run;
        let faults = run
            .faults
            .iter()
            .filter(|line| !run.phase.runs_scripts() && !run.console.contains(line));
        let lines: Vec<_> = run
            .console
            .iter()
            .skip(run.console.len().saturating_sub(LINES_SHOWN))
            .chain(faults)
            .collect();
        if lines.is_empty() {
            return empty_state(ui, "What scripts print shows here, with their errors", |_| {});
        }
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 4)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                lines.into_iter().for_each(|line| show_line(ui, line, out));
            });
        });
    }

    fn prompt(&mut self, ui: &mut Ui, editor: &SceneEditor, out: &mut Outbox) {
        if icon_pressed(ui, ICON_DELETE_SWEEP, "Clear the console", "Clear the console") {
            out.push(SceneCommand::ClearConsole);
        }
        let Some((_, object)) = editor.selected() else { return };
        let edit = TextEdit::singleline(&mut self.code)
            .hint_text(format!("Lua for {}", object.id))
            .font(theme::numbers());
        let edit = edit
            .background_color(COLOURS.background)
            .align(Align2::LEFT_CENTER)
            .margin(vec2(8.0, 2.0));
        let response = ui
            .add_sized([ui.available_width(), CONTROL_HEIGHT], edit)
            .accessible_name("Lua to try");
        if response.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.code.trim().is_empty()
        {
            out.push(SceneCommand::Evaluate(std::mem::take(&mut self.code)));
            response.request_focus();
        }
        let help = "Enter runs it beside the object's script, such as gameObject.getBoneNames()";
        response.on_hover_text(help);
    }
}

fn show_line(ui: &mut Ui, line: &Line, out: &mut Outbox) {
    let (prefix, colour) = match line.tone {
        Tone::Print => ("", COLOURS.text),
        Tone::Warning => ("Warning: ", COLOURS.warning),
        Tone::Error => ("Error: ", COLOURS.error),
    };
    let text: String =
        format!("{prefix}{line}").replace('\t', "  ").chars().take(LETTERS_SHOWN).collect();
    let text = RichText::new(text).font(theme::numbers()).color(colour);
    let Some((script, Some(number))) = &line.place else {
        return drop(ui.add(Label::new(text).wrap().selectable(true)));
    };
    let link = ui
        .add(Label::new(text.underline()).wrap().sense(Sense::click()))
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    if link.on_hover_text("Go to this line").clicked() {
        out.push(SceneCommand::GoTo(script.clone(), *number));
    }
}
