//! Porting a legacy pack to V2.

use egui::Key;
use haymaker_core::bake::Layout;
use haymaker_core::clip::{Clip, ClipFile, Moment};
use haymaker_core::playback::{Timing, fixed_speed};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Side};
use haymaker_core::{Time, Version};
use serde_json::{Value, json};

use super::driver::*;

fn legacy(bones: &Value) -> Value {
    json!({"animation_length": 1, "bones": bones, "sound_effects": {"0.5": "hit"}, "timeline": {"0.25": "dual_handed;"}, "mine": 7})
}

fn arm(keys: &Value) -> Value {
    legacy(&json!({"right_arm": {"rotation": keys}}))
}

/// Forty clips, of which the six called `new_…` are V2.
fn mixed_pack() -> String {
    let smooth = |x: i32| json!({"post": [x, x / 2, -x], "lerp_mode": "catmullrom"});
    let mut by_effects = swing();
    (by_effects["timeline"], by_effects["effects"]) = (json!({}), json!("use_keyframes_v2"));
    let special = [
        ("turn", arm(&json!({"0.0": [0, 0, 170], "1.0": [0, 0, -170]}))),
        (
            "grip",
            legacy(
                &json!({"itemgrip_right": {"position": {"0.0": [0, 0, 0], "1.0": [1, 2, 3]}, "scale": {"0.0": [1, 1, 1], "1.0": [2, 1, 1]}}}),
            ),
        ),
        ("smooth", arm(&json!({"0.0": smooth(0), "0.4": smooth(40), "1.0": smooth(-20)}))),
        ("wave", arm(&json!({"0.0": [0, "math.sin(q.anim_time * 360) * 20", 0]}))),
        ("wide", arm(&json!({"0.0": [0, 0, 0], "1.0": [90, 120, 60]}))),
        ("new_by_effects", by_effects),
    ];
    let special = special.into_iter().map(|(name, clip)| (name.to_owned(), clip));
    let plain =
        (0..29).map(|n| (format!("old_{n}"), arm(&json!({"0.0": [0, 0, 0], "1.0": [n, 12, -n]}))));
    let new = (0..5).map(|n| (format!("new_{n}"), swing()));
    format!("{:#}", json!({"animations": special.chain(plain).chain(new).collect::<Value>()}))
}

fn clips(text: &str) -> Vec<Clip> {
    ClipFile::read(text.as_bytes())
        .entries()
        .iter()
        .map(|entry| entry.clip().unwrap().clone())
        .collect()
}

fn check_same_poses(old: &str, new: &str) {
    for (old, new) in clips(old).iter().zip(&clips(new)) {
        assert_eq!(old.name(), new.name());
        for time in (0..=240_u8).filter_map(|step| Time::new(f32::from(step) / 240.0)) {
            let [before, after] = [old, new].map(|clip| {
                let pose = clip.sample(Moment::at(time), Version::default());
                [
                    Rig::of(Version::default()).local(Bone::RightArm, &pose),
                    Rig::of(Version::default()).grip(Side::Right, &pose),
                ]
            });
            // No entry of a rotation changes by more than its angle in radians.
            let is_same =
                |index: usize| before[index].abs_diff_eq(after[index], 0.1_f32.to_radians());
            assert!(is_same(0) && is_same(1), "{} at {time}", old.name());
        }
    }
}

fn top_of(driver: &Driver, row: &str) -> f32 {
    driver.rect(&format!("Convert {row}")).top()
}

#[test]
fn a_pack_is_ported_to_v2_and_back_with_the_same_motion() {
    let original = mixed_pack();
    let mut driver = Setup::default().start_with_text(&original);
    driver.run("Convert the whole pack");
    driver.click("Keys only");
    assert!(driver.shows("wide: 2 to 2 keys") && driver.shows("wide with its ghost"));
    assert!(top_of(&driver, "wide") < top_of(&driver, "smooth"));
    driver.click("Pause the comparison");
    assert!(driver.shows("Play the comparison"));
    driver.click("Keys only");
    driver.click("Fix as it looks now");
    driver.click("Convert 34 clips");
    driver.check_undo(1);

    let ported = driver.saved_text();
    check_same_poses(&original, &ported);
    let (before, after): (Value, _) =
        (serde_json::from_str(&original).unwrap(), driver.json(CLIPS));
    for clip in clips(&ported) {
        let [old, new] = [&before, &after].map(|file| &file["animations"][clip.name()]);
        assert!(Layout::V2.holds(&clip));
        if clip.name().starts_with("new_") {
            assert_eq!(old, new);
            continue;
        }
        assert_eq!((&old["sound_effects"], &old["mine"]), (&new["sound_effects"], &new["mine"]));
        assert_eq!(new["timeline"]["0.25"], "dual_handed;");
        assert_eq!(
            (fixed_speed(&clip), Timing::of(&clip, None, 1.0).rate_at(Time::ZERO)),
            (Some(5.5), 5.5)
        );
    }

    driver.run("Convert the whole pack");
    driver.click("Convert 40 clips");
    let back = driver.saved_text();
    check_same_poses(&ported, &back);
    assert!(clips(&back).iter().all(|clip| Layout::Legacy.holds(clip)));
}

#[test]
fn only_the_ticked_clips_are_converted() {
    let mut driver = Setup::default().start_with_text(&mixed_pack());
    driver.run("Convert the whole pack");
    driver.click("Sort by clip");
    driver.click("All clips");
    driver.click("Convert grip");
    driver.click("Convert old_1");
    driver.click("Convert 2 clips");
    let mut converted = clips(&driver.saved_text());
    converted.retain(|clip| Layout::V2.holds(clip) && !clip.name().starts_with("new_"));
    assert!(converted.iter().map(Clip::name).eq(["grip", "old_1"]));
    assert_eq!(fixed_speed(&converted[0]), None);
}

#[test]
fn a_clip_that_cannot_meet_the_tolerance_is_named_and_not_ticked() {
    let frantic = json!({"0.0": [0, "math.sin(q.anim_time * 400000) * 80", 0]});
    let mut clip = arm(&frantic);
    clip["animation_length"] = json!(0.02);
    let mut driver = Driver::on(&clip);
    driver.click("Convert…");
    assert!(driver.shows("1 clip cannot meet the tolerance") && driver.shows("° at 0.0"));
    driver.key(Key::Enter);
    assert_eq!(driver.session().document().position(), 0);
}

#[test]
fn hidden_added_keys_cannot_be_picked_and_follow_the_authors_keys() {
    let mut driver = Driver::on(&arm(&json!({"0.0": [0, 0, 0], "1.0": [50, 60, 20]})));
    driver.click("Convert…");
    driver.click("Convert 1 clip");
    let converted = driver.saved_arm();
    let added: f64 = times(&converted["rotation"])[2].parse().unwrap();
    driver.click_at(driver.at("right_arm", added), NONE);
    assert_eq!(driver.session().selection().len(), 1);
    driver.key(Key::L);
    assert_eq!(driver.playhead(), 1.0);
    driver.run("Hide added keys");
    driver.click_at(driver.at("right_arm", added), NONE);
    assert!(driver.session().selection().is_empty());

    driver.drag(driver.at("right_arm", 1.0), driver.at("right_arm", 0.5), NONE);
    let moved = driver.saved_arm();
    assert_eq!(times(&moved["rotation"]).len(), times(&converted["rotation"]).len());
    assert_eq!(times(&moved["rotation"]).last(), Some(&"0.5"));
    driver.check_undo(2);
}
