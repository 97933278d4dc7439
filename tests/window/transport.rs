//! The playhead, the ruler, and looking around the timeline.

use egui::{Event, Key, PointerButton, vec2};
use serde_json::json;

use super::driver::*;

#[test]
fn keys_step_through_frames_and_keyframes() {
    let mut driver = Driver::on(&swing());
    let mut after = |key| {
        driver.key(key);
        driver.playhead()
    };
    let keys = [
        Key::Period,
        Key::Period,
        Key::Comma,
        Key::L,
        Key::L,
        Key::J,
        Key::End,
        Key::Home,
        Key::Comma,
    ];
    assert_eq!(keys.map(&mut after), [0.0417, 0.0833, 0.0417, 0.25, 0.5, 0.25, 1.0, 0.0, 0.0]);
    driver.enter("Playhead", "0,25");
    assert_eq!(driver.playhead(), 0.25);
}

#[test]
fn space_plays_at_the_games_speed_and_stops_on_a_frame() {
    let mut driver = Driver::on(&json!({"animation_length": 11}));
    driver.key(Key::Space);
    let start = driver.playhead();
    driver.frame(1.0);
    assert!((driver.playhead() - start - 5.5).abs() < 1e-4, "{}", driver.playhead());
    driver.key(Key::Space);
    let frames = driver.playhead() * 24.0;
    assert!(!driver.session().playhead.is_playing() && (frames - frames.round()).abs() < 0.002);
}

#[test]
fn playback_stays_in_its_range() {
    let mut driver = Driver::on(&swing());
    driver.drag(driver.on_ruler(0.25), driver.on_ruler(0.5), SHIFT);
    driver.key(Key::Space);
    let seen: Vec<_> = (0..20).map(|_| (driver.frame(0.07), driver.playhead()).1).collect();
    assert!(seen.iter().all(|time| (0.25..=0.5).contains(time)) && !seen.is_sorted(), "{seen:?}");
}

#[test]
fn the_ruler_scrubs_and_its_end_sets_the_length() {
    let mut driver = Driver::on(&swing());
    driver.drag(driver.on_ruler(0.1), driver.on_ruler(0.63), NONE);
    assert_eq!(driver.playhead(), 0.625);
    let handle = vec2(4.0, 14.0);
    driver.drag(driver.on_ruler(1.0) + handle, driver.on_ruler(0.75) + handle, NONE);
    let clip = driver.saved();
    assert_eq!([&clip["animation_length"], &clip["bones"]], [&json!(0.75), &swing()["bones"]]);
    driver.check_undo(1);
}

#[test]
fn the_ruler_counts_clip_seconds_frames_or_real_seconds() {
    let mut driver = Driver::on(&json!({"animation_length": 11}));
    driver.seek(5.5);
    for (unit, reading) in [("Frames", "132"), ("Real seconds", "1.00"), ("Clip seconds", "5.50")] {
        driver.choose("Ruler unit", unit);
        let is_flag = |shape: &egui::epaint::ClippedShape| matches!(&shape.shape, egui::Shape::Text(text) if text.galley.text() == reading);
        assert!(driver.harness.output().shapes.iter().any(is_flag), "{unit}");
    }
}

#[test]
fn the_timeline_zooms_at_the_pointer_pans_and_fits() {
    let mut driver = Driver::on(&swing());
    let (pointer, fitted) = (driver.at("Pose", 0.25), driver.x(0.5));
    driver.wheel(pointer, vec2(0.0, 200.0), CTRL);
    assert!((driver.x(0.25) - pointer.x).abs() < 0.01 && driver.x(0.5) > fitted + 100.0);

    driver.button(pointer, PointerButton::Middle, true);
    for step in 1_u8..=8 {
        driver.send(Event::PointerMoved(pointer + vec2(10.0 * f32::from(step), 0.0)));
    }
    driver.button(pointer + vec2(80.0, 0.0), PointerButton::Middle, false);
    assert!((driver.x(0.25) - pointer.x - 80.0).abs() < 0.01, "{}", driver.x(0.25) - pointer.x);

    driver.key_with(SHIFT, Key::F);
    assert_eq!(driver.x(0.5), fitted);
}
