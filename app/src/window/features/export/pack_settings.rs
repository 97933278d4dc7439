//! What the game's list of packs shows: the name, the description, the icon and the versions.

use crate::window::widgets::Notes;
use crate::window::widgets::Paint;
use std::path::Path;
use std::sync::Arc;

use egui::{ColorImage, Sense, TextEdit, TextureHandle, TextureOptions, Ui, Vec2};
use haymaker_core::Progress;
use haymaker_core::input::{MOST_FILE_BYTES, read_file};
use haymaker_core::pack::{About, GameRelease};

use super::ExportCommand;
use super::dialog::name_of;
use crate::colours::COLOURS;
use crate::icon::Icon;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{Browse, Command, Computed, Dialog, Outbox, View};
use crate::window::session::{Edit, Session};
use crate::window::widgets::{Field, FieldEvent, choice, dropdown, parts, row};
use crate::words;

pub(crate) struct PackSettings {
    name: String,
    about: About,
    /// The picture that is to be the icon; blank to keep the pack's.
    icon_path: String,
    icon: Computed<String, Result<Icon, String>>,
    texture: Option<TextureHandle>,
}

impl PackSettings {
    pub(crate) fn new(session: &Session) -> Self {
        let (name, about) = (name_of(session), session.pack().about());
        Self { name, about, icon_path: String::new(), icon: Computed::default(), texture: None }
    }

    fn load_icon(&mut self, session: &Session, out: &mut Outbox) {
        self.icon.update(self.icon_path.clone(), out, || {
            self.texture = None;
            let (path, own) = (parts::typed_path(&self.icon_path), session.pack().icon());
            move |_: &Progress| {
                let typed = path.map(|path| read_file(&path, MOST_FILE_BYTES).map(Arc::from));
                let bytes = typed.or_else(|| Some(own?.read()))?;
                let icon = bytes.map_err(Into::into).and_then(Icon::from_picture);
                Some(icon.map_err(|error| format!("that picture cannot be used: {error}")))
            }
        });
    }

    fn picture(&mut self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(92.0), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, COLOURS.background);
        let Some(Ok(Icon { pixels, .. })) = self.icon.current() else {
            ui.painter().text_centred(rect.center(), "No icon", theme::small(), COLOURS.muted);
            return;
        };
        let texture = self.texture.get_or_insert_with(|| {
            let image = ColorImage::from_rgba_unmultiplied([pixels.width() as usize; 2], pixels);
            let options = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            ui.ctx().load_texture("pack icon", image, options)
        });
        egui::Image::new(&*texture).corner_radius(RADIUS).paint_at(ui, rect);
    }
}

impl Dialog for PackSettings {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "Pack settings", 560.0);
        self.load_icon(session, out);
        ui.horizontal_top(|ui| {
            self.picture(ui);
            ui.vertical(|ui| {
                row(ui, "Name", |ui| {
                    parts::text_box(ui, "Pack name", &mut self.name, ui.available_width(), true)
                });
                ui.note("The game lists a pack under its file's name, so exports get this one");
                ui.weak("Description");
                let edit = TextEdit::multiline(&mut self.about.description);
                let edit = ui.add(edit.desired_rows(2).margin(6).desired_width(f32::INFINITY));
                if edit
                    .accessible_name("Description")
                    .on_hover_text("The game shows two lines; § starts a colour")
                    .has_focus()
                {
                    ui.input_mut(|input| {
                        input.consume_key(egui::Modifiers::NONE, egui::Key::Enter)
                    });
                }
            });
        });
        if parts::path_row(ui, "New icon", &mut self.icon_path, (Browse::Picture, false), out) {
            self.load_icon(session, out);
        }
        row(ui, "Minecraft", |ui| {
            let (oldest, newest) = &mut self.about.formats;
            if release(ui, "Oldest", oldest, out) {
                *newest = (*newest).max(*oldest);
            }
            ui.weak("to");
            if release(ui, "Newest", newest, out) {
                *oldest = (*oldest).min(*newest);
            }
        });
        let new_icon = (!self.icon_path.trim().is_empty()).then(|| self.icon.current());
        parts::failure(ui, new_icon.flatten().and_then(|result| result.as_ref().err()));
        let name = words::folder_name(&self.name);
        let is_ready = !name.is_empty() && new_icon.is_none_or(|it| it.is_some_and(Result::is_ok));
        if parts::buttons(ui, "Apply", is_ready, out) {
            out.push(Command::CloseDialog);
            let icon = new_icon.flatten().and_then(|it| Some(Arc::clone(&it.as_ref().ok()?.png)));
            let about = self.about.clone();
            out.push(Edit::of_pack("Change pack settings", move |edit| {
                edit.set_about(&about)?;
                icon.iter().try_for_each(|png| edit.set_icon(Arc::clone(png)))
            }));
            if name != name_of(session) {
                out.push(ExportCommand::Name(name));
            }
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.icon_path = path.display().to_string();
    }
}

/// One end of the range, by its release or by its number. Returns whether it was changed.
fn release(ui: &mut Ui, end: &str, format: &mut u32, out: &mut Outbox) -> bool {
    let (before, known) = (*format, GameRelease::all().iter().find(|it| it.format == *format));
    let text = known.map_or_else(|| "Another version".to_owned(), |it| it.name.clone());
    let list = |ui: &mut Ui| {
        for release in GameRelease::all() {
            if choice(ui, release.format == before, &release.name) {
                *format = release.format;
            }
        }
    };
    dropdown(ui, &format!("{end} version"), &text, Some(140.0), list)
        .on_hover_text("Other versions list the pack as incompatible");
    let name = format!("{end} format");
    let oldest = GameRelease::all().first().map_or(0, |it| it.format);
    let parse = |text: &str| {
        let number = text.trim().parse().ok().filter(|it| (oldest..10_000).contains(it));
        number.ok_or_else(|| format!("a format is a whole number from {oldest}"))
    };
    let field = Field::new(&name, format.to_string(), 48.0)
        .tooltip("The format's number, for a version that is not in the list");
    if let Some(FieldEvent::Entered(typed)) = field.show(ui, out, parse) {
        *format = typed;
    }
    *format != before
}
