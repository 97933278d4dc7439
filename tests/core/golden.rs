//! Expected results from a separate implementation; `tests/golden/README.md` describes them.

use std::collections::BTreeMap;

use haymaker_core::check::check;
use haymaker_core::clip::{Clip, ClipFile, Lane, LoopMode, Vector};
use haymaker_core::problem::{Code, Severity};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Side, TrackId};
use haymaker_core::stack::Stack;
use haymaker_core::{Time, Version};
use serde_json::{Value, json};

use crate::support::{CLIPS, pack_of, time};

fn cases(text: &str, count: usize) -> (Vec<Value>, f64) {
    let mut golden: Value = serde_json::from_str(text).unwrap();
    let cases: Vec<Value> = serde_json::from_value(golden["cases"].take()).unwrap();
    assert_eq!(cases.len(), count);
    (cases, golden["tolerance"].as_f64().unwrap())
}

fn is_near(found: &Value, expected: &Value, tolerance: f64) -> bool {
    match (found, expected) {
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= tolerance
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_near(a, b, tolerance))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| is_near(a, b, tolerance)))
        }
        _ => found == expected,
    }
}

#[test]
fn every_pose_matches() {
    let (cases, tolerance) = cases(include_str!("../golden/poses.json"), 75);
    for case in cases {
        let pack = pack_of(&[(CLIPS, &case["file"].to_string())]);
        let name = case["clip"].as_str().unwrap();
        let clip = pack.find(name).unwrap().1.clip().unwrap();
        for version in case["versions"].as_array().unwrap() {
            let version = Version::named(version.as_str().unwrap()).unwrap();
            for sample in case["samples"].as_array().unwrap() {
                let elapsed = time(sample["time"].as_f64().unwrap() as f32);
                let pose = clip.sample(clip.moment_after(elapsed), version);
                for (bone, expected) in sample["bones"].as_object().unwrap() {
                    let bone = Bone::named(bone).unwrap();
                    let rig = Rig::of(Version::default());
                    let mut found =
                        json!({"local": rig.local(bone, &pose), "model": rig.model(bone, &pose)});
                    if let Some(side) = Side::BOTH.into_iter().find(|side| side.grip() == bone) {
                        found["grip"] = json!(Rig::of(Version::default()).grip(side, &pose));
                    }
                    assert!(
                        is_near(&found, expected, tolerance),
                        "{name} {version} {elapsed} {bone:?}"
                    );
                }
            }
        }
    }
}

fn describe(clip: &Clip) -> Value {
    let markers = |lane| -> Vec<_> {
        clip.markers(lane)
            .iter()
            .map(|marker| json!([marker.time.seconds(), marker.text]))
            .collect()
    };
    let mut keys = json!({});
    for id in TrackId::all().filter(|&id| !clip.track(id).is_empty()) {
        let described = clip.track(id).keys().map(|key| {
            let numbers = |vector: &Vector| json!(vector.evaluate(key.time().seconds()));
            let mode = clip.mode_at(id.bone, key.time()).word();
            let mut found =
                json!({"time": key.time().seconds(), "mode": mode, "value": numbers(key.value())});
            if id.channel.name() == "rotation" {
                (found["pre"], found["post"]) = (numbers(key.pre()), numbers(key.post()));
            }
            found
        });
        keys[id.bone.name()][id.channel.name()] = described.collect();
    }
    let mode = match clip.loop_mode() {
        LoopMode::Once => "once",
        LoopMode::Loop => "loop",
        LoopMode::Hold => "hold",
    };
    json!({
        "length": clip.length().seconds(), "loop": mode, "effects": clip.effects(),
        "timeline": markers(Lane::Events), "sounds": markers(Lane::Sounds), "keys": keys,
    })
}

#[test]
fn every_file_loads_as_in_the_game_and_its_mistakes_are_reported() {
    let (cases, tolerance) = cases(include_str!("../golden/loading.json"), 62);
    for case in cases {
        let (name, text) = (&case["name"], case["text"].as_str().unwrap());
        let pack = pack_of(&[(CLIPS, text)]);
        let clips: BTreeMap<_, _> = pack
            .loaded()
            .map(|(_, entry)| (entry.name(), describe(entry.clip().unwrap())))
            .collect();
        assert!(is_near(&json!(clips), &case["clips"], tolerance), "{name}: {clips:?}");

        let dropped: BTreeMap<_, _> = pack
            .entries()
            .filter_map(|(_, entry)| Some((entry.name(), entry.error()?.code.name())))
            .collect();
        assert_eq!(json!(dropped), case["dropped"], "{name}");
        let problems = pack.problems();
        let file_error =
            problems.iter().find(|found| found.clip.is_none() && found.problem.is_error());
        assert_eq!(
            json!(file_error.map(|found| found.problem.code.name())),
            case["file_error"],
            "{name}"
        );
        if case["outcome"] != "fine" {
            let found = check(&Stack::new([pack.clone()], Version::default()), 0);
            // What every one of these small packs lacks does not count.
            let is_about_the_case = |code| code != Code::NoPackMeta && code != Code::TooFast;
            let mut codes =
                found.iter().map(|it| it.problem.code).filter(|it| it.severity() != Severity::Note);
            assert!(codes.any(is_about_the_case), "{name} passes without a word");
        }
        assert_eq!(*ClipFile::read(text.as_bytes()).to_bytes(), *text.as_bytes(), "{name}");
    }
}

#[test]
fn sampling_allocates_nothing() {
    let (cases, _) = cases(include_str!("../golden/poses.json"), 75);
    for case in cases {
        let pack = pack_of(&[(CLIPS, &case["file"].to_string())]);
        let clip = pack.loaded().next().unwrap().1.clip().unwrap();
        let (rig, version) = (Rig::of(Version::default()), Version::named("3.1").unwrap());
        let counted = allocation_counter::measure(|| {
            for step in 0..50 {
                let moment = clip.moment_after(Time::rounded(f64::from(step) * 0.03).unwrap());
                std::hint::black_box(rig.model(Bone::GripRight, &clip.sample(moment, version)));
            }
        });
        assert_eq!(counted.count_total, 0, "{}", case["clip"]);
    }
}
