//! Full Molang that the Emote mod reads in another way than it is meant.

use std::fmt;
use std::ops::Range;

/// One such place in an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pitfall {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
    /// In the order of the text.
    pub(super) edits: Vec<(Range<usize>, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Kind {
    #[error("the Emote mod loses a call that has a sign or `!` right before it")]
    SignedCall,
    #[error("the first builds of the Emote mod store the condition here, and not the choice")]
    AssignedChoice,
    #[error("the first builds of the Emote mod group a chain of conditions from the left")]
    ChainedChoice,
    #[error("the first builds of the Emote mod run neither of two blocks")]
    TwoBlocks,
    #[error("the first builds of the Emote mod ignore `return` in a loop")]
    ReturnInLoop,
    #[error("a chain of `=` does not store the last value")]
    ChainedAssignment,
    #[error("there is no such operator as `+=`, so this stores nothing")]
    CompoundAssignment,
    #[error("a value is missing, and counts as 0")]
    MissingOperand,
    #[error("strings are compared as numbers, so all of them are equal")]
    ComparedStrings,
    #[error("`??` also passes over a value that is 0")]
    Otherwise,
    #[error("`{0}` is not known, and counts as 0")]
    Unknown(String),
    #[error("`{0}` is an extension, which only later builds of the Emote mod know")]
    Late(String),
}

impl Pitfall {
    /// The bytes of the text that it is about.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Whether it only says that a name came with a later build.
    pub fn is_extension(&self) -> bool {
        matches!(self.kind, Kind::Late(_))
    }

    /// Whether it matters to Haymaker too, and not only to some builds of the Emote mod.
    pub fn changes_the_result(&self) -> bool {
        use Kind::{AssignedChoice, ChainedChoice, Late, ReturnInLoop, SignedCall, TwoBlocks};
        !matches!(
            self.kind,
            SignedCall | AssignedChoice | ChainedChoice | TwoBlocks | ReturnInLoop | Late(_)
        )
    }

    /// The text that it was found in, written so that every build reads it alike.
    pub fn fixed(&self, text: &str) -> Option<String> {
        let mut fixed = text.to_owned();
        for (span, new) in self.edits.iter().rev() {
            fixed.get(span.clone())?;
            fixed.replace_range(span.clone(), new);
        }
        (!self.edits.is_empty()).then_some(fixed)
    }
}

impl fmt::Display for Pitfall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(formatter)
    }
}
