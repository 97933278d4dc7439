//! Exporting to a game on every save, and hearing back from it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, Key};
use serde_json::{Value, json};

use super::driver::*;
use crate::test_jar::png;

fn with_a_game() -> (Driver, PathBuf) {
    let home = Arc::new(tempfile::tempdir().unwrap());
    let game = home.path().join("game");
    fs::create_dir_all(game.join("resourcepacks")).unwrap();
    let mut settings: Value = serde_json::from_str(include_str!("settings.json")).unwrap();
    settings["preferences"]["files"] = json!({"game": game, "stand_ins_only": true});
    fs::write(home.path().join("settings.json"), settings.to_string()).unwrap();
    let clips = json!({"animations": {"a": swing(), "big_swing": swing()}});
    (Setup { home: Some(home), ..Setup::default() }.start_with_text(&format!("{clips:#}")), game)
}

fn come_back(driver: &mut Driver) {
    driver.send(Event::WindowFocused(true));
    driver.settle();
}

#[test]
fn a_save_reaches_the_game_whose_options_and_log_become_problems() {
    let (mut driver, game) = with_a_game();
    driver.run("Export on every save");
    driver.click("Hold");
    driver.key_with(CTRL, Key::S);
    assert!(
        fs::read_to_string(game.join("resourcepacks/pack").join(CLIPS))
            .unwrap()
            .contains("hold_on_last_frame")
    );
    assert!(
        driver.notice().contains("F3+T") && driver.notice().contains("is saved"),
        "{}",
        driver.notice()
    );
    driver.key(Key::F7);
    assert!(driver.shows("The pack is not switched on in the game"));

    let theirs = json!({"animations": {"big_swing": swing()}}).to_string();
    write_tree(&game.join("resourcepacks/theirs"), &[(CLIPS, &theirs)]);
    let log = "[10:00:00] [Render thread/WARN]: Punchy cannot play a, long ago\n\
        [10:01:00] [Render thread/INFO]: Reloading ResourceManager: vanilla, file/pack\n\
        [10:01:01] [Worker-Main-2/ERROR]: Couldn't read minecraft:punchy/animations/a.json\n\
        com.google.gson.JsonSyntaxException: Expected name at line 3 column 5\n\
        [10:01:02] [Render thread/WARN]: [Punchy] something is odd in 'big_swing'\n\
        [10:01:03] [Render thread/WARN]: Another mod has a thing to say\n\
        [10:01:04] [Render thread/INFO]: Punchy has loaded big_swing\n";
    write_tree(
        &game,
        &[
            ("options.txt", "resourcePacks:[\"vanilla\",\"file/pack\",\"file/theirs\"]\n"),
            ("logs/latest.log", log),
        ],
    );
    come_back(&mut driver);
    assert!(driver.shows("is hidden, as “theirs” has one too") && !driver.shows("not switched on"));
    assert!(driver.shows("The game's log mentions the pack"));
    assert!(!driver.shows("long ago") && !driver.shows("Another mod"));
    driver.click_text("[Punchy] something");
    assert_eq!(driver.session().clip().unwrap().name(), "big_swing");
    driver.click_text("Couldn't read");
    let spot = driver.session().text_spot.clone().unwrap();
    assert_eq!(driver.saved_text()[spot.span.clone()].trim(), "\"a\": {");
}

#[test]
fn the_games_latest_screenshot_lies_over_the_view() {
    let (mut driver, game) = with_a_game();
    driver.run("Compare with the game's screenshot");
    assert!(driver.notice().contains("Press F2"));
    haymaker_core::pack::write_file(
        &game.join("screenshots/2026-01-02_10.00.00.png"),
        &png(16, 9, |_, _| [9, 9, 9, 255]),
    )
    .unwrap();
    driver.run("Compare with the game's screenshot");
    assert!(driver.shows("Opacity of the picture"));
    driver.click("Remove the reference");
    assert!(!driver.shows("Opacity of the picture"));
}
