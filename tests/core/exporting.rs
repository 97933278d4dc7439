//! Exports into new packs, and merges into packs that exist.

use std::path::Path;

use haymaker_core::export::{Export, ExportError, Request};
use haymaker_core::pack::{Pack, PackPath};
use serde_json::{Value, json};

use crate::support::*;

const SWING: &str = r#"{"animations": {"swing": {"animation_length": 1, "note": "mine"}}}"#;
const SOUND_EVENTS: &str = "assets/punchy/sounds.json";

fn one_clip(target: &str, action: &str) -> Request {
    let rule = Some((target.parse().unwrap(), action.into()));
    Request { clip: Some("swing".into()), rule, ..Request::default() }
}

fn export(source: &Pack, request: &Request, out: &Path) -> Export {
    let export = Export::plan(source, request, out).unwrap();
    export.write(&writer()).unwrap();
    assert!(
        Export::plan(source, request, out).unwrap().writes.is_empty(),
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

        assert_eq!(export(&source, &request, out.path()).writes.len(), 2);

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
    assert_eq!(export(&source, &one_clip("group:AXE", "attack"), out.path()).clip_count, 1);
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
    let given = "assets/punchy/sounds/animationssounds/given.ogg";
    let mut request = one_clip("group:BOW", "use_bow");
    request.sounds.push(("given".into(), b"given bytes"[..].into()));

    let warnings = export(&source, &request, out.path()).warnings;

    assert_eq!(warnings, ["the sound `lost` has no file, so the game skips it"]);
    assert_eq!(read(out.path(), own), "own bytes");
    assert_eq!(read(out.path(), given), "given bytes");
    let expected = json!({
        "theirs": {"sounds": [{"name": "x", "volume": 0.5}]},
        "animationssounds/given": {"sounds": ["punchy:animationssounds/given"]},
        "animationssounds/own": {"sounds": ["punchy:animationssounds/own"]},
    });
    assert_eq!(json_at(out.path(), SOUND_EVENTS), expected);
}

fn paths_in(place: &Path) -> Vec<String> {
    let files = Pack::open(place).unwrap().0.changes_since(&pack_of(&[])).unwrap();
    let mut paths = Vec::from_iter(files.iter().map(|file| file.path.to_string()));
    paths.sort();
    paths
}

#[test]
fn only_what_is_read_or_gives_credit_goes_out_unless_more_is_included() {
    let meta = r#"{"pack": {"description": "", "pack_format": 15, "supported_formats": [15, 34]}}"#;
    let published = [
        "LICENSE",
        "Read Me.txt",
        "assets/a/b.png",
        "assets/a/b.png.rpo",
        "assets/a/c/.rpo",
        "credits.txt",
        "respackopts.json5",
    ];
    let working = [".env", "assets/a/b.psd", "notes/todo.txt", "old.zip", "work.blend"];
    let files = published
        .iter()
        .chain(&working)
        .map(|path| (*path, "{}"))
        .chain([(CLIPS, SWING), ("pack.mcmeta", meta)]);
    let (source, root) = (pack_of(&Vec::from_iter(files)), tempfile::tempdir().unwrap());
    let (out, mut request) = (root.path().join("a.zip"), Request::default());
    let left_out = export(&source, &request, &out).left_out;
    assert!(left_out.iter().map(PackPath::as_str).eq(working));
    assert_eq!(paths_in(&out).len(), published.len() + 2);
    assert_eq!(Pack::open(&out).unwrap().0.about().formats, (15, 34));

    (request.include, request.exclude) =
        (vec!["notes/".into(), "*.bled".into()], vec!["*.rpo".into(), "/assets/*/b.png".into()]);
    request.replaces = true;
    assert_eq!(export(&source, &request, &out).warnings, ["no file of the pack matches `*.bled`"]);
    assert_eq!(
        paths_in(&out),
        [
            "LICENSE",
            "Read Me.txt",
            CLIPS,
            "credits.txt",
            "notes/todo.txt",
            "pack.mcmeta",
            "respackopts.json5"
        ]
    );
}

#[test]
fn a_merge_names_what_stays_and_replacing_removes_it() {
    let root = tempfile::tempdir().unwrap();
    let old = pack_of(&[(CLIPS, &SWING.replace("swing", "renamed")), ("assets/a/gone.png", "")]);
    for out in ["a", "a.zip"].map(|name| root.path().join(name)) {
        let (source, mut request) = (pack_of(&[(CLIPS, SWING)]), Request::default());
        export(&old, &request, &out);
        let merged = export(&source, &request, &out);
        assert_eq!(
            (merged.kept[0].as_str(), &*merged.kept_clips[0]),
            ("assets/a/gone.png", "renamed")
        );
        request.replaces = true;
        assert_eq!(export(&source, &request, &out).changes().map(|paths| paths.len()), [0, 1, 1]);
        assert_eq!(paths_in(&out), [CLIPS, "pack.mcmeta"]);
    }
    assert!(!root.path().join("a/assets/a").exists());
}

#[test]
fn a_destination_is_made_sense_of_or_refused() {
    let root = tempfile::tempdir().unwrap();
    let files = [
        ("p/pack.mcmeta", "{}"),
        ("p/assets/a/b.png", ""),
        ("desk/thesis.txt", ""),
        ("game/resourcepacks/x.zip", ""),
    ];
    write_tree(root.path(), &files);
    let (source, mut request) = (pack_of(&[(CLIPS, SWING)]), Request::default());
    (request.replaces, request.source_path) = (true, Some(root.path().join("p/clips.json")));
    for (out, cause) in [
        ("x.rar", "neither a folder nor a zip"),
        ("p/assets/minecraft", "inside the pack"),
        ("p/dist", "inside the pack"),
        ("p", "holds what is being exported"),
        ("desk", "is not a pack"),
    ] {
        let error = Export::plan(&source, &request, &root.path().join(out)).unwrap_err();
        assert!(error.to_string().contains(cause), "{out}: {error}");
    }
    for out in ["game", "game/resourcepacks"] {
        export(&source, &request, &root.path().join(out));
        assert_eq!(read(root.path(), &format!("game/resourcepacks/a/{CLIPS}")), SWING);
    }
}

#[test]
fn every_error_in_what_goes_out_stops_it() {
    let out = tempfile::tempdir().unwrap();
    let cued = SWING.replace("\"note\"", r#""sound_effects": {"0": "hit"}, "note""#);
    let event = r#"{"animationssounds/hit": {"sounds": [{"name": "random/bow", "volume": 0}]}}"#;
    let (whole, one) = (Request::default(), one_clip("group:AXE", "attack"));
    for (files, request, cause) in [
        ([(CLIPS, &*cued), (SOUND_EVENTS, event)], &whole, "bad_sound_event"),
        ([(CLIPS, &*cued), (SOUND_EVENTS, event)], &one, "bad_sound_event"),
        ([(CLIPS, SWING), ("pack.mcmeta", "{}")], &whole, "bad_pack_meta"),
        ([(CLIPS, &SWING.replace(',', "")), (RULES, "{}")], &one, "a.json:1:49: expected `,`"),
    ] {
        let error = Export::plan(&pack_of(&files), request, out.path()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_clip_takes_every_file_that_its_cues_play_and_a_given_file_is_heard() {
    let out = tempfile::tempdir().unwrap();
    let cues = r#""timeline": {"0": "play_sound_old"}, "sound_effects": {"0": "hit", "0.5": "end"}, "note""#;
    let events = json!({
        "animationssounds/hit": {"sounds": ["punchy:hits/one", {"name": "punchy:more", "type": "event"}]},
        "more": {"sounds": [{"name": "mine:two", "pitch": 2}]},
        "animationssounds/end": {"sounds": ["punchy:unheard"]},
    });
    let files = [
        "punchy/sounds/hits/one",
        "mine/sounds/two",
        "punchy/sounds/animationssounds/old",
        "punchy/sounds/unheard",
    ];
    let files = files.map(|name| format!("assets/{name}.ogg"));
    let (clips, text) = (SWING.replace("\"note\"", cues), events.to_string());
    let all = files
        .iter()
        .map(|path| (&**path, "sound"))
        .chain([(CLIPS, &*clips), (SOUND_EVENTS, &text)]);
    let (source, mut request) = (pack_of(&Vec::from_iter(all)), one_clip("group:SWORD", "attack"));
    request.sounds.push(("end".into(), b"given"[..].into()));
    assert_eq!(export(&source, &request, out.path()).warnings, [""; 0]);
    assert_eq!(files.map(|path| out.path().join(path).exists()), [true, true, true, false]);
    let written = json_at(out.path(), SOUND_EVENTS);
    assert!(["animationssounds/hit", "more"].iter().all(|name| written[name] == events[name]));
    for name in ["animationssounds/end", "animationssounds/old"] {
        assert_eq!(written[name]["sounds"], json!([format!("punchy:{name}")]));
    }
    request.sounds[0].0 = "ned".into();
    assert!(matches!(
        Export::plan(&source, &request, out.path()),
        Err(ExportError::SoundNotCued(..))
    ));
}
