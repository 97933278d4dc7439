//! The spaces, commas and comments between values.

use std::ops::Range;

use super::document::Node;

pub(super) fn starts_comment(bytes: &[u8]) -> bool {
    matches!(bytes, [b'#', ..] | [b'/', b'/' | b'*', ..])
}

/// The length of the comment that `bytes` starts with, or `None` if it is never closed.
pub(super) fn comment_length(bytes: &[u8]) -> Option<usize> {
    match bytes.strip_prefix(b"/*") {
        Some(body) => body.windows(2).position(|pair| pair == b"*/").map(|end| end + 4),
        None => Some(bytes.iter().position(|&byte| is_line_break(byte)).unwrap_or(bytes.len())),
    }
}

pub(super) fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Splits trivia into whole comments and single other bytes.
fn pieces(trivia: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = trivia.get(at..).filter(|rest| !rest.is_empty())?;
        let length = if starts_comment(rest) { comment_length(rest)? } else { 1 };
        at += length;
        Some((at - length, &rest[..length]))
    })
}

pub(super) fn comments(trivia: &[u8]) -> impl Iterator<Item = &[u8]> {
    pieces(trivia).map(|(_, piece)| piece).filter(|piece| starts_comment(piece))
}

pub(super) fn is_only_comments(text: &[u8]) -> bool {
    let trivia = pieces(text).filter(|(_, it)| starts_comment(it) || it.trim_ascii().is_empty());
    trivia.map(|(_, piece)| piece.len()).sum::<usize>() == text.len()
}

/// Whether whatever follows this trivia on the same line would be commented out.
pub(super) fn ends_in_line_comment(trivia: &[u8]) -> bool {
    pieces(trivia).last().is_some_and(|(_, last)| starts_comment(last) && !last.starts_with(b"/*"))
}

/// The last line break of some trivia, with the indent after it.
pub(super) fn last_line_start(trivia: &[u8]) -> Option<&[u8]> {
    let (at, _) = pieces(trivia).filter(|(_, piece)| is_line_break(piece[0])).last()?;
    let start = if trivia[..=at].ends_with(b"\r\n") { at - 1 } else { at };
    Some(&trivia[start..=at + indent(&trivia[at + 1..]).len()])
}

pub(super) fn indent(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

/// What stands between two entries, or between an entry and a bracket.
#[derive(Clone, Copy)]
pub(super) struct Gap<'a> {
    pub(super) before_separator: &'a [u8],
    pub(super) separator: &'a [u8],
    /// The rest of the line, which belongs to the entry before.
    pub(super) trail: &'a [u8],
    /// The lines after that, which belong to the entry after.
    pub(super) lead: &'a [u8],
}

impl<'a> Gap<'a> {
    fn split(trivia: &'a [u8]) -> Self {
        let comma = pieces(trivia).find(|(_, piece)| matches!(piece, [b',' | b';']));
        let (start, end) = comma.map_or((0, 0), |(at, _)| (at, at + 1));
        let after = &trivia[end..];
        let line_end = pieces(after).find(|(_, piece)| is_line_break(piece[0]));
        let (trail, lead) = after.split_at(line_end.map_or(0, |(at, _)| at));
        Self { before_separator: &trivia[..start], separator: &trivia[start..end], trail, lead }
    }
}

/// Where the entries of a list or an object stand in its text.
pub(super) struct Slots<'a> {
    bytes: &'a [u8],
    inside: Range<usize>,
    entries: Vec<Range<usize>>,
    colons: Vec<Range<usize>>,
}

impl<'a> Slots<'a> {
    pub(super) fn of(container: Node<'a>) -> Self {
        let mut entries: Vec<_> = container.items().map(Node::range).collect();
        let mut colons = Vec::new();
        for member in container.written_members() {
            let (name, value) = (member.label.range(), member.value.range());
            entries.push(name.start..value.end);
            colons.push(name.end..value.start);
        }
        let whole = container.range();
        let inside = whole.start + 1..whole.end - 1;
        Self { bytes: container.document().bytes(), inside, entries, colons }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The gap before a slot; `len()` gives the one before the closing bracket.
    pub(super) fn gap_before(&self, slot: usize) -> Gap<'a> {
        let start = slot.checked_sub(1).map_or(self.inside.start, |last| self.entries[last].end);
        let end = self.entries.get(slot).map_or(self.inside.end, |entry| entry.start);
        Gap::split(&self.bytes[start..end])
    }

    /// What stands between a member's name and its value.
    pub(super) fn colon(&self, slot: usize) -> Option<&'a [u8]> {
        self.colons.get(slot).map(|range| &self.bytes[range.clone()])
    }

    /// The comments above a slot and beside it.
    pub(super) fn comments_of(&self, slot: usize) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let after = self.gap_before(slot + 1);
        let colon = self.colon(slot).unwrap_or_default();
        [self.gap_before(slot).lead, colon, after.before_separator, after.trail]
            .into_iter()
            .flat_map(comments)
    }

    /// The comments that belong to no entry: beside the opening bracket, and above the closing one.
    pub(super) fn loose_comments(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        comments(self.gap_before(0).trail).chain(comments(self.gap_before(self.len()).lead))
    }

    pub(super) fn is_on_one_line(&self) -> bool {
        (0..=self.len()).all(|slot| last_line_start(self.gap_before(slot).lead).is_none())
    }
}
