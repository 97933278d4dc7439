//! Handing shots to the renderer.

use std::sync::{Arc, Weak};

use haymaker_core::look::Mesh;
use haymaker_renderer::{Renderer, Scene, Target, Vertex};

use super::Shot;

pub(crate) struct Painter {
    pub(crate) renderer: Renderer,
    /// Each mesh stays on the GPU for as long as something else holds it.
    uploaded: Vec<(Weak<Mesh>, haymaker_renderer::Mesh)>,
}

impl Painter {
    pub(crate) fn new(renderer: Renderer) -> Self {
        Self { renderer, uploaded: Vec::new() }
    }

    pub(crate) fn draw(&mut self, shot: &Shot, target: &Target) {
        self.uploaded.retain(|(mesh, _)| mesh.strong_count() > 0);
        let places: Vec<_> = shot.pieces.iter().map(|piece| self.place_of(&piece.mesh)).collect();
        let mut scene = Scene::new(shot.camera, shot.backdrop);
        for (piece, place) in shot.pieces.iter().zip(places) {
            scene.add_mesh(&self.uploaded[place].1, piece.matrix, piece.tint, piece.opacity);
        }
        scene.add_lines(shot.lines.iter().copied());
        self.renderer.draw(&scene, target);
    }

    fn place_of(&mut self, mesh: &Arc<Mesh>) -> usize {
        let known = self.uploaded.iter().position(|(it, _)| it.as_ptr() == Arc::as_ptr(mesh));
        known.unwrap_or_else(|| {
            let triangles = mesh.quads().iter().flat_map(|quad| {
                [0, 1, 2, 0, 2, 3]
                    .map(|corner| Vertex::new(quad.corners[corner], quad.normal, quad.uvs[corner]))
            });
            let (triangles, image) = (triangles.collect::<Vec<_>>(), mesh.image());
            let size = [image.width() as u32, image.height() as u32];
            self.uploaded
                .push((Arc::downgrade(mesh), self.renderer.mesh(&triangles, size, image.rgba())));
            self.uploaded.len() - 1
        })
    }
}
