//! TODO

mod questions;

pub(crate) use questions::{conflict, home_gone, unsaved};
