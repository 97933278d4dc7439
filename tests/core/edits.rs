//! Each edit on the smallest text that shows it, with the exact text that is saved.

use glam::{Vec3, vec3};
use haymaker_core::clip::{Lane, LoopMode, Mode, Moment, Vector};
use haymaker_core::edit::{Document, EditError, HISTORY_BYTES, Retime, Selection, Snippet};
use haymaker_core::pack::{Disk, Pack, Target};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, TrackId};
use haymaker_core::{Time, Version};
use serde_json::{Value, json};

use crate::support::*;

fn rotation(channel: &str) -> String {
    format!(
        r#"{{"effects": "use_keyframes_v2", "bones": {{"right_arm": {{"rotation": {channel}}}}}}}"#
    )
}

#[test]
fn a_changed_axis_keeps_the_spelling_of_all_else() {
    check_edit(
        &rotation(r#"{"0.50": {"x": 1, vector: [1.50, "2", 3e0] /* why */}}"#),
        |edit, id| edit.key_value(id, key(ROTATION, 0.5), vec3(1.5, 2.0, -4.0)),
        &rotation(r#"{"0.50": {"x": 1, vector: [1.50, "2", -4] /* why */}}"#),
    );
}

#[test]
fn a_moved_key_takes_its_text_to_its_new_place() {
    check_edit(
        &rotation(r#"{"0": [1.0,0,0], "0.123": [2,0,0], "0.131": [3,0,0]}"#),
        |edit, id| edit.retime(id, &keys(ROTATION, &[0.0]), Retime::shift(0.125)),
        &rotation(r#"{"0.123": [2,0,0], "0.125": [1.0,0,0], "0.131": [3,0,0]}"#),
    );
}

#[test]
fn a_constant_stays_one_until_it_gets_a_second_key() {
    let set = |seconds| {
        move |edit: &mut haymaker_core::edit::Transaction<'_>, id| {
            edit.key_value(id, key(ROTATION, seconds), vec3(1.0, 2.0, 9.0))
        }
    };
    check_edit(&rotation("[1.0, 2, 3]"), set(0.0), &rotation("[1.0, 2, 9]"));
    check_edit(
        &rotation("[1.0, 2, 3]"),
        set(1.0),
        &rotation(r#"{"0.0": [1.0, 2, 3], "1.0": [1, 2, 9]}"#),
    );
}

#[test]
fn deleting_a_key_does_not_bring_an_overridden_one_to_life() {
    check_edit(
        &rotation(r#"{"0": [0, 0, 0], "0.50": [1, 0, 0], "0.5": [2, 0, 0]}"#),
        |edit, id| edit.delete(id, &keys(ROTATION, &[0.5])),
        &rotation(r#"{"0": [0, 0, 0]}"#),
    );
}

#[test]
fn keying_an_expression_keeps_it() {
    check_edit(
        &rotation(r#"{"0": ["q.anim_time * 10", 0, 0]}"#),
        |edit, id| edit.key_value(id, key(ROTATION, 1.0), vec3(12.0, 0.0, 0.0)),
        &rotation(r#"{"0": ["q.anim_time * 10", 0, 0], "1.0": ["q.anim_time * 10 + 2", 0, 0]}"#),
    );
}

#[test]
fn a_mode_is_written_on_the_whole_keyframe_and_says_what_else_it_bends() {
    let clip = |key: &str| {
        format!(
            r#"{{"bones": {{"right_arm": {{"rotation": {{"0": {key}}}, "position": {{"0": {key}, "1": [1, 1, 1]}}}}}}}}"#
        )
    };
    let bent = check_edit(
        &clip("[0, 0, 0]"),
        |edit, id| {
            edit.set_mode(id, &keys(ROTATION, &[0.0]).keys, Mode::CatmullRom)?;
            Ok(edit.side_effects().bent_tracks.clone())
        },
        &clip(r#"{"post": [0, 0, 0], "lerp_mode": "catmullrom"}"#),
    );
    assert!(bent.into_iter().eq([POSITION]));
}

#[test]
fn reversing_swaps_the_sides_of_a_jump() {
    check_edit(
        &rotation(
            r#"{"0.0": [0, 0, 0], "0.25": {"pre": [1, 0, 0], "post": [2, 0, 0]}, "1.0": [3, 0, 0]}"#,
        ),
        |edit, id| edit.retime(id, &keys(ROTATION, &[0.0, 0.25, 1.0]), Retime::stretch(0.5, -1.0)),
        &rotation(
            r#"{"0.0": [3, 0, 0], "0.75": {"pre": [2, 0, 0], "post": [1, 0, 0]}, "1.0": [0, 0, 0]}"#,
        ),
    );
}

#[test]
fn inserting_and_removing_time_carries_tokens_sounds_and_length() {
    let clip = |length, late| {
        format!(
            r#"{{"animation_length": {length}, "bones": {{"body": {{"scale": {{"0.1": [1, 1, 1], "{late}": [2, 2, 2]}}}}}},
            "sound_effects": {{"{late}": "hit"}}, "timeline": {{"0.0": "anim_speed_1;", "{late}": "dual_handed;"}}}}"#
        )
        .replace('\n', "")
        .replace("            ", " ")
    };
    let insert = |seconds| {
        move |edit: &mut haymaker_core::edit::Transaction<'_>, id| {
            edit.insert_time(id, &Vec::from_iter(TrackId::all()), time(0.1), Retime::shift(seconds))
        }
    };
    check_edit(&clip(1.0, 0.5), insert(0.25), &clip(1.25, 0.75));
    check_edit(&clip(1.0, 0.5), insert(-0.25), &clip(0.75, 0.25));
}

#[test]
fn keys_on_frames_stay_on_frames_and_others_are_not_snapped() {
    let retime = Retime::shift(0.0833 - 0.0417).keeping_frames(24.0);
    assert_eq!([0.0833, 0.123].map(|at| retime.apply(time(at))), [0.125, 0.1646].map(Time::new));
}

#[test]
fn edits_that_would_lose_keys_or_store_infinity_are_refused_whole() {
    let text = file_with(&rotation(r#"{"0.1": [1, 0, 0], "0.2": [2, 0, 0]}"#));
    let mut document = Document::new(pack_of(&[(CLIPS, &text)]), Version::default());
    let id = document.pack().find("a").unwrap().1.id();
    let both = keys(ROTATION, &[0.1, 0.2]);
    let table = [
        (Retime::stretch(0.1, 0.0), EditError::KeysWouldMerge),
        (Retime::stretch(0.0, f64::NAN), EditError::NotFinite),
        (Retime::shift(1e39), EditError::NotFinite),
        (Retime::shift(-0.15), EditError::BeforeStart),
    ];
    for (retime, error) in table {
        let result = document.edit("Edit", |edit| {
            edit.set_loop(id, LoopMode::Hold)?;
            edit.retime(id, &both, retime)
        });
        assert_eq!(result, Err(error));
    }
    let result = document.edit("Edit", |edit| edit.key_value(id, key(ROTATION, 0.1), Vec3::NAN));
    assert_eq!(result, Err(EditError::NotFinite));
    assert_eq!(Vector::rounded(Vec3::INFINITY), None);
    assert_eq!((clip_text(document.pack()), document.steps().count()), (text, 0));
}

#[test]
fn a_token_changes_only_the_string_that_holds_it() {
    check_edit(
        r#"{"timeline": {"0": ["Dual_Handed ; x", {"y": "ANIM_SPEED_2; Z;"}]}}"#,
        |edit, id| edit.set_speed(id, Some(1.5)),
        r#"{"timeline": {"0": ["Dual_Handed ; x", {"y": "anim_speed_1.5;Z;"}]}}"#,
    );
}

#[test]
fn two_sounds_at_one_time_get_two_spellings() {
    check_edit(
        r#"{"sound_effects": {"0.5": "a", "0.7": {"effect": "b", "locator": "x"}}}"#,
        |edit, id| {
            let later = Selection::within(edit.clip(id)?, [], Lane::BOTH, &(time(0.6)..));
            edit.retime(id, &later, Retime::shift(-0.2))?;
            edit.add_marker(id, Lane::Sounds, time(0.5), "c")
        },
        r#"{"sound_effects": {"0.5": "a", "0.50": {"effect": "b", "locator": "x"}, "0.500": {"effect": "c"}}}"#,
    );
}

#[test]
fn a_new_clip_is_v2_has_a_length_and_plays_as_made() {
    let mut document = Document::new(Pack::new("Sharp Edges"), Version::default());
    document.edit("New", |edit| edit.new_clip(" jab é ", time(0.5), None)).unwrap();
    let (path, _) = document.pack().clip_files().next().unwrap();
    assert_eq!(path.as_str(), "assets/minecraft/punchy/animations/sharp_edges.animation.json");
    let expected = r#"{
  "format_version": "1.8.0",
  "animations": {
    "jab \u00e9": {
      "animation_length": 0.5,
      "timeline": {
        "0.0": "use_keyframes_v2;anim_speed_1;"
      }
    }
  }
}
"#;
    assert_eq!(clip_text(document.pack()), expected);
}

#[test]
fn a_legacy_clip_keeps_its_pose_under_any_name() {
    for (old, new) in [("swing", "grimace"), ("trident_jab", "jab"), ("swing", "Big_Mace")] {
        let clip = r#"{"bones": {"right_arm": {"rotation": [-40, 20, 30]}}}"#;
        let mut document = Document::new(
            pack_of(&[(CLIPS, &file_with(clip).replace("\"a\"", &format!("{old:?}")))]),
            Version::default(),
        );
        let local = |pack: &Pack, name| {
            let reopened = pack_of(&[(CLIPS, &clip_text(pack))]);
            let clip = reopened.find(name).unwrap().1.clip().unwrap();
            Rig::of(Version::default())
                .local(Bone::RightArm, &clip.sample(Moment::at(Time::ZERO), Version::default()))
        };
        let (id, before) = (document.pack().find(old).unwrap().1.id(), local(document.pack(), old));
        document.edit("Duplicate", |edit| edit.duplicate_clip(id, "crossbow")).unwrap();
        document.edit("Rename", |edit| edit.rename_clip(id, new)).unwrap();
        assert_eq!([new, "crossbow"].map(|name| local(document.pack(), name)), [before; 2]);
    }
}

fn saved_rules(pack: &Pack) -> Value {
    let folder = tempfile::tempdir().unwrap();
    Disk::create(pack, folder.path(), &writer()).unwrap();
    serde_json::from_str(&read(folder.path(), RULES)).unwrap()
}

#[test]
fn a_rename_reaches_the_rules_once_no_copy_answers_to_the_old_name() {
    let rules = |name: &str| {
        json!({"customGroups": [{"name": "cut", "items": []}], "item": {"SWORD": {
            "customAnimation": [{"type": "attack", "var_1": name, "var_2": "cut_2"}],
            "particles": [{"on_animation_name": name}],
        }}})
    };
    let clips = r#"{"animations": {"cut_right": {}, "cut_left": {}}}"#;
    let mut document = Document::new(
        pack_of(&[(CLIPS, clips), (RULES, &rules("cut").to_string())]),
        Version::default(),
    );
    for (old, new, named) in
        [("cut_right", "slash_right", "cut"), ("cut_left", "slash_left", "slash")]
    {
        let id = document.pack().find(old).unwrap().1.id();
        document.edit("Rename", |edit| edit.rename_clip(id, new)).unwrap();
        assert_eq!(saved_rules(document.pack()), rules(named));
    }
    document.go_to(1);
    assert_eq!(saved_rules(document.pack()), rules("cut"));
}

#[test]
fn binding_and_unbinding_keep_the_rest_of_a_rule() {
    let with =
        |entries: Value| json!({"item": {"SWORD": {"kind": "SWORD", "customAnimation": entries}}});
    let first = json!({"type": "Attack", "name": "one", "future": [1]});
    let mut document =
        Document::new(pack_of(&[(RULES, &with(json!([first])).to_string())]), Version::default());
    let sword = Target::group("sword").unwrap();
    document.edit("Bind", |edit| edit.bind(&sword, "attack", Some("var_2"), "two")).unwrap();
    let combo = json!({"type": "Attack", "var_1": "one", "future": [1], "var_2": "two"});
    assert_eq!(saved_rules(document.pack()), with(json!([combo])));

    for clip in ["two_left", "one"] {
        let binding = document.pack().bindings(clip).remove(0);
        let unbound = document.edit("Unbind", |edit| {
            edit.unbind(&binding);
            Ok::<_, EditError>(())
        });
        assert_eq!(unbound, Ok(()));
    }
    // An empty list would hide the built-in entries.
    assert_eq!(saved_rules(document.pack()), json!({"item": {"SWORD": {"kind": "SWORD"}}}));
}

#[test]
fn pasted_keys_give_the_same_pose_in_the_other_layout_and_mirror_on_screen() {
    let legacy = r#"{"bones": {"right_arm": {"rotation": {"0.2": [-40, 20, 30]}, "position": {"0.2": [1, 2, 3]}}}}"#;
    let mut document = Document::new(pack_of(&[(CLIPS, &file_with(legacy))]), Version::default());
    let source = document.pack().find("a").unwrap().1.clip().unwrap().clone();
    let copied = Snippet::of_selection(
        &source,
        &Selection::within(&source, Bone::RightArm.tracks(), [], &..),
    );
    let snippet = Snippet::from_text(&copied.to_text()).unwrap();
    let pasted = document.edit("Paste", |edit| {
        let id = edit.new_clip("b", time(1.0), None)?;
        edit.paste(id, &snippet, time(0.5), 24.0)?;
        edit.paste(id, &snippet.mirrored(), time(0.5), 24.0)?;
        edit.clip(id).cloned()
    });
    let pasted = pasted.unwrap();
    assert!(pasted.track(Bone::LeftArm.track(Channel::Position)).get(time(0.5)).is_some());
    let fist = |clip: &haymaker_core::clip::Clip, bone| {
        let pose = clip.sample(Moment::at(time(0.5)), Version::default());
        Rig::of(Version::default()).local(bone, &pose).transform_point3(vec3(0.0, 10.0, 2.0))
    };
    let wanted = fist(&source, Bone::RightArm);
    assert!(fist(&pasted, Bone::RightArm).abs_diff_eq(wanted, 0.001));
    assert!(fist(&pasted, Bone::LeftArm).abs_diff_eq(wanted * vec3(-1.0, 1.0, 1.0), 0.001));
}

#[test]
fn a_smooth_key_with_no_pre_never_heads_for_zero() {
    let channel =
        r#"{"0.0":[20,0,0],"0.5":{"post":[40,0,0],"lerp_mode":"catmullrom"},"1.0":[20,0,0]}"#;
    let pack = pack_of(&[(CLIPS, &file_with(&rotation(channel)))]);
    let clip = pack.find("a").unwrap().1.clip().unwrap();
    for seconds in [0.499, 0.5, 0.501] {
        let x = clip.sample_track(ROTATION, Moment::at(time(seconds)), Version::default()).x;
        assert!((x - 40.0).abs() < 0.01, "{x} at {seconds}");
    }
}

#[test]
fn the_oldest_steps_go_when_the_history_is_full() {
    let mut document = Document::new(pack_of(&[]), Version::default());
    // Steps share the picture, so the test needs no more memory than one of them.
    let picture: std::sync::Arc<[u8]> = vec![0; HISTORY_BYTES / 3].into();
    let path = haymaker_core::pack::PackPath::new("a.png").unwrap();
    let mut states = vec![document.state()];
    for bytes in [Some(picture), None].into_iter().cycle().take(8) {
        let write = |edit: &mut haymaker_core::edit::Transaction<'_>| {
            edit.set_content(&path, bytes);
            Ok::<_, haymaker_core::edit::EditError>(())
        };
        document.edit("Picture", write).unwrap();
        states.push(document.state());
    }
    // Only removing it holds anything, and a third removal does not fit.
    assert!(document.steps().count() == 4 && !document.has_all_steps());
    document.go_to(0);
    assert!(document.state() == states[4] && document.pack().content(&path).is_none());
    document.go_to(3);
    assert!(document.state() == states[7] && document.pack().content(&path).is_some());
}

#[test]
fn renaming_either_hand_of_a_linked_pair_renames_both_and_their_rule() {
    let rules = |name: &str| json!({"item": {"SWORD": {"customAnimation": [{"type": "attack", "var_1": name}]}}});
    let clips = r#"{"animations": {"cut_right": {"animation_length": 1}}}"#;
    for side in ["right", "left"] {
        let pack = pack_of(&[(CLIPS, clips), (RULES, &rules("cut").to_string())]);
        let mut document = Document::new(pack, Version::default());
        let id = |document: &Document, name: &str| document.pack().find(name).unwrap().1.id();
        let original = id(&document, "cut_right");
        document.edit("Mirror", |edit| edit.mirror_clip(original)).unwrap();
        let renamed = id(&document, &format!("cut_{side}"));
        document
            .edit("Rename", |edit| edit.rename_clip(renamed, &format!("slash_{side}")))
            .unwrap();
        assert_eq!(saved_rules(document.pack()), rules("slash"));
        assert_eq!(id(&document, "slash_right"), original);
        let copy = document.pack().clip(id(&document, "slash_left")).unwrap();
        assert_eq!(copy.original(), Some("slash_right"));
    }
}
