//! What is baked after an edit, and what plays until then, against a bake of the whole clip.

use glam::Vec3;
use haymaker_core::bake::Tolerance;
use haymaker_core::clip::{ClipId, Ease, Effect, HandleKind, Layer, Mode, Moment};
use haymaker_core::edit::{Document, EditError, KeyRef, Prepared, Retime, Selection, Transaction};
use haymaker_core::playback::{Cast, Take};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side, TrackId};
use haymaker_core::stack::Stack;
use haymaker_core::{Progress, Time, Version};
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

#[test]
fn a_preview_plays_its_source_within_the_tolerance_of_the_bake_that_follows() {
    let ((mut document, id), version) = (eased(), Version::default());
    let clip = document.pack().clip(id).unwrap();
    let staging = Stack::new([], version).stage(Cast::holding(None), None, Rig::of(version));
    let grasp =
        Take::new(clip, &staging).frame(Moment::at(Time::ZERO)).limb(Side::Right).grasp(false);
    let layers = [
        Layer::new(Bone::GripRight, Effect::Lag { delay: 0.04, overshoot: 0.5 }),
        Layer::new(Bone::LeftArm, Effect::GripLock(grasp.on_the_handle())),
    ];
    for layer in layers {
        document.edit("Layer", |edit| edit.add_layer(id, layer)).unwrap();
    }
    let drag =
        |edit: &mut Transaction<'_>| edit.key_value(id, at(10, true), Vec3::new(-35.0, 20.0, 10.0));
    let before = document.pack().clip(id).unwrap().clone();

    document.preview("Drag", drag).unwrap();
    let shown = document.pack().clip(id).unwrap().clone();
    assert!(document.owes_bake() && document.commit_preview().is_none());
    let pack = document.committed().0.clone();
    document.show(Prepared::new(pack, version, &Progress::default(), "Drag", drag).unwrap().1);
    assert_eq!(document.commit_preview(), Some(0));

    let (baked, mut moved) = (document.pack().clip(id).unwrap(), 0.0_f32);
    for moment in (0..300_u16).map(|step| Moment::at(Time::new(f32::from(step) / 100.0).unwrap())) {
        let [shown, baked, before] =
            [&shown, baked, &before].map(|clip| clip.sample(moment, version));
        for track in TrackId::all() {
            let miss = (shown[track] - baked[track]).abs().max_element();
            // A locked arm adds its own error to those of the arm and the grip that it follows,
            // whose tenth of a degree is 0.03 units at an arm's length.
            let allowed = match (track.bone, track.channel) {
                (Bone::LeftArm, Channel::Position) => 0.08,
                (Bone::LeftArm, _) => 0.3,
                (_, channel) => 1.5 * Tolerance::default().of(channel),
            };
            assert!(miss <= allowed, "{track:?} by {miss} at {moment:?}");
        }
        let locked = Bone::LeftArm.track(Channel::Rotation);
        moved = moved.max(shown[locked].distance(before[locked]));
    }
    assert!(moved > 5.0, "the locked arm has not followed");
    document.go_to(document.position() - 1);
    assert!(*document.pack().clip(id).unwrap() == before);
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
