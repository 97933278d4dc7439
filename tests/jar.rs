//! A zip in the shape of Minecraft's jar, with art and models of our own.

use std::io::{Cursor, Write as _};
use std::path::Path;

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

#[derive(Default)]
pub(crate) struct Jar(Vec<(String, Vec<u8>)>);

pub(crate) fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)))
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

impl Jar {
    /// With the two models that flat items build on.
    pub(crate) fn of_the_game() -> Self {
        let held = |sign: i32| json!({"rotation": [0, -90 * sign, 55 * sign], "translation": [0, 4, 0.5], "scale": [0.85, 0.85, 0.85]});
        let display = json!({"thirdperson_righthand": held(1), "thirdperson_lefthand": held(-1)});
        Self::default()
            .json("models/item/generated", &json!({"parent": "builtin/generated"}))
            .json("models/item/handheld", &json!({"parent": "item/generated", "display": display}))
    }

    /// `path` is under `assets/minecraft`, unless it starts with `assets`.
    pub(crate) fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let start = if path.starts_with("assets/") { "" } else { "assets/minecraft/" };
        self.0.push((format!("{start}{path}"), bytes.into()));
        self
    }

    pub(crate) fn json(self, path: &str, value: &Value) -> Self {
        self.file(&format!("{path}.json"), value.to_string())
    }

    /// A model `item/NAME` that is a square of one colour.
    pub(crate) fn sprite(self, name: &str, colour: [u8; 4]) -> Self {
        let model = json!({"parent": "minecraft:item/handheld", "textures": {"layer0": format!("item/{name}")}});
        self.json(&format!("models/item/{name}"), &model)
            .file(&format!("textures/item/{name}.png"), png(2, 2, |_, _| colour))
    }

    pub(crate) fn write(&self, path: &Path) {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
        for (name, bytes) in &self.0 {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap();
    }
}
