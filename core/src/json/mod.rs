//! Reads JSON as leniently as the game does, and writes it back with only the edited text changed.
//!
//! A [`Document`] keeps its bytes and the place of every value. To change one, build a [`Draft`]
//! from its root and print that: whatever the draft still points to is copied as it was.

mod document;
mod draft;
mod mend;
mod merge;
mod parser;
mod pasted;
mod places;
mod printer;
mod style;
mod text;
mod trivia;
mod value;

pub(crate) use document::{Document, Kind, Member, Node, NodeId};
pub(crate) use draft::{Container, Draft, Entry};
pub(crate) use mend::Mended;
pub(crate) use merge::merge;
pub(crate) use parser::{Fault, Grammar, SyntaxError};
pub(crate) use pasted::look_alikes;
pub(crate) use text::encode as quote;

#[cfg(test)]
mod tests;
