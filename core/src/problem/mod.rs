//! What is wrong with a file, where, and what the game does about it.

mod code;

use std::fmt;
use std::ops::Range;

pub use code::{Code, Severity};

use crate::json::{Fault, Node, SyntaxError};

/// One thing that is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub code: Code,
    /// The line, from 1, in the file as it was opened.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    pub message: String,
    /// The bytes that are at fault; there are none if it is the file as a whole.
    pub span: Option<Range<usize>>,
}

impl Problem {
    /// A problem with a file as a whole.
    pub(crate) fn of_file(code: Code, message: impl Into<String>) -> Self {
        Self { code, line: 1, column: 1, message: message.into(), span: None }
    }

    pub(crate) fn of_syntax(bytes: &[u8], error: SyntaxError) -> Self {
        let code =
            if error.fault == Fault::TooManyValues { Code::OverLimit } else { Code::InvalidJson };
        Locator::new(bytes).problem(code, error.offset..error.offset, error.message)
    }

    /// Whether the game drops something because of it.
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, line, column, message, .. } = self;
        write!(formatter, "{line}:{column}: {message} [{}]", code.name())
    }
}

/// Gathers the problems that a reader meets.
#[derive(Default)]
pub(crate) struct Findings {
    found: Vec<(Range<usize>, Code, String)>,
    /// Whether the reader takes what Punchy! cannot read as full Molang, and so as no problem.
    pub(crate) allows_full_molang: bool,
    /// Whether the reader is at item clips, which may have any bones and more Molang.
    pub(crate) is_of_items: bool,
}

impl Findings {
    pub(crate) fn of_clips(is_of_items: bool) -> Self {
        Self { is_of_items, ..Self::default() }
    }
    pub(crate) fn report(&mut self, code: Code, at: Node<'_>, message: impl Into<String>) {
        self.found.push((at.range(), code, message.into()));
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.found.iter().any(|(_, code, _)| code.severity() == Severity::Error)
    }

    pub(crate) fn into_problems(mut self, locator: &mut Locator<'_>) -> Vec<Problem> {
        self.found.sort_by_key(|(span, code, _)| (span.start, *code));
        // A key's value is read once for each part that it plays.
        self.found.dedup();
        let locate = |(span, code, message)| locator.problem(code, span, message);
        self.found.into_iter().map(locate).collect()
    }
}

/// Turns offsets into lines and columns. Rising offsets cost one pass over the text in all.
pub(crate) struct Locator<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        let offset = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        Self { bytes, offset, line: 1, column: 1 }
    }

    pub(crate) fn problem(&mut self, code: Code, span: Range<usize>, message: String) -> Problem {
        let (line, column) = self.place(span.start);
        Problem { code, line, column, message, span: Some(span) }
    }

    fn place(&mut self, offset: usize) -> (usize, usize) {
        if offset < self.offset {
            *self = Self::new(self.bytes);
        }
        for at in self.offset..offset {
            match self.bytes[at] {
                b'\r' if self.bytes.get(at + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => (self.line, self.column) = (self.line + 1, 1),
                // The later bytes of a UTF-8 character.
                0x80..=0xBF => {}
                _ => self.column += 1,
            }
        }
        self.offset = self.offset.max(offset);
        (self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_characters_and_skip_the_byte_order_mark() {
        let text = "\u{feff}é!\r\nab?";
        let mut locator = Locator::new(text.as_bytes());
        assert_eq!(locator.place(text.find('?').unwrap()), (2, 3));
        assert_eq!(locator.place(text.find('!').unwrap()), (1, 2));
    }
}
