//! Spreads input that has piled up during a slow frame over the next frames. Otherwise what is typed
//! after Ctrl+K would be taken for shortcuts, and a whole drag for nothing.

use std::collections::VecDeque;

use egui::{Context, Event, InputOptions, Key, RawInput};

/// The frames that a dialog needs to open and to take the keyboard.
const OPENING: u8 = 3;

#[derive(Default)]
pub(super) struct Pacer {
    waiting: VecDeque<Event>,
    /// The key that may have opened something, and the frames for which other keys still wait.
    pause: Option<(Key, u8)>,
    /// When the last frame began, if it had input.
    busy_since: Option<f64>,
    /// The earliest time at which the events that wait may have happened.
    waiting_since: f64,
}

impl Pacer {
    /// To be called before each frame.
    pub(super) fn admit(&mut self, context: &Context, input: &mut RawInput) {
        let now = input.time.unwrap_or_default();
        if self.waiting.is_empty() {
            self.waiting_since = self.busy_since.unwrap_or(now);
        }
        if self.pace(&mut input.events) {
            context.request_repaint();
        }
        self.busy_since = (!input.events.is_empty()).then_some(now);
        // egui times clicks by the frames that bring them, so it has to allow for the wait.
        let (late, usual) = (now - self.waiting_since, InputOptions::default());
        context.options_mut(|it| {
            it.input_options.max_click_duration = usual.max_click_duration + late;
            it.input_options.max_double_click_delay = usual.max_double_click_delay + late;
        });
    }

    /// Leaves in `events` those that this frame should see. Returns whether another frame is needed.
    fn pace(&mut self, events: &mut Vec<Event>) -> bool {
        self.waiting.extend(events.drain(..));
        self.pause = self.pause.and_then(|(key, frames)| (frames > 1).then_some((key, frames - 1)));
        while let Some(event) = self.waiting.pop_front_if(|event| is_due(event, events, self.pause))
        {
            self.pause = opening_key(&event).map(|key| (key, OPENING)).or(self.pause);
            events.push(event);
        }
        self.pause.is_some() || !self.waiting.is_empty()
    }
}

fn opening_key(event: &Event) -> Option<Key> {
    let Event::Key { key, pressed: true, modifiers, .. } = *event else { return None };
    (modifiers.command || matches!(key, Key::Enter | Key::Escape)).then_some(key)
}

fn is_due(event: &Event, earlier: &[Event], pause: Option<(Key, u8)>) -> bool {
    let follows_button = earlier.iter().any(|it| matches!(it, Event::PointerButton { .. }));
    let follows_text = || earlier.iter().any(|it| matches!(it, Event::Text(_) | Event::Paste(_)));
    match event {
        // A dialog needs a frame to take in what was typed, such as the ending of a file's name.
        Event::Key { key: Key::Enter, pressed: true, .. } if follows_text() => false,
        // A key that is held down must not fall behind.
        Event::Key { pressed: true, .. } => {
            !follows_button && pause.is_none_or(|(paused, _)| Some(paused) == opening_key(event))
        }
        Event::Text(_) => !follows_button && pause.is_none(),
        Event::PointerMoved(_) => !follows_button,
        Event::PointerButton { .. } => {
            !follows_button && !earlier.iter().any(|it| matches!(it, Event::PointerMoved(_)))
        }
        // Shift may be let go of right after a click that it belongs to.
        Event::ModifiersChanged(_) => !follows_button,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, PointerButton, Pos2};

    use super::*;

    fn press(key: Key, modifiers: Modifiers) -> Event {
        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
    }

    /// How many events each frame gets, after checking that all arrive in their order.
    fn frames(sent: &[Event]) -> Vec<usize> {
        let (mut pacer, mut events, mut frames) = (Pacer::default(), sent.to_vec(), Vec::new());
        while pacer.pace(&mut events) | !events.is_empty() {
            frames.push(std::mem::take(&mut events));
        }
        assert_eq!(frames.concat(), sent);
        frames.iter().map(Vec::len).collect()
    }

    #[test]
    fn typing_waits_for_the_dialog_that_a_shortcut_opens() {
        let typed = [
            press(Key::K, Modifiers::COMMAND),
            press(Key::E, Modifiers::NONE),
            Event::Text("e".into()),
        ];
        assert_eq!(frames(&typed), [1, 0, 0, 2]);
        assert_eq!(frames(&vec![press(Key::Z, Modifiers::COMMAND); 5])[0], 5);
    }

    #[test]
    fn enter_comes_a_frame_after_the_text_that_it_accepts() {
        for text in [Event::Text("a.png".into()), Event::Paste("a.png".into())] {
            assert_eq!(frames(&[text, press(Key::Enter, Modifiers::NONE)])[..2], [1, 1]);
        }
    }

    #[test]
    fn a_drag_takes_three_frames() {
        let button = |pressed| Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moved = Event::PointerMoved(Pos2::ZERO);
        assert_eq!(frames(&[button(true), moved.clone(), moved, button(false)]), [1, 2, 1]);
    }
}
