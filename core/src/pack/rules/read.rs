//! Finding the rules in a file. The game binds these files to typed fields, so one value of the
//! wrong shape drops the whole file.

use std::collections::HashSet;
use std::sync::Arc;

use super::target::full_id;
use super::{DEFAULT_LISTS, GROUP_LISTS, LIST, Rule, RuleFile, RuleList, Target};
use crate::json::{Document, Grammar, Kind, Node};
use crate::pack::FACTS;
use crate::problem::{Code, Findings, Locator, Problem};

const NARROWING_FIELDS: [&str; 4] =
    ["renamed", "customModelData", "custom_model_data", "custommodeldata"];

impl RuleFile {
    pub(crate) fn read(bytes: Arc<[u8]>) -> Self {
        let dropped = |bytes, problems| Self { bytes, document: None, lists: Vec::new(), problems };
        let document = match Document::parse(Arc::clone(&bytes), Grammar::Lenient) {
            Ok(document) => document,
            Err(error) => {
                return dropped(Arc::clone(&bytes), vec![Problem::of_syntax(&bytes, error)]);
            }
        };
        let mut reader =
            Reader { root: document.root(), lists: Vec::new(), findings: Findings::default() };
        reader.file();
        let Reader { lists, findings, .. } = reader;
        let problems = findings.into_problems(&mut Locator::new(&bytes));
        if !problems.is_empty() {
            return dropped(bytes, problems);
        }
        Self { bytes, document: Some(Arc::new(document)), lists, problems }
    }

    pub(super) fn group_names(&self) -> Vec<String> {
        let groups = self.document.iter().flat_map(|document| custom_groups(document.root()));
        groups.map(|(name, _)| name).collect()
    }
}

/// Each group that a file defines, with its name.
pub(super) fn custom_groups(root: Node<'_>) -> impl Iterator<Item = (String, Node<'_>)> {
    let groups =
        GROUP_LISTS.into_iter().filter_map(move |name| root.get(name)).flat_map(Node::items);
    groups.filter_map(|group| Some((text_field(group, "name")?, group)))
}

pub(super) fn text_field(object: Node<'_>, name: &str) -> Option<String> {
    let text = object.get(name)?.scalar_text()?;
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

struct Reader<'a> {
    root: Node<'a>,
    lists: Vec<RuleList>,
    findings: Findings,
}

impl<'a> Reader<'a> {
    fn file(&mut self) {
        let root = self.root;
        if !root.is_object() {
            let message = format!("the file is {}, not an object", root.kind().describe());
            return self.findings.report(Code::TopNotObject, root, message);
        }
        for name in GROUP_LISTS {
            for group in self.field(root, name, Kind::Array).into_iter().flat_map(Node::items) {
                self.shaped(group, "a custom group", Kind::Object);
                self.field(group, "items", Kind::Array);
            }
        }
        for section in ["item", "itemSpecific"] {
            self.section(section);
        }
        if let Some(hand) = self.field(root, "emptyHand", Kind::Object) {
            self.list(hand, &["emptyHand", LIST], &Target::Group(Target::EMPTY_HAND.to_owned()));
        }
        for name in DEFAULT_LISTS {
            self.list(root, &[name], &Target::Default);
        }
    }

    fn section(&mut self, section: &str) {
        // Gson also takes a list for a map.
        let Some(node) = self.root.get(section).filter(|node| node.kind() != Kind::Array) else {
            return;
        };
        self.shaped(node, &format!("`{section}`"), Kind::Object);
        let mut names = HashSet::new();
        for member in node.written_members() {
            let name = member.name();
            if !names.insert(name.clone()) {
                let message = format!("`{name}` is in `{section}` twice");
                self.findings.report(Code::RepeatedTarget, member.label, message);
            }
            self.shaped(member.value, &format!("`{name}`"), Kind::Object);
            let target =
                if section == "item" { self.group(&name) } else { Target::Item(full_id(&name)) };
            self.list(member.value, &[section, &name, LIST], &target);
        }
    }

    fn group(&self, name: &str) -> Target {
        let only_tag = |group: Node<'_>| match group.get("items")?.items().collect::<Vec<_>>()[..] {
            [item] => item.text()?.strip_prefix('#').map(full_id),
            _ => None,
        };
        let definition = custom_groups(self.root).find(|(defined, _)| defined == name);
        definition
            .and_then(|(_, group)| only_tag(group))
            .map_or_else(|| Target::Group(name.to_owned()), Target::Tag)
    }

    fn list(&mut self, owner: Node<'a>, path: &[&str], target: &Target) {
        let Some(list) = path.last().and_then(|name| self.field(owner, name, Kind::Array)) else {
            return;
        };
        let mut rules = Vec::new();
        for (index, entry) in list.items().enumerate() {
            self.shaped(entry, "a rule entry", Kind::Object);
            self.field(entry, "items", Kind::Array);
            self.field(entry, "blockState", Kind::Object);
            let mut text = |name: &str| {
                self.field(entry, name, Kind::Text).and_then(|_| text_field(entry, name))
            };
            let clips = FACTS
                .clip_fields
                .iter()
                .filter_map(|field| Some((field.clone(), text(field)?)))
                .collect();
            if let (Some(action), key) = (text("type"), text("key")) {
                let place = (self.lists.len(), index);
                rules.push(Rule { target: target.clone(), action, key, clips, place });
            }
        }
        self.lists.push(RuleList {
            path: path.iter().map(|&name| name.to_owned()).collect(),
            target: target.clone(),
            is_narrowed: NARROWING_FIELDS.iter().any(|name| owner.get(name).is_some()),
            rules,
        });
    }

    fn field(&mut self, object: Node<'a>, name: &str, wanted: Kind) -> Option<Node<'a>> {
        object.get(name).filter(|&value| self.shaped(value, &format!("`{name}`"), wanted))
    }

    /// `null` means "not set" anywhere, and a number or a boolean passes for text.
    fn shaped(&mut self, value: Node<'_>, subject: &str, wanted: Kind) -> bool {
        let fits =
            value.kind() == wanted || (wanted == Kind::Text && value.scalar_text().is_some());
        if !fits && value.kind() != Kind::Null {
            let message =
                format!("{subject} is {}, not {}", value.kind().describe(), wanted.describe());
            self.findings.report(Code::BadRuleShape, value, message);
        }
        fits
    }
}
