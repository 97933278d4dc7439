//! What is wrong with a file, where, and what the game does about it.

use std::fmt;

use crate::json::{Node, SyntaxError};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The game drops a file or a clip.
    Error,
    /// It loads, but very likely does not do what was meant.
    Warning,
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        /// A kind of problem. Its name never changes, as scripts depend on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The stable name.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// How much problems of this kind matter.
            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Unreadable "unreadable" Error,
    InvalidPath "invalid_path" Error,
    InvalidJson "invalid_json" Error,
    TopNotObject "top_not_object" Error,
    NotThreeValues "not_three_values" Error,
    BadAxis "bad_axis" Error,
    BadExpression "bad_expression" Error,
    BadKeyTime "bad_key_time" Error,
    BonesNotObject "bones_not_object" Error,
    BoneNotObject "bone_not_object" Error,
    TimelineNotObject "timeline_not_object" Error,
    BadLength "bad_length" Error,
    BadRuleShape "bad_rule_shape" Error,
    RepeatedTarget "repeated_target" Error,
    SkippedFile "skipped_file" Warning,
    WrappedPack "wrapped_pack" Warning,
    NoAnimations "no_animations" Warning,
    ClipNotObject "clip_not_object" Warning,
    BlankClipName "blank_clip_name" Warning,
    NoLength "no_length" Warning,
    LengthIsText "length_is_text" Warning,
    UnlistedLoop "unlisted_loop" Warning,
    UnknownBone "unknown_bone" Warning,
    UnknownChannel "unknown_channel" Warning,
    IgnoredChannel "ignored_channel" Warning,
    KeyWithoutValue "key_without_value" Warning,
    AmbiguousKey "ambiguous_key" Warning,
    RepeatedKeyTime "repeated_key_time" Warning,
    UnlistedMode "unlisted_mode" Warning,
    NumberTooLarge "number_too_large" Warning,
    ExpressionSlip "expression_slip" Warning,
    BadMarkerTime "bad_marker_time" Warning,
    IgnoredMarker "ignored_marker" Warning,
    MalformedToken "malformed_token" Warning,
    SourceOutdated "source_outdated" Warning,
    UnknownSource "unknown_source" Warning,
}

/// One thing that is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Its kind.
    pub code: Code,
    /// The line, from 1, in the file as it was opened.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
}

impl Problem {
    /// A problem with a file as a whole.
    pub(crate) fn of_file(code: Code, message: impl Into<String>) -> Self {
        Self { code, line: 1, column: 1, message: message.into() }
    }

    pub(crate) fn of_syntax(bytes: &[u8], error: SyntaxError) -> Self {
        let (line, column) = Locator::new(bytes).place(error.offset);
        Self { code: Code::InvalidJson, line, column, message: error.message }
    }

    /// Whether the game drops something because of it.
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, line, column, message } = self;
        write!(formatter, "{line}:{column}: {message} [{}]", code.name())
    }
}

/// Gathers the problems that a reader meets.
#[derive(Default)]
pub(crate) struct Findings {
    found: Vec<(usize, Code, String)>,
}

impl Findings {
    /// One mistake may be repeated on each of a quarter of a million keys.
    const MAX_OF_ONE_CODE: usize = 20;

    pub(crate) fn report(&mut self, code: Code, at: Node<'_>, message: impl Into<String>) {
        let offset = at.range().start;
        let mut alike = self.found.iter().filter(|found| found.1 == code);
        if alike.clone().count() < Self::MAX_OF_ONE_CODE && alike.all(|found| found.0 != offset) {
            self.found.push((offset, code, message.into()));
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.found.iter().any(|(_, code, _)| code.severity() == Severity::Error)
    }

    pub(crate) fn into_problems(mut self, locator: &mut Locator<'_>) -> Vec<Problem> {
        self.found.sort_by_key(|(offset, ..)| *offset);
        let locate = |(offset, code, message)| {
            let (line, column) = locator.place(offset);
            Problem { code, line, column, message }
        };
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
