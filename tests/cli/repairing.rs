//! `check`, `fix` and `why`.

use serde_json::json;

use super::Shell;
use crate::files::{write_tree, write_zip};

const CLIPS: &str = "assets/minecraft/punchy/animations/a.json";
const RULES: &str = "assets/minecraft/punchy/compat/a.json";
const FILES: [(&str, &str); 3] = [
    ("pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 34}}"#),
    (
        CLIPS,
        "{\"animations\": {\"jab\": {\"animation_length\": 1, \"timeline\": {\"0\": \"anim_speed_1\"},\n  \"bones\": {\"right_arm\": {\"rotation\": {\"0,5\": [1, 0, 0]}}}}}}",
    ),
    (
        RULES,
        r#"{"item": {"SWORD": {"kind": "AXE", "customAnimation": [{"type": "attack", "var_1": "Jab"}]}, "HOE": {"kind": "AXE"}, "MACE": {"kind": "AXE"}}}"#,
    ),
];

fn with_pack() -> Shell {
    let shell = Shell::new();
    write_tree(&shell.0.path().join("pack"), &FILES);
    shell
}

fn output(shell: &Shell, line: &str, status: i32) -> String {
    String::from_utf8(shell.run(line, status).stdout).unwrap()
}

#[test]
fn check_shows_the_source_line_and_says_a_repeated_remark_once() {
    let shell = with_pack();
    let text = output(&shell, "check pack", 1);
    let entry = format!(
        " --> {CLIPS}:2:40\n  |\n2 |   \"bones\": {{\"right_arm\": {{\"rotation\": {{\"0,5\": [1, 0, 0]}}}}}}}}}}}}\n  | {}^^^^^ in the clip `jab`\n  |\n  = the game drops the clip\n  = safe fix: write `0.5`",
        " ".repeat(39)
    );
    assert!(text.starts_with("error[bad_key_time]") && text.contains(&entry), "{text}");
    assert!(
        text.matches("kind_under_item").count() == 1 && text.contains("2 more places"),
        "{text}"
    );

    let problems = shell.json("check pack --format json", 1)["problems"].take();
    assert_eq!(problems.as_array().unwrap().len(), 5);
    let fields = ["severity", "code", "file", "line", "column", "clip", "fixable"]
        .map(|it| &problems[0][it]);
    assert_eq!(json!(fields), json!(["error", "bad_key_time", CLIPS, 2, 40, "jab", true]));
}

#[test]
fn fix_mends_what_is_safe_and_a_second_run_changes_nothing() {
    let shell = with_pack();
    assert!(output(&shell, "fix pack --dry-run", 0).contains("+  \"bones\""));
    assert_eq!(shell.read(&format!("pack/{CLIPS}")), FILES[1].1.as_bytes());

    shell.run("fix pack", 0);
    assert_eq!(shell.read(&format!("pack/{CLIPS}")), FILES[1].1.replace("0,5", "0.5").as_bytes());
    assert_eq!(shell.read(&format!("pack/{RULES}")), FILES[2].1.replace("Jab", "jab").as_bytes());
    assert_eq!(shell.json("fix pack --dry-run --format json", 0)["diff"], "");
    shell.run("check pack", 0);
}

#[test]
fn fix_leaves_an_archive_as_it_is() {
    let shell = Shell::new();
    write_zip(&shell.0.path().join("a.zip"), &FILES);
    let before = shell.read("a.zip");
    assert!(shell.message("fix a.zip", 1).contains("--out"));
    shell.run("fix a.zip --out b.zip", 0);
    shell.run("check b.zip", 0);
    assert!(shell.read("a.zip") == before);
}

#[test]
fn why_names_the_step_at_which_a_clip_is_lost() {
    let shell = with_pack();
    let ask = "why pack --item iron_sword --action attack";
    assert!(output(&shell, ask, 0).contains("No clip is called Jab"));
    shell.run("fix pack", 0);
    assert_eq!(shell.json(&format!("{ask} --format json"), 0)["clips"], json!(["jab"]));
}

#[test]
fn the_starter_pack_passes_a_strict_check_and_has_both_hands_of_every_clip() {
    let starter = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/starter");
    let shell = Shell::new();
    let run = |arguments: &[&str]| {
        let output =
            shell.command(env!("CARGO_BIN_EXE_haymaker")).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    run(&["check", "--strict", starter]);
    let list = run(&["list", starter]);
    assert_eq!([list.matches("_right ").count(), list.matches("_left ").count()], [24, 24]);
}
