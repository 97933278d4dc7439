//! The end of a held item that it is aimed by.

use glam::{Vec3, Vec4};

use super::Look;
use crate::rig::Limb;

/// How much of an item counts as its end, in blocks.
const END: f32 = 0.5;
/// The most degrees between a slender item's middle line and its point.
const SLENDER: f32 = 7.0;
/// An item that reaches this share as far the other way has two ends, as a shield or a bow does.
const SECOND_END: f32 = 0.6;

fn longest(ways: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}

/// `point` is the end's farthest corner. The others count for less the nearer they are to the fist.
fn middle_of_end(corners: impl Iterator<Item = Vec3>, point: Vec3) -> Vec3 {
    let weight = |corner: Vec3| (corner.length() - point.length() + END).max(0.0);
    let weighted = corners.filter(|it| it.dot(point) > 0.0).map(|it| it.extend(1.0) * weight(it));
    let sum: Vec4 = weighted.sum();
    sum.truncate() / sum.w
}

impl Look {
    fn corners_from(&self, origin: Vec3) -> impl Iterator<Item = Vec3> + Clone {
        self.parts.iter().flat_map(move |part| {
            part.mesh.extremes.iter().map(move |&it| part.matrix.transform_point3(it) - origin)
        })
    }

    /// Its point that is farthest from the fist of an arm that holds it at rest.
    pub fn farthest(&self, limb: &Limb<'_>) -> Option<Vec3> {
        let fist = limb.fist_in_item();
        Some(fist + longest(self.corners_from(fist))?)
    }

    /// The point of a slender item. A wide one is aimed along its middle line, as a roll about the
    /// line to a corner would swing it round. Of two ends it is the upper, which is in view.
    pub fn tip(&self, limb: &Limb<'_>) -> Option<Vec3> {
        let (fist, up) = (limb.fist_in_item(), limb.up_in_item());
        let corners = self.corners_from(fist);
        let first = longest(corners.clone())?;
        let second = longest(corners.clone().filter(|it| it.dot(first) < 0.0))
            .filter(|it| it.length() > SECOND_END * first.length());
        let (point, other) = match second {
            Some(second) if first.dot(up) < 0.0 && second.dot(up) > 0.0 => (second, Some(first)),
            _ => (first, second),
        };

        let middle = |point: Vec3| middle_of_end(corners.clone(), point);
        let length = middle(point) - other.map_or(Vec3::ZERO, middle);
        let is_wide = |along: &Vec3| along.angle_between(point).to_degrees() > SLENDER;
        let end = |along: Vec3| along * corners.clone().map(|it| it.dot(along)).fold(0.0, f32::max);
        Some(fist + length.try_normalize().filter(is_wide).map_or(point, end))
    }
}
