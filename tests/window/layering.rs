//! Pose layers, who holds the item, and the camera, as a new user finds them.

use egui::{Key, vec2};
use serde_json::{Value, json};

use super::driver::*;
use super::reshaping::dense;
use crate::window::features::viewport::handles::HandPart;

fn layers(clip: &Value, bone: &str) -> Vec<Value> {
    clip["haymaker"]["bones"][bone]["layers"].as_array().cloned().unwrap_or_default()
}

#[test]
fn a_pose_layer_is_posed_by_hand_muted_and_merged() {
    let mut driver = Driver::new_user(&dense());
    let plain = driver.saved()["bones"].take();
    driver.seek(0.5);
    driver.key_with(SHIFT, Key::L);
    let goal = driver.in_picture(0.5, 0.7);
    driver.drag(driver.handle(HandPart::Fist), goal, NONE);
    assert!(driver.handle(HandPart::Fist).distance(goal) < 1.0);
    let saved = driver.saved();
    let own = &saved["haymaker"]["bones"]["right_arm"]["source"]["position"];
    assert_eq!(
        (times(own), own["0.5"][0].as_f64()),
        (times(&plain["right_arm"]["position"]), Some(-2.0))
    );
    assert_eq!(
        (&saved["haymaker"]["version"], &layers(&saved, "right_arm")[0]["keys"][0]["time"]),
        (&json!(3), &json!(0.5))
    );

    let key = driver.first_rect("Layer key 1").center();
    driver.drag(key, key + vec2(driver.x(0.625) - driver.x(0.5), 0.0), NONE);
    assert_eq!(layers(&driver.saved(), "right_arm")[0]["keys"][0]["time"], 0.625);

    driver.click("Mute pose layer");
    assert_eq!(driver.saved()["bones"], plain);
    driver.click("Mute pose layer");
    driver.click("Merge pose layer");
    assert!(
        layers(&driver.saved(), "right_arm").is_empty() && driver.session().pose_layer().is_none()
    );
    assert!(driver.handle(HandPart::Fist).distance(goal) < 1.0);
    driver.check_undo(6);
}

#[test]
fn one_range_is_held_by_nobody_the_other_hand_both_or_this_hand() {
    let mut driver = Driver::new_user(&swing());
    driver.seek(0.25);
    driver.key_with(SHIFT, Key::T);
    driver.slide("Height", 1.0);
    let toss = layers(&driver.saved(), "itemgrip_right").remove(0);
    assert_eq!(
        [&toss["kind"], &toss["height"], &toss["range"]],
        [&json!("toss"), &json!(2.0), &json!([0.25, 0.8333])]
    );

    driver.click("Other");
    let saved = driver.saved();
    assert!(
        saved["timeline"]["0.25"]
            .as_str()
            .unwrap()
            .contains("left_switch_item_minecraft:iron_sword")
    );
    assert_eq!(
        (&layers(&saved, "left_arm")[0]["range"], layers(&saved, "itemgrip_right").len()),
        (&toss["range"], 0)
    );

    driver.click("Both");
    let saved = driver.saved();
    assert_eq!(
        (&layers(&saved, "left_arm")[0]["kind"], times(&saved["timeline"])),
        (&json!("grip_lock"), vec!["0.0"])
    );

    driver.click("This hand");
    assert_eq!(driver.saved()["bones"], swing()["bones"]);
    driver.check_undo(5);
}

#[test]
fn the_camera_slider_is_a_layer_that_goes_at_zero() {
    let mut driver = Driver::new_user(&swing());
    driver.click_at(driver.first_rect("Inspector").right_center() + vec2(20.0, 0.0), NONE);
    assert!(driver.shows("What Punchy! 3.0 does with camera keys"));
    driver.slide("Camera follows", 2.0 / 3.0);
    let saved = driver.saved();
    assert!(
        layers(&saved, "camera")[0]["strength"] == 2.0
            && times(&saved["bones"]["camera"]["rotation"]).len() > 5
    );
    driver.slide("Camera follows", 0.0);
    assert_eq!(driver.saved(), swing());
    driver.check_undo(2);
}
