//! Rule files, which say when a clip plays.
//!
//! Their schema grows with every release of the mod, so the text is the truth here: an edit makes
//! new text, and what Haymaker understands is read from that.

mod merge;
pub(crate) mod read;
mod reshape;
mod rule;
pub(crate) mod schema;
mod setting;
mod target;
mod tuning;
mod write;

use std::collections::HashMap;
use std::sync::Arc;

pub use rule::Rule;
pub use schema::{OptionKind, RuleOption};
pub use setting::Setting;
pub use target::{Target, TargetError};
pub use tuning::Physics;

pub(crate) use rule::{Identity, Place, folded_key};
pub(crate) use target::{checked_id, full_id, full_name};
pub(crate) use tuning::{TargetTuning, pose_field, side_name};

use super::{Pack, PackPath};
use crate::json::{Document, Node, NodeId};
use crate::playback::{ActionType, IDLE, Movement};
use crate::problem::{Code, Locator, Problem};
use crate::skeleton::Side;

const LIST: &str = "customAnimation";
const DEFAULT_LISTS: [&str; 2] = ["default_animations", "defaultAnimations"];
const GROUP_LISTS: [&str; 2] = ["customGroups", "custom_groups"];
/// The game takes the first of these that is set as an action's one clip.
const ONE_CLIP_FIELDS: [&str; 3] = ["animation", "name", "var_1"];

/// One `.json` file of rules.
#[derive(Clone, Debug, Default)]
pub struct RuleFile {
    bytes: Arc<[u8]>,
    /// `None` if the game drops the file.
    document: Option<Arc<Document>>,
    pub(crate) lists: Vec<RuleList>,
    /// The first of the lists that is for each target.
    first_lists: HashMap<Target, usize>,
    pub(crate) groups: Vec<CustomGroup>,
    /// Each item that is to be treated as a member of a group, and that group.
    pub(crate) kinds: Vec<(String, String)>,
    /// Each part of a name that selects a target.
    pub(crate) patterns: Vec<(String, Target)>,
    pub(crate) tunings: Vec<TargetTuning>,
    problems: Vec<Problem>,
}

/// The entries of one target.
#[derive(Clone, Debug)]
pub(crate) struct RuleList {
    /// The member names that lead from the top of the file to the list.
    pub(crate) path: Vec<String>,
    /// Where each of those members stands in its object.
    slots: Vec<usize>,
    /// The name of the target, unless the list has a place of its own.
    pub(crate) label: Option<NodeId>,
    /// Every item of the list, be it an entry or not.
    pub(crate) items: Vec<NodeId>,
    pub(crate) target: Target,
    pub(crate) rules: Vec<Rule>,
}

/// A group of items that a rule file defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomGroup {
    /// The key under which rules know it.
    pub name: String,
    /// Ids and `#tags`, as written.
    pub items: Vec<String>,
}

/// One mention of a clip in a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub file: PackPath,
    pub rule: Rule,
    /// The field that names the clip.
    pub field: String,
    /// Whether it is one of a target's idle, walk and sprint, which share a clock.
    pub is_movement: bool,
}

impl Binding {
    /// The action that decides the clip's speed.
    pub fn timed_as(&self) -> &str {
        let is_idle = self.is_movement && ActionType::family_of(&self.rule.action) == IDLE;
        if is_idle { Movement::STANDING } else { &self.rule.action }
    }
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

    /// The bytes of one of its entries.
    pub fn span_of(&self, rule: &Rule) -> Option<std::ops::Range<usize>> {
        self.node_of(rule).map(Node::range)
    }

    pub(crate) fn node_of(&self, rule: &Rule) -> Option<Node<'_>> {
        let (list, index) = rule.place;
        self.node(*self.lists.get(list)?.items.get(index)?)
    }

    pub(crate) fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.document.as_ref().map(|document| document.node(id))
    }

    pub(crate) fn rule_at(&self, place: Place) -> Option<&Rule> {
        let rules = &self.lists.get(place.0)?.rules;
        rules.get(rules.binary_search_by_key(&place, |rule| rule.place).ok()?)
    }

    /// What it has for a target at the end of some member names.
    pub(crate) fn setting(&self, tuning: &TargetTuning, path: &[&str]) -> Option<Node<'_>> {
        let is_bare = tuning.has_bare_poses && path.first() == Some(&"transforms");
        self.node(tuning.owner)?.get_path(&path[is_bare.into()..])
    }

    /// From 1.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        Locator::new(&self.bytes).problem(Code::InvalidJson, offset..offset, String::new()).line
    }

    pub(crate) fn root(&self) -> Option<Node<'_>> {
        self.document.as_ref().map(|document| document.root())
    }

    pub(crate) fn loads(&self) -> bool {
        self.document.is_some()
    }

    pub(crate) fn has_target(&self, target: &Target) -> bool {
        self.list_of(target).is_some()
    }

    fn list_of(&self, target: &Target) -> Option<&RuleList> {
        self.lists.get(*self.first_lists.get(target)?)
    }

    /// The entry that plays for a target and an action: of two, the game keeps the last.
    pub(crate) fn rule_for(&self, target: &Target, action: &str) -> Option<&Rule> {
        let wanted = rule::identity(action, None);
        self.list_of(target)?.rules.iter().rfind(|rule| rule.identity() == wanted)
    }
}

/// Whether a rule that names `reference` can play the clip called `clip`.
pub(crate) fn can_play(reference: &str, clip: &str) -> bool {
    let is_copy = Side::split_name(clip).is_some_and(|(stem, _)| stem == reference);
    reference == clip || (is_copy && Side::split_name(reference).is_none())
}

impl Pack {
    /// The rule of this pack that plays for a target and an action, and its file.
    pub fn rule_for(&self, target: &Target, action: &str) -> Option<(&PackPath, &Rule)> {
        let mut files = self.rule_files().filter(|(path, _)| self.is_read_by_game(path));
        files.find_map(|(path, file)| Some((path, file.rule_for(target, action)?)))
    }

    /// The names of the groups that its rule files define.
    pub fn custom_groups(&self) -> Vec<String> {
        self.rule_files.values().flat_map(|file| &file.groups).map(|it| it.name.clone()).collect()
    }
}
