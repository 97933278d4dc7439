//! TODO

mod prompts;

pub(crate) use prompts::{new_clip, rename_clip, rename_sound};
