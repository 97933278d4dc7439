//! The real program, run as a script would run it, with no display.
#![cfg(test)]

#[path = "../files.rs"]
mod files;
#[path = "../jar.rs"]
mod jar;
#[path = "../snapshot.rs"]
mod snapshot;

mod changing;
mod items;
#[cfg(target_os = "linux")]
mod killing;
#[cfg(target_os = "linux")]
mod limits;
mod overlays;
mod parts;
mod playtest;
mod posing;
mod real_world;
mod rendering;
mod repairing;
mod restyling;
mod tools;
mod writing;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const CLIPS: &str = r#"{"animations": {
  "jab": {"animation_length": 1.1, "loop": true, "sound_effects": {"0.5": "big_hit"},
    "bones": {"right_arm": {"rotation": {"0": [0, 0, 0], "1": {"post": [-40, 20, 30], "easing": "easeInQuad"}}}}},
  "bad": {"bones": {"body": {"scale": [1]}}}
}}"#;

struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        fs::write(shell.0.path().join("clips.json"), CLIPS).unwrap();
        shell
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HAYMAKER_HOME", self.0.path().join("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Output {
        let output =
            self.command(env!("CARGO_BIN_EXE_haymaker")).args(line.split(' ')).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        serde_json::from_slice(&self.run(line, status).stdout).unwrap()
    }

    #[track_caller]
    fn message(&self, line: &str, status: i32) -> String {
        String::from_utf8(self.run(line, status).stderr).unwrap()
    }

    fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.0.path().join(path)).unwrap()
    }
}

const EXPORT: &str = "export clips.json --clip jab --target group:SWORD --action attack --out";

#[test]
fn list_gives_what_loads_and_what_is_dropped() {
    let shell = Shell::new();
    let listed = shell.json("list clips.json --format json", 1);
    let clip = json!({
        "name": "jab", "file": "clips.json", "layout": "legacy", "length": 1.1, "loop": "loop", "keys": 2,
        "duration": 0.2, "rules": [], "overlay": null,
    });
    assert_eq!(listed["clips"], json!([clip]));
    let dropped = &listed["dropped"][0];
    assert_eq!(
        [&dropped["name"], &dropped["file"], &dropped["code"]],
        ["bad", "clips.json", "not_three_values"]
    );
    assert!(
        shell.message("list clips.json", 1).contains("clips.json:4:39: a key needs three values")
    );
}

#[test]
fn sample_gives_all_nine_bones_and_follows_the_version() {
    let shell = Shell::new();
    let sampled = shell.json("sample clips.json --clip jab --times 1,1.1,0.5", 0);
    let bones = sampled["samples"][0]["bones"].as_object().unwrap();
    assert_eq!(
        (bones.len(), bones.values().filter(|bone| bone.get("grip").is_some()).count()),
        (9, 2)
    );
    let local: Vec<f64> = serde_json::from_value(bones["right_arm"]["local"].clone()).unwrap();
    assert!(
        local
            .iter()
            .zip([0.9074, 0.309, -0.2848])
            .all(|(found, expected)| (found - expected).abs() < 0.001)
    );

    let at_start = shell.json("sample clips.json --clip jab --times 0", 0);
    assert_eq!(
        sampled["samples"][1],
        json!({"time": 1.1, "bones": at_start["samples"][0]["bones"]})
    );
    let eased = shell.json("--punchy 3.1 sample clips.json --clip jab --times 0.5", 0);
    let quarter = shell.json("sample clips.json --clip jab --times 0.25 --punchy 3.0", 0);
    assert_eq!(eased["samples"][0]["bones"], quarter["samples"][0]["bones"]);
}

#[test]
fn export_makes_a_pack_that_lists_with_its_rule_and_sound() {
    let shell = Shell::new();
    let tone = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/sounds/tone.flac");
    fs::copy(tone, shell.0.path().join("Big+Hit.flac")).unwrap();
    for out in ["pack", "pack.zip"] {
        assert!(
            shell
                .message(&format!("{EXPORT} {out}"), 0)
                .contains("the sound `big_hit` has no file")
        );
        let written = shell.json(&format!("{EXPORT} {out} --sound Big+Hit.flac --format json"), 0);
        assert_eq!(
            written["files"],
            json!([
                "assets/punchy/sounds.json",
                "assets/punchy/sounds/animationssounds/big_hit.ogg"
            ])
        );
        let rule = &shell.json(&format!("list {out} --format json"), 0)["clips"][0]["rules"][0];
        assert_eq!([&rule["target"], &rule["action"]], ["group:SWORD", "attack"]);
    }
    assert!(
        shell.read("pack/assets/punchy/sounds/animationssounds/big_hit.ogg").starts_with(b"OggS")
    );
    assert_eq!(shell.read("clips.json"), CLIPS.as_bytes());
}

#[test]
fn a_dry_run_prints_a_diff_and_a_real_one_keeps_a_backup() {
    let shell = Shell::new();
    shell.run(&format!("{EXPORT} pack"), 0);
    let file = "assets/minecraft/punchy/animations/clips.animation.json";
    let before = shell.read(&format!("pack/{file}"));
    fs::write(shell.0.path().join("clips.json"), CLIPS.replace("1.1", "2")).unwrap();

    let diff = String::from_utf8(shell.run(&format!("{EXPORT} pack --dry-run"), 0).stdout).unwrap();
    assert!(
        diff.contains("-      \"animation_length\": 1.1,\n+      \"animation_length\": 2,"),
        "{diff}"
    );
    assert_eq!(shell.read(&format!("pack/{file}")), before);

    let message = shell.message(&format!("{EXPORT} pack"), 0);
    let backups = message
        .lines()
        .find_map(|line| line.strip_prefix("what was replaced is kept in "))
        .unwrap();
    assert_eq!(fs::read(Path::new(backups).join(file)).unwrap(), before);
}

#[cfg(unix)]
#[test]
fn running_out_of_space_leaves_the_old_files_whole() {
    let shell = Shell::new();
    shell.run(&format!("{EXPORT} pack"), 0);
    let file = "pack/assets/minecraft/punchy/animations/clips.animation.json";
    let before = shell.read(file);
    let padded =
        CLIPS.replace("\"loop\"", &format!("\"note\": \"{}\", \"loop\"", "x".repeat(100_000)));
    fs::write(shell.0.path().join("clips.json"), padded).unwrap();

    // A cap on file size fails a write half way, as a full disk does; unless ignored, it also kills.
    for (trap, status) in [("trap '' XFSZ;", Some(1)), ("", None)] {
        let script = format!("{trap} ulimit -c 0; ulimit -f 16; exec \"$0\" {EXPORT} pack");
        let output = shell
            .command("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_haymaker")])
            .output()
            .unwrap();
        assert_eq!((output.status.code(), shell.read(file)), (status, before.clone()));
        assert_eq!(shell.json("list pack --format json", 0)["clips"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn wrong_use_is_2_and_a_job_that_cannot_be_done_is_1() {
    let shell = Shell::new();
    let table = [
        ("list", 2, "<PATH>"),
        ("sample clips.json --clip jab --times NaN", 2, "a time is a number"),
        ("sample clips.json --clip jab --times 0 --punchy 9", 2, "2.6, 3.0, 3.1"),
        ("export clips.json --out p --target group:SWORD", 2, "--clip"),
        (
            "export clips.json --out p --clip jab --target SWORD --action attack",
            2,
            "write group:SWORD",
        ),
        ("chek clips.json", 2, "did you mean `check`"),
        ("convert clips.json --to v2", 2, "did you mean `convert-keys`"),
        ("list nowhere", 1, "cannot read nowhere"),
        ("sample clips.json --clip Jab --times 0", 1, "no clip called `Jab`"),
        ("sample clips.json --clip bad --times 0", 1, "clips.json:4:39"),
        ("export clips.json --out p", 1, "not_three_values"),
        ("clips.json", 1, "the window cannot be opened"),
    ];
    for (line, status, cause) in table {
        let output = shell.run(line, status);
        assert!(
            output.stdout.is_empty() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{line}: {output:?}"
        );
        let error = shell.json(&format!("{line} --format json"), status)["error"].take();
        assert!(error.as_str().unwrap().contains(cause), "{line}: {error}");
    }
    assert!(!shell.0.path().join("p").exists());
}

#[test]
fn every_help_has_examples() {
    for line in ["--help", "list --help", "sample --help", "export --help"] {
        assert!(
            String::from_utf8(Shell::new().run(line, 0).stdout).unwrap().contains("Example"),
            "{line}"
        );
    }
}

#[test]
fn export_makes_no_folder_with_the_name_of_a_file() {
    assert!(
        Shell::new()
            .message(&format!("{EXPORT} pack.jar"), 1)
            .contains("neither a folder nor a zip")
    );
}
