//! A parsed file, and views of the values in it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use super::parser::{self, Grammar, SyntaxError};
use super::text;

/// JSON text with the place of every value in it.
///
/// It holds bytes, not a string: the game loads a file with stray Latin-1 in it, and saving must
/// give those bytes back.
#[derive(Debug)]
pub(crate) struct Document {
    bytes: Arc<[u8]>,
    spans: Vec<Span>,
}

/// One value or member name. Spans are stored in the order of the text, children after their
/// parent, which costs far less than a tree for a file with a million values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) kind: Kind,
    pub(super) start: u32,
    pub(super) end: u32,
    /// The index of the first span that is not inside this one.
    pub(super) next: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Null,
    Bool,
    Number,
    /// Quoted text, or a bare word.
    Text,
    Array,
    Object,
}

impl Kind {
    /// The kind as an animator would say it, for messages.
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Array => "a list",
            Self::Object => "an object",
        }
    }
}

/// Names a value of a document without borrowing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

/// A value in a document.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    document: &'a Document,
    index: u32,
}

/// A name and its value in an object.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member<'a> {
    /// Its position among everything written in the object.
    pub(crate) slot: usize,
    pub(crate) label: Node<'a>,
    pub(crate) value: Node<'a>,
}

impl<'a> Member<'a> {
    pub(crate) fn name(&self) -> Cow<'a, str> {
        text::decode(self.label.source())
    }
}

impl Document {
    pub(crate) fn parse(bytes: Arc<[u8]>, grammar: Grammar) -> Result<Self, SyntaxError> {
        let spans = parser::parse(&bytes, grammar)?;
        Ok(Self { bytes, spans })
    }

    /// `{}` and a line break, to start a new file from.
    pub(crate) fn empty_object() -> Self {
        let span = Span { kind: Kind::Object, start: 0, end: 2, next: 1 };
        Self { bytes: Arc::from(&b"{}\n"[..]), spans: vec![span] }
    }

    pub(crate) fn bytes(&self) -> &Arc<[u8]> {
        &self.bytes
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.node(NodeId(0))
    }

    pub(crate) fn node(&self, id: NodeId) -> Node<'_> {
        Node { document: self, index: id.0 }
    }

    /// The value or the member's name that starts at an offset.
    pub(crate) fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        let index = self.spans.binary_search_by_key(&offset, |span| span.start as usize).ok()?;
        Some(self.node(NodeId(index as u32)))
    }

    /// The list or the object that holds a value or a name.
    pub(crate) fn parent_of(&self, node: Node<'_>) -> Option<Node<'_>> {
        let index =
            self.spans[..node.index as usize].iter().rposition(|it| it.next > node.index)?;
        Some(self.node(NodeId(index as u32)))
    }

    /// Every value and name, in the order of the text.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.spans.len() as u32).map(|index| self.node(NodeId(index)))
    }
}

impl<'a> Node<'a> {
    fn span(self) -> Span {
        self.document.spans[self.index as usize]
    }

    pub(super) fn document(self) -> &'a Document {
        self.document
    }

    pub(crate) fn id(self) -> NodeId {
        NodeId(self.index)
    }

    pub(crate) fn kind(self) -> Kind {
        self.span().kind
    }

    pub(crate) fn is_object(self) -> bool {
        self.kind() == Kind::Object
    }

    pub(crate) fn range(self) -> Range<usize> {
        let span = self.span();
        span.start as usize..span.end as usize
    }

    /// How many values and names it has at any depth, with itself.
    pub(crate) fn size(self) -> usize {
        (self.span().next - self.index) as usize
    }

    /// The value exactly as the file spells it.
    pub(crate) fn source(self) -> &'a [u8] {
        &self.document.bytes[self.range()]
    }

    pub(crate) fn text(self) -> Option<Cow<'a, str>> {
        (self.kind() == Kind::Text).then(|| text::decode(self.source()))
    }

    /// Text, a number or a boolean as text, which is how the game reads a field that wants text.
    pub(crate) fn scalar_text(self) -> Option<Cow<'a, str>> {
        matches!(self.kind(), Kind::Text | Kind::Number | Kind::Bool)
            .then(|| text::decode(self.source()))
    }

    /// The number, which is infinite if it is too large for the game's floats.
    pub(crate) fn number(self) -> Option<f32> {
        if self.kind() != Kind::Number {
            return None;
        }
        str::from_utf8(self.source()).ok()?.parse().ok()
    }

    fn children(self) -> impl Iterator<Item = Node<'a>> {
        let end = self.span().next;
        let at = move |index| (index < end).then_some(Node { document: self.document, index });
        std::iter::successors(at(self.index + 1), move |child| at(child.span().next))
    }

    /// The items of a list; nothing for any other value.
    pub(crate) fn items(self) -> impl Iterator<Item = Node<'a>> {
        self.children().take(if self.kind() == Kind::Array { usize::MAX } else { 0 })
    }

    /// Every member that is written, repeated names included; nothing unless this is an object.
    pub(crate) fn written_members(self) -> impl Iterator<Item = Member<'a>> {
        let mut children = self.children();
        let slots = if self.is_object() { 0..usize::MAX } else { 0..0 };
        slots.map_while(move |slot| {
            Some(Member { slot, label: children.next()?, value: children.next()? })
        })
    }

    /// The members that the game sees: a repeated name has its first place and its last value.
    pub(crate) fn members(self) -> Vec<Member<'a>> {
        let mut places = HashMap::new();
        let mut members = Vec::new();
        for member in self.written_members() {
            match places.entry(member.name()) {
                Entry::Occupied(place) => members[*place.get()] = member,
                Entry::Vacant(place) => {
                    place.insert(members.len());
                    members.push(member);
                }
            }
        }
        members
    }

    /// The member that the game reads under a name.
    pub(crate) fn member(self, name: &str) -> Option<Member<'a>> {
        self.written_members().filter(|member| member.name() == name).last()
    }

    pub(crate) fn get(self, name: &str) -> Option<Node<'a>> {
        self.member(name).map(|member| member.value)
    }

    /// The value that these member names lead to.
    pub(crate) fn get_path(self, path: &[impl AsRef<str>]) -> Option<Self> {
        path.iter().try_fold(self, |node, name| node.get(name.as_ref()))
    }

    /// This value if it is text, or else all the text inside it at any depth, in order.
    pub(crate) fn texts(self) -> Vec<Node<'a>> {
        match self.kind() {
            Kind::Text => vec![self],
            Kind::Array => self.items().flat_map(Node::texts).collect(),
            Kind::Object => self.members().iter().flat_map(|member| member.value.texts()).collect(),
            Kind::Null | Kind::Bool | Kind::Number => Vec::new(),
        }
    }

    /// Whether two values mean the same, however they are laid out.
    pub(crate) fn means_same(self, other: Node<'_>) -> bool {
        match (self.kind(), other.kind()) {
            (Kind::Array, Kind::Array) => {
                self.items().count() == other.items().count()
                    && self.items().zip(other.items()).all(|(a, b)| a.means_same(b))
            }
            (Kind::Object, Kind::Object) => {
                let (ours, theirs) = (self.members(), other.members());
                ours.len() == theirs.len()
                    && ours
                        .iter()
                        .zip(&theirs)
                        .all(|(a, b)| a.name() == b.name() && a.value.means_same(b.value))
            }
            (ours, theirs) => ours == theirs && self.scalar_text() == other.scalar_text(),
        }
    }
}
