//! An item model's file, and what its chain of parents comes to.

use std::collections::HashMap;

use glam::{Mat4, Vec3};
use serde::Deserialize;
use serde_json::Value;

use super::elements::Element;
use crate::rig::{UNIT, rotation_xyz};
use crate::skeleton::Side;

/// How many names of textures may lead to one another.
const MAX_HOPS: usize = 32;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Model {
    pub(super) parent: Option<String>,
    textures: HashMap<String, Value>,
    pub(super) display: Displays,
    pub(super) elements: Option<Vec<Element>>,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    fn side(self) -> Side {
        match self {
            Self::ThirdPerson(side) | Self::FirstPerson(side) => side,
            Self::Inventory => Side::Right,
        }
    }
}

impl Displays {
    /// A file with no entry for the left hand uses its own right one, not its parent's left one.
    fn with_left_hands(mut self) -> Self {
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
    /// Takes from a parent whatever this model does not say itself.
    pub(super) fn inherit(&mut self, parent: Self) {
        for (name, texture) in parent.textures {
            self.textures.entry(name).or_insert(texture);
        }
        for (context, entry) in parent.display.with_left_hands().0 {
            self.display.0.entry(context).or_insert(entry);
        }
        self.elements = self.elements.take().or(parent.elements);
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
