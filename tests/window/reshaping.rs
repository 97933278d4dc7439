//! The Reshape panel, pins and falloff.

use egui::{Key, Pos2, vec2};
use serde_json::{Value, json};

use super::driver::*;
use crate::window::features::viewport::handles::HandPart;

/// A swing with a key in each fortieth of a second.
pub(super) fn dense() -> Value {
    let keys = |size: f64| {
        let key = |step: u8| {
            let value = (size * (f64::from(step) / 40.0 * std::f64::consts::PI).sin() * 100.0)
                .round()
                / 100.0;
            (format!("{:?}", f64::from(step) / 40.0), json!([value + 0.0, 0, 0]))
        };
        (0..=40).map(key).collect::<Value>()
    };
    clip_with(json!({"right_arm": {"rotation": keys(-20.0), "position": keys(-2.0)}}))
}

impl Driver {
    /// A share of the way along a slider.
    pub(super) fn on_slider(&self, name: &str, share: f32) -> Pos2 {
        self.rect(name).shrink(4.0).lerp_inside([share, 0.5])
    }

    pub(super) fn slide(&mut self, name: &str, share: f32) {
        self.drag(self.on_slider(name, 0.5), self.on_slider(name, share), NONE);
    }

    fn reshaping(clip: &Value) -> Self {
        let mut driver = Self::new_user(clip);
        driver.run("Exaggerate, smooth");
        driver
    }
}

#[test]
fn a_slider_previews_with_a_ghost_and_is_one_step_that_escape_cancels() {
    let mut driver = Driver::reshaping(&swing());
    driver.seek(0.5);
    driver.pull(&[0.5, 0.6, 1.0].map(|share| driver.on_slider("Exaggerate", share)), NONE);
    assert!(driver.session().ghost().is_some_and(|old| Some(old) != driver.session().clip()));
    driver.key(Key::Escape);
    driver.release();
    assert!(!driver.session().has_unsaved_work());

    driver.slide("Exaggerate", 0.75);
    assert_eq!(driver.saved_arm()["rotation"]["0.5"], json!([60, -30, 37.5]));
    assert!(driver.session().ghost().is_none());
    driver.check_undo(1);
}

#[test]
fn every_slider_changes_a_dense_clip_and_keeps_a_pinned_pose() {
    let mut driver = Driver::reshaping(&dense());
    driver.double_click_at(driver.on_ruler(0.25));
    let pinned = driver.saved_arm()["rotation"]["0.25"].take();
    let names = ["Exaggerate", "Smooth", "Start", "End", "To a neighbour", "To rest", "Overlap"];
    for name in names {
        driver.slide(name, 0.7);
        assert_eq!(driver.saved_arm()["rotation"]["0.25"], pinned, "{name}");
    }
    driver.check_undo(1 + names.len());
}

#[test]
fn a_slider_acts_on_the_selection_or_on_many_clips() {
    let text = format!("{:#}", json!({"animations": {"a": swing(), "b": swing(), "c": swing()}}));
    let mut driver = Setup { is_new_user: true, ..Setup::default() }.start_with_text(&text);
    driver.run("Exaggerate, smooth");
    let turns = |driver: &mut Driver| {
        driver.saved_text();
        let file = driver.json(CLIPS);
        ["a", "b", "c"].map(|name| {
            ["0.25", "0.5"].map(|time| {
                file["animations"][name]["bones"]["right_arm"]["rotation"][time][0]
                    .as_f64()
                    .unwrap()
            })
        })
    };
    driver.click_at(driver.at("right_arm", 0.25), NONE);
    driver.slide("To rest", 1.0);
    assert_eq!(turns(&mut driver), [[0.0, 40.0], [-30.0, 40.0], [-30.0, 40.0]]);
    driver.choose("Clips to reshape", "All clips");
    driver.slide("Exaggerate", 1.0);
    assert_eq!(turns(&mut driver), [[0.0, 80.0], [-60.0, 80.0], [-60.0, 80.0]]);
    driver.check_undo(2);
}

#[test]
fn a_pin_is_dragged_or_typed_and_takes_tokens_along() {
    let mut clip = swing();
    clip["timeline"]["0.5"] = json!("hide_item");
    let mut driver = Driver::new_user(&clip);
    driver.seek(0.5);
    driver.key(Key::B);
    let pin = driver.rect("Pin 1").center();
    driver.drag(pin, pin + vec2(driver.x(0.75) - driver.x(0.5), 0.0), NONE);
    let saved = driver.saved();
    assert_eq!(times(&saved["bones"]["right_arm"]["position"]), ["0.0", "0.75"]);
    assert_eq!(
        (times(&saved["timeline"]), &saved["animation_length"]),
        (vec!["0.0", "0.75"], &json!(1))
    );

    driver.click("Ripple");
    driver.double_click_at(driver.rect("Pin 1").center());
    driver.enter("Move the pin: Seconds", "0.5001");
    let saved = driver.saved();
    assert_eq!(
        (&saved["haymaker"]["pins"], &saved["animation_length"]),
        (&json!([0.5001]), &json!(0.7501))
    );
    driver.check_undo(3);
}

#[test]
fn with_ripple_later_keys_keep_their_distance_and_a_typed_time_is_not_snapped() {
    let mut driver = Driver::on(&swing());
    driver.click("Ripple");
    driver.click_at(driver.at("right_arm rotation", 0.25), NONE);
    driver.enter("Time", "0.3751");
    assert_eq!(times(&driver.saved_arm()["rotation"]), ["0.0", "0.3751", "0.6251", "1.1251"]);
    driver.check_undo(1);
}

#[test]
fn a_hit_stop_is_one_key() {
    let mut driver = Driver::new_user(&swing());
    driver.seek(0.5);
    driver.key_with(SHIFT, Key::H);
    let keys = driver.saved_arm()["rotation"].take();
    assert_eq!(
        (times(&keys), &keys["0.5833"]),
        (vec!["0.0", "0.25", "0.5", "0.5833", "1.0"], &keys["0.5"])
    );
    driver.check_undo(1);
}

#[test]
fn posing_a_dense_clip_takes_its_neighbours_along_as_far_as_the_wheel_says() {
    let changed = |wheel: f32, is_on: bool| {
        let mut driver = Driver::new_user(&dense());
        driver.seek(0.5);
        if !is_on {
            driver.key(Key::U);
        }
        let (before, goal) = (driver.saved_arm()["position"].take(), driver.in_picture(0.5, 0.7));
        driver.pull(&[driver.handle(HandPart::Fist), goal], NONE);
        driver.wheel(goal, vec2(0.0, wheel), NONE);
        driver.release();
        assert!(driver.handle(HandPart::Fist).distance(goal) < 1.0);
        let after = driver.saved_arm()["position"].take();
        driver.check_undo(1);
        times(&before).into_iter().filter(|time| before[time] != after[time]).count()
    };
    assert_eq!([changed(0.0, false), changed(0.0, true)], [1, 31]);
    assert!((3..20).contains(&changed(-300.0, true)));
}

#[test]
fn poses_are_found_with_their_count_and_error_shown_first() {
    let mut driver = Driver::reshaping(&dense());
    driver.click("Find the poses…");
    driver.click_at(driver.on_slider("Poses", 1.0 / 98.0) + vec2(0.5, 0.0), NONE);
    assert!(driver.shows("3 poses, off by at most 0.") && !driver.session().has_unsaved_work());
    driver.click("Use these poses");
    let source = driver.saved()["haymaker"]["bones"]["right_arm"]["source"].take();
    assert_eq!(
        [times(&source["rotation"]), times(&source["position"])],
        [["0.0", "0.5", "1.0"]; 2]
    );
    driver.check_undo(1);
}

#[test]
fn an_edit_that_multiplies_the_saved_keys_says_so() {
    let mut driver = Driver::new_user(&dense());
    driver.key_with(CTRL, Key::A);
    driver.key(Key::F9);
    assert!(driver.notice().contains("in place of 82"), "{}", driver.notice());
}

#[test]
fn the_ease_of_one_pose_is_made_without_a_word() {
    let far = |size: i32| json!({"0": [0, 0, 0], "0.5": [size, size, -size], "1": [0, 0, 0]});
    let bone = json!({"rotation": far(170), "position": far(30)});
    let mut driver =
        Driver::new_user(&clip_with(json!({"right_arm": bone, "itemgrip_right": bone})));
    driver.seek(0.5);
    driver.run("Select at playhead");
    driver.key(Key::F9);
    assert!(driver.session().clip().unwrap().key_count() > 12 + 50);
    assert!(!driver.notice().contains("in place of"), "{}", driver.notice());
}
