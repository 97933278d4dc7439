//! What is set for a target beside its list: its poses, its kind, its physics. All else in the text stays.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::schema::read_number;
use super::tuning::{pose_field, side_name};
use super::write::{follow, new_list_path, prune};
use super::{RuleFile, Target};
use crate::json::{Draft, Node};
use crate::number;
use crate::rig::{Tuned, Tuning};
use crate::skeleton::Side;

/// One value of a target. The members of an object are set one by one, and `None` removes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub target: Target,
    /// The member names that lead to it from the target.
    pub(crate) path: Vec<&'static str>,
    pub(crate) value: Option<Value>,
}

impl Setting {
    pub fn new(target: &Target, field: &'static str, value: Option<Value>) -> Self {
        Self { target: target.clone(), path: vec![field], value }
    }

    /// All ten numbers, as it is not known what the game takes for one that is left out.
    pub fn pose(target: &Target, tuned: Tuned, side: Side, pose: Option<Tuning>) -> Self {
        let numbers = |pose: Tuning| {
            let vectors = [("off", pose.offset), ("rot", pose.rotation), ("pivot", pose.pivot)];
            let axes = vectors.into_iter().flat_map(|(stem, it)| {
                ["X", "Y", "Z"].map(|axis| format!("{stem}{axis}")).into_iter().zip(it.to_array())
            });
            let all = [("scale".to_owned(), pose.scale)].into_iter().chain(axes);
            Value::Object(all.map(|(name, it)| (name, tidy(it.into()))).collect())
        };
        let path = vec![pose_field(target, tuned), side_name(side)];
        Self { target: target.clone(), path, value: pose.map(numbers) }
    }

    /// One side's pose, and if they are linked its mirror image for the other.
    pub fn poses(
        target: &Target,
        tuned: Tuned,
        (side, is_linked): (Side, bool),
        pose: Tuning,
    ) -> Vec<Self> {
        let sides = Side::BOTH.into_iter().filter(|&it| it == side || is_linked);
        sides
            .map(|it| {
                Self::pose(target, tuned, it, Some(if it == side { pose } else { pose.mirrored() }))
            })
            .collect()
    }

    /// Whether it has a number that is not finite.
    pub(crate) fn is_void(&self) -> bool {
        self.value.iter().filter_map(Value::as_object).flat_map(Map::values).any(Value::is_null)
    }
}

/// With four decimals, and none if it is whole.
fn tidy(number: f64) -> Value {
    let text = number::tidy(number).map(|it| (it + 0.0).to_string());
    text.and_then(|it| it.parse().ok()).unwrap_or_default()
}

impl RuleFile {
    pub(crate) fn with_settings<'s>(
        &self,
        settings: impl IntoIterator<Item = &'s Setting>,
    ) -> Arc<[u8]> {
        self.rewrite(|root, top| {
            for Setting { target, path, value } in settings {
                let known = self.tunings.iter().find(|it| it.target == *target);
                let mut whole = known.map(|it| it.path.clone()).unwrap_or_else(|| {
                    let mut list = new_list_path(root, top, target);
                    list.pop();
                    list
                });
                // An older form has the item's poses in the target itself.
                let is_bare = known.is_some_and(|it| it.has_bare_poses) && path[0] == "transforms";
                whole.extend(path.iter().skip(is_bare.into()).map(|&it| it.to_owned()));
                match value {
                    Some(value) => set(follow(root, &whole), top.get_path(&whole), value),
                    None if top.get_path(&whole).is_some() => prune(root.as_object(), &whole),
                    None => {}
                }
            }
        })
    }
}

/// A number that rounds to the new one keeps its digits.
fn set<'a>(draft: &mut Draft<'a>, old: Option<Node<'a>>, value: &Value) {
    match (value, old) {
        (Value::Object(members), _) => {
            let object = draft.as_object();
            members.iter().for_each(|(name, it)| {
                set(object.member(name), old.and_then(|old| old.get(name)), it)
            });
            if old.is_none() {
                *draft = draft.clone().on_one_line();
            }
        }
        (Value::Number(new), Some(old))
            if read_number(old).is_some_and(|it| {
                tidy(it).as_f64() == new.as_f64()
                    || Some(it as f32) == new.as_f64().map(|it| it as f32)
            }) => {}
        (_, Some(old)) if old.to_value() == *value => {}
        (Value::Array(items), Some(old))
            if old.items().count() == items.len()
                && old.items().all(Node::is_object)
                && !items.is_empty() =>
        {
            for ((entry, old), item) in
                draft.as_list().entries.iter_mut().zip(old.items()).zip(items)
            {
                let is_gone = |name: &str| item.get(name).is_none();
                entry.value.as_object().entries.retain(|member| !is_gone(&member.name()));
                set(&mut entry.value, Some(old), item);
            }
        }
        (Value::Array(items), _) => {
            *draft = Draft::list(items.iter().map(|it| Draft::of_value(it).on_one_line()))
        }
        _ => *draft = Draft::of_value(value),
    }
}
