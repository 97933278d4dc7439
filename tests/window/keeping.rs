//! Nothing is lost: other programs' changes, backups, and work that was never saved.

use std::fs;

use egui::Key;
use serde_json::{Value, json};

use super::driver::*;

const BROKEN: &str = r#""b": {"bones": {"body": {"rotation": [1, 2]}}}"#;
const STRANGE: &str =
    r#""c": {"animation_length": 1, "mood": 7, "bones": {"tail": {"rotation": [1, 2, 3]}}}"#;

fn with_clips(a: &Value, more: &str) -> String {
    format!("{{\"animations\": {{\n\"a\": {a},\n{BROKEN},\n{STRANGE}{more}\n}}}}")
}

fn on_three_clips() -> Driver {
    let mut driver = Setup::default().start_with_text(&with_clips(&swing(), ""));
    driver.click("Inspector");
    driver
}

fn with(name: &str, value: Value) -> Value {
    let mut clip = swing();
    clip[name] = value;
    clip
}

fn restart(driver: Driver) -> Driver {
    let home = driver.home.clone();
    // Dropping the editor tells it nothing, as a kill would not.
    drop(driver);
    Setup { home: Some(home), ..Setup::default() }.start()
}

/// Known fault 10.
#[test]
fn saving_one_clip_keeps_broken_strange_and_newly_added_ones() {
    let mut driver = on_three_clips();
    driver.click("Hold");
    let added = ",\n\"d\": {\"animation_length\": 4}";
    fs::write(driver.root().join(CLIPS), with_clips(&swing(), added)).unwrap();

    let text = driver.saved_text();

    assert!(
        [BROKEN, STRANGE, added, "hold_on_last_frame"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert!(!driver.session().has_unsaved_work());
}

#[test]
fn a_file_that_is_not_edited_here_reloads_by_itself() {
    let mut driver = on_three_clips();
    fs::write(driver.root().join(CLIPS), with_clips(&with("animation_length", json!(3)), ""))
        .unwrap();
    driver.wait_for(|driver| driver.session().clip().unwrap().length().seconds() == 3.0);
    assert!(driver.notice().starts_with("Reloaded a.json") && !driver.session().has_unsaved_work());
}

#[test]
fn the_user_decides_about_a_clip_that_both_have_changed() {
    for (side, expected) in
        [("Mine", with("loop", json!("hold_on_last_frame"))), ("Theirs", with("loop", json!(true)))]
    {
        let mut driver = on_three_clips();
        driver.click("Hold");
        fs::write(
            driver.root().join(CLIPS),
            with_clips(&with("loop", json!(true)), ",\n\"d\": {}"),
        )
        .unwrap();
        driver.wait_for(|driver| driver.shows("a, in a.json"));
        assert!(driver.shows(r#""loop":true"#) && driver.shows("hold_on_last_frame"));
        driver.click(side);
        driver.click("Merge");
        assert_eq!(driver.saved(), expected);
        assert!(driver.json(CLIPS)["animations"]["d"].is_object());
    }
}

#[test]
fn what_a_save_replaced_is_restored_from_outside_the_pack() {
    let mut driver = Driver::on(&swing());
    let original = driver.saved_text();
    driver.click("Hold");
    driver.saved();
    assert_eq!(fs::read_dir(driver.root()).unwrap().count(), 1);

    let mut driver =
        Setup { home: Some(driver.home.clone()), path: Some(driver.root()), ..Setup::default() }
            .start();
    driver.run("Restore a backup");
    driver.click("Review");
    assert!(driver.shows("hold_on_last_frame"));
    driver.click("Apply");
    assert_eq!(driver.saved_text(), original);
}

#[test]
fn unsaved_work_comes_back_until_it_is_saved() {
    let mut driver = Driver::on(&swing());
    driver.click("Hold");
    let folder = driver.home.path().join("recovery");
    driver.wait_for(|_| fs::read_dir(&folder).is_ok_and(|files| files.count() == 2));
    let second_window = Setup { home: Some(driver.home.clone()), ..Setup::default() }.start();
    assert!(!second_window.shows("Unsaved work was found"));

    let mut driver = restart(driver);
    driver.click("Later");
    // A crash right after recovering loses nothing either.
    for _ in 0..2 {
        driver = restart(driver);
        driver.click("Recover");
        assert!(driver.session().has_unsaved_work());
    }
    assert_eq!(driver.saved()["loop"], "hold_on_last_frame");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn a_pack_that_was_never_saved_comes_back_and_discarded_work_does_not() {
    let mut driver = Setup::default().start();
    driver.click("Sample pack");
    driver.click("Hold");
    let (folder, clips) =
        (driver.home.path().join("recovery"), driver.session().pack().loaded().count());
    driver.wait_for(|_| fs::read_dir(&folder).is_ok_and(|files| files.count() == 2));

    let mut driver = restart(driver);
    driver.click("Recover");
    assert_eq!(driver.session().pack().loaded().count(), clips);
    assert_eq!(driver.session().clip().unwrap().loop_mode(), haymaker_core::clip::LoopMode::Hold);
    driver.key_with(CTRL, Key::W);
    driver.click("Discard changes");
    assert!(!restart(driver).shows("Unsaved work was found"));
}

#[test]
fn the_open_clip_comes_back_when_its_file_is_mended() {
    let mut driver = on_three_clips();
    driver.click("c");
    let text = with_clips(&swing(), "");
    fs::write(driver.root().join(CLIPS), text.replacen(",\n", "\n", 1)).unwrap();
    driver.wait_for(|driver| driver.notice().contains("has broken at line 3"));
    fs::write(driver.root().join(CLIPS), text).unwrap();
    driver.wait_for(|driver| driver.session().clip().is_some());
    assert_eq!(driver.session().clip().unwrap().name(), "c");
}

#[test]
fn a_panic_keeps_the_work_and_says_where_the_log_is() {
    #[derive(Debug)]
    struct Trap;

    impl egui::DroppedFile for Trap {
        fn path(&self) -> &std::path::Path {
            panic!("a fault on purpose")
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            Ok(Vec::new())
        }
    }

    let mut driver = Driver::on(&swing());
    let log = crate::folders::Folders::under(driver.home.path()).log_file();
    crate::crash_log::start(log.clone());
    driver.seek(0.75);
    driver.key(Key::K);
    driver.harness.input_mut().dropped_files.push(std::sync::Arc::new(Trap));
    driver.harness.step();
    assert!(std::mem::take(&mut driver.harness.state_mut().has_panicked));
    driver.settle();
    assert!(driver.shows("Your unsaved work is kept") && driver.shows(log.to_str().unwrap()));
    assert!(fs::read_to_string(log).unwrap().contains("a fault on purpose"));

    driver.click("Close");
    driver.click("Recover");
    assert_eq!(driver.saved_arm()["rotation"]["0.75"], json!([20, -10, 12.5]));
}

#[test]
fn a_pack_whose_folder_is_gone_is_written_whole_after_asking() {
    let clips = with_clips(&swing(), "");
    let files = [("pack.mcmeta", "{}"), (RULES, "{}"), ("assets/a/textures/b.png", "picture")];
    for answer in ["Write it there again", "Save to a new folder…"] {
        let mut driver =
            Setup::default().start_with_files(&[&files[..], &[(CLIPS, &clips)]].concat());
        driver.click("Inspector");
        driver.click("Hold");
        fs::remove_dir_all(driver.root()).unwrap();
        driver.key_with(CTRL, Key::S);
        assert!(driver.shows("no longer where it was") && !driver.root().exists());
        driver.click(answer);
        if driver.shows("Pack name") {
            driver.enter("Pack name", "elsewhere");
        }
        assert_eq!(driver.json(CLIPS)["animations"]["a"]["loop"], "hold_on_last_frame");
        assert!(
            files
                .iter()
                .all(|(path, text)| fs::read(driver.root().join(path)).unwrap() == text.as_bytes())
        );
    }
}

#[test]
fn watching_goes_on_in_a_folder_that_has_been_replaced() {
    let mut driver = on_three_clips();
    let root = driver.root();
    fs::rename(&root, root.with_file_name("old")).unwrap();
    driver.wait_for(|driver| driver.notice().contains("gone from the disk"));
    for length in [3, 4] {
        write_tree(&root, &[(CLIPS, &with_clips(&with("animation_length", json!(length)), ""))]);
        driver.wait_for(|driver| {
            driver.session().clip().is_some_and(|it| it.length().seconds() == length as f32)
        });
    }
}
