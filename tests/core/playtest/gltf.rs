//! Writes small glTF files.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

pub(super) const HAND: &str = "mixamorig:RightHand";

/// A bone, a glTF path, and the values at the clip's start and end.
pub(super) type Track<'a> = (&'a str, &'a str, Vec<f32>);

pub(super) struct Gltf {
    pub(super) json: Value,
    data: Vec<u8>,
}

pub(super) fn slide(bone: &str, from: [f32; 3], to: [f32; 3]) -> Track<'_> {
    (bone, "translation", [from, to].concat())
}

/// All three channels, with a quarter turn about Y.
pub(super) fn every_channel(bone: &str) -> [Track<'_>; 3] {
    let turn = vec![0.0, 0.0, 0.0, 1.0, 0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    [
        slide(bone, [0.0, 1.0, 0.0], [0.0, 1.0, 0.0]),
        (bone, "rotation", turn),
        (bone, "scale", vec![1.0; 6]),
    ]
}

impl Gltf {
    pub(super) fn of(nodes: Value) -> Self {
        let mut json = json!({"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "animations": []});
        json["nodes"] = nodes;
        Self { json, data: Vec::new() }
    }

    /// Hips at a height of 1, a spine, and a hand half a metre to the right of them.
    pub(super) fn skeleton() -> Self {
        Self::of(json!([
            {"name": "Hips", "translation": [0, 1, 0], "children": [1, 2]},
            {"name": "Spine", "translation": [0, 0.5, 0]},
            {"name": HAND, "translation": [-0.5, 0, 0]},
        ]))
    }

    /// The skeleton with clips in which the hand goes forward at 3 m/s.
    pub(super) fn with_clips(clips: &[(&str, f32)]) -> Self {
        clips.iter().fold(Self::skeleton(), |file, &(name, length)| {
            // Without this track, the hand would count as the root.
            let hips = slide("Hips", [0.0, 1.0, 0.0], [0.0, 1.0, 0.0]);
            file.clip(
                name,
                length,
                &[hips, slide(HAND, [-0.5, 0.0, 0.0], [-0.5, 0.0, 3.0 * length])],
            )
        })
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(super) fn accessor(&mut self, values: &[f32], width: usize) -> usize {
        let view =
            json!({"buffer": 0, "byteOffset": self.data.len(), "byteLength": values.len() * 4});
        let view = self.push("bufferViews", view);
        self.data.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1];
        self.push("accessors", json!({"bufferView": view, "componentType": 5126, "type": shape, "count": values.len() / width}))
    }

    /// A bone that the file lacks is added.
    pub(super) fn clip(mut self, name: &str, length: f32, tracks: &[Track<'_>]) -> Self {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (bone, path, values) in tracks {
            let known = self.json["nodes"]
                .as_array()
                .unwrap()
                .iter()
                .position(|node| node["name"] == *bone);
            let node = known.unwrap_or_else(|| self.push("nodes", json!({"name": bone})));
            channels
                .push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(json!({"input": self.accessor(&[0.0, length], 1), "output": self.accessor(values, values.len() / 2)}));
        }
        self.push("animations", json!({"name": name, "samplers": samplers, "channels": channels}));
        self
    }

    /// Its data goes into a file beside it, unless it has been told of another place.
    pub(super) fn write(mut self, path: &Path) {
        let beside = path.with_extension("bin");
        let name = beside.file_name().unwrap().to_str().unwrap();
        if self.json["buffers"].is_null() {
            self.json["buffers"] = json!([{"uri": name, "byteLength": self.data.len().max(1)}]);
        }
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(beside, self.data).unwrap();
        fs::write(path, self.json.to_string()).unwrap();
    }
}
