//! Finding the rules in a file. The game binds these files to typed fields, so one value of the
//! wrong shape drops the whole file.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::schema::{self, Shape};
use super::target::full_id;
use super::{
    CustomGroup, DEFAULT_LISTS, GROUP_LISTS, LIST, Rule, RuleFile, RuleList, Target, TargetTuning,
};
use crate::json::{Document, Grammar, Kind, Member, Node};
use crate::problem::{Code, Findings, Locator, Problem};

const MODEL_DATA_FIELDS: [&str; 3] = ["customModelData", "custom_model_data", "custommodeldata"];

impl RuleFile {
    pub(crate) fn read(bytes: Arc<[u8]>) -> Self {
        let mut file = Self { bytes, ..Self::default() };
        let document = match Document::parse(file.bytes(), Grammar::Lenient) {
            Ok(document) => document,
            Err(error) => {
                file.problems.push(Problem::of_syntax(&file.bytes, error));
                return file;
            }
        };
        file.problems = refusals(document.root()).into_problems(&mut Locator::new(&file.bytes));
        if file.problems.is_empty() {
            file.take_in(document.root());
            file.document = Some(Arc::new(document));
        }
        file
    }

    /// What the file would hold if nothing in it had the wrong shape, so that all can be checked.
    pub(crate) fn read_regardless(document: &Arc<Document>) -> Self {
        let (bytes, root) = (Arc::clone(document.bytes()), document.root());
        let problems = refusals(root).into_problems(&mut Locator::new(&bytes));
        let mut file =
            Self { bytes, document: Some(Arc::clone(document)), problems, ..Self::default() };
        file.take_in(root);
        file
    }

    fn take_in(&mut self, root: Node<'_>) {
        let group = |(name, node): (String, Node<'_>)| {
            let items = node.get("items").into_iter().flat_map(Node::items);
            CustomGroup { name, items: items.filter_map(trimmed_text).collect() }
        };
        self.groups = custom_groups(root).map(group).collect();
        let tags: HashMap<_, _> =
            self.groups.iter().rev().map(|it| (it.name.clone(), it.only_tag())).collect();
        for section in ["item", "itemSpecific"].into_iter().filter_map(|name| root.member(name)) {
            for member in section.value.written_members() {
                let name = member.name();
                let target = match tags.get(&*name) {
                    _ if section.name() != "item" => item(&name, member.value),
                    Some(Some(tag)) => tag.clone(),
                    _ => Target::Group(name.into_owned()),
                };
                self.list(member.value, &[section, member], LIST, target);
            }
        }
        self.tunings.push(TargetTuning::global(root));
        if let Some(hand) = root.member("emptyHand") {
            self.list(hand.value, &[hand], LIST, Target::Group(Target::EMPTY_HAND.to_owned()));
        }
        for name in DEFAULT_LISTS {
            self.list(root, &[], name, Target::Default);
        }
    }

    /// `way` is the members that lead to `owner`, and `name` is that of its list.
    fn list(&mut self, owner: Node<'_>, way: &[Member<'_>], name: &str, target: Target) {
        let setting = |names: &[&str]| names.iter().find_map(|name| text_field(owner, name));
        let pattern = setting(&["pattern_matching", "patternMatching"])
            .or_else(|| Some(target.name().strip_prefix("related:")?.to_owned()));
        self.patterns.extend(pattern.map(|pattern| (pattern, target.clone())));
        let kind = setting(&["kind"]).filter(|_| matches!(target, Target::Item(_)));
        self.kinds.extend(kind.map(|kind| (target.name().to_owned(), kind)));

        if target != Target::Default {
            let path = way.iter().map(|it| it.name().into_owned()).collect();
            self.tunings.push(TargetTuning::of_target(target.clone(), owner, path));
        }

        let Some(list) = owner.member(name).filter(|list| list.value.kind() == Kind::Array) else {
            return;
        };
        let rule = |(index, entry)| read_rule(entry, &target, (self.lists.len(), index));
        let rules = list.value.items().enumerate().filter_map(rule).collect();
        let (path, slots) =
            way.iter().chain([&list]).map(|it| (it.name().into_owned(), it.slot)).unzip();
        let label = way.get(1).map(|it| it.label.id());
        let items = list.value.items().map(Node::id).collect();
        self.first_lists.entry(target.clone()).or_insert(self.lists.len());
        self.lists.push(RuleList { path, slots, label, items, target, rules });
    }
}

impl CustomGroup {
    /// The target that it is the written form of, if it holds one tag and nothing else.
    pub(crate) fn only_tag(&self) -> Option<Target> {
        let [item] = &self.items[..] else { return None };
        item.strip_prefix('#').map(full_id).map(Target::Tag)
    }
}

fn read_rule(entry: Node<'_>, target: &Target, place: (usize, usize)) -> Option<Rule> {
    let Value::Object(fields) = entry.to_value() else { return None };
    let clip_fields = Shape::ENTRY.fields().filter(|(_, shape)| *shape == Shape::CLIP);
    let set = clip_fields.filter(|(name, _)| fields.contains_key(*name));
    Some(Rule {
        target: target.clone(),
        action: text_field(entry, "type")?,
        key: text_field(entry, "key"),
        clips: set
            .filter_map(|(name, _)| Some((name.to_owned(), text_field(entry, name)?)))
            .collect(),
        fields,
        place,
    })
}

/// The key of an item may end in any text after one of three signs, so that it can be listed twice.
pub(crate) fn id_in_key(key: &str) -> &str {
    key.split(['#', '|', '@']).next().unwrap_or_default().trim()
}

pub(super) fn item(key: &str, owner: Node<'_>) -> Target {
    let (id, renamed) = (full_id(id_in_key(key)), text_field(owner, "renamed"));
    let model_data = MODEL_DATA_FIELDS.iter().find_map(|name| text_field(owner, name));
    match (renamed, model_data) {
        (None, None) => Target::Item(id),
        (renamed, model_data) => Target::Variant { id, renamed, model_data },
    }
}

fn refusals(root: Node<'_>) -> Findings {
    let mut findings = Findings::default();
    if !root.is_object() {
        let message = format!("the file is {}, not an object", root.kind().describe());
        findings.report(Code::TopNotObject, root, message);
        return findings;
    }
    for field in schema::fields(root) {
        let Some(shape) = field.shape else { continue };
        if let Some(wanted) = shape.refuses(field.value) {
            let place = if field.owner.0.starts_with('[') { "an item of " } else { "" };
            let found = field.value.scalar_text().map(|text| format!("`{text}`"));
            let found = found.unwrap_or_else(|| field.value.kind().describe().to_owned());
            let message = format!("{place}`{}` has to be {wanted}, but is {found}", field.name());
            findings.report(Code::BadRuleShape, field.value, message);
        }
        let mut names = HashSet::new();
        for member in field.value.written_members().filter(|_| shape.is_map()) {
            if !names.insert(member.name()) {
                let message = format!("`{}` is in `{}` twice", member.name(), field.name());
                findings.report(Code::RepeatedTarget, member.label, message);
            }
        }
    }
    findings
}

/// Each group that a file defines, with its name.
pub(crate) fn custom_groups(root: Node<'_>) -> impl Iterator<Item = (String, Node<'_>)> {
    let groups =
        GROUP_LISTS.into_iter().filter_map(move |name| root.get(name)).flat_map(Node::items);
    groups.filter_map(|group| Some((text_field(group, "name")?, group)))
}

pub(super) fn text_field(object: Node<'_>, name: &str) -> Option<String> {
    trimmed_text(object.get(name)?)
}

pub(crate) fn trimmed_text(node: Node<'_>) -> Option<String> {
    Some(node.scalar_text()?.trim().to_owned()).filter(|text| !text.is_empty())
}
