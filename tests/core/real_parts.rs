//! The real packs that are built on model parts.

use std::collections::BTreeMap;

use glam::{Vec3, vec3};
use haymaker_core::Version;
use haymaker_core::check::check;
use haymaker_core::edit::{Document, Selection};
use haymaker_core::look::{Library, Resources};
use haymaker_core::pack::Pack;
use haymaker_core::playback::{Cast, Frame};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Channel, Side};
use haymaker_core::stack::Stack;

use crate::corpus;
use crate::support::time;

fn packs() -> Option<Vec<Pack>> {
    let folder = corpus::path("whole")?;
    let names = ["refined-buckets-2.4.1", "refined-torches-1.1", "refined-tools-2.2.1"];
    Some(names.map(|name| Pack::open(&folder.join(format!("{name}.zip"))).unwrap().0).into())
}

#[test]
#[expect(clippy::approx_constant, reason = "a coordinate happens to be near a quarter of pi")]
fn points_of_three_models_are_where_the_format_puts_them() {
    let Some(packs) = packs() else { return };
    let table = [
        (0, "cod_bucket", 17.0, vec3(0.6367, -0.3510, -1.0663)),
        (0, "cod_bucket", 0.0, vec3(0.6212, -0.8818, -1.0509)),
        (1, "lantern", 11.0, vec3(0.6779, -0.1854, -1.0010)),
        (1, "torch", 10.0, vec3(0.7854, -0.2434, -0.8438)),
    ];
    for (pack, item, height, expected) in table {
        let stack = Stack::new([packs[pack].clone()], Version::default());
        let frame = Frame::at_rest(&stack.stage(
            Cast::holding(Some(stack.item(item))),
            None,
            Rig::of(Version::default()),
        ));
        let parts =
            Library::new(&[Resources::of(&packs[pack])]).parts(&frame, Side::Right).unwrap();
        let found = parts.moved(frame.limb(Side::Right).item()).place_of(Vec3::Y * height);
        assert!(found.abs_diff_eq(expected, 2e-4), "{item}: {found}");
    }
}

#[test]
fn the_check_finds_their_slips_and_no_error() {
    let Some(packs) = packs() else { return };
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for found in
        packs.into_iter().flat_map(|pack| check(&Stack::new([pack], Version::default()), 0))
    {
        assert!(!found.problem.is_error(), "{}", found.problem);
        let name = found.file.rsplit('/').next().unwrap().trim_end_matches(".json").to_owned();
        files.entry(found.problem.code.name()).or_default().push(name);
    }
    assert_eq!(files["missing_item_clip"], ["bucket_milk", "campfire", "soul_campfire"]);
    assert_eq!(files["bad_strip"], [&["bucket_axo"; 7][..], &["tocha_redstone"]].concat());
    files.values_mut().for_each(Vec::dedup);
    assert_eq!(files["particle_token"], ["bucket_tropical.animation", "tocha.animation"]);
    let (of_clips, of_definitions): (Vec<_>, Vec<_>) =
        files["unknown_part"].iter().partition(|it| it.ends_with(".animation"));
    assert_eq!((of_clips, of_definitions.len()), (vec![&"tocha.animation".to_owned()], 6));
    assert!(!files.contains_key("missing_model_file"));
}

#[test]
fn every_file_is_the_same_after_edits_and_their_undo() {
    for pack in packs().unwrap_or_default().into_iter().take(2) {
        let mut document = Document::new(pack.clone(), Version::default());
        for (_, entry) in pack.all_entries() {
            let track = entry.clip().unwrap().bones().next().unwrap().track(Channel::Position);
            let pose = |edit: &mut haymaker_core::edit::Transaction<'_>| -> Result<Selection, _> {
                edit.key_pose(entry.id(), time(0.123), &[(track, Vec3::ONE)])
            };
            document.edit("Key", pose).unwrap();
        }
        for (path, _) in pack.definitions() {
            document
                .edit("Rename", |edit| edit.rename_model(path, &format!("my_{}", path.stem())))
                .unwrap();
        }
        assert!(document.pack().changes_since(&pack).unwrap().len() > 2 * pack.definitions().len());
        document.go_to(0);
        let bytes = |pack: &Pack| {
            BTreeMap::from_iter(
                pack.paths().map(|it| (it.clone(), pack.content(it).unwrap().read().unwrap())),
            )
        };
        assert!(bytes(document.pack()) == bytes(&pack));
    }
}
