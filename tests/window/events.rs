//! The Events lane and the token picker.

use egui::{Key, vec2};
use serde_json::json;

use super::driver::*;

#[test]
fn tokens_are_picked_by_search_with_a_parameter_or_as_free_text() {
    let mut driver = Driver::on(&swing());
    driver.double_click_at(driver.at("Events", 0.25));
    assert!(driver.shows("Hands") && driver.shows("Plays the keys of both arms"));
    driver.type_text("bth arms");
    driver.key(Key::Enter);

    driver.seek(0.5);
    driver.click("Key");
    driver.click("Insert Event…");
    driver.type_text("left_switch");
    driver.enter("Parameter", "minecraft:Torch");
    driver.key(Key::E);
    driver.type_text("My_Mod:\"zap\"");
    driver.key(Key::Enter);

    let expected = json!({
        "0.0": "use_keyframes_v2;anim_speed_1;",
        "0.25": "dual_handed;",
        "0.5": "left_switch_item_minecraft:torch;my_mod:\"zap\";",
    });
    assert_eq!(driver.saved()["timeline"], expected);
    driver.check_undo(3);
}

#[test]
fn a_token_is_held_anywhere_on_its_span_and_moves_copies_and_deletes_like_a_key() {
    let mut clip = swing();
    clip["timeline"]["0.25"] = json!("anim_speed_2");
    clip["timeline"]["0.75"] = json!("anim_speed_3");
    let mut driver = Driver::on(&clip);
    driver.drag(driver.at("Events", 0.6), driver.at("Events", 0.475), NONE);
    driver.drag(driver.at("Events", 0.5), driver.at("Events", 0.875), ALT);
    driver.click_at(driver.at("Events", 0.9), NONE);
    driver.key(Key::Delete);
    driver.click_at(driver.at("Events", 0.125) + vec2(4.0, 0.0), NONE);
    driver.enter("Event", "anim_speed_4");
    let expected = json!({"0.0": "use_keyframes_v2;anim_speed_1;", "0.125": "anim_speed_4;", "0.5": "anim_speed_2;"});
    assert_eq!(driver.saved()["timeline"], expected);
    driver.check_undo(4);
}

#[test]
fn the_effects_list_is_edited_in_the_inspector() {
    let mut driver = Driver::on(&json!({"animation_length": 1, "effects": ["sync_walk_arms"]}));
    driver.click("Add an effect");
    driver.key(Key::Enter);
    driver.click("Remove sync_walk_arms");
    assert_eq!(driver.saved()["effects"], json!(["dual_handed"]));
    driver.check_undo(2);
}

#[test]
fn posing_the_idle_arm_offers_the_token_that_makes_it_play() {
    let mut driver = Driver::on(&swing());
    driver.click("left_arm row");
    driver.click("Use both arms");
    assert_eq!(driver.saved()["timeline"]["0.0"], "use_keyframes_v2;anim_speed_1;dual_handed;");
}

#[test]
fn a_tokens_item_is_completed_flagged_and_picked_and_the_picker_opens_on_it() {
    let mut clip = swing();
    clip["timeline"]["0.5"] = json!("right_switch_item_minecraft:arrow;");
    let mut driver = Driver::on(&clip);
    let saved = |driver: &mut Driver| driver.saved()["timeline"]["0.5"].take();
    driver.click_at(driver.at("Events", 0.55), NONE);
    driver.click("Pick…");
    driver.key(Key::Enter);
    assert_eq!(saved(&mut driver), "right_switch_item_minecraft:arrow;");

    driver.enter("Token's item", "diamond_ax");
    assert!(driver.shows("is no known item"));
    driver.fill("Token's item", "golden_sw");
    driver.key(Key::Tab);
    driver.key(Key::Enter);
    assert!(!driver.shows("is no known item"));
    assert_eq!(saved(&mut driver), "right_switch_item_minecraft:golden_sword;");

    driver.click("Pick…");
    driver.click("Pick from the items");
    driver.type_text("iron axe");
    driver.key(Key::Enter);
    driver.click("Replace");
    assert_eq!(saved(&mut driver), "right_switch_item_minecraft:iron_axe;");
}
