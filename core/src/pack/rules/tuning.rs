//! The offsets that a rule file gives items and arms.

use glam::Vec3;

use super::Target;
use super::read::text_field;
use super::schema::read_number;
use crate::json::Node;
use crate::rig::Tuning;
use crate::skeleton::Side;

/// All that one file sets for one target. The target of the global offsets is the default one.
#[derive(Clone, Debug)]
pub(crate) struct TargetTuning {
    pub(crate) target: Target,
    pub(crate) item: [Option<Tuning>; 2],
    pub(crate) arm: [Option<Tuning>; 2],
    /// The group whose arm tuning it takes.
    pub(crate) arm_kind: Option<String>,
    pub(crate) is_kept: [bool; 2],
    pub(crate) is_kept_when_acting: bool,
    pub(crate) is_kept_on_main_arm: bool,
}

impl TargetTuning {
    pub(super) fn of_target(target: Target, node: Node<'_>) -> Self {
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
            item: sides(Some(item)),
            arm: sides(arm),
            is_kept: Side::BOTH.map(is_kept),
            is_kept_when_acting: is_set(node, &["keep_trigger_arm_tuning", "keepTriggerArmTuning"]),
            is_kept_on_main_arm: is_set(node, &["keep_main_arm_tuning", "keepMainArmTuning"]),
        }
    }

    pub(super) fn global(root: Node<'_>) -> Self {
        let (item, arm) = (sides(root.get("globalItem")), sides(root.get("globalArm")));
        Self { item, arm, ..Self::of_target(Target::Default, root) }
    }
}

fn side_name(side: Side) -> &'static str {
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
