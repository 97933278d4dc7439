//! The shortcut sheet, where shortcuts are also changed.

use egui::{Align, Button, Event, Key, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::ICON_UNDO;

use crate::colours::COLOURS;
use crate::window::base::{Action, Keymap, MENUS, Notice, Shortcut, theme};
use crate::window::host::{Command, Dialog, Outbox, View};
use crate::window::widgets::{Notes, icon_pressed, parts, pressed, scrolling, width_beside};

const MOUSE: &[(&str, &str)] = &[
    ("Select keys", "Click · Ctrl+click adds · Shift+click takes a range · drag a box"),
    ("Move keys", "Drag · Alt copies · Ctrl ignores snapping"),
    ("Stretch keys", "Drag a bracket on the Pose row · Shift stretches about the playhead"),
    ("Zoom and pan time", "Ctrl+wheel · Shift+wheel · middle or right drag"),
    ("Playback range", "Shift+drag on the ruler"),
    ("Pose", "Drag a gizmo, an arm or the item · Ctrl snaps · Shift is fine"),
    ("Orbit view", "Drag to orbit · right drag to pan · wheel to zoom"),
];

#[derive(Default)]
pub(crate) struct ShortcutSheet {
    filter: String,
    /// The action that the next key is for.
    listening: Option<Action>,
}

impl ShortcutSheet {
    fn list(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_width(width_beside(ui, 12.0));
        let filter = self.filter.trim().to_lowercase();
        let title = |ui: &mut Ui, text| {
            ui.add_space(8.0);
            ui.label(RichText::new(text).font(theme::bold(13.0)));
        };
        for &(menu, groups) in MENUS {
            let mut actions = groups.concat();
            actions.retain(|action| {
                format!("{} {}", action.label(), action.shortcut_text(view))
                    .to_lowercase()
                    .contains(&filter)
            });
            if !actions.is_empty() {
                title(ui, menu);
            }
            for action in actions {
                ui.push_id(action, |ui| ui.horizontal(|ui| self.line(ui, view, action, out)));
            }
        }
        if filter.is_empty() {
            title(ui, "Mouse");
            for &(what, how) in MOUSE {
                egui::Sides::new().show(ui, |ui| ui.label(what), |ui| ui.weak(how));
            }
        }
    }

    fn line(&mut self, ui: &mut Ui, view: View<'_>, action: Action, out: &mut Outbox) {
        let keymap = &view.settings.shortcuts;
        ui.label(action.label().trim_end_matches('…')).on_hover_text(action.help());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let keys: Vec<_> = keymap.of(action).iter().map(Shortcut::display).collect();
            let text = match keys.join("  or  ") {
                _ if self.listening == Some(action) => {
                    RichText::new("Press the keys").color(COLOURS.selection)
                }
                keys if keys.is_empty() => RichText::new("none").color(COLOURS.faint),
                keys => RichText::new(keys),
            };
            let button = ui.add_sized([190.0, theme::CONTROL_HEIGHT], Button::new(text));
            if button
                .accessible_name(format!("Shortcut for {}", action.label()))
                .on_hover_text("Click to change")
                .clicked()
            {
                self.listening = Some(action);
            }
            if keymap.is_changed(action)
                && icon_pressed(ui, ICON_UNDO, "Reset", "Back to the default")
            {
                rebind(keymap, action, &Keymap::default().of(action), out);
            }
        });
    }

    fn listen(&mut self, ui: &Ui, view: View<'_>, out: &mut Outbox) {
        let Some(action) = self.listening else { return };
        let pressed = ui.input_mut(|input| {
            let found = input.events.iter().find_map(|event| {
                Some((event.clone(), Shortcut::of_event(event, input.modifiers)?))
            });
            input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)));
            found
        });
        match pressed {
            None => return,
            Some((Event::Key { key: Key::Escape, .. }, _)) => {}
            Some((Event::Key { key: Key::Backspace, .. }, _)) => {
                rebind(&view.settings.shortcuts, action, &[], out)
            }
            Some((_, shortcut)) => rebind(&view.settings.shortcuts, action, &[shortcut], out),
        }
        self.listening = None;
    }
}

impl Dialog for ShortcutSheet {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        self.listen(ui, view, out);
        parts::title(ui, "Shortcuts", 600.0);
        ui.note(
            "Click a shortcut, then press the new keys. Backspace leaves the command without any",
        );
        let filter = egui::TextEdit::singleline(&mut self.filter)
            .hint_text("Filter")
            .desired_width(f32::INFINITY);
        ui.add(filter.margin(vec2(8.0, 4.0))).accessible_name("Filter shortcuts");
        let height = ui.ctx().content_rect().height() * 0.78 - 190.0;
        scrolling(height).show(ui, |ui| self.list(ui, view, out));
        parts::button_row(ui, |ui| {
            if parts::main_button(ui, "Close", !self.keeps_escape()) {
                out.push(Command::CloseDialog);
            }
            if pressed(ui, "Reset all", "Go back to the default shortcuts") {
                out.push(Command::Rebind(Keymap::default()));
            }
            if pressed(ui, "Open the manual", Action::Manual.help()) {
                out.accept(Action::Manual);
            }
        });
    }

    fn keeps_escape(&self) -> bool {
        self.listening.is_some()
    }
}

fn rebind(keymap: &Keymap, action: Action, shortcuts: &[Shortcut], out: &mut Outbox) {
    for &shortcut in shortcuts {
        if let Some(other) = keymap.action_for(shortcut).filter(|&other| other != action) {
            out.push(Notice::caution(format!(
                "{} was taken from \"{}\"",
                shortcut.display(),
                other.label()
            )));
        }
    }
    let mut keymap = keymap.clone();
    keymap.bind(action, shortcuts);
    out.push(Command::Rebind(keymap));
}
