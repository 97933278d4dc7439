//! Bringing a Blockbench clip in, tuning its timing, and shipping it.

use egui::Key;
use haymaker_core::clip::Lane;
use haymaker_core::skeleton::{Bone, Channel};
use serde_json::{Value, json};

use super::driver::*;
use super::motion::*;
use crate::test_projects::{preview, project};

fn import(driver: &mut Driver, name: &str, content: &Value) {
    let file = driver.home.path().join(name);
    std::fs::write(&file, content.to_string()).unwrap();
    driver.drop_file(&file);
}

#[test]
fn a_blockbench_clip_is_brought_in_retimed_and_shipped() {
    let mut driver = Setup::default().start_with_files(&[(CLIPS, r#"{"animations": {}}"#)]);
    for version in ["4.10", "5.0"] {
        import(&mut driver, "swing.bbmodel", &project(version));
        driver.click("Import");
        assert!(driver.shows("5.5 times as fast") && driver.shows("they stay editable"));
        driver.choose("Bone for hand", "itemgrip_right");
        driver.click("Fix: add anim_speed_1");
        driver.click("V2");
        driver.click("Import");
    }
    assert!(driver.notice().contains("swing as swing_2"), "{}", driver.notice());
    let pack = driver.finish_job();
    let [old, new] = ["swing", "swing_2"].map(|name| clip(&pack, name));
    for seconds in moments(0.0, 1.0).filter(|it| (it - 0.75).abs() > 0.001) {
        check_same_pose(&pose(old, seconds), &pose(new, seconds));
        let mut wanted = pose(new, seconds);
        [Channel::Rotation, Channel::Position]
            .into_iter()
            .for_each(|it| wanted[Bone::RightArm.track(it)] = preview(it, seconds));
        check_same_pose(&pose(new, seconds), &wanted);
    }
    let saved = |driver: &Driver| {
        let (path, _) = driver.session().pack().find("swing_2").unwrap();
        driver.json(path.as_str())["animations"]["swing_2"].take()
    };
    assert_eq!(saved(&driver)["bones"]["itemgrip_right"]["scale"]["0.0"], json!([2, 2, 2]));

    driver.click_at(driver.first_rect("swing_2").center(), NONE);
    assert!(driver.shows("plays at 5.5×"));
    driver.click("Fixed");
    driver.choose("Ruler unit", "Real seconds");
    driver.click_at(driver.at("Pose", 0.0), NONE);
    driver.click_at(driver.at("Pose", 0.25), CTRL);
    assert_eq!(driver.session().selection().span().map(|it| it.start().seconds()), Some(0.0));
    driver.run("Stretch");
    driver.enter("Stretch the selection: Percent", "60");
    driver.run("Next key");
    driver.run("Hold the pose");
    driver.key(Key::Enter);
    let pack = driver.finish_job();
    let tuned = clip(&pack, "swing_2");
    let hit = matrix(Bone::RightArm, &pose(new, 0.25));
    let rotation = Bone::RightArm.track(Channel::Rotation);
    moments(0.15, 0.2).for_each(|it| check_same(matrix(Bone::RightArm, &pose(tuned, it)), hit));
    assert_eq!(tuned.markers(Lane::Sounds)[0].time.seconds(), 0.15);
    assert_eq!(tuned.markers(Lane::Events).last().unwrap().time.seconds(), 0.15);
    assert_eq!(tuned.track(rotation).len(), new.track(rotation).len() + 1);

    driver.choose("Action", "Attack, hit 1");
    driver.click("Add another");
    driver.choose("Group", "AXE");
    driver.choose("Action", "Attack, hit 1");
    assert_eq!(driver.session().pack().bindings("swing_2").len(), 2);
    let exported = super::exporting::export_to_prism(&mut driver);
    let file = exported.join(driver.session().pack().find("swing_2").unwrap().0.as_str());
    driver.enter("Position Z", "7");
    driver.key_with(CTRL | SHIFT, Key::E);
    driver.key_with(CTRL, Key::S);
    assert_eq!(
        serde_json::from_slice::<Value>(&std::fs::read(&file).unwrap()).unwrap()["animations"]["swing_2"],
        saved(&driver)
    );
    let theirs = r#"{"animations": {"swing_2": {"animation_length": 9}}}"#;
    std::fs::write(&file, theirs).unwrap();
    driver.key_with(CTRL | SHIFT, Key::E);
    assert!(driver.shows("Export anyway") && std::fs::read(&file).unwrap() == theirs.as_bytes());
}

#[test]
fn a_file_for_another_rig_starts_a_pack_and_a_broken_one_is_refused() {
    let mut driver = Setup::default().start();
    import(&mut driver, "empty.bbmodel", &json!({"meta": {}}));
    assert!(driver.shows("it has no animations"));
    driver.key(Key::Enter);
    let bones = json!({"RightArm": {"rotation": {"0": {"vector": [0, 0, 0]}, "1": {"vector": [10, 0, 0], "easing": "easeOutBack", "easingArgs": [2]}}}});
    import(&mut driver, "wave.animation.json", &json!({"animations": {"wave": {"bones": bones}}}));
    driver.click("Legacy");
    driver.click("Import");
    let clip = driver.session().clip().unwrap();
    assert!((pose(clip, 0.5)[Bone::RightArm.track(Channel::Rotation)].x - 13.004).abs() < 0.1);
    assert!(clip.length().seconds() == 1.0 && driver.session().has_unsaved_work());
}

#[test]
fn every_template_gives_clips_with_a_rule_and_nothing_to_complain_of() {
    let mut driver = Setup::default().start_with_files(&[
        (CLIPS, r#"{"animations": {}}"#),
        ("pack.mcmeta", r#"{"pack": {"pack_format": 34, "description": ""}}"#),
    ]);
    assert_eq!(haymaker_core::template::Template::all().count(), 16);
    for template in haymaker_core::template::Template::all() {
        driver.key_with(CTRL, Key::T);
        driver.click(template.label);
        driver.click("Create");
        assert!(
            driver.session().clip().unwrap().key_count() > 10
                && driver.session().cast().action == template.rule.action
        );
        assert!(!driver.shows("Motion check at"), "{}", template.label);
    }
    let pack = driver.finish_job();
    let findings = haymaker_core::check::check(
        &haymaker_core::stack::Stack::new([pack], Default::default()),
        0,
    );
    assert!(
        findings.iter().all(|it| it.problem.code.severity().name() == "note"),
        "{:?}",
        findings.iter().map(|it| &it.problem).collect::<Vec<_>>()
    );
}

#[test]
fn a_linked_project_updates_the_clip_in_one_step_whenever_it_is_saved() {
    let mut driver = Driver::on(&swing());
    let file = driver.home.path().join("a.bbmodel");
    driver.run("Send to Blender or Blockbench");
    driver.enter("To", file.to_str().unwrap());
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, text.replace(r#""x":"-30""#, r#""x":"-75""#)).unwrap();
    driver.wait_for(|it| it.session().has_unsaved_work());
    assert_eq!(driver.saved_arm()["rotation"]["0.25"], json!([-75, 5, 10]));
    driver.check_undo(1);
    driver.run("Follow the linked file");
    assert!(driver.session().linked_file.is_none());
}

#[test]
fn a_file_from_blender_is_shown_over_its_clip_and_replaces_the_motion() {
    let mut driver = Driver::on(&swing());
    let file = driver.home.path().join("a.glb");
    driver.run("Send to Blender or Blockbench");
    driver.click("Keep it linked");
    driver.enter("To", file.to_str().unwrap());
    driver.seek(0.5);
    driver.enter("Position X", "9");
    driver.drop_file(&file);
    assert!(driver.shows("a with its ghost") && driver.shows("1 clip will change"));
    driver.click("Import");
    let x = pose(driver.session().clip().unwrap(), 0.5)[Bone::RightArm.track(Channel::Position)].x;
    assert!((x - 2.0).abs() < 0.01 && driver.session().pack().entries().count() == 1, "{x}");
}

#[test]
fn a_query_is_given_a_value_the_layout_is_chosen_by_its_picture_and_a_sound_comes_along() {
    let mut driver = Driver::on(&swing());
    std::fs::write(driver.home.path().join("Big Whoosh.ogg"), include_bytes!("../sounds/tone.ogg"))
        .unwrap();
    let keys = json!([{"channel": "rotation", "time": 0, "x": "q.is_baby * 20"}, {"channel": "sound", "time": 0.5, "file": "C:\\audio\\Big Whoosh.ogg"}]);
    import(
        &mut driver,
        "b.bbmodel",
        &json!({"animations": [{"name": "b", "length": 1, "bones": {"right_arm": keys}}]}),
    );
    driver.enter("Value of q.is_baby", "1");
    driver.click("The motion as Legacy");
    driver.click("Import");
    let clip = driver.session().clip().unwrap();
    assert_eq!(
        (clip.kind(), pose(clip, 0.0)[Bone::RightArm.track(Channel::Rotation)].x),
        ("legacy", 20.0)
    );
    assert!(driver.session().pack().sound("big_whoosh").is_some());
}
