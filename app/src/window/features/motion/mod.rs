//! TODO

mod prompts;

pub(crate) use prompts::{hold_pose, shift_round};
