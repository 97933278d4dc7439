//! The keyboard and the mouse, while they are the player's.

use egui::{CursorGrab, Event, Key, PointerButton, ViewportCommand};
use glam::vec2;
use haymaker_core::playtest::Input;

use super::Scenes;
use super::run::Phase;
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
const TURNS: [(Key, f32); 2] = [(Key::ArrowLeft, -2.4), (Key::ArrowRight, 2.4)];
const RADIANS_PER_POINT: f32 = 0.004;

/// A tap between two frames of the run counts too.
pub(super) fn add_keys(context: &egui::Context, input: &mut Input) {
    context.input(|keys| {
        let held = KEYS.into_iter().filter(|(key, _)| {
            !keys.modifiers.command && (keys.key_down(*key) || keys.key_pressed(*key))
        });
        held.map(|(_, button)| button)
            .chain(keys.modifiers.shift.then_some("sprint"))
            .for_each(|button| input.hold(button));
    });
}

impl Scenes {
    pub(super) fn read_controls(&mut self, seconds: f64, host: &mut Host) {
        let run = &mut self.editor.run;
        if run.phase != Phase::Running || host.context.text_edit_focused() {
            return;
        }
        add_keys(&host.context, &mut run.input);
        host.context.input_mut(|input| {
            run.input.look.x += TURNS.iter().filter(|(key, _)| input.key_down(*key)).map(|(_, speed)| speed * seconds as f32).sum::<f32>();
            if run.has_mouse {
                let motion = input.pointer.motion().unwrap_or(input.pointer.delta());
                run.input.look += vec2(motion.x, -motion.y) * RADIANS_PER_POINT;
                let held = BUTTONS.into_iter().filter(|(it, _)| input.pointer.button_down(*it) || input.pointer.button_pressed(*it));
                held.for_each(|(_, button)| run.input.hold(button));
                run.has_mouse = input.focused && !input.key_pressed(Key::Escape);
            }
            // These keys are no shortcuts now.
            let is_the_players = |key: &Key| KEYS.iter().map(|(it, _)| it).chain(TURNS.iter().map(|(it, _)| it)).any(|it| it == key);
            input.events.retain(|event| !matches!(event, Event::Key { key, modifiers, .. } if !modifiers.command && is_the_players(key)));
        });
    }

    pub(super) fn update_mouse_grab(&mut self, host: &mut Host) {
        let has_mouse = self.editor.run.has_mouse;
        if std::mem::replace(&mut self.had_mouse, has_mouse) != has_mouse {
            // macOS cannot confine the pointer, and X11 cannot lock it.
            let grab =
                if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
            host.context.send_viewport_cmd(ViewportCommand::CursorGrab(if has_mouse {
                grab
            } else {
                CursorGrab::None
            }));
        }
    }
}
