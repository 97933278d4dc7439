//! The commands that change a pack.

use std::fs;

use serde_json::json;

use crate::{CLIPS, EXPORT, Shell};

#[test]
fn convert_keys_writes_in_place_or_a_copy_and_a_dry_run_nothing() {
    let shell = Shell::new();
    let diff = shell.run("convert-keys clips.json --to v2 --clip jab --dry-run", 0).stdout;
    assert!(String::from_utf8(diff).unwrap().contains("use_keyframes_v2"));
    let report = shell.json("convert-keys clips.json --to v2 --out v2.json --format json", 1);
    assert_eq!(shell.read("clips.json"), CLIPS.as_bytes());
    let clip = &report["clips"][0];
    assert_eq!((&clip["name"], &clip["keys_before"]), (&json!("jab"), &json!(2)));
    assert!(
        clip["max_angle"].as_f64().unwrap() <= 0.1
            && clip["max_distance"] == 0.0
            && clip["at"].is_number()
    );
    let listed = shell.json("list v2.json --format json", 1);
    assert_eq!(
        (&listed["clips"][0]["layout"], &listed["clips"][0]["keys"]),
        (&json!("v2"), &clip["keys_after"])
    );

    assert!(shell.message("convert-keys clips.json --to v2 --clip jab", 0).contains("is kept in"));
    assert_eq!(shell.read("clips.json"), shell.read("v2.json"));
    assert!(
        shell
            .message("convert-keys clips.json --to v2 --clip jab", 0)
            .contains("nothing to change")
    );
    assert!(
        shell
            .message("convert-keys clips.json --to v2 --tolerance 0", 2)
            .contains("from 0.005 to 45")
    );
}

#[test]
fn convert_keys_never_changes_an_archive() {
    let shell = Shell::new();
    shell.run(&format!("{EXPORT} pack.zip"), 0);
    let original = shell.read("pack.zip");
    assert!(shell.message("convert-keys pack.zip --to v2", 1).contains("give --out"));
    assert!(
        shell.message("convert-keys pack.zip --to v2 --out pack.zip", 1).contains("is the input")
    );
    assert!(shell.message("convert-keys pack.zip --to v2 --out v2", 1).contains("end in .zip"));
    assert!(shell.message("convert-keys clips.json --to v2 --out v2.zip", 1).contains("same kind"));
    shell.run("convert-keys pack.zip --to V2 --out v2.zip", 0);
    assert_eq!(shell.read("pack.zip"), original);
    let listed = shell.json("list v2.zip --format json", 0);
    assert_eq!(
        (&listed["clips"][0]["layout"], &listed["clips"][0]["rules"][0]["action"]),
        (&json!("v2"), &json!("attack"))
    );
}

#[test]
fn convert_keys_names_a_clip_that_it_cannot_follow_and_leaves_it() {
    let shell = Shell::new();
    let text = r#"{"animations": {"buzz": {"animation_length": 0.02,
        "bones": {"right_arm": {"rotation": [0, "math.sin(q.anim_time * 400000) * 80", 0]}}}}}"#;
    fs::write(shell.0.path().join("buzz.json"), text).unwrap();
    assert!(shell.message("convert-keys buzz.json --to v2", 1).contains("`buzz` would differ by"));
    assert_eq!(shell.read("buzz.json"), text.as_bytes());
}

#[test]
fn bake_follows_source_that_a_script_has_changed() {
    let (shell, saved) = (Shell::new(), include_str!("../formats/source-1.json"));
    fs::write(shell.0.path().join("a.json"), saved.replace("easeOutBack", "easeOutBounce"))
        .unwrap();
    let clip = shell.json("bake a.json --format json", 0)["clips"][0].take();
    assert!(clip["keys_after"].as_u64() > clip["keys_before"].as_u64(), "{clip}");
    assert_eq!(shell.message("bake a.json", 0), "nothing to change\n");
}

#[test]
fn a_file_that_a_copy_replaces_is_backed_up() {
    let shell = Shell::new();
    fs::write(shell.0.path().join("mine.json"), "precious").unwrap();
    let told = shell.message("convert-keys clips.json --to v2 --clip jab --out mine.json", 0);
    let backups = told.lines().find_map(|line| line.strip_prefix("what was replaced is kept in "));
    assert_eq!(shell.read(&format!("{}/mine.json", backups.unwrap())), b"precious");
}

#[test]
fn input_with_no_clips_or_a_misspelt_ease_is_named() {
    let (shell, saved) = (Shell::new(), include_str!("../formats/source-1.json"));
    fs::write(shell.0.path().join("a.json"), saved.replace("easeOutBack", "easeOutFoo")).unwrap();
    assert!(shell.message("bake a.json", 0).contains("there is no such ease"));
    fs::create_dir(shell.0.path().join("empty")).unwrap();
    assert!(shell.message("bake empty", 1).contains("there are no clips in empty"));
    shell.run(&format!("{EXPORT} pack"), 0);
    assert!(shell.message("bake pack --out pack/copy", 1).contains("inside the input"));
}

#[test]
fn a_folder_inside_a_pack_stands_for_its_own_clips() {
    let shell = Shell::new();
    let clip = |name: &str| json!({"animations": {name: {"animation_length": 1}}}).to_string();
    let (inside, beside) =
        ("p/assets/punchy/animations/bows/a.json", "p/assets/punchy/animations/b.json");
    crate::files::write_tree(shell.0.path(), &[(inside, &clip("a")), (beside, &clip("b"))]);
    shell.run("convert-keys p/assets/punchy/animations/bows --to v2", 0);
    assert!(
        shell.read(inside) != clip("a").as_bytes() && shell.read(beside) == clip("b").as_bytes()
    );
}

#[cfg(unix)]
#[test]
fn list_names_a_link_that_hides_the_pack() {
    let shell = Shell::new();
    shell.run(&format!("{EXPORT} pack"), 0);
    let at = |path| shell.0.path().join(path);
    fs::rename(at("pack/assets"), at("assets")).unwrap();
    std::os::unix::fs::symlink(at("assets"), at("pack/assets")).unwrap();
    assert!(shell.message("list pack", 1).contains("assets: skipped: it is a symbolic link"));
}
