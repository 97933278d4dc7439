//! A Blockbench model as an item's parts, with all the files that those need.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::foreign::Animation;
use super::{
    Adjustment, ImportError, ImportOptions, bedrock, parse, project, project_model, read_bytes,
};
use crate::bake::Layout;
use crate::clip::{Axis, Clip, Key, LoopMode};
use crate::edit::{EditError, Transaction};
use crate::json::{Document, Draft};
use crate::look::Image;
use crate::pack::rules::{checked_id, full_name};
use crate::pack::{PackPath, slug};
use crate::parts::{ENTRIES, Geometry, reference_to};
use crate::playback::IDLE;
use crate::skeleton::Bone;

#[derive(Clone, Debug, Default)]
pub struct ModelImport {
    pub(super) geometry: Arc<[u8]>,
    /// PNG files. The first is for each bone with no other.
    pub(super) textures: Vec<Texture>,
    pub(super) animations: Vec<Animation>,
    pub bone_count: usize,
    /// What was left out or made up.
    pub notes: BTreeSet<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Texture {
    pub(super) png: Arc<[u8]>,
    /// The bones that have cubes with it.
    pub(super) bones: Vec<String>,
    /// Its entry for `bone_texture_anim`, if it is a strip of frames.
    pub(super) strip: Option<Value>,
}

impl ModelImport {
    /// Reads a `.bbmodel`, or a `.geo.json` with the `.png` and the `.animation.json` of the same name.
    pub fn open(path: &Path) -> Result<Self, ImportError> {
        let document = parse(&read_bytes(path)?)?;
        let mut model = if document.root().get("minecraft:geometry").is_some() {
            Self::beside(path, &document)?
        } else {
            Self {
                animations: project::read(document.root(), Default::default()),
                ..project_model::read(&document.root().to_value())?
            }
        };
        let geometry = Geometry::read(&parse(&model.geometry)?.root().to_value())
            .map_err(ImportError::NoModel)?;
        model.bone_count = geometry.bones().count();
        for texture in &model.textures {
            Image::decode_whole(&texture.png, true).map_err(|cause| {
                ImportError::NoModel(format!("has a texture that is broken: {cause}"))
            })?;
        }
        if model.textures.is_empty() {
            model.notes.insert("it has no texture, so it gets a grey one to paint over".to_owned());
            model.textures.push(Texture { png: grey(&geometry)?, ..Texture::default() });
        }
        model.notes.extend(
            model.animations.iter().flat_map(|it| {
                it.notes.keys().map(|note| format!("in `{}`, {}", it.name, note.text))
            }),
        );
        Ok(model)
    }

    fn beside(path: &Path, document: &Document) -> Result<Self, ImportError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.trim_end_matches(".json").trim_end_matches(".geo");
        let read = |end: &str| {
            Some(path.with_file_name(format!("{stem}{end}")))
                .filter(|it| it.is_file())
                .map(|it| read_bytes(&it))
                .transpose()
        };
        let clips = read(".animation.json")?.map(|it| parse(&it)).transpose()?;
        Ok(Self {
            geometry: Arc::clone(document.bytes()),
            textures: Vec::from_iter(
                read(".png")?.map(|png| Texture { png, ..Texture::default() }),
            ),
            animations: clips
                .map(|it| bedrock::read(it.root(), Default::default()))
                .unwrap_or_default(),
            ..Self::default()
        })
    }

    pub fn texture_count(&self) -> usize {
        self.textures.len()
    }

    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.animations.iter().map(|it| it.name.as_str())
    }

    /// Makes it the model of an item, and returns the definition. If the pack has one for the item, its
    /// model and textures are replaced, and its clips and entries stay.
    pub fn add_to(&self, edit: &mut Transaction<'_>, item: &str) -> Result<PackPath, EditError> {
        edit.require_pack()?;
        let item = checked_id(item).map_err(|error| EditError::BadValue(error.to_string()))?;
        let pack = edit.pack();
        let own = pack
            .definitions()
            .iter()
            .find(|(_, it)| it.items.iter().any(|id| full_name(id) == item))
            .map(|(path, _)| path.clone());
        let others = pack.definitions().iter().filter(|(path, _)| Some(path) != own.as_ref());
        let (shared, owned) = (
            BTreeSet::from_iter(others.flat_map(|(path, _)| pack.files_of(path))),
            own.iter().flat_map(|it| pack.files_of(it)).collect::<BTreeSet<_>>(),
        );
        let is_free = |stem: &String| {
            let definition =
                own.is_none().then(|| PackPath::for_model("definitions", stem, ".json"));
            self.paths(stem)
                .chain(definition)
                .all(|it| pack.files_like(&it).all(|it| owned.contains(it) && !shared.contains(it)))
        };
        let wanted = own.as_ref().map_or_else(
            || slug(item.rsplit(':').next().unwrap_or_default()).replace('.', "_"),
            |it| it.stem().to_owned(),
        );
        let stem =
            crate::unused_name(wanted.clone(), |number| format!("{wanted}_{number}"), is_free);

        let contents = [&self.geometry].into_iter().chain(self.textures.iter().map(|it| &it.png));
        self.paths(&stem)
            .zip(contents)
            .for_each(|(path, bytes)| edit.set_content(&path, Some(Arc::clone(bytes))));
        let fields =
            self.fields(&Vec::from_iter(self.paths(&stem).map(|it| reference_to(it.as_str()))));
        let path =
            own.clone().unwrap_or_else(|| PackPath::for_model("definitions", &stem, ".json"));
        match own {
            Some(_) => edit.set_json(
                &path,
                &Vec::from_iter(fields.map(|(name, value)| (vec![name.to_owned()], value))),
            )?,
            None => {
                let given = [("items", Some(json!([item])))].into_iter().chain(fields);
                let members =
                    given.filter_map(|(name, value)| Some((name, Draft::of_value(&value?))));
                edit.set_content(
                    &path,
                    Some(Document::empty_object().print(&Draft::object(members)).into()),
                );
            }
        }
        self.animations.iter().try_for_each(|it| add_clip(edit, &path, it))?;
        Ok(path)
    }

    /// That of the model, and then those of the textures.
    fn paths(&self, stem: &str) -> impl Iterator<Item = PackPath> {
        let end =
            |nth: usize| if nth == 0 { ".png".to_owned() } else { format!("_{}.png", nth + 1) };
        let textures = (0..self.textures.len())
            .map(move |nth| PackPath::for_model("textures", stem, &end(nth)));
        [PackPath::for_model("geo", stem, ".geo.json")].into_iter().chain(textures)
    }

    /// `references` are in the order of [`Self::paths`].
    fn fields(&self, references: &[String]) -> [(&'static str, Option<Value>); 4] {
        let by_bone = |value_of: &dyn Fn(usize) -> Option<Value>| {
            let bones = self
                .textures
                .iter()
                .enumerate()
                .flat_map(|(nth, it)| it.bones.iter().map(move |bone| (nth, bone)));
            let members = serde_json::Map::from_iter(
                bones.filter_map(|(nth, bone)| Some((bone.clone(), value_of(nth)?))),
            );
            (!members.is_empty()).then_some(Value::Object(members))
        };
        [
            ("geo", Some(json!(references[0]))),
            ("texture", Some(json!(references[1]))),
            (
                "bone_textures",
                by_bone(&|nth| (self.textures.len() > 1).then(|| json!(references[nth + 1]))),
            ),
            ("bone_texture_anim", by_bone(&|nth| self.textures[nth].strip.clone())),
        ]
    }
}

/// The first that loops becomes the idle, unless there is one. A clip of the same name stays as it is.
fn add_clip(
    edit: &mut Transaction<'_>,
    path: &PackPath,
    animation: &Animation,
) -> Result<(), EditError> {
    let (pack, name) = (edit.pack(), animation.name.trim());
    let definition = pack.definition(path).ok_or(EditError::Outdated)?;
    if pack
        .clip_files_of(definition)
        .any(|(_, file)| file.entries().iter().any(|it| it.name() == name))
    {
        return Ok(());
    }
    let is_idle = animation.loop_mode == LoopMode::Loop
        && definition.entries.iter().all(|it| it.action != IDLE);
    let bones = animation.bones.iter().map(|(name, _)| (name.clone(), Bone::part(name))).collect();
    let adjustments = [Adjustment::Length, Adjustment::LongWay, Adjustment::Bulge].into();
    let options =
        ImportOptions { layout: Layout::Legacy, bones, adjustments, ..ImportOptions::default() };
    let (animation, mut clip) = (animation.adjusted(&options), Clip::of_parts(name));
    animation.describe(&mut clip, options.layout);
    animation.fill(&mut clip, &options, (edit.version(), &edit.progress()))?;
    let as_played = |axis: &Axis| {
        axis.as_expression()
            .and_then(|it| Axis::parse_for_items(it.text()))
            .unwrap_or_else(|| axis.clone())
    };
    for id in clip.track_ids() {
        *clip.track_mut(id) =
            clip.track(id).keys().map(|key: &Key| key.clone().with_axes(as_played)).collect();
    }
    let id = edit.add_item_clip(path, Clip::of_parts(name))?;
    edit.take_over(id, &clip)?;
    edit.bake_again(id)?;
    if is_idle {
        edit.add_to_definition(path, ENTRIES, &json!({"type": IDLE, "name": name}))
    } else {
        Ok(())
    }
}

/// A chequered texture of the size that the model's UVs are for.
fn grey(geometry: &Geometry) -> Result<Arc<[u8]>, ImportError> {
    let size = geometry.texture_size.as_uvec2().min(glam::UVec2::splat(512));
    let (image, mut png) = (
        image::GrayImage::from_fn(size.x, size.y, |x, y| [150 + 20 * ((x + y) % 2) as u8].into()),
        Vec::new(),
    );
    image
        .write_to(&mut Cursor::new(&mut png), image::ImageFormat::Png)
        .map_err(|error| ImportError::Unreadable(error.to_string()))?;
    Ok(png.into())
}
