//! Edits, and the exact text that they save.

use glam::Vec3;
use haymaker_core::Version;
use haymaker_core::clip::ClipId;
use haymaker_core::edit::{Document, EditError, Part, Reshape, Retime, Transaction};
use haymaker_core::export::{Export, Request};
use haymaker_core::pack::Pack;

use super::*;
use crate::support::{clip_text, key, keys, time, write_tree};

const KEYS: &str =
    r#"[{"time":"0s","value":[0,"V.a  *2",0.50],"note":1},{"time":"0.5s","value":[1,1,1]}]"#;

fn text_with(keys: &str) -> String {
    animation(&json!({"position": "KEYS"})).to_string().replace(r#""KEYS""#, keys)
}

fn opened(text: &str) -> Pack {
    let folder = tempfile::tempdir().unwrap();
    write_tree(folder.path(), &[("a.json", text)]);
    Pack::open(&folder.path().join("a.json")).unwrap().0
}

/// The keys' text after an edit. Nothing else may have changed, and undo has to be exact.
fn edited<T>(
    edit: impl FnOnce(&mut Transaction<'_>, ClipId) -> Result<T, EditError>,
) -> Result<String, EditError> {
    let mut document = Document::new(opened(&text_with(KEYS)), Version::default());
    let id = document.pack().find("e:a").unwrap().1.id();
    document.edit("Edit", |transaction| edit(transaction, id))?;
    let text = clip_text(document.pack());
    document.go_to(0);
    assert_eq!(clip_text(document.pack()), text_with(KEYS));
    let frame = text_with("@");
    let (before, after) = frame.split_once('@').unwrap();
    Ok(text.strip_prefix(before).and_then(|it| it.strip_suffix(after)).unwrap_or(&text).to_owned())
}

#[test]
fn an_edit_changes_only_its_own_text() {
    let track = head(Channel::Position);
    assert_eq!(
        edited(|it, id| it.key_value(id, key(track, 0.5), Vec3::new(1.0, 2.0, 1.0))).unwrap(),
        KEYS.replace("1,1,1", "1,2,1")
    );
    assert_eq!(
        edited(|it, id| it.retime(id, &keys(track, &[0.5]), Retime::shift(-0.16))).unwrap(),
        KEYS.replace("0.5s", "7t")
    );
    let eased = with(nodding(), &json!({"timeline.tracks.head.position.0.easing": "ease_in_sine"}));
    let ease = clip_of(&eased).track(track).keys().next().unwrap().ease();
    assert_eq!(
        edited(|it, id| it.set_ease(id, &keys(track, &[0.0, 0.5]).keys, ease)).unwrap(),
        KEYS.replace(r#""note":1"#, r#""note":1,"easing":"ease_in_sine""#)
    );
}

#[test]
fn no_edit_gives_a_file_that_the_mod_refuses() {
    let track = head(Channel::Position);
    // Where only a track is added, the frame around the keys is the same.
    let loads = |text: String| {
        crate::support::first_clip(&if text.starts_with('[') { text_with(&text) } else { text })
    };
    let moved = loads(
        edited(|it, id| it.retime(id, &keys(track, &[0.0, 0.5]), Retime::shift(0.25))).unwrap(),
    );
    assert_eq!((moved.length(), moved.track(track).len()), (time(0.75), 3));
    let shown = loads(
        edited(|it, id| it.key_value(id, key(head(Channel::Visible), 0.2), Vec3::ZERO)).unwrap(),
    );
    assert_eq!(shown.track(head(Channel::Visible)).len(), 2);
    assert!(edited(|it, id| it.key_value(id, key(track, 601.0), Vec3::ONE)).is_err());
    assert!(
        edited(|it, id| it.key_value(
            id,
            key(Bone::RightArm.track(Channel::Scale), 0.0),
            Vec3::ONE
        ))
        .is_err()
    );
    assert!(
        edited(|it, id| it.set_emote_values(id, &[(vec!["id".to_owned()], Some("A".into()))]))
            .is_err()
    );
}

#[test]
fn an_emote_file_is_not_exported_as_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let error =
        Export::plan(&opened(&text_with(KEYS)), &Request::default(), folder.path()).err().unwrap();
    assert!(error.to_string().starts_with("a.json is an Emote file"));
}

#[test]
fn an_ease_keeps_the_nearest_of_the_keys_on_a_tick_and_takes_visibility_along() {
    let key = |tick: u8, value| json!({"time": format!("{tick}t"), "value": value});
    let dense = Vec::from_iter((0..=10).map(|tick| key(tick, json!([tick, 0, 0]))));
    let shown = [key(0, json!(true)), key(5, json!(false))];
    let text = animation(&json!({"position": dense, "visible": shown})).to_string();
    let mut document = Document::new(opened(&text), Version::default());
    let id = document.pack().find("e:a").unwrap().1.id();
    let ease = |edit: &mut Transaction<'_>| {
        let part = Part::whole(edit.clip(id)?, edit.clip(id)?.track_ids());
        edit.reshape(id, &part, Reshape::Ease([-1.0, 0.0]))?;
        Ok::<_, EditError>(edit.side_effects().replaced_keys)
    };
    let replaced = document.edit("Ease", ease).unwrap();
    let clip = document.pack().clip(id).unwrap();
    let [position, visible] = [Channel::Position, Channel::Visible].map(|it| clip.track(head(it)));
    assert!(replaced > 0 && position.len() + replaced == 11);
    assert_eq!(position.get(time(0.0)).unwrap().value().evaluate(0.0), Vec3::ZERO);
    assert!(visible.keys().next_back().unwrap().time() < time(0.25));
}

#[test]
fn the_source_of_a_layer_opens_whole_and_bakes_to_the_same_file() {
    let text = include_str!("../../formats/emote-source-1.json");
    let mut document = Document::new(opened(text), Version::default());
    let (_, entry) = document.pack().find("my:wave").unwrap();
    let (id, clip) = (entry.id(), entry.clip().unwrap());
    let waved = clip.layers()[0].bone.track(Channel::Rotation);
    assert!(document.pack().problems().is_empty() && clip.track(waved).is_empty());
    document.edit("Bake", |edit| edit.bake_again(id)).unwrap();
    assert_eq!(clip_text(document.pack()), text);
}
