//! The manual, in a window that floats over the editor and leaves it usable.

use egui::{Align, Context, Frame, Key, Layout, RichText, ScrollArea, Ui, vec2};
use egui_material_icons::icons::{ICON_ARROW_BACK, ICON_CLOSE};

use super::pages::{PAGES, Place};
use super::typesetting::Typesetter;
use crate::window::base::theme;
use crate::window::widgets::{Notes, filter_box, icon_pressed, plain_row};

const LIST_WIDTH: f32 = 230.0;
/// A new page takes some frames to find its height.
const SCROLLING_FRAMES: u8 = 3;

#[derive(Default)]
pub(super) struct Manual {
    is_open: bool,
    place: Place,
    earlier: Vec<Place>,
    query: String,
    frames_to_scroll: u8,
}

impl Manual {
    /// With no place, it opens where it was.
    pub(super) fn open(&mut self, place: Option<Place>) {
        self.query.clear();
        self.go_to(place);
    }

    fn go_to(&mut self, place: Option<Place>) {
        if let Some(place) = place.filter(|it| *it != self.place) {
            self.earlier.push(std::mem::replace(&mut self.place, place));
        }
        (self.is_open, self.frames_to_scroll) = (true, SCROLLING_FRAMES);
    }

    pub(super) fn show(&mut self, context: &Context) {
        if !self.is_open {
            return;
        }
        let screen = context.content_rect();
        let size = vec2(960.0, 720.0).min(screen.size() - vec2(120.0, 130.0));
        let window = egui::Window::new("Manual")
            .title_bar(false)
            .frame(Frame::window(&context.global_style()).inner_margin(14))
            .default_pos(screen.center() - size / 2.0)
            .default_size(size)
            .min_size([640.0, 280.0]);
        window.show(context, |ui| {
            self.title_row(ui);
            ui.horizontal_top(|ui| {
                let size = vec2(LIST_WIDTH, ui.available_height());
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| self.list(ui));
                ui.add_space(10.0);
                ui.vertical(|ui| self.page(ui));
            });
        });
        // Esc is first of all for a dialog, a list or a drag.
        let is_taken = context.memory(|it| it.top_modal_layer().is_some())
            || egui::Popup::is_any_open(context);
        self.is_open &=
            is_taken || !context.input(|it| it.key_pressed(Key::Escape) && !it.pointer.any_down());
    }

    fn title_row(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Manual").font(theme::bold(16.0)));
            let back = |ui: &mut Ui| {
                icon_pressed(ui, ICON_ARROW_BACK, "Back", "Go back to where you were")
            };
            if ui.add_enabled_ui(!self.earlier.is_empty(), back).inner {
                self.place = self.earlier.pop().unwrap_or_default();
                self.go_to(None);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_open &=
                    !icon_pressed(ui, ICON_CLOSE, "Close the manual", "Close the manual  (Esc)");
            });
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        filter_box(ui, "Search the manual", &mut self.query, LIST_WIDTH);
        let is_searching = !self.query.trim().is_empty();
        let contents = || (0..PAGES.len()).map(|page| Place { page, ..Place::default() }).collect();
        let places = if is_searching { Place::search(&self.query) } else { contents() };
        if places.is_empty() {
            ui.note("No section has all of those words");
        }
        ScrollArea::vertical().id_salt("contents").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for place in places {
                let is_shown = place.page == self.place.page
                    && (!is_searching || place.section == self.place.section);
                if plain_row(ui, &place.title(), "", is_shown)
                    .on_hover_text(place.title())
                    .clicked()
                {
                    self.go_to(Some(place));
                }
            }
        });
    }

    fn page(&mut self, ui: &mut Ui) {
        let mut typesetter =
            Typesetter { place: &self.place, scrolls: self.frames_to_scroll > 0, clicked: None };
        let area =
            ScrollArea::vertical().id_salt(self.place.page).auto_shrink(false).animated(false);
        area.show(ui, |ui| {
            ui.set_width(ui.available_width() - 14.0);
            typesetter.page(ui);
        });
        if typesetter.scrolls {
            self.frames_to_scroll -= 1;
            ui.ctx().request_repaint();
        }
        if let Some(place) = typesetter.clicked {
            self.go_to(Some(place));
        }
    }
}
