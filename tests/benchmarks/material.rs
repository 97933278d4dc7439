//! The clips and packs that are timed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use glam::Vec3;
use haymaker_core::clip::{ClipId, Ease, Effect, Layer};
use haymaker_core::edit::{Document, KeyRef};
use haymaker_core::pack::{Disk, Pack, PackPath, Writer};
use haymaker_core::playback::{Cast, Frame};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::{Bone, Channel, Side};
use haymaker_core::stack::Stack;
use haymaker_core::{Time, Version};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The keys of the largest channel that we have met.
pub(super) const MOST_KEYS: usize = 251_783;

pub(super) struct Material {
    pub(super) scratch: TempDir,
    pub(super) pack: Pack,
    /// The pack's largest clip file, alone in a folder.
    pub(super) largest: PathBuf,
}

/// A clip file with these many keys, spread over all 27 channels at 20 keys a second.
pub(super) fn clip_file(name: &str, keys: usize, token: &str) -> String {
    let mut bones = json!({});
    for (index, track) in Bone::ALL.into_iter().flat_map(Bone::tracks).enumerate() {
        let (rest, size) = if track.channel == Channel::Scale { (1.0, 0.2) } else { (0.0, 12.0) };
        let key = |nth: usize| {
            let time = nth as f64 / 20.0;
            let wave = |rate: f64| {
                ((rest + size * (time * rate + index as f64).sin()) * 100.0).round() / 100.0
            };
            (time.to_string(), json!([2.0, 3.0, 5.0].map(wave)))
        };
        bones[track.bone.name()][track.channel.name()] =
            (0..(keys + 26 - index) / 27).map(key).collect::<Value>();
    }
    let length = (keys.div_ceil(27) - 1) as f64 / 20.0;
    json!({"animations": {name: {"animation_length": length, "timeline": {"0": token}, "bones": bones}}}).to_string()
}

impl Material {
    pub(super) fn new(real: Option<&Path>) -> anyhow::Result<Self> {
        let (scratch, pack) = (
            tempfile::tempdir()?,
            real.map(Pack::open).transpose()?.map_or_else(generated, |(pack, _)| pack),
        );
        let texts = pack.clip_files().map(|(_, file)| file.to_bytes());
        let largest = scratch.path().join("largest/clip.json");
        haymaker_core::pack::write_file(
            &largest,
            &texts.max_by_key(|text| text.len()).context("the pack has no clips")?,
        )?;
        Ok(Self { scratch, pack, largest })
    }

    /// A file of one V2 clip, alone in a folder.
    pub(super) fn clip(&self, keys: usize) -> anyhow::Result<PathBuf> {
        let path = self.scratch.path().join(format!("{keys}/clip.json"));
        haymaker_core::pack::write_file(
            &path,
            clip_file("a", keys, "use_keyframes_v2;anim_speed_1;").as_bytes(),
        )?;
        Ok(path)
    }

    /// A pack whose 10 s clip has eases, a grip lock, lag and a linked copy.
    pub(super) fn rigged(&self) -> anyhow::Result<PathBuf> {
        let ((mut document, id), version) = (eased(10)?, Version::default());
        let staging = Stack::new([], version).stage(Cast::holding(None), None, Rig::of(version));
        let grasp = Frame::at_rest(&staging).limb(Side::Right).grasp(false).on_the_handle();
        document.edit("Rig", |edit| {
            edit.add_layer(
                id,
                Layer::new(Bone::GripRight, Effect::Lag { delay: 0.04, overshoot: 0.5 }),
            )?;
            edit.add_layer(id, Layer::new(Bone::LeftArm, Effect::GripLock(grasp)))?;
            edit.mirror_clip(id)
        })?;
        let root = self.scratch.path().join("rigged");
        Disk::create(document.pack(), &root, &Writer::wait_for(&root, self.scratch.path()))?;
        Ok(root)
    }

    /// A new folder with the pack's clip and rule files this many times, each time under other names.
    pub(super) fn multiplied(&self, times: usize) -> anyhow::Result<PathBuf> {
        let root = self.scratch.path().join("pack");
        if root.exists() {
            fs::remove_dir_all(&root)?;
        }
        Disk::create(&self.pack, &root, &Writer::wait_for(&root, self.scratch.path()))?;
        let clips = self.pack.clip_files().map(|(path, file)| (path, Some(file)));
        for (path, file) in clips.chain(self.pack.rule_files().map(|(path, _)| (path, None))) {
            let path = root.join(path.as_str());
            let (text, name) =
                (fs::read_to_string(&path)?, path.file_name().unwrap_or_default().display());
            for copy in 1..times {
                let renamed = file.iter().flat_map(|file| file.entries()).fold(
                    text.clone(),
                    |text, entry| {
                        text.replace(
                            &format!("\"{}\"", entry.name()),
                            &format!("\"c{copy}_{}\"", entry.name()),
                        )
                    },
                );
                fs::write(path.with_file_name(format!("c{copy}_{name}")), renamed)?;
            }
        }
        Ok(root)
    }
}

/// A clip in which the right arm and its grip have four eased keys in each second.
pub(super) fn eased(seconds: u16) -> anyhow::Result<(Document, ClipId)> {
    let mut document = Document::new(Pack::new("eased"), Version::default());
    let id = document.edit("Key", |edit| {
        let id = edit.new_clip("a_right", Time::new(seconds.into()).unwrap_or_default(), None)?;
        let mut keys = BTreeSet::new();
        for (bone, channel, size) in [
            (Bone::RightArm, Channel::Rotation, 20.0),
            (Bone::RightArm, Channel::Position, 2.0),
            (Bone::GripRight, Channel::Rotation, 10.0),
        ] {
            for nth in 0..=4 * seconds {
                let at = KeyRef {
                    track: bone.track(channel),
                    time: Time::new(f32::from(nth) / 4.0).unwrap_or_default(),
                };
                edit.key_value(
                    id,
                    at,
                    size * Vec3::new(2.0, 3.0, 5.0).map(|it| (it * f32::from(nth % 4)).sin()),
                )?;
                keys.insert(at);
            }
        }
        edit.set_ease(id, &keys, Ease::named("easeInOutCubic")).map(|()| id)
    })?;
    Ok((document, id))
}

/// One huge V2 clip, and 80 ordinary legacy ones.
fn generated() -> Pack {
    let file = |index: usize| {
        let (keys, token) =
            if index == 0 { (MOST_KEYS, "use_keyframes_v2") } else { (270, "anim_speed_1") };
        let path = PackPath::new(&format!("assets/minecraft/punchy/animations/{index}.json"))?;
        Some((path, clip_file(&format!("clip_{index}"), keys, token).as_bytes().into()))
    };
    Pack::from_files("generated", (0..=80).filter_map(file))
}
