//! A definition: which items a model stands for, and how its files fit together.

use serde_json::Value;

use super::{Emitter, file_of, guesses};

/// The member that lists which clip plays when.
pub const ENTRIES: &str = "modelPartsAnimation";

/// Files and textures are named as they are written.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// Ids and `#tags`.
    pub items: Vec<String>,
    pub geometry: String,
    /// That of each bone with no other.
    pub texture: String,
    pub clip_files: Vec<String>,
    pub entries: Vec<Play>,
    /// Bones with their textures, which their children have too.
    pub bone_textures: Vec<(String, String)>,
    pub(crate) strips: Vec<(String, Strip)>,
    pub(crate) glows: Vec<(String, f32)>,
    pub(crate) transparent_bones: Vec<String>,
    pub(crate) display: Option<Value>,
    pub(crate) emitters: Vec<Emitter>,
    /// The same for two that say the same.
    pub(crate) fingerprint: u64,
}

/// One entry: when a clip plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// Its place in the list.
    pub index: usize,
    pub action: String,
    /// An entry with no clip only carries flags.
    pub clip: Option<String>,
    /// The clip that loops once that one has ended.
    pub then: Option<String>,
    /// Each field that limits it, and whether that holds in the preview.
    pub conditions: Vec<(String, bool)>,
    /// The entry as it is written.
    pub fields: Value,
}

/// A texture whose frames run from the top down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strip {
    pub(crate) frames: usize,
    /// Of each frame, at 20 a second.
    pub(crate) ticks: f32,
    /// Of each frame, in pixels.
    pub(crate) height: usize,
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned)
}

/// A list of texts, or one by itself.
fn texts(value: &Value) -> Vec<String> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(text)
        .collect()
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

impl Definition {
    /// The error lists the fields that it lacks, for which the game drops it.
    pub(crate) fn read(root: &Value) -> Result<Self, Vec<&'static str>> {
        let items = texts(root.get("items").unwrap_or(&root["item"]));
        let [geometry, texture] =
            ["geo", "texture"].map(|name| text(&root[name]).unwrap_or_default());
        let needs = [
            ("items", items.is_empty()),
            ("geo", geometry.is_empty()),
            ("texture", texture.is_empty()),
        ];
        let lacking = Vec::from_iter(needs.into_iter().filter(|it| it.1).map(|it| it.0));
        if !lacking.is_empty() {
            return Err(lacking);
        }
        let strength = root["bone_emission"]["strength"].as_f64().unwrap_or(100.0) as f32;
        let glow = |(bone, value): (&String, &Value)| {
            Some((bone.clone(), guesses::glow(value.as_f64()? as f32, strength)))
                .filter(|_| bone != "strength")
        };
        let strip = |(bone, value): (&String, &Value)| Some((bone.clone(), Strip::read(value)?));
        let entries = root[ENTRIES].as_array().into_iter().flatten().enumerate();
        let mut hasher = fnv::FnvHasher::default();
        std::hash::Hash::hash(root, &mut hasher);
        Ok(Self {
            items,
            geometry,
            texture,
            clip_files: texts(&root["animations"]),
            entries: entries.filter_map(Play::read).collect(),
            bone_textures: bone_textures(&root["bone_textures"]),
            strips: members(&root["bone_texture_anim"]).filter_map(strip).collect(),
            glows: members(&root["bone_emission"]).filter_map(glow).collect(),
            transparent_bones: texts(&root["camera_transparent_bones"]),
            display: root.get("display").filter(|it| it.is_object()).cloned(),
            emitters: Emitter::all_in(&root[Emitter::LISTS[0]]),
            fingerprint: std::hash::Hasher::finish(&hasher),
        })
    }

    /// Whether the file at a path in a pack is one of its clip files.
    pub(crate) fn has_clips_in(&self, path: &str) -> bool {
        self.clip_files.iter().any(|it| file_of(it) == path)
    }

    /// The entries that can play the clip of a name.
    pub fn entries_playing<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Play> {
        let is_meant = move |it: &String| it == name || it == crate::skeleton::Side::stem(name);
        self.entries.iter().filter(move |it| it.clip.iter().chain(&it.then).any(is_meant))
    }

    /// The texture that is set for this very bone.
    pub fn own_texture(&self, bone: &str) -> Option<&String> {
        guesses::listed(&self.bone_textures, bone)
    }
}

fn bone_textures(value: &Value) -> Vec<(String, String)> {
    let by_bone = members(value).filter_map(|(bone, texture)| Some((bone.clone(), text(texture)?)));
    let by_texture = value.as_array().into_iter().flatten().flat_map(|entry| {
        texts(&entry["bones"]).into_iter().filter_map(|bone| Some((bone, text(&entry["texture"])?)))
    });
    by_bone.chain(by_texture).collect()
}

impl Play {
    fn read((index, entry): (usize, &Value)) -> Option<Self> {
        let condition =
            |(name, value): (&String, &Value)| Some((name.clone(), guesses::holds(name, value)?));
        Some(Self {
            index,
            action: text(&entry["type"])?,
            clip: text(&entry["name"]),
            then: text(&entry["keep_looping"]),
            conditions: members(entry).filter_map(condition).collect(),
            fields: entry.clone(),
        })
    }
}

impl Strip {
    pub(crate) fn read(value: &Value) -> Option<Self> {
        let whole = |name: &str| value[name].as_f64().filter(|it| *it >= 1.0).map(|it| it as usize);
        let ticks = value["frametime"].as_f64().filter(|it| *it > 0.0).unwrap_or(1.0) as f32;
        Some(Self { frames: whole("frames")?, ticks, height: whole("frame_height")? })
    }

    /// The game ignores a strip unless its image is exactly as high as its frames.
    pub(crate) fn fits(self, image_height: usize) -> bool {
        self.frames.checked_mul(self.height) == Some(image_height)
    }

    pub(crate) fn frame_at(self, seconds: f32) -> usize {
        (20.0 * seconds / self.ticks + 1e-4) as usize % self.frames
    }
}
