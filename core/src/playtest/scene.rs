//! What a run starts from, and its file.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::input::read_text;

const VERSION: u32 = 1;
const MOST_OBJECTS: usize = 256;
const MOST_BYTES: u64 = 4 << 20;
/// In metres. Farther out, an `f32` is too coarse for physics.
pub(super) const REACH: f32 = 100_000.0;

/// Objects on an endless floor. Its paths are relative to its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    haymaker_scene: u32,
    /// How the player is watched.
    #[serde(default)]
    pub camera: Camera,
    /// The first character is the player.
    pub objects: Vec<Object>,
    /// What a later release has added.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// Where a run is seen from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Camera {
    /// Behind the player.
    #[default]
    Follow,
    /// The player's eyes.
    FirstPerson,
}

/// One thing in a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Object {
    /// What scripts and other objects know it by.
    pub id: String,
    /// Whether its script walks it about.
    pub kind: Kind,
    /// What it looks like, and so which bones and clips it has.
    pub model: Appearance,
    /// The id of an object that it is placed relative to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// In metres.
    pub position: Vec3,
    /// Degrees about X, Y and Z. A character has only Y.
    pub rotation: Vec3,
    /// Of its model and its body.
    pub scale: Vec3,
    /// How a mesh takes part in physics.
    pub body: Body,
    /// Whether a mesh reports what it meets, and pushes nothing.
    pub trigger: bool,
    /// A Lua file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// The clip that starts by itself. With none, that is the first that is longer than zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animation_clip_name: Option<String>,
    pub animation_speed: f32,
    pub loop_animation: bool,
    /// Clips from other files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub external_clips: Vec<ExternalClip>,
    /// What `getVar` answers.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, Variable>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// What moves an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Its script, with a capsule. Its clips play on the spot.
    #[default]
    Character,
    /// Its body, if anything. It keeps its root motion.
    Mesh,
}

/// An object's model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Appearance {
    /// The default character.
    #[default]
    Figure,
    /// The Punchy! arms with the pack's clips. With no item, each clip holds what its rule says.
    Arms {
        /// An item's id.
        item: Option<String>,
    },
    File(String),
    /// A crate of this colour.
    Box([u8; 3]),
    Ball([u8; 3]),
    /// A sword, with its origin at the grip.
    Sword,
}

/// How a mesh takes part in physics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    /// It is only drawn.
    #[default]
    None,
    /// It stands in the way.
    Static,
    /// It pushes, and is never pushed.
    Kinematic,
    /// It falls, pushes and is pushed.
    Dynamic,
}

/// A clip that is loaded when it is first asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExternalClip {
    /// What it is played by. Of the file's clips, one of this name is taken, or else the first
    /// that is longer than zero.
    pub name: String,
    /// A glTF or FBX file, or a pack.
    pub file: String,
}

/// A value that a script can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Variable {
    Object {
        /// Its id.
        object_ref: String,
    },
    /// A number, a text or the like.
    Plain(Value),
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: "player".to_owned(),
            kind: Kind::default(),
            model: Appearance::default(),
            parent: None,
            position: Vec3::ZERO,
            rotation: Vec3::ZERO,
            scale: Vec3::ONE,
            body: Body::default(),
            trigger: false,
            script: None,
            animation_clip_name: None,
            animation_speed: 1.0,
            loop_animation: true,
            external_clips: Vec::new(),
            variables: BTreeMap::new(),
            unknown: Map::new(),
        }
    }
}

impl Default for Scene {
    /// The default character, alone.
    fn default() -> Self {
        Self {
            haymaker_scene: VERSION,
            camera: Camera::default(),
            objects: vec![Object::default()],
            unknown: Map::new(),
        }
    }
}

impl ExternalClip {
    pub fn new(name: &str, file: &str) -> Self {
        Self { name: name.to_owned(), file: file.to_owned() }
    }
}

impl Scene {
    /// What the name of a scene's file ends in.
    pub const SUFFIX: &str = ".scene.json";

    pub fn open(path: &Path) -> Result<Self, String> {
        let text = read_text(path, MOST_BYTES).map_err(|error| error.to_string());
        text.and_then(|text| Self::parse(&text))
            .map_err(|cause| format!("{} cannot be used as a scene: {cause}", path.display()))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let value: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if let Some(version) = value["haymaker_scene"].as_u64().filter(|it| *it > VERSION.into()) {
            return Err(format!("it is of version {version}, from a later Haymaker"));
        }
        let scene: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        scene.check().map(|()| scene)
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// The place of the object with an id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.objects.iter().position(|object| object.id == id)
    }

    /// The place of the object that the camera goes with.
    pub fn player(&self) -> Option<usize> {
        self.objects.iter().position(|object| object.kind == Kind::Character)
    }

    /// Why it cannot be run, if it cannot.
    pub fn check(&self) -> Result<(), String> {
        if self.objects.len() > MOST_OBJECTS {
            return Err(format!("a scene can have {MOST_OBJECTS} objects"));
        }
        self.objects
            .iter()
            .enumerate()
            .find_map(|(index, object)| {
                Some(format!("the object `{}` {}", object.id, self.fault(index)?))
            })
            .map_or(Ok(()), Err)
    }

    fn fault(&self, index: usize) -> Option<&'static str> {
        let object = &self.objects[index];
        let mut parents =
            std::iter::successors(Some(index), |&it| self.find(self.objects[it].parent.as_ref()?));
        let clips = &object.external_clips;
        Some(match () {
            () if object.id.trim().is_empty() || self.find(&object.id) != Some(index) => {
                "needs an id of its own"
            }
            () if object.parent.as_ref().is_some_and(|id| self.find(id).is_none()) => {
                "has a parent that is not in the scene"
            }
            () if parents.nth(self.objects.len()).is_some() => "has parents that form a ring",
            () if ![object.position, object.rotation, Vec3::splat(object.animation_speed)]
                .iter()
                .all(|it| it.abs().cmple(Vec3::splat(REACH)).all()) =>
            {
                "has a number beyond 100,000"
            }
            () if !object.scale.to_array().iter().all(|it| (1e-4..=1e3).contains(it)) => {
                "needs a scale from 0.0001 to 1,000"
            }
            () if object
                .script
                .as_ref()
                .is_some_and(|name| !name.to_lowercase().ends_with(".lua")) =>
            {
                "needs a script whose name ends in .lua"
            }
            () if (0..clips.len())
                .any(|nth| clips[..nth].iter().any(|it| it.name == clips[nth].name)) =>
            {
                "has two external clips of one name"
            }
            () => return None,
        })
    }
}
