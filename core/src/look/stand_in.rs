//! Stand-ins for held items: our art, placed by Minecraft's numbers.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::{Mat4, Vec2, Vec3};
use serde::Deserialize;
use serde_json::json;

use super::definition::Situation;
use super::model::{Context, Displays, Model};
use super::{Image, Look, Mesh, Part, Quad, shapes};
use crate::playback::{Held, Usage};
use crate::rig::UNIT;
use crate::tables::table;

table!(ITEMS: Items = "tables/items.json");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Items {
    displays: HashMap<String, Displays>,
    /// What the models of mods build on, for when Minecraft's jar is not there.
    base_models: HashMap<String, BaseModel>,
    specials: HashMap<String, Special>,
    stand_ins: Vec<StandIn>,
    /// For an item that is like none of them.
    fallback: StandIn,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BaseModel {
    parent: Option<String>,
    display: Option<String>,
    /// The names of the textures of a whole block's top, bottom and sides.
    cube: Option<[String; 3]>,
}

/// Our own likeness of one of the models that others build on.
pub(super) fn base_model(id: &str) -> Option<Model> {
    let base = ITEMS.base_models.get(id.strip_prefix("minecraft:")?)?;
    let elements = base.cube.as_ref().map(|names| {
        let [up, down, side] = names.each_ref().map(|name| json!({"texture": format!("#{name}")}));
        let faces = json!({"up": up, "down": down, "north": side, "south": side, "east": side, "west": side});
        [json!({"from": [0, 0, 0], "to": [16, 16, 16], "faces": faces})]
    });
    let mut model =
        Model::deserialize(json!({"parent": base.parent, "elements": elements})).ok()?;
    model.display =
        base.display.as_ref().map(|name| ITEMS.displays[name].clone()).unwrap_or_default();
    Some(model)
}

/// A special's boxes, with our own pictures.
pub(super) fn special_stand_in(kind: &str) -> Vec<Arc<Mesh>> {
    ITEMS.specials.get(kind).into_iter().flat_map(|it| &it.boxes).flat_map(Cuboid::meshes).collect()
}

/// Geometry that is built into the game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Special {
    /// Where releases of Minecraft have kept its texture, and how many pixels wide that is.
    textures: Vec<String>,
    sheet: f32,
    boxes: Vec<Cuboid>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cuboid {
    low: Vec3,
    size: Vec3,
    /// Where it is in the game's texture.
    #[serde(default)]
    origin: Vec2,
    #[serde(default)]
    is_mirrored: bool,
    /// Our own pictures for it: for its sides, and for its top if that differs.
    sprites: Vec<String>,
}

/// Something that a hand can hold with none of the game's files.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIn {
    /// An item of Minecraft that it stands for.
    pub id: String,
    /// The Punchy groups whose items it stands for.
    groups: Vec<String>,
    display: String,
    /// It is a flat sprite, a special's boxes, or boxes of its own.
    sprite: Option<String>,
    #[serde(default)]
    boxes: Vec<Cuboid>,
    /// When each sprite of its use animation starts: in seconds, or for a crossbow in its charge.
    #[serde(default)]
    stages: Vec<f32>,
    /// For each stage, the idle one first.
    #[serde(skip)]
    meshes: OnceLock<Vec<Vec<Arc<Mesh>>>>,
}

/// The places of a special's texture, and its faces.
pub(super) fn special_geometry(kind: &str) -> Option<(&'static [String], Vec<Quad>)> {
    let special = ITEMS.specials.get(kind)?;
    let quads = special.boxes.iter().flat_map(|it| {
        let middle = Mat4::from_translation(it.low + it.size / 2.0);
        let flip = Mat4::from_scale(Vec3::new(if it.is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0));
        let quads = shapes::skin_box(it.low, it.size, 0.0, (it.origin, special.sheet));
        quads.map(|quad| quad.moved(middle * flip * middle.inverse()))
    });
    Some((&special.textures, quads.collect()))
}

impl Cuboid {
    /// Each face shows the whole of a sprite, or as much of it as it has room for.
    fn meshes(&self) -> impl Iterator<Item = Arc<Mesh>> {
        self.sprites.iter().enumerate().map(|(index, name)| {
            let image = Image::sprite(name);
            let sheet = Vec2::new(image.width() as f32, image.height() as f32);
            let faces = shapes::skin_box(self.low, self.size, 0.0, (Vec2::ZERO, 1.0)).into_iter();
            let own = faces.filter(|quad| {
                (self.sprites.len() > 1 && quad.normal == Vec3::NEG_Y) == (index == 1)
            });
            let from_the_corner =
                |quad: Quad| Quad { uvs: quad.uvs.map(|uv| (uv - quad.uvs[0]) / sheet), ..quad };
            Mesh::new(own.map(from_the_corner).collect(), image)
        })
    }
}

impl StandIn {
    /// Every stand-in. The first is the sword.
    pub fn all() -> &'static [Self] {
        &ITEMS.stand_ins
    }

    /// The one for an item itself or for its group, if that has one.
    pub(super) fn like(item: &Held) -> Option<&'static Self> {
        let group = item.group().or(item.id().ends_with("_block").then_some("FULL_BLOCK"));
        let fits = |it: &&Self| it.groups.iter().any(|own| Some(own.as_str()) == group);
        Self::all().iter().find(|it| it.id == item.id()).or_else(|| Self::all().iter().find(fits))
    }

    pub(super) fn for_item(item: &Held) -> &'static Self {
        Self::like(item).unwrap_or(&ITEMS.fallback)
    }

    /// Its picture, if it is a flat one.
    pub fn sprite(&self) -> Option<Image> {
        self.sprite.as_deref().map(Image::sprite)
    }

    fn build(&self) -> Vec<Vec<Arc<Mesh>>> {
        let Some(sprite) = &self.sprite else {
            let boxes =
                ITEMS.specials.get(&self.display).map_or(&self.boxes, |special| &special.boxes);
            return vec![boxes.iter().flat_map(Cuboid::meshes).collect()];
        };
        let pulled = (0..self.stages.len()).map(|stage| format!("{sprite}_pulling_{stage}"));
        let images = std::iter::once(sprite.clone()).chain(pulled).map(|name| Image::sprite(&name));
        images.map(|image| vec![Mesh::new(shapes::extrude(&image), image)]).collect()
    }

    pub(super) fn look(&self, Situation { mut context, usage }: Situation) -> Look {
        let progress = match usage {
            Usage::Running { charge, .. } if self.display == "crossbow" => charge,
            Usage::Running { seconds, .. } => seconds,
            Usage::Loaded => 1.0,
            _ => -1.0,
        };
        let stage = self.stages.iter().filter(|&&start| start <= progress + 1e-4).count();
        let displays = &ITEMS.displays[&self.display];
        if let Context::ThirdPerson(side) = context
            && displays.disagree(side)
        {
            context = Context::FirstPerson(side);
        }
        // Boxes are laid out as the game's entities are, with Y down.
        let down = if self.sprite.is_some() { 1.0 } else { -1.0 };
        let matrix = displays.matrix(context) * Mat4::from_scale(Vec3::new(1.0, down, down) * UNIT);
        let meshes = &self.meshes.get_or_init(|| self.build())[stage];
        Look {
            parts: meshes
                .iter()
                .map(|mesh| Part { mesh: Arc::clone(mesh), matrix, bone: None })
                .collect(),
            fault: None,
            is_stand_in: true,
            pivots: Vec::new(),
        }
    }
}
