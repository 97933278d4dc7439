//! What arms and items look like: our own stand-ins, and real ones from the user's own files.

mod by_code;
mod catalog;
mod definition;
mod elements;
mod ends;
mod figure;
mod files;
mod image;
mod index;
mod library;
mod model;
mod old_items;
mod parts;
mod resources;
mod shape;
mod shapes;
mod skin;
mod spins;
mod stand_in;

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

pub use self::image::Image;
pub use catalog::Catalog;
pub use library::Library;
pub use parts::PosedParts;
pub use resources::Resources;
pub use shapes::Quad;
pub use skin::Skin;
pub use spins::SpinChoices;
pub use stand_in::StandIn;

pub(crate) use catalog::Form;
pub(crate) use files::parse;

use crate::parts::{Emitter, guesses};
use crate::skeleton::Bone;

/// Faces that share one picture. Lengths are in model units.
#[derive(Debug)]
pub struct Mesh {
    quads: Vec<Quad>,
    image: Image,
    outline: Vec<Vec3>,
    /// Every corner that may be the farthest from some point.
    extremes: Vec<Vec3>,
}

/// A mesh in its place.
#[derive(Clone, Debug)]
pub struct Part {
    /// The same mesh is always the same `Arc`, so that it need be uploaded only once.
    pub mesh: Arc<Mesh>,
    /// From the mesh to the space of [`Limb::item`](crate::rig::Limb::item).
    pub matrix: Mat4,
    /// The bone of an item's model that it belongs to.
    pub bone: Option<Bone>,
}

/// An item as it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub parts: Vec<Part>,
    /// Why it is a stand-in, or else why a part of it is left out.
    pub fault: Option<String>,
    pub is_stand_in: bool,
    /// If it is drawn from model parts, each bone with the place of its pivot.
    pub pivots: Vec<(Bone, Mat4)>,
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
        let extremes = extremes(corners());
        Arc::new(Self { quads, image, outline, extremes })
    }

    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    pub fn image(&self) -> &Image {
        &self.image
    }
}

/// Among the points of a [surface](Look::surface), the middle of the part that is nearest to one.
pub(crate) fn core_near(points: &[Vec3], point: Vec3) -> Option<Vec3> {
    /// The most that a handle is thick, in blocks.
    const HANDLE: f32 = 0.1;
    let nearest = points
        .iter()
        .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))?;
    let near = points.iter().filter(|it| it.distance(*nearest) <= HANDLE);
    Some(near.clone().sum::<Vec3>() / near.count() as f32)
}

/// Of the corners on one line along X, only the two ends.
fn extremes(corners: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let mut corners = Vec::from_iter(corners);
    corners.sort_by(|a, b| a.z.total_cmp(&b.z).then(a.y.total_cmp(&b.y)).then(a.x.total_cmp(&b.x)));
    let lines = corners.chunk_by(|a, b| (a.y, a.z) == (b.y, b.z));
    lines.flat_map(|line| [line[0], line[line.len() - 1]]).collect()
}

impl Look {
    /// A few dozen points of it: its outermost ones, and some in between.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.parts
            .iter()
            .flat_map(|part| part.mesh.outline.iter().map(|&it| part.matrix.transform_point3(it)))
    }

    /// A few dozen points that are spread evenly over it.
    pub fn samples(&self) -> impl Iterator<Item = Vec3> {
        self.parts.iter().flat_map(|part| {
            let corners = part.mesh.extremes.iter().step_by((part.mesh.extremes.len() / 32) | 1);
            corners.map(|&corner| part.matrix.transform_point3(corner))
        })
    }

    /// Points about a pixel apart, all over what is seen of it.
    pub(crate) fn surface(&self) -> Vec<Vec3> {
        let mut points = Vec::new();
        for Part { mesh, matrix, .. } in &self.parts {
            let size = Vec2::new(mesh.image.width() as f32, mesh.image.height() as f32);
            for Quad { corners, uvs, .. } in &mesh.quads {
                let [corner, along, _, across] = corners.map(|it| matrix.transform_point3(it));
                let shares = |end: Vec3| {
                    let count = (corner.distance(end) * 16.0).round().clamp(1.0, 48.0);
                    (0..count as u8).map(move |nth| (f32::from(nth) + 0.5) / count)
                };
                for (u, v) in shares(along).flat_map(|u| shares(across).map(move |v| (u, v))) {
                    let texel = (uvs[0] + (uvs[1] - uvs[0]) * u + (uvs[3] - uvs[0]) * v) * size;
                    let texel = texel.min(size - 1.0).as_usizevec2();
                    let point = corner + (along - corner) * u + (across - corner) * v;
                    points.extend(mesh.image.is_visible(texel.x, texel.y).then_some(point));
                }
            }
        }
        points
    }

    /// Where a fist would close round it, by a point on its surface.
    pub fn hold_near(&self, point: Vec3) -> Vec3 {
        core_near(&self.surface(), point).unwrap_or(point)
    }

    /// What there is to say of it, as the end of a sentence that starts with its id.
    pub fn remark(&self) -> Option<String> {
        let what = if self.is_stand_in { "is a stand-in" } else { "is drawn only in part" };
        self.fault.as_ref().map(|cause| format!("{what}, as {cause}"))
    }

    /// The middle of an emitter's box and half its size, once `matrix` has placed the item. There is
    /// none for one that is not on the item.
    pub fn emitter_box(&self, emitter: &Emitter, matrix: Mat4) -> Option<[Vec3; 2]> {
        let (place, offset) = match emitter.bone {
            Some(bone) => {
                let pivot = matrix * self.pivots.iter().find(|(own, _)| *own == bone)?.1;
                let turned = pivot
                    .transform_vector3(emitter.offset)
                    .try_normalize()
                    .map_or(Vec3::ZERO, |way| way * emitter.offset.length());
                (
                    pivot.w_axis.truncate(),
                    if emitter.turns_with_bone { turned } else { emitter.offset },
                )
            }
            None if guesses::is_at_top(&emitter.target)? => {
                let points = self.outline().map(|it| matrix.transform_point3(it));
                (points.max_by(|a, b| a.y.total_cmp(&b.y))?, emitter.offset)
            }
            None => (matrix.transform_point3(self.middle()?), emitter.offset),
        };
        Some([place + offset, emitter.spread / 2.0])
    }

    /// The middle of the box around it.
    pub fn middle(&self) -> Option<Vec3> {
        Some(self.outline().reduce(Vec3::min)?.midpoint(self.outline().reduce(Vec3::max)?))
    }

    /// The direction in which it is thinnest: the normal of a blade's flat.
    pub fn flat(&self) -> Option<Vec3> {
        let part = self.parts.first()?;
        let corners = || part.mesh.outline.iter().copied();
        let size = corners().reduce(Vec3::max)? - corners().reduce(Vec3::min)?;
        part.matrix.transform_vector3(Vec3::AXES[size.min_position()]).try_normalize()
    }
}
