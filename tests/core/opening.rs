//! Opening packs in every shape, and saving them safely.

use std::fs;
use std::path::Path;

use haymaker_core::Version;
use haymaker_core::clip::LoopMode;
use haymaker_core::edit::Document;
use haymaker_core::pack::{Disk, Overwrite, Pack, StorageError};

use crate::support::*;

const GOOD: &str = r#"{"animations": {"a": {"animation_length": 1}}}"#;

fn loaded(path: &Path) -> Vec<String> {
    Pack::open(path).unwrap().0.loaded().map(|(_, entry)| entry.name().to_owned()).collect()
}

fn looped(pack: Pack) -> Document {
    let id = pack.find("a").unwrap().1.id();
    let mut document = Document::new(pack, Version::default());
    document.edit("Loop", |edit| edit.set_loop(id, LoopMode::Loop)).unwrap();
    document
}

#[test]
fn every_shape_of_pack_opens() {
    let root = tempfile::tempdir().unwrap();
    let at = |name: &str| root.path().join(name);
    write_tree(
        &at("pack"),
        &[("pack.mcmeta", "{}"), (CLIPS, GOOD), ("notes.json", &GOOD.replace("\"a\"", "\"b\""))],
    );
    write_tree(&at("kubejs"), &[("assets/punchy/animations/sub/a.json", GOOD)]);
    write_tree(&at("loose é"), &[("My Clips.json", GOOD), ("other.json", "{}")]);
    write_zip(&at("pack.ZIP"), &[("pack.mcmeta", "{}"), (CLIPS, GOOD)]);
    write_zip(&at("mod.jar"), &[("a/B.class", ""), (CLIPS, GOOD)]);
    write_zip(&at("wrapped.zip"), &[(&format!("Pack\\{}", CLIPS.replace('/', "\\")), GOOD)]);
    write_zip(&at("deep.zip"), &[(&format!("v2/Pack/{CLIPS}"), GOOD), ("read me.txt", "")]);
    write_tree(
        &at("deep"),
        &[(&format!("v2/Pack/{CLIPS}"), GOOD), ("v2/Pack/old/assets/a/b.png", "")],
    );
    let shapes = [
        "deep",
        "deep.zip",
        "pack/assets/minecraft",
        "kubejs/assets/punchy/animations",
        "pack",
        "kubejs",
        "kubejs/assets",
        "loose é",
        "loose é/My Clips.json",
        "pack.ZIP",
        "mod.jar",
        "wrapped.zip",
    ];
    for shape in shapes {
        assert_eq!(loaded(&at(shape)), ["a"], "{shape}");
    }
    fs::write(at("cut.zip"), &fs::read(at("pack.ZIP")).unwrap()[..40]).unwrap();
    assert!(Pack::open(&at("cut.zip")).unwrap_err().to_string().contains("cut.zip"));
}

#[test]
fn broken_files_and_clips_are_named_with_their_place_and_hide_nothing() {
    let folder = "assets/minecraft/punchy/animations";
    let pack = pack_of(&[
        (
            CLIPS,
            "{\"animations\": {\n  \"bad\": {\"animation_length\": null},\n  \"a\": {\"animation_length\": 1}}}",
        ),
        (&format!("{folder}/b.json"), "{\n\t\"animations\": {} \"x\": 1}"),
        (&format!("{folder}/My Sword.json"), &GOOD.replace("\"a\"", "\"c\"")),
        (RULES, r#"{"item": {"_comment": "mine"}}"#),
    ]);
    assert!(pack.loaded().map(|(_, entry)| entry.name()).eq(["a"]));
    let problems: Vec<_> =
        pack.problems().iter().map(|found| found.to_string().replace(folder, "")).collect();
    assert_eq!(
        problems,
        [
            "/My Sword.json:1:1: Minecraft skips a file whose path has anything but a-z 0-9 _ - . / [invalid_path]",
            "/a.json:2:31: `animation_length` is not a number [bad_length] in the clip `bad`",
            "/b.json:2:19: expected `,` or `}`, but found a quotation mark [invalid_json]",
            "assets/minecraft/punchy/compat/a.json:1:23: `_comment` has to be an object, but is `mine` [bad_rule_shape]",
        ]
    );
}

#[test]
fn of_two_clips_with_one_name_the_games_choice_loads() {
    let with_length = |length| GOOD.replace('1', length);
    let pack = pack_of(&[
        (CLIPS, &with_length("1")),
        ("assets/punchy/animations/z.json", &with_length("2")),
    ]);
    assert!(pack.loaded().map(|(_, entry)| entry.clip().unwrap().length()).eq([time(2.0)]));
}

#[test]
fn only_edited_files_are_written_and_undo_past_a_save_restores_them() {
    let root = tempfile::tempdir().unwrap();
    write_tree(root.path(), &[(CLIPS, GOOD), ("assets/punchy/animations/b.json", "{broken")]);
    let (pack, mut disk) = Pack::open(root.path()).unwrap();
    assert_eq!(disk.save(&pack, Overwrite::Refuse, &writer()).unwrap(), 0);

    let mut document = looped(pack);
    document
        .edit("Rule", |edit| edit.bind(&"group:AXE".parse().unwrap(), "attack", None, "a"))
        .unwrap();
    assert_eq!(disk.save(document.pack(), Overwrite::Refuse, &writer()).unwrap(), 2);
    assert_eq!(
        read(root.path(), CLIPS),
        GOOD.replace("{\"animation_", "{\"loop\": true, \"animation_")
    );

    document.go_to(0);
    assert_eq!(disk.save(document.pack(), Overwrite::Refuse, &writer()).unwrap(), 2);
    assert_eq!(read(root.path(), CLIPS), GOOD);
    assert_eq!(Pack::open(root.path()).unwrap().0.rule_files().count(), 0);
}

#[test]
fn another_programs_change_is_not_overwritten_unasked() {
    let (root, turn) = (tempfile::tempdir().unwrap(), writer());
    write_tree(root.path(), &[(CLIPS, GOOD)]);
    let (pack, mut disk) = Pack::open(root.path()).unwrap();
    let document = looped(pack);
    write_tree(root.path(), &[(CLIPS, "theirs")]);

    let refusal = disk.save(document.pack(), Overwrite::Refuse, &writer()).unwrap_err();
    assert!(matches!(refusal, StorageError::ChangedElsewhere(_)));
    assert_eq!(read(root.path(), CLIPS), "theirs");
    disk.save(document.pack(), Overwrite::Allow, &turn).unwrap();
    assert_eq!(read(turn.backup_folder().unwrap(), CLIPS), "theirs");
}

#[test]
fn an_archive_is_saved_to_a_folder_and_never_changed() {
    let root = tempfile::tempdir().unwrap();
    let (zip, folder) = (root.path().join("a.zip"), root.path().join("out"));
    write_zip(&zip, &[(CLIPS, GOOD), ("assets/x.png", "picture"), ("../escape.txt", "x")]);
    let before = fs::read(&zip).unwrap();
    let (pack, mut disk) = Pack::open(&zip).unwrap();
    let document = looped(pack);

    assert!(matches!(
        disk.save(document.pack(), Overwrite::Allow, &writer()),
        Err(StorageError::NeedsFolder)
    ));
    assert!(matches!(
        Disk::create(document.pack(), root.path(), &writer()),
        Err(StorageError::FolderNotEmpty(_))
    ));
    Disk::create(document.pack(), &folder, &writer()).unwrap();
    assert_eq!(read(&folder, "assets/x.png"), "picture");
    assert!(read(&folder, CLIPS).contains("loop"));
    assert_eq!(fs::read(&zip).unwrap(), before);
    assert!(!root.path().join("escape.txt").exists());
}

#[test]
fn what_is_not_one_pack_is_refused_with_its_true_cause() {
    let root = tempfile::tempdir().unwrap();
    let (one, other) = (format!("Swords/{CLIPS}"), "more/Bows/pack.mcmeta");
    write_zip(&root.path().join("both.zip"), &[(&one, GOOD), (other, "{}")]);
    write_tree(&root.path().join("both"), &[(&one, GOOD), (other, "{}")]);
    let zip = fs::read(root.path().join("both.zip")).unwrap();
    for (name, bytes, cause) in [
        ("both", None, "what it holds:\n  Swords\n  more/Bows"),
        ("both.zip", None, "unpack it and choose"),
        ("cut.zip", Some(&zip[..zip.len() / 2]), "cut short"),
        ("a.mcpack", Some(&zip), "has to end in .zip"),
        ("a.rar", Some(b"Rar!\x1a\x07\0"), "RAR archive"),
        ("renamed.zip", Some(b"Rar!\x1a\x07\0"), "RAR archive"),
        ("a.bbmodel", Some(b"{}"), "Blockbench project"),
    ] {
        let path = root.path().join(name);
        bytes.into_iter().for_each(|bytes| fs::write(&path, bytes).unwrap());
        let error = Pack::open(&path).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_side_files_of_systems_are_no_part_of_a_pack() {
    let (root, double) = (tempfile::tempdir().unwrap(), CLIPS.replace("a.json", "._a.json"));
    let sides =
        [&double, &format!("__MACOSX/{CLIPS}"), ".git/config", "assets/Desktop.ini", ".DS_Store"];
    let files = [&sides.map(|path| (path, "\0\u{5}\u{16}\u{7}"))[..], &[(CLIPS, GOOD)]].concat();
    write_tree(&root.path().join("a"), &files);
    write_zip(&root.path().join("a.zip"), &files);
    for name in ["a", "a.zip"] {
        let (pack, _) = Pack::open(&root.path().join(name)).unwrap();
        assert_eq!(pack.changes_since(&pack_of(&[(CLIPS, GOOD)])).unwrap(), []);
    }
}
