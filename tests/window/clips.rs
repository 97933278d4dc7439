//! The pack tree, and a clip's own settings.

use egui::Key;
use serde_json::json;

use super::driver::*;

const RULES: &str = "assets/minecraft/punchy/compat/pack.json";

#[test]
fn clips_are_made_duplicated_renamed_deleted_and_filtered() {
    let mut driver = Driver::on(&json!({"animation_length": 2, "note": "mine"}));
    driver.key_with(CTRL, Key::D);
    driver.key(Key::F2);
    driver.type_text("big_mace");
    driver.key(Key::Enter);
    assert!(driver.notice().contains("rotation_zyx"));
    driver.key_with(CTRL, Key::N);
    driver.key(Key::Enter);
    driver.right_click_at(driver.rect("a").center());
    driver.click("Delete clip");

    driver.saved_text();
    let expected = json!({
        "big_mace": {"animation_length": 2, "note": "mine", "timeline": {"0.0": "rotation_zyx;"}},
        "my_swing": {"animation_length": 1, "timeline": {"0.0": "use_keyframes_v2;anim_speed_1;"}},
    });
    assert_eq!(driver.json(CLIPS)["animations"], expected);
    driver.check_undo(4);
    driver.fill("Filter clips", "MACE");
    assert!(driver.shows("big_mace") && !driver.shows("my_swing"));
}

#[test]
fn length_loop_and_speed_are_set_in_the_inspector() {
    let mut driver = Driver::on(&swing());
    driver.enter("Length", "1,1");
    driver.click("Loop");
    driver.enter("Fixed speed", "2");
    assert!(driver.shows("lasts 0.55 s in the game"));
    let clip = driver.saved();
    assert_eq!([&clip["animation_length"], &clip["loop"]], [&json!(1.1), &json!(true)]);
    assert_eq!(clip["timeline"], json!({"0.0": "use_keyframes_v2;anim_speed_2;"}));

    driver.click("Game setting");
    assert!(driver.shows("lasts 0.2 s in the game"));
    assert_eq!(driver.saved()["timeline"], json!({"0.0": "use_keyframes_v2;"}));
    driver.check_undo(4);
}

#[test]
fn a_rule_is_made_changed_and_follows_a_rename() {
    let mut driver = Driver::on(&swing());
    driver.choose("Action", "Attack, hit 2");
    driver.choose("Group", "AXE");
    driver.enter("Name", "chop");
    driver.saved_text();
    assert_eq!(
        driver.json(RULES),
        json!({"item": {"AXE": {"customAnimation": [{"type": "attack", "var_2": "chop"}]}}})
    );
    driver.click("Remove");
    driver.saved_text();
    assert_eq!(driver.json(RULES), json!({}));
    driver.check_undo(4);
}

#[test]
fn what_is_typed_goes_to_the_clip_that_it_was_typed_for() {
    let text = json!({"animations": {"a": swing(), "b": swing()}}).to_string();
    let mut driver = Setup::default().start_with_text(&text);
    driver.fill("Length", "3");
    driver.click("b");
    driver.fill("Length", "4");
    driver.saved_text();
    let clips = &driver.json(CLIPS)["animations"];
    assert_eq!([&clips["a"]["animation_length"], &clips["b"]["animation_length"]], [3, 4]);
}

#[test]
fn the_history_panel_goes_to_any_step() {
    let mut driver = Driver::on(&swing());
    driver.click("Loop");
    driver.enter("Length", "2");
    driver.click("History");
    driver.click("Change loop");
    let clip = driver.saved();
    assert_eq!([&clip["animation_length"], &clip["loop"]], [&json!(1), &json!(true)]);
    driver.click("As opened");
    assert_eq!(driver.saved(), swing());
}

#[test]
fn a_clip_opens_on_a_bone_that_has_keys_and_copying_or_deleting_it_is_said() {
    let mut driver = Driver::on(&clip_with(json!({"itemgrip_right": {"scale": [2, 2, 2]}})));
    assert_eq!(driver.session().bone().name(), "itemgrip_right");
    driver.run("Duplicate clip");
    assert_eq!(driver.notice(), "You are now in a copy of a");
    driver.run("Undo");
    assert_eq!(driver.notice(), "");
    driver.choose("Action", "Attack, hit 1");
    driver.run("Delete clip");
    assert!(driver.notice().contains("still named by 1 rule"), "{}", driver.notice());
}
