//! One small Blockbench project in two versions, and what Blockbench's preview makes of it.

use glam::{Vec3, vec3};
use haymaker_core::skeleton::Channel;
use serde_json::{Value, json};

/// Bezier and step keys of rotation, and smooth keys of position at some of the same times.
pub(crate) fn project(version: &str) -> Value {
    let sign = if version.starts_with('5') { -1.0 } else { 1.0 };
    let key = |channel: &str, time: f32, kind: &str, [x, y, z]: [f32; 3]| {
        let (x, y) = if channel == "scale" {
            (x, y)
        } else {
            (sign * x, if channel == "rotation" { sign * y } else { y })
        };
        json!({"channel": channel, "time": time, "interpolation": kind, "data_points": [{"x": x.to_string(), "y": y, "z": z}],
            "bezier_left_time": [-0.1, -0.1, -0.1], "bezier_left_value": [sign * -10.0, 0, 0], "bezier_right_time": [0.2, 0.2, 0.2], "bezier_right_value": [0, 0, 0]})
    };
    let arm = [
        key("rotation", 0.25, "bezier", [-40.0, 20.0, 5.0]),
        key("rotation", 0.0, "bezier", [0.0; 3]),
        key("rotation", 0.5, "step", [10.0, 0.0, 0.0]),
        key("rotation", 0.75, "linear", [0.0; 3]),
        key("position", 0.0, "catmullrom", [0.0; 3]),
        key("position", 0.25, "catmullrom", [1.0, 0.0, 0.0]),
        key("position", 0.5, "catmullrom", [4.0, 0.0, 0.0]),
        key("position", 1.0, "catmullrom", [0.0; 3]),
    ];
    let effects = json!([{"channel": "sound", "time": 0.25, "data_points": [{"effect": "hit"}]}, {"channel": "timeline", "time": 0.25, "data_points": [{"script": "hide_left_switch_item_*"}]}]);
    let groups = json!([{"uuid": "u1", "name": "right_arm"}, {"uuid": "u2", "name": "hand"}]);
    let animators = json!({"u1": {"name": "old name", "type": "bone", "keyframes": arm}, "u2": {"keyframes": [key("scale", 0.0, "linear", [2.0; 3])]}, "effects": {"type": "effect", "keyframes": effects}});
    json!({"meta": {"format_version": version}, if sign < 0.0 { "groups" } else { "outliner" }: groups,
        "animations": [{"name": "swing", "loop": "once", "length": 1, "snapping": 24, "animators": animators}]})
}

/// The arm's value at a time, worked out as Blockbench does.
pub(crate) fn preview(channel: Channel, seconds: f32) -> Vec3 {
    if channel == Channel::Position {
        let (index, times) =
            ([0.25, 0.5].iter().filter(|it| seconds > **it).count(), [0.0, 0.25, 0.5, 1.0]);
        let [p0, p1, p2, p3] =
            [0, 1, 2, 3].map(|offset| [0.0, 0.0, 1.0, 4.0, 0.0, 0.0][index + offset]);
        let u = (seconds - times[index]) / (times[index + 1] - times[index]);
        return Vec3::X
            * (p1
                + (p2 - p0) / 2.0 * u
                + (p0 - 2.5 * p1 + 2.0 * p2 - 0.5 * p3) * u * u
                + (1.5 * (p1 - p2) + 0.5 * (p3 - p0)) * u.powi(3));
    }
    let (hit, held) = (vec3(-40.0, 20.0, 5.0), vec3(10.0, 0.0, 0.0));
    let (start, values) = match seconds {
        ..=0.25 => (0.0, [Vec3::ZERO, Vec3::ZERO, hit - 10.0 * Vec3::X, hit]),
        ..=0.5 => (0.25, [hit, hit, held - 10.0 * Vec3::X, held]),
        ..0.75 => return held,
        _ => return Vec3::ZERO,
    };
    let weights = |u: f32| {
        [(1.0 - u).powi(3), 3.0 * u * (1.0 - u).powi(2), 3.0 * u * u * (1.0 - u), u.powi(3)]
    };
    let time = |u: f32| {
        start
            + weights(u)
                .iter()
                .zip([0.0, 0.2, 0.15, 0.25])
                .map(|(weight, it)| weight * it)
                .sum::<f32>()
    };
    let u =
        (0..=100_000).map(|step| step as f32 / 1e5).find(|&u| time(u) >= seconds).unwrap_or(1.0);
    weights(u).iter().zip(values).map(|(weight, value)| *weight * value).sum()
}
