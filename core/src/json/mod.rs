//! Reads JSON as leniently as the game does, and writes it back with only the edited text changed.
//!
//! A [`Document`] keeps its bytes and the place of every value. To change one, build a [`Draft`]
//! from its root and print that: whatever the draft still points to is copied as it was.

mod document;
mod draft;
mod parser;
mod printer;
mod style;
mod text;
mod trivia;

pub(crate) use document::{Document, Kind, Member, Node, NodeId};
pub(crate) use draft::{Container, Draft, Entry};
pub(crate) use parser::{Grammar, SyntaxError};

#[cfg(test)]
mod tests;
