//! A document as it should become: a tree whose untouched parts still point into the old text.

use std::borrow::Cow;
use std::collections::HashMap;

use super::document::{Kind, Member, Node};
use super::text;
use super::trivia::Slots;

#[derive(Clone, Debug)]
pub(crate) enum Draft<'a> {
    /// A value as it stands in some document.
    Kept(Node<'a>),
    /// The spelling of a new number, boolean or string.
    Literal(String),
    Container(Box<Container<'a>>),
}

/// An object or a list whose entries can be changed.
#[derive(Clone, Debug)]
pub(crate) struct Container<'a> {
    pub(super) kind: Kind,
    /// The text that it was opened from, which gives its layout and comments.
    pub(super) base: Option<Node<'a>>,
    pub(super) one_line: bool,
    pub(crate) entries: Vec<Entry<'a>>,
}

/// A member of an object, or an item of a list.
#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    /// Its place in the container's old text. The comments there follow it wherever it goes.
    pub(crate) slot: Option<usize>,
    pub(super) name: Option<Draft<'a>>,
    pub(crate) value: Draft<'a>,
}

impl<'a> Draft<'a> {
    pub(crate) fn text(text: &str) -> Self {
        Self::Literal(text::encode(text))
    }

    /// A number or a boolean. Callers hold only finite numbers.
    pub(crate) fn literal(value: impl std::fmt::Display) -> Self {
        Self::Literal(value.to_string())
    }

    pub(crate) fn object<'n>(members: impl IntoIterator<Item = (&'n str, Self)>) -> Self {
        let entries = members.into_iter().map(|(name, value)| Entry::member(name, value));
        Self::new_container(Kind::Object, entries.collect())
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::new_container(Kind::Array, items.into_iter().map(Entry::item).collect())
    }

    fn new_container(kind: Kind, entries: Vec<Entry<'a>>) -> Self {
        Self::Container(Box::new(Container { kind, base: None, one_line: false, entries }))
    }

    /// Asks for a new list or object to be written on one line.
    pub(crate) fn on_one_line(mut self) -> Self {
        if let Self::Container(container) = &mut self {
            container.one_line = true;
        }
        self
    }

    /// The value in the old text, if nothing in it has been opened for change.
    pub(crate) fn kept(&self) -> Option<Node<'a>> {
        match self {
            Self::Kept(node) => Some(*node),
            Self::Literal(_) | Self::Container(_) => None,
        }
    }

    /// Opens an object for change. Any other value is replaced by an empty one.
    pub(crate) fn as_object(&mut self) -> &mut Container<'a> {
        self.open(Kind::Object)
    }

    /// Opens a list for change. Any other value is replaced by an empty one.
    pub(crate) fn as_list(&mut self) -> &mut Container<'a> {
        self.open(Kind::Array)
    }

    fn open(&mut self, kind: Kind) -> &mut Container<'a> {
        match self {
            Self::Container(container) if container.kind == kind => {}
            Self::Kept(node) if node.kind() == kind => {
                *self = Self::Container(Box::new(Container::of(*node)));
            }
            _ => *self = Self::new_container(kind, Vec::new()),
        }
        match self {
            Self::Container(container) => container,
            Self::Kept(_) | Self::Literal(_) => unreachable!("it was made a container above"),
        }
    }
}

impl<'a> Container<'a> {
    pub(super) fn of(node: Node<'a>) -> Self {
        let items = node.items().enumerate().map(|(slot, item)| Entry {
            slot: Some(slot),
            name: None,
            value: Draft::Kept(item),
        });
        let entries = items.chain(node.written_members().map(Entry::kept)).collect();
        Self { kind: node.kind(), base: Some(node), one_line: false, entries }
    }

    /// The index of the member that the game would read under this name.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.name() == name)
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut Draft<'a>> {
        self.position(name).map(|index| &mut self.entries[index].value)
    }

    /// The value of a member, which is added last, as an empty object, if it is missing.
    pub(crate) fn member(&mut self, name: &str) -> &mut Draft<'a> {
        self.member_before(name, &[])
    }

    /// Like [`Self::member`], but a missing member goes in front of the first of `followers`.
    pub(crate) fn member_before(&mut self, name: &str, followers: &[&str]) -> &mut Draft<'a> {
        let index = self.position(name).unwrap_or_else(|| {
            let follows = |entry: &Entry<'_>| followers.contains(&entry.name().as_ref());
            let index = self.entries.iter().position(follows).unwrap_or(self.entries.len());
            self.entries.insert(index, Entry::member(name, Draft::object([])));
            index
        });
        &mut self.entries[index].value
    }

    /// Like [`Self::member`] for each of many names, with one search for them all.
    pub(crate) fn for_members<'n, T>(
        &mut self,
        members: impl IntoIterator<Item = (Cow<'n, str>, T)>,
        mut change: impl FnMut(&mut Draft<'a>, &str, T),
    ) {
        let names = self.entries.iter().map(|entry| entry.name().into_owned());
        let mut positions: HashMap<_, _> = names.zip(0..).collect();
        for (name, value) in members {
            let index = *positions.entry(name.to_string()).or_insert_with(|| {
                self.entries.push(Entry::member(&name, Draft::object([])));
                self.entries.len() - 1
            });
            change(&mut self.entries[index].value, &name, value);
        }
    }

    /// Removes every member of this name, as an earlier one would otherwise take its place.
    pub(crate) fn remove(&mut self, name: &str) {
        self.entries.retain(|entry| entry.name() != name);
    }

    pub(crate) fn has_comments(&self) -> bool {
        self.base.map(Slots::of).is_some_and(|slots| {
            let beside_entries = (0..slots.len()).flat_map(|slot| slots.comments_of(slot));
            slots.loose_comments().chain(beside_entries).next().is_some()
        })
    }

    pub(crate) fn push(&mut self, item: Draft<'a>) {
        self.entries.push(Entry::item(item));
    }
}

impl<'a> Entry<'a> {
    pub(crate) fn kept(member: Member<'a>) -> Self {
        let name = Some(Draft::Kept(member.label));
        Self { slot: Some(member.slot), name, value: Draft::Kept(member.value) }
    }

    pub(crate) fn member(name: &str, value: Draft<'a>) -> Self {
        Self { slot: None, name: Some(Draft::text(name)), value }
    }

    pub(crate) fn item(value: Draft<'a>) -> Self {
        Self { slot: None, name: None, value }
    }

    pub(crate) fn name(&self) -> Cow<'_, str> {
        match &self.name {
            Some(Draft::Kept(label)) => text::decode(label.source()),
            Some(Draft::Literal(quoted)) => text::decode(quoted.as_bytes()),
            Some(Draft::Container(_)) | None => Cow::Borrowed(""),
        }
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.name = Some(Draft::text(name));
    }
}
