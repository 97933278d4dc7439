//! Handing shots to the renderer.

use std::sync::{Arc, Weak};

use haymaker_core::look::{Image, Mesh};
use haymaker_core::model::Surface;
use haymaker_renderer::{Influence, Renderer, Scene, Target, Vertex};

use super::Shot;

pub(crate) struct Painter {
    pub(crate) renderer: Renderer,
    meshes: Uploads<Mesh>,
    surfaces: Uploads<Surface>,
}

/// Each stays on the GPU for as long as something else holds it.
struct Uploads<T>(Vec<(Weak<T>, haymaker_renderer::Mesh)>);

impl<T> Uploads<T> {
    fn of<'a>(
        &mut self,
        wanted: impl Iterator<Item = &'a Arc<T>>,
        upload: impl Fn(&T) -> haymaker_renderer::Mesh,
    ) -> Vec<&haymaker_renderer::Mesh>
    where
        T: 'a,
    {
        self.0.retain(|(source, _)| source.strong_count() > 0);
        let place_of = |source: &Arc<T>| {
            let known = self.0.iter().position(|(it, _)| it.as_ptr() == Arc::as_ptr(source));
            known.unwrap_or_else(|| {
                self.0.push((Arc::downgrade(source), upload(source)));
                self.0.len() - 1
            })
        };
        Vec::from_iter(wanted.map(place_of)).into_iter().map(|place| &self.0[place].1).collect()
    }
}

fn size(image: &Image) -> [u32; 2] {
    [image.width() as u32, image.height() as u32]
}

impl Painter {
    pub(crate) fn new(renderer: Renderer) -> Self {
        Self { renderer, meshes: Uploads(Vec::new()), surfaces: Uploads(Vec::new()) }
    }

    pub(crate) fn draw(&mut self, shot: &Shot, target: &Target) {
        let (renderer, mut scene) = (&self.renderer, Scene::new(shot.camera, shot.backdrop));
        let meshes = self.meshes.of(shot.pieces.iter().map(|it| &it.mesh), |mesh| {
            let triangles = mesh.quads().iter().flat_map(|quad| {
                [0, 1, 2, 0, 2, 3].map(|corner| {
                    Vertex::new(quad.corners[corner], quad.normal, quad.uvs[corner])
                        .finished(quad.glow, quad.is_one_sided)
                })
            });
            renderer.mesh(&Vec::from_iter(triangles), size(mesh.image()), mesh.image().rgba())
        });
        let surfaces = self.surfaces.of(shot.skinned.iter().map(|it| &it.surface), |surface| {
            let corners = surface.corners().iter().map(|it| {
                (
                    Vertex::new(it.position, it.normal, it.uv),
                    Influence::new(it.joints, it.weights.into()),
                )
            });
            let (triangles, influences): (Vec<_>, Vec<_>) = corners.unzip();
            let size = size(surface.image());
            renderer.skinned_mesh(&triangles, &influences, size, surface.image().rgba())
        });
        for (it, mesh) in shot.pieces.iter().zip(meshes) {
            scene.add_mesh(mesh, it.matrix, it.tint, it.opacity);
        }
        for (it, mesh) in shot.skinned.iter().zip(surfaces) {
            scene.add_skinned_mesh(mesh, &it.joints, it.matrix, it.tint, it.opacity);
        }
        scene.add_lines(shot.lines.iter().copied());
        renderer.draw(&scene, target);
    }
}
