//! The grammar of Gson, the JSON library that the game uses. No crate matches its leniency.

use super::document::{Kind, Span};
use super::mend::{Repair, repair};
use super::{pasted, trivia};

/// Far above any real file, and low enough that no walk over a document can overflow the stack.
const MAX_DEPTH: usize = 255;
/// Values and names. The largest real file has 1.3 million.
const MAX_SPANS: usize = 16_000_000;
pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grammar {
    /// Clip and rule files: comments, bare words and single quotes load; text after the end does not.
    Lenient,
    /// Minecraft's own files: plain JSON, but whatever follows it is never read.
    Strict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    pub(crate) offset: usize,
    pub(crate) message: String,
    pub(crate) fault: Fault,
}

/// What went wrong, with the offsets that a repair needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It is not UTF-8 at all.
    Encoding,
    TooManyValues,
    SpareComma(usize),
    NoSeparator {
        after: usize,
    },
    TextAfterEnd {
        end: usize,
    },
    /// Something that only the lenient grammar allows.
    Liberty(&'static str),
    Other,
}

pub(super) fn parse(bytes: &[u8], grammar: Grammar) -> Result<Vec<Span>, SyntaxError> {
    let mut parser = Parser::new(bytes, grammar, None);
    parser.document().map_err(|error| pasted::true_cause(bytes, error))?;
    parser.spans.shrink_to_fit();
    Ok(parser.spans)
}

/// What would make a text parse, found in one pass. `None` if some error has no sure repair.
pub(super) fn repairs(bytes: &[u8], grammar: Grammar) -> Option<Vec<Repair>> {
    let mut parser = Parser::new(bytes, grammar, Some(Vec::new()));
    parser.document().ok().and(parser.repairs)
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Where the last separator was.
    comma: usize,
    grammar: Grammar,
    spans: Vec<Span>,
    /// With this, it notes each slip that has a sure repair, and goes on as if that were made.
    repairs: Option<Vec<Repair>>,
}

type Parsed<T = ()> = Result<T, SyntaxError>;

impl<'a> Parser<'a> {
    fn new(bytes: &'a [u8], grammar: Grammar, repairs: Option<Vec<Repair>>) -> Self {
        let spans = Vec::with_capacity((bytes.len() / 5).min(MAX_SPANS));
        Self { bytes, at: 0, comma: 0, grammar, spans, repairs }
    }

    /// Fails, or notes the repair and goes on after what that replaces.
    fn slip(&mut self, fault: Fault, failure: Parsed) -> Parsed {
        let Err(error) = blame(fault, failure) else { return Ok(()) };
        let Some(repairs) = &mut self.repairs else { return Err(error) };
        let repair = repair(self.bytes, &error).ok_or(error)?;
        self.at = self.at.max(repair.span.end);
        repairs.push(repair);
        Ok(())
    }
    fn document(&mut self) -> Parsed {
        if u32::try_from(self.bytes.len()).is_err() {
            return self.fail("the file is larger than 4 GB");
        }
        if matches!(self.bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            let message = "the file is saved as UTF-16, and the game reads only UTF-8";
            return blame(Fault::Encoding, self.fail(message));
        }
        if matches!(self.bytes, [0, ..] | [_, 0, ..]) {
            let message =
                "the file starts with zero bytes, so it is not the UTF-8 text that the game reads";
            return blame(Fault::Encoding, self.fail(message));
        }
        if self.bytes.starts_with(BYTE_ORDER_MARK) {
            self.at = BYTE_ORDER_MARK.len();
        }
        if self.peek()?.is_none() {
            return self.fail("the file is empty");
        }
        if self.bytes[self.at..].starts_with(b"```") && self.bytes[self.at..].contains(&b'{') {
            return self
                .fail("the file starts with ```, as if pasted from a chat; remove those lines");
        }
        self.value(0)?;
        let end = self.at;
        self.skip_spaces();
        if self.grammar == Grammar::Lenient && self.at < self.bytes.len() {
            let message = "there is text after the end; not even a comment may stand here";
            return self.slip(Fault::TextAfterEnd { end }, self.fail(message));
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Parsed {
        match self.peek()? {
            Some(b'{') => self.container(Kind::Object, depth),
            Some(b'[') => self.container(Kind::Array, depth),
            Some(quote @ (b'"' | b'\'')) => self.quoted(quote),
            _ => {
                let start = self.word("a value")?;
                let kind = classify(&self.bytes[start..self.at]);
                if kind == Kind::Text {
                    self.liberty(start, "text without quotes")?;
                }
                self.leaf(kind, start);
                Ok(())
            }
        }
    }

    fn container(&mut self, kind: Kind, depth: usize) -> Parsed {
        if depth == MAX_DEPTH {
            return self.fail(format!("values are nested more than {MAX_DEPTH} deep"));
        }
        let index = self.spans.len();
        self.leaf(kind, self.at);
        self.at += 1;
        let close = if kind == Kind::Object { b'}' } else { b']' };
        let mut more = self.peek()? != Some(close);
        while more {
            if self.spans.len() > MAX_SPANS {
                let error = self.fail("the file has more than the limit of 16 million values");
                return blame(Fault::TooManyValues, error);
            }
            if kind == Kind::Object {
                self.member(depth)?;
            } else {
                self.item(depth)?;
            }
            more = self.separator(close)?;
        }
        self.at += 1;
        self.spans[index].end = self.at as u32;
        self.spans[index].next = self.spans.len() as u32;
        Ok(())
    }

    fn item(&mut self, depth: usize) -> Parsed {
        if matches!(self.peek()?, Some(b',' | b';' | b']')) {
            // Gson reads a missing item as null, so `[0, 0, 0,]` has four values.
            let allowed = self.liberty(self.at, "a comma with no value");
            if self.bytes[self.at] == b']' {
                self.slip(Fault::SpareComma(self.comma), allowed)?
            } else {
                allowed?
            }
            self.leaf(Kind::Null, self.at);
            return Ok(());
        }
        self.value(depth + 1)
    }

    fn member(&mut self, depth: usize) -> Parsed {
        match self.peek()? {
            Some(quote @ (b'"' | b'\'')) => self.quoted(quote)?,
            Some(b'}') => {
                let error = self.fail("there is a comma before this `}`");
                return self.slip(Fault::SpareComma(self.comma), error);
            }
            _ => {
                let start = self.word("a name")?;
                self.liberty(start, "a name without quotes")?;
                self.leaf(Kind::Text, start);
            }
        }
        match self.peek()? {
            Some(b':') => self.at += 1,
            Some(b'=') => {
                self.liberty(self.at, "`=` in place of `:`")?;
                self.at += if self.bytes.get(self.at + 1) == Some(&b'>') { 2 } else { 1 };
            }
            _ => return self.expected("`:` after the name"),
        }
        self.value(depth + 1)
    }

    /// Returns whether another entry follows.
    fn separator(&mut self, close: u8) -> Parsed<bool> {
        let after = self.at;
        match self.peek()? {
            Some(b',') => {}
            Some(b';') => self.liberty(self.at, "`;` in place of `,`")?,
            Some(byte) if byte == close => return Ok(false),
            _ => {
                let wanted = format!("`,` or `{}`", char::from(close));
                let next = self.at;
                self.slip(Fault::NoSeparator { after }, self.expected(&wanted))?;
                // A comma was missing, or else the rest of the value has just been passed over.
                return if self.at == next { Ok(true) } else { self.separator(close) };
            }
        }
        self.comma = self.at;
        self.at += 1;
        Ok(true)
    }

    fn quoted(&mut self, quote: u8) -> Parsed {
        let start = self.at;
        if quote == b'\'' {
            self.liberty(start, "single quotes")?;
        }
        self.at += 1;
        loop {
            match self.bytes.get(self.at) {
                None => {
                    self.at = start;
                    return self.fail("this quote is never closed");
                }
                Some(b'\\') => self.escape()?,
                Some(&byte) => {
                    self.at += 1;
                    if byte == quote {
                        self.leaf(Kind::Text, start);
                        return Ok(());
                    }
                }
            }
        }
    }

    fn escape(&mut self) -> Parsed {
        self.at += match &self.bytes[self.at + 1..] {
            [b'"' | b'\'' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' | b'\n', ..] => 2,
            [b'u', a, b, c, d, ..] if [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit) => 6,
            _ => return self.fail(r"this is not a known escape; write `\\` for a backslash"),
        };
        Ok(())
    }

    /// Passes over a bare word and returns where it starts.
    fn word(&mut self, wanted: &str) -> Parsed<usize> {
        let start = self.at;
        self.at += self.bytes[start..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        if self.at == start { self.expected(wanted) } else { Ok(start) }
    }

    fn leaf(&mut self, kind: Kind, start: usize) {
        let next = self.spans.len() as u32 + 1;
        self.spans.push(Span { kind, start: start as u32, end: self.at as u32, next });
    }

    fn skip_spaces(&mut self) {
        while matches!(self.bytes.get(self.at), Some(b' ' | b'\t' | b'\r' | b'\n')) {
            self.at += 1;
        }
    }

    /// Skips spaces and comments, and returns the byte after them.
    fn peek(&mut self) -> Parsed<Option<u8>> {
        loop {
            self.skip_spaces();
            let rest = &self.bytes[self.at..];
            if !trivia::starts_comment(rest) {
                return Ok(rest.first().copied());
            }
            self.liberty(self.at, "a comment")?;
            match trivia::comment_length(rest) {
                Some(length) => self.at += length,
                None => return self.fail("this comment is never closed"),
            }
        }
    }

    fn liberty(&self, offset: usize, what: &'static str) -> Parsed {
        match self.grammar {
            Grammar::Lenient => Ok(()),
            Grammar::Strict => Err(SyntaxError {
                offset,
                message: format!("this file may not have {what}"),
                fault: Fault::Liberty(what),
            }),
        }
    }

    fn expected<T>(&self, wanted: &str) -> Parsed<T> {
        let ahead = &self.bytes[self.at..self.bytes.len().min(self.at + 4)];
        match String::from_utf8_lossy(ahead).chars().next() {
            Some('"' | '\'') => self.fail(format!("expected {wanted}, but found a quotation mark")),
            Some(found) => self.fail(format!("expected {wanted}, but found `{found}`")),
            None => self.fail(format!("expected {wanted}, but the file ends")),
        }
    }

    fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(SyntaxError { offset: self.at, message: message.into(), fault: Fault::Other })
    }
}

fn blame<T>(fault: Fault, result: Parsed<T>) -> Parsed<T> {
    result.map_err(|error| SyntaxError { fault, ..error })
}

fn is_word_byte(byte: u8) -> bool {
    let structural = matches!(byte, b'{' | b'}' | b'[' | b']' | b':' | b',' | b';' | b'=');
    !structural && !byte.is_ascii_whitespace() && !matches!(byte, b'/' | b'\\' | b'#')
}

fn classify(word: &[u8]) -> Kind {
    if is_number(word) {
        Kind::Number
    } else if word.eq_ignore_ascii_case(b"true") || word.eq_ignore_ascii_case(b"false") {
        Kind::Bool
    } else if word.eq_ignore_ascii_case(b"null") {
        Kind::Null
    } else {
        Kind::Text
    }
}

fn is_number(word: &[u8]) -> bool {
    fn after_digits(text: &[u8]) -> Option<&[u8]> {
        let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &text[count..])
    }
    let rest = match word.strip_prefix(b"-").unwrap_or(word) {
        [b'0', rest @ ..] => Some(rest),
        unsigned => after_digits(unsigned),
    };
    let rest = match rest {
        Some([b'.', fraction @ ..]) => after_digits(fraction),
        other => other,
    };
    let rest = match rest {
        Some([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..]) => {
            after_digits(exponent)
        }
        other => other,
    };
    rest.is_some_and(<[u8]>::is_empty)
}
