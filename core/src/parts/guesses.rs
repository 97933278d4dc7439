//! All that is inferred about model parts and particles, and has been neither documented nor tried
//! in the game. `docs/parts.md` lists the same under "What is uncertain".

use glam::{Mat3, Vec2, Vec3, vec2};
use serde_json::Value;

use super::{Definition, FaceUv, Play, file_of};
use crate::rig::Turns;
use crate::skeleton::Side;

/// The speed of an item clip that has no speed token.
pub(crate) const SPEED: f32 = 1.0;

/// Keys move a part as in Blockbench, with no exchange of Y and Z.
pub(crate) const POSITION_AXES: Mat3 = Mat3::from_cols(Vec3::NEG_X, Vec3::Y, Vec3::Z);

/// Keys are added to a part's own angles, and turn it in Blockbench's order.
pub(crate) fn turns(rest: Vec3) -> Turns {
    Turns::new(rest, [(2, Vec3::Z), (1, Vec3::NEG_Y), (0, Vec3::NEG_X)])
}

/// The paths that a texture is looked for at, in order.
pub(crate) fn texture_files(reference: &str) -> [String; 2] {
    let (namespace, path) = reference.split_once(':').unwrap_or(("minecraft", reference));
    [format!("{}.png", file_of(reference)), format!("assets/{namespace}/textures/{path}.png")]
}

/// Of the definitions for one item, from the highest pack down, the one that is drawn.
pub(crate) fn winner<T>(mut claims: impl Iterator<Item = T>) -> Option<T> {
    claims.next()
}

/// Where the numbers that place the model come from, if not from the item's Java model.
pub(crate) fn display<'a>(
    of_definition: Option<&'a Value>,
    of_model: Option<&'a Value>,
) -> Option<&'a Value> {
    of_definition.or(of_model)
}

/// Of what is listed for a bone twice, the later counts. Strips and glow do not pass down to children.
pub(crate) fn listed<'a, T>(list: &'a [(String, T)], bone: &str) -> Option<&'a T> {
    list.iter().rfind(|(name, _)| name == bone).map(|(_, it)| it)
}

/// The least that a bone is lit, from 0 to 1. Both numbers are percentages, and there is no bloom.
pub(crate) fn glow(emission: f32, strength: f32) -> f32 {
    (emission * strength / 10_000.0).clamp(0.0, 1.0)
}

/// Only the bones that let the camera through have their back faces left out.
pub(crate) fn is_one_sided(definition: &Definition, bone: &str) -> bool {
    definition.transparent_bones.iter().any(|it| it == bone)
}

/// The faces of a cube with one `uv` for all, unwrapped as a skin is.
pub(crate) fn box_faces(
    corner: Vec2,
    size: Vec3,
    is_mirrored: bool,
) -> [(&'static str, FaceUv); 6] {
    let Vec3 { x: w, y: h, z: d } = size.floor();
    let [first, third] = if is_mirrored { ["west", "east"] } else { ["east", "west"] };
    [
        ("up", vec2(d, 0.0), vec2(w, d)),
        ("down", vec2(d + w, d), vec2(w, -d)),
        (first, vec2(0.0, d), vec2(d, h)),
        ("north", vec2(d, d), vec2(w, h)),
        (third, vec2(d + w, d), vec2(d, h)),
        ("south", vec2(2.0 * d + w, d), vec2(w, h)),
    ]
    .map(|(name, start, size)| {
        let flip = if is_mirrored { vec2(size.x, 0.0) } else { Vec2::ZERO };
        (
            name,
            FaceUv {
                uv: corner + start + flip,
                uv_size: Some(size - 2.0 * flip),
                uv_rotation: 0.0,
            },
        )
    })
}

/// Whether a condition of an entry holds for the preview's player, who is dry, under a clear sky
/// and near nothing. `None` if the field is no condition.
pub(crate) fn holds(field: &str, value: &Value) -> Option<bool> {
    Some(match field {
        "inside_water" | "in_water" => *value == false,
        "weather_detection" => value["raining"] != true && value["clear"] != false,
        "block_detection" | "biome_detection" => false,
        _ => return None,
    })
}

/// Of the entries for one action, the one with the most conditions that all hold, and then the earliest.
pub(crate) fn choose<'a>(entries: impl DoubleEndedIterator<Item = &'a Play>) -> Option<&'a Play> {
    let possible = entries.filter(|it| it.conditions.iter().all(|(_, holds)| *holds));
    possible.rev().max_by_key(|it| it.conditions.len())
}

/// The clips that an entry's name can mean, in order. As with arm clips, a hand's own comes first.
pub(crate) fn clip_names(name: &str, side: Side) -> [String; 2] {
    [format!("{name}{}", side.suffix()), name.to_owned()]
}

/// Where on a plain item an emitter sits: at its top, at its middle, or with `None` not on it.
pub(crate) fn is_at_top(target: &str) -> Option<bool> {
    (target != "world_block_face").then_some(matches!(target, "item_top" | "face:up"))
}
