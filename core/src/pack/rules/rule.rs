//! One entry of a rule file, and which clips it plays.

use serde_json::{Map, Value};

use super::schema::Schema;
use super::{ONE_CLIP_FIELDS, Target};
use crate::playback::{ActionType, ClipField};
use crate::spelling::folded;

/// One entry: when this action happens with this target in hand, these clips play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub target: Target,
    /// Its `type`, as written.
    pub action: String,
    /// The keyboard key of a `triggerable` entry.
    pub key: Option<String>,
    /// Each field that names a clip, with that name.
    pub clips: Vec<(String, String)>,
    /// Everything in it, known or not.
    pub fields: Map<String, Value>,
    pub(crate) place: Place,
}

/// An entry's list among those of the file, and its index there.
pub(crate) type Place = (usize, usize);

/// What makes two entries of one target the same entry: the type, and the key.
pub(crate) type Identity = (String, Option<String>);

pub(super) fn identity(action: &str, key: Option<&str>) -> Identity {
    (folded(action), key.map(folded_key))
}

pub(crate) fn folded_key(key: &str) -> String {
    folded(key).trim_start_matches("key.keyboard.").to_owned()
}

impl Rule {
    pub(crate) fn identity(&self) -> Identity {
        identity(&self.action, self.key.as_deref())
    }

    /// The value that these member names lead to, unless it is not set.
    pub fn value(&self, path: &[impl AsRef<str>]) -> Option<&Value> {
        let (first, rest) = path.split_first()?;
        let value = self.fields.get(first.as_ref())?;
        rest.iter()
            .try_fold(value, |value, name| value.get(name.as_ref()))
            .filter(|it| !it.is_null())
    }

    /// The names of its fields that make it play only sometimes.
    pub fn conditions(&self) -> impl Iterator<Item = &'static str> {
        let is_set =
            |name: &&str| self.value(&[name]).is_some_and(|it| *it != Value::Array(Vec::new()));
        Schema::get().conditions.iter().map(String::as_str).filter(is_set)
    }

    /// Its conditions, in a form that is the same for the same ones.
    pub(crate) fn condition_values(&self) -> Vec<(&'static str, String)> {
        let text = |name: &str| {
            let mut value = self.fields[name].clone();
            value.sort_all_objects();
            value.to_string()
        };
        self.conditions().map(|name| (name, text(name))).collect()
    }

    /// The field that names its one clip, and that name.
    pub fn one_clip(&self) -> Option<&(String, String)> {
        self.first_of(ONE_CLIP_FIELDS)
    }

    /// The spelling under which it has a field, and the clip that is named there.
    pub fn clip_in(&self, field: &ClipField) -> Option<&(String, String)> {
        self.first_of(std::iter::once(&field.name).chain(&field.aliases).map(String::as_str))
    }

    fn first_of<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Option<&(String, String)> {
        names.into_iter().find_map(|name| self.clips.iter().find(|(field, _)| field == name))
    }

    /// The names of the clips that it plays, in order: the hits of a combo, the phases, or just one.
    pub fn sequence(&self) -> Vec<&str> {
        let known = ActionType::named(&self.action);
        let fields = known.map_or(&[][..], |known| &known.fields);
        let stand_in = self.one_clip().filter(|_| known.is_some_and(|known| known.has_phases));
        let in_turn = fields.iter().filter(|field| !field.is_alternative);
        let mut clips: Vec<_> =
            in_turn.filter_map(|field| self.clip_in(field).or(stand_in)).collect();
        clips.dedup();
        if clips.is_empty() {
            clips.extend(self.one_clip());
        }
        // Nothing is known of the order in a rare or a new type.
        if clips.is_empty() && known.is_none_or(|known| known.is_rare) {
            clips.extend(&self.clips);
        }
        clips.into_iter().map(|(_, name)| name.as_str()).collect()
    }

    /// Whether it is an entry for eating or drinking that the game passes over for want of a phase.
    pub(crate) fn lacks_a_phase(&self) -> bool {
        let known = ActionType::named(&self.action).filter(|known| known.needs_all_phases);
        self.one_clip().is_none()
            && known.is_some_and(|known| known.fields.iter().any(|it| self.clip_in(it).is_none()))
    }
}
