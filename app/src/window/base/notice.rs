//! What the user is told in passing.

use std::fmt::Display;

use crate::words;

/// A passing message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) tone: Tone,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Done,
    Caution,
    Refusal,
}

impl Notice {
    pub(crate) fn done(text: impl Display) -> Self {
        Self { tone: Tone::Done, text: text.to_string() }
    }

    pub(crate) fn caution(text: impl Display) -> Self {
        Self { tone: Tone::Caution, text: text.to_string() }
    }

    pub(crate) fn refusal(cause: impl Display) -> Self {
        Self { tone: Tone::Refusal, text: words::sentence(cause) }
    }
}
