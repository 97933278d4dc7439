//! Giving an item a model, and animating its parts.

use egui::{Key, vec2};
use serde_json::{Value, json};

use super::driver::*;
use crate::window::features::viewport::Viewport;

const MODELS: &str = "assets/minecraft/punchy/model_parts_items";

fn on(clip: &'static str) -> Driver {
    Setup { clip: Some(clip), size: Some(vec2(1600.0, 1500.0)), ..Setup::default() }
        .start_with_pinwheel()
}

fn saved(driver: &mut Driver, file: &str) -> Value {
    driver.key_with(CTRL, Key::S);
    driver.json(&format!("{MODELS}/{file}"))
}

#[test]
fn a_dropped_model_gets_an_idle_and_reaches_an_exported_pack() {
    let mut driver = Driver::on(&swing());
    driver.key_with(CTRL, Key::Num4);
    driver.click("Apple");
    driver.drop_file(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/pinwheel.bbmodel").as_ref());
    driver.click("Add");
    driver.click("New item clip…");
    driver.click("Create");
    let projection = driver.editor().feature::<Viewport>().unwrap().orbit.projection.unwrap();
    driver.click_at(projection.screen(glam::vec3(3.0, 12.0, -1.5) / 16.0).unwrap(), NONE);
    driver.key(Key::End);
    driver.enter("Rotation Z", "360");
    let out = driver.home.path().join("out");
    driver.run("Export pack");
    driver.enter("To", out.to_str().unwrap());

    let read = |file: &str| {
        serde_json::from_slice::<Value>(&std::fs::read(out.join(MODELS).join(file)).unwrap())
            .unwrap()
    };
    assert_eq!(
        read("definitions/apple.json")["modelPartsAnimation"],
        json!([{"type": "idle", "name": "apple_idle"}])
    );
    let bones = &read("animations/apple.animation.json")["animations"]["apple_idle"]["bones"];
    assert_eq!(*bones, json!({"wheel": {"rotation": {"0.0": [0, 0, 0], "2.0": [0, 0, 360]}}}));
    assert!(
        out.join(MODELS).join("textures/apple.png").exists()
            && driver.notice().starts_with("Exported 2 clips")
    );
}

#[test]
fn a_definitions_items_texture_and_entries_are_set_in_the_inspector() {
    let mut driver = on("turn");
    driver.enter("Items of the model", "stick, #c:rods");
    driver.choose("Texture of the model", "stick_wheel");
    driver.click_at(driver.first_rect("Remove the entry").center(), NONE);
    driver.click_at(driver.first_rect("Condition of the entry").center(), NONE);
    driver.click("In rain");
    driver.click_at(driver.first_rect("Then loops").center(), NONE);
    driver.click_at(
        driver.rect("No clip").center() + vec2(0.0, driver.rect("No clip").height() + 4.0),
        NONE,
    );
    let definition = saved(&mut driver, "definitions/stick.json");
    assert_eq!(definition["items"], json!(["minecraft:stick", "#c:rods"]));
    assert_eq!(definition["texture"], definition["bone_textures"]["wheel"]);
    let first = json!({"type": "idle", "name": "pop", "weather_detection": {"raining": true}, "keep_looping": "turn"});
    assert_eq!(
        definition["modelPartsAnimation"],
        json!([first, {"type": "attack", "name": "pop"}])
    );
}

#[test]
fn a_model_is_renamed_and_copied_from_the_tree() {
    let mut driver = on("turn");
    let other = driver.home.path().join("other");
    driver.right_click_at(driver.first_rect("stick").center());
    driver.click("Rename model…");
    driver.enter("Rename model: Name", "mill");
    assert_eq!(driver.session().clip().unwrap().name(), "turn");
    driver.right_click_at(driver.first_rect("stick").center());
    driver.click("Copy to another pack…");
    driver.enter("To", other.to_str().unwrap());
    for file in [
        "definitions/mill.json",
        "geo/mill.geo.json",
        "textures/mill_wheel.png",
        "animations/mill.animation.json",
    ] {
        assert!(other.join(MODELS).join(file).exists(), "{file}");
    }
}

#[test]
fn the_mark_of_cued_particles_is_dragged() {
    let mut driver = on("poke_right");
    let mark = driver.rect("Particles 1").center();
    driver.drag(mark, mark + vec2(driver.x(0.25) - driver.x(0.5), 0.0), NONE);
    assert_eq!(
        saved(&mut driver, "definitions/stick.json")["particles"][0]["on_animation_timecode"],
        0.25
    );
}
