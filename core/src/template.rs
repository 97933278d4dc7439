//! Ready-made clips to start from, each with its tokens and its rule.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::clip::{Clip, ClipEntry, ClipFile, ClipId, Lane};
use crate::edit::{EditError, Selection, Transaction};
use crate::pack::Target;
use crate::skeleton::{Side, TrackId};
use crate::tables::table;

table!(TEMPLATES: Vec<Template> = "tables/templates.json");

macro_rules! asset {
    ($($part:literal),*) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/", $($part),*)) as &[u8]
    };
}

static CLIPS: LazyLock<[ClipFile; 3]> = LazyLock::new(|| {
    [
        asset!("templates.animation.json"),
        asset!("sample/assets/minecraft/punchy/animations/", "sword.animation.json"),
        asset!("sample/assets/minecraft/punchy/animations/", "bow.animation.json"),
    ]
    .map(ClipFile::read)
});

const SOUNDS: [(&str, &[u8]); 2] = [
    ("hay_whoosh", asset!("sample/assets/punchy/sounds/animationssounds/", "hay_whoosh.ogg")),
    ("hay_creak", asset!("sample/assets/punchy/sounds/animationssounds/", "hay_creak.ogg")),
];

/// One kind of motion.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    pub label: String,
    pub about: String,
    /// The group of items that it is made for.
    pub group: String,
    /// The `type` of its rule.
    pub action: String,
    /// What its clips are called unless the user says otherwise.
    pub stem: String,
    clips: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TemplateOrder {
    /// The name, to which a combo's numbers and the hand are added.
    pub stem: String,
    /// What has to be held.
    pub target: Target,
    /// How many of a combo's hits.
    pub count: usize,
    /// Leaves the keys and sounds out, for posing from rest.
    pub is_empty: bool,
    /// Also makes the linked copies for the left hand.
    pub both_hands: bool,
}

impl Template {
    pub fn all() -> &'static [Self] {
        &TEMPLATES
    }

    /// Its clips, for the right hand.
    pub fn clips(&self) -> impl Iterator<Item = &'static Clip> {
        let all = || CLIPS.iter().flat_map(ClipFile::entries).filter_map(ClipEntry::clip);
        self.clips.iter().filter_map(move |name| all().find(|clip| clip.name() == name))
    }

    /// All of it, as it is meant.
    pub fn order(&self) -> TemplateOrder {
        let (stem, target) = (self.stem.clone(), Target::Group(self.group.clone()));
        TemplateOrder { stem, target, count: self.clips.len(), is_empty: false, both_hands: true }
    }

    /// Adds its clips, their sounds and their rule. Returns the clips for the right hand.
    pub fn add_to(
        &self,
        edit: &mut Transaction<'_>,
        order: &TemplateOrder,
    ) -> Result<Vec<ClipId>, EditError> {
        let (stem, mut added) = (Side::stem(order.stem.trim()), Vec::new());
        for (number, clip) in (1..=order.count).zip(self.clips()) {
            let is_combo = self.clips.len() > 1;
            let name = if is_combo { format!("{stem}_{number}") } else { stem.to_owned() };
            if let Some((_, taken)) = edit.pack().copies(&name).first() {
                return Err(EditError::NameTaken(taken.name().to_owned()));
            }
            let id = edit.new_clip(&format!("{name}_right"), clip.length(), None)?;
            edit.take_over(id, clip)?;
            let tracks = TrackId::all().filter(|_| order.is_empty);
            let is_pack = !edit.pack().is_loose();
            let lanes = (order.is_empty || !is_pack).then_some(Lane::Sounds);
            edit.delete(id, &Selection::within(clip, tracks, lanes, &..))?;
            while order.is_empty && !edit.clip(id)?.layers().is_empty() {
                edit.set_layer(id, 0, None)?;
            }
            for cue in edit.clip(id)?.markers(Lane::Sounds).to_vec() {
                let sound = SOUNDS
                    .iter()
                    .find(|(name, _)| *name == cue.text && edit.pack().sound(name).is_none());
                sound.map(|(name, ogg)| edit.add_sound(name, (*ogg).into())).transpose()?;
            }
            if is_pack {
                let field = is_combo.then(|| format!("var_{number}"));
                edit.bind(&order.target, &self.action, field.as_deref(), &name)?;
            }
            if order.both_hands {
                edit.mirror_clip(id)?;
            }
            added.push(id);
        }
        if stem.is_empty() { Err(EditError::BlankName) } else { Ok(added) }
    }
}
