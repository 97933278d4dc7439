//! Shots, drawn by the renderer and handed to egui as textures.

use std::cell::RefCell;
use std::collections::HashMap;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::FilterMode;
use egui::emath::GuiRounding as _;
use egui::{Id, Rect, TextureId, Ui};
use haymaker_renderer::{Renderer, Target};

use crate::colours::COLOURS;
use crate::picture::{Painter, Shot};

/// With no graphics device, as in most tests, everything works but the pictures stay blank.
pub(crate) struct Pictures(Option<RefCell<Gpu>>);

struct Gpu {
    state: RenderState,
    painter: Painter,
    pictures: HashMap<Id, Picture>,
}

struct Picture {
    size: [u32; 2],
    target: Target,
    texture: TextureId,
    shows: Option<Shot>,
    /// Whether it was painted since the last sweep.
    is_in_use: bool,
}

impl Pictures {
    pub(crate) fn new(state: Option<RenderState>) -> Self {
        Self(state.map(|state| {
            let painter = Painter::new(Renderer::new(&state.device, &state.queue));
            RefCell::new(Gpu { state, painter, pictures: HashMap::new() })
        }))
    }

    /// Frees the pictures that the last frame did not show.
    pub(crate) fn sweep(&mut self) {
        let Some(Gpu { state, pictures, .. }) = self.0.as_mut().map(RefCell::get_mut) else {
            return;
        };
        for (_, unused) in pictures.extract_if(|_, picture| !std::mem::take(&mut picture.is_in_use))
        {
            state.renderer.write().free_texture(&unused.texture);
        }
    }

    /// `name` tells this picture from others, so that it is drawn again only when it changes.
    pub(crate) fn paint(
        &self,
        ui: &Ui,
        rect: Rect,
        name: impl egui::AsIdSalt,
        shot: Shot,
        corner_radius: u8,
    ) {
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let Some(gpu) = self.0.as_ref().filter(|_| rect.is_positive()) else {
            ui.painter().rect_filled(rect, corner_radius, COLOURS.orbit_backdrop);
            return;
        };
        let size = [rect.width(), rect.height()]
            .map(|points| (points * ui.pixels_per_point()).round() as u32);
        let texture = gpu.borrow_mut().draw(Id::unique("picture").with(name), size, shot);
        egui::Image::new((texture, rect.size())).corner_radius(corner_radius).paint_at(ui, rect);
    }
}

impl Gpu {
    fn draw(&mut self, id: Id, size: [u32; 2], shot: Shot) -> TextureId {
        let Self { state, painter, pictures } = self;
        let renderer = &painter.renderer;
        let picture = pictures.entry(id).or_insert_with(|| {
            let target = renderer.target(size);
            let texture = state.renderer.write().register_native_texture(
                &state.device,
                target.view(),
                FilterMode::Linear,
            );
            Picture { size, target, texture, shows: None, is_in_use: true }
        });
        picture.is_in_use = true;
        if picture.size != size {
            (picture.size, picture.target, picture.shows) = (size, renderer.target(size), None);
            let view = picture.target.view();
            state.renderer.write().update_egui_texture_from_wgpu_texture(
                &state.device,
                view,
                FilterMode::Linear,
                picture.texture,
            );
        }
        if picture.shows.as_ref() == Some(&shot) {
            return picture.texture;
        }
        painter.draw(&shot, &picture.target);
        picture.shows = Some(shot);
        picture.texture
    }
}
