//! What is baked after an edit, and what plays until then, against a bake of the whole clip.

use glam::Vec3;
use haymaker_core::clip::{ClipId, Ease, HandleKind, Mode};
use haymaker_core::edit::{Document, EditError, KeyRef, Retime, Selection, Transaction};
use haymaker_core::skeleton::{Bone, Channel};
use haymaker_core::{Time, Version};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn at(step: u8, is_rotation: bool) -> KeyRef {
    let channel = if is_rotation { Channel::Rotation } else { Channel::Position };
    KeyRef { track: Bone::RightArm.track(channel), time: Time::new(f32::from(step) / 8.0).unwrap() }
}

/// Three seconds with a key in every quarter, all eased.
fn eased() -> (Document, ClipId) {
    let keys = |size: f64| {
        Value::from_iter((0..=12).map(|n| {
            (
                (f64::from(n) / 4.0).to_string(),
                json!([size * f64::from(n).sin(), size * f64::from(n % 3), 0]),
            )
        }))
    };
    let bones = json!({"right_arm": {"rotation": keys(20.0), "position": keys(2.0)}});
    let clip =
        json!({"animation_length": 3, "timeline": {"0": "use_keyframes_v2"}, "bones": bones});
    let pack = pack_of(&[(CLIPS, &json!({"animations": {"a": clip}}).to_string())]);
    let (id, clip) = pack.find("a").map(|(_, entry)| (entry.id(), entry.clip().unwrap())).unwrap();
    let all = Selection::within(clip, clip.track_ids(), [], &..);
    let mut document = Document::new(pack, Version::default());
    document
        .edit("Ease", |edit| edit.set_ease(id, &all.keys, Ease::named("easeInOutCubic")))
        .unwrap();
    (document, id)
}

fn change(
    edit: &mut Transaction<'_>,
    id: ClipId,
    kind: u8,
    key: KeyRef,
    size: f32,
) -> Result<(), EditError> {
    let one = Selection { keys: [key].into(), ..Selection::default() };
    match kind {
        0 => edit.key_value(id, key, Vec3::splat(size)),
        1 => edit.delete(id, &one),
        2 => edit.set_handles(id, &one.keys, Some(HandleKind::Automatic)),
        3 => edit.set_mode(id, &one.keys, Mode::CatmullRom),
        4 => edit.set_ease(id, &one.keys, None),
        _ => edit.retime(id, &one, Retime::shift(f64::from(size.abs()) / 20.0)).map(drop),
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn baking_only_what_an_edit_reaches_gives_the_keys_of_a_whole_bake(
        edits in prop::collection::vec((0..6_u8, 0..=24_u8, any::<bool>(), -9.0..9.0_f32), 1..14),
    ) {
        let (mut document, id) = eased();
        for (kind, step, is_rotation, size) in edits {
            document.edit("Edit", |edit| change(edit, id, kind, at(step, is_rotation), size)).unwrap();
            let state = document.state();
            document.edit("Bake", |edit| edit.bake_again(id)).unwrap();
            prop_assert_eq!(document.state(), state, "edit {} at {}", kind, step);
        }
    }
}
