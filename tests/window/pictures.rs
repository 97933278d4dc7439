//! The window as it is really drawn, which needs a graphics driver; a software one will do.

use egui::vec2;
use serde_json::json;

use super::driver::*;
use crate::window::features::viewport::Viewport;

#[test]
fn the_players_view_has_both_arms_and_the_sword_where_the_game_puts_them() {
    let mut clip = clip_with(json!({}));
    clip["effects"] = json!("dual_handed");
    assert_eq!(colours_of(&clip), ["skin", "ground", "skin", "ground", "steel", "sky"]);
}

#[test]
fn an_arm_that_the_game_leaves_out_is_a_faint_ghost() {
    assert_eq!(
        colours_of(&clip_with(json!({}))),
        ["ground", "ground", "skin", "ground", "steel", "sky"]
    );
}

fn colours_of(clip: &serde_json::Value) -> [&'static str; 6] {
    let mut driver = Setup { draws: true, ..Setup::default() }.start_with(clip);
    // By then the clip has faded the arms' tuning out.
    driver.seek(0.5);
    driver.key(egui::Key::Space);
    let rect = driver.editor().feature::<Viewport>().unwrap().player.projection.unwrap().rect;
    let picture = driver.harness.render().unwrap();
    // Places on a 1920×1080 screen. The sky is blue and the ground green; skin and steel are neither.
    let kind = |x: f32, y: f32| {
        let place = rect.min + vec2(x / 1920.0, y / 1080.0) * rect.size();
        let [red, green, blue, _] =
            picture.get_pixel(place.x as u32, place.y as u32).0.map(i32::from);
        match () {
            () if blue > red + 50 => "sky",
            () if green > red + 20 && green > blue + 20 => "ground",
            () if red > green + 20 => "skin",
            () => "steel",
        }
    };
    [
        (500.0, 910.0),
        (500.0, 875.0),
        (1420.0, 910.0),
        (1400.0, 875.0),
        (1795.0, 215.0),
        (1811.0, 140.0),
    ]
    .map(|(x, y)| kind(x, y))
}
