//! Keying, number fields, and whole poses.

use egui::{Event, Key, vec2};
use serde_json::json;

use super::driver::*;

#[test]
fn k_keys_the_whole_pose_without_changing_it() {
    let mut driver = Driver::on(&swing());
    driver.seek(0.75);
    driver.key(Key::K);
    let bones = &driver.saved()["bones"];
    assert_eq!(
        [&bones["right_arm"]["rotation"]["0.75"], &bones["right_arm"]["position"]["0.75"]],
        [&json!([20, -10, 12.5]), &json!([2, 3, -1])]
    );
    assert_eq!(
        bones["itemgrip_right"],
        json!({"rotation": {"0.75": [0, 0, 0]}, "position": {"0.75": [0, 0, 0]}})
    );
    driver.check_undo(1);
}

#[test]
fn posing_a_lone_key_that_was_at_rest_leaves_the_start_at_rest() {
    let mut driver = Driver::on(&clip_with(json!({})));
    driver.seek(0.25);
    driver.key(Key::K);
    driver.enter("Rotation X", "30");
    assert_eq!(driver.saved_arm()["rotation"], json!({"0.0": [0, 0, 0], "0.25": [30, 0, 0]}));
}

#[test]
fn a_dragged_field_is_one_step_and_escape_takes_it_back() {
    let mut driver = Driver::on(&swing());
    driver.seek(0.5);
    let field = driver.rect("Scale Y").center();
    driver.drag(field, field + vec2(50.0, 0.0), NONE);
    driver.pull(&[field, field - vec2(80.0, 0.0)], NONE);
    driver.key(Key::Escape);
    driver.release();
    assert_eq!(driver.saved_arm()["scale"], json!({"0.0": [1, 1, 1], "0.5": [1, 1.5, 1]}));
    driver.check_undo(1);
}

#[test]
fn no_field_stores_a_number_that_is_not_finite() {
    let mut driver = Driver::on(&swing());
    for (field, text) in
        [("Rotation X", "0/0"), ("Position Y", "1e999"), ("Length", "1e999"), ("Scale Z", "NaN")]
    {
        driver.enter(field, text);
        driver.click("right_arm row");
        assert!(
            driver.notice().starts_with(&format!("{field} was not changed")),
            "{}",
            driver.notice()
        );
    }
    driver.check_undo(0);
}

#[test]
fn a_file_with_nan_in_it_opens_and_says_where() {
    let mut driver = Setup::default().start_with_text("{\"animations\": {\"a\": {\"animation_length\": 1,\n\"bones\": {\"right_arm\": {\"rotation\": [NaN,0,0]}}}}}");
    driver.seek(0.5);
    driver.key(Key::Q);
    assert!(
        driver.saved_text().contains(r#""0.0": [NaN,0,0], "0.5": [0, 0, 0]"#),
        "{}",
        driver.saved_text()
    );
    driver.key(Key::F7);
    let column = driver.saved_text().lines().nth(1).unwrap().find("NaN").unwrap() + 1;
    assert!(driver.shows(&format!("a.json, line 2, column {column}")));
}

#[test]
fn a_decimal_comma_in_a_time_is_saved_as_a_point() {
    let mut driver = Driver::on(&swing());
    driver.click_at(driver.at("right_arm position", 0.5), NONE);
    driver.enter("Time", "0,25");
    assert_eq!(times(&driver.saved_arm()["position"]), ["0.0", "0.25"]);
}

#[test]
fn with_auto_key_off_a_pose_waits_for_k() {
    let mut driver = Driver::on(&swing());
    driver.click("Auto-key");
    driver.seek(0.75);
    driver.enter("Rotation X", "9");
    driver.seek(0.875);
    assert!(driver.notice().contains("not keyed"));
    driver.enter("Rotation X", "7");
    assert_eq!(driver.saved(), swing());
    driver.key(Key::K);
    assert_eq!(driver.saved_arm()["rotation"]["0.875"], json!([7, -5, 6.25]));
    driver.check_undo(1);
}

#[test]
fn a_pose_is_copied_pasted_mirrored_and_reset() {
    let mut driver = Driver::on(&swing());
    driver.seek(0.5);
    driver.click("Copy pose");
    driver.click("Mirror to the other arm");
    driver.seek(0.75);
    driver.send(Event::Paste(driver.copied.clone()));
    driver.seek(0.875);
    driver.hold(SHIFT);
    driver.send(Event::Paste(driver.copied.clone()));
    driver.seek(0.25);
    driver.click("Reset bone");

    let bones = &driver.saved()["bones"];
    let (posed, mirrored, rest) = (json!([40, -20, 25]), json!([40, 20, -25]), json!([0, 0, 0]));
    assert_eq!(
        bones["right_arm"]["rotation"],
        json!({"0.0": rest, "0.25": rest, "0.5": posed, "0.75": posed, "0.875": rest, "1.0": rest})
    );
    assert_eq!(
        bones["left_arm"]["rotation"],
        json!({"0.0": rest, "0.5": mirrored, "0.75": rest, "0.875": mirrored})
    );
    assert_eq!(bones["left_arm"]["position"]["0.5"], json!([-2, 3, -1]));
    driver.check_undo(4);
}

#[test]
fn the_in_between_slider_favours_a_neighbour() {
    let mut driver = Driver::on(&swing());
    driver.seek(0.75);
    let slider = driver.rect("In-between");
    driver.drag(slider.center(), slider.right_center() + vec2(20.0, 0.0), NONE);
    assert_eq!(driver.saved_arm()["rotation"]["0.75"], json!([-10, 5, -6.25]));
    driver.check_undo(1);
}

#[test]
fn between_uses_the_poses_around_the_playhead_or_the_bones_that_have_selected_keys() {
    let mut clip = swing();
    clip["bones"]["body"] = json!({"position": {"0.0": [0, 0, 0], "1.0": [8, 0, 0]}});
    let mut driver = Driver::on(&clip);
    driver.seek(0.375);
    assert!(driver.shows("50%"));
    let slider = driver.rect("In-between").shrink2(vec2(5.0, 0.0));
    let later_pose = slider.lerp_inside([1.25 / 1.5, 0.5]);
    driver.click_at(later_pose, NONE);
    let bones = driver.saved()["bones"].take();
    assert_eq!(
        (&bones["right_arm"]["rotation"]["0.375"], &bones["body"]["position"]["0.375"]),
        (&json!([40, -20, 25]), &json!([4, 0, 0]))
    );
    assert!(driver.shows("100%"));

    driver.key_with(CTRL, Key::Z);
    assert!(driver.shows("50%"));
    driver.click_at(driver.at("right_arm", 0.25), NONE);
    driver.click_at(later_pose, NONE);
    assert_eq!(driver.saved()["bones"]["body"], clip["bones"]["body"]);
    driver.check_undo(1);
}

#[test]
fn a_number_typed_on_a_held_pose_changes_both_its_keys() {
    let mut driver = Driver::on(&swing());
    driver.seek(0.5);
    driver.run("Hold the pose");
    driver.key(Key::Enter);
    driver.enter("Rotation X", "7");
    let keys = driver.saved_arm()["rotation"].take();
    assert_eq!([&keys["0.5"], &keys["0.625"]], [&json!([7, -20, 25]); 2]);
}

#[test]
fn a_pose_is_picked_by_its_thumbnail_and_named() {
    let mut driver = Driver::on(&swing());
    driver.click_at(driver.at("Pose", 0.5) + vec2(22.0, 26.0), NONE);
    driver.enter("Pose name", "Big hit");
    assert!(driver.shows("Pose named Big hit"));
    assert_eq!(driver.saved()["haymaker"]["poses"], json!({"0.5": "Big hit"}));
    driver.check_undo(1);
}

#[test]
fn the_inspector_follows_the_selection_and_stays_in_its_place() {
    let mut clip = swing();
    clip["bones"]["left_arm"] = json!({"position": {"0.75": [1, 0, 0]}});
    clip["sound_effects"] = json!({"0.625": "whoosh"});
    let mut driver = Driver::on(&clip);
    let place = driver.rect("Length").min.round();
    for (row, seconds) in [
        ("right_arm rotation", 0.5),
        ("right_arm position", 0.5),
        ("Pose", 0.5),
        ("Sounds", 0.63),
        ("Pose", 0.75),
    ] {
        driver.click_at(driver.at(row, seconds), NONE);
        assert_eq!(driver.rect("Length").min.round(), place, "{row}");
    }
    assert_eq!(driver.session().bone().name(), "left_arm");
    driver.click_at(driver.at("Sounds", 0.63), CTRL);
    driver.enter("Time", "0.875");
    assert_eq!(times(&driver.saved()["bones"]["left_arm"]["position"]), ["0.875"]);
}

#[test]
fn a_saved_pose_is_there_in_the_next_run_and_any_pack() {
    let mut first = Driver::on(&swing());
    first.seek(0.5);
    first.run("Save pose");
    first.type_text("Big hit");
    first.key(Key::Enter);

    let mut second = Setup { home: Some(first.home.clone()), ..Setup::default() }
        .start_with(&clip_with(json!({})));
    second.click("Pose Big hit");
    assert_eq!(
        second.saved()["bones"],
        json!({"right_arm": {"rotation": {"0.0": [40, -20, 25]}, "position": {"0.0": [2, 3, -1]}}})
    );
    second.check_undo(1);
    second.right_click_at(second.rect("Pose Big hit").center());
    second.click("Delete");
    assert!(
        !second.shows("Pose Big hit")
            && second.home.path().join("poses/deleted/big_hit.json").exists()
    );
}

#[test]
fn a_name_goes_to_the_pose_at_the_playhead_or_to_the_one_that_is_clicked() {
    let mut driver = Driver::new_user(&swing());
    let name = |driver: &mut Driver, name: &str| {
        driver.type_text(name);
        driver.key(Key::Enter);
    };
    driver.right_click_at(driver.at("right_arm", 0.5));
    driver.click("Name this pose…");
    name(&mut driver, "Hit");
    driver.seek(1.0);
    driver.run("Name the pose");
    name(&mut driver, "Rest");
    assert_eq!(driver.saved()["haymaker"]["poses"], json!({"0.5": "Hit", "1.0": "Rest"}));
}
