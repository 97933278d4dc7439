//! An item's definition: the tree that says which models to draw.

use glam::{Mat4, Quat, Vec3};
use serde::Deserialize;
use serde_json::Value;

use super::model::Context;
use crate::playback::Usage;

const GRASS: [u8; 3] = [124, 189, 107];
const TICKS_PER_SECOND: f32 = 20.0;

/// One model to draw.
#[derive(Clone, Debug, Default)]
pub(super) struct Leaf {
    pub(super) model: String,
    pub(super) tints: Vec<[u8; 3]>,
    /// The type of geometry that is built into the game. The model then only has its `display`.
    pub(super) special: Option<String>,
    pub(super) transformation: Option<Mat4>,
}

impl Leaf {
    /// For a type of node that a mod has added.
    fn by_code(kind: &str) -> Self {
        Self { special: Some(kind.to_owned()), ..Self::default() }
    }
}

/// What the tree may ask about.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub(super) context: Context,
    pub(super) usage: Usage,
}

#[derive(Deserialize)]
struct Transformation {
    translation: Option<Vec3>,
    left_rotation: Option<Quat>,
    scale: Option<Vec3>,
    right_rotation: Option<Quat>,
}

/// A name without `minecraft:`, which is optional.
fn word(value: &Value) -> &str {
    value.as_str().map_or("", |text| text.trim_start_matches("minecraft:"))
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Situation {
    pub(super) fn leaves(self, node: &Value) -> Vec<Leaf> {
        let model = |field: &str| node[field].as_str().unwrap_or_default().to_owned();
        let mut leaves = match word(&node["type"]) {
            "model" => vec![Leaf {
                model: model("model"),
                tints: items(&node["tints"]).map(tint).collect(),
                ..Leaf::default()
            }],
            "special" => {
                let special = Some(word(&node["model"]["type"]).to_owned());
                vec![Leaf { model: model("base"), special, ..Leaf::default() }]
            }
            "composite" => items(&node["models"]).flat_map(|inner| self.leaves(inner)).collect(),
            "condition" => {
                let holds = word(&node["property"]) == "using_item"
                    && matches!(self.usage, Usage::Running { .. });
                self.leaves(&node[if holds { "on_true" } else { "on_false" }])
            }
            "select" => {
                self.leaves(self.case(node).map_or(&node["fallback"], |case| &case["model"]))
            }
            "range_dispatch" => {
                self.leaves(self.entry(node).map_or(&node["fallback"], |entry| &entry["model"]))
            }
            "overrides" => {
                let reached =
                    items(&node["entries"]).filter(|entry| self.reaches(node, entry)).last();
                self.leaves(reached.map_or(&node["fallback"], |entry| &entry["model"]))
            }
            kind if kind.contains(':') => vec![Leaf::by_code(kind)],
            _ => Vec::new(),
        };
        if let Ok(own) = Transformation::deserialize(&node["transformation"]) {
            for leaf in &mut leaves {
                leaf.transformation = Some(own.matrix() * leaf.transformation.unwrap_or_default());
            }
        }
        leaves
    }

    fn case(self, node: &Value) -> Option<&Value> {
        let now = match (word(&node["property"]), self.usage) {
            ("display_context", _) => self.context.name(),
            ("charge_type", Usage::Loaded) => "arrow",
            _ => return None,
        };
        let is_now =
            |case: &&Value| items(&case["when"]).chain([&case["when"]]).any(|it| word(it) == now);
        items(&node["cases"]).find(is_now)
    }

    /// Whether every predicate of one of an old model's overrides is reached.
    fn reaches(self, node: &Value, entry: &Value) -> bool {
        // Only a crossbow can be charged, and its pull counts otherwise than a bow's.
        let is_crossbow =
            items(&node["entries"]).any(|it| it["predicate"].get("charged").is_some());
        let value = |name: &str| match (name.trim_start_matches("minecraft:"), self.usage) {
            ("pulling", Usage::Running { .. }) | ("charged", Usage::Loaded) => 1.0,
            ("pull", Usage::Running { charge, .. }) if is_crossbow => charge,
            ("pull", Usage::Running { seconds, .. }) => seconds.min(1.0),
            _ => 0.0,
        };
        let mut predicates = entry["predicate"].as_object().into_iter().flatten();
        predicates.all(|(name, least)| {
            least.as_f64().is_some_and(|it| it <= f64::from(value(name)) + 1e-4)
        })
    }

    fn entry(self, node: &Value) -> Option<&Value> {
        let value = match (word(&node["property"]), self.usage) {
            ("use_duration", Usage::Running { seconds, .. }) => {
                (seconds * TICKS_PER_SECOND + 1e-3).floor()
            }
            ("crossbow/pull", Usage::Running { charge, .. }) => charge,
            _ => 0.0,
        };
        let value = f64::from(value) * node["scale"].as_f64().unwrap_or(1.0);
        let entries =
            items(&node["entries"]).filter_map(|entry| Some((entry["threshold"].as_f64()?, entry)));
        let reached = entries.filter(|(threshold, _)| *threshold <= value + 1e-6);
        reached.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entry)| entry)
    }
}

impl Transformation {
    fn matrix(&self) -> Mat4 {
        let turn = |quat: Option<Quat>| {
            Mat4::from_quat(quat.filter(|it| it.length() > 1e-6).unwrap_or_default().normalize())
        };
        Mat4::from_translation(self.translation.unwrap_or_default())
            * turn(self.left_rotation)
            * Mat4::from_scale(self.scale.unwrap_or(Vec3::ONE))
            * turn(self.right_rotation)
    }
}

fn tint(source: &Value) -> [u8; 3] {
    let given = source.get("value").unwrap_or(&source["default"]);
    if let Ok(shares) = <[f32; 3]>::deserialize(given) {
        return shares.map(|share| (share * 255.0) as u8);
    }
    match given.as_i64() {
        Some(colour) => [16, 8, 0].map(|shift| (colour >> shift) as u8),
        None if word(&source["type"]) == "grass" => GRASS,
        None => [255; 3],
    }
}
