//! Check for Problems: a small case for each code, what is no problem, and the fixes.

use std::collections::BTreeSet;

use haymaker_core::check::{Finding, Place, check, fix_all};
use haymaker_core::pack::{Pack, PackPath};
use haymaker_core::problem::{Code, Severity};
use haymaker_core::stack::Stack;
use haymaker_core::{Progress, Version};
use proptest::prelude::*;

use crate::corpus;
use crate::support::*;

const META: &str = "pack.mcmeta";
const EVENTS: &str = "assets/punchy/sounds.json";
const SOUND: &str = "assets/punchy/sounds/animationssounds/hit.ogg";
/// Stands for the bytes of a real sound, which are not text.
const OGG: &str = "a sound";
const TONE: &[u8] = include_bytes!("../sounds/tone.ogg");
const GOOD_META: &str = r#"{"pack": {"description": "", "pack_format": 34}}"#;
const GOOD_EVENTS: &str =
    r#"{"animationssounds/hit": {"sounds": ["punchy:animationssounds/hit"]}}"#;
const TIMING: &str = r#""animation_length": 1, "timeline": {"0": "use_keyframes_v2;anim_speed_1"}"#;
const ATTACK: &str = r#"{"type": "attack", "var_1": "a"}"#;

type Files = Vec<(&'static str, String)>;

fn file(path: &'static str, text: &str) -> Files {
    vec![(path, text.to_owned())]
}

fn clip(members: &str) -> Files {
    file(CLIPS, &file_with(&format!("{{{members}}}")))
}

fn clips(more: &str) -> Files {
    file(CLIPS, &format!(r#"{{"animations": {{"a": {{{TIMING}}}, {more}}}}}"#))
}

fn bones(bones: &str) -> Files {
    clip(&format!(r#"{TIMING}, "bones": {bones}"#))
}

fn rotation(keys: &str) -> Files {
    bones(&format!(r#"{{"right_arm": {{"rotation": {keys}}}}}"#))
}

fn tokens(more: &str) -> Files {
    clip(&format!(r#""animation_length": 1, "timeline": {{"0": "anim_speed_1", {more}}}"#))
}

fn cue(name: &str) -> Files {
    clip(&format!(r#"{TIMING}, "sound_effects": {{"0.5": "{name}"}}"#))
}

fn entries(entries: &str) -> Files {
    file(RULES, &format!(r#"{{"item": {{"SWORD": {{"customAnimation": [{entries}]}}}}}}"#))
}

fn second_rules(text: &str) -> Files {
    file("assets/minecraft/punchy/compat/b.json", text)
}

/// A sound pack, with these files added or in place of its own. An empty text removes one.
fn pack_with(changed: &Files) -> Pack {
    let mut files = [file(META, GOOD_META), clip(TIMING), entries(ATTACK)].concat();
    files.retain(|(path, _)| changed.iter().all(|(other, _)| other != path));
    files.extend(changed.iter().filter(|(_, text)| !text.is_empty()).cloned());
    let content = |text: &str| if text == OGG { TONE.into() } else { text.as_bytes().into() };
    Pack::from_files(
        "a",
        files.iter().map(|(path, text)| (PackPath::new(path).unwrap(), content(text))),
    )
}

fn alone(pack: &Pack) -> Stack {
    Stack::new([pack.clone()], Version::default())
}

fn findings(files: &Files) -> Vec<Finding> {
    check(&alone(&pack_with(files)), 0)
}

fn codes(findings: &[Finding]) -> Vec<&'static str> {
    findings.iter().map(|finding| finding.problem.code.name()).collect()
}

fn text(pack: &Pack, path: &str) -> String {
    let bytes = pack.content(&PackPath::new(path).unwrap()).unwrap().read().unwrap();
    String::from_utf8(bytes.to_vec()).unwrap()
}

#[rustfmt::skip]
fn cases_in_clips() -> Vec<(&'static str, Files)> {
    vec![
        ("invalid_json", file(CLIPS, r#"{"animations": {"a": {} "b": {}}}"#)),
        ("top_not_object", file(CLIPS, "[]")),
        ("lenient_json", file(CLIPS, &format!("// mine\n{}", clip(TIMING)[0].1))),
        ("no_animations", file(CLIPS, "{}")),
        ("no_clips", file(CLIPS, r#"{"animations": {}}"#)),
        ("clip_not_object", clips(r#""b": 1"#)),
        ("blank_clip_name", clips(r#"" ": {}"#)),
        ("repeated_clip", clips(&format!(r#""a": {{{TIMING}}}"#))),
        ("non_ascii_name", clips(&format!(r#""épée": {{{TIMING}}}"#))),
        ("unused_clip", clips(&format!(r#""b": {{{TIMING}}}"#))),
        ("replaces_built_in", clips(&format!(r#""mining_use_foward": {{{TIMING}}}"#))),
        ("repeated_member", clip(&format!(r#"{TIMING}, "loop": true, "loop": false"#))),
        ("misspelt_field", clip(&format!(r#"{TIMING}, "Loop": true"#))),
        ("bad_length", clip(r#""animation_length": "long""#)),
        ("no_length", clip(r#""bones": {"right_arm": {"rotation": {"1": [1, 0, 0]}}}"#)),
        ("length_is_text", clip(r#""animation_length": "1""#)),
        ("unlisted_loop", clip(&format!(r#"{TIMING}, "loop": "hold""#))),
        ("timeline_not_object", clip(r#""animation_length": 1, "timeline": []"#)),
        ("unknown_source", clip(&format!(r#"{TIMING}, "haymaker": {{"version": 99}}"#))),
        ("source_outdated", file(CLIPS, &include_str!("../formats/source-1.json").replace("\"hash\": \"", "\"hash\": \"0"))),
        ("bones_not_object", bones("[]")),
        ("bone_not_object", bones(r#"{"right_arm": 1}"#)),
        ("unknown_bone", bones(r#"{"RightArm": {"rotation": [1, 0, 0]}}"#)),
        ("unknown_channel", bones(r#"{"right_arm": {"rotaton": [1, 0, 0]}}"#)),
        ("ignored_channel", bones(r#"{"right_arm": {"scale": 2}}"#)),
        ("wrong_arm", bones(r#"{"left_arm": {"rotation": [1, 0, 0]}}"#)),
        ("unshown_keys", bones(r#"{"item_right": {"rotation": [1, 0, 0]}}"#)),
        ("ignored_pre", bones(r#"{"right_arm": {"position": {"0": {"pre": [1, 0, 0], "post": [2, 0, 0]}}}}"#)),
        ("not_three_values", rotation(r#"{"0": [1, 2]}"#)),
        ("bad_axis", rotation(r#"{"0": [1, {}, 3]}"#)),
        ("bad_expression", rotation(r#"{"0": ["1 $ 2", 0, 0]}"#)),
        ("bad_key_time", rotation(r#"{"0,5": [1, 0, 0]}"#)),
        ("key_without_value", rotation(r#"{"0": {"lerp_mode": "linear"}}"#)),
        ("ambiguous_key", rotation(r#"{"0": {"post": {"vector": [1, 0, 0]}}}"#)),
        ("repeated_key_time", rotation(r#"{"0": [1, 0, 0], "0.0": [2, 0, 0]}"#)),
        ("unlisted_mode", rotation(r#"{"0": {"post": [1, 0, 0], "lerp_mode": "bezier"}}"#)),
        ("ignored_easing", rotation(r#"{"0": [0, 0, 0], "1": {"post": [1, 0, 0], "easing": "easeInQuad"}}"#)),
        ("spherical_pop", rotation(r#"{"0": {"post": [0, 120, 0], "lerp_mode": "spherical_linear"}, "1": [0, 0, 0]}"#)),
        ("number_too_large", rotation(r#"{"0": [1e999, 0, 0]}"#)),
        ("expression_slip", rotation(r#"{"0": ["q.life_time", 0, 0]}"#)),
        ("keys_past_end", rotation(r#"{"2": [1, 0, 0]}"#)),
        ("bad_marker_time", tokens(r#""0,5": "dual_handed""#)),
        ("ignored_marker", tokens(r#""0.5": 1"#)),
        ("malformed_token", tokens(r#""0.5": "hide_left_switch_item""#)),
        ("misspelt_token", tokens(r#""0.5": "dual_haned""#)),
        ("misplaced_token", tokens(r#""0.5": "skip_blend_in""#)),
        ("marker_past_end", tokens(r#""2": "start_mesh_animation""#)),
        ("late_layout", tokens(r#""0.5": "use_keyframes_v2""#)),
        ("speed_out_of_range", tokens(r#""0.5": "anim_speed_20""#)),
        ("repeated_speed", tokens(r#""0.0": "anim_speed_2""#)),
        ("unpaired_token", tokens(r#""0.5": "stop_if_offhand_item""#)),
        ("idle_token", tokens(r#""0.0": "use_keyframes_v2;rotation_xyz""#)),
        ("unknown_token", tokens(r#""0.5": "summon_lightning""#)),
        ("old_sound_token", tokens(r#""0.5": "play_sound_load_bow""#)),
        ("late_entry", tokens(r#""0.0": "dual_handed", "0.2": "stop_if_offhand_item", "0.5": "start_here_if_off_hand_item""#)),
        ("too_fast", clip(r#""animation_length": 0.5"#)),
        ("no_speed_token", clip(r#""animation_length": 2"#)),
        ("bad_sound_name", cue("Big Hit")),
        ("missing_sound", cue("hit")),
        ("sound_without_event", [cue("hit"), file(SOUND, OGG)].concat()),
        ("unplayable_sound", [cue("hit"), file(SOUND, "OggS\u{1}vorbis"), file(EVENTS, GOOD_EVENTS)].concat()),
        ("missing_sound", file(EVENTS, r#"{"hit": {"sounds": ["hit"]}}"#)),
        ("bad_sound_name", file(EVENTS, r#"{"hit": {"sounds": ["punchy:Big Hit"]}}"#)),
        ("speed_with_text", tokens(r#""0.5": "anim_speed_1x""#)),
        ("misspelt_item", tokens(r#""0.5": "left_switch_item_minecraft:diamond_ax""#)),
        ("not_vorbis", [cue("hit"), file(SOUND, "RIFF"), file(EVENTS, GOOD_EVENTS)].concat()),
    ]
}

#[rustfmt::skip]
fn cases_elsewhere() -> Vec<(&'static str, Files)> {
    let groups = |groups: &str| second_rules(&format!(r#"{{"customGroups": [{groups}], "item": {{"G": {{}}, "H": {{}}}}}}"#));
    let item = |id: &str, body: &str| second_rules(&format!(r#"{{"itemSpecific": {{"{id}": {body}}}}}"#));
    let only = |entry: &str| format!(r#"{{"customAnimation": [{entry}]}}"#);
    vec![
        ("unused_sound", [file(SOUND, OGG), file(EVENTS, GOOD_EVENTS)].concat()),
        ("bad_sound_event", file(EVENTS, r#"{"Big Hit": {"sounds": []}}"#)),
        ("invalid_path", file("assets/minecraft/punchy/animations/My Clips.json", r#"{"animations": {}}"#)),
        ("misplaced_file", file("assets/minecraft/punchy/b.animation.json", r#"{"animations": {"b": {}}}"#)),
        ("incomplete_model", file("assets/minecraft/punchy/model_parts_items/definitions/a.json", "{}")),
        ("no_pack_meta", file(META, "")),
        ("look_alike", bones("{“right_arm”: {}}")),
        ("unportable_path", file("assets/a/textures/aux.png", "a")),
        ("no_pack_meta", [file(META, ""), file("pack.mcmeta.txt", GOOD_META)].concat()),
        ("bad_pack_meta", file(META, "{}")),
        ("bad_overlay", file(META, &GOOD_META.replace("}}", r#"}, "overlays": {"entries": [{"directory": "o"}]}}"#))),
        ("bad_pack_format", file(META, &GOOD_META.replace("34", "75"))),
        ("old_pack_format", file(META, &GOOD_META.replace("34", "8"))),
        ("reserved_file_name", file("assets/minecraft/punchy/compat/default_tuning.json", "{}")),
        ("bad_rule_shape", second_rules(r#"{"item": {"AXE": {"customAnimation": {"type": "attack"}}}}"#)),
        ("repeated_target", second_rules(r#"{"item": {"AXE": {}, "AXE": {}}}"#)),
        ("repeated_rule", second_rules(&entries(r#"{"type": "attack", "var_1": "mining_use_foward"}"#)[0].1)),
        ("missing_clip", entries(r#"{"type": "attack", "var_1": "a", "critical_hit": "ttack_critical"}"#)),
        ("clip_name_case", entries(r#"{"type": "attack", "var_1": "A"}"#)),
        ("out_of_step", [clips(r#""b": {"animation_length": 2}"#), entries(r#"{"type": "idle", "name": "b"}, {"type": "walk", "name": "a"}"#)].concat()),
        ("incomplete_entry", entries(&format!(r#"{ATTACK}, {{"type": "inspect"}}"#))),
        ("misspelt_action", entries(r#"{"type": "atack", "name": "a"}"#)),
        ("unknown_action", entries(r#"{"type": "somersault", "name": "a"}"#)),
        ("collapsed_entries", entries(&format!(r#"{{"type": "attack", "name": "a"}}, {ATTACK}"#))),
        ("ignored_field", entries(r#"{"type": "attack", "var_1": "a", "var_4": "a"}"#)),
        ("unknown_trigger_key", entries(r#"{"type": "triggerable", "name": "a", "key": "mouse4"}"#)),
        ("text_is_false", entries(r#"{"type": "attack", "name": "a", "in_water": "yes"}"#)),
        ("hides_combo", item("minecraft:iron_sword", &only(r#"{"type": "inspect", "name": "a"}"#))),
        ("hides_entries", item("minecraft:iron_sword", &only(ATTACK))),
        ("bad_kind", item("mod:katana", r#"{"kind": " SWORD"}"#)),
        ("bad_item_id", item("mod:Katana", "{}")),
        ("not_a_number", item("mod:katana", r#"{"right": {"scale": "NaN"}}"#)),
        ("pose_without_scale", item("mod:katana", r#"{"right": {"offX": 1}}"#)),
        ("kind_under_item", second_rules(r#"{"item": {"AXE": {"kind": "SWORD"}}}"#)),
        ("unknown_group", second_rules(r#"{"item": {"axe": {}}}"#)),
        ("group_misses_item", second_rules(&format!(r#"{{"item": {{"TRIDENT": {}}}}}"#, only(ATTACK)))),
        ("unused_group", second_rules(r#"{"customGroups": [{"name": "G", "items": ["mod:x"]}]}"#)),
        ("repeated_group", groups(r#"{"name": "G", "items": ["mod:x"]}, {"name": "G", "items": ["mod:y"]}"#)),
        ("item_in_two_groups", groups(r#"{"name": "G", "items": ["mod:x"]}, {"name": "H", "items": ["mod:x"]}"#)),
    ]
}

fn cases() -> Vec<(&'static str, Files)> {
    [cases_in_clips(), cases_elsewhere()].concat()
}

#[test]
fn each_code_is_found_in_a_small_pack() {
    let missed = cases().into_iter().map(|(code, files)| (code, codes(&findings(&files))));
    let missed: Vec<_> = missed.filter(|(code, found)| !found.contains(code)).collect();
    assert_eq!(missed, []);

    // These need a disk, a second pack or another release, and have tests of their own.
    let others = [
        "unreadable",
        "skipped_file",
        "wrapped_pack",
        "clip_clash",
        "rule_clash",
        "unread_expression",
        "over_limit",
        "backslash_paths",
        "dot_paths",
        // These come from a game, in the window's tests.
        "not_enabled",
        "hidden_in_game",
        "game_warning",
        "game_remark",
    ];
    let covered: BTreeSet<_> = cases()
        .into_iter()
        .map(|(code, _)| code)
        .chain(others)
        .chain(crate::parts::CODE_CASES.iter().map(|(code, ..)| *code))
        .chain(crate::emotes::code_cases().into_iter().map(|(code, _)| code))
        .collect();
    assert_eq!(covered, Code::ALL.iter().map(|code| code.name()).collect());
}

#[test]
fn the_manual_lists_every_problem_code_with_what_the_game_does() {
    let page = include_str!("../../docs/problems.md");
    let row = |code: &Code| {
        format!("| `{}` | {} | {}", code.name(), code.title(), &code.outcome()[..1].to_uppercase())
            + &code.outcome()[1..]
    };
    let missing: Vec<_> = Code::ALL.iter().map(row).filter(|row| !page.contains(row)).collect();
    assert!(missing.is_empty(), "{}", missing.join(" |\n"));
}

#[test]
fn the_manual_lists_every_token() {
    let page = include_str!("../../docs/tokens.md");
    let words = haymaker_core::token::kinds().iter().map(|kind| &kind.word);
    assert_eq!(Vec::from_iter(words.filter(|word| !page.contains(&format!("`{word}")))), [""; 0]);
}

#[test]
fn what_the_game_reads_as_meant_is_no_problem() {
    let sided = format!(r#"{{"animations": {{"a_left": {{{TIMING}}}, "a_right": {{{TIMING}}}}}}}"#);
    let model = "assets/minecraft/punchy/model_parts_items/animations/lid.animation.json";
    let fine = [
        Vec::new(),
        file(CLIPS, &sided),
        [file(CLIPS, ""), entries(r#"{"type": "attack", "var_1": "mining_use_foward"}"#)].concat(),
        entries(
            r#"{"type": "attack", "var_1": "a", "glow": {"level": 3}, "disable_swiming": true}"#,
        ),
        clip(&format!(r#"{TIMING}, "blend_weight": 1, "particle_effects": {{}}"#)),
        file(
            model,
            r#"{"animations": {"open": {"animation_length": 1, "bones": {"lid": {"rotation": [1, 0, 0]}}}}}"#,
        ),
        file(
            "assets/a/punchy_rules/a.json",
            r#"{"rules": [{"leave_to_minecraft": {"items": ["a:b"]}}]}"#,
        ),
        file(
            "assets/a/punchy_moves/a.animation.json",
            r#"{"animations": {"b": {"bones": {"leg": 1}}}}"#,
        ),
        file(RULES, &format!("\u{feff}{}", entries(ATTACK)[0].1)),
        [cue("hit"), file(SOUND, OGG), file(EVENTS, GOOD_EVENTS)].concat(),
        cue("load_bow"),
        tokens(r#""0.5": "left_switch_item_bowl;right_switch_item_mod:arow;anim_speed_1,5""#),
        file(
            EVENTS,
            r#"{"hit": {"sounds": ["random/bow", "mod:hit", {"name": "a.b", "type": "event"}]}}"#,
        ),
        file(CLIPS, &include_str!("../faults/still-pose.animation.json").replace("hold_pose", "a")),
    ];
    for files in fine {
        assert_eq!(codes(&findings(&files)), [""; 0], "{files:?}");
    }
}

#[test]
fn all_problems_of_a_clip_are_reported_even_behind_a_missing_comma() {
    let text = "{\"animations\": {\"a\": {\"animation_length\": 1\n\"timeline\": {\"0\": \"anim_speed_1;dual_haned\"},\n\
        \"bones\": {\"right_arm\": {\"rotation\": {\"0\": [1, 2], \"0,5\": [\"$\", 0, 0]}}}}}}";
    let found = findings(&file(CLIPS, text));
    let places: Vec<_> = found
        .iter()
        .map(|it| (it.problem.code.name(), it.problem.line, it.problem.column))
        .collect();
    let expected = [
        ("invalid_json", 2, 1),
        ("not_three_values", 3, 43),
        ("bad_expression", 3, 59),
        ("bad_key_time", 3, 51),
        ("misspelt_token", 2, 33),
    ];
    assert_eq!(places, expected);
}

#[test]
fn what_was_pasted_or_merged_into_a_file_is_named_as_the_cause() {
    for (text, cause, line) in [
        (
            "{\n\"a\": 1,\n<<<<<<< HEAD\n\"b\": 1\n=======\n\"b\": 2\n>>>>>>> main\n}",
            "merge conflict",
            3,
        ),
        ("{\n\u{a0} \"animations\": {}}", "no-break", 2),
        ("{\n“my clips”: {}}", "curly quote", 2),
    ] {
        let problem = findings(&file(CLIPS, text)).remove(0).problem;
        assert!(problem.message.contains(cause) && problem.line == line, "{problem}");
    }
}

#[test]
fn an_ogg_that_is_cut_damaged_or_of_many_channels_is_found() {
    let (mut flipped, mut wide) = (TONE.to_vec(), Vec::new());
    flipped[TONE.len() - 20] ^= 1;
    let header = [&b"\x01vorbis"[..], &[0, 0, 0, 0, 6]].concat();
    ogg::PacketWriter::new(&mut wide)
        .write_packet(header, 1, ogg::PacketWriteEndInfo::EndStream, 0)
        .unwrap();
    for (bytes, cause) in
        [(&TONE[..TONE.len() - 20], "cut short"), (&flipped, "damaged"), (&wide, "6 channels")]
    {
        let pack = Pack::from_files("a", [(PackPath::new(SOUND).unwrap(), bytes.into())]);
        assert!(
            check(&alone(&pack), 0).iter().any(|it| it.problem.message.contains(cause)),
            "{cause}"
        );
    }
}

#[test]
fn a_problem_leads_to_its_key_token_rule_or_text() {
    let place = |files: Files| findings(&files).remove(0).place();
    let Place::Clip(_, _, keys) = place(rotation(r#"{"0": [0, 0, 0], "2": [1, 0, 0]}"#)) else {
        panic!()
    };
    assert_eq!(keys.keys, [key(ROTATION, 2.0)].into());
    let Place::Clip(_, _, token) = place(tokens(r#""0.5": "dual_handed;dual_haned""#)) else {
        panic!()
    };
    assert_eq!(token.markers.iter().map(|(_, it)| &*it.text).collect::<Vec<_>>(), ["dual_haned"]);
    let Place::Rule(_, rule) = place(entries(r#"{"type": "attack", "var_1": "A"}"#)) else {
        panic!()
    };
    assert_eq!(rule.action, "attack");
    let broken = rotation(r#"{"0": [1, 2]}"#);
    let Place::Text(_, span) = place(broken.clone()) else { panic!() };
    assert_eq!(&broken[0].1[span], "[1, 2]");
}

#[test]
fn the_lower_of_two_packs_is_told_what_it_loses() {
    let other = entries(r#"{"type": "attack", "var_1": "a", "var_2": "a"}"#);
    let stack = Stack::new([pack_with(&other), pack_with(&Vec::new())], Version::default());
    assert_eq!(codes(&check(&stack, 0)), [""; 0]);
    assert_eq!(codes(&check(&stack, 1)), ["clip_clash", "rule_clash"]);
}

#[test]
fn only_the_oldest_release_has_no_expressions() {
    let pack = pack_with(&rotation(r#"{"0": ["q.anim_time", 0, 0]}"#));
    let found = ["2.6", "3.0"]
        .map(|it| codes(&check(&Stack::new([pack.clone()], Version::named(it).unwrap()), 0)));
    assert_eq!(found, [&["unread_expression"][..], &[]]);
}

#[cfg(unix)]
#[test]
fn files_that_cannot_be_taken_are_named() {
    let root = tempfile::tempdir().unwrap();
    write_tree(root.path(), &[(META, GOOD_META), (RULES, "{}")]);
    std::os::unix::fs::symlink("/", root.path().join("assets/link")).unwrap();
    let huge = std::fs::File::create(root.path().join(RULES)).unwrap();
    huge.set_len(257 << 20).unwrap();
    let found = |path: &std::path::Path| codes(&check(&alone(&Pack::open(path).unwrap().0), 0));
    assert_eq!(found(root.path()), ["unreadable", "skipped_file"]);

    let zip = root.path().join("a.zip");
    write_zip(&zip, &[("a/pack.mcmeta", GOOD_META), (&format!("a/{RULES}"), "{}")]);
    assert_eq!(found(&zip), ["wrapped_pack"]);
    write_zip(&zip, &[("./pack.mcmeta", GOOD_META), (&format!("./{RULES}"), "{}")]);
    assert_eq!(found(&zip), ["dot_paths"]);
}

#[test]
fn safe_fixes_change_only_what_can_be_meant_in_one_way() {
    let cases = [
        (
            rotation(r#"{"0":[0,0,0],"0,25":[1,0,0],"0,5":[2,0,0]}"#),
            rotation(r#"{"0":[0,0,0],"0.25":[1,0,0],"0.5":[2,0,0]}"#),
        ),
        (
            rotation(r#"{"0": [0, 0, 0] "1": [1, 0, 0],}"#),
            rotation(r#"{"0": [0, 0, 0], "1": [1, 0, 0]}"#),
        ),
        (bones(r#"{"right_arm": {"scale": 2}}"#), bones(r#"{"right_arm": {"scale": [2, 2, 2]}}"#)),
        (entries(r#"{"type": "attack", "var_1": "A"}"#), entries(ATTACK)),
        (entries("{“type”: “attack”,\u{a0}\"var_1\": \"a\"}"), entries(ATTACK)),
        (entries("{\"type\": \"attack\"\u{a0}\"var_1\": \"a\"}"), entries(ATTACK)),
        (tokens(r#""0,5": "Dual-Handed""#), tokens(r#""0.5": "dual_handed""#)),
    ];
    for (before, after) in cases {
        let fixed = fix_all(&alone(&pack_with(&before)), 0, &Progress::default());
        assert_eq!(text(&fixed.pack, after[0].0), after[0].1);
    }
    let open_questions = [
        rotation(r#"{"0": [1, 2]}"#),
        rotation(r#"{"0.5": [0, 0, 0], "0,5": [1, 0, 0]}"#),
        rotation(r#"{"0": ["1 $ 2", 0, 0]}"#),
        bones(r#"{"right_arm": {"rotation": 2}}"#),
        entries(r#"{"type": "attack", "var_1": "a", "critical_hit": "ttack_critical"}"#),
        tokens(r#""0.5": "dual_haned""#),
        cue("hit"),
    ];
    for files in open_questions {
        let fixed = fix_all(&alone(&pack_with(&files)), 0, &Progress::default());
        assert!(fixed.mended.is_empty() && !fixed.left.is_empty(), "{files:?}");
    }
}

#[test]
fn every_fix_mends_its_problem_and_breaks_nothing() {
    let errors = |found: &[Finding]| found.iter().filter(|it| it.problem.is_error()).count();
    for (code, files) in cases() {
        let (pack, before) = (pack_with(&files), findings(&files));
        let count = |found: &[Finding]| codes(found).into_iter().filter(|it| *it == code).count();
        for finding in before.iter().filter(|it| it.problem.code.name() == code) {
            for fix in &finding.fixes {
                let after =
                    check(&alone(&finding.fixed(&pack, fix, Version::default()).unwrap()), 0);
                assert!(
                    count(&after) < count(&before) && errors(&after) <= errors(&before),
                    "{code}: {fix:?}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_second_run_of_the_fixes_changes_nothing(
        picked in prop::sample::subsequence(cases(), 1..6),
        (cut, letter) in (any::<prop::sample::Index>(), prop::sample::select(&["", ",", "\"", "}", "é"][..])),
    ) {
        let mut files: Files = picked.into_iter().flat_map(|(_, files)| files).collect();
        let text = &mut files[0].1;
        if let Some((at, old)) = text.char_indices().nth(cut.index(text.len() + 1)) {
            text.replace_range(at..at + old.len_utf8(), letter);
        }
        let first = fix_all(&alone(&pack_with(&files)), 0, &Progress::default());
        let second = fix_all(&alone(&first.pack), 0, &Progress::default());
        prop_assert_eq!(second.pack.changes_since(&first.pack).unwrap(), []);
    }
}

/// Known fault 3.
#[test]
fn a_key_past_the_end_is_kept_and_extending_is_only_offered() {
    let keys = r#"{"0": {"post": [0, 0, 0], "lerp_mode": "catmullrom"}, "0.5": {"post": [40, 0, 0], "lerp_mode": "catmullrom"},
        "1.0": {"post": [0, 0, 0], "lerp_mode": "catmullrom"}}"#;
    let before = rotation(keys)[0].1.replace("length\": 1", "length\": 0.5");
    let pack = pack_with(&file(CLIPS, &before));
    let fixed = fix_all(&alone(&pack), 0, &Progress::default());
    assert_eq!((text(&fixed.pack, CLIPS), codes(&fixed.left)), (before, vec!["keys_past_end"]));
    let extended = fixed.left[0].fixed(&pack, &fixed.left[0].fixes[0], Version::default()).unwrap();
    assert_eq!(text(&extended, CLIPS), rotation(keys)[0].1);
}

/// Known fault 8.
#[test]
fn a_number_that_is_none_is_reported_with_its_place_and_a_fix() {
    let files = rotation("{\n  \"0\": [NaN,0,0]}");
    let found = findings(&files);
    let found = found.iter().find(|it| it.problem.code.severity() != Severity::Note).unwrap();
    assert_eq!((found.problem.line, found.problem.column), (2, 9));
    let fixed = found.fixed(&pack_with(&files), &found.fixes[0], Version::default()).unwrap();
    assert_eq!(text(&fixed, CLIPS), files[0].1.replace("NaN", "0"));
}

/// Known fault 9.
#[test]
fn a_decimal_comma_drops_a_clip_and_fires_a_token_at_the_start() {
    let told = |files| {
        let line = |it: &Finding| format!("{}; {}", it.problem.code.outcome(), it.fixes[0].label());
        findings(&files).iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(
        told(rotation(r#"{"0":[0,0,0],"0,25":[1,0,0],"0,5":[2,0,0]}"#)),
        ["the game drops the clip; write `0.25`", "the game drops the clip; write `0.5`"]
    );
    assert_eq!(
        told(tokens(r#""0,25": "dual_handed""#)),
        ["the game says nothing, and fires it at 0; write `0.25`"]
    );
}

#[test]
fn real_packs_have_no_errors_and_their_known_mistakes_are_found() {
    let expected: [(_, &[_]); 5] = [
        (
            "hyperpunchy-2.5",
            &[
                ("misplaced_file", "its sound events", 1),
                ("misplaced_file", "takes sounds only from", 1),
                ("misplaced_file", "not `model_parts_item`", 1),
                ("incomplete_model", "`geo` or `texture`", 1),
                ("bad_kind", "minecraft:", 2),
                ("ignored_field", "`left`", 1),
                ("incomplete_entry", "useItem", 1),
                ("missing_clip", "punch_e_hand", 2),
                ("reserved_file_name", "", 2),
                ("malformed_token", "hide_left_switch_item", 2),
                ("ignored_channel", "", 2),
                ("speed_out_of_range", "anim_speed_20", 1),
                ("replaces_built_in", "", 47),
            ],
        ),
        (
            "modded-swords-1.3.1",
            &[
                ("missing_clip", "`mining_use_forward`", 11),
                ("missing_clip", "`attack_6`", 4),
                ("missing_clip", "`ttack_critical`", 2),
                ("missing_clip", "", 18),
                ("ignored_field", "var_4", 2),
                ("bad_kind", "` SWORD`", 1),
                ("kind_under_item", "", 170),
                ("unused_group", "", 1),
                ("item_in_two_groups", "", 5),
            ],
        ),
        (
            "refined-buckets-2.4.1",
            &[("missing_clip", "arm_axo_swim", 1), ("unused_clip", "", 1), ("", "", 2)],
        ),
        ("refined-torches-1.1", &[("no_clips", "", 1), ("", "", 1)]),
        ("refined-tools-2.2.1", &[("", "", 0)]),
    ];
    for (name, mistakes) in expected {
        let Some(path) = corpus::path(&format!("punchy/{name}")) else { return };
        let mut found = check(&alone(&Pack::open(&path).unwrap().0), 0);
        assert!(!found.iter().any(|it| it.problem.is_error()), "{name}");
        // These copies lack some large files of their models, which `real_parts` checks whole.
        found.retain(|it| !it.file.contains("model_parts_items"));
        let counted = mistakes.iter().map(|&(code, words, _)| {
            let is_it = |it: &&Finding| {
                it.problem.code.name().starts_with(code) && it.problem.message.contains(words)
            };
            (code, words, found.iter().filter(is_it).count())
        });
        assert_eq!(counted.collect::<Vec<_>>(), mistakes, "{name}");
    }
}
