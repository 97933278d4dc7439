//! Suggesting a group, a combo and a pose for the items of a mod, and writing their rules.

mod class;
mod grip;
mod rules;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

pub use class::Class;

use crate::look::Library;
use crate::pack::slug;
use crate::playback::Held;
use crate::rig::{Rig, Tuning};
use crate::skeleton::Side;
use crate::stack::Stack;
use crate::{Progress, unused_name};

/// Items of one class share a pose if theirs differ by no more blocks than this, or by twice as many if
/// they are one weapon in two materials.
const ALIKE: f32 = 0.03;

/// What one item would get.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// In the group that it would be in.
    pub item: Held,
    pub class: &'static Class,
    /// Why it is of that class, and what its pose does.
    pub reason: String,
    /// For the right hand and the left, unless those of its group do.
    pub poses: Option<[Tuning; 2]>,
}

/// Items of one mod that share a class and a pose.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// That of their custom group.
    pub name: String,
    /// The first gives the pose.
    pub items: Vec<Suggestion>,
}

/// The namespace of an id.
pub fn mod_of(id: &str) -> &str {
    id.split_once(':').map_or("minecraft", |(namespace, _)| namespace)
}

/// The error says why an item needs nothing.
pub fn suggest(stack: &Stack, library: &Library, id: &str) -> Result<Suggestion, String> {
    let held = stack.item(id);
    if stack.has_rule(&held) {
        return Err("It has a rule".to_owned());
    }
    if mod_of(id) == "minecraft" {
        return Err("Punchy! knows Minecraft's own items".to_owned());
    }
    let none = || "Nothing marks it as a weapon or a tool".to_owned();
    let (class, mut reason) = Class::of(stack, library, &held).ok_or_else(none)?;
    let item = held.in_group(&class.group).ok_or_else(none)?;
    let rig = Rig::of(stack.version());
    let grip = |side| grip::fit(stack, library, (&item, class), side, rig);
    let poses = match class.reach.and(grip(Side::Right).zip(grip(Side::Left))) {
        Some((right, left)) => {
            reason = format!("{reason}. {}", right.remark);
            Some([right.pose, left.pose])
        }
        None => None,
    };
    Ok(Suggestion { item, class, reason, poses })
}

/// The suggestions for the items that have no rule, of one mod or of all. There are none if it is cancelled.
pub fn fit(
    stack: &Stack,
    library: &Library,
    only: Option<&str>,
    progress: &Progress,
) -> Option<Vec<Fitted>> {
    let ids =
        Vec::from_iter(stack.catalog().ids().filter(|id| only.is_none_or(|it| it == mod_of(id))));
    progress.expect(ids.len());
    let suggested = |id: &&str| {
        progress.advance(1);
        (!progress.is_cancelled()).then(|| suggest(stack, library, id).ok())
    };
    let suggestions: Vec<_> = ids.par_iter().map(suggested).collect::<Option<_>>()?;

    let mut alike = BTreeMap::<_, Vec<Vec<Suggestion>>>::new();
    for new in suggestions.into_iter().flatten() {
        let groups = alike.entry((mod_of(new.item.id()).to_owned(), &new.class.name)).or_default();
        match groups.iter_mut().find(|group| group[0].has_pose_of(&new)) {
            Some(group) => group.push(new),
            None => groups.push(vec![new]),
        }
    }
    let mut taken = HashSet::<_>::from_iter(stack.groups().map(|(.., it)| it.name.to_lowercase()));
    let named = |items: Vec<Suggestion>| {
        let wanted = slug(&format!("{}_{}", mod_of(items[0].item.id()), common_word(&items)));
        let name = unused_name(
            wanted.clone(),
            |number| format!("{wanted}_{number}"),
            |it| !taken.contains(it),
        );
        taken.insert(name.clone());
        Fitted { name, items }
    };
    Some(alike.into_values().flatten().map(named).collect())
}

/// The last word that all their ids have, or else the name of their class.
fn common_word(items: &[Suggestion]) -> &str {
    let mut words = items.iter().map(Suggestion::last_word);
    let first = words.next().filter(|first| words.all(|word| word == *first));
    first.unwrap_or(&items[0].class.name)
}

impl Suggestion {
    fn last_word(&self) -> &str {
        self.item.id().rsplit([':', '/', '_']).next().unwrap_or_default()
    }

    fn has_pose_of(&self, other: &Self) -> bool {
        let blocks = if self.last_word() == other.last_word() { 2.0 * ALIKE } else { ALIKE };
        match (self.poses, other.poses) {
            (Some(own), Some(other)) => own.iter().zip(other).all(|(a, b)| a.is_near(b, blocks)),
            (own, other) => own == other,
        }
    }
}
