//! The small part of Molang that Punchy! reads: arithmetic, a few functions and the clip's clock.
//!
//! An expression is parsed once. Evaluating it allocates nothing and reads nothing but its argument.

mod parser;
mod tree;

use std::ops::Range;

use tree::Node;

/// Every name that Punchy! knows, as it is best written, with a line of help.
pub const NAMES: &[(&str, &str)] = &[
    ("q.anim_time", "Seconds since the clip began"),
    ("query.anim_time", "Seconds since the clip began"),
    ("math.sin(", "Sine of an angle in degrees"),
    ("math.cos(", "Cosine of an angle in degrees"),
    ("math.tan(", "Tangent of an angle in degrees"),
    ("math.abs(", "Drops the sign"),
    ("math.floor(", "Rounds down"),
    ("math.ceil(", "Rounds up"),
    ("math.round(", "Rounds, with halves to the even side"),
    ("math.sqrt(", "Square root; 0 below zero"),
    ("math.min(", "The least of its values"),
    ("math.max(", "The greatest of its values"),
    ("math.clamp(", "Keeps a value between a low and a high one"),
    ("math.pi", "3.14159…"),
    ("math.e", "2.71828…"),
];

/// A parsed expression, with the text that it came from.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    root: Node,
    slips: Vec<Slip>,
    /// Where a final `+ number` or `- number` starts, and its signed value.
    final_constant: Option<(usize, f64)>,
}

/// Why the game cannot read an expression, which makes it drop the whole clip.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    span: Range<usize>,
}

/// A mistake that the game passes over without a word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Slip {
    /// As in `2 +`.
    #[error("a value is missing, and counts as 0")]
    MissingOperand,
    /// As in `2 * (1 + 3`.
    #[error("a `)` is missing")]
    MissingBracket,
    /// As in `1.2.3`.
    #[error("`{0}` is not a number, and counts as 0")]
    MalformedNumber(String),
    /// A name or function from outside Punchy's subset.
    #[error("Punchy! does not know `{0}`, and reads it as 0")]
    UnknownName(String),
}

impl ParseError {
    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl Expression {
    /// Parses text as the game does.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        parser::parse(text)
    }

    /// The text as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The mistakes that the game forgives, in the order of the text.
    pub fn slips(&self) -> &[Slip] {
        &self.slips
    }

    /// The value when `query.anim_time` is `clock`. A result that is not finite is 0.
    pub fn evaluate(&self, clock: f32) -> f32 {
        let value = self.root.evaluate(f64::from(clock)) as f32;
        if value.is_finite() { value } else { 0.0 }
    }

    /// Whether the value depends on the clock.
    pub fn reads_clock(&self) -> bool {
        self.root.any(|node| matches!(node, Node::Clock))
    }

    /// The result of plain arithmetic such as `90/2`. There is none if the expression reads the
    /// clock, divides by zero or overflows.
    pub fn constant(&self) -> Option<f32> {
        let value = self.root.evaluate(0.0) as f32;
        let is_sound = !self.reads_clock() && !self.root.any(Node::divides_by_zero);
        (is_sound && value.is_finite()).then_some(value)
    }

    /// The expression with the opposite sign. Doing this twice gives the first text back.
    pub(crate) fn negated(&self) -> Option<Self> {
        let inner = self.text.strip_prefix("-(").and_then(|rest| rest.strip_suffix(')'));
        let unwrapped = inner.filter(|_| matches!(self.root, Node::Negate(_)));
        let text = unwrapped.map_or_else(|| format!("-{}", self.bracketed()), str::to_owned);
        Self::parse(&text).ok()
    }

    /// The expression plus a number. Repeating this changes one final term and adds no more.
    pub(crate) fn plus(&self, amount: f32) -> Option<Self> {
        let is_tidy = self.slips.iter().all(|slip| matches!(slip, Slip::UnknownName(_)));
        let (head, constant) = match self.final_constant {
            _ if !is_tidy => (self.bracketed(), 0.0),
            Some((start, constant)) => (self.text[..start].trim_end().to_owned(), constant),
            None => (self.text.clone(), 0.0),
        };
        let sum = crate::number::tidy(constant + f64::from(amount))?;
        let sign = if sum < 0.0 { '-' } else { '+' };
        Self::parse(&if sum == 0.0 { head } else { format!("{head} {sign} {}", sum.abs()) }).ok()
    }

    pub(crate) fn bracketed(&self) -> String {
        let missing = self.slips.iter().filter(|slip| **slip == Slip::MissingBracket).count();
        format!("({}{})", self.text, ")".repeat(missing))
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

#[cfg(test)]
mod tests;
