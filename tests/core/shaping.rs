//! Eases, handles and the tidying tools, and what is saved of them.

use std::collections::BTreeSet;

use glam::{Vec3, vec2};
use haymaker_core::Progress;
use haymaker_core::Version;
use haymaker_core::bake::{ConvertOptions, Tidying, Tolerance, convert, tidy};
use haymaker_core::clip::{Axis, Clip, ClipId, Ease, HandleKind, Key, Moment, Vector};
use haymaker_core::edit::{Document, EditError, Retime, Selection, Snippet, Transaction};
use haymaker_core::problem::Code;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side, TrackId};
use serde_json::{Value, json};

use crate::support::*;

const VERSION_1: &str = include_str!("../formats/source-1.json");

fn rotation_file(tokens: &str, keys: &Value) -> String {
    let bones = json!({"right_arm": {"rotation": keys}});
    file_with(&json!({"animation_length": 1, "bones": bones, "effects": tokens}).to_string())
}

fn two_keys() -> String {
    rotation_file("use_keyframes_v2", &json!({"0": [0, 0, 0], "1": [40, 0, 0]}))
}

fn edited(
    text: &str,
    edit: impl FnOnce(&mut Transaction<'_>, ClipId) -> Result<(), EditError>,
) -> String {
    let mut document = Document::new(pack_of(&[(CLIPS, text)]), Version::default());
    let id = document.pack().entries().next().unwrap().1.id();
    document.edit("Edit", |transaction| edit(transaction, id)).unwrap();
    clip_text(document.pack())
}

fn eased(word: &str) -> String {
    edited(&two_keys(), |edit, id| {
        edit.set_ease(id, &keys(ROTATION, &[0.0, 1.0]).keys, Ease::named(word))
    })
}

fn at(clip: &Clip, track: TrackId, seconds: f32) -> Vec3 {
    clip.sample_track(track, Moment::at(time(seconds)), Version::default())
}

/// The clip as the game sees it, which knows nothing of our member.
fn in_the_game(text: &str) -> Clip {
    first_clip(&text.replace("\"haymaker\"", "\"other\""))
}

fn codes(text: &str) -> Vec<Code> {
    pack_of(&[(CLIPS, text)]).problems().iter().map(|found| found.problem.code).collect()
}

fn moments() -> impl Iterator<Item = f32> {
    (0..=1000_u16).map(|step| f32::from(step) / 1000.0)
}

#[test]
fn every_ease_reopens_as_two_keys_and_the_game_follows_its_curve() {
    let families = "Sine Quad Cubic Quart Quint Expo Circ Back Elastic Bounce".split(' ');
    let words =
        families.flat_map(|family| ["In", "Out", "InOut"].map(|way| format!("ease{way}{family}")));
    for word in words.chain(["hold".to_owned()]) {
        let (text, ease) = (eased(&word), Ease::named(&word).unwrap());
        let eases: Vec<_> = first_clip(&text).track(ROTATION).keys().map(Key::ease).collect();
        assert_eq!(eases, [Some(ease), None]);
        let game = in_the_game(&text);
        // The circles have a vertical tangent at an end or in the middle.
        let is_exempt = |seconds: f32| word.ends_with("Circ") && seconds == 0.5;
        for seconds in moments().filter(|&seconds| !is_exempt(seconds)) {
            let wanted = 40.0 * ease.apply(seconds.into()) as f32;
            assert!((at(&game, ROTATION, seconds).x - wanted).abs() <= 0.1, "{word} at {seconds}");
        }
        assert!(game.key_count() < 70, "{word} has {} keys", game.key_count());
    }
}

#[test]
fn a_handle_overshoots_and_the_aligned_one_stays_in_line() {
    let three = json!({"0": [0, 0, 0], "0.5": [40, 0, 0], "1": [0, 0, 0]});
    let text = edited(&rotation_file("use_keyframes_v2", &three), |edit, id| {
        edit.set_handles(id, &keys(ROTATION, &[0.5]).keys, Some(HandleKind::Automatic))?;
        edit.move_handle(id, key(ROTATION, 0.5), (0, 1), vec2(0.25, 30.0))
    });
    let (clip, game) = (first_clip(&text), in_the_game(&text));
    let [arriving, leaving] = clip.handle_offsets(ROTATION, time(0.5), 0).map(Option::unwrap);
    assert!(
        leaving.abs_diff_eq(vec2(0.25, 30.0), 1e-4)
            && (arriving.y / arriving.x - 120.0).abs() < 0.01
    );
    assert!(at(&game, ROTATION, 0.6).x > 42.0);
    for seconds in moments() {
        assert!(
            at(&game, ROTATION, seconds)
                .abs_diff_eq(clip.sample_source(ROTATION, time(seconds), Version::default()), 0.1)
        );
    }
}

#[test]
fn keys_that_another_program_changed_win_but_reformatting_changes_nothing() {
    let mut file: Value = serde_json::from_str(&eased("easeOutBack")).unwrap();
    assert_eq!(first_clip(&format!("{file:#}")).track(ROTATION).len(), 2);
    file["animations"]["a"]["bones"]["right_arm"]["rotation"]["1"] = json!([55, 0, 0]);
    let (text, clip) = (file.to_string(), first_clip(&file.to_string()));
    assert!(!clip.track(ROTATION).has_shapes() && at(&clip, ROTATION, 1.0).x == 55.0);
    assert_eq!(codes(&text), [Code::SourceOutdated]);
}

#[test]
fn making_keys_plain_drops_the_source_and_nothing_else() {
    let text = eased("easeInOutSine");
    let plain = edited(&text, |edit, id| edit.make_plain(id, &[ROTATION]));
    let mut expected: Value = serde_json::from_str(&text).unwrap();
    expected["animations"]["a"].as_object_mut().unwrap().remove("haymaker").unwrap();
    assert_eq!(serde_json::from_str::<Value>(&plain).unwrap(), expected);
}

#[test]
fn source_of_a_later_version_is_kept_and_not_written_over() {
    let text = eased("easeOutBack")
        .replace("\"version\": 1", "\"version\": 99")
        .replace("\"version\":1", "\"version\":99");
    assert_eq!(codes(&text), [Code::UnknownSource]);
    let member = |text: &str| {
        serde_json::from_str::<Value>(text).unwrap()["animations"]["a"]["haymaker"].take()
    };
    let changed = edited(&text, |edit, id| {
        assert_eq!(
            edit.set_ease(id, &keys(ROTATION, &[0.0]).keys, Some(Ease::Hold)),
            Err(EditError::UnknownSource)
        );
        edit.key_value(id, key(ROTATION, 1.0), Vec3::ONE)
    });
    assert_eq!(member(&changed), member(&text));
}

#[test]
fn a_saved_file_of_version_1_opens_whole() {
    let clip = first_clip(VERSION_1);
    assert_eq!(codes(VERSION_1), []);
    let shape = |key: &Key| {
        (key.ease().map(Ease::word), key.handles().map(haymaker_core::clip::Handles::kind))
    };
    let expected = [
        (Some("easeOutBack".to_owned()), None),
        (Some("hold".to_owned()), None),
        (None, Some(HandleKind::Free)),
        (None, Some(HandleKind::Flat)),
    ];
    assert_eq!(clip.track(POSITION).keys().map(shape).collect::<Vec<_>>(), expected);
    let leaving = clip.handle_offsets(POSITION, time(0.5), 0)[1].unwrap();
    assert!(leaving.abs_diff_eq(vec2(0.25, 0.125), 1e-5));
    let authored = clip.track(ROTATION).keys().filter(|key| !key.is_added()).map(Key::time);
    assert!(authored.eq([time(0.0), time(1.0)]) && clip.track(ROTATION).len() > 2);
}

fn converted_turn() -> String {
    let legacy = rotation_file("", &json!({"0": [0, 0, 0], "1": [50, 60, 20]}));
    edited(&legacy, |edit, id| {
        let conversion =
            convert(edit.clip(id)?, &ConvertOptions::default(), &Progress::default()).unwrap();
        edit.set_motion(id, &conversion.clip)
    })
}

#[test]
fn added_keys_follow_the_authors_keys() {
    let text = converted_turn();
    let before = first_clip(&text);
    assert!(before.track(ROTATION).len() > 4);
    let last = keys(ROTATION, &[1.0]);
    let faster = first_clip(&edited(&text, |edit, id| {
        edit.retime(id, &last, Retime::shift(-0.5)).map(drop)
    }));
    let raised = at(&before, ROTATION, 1.0) + Vec3::X * 10.0;
    let higher =
        first_clip(&edited(&text, |edit, id| edit.key_value(id, key(ROTATION, 1.0), raised)));
    for seconds in moments() {
        let old = at(&before, ROTATION, seconds);
        assert!(at(&faster, ROTATION, seconds / 2.0).abs_diff_eq(old, 0.01));
        assert!(at(&higher, ROTATION, seconds).abs_diff_eq(old + Vec3::X * 10.0 * seconds, 0.01));
    }
    let deleted = edited(&text, |edit, id| edit.delete(id, &last));
    assert_eq!(first_clip(&deleted).key_count(), 1);
    let all = keys(
        ROTATION,
        &Vec::from_iter(before.track(ROTATION).keys().map(|key| key.time().seconds())),
    )
    .keys;
    let eased = edited(&text, |edit, id| edit.set_ease(id, &all, Some(Ease::Hold)));
    let curved = edited(&text, |edit, id| edit.set_handles(id, &all, Some(HandleKind::Flat)));
    assert_eq!([eased, curved].map(|text| first_clip(&text).track(ROTATION).len()), [2, 2]);
}

#[test]
fn the_authors_keys_stay_theirs_when_an_ease_cannot_be_converted() {
    let legacy = rotation_file("", &json!({"0": [0, 0, 0], "1": [50, 60, 20]}));
    let eased = edited(&legacy, |edit, id| {
        edit.set_ease(id, &keys(ROTATION, &[0.0]).keys, Ease::named("easeOutBack"))
    });
    let text = edited(&eased, |edit, id| {
        let conversion =
            convert(edit.clip(id)?, &ConvertOptions::default(), &Progress::default()).unwrap();
        edit.set_motion(id, &conversion.clip)
    });
    let clip = first_clip(&text);
    assert!(clip.track(ROTATION).len() > 10);
    assert_eq!(clip.track(ROTATION).keys().filter(|key| !key.is_added()).count(), 2);
}

fn tidied(text: &str, tidying: Tidying) -> (Clip, Clip) {
    let old = first_clip(text);
    let times: BTreeSet<_> = old.track(ROTATION).keys().map(Key::time).collect();
    let (new, _) =
        tidy(&old, [(ROTATION, times)], tidying, Version::default(), &Progress::default()).unwrap();
    (old, first_clip(&edited(text, |edit, id| edit.set_motion(id, &new))))
}

fn largest_gap((old, new): &(Clip, Clip)) -> f32 {
    moments()
        .map(|seconds| at(old, ROTATION, seconds).distance(at(new, ROTATION, seconds)))
        .fold(0.0, f32::max)
}

#[test]
fn simplify_leaves_few_keys_within_the_tolerance() {
    let dense = moments()
        .step_by(4)
        .map(|seconds| (seconds.to_string(), json!([30.0 * (6.0 * seconds).sin(), 0, 0])));
    let text = rotation_file("use_keyframes_v2", &dense.collect());
    let clips = tidied(&text, Tidying::Simplify(Tolerance::from_degrees(0.5).unwrap()));
    assert!(clips.1.key_count() <= 18 && largest_gap(&clips) <= 0.5, "{}", clips.1.key_count());
}

#[test]
fn a_baked_expression_moves_the_same_with_plain_numbers() {
    let text = rotation_file(
        "use_keyframes_v2",
        &json!({"0": ["math.sin(q.anim_time * 360) * 20", 0, 0]}),
    );
    let clips = tidied(&text, Tidying::BakeExpressions);
    assert!(!clips.1.track(ROTATION).keys().any(Key::has_expression) && largest_gap(&clips) <= 0.1);
}

#[test]
fn the_flip_filter_takes_the_short_way() {
    let text = rotation_file("use_keyframes_v2", &json!({"0": [0, 0, 170], "1": [0, 0, -170]}));
    let (_, new) = tidied(&text, Tidying::FilterFlips);
    assert_eq!(at(&new, ROTATION, 1.0), Vec3::Z * 190.0);
}

#[test]
fn eases_and_full_molang_pass_through_the_clipboard() {
    let sneak = Axis::parse_any("q.is_sneaking ? 5 : math.min(q.anim_time, 2)").unwrap();
    let full = Key::new(time(0.0), Vector::new([sneak.clone(), sneak.clone(), sneak]));
    let position = Bone::RightArm.track(Channel::Position);
    let source = first_clip(&edited(&eased("easeOutBack"), |edit, id| {
        edit.put_key(id, position, full.clone())
    }));
    let all = Selection::within(&source, source.track_ids(), [], &..);
    let snippet = Snippet::from_text(&Snippet::of_selection(&source, &all).to_text()).unwrap();

    let empty = rotation_file("use_keyframes_v2", &json!({}));
    let paste =
        |edit: &mut Transaction<'_>, id| edit.paste(id, &snippet, time(0.0), 24.0).map(drop);
    let pasted = first_clip(&edited(&empty, paste));

    let eases: Vec<_> = pasted.track(ROTATION).keys().map(Key::ease).collect();
    assert_eq!(eases, [Ease::named("easeOutBack"), None]);
    assert!(pasted.track(position).has_full_molang());
    assert!(pasted.track(position).keys().map(Key::value).eq([full.value()]));
}

#[test]
fn the_flip_filter_keeps_a_grips_pose_in_every_release() {
    let keys = json!({"0": [0, 0, 0], "1": [170, 150, 160]});
    let clip =
        json!({"effects": "use_keyframes_v2", "bones": {"itemgrip_right": {"rotation": keys}}});
    let (old, id) = (clip_named("a", &clip.to_string()), Bone::GripRight.track(Channel::Rotation));
    for version in Version::all() {
        let keys = [(id, BTreeSet::from([time(1.0)]))];
        let (new, _) =
            tidy(&old, keys, Tidying::FilterFlips, version, &Progress::default()).unwrap();
        let grip = |clip: &Clip| {
            Rig::of(version).grip(Side::Right, &clip.sample(Moment::at(time(1.0)), version))
        };
        assert!(new != old && grip(&new).abs_diff_eq(grip(&old), 1e-4), "{version}");
    }
}
