//! TODO

mod prompts;

pub(crate) use prompts::{insert_time, stretch};
