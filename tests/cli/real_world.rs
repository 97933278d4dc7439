//! Files as people really save them.

use std::fs;

use serde_json::Value;

use super::Shell;
use super::files::{write_tree, write_zip};

const CLIPS: &str = "assets/minecraft/punchy/animations/a.json";
const CLIP: &str = r#"{"animations": {"épée_剣": {
  "animation_length": 1, "timeline": {"0": "anim_speed_1;"},
  "bones": {"right_arm": {"rotation": {"0": [0, 0, 0], "1": [-40, 20, 30]}}}
}}}
"#;

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

impl Shell {
    fn motion(&self, path: &str) -> Value {
        self.json(&format!("sample {path} --clip épée_剣 --times 0.3,1"), 0)
    }

    fn codes(&self, path: &str) -> Vec<String> {
        let output = self
            .command(env!("CARGO_BIN_EXE_haymaker"))
            .args(["check", path, "--format", "json"])
            .output()
            .unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        report["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["code"].as_str().unwrap().to_owned())
            .collect()
    }
}

#[test]
fn marks_line_endings_and_other_scripts_change_nothing_and_are_kept() {
    let shell = Shell::new();
    write_tree(&shell.0.path().join("clean"), &[(CLIPS, CLIP)]);
    let (motion, codes) = (shell.motion("clean"), shell.codes("clean"));
    shell.run("convert-keys clean --to v2", 0);
    let converted = String::from_utf8(shell.read(&format!("clean/{CLIPS}"))).unwrap();
    for (folder, mark, end) in [
        ("Müller's_пак_包", "", "\n"),
        ("marked", "\u{feff}", "\n"),
        ("windows", "\u{feff}", "\r\n"),
    ] {
        let respell = |text: &str| mark.to_owned() + &text.replace('\n', end);
        write_tree(&shell.0.path().join(folder), &[(CLIPS, &respell(CLIP))]);
        assert_eq!((shell.motion(folder), shell.codes(folder)), (motion.clone(), codes.clone()));
        shell.run(&format!("convert-keys {folder} --to v2"), 0);
        assert_eq!(
            String::from_utf8(shell.read(&format!("{folder}/{CLIPS}"))).unwrap(),
            respell(&converted)
        );
    }
}

#[test]
fn a_zip_that_the_game_would_not_load_opens_is_named_and_exports_clean() {
    let shell = Shell::new();
    write_zip(&shell.0.path().join("clean.zip"), &[(CLIPS, CLIP)]);
    for (entry, code) in [
        (format!("Mon épée/{CLIPS}"), "wrapped_pack"),
        (CLIPS.replace('/', "\\"), "backslash_paths"),
    ] {
        write_zip(&shell.0.path().join("a.zip"), &[(&entry, CLIP)]);
        assert_eq!(shell.motion("a.zip"), shell.motion("clean.zip"));
        assert!(shell.codes("a.zip").iter().any(|it| it == code));
        shell.run(&format!("export a.zip --out {code}.zip"), 0);
        assert!(shell.codes(&format!("{code}.zip")).iter().all(|it| it != code));
    }
}

#[test]
fn utf16_is_named_and_fixed_in_a_pack_and_read_everywhere_else() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let shell = Shell::new();
        fs::write(shell.0.path().join("clean.json"), CLIP).unwrap();
        fs::write(shell.0.path().join("wide.json"), utf16(CLIP, unit)).unwrap();
        let [clean, wide] = ["clean", "wide"].map(|name| {
            shell.run(&format!("import {name}.json --layout v2 --out new.json --dry-run"), 0).stdout
        });
        assert_eq!(clean, wide);

        let report = String::from_utf8(shell.run("check wide.json", 1).stdout).unwrap();
        assert!(report.contains("UTF-16") && report.contains("drops the whole file"), "{report}");
        shell.run("fix wide.json", 0);
        assert_eq!(shell.motion("wide.json"), shell.motion("clean.json"));

        fs::write(shell.0.path().join("a.lua"), utf16("print('épée')\r\n", unit)).unwrap();
        assert_eq!(shell.run("playtest a.lua --frames 0", 0).stdout, "épée\n".as_bytes());
    }
}

#[test]
fn a_clip_pasted_from_a_chat_is_told_so() {
    let shell = Shell::new();
    fs::write(shell.path("a.json"), format!("```json\n{CLIP}```\n")).unwrap();
    assert!(shell.json("check a.json --format json", 1).to_string().contains("pasted from a chat"));
}
