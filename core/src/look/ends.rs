//! The end of a held item that it is aimed by.

use glam::Vec3;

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

    /// The point of a slender item, and the middle of the far end of a wide one: a roll about the
    /// line to a corner would swing the item round. Of two ends it is the upper, which is in view.
    pub fn tip(&self, limb: &Limb<'_>) -> Option<Vec3> {
        let (fist, up) = (limb.fist_in_item(), limb.up_in_item());
        let corners = self.corners_from(fist);
        let first = longest(corners.clone())?;
        let second = longest(corners.clone().filter(|it| it.dot(first) < 0.0 && it.dot(up) > 0.0));
        let point = second
            .filter(|it| first.dot(up) < 0.0 && it.length() > SECOND_END * first.length())
            .unwrap_or(first);

        let end = corners.filter(|it| it.dot(point) > 0.0);
        let start = point.length() - END;
        let middle: Vec3 = end.clone().map(|it| it * (it.length() - start).max(0.0)).sum();
        let is_wide = |along: &Vec3| along.angle_between(point).to_degrees() > SLENDER;
        let reach = |along: Vec3| along * end.map(|it| it.dot(along)).fold(0.0, f32::max);
        Some(fist + middle.try_normalize().filter(is_wide).map_or(point, reach))
    }
}
