//! Item clips and emotes on the command line.

use serde_json::json;

use crate::Shell;

const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/pinwheel");
const WAVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/formats/emote-source-1.json");

#[test]
fn item_clips_are_listed_apart_from_the_arms() {
    let listed = Shell::new().json(&format!("list {PACK} --format json"), 0);
    assert_eq!(listed["clips"].as_array().unwrap().len(), 1);
    let turn = &listed["item_clips"][0];
    let facts = ["name", "layout", "loop", "keys"].map(|it| turn[it].clone());
    assert_eq!(facts, [json!("turn"), json!("parts"), json!("loop"), json!(2)]);
    assert_eq!(turn["rules"][0]["action"], "idle");
}

#[test]
fn parts_and_emotes_move_in_a_render() {
    let shell = Shell::new();
    for what in
        [&*format!("{PACK} --item stick"), &format!("{PACK} --clip turn --view orbit"), WAVE]
    {
        let [start, later] = [0.0, 0.6].map(|time| {
            shell.json(
                &format!("render {what} --time {time} --size 160x90 --out a.png --format json"),
                0,
            );
            shell.read("a.png")
        });
        assert!(start != later, "{what}");
    }
}

#[test]
fn a_command_for_arms_says_so_of_an_item_clip() {
    assert!(
        Shell::new()
            .message(&format!("sample {PACK} --clip turn --times 0"), 1)
            .contains("`turn` is an item clip")
    );
}
