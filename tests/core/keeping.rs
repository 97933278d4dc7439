//! Nothing is lost: merging with other programs, recovery files, backups, and where writes may go.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use haymaker_core::check::fix_all;
use haymaker_core::edit::{Document, EditError};
use haymaker_core::export::{Export, Request};
use haymaker_core::pack::{Backups, Disk, FileWrite, Overwrite, Pack, Recovery, Writer};
use haymaker_core::stack::Stack;
use haymaker_core::{Progress, Version};

use crate::support::*;

fn lengths(lengths: [u8; 3]) -> String {
    let [a, b, c] = lengths.map(|length| format!("{{\"animation_length\": {length}}}"));
    format!("{{\"animations\": {{\n  \"a\": {a},\n  \"b\": {b},\n  \"c\": {c}\n}}}}")
}

/// Opens a pack of three clips, and gives `a` and `b` the length 2.
fn edited(root: &Path) -> (Document, Disk) {
    write_tree(root, &[(CLIPS, &lengths([1, 1, 1]))]);
    let (pack, disk) = Pack::open(root).unwrap();
    let mut document = Document::new(pack, Version::default());
    for name in ["a", "b"] {
        let id = document.pack().find(name).unwrap().1.id();
        document.edit("Edit", |edit| edit.set_length(id, time(2.0))).unwrap();
    }
    (document, disk)
}

fn written(document: &mut Document, writes: &[FileWrite]) -> String {
    document
        .edit("Write", |edit| {
            edit.write_files(writes);
            Ok::<_, EditError>(())
        })
        .unwrap();
    clip_text(document.pack())
}

#[test]
fn changes_to_different_clips_merge_and_the_rest_is_decided() {
    for (takes_theirs, expected) in [(false, [2, 2, 3]), (true, [2, 3, 3])] {
        let root = tempfile::tempdir().unwrap();
        let (mut document, disk) = edited(root.path());
        assert!(disk.outside_changes().unwrap().is_none());
        write_tree(root.path(), &[(CLIPS, &lengths([1, 3, 3]))]);

        let changes = disk.outside_changes().unwrap().unwrap();
        let conflicts = changes.merge(document.pack(), &BTreeSet::new()).conflicts;
        assert_eq!(conflicts.iter().map(|it| it.part.as_deref()).collect::<Vec<_>>(), [Some("b")]);
        let taken = conflicts.into_iter().filter(|_| takes_theirs).collect();
        let mut merge = changes.merge(document.pack(), &taken);
        written(&mut document, &merge.writes);
        merge.disk.save(document.pack(), Overwrite::Refuse, &writer()).unwrap();

        assert_eq!(read(root.path(), CLIPS), lengths(expected));
    }
}

#[test]
fn recovered_work_merges_with_what_has_changed_on_disk_since() {
    let (root, store) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (document, disk) = edited(root.path());
    let file = store.path().join("work.zip");
    Recovery::of(document.pack(), &disk, None).unwrap().write(&file).unwrap();
    write_tree(root.path(), &[(CLIPS, &lengths([1, 1, 3]))]);

    let recovery = Recovery::read(&file).unwrap();
    let (pack, disk) = recovery.open_pack();
    let mut document = Document::new(pack, Version::default());
    assert_eq!(written(&mut document, &recovery.writes), lengths([2, 2, 1]));
    let merge = disk.outside_changes().unwrap().unwrap().merge(document.pack(), &BTreeSet::new());
    assert_eq!(written(&mut document, &merge.writes), lengths([2, 2, 3]));
}

#[test]
fn a_recovery_file_of_version_1_opens_whole() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/formats/recovery-1.zip");
    let recovery = Recovery::read(&file).unwrap();
    assert_eq!((recovery.name.as_str(), recovery.clip.as_deref()), ("Sharp Edges", Some("b")));
    assert_eq!(recovery.writes[0].old.as_deref(), Some(lengths([1, 1, 1]).as_bytes()));
    // Its pack is nowhere on this machine, and the work comes back all the same.
    assert_eq!(
        written(&mut Document::new(recovery.open_pack().0, Version::default()), &recovery.writes),
        lengths([2, 2, 1])
    );
}

#[test]
fn backups_hold_what_saves_replaced_and_the_oldest_make_room() {
    let (root, store) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (mut document, mut disk) = edited(root.path());
    let backups = Backups::of(store.path(), root.path());
    let turn = || Writer::wait_for(root.path(), store.path());
    disk.save(document.pack(), Overwrite::Refuse, &turn()).unwrap();
    let writes = backups.list()[0].writes(document.pack()).unwrap();
    assert_eq!(written(&mut document, &writes), lengths([1, 1, 1]));

    let first = backups.list().remove(0);
    (0..200).for_each(|number| turn().write_file(&root.path().join(CLIPS), &[number]).unwrap());
    assert!(backups.list().len() == 200 && !backups.list().contains(&first));
}

#[test]
fn nothing_in_a_pack_leads_a_write_out_of_its_folder() {
    let top = tempfile::tempdir().unwrap();
    let (zip, out) = (top.path().join("evil.zip"), top.path().join("a/b/c/d/e/f/g"));
    let up = "../../../../../../escaped";
    let clip = serde_json::json!({"animation_length": 1, "sound_effects": {"0": up}});
    let clips = serde_json::json!({"animations": {up: clip, "..\\..\\escaped": clip}}).to_string();
    let absolute = top.path().join("escaped").display().to_string();
    let names = [
        up,
        &absolute,
        "assets/../../escaped",
        "..\\escaped",
        "C:/escaped",
        "assets/punchy/animations/../../../../escaped.json",
    ];
    write_zip(&zip, &[&[(CLIPS, &*clips)], &names.map(|name| (name, "{}"))[..]].concat());
    let pack = fix_all(
        &Stack::new([Pack::open(&zip).unwrap().0], Version::default()),
        0,
        &Progress::default(),
    )
    .pack;

    Disk::create(&pack, &out.join("saved"), &writer()).unwrap();
    let mut one = Request::default();
    (one.clip, one.rule) =
        (Some(up.into()), Some((format!("group:{up}").parse().unwrap(), up.into())));
    for (request, name) in [(Request::default(), "whole"), (one, "one")] {
        Export::plan(&pack, &request, &out.join(name)).unwrap().write(&writer()).unwrap();
    }
    let renamed =
        Document::new(pack, Version::default()).edit("Edit", |edit| edit.add_sound(up, [0].into()));
    assert!(matches!(renamed, Err(EditError::BadSoundName(_))));

    let is_inside =
        |path: &Path| ["saved", "whole", "one"].iter().any(|it| path.starts_with(out.join(it)));
    let files = walkdir::WalkDir::new(top.path())
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file());
    let outside: Vec<_> =
        files.map(walkdir::DirEntry::into_path).filter(|path| !is_inside(path)).collect();
    assert_eq!(outside, [zip]);
}

#[test]
fn the_same_pack_gives_the_same_zip_whenever_and_however_its_files_were_made() {
    let files = [(CLIPS, lengths([1, 1, 1])), ("credits.txt", "me".to_owned())];
    let zips = [false, true].map(|is_other| {
        let top = tempfile::tempdir().unwrap();
        let (root, zip) = (top.path().join("pack"), top.path().join("pack.zip"));
        for (path, text) in [&files[usize::from(is_other)], &files[usize::from(!is_other)]] {
            write_tree(&root, &[(path, text)]);
            let time = std::time::UNIX_EPOCH
                + std::time::Duration::from_secs(1 << (29 + u8::from(is_other)));
            fs::File::options()
                .write(true)
                .open(root.join(path))
                .unwrap()
                .set_modified(time)
                .unwrap();
        }
        Export::plan(&Pack::open(&root).unwrap().0, &Request::default(), &zip)
            .unwrap()
            .write(&writer())
            .unwrap();
        let mut archive = zip::ZipArchive::new(fs::File::open(&zip).unwrap()).unwrap();
        assert_eq!(archive.by_index(0).unwrap().last_modified(), Some(zip::DateTime::default()));
        fs::read(zip).unwrap()
    });
    assert!(zips[0] == zips[1]);
}
