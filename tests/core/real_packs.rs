//! Other people's real files.

use std::fs;
use std::path::{Path, PathBuf};

use haymaker_core::clip::ClipEntry;
use haymaker_core::edit::{Document, KeyRef, Part, Reshape};
use haymaker_core::export::{Export, Request};
use haymaker_core::pack::{Overwrite, Pack};
use haymaker_core::skeleton::{Bone, Channel, TrackId};
use haymaker_core::{Progress, Version};
use walkdir::WalkDir;

use crate::corpus;
use crate::reshaping::gap;
use crate::support::*;

const HYPERPUNCHY: &str = "punchy/hyperpunchy-2.5";

fn files_under(root: &Path) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(root)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
}

/// What is left of two texts without their common start and end.
fn differing<'a>(old: &'a [u8], new: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail =
        old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    (&old[head..old.len() - tail], &new[head..new.len() - tail])
}

fn middle_key(entry: &ClipEntry) -> Option<KeyRef> {
    let clip = entry.clip()?;
    TrackId::all().find_map(|track| {
        let key = clip.track(track).keys().nth(clip.track(track).len() / 2)?;
        Some(KeyRef { track, time: key.time() })
    })
}

#[test]
fn the_packs_load_whole_with_no_error() {
    let Some(root) = corpus::path("punchy") else { return };
    let table = [
        ("hyperpunchy-2.5", 87, 262_772, 12),
        ("modded-swords-1.3.1", 0, 0, 171),
        ("modded-swords-1.3.1.zip", 0, 0, 171),
        ("refined-buckets-2.4.1", 2, 313, 1),
        ("refined-torches-1.1", 0, 0, 1),
        ("refined-tools-2.2.1", 0, 0, 1),
    ];
    for (name, clips, keys, rule_files) in table {
        let (pack, _) = Pack::open(&root.join(name)).unwrap();
        let counts: Vec<_> =
            pack.loaded().map(|(_, entry)| entry.clip().unwrap().key_count()).collect();
        assert_eq!(
            (counts.len(), counts.iter().sum(), pack.rule_files().count()),
            (clips, keys, rule_files),
            "{name}"
        );
        assert_eq!(pack.problems().into_iter().find(|found| found.problem.is_error()), None);
    }
}

#[test]
fn every_clip_file_gives_a_one_key_diff_and_its_first_bytes_after_undo() {
    let Some(root) = corpus::path("") else { return };
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path().join("clips.json");
    let (mut files, mut keyed) = (0, 0);
    for path in files_under(&root).filter(|path| path.extension().is_some_and(|end| end == "json"))
    {
        let original = fs::read(&path).unwrap();
        fs::write(&copy, &original).unwrap();
        let (pack, mut disk) = Pack::open(&copy).unwrap();
        if !pack.clip_files().any(|(_, file)| file.accepts_clips()) {
            continue;
        }
        let existing = pack.loaded().find_map(|(_, entry)| Some((entry.id(), middle_key(entry)?)));
        let loaded = pack.loaded().next().map(|(_, entry)| entry.id());
        let mut document = Document::new(pack, Version::default());
        let edited = document.edit("Edit", |edit| match (existing, loaded) {
            (Some((id, at)), _) => {
                let key = edit.clip(id)?.track(at.track).get(at.time).unwrap();
                edit.key_value(id, at, key.value().evaluate(at.time.seconds()).with_y(12345.0))
            }
            // Files for other rigs have no key of ours to change, so they gain one.
            (None, Some(id)) => edit.key_value(
                id,
                key(Bone::GripLeft.track(Channel::Scale), 0.5),
                glam::Vec3::splat(2.0),
            ),
            (None, None) => edit.new_clip("added", time(1.0), None).map(drop),
        });
        edited.unwrap();
        assert_eq!(disk.save(document.pack(), Overwrite::Refuse, &writer()).unwrap(), 1);

        let saved = fs::read(&copy).unwrap();
        let (old, new) = differing(&original, &saved);
        let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
        // At most, the changed stretch runs from a key's `pre` to its `post`.
        let members = old.replace("\"post\":", "").matches(':').count();
        assert!(
            members == 0 && (existing.is_some() || old.is_empty()),
            "{}: {old} became {new}",
            path.display()
        );
        let reopened = Pack::open(&copy).unwrap().0;
        assert!(
            reopened
                .entries()
                .map(|(_, entry)| entry.clip())
                .eq(document.pack().entries().map(|(_, entry)| entry.clip()))
        );

        document.go_to(0);
        disk.save(document.pack(), Overwrite::Refuse, &writer()).unwrap();
        assert!(fs::read(&copy).unwrap() == original, "{}", path.display());
        files += 1;
        keyed += usize::from(existing.is_some());
    }
    assert!(files >= 45 && keyed >= 16, "only {files} clip files were found, {keyed} with keys");
}

#[test]
fn one_edit_of_the_largest_clip_and_its_undo_cost_no_copy_of_it() {
    let Some(root) = corpus::path(HYPERPUNCHY) else { return };
    let (pack, _) = Pack::open(&root).unwrap();
    let entry = pack.find("animation.bad_apple_final").unwrap().1;
    let (id, at) = (entry.id(), middle_key(entry).unwrap());
    let mut document = Document::new(pack, Version::default());
    let counted = allocation_counter::measure(|| {
        document.edit("Edit", |edit| edit.key_value(id, at, glam::Vec3::NEG_ONE)).unwrap();
        document.go_to(0);
    });
    assert!(counted.bytes_total < 20_000, "{} bytes", counted.bytes_total);
}

#[test]
fn a_whole_pack_exports_byte_for_byte_and_merges_into_itself_unchanged() {
    let Some(root) = corpus::path(HYPERPUNCHY) else { return };
    let (pack, _) = Pack::open(&root).unwrap();
    let out = tempfile::tempdir().unwrap();
    let export = Export::plan(&pack, &Request::default(), out.path()).unwrap();
    export.write(&writer()).unwrap();
    let left_out =
        Vec::from_iter(export.left_out.iter().map(haymaker_core::pack::PackPath::as_str));
    assert_eq!(
        left_out,
        ["assets/.trash/aboutpackage.txt", "assets/.trash/punchy-player.geo.bbmodel"]
    );
    for path in files_under(&root).filter(|path| !path.starts_with(root.join("assets/.trash"))) {
        let exported = fs::read(out.path().join(path.strip_prefix(&root).unwrap())).unwrap();
        assert!(exported == fs::read(&path).unwrap(), "{}", path.display());
    }
    assert_eq!(Export::plan(&pack, &Request::default(), out.path()).unwrap().writes.len(), 0);
}

#[test]
fn every_real_clip_is_reshaped_with_its_ends_kept_and_comes_to_a_few_poses() {
    let Some(root) = corpus::path(HYPERPUNCHY) else { return };
    let (pack, version) = (Pack::open(&root).unwrap().0, Version::default());
    let mut document = Document::new(pack.clone(), version);
    for (id, clip) in pack.entries().filter_map(|(_, it)| Some((it.id(), it.clip()?))) {
        if clip.key_count() > 10_000 {
            continue;
        }
        let part = Part::whole(clip, clip.track_ids());
        for slider in [
            Reshape::Exaggerate(1.4),
            Reshape::Smooth(0.1),
            Reshape::Ease([-0.5, 0.5]),
            Reshape::Overlap(0.1),
        ] {
            document.edit("Reshape", |edit| edit.reshape(id, &part, slider)).unwrap();
            for seconds in [0.0, clip.length().seconds()] {
                let [angle, distance] =
                    gap((clip, seconds), (document.pack().clip(id).unwrap(), seconds));
                assert!(angle <= 0.15 && distance <= 0.015, "{} {slider:?} {seconds}", clip.name());
            }
            document.go_to(0);
        }
        let found = clip.find_poses(&part, None, version, &Progress::default()).unwrap();
        assert!(
            found.times.len() <= 60 && found.difference.angle < 12.0,
            "{} {:?}",
            clip.name(),
            found.difference
        );
    }
}
