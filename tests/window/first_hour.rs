//! The start screen and the tour, in the smallest window that has to work.

use egui::{Key, vec2};
use haymaker_core::pack::Pack;

use super::driver::*;
use crate::window::features::viewport::handles::HandPart;

fn start() -> Driver {
    Setup { is_new_user: true, size: Some(vec2(1280.0, 720.0)), ..Setup::default() }.start()
}

#[test]
fn the_tour_leads_from_the_first_start_to_a_swing_in_the_game_and_a_saved_project() {
    let mut driver = start();
    let packs = driver.home.path().join("game/resourcepacks");
    std::fs::create_dir_all(&packs).unwrap();
    driver.click("Make an animation");
    assert!(driver.shows("Step 1 of"));
    driver.pull(
        &[(850.0, 130.0), (720.0, 220.0), (560.0, 300.0), (380.0, 380.0)].map(egui::Pos2::from),
        NONE,
    );
    driver.release();
    driver.click("Tour: Hand tool");
    assert!(driver.shows("Change the hit") && !driver.session().playhead.is_playing());
    let fist = driver.handle(HandPart::Fist);
    driver.drag(fist, fist + vec2(-40.0, 10.0), NONE);
    driver.click("Tour: Rehearse");
    driver.click("Tour: Export");
    driver.enter("To", packs.join("Mine").to_str().unwrap());
    let pack = Pack::open(&packs.join("Mine")).unwrap().0;
    assert_eq!(pack.bindings("my_swing_right").len(), 1);
    assert!(pack.find("my_swing_left").unwrap().1.clip().unwrap().key_count() > 10);

    driver.click("Tour: Save");
    driver.key(Key::Enter);
    assert!(driver.shows("All done") && !driver.session().has_unsaved_work());
}

#[test]
fn check_a_pack_opens_it_on_its_problems() {
    let mut driver = start();
    let root = driver.home.path().join("theirs");
    write_tree(&root, &[(CLIPS, r#"{"animations": {"a": {"loop": "often"}}}"#)]);
    driver.click("Check a pack");
    driver.drop_file(&root);
    driver.key(Key::Enter);
    assert!(driver.shows("A loop value that the game does not know"));
}

#[test]
fn fit_a_mods_items_asks_for_the_mod() {
    let mut driver = start();
    driver.click("Fit a mod's items");
    assert!(
        driver.notice().contains("Choose the game, or a mod's jar")
            && driver.editor().dialog.is_some()
    );
}
