//! Exports into new packs, and merges into packs that exist.

use std::path::Path;

use haymaker_core::export::{Export, ExportError, Request};
use haymaker_core::pack::Pack;
use serde_json::{Value, json};

use crate::support::*;

const SWING: &str = r#"{"animations": {"swing": {"animation_length": 1, "note": "mine"}}}"#;
const SOUND_EVENTS: &str = "assets/punchy/sounds.json";

fn one_clip(target: &str, action: &str) -> Request {
    let mut request = Request::default();
    request.clip = Some("swing".into());
    request.rule = Some((target.parse().unwrap(), action.into()));
    request
}

fn export(source: &Pack, request: &Request, out: &Path) -> Export {
    let export = Export::plan(source, request, out).unwrap();
    export.write(&writer()).unwrap();
    assert!(
        Export::plan(source, request, out).unwrap().writes().is_empty(),
        "a second export changes something"
    );
    export
}

fn json_at(root: &Path, path: &str) -> Value {
    serde_json::from_str(&read(root, path)).unwrap()
}

#[test]
fn each_kind_of_target_is_written_in_the_form_that_the_mod_reads() {
    let list = |entry: Value| json!({"customAnimation": [entry]});
    let attack = list(json!({"type": "attack", "var_1": "swing"}));
    let tag = json!([{"name": "TAG_MINECRAFT_SWORDS", "items": ["#minecraft:swords"]}]);
    let table = [
        ("group:SWORD", "attack", json!({"item": {"SWORD": attack}})),
        ("group:EMPTY_HAND", "attack", json!({"emptyHand": attack})),
        (
            "item:mace",
            "use_item",
            json!({"itemSpecific": {"minecraft:mace": list(json!({"type": "useItem", "name": "swing"}))}}),
        ),
        (
            "tag:minecraft:swords",
            "attack",
            json!({"customGroups": tag, "item": {"TAG_MINECRAFT_SWORDS": attack}}),
        ),
    ];
    for (target, action, expected) in table {
        let root = tempfile::tempdir().unwrap();
        let out = root.path().join("a");
        export(&pack_of(&[(CLIPS, SWING)]), &one_clip(target, action), &out);
        assert_eq!(json_at(&out, RULES), expected);
        assert_eq!(
            json_at(&out, CLIPS)["animations"],
            serde_json::from_str::<Value>(SWING).unwrap()["animations"]
        );
        assert_eq!(json_at(&out, "pack.mcmeta")["pack"]["supported_formats"], json!([15, 97]));
    }
}

#[test]
fn a_clip_and_a_rule_are_replaced_where_they_stand_and_all_else_is_kept() {
    let (their_clips, their_rules) =
        ("assets/punchy/animations/old.json", "assets/punchy/compat/old.json");
    let clips = |swing| {
        format!(
            "{{\"animations\": {{\r\n\t\"swing\": {swing}, // ours\r\n\t\"b\": [broken]\r\n}}}}"
        )
    };
    let rules = |attack| {
        format!(
            r#"{{"item": {{"SWORD": {{"x": 1.50, "customAnimation": [{attack}, {{"type": "idle", "name": "b"}}]}}}}}}"#
        )
    };
    let meta = r#"{"pack": {"pack_format": 34, "description": "Theirs"}}"#;
    let new_rules =
        r#"{"item": {"SWORD": {"customAnimation": [{"type": "attack", "var_1": "swing"}]}}}"#;
    let source = pack_of(&[(CLIPS, SWING), (RULES, new_rules)]);
    for request in [one_clip("group:SWORD", "attack"), Request::default()] {
        let out = tempfile::tempdir().unwrap();
        let old_attack = rules(r#"{"type": "ATTACK", "var_1": "x", "var_2": "y"}"#);
        write_tree(
            out.path(),
            &[("pack.mcmeta", meta), (their_clips, &clips("{}")), (their_rules, &old_attack)],
        );

        assert_eq!(export(&source, &request, out.path()).writes().len(), 2);

        assert_eq!(
            read(out.path(), their_clips),
            clips(r#"{"animation_length": 1, "note": "mine"}"#)
        );
        assert_eq!(read(out.path(), their_rules), rules(r#"{"type": "attack", "var_1": "swing"}"#));
        assert_eq!(read(out.path(), "pack.mcmeta"), meta);
    }
}

#[test]
fn a_zip_keeps_its_entries_and_a_broken_file_is_not_overwritten() {
    let root = tempfile::tempdir().unwrap();
    let zip = root.path().join("a.zip");
    write_zip(&zip, &[(CLIPS, "{broken"), (RULES, "{broken"), ("credits.txt", "them")]);
    export(&pack_of(&[(CLIPS, SWING)]), &one_clip("group:AXE", "mining"), &zip);

    let (pack, _) = Pack::open(&zip).unwrap();
    assert_eq!(pack.find("swing").unwrap().0.file_name(), "a_2.json");
    assert_eq!(pack.bindings("swing")[0].file.file_name(), "a_2.json");
    let mut archive = zip::ZipArchive::new(std::fs::File::open(&zip).unwrap()).unwrap();
    for (name, text) in [(CLIPS, "{broken"), (RULES, "{broken"), ("credits.txt", "them")] {
        assert_eq!(std::io::read_to_string(archive.by_name(name).unwrap()).unwrap(), text);
    }
}

#[test]
fn only_errors_in_what_is_exported_stop_it() {
    let out = tempfile::tempdir().unwrap();
    let source =
        pack_of(&[(CLIPS, &SWING.replace("{\"swing", "{\"bad\": {\"bones\": 1}, \"swing"))]);
    let error = Export::plan(&source, &Request::default(), out.path()).unwrap_err();
    assert!(matches!(&error, ExportError::Problems(problems) if problems.len() == 1), "{error}");
    assert_eq!(export(&source, &one_clip("group:AXE", "attack"), out.path()).clip_count(), 1);
}

#[test]
fn cued_sounds_get_their_files_and_events_beside_those_that_were_there() {
    let out = tempfile::tempdir().unwrap();
    write_tree(
        out.path(),
        &[(SOUND_EVENTS, r#"{"theirs": {"sounds": [{"name": "x", "volume": 0.5}]}}"#)],
    );
    let cues = r#""sound_effects": {"0": "own", "0.1": "given", "0.2": "lost", "0.3": "load_bow"}, "note""#;
    let own = "assets/punchy/sounds/animationssounds/own.ogg";
    let source = pack_of(&[(CLIPS, &SWING.replace("\"note\"", cues)), (own, "own bytes")]);
    let mut request = one_clip("group:BOW", "use_bow");
    request.sounds.push(("given".into(), b"given bytes"[..].into()));

    let warnings = export(&source, &request, out.path()).warnings().to_vec();

    assert_eq!(warnings, ["the sound `lost` has no file, so the game skips it"]);
    assert_eq!(read(out.path(), own), "own bytes");
    assert_eq!(read(out.path(), &own.replace("own", "given")), "given bytes");
    let expected = json!({
        "theirs": {"sounds": [{"name": "x", "volume": 0.5}]},
        "animationssounds/given": {"sounds": ["punchy:animationssounds/given"]},
        "animationssounds/own": {"sounds": ["punchy:animationssounds/own"]},
    });
    assert_eq!(json_at(out.path(), SOUND_EVENTS), expected);
}
