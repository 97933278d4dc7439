//! Finding and fixing the problems of someone else's pack.

use std::fs;

use egui::Key;
use haymaker_core::pack::Pack;
use serde_json::json;

use super::driver::*;

const META: &str = r#"{"pack": {"description": "", "pack_format": 34}}"#;
const COMMA: &str = "assets/minecraft/punchy/animations/comma.json";
const STRAY: &str = "assets/minecraft/punchy/stray.animation.json";
const SPEED: &str = r#""timeline": {"0": "anim_speed_1"}"#;

fn codes(driver: &Driver) -> Vec<&'static str> {
    driver.session().current_check().unwrap().serious().map(|it| it.problem.code.name()).collect()
}

fn faulty_pack() -> Vec<(&'static str, String)> {
    let keyed = |name: &str, channel: &str| {
        format!(
            r#""{name}": {{"animation_length": 1, {SPEED}, "bones": {{"right_arm": {{{channel}}}}}}}"#
        )
    };
    let clips = [
        keyed("good", r#""rotation": {"0": [0, 0, 0], "1": [9, 0, 0]}"#),
        keyed("two", r#""rotation": {"0": [1, 2]}"#),
        keyed("maths", r#""rotation": {"0": ["1 $ 2", 0, 0]}"#),
        keyed("german", r#""rotation": {"0,5": [1, 0, 0]}"#),
        keyed("grow", r#""scale": 2"#),
        keyed("endless", r#""rotation": {"0.75": [1, 0, 0]}"#)
            .replace(r#""animation_length": 1, "#, ""),
        keyed("both", "").replace(r#"speed_1""#, r#"speed_1", "0.5": "dual_haned""#),
        keyed("loud", "").replace(r#""bones""#, r#""sound_effects": {"0.5": "clang"}, "bones""#),
    ];
    let file = |clips: &str| format!("{{\"animations\": {{\r\n{clips}\r\n}}}}");
    let rule =
        json!({"item": {"SWORD": {"customAnimation": [{"type": "attack", "var_1": "Good"}]}}});
    vec![
        ("pack.mcmeta", META.to_owned()),
        (CLIPS, file(&clips.join(",\r\n"))),
        (COMMA, file(&keyed("jab", "").replace("1, ", "1 "))),
        (STRAY, file(&keyed("lost", ""))),
        (RULES, rule.to_string()),
    ]
}

/// Job 6 of an animator's jobs.
#[test]
fn a_zip_with_ten_faults_is_repaired_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let (zip, out, files) =
        (folder.path().join("theirs.zip"), folder.path().join("mended.zip"), faulty_pack());
    write_zip(&zip, &files.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>());
    let original = fs::read(&zip).unwrap();
    let mut driver = Setup { path: Some(zip.clone()), ..Setup::default() }.start();

    let (errors, warnings) = (
        ["invalid_json", "not_three_values", "bad_expression", "bad_key_time"],
        [
            "misplaced_file",
            "no_length",
            "ignored_channel",
            "misspelt_token",
            "clip_name_case",
            "missing_sound",
        ],
    );
    assert_eq!(codes(&driver), [&errors[..], &warnings].concat());
    for said in [
        "The game drops the whole file",
        "The game drops the clip",
        "The game says nothing",
        "two · a.json, line 3",
    ] {
        assert!(driver.shows(said), "{said}");
    }
    assert_eq!(driver.session().clip().unwrap().name(), "good");

    driver.click("Fix all");
    assert!(driver.shows("Fix 5 problems") && driver.shows(r#"{"0.5": [1, 0, 0]}"#));
    assert!(!driver.session().has_unsaved_work());
    driver.click("Apply");
    let open =
        ["not_three_values", "bad_expression", "no_length", "misspelt_token", "missing_sound"];
    assert_eq!((codes(&driver), driver.session().document().position()), (open.to_vec(), 1));
    driver.key_with(SHIFT, Key::F7);
    assert!(driver.notice().starts_with("No problem here has a fix"));

    for fix in ["Make the clip 0.75 s long", "Write “dual_handed”"] {
        driver.click(fix);
        driver.click("Apply");
    }
    driver.click_text("A key needs three values");
    driver.key(Key::ArrowRight);
    driver.type_text("0, ");
    driver.click_text("maths · a.json");
    (0..3).for_each(|_| driver.key(Key::ArrowRight));
    driver.key(Key::Delete);
    driver.type_text("+");
    assert_eq!(codes(&driver), ["missing_sound"]);
    driver.click_text("loud · a.json");
    assert_eq!((driver.session().clip().unwrap().name(), driver.playhead()), ("loud", 0.5));
    driver.key(Key::Delete);

    driver.click("Export pack");
    assert!(driver.shows("No errors or warnings"));
    driver.enter("To", out.to_str().unwrap());
    let mended = Pack::open(&out).unwrap().0;
    assert_eq!(
        (mended.loaded().count(), mended.problems(), mended.sound_names().count()),
        (10, vec![], 0)
    );
    let text =
        String::from_utf8(mended.clip_files().next().unwrap().1.to_bytes().to_vec()).unwrap();
    assert!(
        text.contains("[0, 1, 2]") && text.contains("\"1 + 2\"") && text.contains("[2, 2, 2]"),
        "{text}"
    );
    assert!(fs::read(&zip).unwrap() == original);
}

#[test]
fn a_file_that_does_not_parse_opens_at_its_fault_and_is_checked_as_it_is_typed() {
    let text = "{\"animations\": {\r\n  \"a\": {\"animation_length\": 1\r\n    \"loop\": true}}}";
    let mut driver = Setup::default().start_with_text(text);
    assert!(driver.session().clip().is_none() && driver.shows("line 3, column 5"));
    driver.type_text(";;");
    assert!(codes(&driver).contains(&"invalid_json"));
    (0..2).for_each(|_| driver.key(Key::Backspace));
    driver.type_text(",");
    driver.key(Key::Enter);

    assert!(driver.session().clip().is_some() && !codes(&driver).contains(&"invalid_json"));
    driver.key(Key::Escape);
    assert_eq!(driver.saved_text(), text.replace("\"loop\"", ",\r\n    \"loop\""));
    driver.check_undo(1);
}

#[test]
fn a_click_on_a_problem_selects_its_key_or_opens_its_rule() {
    let clip =
        clip_with(json!({"itemgrip_right": {"rotation": {"0.0": [0, 0, 0], "2.0": [9, 0, 0]}}}));
    let rule =
        json!({"item": {"AXE": {"customAnimation": [{"type": "inspect", "name": "nowhere"}]}}});
    let clips = json!({"animations": {"first": swing(), "late": clip}}).to_string();
    let mut driver = Setup::default().start_with_files(&[
        ("pack.mcmeta", META),
        (CLIPS, &clips),
        (RULES, &rule.to_string()),
    ]);
    driver.click("1 warning");
    driver.click("Keys lie after the clip's end");
    driver.click_text("late · a.json");
    let selected: Vec<_> = driver
        .session()
        .selection()
        .keys
        .iter()
        .map(|it| (it.track.bone.name(), it.time.seconds()))
        .collect();
    assert_eq!(
        (driver.session().clip().unwrap().name(), selected),
        ("late", vec![("itemgrip_right", 2.0)])
    );

    driver.click_text("Neither this pack nor the mod");
    driver.choose("Clip", "late");
    driver.key_with(CTRL, Key::S);
    assert_eq!(
        driver.json(RULES)["item"]["AXE"]["customAnimation"],
        json!([{"type": "inspect", "name": "late"}])
    );
}
