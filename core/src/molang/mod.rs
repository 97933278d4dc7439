//! Molang in two dialects: the small part that Punchy! reads, and the full language of the Emote mod.
//! Neither contains the other.
//!
//! An expression is parsed once, and evaluating it allocates nothing.

mod context;
mod formula;
mod functions;
mod names;
mod parser;
mod pitfall;
mod player;
mod simulation;
mod tree;

use std::ops::Range;
use std::sync::Arc;

pub use context::{Failure, TICKS_PER_SECOND};
pub use names::{Name, names};
pub use pitfall::Pitfall;
pub use player::{NotSettable, Player, Query};
pub use simulation::{Halt, Programs, Simulation};

pub(crate) use simulation::Binding;

use context::Context;
use formula::Formula;
use tree::Node;

/// How text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Arithmetic, a few functions and the clip's clock.
    Punchy,
    /// The same with every function that is not random, as item clips are written.
    Item,
    /// The full language as a key holds it, which cannot assign `v.`.
    Value,
    /// The full language, as `initialize` and `tick` hold it.
    Program,
    /// The same, as other programs write it: a query that is not known counts as 0.
    Foreign,
}

/// A parsed expression, with the text that it came from.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    dialect: Dialect,
    root: Node,
    formula: Option<Formula>,
    notes: Notes,
    /// What a key's full Molang runs against.
    binding: Option<Arc<Binding>>,
}

/// What the parser has noticed.
#[derive(Clone, Debug, Default)]
struct Notes {
    slips: Vec<Slip>,
    pitfalls: Vec<Pitfall>,
    variables: Vec<String>,
    temporaries: usize,
    /// Where a final `+ number` or `- number` starts, and its signed value.
    final_constant: Option<(usize, f64)>,
    /// The parts of full Molang whose value can be that of the whole.
    results: Vec<Range<usize>>,
}

/// Why a mod cannot read an expression, which makes it drop the whole clip.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    span: Range<usize>,
}

/// A mistake that the game passes over without a word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("Punchy! does not know `{0}`, and reads it as 0")]
    UnknownName(String),
}

impl Dialect {
    fn is_full(self) -> bool {
        !matches!(self, Self::Punchy | Self::Item)
    }
}

impl ParseError {
    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::parse_as(text, Dialect::Punchy)
    }

    pub fn parse_as(text: &str, dialect: Dialect) -> Result<Self, ParseError> {
        parser::parse(text, dialect)
    }

    /// Whether it is in the full language.
    pub fn is_full(&self) -> bool {
        self.dialect.is_full()
    }

    /// Whether it has a function that only an item clip may have.
    pub(crate) fn is_only_for_items(&self) -> bool {
        self.dialect == Dialect::Item
    }

    /// Where full Molang does not do what it seems to, in the order of the text.
    pub fn pitfalls(&self) -> &[Pitfall] {
        &self.notes.pitfalls
    }

    /// The names that it uses under `v.`, in lower case.
    pub fn variables(&self) -> &[String] {
        &self.notes.variables
    }

    pub(crate) fn bound(&self, binding: &Arc<Binding>) -> Self {
        Self { binding: Some(Arc::clone(binding)), ..self.clone() }
    }

    fn run(&self, context: Context<'_>) -> (Result<f64, Failure>, u32) {
        context.run(&self.root, self.notes.temporaries)
    }

    fn walk(&self, clock: f32) -> Result<f64, Failure> {
        match &self.binding {
            _ if !self.is_full() => Ok(Context::of_clock(&self.root, f64::from(clock))),
            Some(binding) => binding.evaluate(self, clock),
            None => self.run(Context::at(f64::from(clock))).0,
        }
    }

    /// Like [`Self::evaluate`], but it says why there is no value.
    #[inline]
    pub(crate) fn try_evaluate(&self, clock: f32) -> Result<f32, Failure> {
        let value = match &self.formula {
            Some(formula) => formula.evaluate(f64::from(clock)),
            None => self.walk(clock)?,
        };
        Some(value as f32).filter(|value| value.is_finite()).ok_or(Failure::NotFinite)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The mistakes that the game forgives, in the order of the text.
    pub fn slips(&self) -> &[Slip] {
        &self.notes.slips
    }

    /// The value when `query.anim_time` is `clock`. A result that is not finite is 0.
    #[inline]
    pub fn evaluate(&self, clock: f32) -> f32 {
        self.try_evaluate(clock).unwrap_or_default()
    }

    /// No evaluation takes more steps than this.
    pub(crate) fn most_steps(&self) -> u64 {
        self.root.most_steps().min(context::MOST_STEPS.into())
    }

    /// Whether the value depends on the clock, or on anything else that changes.
    pub fn reads_clock(&self) -> bool {
        self.root.any(Node::can_vary)
    }

    /// The result of plain arithmetic such as `90/2`. There is none if the expression reads the
    /// clock, divides by zero or overflows.
    pub fn constant(&self) -> Option<f32> {
        let is_sound =
            !self.reads_clock() && (self.is_full() || !self.root.any(Node::divides_by_zero));
        self.try_evaluate(0.0).ok().filter(|_| is_sound)
    }

    /// The expression with the opposite sign. Doing this twice gives the first text back.
    pub(crate) fn negated(&self) -> Option<Self> {
        self.with_results(|part| {
            let inner = part.text.strip_prefix("-(").and_then(|rest| rest.strip_suffix(')'));
            let unwrapped = inner.filter(|_| matches!(part.root, Node::Negate(_)));
            Some(unwrapped.map_or_else(|| format!("-{}", part.bracketed()), str::to_owned))
        })
    }

    pub(crate) fn times(&self, factor: f32) -> Option<Self> {
        let factor = crate::number::tidy(factor.into())?;
        self.with_results(|part| Some(format!("{factor} * {}", part.bracketed())))
    }

    /// The expression plus a number. Repeating this changes one final term and adds no more.
    pub(crate) fn plus(&self, amount: f32) -> Option<Self> {
        self.with_results(|part| {
            let is_tidy = part.slips().iter().all(|slip| matches!(slip, Slip::UnknownName(_)));
            let (head, constant) = match part.notes.final_constant {
                _ if !is_tidy || part.root.is_looser_than_a_sum() => (part.bracketed(), 0.0),
                Some((start, constant)) => (part.text[..start].trim_end().to_owned(), constant),
                None => (part.text.clone(), 0.0),
            };
            let sum = crate::number::tidy(constant + f64::from(amount))?;
            let sign = if sum < 0.0 { '-' } else { '+' };
            Some(if sum == 0.0 { head } else { format!("{head} {sign} {}", sum.abs()) })
        })
    }

    /// Rewrites each part whose value can be that of the whole.
    fn with_results(&self, rewrite: impl Fn(&Self) -> Option<String>) -> Option<Self> {
        let mut text = if self.is_full() { self.text.clone() } else { rewrite(self)? };
        let mut results = self.notes.results.clone();
        results.sort_by_key(|span| std::cmp::Reverse(span.start));
        let mut done = usize::MAX;
        for span in results {
            // A last statement that holds a `return` has had its turn.
            if span.end <= done {
                let part = Self::parse_as(&self.text[span.clone()], self.dialect).ok()?;
                text.replace_range(span.clone(), &rewrite(&part)?);
                done = span.start;
            }
        }
        Some(Self { binding: self.binding.clone(), ..Self::parse_as(&text, self.dialect).ok()? })
    }

    pub(crate) fn bracketed(&self) -> String {
        let missing = self.slips().iter().filter(|slip| **slip == Slip::MissingBracket).count();
        format!("({}{})", self.text, ")".repeat(missing))
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.is_full() == other.is_full()
    }
}

#[cfg(test)]
mod tests;
