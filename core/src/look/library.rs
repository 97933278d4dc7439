//! Finding an item's look in the user's resource packs and Minecraft's jar.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{Mat4, Vec3};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::definition::{Leaf, Situation};
use super::elements::Element;
use super::model::{Context, Displays, Model};
use super::stand_in::special_geometry;
use super::{Image, Look, Mesh, Part, StandIn, shapes};
use crate::pack::rules::full_id;
use crate::pack::{Blob, Pack, PackPath, StorageError, assets_at};
use crate::playback::{Frame, Held, Usage};
use crate::rig::HandSolver;
use crate::rig::UNIT;
use crate::skeleton::Side;

/// The `assets` of a jar, a zip or a folder.
#[derive(Clone, Debug)]
pub struct Resources(Arc<BTreeMap<PackPath, Blob>>);

/// Gives any item a look. With no resources it has only stand-ins.
#[derive(Debug, Default)]
pub struct Library {
    /// The highest first.
    sources: Vec<Resources>,
    /// Each item's tree, and whether that comes from a resource pack.
    definitions: Cache<String, (Value, bool)>,
    shapes: Cache<ShapeKey, Shape>,
}

/// A model's id, its tints, and the type of its special geometry.
type ShapeKey = (String, Vec<[u8; 3]>, Option<String>);
type Cache<K, V> = Mutex<HashMap<K, Loaded<Arc<V>>>>;
/// An error names the file and the cause.
type Loaded<T> = Result<T, String>;

#[derive(Debug)]
struct Shape {
    meshes: Vec<Arc<Mesh>>,
    displays: Displays,
    is_special: bool,
}

impl Resources {
    /// Lists the files. None is read until it is needed.
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        assets_at(path).map(|files| Self(Arc::new(files)))
    }

    pub fn of(pack: &Pack) -> Self {
        Self(Arc::new(pack.assets()))
    }

    pub fn file(&self, path: &str) -> Option<&Blob> {
        self.0.get(&PackPath::new(path)?)
    }

    /// Whether it has the models that all items build on, as Minecraft's own jar does.
    pub fn is_the_game(&self) -> bool {
        ["item/generated", "item/handheld"]
            .iter()
            .all(|id| self.file(&path_of("models", id, "json")).is_some())
    }
}

fn path_of(folder: &str, id: &str, extension: &str) -> String {
    let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", id));
    format!("assets/{namespace}/{folder}/{path}.{extension}")
}

fn cached<K: Eq + std::hash::Hash, V>(
    cache: &Cache<K, V>,
    key: K,
    load: impl FnOnce() -> Loaded<V>,
) -> Loaded<Arc<V>> {
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    cache.entry(key).or_insert_with(|| load().map(Arc::new)).clone()
}

impl Library {
    /// Looks for each file in these, the highest first.
    pub fn new(sources: Vec<Resources>) -> Self {
        Self { sources, ..Self::default() }
    }

    /// The id of every item that it has files for.
    pub fn ids(&self) -> BTreeSet<String> {
        let in_folder = |source: &Resources, folder: &str| {
            let id = |path: &PackPath| {
                let (namespace, rest) = path.as_str().strip_prefix("assets/")?.split_once('/')?;
                Some(format!("{namespace}:{}", rest.strip_prefix(folder)?.strip_suffix(".json")?))
            };
            source.0.keys().filter_map(id).collect::<Vec<_>>()
        };
        // Before Minecraft 1.21.4 there are no definitions, and every model counts.
        let of = |source| {
            Some(in_folder(source, "items/"))
                .filter(|ids| !ids.is_empty())
                .unwrap_or_else(|| in_folder(source, "models/item/"))
        };
        self.sources.iter().flat_map(of).collect()
    }

    pub fn in_hand(&self, item: &Held, side: Side, usage: Usage) -> Look {
        // The clip does the posing, so these keep their idle models.
        let is_posed = matches!(item.group(), Some("SHIELD" | "TRIDENT"));
        let usage = if is_posed && usage != Usage::Idle { Usage::HeldBack } else { usage };
        self.look(item, Situation { context: Context::ThirdPerson(side), usage })
    }

    /// What one hand of a frame shows. An empty hand has no parts.
    pub fn held(&self, frame: &Frame, side: Side) -> Look {
        let hand = frame.hand(side);
        hand.item.as_ref().map(|item| self.in_hand(item, side, hand.usage)).unwrap_or_default()
    }

    /// The Hand tool's solver for one hand of a frame, on a screen of this shape.
    pub fn solver(&self, frame: &Frame, side: Side, aspect: f32) -> Option<HandSolver> {
        let limb = frame.limb(side);
        limb.solver(self.held(frame, side).tip(&limb), aspect)
    }

    /// An item as an inventory shows it, about a block in size and around the origin.
    pub fn portrait(&self, item: &Held) -> Look {
        self.look(item, Situation { context: Context::Inventory, usage: Usage::Idle })
    }

    fn look(&self, item: &Held, situation: Situation) -> Look {
        let stand_in =
            |fault| Look { fault: Some(fault), ..StandIn::for_item(item).look(situation) };
        self.real_look(item, situation).unwrap_or_else(stand_in)
    }

    fn real_look(&self, item: &Held, mut situation: Situation) -> Loaded<Look> {
        let (tree, is_from_pack) =
            &*cached(&self.definitions, item.id().to_owned(), || self.definition(item.id()))?;
        let resolve = |situation: Situation| {
            let shaped = |leaf: Leaf| Ok((self.shape(&leaf)?, leaf.transformation));
            situation.leaves(tree).into_iter().map(shaped).collect::<Loaded<Vec<_>>>()
        };
        let mut shapes = resolve(situation)?;
        if let Context::ThirdPerson(side) = situation.context {
            let is_exempt = *is_from_pack
                || situation.usage != Usage::Idle
                || matches!(item.group(), Some("TRIDENT" | "SPEAR" | "FOOD" | "INGREDIENT"));
            let disagrees = shapes.first().is_some_and(|(shape, _)| shape.displays.disagree(side));
            if (disagrees && !is_exempt) || item.id() == "minecraft:pink_petals" {
                situation.context = Context::FirstPerson(side);
                shapes = resolve(situation)?;
            }
        }
        let parts = shapes.iter().flat_map(|(shape, transformation)| {
            let flip = shape.is_special.then(|| Mat4::from_scale(Vec3::new(1.0, -1.0, -1.0)));
            let inner =
                transformation.or(flip).unwrap_or_default() * Mat4::from_scale(Vec3::splat(UNIT));
            let matrix = shape.displays.matrix(situation.context) * inner;
            shape.meshes.iter().map(move |mesh| Part { mesh: Arc::clone(mesh), matrix })
        });
        Ok(Look { parts: parts.collect(), fault: None })
    }

    fn find(&self, path: &str) -> Option<(&Resources, &Blob)> {
        self.sources.iter().find_map(|source| Some((source, source.file(path)?)))
    }

    fn read(&self, path: &str) -> Loaded<Arc<[u8]>> {
        let (_, blob) = self.find(path).ok_or_else(|| format!("there is no {path}"))?;
        blob.read().map_err(|error| format!("{path} cannot be read: {error}"))
    }

    fn json<T: DeserializeOwned>(&self, path: &str) -> Loaded<T> {
        let text = String::from_utf8_lossy(&self.read(path)?).into_owned();
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("{path} is broken: {error}"))
    }

    fn image(&self, id: &str) -> Loaded<Image> {
        let path = path_of("textures", id, "png");
        let is_strip = self.find(&format!("{path}.mcmeta")).is_some();
        Image::decode(&self.read(&path)?, is_strip)
            .map_err(|cause| format!("{path} is broken: {cause}"))
    }

    fn definition(&self, id: &str) -> Loaded<(Value, bool)> {
        let path = path_of("items", id, "json");
        if let Some((source, _)) = self.find(&path) {
            return Ok((
                self.json::<Value>(&path)?.get("model").cloned().unwrap_or_default(),
                !source.is_the_game(),
            ));
        }
        let model = id.replacen(':', ":item/", 1);
        let plain = |suffix: &str| json!({"type": "model", "model": format!("{model}{suffix}")});
        let has = |suffix: &str| {
            self.find(&path_of("models", &format!("{model}{suffix}"), "json")).is_some()
        };
        let tree = if has("_in_hand") {
            json!({"type": "select", "property": "display_context", "cases": [{"when": "gui", "model": plain("")}], "fallback": plain("_in_hand")})
        } else if has("_pulling_2") {
            let (property, starts) = if id.ends_with("crossbow") {
                ("crossbow/pull", [0.0, 0.58, 1.0])
            } else {
                ("use_duration", [0.0, 13.0, 18.0])
            };
            let entries = [0, 1, 2].map(
                |it| json!({"threshold": starts[it], "model": plain(&format!("_pulling_{it}"))}),
            );
            let pulled =
                json!({"type": "range_dispatch", "property": property, "entries": entries});
            json!({"type": "condition", "property": "using_item", "on_true": pulled, "on_false": plain("")})
        } else {
            plain("")
        };
        Ok((tree, false))
    }

    /// A model with all that it inherits. Its `parent` is left at the built-in one, if it has one.
    fn model(&self, id: &str) -> Loaded<Model> {
        let (mut model, mut seen) = (Model::default(), BTreeSet::new());
        model.parent = Some(id.to_owned());
        while let Some(id) =
            model.parent.as_deref().map(full_id).filter(|id| !id.starts_with("minecraft:builtin/"))
        {
            let path = path_of("models", &id, "json");
            if !seen.insert(id) {
                return Err(format!("{path} is its own ancestor"));
            }
            model.inherit(self.json(&path)?);
        }
        Ok(model)
    }

    fn shape(&self, leaf: &Leaf) -> Loaded<Arc<Shape>> {
        cached(&self.shapes, (leaf.model.clone(), leaf.tints.clone(), leaf.special.clone()), || {
            let model = self.model(&leaf.model)?;
            let root = model.parent.as_deref().and_then(|id| id.rsplit('/').next());
            let by_name =
                leaf.model.rsplit('/').next().map(|name| name.trim_end_matches("_in_hand"));
            let special = leaf.special.as_deref().or(by_name.filter(|_| root == Some("entity")));
            let meshes = match special {
                Some(kind) => vec![self.special(kind)?],
                None => self.meshes(&model, leaf, root == Some("generated"))?,
            };
            Ok(Shape { meshes, displays: model.display, is_special: special.is_some() })
        })
    }

    fn special(&self, kind: &str) -> Loaded<Arc<Mesh>> {
        let (textures, quads) =
            special_geometry(kind).ok_or_else(|| format!("the game builds the {kind} itself"))?;
        let present =
            textures.iter().find(|id| self.find(&path_of("textures", id, "png")).is_some());
        Ok(Mesh::new(quads, self.image(present.unwrap_or(&textures[0]))?))
    }

    fn meshes(&self, model: &Model, leaf: &Leaf, is_sprite: bool) -> Loaded<Vec<Arc<Mesh>>> {
        let image = |name: &str, tint: Option<i32>| {
            let id = model
                .texture(name)
                .ok_or_else(|| format!("the model {} has no texture {name}", leaf.model))?;
            let tint = tint.and_then(|index| leaf.tints.get(usize::try_from(index).ok()?));
            Ok::<_, String>(self.image(id)?.tinted(tint.copied().unwrap_or([255; 3])))
        };
        if is_sprite && model.elements.is_none() {
            let layers = (0..5)
                .map(|layer| (layer, format!("layer{layer}")))
                .take_while(|(_, name)| model.texture(name).is_some());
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
}
