//! Eases, handles and the tidying tools.

use egui::{Key, pos2};
use haymaker_core::clip::{Clip, ClipFile, Ease, HandleKind, Moment};
use haymaker_core::skeleton::{Bone, Channel, TrackId};
use haymaker_core::{Time, Version};
use serde_json::{Value, json};

use super::driver::*;
use crate::window::features::timeline::Timeline;
use crate::window::session::edit::Curve;

const ROTATION: TrackId = TrackId { bone: Bone::RightArm, channel: Channel::Rotation };

fn turning(keys: &Value) -> Driver {
    Driver::on(&clip_with(json!({"right_arm": {"rotation": keys}})))
}

fn two_keys() -> Driver {
    turning(&json!({"0.0": [0, 0, 0], "1.0": [40, 0, 0]}))
}

fn reopened(driver: &Driver) -> Driver {
    Setup { home: Some(driver.home.clone()), path: Some(driver.root()), ..Setup::default() }.start()
}

/// Checks the file, read with no source, against a curve.
fn check_game_follows(text: &str, wanted: impl Fn(Time) -> f32) {
    let file = ClipFile::read(text.replace("\"haymaker\"", "\"other\"").as_bytes());
    let clip: &Clip = file.entries()[0].clip().unwrap();
    for time in (0..=240_u8).filter_map(|step| Time::new(f32::from(step) / 240.0)) {
        let played = clip.sample_track(ROTATION, Moment::at(time), Version::default()).x;
        assert!((played - wanted(time)).abs() <= 0.1, "{played} at {time}");
    }
}

#[test]
fn an_overshooting_ease_is_still_two_keys_after_reopening() {
    let mut driver = two_keys();
    driver.key_with(CTRL, Key::A);
    driver.choose("Ease", "Back, out");
    let ease = Ease::named("easeOutBack").unwrap();
    check_game_follows(&driver.saved_text(), |time| 40.0 * ease.apply(time.as_f64()) as f32);
    driver.check_undo(1);

    let mut driver = reopened(&driver);
    let keys = driver.session().clip().unwrap().track(ROTATION).keys();
    assert!(keys.map(haymaker_core::clip::Key::ease).eq([Some(ease), None]));
    let baked = driver.saved_arm();
    driver.run("Make keys plain");
    assert_eq!(driver.saved_arm(), baked);
    assert_eq!(driver.saved().get("haymaker"), None);
}

#[test]
fn a_dragged_handle_is_where_it_was_left_after_reopening() {
    let mut driver = two_keys();
    driver.key(Key::F3);
    driver.key_with(CTRL, Key::A);
    driver.choose("Handles", "Flat");
    let place = |driver: &Driver, seconds, value| {
        let graph = driver.editor().feature::<Timeline>().unwrap().curves.graph.as_ref().unwrap();
        pos2(driver.x(seconds), graph.y(Curve { track: ROTATION, axis: 0 }, value))
    };
    driver.drag(place(&driver, 2.0 / 3.0, 40.0), place(&driver, 0.5, 60.0), NONE);
    driver.check_undo(2);
    let (text, clip) = (driver.saved_text(), driver.session().clip().unwrap().clone());
    let end = Time::new(1.0).unwrap();
    let handle = clip.handle_offsets(ROTATION, end, 0)[0].unwrap();
    assert!(handle.abs_diff_eq(glam::vec2(-0.5, 20.0), 0.01), "{handle}");
    assert_eq!(
        clip.track(ROTATION).get(end).unwrap().handles().unwrap().kind(),
        HandleKind::Aligned
    );
    check_game_follows(&text, |time| clip.sample_source(ROTATION, time, Version::default()).x);
    assert_eq!(reopened(&driver).session().clip(), Some(&clip));
}

#[test]
fn the_user_is_told_when_another_program_has_changed_baked_keys() {
    let mut driver = two_keys();
    driver.key_with(CTRL, Key::A);
    driver.key(Key::F9);
    driver.saved_text();
    let mut file = driver.json(CLIPS);
    file["animations"]["a"]["bones"]["right_arm"]["rotation"]["1.0"] = json!([55, 0, 0]);
    let driver = Setup::default().start_with_text(&file.to_string());
    assert!(
        driver.notice().contains("another program has changed `right_arm`"),
        "{}",
        driver.notice()
    );
    assert!(driver.session().clip().unwrap().track(ROTATION).len() > 2);
}

#[test]
fn an_expression_is_baked_and_then_simplified() {
    let mut driver = turning(&json!({"0.0": ["math.sin(q.anim_time * 360) * 20", 0, 0]}));
    driver.run("Bake expressions");
    check_game_follows(&driver.saved_text(), |time| {
        (time.seconds() * std::f32::consts::TAU).sin() * 20.0
    });
    let baked = times(&driver.saved_arm()["rotation"]).len();
    driver.run("Simplify");
    driver.enter("Simplify: Degrees", "2");
    let simplified = times(&driver.saved_arm()["rotation"]).len();
    assert!((4..baked / 2).contains(&simplified), "{baked} to {simplified}");
    assert!(driver.notice().starts_with(&format!("From {baked} keys to {simplified}")));
    driver.check_undo(2);
}

#[test]
fn the_flip_filter_respells_a_key() {
    let mut driver = turning(&json!({"0.0": [0, 0, 170], "1.0": [0, 0, -170]}));
    driver.run("Filter angle flips");
    assert_eq!(driver.saved_arm()["rotation"]["1.0"], json!([0, 0, 190]));
    driver.run("Filter angle flips");
    assert_eq!(driver.notice(), "These keys have no flips");
    driver.check_undo(1);
}
