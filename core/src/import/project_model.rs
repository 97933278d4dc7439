//! The cubes, groups and textures of a `.bbmodel`, as a Bedrock model.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use base64::Engine as _;
use glam::{Vec2, Vec3, vec3};
use serde::Deserialize as _;
use serde_json::{Map, Value, json};

use super::model::Texture;
use super::{ImportError, ModelImport};
use crate::json::{Document, Draft};
use crate::look::Image;

/// Blockbench's X runs the other way.
const MIRROR: Vec3 = vec3(-1.0, 1.0, 1.0);
const MIRROR_ANGLES: Vec3 = vec3(-1.0, -1.0, 1.0);

struct Converter<'a> {
    /// Cubes and groups, by their ids.
    nodes: HashMap<&'a str, &'a Value>,
    /// Where the Bedrock model's origin is in the project.
    origin: Vec3,
    /// What the UVs of the model, and those on each texture, are shares of.
    size: Vec2,
    sizes: Vec<Vec2>,
    bones: Vec<Value>,
    names: HashSet<String>,
    model: ModelImport,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn vector(value: &Value) -> Vec3 {
    Vec3::deserialize(value).unwrap_or_default()
}

/// With no more decimals than Blockbench shows.
fn numbers(values: &[f32]) -> Value {
    let number = |&it: &f32| crate::number::tidy(it.into()).unwrap_or_default() + 0.0;
    values
        .iter()
        .map(|it| number(it).to_string().parse().map_or(Value::Null, Value::Number))
        .collect()
}

pub(super) fn read(root: &Value) -> Result<ModelImport, ImportError> {
    let size_of = |value: &Value, names: [&str; 2], otherwise: Vec2| {
        let [width, height] = names.map(|it| value[it].as_f64().filter(|it| *it >= 1.0));
        width
            .zip(height)
            .map_or(otherwise, |(width, height)| Vec2::new(width as f32, height as f32))
    };
    let size = size_of(&root["resolution"], ["width", "height"], Vec2::splat(16.0));
    let sizes = Vec::from_iter(
        list(&root["textures"]).iter().map(|it| size_of(it, ["uv_width", "uv_height"], size)),
    );
    let textures = list(&root["textures"]).iter().zip(&sizes).map(|(it, size)| texture(it, *size));
    let nodes = list(&root["elements"]).iter().chain(list(&root["groups"]));
    let mut converter = Converter {
        nodes: nodes.filter_map(|it| Some((it["uuid"].as_str()?, it))).collect(),
        origin: if root["meta"]["model_format"] == "java_block" {
            vec3(8.0, 0.0, 8.0)
        } else {
            Vec3::ZERO
        },
        model: ModelImport {
            textures: textures.collect::<Result<_, _>>()?,
            ..ModelImport::default()
        },
        size,
        sizes,
        bones: Vec::new(),
        names: HashSet::new(),
    };
    match list(&root["outliner"]) {
        _ if list(&root["elements"]).is_empty() => {
            return Err(ImportError::NoModel("has no cubes".to_owned()));
        }
        [only] if only.is_object() => converter.group(only, None),
        // Every model that has been seen has one root.
        all => converter
            .group(&json!({"name": "model", "origin": converter.origin, "children": all}), None),
    }
    let description = json!({"identifier": "geometry.item", "texture_width": size.x as u32, "texture_height": size.y as u32});
    let mut entry = Draft::object([
        ("description", Draft::of_value(&description)),
        ("bones", Draft::list(converter.bones.iter().map(bone_draft))),
    ]);
    if root["display"].is_object() {
        *entry.as_object().member("item_display_transforms") = Draft::of_value(&root["display"]);
    }
    let file = Draft::object([
        ("format_version", Draft::text("1.21.0")),
        ("minecraft:geometry", Draft::list([entry])),
    ]);
    Ok(ModelImport { geometry: Document::empty_object().print(&file).into(), ..converter.model })
}

/// With a line for each cube.
fn bone_draft<'a>(bone: &Value) -> Draft<'a> {
    let mut draft = Draft::of_value(bone);
    if let Some(cubes) = draft.as_object().get_mut("cubes") {
        *cubes =
            Draft::list(list(&bone["cubes"]).iter().map(|it| Draft::of_value(it).on_one_line()));
    }
    draft
}

fn texture(value: &Value, uv_size: Vec2) -> Result<Texture, ImportError> {
    let broken = |cause: String| {
        ImportError::NoModel(format!("has the texture {}, which is broken: {cause}", value["name"]))
    };
    let data = value["source"].as_str().and_then(|it| it.split_once("base64,"));
    let (_, data) = data.ok_or_else(|| broken("it is not saved inside the project".to_owned()))?;
    let png: Arc<[u8]> = base64::engine::general_purpose::STANDARD
        .decode(data)
        .map_err(|error| broken(error.to_string()))?
        .into();
    let image = Image::decode_whole(&png, true).map_err(broken)?;
    let height = ((image.width() as f32 * uv_size.y / uv_size.x).round() as usize).max(1);
    let is_strip = image.height() > height && image.height() % height == 0;
    let ticks = value["frame_time"].as_u64().unwrap_or(1).max(1);
    let strip = is_strip.then(
        || json!({"frames": image.height() / height, "frametime": ticks, "frame_height": height}),
    );
    Ok(Texture { png, bones: Vec::new(), strip })
}

impl Converter<'_> {
    fn note(&mut self, text: String) {
        self.model.notes.insert(text);
    }

    fn point(&self, value: &Value) -> Value {
        numbers(&((vector(value) - self.origin) * MIRROR).to_array())
    }

    fn free_name(&mut self, wanted: &str) -> String {
        let name = crate::unused_name(
            wanted.to_owned(),
            |number| format!("{wanted}_{number}"),
            |it| !self.names.contains(it),
        );
        self.names.insert(name.clone());
        name
    }

    /// Since Blockbench 5, the outliner has only a group's id and its children.
    fn group(&mut self, node: &Value, parent: Option<&str>) {
        let group =
            node["uuid"].as_str().and_then(|id| self.nodes.get(id).copied()).unwrap_or(node);
        let wanted = group["name"].as_str().unwrap_or("bone");
        if group["export"] == false {
            return self.note(format!("`{wanted}` is set not to be exported, and is left out"));
        }
        let name = self.free_name(wanted);
        if name != wanted {
            self.note(format!("a second group `{wanted}` is called `{name}`, and gets no keys"));
        }
        let mut by_texture = BTreeMap::<_, Vec<_>>::new();
        for element in list(&node["children"])
            .iter()
            .filter_map(|it| self.nodes.get(it.as_str()?).copied())
            .collect::<Vec<_>>()
        {
            match element["type"].as_str() {
                _ if element["export"] == false => {}
                None | Some("cube") => self
                    .cubes(element)
                    .into_iter()
                    .for_each(|(texture, cube)| by_texture.entry(texture).or_default().push(cube)),
                Some(kind) => self.note(format!(
                    "the {kind} {} is left out, as model parts have only cubes",
                    element["name"]
                )),
            }
        }
        let mut bone = json!({"name": name});
        parent.into_iter().for_each(|it| bone["parent"] = it.into());
        bone["pivot"] = self.point(&group["origin"]);
        if vector(&group["rotation"]) != Vec3::ZERO {
            bone["rotation"] = numbers(&(vector(&group["rotation"]) * MIRROR_ANGLES).to_array());
        }
        // A bone has one texture, so cubes with another go into a child of their own.
        let mut bones = vec![bone];
        for (nth, (texture, cubes)) in by_texture.into_iter().enumerate() {
            let owner =
                if nth == 0 { name.clone() } else { self.free_name(&format!("{name}_texture")) };
            bones.extend(
                (nth > 0)
                    .then(|| json!({"name": owner, "parent": name, "pivot": bones[0]["pivot"]})),
            );
            bones[nth]["cubes"] = cubes.into();
            self.model
                .textures
                .get_mut(texture)
                .into_iter()
                .for_each(|it| it.bones.push(owner.clone()));
        }
        self.bones.extend(bones);
        list(&node["children"])
            .iter()
            .filter(|it| it.is_object())
            .for_each(|child| self.group(child, Some(&name)));
    }

    /// A cube for each texture that its faces have.
    fn cubes(&self, element: &Value) -> BTreeMap<usize, Value> {
        let (from, to) =
            (vector(&element["from"]) - self.origin, vector(&element["to"]) - self.origin);
        let mut cube = json!({"origin": numbers(&[-to.x, from.y, from.z]), "size": numbers(&(to - from).to_array())});
        if element["inflate"].as_f64().is_some_and(|it| it != 0.0) {
            cube["inflate"] = element["inflate"].clone();
        }
        if vector(&element["rotation"]) != Vec3::ZERO {
            cube["pivot"] = self.point(&element["origin"]);
            cube["rotation"] = numbers(&(vector(&element["rotation"]) * MIRROR_ANGLES).to_array());
        }
        let mut cubes = BTreeMap::new();
        // A face whose texture is null is not drawn.
        for (side, face) in element["faces"]
            .as_object()
            .into_iter()
            .flat_map(Map::iter)
            .filter(|(_, it)| it.get("texture") != Some(&Value::Null))
        {
            let texture = face["texture"].as_u64().map_or(0, |it| it as usize);
            let scale = self.size / self.sizes.get(texture).unwrap_or(&self.size);
            let [left, top, right, bottom] =
                <[f32; 4]>::deserialize(&face["uv"]).unwrap_or_default();
            let mut corners = [Vec2::new(left, top) * scale, Vec2::new(right, bottom) * scale];
            if side == "up" || side == "down" {
                corners.reverse();
            }
            let mut written = json!({"uv": numbers(&corners[0].to_array()), "uv_size": numbers(&(corners[1] - corners[0]).to_array())});
            face["rotation"]
                .as_u64()
                .filter(|it| *it != 0)
                .into_iter()
                .for_each(|it| written["uv_rotation"] = it.into());
            cubes.entry(texture).or_insert_with(|| cube.clone())["uv"][side] = written;
        }
        cubes
    }
}
