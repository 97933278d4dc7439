//! Convert Keys, judged by the matrices that the game would draw.

use glam::{Mat3, Mat4, Vec3};
use haymaker_core::Progress;
use haymaker_core::bake::{Conversion, ConvertOptions, Layout, Remark, Tolerance, convert};
use haymaker_core::clip::{Clip, Key, Moment, Pose};
use haymaker_core::edit::{Document, Selection, Snippet};
use haymaker_core::pack::Pack;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, TrackId};
use haymaker_core::{Time, Version};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::corpus;
use crate::support::*;

fn options(to: Layout) -> ConvertOptions {
    ConvertOptions { to, ..ConvertOptions::default() }
}

/// Converts the first clip of a file, saves it, and returns what is read back.
fn converted(text: &str, options: &ConvertOptions) -> (Conversion, String) {
    let mut document = Document::new(pack_of(&[(CLIPS, text)]), Version::default());
    let (id, clip) = document
        .pack()
        .entries()
        .map(|(_, entry)| (entry.id(), entry.clip().unwrap()))
        .next()
        .unwrap();
    let conversion = convert(clip, options, &Progress::default()).unwrap();
    document.edit("Convert", |edit| edit.set_motion(id, &conversion.clip)).unwrap();
    let saved = clip_text(document.pack());
    assert!(first_clip(&saved) == conversion.clip, "saved as {saved}");
    (conversion, saved)
}

/// The angle, the distance and the difference in scale between two poses of a bone.
fn gaps(bone: Bone, poses: [&Pose; 2], version: Version) -> Vec3 {
    let parts = poses.map(|pose| {
        let (mut unscaled, scale) = (pose.clone(), bone.tracks().last().unwrap());
        unscaled[scale] = Vec3::ONE;
        let grip = bone
            .side()
            .filter(|_| bone.is_grip())
            .map(|side| Rig::of(version).grip(side, &unscaled));
        let matrix: Mat4 = grip.unwrap_or_else(|| Rig::of(version).local(bone, &unscaled));
        (Mat3::from_mat4(matrix).as_dmat3(), matrix.w_axis, pose[scale])
    });
    let turn = glam::DQuat::from_mat3(&(parts[0].0.transpose() * parts[1].0));
    let angle = 2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees();
    Vec3::new(
        angle as f32,
        parts[0].1.distance(parts[1].1),
        (parts[0].2 - parts[1].2).abs().max_element(),
    )
}

/// Compares 240 times a second, and just outside the millisecond on both sides of every key. Only
/// the reported jumps are left out, and each has to be a real one.
#[track_caller]
fn check_same_motion(old: &Clip, conversion: &Conversion, version: Version) {
    let (new, length) = (&conversion.clip, old.length().as_f64());
    let bones: Vec<_> = Bone::ALL.into_iter().filter(|&bone| old.has_keys(bone)).collect();
    let pose = |clip: &Clip, seconds: f64| clip.sample(Moment::at(time(seconds as f32)), version);
    assert_eq!(new.length(), old.length());
    if !Layout::V2.holds(old) && Layout::V2.holds(new) {
        for (seconds, &bone) in
            [0.0, length].into_iter().flat_map(|at| bones.iter().map(move |it| (at, it)))
        {
            let angles = pose(new, seconds)[bone.track(Channel::Rotation)];
            assert!(
                angles.abs().max_element() <= 180.001,
                "{} has {angles} at {seconds}",
                old.name()
            );
        }
    }
    let jumps: Vec<_> = conversion.difference.jumps.iter().map(|jump| jump.as_f64()).collect();
    let keys = TrackId::all()
        .flat_map(|id| old.played(id).keys().chain(new.played(id).keys()))
        .map(|key| key.time().as_f64());
    let even = (0..=(length * 240.0) as u32).map(|step| f64::from(step) / 240.0);
    let times = even
        .chain(keys.flat_map(|at| [at - 0.00101, at, at + 0.00101]))
        .filter(|at| (0.0..=length).contains(at));
    for seconds in times.filter(|at| jumps.iter().all(|jump| (at - jump).abs() > 0.001)) {
        let poses = [pose(old, seconds), pose(new, seconds)];
        for &bone in &bones {
            let gaps = gaps(bone, poses.each_ref(), version);
            assert!(
                gaps.cmple(Vec3::new(0.1, 0.01, 0.001)).all(),
                "{} {bone:?} at {seconds}: {gaps}",
                old.name()
            );
        }
    }
    for jump in jumps {
        let near: Vec<_> =
            (-10..=10).map(|step| pose(old, jump + f64::from(step) * 0.0001)).collect();
        let is_steep = |bone| {
            near.iter().any(|other| {
                gaps(bone, [&near[10], other], version).cmpgt(Vec3::new(0.1, 0.01, 0.001)).any()
            })
        };
        assert!(bones.iter().copied().any(is_steep), "{} has no jump at {jump}", old.name());
    }
    assert!(
        conversion.difference.share_of(Tolerance::default()) <= 1.0,
        "{:?}",
        conversion.difference
    );
}

fn one_motion(bone: &str, from: Layout, channel: &Value) -> String {
    let effects = if from == Layout::V2 { "use_keyframes_v2" } else { "" };
    file_with(
        &json!({"animation_length": 1, "effects": effects, "bones": {bone: {"rotation": channel}}})
            .to_string(),
    )
}

fn other(layout: Layout) -> Layout {
    if layout == Layout::V2 { Layout::Legacy } else { Layout::V2 }
}

#[test]
fn few_keys_are_added_and_keys_only_shows_its_error() {
    use Layout::{Legacy, V2};
    let to = |end: [i16; 3]| json!({"0": [0, 0, 0], "1": end});
    let moded = |mode: &str, value: [i16; 3]| json!({"post": value, "lerp_mode": mode});
    let smooth = |value| moded("catmullrom", value);
    let spline = json!({"0": smooth([0; 3]), "0.3333": smooth([-60, 25, 10]), "0.6667": smooth([20, -35, 50]), "1": smooth([0; 3])});
    let slerp = json!({"0": [0, 0, 0], "1": moded("spherical_linear", [-90, 60, 45])});
    // The error with no key added, and the keys that adding each at the worst moment needs for 0.5° and 0.1°.
    let table = [
        ("right_arm", Legacy, to([-70, 0, 0]), 0.0, [0, 0]),
        ("right_arm", Legacy, to([-10, 5, 5]), 0.11, [0, 1]),
        ("right_arm", Legacy, to([0, 60, 0]), 2.34, [2, 6]),
        ("right_arm", Legacy, to([-40, 20, 30]), 2.83, [3, 7]),
        ("right_arm", Legacy, to([-90, 60, 45]), 14.97, [7, 15]),
        ("right_arm", Legacy, to([0, 90, 0]), 18.27, [6, 14]),
        ("right_arm", Legacy, spline, 12.37, [24, 59]),
        ("right_arm", Legacy, to([0, 0, 360]), 180.0, [15, 31]),
        ("itemgrip_right", Legacy, to([0, 0, 80]), 0.0, [0, 0]),
        ("itemgrip_right", Legacy, to([-40, 20, 30]), 6.02, [3, 7]),
        ("body", Legacy, to([-90, 60, 45]), 0.0, [0, 0]),
        ("right_arm", V2, to([-40, 20, 30]), 2.59, [3, 7]),
        ("right_arm", V2, slerp, 37.70, [12, 28]),
        ("right_arm", V2, to([270, 0, 0]), 180.0, [1, 1]),
    ];
    for (bone, from, channel, error, counts) in table {
        let (text, mut options) = (one_motion(bone, from, &channel), options(other(from)));
        let old = first_clip(&text);
        for (degrees, count) in [0.5, 0.1].into_iter().zip(counts) {
            options.tolerance = Tolerance::from_degrees(degrees).unwrap();
            let (conversion, _) = converted(&text, &options);
            let added = conversion.clip.key_count() - old.key_count();
            assert!(
                2 * added <= 3 * count + 2 && (count > 0 || added == 0),
                "{channel} at {degrees}: {added} keys"
            );
            assert!(conversion.difference.angle <= degrees);
        }
        check_same_motion(&old, &converted(&text, &options).0, Version::default());
        options.keys_only = true;
        let (conversion, _) = converted(&text, &options);
        // A spin is spelt as the turn that it is, which can only do better than losing it.
        let (found, is_spin) = (conversion.difference.angle, error == 180.0);
        assert!(
            (found - error).abs() <= 0.01 + error * 0.01 || (is_spin && found > 5.0),
            "{channel}: {found}"
        );
        assert_eq!(conversion.clip.key_count(), old.key_count());
    }
}

#[test]
fn exact_mappings_keep_expressions_modes_and_all_other_text() {
    let clip = |token: &str, body: &str, arm: &str| {
        file_with(&format!(
            r#"{{"animation_length": 1, "x": 1.50, "bones": {{"body": {{"rotation": {body}}}, "right_arm": {{"rotation": {arm}, "scale": [1.0, 2, 3]}}}}, "timeline": {{"0": "Dual_Handed;{token}"}}}}"#
        ))
    };
    let legacy = clip(
        "",
        r#"{"0.0": {"post": [1, "q.anim_time * 9", 3.25], "lerp_mode": "catmullrom"}}"#,
        r#"{"0": [170, 0, 0], "0.5": [-170, 0, 0], "1": [170, 0, 0]}"#,
    );
    let v2 = clip(
        "use_keyframes_v2;",
        r#"{"0.0": {"post": [1, -3.25, "q.anim_time * 9"], "lerp_mode": "catmullrom"}}"#,
        r#"{"0": [170, 0, 0], "0.5": [190, 0, 0], "1": [170, 0, 0]}"#,
    );
    assert_eq!(converted(&legacy, &options(Layout::V2)).1, v2);
    assert_eq!(converted(&v2, &options(Layout::V2)).1, v2);
    assert_eq!(converted(&v2, &options(Layout::Legacy)).1, legacy.replace("-170", "190"));
}

#[test]
fn a_position_expression_becomes_a_weighted_sum_and_a_rotation_one_is_baked_with_a_remark() {
    let wave = json!([5, "math.sin(q.anim_time * 360) * 20", 0]);
    let text = file_with(&json!({"animation_length": 1, "loop": "hold_on_last_frame", "bones": {"left_arm": {"position": wave, "rotation": wave}}}).to_string());
    let (conversion, _) = converted(&text, &options(Layout::V2));
    check_same_motion(&first_clip(&text), &conversion, Version::default());
    let [rotation, position, _] =
        <[_; 3]>::try_from(Bone::LeftArm.tracks().collect::<Vec<_>>()).unwrap();
    assert!(conversion.clip.track(position).keys().map(Key::has_expression).eq([true]));
    assert_eq!(
        conversion.remarks,
        [
            Remark::LeftRestPose,
            Remark::BakedExpressions(rotation),
            Remark::StillWhileHeld(rotation)
        ]
    );
}

#[test]
fn a_motion_that_no_keys_can_follow_is_reported_with_its_size() {
    let text = one_motion(
        "right_arm",
        Layout::Legacy,
        &json!([0, "math.sin(q.anim_time * 1234567) * 30", 0]),
    )
    .replace("\"animation_length\":1", "\"animation_length\":0.05");
    let (conversion, _) = converted(&text, &options(Layout::V2));
    assert!(
        conversion.difference.angle > 1.0 && conversion.difference.at > Time::ZERO,
        "{:?}",
        conversion.difference
    );
}

fn check_there_and_back(tokens: &str, keys: &Value) {
    let clip = json!({"animation_length": 1, "effects": tokens, "bones": {"right_arm": {"rotation": keys}, "item_right": {"rotation": keys}}});
    let mut text = file_with(&clip.to_string());
    for to in [Layout::V2, Layout::Legacy, Layout::V2] {
        let (conversion, saved) = converted(&text, &options(to));
        check_same_motion(&first_clip(&text), &conversion, Version::default());
        text = saved;
    }
}

#[test]
fn a_spin_too_fast_for_keys_is_reported_where_it_is() {
    check_there_and_back(
        "rotation_xyz",
        &json!({"0": [-85, 46.9, -139.7], "0.125": [720, -156.5, 0]}),
    );
}

#[test]
fn a_clip_that_ends_between_keys_does_not_flip_at_its_end() {
    let first =
        json!({"post": [-156.5, 144.6, 0], "pre": [-180, -9, 0], "lerp_mode": "spherical_squad"});
    check_there_and_back("use_keyframes_v2", &json!({"0.75": first, "1.3": [90, -173.4, -146.3]}));
}

#[test]
fn a_straight_mode_that_overrules_a_spline_stays() {
    let body = json!({
    "rotation": {"0.3": {"post": [0, 0, 0], "lerp_mode": "catmullrom"}},
    "position": {"0.3": {"post": [0, 0, -6.9], "lerp_mode": "linear"}},
    "scale": {"0": [1, 1, 1], "0.3": [1, 2, 1]},
    });
    let clip = json!({"animation_length": 1, "bones": {"body": body}, "timeline": {"0.4": "use_keyframes_v2"}});
    let text = file_with(&clip.to_string());
    for to in [Layout::V2, Layout::Legacy] {
        check_same_motion(
            &first_clip(&text),
            &converted(&text, &options(to)).0,
            Version::default(),
        );
    }
}

#[test]
fn a_spin_gains_no_turn_on_the_way_back_to_rest() {
    let text = include_str!("../faults/spin.animation.json");
    for keys_only in [false, true] {
        let mut options = options(Layout::V2);
        options.keys_only = keys_only;
        let (conversion, saved) = converted(text, &options);
        check_same_motion(&first_clip(text), &conversion, Version::default());
        assert!(
            saved.contains(r#""0.5":{"pre":[-240,0,0],"post":[120,0,0]},"1.0":[0,0,0]"#),
            "{saved}"
        );
        assert!(conversion.blends.returning < 0.01, "{:?}", conversion.blends);
    }
}

#[test]
fn a_turn_that_only_the_blend_out_showed_is_reported() {
    let text = one_motion("right_arm", Layout::V2, &json!({"0": [0, 0, 0], "1": [360, 0, 0]}));
    let (conversion, _) = converted(&text, &options(Layout::Legacy));
    assert!(conversion.blends.returning > 170.0, "{:?}", conversion.blends);
}

#[test]
fn a_held_grip_keeps_the_poses_that_the_oldest_release_plays() {
    let (text, mut options) =
        (include_str!("../faults/held-grip.animation.json"), options(Layout::V2));
    options.version = Version::named("2.6").unwrap();
    for text in [text.to_owned(), text.replace("[90,0,0]", "[90,40,30]")] {
        let (conversion, _) = converted(&text, &options);
        check_same_motion(&first_clip(&text), &conversion, options.version);
        let position = Bone::GripRight.track(Channel::Position);
        let played =
            conversion.clip.sample_track(position, Moment::at(time(0.25)), options.version);
        assert_eq!(played, Vec3::new(0.0, -2.0, 0.0));
        assert!(conversion.remarks.contains(&Remark::MovedToEnd(Bone::GripRight)));
    }
}

#[test]
fn keys_pasted_across_layouts_keep_their_motion_and_their_jumps() {
    let jump = json!({"pre": [-90, 60, 45], "post": [30, 0, -20]});
    let keys = json!({"0": [0, 0, 0], "0.5": jump, "1": [-40, 20, 30]});
    let tokens = ["use_keyframes_v2", "", "rotation_xyz"];
    let clip = |tokens: &str, keys: &Value| {
        let clip = json!({"animation_length": 2, "effects": tokens, "bones": {"right_arm": {"rotation": keys}}});
        file_with(&clip.to_string())
    };
    for (from, to) in tokens.iter().flat_map(|from| tokens.map(|to| (from, to))) {
        let source = first_clip(&clip(from, &keys));
        let snippet =
            Snippet::of_selection(&source, &Selection::within(&source, [ROTATION], [], &..));
        let mut document =
            Document::new(pack_of(&[(CLIPS, &clip(to, &json!({})))]), Version::default());
        let id = document.pack().find("a").unwrap().1.id();
        document.edit("Paste", |edit| edit.paste(id, &snippet, time(1.0), 24.0)).unwrap();
        let pasted = first_clip(&clip_text(document.pack()));
        for seconds in (0..=200).filter(|step| *step != 100).map(|step| step as f32 / 200.0) {
            let poses = [(&source, seconds), (&pasted, seconds + 1.0)]
                .map(|(clip, at)| clip.sample(Moment::at(time(at)), Version::default()));
            let gap = gaps(Bone::RightArm, poses.each_ref(), Version::default()).x;
            assert!(gap <= 0.1, "{from} to {to}: {gap} at {seconds}");
        }
    }
}

#[test]
fn a_cancelled_conversion_stops() {
    let progress = Progress::default();
    progress.cancel();
    let clip = first_clip(&one_motion(
        "right_arm",
        Layout::Legacy,
        &json!({"0": [0, 0, 0], "1": [0, 60, 0]}),
    ));
    assert!(convert(&clip, &options(Layout::V2), &progress).is_err());
}

#[test]
fn every_real_clip_converts_to_v2_and_back() {
    let Some(root) = corpus::path("punchy/hyperpunchy-2.5") else { return };
    let (pack, _) = Pack::open(&root).unwrap();
    let progress = Progress::default();
    for (_, entry) in pack.loaded() {
        let legacy = entry.clip().unwrap();
        let there = convert(legacy, &options(Layout::V2), &progress).unwrap();
        check_same_motion(legacy, &there, Version::default());
        // A clip that ends at rest has nothing to blend out, and any other takes a short way.
        let end = legacy.sample(Moment::at(legacy.length()), Version::default());
        let rest = Pose::rest(end.convention());
        let from_rest = Bone::ALL.map(|bone| gaps(bone, [&end, &rest], Version::default()).x);
        let allowed = 0.1 + from_rest.into_iter().fold(0.0, f32::max) / 2.0;
        assert!(there.blends.returning <= allowed, "{}: {:?}", legacy.name(), there.blends);
        let back = convert(&there.clip, &options(Layout::Legacy), &Progress::default()).unwrap();
        check_same_motion(&there.clip, &back, Version::default());
        assert!(Layout::V2.holds(&there.clip) && Layout::Legacy.holds(&back.clip));
        for id in TrackId::all() {
            let authored = there.clip.track(id).keys().filter(|key| !key.is_added()).map(Key::time);
            assert!(authored.eq(legacy.track(id).keys().map(Key::time)), "{}", legacy.name());
        }
    }
    progress.expect(2 * 262_772);
    assert_eq!(progress.share(), Some(0.5));
}

/// The one reason to refuse a clip: it turns by more than 10,000° a second where it is missed.
#[track_caller]
fn check_too_fast_for_keys(old: &Clip, at: Time, version: Version) {
    let pose = |offset: f32| old.sample(Moment::at(time(at.seconds() + offset)), version);
    let turn = |bone| gaps(bone, [&pose(-0.0001), &pose(0.0001)], version).x;
    assert!(Bone::ALL.into_iter().any(|bone| turn(bone) > 2.0), "refused for no reason at {at}");
}

fn random_channel(size: f32) -> impl Strategy<Value = Value> {
    let number = move || prop_oneof![3 => (-size..size).prop_map(|value| (f64::from(value) * 10.0).round() / 10.0), 2 => Just(0.0), 1 => select(&[90.0, -180.0, 360.0, 720.0][..]).prop_map(move |turn| turn * f64::from(size) / 200.0)];
    let expressions = [
        "math.sin(q.anim_time * 360) * 9",
        "q.anim_time * 20",
        "math.floor(q.anim_time * 3)",
        "abs(q.anim_time - 0.4) * 8",
    ];
    let axis = move || prop_oneof![14 => number().prop_map(Value::from), 1 => select(expressions.to_vec()).prop_map(Value::from)];
    let vector = move || prop::collection::vec(axis(), 3);
    let word = prop::option::weighted(
        0.5,
        select(&["linear", "catmullrom", "catmullrom", "spherical_linear", "spherical_squad"][..]),
    );
    let easing =
        prop::option::weighted(0.15, select(&["easeInOutSine", "easeOutBack", "easeInBounce"][..]));
    let key = (vector(), prop::option::weighted(0.2, vector()), word, easing).prop_map(
        |(post, pre, mode, easing)| {
            let members = [
                ("post", json!(post)),
                ("pre", json!(pre)),
                ("lerp_mode", json!(mode)),
                ("easing", json!(easing)),
            ];
            members.into_iter().filter(|(_, value)| !value.is_null()).collect::<Value>()
        },
    );
    let times = select(&["-0.1", "0.0", "0.125", "0.25", "0.3", "0.5", "0.75", "1.0", "1.3"][..]);
    prop::collection::vec((times, key), 0..5).prop_map(Value::from_iter)
}

fn random_clip() -> impl Strategy<Value = String> {
    let tokens =
        select(&["", "", "use_keyframes_v2", "USE_KEYFRAMES_V2", "rotation_xyz", "rot_zyx"][..]);
    let late = select(&["", "", "", "use_keyframes_v2", "rotation_xyz"][..]);
    let channels = (random_channel(200.0), random_channel(10.0), random_channel(2.0));
    (select(&["a", "mace"][..]), select(&Bone::ALL[..]), channels, tokens, late).prop_map(|(name, bone, (rotation, position, scale), effects, late)| {
        let bones = json!({bone.name(): {"rotation": rotation, "position": position, "scale": scale}});
        json!({"animations": {name: {"animation_length": 1, "bones": bones, "effects": effects, "timeline": {"0.4": late}}}}).to_string()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_clip_keeps_its_motion_there_and_back(mut text in random_clip(), version in select(Version::all().collect::<Vec<_>>()), starts_to_v2: bool) {
        let first = if starts_to_v2 { Layout::V2 } else { Layout::Legacy };
        for to in [first, other(first), first] {
            let mut options = options(to);
            options.version = version;
            let (conversion, saved) = converted(&text, &options);
            if options.is_missed_by(&conversion.difference) {
                check_too_fast_for_keys(&first_clip(&text), conversion.difference.at, version);
                break;
            }
            check_same_motion(&first_clip(&text), &conversion, version);
            prop_assert!(to.holds(&conversion.clip));
            text = saved;
        }
    }
}
