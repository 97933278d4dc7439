//! Starting, opening, saving, exporting and closing.

use std::fs;

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use haymaker_core::clip::Moment;
use haymaker_core::pack::Pack;
use haymaker_core::skeleton::{Bone, Channel};
use haymaker_core::{Time, Version};
use serde_json::json;

use super::driver::*;
use crate::corpus;

#[test]
fn a_new_pack_gets_a_swing_for_swords_and_exports_with_the_same_poses() {
    let mut driver = Setup::default().start();
    driver.click("New pack");
    driver.type_text("Sharp Edges");
    driver.key(Key::Enter);
    driver.type_text("slash");
    driver.key(Key::Enter);

    driver.key(Key::K);
    driver.key(Key::End);
    driver.key(Key::K);
    for (seconds, rotation, position) in [(0.25, "-40", "2,5"), (0.5, "70/2", "-3")] {
        driver.seek(seconds);
        driver.enter("Rotation X", rotation);
        driver.enter("Position Z", position);
    }
    driver.choose("Action", "Attack, hit 1");
    let made = driver.session().clip().unwrap().clone();
    let at = |seconds| Moment::at(Time::rounded(seconds).unwrap());
    assert_eq!(
        made.sample(at(0.375), Version::default())[Bone::RightArm.track(Channel::Rotation)].x,
        -2.5
    );

    for name in ["out.zip", "out"] {
        let out = driver.home.path().join(name);
        driver.click("Export pack");
        driver.enter("To", out.to_str().unwrap());
        assert!(driver.notice().starts_with("Exported 1 clip"), "{}", driver.notice());

        let (pack, _) = Pack::open(&out).unwrap();
        let exported = pack.find("slash").unwrap().1.clip().unwrap();
        for moment in (0..=240).map(|step| at(f64::from(step) / 240.0)) {
            assert_eq!(
                exported.sample(moment, Version::default()),
                made.sample(moment, Version::default())
            );
        }
        let rules = pack.bindings("slash");
        let rule = (
            rules[0].rule.target.to_string(),
            rules[0].rule.action.as_str(),
            rules[0].field.as_str(),
        );
        assert_eq!(
            (rule, pack.problems()),
            (("group:SWORD".to_owned(), "attack", "var_1"), Vec::new())
        );
    }
    let meta = fs::read_to_string(driver.home.path().join("out/pack.mcmeta")).unwrap();
    assert!(
        meta.contains("Sharp Edges") && meta.contains(r#""supported_formats": [15, 97]"#),
        "{meta}"
    );
}

#[test]
fn a_lone_clip_file_gets_its_rule_in_the_export_dialog() {
    let mut driver = Setup::default().start();
    let (file, out) = (driver.home.path().join("My Swing.json"), driver.home.path().join("out"));
    fs::write(&file, json!({"animations": {"cut_right": swing()}}).to_string()).unwrap();
    driver.drop_file(&file);
    driver.click("Export pack");
    driver.choose("Target", "Item");
    driver.choose("Action", "Mine");
    driver.enter("To", out.to_str().unwrap());

    let rules = fs::read(out.join("assets/minecraft/punchy/compat/out.json")).unwrap();
    let expected = json!({"itemSpecific": {"minecraft:diamond_sword": {"customAnimation": [{"type": "mining", "name": "cut"}]}}});
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&rules).unwrap(), expected);
    assert!(out.join("assets/minecraft/punchy/animations/my_swing.animation.json").exists());
}

#[test]
fn the_sample_pack_is_sound_and_its_first_save_asks_for_a_folder() {
    let mut driver = Setup::default().start();
    driver.click("Sample pack");
    let pack = driver.session().pack();
    assert_eq!(pack.problems(), []);
    let actions: Vec<_> = pack
        .loaded()
        .flat_map(|(_, entry)| pack.bindings(entry.name()))
        .map(|found| found.rule.action)
        .collect();
    assert_eq!(actions, ["use_bow", "attack", "attack", "attack", "idle"]);

    driver.click("hay_bow_draw");
    assert_eq!(driver.session().cast().item.as_ref().unwrap().id(), "minecraft:bow");
    driver.key_with(CTRL, Key::S);
    driver.key(Key::Enter);
    assert_eq!(
        Pack::open(&driver.home.path().join("packs/Haymaker Sample")).unwrap().0.loaded().count(),
        5
    );
}

#[test]
fn a_dropped_zip_opens_and_is_never_changed() {
    let mut driver = Setup::default().start();
    let path = driver.home.path().join("Theirs.zip");
    write_zip(&path, &[(CLIPS, &json!({"animations": {"a": swing()}}).to_string())]);
    let before = fs::read(&path).unwrap();

    driver.drop_file(&path);
    driver.click("Hold");
    driver.key_with(CTRL, Key::S);
    driver.key(Key::Enter);

    assert_eq!(driver.root(), driver.home.path().canonicalize().unwrap().join("Theirs"));
    assert_eq!(driver.json(CLIPS)["animations"]["a"]["loop"], "hold_on_last_frame");
    assert_eq!(fs::read(&path).unwrap(), before);
}

fn press_close_button(driver: &mut Driver) -> bool {
    driver
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    driver.frame(0.01);
    let commands = &driver.harness.output().viewport_output[&ViewportId::ROOT].commands;
    let closes = commands.contains(&ViewportCommand::Close)
        || !commands.contains(&ViewportCommand::CancelClose);
    driver.settle();
    closes
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let mut driver = Driver::on(&swing());
    driver.click("Hold");
    assert!(!press_close_button(&mut driver));
    driver.click("Cancel");
    assert!(driver.session().has_unsaved_work());

    let file = driver.root().join(CLIPS);
    for (answer, is_saved) in [("Discard changes", false), ("Save", true)] {
        driver.key_with(CTRL, Key::W);
        driver.click(answer);
        assert!(driver.editor().host.session.is_none());
        assert_eq!(fs::read_to_string(&file).unwrap().contains("hold_on_last_frame"), is_saved);
        driver.click("pack");
        driver.click("Hold");
    }
    assert!(press_close_button(&mut driver));
}

#[test]
fn a_broken_clip_is_shown_with_its_place_and_survives_a_save() {
    let broken = "\"b\": {\"bones\": {\"body\": {\"scale\": [1, 2]}}}";
    let mut driver = Setup::default()
        .start_with_text(&format!("{{\"animations\": {{\n{broken},\n\"a\": {}}}}}", swing()));
    driver.click("Inspector");
    driver.click("Hold");
    driver.click("b");
    assert!(
        driver.shows("A key needs three values, but this has 2")
            && driver.shows("a.json, line 2, column 35")
    );
    assert!(driver.saved_text().contains(broken));
    driver.check_undo(1);
}

#[test]
fn a_save_that_cannot_be_made_says_why_and_keeps_the_work() {
    let mut driver = Driver::on(&swing());
    driver.click("Hold");
    fs::write(driver.root().join(CLIPS), "theirs").unwrap();
    assert_eq!(driver.saved_text(), "theirs");
    assert!(driver.shows("Another program has changed this pack"));
    driver.click("Merge");
    assert_eq!(driver.saved()["loop"], "hold_on_last_frame");

    driver.click("Once");
    let file = driver.root().join(CLIPS);
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert_eq!(driver.saved()["loop"], "hold_on_last_frame");
    assert!(driver.shows("the file is read-only") && driver.session().has_unsaved_work());
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut driver = Driver::on(&swing());
    driver.click_at(driver.at("Pose", 0.25), NONE);
    driver.send(egui::Event::PointerGone);
    (0..10).for_each(|_| driver.frame(1.0));
    assert_eq!(
        driver.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        std::time::Duration::MAX
    );
}

#[test]
fn a_real_pack_opens_at_the_clip_that_is_asked_for() {
    let Some(path) = corpus::path("punchy/hyperpunchy-2.5") else { return };
    let mut driver =
        Setup { path: Some(path), clip: Some("animation.bad_apple_final"), ..Setup::default() }
            .start();
    assert!(driver.shows("87 clips") && driver.playhead() == 0.0);
    driver.click_at(driver.at("itemgrip_right", 60.0), NONE);
    assert_eq!(driver.session().selection().len(), 1);
    let shapes = driver.harness.output().shapes.len();
    assert!(shapes < 3000, "{shapes} shapes for 251,783 keys");
}
