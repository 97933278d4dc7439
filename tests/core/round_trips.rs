//! Random edits of random files: a save reads back as the model, and undo gives back the bytes.

use glam::Vec3;
use haymaker_core::Version;
use haymaker_core::clip::{ClipId, Ease, HandleKind, Lane, LoopMode, Mode, Vector};
use haymaker_core::edit::{Document, EditError, KeyRef, Retime, Selection, Snippet, Transaction};
use haymaker_core::pack::Pack;
use haymaker_core::skeleton::{Bone, Channel, TrackId};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::random_files;
use crate::support::*;

#[derive(Clone, Debug)]
enum Operation {
    Value(TrackId, f32),
    Split(f32),
    Ease(&'static str),
    Handles(HandleKind),
    MakePlain,
    Mode(Mode),
    Delete,
    Retime(Retime),
    InsertTime(f64),
    PasteMirrored,
    Marker(Lane, &'static str),
    Effects(Vec<String>),
    Speed(Option<f32>),
    Length,
    Loop(LoopMode),
    New(&'static str),
    Duplicate(&'static str),
    Rename(&'static str),
    DeleteClip,
}

/// An operation, with a clip, a time and a choice of keys for it to act on.
type Step = (Operation, Index, f32, u32);

fn step() -> impl Strategy<Value = Step> {
    let number = || prop_oneof![-400.0_f32..400.0, Just(0.0), Just(f32::MAX), Just(f32::NAN)];
    let track = select(Bone::RightArm.tracks().chain(Bone::Body.tracks()).collect::<Vec<_>>());
    let seconds = || select(&[-0.5, -0.25, 0.1, 0.25, 0.5][..]);
    let name = || select(&["c", "trident \"é\"", "b"][..]);
    let words = || select(&["x", "Hit", "use_keyframes_v2", "a;b"][..]);
    let operation = prop_oneof![
        4 => (track, number()).prop_map(|(track, value)| Operation::Value(track, value)),
        2 => number().prop_map(Operation::Split),
        2 => select(Mode::ALL).prop_map(Operation::Mode),
        2 => select(&["easeOutBack", "hold", "none"][..]).prop_map(Operation::Ease),
        1 => select(HandleKind::ALL).prop_map(Operation::Handles),
        1 => Just(Operation::MakePlain),
        3 => Just(Operation::Delete),
        3 => seconds().prop_map(|by| Operation::Retime(Retime::shift(by))),
        2 => seconds().prop_map(|by| Operation::Retime(Retime::shift(by).copying())),
        1 => Just(Operation::Retime(Retime::stretch(0.75, -1.0))),
        1 => seconds().prop_map(Operation::InsertTime),
        1 => Just(Operation::PasteMirrored),
        3 => (select(&Lane::BOTH[..]), words()).prop_map(|(lane, text)| Operation::Marker(lane, text)),
        2 => prop::collection::vec(words().prop_map(str::to_owned), 0..3).prop_map(Operation::Effects),
        1 => prop::option::of(number()).prop_map(Operation::Speed),
        1 => Just(Operation::Length),
        1 => select(&[LoopMode::Once, LoopMode::Loop, LoopMode::Hold][..]).prop_map(Operation::Loop),
        1 => name().prop_map(Operation::New),
        1 => name().prop_map(Operation::Duplicate),
        1 => name().prop_map(Operation::Rename),
        1 => Just(Operation::DeleteClip),
    ];
    (operation, any::<Index>(), select(&[0.0_f32, 0.25, 0.3, 0.5, 1.0][..]), any::<u32>())
}

fn apply(
    edit: &mut Transaction<'_>,
    (operation, which, seconds, choice): Step,
) -> Result<(), EditError> {
    let ids: Vec<ClipId> = edit.pack().entries().map(|(_, entry)| entry.id()).collect();
    let id = *ids.get(which.index(ids.len().max(1))).ok_or(EditError::NoClip)?;
    let at = time(seconds);
    let everything =
        edit.clip(id).map(|clip| Selection::within(clip, TrackId::all(), Lane::BOTH, &..));
    let mut some = everything.unwrap_or_default();
    let mut bits = (0..32).cycle().map(|bit| choice >> bit & 1 == 1);
    some.keys.retain(|_| bits.next().unwrap());
    some.markers.retain(|_| bits.next().unwrap());
    match operation {
        Operation::Value(track, value) => {
            edit.key_value(id, KeyRef { track, time: at }, Vec3::new(value, 1.5, 0.0))
        }
        Operation::Split(value) => edit.change_keys(id, &some.keys, |_, key| {
            let post = key.post().clone();
            Ok(key
                .with_sides(Vector::rounded(Vec3::splat(value)).ok_or(EditError::NotFinite)?, post))
        }),
        Operation::Mode(mode) => edit.set_mode(id, &some.keys, mode),
        Operation::Ease(word) => edit.set_ease(id, &some.keys, Ease::named(word)),
        Operation::Handles(kind) => edit.set_handles(id, &some.keys, Some(kind)),
        Operation::MakePlain => edit.make_plain(id, &Vec::from_iter(Bone::RightArm.tracks())),
        Operation::Delete => edit.delete(id, &some),
        Operation::Retime(retime) => edit.retime(id, &some, retime).map(drop),
        Operation::InsertTime(seconds) => {
            edit.insert_time(id, &Vec::from_iter(TrackId::all()), at, Retime::shift(seconds))
        }
        Operation::PasteMirrored => {
            let text = Snippet::of_selection(edit.clip(id)?, &some).to_text();
            edit.paste(id, &Snippet::from_text(&text).unwrap().mirrored(), at, 24.0).map(drop)
        }
        Operation::Marker(lane, text) => edit.add_marker(id, lane, at, text).map(drop),
        Operation::Effects(tokens) => edit.set_effects(id, &tokens),
        Operation::Speed(speed) => edit.set_speed(id, speed),
        Operation::Length => edit.set_length(id, at),
        Operation::Loop(mode) => edit.set_loop(id, mode),
        Operation::New(name) => edit.new_clip(name, at, Some(id)).map(drop),
        Operation::Duplicate(name) => edit.duplicate_clip(id, name).map(drop),
        Operation::Rename(name) => edit.rename_clip(id, name),
        Operation::DeleteClip => edit.delete_clip(id),
    }
}

fn model(pack: &Pack) -> Vec<(&str, Option<&haymaker_core::clip::Clip>)> {
    pack.entries().map(|(_, entry)| (entry.name(), entry.clip())).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_save_reads_back_as_the_model_and_undo_restores_every_byte(
        text in random_files::file(),
        steps in prop::collection::vec(step(), 1..8),
    ) {
        let mut document = Document::new(pack_of(&[(CLIPS, &text)]), Version::default());
        let mut saves = vec![text];
        for step in steps {
            // A refused edit has to leave the text alone, which the walk through history checks.
            let _ = document.edit("Edit", |edit| apply(edit, step));
            let saved = clip_text(document.pack());
            let reopened = pack_of(&[(CLIPS, &saved)]);
            prop_assert!(model(&reopened) == model(document.pack()), "saved as {saved}");
            if document.position() == saves.len() {
                saves.push(saved);
            }
        }
        for position in (0..saves.len()).rev().chain(0..saves.len()) {
            document.go_to(position);
            prop_assert_eq!(&clip_text(document.pack()), &saves[position]);
        }
    }

    #[test]
    fn changing_one_key_changes_only_that_keys_text(
        (before, key_text, after) in random_files::file_around_a_key(),
        operation in 0..3,
    ) {
        let mut document = Document::new(pack_of(&[(CLIPS, &format!("{before}{key_text}{after}"))]), Version::default());
        let id = document.pack().entries().next().unwrap().1.id();
        let it = keys(Bone::LeftArm.track(Channel::Rotation), &[random_files::MARKED_TIME]);
        let edited = document.edit("Edit", |edit| match operation {
            0 => edit.key_value(id, *it.keys.first().unwrap(), Vec3::splat(12345.0)),
            1 => edit.change_keys(id, &it.keys, |track, key| {
                Ok(key.with_sides(Vector::rounded(Vec3::NEG_ONE).unwrap(), Vector::rest(track.channel)))
            }),
            _ => edit.change_keys(id, &it.keys, |_, key| Ok(key.with_value(Vector::rounded(Vec3::MAX / 2e4).unwrap()))),
        });
        prop_assert_eq!(edited, Ok(()));
        let saved = clip_text(document.pack());
        let changed = saved.strip_prefix(&before).and_then(|rest| rest.strip_suffix(&after));
        prop_assert!(changed.is_some_and(|changed| changed != key_text), "saved as {saved}");
    }
}
