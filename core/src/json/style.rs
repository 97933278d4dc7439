//! How a file lays out its text, so that new text can look the same.

use super::document::Document;
use super::trivia::{self, Slots};

pub(super) struct Style<'a> {
    pub(super) line_break: &'static [u8],
    /// One level of indent, or `None` for a file that is all on one line.
    pub(super) indent: Option<&'a [u8]>,
    pub(super) colon: &'static [u8],
    pub(super) after_comma: &'static [u8],
}

impl<'a> Style<'a> {
    pub(super) fn of(document: &'a Document) -> Self {
        let bytes = document.bytes();
        let line_break: &[u8] = match bytes.iter().position(|&byte| trivia::is_line_break(byte)) {
            Some(at) if bytes[at..].starts_with(b"\r\n") => b"\r\n",
            _ => b"\n",
        };
        let root = document.root();
        let Some(colon) = root.is_object().then(|| Slots::of(root).colon(0)).flatten() else {
            return Self { line_break, indent: Some(b"  "), colon: b": ", after_comma: b" " };
        };
        let mut indents = root.source().split(|&byte| byte == b'\n').skip(1).map(trivia::indent);
        let first = indents.next();
        let indent = first.into_iter().chain(indents).find(|indent| !indent.is_empty()).or(first);
        if colon == b":" && indent.is_none() {
            return Self { line_break, indent, colon: b":", after_comma: b"" };
        }
        Self { line_break, indent, colon: b": ", after_comma: b" " }
    }
}
