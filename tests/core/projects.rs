//! To Blender's and Blockbench's files, and back.

use std::path::Path;

use glam::{Quat, Vec3};
use haymaker_core::bake::Layout;
use haymaker_core::clip::{Clip, Lane, LoopMode, Moment};
use haymaker_core::edit::Document;
use haymaker_core::import::{Import, Replaced};
use haymaker_core::look::{Library, Skin};
use haymaker_core::pack::Pack;
use haymaker_core::project::{Project, ProjectKind};
use haymaker_core::rig::{ArmModel, Rig};
use haymaker_core::skeleton::{Bone, Channel, Side};
use haymaker_core::stack::Stack;
use haymaker_core::{Progress, Version};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::corpus;
use crate::support::*;

fn bytes_of(clips: Vec<Clip>, kind: ProjectKind) -> Vec<u8> {
    let stack = Stack::new([], Version::default());
    let project = Project::new(
        clips,
        Some(&stack.item("iron_sword")),
        &stack,
        (&Library::default(), &Skin::stand_in(ArmModel::Classic)),
    );
    project.encode(kind, &Progress::default()).unwrap()
}

fn opened(name: &str, bytes: &[u8]) -> Result<Import, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Import::open(&folder.path().join(name)).map_err(|it| it.to_string())
}

fn sent(clips: Vec<Clip>, kind: ProjectKind) -> Import {
    opened(&format!("a.{}", kind.extension()), &bytes_of(clips, kind)).unwrap()
}

fn as_new(import: &Import, layout: Layout, bones: &[(&str, Bone)]) -> Pack {
    let (mut document, mut options) =
        (Document::new(Pack::new("a"), Version::default()), import.options(layout));
    options.bones.extend(bones.iter().map(|&(name, bone)| (name.to_owned(), bone)));
    document.edit("Import", |edit| import.add_to(edit, &options)).unwrap();
    pack_of(&[(CLIPS, &clip_text(document.pack()))])
}

fn onto(import: &Import, pack: &Pack, since: Option<&Pack>) -> (Pack, Replaced) {
    let mut document = Document::new(pack.clone(), Version::default());
    let replaced = document
        .edit("Import", |edit| import.replace_in(edit, &import.options(Layout::V2), since))
        .unwrap();
    (document.pack().clone(), replaced)
}

fn clip<'a>(pack: &'a Pack, name: &str) -> &'a Clip {
    pack.find(name).unwrap().1.clip().unwrap()
}

/// The largest angle and distance between the bones of two clips, apart from the moments of a jump.
fn gap(old: &Clip, new: &Clip) -> (f32, f32) {
    let (rig, mut gap) = (Rig::of(Version::default()), (0.0_f32, 0.0_f32));
    let is_clear = |seconds: &f32| {
        old.track_ids().all(|id| {
            old.played(id).range(time(seconds - 0.001)..time(seconds + 0.001)).next().is_none()
        })
    };
    for seconds in (0..200_u8)
        .map(|nth| old.length().seconds() * (f32::from(nth) + 0.37) / 200.0)
        .filter(is_clear)
    {
        let poses = [old, new].map(|it| it.sample(Moment::at(time(seconds)), Version::default()));
        for bone in Bone::ALL.into_iter().filter(|it| it.is_drawn()) {
            let [(size, a, from), (_, b, to)] = poses.each_ref().map(|pose| {
                bone.side()
                    .filter(|_| bone.is_grip())
                    .map_or_else(|| rig.local(bone, pose), |side| rig.grip(side, pose))
                    .to_scale_rotation_translation()
            });
            let angle = 2.0 * (a - b * a.dot(b).signum()).length().to_degrees();
            gap = (
                gap.0.max(if size.abs().min_element() > 0.05 { angle } else { 0.0 }),
                gap.1.max(from.distance(to)),
            );
        }
    }
    gap
}

#[track_caller]
fn check_same(old: &Clip, new: &Clip) {
    let (angle, distance) = gap(old, new);
    assert!(angle <= 0.1 && distance <= 0.01, "{}: {angle}° and {distance}", old.name());
}

fn swing(is_v2: bool, turn: f32) -> Value {
    let tokens = if is_v2 { "use_keyframes_v2;anim_speed_2" } else { "anim_speed_2" };
    json!({"animation_length": 0.6, "loop": "hold_on_last_frame", "timeline": {"0": tokens}, "sound_effects": {"0.3": "load_bow"}, "bones": {
        "right_arm": {"rotation": {"0": [0, 0, 0], "0.123": [-40, 20, turn], "0.6": [0, 0, 0]}, "position": {"0": [0, 0, 0], "0.6": [3, -2, 1]}},
        "itemgrip_right": {"rotation": {"0": [0, 0, 0], "0.6": [if is_v2 { 720 } else { 170 }, 0, 0]}, "scale": {"0": [1, 1, 1], "0.6": [2, 1, 0.5]}},
        "item_left": {"position": [1, 2, 3]}}})
}

fn pack_with(clip: &Value) -> Pack {
    pack_of(&[(CLIPS, &file_with(&clip.to_string()))])
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_motion_comes_back_from_either_file(
        is_v2: bool,
        keys in prop::collection::vec(([-120_i16..120, -120_i16..120, -120_i16..120], any::<bool>()), 12),
        is_loop: bool,
    ) {
        let mut bones = json!({});
        for (keys, bone) in keys.chunks(3).zip(["camera", "body", "left_arm", "itemgrip_left"]) {
            for ((value, is_smooth), at) in keys.iter().zip(["0", "0.37", "1"]) {
                let mode = if *is_smooth { "catmullrom" } else { "linear" };
                bones[bone]["rotation"][at] = json!({"post": value, "lerp_mode": mode});
                bones[bone]["position"][at] = json!(value.map(|it| it / 20));
            }
        }
        let pack = pack_with(&json!({"animation_length": 1, "loop": is_loop, "timeline": {"0": if is_v2 { "use_keyframes_v2" } else { "" }}, "bones": bones}));
        for kind in ProjectKind::ALL {
            let import = sent(vec![clip(&pack, "a").clone()], kind);
            prop_assert_eq!(onto(&import, &pack, None).1.same, ["a"]);
            if kind == ProjectKind::Blender {
                [Layout::V2, Layout::Legacy].into_iter().for_each(|it| check_same(clip(&pack, "a"), clip(&as_new(&import, it, &[]), "a")));
            }
        }
    }
}

#[test]
fn a_model_comes_in_as_few_keys_with_its_whole_turns() {
    let pack = pack_with(&swing(true, 10.0));
    let back = as_new(&sent(vec![clip(&pack, "a").clone()], ProjectKind::Blender), Layout::V2, &[]);
    let (spin, new) = (Bone::GripRight.track(Channel::Rotation), clip(&back, "a"));
    check_same(clip(&pack, "a"), new);
    assert!(
        new.sample_track(spin, Moment::at(time(0.6)), Version::default())
            .abs_diff_eq(Vec3::X * 720.0, 0.01)
    );
    assert!(new.key_count() <= 12 && !new.has_keys(Bone::LeftArm), "{}", clip_text(&back));
}

#[test]
fn onto_a_clip_only_the_motion_is_replaced_and_its_copy_follows() {
    for (kind, is_v2) in ProjectKind::ALL.into_iter().flat_map(|kind| [(kind, true), (kind, false)])
    {
        let mut bench = Bench::of(&swing(is_v2, 10.0));
        let copy = bench.mirror();
        let (old, mut edited) = (bench.0.pack(), swing(is_v2, 50.0));
        edited["loop"] = false.into();
        edited["sound_effects"] = json!({});
        let edited = clip_named(bench.clip().name(), &edited.to_string());
        let import = sent(vec![edited.clone(), old.clip(copy).unwrap().clone()], kind);
        let (new, replaced) = onto(&import, old, None);
        let now = new.clip(bench.1).unwrap();
        let (angle, distance) = gap(&edited, now);
        // A legacy clip is converted on its way to Blockbench, and again on its way back.
        let trips = if kind == ProjectKind::Blockbench && !is_v2 { 2.0 } else { 1.0 };
        assert!(
            angle <= 0.1 * trips && distance <= 0.01 * trips,
            "{kind:?} {is_v2}: {angle} {distance}"
        );
        assert_eq!(
            (replaced.changed.len(), replaced.same.len(), now.loop_mode()),
            (1, 1, LoopMode::Hold)
        );
        assert!(Lane::BOTH.into_iter().all(|it| now.markers(it) == bench.clip().markers(it)));
        let kept = [Bone::GripRight, Bone::ItemLeft]
            .into_iter()
            .flat_map(Bone::tracks)
            .filter(|&id| now.has_track(id));
        assert!(kept.into_iter().all(|id| now.track(id) == bench.clip().track(id)));
        assert!(new.clip(copy) != old.clip(copy) && new.clip(copy).unwrap().original().is_some());
    }
}

#[test]
fn an_edit_made_here_survives_a_file_that_has_not_changed_that_clip() {
    let (then, now) = (pack_with(&swing(true, 10.0)), pack_with(&swing(true, 50.0)));
    let import = sent(vec![clip(&then, "a").clone()], ProjectKind::Blender);
    assert_eq!([None, Some(&then)].map(|since| onto(&import, &now, since).1.changed.len()), [1, 0]);
}

/// A hand with a prop in it, which both move for some seconds.
fn other_rig(seconds: f32, reach: [f32; 3], twirl: Quat) -> Import {
    use base64::Engine as _;
    let floats = [
        &[0.0, seconds, 0.3, 1.0, 0.4][..],
        &(Vec3::new(0.3, 1.0, 0.4) + Vec3::from(reach)).to_array(),
        &[0.0, 0.0, 0.0, 1.0],
        &twirl.to_array(),
    ]
    .concat();
    let data = base64::engine::general_purpose::STANDARD
        .encode(Vec::from_iter(floats.iter().flat_map(|it| it.to_le_bytes())));
    let accessor = |offset: u8, shape| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 2, "type": shape});
    let channel = |nth: u8, path| json!({"sampler": nth, "target": {"node": nth, "path": path}});
    let file = json!({"asset": {"version": "2.0"},
        "nodes": [{"name": "Hand.R", "translation": [0.3, 1.0, 0.4], "children": [1]}, {"name": "Prop"}],
        "buffers": [{"byteLength": 64, "uri": format!("data:application/octet-stream;base64,{data}")}],
        "bufferViews": [{"buffer": 0, "byteLength": 64}],
        "accessors": [accessor(0, "SCALAR"), accessor(8, "VEC3"), accessor(32, "VEC4")],
        "animations": [{"name": "a", "samplers": [{"input": 0, "output": 1}, {"input": 0, "output": 2}], "channels": [channel(0, "translation"), channel(1, "rotation")]}]});
    opened("a.gltf", file.to_string().as_bytes()).unwrap()
}

#[test]
fn another_rigs_hand_moves_the_fist_and_its_prop_turns_the_item() {
    let pack = as_new(
        &other_rig(1.0, [0.0, 0.2, 0.5], Quat::from_rotation_y(1.0)),
        Layout::V2,
        &[("Hand.R", Bone::RightArm), ("Prop", Bone::GripRight)],
    );
    let [start, end] =
        [0.0, 1.0].map(|it| clip(&pack, "a").sample(Moment::at(time(it)), Version::default()));
    let [start, end] = [&start, &end].map(|it| Rig::of(Version::default()).limb(Side::Right, it));
    assert!((end.fist() - start.fist()).abs_diff_eq(Vec3::new(0.0, 0.2, -0.5), 1e-3));
    let turn = (end.item() * start.item().inverse()).to_scale_rotation_translation().1;
    assert!(turn.angle_between(Quat::from_rotation_y(1.0)) < 0.005);
}

#[test]
fn a_clip_that_blenders_frames_have_cut_keeps_its_length_and_the_setting_is_named() {
    let (import, pack) =
        (other_rig(14.0 / 24.0, [0.0, 0.2, 0.0], Quat::IDENTITY), pack_with(&swing(true, 10.0)));
    let (new, replaced) = onto(&import, &pack, None);
    assert!(
        replaced.notes[0].contains("24 frames")
            && replaced.notes[0].contains("Sampling Animations")
    );
    assert_eq!(clip(&new, "a").length(), time(0.6));
}

#[test]
fn a_file_that_is_cut_short_or_too_large_is_refused_with_the_cause() {
    let bytes = bytes_of(vec![first_clip(&file_with("{}"))], ProjectKind::Blender);
    assert!(
        [6, 11, 100, bytes.len() - 1]
            .iter()
            .all(|&size| opened("a.glb", &bytes[..size]).unwrap_err().contains("cut short"))
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("a.glb")).unwrap().set_len(1 << 30).unwrap();
    assert!(
        Import::open(Path::new(&folder.path().join("a.glb")))
            .unwrap_err()
            .to_string()
            .contains("256 MB")
    );
}

#[test]
fn the_sword_clips_of_a_real_pack_survive_both_trips() {
    let Some(root) = corpus::path("punchy/hyperpunchy-2.5") else { return };
    let pack = Pack::open(&root).unwrap().0;
    let is_of_swords = |it: &&Clip| {
        it.name().contains("sword")
            || pack.bindings(it.name()).iter().any(|it| it.rule.target.name() == "SWORD")
    };
    let clips =
        Vec::from_iter(pack.loaded().filter_map(|(_, it)| it.clip()).filter(is_of_swords).cloned());
    assert!(clips.len() >= 10, "{}", clips.len());
    for kind in ProjectKind::ALL {
        let import = sent(clips.clone(), kind);
        let (after, replaced) = onto(&import, &pack, None);
        assert!(
            replaced.same.len() == clips.len() && after.changes_since(&pack).unwrap().is_empty(),
            "{kind:?}: {:?}",
            replaced.changed
        );
        let back = as_new(&import, Layout::V2, &[]);
        clips.iter().for_each(|old| check_same(old, clip(&back, old.name())));
    }
}

#[test]
fn a_channel_that_blender_has_not_changed_keeps_its_smooth_keys() {
    let smooth = |x| json!({"post": [x, 10, 0], "lerp_mode": "catmullrom"});
    let with_reach = |reach| {
        let arm = json!({"rotation": {"0": smooth(0), "0.4": smooth(40), "1": smooth(5)}, "scale": {"0.1": [1, 1, 1], "0.9": [reach, 1, 1]}});
        pack_with(
            &json!({"animation_length": 1, "timeline": {"0": "use_keyframes_v2"}, "bones": {"right_arm": arm}}),
        )
    };
    let (old, edited) = (with_reach(1), with_reach(2));
    let (new, _) = onto(&sent(vec![clip(&edited, "a").clone()], ProjectKind::Blender), &old, None);
    assert_eq!(clip(&new, "a").track(ROTATION), clip(&old, "a").track(ROTATION));
    let scale = |pack| {
        clip(pack, "a").sample_track(
            Bone::RightArm.track(Channel::Scale),
            Moment::at(time(0.3)),
            Version::default(),
        )
    };
    assert!(scale(&new).abs_diff_eq(scale(&edited), 1e-3));
}

/// The file with a key on each of 24 frames a second, as Blender's default export has it.
fn sampled(clip: &Clip) -> Import {
    let mut keys = json!({});
    for frame in 0..=24_u8 {
        let at = time(f32::from(frame) / 24.0);
        keys[at.to_string()] =
            json!(clip.sample_track(ROTATION, Moment::at(at), Version::default()).to_array());
    }
    let tokens = json!({"0": "use_keyframes_v2"});
    let pack = pack_with(
        &json!({"animation_length": 1, "timeline": tokens, "bones": {"right_arm": {"rotation": keys}}}),
    );
    sent(vec![self::clip(&pack, "a").clone()], ProjectKind::Blender)
}

fn with_arm(arm: &Value) -> Pack {
    pack_with(
        &json!({"animation_length": 1, "timeline": {"0": "use_keyframes_v2"}, "bones": {"right_arm": arm}}),
    )
}

#[test]
fn a_sampled_file_leaves_alone_what_is_the_same_on_its_frames() {
    let peak =
        |x| with_arm(&json!({"rotation": {"0": [0, 0, 0], "0.31": [x, 0, 0], "1": [0, 0, 0]}}));
    let (import, edited) = (sampled(clip(&peak(40), "a")), peak(33));
    assert_eq!(onto(&import, &peak(40), None).1.same, ["a"]);
    assert_eq!(onto(&import, &edited, Some(&peak(40))).1.same, ["a"]);
    assert!(onto(&import, &edited, None).1.notes[0].contains("24 samples"));
}

#[test]
fn no_two_keys_are_so_near_that_blender_merges_them() {
    let step = json!({"rotation": {"0": [0, 0, 0], "0.5": {"pre": [0, 0, 0], "post": [90, 0, 0]}, "1": [720, 0, 0]}});
    let bytes = bytes_of(vec![clip(&with_arm(&step), "a").clone()], ProjectKind::Blender);
    let file = ::gltf::Gltf::from_slice(&bytes).unwrap();
    for channel in file.animations().flat_map(|it| it.channels()) {
        let times = Vec::from_iter(channel.reader(|_| file.blob.as_deref()).read_inputs().unwrap());
        assert!(times.windows(2).all(|it| (it[1] - it[0]) * 24.0 > 0.01), "{times:?}");
    }
    assert_eq!(onto(&opened("a.glb", &bytes).unwrap(), &with_arm(&step), None).1.same, ["a"]);
}

#[test]
fn what_a_clip_would_lose_is_kept_or_told() {
    let reach = with_arm(&json!({"position": {"0": [0, 0, 0], "1": [4, 0, 0]}}));
    let reaching = sent(vec![clip(&reach, "a").clone()], ProjectKind::Blender);
    let still = sent(vec![clip(&with_arm(&json!({})), "a").clone()], ProjectKind::Blockbench);
    for (import, arm, is_changed, note) in [
        (&reaching, json!({"scale": {"0": [1, 1, 1], "1": [-1, 1, 1]}}), false, "negative scale"),
        (
            &reaching,
            json!({"position": ["q.anim_time * 2", 0, 0]}),
            true,
            "right_arm.position of `a` have become numbers",
        ),
        (&still, json!({"position": [1, 2, 3]}), false, "nothing moves"),
    ] {
        let replaced = onto(import, &with_arm(&arm), None).1;
        assert!(
            replaced.changed.is_empty() != is_changed && replaced.notes[0].contains(note),
            "{replaced:?}"
        );
    }
}
