//! The curves, and the modes, jumps and expressions of keys.

use egui::{Key, Pos2, pos2};
use haymaker_core::skeleton::{Bone, Channel};
use serde_json::json;

use super::driver::*;
use crate::window::features::timeline::Timeline;
use crate::window::session::edit::Curve;

fn on_curve(driver: &Driver, channel: Channel, axis: usize, seconds: f64, value: f32) -> Pos2 {
    let curve = Curve { track: Bone::RightArm.track(channel), axis };
    pos2(
        driver.x(seconds),
        driver
            .editor()
            .feature::<Timeline>()
            .unwrap()
            .curves
            .graph
            .as_ref()
            .unwrap()
            .y(curve, value),
    )
}

fn on_x(driver: &Driver, seconds: f64, value: f32) -> Pos2 {
    on_curve(driver, Channel::Rotation, 0, seconds, value)
}

#[test]
fn a_key_is_dragged_in_time_and_value_on_one_axis() {
    let mut driver = Driver::on(&swing());
    driver.key(Key::F3);
    driver.drag(on_x(&driver, 0.25, -30.0), on_x(&driver, 0.375, -12.0), NONE);
    assert_eq!(driver.saved_arm()["rotation"]["0.375"], json!([-12, 5, 10]));
    driver.drag(on_x(&driver, 0.5, 40.0), on_x(&driver, 0.53, 20.0), SHIFT);
    driver.key(Key::ArrowUp);
    assert_eq!(driver.saved_arm()["rotation"]["0.5"], json!([21, -20, 25]));
    driver.check_undo(3);
}

#[test]
fn a_box_picks_keys_on_several_curves_and_a_double_click_adds_one() {
    let mut driver = Driver::on(&swing());
    driver.key(Key::F3);
    driver.drag(on_x(&driver, 0.45, 41.0), on_x(&driver, 0.55, 20.0), NONE);
    driver.drag(on_x(&driver, 0.5, 40.0), on_x(&driver, 0.5, 30.0), NONE);
    assert_eq!(driver.saved_arm()["rotation"]["0.5"], json!([30, -20, 15]));
    driver.double_click_at(on_x(&driver, 0.75, 15.0));
    assert_eq!(driver.saved_arm()["rotation"]["0.75"], json!([15, -10, 7.5]));
    driver.check_undo(2);
}

#[test]
fn normalised_curves_all_fill_the_height() {
    let mut driver = Driver::on(&swing());
    driver.key(Key::F3);
    driver.key(Key::N);
    let top_of_position = on_curve(&driver, Channel::Position, 1, 0.5, 3.0);
    assert!((on_x(&driver, 0.5, 40.0).y - top_of_position.y).abs() < 0.01);
    driver.click_at(driver.rect("right_arm position Y curve").center(), SHIFT);
    driver.drag(top_of_position, on_curve(&driver, Channel::Position, 1, 0.5, 1.5), NONE);
    assert_eq!(driver.saved_arm()["position"]["0.5"], json!([2, 1.5, -1]));
}

#[test]
fn every_mode_can_be_set_and_a_bent_channel_is_named() {
    let mut driver = Driver::on(&swing());
    driver.click_at(driver.at("right_arm rotation", 0.5), NONE);
    assert!(driver.shows("Its position shares the mode"));
    for (button, word) in [
        ("Smooth arc", "spherical_squad"),
        ("Arc", "spherical_linear"),
        ("Smooth", "catmullrom"),
        ("Linear", "linear"),
    ] {
        driver.click(button);
        assert_eq!(
            driver.notice().contains("also bends right_arm position"),
            !word.starts_with("spherical"),
            "{button}"
        );
        let arm = driver.saved_arm();
        assert_eq!(
            [&arm["rotation"]["0.5"]["lerp_mode"], &arm["position"]["0.5"]["lerp_mode"]],
            [word; 2]
        );
    }
    driver.check_undo(4);
}

#[test]
fn a_jump_has_a_pre_and_a_post_that_move_apart() {
    let mut driver = Driver::on(&swing());
    driver.click_at(driver.at("right_arm rotation", 0.5), NONE);
    driver.click("Jump at this key");
    driver.enter("Pre X", "-10");
    driver.key(Key::F3);
    driver.drag(on_x(&driver, 0.5, 40.0), on_x(&driver, 0.5, 32.0), NONE);
    assert_eq!(
        driver.saved_arm()["rotation"]["0.5"],
        json!({"pre": [-10, -20, 25], "post": [32, -20, 25]})
    );
    driver.check_undo(2);
}

#[test]
fn molang_is_completed_and_checked_while_it_is_typed() {
    let mut driver = Driver::on(&swing());
    driver.fill("Position Y", "si");
    driver.key(Key::Tab);
    driver.type_text("q.an");
    driver.click("q.anim_time");
    driver.type_text(" * 360) ^");
    assert!(driver.shows("Molang has no `^`"));
    driver.key(Key::Enter);
    driver.key(Key::Backspace);
    driver.type_text("* 4");
    driver.key(Key::Enter);
    assert_eq!(
        driver.saved_arm()["position"]["0.0"],
        json!([0, "math.sin(q.anim_time * 360) * 4", 0])
    );
    driver.check_undo(1);
}

#[test]
fn a_legacy_curve_that_takes_the_short_way_runs_on() {
    let keys = json!({"0.0": [150, 0, 0], "0.5": [-170, 0, 0], "1.0": [-100, 0, 0]});
    let mut driver =
        Driver::on(&json!({"animation_length": 1, "bones": {"right_arm": {"rotation": keys}}}));
    driver.key(Key::F3);
    driver.drag(on_x(&driver, 0.5, 190.0), on_x(&driver, 0.5, 210.0), NONE);
    assert_eq!(driver.saved_arm()["rotation"]["0.5"], json!([-150, 0, 0]));
}

#[test]
fn in_a_small_window_both_leaves_the_curves_room_under_the_pose_row() {
    let size = Some(egui::vec2(1280.0, 720.0));
    let mut driver = Setup { size, is_new_user: true, ..Setup::default() }.start();
    driver.run("Open the sample pack");
    driver.click("Both");
    let (poses, curves) = (driver.rect("Dope Sheet keys"), driver.rect("Curve keys"));
    assert_eq!([poses, curves].map(|it| it.height().round()), [22.0, 120.0]);
    assert_eq!(poses.bottom().round(), curves.top());
}
