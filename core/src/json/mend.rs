//! Repairs for the slips of syntax that can be meant in only one way.

use std::ops::Range;
use std::sync::Arc;

use super::document::Document;
use super::parser::{Fault, Grammar, SyntaxError};
use super::trivia;

/// Each repair parses the file again.
const MAX_REPAIRS: usize = 200;

/// A file that parses, made from one that does not.
#[derive(Debug)]
pub(crate) struct Mended {
    pub(crate) document: Arc<Document>,
    /// What was done, each kind once.
    pub(crate) labels: Vec<&'static str>,
    /// Each replaced stretch and its new length, in the order in which they were made.
    shifts: Vec<(Range<usize>, usize)>,
}

impl Mended {
    /// `None` unless the repairs leave no error at all, which also rules out a wrong guess at one.
    pub(crate) fn of(bytes: &[u8], grammar: Grammar) -> Option<Self> {
        let (mut text, mut labels, mut shifts) = (Arc::<[u8]>::from(bytes), Vec::new(), Vec::new());
        for _ in 0..MAX_REPAIRS {
            let error = match Document::parse(Arc::clone(&text), grammar) {
                Ok(document) => return Some(Self { document: Arc::new(document), labels, shifts }),
                Err(error) => error,
            };
            let (label, range, new) = repair(&text, &error)?;
            text = [&text[..range.start], &new, &text[range.end..]].concat().into();
            labels.extend(Some(label).filter(|label| !labels.contains(label)));
            shifts.push((range, new.len()));
        }
        None
    }

    /// Where a place of the mended text is in the file as it was written.
    pub(crate) fn offset_as_written(&self, offset: usize) -> usize {
        self.shifts.iter().rev().fold(offset, |offset, (old, length)| {
            match offset.checked_sub(old.start + length) {
                Some(behind) => old.end + behind,
                None => offset.min(old.start),
            }
        })
    }
}

fn repair(text: &[u8], error: &SyntaxError) -> Option<(&'static str, Range<usize>, Vec<u8>)> {
    let at = error.offset;
    match error.fault {
        Fault::Utf16 => Some(("save it as UTF-8", 0..text.len(), from_utf16(text)?)),
        Fault::SpareComma(comma) => Some(("remove the spare comma", comma..comma + 1, Vec::new())),
        Fault::NoSeparator { after } if after == at && text.get(at) == Some(&b':') => {
            let is_id = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.:/".contains(byte);
            let start = at - text[..at].iter().rev().take_while(is_id).count();
            let end = at + text[at..].iter().take_while(is_id).count();
            let quoted = [b"\"", &text[start..end], b"\""].concat();
            (start < at).then_some(("put the id in quotes", start..end, quoted))
        }
        Fault::NoSeparator { after } => lacks_only_a_comma(text, after, at)
            .then(|| ("add the missing comma", after..after, b",".to_vec())),
        Fault::TextAfterEnd { end } => {
            let tail = text[end..].trim_ascii_end();
            let line_break: &[u8] = if text.contains(&b'\r') { b"\r\n" } else { b"\n" };
            let moved = [tail, line_break, &text[end - 1..end]].concat();
            let label = "move the comment in front of the last bracket";
            trivia::is_only_comments(tail).then_some((label, end - 1..end + tail.len(), moved))
        }
        Fault::Liberty(_) | Fault::TooManyValues | Fault::Other => None,
    }
}

/// Rules out a stray quote, a name with a space, and a number such as `1 000`.
fn lacks_only_a_comma(text: &[u8], after: usize, next: usize) -> bool {
    let ends_word = !b"\"']}".contains(&text[after - 1]);
    match text.get(next) {
        Some(b'{' | b'[') => true,
        Some(b'"' | b'\'') => after < next || !ends_word,
        Some(b'0'..=b'9' | b'-') if after < next => !ends_word || is_in_list_of_three(text, next),
        _ => false,
    }
}

fn is_in_list_of_three(text: &[u8], at: usize) -> bool {
    let start = text[..at].iter().rposition(|&byte| byte == b'[').map_or(0, |open| open + 1);
    let list = text[start..].split(|&byte| byte == b']').next().unwrap_or_default();
    let words = list.split(|byte| *byte == b',' || byte.is_ascii_whitespace());
    words.filter(|word| !word.is_empty()).count() == 3
}

fn from_utf16(text: &[u8]) -> Option<Vec<u8>> {
    let (pairs, []) = text.as_chunks::<2>() else { return None };
    let is_big_endian = matches!(text, [0xFE, 0xFF, ..] | [0, ..]);
    let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let decoded = String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok()?;
    Some(decoded.trim_start_matches('\u{feff}').into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(text: &[u8]) -> Option<String> {
        let mended = Mended::of(text, Grammar::Lenient)?;
        String::from_utf8(mended.document.bytes().to_vec()).ok()
    }

    #[test]
    fn slips_with_one_meaning_are_mended() {
        for (broken, whole) in [
            ("{\"a\": 1 // one\n \"b\": [1 2 -3]}", "{\"a\": 1, // one\n \"b\": [1, 2, -3]}"),
            (r#"{"a": [{} {}], "b": {"c": 1, }}"#, r#"{"a": [{}, {}], "b": {"c": 1 }}"#),
            ("{items: [minecraft:stick]}", r#"{items: ["minecraft:stick"]}"#),
            ("{\"a\": 1\n} // end\n", "{\"a\": 1\n // end\n}\n"),
        ] {
            assert_eq!(mended(broken.as_bytes()).as_deref(), Some(whole));
        }
        let wide: Vec<_> = "\u{feff}{é: 1}".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(mended(&wide).as_deref(), Some("{é: 1}"));
    }

    #[test]
    fn nothing_is_guessed() {
        let doubtful = [
            r#"{"a": [1 000, 2, 3]}"#,
            r#"{"a": ["x "y" z"]}"#,
            r#"{"a": 1}}"#,
            r#"{"a": {"b": 1"#,
        ];
        for text in doubtful.into_iter().chain([r#"{"a": {"b": 1 "c": 2}"#, r#"{"a": "\q"}"#, ""]) {
            assert_eq!(mended(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn places_lead_back_to_the_text_as_written() {
        let text = br#"{"a": 1 "b": {"c": 2,} "d": 3}"#;
        let mended = Mended::of(text, Grammar::Lenient).unwrap();
        let three = mended.document.root().get("d").unwrap().range().start;
        assert_eq!(text[mended.offset_as_written(three)], b'3');
    }
}
