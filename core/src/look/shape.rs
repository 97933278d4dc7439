//! The meshes of one of an item's models.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::by_code::Plain;
use super::definition::Leaf;
use super::elements::Element;
use super::files::{Files, Loaded};
use super::model::{Context, Displays, Model};
use super::stand_in::{special_geometry, special_stand_in};
use super::{Mesh, StandIn, shapes};
use crate::playback::Held;

#[derive(Debug, Default)]
pub(super) struct Shape {
    pub(super) meshes: Vec<Arc<Mesh>>,
    pub(super) displays: Displays,
    pub(super) origin: Origin,
    /// Why some or all of it is left out, or why it is a stand-in.
    pub(super) fault: Option<String>,
    pub(super) is_stand_in: bool,
}

/// The space that its meshes are in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Origin {
    #[default]
    Model,
    /// As the game lays entities out, with Y down.
    Entity,
    /// The model's, with the node's transformation done.
    Placed,
}

impl Shape {
    pub(super) fn load(files: &Files, item: &Held, leaf: &Leaf, context: Context) -> Self {
        let model = if leaf.model.is_empty() {
            Model::default()
        } else {
            files.model(&leaf.model, context)
        };
        let mut shape =
            Self { displays: model.display.clone(), fault: model.fault.clone(), ..Self::default() };
        if leaf.special.is_some() || model.is_drawn_by_code() {
            return shape.by_code(files, item, leaf, &model);
        }
        let children = model.children().map(|child| files.with_ancestors(child, context));
        for part in Vec::from_iter(children).iter().chain([&model]) {
            for mesh in meshes(files, part, leaf) {
                match mesh {
                    Ok(mesh) => shape.meshes.push(mesh),
                    Err(cause) => shape.fault = shape.fault.or(Some(cause)),
                }
            }
        }
        shape
    }

    fn by_code(self, files: &Files, item: &Held, leaf: &Leaf, model: &Model) -> Self {
        let id = item.id();
        let kind = leaf.special.as_deref().or(id.strip_prefix("minecraft:")).unwrap_or_default();
        let cause = match special_geometry(kind) {
            Some((textures, quads)) => {
                let present = textures.iter().find(|id| files.has_image(id));
                match files.image(present.unwrap_or(&textures[0])) {
                    Ok(image) => {
                        return Self {
                            meshes: vec![Mesh::new(quads, image)],
                            origin: Origin::Entity,
                            ..self
                        };
                    }
                    Err(cause) => cause,
                }
            }
            None => match model.loader() {
                Some(loader) => format!("the loader {loader} draws it by code"),
                None if id.starts_with("minecraft:") => "the game draws it by code".to_owned(),
                None => "its mod draws it by code".to_owned(),
            },
        };
        let is_placed = model.loader().is_none() && !leaf.model.is_empty();
        let (meshes, origin) = match (Plain::of(id), StandIn::like(item)) {
            _ if is_placed && (item.group() == Some("SHIELD") || files.can_block(id)) => {
                (special_stand_in("shield"), Origin::Entity)
            }
            (Some(plain), _) if is_placed => (plain.meshes(id), Origin::Placed),
            (_, None) if is_placed => (Plain::any().meshes(id), Origin::Placed),
            // That of its group is nearer to it than any box.
            _ => (Vec::new(), Origin::Placed),
        };
        Self { meshes, origin, fault: Some(cause), is_stand_in: true, ..self }
    }
}

/// One for each layer of a sprite, or for each texture and tint of some elements.
fn meshes(files: &Files, model: &Model, leaf: &Leaf) -> Vec<Loaded<Arc<Mesh>>> {
    let image = |name: &str, tint: Option<i32>| {
        let id = model
            .texture(name)
            .ok_or_else(|| format!("the model {} has no texture {name}", leaf.model))?;
        let tint = tint.and_then(|index| leaf.tints.get(usize::try_from(index).ok()?));
        Ok(files.image(id)?.tinted(tint.copied().unwrap_or([255; 3])))
    };
    if model.is_sprite() {
        let layers = (0..5).map(|layer| (layer, format!("layer{layer}")));
        let layers =
            layers.take_while(|(layer, name)| *layer == 0 || model.texture(name).is_some());
        let extruded = |(layer, name): (i32, String)| {
            image(&name, Some(layer)).map(|it| Mesh::new(shapes::extrude(&it), it))
        };
        return layers.map(extruded).collect();
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (face, quad) in model.elements.iter().flatten().flat_map(Element::quads) {
        groups.entry((face.tint, face.texture.as_str())).or_default().push(quad);
    }
    groups
        .into_iter()
        .map(|((tint, name), quads)| Ok(Mesh::new(quads, image(name, tint)?)))
        .collect()
}
