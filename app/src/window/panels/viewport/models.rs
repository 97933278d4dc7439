//! The shapes that the views draw and the pointer hits.

use glam::{Mat4, Vec3};
use haymaker_core::clip::Side;
use haymaker_core::rig::{ArmModel, Image, Item, Quad};
use haymaker_renderer::Ray;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Model {
    Arm(Side, ArmModel),
    /// With its stage of use.
    Item(&'static Item, usize),
}

impl Model {
    pub(super) fn quads(self) -> Vec<Quad> {
        match self {
            Self::Arm(side, model) => model.quads(side),
            Self::Item(item, stage) => item.quads(stage),
        }
    }

    pub(super) fn image(self) -> Image {
        match self {
            Self::Arm(_, model) => Image::stand_in_skin(model),
            Self::Item(item, stage) => item.image(stage),
        }
    }

    /// How far along a ray it is first hit, when placed by `matrix`.
    pub(super) fn hit(self, matrix: Mat4, ray: Ray) -> Option<f32> {
        let distances = self.quads().into_iter().filter_map(|quad| {
            let [corner, along, _, across] =
                quad.corners.map(|corner| matrix.transform_point3(corner));
            let (along, across) = (along - corner, across - corner);
            let normal: Vec3 = along.cross(across);
            let distance = ray.distance_to_plane(corner, normal)?;
            let offset = ray.at(distance) - corner;
            let shares = [offset.cross(across), along.cross(offset)]
                .map(|area| area.dot(normal) / normal.length_squared());
            shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(distance)
        });
        distances.min_by(f32::total_cmp)
    }
}
