//! The poses that one target gives an item and its arm, ready to be changed by hand.

use glam::{Quat, Vec3};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::Stack;
use crate::clip::{Convention, Pose};
use crate::look::Look;
use crate::pack::{Setting, Target};
use crate::playback::Held;
use crate::rig::{Adjustment, Rig, Tuned, Tuner, Tuning};
use crate::skeleton::Side;
use crate::tables::table;

table!(HANGING: Vec<Hanging> = "tables/hanging.json");

/// A hanging item is turned a little, so that it is not seen flat on.
const HANGING_YAW: f32 = -25.0;

/// From the palm to where it hangs from: under the knuckles, so that the arm does not hide it.
const HOOK: Vec3 = Vec3::new(-0.09, -0.06, -0.06);

/// One hand at rest.
#[derive(Clone, Debug)]
pub struct Tunable {
    pub target: Target,
    side: Side,
    rig: Rig,
    /// Of the item and of the arm.
    own: [Tuning; 2],
    global: [Tuning; 2],
}

/// One of the ways in which packs let an item hang and swing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hanging {
    pub name: String,
    pub help: String,
    physics: Map<String, Value>,
}

impl Stack {
    /// An item in the pose that a target has for it: its own, or else the one that it inherits.
    pub fn tunable(&self, item: &Held, target: &Target, side: Side, rig: Rig) -> Tunable {
        let first = |targets: &[Target], tuned| {
            self.tunings(targets).find_map(|it| it.pose(tuned, side)).unwrap_or_default()
        };
        let mut own = [Tuned::Item, Tuned::Arm].map(|tuned| {
            let targets = self.tuning_targets(Some(item), tuned);
            match targets.iter().position(|it| it == target) {
                Some(place) => first(&targets[place..], tuned),
                None => first(std::slice::from_ref(target), tuned),
            }
        });
        own[0].turns_zxy = item.turns_zxy();
        let global = [Tuned::Item, Tuned::Arm].map(|tuned| first(&[Target::Default], tuned));
        Tunable { target: target.clone(), side, rig, own, global }
    }
}

impl Tunable {
    pub fn pose(&self, tuned: Tuned) -> Tuning {
        self.own[tuned as usize]
    }

    pub fn tuner(&self) -> Tuner {
        let [item, arm] = [0, 1].map(|it| self.own[it].plus(self.global[it], 1.0));
        self.rig.limb(self.side, &Pose::rest(Convention::V2)).tuned(item, arm).tuner()
    }

    #[must_use]
    pub fn adjusted(&self, adjustment: Adjustment) -> Self {
        let (mut adjusted, index) = (self.clone(), adjustment.tuned() as usize);
        adjusted.own[index] = self.tuner().adjusted(adjustment).minus(self.global[index]);
        adjusted
    }

    /// With a point of [`Tuner::item`]'s space in the fist.
    #[must_use]
    pub fn held_at(&self, point: Vec3) -> Self {
        let tuner = self.tuner();
        self.adjusted(Adjustment::Move(
            Tuned::Item,
            tuner.palm() - tuner.item().transform_point3(point),
        ))
    }

    /// What writes one of its poses.
    pub fn settings(&self, tuned: Tuned, is_linked: bool) -> Vec<Setting> {
        Setting::poses(&self.target, tuned, (self.side, is_linked), self.pose(tuned))
    }

    /// Upright under the fist, by its top, with the arm rolled as for a lantern.
    fn hung(&self, look: &Look) -> Option<Self> {
        let built_in = Stack::new([], crate::Version::default());
        let lantern =
            built_in.own_pose(&Target::Group("LANTERN".to_owned()), Tuned::Arm, self.side)?;
        let rolled = Self { own: [self.own[0], lantern], ..self.clone() };
        let model =
            (rolled.tuner().item() * look.parts.first()?.matrix).to_scale_rotation_translation().1;
        let wanted = Quat::from_rotation_y(HANGING_YAW.to_radians() * self.side.sign());
        let upright =
            rolled.adjusted(Adjustment::Turn(Tuned::Item, (wanted * model.inverse()).normalize()));

        let tuner = upright.tuner();
        let points =
            Vec::from_iter(look.surface().into_iter().map(|it| tuner.item().transform_point3(it)));
        let [low, high] =
            [points.iter().copied().reduce(Vec3::min)?, points.iter().copied().reduce(Vec3::max)?];
        let top = low.midpoint(high).with_y(high.y);
        let hook = tuner.palm() + HOOK * Vec3::new(self.side.sign(), 1.0, 1.0);
        let held = upright.adjusted(Adjustment::Move(Tuned::Item, hook - top));
        Some(held.adjusted(Adjustment::MovePivot(hook - held.tuner().pivot())))
    }
}

impl Hanging {
    pub fn all() -> &'static [Self] {
        &HANGING
    }

    /// The physics, the poses of the arm and the item in both hands, and the flags that keep them.
    /// There are none for an item that is not drawn.
    pub fn settings(&self, hands: &[(Tunable, Look); 2]) -> Option<Vec<Setting>> {
        let target = &hands[0].0.target;
        let mut settings = Vec::new();
        for (tunable, look) in hands {
            let hung = tunable.hung(look)?;
            let mut item = hung.settings(Tuned::Item, false);
            for pose in item.iter_mut().filter_map(|it| it.value.as_mut()) {
                pose["physics"] = self.physics["name"].clone();
            }
            settings.extend(item.into_iter().chain(hung.settings(Tuned::Arm, false)));
        }
        settings.push(Setting::new(target, "physics", Some(vec![self.physics.clone()].into())));
        let flags = ["keep_arm_tuning", "disable_sprint_lateral_tilt"];
        settings.extend(flags.map(|flag| Setting::new(target, flag, Some(true.into()))));
        Some(settings)
    }

    /// What takes a whole bundle away again.
    pub fn removal(target: &Target) -> Vec<Setting> {
        let fields = [
            "physics",
            "transforms",
            "armTransforms",
            "keep_arm_tuning",
            "disable_sprint_lateral_tilt",
        ];
        fields.map(|field| Setting::new(target, field, None)).into()
    }
}
