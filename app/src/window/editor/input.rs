//! What comes from outside the panels: shortcuts and dropped files.

use std::path::PathBuf;

use egui::Event;

use crate::audio;
use crate::window::base::{Action, Shortcut, Workspace};
use crate::window::host::{Command, Destination, Host, Request, SoundUse};

/// Shortcuts are taken out of the input, so that no panel sees them.
pub(super) fn read_input(host: &Host) -> Vec<Command> {
    let files = host.context.input(|input| input.raw.dropped_files.clone());
    let paths = files.iter().map(|file| file.path().to_owned());
    if host.has_dialog {
        return paths.take(1).map(Command::Browsed).collect();
    }
    let mut commands = Vec::from_iter(shortcuts(host).into_iter().map(Command::Run));
    let (sounds, others): (Vec<_>, Vec<_>) = paths.partition(|path| audio::is_sound_file(path));
    let is_picture =
        |path: &PathBuf| host.session.is_some() && image::ImageFormat::from_path(path).is_ok();
    let (mut pictures, packs): (Vec<_>, Vec<_>) = others.into_iter().partition(is_picture);
    commands.extend(pictures.pop().map(|file| Request::Reference(file).into()));
    commands.extend(
        sounds.into_iter().map(|file| Request::ImportSound(file, SoundUse::Cue(None)).into()),
    );
    let request = |path: PathBuf| {
        let name = path.to_string_lossy().to_lowercase();
        // Elsewhere a project is taken for its animations.
        let is_model = name.ends_with(".geo.json")
            || (name.ends_with(".bbmodel") && host.workspace == Workspace::Items);
        if is_model && host.session.is_some() {
            Request::ImportModel(path)
        } else {
            Request::Leave(Destination::path(path))
        }
    };
    commands.extend(packs.into_iter().next().map(request).map(Command::from));
    commands
}

fn shortcuts(host: &Host) -> Vec<Action> {
    let (mut actions, is_typing) = (Vec::new(), host.is_typing());
    if host.is_dragging() {
        return actions;
    }
    host.context.input_mut(|input| {
        let held = input.modifiers;
        input.events.retain(|event| {
            let shortcut = Shortcut::of_event(event, held)
                .filter(|shortcut| !is_typing || shortcut.works_while_typing());
            let action = shortcut.and_then(|shortcut| host.settings.shortcuts.action_for(shortcut));
            actions.extend(action);
            action.is_none()
        });
        // The letter of a shortcut must not land in the dialog that it opens.
        input.events.retain(|event| actions.is_empty() || !matches!(event, Event::Text(_)));
    });
    if !actions.is_empty() {
        // A field that is being typed in hands over its text.
        host.context.memory_mut(egui::Memory::stop_text_input);
        egui::Popup::close_all(&host.context);
    }
    actions
}
