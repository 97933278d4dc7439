//! Quoting and unquoting.

use std::borrow::Cow;
use std::fmt::Write as _;

/// The text that a quoted string or a bare word stands for. The parser has checked its escapes.
pub(super) fn decode(source: &[u8]) -> Cow<'_, str> {
    let [b'"' | b'\'', inner @ .., _] = source else {
        return String::from_utf8_lossy(source);
    };
    let escaped = String::from_utf8_lossy(inner);
    if !inner.contains(&b'\\') {
        return escaped;
    }
    // UTF-16, as one character may be written as two escapes.
    let mut units = Vec::with_capacity(inner.len());
    let mut characters = escaped.chars();
    while let Some(character) = characters.next() {
        let character = match (character == '\\').then(|| characters.next()).flatten() {
            None => character,
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('u') => {
                let digits = characters.by_ref().take(4).filter_map(|digit| digit.to_digit(16));
                units.push(digits.fold(0, |unit, digit| unit * 16 + digit as u16));
                continue;
            }
            Some(literal) => literal,
        };
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    Cow::Owned(String::from_utf16_lossy(&units))
}

/// Quotes text in pure ASCII, since Punchy! 2.6 opens files in the platform's own character set.
pub(crate) fn encode(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            ' '..='~' => quoted.push(character),
            _ => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    // Writing to a string cannot fail.
                    let _ = write!(quoted, "\\u{unit:04x}");
                }
            }
        }
    }
    quoted.push('"');
    quoted
}
