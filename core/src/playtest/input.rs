//! The player's keyboard and mouse.

use glam::Vec2;

/// What is held down during a frame, and how far the mouse has moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    held: u32,
    /// Radians to the right, and up.
    pub look: Vec2,
}

impl Input {
    /// As scripts name them.
    pub const BUTTONS: &[&str] = &[
        "moveForward",
        "moveBackward",
        "moveLeft",
        "moveRight",
        "jump",
        "sprint",
        "crouch",
        "primaryFire",
        "secondaryFire",
        "interact",
        "drop",
    ];

    fn bit(button: &str) -> u32 {
        Self::BUTTONS.iter().position(|it| *it == button).map_or(0, |index| 1 << index)
    }

    /// Holds down one of [`Self::BUTTONS`].
    pub fn hold(&mut self, button: &str) {
        self.held |= Self::bit(button);
    }

    pub(super) fn is_held(&self, button: &str) -> bool {
        self.held & Self::bit(button) != 0
    }
}
