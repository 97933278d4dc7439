//! Where particles come from. How they then move is not known.

use glam::Vec3;
use serde_json::Value;

use crate::skeleton::Bone;

/// Its lengths are in blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    pub(crate) bone: Option<Bone>,
    /// The place on a plain item, such as `item_top`.
    pub(crate) target: String,
    pub(crate) offset: Vec3,
    /// Whether the offset turns with the bone.
    pub(crate) turns_with_bone: bool,
    pub(crate) spread: Vec3,
}

impl Emitter {
    /// The members of a definition or a rule's target that list emitters.
    pub(crate) const LISTS: [&str; 2] = ["particles", "particle_emitters"];
    /// The members that make an arm clip cue one: the clip's full name, and its seconds.
    pub(crate) const CUE: [&str; 2] = ["on_animation_name", "on_animation_timecode"];

    pub(crate) fn all_in(list: &Value) -> Vec<Self> {
        let read = |emitter: &Value| Self {
            bone: emitter["bone"].as_str().map(Bone::part),
            target: emitter["target"].as_str().unwrap_or_default().to_owned(),
            offset: vector(&emitter["offset"]),
            turns_with_bone: emitter["offset_space"] == "bone",
            spread: vector(&emitter["spread"]).abs(),
        };
        list.as_array().into_iter().flatten().filter(|it| it.is_object()).map(read).collect()
    }
}

/// A list of three numbers, or the text `x:y:z`.
fn vector(value: &Value) -> Vec3 {
    let number = |axis: usize| match value.as_str() {
        Some(text) => text.split(':').nth(axis)?.trim().parse().ok(),
        None => value[axis].as_f64(),
    };
    Vec3::from([0, 1, 2].map(|axis| {
        number(axis).map(|it| it as f32).filter(|it| it.is_finite()).unwrap_or_default()
    }))
}
