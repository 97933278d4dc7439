//! Importing what a Bedrock file or a Blockbench project means, and saying what cannot be known.

use std::path::Path;

use haymaker_core::Version;
use haymaker_core::bake::Layout;
use haymaker_core::check::check;
use haymaker_core::clip::{Clip, Lane, LoopMode, Moment};
use haymaker_core::edit::Document;
use haymaker_core::import::{Difference, Import};
use haymaker_core::pack::Pack;
use haymaker_core::skeleton::{Bone, Channel};
use haymaker_core::stack::Stack;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::corpus;
use crate::support::*;

const FAULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/faults");

/// The first clip as it is after saving and opening again, and the report.
fn imported(import: &Import, values: &[(&str, &str)]) -> (Clip, Vec<Difference>) {
    let (mut document, mut options) =
        (Document::new(Pack::new("a"), Version::default()), import.options(Layout::V2));
    values.iter().for_each(|(name, value)| drop(options.set_value(name, value)));
    document.edit("Import", |edit| import.add_to(edit, &options)).unwrap();
    (first_clip(&clip_text(document.pack())), import.differences(&options))
}

fn fault(name: &str) -> Import {
    Import::open(&Path::new(FAULTS).join(name)).unwrap()
}

fn of_clip(clip: &Value) -> Import {
    Import::read(&json!({"animations": {"a": clip}}).to_string().into_bytes().into()).unwrap()
}

fn turning(value: &Value) -> Import {
    of_clip(&json!({"animation_length": 1, "bones": {"body": {"rotation": value}}}))
}

fn body(clip: &Clip, channel: Channel, seconds: f32) -> glam::Vec3 {
    clip.sample_track(Bone::Body.track(channel), Moment::at(time(seconds)), Version::default())
}

fn assumed(report: &[Difference]) -> Vec<String> {
    report
        .iter()
        .filter_map(|it| it.assumption.as_ref())
        .map(|(name, value)| format!("{name}={value}"))
        .collect()
}

#[test]
fn each_file_that_was_misread_has_its_value() {
    let table = [
        ("handle-on-linear-key.bbmodel", Channel::Rotation, 2, 20.0),
        ("placeholder.bbmodel", Channel::Rotation, 0, 23.0),
        ("key-sets-variable.animation.json", Channel::Rotation, 0, 15.0),
        ("loop-without-length.animation.json", Channel::Rotation, 0, 14.14),
        ("bedrock-queries.animation.json", Channel::Scale, 1, 1.2),
        ("bedrock-queries.animation.json", Channel::Position, 0, 0.0),
    ];
    for (name, channel, axis, expected) in table {
        let found = body(&imported(&fault(name), &[]).0, channel, 0.5)[axis];
        assert!((found - expected).abs() <= 0.01 * expected.max(1.0) / 2.0, "{name}: {found}");
    }
    let (looping, _) = imported(&fault("loop-without-length.animation.json"), &[]);
    assert_eq!((looping.length(), looping.loop_mode()), (time(4.0), LoopMode::Loop));
    let (sounding, _) = imported(&fault("sound-with-file-only.bbmodel"), &[]);
    assert_eq!(
        Vec::from_iter(sounding.markers(Lane::Sounds).iter().map(|it| (it.time, &*it.text))),
        [(time(0.25), "whoosh")]
    );
}

#[test]
fn the_check_tells_geckolibs_form() {
    let pack = Pack::open(&Path::new(FAULTS).join("loop-without-length.animation.json")).unwrap().0;
    let message = check(&Stack::new([pack], Version::default()), 0).remove(0).problem.message;
    assert!(message.contains("GeckoLib") && message.contains("import"), "{message}");
}

#[test]
fn what_is_assumed_is_listed_and_can_be_given() {
    let import = fault("bedrock-queries.animation.json");
    let (_, report) = imported(&import, &[]);
    assert_eq!(
        assumed(&report),
        [
            "q.get_equipped_item_name('off_hand')=0",
            "q.item_remaining_use_duration('main_hand',1.0)=0"
        ]
    );
    let (clip, _) = imported(&import, &[("query.get_equipped_item_name('off_hand')", "'shield'")]);
    assert_eq!(body(&clip, Channel::Position, 0.5).x, 6.0);
}

/// Molang, what Bedrock makes of it at 0.5 s, and whether only the game could tell.
const MEANINGS: [(&str, f32, bool); 20] = [
    ("10.0f", 10.0, false),
    ("1.5e1", 15.0, false),
    ("q.anim_time > 0 ? 1.5e1f + .5 + 2E-1 : 0", 15.7, false),
    ("v.a = 0; return v.a ?? 7;", 0.0, false),
    ("v.a = v.a ?? 7; return v.a + 1;", 8.0, true),
    ("(variable.none ?? 3) * 2", 6.0, true),
    ("q.anim_time > 0.2 ? { v.a = 0; }; return v.a ?? 9;", 0.0, false),
    ("t.a = 2; Variable.B = t.a * 4; return v.b + 1;", 9.0, false),
    ("v.s = 'a'; return v.s == 'a' ? (v.s != 'b' ? 4 : 5) : 6;", 4.0, false),
    ("v.n = 0; loop(4, { v.n = v.n + q.anim_time; }); return v.n;", 2.0, false),
    ("Math.Sin(Query.life_time * 180) * 3", 3.0, false),
    ("math.pow(q.anim_time, 2) * 8", 2.0, false),
    ("q.is_baby ? 1 : 2", 2.0, true),
    ("q.is_on_ground * 5", 5.0, true),
    ("this + c.item_slot + 4", 4.0, true),
    ("v.pig->q.health + array.a[1] + 1", 1.0, true),
    ("q.bone_origin('a').x", 0.0, true),
    ("math.no_such(3)", 0.0, true),
    ("2 +", 2.0, true),
    ("'open", 0.0, true),
];

#[test]
fn molang_is_bedrocks() {
    for (text, expected, is_reported) in MEANINGS {
        let (clip, report) = imported(&turning(&json!([text, 0, 0])), &[]);
        let found = body(&clip, Channel::Rotation, 0.5).x;
        let is_named =
            report.iter().any(|it| !it.channels.is_empty() && !it.text.contains("stays editable"));
        assert!(
            (found - expected).abs() < 0.1 && is_named == is_reported,
            "{text}: {found} {report:?}"
        );
    }
    let (clip, _) = imported(&turning(&json!(["v.k = 3; return 1;", "v.k * 2", 0])), &[]);
    assert_eq!(body(&clip, Channel::Rotation, 0.5).y, 6.0);
}

#[test]
fn a_loop_with_no_length_gets_its_period_or_a_question() {
    let length = |texts: [&str; 2], values| {
        let (clip, report) = imported(
            &of_clip(
                &json!({"loop": true, "bones": {"body": {"rotation": [texts[0], texts[1], 0]}}}),
            ),
            values,
        );
        (clip.length().seconds(), assumed(&report).len())
    };
    assert_eq!(
        length(["math.sin(q.anim_time * 120)", "math.cos(q.anim_time * 90 + 20)"], &[]),
        (12.0, 0)
    );
    assert_eq!(length(["math.abs(math.sin(q.anim_time * 50))", "0"], &[]), (3.6, 0));
    assert_eq!(length(["q.anim_time * 10", "0"], &[]), (10.0, 1));
    assert_eq!(length(["q.anim_time * 10", "0"], &[("animation_length", "36")]), (36.0, 1));
}

#[test]
fn bones_are_one_whatever_their_capitals_and_two_of_one_name_keep_their_keys() {
    let text = r#"{"animations": {"a": {"bones": {"Arm": {"rotation": [1, 0, 0]}, "arm": {"scale": 2}, "ARM": {"rotation": [3, 0, 0]}}}}}"#;
    assert_eq!(
        Vec::from_iter(Import::read(&text.as_bytes().into()).unwrap().bones()),
        ["Arm", "Arm_2"]
    );
    let keyed =
        |x| json!({"name": "old", "keyframes": [{"channel": "rotation", "time": 0, "x": x}]});
    let groups =
        json!([{"name": "body", "uuid": "1", "children": [{"name": "Body", "uuid": "2"}]}]);
    let project = json!({"outliner": groups, "animations": [{"name": "a", "animators": {"2": keyed(5), "1": keyed(7)}}]});
    let import = Import::read(&project.to_string().into_bytes().into()).unwrap();
    assert_eq!(Vec::from_iter(import.bones()), ["Body_2", "body"]);
    assert_eq!(body(&imported(&import, &[]).0, Channel::Rotation, 0.0).x, 7.0);
}

proptest! {
    #![proptest_config(seeded(150))]

    /// A second apart, so that half a second after a key its expression is at half its way.
    #[test]
    fn the_motion_is_within_the_tolerance_or_the_report_names_the_channel(
        channels in [(select(&MEANINGS[..]), -90_i8..90, select(&["linear", "catmullrom", "step", "spherical"][..])), (select(&MEANINGS[..]), -90_i8..90, select(&["linear"][..]))],
    ) {
        let keys = |((text, ..), end, mode): ((&str, f32, bool), i8, &str)| json!({"0": {"post": [text, 0, 0], "lerp_mode": mode}, "1": [end, 0, 0]});
        let bone = json!({"rotation": keys(channels[0]), "position": keys(channels[1])});
        let (clip, report) = imported(&of_clip(&json!({"animation_length": 1, "bones": {"body": bone}})), &[]);
        for (channel, ((_, value, is_unknown), end, mode)) in [Channel::Rotation, Channel::Position].into_iter().zip(channels) {
            let name = format!("a: body.{}", channel.name());
            let is_named = report.iter().any(|it| it.channels.contains(&name) && !it.text.contains("stays editable"));
            let expected = if mode == "step" { value } else { value.midpoint(end.into()) };
            let is_right = !is_unknown && mode != "spherical" && (body(&clip, channel, 0.5).x - expected).abs() <= haymaker_core::bake::Tolerance::default().of(channel);
            prop_assert!(is_right || is_named, "{name}: {} for {expected}", body(&clip, channel, 0.5).x);
        }
    }
}

#[test]
fn every_real_file_reports_each_name_and_member_that_punchy_cannot_know() {
    let Some(root) = corpus::path("bedrock") else { return };
    let mut seen = 0;
    for file in walkdir::WalkDir::new(root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.file_type().is_file())
    {
        let Ok(import) = Import::open(file.path()) else { continue };
        let report = String::from_iter(
            import.differences(&import.options(Layout::V2)).into_iter().map(|it| it.text),
        );
        let root: Value = serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap();
        let mut waiting = vec![("", "", &root["animations"])];
        while let Some((above, name, value)) = waiting.pop() {
            let is_set = ![json!(""), json!(false), Value::Null].contains(value);
            let unread = [
                "anim_time_update",
                "blend_weight",
                "start_delay",
                "loop_delay",
                "particle_effects",
                "relative_to",
                "override_previous_animation",
            ];
            let mut names =
                Vec::from_iter((unread.contains(&name) && is_set).then(|| name.to_owned()));
            match value {
                _ if unread.contains(&name)
                    || ["timeline", "script", "effects"].contains(&name)
                    || above == "sound_effects" => {}
                Value::Object(members) => {
                    waiting.extend(members.iter().map(|(own, it)| (name, own.as_str(), it)))
                }
                Value::Array(items) => waiting.extend(items.iter().map(|it| (above, name, it))),
                Value::String(text) => {
                    let text =
                        text.to_lowercase().replace("query.", "q.").replace("variable.", "v.");
                    let words = text.split(|it: char| !it.is_alphanumeric() && !"._".contains(it));
                    let is_known = |it: &str| {
                        ["q.anim_time", "q.life_time", "q.key_frame_lerp_time"].contains(&it)
                            || text.replace(' ', "").contains(&format!("{it}="))
                    };
                    names.extend(
                        words
                            .filter(|it| {
                                (it.starts_with("q.") || it.starts_with("v.") || *it == "this")
                                    && !is_known(it)
                            })
                            .map(str::to_owned),
                    );
                }
                _ => {}
            }
            seen += names.len();
            assert!(
                names.iter().all(|it| report.contains(&format!("`{it}"))),
                "{}: {names:?}",
                file.path().display()
            );
        }
    }
    assert!(seen > 50, "{seen}");
}
