//! From a place in the text to the value there, and changes that are made at a place.

use std::ops::Range;
use std::sync::Arc;

use super::document::{Document, Member, Node};
use super::draft::Draft;

impl Document {
    /// The members whose text holds an offset, the outermost first.
    pub(crate) fn members_around(&self, offset: usize) -> Vec<Member<'_>> {
        let (mut node, mut members) = (self.root(), Vec::new());
        loop {
            let holds =
                |it: &Member<'_>| (it.label.range().start..it.value.range().end).contains(&offset);
            if let Some(member) = node.written_members().find(holds) {
                members.push(member);
                node = member.value;
            } else if let Some(item) = node.items().find(|item| item.range().contains(&offset)) {
                node = item;
            } else {
                return members;
            }
        }
    }

    /// The text after a change to one value, however deep that lies.
    pub(crate) fn with_changed<'a>(
        &'a self,
        node: Node<'a>,
        change: impl FnOnce(&mut Draft<'a>),
    ) -> Arc<[u8]> {
        let mut root = Draft::Kept(self.root());
        let (mut draft, start) = (&mut root, node.range().start);
        while let Some(outer) = draft.kept().filter(|outer| outer.id() != node.id()) {
            let holds = |inner: Node<'_>| inner.range().contains(&start);
            let (index, container) = if outer.is_object() {
                (outer.written_members().position(|it| holds(it.value)), draft.as_object())
            } else {
                (outer.items().position(holds), draft.as_list())
            };
            let Some(index) = index else { return Arc::clone(self.bytes()) };
            draft = &mut container.entries[index].value;
        }
        change(draft);
        self.print(&root).into()
    }

    /// The text with stretches of it replaced. One that overlaps an earlier one is left out.
    pub(crate) fn with_replaced(&self, mut changes: Vec<(Range<usize>, &str)>) -> Arc<[u8]> {
        changes.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (Vec::with_capacity(self.bytes().len()), 0);
        for (range, new) in changes {
            if let Some(kept) = self.bytes().get(copied..range.start) {
                text.extend_from_slice(kept);
                text.extend_from_slice(new.as_bytes());
                copied = range.end;
            }
        }
        text.extend_from_slice(&self.bytes()[copied..]);
        text.into()
    }
}
