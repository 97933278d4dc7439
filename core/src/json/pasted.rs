//! What word processors, web pages and version control leave in a file.

use std::ops::Range;

use super::parser::{BYTE_ORDER_MARK, Fault, SyntaxError};
use super::trivia;

const CURLY_QUOTES: [&str; 6] = ["“", "”", "„", "‘", "’", "‟"];
const ODD_SPACES: [&str; 7] =
    ["\u{a0}", "\u{202f}", "\u{2007}", "\u{2009}", "\u{200b}", "\u{3000}", "\u{feff}"];

/// A character that looks like a quote or a space of JSON, and that the game takes for a letter.
#[derive(Clone, Debug)]
pub(crate) struct LookAlike {
    pub(crate) span: Range<usize>,
    pub(super) is_quote: bool,
}

impl LookAlike {
    pub(crate) fn describe(&self) -> &'static str {
        if self.is_quote {
            "this is a curly quote, which the game takes for a letter; write a straight one"
        } else {
            "this is a no-break or other special space, which the game takes for a letter"
        }
    }
}

fn length_of_any(text: &[u8], marks: &[&str]) -> Option<usize> {
    marks.iter().find(|mark| text.starts_with(mark.as_bytes())).map(|mark| mark.len())
}

/// Those outside text and comments, where they may well be meant.
pub(crate) fn look_alikes(text: &[u8]) -> Vec<LookAlike> {
    let mut at = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let (mut found, mut is_in_word) = (Vec::new(), false);
    if text[at..].is_ascii() {
        return found;
    }
    while let Some(&byte) = text.get(at) {
        let rest = &text[at..];
        let curly = length_of_any(rest, &CURLY_QUOTES).filter(|_| !is_in_word);
        if let Some(length) = length_of_any(rest, &ODD_SPACES) {
            found.push(LookAlike { span: at..at + length, is_quote: false });
            at += length;
        } else if let Some(length) = curly {
            found.push(LookAlike { span: at..at + length, is_quote: true });
            let ends =
                |&end: &usize| text[end] == b'"' || closes_curly_text(&text[end..]).is_some();
            at = (at + length..text.len()).find(ends).unwrap_or(text.len());
            let closing = closes_curly_text(&text[at..]);
            found.extend(closing.map(|length| LookAlike { span: at..at + length, is_quote: true }));
            at += closing.unwrap_or(1);
        } else if matches!(byte, b'"' | b'\'') && !is_in_word {
            at += 1;
            while text.get(at).is_some_and(|&next| next != byte) {
                at += if text[at] == b'\\' { 2 } else { 1 };
            }
            at += 1;
        } else if trivia::starts_comment(rest) {
            at += trivia::comment_length(rest).unwrap_or(rest.len()).max(1);
        } else {
            is_in_word = !byte.is_ascii_whitespace() && !b"{}[]:,;=".contains(&byte);
            at += 1;
        }
    }
    found
}

/// An apostrophe inside a word closes nothing.
fn closes_curly_text(text: &[u8]) -> Option<usize> {
    length_of_any(text, &CURLY_QUOTES)
        .filter(|&length| !text.get(length).is_some_and(u8::is_ascii_alphabetic))
}

/// The parser stumbles some way after these, so they are named in place of its error.
pub(super) fn true_cause(text: &[u8], error: SyntaxError) -> SyntaxError {
    let is_mark =
        |&at: &usize| text[at..].starts_with(b"<<<<<<< ") && (at == 0 || text[at - 1] == b'\n');
    if let Some(offset) = (0..text.len()).find(is_mark) {
        let message = "git has left the marks of a merge conflict here; keep one of the two versions, and delete the marks";
        return SyntaxError { offset, message: message.to_owned(), fault: Fault::Other };
    }
    let can_be_cause = !matches!(error.fault, Fault::Encoding | Fault::TooManyValues);
    let first = can_be_cause.then(|| look_alikes(text).into_iter().next()).flatten();
    match first.filter(|it| it.span.start <= error.offset) {
        Some(it) => SyntaxError {
            offset: it.span.start,
            message: it.describe().to_owned(),
            fault: Fault::Other,
        },
        None => error,
    }
}
