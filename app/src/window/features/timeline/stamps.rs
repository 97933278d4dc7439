//! Thousands of keys in one mesh: each look is tessellated once, and copied to its places.

use egui::emath::GuiRounding as _;
use egui::epaint::{TessellationOptions, Tessellator};
use egui::{Color32, Mesh, Pos2, Shape};

use crate::window::widgets::Glyph;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) glyph: Glyph,
    pub(super) radius: f32,
    pub(super) colour: Color32,
    pub(super) is_hollow: bool,
}

pub(super) struct Stamps {
    pixels_per_point: f32,
    made: Vec<(Look, Mesh)>,
    mesh: Mesh,
}

impl Stamps {
    pub(super) fn new(pixels_per_point: f32) -> Self {
        Self { pixels_per_point, made: Vec::new(), mesh: Mesh::default() }
    }

    pub(super) fn add(&mut self, look: Look, centre: Pos2) {
        let index = self.made.iter().rposition(|(made, _)| *made == look).unwrap_or_else(|| {
            self.made.push((look, tessellate(look, self.pixels_per_point)));
            self.made.len() - 1
        });
        // Upright edges blur between pixels.
        let is_rounded = look.glyph.has_upright_edges();
        let centre =
            if is_rounded { centre.round_to_pixels(self.pixels_per_point) } else { centre };
        let first = self.mesh.vertices.len();
        self.mesh.append_ref(&self.made[index].1);
        self.mesh.vertices[first..].iter_mut().for_each(|vertex| vertex.pos += centre.to_vec2());
    }

    pub(super) fn into_shape(self) -> Shape {
        self.mesh.into()
    }
}

fn tessellate(Look { glyph, radius, colour, is_hollow }: Look, pixels_per_point: f32) -> Mesh {
    let shape = if is_hollow {
        glyph.outline(Pos2::ZERO, radius, colour)
    } else {
        glyph.filled(Pos2::ZERO, radius, colour)
    };
    mesh_of([shape], pixels_per_point)
}

/// Shapes with no text, as one mesh that is cheap to draw again. It can be made on any thread.
pub(super) fn mesh_of(shapes: impl IntoIterator<Item = Shape>, pixels_per_point: f32) -> Mesh {
    let options = TessellationOptions { prerasterized_discs: false, ..Default::default() };
    let mut tessellator = Tessellator::new(pixels_per_point, options, [1, 1], Vec::new());
    let mut mesh = Mesh::default();
    shapes.into_iter().for_each(|shape| tessellator.tessellate_shape(shape, &mut mesh));
    mesh
}
