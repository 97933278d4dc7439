//! Files of other tools.

use haymaker_core::Version;
use haymaker_core::bake::Layout;
use haymaker_core::clip::{Clip, ClipFile, Moment};
use haymaker_core::edit::Document;
use haymaker_core::import::{Adjustment, Import, ImportError};
use haymaker_core::pack::Pack;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::Bone;
use serde_json::{Value, json};

use crate::corpus;
use crate::support::*;

/// As it is after saving and opening again.
fn imported(import: &Import, layout: Layout, adjustments: &[Adjustment], spare: &[Bone]) -> Pack {
    let (mut document, mut options) =
        (Document::new(Pack::new("a"), Version::default()), import.options(layout));
    options.adjustments = adjustments.iter().copied().collect();
    options.bones.extend(import.bones().into_iter().map(str::to_owned).zip(spare.iter().copied()));
    document.edit("Import", |edit| import.add_to(edit, &options)).unwrap();
    let pack = pack_of(&[(CLIPS, &clip_text(document.pack()))]);
    assert!(
        pack.entries()
            .map(|(_, it)| it.clip())
            .eq(document.pack().entries().map(|(_, it)| it.clip()))
    );
    pack
}

fn one(
    version: &str,
    mode: &str,
    keys: &[Value],
    layout: Layout,
    adjustments: &[Adjustment],
) -> Clip {
    let animation = json!({"name": "a", "loop": mode, "length": 1, "bones": {"right_arm": keys}});
    let text = json!({"meta": {"format_version": version}, "animations": [animation]}).to_string();
    let pack = imported(&Import::read(&text.as_bytes().into()).unwrap(), layout, adjustments, &[]);
    pack.find("a").unwrap().1.clip().unwrap().clone()
}

fn turn(seconds: f32, x: impl Into<Value>, kind: &str) -> Value {
    json!({"channel": "rotation", "time": seconds, "interpolation": kind, "x": x.into(), "y": "", "z": 0})
}

fn x(clip: &Clip, seconds: f32) -> f32 {
    clip.sample_track(ROTATION, Moment::at(time(seconds)), Version::default()).x
}

#[test]
fn an_expression_has_the_sign_of_its_version_and_mirrors_back_exactly() {
    let keys = [turn(0.0, "5 - math.sin(q.anim_time*90)*2", "linear")];
    let [old, new] = ["4.10", "5.0"].map(|version| one(version, "once", &keys, Layout::V2, &[]));
    assert_eq!((x(&old, 1.0), x(&new, 1.0)), (3.0, -3.0));
    let vector = haymaker_core::clip::Vector::new(
        [0, 1, 2].map(|_| new.track(ROTATION).keys().next().unwrap().value().axes()[0].clone()),
    );
    assert_eq!(vector.mirrored(ROTATION.channel).mirrored(ROTATION.channel), vector);
}

#[test]
fn smooth_keys_wrap_in_a_loop_and_bulge_between_equal_values() {
    let keys = [(0.0, 0), (0.25, 10), (0.5, 40), (1.0, 0)]
        .map(|(seconds, x)| turn(seconds, x, "catmullrom"));
    for (mode, values) in [("once", [3.125, 28.125, 21.875]), ("loop", [0.625, 28.125, 21.25])] {
        let clip = one("4.10", mode, &keys, Layout::V2, &[]);
        assert!(
            [0.125, 0.375, 0.75]
                .iter()
                .zip(values)
                .all(|(&at, value)| (x(&clip, at) - value).abs() <= 0.1),
            "{mode}"
        );
        assert_eq!((clip.track(ROTATION).len(), clip.has_source(ROTATION)), (4, mode == "loop"));
    }
    let keys = [(0.0, 0), (0.25, 40), (0.5, 40), (1.0, 0)]
        .map(|(seconds, x)| turn(seconds, x, "catmullrom"));
    assert!(
        (x(&one("4.10", "once", &keys, Layout::V2, &[Adjustment::Bulge]), 0.375) - 45.0).abs()
            <= 0.1
    );
}

#[test]
fn a_long_way_round_is_kept_on_request_and_close_keys_are_never_merged() {
    let keys = [turn(0.0, 0, "linear"), turn(1.0, 300, "linear")];
    let middles = [&[][..], &[Adjustment::LongWay]]
        .map(|it| x(&one("4.10", "once", &keys, Layout::Legacy, it), 0.25));
    assert_eq!(middles, [-15.0, 75.0]);
    let keys = [0.123, 0.131, 0.777].map(|seconds| turn(seconds, seconds, "linear"));
    let clip = one("4.10", "once", &keys, Layout::V2, &[Adjustment::Frames]);
    assert!(clip.track(ROTATION).keys().map(|key| key.time().seconds()).eq([0.123, 0.131, 0.777]));
}

#[test]
fn what_cannot_be_imported_is_named() {
    let error = |text: &str| Import::read(&text.as_bytes().into()).unwrap_err();
    assert_eq!(
        [error("<lz>x"), error(r#"{"animations": []}"#)],
        [ImportError::Compressed, ImportError::Empty]
    );
    assert!(error("{\n\"a\" 1}").to_string().contains("2:5"));
}

#[test]
fn a_real_project_gives_the_poses_of_its_own_export() {
    let Some(root) = corpus::path("punchy/hyperpunchy-2.5") else { return };
    let import = Import::open(&root.join("assets/.trash/punchy-player.geo.bbmodel")).unwrap();
    let (ours, (theirs, _)) =
        (imported(&import, Layout::Legacy, &[Adjustment::Frames], &[]), Pack::open(&root).unwrap());
    let are_alike = |a: &Clip, b: &Clip| {
        (0..=(b.length().seconds() * 240.0) as u32).all(|step| {
            let poses = [a, b]
                .map(|clip| clip.sample(Moment::at(time(step as f32 / 240.0)), Version::default()));
            Bone::ALL.iter().all(|&bone| {
                Rig::of(Version::default())
                    .local(bone, &poses[0])
                    .abs_diff_eq(Rig::of(Version::default()).local(bone, &poses[1]), 0.0017)
            })
        })
    };
    let pairs = theirs.loaded().filter_map(|(_, it)| {
        Some((it.name(), are_alike(ours.find(it.name())?.1.clip()?, it.clip()?)))
    });
    let (same, mut others): (Vec<_>, Vec<_>) = pairs.partition(|(_, is_alike)| *is_alike);
    others.sort_unstable();
    let known = [
        "sword_inspect_test",
        "use_bow_left",
        "use_bow_right",
        "use_crossbow_left",
        "use_crossbow_right",
        "use_crossbow_shot",
        "wake_up",
    ];
    assert!(others.iter().all(|(name, _)| known.contains(name)), "{others:?}");
    assert!(same.len() >= 76 && ours.loaded().count() == 98);
}

#[test]
fn every_real_file_imports_or_has_no_animations() {
    let Some(root) = corpus::path("bedrock") else { return };
    let files = walkdir::WalkDir::new(root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.file_type().is_file());
    let (mut clips, mut refused) = (0, Vec::new());
    for file in files {
        match Import::open(file.path()) {
            Ok(import) => {
                let pack =
                    imported(&import, Layout::V2, Adjustment::ALL, &[Bone::RightArm, Bone::Body]);
                assert!(
                    ClipFile::read(clip_text(&pack).as_bytes())
                        .entries()
                        .iter()
                        .all(|it| it.error().is_none())
                );
                clips += pack.loaded().count();
            }
            Err(error) => refused.push(error),
        }
    }
    assert_eq!(clips, 187 + 43);
    assert!(refused.iter().all(|error| *error == ImportError::Empty));
}
