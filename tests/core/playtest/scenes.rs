//! Scene files, and the samples.

use std::path::Path;

use super::*;

fn sample(name: &str) -> Play {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/playtest/samples");
    let scene = Scene::open(&folder.join(format!("{name}.scene.json"))).unwrap();
    let mut setup = Setup::new(scene, Arc::new(Stack::new([], Version::default())));
    setup.folder = folder;
    Play::of(&setup, tempfile::tempdir().unwrap())
}

impl Play {
    fn position(&self, id: &str) -> glam::Vec3 {
        self.snapshot.objects.iter().find(|object| object.id == id).unwrap().position
    }
}

#[test]
fn the_sword_hits_and_pushes_crates_and_can_be_thrown() {
    let mut play = sample("sword");
    let stacked = play.pass(1.0).position("crate_3");
    assert!(play.lines.is_empty() && stacked.distance(glam::vec3(0.0, 1.35, 1.5)) < 0.02);
    play.hold(&["primaryFire"], 0.1).pass(2.0);
    assert!(play.said(Tone::Print).iter().any(|line| line.starts_with("The blade hit crate")));
    assert!(play.position("crate_3").distance(stacked) > 0.3);

    play.lua("gameObject.setHeading(math.pi)").hold(&["secondaryFire"], 0.1).pass(3.0);
    let flown = play.position("sword");
    assert!(flown.z < -3.0 && flown.y < 0.2, "{flown}");
    assert!(play.hold(&["interact"], 0.1).position("sword").length() < 1.5);
}

#[test]
fn the_other_samples_walk_with_nothing_to_complain_of() {
    for name in ["locomotion", "arms"] {
        let mut play = sample(name);
        play.hold(&["moveForward", "primaryFire", "interact", "jump"], 1.0);
        // The arms print each clip that they play.
        let complains = play.lines.iter().any(|it| name != "arms" || it.tone != Tone::Print);
        assert!(play.position("player").z > 1.0 && !complains, "{name}");
    }
}

#[test]
fn a_scene_of_version_1_opens_whole() {
    let text = include_str!("../../formats/scene-1.json");
    let written: Value = serde_json::from_str(&Scene::parse(text).unwrap().to_text()).unwrap();
    assert_eq!(written, serde_json::from_str::<Value>(text).unwrap());
}

#[test]
fn a_scene_that_cannot_run_says_why() {
    for (objects, cause) in [
        (json!([{"id": "a"}, {"id": "a"}]), "the object `a` needs an id of its own"),
        (
            json!([{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}]),
            "the object `a` has parents that form a ring",
        ),
        (
            json!([{"id": "a", "script": "notes.txt"}]),
            "the object `a` needs a script whose name ends in .lua",
        ),
        (
            json!([{"id": "a", "scale": [1, 0, 1]}]),
            "the object `a` needs a scale from 0.0001 to 1,000",
        ),
    ] {
        assert_eq!(
            Scene::parse(&json!({"haymaker_scene": 1, "objects": objects}).to_string())
                .unwrap_err(),
            cause
        );
    }
    assert!(Scene::parse(r#"{"haymaker_scene": 2}"#).unwrap_err().contains("a later Haymaker"));
}
