//! What the data files of one jar or pack tell of its items. No picture is read for it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Form;
use super::definition::Situation;
use super::files::{Files, parse};
use super::model::Context;
use super::resources::{Listing, Resources};
use crate::pack::rules::{full_id, full_name};
use crate::pack::{Blob, Overlay, Pack, PackPath, Role};
use crate::playback::Usage;
use crate::skeleton::Side;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Index {
    pub(super) name: String,
    /// Each `namespace/folder` under `assets` that has files.
    folders: BTreeSet<String>,
    pub(super) overlays: Vec<Overlay>,
    pub(super) is_the_game: bool,
    /// The pack format of Minecraft's jar.
    pub(super) format: Option<u32>,
    /// The English names of items and blocks, by their ids.
    pub(super) names: BTreeMap<String, String>,
    pub(super) forms: BTreeMap<String, Form>,
    /// The ids and `#tags` in each item tag.
    pub(super) tags: BTreeMap<String, Vec<String>>,
    /// The parent of each file of Better Combat's weapon attributes.
    pub(super) weapons: BTreeMap<String, String>,
    /// The paths of its definitions of model parts.
    pub(super) definitions: BTreeSet<String>,
    pub(super) faults: Vec<String>,
    #[serde(skip)]
    blocks: BTreeSet<String>,
}

/// The namespace, the folder and the rest of a path under `assets` or `data`, in an overlay too.
fn parts<'a>(path: &'a str, top: &str) -> Option<[&'a str; 3]> {
    let mut parts = path.splitn(2, '/');
    let [first, rest] = [parts.next()?, parts.next()?];
    let inside = if first == top { rest } else { rest.strip_prefix(top)?.strip_prefix('/')? };
    let mut parts = inside.splitn(3, '/');
    Some([parts.next()?, parts.next()?, parts.next()?])
}

fn id_of(namespace: &str, file: &str) -> Option<String> {
    Some(format!("{namespace}:{}", file.strip_suffix(".json")?))
}

impl Index {
    /// Indexes that were kept under another number are made anew.
    pub(super) const VERSION: u32 = 1;

    /// All but its items.
    pub(super) fn of_listing(name: &str, files: &Listing) -> Self {
        let file = |path: &str| files.get(&PackPath::new(path)?);
        let has_model = |id| file(&format!("assets/minecraft/models/item/{id}.json")).is_some();
        let meta = file("pack.mcmeta").and_then(|it| Some((PackPath::meta(), it.read().ok()?)));
        let version = file("version.json").and_then(|it| parse::<Value>(it).ok());
        let format = version.and_then(|it| {
            let formats = &it["pack_version"];
            formats["resource_major"].as_u64().or(formats["resource"].as_u64())?.try_into().ok()
        });
        let mut index = Self {
            name: name.to_owned(),
            overlays: Pack::from_files(name, meta).overlays().to_vec(),
            is_the_game: has_model("generated")
                && has_model("handheld")
                && (name.ends_with(".jar") || file("pack.mcmeta").is_none()),
            format,
            ..Self::default()
        };
        for (path, blob) in files {
            if let Err(cause) = index.take_in(path.as_str(), blob) {
                index.faults.push(format!("{path} of {name} is skipped, as it {cause}"));
            }
        }
        index
    }

    fn take_in(&mut self, path: &str, blob: &Blob) -> Result<(), String> {
        if let Some([namespace, folder, rest]) = parts(path, "assets") {
            self.folders.insert(format!("{namespace}/{folder}"));
            match (folder, rest) {
                ("lang", "en_us.json") => self.take_names(parse(blob)?),
                ("blockstates", _) => self.blocks.extend(id_of(namespace, rest)),
                ("punchy", _) => {
                    let known = PackPath::new(&format!("assets/{namespace}/{folder}/{rest}"));
                    let known = known.filter(|it| it.role() == Role::Definition);
                    self.definitions.extend(known.map(|it| it.to_string()));
                }
                _ => {}
            }
        }
        let Some([namespace, folder, rest]) = parts(path, "data") else { return Ok(()) };
        let tag = rest.strip_prefix("item/").or(rest.strip_prefix("items/"));
        if let ("tags", Some(tag)) = (folder, tag.and_then(|it| id_of(namespace, it))) {
            let file: Value = parse(blob)?;
            let values = file["values"].as_array().into_iter().flatten();
            let ids = values.filter_map(|it| it.as_str().or(it["id"].as_str()));
            self.tags.entry(tag).or_default().extend(ids.map(full_name));
        } else if let ("weapon_attributes", Some(id)) = (folder, id_of(namespace, rest)) {
            let parent = parse::<Value>(blob)?["parent"].as_str().map(full_id);
            self.weapons.extend(parent.map(|parent| (id, parent)));
        }
        Ok(())
    }

    fn take_names(&mut self, names: BTreeMap<String, Value>) {
        for (key, name) in names {
            let mut parts = key.splitn(3, '.');
            if let (Some(kind @ ("item" | "block")), Some(namespace), Some(path), Some(name)) =
                (parts.next(), parts.next(), parts.next(), name.as_str())
            {
                let id = format!("{namespace}:{}", path.replace('.', "/"));
                self.blocks.extend((kind == "block").then(|| id.clone()));
                self.names.insert(id, name.to_owned());
            }
        }
    }

    /// The index of some files, with the form of each item among them. A jar lists no items, so those
    /// are the models and definitions that have a name, or all where none has.
    pub(super) fn with_items(resources: &Resources) -> Self {
        let index = &*resources.index;
        let candidate = |path: &PackPath| match parts(path.as_str(), "assets")? {
            [namespace, "items", rest] => id_of(namespace, rest),
            [namespace, "models", rest] => id_of(namespace, rest.strip_prefix("item/")?),
            _ => None,
        };
        let paths = resources.listing().into_iter().flat_map(Listing::keys);
        let ids = BTreeSet::from_iter(
            paths.filter_map(candidate).filter(|id| may_be_item(&index.names, id)),
        );
        let files = Files::new(vec![resources.clone()]);
        let form = |id: String| {
            let form = index.form_of(&id, &files);
            (id, form)
        };
        Self { forms: ids.into_par_iter().map(form).collect(), ..index.clone() }
    }

    fn form_of(&self, id: &str, files: &Files) -> Form {
        let context = Context::ThirdPerson(Side::Right);
        let tree = files.definition(id).map(|it| it.tree).unwrap_or_default();
        let leaves = Situation { context, usage: Usage::Idle }.leaves(&tree);
        let Some(leaf) = leaves.first() else { return Form::Other };
        let model = files.model(&leaf.model, context);
        let descends = |start: &str| {
            model
                .ancestors
                .iter()
                .any(|it| it.split_once(':').is_some_and(|(_, path)| path.starts_with(start)))
        };
        let is_by_code = leaf.special.is_some() || model.is_drawn_by_code();
        match () {
            () if model.is_full_cube() || descends("block/cube") || descends("block/leaves") => {
                Form::Cube
            }
            () if is_by_code && id.ends_with("shulker_box") => Form::Cube,
            () if descends("item/handheld") => Form::Tool,
            () if self.blocks.contains(id)
                || (descends("block/") && !self.names.contains_key(id)) =>
            {
                Form::Block
            }
            () if is_by_code => Form::ByCode,
            () if model.is_sprite() => Form::Flat,
            () => Form::Other,
        }
    }

    /// Whether it has any file in the folder that a path is in.
    pub(super) fn may_have(&self, path: &str) -> bool {
        parts(path, "assets").is_some_and(|[namespace, folder, _]| {
            self.folders.contains(&format!("{namespace}/{folder}"))
        })
    }
}

/// Whether an id has a name, or is in a namespace where nothing has.
pub(super) fn may_be_item<T>(names: &BTreeMap<String, T>, id: &str) -> bool {
    let namespace = &id[..=id.find(':').unwrap_or_default()];
    let first = names.range(namespace.to_owned()..).next();
    names.contains_key(id) || first.is_none_or(|(other, _)| !other.starts_with(namespace))
}
