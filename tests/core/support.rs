use std::fs;
use std::path::Path;

use haymaker_core::Time;
use haymaker_core::Version;
use haymaker_core::clip::{Clip, ClipFile, ClipId, Moment};
use haymaker_core::edit::{Document, EditError, KeyRef, Selection, Transaction};
use haymaker_core::pack::{Pack, PackPath, Writer};
use haymaker_core::playback::{Cast, Frame, Staging, Take};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side, TrackId};
use haymaker_core::stack::Stack;
use proptest::test_runner::{Config, RngSeed};

pub(crate) use crate::files::{write_tree, write_zip};

pub(crate) const CLIPS: &str = "assets/minecraft/punchy/animations/a.json";
pub(crate) const RULES: &str = "assets/minecraft/punchy/compat/a.json";
pub(crate) const ROTATION: TrackId = TrackId { bone: Bone::RightArm, channel: Channel::Rotation };
pub(crate) const POSITION: TrackId = TrackId { bone: Bone::RightArm, channel: Channel::Position };

/// Property tests run the same cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x4841_594d),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    }
}

pub(crate) fn first_clip(text: &str) -> Clip {
    ClipFile::read(text.as_bytes()).entries()[0].clip().unwrap().clone()
}

pub(crate) fn clip_named(name: &str, json: &str) -> Clip {
    first_clip(&format!(r#"{{"animations": {{"{name}": {json}}}}}"#))
}

pub(crate) fn time(seconds: f32) -> Time {
    Time::new(seconds).unwrap()
}

pub(crate) fn key(track: TrackId, seconds: f32) -> KeyRef {
    KeyRef { track, time: time(seconds) }
}

pub(crate) fn keys(track: TrackId, times: &[f32]) -> Selection {
    let mut selection = Selection::default();
    selection.keys.extend(times.iter().map(|&seconds| key(track, seconds)));
    selection
}

pub(crate) fn pack_of(files: &[(&str, &str)]) -> Pack {
    Pack::from_files(
        "a",
        files.iter().map(|(path, text)| (PackPath::new(path).unwrap(), text.as_bytes().into())),
    )
}

/// The text of a pack's first clip file.
pub(crate) fn clip_text(pack: &Pack) -> String {
    String::from_utf8(pack.clip_files().next().unwrap().1.to_bytes().to_vec()).unwrap()
}

pub(crate) fn file_with(clip: &str) -> String {
    format!(r#"{{"animations": {{"a": {clip}}}}}"#)
}

/// Edits a clip, and checks the text that is saved and the text that undo gives back.
#[track_caller]
pub(crate) fn check_edit<T>(
    before: &str,
    edit: impl FnOnce(&mut Transaction<'_>, ClipId) -> Result<T, EditError>,
    after: &str,
) -> T {
    let mut document = Document::new(pack_of(&[(CLIPS, &file_with(before))]), Version::default());
    let id = document.pack().find("a").unwrap().1.id();
    let value = document.edit("Edit", |transaction| edit(transaction, id)).unwrap();
    assert_eq!(clip_text(document.pack()), file_with(after));
    document.go_to(0);
    assert_eq!(clip_text(document.pack()), file_with(before));
    value
}

/// A turn to write, whose backups go when it does.
pub(crate) struct Turn(Writer, #[expect(dead_code, reason = "it is kept alive")] tempfile::TempDir);

impl std::ops::Deref for Turn {
    type Target = Writer;

    fn deref(&self) -> &Writer {
        &self.0
    }
}

pub(crate) fn writer() -> Turn {
    let data = tempfile::tempdir().unwrap();
    Turn(Writer::wait_for(Path::new("pack"), data.path()), data)
}

pub(crate) fn read(root: &Path, path: &str) -> String {
    fs::read_to_string(root.join(path)).unwrap()
}

/// One clip that is being edited.
pub(crate) struct Bench(pub(crate) Document, pub(crate) ClipId);

impl Bench {
    pub(crate) fn of(clip: &serde_json::Value) -> Self {
        Self::on_text(&format!("{:#}", serde_json::json!({"animations": {"a": clip}})))
    }

    pub(crate) fn on_text(text: &str) -> Self {
        let document = Document::new(pack_of(&[(CLIPS, text)]), Version::default());
        let id = document.pack().entries().next().unwrap().1.id();
        Self(document, id)
    }

    /// One second at the speed that it is made at.
    pub(crate) fn with_bones(is_v2: bool, bones: &serde_json::Value) -> Self {
        let tokens = if is_v2 { "use_keyframes_v2;anim_speed_1" } else { "anim_speed_1" };
        Self::of(
            &serde_json::json!({"animation_length": 1, "timeline": {"0": tokens}, "bones": bones}),
        )
    }

    /// Every edit has to read back as it is.
    #[track_caller]
    pub(crate) fn edit<T>(
        &mut self,
        edit: impl FnOnce(&mut Transaction<'_>, ClipId) -> Result<T, EditError>,
    ) -> T {
        let value = self.0.edit("Edit", |transaction| edit(transaction, self.1)).unwrap();
        let saved = pack_of(&[(CLIPS, &clip_text(self.0.pack()))]);
        let edited = self.0.pack().entries().map(|(_, it)| it.clip());
        assert!(saved.entries().map(|(_, it)| it.clip()).eq(edited), "{}", clip_text(&saved));
        value
    }

    pub(crate) fn mirror(&mut self) -> ClipId {
        let id = self.1;
        self.edit(|edit, _| edit.mirror_clip(id))
    }

    pub(crate) fn clip(&self) -> &Clip {
        self.0.pack().clip(self.1).unwrap()
    }

    pub(crate) fn saved(&self) -> serde_json::Value {
        serde_json::from_str::<serde_json::Value>(&clip_text(self.0.pack())).unwrap()["animations"]
            ["a"]
            .take()
    }

    pub(crate) fn frame(&self, staging: &Staging, seconds: f32) -> Frame {
        Take::new(self.clip(), staging).frame(Moment::at(time(seconds)))
    }
}

/// A player who attacks with an item, under the built-in tuning.
pub(crate) fn holding(item: Option<&str>, side: Side) -> Staging {
    let stack = Stack::new([], Version::default());
    let cast =
        Cast { acting: side, main_arm: side, ..Cast::holding(item.map(|id| stack.item(id))) };
    stack.stage(cast, None, Rig::of(Version::default()))
}
