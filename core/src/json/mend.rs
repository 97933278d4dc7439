//! Repairs for the slips of syntax that can be meant in only one way.

use std::ops::Range;
use std::sync::Arc;

use super::document::Document;
use super::parser::{self, Fault, Grammar, SyntaxError};
use super::{pasted, trivia};

/// No list of three numbers is longer than this many bytes.
const LONGEST_VECTOR: usize = 400;

/// A file that parses as it was meant, made from one that does not.
#[derive(Debug)]
pub(crate) struct Mended {
    pub(crate) document: Arc<Document>,
    /// What was done, each kind once.
    pub(crate) labels: Vec<&'static str>,
    /// For each pass, every replaced stretch before and after it, in the order of the text.
    shifts: Vec<Vec<[Range<usize>; 2]>>,
}

type Pass = fn(&[u8], Grammar) -> Option<Vec<Repair>>;

pub(super) struct Repair {
    label: &'static str,
    pub(super) span: Range<usize>,
    text: Vec<u8>,
}

impl Mended {
    /// `None` unless the repairs leave no error at all, which also rules out a wrong guess at one.
    pub(crate) fn of(bytes: &[u8], grammar: Grammar) -> Option<Self> {
        let (mut text, mut labels, mut shifts) = (bytes.to_vec(), Vec::new(), Vec::new());
        let passes: [Pass; 3] =
            [|text, _| to_utf8(text), |text, _| straightened(text), parser::repairs];
        for pass in passes {
            let (mut mended, mut copied, mut moved) = (Vec::new(), 0, Vec::new());
            for Repair { label, span, text: new } in pass(&text, grammar)? {
                mended.extend_from_slice(text.get(copied..span.start)?);
                copied = span.end;
                moved.push([span, mended.len()..mended.len() + new.len()]);
                mended.extend(new);
                if !labels.contains(&label) {
                    labels.push(label);
                }
            }
            mended.extend_from_slice(&text[copied..]);
            text = mended;
            shifts.push(moved);
        }
        let document = Arc::new(Document::parse(text.into(), grammar).ok()?);
        Some(Self { document, labels, shifts })
    }

    /// Where a place of the mended text is in the file as it was written.
    pub(crate) fn offset_as_written(&self, offset: usize) -> usize {
        self.shifts.iter().rev().fold(offset, |offset, moved| {
            match moved[..moved.partition_point(|[_, new]| new.start <= offset)].last() {
                Some([old, new]) => {
                    offset.checked_sub(new.end).map_or(old.start, |behind| old.end + behind)
                }
                None => offset,
            }
        })
    }
}

/// Only a byte order mark says that a file is in another encoding.
fn to_utf8(text: &[u8]) -> Option<Vec<Repair>> {
    match encoding_rs::UTF_8.decode(text) {
        (_, encoding, _) if encoding == encoding_rs::UTF_8 => Some(Vec::new()),
        (_, _, true) => None,
        (decoded, ..) => Some(vec![Repair {
            label: "save it as UTF-8",
            span: 0..text.len(),
            text: decoded.as_bytes().to_vec(),
        }]),
    }
}

fn straightened(text: &[u8]) -> Option<Vec<Repair>> {
    let plain = |it: pasted::LookAlike| {
        let (label, text) = if it.is_quote {
            ("write straight quotes", b'"')
        } else {
            ("write plain spaces", b' ')
        };
        Repair { label, span: it.span, text: vec![text] }
    };
    Some(pasted::look_alikes(text).into_iter().map(plain).collect())
}

pub(super) fn repair(text: &[u8], error: &SyntaxError) -> Option<Repair> {
    let at = error.offset;
    let (label, span, text) = match error.fault {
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
        Fault::Encoding | Fault::Liberty(_) | Fault::TooManyValues | Fault::Other => None,
    }?;
    Some(Repair { label, span, text })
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
    let from = at.saturating_sub(LONGEST_VECTOR);
    let (text, at) = (&text[from..text.len().min(at + LONGEST_VECTOR)], at - from);
    let start = text[..at].iter().rposition(|&byte| byte == b'[').map_or(0, |open| open + 1);
    let list = text[start..].split(|&byte| byte == b']').next().unwrap_or_default();
    let words = list.split(|byte| *byte == b',' || byte.is_ascii_whitespace());
    words.filter(|word| !word.is_empty()).count() == 3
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
            ("{“it’s”:\u{a0}[‘a’ \"é “b”\u{a0}\"]}", "{\"it’s\": [\"a\", \"é “b”\u{a0}\"]}"),
            ("{items: [minecraft:stick]}", r#"{items: ["minecraft:stick"]}"#),
            ("{\"a\": 1\n} // end\n", "{\"a\": 1\n // end\n}\n"),
        ] {
            assert_eq!(mended(broken.as_bytes()).as_deref(), Some(whole));
        }
        let wide: Vec<_> = "\u{feff}{é: 1}".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(mended(&wide).as_deref(), Some("{é: 1}"));
        assert_eq!(mended(&wide[2..]), None, "with no mark, the encoding is not guessed");
        let many = format!("[{}]", "{} ".repeat(5000));
        assert_eq!(mended(many.as_bytes()).map(|text| text.matches(',').count()), Some(4999));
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
