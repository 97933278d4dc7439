//! Ready-made clips to start from: each template is a rule of the starter pack, with its clips.

use serde::Deserialize;

use crate::bundled::starter_pack;
use crate::clip::{Clip, ClipId, Lane};
use crate::edit::{EditError, Selection, Transaction};
use crate::pack::{Rule, Target};
use crate::skeleton::{Side, TrackId};
use crate::tables::table;

table!(ROWS: Vec<Row> = "tables/templates.json");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    label: String,
    about: String,
    /// The starter pack's clips for it are called `starter_`, this, and perhaps a hit or a phase.
    name: String,
}

/// One kind of motion.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub label: &'static str,
    pub about: &'static str,
    pub rule: &'static Rule,
    name: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TemplateOrder {
    /// The name, to which the hit or the phase and the hand are added.
    pub stem: String,
    /// What has to be held.
    pub target: Target,
    /// How many of its clips.
    pub count: usize,
    /// Leaves the keys and sounds out, for posing from rest.
    pub is_empty: bool,
    /// Also makes the linked copies for the left hand.
    pub both_hands: bool,
}

/// What follows a template's own name in that of one of its clips.
fn ending<'a>(reference: &'a str, name: &str) -> Option<&'a str> {
    reference.strip_prefix("starter_")?.strip_prefix(name)
}

impl Template {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().filter_map(|Row { label, about, name }| {
            let mut rules = starter_pack().rule_files().flat_map(|(_, file)| file.rules());
            let rule =
                rules.find(|rule| rule.clips.iter().any(|(_, it)| ending(it, name).is_some()))?;
            Some(Self { label, about, rule, name })
        })
    }

    /// Its clips, for the right hand.
    pub fn clips(self) -> impl Iterator<Item = &'static Clip> {
        self.rule
            .clips
            .iter()
            .filter_map(|(_, name)| starter_pack().find(&format!("{name}_right"))?.1.clip())
    }

    /// Whether its clips are hits, of which fewer will do too.
    pub fn is_combo(self) -> bool {
        self.rule.action == "attack" && self.rule.clips.len() > 1
    }

    /// All of it, as it is meant.
    pub fn order(self) -> TemplateOrder {
        TemplateOrder {
            stem: format!("my_{}", self.name),
            target: self.rule.target.clone(),
            count: self.rule.clips.len(),
            is_empty: false,
            both_hands: true,
        }
    }

    /// The names that an order gives its clips, without the hand.
    pub fn names(self, order: &TemplateOrder) -> Vec<String> {
        let endings = self.rule.clips.iter().filter_map(|(_, it)| ending(it, self.name));
        endings
            .take(order.count)
            .map(|it| format!("{}{it}", Side::stem(order.stem.trim())))
            .collect()
    }

    /// Adds its clips, their sounds and their rule. Returns the clips for the right hand.
    pub fn add_to(
        self,
        edit: &mut Transaction<'_>,
        order: &TemplateOrder,
    ) -> Result<Vec<ClipId>, EditError> {
        if Side::stem(order.stem.trim()).is_empty() {
            return Err(EditError::BlankName);
        }
        let (is_pack, mut added) = (!edit.pack().is_loose(), Vec::new());
        for ((name, clip), (field, _)) in
            self.names(order).iter().zip(self.clips()).zip(&self.rule.clips)
        {
            if let Some((_, taken)) = edit.pack().copies(name).first() {
                return Err(EditError::NameTaken(taken.name().to_owned()));
            }
            let id = edit.new_clip(&format!("{name}_right"), clip.length(), None)?;
            edit.take_over(id, clip)?;
            let tracks = TrackId::all().filter(|_| order.is_empty);
            let lanes = (order.is_empty || !is_pack).then_some(Lane::Sounds);
            edit.delete(id, &Selection::within(clip, tracks, lanes, &..))?;
            while order.is_empty && !edit.clip(id)?.layers().is_empty() {
                edit.set_layer(id, 0, None)?;
            }
            for cue in edit.clip(id)?.markers(Lane::Sounds).to_vec() {
                add_sound(edit, &cue.text)?;
            }
            if is_pack {
                let field = (self.rule.clips.len() > 1).then_some(field.as_str());
                edit.bind(&order.target, &self.rule.action, field, name)?;
            }
            if order.both_hands {
                edit.mirror_clip(id)?;
            }
            added.push(id);
        }
        Ok(added)
    }
}

/// With its variants, which all play its own file. A sound of that name in the pack stays as it is.
fn add_sound(edit: &mut Transaction<'_>, name: &str) -> Result<(), EditError> {
    let is_there = edit.pack().sound(name).is_some() || edit.pack().sound_event(name).is_some();
    let ogg = starter_pack().sound(name).and_then(|it| it.read().ok());
    let Some(ogg) = ogg.filter(|_| !is_there) else { return Ok(()) };
    edit.put_sound(name, ogg)?;
    let variants = starter_pack().sound_event(name).unwrap_or_default();
    variants.iter().enumerate().try_for_each(|(index, it)| edit.set_variant(name, index, Some(it)))
}
