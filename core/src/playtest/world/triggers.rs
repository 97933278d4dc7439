//! What trigger volumes meet on their way. A blade moves farther in a frame than it is thick.

use std::collections::BTreeSet;

use rapier3d::parry::query::intersection_test;

use super::World;

/// In metres, between two looks.
const STEP: f32 = 0.04;
const MOST_STEPS: f32 = 48.0;

impl World {
    /// Whether two objects overlap, this share of the way through the frame.
    pub(super) fn meet(&self, first: usize, second: usize, share: f32) -> bool {
        let placed = |index: usize| {
            self.shape(index).map(|(shape, offset)| {
                (
                    self.actors[index].earlier_place.lerp(&self.actors[index].place, share)
                        * offset,
                    shape,
                )
            })
        };
        placed(first).zip(placed(second)).is_some_and(|(a, b)| {
            intersection_test(&a.0, &**a.1, &b.0, &**b.1).is_ok_and(|it| it.intersecting)
        })
    }

    /// How far an object reaches from its origin, and how far any point of it moved in this frame.
    fn extent(&self, index: usize) -> Option<(f32, f32)> {
        let ((shape, offset), actor) = (self.shape(index)?, &self.actors[index]);
        let reach = offset.translation.length() + shape.compute_local_bounding_sphere().radius;
        let (from, to) = (actor.earlier_place, actor.place);
        Some((
            reach,
            from.translation.distance(to.translation)
                + reach * from.rotation.angle_between(to.rotation),
        ))
    }

    /// Each trigger, with each character or body that has entered it in this frame.
    pub(in crate::playtest) fn entered(&mut self) -> Vec<(usize, usize)> {
        let (triggers, solids): (Vec<_>, Vec<_>) = (0..self.actors.len())
            .filter_map(|index| Some((index, self.extent(index)?)))
            .partition(|(index, _)| self.actors[*index].is_trigger);
        let (mut entered, mut overlaps) = (Vec::new(), BTreeSet::new());
        for (&(trigger, own), &(other, theirs)) in
            triggers.iter().flat_map(|trigger| solids.iter().map(move |other| (trigger, other)))
        {
            let apart = self.actors[trigger]
                .place
                .translation
                .distance(self.actors[other].place.translation);
            // A blade does not report the hand that holds it, or the sword that it is the edge of.
            if apart > own.0 + own.1 + theirs.0 + theirs.1 || self.follows(trigger, other) {
                continue;
            }
            let steps = ((own.1 + theirs.1) / STEP).ceil().clamp(1.0, MOST_STEPS) as u8;
            if !self.overlaps.contains(&(trigger, other))
                && (1..=steps)
                    .any(|step| self.meet(trigger, other, f32::from(step) / f32::from(steps)))
            {
                entered.push((trigger, other));
            }
            overlaps.extend(self.meet(trigger, other, 1.0).then_some((trigger, other)));
        }
        self.overlaps = overlaps;
        entered
    }
}
