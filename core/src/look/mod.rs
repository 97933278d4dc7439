//! What arms and items look like: our own stand-ins, and real ones from the user's own files.

mod definition;
mod elements;
mod figure;
mod image;
mod library;
mod model;
mod shapes;
mod skin;
mod stand_in;

use std::sync::Arc;

use glam::{Mat4, Vec3};

pub use self::image::Image;
pub use library::{Library, Resources};
pub use shapes::Quad;
pub use skin::Skin;
pub use stand_in::StandIn;

/// Faces that share one picture. Lengths are in model units.
#[derive(Debug)]
pub struct Mesh {
    quads: Vec<Quad>,
    image: Image,
    outline: Vec<Vec3>,
}

/// A mesh in its place.
#[derive(Clone, Debug)]
pub struct Part {
    /// The same mesh is always the same `Arc`, so that it need be uploaded only once.
    pub mesh: Arc<Mesh>,
    /// From the mesh to the space of [`Limb::item`](crate::rig::Limb::item).
    pub matrix: Mat4,
}

/// An item as it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub parts: Vec<Part>,
    /// If it is a stand-in, which file is missing or broken.
    pub fault: Option<String>,
}

impl Mesh {
    fn new(quads: Vec<Quad>, image: Image) -> Arc<Self> {
        let corners = || quads.iter().flat_map(|quad| quad.corners);
        let signs = [-1.0, 0.0, 1.0];
        let directions =
            (0..27).map(|at: usize| Vec3::from([at % 3, at / 3 % 3, at / 9].map(|it| signs[it])));
        let farthest = |way: Vec3| corners().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        let mut outline: Vec<_> = directions.filter_map(farthest).collect();
        outline.extend(corners().step_by((quads.len() / 6).max(1)));
        Arc::new(Self { quads, image, outline })
    }

    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    pub fn image(&self) -> &Image {
        &self.image
    }
}

impl Look {
    /// A few dozen points of it: its outermost ones, and some in between.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.parts
            .iter()
            .flat_map(|part| part.mesh.outline.iter().map(|&it| part.matrix.transform_point3(it)))
    }

    /// The point that is farthest from the hand.
    pub fn tip(&self) -> Option<Vec3> {
        self.outline().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
