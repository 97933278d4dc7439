//! Small files for the Emote mod.

use serde_json::{Value, json};

fn file(kind: &str, id: &str) -> Value {
    let conditions = json!({"movement_distance": 0, "jump": true, "submerge": true, "ride": true,
        "damage": true, "attack": true, "game_mode_change": true});
    json!({"type": kind, "schema_version": 4, "id": id, "metadata": {"name": "A", "description": ""},
        "settings": {"cooldown": "0t", "player": {"hidden": true, "stop_conditions": conditions}}})
}

/// `e:a`, of 10 ticks: an anchor `root`, and on it a `head` with these tracks.
pub(crate) fn animation(tracks: &Value) -> Value {
    let at = |y: f32| json!({"position": [0, y, 0], "rotation": [0, 0, 0], "scale": [1, 1, 1]});
    let mut file = file("animation", "e:a");
    file["settings"]["standalone"] = true.into();
    file["settings"]["playback"] = json!({"mode": "loop"});
    file["nodes"] = json!({
        "head": {"type": "item_display", "parent": "root", "transform": at(1.0), "item_display": "none",
            "item_stack_snbt": "{id:'minecraft:player_head',count:1b}", "skin": {"part": "head", "order": 0}},
        "root": {"type": "anchor", "space": "initiator", "transform": at(0.5)}});
    file["timeline"] = json!({"duration": "10t", "tracks": {"head": tracks}});
    file
}

pub(crate) fn sequence(steps: Value) -> Value {
    let mut file = file("sequence", "e:s");
    file["steps"] = steps;
    file
}

/// Keys that are 0 but for Y.
pub(crate) fn y_keys(keys: &[(u32, Value)]) -> Value {
    keys.iter().map(|(tick, y)| json!({"time": format!("{tick}t"), "value": [0, y, 0]})).collect()
}
