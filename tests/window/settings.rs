//! What is remembered between runs, and that what earlier releases stored still opens.

use std::fs;
use std::sync::Arc;

use egui::Key;
use serde_json::{Value, json};

use super::driver::*;

fn with_stored(path: &str, text: &str) -> Setup {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join(path).parent().unwrap()).unwrap();
    fs::write(home.path().join(path), text).unwrap();
    Setup { home: Some(Arc::new(home)), ..Setup::default() }
}

#[test]
fn a_rebound_shortcut_and_a_moved_panel_are_remembered() {
    let mut first = Driver::on(&swing());
    first.key(Key::F1);
    first.fill("Filter shortcuts", "whole pose");
    first.click("Shortcut for Key the whole pose");
    first.key(Key::L);
    assert!(first.notice().contains("Next key"));
    first.key(Key::Escape);
    let orbit_tab = first.rect("Orbit view");
    first.drag(
        first.rect("History").center(),
        orbit_tab.right_center() + egui::vec2(10.0, 0.0),
        NONE,
    );

    let mut second =
        Setup { home: Some(first.home.clone()), ..Setup::default() }.start_with(&swing());
    assert_eq!(second.rect("History").left(), orbit_tab.right());
    second.seek(0.75);
    second.key(Key::K);
    assert!(!second.session().has_unsaved_work());
    second.key(Key::L);
    assert_eq!(second.saved_arm()["rotation"]["0.75"], json!([20, -10, 12.5]));
}

#[test]
fn settings_of_version_1_open_whole() {
    let text = include_str!("../formats/settings-1.json");
    let mut driver = with_stored("settings.json", text).start();
    assert!(driver.shows("Sharp Edges"));
    for _ in 0..2 {
        driver.key(Key::M);
    }
    let stored: Value =
        serde_json::from_slice(&fs::read(driver.home.path().join("settings.json")).unwrap())
            .unwrap();
    assert!(holds(&stored, &serde_json::from_str(text).unwrap()), "{stored:#}");
}

/// Whether everything in `part` is also in `whole`.
fn holds(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(members) => members.iter().all(|(name, value)| holds(&whole[name], value)),
        // Panels that are newer than the file are added after its tabs.
        Value::Array(items) => items.iter().enumerate().all(|(at, item)| holds(&whole[at], item)),
        _ => whole == part,
    }
}

#[test]
fn a_pose_of_version_1_opens_whole() {
    let mut driver = with_stored("poses/guard.json", include_str!("../formats/pose-1.json"))
        .start_with(&clip_with(json!({})));
    driver.click("Poses");
    driver.click("Pose High guard");
    let expected = json!({
        "right_arm": {"rotation": {"0.0": [-20, -35.5, 40]}, "position": {"0.0": [4, 2, -1]}},
        "itemgrip_right": {"scale": {"0.0": [1, 1, 1.5]}},
    });
    assert_eq!(driver.saved()["bones"], expected);
}

#[test]
fn settings_that_cannot_be_read_are_set_aside() {
    let driver = with_stored("settings.json", "{broken").start();
    assert!(driver.notice().contains("could not be read"));
    assert_eq!(
        fs::read_to_string(driver.home.path().join("settings.unreadable-1.json")).unwrap(),
        "{broken"
    );
}

#[test]
fn letters_are_no_shortcuts_while_a_list_is_open() {
    let mut driver = Driver::on(&swing());
    driver.seek(0.3);
    driver.click("Help");
    driver.key(Key::K);
    assert_eq!(driver.session().document().position(), 0);
    driver.key(Key::Escape);
    driver.key(Key::K);
    assert_eq!(driver.session().document().position(), 1);
}
