//! Finding an item's files in the user's resource packs, mods and Minecraft's jar.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::model::{Context, Model};
use super::{Image, Resources, old_items, stand_in};
use crate::json::{Document, Grammar};
use crate::pack::Blob;
use crate::pack::rules::full_id;
use crate::problem::Problem;

/// An error names the file and the cause.
pub(super) type Loaded<T> = Result<T, String>;

/// Some resources, one over another.
#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    /// The highest first.
    sources: Vec<Resources>,
    /// Minecraft reads no definitions before 1.21.4.
    ignores_definitions: bool,
}

/// The tree that says which models an item is drawn with.
#[derive(Debug)]
pub(super) struct Definition {
    pub(super) tree: Value,
    pub(super) is_from_pack: bool,
}

fn path_of(folder: &str, id: &str, extension: &str) -> String {
    let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", id));
    format!("assets/{namespace}/{folder}/{path}.{extension}")
}

/// The error goes on from the file's name.
pub(crate) fn parse<T: DeserializeOwned>(blob: &Blob) -> Loaded<T> {
    let bytes = blob.read().map_err(|error| format!("cannot be read: {error}"))?;
    let document = Document::parse(bytes.clone(), Grammar::Lenient).map_err(|error| {
        let Problem { message, line, .. } = Problem::of_syntax(&bytes, error);
        format!("is broken in line {line}: {message}")
    })?;
    serde_json::from_value(document.root().to_value())
        .map_err(|error| format!("is broken: {error}"))
}

impl Files {
    pub(super) fn new(sources: Vec<Resources>) -> Self {
        let game = sources.iter().rfind(|it| it.is_the_game()).map(|it| it.index.clone());
        let format = game.as_ref().and_then(|it| it.format);
        Self {
            sources: sources.into_iter().map(|it| it.for_format(format)).collect(),
            ignores_definitions: game
                .is_some_and(|it| !it.may_have(&path_of("items", "any", "json"))),
        }
    }

    /// An archive that no longer opens hides nothing, and is the cause if no other has the file.
    pub(super) fn find(&self, path: &str) -> Loaded<(&Resources, &Blob)> {
        let mut cause = None;
        for source in &self.sources {
            match source.file(path) {
                Ok(Some(blob)) => return Ok((source, blob)),
                other => cause = cause.or(other.err()),
            }
        }
        Err(cause.unwrap_or_else(|| format!("there is no {path}")))
    }

    pub(super) fn json<T: DeserializeOwned>(&self, path: &str) -> Loaded<T> {
        let (source, blob) = self.find(path)?;
        parse(blob).map_err(|cause| format!("{path} of {} {cause}", source.index.name))
    }

    pub(super) fn has_image(&self, id: &str) -> bool {
        self.find(&path_of("textures", id, "png")).is_ok()
    }

    pub(super) fn image(&self, id: &str) -> Loaded<Image> {
        let path = path_of("textures", id, "png");
        let (source, blob) = self.find(&path)?;
        let is_strip = self.find(&format!("{path}.mcmeta")).is_ok();
        let png = blob.read().map_err(|error| error.to_string());
        png.and_then(|png| Image::decode(&png, is_strip))
            .map_err(|cause| format!("{path} of {} is broken: {cause}", source.index.name))
    }

    pub(super) fn definition(&self, id: &str) -> Loaded<Definition> {
        let path = path_of("items", id, "json");
        if let Some((source, _)) = self.find(&path).ok().filter(|_| !self.ignores_definitions) {
            let tree = self.json::<Value>(&path)?.get("model").cloned().unwrap_or_default();
            return Ok(Definition { tree, is_from_pack: !source.is_the_game() });
        }
        let model = id.replacen(':', ":item/", 1);
        let has_own_for_hand =
            self.find(&path_of("models", &format!("{model}_in_hand"), "json")).is_ok();
        let file = self.json(&path_of("models", &model, "json"))?;
        Ok(Definition {
            tree: old_items::tree(id, &model, &file, has_own_for_hand),
            is_from_pack: false,
        })
    }

    /// Whether an item has another model for blocking, as a shield has.
    pub(super) fn can_block(&self, id: &str) -> bool {
        let model = id.replacen(':', ":item/", 1) + "_blocking";
        self.find(&path_of("models", &model, "json")).is_ok()
    }

    /// A model with all that it inherits. Its `parent` is left at the built-in one, if it has one.
    pub(super) fn model(&self, id: &str, context: Context) -> Model {
        self.with_ancestors(Model::child_of(id), context)
    }

    /// A parent that is missing or broken spoils only what it would have given.
    pub(super) fn with_ancestors(&self, mut model: Model, context: Context) -> Model {
        let is_file = |id: &String| !id.starts_with("minecraft:builtin/");
        while let Some(id) = model.parent.as_deref().map(full_id).filter(is_file) {
            let path = path_of("models", &id, "json");
            let parent = match self.find(&path) {
                _ if model.ancestors.contains(&id) => Err(format!("{path} is its own ancestor")),
                Ok(_) => self.json::<Model>(&path),
                Err(cause) => stand_in::base_model(&id).ok_or(cause),
            };
            model.fault = parent.as_ref().err().cloned();
            model.inherit(parent.unwrap_or_default().seen_in(context));
            model.ancestors.push(id);
        }
        model
    }
}
