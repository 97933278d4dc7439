//! What comes from outside the panels: shortcuts, dropped files, and the window's close button.

use egui::Event;

use super::Editor;
use crate::audio;
use crate::window::base::Shortcut;
use crate::window::host::{Command, Destination, Request, SoundCommand};
use crate::window::session::Studio;

impl Editor {
    pub(super) fn read_input(&mut self) -> Vec<Command> {
        let mut commands =
            Vec::from_iter(self.clipboard.tick(&self.host.context).map(Command::Run));
        if self.dialog.is_none() {
            self.read_shortcuts(&mut commands);
            self.read_dropped_files(&mut commands);
        }
        if std::mem::take(&mut self.is_close_asked) {
            self.leave_fields();
            commands.push(Request::Leave(Destination::Quit).into());
        }
        commands
    }

    fn read_shortcuts(&mut self, commands: &mut Vec<Command>) {
        if self.host.studio.as_ref().is_some_and(Studio::is_in_gesture) {
            return;
        }
        // People type into an open list to find an entry, which must not edit the clip.
        let is_typing =
            self.host.context.text_edit_focused() || egui::Popup::is_any_open(&self.host.context);
        let before = commands.len();
        self.host.context.input_mut(|input| {
            let held = input.modifiers;
            input.events.retain(|event| {
                let shortcut = Shortcut::of_event(event, held)
                    .filter(|shortcut| !is_typing || shortcut.works_while_typing());
                let awaited = match event {
                    Event::Paste(text) if !is_typing => self.clipboard.receive(text),
                    _ => None,
                };
                let action = awaited.or_else(|| self.host.settings.shortcuts.action_for(shortcut?));
                commands.extend(action.map(Command::Run));
                action.is_none()
            });
            // The letter of a shortcut must not land in the dialog that it opens.
            input
                .events
                .retain(|event| commands.len() == before || !matches!(event, Event::Text(_)));
        });
        if commands.len() > before {
            self.leave_fields();
            egui::Popup::close_all(&self.host.context);
        }
    }

    /// Makes a field that is being typed in hand over its text.
    fn leave_fields(&self) {
        self.host.context.memory_mut(egui::Memory::stop_text_input);
    }

    fn read_dropped_files(&self, commands: &mut Vec<Command>) {
        let (files, pointer) = self
            .host
            .context
            .input(|input| (input.raw.dropped_files.clone(), input.pointer.hover_pos()));
        let (sounds, packs): (Vec<_>, Vec<_>) = files
            .iter()
            .map(|file| file.path().to_owned())
            .partition(|path| audio::is_sound_file(path));
        let under_pointer = pointer.and_then(|pointer| self.panels.timeline.time_under(pointer));
        let playhead =
            self.host.studio.as_ref().map(|studio| studio.playhead.time()).unwrap_or_default();
        let time = under_pointer.map_or(playhead, |seconds| {
            self.host.settings.preferences.nearest_frame(seconds.max(0.0))
        });
        commands.extend(sounds.into_iter().map(|file| SoundCommand::Import { file, time }.into()));
        commands.extend(
            packs.into_iter().next().map(|path| Request::Leave(Destination::path(path)).into()),
        );
    }
}
