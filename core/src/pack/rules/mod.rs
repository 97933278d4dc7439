//! Rule files, which say when a clip plays.
//!
//! Their schema grows with every release of the mod, so the text is the truth here: an edit makes
//! new text, and what Haymaker understands is read from that.

mod merge;
mod read;
mod target;
mod write;

use std::sync::Arc;

pub use target::{Target, TargetError};

use super::{Pack, PackPath};
use crate::clip::Side;
use crate::json::Document;
use crate::playback::ActionType;
use crate::problem::Problem;

const LIST: &str = "customAnimation";
const DEFAULT_LISTS: [&str; 2] = ["default_animations", "defaultAnimations"];
const GROUP_LISTS: [&str; 2] = ["customGroups", "custom_groups"];
/// The game takes the first of these that is set as an action's one clip.
const ONE_CLIP_FIELDS: [&str; 3] = ["animation", "name", "var_1"];

/// One `.json` file of rules.
#[derive(Clone, Debug)]
pub struct RuleFile {
    bytes: Arc<[u8]>,
    /// `None` if the game drops the file.
    document: Option<Arc<Document>>,
    lists: Vec<RuleList>,
    problems: Vec<Problem>,
}

/// The entries of one target.
#[derive(Clone, Debug)]
struct RuleList {
    /// The member names that lead from the top of the file to the list.
    path: Vec<String>,
    target: Target,
    /// Whether the target also asks for a display name or model data.
    is_narrowed: bool,
    rules: Vec<Rule>,
}

/// One entry: when this action happens with this target in hand, these clips play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// What is held.
    pub target: Target,
    /// Its `type`, as written.
    pub action: String,
    /// The keyboard key of a `triggerable` entry.
    pub key: Option<String>,
    /// Each field that names a clip, with that name.
    pub clips: Vec<(String, String)>,
    /// Its list among those of the file, and its index there.
    place: (usize, usize),
}

/// One mention of a clip in a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The rule's file.
    pub file: PackPath,
    /// The rule.
    pub rule: Rule,
    /// The field that names the clip.
    pub field: String,
}

impl RuleFile {
    pub(crate) fn empty() -> Self {
        Self::read(Arc::clone(Document::empty_object().bytes()))
    }

    pub(crate) fn bytes(&self) -> Arc<[u8]> {
        Arc::clone(&self.bytes)
    }

    /// Its entries; there are none if the game drops the file.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.lists.iter().flat_map(|list| &list.rules)
    }

    /// Why the game drops it, if it does.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn loads(&self) -> bool {
        self.document.is_some()
    }

    pub(crate) fn has_target(&self, target: &Target) -> bool {
        self.list_of(target).is_some()
    }

    fn list_of(&self, target: &Target) -> Option<&RuleList> {
        self.lists.iter().find(|list| list.target == *target && !list.is_narrowed)
    }

    /// The entry that plays for a target and an action: of two, the game keeps the last.
    pub(crate) fn rule_for(&self, target: &Target, action: &str) -> Option<&Rule> {
        let wanted = (ActionType::normalise(action), None);
        self.list_of(target)?.rules.iter().rfind(|rule| rule.identity() == wanted)
    }
}

impl Rule {
    /// What makes two entries of one target the same entry.
    fn identity(&self) -> (String, Option<String>) {
        identity(&self.action, self.key.as_deref())
    }
}

fn identity(action: &str, key: Option<&str>) -> (String, Option<String>) {
    (ActionType::normalise(action), key.map(ActionType::normalise))
}

/// Whether a rule that names `reference` can play the clip called `clip`.
pub(crate) fn can_play(reference: &str, clip: &str) -> bool {
    let is_copy = Side::split_name(clip).is_some_and(|(stem, _)| stem == reference);
    reference == clip || (is_copy && Side::split_name(reference).is_none())
}

impl Pack {
    /// Every mention in this pack's rules that can play the clip of this name.
    pub fn bindings(&self, clip: &str) -> Vec<Binding> {
        let files = self.rule_files().filter(|(path, _)| path.is_legal());
        let rules = files.flat_map(|(path, file)| file.rules().map(move |rule| (path, rule)));
        rules
            .flat_map(|(file, rule)| {
                let mentions = rule.clips.iter().filter(|(_, reference)| can_play(reference, clip));
                mentions.map(|(field, _)| Binding {
                    file: file.clone(),
                    rule: rule.clone(),
                    field: field.clone(),
                })
            })
            .collect()
    }

    /// The rule of this pack that plays for a target and an action, and its file.
    pub fn rule_for(&self, target: &Target, action: &str) -> Option<(&PackPath, &Rule)> {
        let mut files = self.rule_files().filter(|(path, _)| path.is_legal());
        files.find_map(|(path, file)| Some((path, file.rule_for(target, action)?)))
    }

    /// The names of the groups that its rule files define.
    pub fn custom_groups(&self) -> Vec<String> {
        self.rule_files.values().flat_map(RuleFile::group_names).collect()
    }
}
