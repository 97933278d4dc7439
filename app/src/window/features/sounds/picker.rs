//! The sound picker.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::{Sense, Ui, vec2};
use haymaker_core::Time;
use haymaker_core::clip::{Lane, Marker};
use haymaker_core::pack::{Pack, slug};

use crate::audio;
use crate::colours::COLOURS;
use crate::window::base::theme::RADIUS;
use crate::window::host::{Browse, Command, Dialog, Outbox, Request, SoundUse, View};
use crate::window::session::{Edit, Session, SoundState};
use crate::window::widgets::{Notes, Search, paint_waveform, parts, pressed, scrolling};

pub(crate) struct SoundPicker {
    time: Time,
    replacing: Option<Marker>,
    search: Search,
    /// The sound that was last played as a preview.
    heard: Option<String>,
}

impl SoundPicker {
    pub(crate) fn new(time: Time) -> Self {
        Self { time, replacing: None, search: Search::default(), heard: None }
    }

    pub(crate) fn replacing(cue: &Marker, session: &Session) -> Self {
        let mut picker = Self { replacing: Some(cue.clone()), ..Self::new(cue.time) };
        match picker.names(session).iter().position(|name| *name == cue.text) {
            Some(index) => picker.search = Search::at(index),
            None => picker.search.query.clone_from(&cue.text),
        }
        picker
    }

    pub(super) fn import(&self, file: PathBuf, out: &mut Outbox) {
        out.accept(Request::ImportSound(file, SoundUse::Cue(Some(self.time))));
    }

    /// The pack's sounds and the mod's that match, and then the query as a name of its own.
    fn names(&mut self, session: &Session) -> Vec<String> {
        let own = BTreeSet::from_iter(
            session.pack().sound_names().chain(session.packs.stack.sound_names()),
        );
        let built_in =
            Pack::built_in_sounds().iter().filter(|name| !own.contains(name.as_str())).cloned();
        let known = own.iter().copied().map(str::to_owned).chain(built_in);
        let mut names = self.search.matches(known, |name| [name.clone(), String::new()]);
        let typed = Some(slug(&self.search.query))
            .filter(|name| !self.search.query.trim().is_empty() && !names.contains(name));
        names.extend(typed);
        names
    }

    fn preview(
        &mut self,
        ui: &mut Ui,
        view: View<'_>,
        session: &Session,
        name: Option<&String>,
        out: &mut Outbox,
    ) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, COLOURS.background);
        let state = name.map(|name| session.sound_or_file(name));
        if let Some(SoundState::Ready(sound)) = state {
            let rect = rect.shrink(5.0);
            paint_waveform(ui.painter(), rect, sound, |x| {
                f64::from((x - rect.left()) / rect.width()) * sound.seconds()
            });
        }
        // The one that is highlighted when the picker opens is not played unasked.
        if let Some(name) = name.filter(|&name| self.heard.as_ref() != Some(name))
            && self.heard.replace(name.clone()).is_some()
        {
            out.push(Request::Audition(name.clone()));
        }
        let text = match state {
            None => "The file becomes Ogg Vorbis, under a name that Minecraft accepts".to_owned(),
            Some(SoundState::Ready(_)) if view.has_no_sound_device => {
                "There is no sound device, so it cannot be heard here".to_owned()
            }
            Some(state) => state.explanation(),
        };
        ui.note(text);
    }
}

impl Dialog for SoundPicker {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        let title = self.replacing.as_ref().map_or_else(
            || format!("Insert a sound at {} s", self.time),
            |old| format!("Replace {}", old.text),
        );
        parts::title(ui, &title, 480.0);
        self.search.show(ui, "Search, type a name, or paste the path of a file");
        let file = parts::typed_path(&self.search.query).filter(|path| audio::is_sound_file(path));
        let names = if file.is_some() { Vec::new() } else { self.names(session) };
        self.search.keep_cursor_within(names.len());

        let mut is_picked = false;
        scrolling(220.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, name) in names.iter().enumerate() {
                let line = self.search.row(ui, index, name, &session.sound_or_file(name).remark());
                if line.clicked() {
                    self.heard = Some(name.clone());
                    out.push(Request::Audition(name.clone()));
                }
                is_picked |=
                    line.on_hover_text("Click to hear it; double-click to use it").double_clicked();
            }
        });
        let current = names.get(self.search.cursor);
        self.preview(ui, view, session, current, out);

        parts::button_row(ui, |ui| {
            let text = if file.is_some() { "Import" } else { "Use" };
            is_picked |= parts::main_button(ui, text, current.is_some() || file.is_some());
            if ui.button("Cancel").clicked() {
                out.push(Command::CloseDialog);
            }
            let help = "Ogg, WAV, MP3 or FLAC. You can also drop a file on the timeline";
            if pressed(ui, "Import a file…", help) {
                out.push(Request::Browse(Browse::Sound));
            }
        });
        match (file, current.cloned()) {
            _ if !is_picked => {}
            (Some(file), _) => self.import(file, out),
            (None, Some(text)) => {
                out.accept(match self.replacing.clone() {
                    Some(old) => Edit::ReplaceMarker { lane: Lane::Sounds, old, text },
                    None => Edit::AddMarker { lane: Lane::Sounds, time: self.time, text },
                });
            }
            (None, None) => {}
        }
    }

    fn take_path(&mut self, path: &Path, out: &mut Outbox) {
        self.import(path.to_owned(), out);
    }

    fn is_light(&self) -> bool {
        true
    }
}
