//! The keyboard and the mouse, while they are the player's.

use egui::{Key, PointerButton};
use haymaker_core::playtest::Input;

use super::run::{Phase, Run};
use crate::window::host::Host;

pub(crate) const HINT: &str = "W A S D move · ← → turn · Shift sprint · Space jump · C crouch · F or click attack · G or right click use · E interact · Q drop · Esc frees the mouse";

const KEYS: [(Key, &str); 12] = [
    (Key::W, "moveForward"),
    (Key::ArrowUp, "moveForward"),
    (Key::S, "moveBackward"),
    (Key::ArrowDown, "moveBackward"),
    (Key::A, "moveLeft"),
    (Key::D, "moveRight"),
    (Key::Space, "jump"),
    (Key::C, "crouch"),
    (Key::F, "primaryFire"),
    (Key::G, "secondaryFire"),
    (Key::E, "interact"),
    (Key::Q, "drop"),
];
const BUTTONS: [(PointerButton, &str); 2] =
    [(PointerButton::Primary, "primaryFire"), (PointerButton::Secondary, "secondaryFire")];
impl Run {
    pub(super) fn read_controls(&mut self, seconds: f64, host: &Host) {
        let context = &host.context;
        if !self.phase.runs_scripts() || host.has_dialog || context.text_edit_focused() {
            return self.controls.let_go(context);
        }
        self.controls.read(context, |key, has_ctrl| !has_ctrl && KEYS.iter().any(|it| it.0 == key));
        if self.phase == Phase::Paused {
            self.input = Input::default();
            self.controls.grab_mouse(context, false);
        }
        self.input.look += self.controls.look(context, seconds);
        context.input(|input| {
            let keys = KEYS.into_iter().filter(|it| self.controls.is_down(it.0)).map(|it| it.1);
            let is_down = |button| {
                self.controls.has_mouse()
                    && (input.pointer.button_down(button) || input.pointer.button_pressed(button))
            };
            let buttons = BUTTONS.into_iter().filter(|it| is_down(it.0)).map(|it| it.1);
            keys.chain(buttons)
                .chain(input.modifiers.shift.then_some("sprint"))
                .for_each(|it| self.input.hold(it));
        });
    }
}
