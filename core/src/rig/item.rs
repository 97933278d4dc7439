//! Stand-ins for held items: our art, placed by Minecraft's and Punchy's numbers.

use glam::{Mat4, Vec3};
use serde::Deserialize;

use super::view::{Tuning, UNIT, rotation_xyz};
use super::{Image, Quad, mesh};
use crate::clip::Side;
use crate::tables::table;

table!(ITEMS: Vec<Item> = "tables/items.json");

/// Something that a hand can hold in the preview.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    name: String,
    label: String,
    /// The sprite when idle, and then those of its use animation with the second each starts at.
    sprite: String,
    #[serde(default)]
    stages: Vec<(f32, String)>,
    display: Sided<Display>,
    tuning: Sided<Tuning>,
}

#[derive(Debug, Deserialize)]
struct Sided<T> {
    right: T,
    left: Option<T>,
}

/// A model's third-person `display` entry, which is the one that Punchy! uses.
#[derive(Clone, Copy, Debug, Deserialize)]
struct Display {
    rotation: Vec3,
    translation: Vec3,
    scale: f32,
}

impl Item {
    /// Every stand-in. The first is the sword.
    pub fn all() -> &'static [Self] {
        &ITEMS
    }

    /// The stand-in for an item id or a Punchy group, going by the last word of its name.
    pub fn resembling(id: &str) -> Option<&'static Self> {
        let word = id.rsplit([':', '_']).next()?;
        ITEMS.iter().find(|item| item.name.eq_ignore_ascii_case(word))
    }

    /// A name that stays the same, for settings.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What to call it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its picture at a stage of use; stage 0 is idle.
    pub fn image(&self, stage: usize) -> Image {
        let in_use = stage.checked_sub(1).and_then(|index| self.stages.get(index));
        Image::sprite(in_use.map_or(&self.sprite, |(_, sprite)| sprite))
    }

    /// Its shape at a stage of use, in model units.
    pub fn quads(&self, stage: usize) -> Vec<Quad> {
        mesh::extrude(&self.image(stage))
    }

    pub(crate) fn has_use_animation(&self) -> bool {
        !self.stages.is_empty()
    }

    pub(crate) fn stage_after(&self, real_seconds: f32) -> usize {
        self.stages.iter().take_while(|(start, _)| *start <= real_seconds).count()
    }

    pub(super) fn tuning(&self, side: Side) -> Tuning {
        let own = self.tuning.left.filter(|_| side == Side::Left);
        own.unwrap_or_else(|| self.tuning.right.for_side(side))
    }

    pub(super) fn display(&self, side: Side) -> Mat4 {
        let entry = self.display.left.filter(|_| side == Side::Left).unwrap_or(self.display.right);
        let sign = side.sign();
        Mat4::from_translation(entry.translation * Vec3::new(sign, 1.0, 1.0) * UNIT)
            * rotation_xyz(entry.rotation * Vec3::new(1.0, sign, sign))
            * Mat4::from_scale(Vec3::splat(entry.scale))
            * Mat4::from_translation(Vec3::splat(-0.5))
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
