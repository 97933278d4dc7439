//! A sound's event: the variants of which the game plays one.

use egui::Ui;
use egui_material_icons::icons::{ICON_CLOSE, ICON_CONTENT_CUT, ICON_PLAY_ARROW, ICON_UPLOAD_FILE};
use haymaker_core::pack::Variant;

use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::host::{Browse, Outbox, Request, SoundUse};
use crate::window::session::{Edit, Session};
use crate::window::widgets::{
    Notes, Numbers, PathDialog, choice, dropdown, icon_pressed, pressed, width_beside,
};

/// Quieter than this, Minecraft would refuse or nobody would hear.
const LEAST_VOLUME: f32 = 0.01;

pub(super) fn show(ui: &mut Ui, session: &Session, sound: &str, out: &mut Outbox) {
    let Some(variants) = session.pack().sound_event(sound) else { return };
    ui.note("What you change below is for every clip that cues it");
    ui.horizontal(|ui| {
        let menu = ui.menu_button("Add a variant", |ui| {
            if pressed(ui, "The same at another pitch", "The cheapest way to vary a sound") {
                let last = variants.last().cloned().unwrap_or_else(|| Variant::of_sound(sound));
                let pitch = ((last.pitch * 10.0).round() - 1.0).max(5.0) / 10.0;
                let place = Place { session, sound, index: variants.len(), count: variants.len() };
                out.push(place.set("Add variant", Some(Variant { pitch, ..last })));
            }
            if pressed(ui, "From a file…", "Ogg, WAV, MP3 or FLAC") {
                out.push(ask_for_file("Add a variant", SoundUse::Variant(sound.to_owned())));
            }
        });
        menu.response.on_hover_text("Each time, the game plays one of the variants, by chance");
        if pressed(
            ui,
            "Delete sound",
            "Remove its files, its event and every cue of it in this pack",
        ) {
            out.push(Request::DeleteSound(sound.to_owned()));
        }
    });
    for (index, variant) in variants.iter().enumerate() {
        let place = Place { session, sound, index, count: variants.len() };
        ui.add_space(4.0);
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| place.file(ui, variant, out));
            place.numbers(ui, variant, out);
        });
    }
}

fn ask_for_file(title: &'static str, purpose: SoundUse) -> PathDialog {
    PathDialog::new(title, "Import", Browse::Sound, move |file, out| {
        out.accept(Request::ImportSound(file, purpose.clone()));
    })
}

/// One of an event's `count` variants.
struct Place<'a> {
    session: &'a Session,
    sound: &'a str,
    index: usize,
    count: usize,
}

impl Place<'_> {
    fn set(&self, label: &'static str, variant: Option<Variant>) -> Edit {
        let (sound, index) = (self.sound.to_owned(), self.index);
        Edit::of_pack(label, move |edit| edit.set_variant(&sound, index, variant.as_ref()))
    }

    fn file(&self, ui: &mut Ui, variant: &Variant, out: &mut Outbox) {
        let (pack, name, number) = (self.session.pack(), variant.name(), self.index + 1);
        let file = self.session.packs.stack.sound_file(variant);
        ui.spacing_mut().item_spacing.x = 0.0;
        let button = |ui: &mut Ui, is_usable, icon, verb: &str, help: &str| {
            let name = format!("{verb} variant {number}");
            ui.add_enabled_ui(is_usable, |ui| icon_pressed(ui, icon, &name, help)).inner
        };
        if button(ui, file.is_some(), ICON_PLAY_ARROW, "Hear", "Hear this variant") {
            out.extend(file.map(|file| Request::Hear(file, 0.0..f64::MAX)));
        }
        let width = width_beside(ui, 3.0 * CONTROL_HEIGHT);
        let list =
            |ui: &mut Ui| {
                for other in pack.sound_names() {
                    if choice(ui, other == name, other) {
                        let Variant { id, is_event, .. } = Variant::of_sound(other);
                        out.push(self.set(
                            "Change variant",
                            Some(Variant { id, is_event, ..variant.clone() }),
                        ));
                    }
                }
            };
        dropdown(ui, &format!("File of variant {number}"), name, Some(width), list)
            .on_hover_text("The file that this variant plays");
        let is_own = !variant.is_event && pack.sound(name).is_some();
        if button(ui, is_own, ICON_CONTENT_CUT, "Trim", "Trim the file…") {
            out.push(Request::TrimSound(name.to_owned()));
        }
        if button(ui, is_own, ICON_UPLOAD_FILE, "Replace", "Replace the file with another…") {
            out.push(ask_for_file("Replace the sound's file", SoundUse::Replace(name.to_owned())));
        }
        if button(ui, self.count > 1, ICON_CLOSE, "Remove", "Remove this variant. Its file stays") {
            out.push(self.set("Remove variant", None));
        }
    }

    fn numbers(&self, ui: &mut Ui, variant: &Variant, out: &mut Outbox) {
        let (mut new, mut numbers) = (variant.clone(), Numbers::new(72.0));
        let rows = [
            ("Pitch", &mut new.pitch, 0.01, "From 0.5 to 2. A higher one also plays faster"),
            (
                "Volume",
                &mut new.volume,
                0.01,
                "The game plays a clip's sounds at a quarter of this",
            ),
            (
                "Chance",
                &mut new.weight,
                0.05,
                "A variant with 2 is picked twice as often as one with 1",
            ),
        ];
        for (label, number, per_point, help) in
            rows.into_iter().take(if self.count > 1 { 3 } else { 2 })
        {
            let name = format!("{label} of variant {}", self.index + 1);
            numbers.row(ui, label, &mut [(&name, number, "")], (per_point, help), out);
        }
        let tidy = |number: &mut f32, old: f32, scale: f32, [least, most]: [f32; 2]| {
            if *number != old {
                *number = ((*number * scale).round() / scale).clamp(least, most);
            }
        };
        tidy(
            &mut new.pitch,
            variant.pitch,
            1000.0,
            [*Variant::PITCHES.start(), *Variant::PITCHES.end()],
        );
        tidy(&mut new.volume, variant.volume, 1000.0, [LEAST_VOLUME, 100.0]);
        tidy(&mut new.weight, variant.weight, 1.0, [1.0, 1000.0]);
        numbers.send(new != *variant, || self.set("Change variant", Some(new)), out);
    }
}
