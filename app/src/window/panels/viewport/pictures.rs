//! Shots, drawn by the renderer and handed to egui as textures.

use std::collections::HashMap;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::FilterMode;
use egui::emath::GuiRounding as _;
use egui::{Id, Rect, TextureId, Ui};
use haymaker_renderer::{Mesh, Renderer, Scene, Target, Vertex};

use super::Shot;
use super::models::Model;
use crate::window::theme::COLOURS;

/// With no graphics device, as in most tests, everything works but the pictures stay blank.
pub(crate) struct Pictures(Option<Gpu>);

struct Gpu {
    state: RenderState,
    renderer: Renderer,
    meshes: Vec<(Model, Mesh)>,
    pictures: HashMap<Id, Picture>,
}

struct Picture {
    size: [u32; 2],
    target: Target,
    texture: TextureId,
    shows: Option<Shot>,
}

impl Pictures {
    pub(crate) fn new(state: Option<RenderState>) -> Self {
        Self(state.map(|state| {
            let renderer = Renderer::new(&state.device, &state.queue);
            Gpu { state, renderer, meshes: Vec::new(), pictures: HashMap::new() }
        }))
    }

    /// `name` tells this picture from others, so that it is drawn again only when it changes.
    pub(crate) fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        name: impl egui::AsIdSalt,
        shot: Shot,
        corner_radius: u8,
    ) {
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let Some(gpu) = self.0.as_mut().filter(|_| rect.is_positive()) else {
            ui.painter().rect_filled(rect, corner_radius, COLOURS.orbit_backdrop);
            return;
        };
        let size = [rect.width(), rect.height()]
            .map(|points| (points * ui.pixels_per_point()).round() as u32);
        let texture = gpu.draw(Id::unique("picture").with(name), size, shot);
        egui::Image::new((texture, rect.size())).corner_radius(corner_radius).paint_at(ui, rect);
    }
}

impl Gpu {
    fn draw(&mut self, id: Id, size: [u32; 2], shot: Shot) -> TextureId {
        let Self { state, renderer, meshes, pictures } = self;
        let picture = pictures.entry(id).or_insert_with(|| {
            let target = renderer.target(size);
            let texture = state.renderer.write().register_native_texture(
                &state.device,
                target.view(),
                FilterMode::Linear,
            );
            Picture { size, target, texture, shows: None }
        });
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
        for piece in &shot.pieces {
            if meshes.iter().all(|(model, _)| *model != piece.model) {
                meshes.push((piece.model, upload(renderer, piece.model)));
            }
        }
        let mut scene = Scene::new(shot.camera, shot.backdrop);
        for piece in &shot.pieces {
            for (_, mesh) in meshes.iter().filter(|(model, _)| *model == piece.model) {
                scene.add_mesh(mesh, piece.matrix, piece.tint);
            }
        }
        scene.add_lines(shot.lines.iter().copied());
        renderer.draw(&scene, &picture.target);
        picture.shows = Some(shot);
        picture.texture
    }
}

fn upload(renderer: &Renderer, model: Model) -> Mesh {
    let triangles = model.quads().into_iter().flat_map(|quad| {
        [0, 1, 2, 0, 2, 3]
            .map(|corner| Vertex::new(quad.corners[corner], quad.normal, quad.uvs[corner]))
    });
    let image = model.image();
    renderer.mesh(
        &triangles.collect::<Vec<_>>(),
        [image.width() as u32, image.height() as u32],
        image.rgba(),
    )
}
