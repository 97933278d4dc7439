//! The keyboard and the mouse, while they are a player's.

use std::collections::BTreeSet;

use egui::{Context, CursorGrab, CursorIcon, Event, Id, Key, Order, Sense, ViewportCommand};
use glam::{Vec2, vec2};

/// In radians, for a point of the mouse and for a second of an arrow key.
const MOUSE_TURN: f32 = 0.004;
const KEY_TURN: f32 = 2.4;
const ARROWS: [(Key, f32); 2] = [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)];

/// Keys go by their place on the keyboard, and are named as on a US one.
#[derive(Default)]
pub(crate) struct GameInput {
    held: BTreeSet<Key>,
    /// Those that went down in this frame.
    pressed: BTreeSet<Key>,
    /// Whether the mouse turns the player, and is kept from the panels.
    has_mouse: bool,
}

impl GameInput {
    /// Takes the player's keys out of this frame's input, so that they are no shortcuts. `is_own` is also told
    /// whether Ctrl is held.
    pub(crate) fn read(&mut self, context: &Context, is_own: impl Fn(Key, bool) -> bool) {
        self.pressed.clear();
        let mut frees_mouse = false;
        context.input_mut(|input| {
            frees_mouse = !input.focused;
            self.held.retain(|_| input.focused);
            input.events.retain(|event| {
                let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else {
                    return true;
                };
                let key = physical_key.unwrap_or(key);
                let ends_grab = key == Key::Escape && self.has_mouse && pressed;
                let is_taken =
                    is_own(key, modifiers.command) || ARROWS.iter().any(|it| it.0 == key);
                frees_mouse |= ends_grab;
                if !pressed {
                    self.held.remove(&key);
                } else if is_taken && !ends_grab && self.held.insert(key) {
                    self.pressed.insert(key);
                }
                !is_taken && !ends_grab
            });
        });
        self.grab_mouse(context, self.has_mouse && !frees_mouse);
    }

    /// For while the player is not shown, or the keys are for something else.
    pub(crate) fn let_go(&mut self, context: &Context) {
        (self.held, self.pressed) = Default::default();
        self.grab_mouse(context, false);
    }

    /// A tap within one frame counts too.
    pub(crate) fn is_down(&self, key: Key) -> bool {
        self.held.contains(&key) || self.was_pressed(key)
    }

    pub(crate) fn was_pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    pub(crate) fn has_mouse(&self) -> bool {
        self.has_mouse
    }

    pub(crate) fn grab_mouse(&mut self, context: &Context, is_grabbed: bool) {
        if std::mem::replace(&mut self.has_mouse, is_grabbed) != is_grabbed {
            // macOS cannot confine the pointer, and X11 cannot lock it.
            let grab =
                if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
            context.send_viewport_cmd(ViewportCommand::CursorGrab(if is_grabbed {
                grab
            } else {
                CursorGrab::None
            }));
        }
    }

    /// The radians to the right and up that the player has turned in a frame of this length.
    pub(crate) fn look(&self, context: &Context, seconds: f64) -> Vec2 {
        let by_keys: f32 = ARROWS.iter().filter(|it| self.is_down(it.0)).map(|it| it.1).sum();
        let motion = context.input(|input| input.pointer.motion().unwrap_or(input.pointer.delta()));
        let by_mouse =
            if self.has_mouse { vec2(motion.x, -motion.y) * MOUSE_TURN } else { Vec2::ZERO };
        by_mouse + Vec2::X * by_keys * KEY_TURN * seconds as f32
    }

    /// So that the player's clicks reach no panel.
    pub(crate) fn cover_the_window(&self, context: &Context) {
        if self.has_mouse {
            let whole = context.content_rect();
            let cover = egui::Area::new(Id::unique("mouse of the player"))
                .order(Order::Foreground)
                .fixed_pos(whole.min);
            cover.show(context, |ui| {
                ui.allocate_rect(whole, Sense::CLICK | Sense::DRAG)
                    .on_hover_and_drag_cursor(CursorIcon::None)
            });
        }
    }
}
