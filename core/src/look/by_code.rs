//! Plain shapes for what the game, or a mod, draws by code.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::{Image, Mesh, shapes};
use crate::tables::table;

table!(TABLE: Table = "tables/drawn_by_code.json");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    shapes: Vec<Plain>,
    /// For an item that is like none of them.
    fallback: Plain,
    dyes: BTreeMap<String, [u8; 3]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plain {
    /// How the ids of its items end.
    endings: Vec<String>,
    parts: Vec<Boxes>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Boxes {
    colour: [u8; 3],
    /// Whether a dye at the start of the id takes the colour's place.
    #[serde(default)]
    is_dyed: bool,
    /// The lowest and the highest corner of each, in the model's units.
    boxes: Vec<[Vec3; 2]>,
}

impl Plain {
    pub(super) fn of(id: &str) -> Option<&'static Self> {
        TABLE.shapes.iter().find(|shape| shape.endings.iter().any(|it| id.ends_with(it)))
    }

    pub(super) fn any() -> &'static Self {
        &TABLE.fallback
    }

    pub(super) fn meshes(&self, id: &str) -> Vec<Arc<Mesh>> {
        let name = id.rsplit(':').next().unwrap_or(id);
        let dye = TABLE.dyes.iter().find(|(dye, _)| name.starts_with(&format!("{dye}_")));
        let mesh = |part: &Boxes| {
            let [red, green, blue] =
                dye.filter(|_| part.is_dyed).map_or(part.colour, |(_, it)| *it);
            let faces = |&[low, high]: &[Vec3; 2]| {
                shapes::skin_box(low, high - low, 0.0, (Vec2::ZERO, 1.0))
            };
            Mesh::new(
                part.boxes.iter().flat_map(faces).collect(),
                Image::from_fn(1, 1, |_, _| [red, green, blue, 255]),
            )
        };
        self.parts.iter().map(mesh).collect()
    }
}
