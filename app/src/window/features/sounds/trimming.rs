//! Cutting the ends off a sound's file.

use std::sync::Arc;

use egui::{CursorIcon, Rect, Sense, Ui, vec2};
use haymaker_core::stack::SoundFile;

use super::{CONVERTING, importing};
use crate::audio::{self, Pitched, Sound};
use crate::colours::COLOURS;
use crate::window::base::theme::RADIUS;
use crate::window::host::{Command, Dialog, Outbox, Request, View};
use crate::window::session::SoundState;
use crate::window::widgets::{self, Notes, Numbers, paint_waveform, parts, pressed};

pub(super) struct TrimDialog {
    name: String,
    /// The seconds at which the part that stays starts and ends.
    ends: [f32; 2],
}

impl TrimDialog {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ends: [0.0, f32::MAX] }
    }

    fn waveform(&mut self, ui: &mut Ui, sound: Pitched<'_>) {
        let (ground, _) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
        let (rect, length) = (ground.shrink(8.0), sound.seconds() as f32);
        let seconds_at = |x: f32| (x - rect.left()) / rect.width() * length;
        ui.painter().rect_filled(ground, RADIUS, COLOURS.background);
        paint_waveform(ui.painter(), rect, sound, |x| seconds_at(x).into());
        let handles = [("Start handle", ground.left()), ("End handle", ground.right())];
        for (end, (name, edge)) in self.ends.iter_mut().zip(handles) {
            let x = rect.left() + (*end / length).min(1.0) * rect.width();
            let cut = Rect::from_x_y_ranges(x.min(edge)..=x.max(edge), ground.y_range());
            ui.painter().rect_filled(cut, 0, COLOURS.shade.gamma_multiply(0.7));
            ui.painter().vline(x, ground.y_range(), (3.0, COLOURS.selection));
            let handle = Rect::from_x_y_ranges(x - 7.0..=x + 7.0, ground.y_range());
            let response = widgets::area(ui, handle, name, Sense::DRAG)
                .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            if let Some(pointer) = response.interact_pointer_pos() {
                *end = (seconds_at(pointer.x) * 1000.0).round() / 1000.0;
            }
        }
    }

    fn trim(&self, file: SoundFile) -> Command {
        let (name, [start, end]) = (self.name.clone(), self.ends.map(f64::from));
        Command::work(CONVERTING, move |progress| {
            let trimmed = || -> anyhow::Result<Arc<[u8]>> {
                audio::trim(&Sound::decode(file.bytes.read()?)?, start..end, progress)
            };
            vec![match trimmed() {
                Ok(ogg) => importing::replace("Trim sound", name, ogg).into(),
                Err(error) => Command::Fail("The sound was not trimmed", format!("{error:#}")),
            }]
        })
    }
}

impl Dialog for TrimDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let found = view.session.and_then(|it| Some((it, it.sound_file(&self.name)?)));
        let Some((session, file)) = found else { return out.push(Command::CloseDialog) };
        parts::title(ui, &format!("Trim {}", self.name), 520.0);
        let sound = match session.sounds.state(&file) {
            SoundState::Ready(sound) => sound,
            other => {
                ui.note(other.explanation());
                return parts::button_row(ui, |ui| parts::cancel_button(ui, out));
            }
        };
        self.waveform(ui, sound);
        // Rounded up, so that an end which is left alone cuts nothing.
        let length = (sound.seconds() * 1000.0).ceil() as f32 / 1000.0;
        self.ends = self.ends.map(|end| end.clamp(0.0, length));
        let [start, end] = &mut self.ends;
        let fields = &mut [("Trim start", start, " s"), ("Trim end", end, " s")];
        Numbers::new(72.0).row(ui, "Keep", fields, (0.001, "Seconds into the file"), out);
        ui.note("Drag the two handles. Cues keep their times, so what is left is heard sooner");
        let [start, end] = self.ends;
        parts::button_row(ui, |ui| {
            if parts::main_button(ui, "Trim", start < end && (start > 0.0 || end < length)) {
                out.accept(self.trim(file.clone()));
            }
            parts::cancel_button(ui, out);
            if pressed(ui, "Play", "Hear the part that stays") {
                out.push(Request::Hear(file.clone(), start.into()..end.into()));
            }
        });
    }
}
