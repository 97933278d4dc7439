//! Who holds an item: the layers that put an arm or a grip where a contact or a flight needs it.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::Time;
use crate::clip::{Clip, Effect, Grasp, Layer, Pivots, Placement, Pose, Spin};
use crate::easing::smoothstep;
use crate::rig::{Rig, UNIT};
use crate::skeleton::{Channel, Side};

/// One layer, with what it has found at the ends of its range. Finding that anew in each bake is
/// what keeps a contact closed through later edits.
#[derive(Debug)]
pub(super) struct Hold {
    layer: Layer,
    side: Side,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Fist(Grasp),
    /// The item's place on the other item.
    Stuck(Pivots, Placement),
    /// What has to be added to the grip's rotation and position, at each end.
    Taken([[Vec3; 2]; 2]),
    /// At the release and the catch, for the point that it turns about.
    Flight {
        ends: [Placement; 2],
        rise: Vec3,
        spin: Spin,
        pivot: Vec3,
    },
}

impl Hold {
    /// What a layer comes to. `pose` is the pose at a time without it.
    pub(super) fn of(
        clip: &Clip,
        rig: Rig,
        layer: &Layer,
        pose: impl Fn(Time) -> Pose,
    ) -> Vec<Self> {
        let Some(side) = layer.bone.side().filter(|_| layer.effect.is_hold()) else {
            return Vec::new();
        };
        let ends = || layer.times_in(clip).map(&pose);
        let others_item =
            |pivots: Pivots, pose: &Pose| rig.item_placement(side.opposite(), pose, pivots.other);
        let kind = match layer.effect {
            Effect::ItemLock(pivots) => {
                let [start, _] = ends();
                let own = rig.item_placement(side, &start, pivots.own);
                Kind::Stuck(pivots, others_item(pivots, &start).inverse().carrying(own))
            }
            Effect::Taken { pivots, fit } => {
                let offsets = ends().map(|pose| {
                    let wanted = others_item(pivots, &pose).carrying(fit);
                    let values = rig.grip_placing(side, &pose, pivots.own, wanted);
                    [0, 1].map(|index| {
                        let id = layer.bone.track(Channel::ALL[index]);
                        rig.offset_between(id, pose.convention(), pose[id], values[index])
                    })
                });
                // An end of the clip is no contact.
                let [start, end] = layer.times_in(clip);
                Kind::Taken(match (start > Time::ZERO, end < clip.length()) {
                    (true, true) => offsets,
                    (true, false) => [offsets[0]; 2],
                    (false, true) => [offsets[1]; 2],
                    (false, false) => Default::default(),
                })
            }
            Effect::Toss { height, spin, item_pivot: pivot } => {
                let middle = Placement { turn: Quat::IDENTITY, point: spin.point };
                let ends =
                    ends().map(|pose| rig.item_placement(side, &pose, pivot).carrying(middle));
                Kind::Flight { ends, rise: Vec3::NEG_Y * height / UNIT, spin, pivot }
            }
            _ => return Self::of_fist(clip, (rig, side), layer, pose),
        };
        vec![Self { layer: layer.clone(), side, kind }]
    }

    /// A hand gives an item back just as it has taken it, so that nothing turns in either hand.
    fn of_fist(
        clip: &Clip,
        (rig, side): (Rig, Side),
        layer: &Layer,
        pose: impl Fn(Time) -> Pose,
    ) -> Vec<Self> {
        let hold = |layer: Layer| Some(Self { kind: Kind::Fist(layer.grasp()?), layer, side });
        let mut holds = Vec::from_iter(layer.locks(clip).into_iter().filter_map(hold));
        if let ([taking, giving], Some(grasp)) = (&mut holds[..], layer.grasp()) {
            let [time, _] = layer.times_in(clip);
            let mut pose = pose(time);
            taking.apply(clip, rig, time, &mut pose);
            giving.kind =
                Kind::Fist(Grasp { is_rigid: true, ..rig.grasp_again(grasp, side, &pose) });
        }
        holds
    }

    pub(super) fn acts(&self, clip: &Clip, time: Time) -> bool {
        self.layer.weight(clip, time.seconds()) > 0.0
    }

    /// A value that would not be finite, under a bone that is scaled to nothing, stays as it is.
    pub(super) fn apply(&self, clip: &Clip, rig: Rig, time: Time, pose: &mut Pose) {
        let (side, weight) = (self.side, self.layer.weight(clip, time.seconds()));
        let [start, end] = self.layer.times_in(clip).map(Time::seconds);
        let tracks = [Channel::Rotation, Channel::Position].map(|it| self.layer.bone.track(it));
        let values = match self.kind {
            _ if weight == 0.0 => return,
            Kind::Fist(grasp) => rig.reach(side, pose, grasp, weight),
            Kind::Stuck(pivots, place) => {
                let stuck = rig.item_placement(side.opposite(), pose, pivots.other).carrying(place);
                let free = rig.item_placement(side, pose, pivots.own);
                rig.grip_placing(side, pose, pivots.own, free.lerp(stuck, weight))
            }
            Kind::Taken([first, last]) => {
                let settling = self.layer.fade[0].min(end - start).max(1e-4);
                let share = smoothstep(1.0 - (end - time.seconds()) / settling);
                [0, 1].map(|index| {
                    let (id, offset) = (tracks[index], first[index].lerp(last[index], share));
                    rig.offset(id, pose.convention(), pose[id], weight * offset)
                })
            }
            Kind::Flight { ends: [release, catch], rise, spin, pivot } => {
                let share = ((time.seconds() - start) / (end - start).max(1e-4)).clamp(0.0, 1.0);
                let mut middle = release.lerp(catch, share);
                middle.point += rise * 4.0 * share * (1.0 - share);
                let radians = TAU * f32::from(spin.turns) * share;
                let turn = Quat::from_axis_angle(spin.axis.normalize(), radians);
                let item = middle.carrying(Placement { turn, point: turn * -spin.point });
                rig.grip_placing(side, pose, pivot, item)
            }
        };
        if values.iter().all(|value| value.is_finite()) {
            [pose[tracks[0]], pose[tracks[1]]] = values;
        }
    }
}
