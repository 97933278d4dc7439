//! Turns a draft into text, copying the old text wherever the draft still points to it.

use super::document::{Document, Kind, Node};
use super::draft::{Container, Draft, Entry};
use super::style::Style;
use super::trivia::{self, Slots};

impl Document {
    /// This document's text with `root` in place of its root value.
    pub(crate) fn print(&self, root: &Draft<'_>) -> Vec<u8> {
        let (bytes, range) = (self.bytes(), self.root().range());
        let style = Style::of(self);
        let one_line = style.indent.is_none();
        let out = Vec::with_capacity(bytes.len());
        let mut printer = Printer { document: self, style, out, in_line_comment: false };
        printer.push(&bytes[..range.start]);
        printer.value(root, one_line);
        printer.push(&bytes[range.end..]);
        printer.out
    }
}

struct Printer<'a> {
    document: &'a Document,
    style: Style<'a>,
    out: Vec<u8>,
    in_line_comment: bool,
}

impl Printer<'_> {
    fn is_ours(&self, node: Node<'_>) -> bool {
        std::ptr::eq(node.document(), self.document)
    }

    /// `one_line` says that the value stands inside something written on one line.
    fn value(&mut self, draft: &Draft<'_>, one_line: bool) {
        match draft {
            Draft::Literal(spelling) => self.push(spelling.as_bytes()),
            Draft::Kept(node) if self.is_ours(*node) => self.push(node.source()),
            Draft::Kept(node) => match node.kind() {
                Kind::Array | Kind::Object => self.container(&Container::of(*node), one_line),
                _ => self.push(node.source()),
            },
            Draft::Container(container) => self.container(container, one_line),
        }
    }

    fn container(&mut self, container: &Container<'_>, one_line: bool) {
        let is_object = container.kind == Kind::Object;
        self.push(if is_object { b"{" } else { b"[" });
        let slots = container.base.map(Slots::of);
        let is_ours = container.base.is_some_and(|base| self.is_ours(base));
        match &slots {
            Some(slots) if is_ours && (slots.len() == 0) == container.entries.is_empty() => {
                self.entries_in_place(&container.entries, slots);
            }
            _ => {
                let was_one_line = |slots: &Slots<'_>| slots.len() > 0 && slots.is_on_one_line();
                let one_line =
                    one_line || container.one_line || slots.as_ref().is_some_and(was_one_line);
                self.entries_afresh(&container.entries, slots.as_ref(), one_line);
            }
        }
        self.push(if is_object { b"}" } else { b"]" });
    }

    /// Writes entries into the layout that the container already has.
    fn entries_in_place(&mut self, entries: &[Entry<'_>], slots: &Slots<'_>) {
        let mut removed = removed_slots(entries, slots).into_iter().peekable();
        let one_line = slots.is_on_one_line();
        self.trivia(slots.gap_before(0).trail);
        let mut neighbour = 0;
        for (position, entry) in entries.iter().enumerate() {
            neighbour = entry.slot.unwrap_or(neighbour);
            while let Some(slot) = removed.next_if(|&slot| slot < neighbour) {
                self.comments_of_removed(slots, slot);
            }
            let own_lead = entry.slot.map(|slot| slots.gap_before(slot).lead).filter(|lead| {
                (position == 0) == (neighbour == 0) || trivia::comments(lead).next().is_some()
            });
            let lead = own_lead.unwrap_or_else(|| self.plain_lead(slots, neighbour, position == 0));
            self.trivia(lead);
            self.entry(entry, entry.slot.and_then(|slot| slots.colon(slot)), one_line);

            let after = entry.slot.map(|slot| slots.gap_before(slot + 1));
            self.trivia(after.map_or(b"", |gap| gap.before_separator));
            if position + 1 < entries.len() {
                let separator = after.map(|gap| gap.separator).filter(|text| !text.is_empty());
                self.push(separator.unwrap_or(b","));
            }
            self.trivia(after.map_or(b"", |gap| gap.trail));
        }
        for slot in removed {
            self.comments_of_removed(slots, slot);
        }
        self.trivia(slots.gap_before(slots.len()).lead);
    }

    /// The space that goes before an entry near `slot`, without anybody's comments.
    fn plain_lead<'s>(&self, slots: &Slots<'s>, slot: usize, is_first: bool) -> &'s [u8] {
        let model = if is_first { 0 } else { slot.max(1).min(slots.len() - 1) };
        let lead = slots.gap_before(model).lead;
        match trivia::last_line_start(lead) {
            Some(line_start) => line_start,
            None if model == 0 && !is_first => self.style.after_comma,
            None => trivia::indent(lead),
        }
    }

    /// A comment outlives the entry that it stood by: it may be about its neighbours too.
    fn comments_of_removed(&mut self, slots: &Slots<'_>, slot: usize) {
        for comment in slots.comments_of(slot) {
            self.trivia(self.plain_lead(slots, slot, false));
            self.trivia(comment);
        }
    }

    /// Lays entries out in this file's style: they are new, or come from another file.
    fn entries_afresh(&mut self, entries: &[Entry<'_>], old: Option<&Slots<'_>>, one_line: bool) {
        let (lead, closing) = match self.style.indent.filter(|_| !one_line) {
            Some(step) => {
                let closing = [self.style.line_break, self.current_indent()].concat();
                ([&closing, step].concat(), closing)
            }
            None => (self.style.after_comma.to_vec(), Vec::new()),
        };
        let start = self.out.len();
        let begin_entry = |printer: &mut Self| {
            if !closing.is_empty() || printer.out.len() > start {
                printer.push(&lead);
            }
        };
        for (position, entry) in entries.iter().enumerate() {
            let comments = old.zip(entry.slot).map(|(slots, slot)| slots.comments_of(slot));
            for comment in comments.into_iter().flatten() {
                begin_entry(self);
                self.trivia(comment);
            }
            begin_entry(self);
            self.entry(entry, None, closing.is_empty());
            if position + 1 < entries.len() {
                self.push(b",");
            }
        }
        if let Some(slots) = old {
            let removed = removed_slots(entries, slots).into_iter();
            let orphans = removed.flat_map(|slot| slots.comments_of(slot));
            for comment in orphans.chain(slots.loose_comments()) {
                begin_entry(self);
                self.trivia(comment);
            }
        }
        if self.out.len() > start {
            self.push(&closing);
        }
    }

    fn entry(&mut self, entry: &Entry<'_>, colon: Option<&[u8]>, one_line: bool) {
        if let Some(name) = &entry.name {
            self.value(name, one_line);
            self.push(colon.unwrap_or(self.style.colon));
        }
        self.value(&entry.value, one_line);
    }

    fn current_indent(&self) -> &[u8] {
        let line = self.out.rsplit(|&byte| byte == b'\n').next();
        trivia::indent(line.unwrap_or_default())
    }

    fn trivia(&mut self, trivia: &[u8]) {
        self.push(trivia);
        self.in_line_comment |= trivia::ends_in_line_comment(trivia);
    }

    fn push(&mut self, bytes: &[u8]) {
        let Some(&first) = bytes.first() else { return };
        // Entries change places, and none may end up behind a `//`.
        if std::mem::take(&mut self.in_line_comment) && !trivia::is_line_break(first) {
            self.out.extend_from_slice(self.style.line_break);
        }
        self.out.extend_from_slice(bytes);
    }
}

fn removed_slots(entries: &[Entry<'_>], slots: &Slots<'_>) -> Vec<usize> {
    let mut is_used = vec![false; slots.len()];
    for slot in entries.iter().filter_map(|entry| entry.slot) {
        is_used[slot] = true;
    }
    (0..slots.len()).filter(|&slot| !is_used[slot]).collect()
}
