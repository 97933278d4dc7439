//! Every gesture on keys.

use egui::{Event, Key, vec2};
use serde_json::{Value, json};

use super::driver::*;

const ROTATION: &str = "right_arm rotation";
const POSITION: &str = "right_arm position";

fn selected(driver: &Driver) -> Vec<(&'static str, f32)> {
    driver
        .session()
        .selection()
        .keys
        .iter()
        .map(|key| (key.track.channel.name(), key.time.seconds()))
        .collect()
}

fn rotating(channel: Value) -> Value {
    clip_with(json!({"right_arm": Value::from_iter([("rotation", channel)])}))
}

#[test]
fn keys_are_selected_by_click_ctrl_shift_and_box() {
    let mut driver = Driver::on(&swing());
    driver.click_at(driver.at(ROTATION, 0.25), NONE);
    driver.click_at(driver.at(POSITION, 0.5), CTRL);
    assert_eq!(selected(&driver), [("rotation", 0.25), ("position", 0.5)]);
    driver.click_at(driver.at(ROTATION, 0.25), CTRL);
    assert_eq!(selected(&driver), [("position", 0.5)]);

    driver.click_at(driver.at(ROTATION, 0.25), NONE);
    driver.click_at(driver.at(ROTATION, 1.0), SHIFT);
    assert_eq!(selected(&driver), [("rotation", 0.25), ("rotation", 0.5), ("rotation", 1.0)]);

    driver.drag(driver.at(ROTATION, 0.4), driver.at(POSITION, 0.7), NONE);
    assert_eq!(selected(&driver), [("rotation", 0.5), ("position", 0.5)]);
    driver.key_with(CTRL, Key::I);
    assert_eq!(selected(&driver).len(), 4);
    driver.click_at(driver.at(ROTATION, 0.75), NONE);
    assert_eq!(selected(&driver), []);
    driver.check_undo(0);
}

#[test]
fn keys_are_added_moved_and_deleted() {
    let mut driver = Driver::on(&swing());
    driver.double_click_at(driver.at(ROTATION, 0.75));
    assert_eq!(driver.saved_arm()["rotation"]["0.75"], json!([20, -10, 12.5]));
    driver.drag(driver.at(ROTATION, 0.25), driver.at(ROTATION, 0.13), NONE);
    driver.click_at(driver.at(POSITION, 0.5), NONE);
    driver.key(Key::Delete);
    let arm = driver.saved_arm();
    assert_eq!(
        (times(&arm["rotation"]), times(&arm["position"])),
        (vec!["0.0", "0.125", "0.5", "0.75", "1.0"], vec!["0.0"])
    );
    driver.check_undo(3);
}

#[test]
fn a_pose_column_moves_with_its_events_and_sounds_or_without() {
    let mut clip = swing();
    clip["timeline"]["0.5"] = json!("dual_handed");
    clip["sound_effects"] = json!({"0.5": "hit"});
    let mut driver = Driver::on(&clip);
    driver.drag(driver.at("Pose", 0.5), driver.at("Pose", 0.75), NONE);
    // The layout and speed tokens belong to the clip, and stay when its first pose moves.
    driver.drag(driver.at("Pose", 0.0), driver.at("Pose", 0.125), NONE);
    driver.run("Poses take events");
    driver.click_at(driver.at(ROTATION, 0.9), NONE);
    driver.drag(driver.at("Pose", 0.75), driver.at("Pose", 0.625), NONE);

    let clip = driver.saved();
    assert_eq!(times(&clip["bones"]["right_arm"]["position"]), ["0.125", "0.625"]);
    assert_eq!(
        (times(&clip["timeline"]), times(&clip["sound_effects"])),
        (vec!["0.0", "0.75"], vec!["0.75"])
    );
    driver.check_undo(3);
}

#[test]
fn alt_copies_escape_cancels_and_arrows_nudge() {
    let mut driver = Driver::on(&swing());
    driver.drag(driver.at(ROTATION, 0.25), driver.at(ROTATION, 0.75), ALT);
    driver.pull(&[driver.at(ROTATION, 0.75), driver.at(ROTATION, 0.9)], NONE);
    driver.key(Key::Escape);
    driver.release();
    driver.key(Key::ArrowRight);
    driver.key(Key::ArrowRight);
    driver.key(Key::ArrowLeft);
    let arm = driver.saved_arm();
    assert_eq!(times(&arm["rotation"]), ["0.0", "0.25", "0.5", "0.7917", "1.0"]);
    assert_eq!(arm["rotation"]["0.7917"], arm["rotation"]["0.25"]);
    driver.check_undo(4);
}

#[test]
fn snapping_acts_only_on_what_is_dragged() {
    let close =
        json!({"0.0": [0, 0, 0], "0.123": [1, 0, 0], "0.131": [2, 0, 0], "0.777": [3, 0, 0]});
    let mut driver = Driver::on(&clip_with(
        json!({"right_arm": {"rotation": close, "position": {"0.4": [0, 0, 1]}}}),
    ));
    driver.drag(driver.at(POSITION, 0.4), driver.at(POSITION, 0.775), NONE);
    assert_eq!(driver.saved_arm(), json!({"rotation": close, "position": {"0.777": [0, 0, 1]}}));

    driver.drag(driver.at(ROTATION, 0.1), driver.at(ROTATION, 0.2), NONE);
    driver.drag(driver.at(ROTATION, 0.123), driver.at(ROTATION, 0.49), NONE);
    assert_eq!(times(&driver.saved_arm()["rotation"]), ["0.0", "0.5", "0.508", "0.777"]);
    driver.drag(driver.at(POSITION, 0.777), driver.at(POSITION, 0.6), CTRL);
    assert_eq!(times(&driver.saved_arm()["position"]), ["0.6"]);
    driver.check_undo(3);
}

#[test]
fn keys_dragged_hard_left_keep_their_spacing_and_a_replaced_key_is_told_and_restored() {
    let mut driver =
        Driver::on(&rotating(json!({"0.1": [1, 0, 0], "0.2": [2, 0, 0], "0.3": [3, 0, 0]})));
    driver.key_with(CTRL, Key::A);
    driver.drag(driver.at(ROTATION, 0.3), driver.at(ROTATION, 0.0), NONE);
    assert_eq!(times(&driver.saved_arm()["rotation"]), ["0.0", "0.1", "0.2"]);

    driver.click_at(driver.at(ROTATION, 0.2), NONE);
    driver.drag(driver.at(ROTATION, 0.2), driver.at(ROTATION, 0.1), NONE);
    assert_eq!(driver.notice(), "Replaced 1 key");
    assert_eq!(driver.saved_arm()["rotation"], json!({"0.0": [1, 0, 0], "0.1": [3, 0, 0]}));
    driver.check_undo(2);
}

#[test]
fn a_selection_stretches_about_an_end_or_the_playhead_and_reverses() {
    let mut driver =
        Driver::on(&rotating(json!({"0.25": [1, 0, 0], "0.375": [2, 0, 0], "0.5": [3, 0, 0]})));
    driver.key_with(CTRL, Key::A);
    let bracket = vec2(14.0, 0.0);
    driver.drag(driver.at("Pose", 0.5) + bracket, driver.at("Pose", 0.75) + bracket, NONE);
    assert_eq!(times(&driver.saved_arm()["rotation"]), ["0.25", "0.5", "0.75"]);

    driver.seek(0.5);
    driver.drag(driver.at("Pose", 0.75) + bracket, driver.at("Pose", 0.875) + bracket, SHIFT);
    assert_eq!(times(&driver.saved_arm()["rotation"]), ["0.125", "0.5", "0.875"]);

    driver.run("Stretch");
    driver.type_text("50");
    driver.key(Key::Enter);
    driver.right_click_at(driver.at(ROTATION, 0.125));
    driver.click("Reverse");
    assert_eq!(
        driver.saved_arm()["rotation"],
        json!({"0.125": [3, 0, 0], "0.3125": [2, 0, 0], "0.5": [1, 0, 0]})
    );
    driver.check_undo(4);
}

#[test]
fn stretching_keys_that_share_one_time_stores_nothing_strange() {
    let mut driver = Driver::on(&swing());
    driver.click_at(driver.at("Pose", 0.5), NONE);
    driver.run("Stretch");
    driver.key(Key::Enter);
    assert_eq!(driver.saved(), swing());
}

#[test]
fn time_is_inserted_and_removed_at_the_playhead() {
    let mut driver = Driver::on(&swing());
    driver.seek(0.25);
    driver.run("Insert or remove time");
    driver.key(Key::Enter);
    assert_eq!(times(&driver.saved_arm()["rotation"]), ["0.0", "0.25", "0.75", "1.25"]);
    driver.run("Insert or remove time");
    driver.type_text("0,75");
    driver.click("Remove");
    driver.click("Apply");
    let clip = driver.saved();
    assert_eq!(
        (times(&clip["bones"]["right_arm"]["rotation"]), &clip["animation_length"]),
        (vec!["0.0", "0.25", "0.5"], &json!(0.5))
    );
    driver.check_undo(2);
}

#[test]
fn keys_are_pasted_across_bones_clips_and_windows() {
    let mut source = Driver::on(&swing());
    source.drag(source.at(ROTATION, 0.2), source.at(ROTATION, 0.6), NONE);
    source.send(Event::Copy);
    source.click("left_arm row");
    source.send(Event::Paste(source.copied.clone()));
    let pasted = json!({"rotation": {"0.0": [-30, 5, 10], "0.25": [40, -20, 25]}});
    assert_eq!(source.saved()["bones"]["left_arm"], pasted);
    source.check_undo(1);

    source.key_with(CTRL, Key::N);
    source.key(Key::Enter);
    source.run("Paste");
    source.saved_text();
    assert_eq!(source.json(CLIPS)["animations"]["my_swing"]["bones"], json!({"right_arm": pasted}));

    let mut other = Driver::on(&clip_with(json!({})));
    other.seek(0.5);
    other.hold(SHIFT);
    other.send(Event::Paste(source.copied.clone()));
    assert_eq!(
        other.saved()["bones"],
        json!({"left_arm": {"rotation": {"0.5": [-30, -5, -10], "0.75": [40, 20, -25]}}})
    );
    other.send(Event::Cut);
    assert_eq!(other.saved()["bones"], json!({}));
}

#[test]
fn locked_hidden_and_unsoloed_bones_are_left_alone() {
    let mut clip = swing();
    clip["bones"]["left_arm"] = json!({"rotation": {"0.5": [1, 2, 3]}});
    for (row, button) in [
        ("right_arm row", "Lock right_arm"),
        ("right_arm row", "Hide right_arm"),
        ("left_arm row", "Solo left_arm"),
    ] {
        let mut driver = Driver::on(&clip);
        driver.click(row);
        driver.click(button);
        driver.drag(driver.at("Pose", 0.5), driver.at("Pose", 0.75), NONE);
        driver.drag(driver.at("right_arm", 0.25), driver.at("right_arm", 0.125), NONE);
        let bones = &driver.saved()["bones"];
        assert_eq!(
            (&bones["right_arm"], times(&bones["left_arm"]["rotation"])),
            (&clip["bones"]["right_arm"], vec!["0.75"]),
            "{button}"
        );
    }
}

#[test]
fn a_bone_opens_into_its_channels() {
    let mut driver = Driver::on(&swing());
    assert!(!driver.shows("itemgrip_right scale row"));
    driver.click("Channels of itemgrip_right");
    driver.double_click_at(driver.at("itemgrip_right scale", 0.5));
    assert_eq!(driver.saved()["bones"]["itemgrip_right"], json!({"scale": {"0.5": [1, 1, 1]}}));
}

#[test]
fn a_key_past_the_end_is_kept_and_shown_as_such() {
    let smooth = |x| json!({"post": [x, 0, 0], "lerp_mode": "catmullrom"});
    let mut clip = rotating(json!({"0.0": smooth(0), "0.5": smooth(40), "1.0": smooth(0)}));
    clip["animation_length"] = json!(0.5);
    let mut driver = Driver::on(&clip);
    driver.send(Event::PointerMoved(driver.at(ROTATION, 1.0)));
    (0..5).for_each(|_| driver.frame(0.5));
    assert!(driver.shows("1 s · Smooth, past the clip's end"));
    driver.click("Hold");
    let saved = driver.saved();
    assert_eq!(
        [&saved["bones"], &saved["animation_length"]],
        [&clip["bones"], &clip["animation_length"]]
    );
}
