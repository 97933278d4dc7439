//! The offsets that a rule file gives items and arms.

use glam::Vec3;

use super::Target;
use super::read::text_field;
use super::schema::read_number;
use crate::json::{Node, NodeId};
use crate::rig::{Tuned, Tuning};
use crate::skeleton::Side;

/// All that one file sets for one target. The target of the global offsets is the default one.
#[derive(Clone, Debug)]
pub(crate) struct TargetTuning {
    pub(crate) target: Target,
    /// The target's object, and the member names that lead to it.
    pub(crate) owner: NodeId,
    pub(super) path: Vec<String>,
    /// Whether the item's poses are in that object itself, as in older packs.
    pub(super) has_bare_poses: bool,
    pub(crate) item: [Option<Tuning>; 2],
    pub(crate) arm: [Option<Tuning>; 2],
    /// The group whose arm tuning it takes.
    pub(crate) arm_kind: Option<String>,
    pub(crate) is_kept: [bool; 2],
    pub(crate) is_kept_when_acting: bool,
    pub(crate) is_kept_on_main_arm: bool,
}

/// How far a hanging item may swing, in degrees. No document tells how it gets there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Physics {
    /// Any way.
    Cone(f32),
    /// In one plane: up, and down.
    Fan([f32; 2]),
}

impl Physics {
    /// Of a list, one object or a mode's name. A limit that is left out is that of the usual preset.
    pub(crate) fn read(node: Node<'_>) -> Option<Self> {
        let node = node.items().next().unwrap_or(node);
        let limit =
            |name, usual| node.get(name).and_then(read_number).map_or(usual, |it| it as f32);
        match &*node.get("name").unwrap_or(node).text()? {
            "FULL_PENDULUM" => Some(Self::Cone(limit("limitDeg", 55.0))),
            "FORWARD_PENDULUM" => {
                Some(Self::Fan([limit("limitDegUp", 90.0), limit("limitDegDown", 5.0)]))
            }
            _ => None,
        }
    }
}

impl TargetTuning {
    pub(crate) fn pose(&self, tuned: Tuned, side: Side) -> Option<Tuning> {
        [self.item, self.arm][tuned as usize][side as usize]
    }

    pub(super) fn of_target(target: Target, node: Node<'_>, path: Vec<String>) -> Self {
        let (item, arm) = (node.get("transforms").unwrap_or(node), node.get("armTransforms"));
        let is_kept = |side: Side| {
            let own = side.pick(
                ["keep_arm_tuning_r", "keepArmTuningR"],
                ["keep_arm_tuning_l", "keepArmTuningL"],
            );
            let pose = arm.and_then(|arm| arm.get(side_name(side)));
            [Some(node), pose]
                .into_iter()
                .flatten()
                .any(|it| is_set(it, &["keep_arm_tuning", "keepArmTuning"]) || is_set(it, &own))
        };
        Self {
            arm_kind: text_field(node, "armKind").filter(|_| matches!(target, Target::Item(_))),
            target,
            owner: node.id(),
            path,
            has_bare_poses: node.get("transforms").is_none() && sides(Some(node)) != [None; 2],
            item: sides(Some(item)),
            arm: sides(arm),
            is_kept: Side::BOTH.map(is_kept),
            is_kept_when_acting: is_set(node, &["keep_trigger_arm_tuning", "keepTriggerArmTuning"]),
            is_kept_on_main_arm: is_set(node, &["keep_main_arm_tuning", "keepMainArmTuning"]),
        }
    }

    pub(super) fn global(root: Node<'_>) -> Self {
        let (item, arm) = (sides(root.get("globalItem")), sides(root.get("globalArm")));
        Self {
            item,
            arm,
            has_bare_poses: false,
            ..Self::of_target(Target::Default, root, Vec::new())
        }
    }
}

pub(crate) fn pose_field(target: &Target, tuned: Tuned) -> &'static str {
    let fields = if *target == Target::Default {
        ["globalItem", "globalArm"]
    } else {
        ["transforms", "armTransforms"]
    };
    fields[tuned as usize]
}

pub(crate) fn side_name(side: Side) -> &'static str {
    side.pick("right", "left")
}

fn is_set(node: Node<'_>, names: &[&str]) -> bool {
    names
        .iter()
        .filter_map(|name| text_field(node, name))
        .any(|text| text.eq_ignore_ascii_case("true"))
}

fn sides(node: Option<Node<'_>>) -> [Option<Tuning>; 2] {
    Side::BOTH.map(|side| {
        let pose = node?.get(side_name(side)).filter(|pose| pose.is_object())?;
        // A missing number is 0, even for the scale.
        let number = |name: &str| {
            pose.get(name)
                .and_then(read_number)
                .map(|it| it as f32)
                .filter(|it| it.is_finite())
                .unwrap_or(0.0)
        };
        let vector =
            |stem: &str| Vec3::from(["X", "Y", "Z"].map(|axis| number(&format!("{stem}{axis}"))));
        let (offset, rotation, pivot) = (vector("off"), vector("rot"), vector("pivot"));
        Some(Tuning { scale: number("scale"), offset, rotation, pivot, turns_zxy: false })
    })
}
