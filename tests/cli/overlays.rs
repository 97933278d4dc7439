//! Packs that differ by game version.

use serde_json::{Value, json};

use crate::Shell;
use crate::files::write_tree;

const FILE: &str = "assets/minecraft/punchy/animations/a.json";

fn clip(length: &Value) -> String {
    json!({"animations": {"attack_1": {"animation_length": length, "timeline": {"0": "anim_speed_1"}}}}).to_string()
}

#[test]
fn overlays_are_listed_checked_played_and_exported_with_their_entries() {
    let shell = Shell::new();
    let entries = json!([{"directory": "new", "formats": [46, 64]}, {"directory": "old", "formats": [15, 18]}]);
    let meta = json!({"pack": {"description": "", "pack_format": 15, "supported_formats": [15, 64]}, "overlays": {"entries": entries}});
    let (new, old) = (format!("p/new/{FILE}"), format!("p/old/{FILE}"));
    let files = [
        (&*format!("p/{FILE}"), &*clip(&json!(1))),
        (&new, &clip(&json!(2))),
        (&old, &clip(&json!(3))),
        ("p/pack.mcmeta", &meta.to_string()),
    ];
    write_tree(shell.0.path(), &files);
    shell.run("check p --strict", 0);
    let rendered = shell.json("render p --clip attack_1 --out a.gif --size 2x2 --format json", 0);
    assert_eq!(rendered["seconds"], 2.0);

    write_tree(
        shell.0.path(),
        &[("theirs/pack.mcmeta", &json!({"pack": meta["pack"]}).to_string())],
    );
    for out in ["fresh.zip", "theirs", "theirs"] {
        shell.run(&format!("export p --out {out}"), 0);
        let listed = shell.json(&format!("list {out} --format json"), 0);
        let clips = listed["clips"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| json!([it["overlay"], it["length"]]));
        assert_eq!(clips.collect::<Value>(), json!([[null, 1.0], ["new", 2.0], ["old", 3.0]]));
        assert_eq!(
            listed["overlays"][0],
            json!({"directory": "new", "formats": [46, 64], "active": true})
        );
    }
    write_tree(shell.0.path(), &[(&old, &clip(&json!([])))]);
    assert_eq!(shell.json("check p --format json", 1)["problems"][0]["file"], old[2..]);
}
