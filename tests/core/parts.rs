//! An item's model parts: what they play, editing their files, and the checks.

use std::path::Path;

use glam::{Vec3, vec3};
use haymaker_core::Version;
use haymaker_core::check::{Finding, check};
use haymaker_core::clip::{ClipId, Moment};
use haymaker_core::edit::{Document, EditError, Retime, Transaction};
use haymaker_core::export::{Export, Request};
use haymaker_core::import::ModelImport;
use haymaker_core::look::{Library, Look, Resources};
use haymaker_core::pack::{Pack, PackPath};
use haymaker_core::playback::{Cast, Frame, Take};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Side};
use haymaker_core::stack::Stack;
use serde_json::Value;

use crate::support::*;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests");
const DEFINITION: &str = "assets/minecraft/punchy/model_parts_items/definitions/stick.json";
const GEOMETRY: &str = "assets/minecraft/punchy/model_parts_items/geo/stick.geo.json";
const ITEM_CLIPS: &str =
    "assets/minecraft/punchy/model_parts_items/animations/stick.animation.json";

/// A code, and the file, the text and what takes its place to bring it about.
pub(crate) const CODE_CASES: [(&str, &str, &str, &str); 9] = [
    ("missing_model_file", DEFINITION, "geo/stick.geo", "geo/stik.geo"),
    ("bad_geometry", GEOMETRY, "minecraft:geometry", "geometry"),
    ("missing_item_clip", DEFINITION, r#""name": "turn""#, r#""name": "trun""#),
    ("bad_strip", DEFINITION, r#""frames": 2"#, r#""frames": 3"#),
    (
        "item_in_two_models",
        "assets/minecraft/punchy/model_parts_items/definitions/twin.json",
        "",
        "",
    ),
    ("unknown_part", DEFINITION, r#""wheel": 50"#, r#""weel": 50"#),
    ("unknown_part", ITEM_CLIPS, r#""wheel""#, r#""weel""#),
    (
        "particle_token",
        ITEM_CLIPS,
        r#""loop": true"#,
        r#""loop": true, "timeline": {"0": "particle(type=a,bone=b)"}"#,
    ),
    ("item_molang", ITEM_CLIPS, "360", r#""math.pow(q.anim_time, 2)""#),
];

fn pinwheel() -> Pack {
    Pack::open(&Path::new(TESTS).join("pinwheel")).unwrap().0
}

fn path(text: &str) -> PackPath {
    PackPath::new(text).unwrap()
}

fn text(pack: &Pack, file: &str) -> String {
    String::from_utf8(pack.content(&path(file)).unwrap().read().unwrap().to_vec()).unwrap()
}

fn value(pack: &Pack, file: &str) -> Value {
    serde_json::from_str(&text(pack, file)).unwrap()
}

fn id(pack: &Pack, name: &str) -> ClipId {
    pack.find_any(name).unwrap().1.id()
}

fn findings(pack: &Pack) -> Vec<Finding> {
    check(&Stack::new([pack.clone()], Version::default()), 0)
}

/// The pack after an edit, which one undo has to take back to the byte.
fn edited<T>(edit: impl FnOnce(&mut Transaction<'_>) -> Result<T, EditError>) -> Pack {
    let mut document = Document::new(pinwheel(), Version::default());
    document.edit("Edit", edit).unwrap();
    let after = document.pack().clone();
    document.go_to(0);
    assert!(document.pack().changes_since(&pinwheel()).unwrap().is_empty());
    after
}

/// What the right hand holds at a time of a clip, or with none of its idle.
fn held(pack: &Pack, clip: Option<&str>, seconds: f32) -> (Frame, Look) {
    let stack = Stack::new([pack.clone()], Version::default());
    let clip = clip.map(|name| pack.clip(id(pack, name)).unwrap());
    let cast =
        clip.map_or_else(|| Cast::holding(Some(stack.item("stick"))), |it| stack.cast_for(it));
    let staging = stack.stage(cast, clip, Rig::of(Version::default()));
    let frame = match clip {
        Some(clip) => Take::new(clip, &staging).frame(Moment::at(time(seconds))),
        None => Frame::at_rest(&staging).with_parts_after(seconds.into()),
    };
    let parts = Library::new(&[Resources::of(pack)]).parts(&frame, Side::Right).unwrap();
    (frame, parts.by_itself().look())
}

/// In pixels, with X as Blockbench shows it.
fn pivot(look: &Look, bone: &str) -> Vec3 {
    (look.pivots.iter().find(|it| it.0 == Bone::part(bone)).unwrap().1.w_axis.truncate() * 16.0)
        .round()
}

#[test]
fn the_idle_plays_at_rest_and_an_actions_clip_along_with_the_arms() {
    let pack = pinwheel();
    assert_eq!(pivot(&held(&pack, None, 0.0).1, "tip"), vec3(-3.0, 12.0, 0.0));
    assert_eq!(pivot(&held(&pack, None, 2.5).1, "tip"), vec3(0.0, 9.0, 0.0));
    let [(of_arms, with_arms), (of_parts, alone)] =
        ["poke_right", "pop"].map(|it| held(&pack, Some(it), 0.5));
    assert_eq!([&with_arms, &alone].map(|it| pivot(it, "wheel")), [vec3(0.0, 14.0, 0.0); 2]);
    assert_eq!([&of_arms, &of_parts].map(|it| it.pose()[ROTATION].x), [-20.0; 2]);
}

#[test]
fn a_part_has_its_ancestors_texture_and_its_own_strip_and_glow() {
    let seen = |seconds, bone| {
        let look = held(&pinwheel(), None, seconds).1;
        let mesh = &look.parts.iter().find(|it| it.bone == Some(Bone::part(bone))).unwrap().mesh;
        (mesh.image().rgba()[..3].to_vec(), mesh.quads()[0].glow)
    };
    assert_eq!(
        [0.0, 0.5, 1.0].map(|it| seen(it, "wheel")),
        [[255, 0, 0], [0, 0, 255], [255, 0, 0]].map(|it| (it.to_vec(), 0.5))
    );
    assert_eq!(seen(0.5, "tip"), (vec![255, 0, 0], 0.0));
    assert_eq!(seen(0.0, "stick").0, [0x8a, 0x5a, 0x2b]);
}

#[test]
fn an_emitter_follows_its_part() {
    let stack = Stack::new([pinwheel()], Version::default());
    let emitters = stack.emitters(&stack.item("stick"));
    let [centre, reach] = held(&pinwheel(), Some("pop"), 1.0)
        .1
        .emitter_box(&emitters[0], glam::Mat4::IDENTITY)
        .unwrap();
    assert!(centre.abs_diff_eq(Vec3::Y, 1e-5) && reach == Vec3::splat(0.1), "{centre} {reach}");
}

#[test]
fn a_cue_moves_with_the_keys_and_the_other_hand_gets_its_own() {
    let pack = edited(|edit| {
        let poke = id(edit.pack(), "poke_right");
        edit.mirror_clip(poke)?;
        edit.retime(poke, &keys(ROTATION, &[0.5]), Retime::shift(0.25))
    });
    let times = ["poke_right", "poke_left"]
        .map(|clip| Vec::from_iter(pack.cues(clip).iter().map(|it| it.time)));
    assert_eq!(times, [[time(0.75)]; 2]);
}

#[test]
fn names_are_followed_through_a_definitions_files() {
    let pack = edited(|edit| edit.rename_clip(id(edit.pack(), "turn"), "whirl"));
    assert_eq!(value(&pack, DEFINITION)["modelPartsAnimation"][0]["name"], "whirl");
    let pack = edited(|edit| edit.rename_model(&path(DEFINITION), "Mill"));
    assert!(pack.paths().all(|it| !it.file_name().contains("stick")) && findings(&pack).is_empty());
    assert_eq!(pivot(&held(&pack, None, 0.5).1, "tip"), vec3(0.0, 9.0, 0.0));
    let pack = edited(|edit| {
        edit.delete_model(&path(DEFINITION));
        Ok(())
    });
    assert!(pack.paths().all(|it| !it.as_str().contains("model_parts")));
}

#[test]
fn an_exported_item_clip_takes_all_the_files_of_its_model() {
    let (root, mut request) = (tempfile::tempdir().unwrap(), Request::default());
    request.clip = Some("turn".into());
    Export::plan(&pinwheel(), &request, root.path()).unwrap().write(&writer()).unwrap();
    let (source, (exported, _)) = (pinwheel(), Pack::open(root.path()).unwrap());
    let of_model = Vec::from_iter(source.paths().filter(|it| it.as_str().contains("model_parts")));
    let bytes = |pack: &Pack, it| pack.content(it).unwrap().read().unwrap();
    assert!(
        of_model.len() == 5
            && of_model.into_iter().all(|it| bytes(&source, it) == bytes(&exported, it))
    );
    assert!(exported.entries().next().is_none());
}

#[test]
fn another_model_for_an_item_keeps_its_clips() {
    let model = ModelImport::open(&Path::new(TESTS).join("pinwheel.bbmodel")).unwrap();
    let pack = edited(|edit| model.add_to(edit, "stick"));
    assert_eq!(text(&pack, ITEM_CLIPS), text(&pinwheel(), ITEM_CLIPS));
    let look = held(&pack, Some("pop"), 1.0).1;
    assert_eq!((look.pivots.len(), pivot(&look, "wheel")), (2, vec3(0.0, 16.0, 0.0)));
}

#[test]
fn each_fault_is_found_and_its_fix_mends_it() {
    assert!(findings(&pinwheel()).is_empty(), "{:?}", findings(&pinwheel()));
    for (code, file, old, new) in CODE_CASES {
        let pack = edited(|edit| {
            let before = text(edit.pack(), if old.is_empty() { DEFINITION } else { file });
            edit.set_content(&path(file), Some(before.replacen(old, new, 1).into_bytes().into()));
            Ok(())
        });
        let is_it = |it: &Finding| it.problem.code.name() == code;
        let found = findings(&pack).into_iter().find(is_it).unwrap_or_else(|| panic!("{code}"));
        let Some(fix) = found.fixes.first() else {
            assert!(matches!(code, "bad_geometry" | "item_in_two_models"), "{code}");
            continue;
        };
        let fixed = found.fixed(&pack, fix, Version::default()).unwrap();
        assert!(!findings(&fixed).iter().any(is_it), "{code}");
    }
}
