//! The size of the picture, and what else it can show.

use egui::{Event, Key, vec2};
use image::codecs::gif::GifEncoder;
use image::{Delay, Rgba, RgbaImage};
use serde_json::json;

use super::driver::*;
use crate::window::features::viewport::handles::HandPart;

#[test]
fn the_picture_is_over_a_third_of_the_window() {
    for size in
        [vec2(1280.0, 720.0), vec2(1600.0, 900.0), vec2(1920.0, 1080.0), vec2(1920.0, 1200.0)]
    {
        let driver =
            Setup { is_new_user: true, size: Some(size), ..Setup::default() }.start_with(&swing());
        let share = driver.projection().rect.area() / (size.x * size.y);
        assert!(share >= 0.35, "{share} of {size}");
    }
}

#[test]
fn a_key_or_a_double_click_gives_a_panel_the_whole_window_for_now() {
    let mut driver = Driver::new_user(&swing());
    let before = driver.projection().rect;
    driver.key_with(CTRL, Key::Space);
    assert!(
        driver.projection().rect.height() > before.height() + 60.0 && !driver.shows("Inspector")
    );
    assert!(driver.shows("Pose row") && !driver.shows("right_arm row"));
    driver.seek(0.5);
    driver.key(Key::W);
    assert!(driver.shows("The orbit picture") && driver.playhead() == 0.5);
    driver.key(Key::W);
    driver.key_with(CTRL, Key::Space);
    assert_eq!(driver.projection().rect, before);

    driver.double_click_at(driver.rect("Inspector").center());
    assert!(!driver.shows("The player's picture") && driver.shows("Rotation X"));
    let setup = Setup {
        home: Some(driver.home.clone()),
        is_new_user: true,
        size: Some(vec2(1280.0, 720.0)),
        ..Setup::default()
    };
    assert_eq!(setup.start_with(&swing()).projection().rect, before);
}

#[test]
fn zoomed_out_a_hand_is_posed_off_the_screen() {
    let mut driver = Driver::new_user(&clip_with(json!({})));
    driver.seek(0.5);
    driver.wheel(driver.in_picture(0.3, 0.3), vec2(0.0, -300.0), NONE);
    let goal = driver.rect("The game's frame").right_top() + vec2(70.0, 20.0);
    driver.drag(driver.handle(HandPart::Fist), goal, NONE);
    assert!(
        driver.handle(HandPart::Fist).distance(goal) < 1.0 && driver.shows("off the screen from")
    );
    driver.key(Key::Z);
    assert!(!driver.shows("The game's frame"));
}

#[test]
fn a_gif_lies_behind_the_arms_in_step_with_the_playhead() {
    let mut driver = Setup { draws: true, is_new_user: true, ..Setup::default() }
        .start_with(&clip_with(json!({})));
    let path = driver.home.path().join("swing.gif");
    let frame = |colour| {
        image::Frame::from_parts(
            RgbaImage::from_pixel(16, 9, Rgba(colour)),
            0,
            0,
            Delay::from_numer_denom_ms(500, 1),
        )
    };
    GifEncoder::new(std::fs::File::create(&path).unwrap())
        .encode_frames([[255, 0, 0, 255], [0, 0, 255, 255]].map(frame))
        .unwrap();
    driver.drop_file(&path);
    let mut colours_at = |seconds| {
        driver.seek(seconds);
        driver.send(Event::PointerGone);
        let (picture, places) = (
            driver.harness.render().unwrap(),
            [(0.3, 0.3), (0.84, 0.93)].map(|(x, y)| driver.in_picture(x, y)),
        );
        places.map(|place| picture.get_pixel(place.x as u32, place.y as u32).0.map(|it| it > 20))
    };
    let (red, blue, skin) = ([true, false, false, true], [false, false, true, true], [true; 4]);
    assert_eq!([0.25, 0.75].map(&mut colours_at), [[red, skin], [blue, skin]]);

    std::fs::write(&path, b"GIF89a").unwrap();
    driver.drop_file(&path);
    assert!(driver.shows("The picture cannot be shown") && !driver.session().has_unsaved_work());
}
