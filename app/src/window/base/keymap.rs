//! Shortcuts, and the user's changes to them.

use std::collections::BTreeMap;
use std::fmt;

use egui::{Event, Key, Modifiers};
use serde::{Deserialize, Serialize};

use super::actions::Action;

/// A key with exactly these modifiers. As text it is `Ctrl+Shift+K`, where Ctrl is Cmd on macOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortcut {
    key: Key,
    command: bool,
    alt: bool,
    shift: bool,
}

/// The shortcuts that differ from the defaults, by the id of their action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Keymap(BTreeMap<String, Vec<String>>);

impl Shortcut {
    /// The shortcut that an event presses. The system turns three of them into clipboard events.
    pub(crate) fn of_event(event: &Event, held: Modifiers) -> Option<Self> {
        let (key, modifiers) = match event {
            &Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                match (key, physical_key) {
                    // AZERTY has the full stop only with Shift, and signs where the digits are.
                    (Key::Period | Key::Comma, Some(place)) if place != key => {
                        (key, Modifiers { shift: false, ..modifiers })
                    }
                    (
                        Key::Quote | Key::Minus,
                        Some(place @ (Key::Num3 | Key::Num4 | Key::Num6)),
                    ) => (place, modifiers),
                    _ => (key, modifiers),
                }
            }
            Event::Copy => (Key::C, held | Modifiers::COMMAND),
            Event::Cut => (Key::X, held | Modifiers::COMMAND),
            Event::Paste(_) => (Key::V, held | Modifiers::COMMAND),
            _ => return None,
        };
        let is_modifier =
            ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
        (!is_modifier).then_some(Self {
            key,
            command: modifiers.command,
            alt: modifiers.alt,
            shift: modifiers.shift,
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let parts: Vec<_> = text.split('+').collect();
        let (key, modifiers) = parts.split_last()?;
        let [command, alt, shift] = ["Ctrl", "Alt", "Shift"].map(|name| modifiers.contains(&name));
        Some(Self { key: Key::from_name(key)?, command, alt, shift })
    }

    /// Whether a text field has no use for it.
    pub(crate) fn works_while_typing(self) -> bool {
        matches!(self.key, Key::F5 | Key::F6)
            || (self.command
                && !self.alt
                && matches!(self.key, Key::S | Key::O | Key::N | Key::E | Key::Q))
    }

    pub(crate) fn display(&self) -> String {
        let text = self.to_string().replace("Comma", ",").replace("Period", ".");
        if cfg!(target_os = "macos") {
            text.replace("Ctrl", "Cmd").replace("Alt", "Option")
        } else {
            text
        }
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (is_held, name) in [(self.command, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")]
        {
            formatter.write_str(if is_held { name } else { "" })?;
        }
        formatter.write_str(self.key.name())
    }
}

impl Keymap {
    pub(crate) fn of(&self, action: Action) -> Vec<Shortcut> {
        match self.0.get(action.id()) {
            Some(own) => own.iter().filter_map(|text| Shortcut::parse(text)).collect(),
            None => {
                action.default_shortcuts().iter().filter_map(|text| Shortcut::parse(text)).collect()
            }
        }
    }

    /// The user's own choice wins over a default that a later release may add.
    pub(crate) fn action_for(&self, shortcut: Shortcut) -> Option<Action> {
        let holders =
            Action::ALL.iter().copied().filter(|&action| self.of(action).contains(&shortcut));
        holders.max_by_key(|&action| self.is_changed(action))
    }

    pub(crate) fn is_changed(&self, action: Action) -> bool {
        self.0.contains_key(action.id())
    }

    /// Gives an action exactly these shortcuts, taking them from any other that has them.
    pub(crate) fn bind(&mut self, action: Action, shortcuts: &[Shortcut]) {
        for &other in Action::ALL {
            let mut own = self.of(other);
            own.retain(|shortcut| !shortcuts.contains(shortcut));
            let own = if other == action { shortcuts } else { &own };
            if own == Self::default().of(other) {
                self.0.remove(other.id());
            } else {
                self.0.insert(other.id().to_owned(), own.iter().map(Shortcut::to_string).collect());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_spelt_right_and_belongs_to_one_action() {
        for &action in Action::ALL {
            for text in action.default_shortcuts() {
                let shortcut = Shortcut::parse(text).unwrap();
                assert_eq!(shortcut.to_string(), *text);
                assert_eq!(Keymap::default().action_for(shortcut), Some(action), "{text}");
            }
        }
    }
}
