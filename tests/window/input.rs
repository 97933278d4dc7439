//! Keyboards, pointers and drops as they really come.

use eframe::App as _;
use egui::{Event, Key, PointerButton, RawInput, vec2};

use super::driver::*;

#[test]
fn tab_into_a_text_box_selects_its_text() {
    let mut driver = Driver::on(&swing());
    driver.key_with(CTRL, Key::N);
    driver.key(Key::Tab);
    driver.type_text("0.6");
    driver.key(Key::Enter);
    driver.saved();
    assert_eq!(driver.json(CLIPS)["animations"]["my_swing"]["animation_length"], 0.6);
}

/// Clicks on the Sounds lane in frames that each begin after some seconds, with so many clicks piled up.
fn is_double_click(frames: &[(f64, usize)]) -> bool {
    let mut driver = Driver::on(&swing());
    let (pos, context) = (driver.at("Sounds", 0.5), driver.harness.ctx.clone());
    driver.send(Event::PointerMoved(pos));
    for &(seconds, clicks) in frames {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: NONE,
        };
        let mut input = RawInput {
            time: Some(driver.clock + seconds),
            events: [true, false].repeat(clicks).into_iter().map(button).collect(),
            ..RawInput::default()
        };
        driver.harness.state_mut().raw_input_hook(&context, &mut input);
        driver.harness.input_mut().events = input.events;
        driver.frame(seconds);
    }
    driver.settle();
    driver.shows("Insert a sound")
}

#[test]
fn a_double_click_counts_however_slow_the_frames_are() {
    assert!(is_double_click(&[(5.0, 2), (0.25, 0), (0.25, 0), (0.25, 0)]));
    assert!(is_double_click(&[(5.0, 2), (1.5, 0), (0.1, 0), (2.0, 0)]));
    assert!(is_double_click(&[(5.0, 1), (0.9, 0), (0.9, 1), (0.9, 0)]));
    assert!(!is_double_click(&[(5.0, 1), (0.02, 0), (0.02, 0), (0.6, 1), (0.02, 0)]));
}

#[test]
fn a_drag_of_five_points_moves_a_key() {
    let mut driver = Driver::on(&swing());
    let from = driver.at("Pose", 0.25);
    driver.pull(&[from, from + vec2(5.0, 0.0)], NONE);
    driver.hold(CTRL);
    driver.release();
    assert!(!times(&driver.saved_arm()["rotation"]).contains(&"0.25"));
}

#[test]
fn next_frame_works_where_the_full_stop_needs_shift() {
    let mut driver = Driver::on(&swing());
    let (key, physical_key) = (Key::Period, Some(Key::Comma));
    driver.send(Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: SHIFT });
    assert_eq!(driver.playhead(), 0.0417);
}

#[test]
fn a_drop_during_a_dialog_is_taken_or_answered() {
    let mut driver = Driver::on(&swing());
    let file = driver.home.path().join("HIT.WAV");
    driver.key_with(CTRL, Key::N);
    driver.drop_file(&file);
    assert!(driver.notice().contains("drop HIT.WAV again"));
    driver.key(Key::Escape);
    driver.run("Open by path");
    driver.drop_file(&file);
    assert_eq!(driver.typed_in("Path"), file.display().to_string());
}

#[test]
fn history_shows_its_newest_step_under_the_pointer_too() {
    let mut driver = Driver::on(&swing());
    driver.click("History");
    driver.send(Event::PointerMoved(driver.rect("As opened").center()));
    for _ in 0..45 {
        driver.key(Key::Period);
        driver.key(Key::K);
    }
    driver.run("Reset pose");
    let label = driver.session().document().steps().last().unwrap().to_owned();
    assert!(driver.rect(&label).bottom() < driver.harness.ctx.content_rect().bottom() - 26.0);
}

#[test]
fn a_lost_graphics_device_leaves_the_work_for_the_next_window() {
    let mut first = Driver::on(&swing());
    first.seek(0.75);
    first.key(Key::K);
    first.editor().is_device_lost.store(true, std::sync::atomic::Ordering::Relaxed);
    first.frame(0.01);
    let home = first.home.clone();
    drop(first);

    let mut second = Setup { home: Some(home), ..Setup::default() }.start();
    second.key(Key::Enter);
    assert!(times(&second.saved_arm()["rotation"]).contains(&"0.75"));
}
