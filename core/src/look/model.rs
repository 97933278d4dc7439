//! An item model's file, and what its chain of parents comes to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{Mat4, Vec3};
use serde::Deserialize;
use serde_json::Value;

use super::elements::Element;
use crate::rig::{UNIT, rotation_xyz};
use crate::skeleton::Side;

/// How many names of textures may lead to one another.
const MAX_HOPS: usize = 32;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Model {
    pub(super) parent: Option<String>,
    textures: HashMap<String, Value>,
    pub(super) display: Displays,
    pub(super) elements: Option<Vec<Element>>,
    /// Code of a mod, or of Forge, that reads the model.
    #[serde(alias = "fabric:type", alias = "porting_lib:loader")]
    loader: Option<Value>,
    /// What Forge's loaders have: a model for most contexts, those for the others, and parts.
    base: Option<Value>,
    perspectives: HashMap<String, Value>,
    children: BTreeMap<String, Value>,
    /// The ids of the files that it comes from, the nearest first.
    #[serde(skip)]
    pub(super) ancestors: Vec<String>,
    /// Why the last of them is not there.
    #[serde(skip)]
    pub(super) fault: Option<String>,
}

/// How a model is placed, by context.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Displays(HashMap<String, Display>);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
struct Display {
    rotation: Vec3,
    translation: Vec3,
    scale: Vec3,
}

/// Where an item is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Context {
    ThirdPerson(Side),
    FirstPerson(Side),
    Inventory,
}

impl Default for Display {
    fn default() -> Self {
        Self { rotation: Vec3::ZERO, translation: Vec3::ZERO, scale: Vec3::ONE }
    }
}

impl Context {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::ThirdPerson(side) => side.pick("thirdperson_righthand", "thirdperson_lefthand"),
            Self::FirstPerson(side) => side.pick("firstperson_righthand", "firstperson_lefthand"),
            Self::Inventory => "gui",
        }
    }

    /// The same for the right hand, which has the same shape.
    pub(super) fn on_the_right(self) -> Self {
        match self {
            Self::ThirdPerson(_) => Self::ThirdPerson(Side::Right),
            Self::FirstPerson(_) => Self::FirstPerson(Side::Right),
            Self::Inventory => self,
        }
    }

    fn side(self) -> Side {
        match self {
            Self::ThirdPerson(side) | Self::FirstPerson(side) => side,
            Self::Inventory => Side::Right,
        }
    }
}

impl Displays {
    /// A file with no entry for the left hand uses its own right one, not its parent's left one.
    pub(super) fn with_left_hands(mut self) -> Self {
        for context in [Context::ThirdPerson, Context::FirstPerson] {
            let [right, left] = Side::BOTH.map(|side| context(side).name());
            if let Some(&entry) = self.0.get(right) {
                self.0.entry(left.to_owned()).or_insert(entry);
            }
        }
        self
    }

    fn entry(&self, context: Context) -> Display {
        let right = context.name().replace("left", "right");
        self.0.get(context.name()).or_else(|| self.0.get(&right)).copied().unwrap_or_default()
    }

    /// From a model, in blocks, to where it is shown.
    pub(super) fn matrix(&self, context: Context) -> Mat4 {
        let (entry, sign) = (self.entry(context), context.side().sign());
        let within =
            |vector: Vec3, limit: f32| vector.clamp(Vec3::splat(-limit), Vec3::splat(limit));
        Mat4::from_translation(within(entry.translation, 80.0) * Vec3::new(sign, 1.0, 1.0) * UNIT)
            * rotation_xyz(entry.rotation * Vec3::new(1.0, sign, sign))
            * Mat4::from_scale(within(entry.scale, 4.0))
            * Mat4::from_translation(Vec3::splat(-0.5))
    }

    /// Whether the two entries stand a model up so differently that Punchy! takes the first-person one.
    pub(super) fn disagree(&self, side: Side) -> bool {
        let up = |context| rotation_xyz(self.entry(context).rotation).transform_vector3(Vec3::Y);
        let has_both = self.0.keys().any(|name| name.starts_with("firstperson"));
        has_both && up(Context::ThirdPerson(side)).dot(up(Context::FirstPerson(side))) < 0.6
    }
}

impl Model {
    pub(super) fn child_of(id: &str) -> Self {
        Self { parent: Some(id.to_owned()), ..Self::default() }
    }

    /// The model that a loader of separate transforms has for a context, or else this one.
    pub(super) fn seen_in(self, context: Context) -> Self {
        let own = self.perspectives.get(context.name()).or(self.base.as_ref());
        own.and_then(|it| Self::deserialize(it).ok()).unwrap_or(self)
    }

    /// The models that a composite one is made of.
    pub(super) fn children(&self) -> impl Iterator<Item = Self> {
        self.children.values().filter_map(|child| {
            let mut child = Self::deserialize(child).ok()?;
            child.textures = self.textures.clone().into_iter().chain(child.textures).collect();
            Some(child)
        })
    }

    pub(super) fn loader(&self) -> Option<&str> {
        self.loader.as_ref().and_then(|it| it.as_str().or(it["id"].as_str()))
    }

    fn has_root(&self, name: &str) -> bool {
        self.parent.as_deref().and_then(|id| id.rsplit('/').next()) == Some(name)
    }

    pub(super) fn is_sprite(&self) -> bool {
        let has_layers = self.loader().is_some_and(|it| it.ends_with("layers"));
        self.elements.is_none() && (self.has_root("generated") || has_layers)
    }

    pub(super) fn is_drawn_by_code(&self) -> bool {
        let has_shape = self.elements.is_some()
            || !self.children.is_empty()
            || (self.is_sprite() && self.texture("layer0").is_some());
        self.has_root("entity") || (self.loader.is_some() && !has_shape)
    }

    pub(super) fn is_full_cube(&self) -> bool {
        let sides = self.elements.iter().flatten().flat_map(Element::whole_sides);
        BTreeSet::from_iter(sides).len() == 6
    }
    /// Takes from a parent whatever this model does not say itself.
    pub(super) fn inherit(&mut self, parent: Self) {
        for (name, texture) in parent.textures {
            self.textures.entry(name).or_insert(texture);
        }
        for (context, entry) in parent.display.with_left_hands().0 {
            self.display.0.entry(context).or_insert(entry);
        }
        self.elements = self.elements.take().or(parent.elements);
        self.loader = self.loader.take().or(parent.loader);
        if self.children.is_empty() {
            self.children = parent.children;
        }
        self.parent = parent.parent;
    }

    /// The id that a texture's name leads to.
    pub(super) fn texture(&self, name: &str) -> Option<&str> {
        let mut name = name.trim_start_matches('#');
        for _ in 0..MAX_HOPS {
            let value = self.textures.get(name)?;
            let text = value.get("sprite").unwrap_or(value).as_str()?;
            match text.strip_prefix('#') {
                Some(next) => name = next,
                None => return Some(text),
            }
        }
        None
    }
}
