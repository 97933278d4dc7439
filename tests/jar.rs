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

    /// `path` is under `assets/minecraft`, unless it starts with `assets` or `data`.
    pub(crate) fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let start = if path.starts_with("assets/") || path.starts_with("data/") {
            ""
        } else {
            "assets/minecraft/"
        };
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

    /// The mod `arms`, which tags all its weapons as swords. Its pike is drawn with the fist beside its shaft.
    pub(crate) fn of_weapons() -> Self {
        let held = |rotation: [i32; 3], up: i32, scale: f32| json!({"thirdperson_righthand": {"rotation": rotation, "translation": [0, up, 3], "scale": [scale, scale, 1]}});
        let items = [
            ("iron_pike", "item/handheld", held([0, -90, 55], 14, 2.8), Some("bettercombat:spear")),
            ("gold_pike", "arms:item/iron_pike", json!({}), Some("arms:iron_pike")),
            (
                "iron_claymore",
                "item/handheld",
                held([0, -90, 55], 12, 1.8),
                Some("bettercombat:claymore"),
            ),
            ("war_hatchet", "item/handheld", json!({}), None),
            ("rainbow", "item/generated", json!({}), None),
        ];
        let diagonal =
            png(16, 16, |x, y| [200, 0, 0, if (14..=16).contains(&(x + y)) { 255 } else { 0 }]);
        let mut jar = Self::default().file("assets/arms/textures/item/line.png", diagonal);
        let mut names = json!({});
        for (name, parent, display, preset) in items {
            let model = json!({"parent": parent, "display": display, "textures": {"layer0": "arms:item/line"}});
            jar = jar.json(&format!("assets/arms/models/item/{name}"), &model);
            names[format!("item.arms.{name}")] = json!(format!("Fine {}", name.replace('_', " ")));
            if let Some(preset) = preset {
                jar = jar.json(
                    &format!("data/arms/weapon_attributes/{name}"),
                    &json!({"parent": preset}),
                );
            }
        }
        jar.json("assets/arms/lang/en_us", &names)
            .json("assets/arms/models/item/iron_pike_blocking", &json!({"parent": "arms:item/iron_pike"}))
            .json("data/arms/tags/item/pikes", &json!({"values": ["arms:iron_pike", {"id": "arms:gold_pike"}, "#minecraft:swords"]}))
            .json("data/minecraft/tags/items/swords", &json!({"values": ["#arms:pikes", "arms:iron_claymore"]}))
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
