//! Items of Minecraft before 1.21.4, which have `overrides` in place of a definition, and their tints
//! in the game's code.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::tables::table;

table!(TINTS: HashMap<String, Vec<String>> = "tables/old_tints.json");

/// The definition that does the same as the file of an item's model.
pub(super) fn tree(id: &str, model: &str, file: &Value, has_own_for_hand: bool) -> Value {
    let colours =
        id.strip_prefix("minecraft:").and_then(|name| TINTS.get(name)).into_iter().flatten();
    let tints =
        Vec::from_iter(colours.map(|hex| json!({"value": i64::from_str_radix(hex, 16).ok()})));
    let plain = |model: &str| json!({"type": "model", "model": model, "tints": tints});
    let overrides = file["overrides"].as_array().into_iter().flatten();
    let entries = overrides.filter_map(|it| {
        Some(json!({"predicate": it["predicate"], "model": plain(it["model"].as_str()?)}))
    });
    let own =
        json!({"type": "overrides", "entries": Vec::from_iter(entries), "fallback": plain(model)});
    if !has_own_for_hand {
        return own;
    }
    let (cases, in_hand) =
        ([json!({"when": "gui", "model": own})], plain(&format!("{model}_in_hand")));
    json!({"type": "select", "property": "display_context", "cases": cases, "fallback": in_hand})
}
