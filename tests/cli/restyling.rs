//! `restyle`.

use serde_json::{Value, json};

use super::Shell;

fn shell() -> Shell {
    let shell = Shell::new();
    let keys = json!({"0.0": [0, 0, 0], "0.25": [20, 0, 0], "1.0": [0, 0, 0]});
    let clip = |length: f32| {
        json!({
            "animation_length": length,
            "bones": {"right_arm": {"rotation": keys}},
            "timeline": {"0.0": "use_keyframes_v2", "0.25": "hide_item"},
            "sound_effects": {"0.25": {"effect": "whoosh"}},
        })
    };
    let file = json!({"animations": {"a": clip(1.0), "short": clip(0.375)}});
    std::fs::write(shell.0.path().join("a.json"), file.to_string()).unwrap();
    shell
}

fn saved(shell: &Shell, name: &str) -> Value {
    serde_json::from_slice::<Value>(&shell.read("a.json")).unwrap()["animations"][name].take()
}

#[test]
fn it_exaggerates_and_moves_moments_with_their_tokens_and_sounds() {
    let shell = shell();
    let other = saved(&shell, "short");
    let report =
        shell.json("restyle a.json --clip a --exaggerate 1.5 --warp 0.25=0.5 --format json", 0);
    assert_eq!(report["clips"], json!([{"name": "a", "keys_before": 3, "keys_after": 3}]));
    let clip = saved(&shell, "a");
    assert_eq!(
        clip["bones"]["right_arm"]["rotation"],
        json!({"0.0": [0, 0, 0], "0.5": [30, 0, 0], "1.0": [0, 0, 0]})
    );
    assert!(clip["timeline"]["0.5"].is_string() && clip["sound_effects"]["0.5"].is_object());
    assert_eq!((&clip["animation_length"], saved(&shell, "short")), (&json!(1.0), other));
}

#[test]
fn neutral_values_write_nothing_and_a_linked_copy_follows() {
    let shell = shell();
    shell.run("mirror a.json --clip a", 0);
    let before = shell.read("a.json");
    shell.run("restyle a.json --exaggerate 1 --smooth 0 --warp 0.2=0.2", 0);
    assert_eq!(shell.read("a.json"), before);
    shell.run("restyle a.json --exaggerate 2", 0);
    let copy = saved(&shell, "a_left");
    assert_eq!(copy["bones"]["left_arm"]["rotation"]["0.25"], json!([40, 0, 0]));
    assert_eq!(copy["haymaker"]["follows"]["clip"], "a");
    assert!(
        shell.message("restyle a.json --clip a_left --exaggerate 2", 1).contains("follows `a`")
    );
}

#[test]
fn what_cannot_be_done_is_said() {
    let shell = shell();
    let before = shell.read("a.json");
    for (more, status, cause) in [
        ("", 2, "--exaggerate"),
        (" --exaggerate NaN", 2, "not a number"),
        (" --smooth -1", 2, "from 0 up"),
        (" --warp 0,5=0,6", 2, "OLD=NEW"),
        (" --warp 0.2=0.6,0.4=0.5", 2, "keep their order"),
        (" --clip a --exaggerate 1e38", 1, "too large"),
        (" --clip short --warp 0.25=0.5", 1, "`short` is left as it is"),
    ] {
        assert!(shell.message(&format!("restyle a.json{more}"), status).contains(cause), "{more}");
    }
    assert_eq!(shell.read("a.json"), before);
}
