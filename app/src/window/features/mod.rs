//! Each folder is one feature: its state, commands, jobs, panels and dialogs. None imports another.

pub(crate) mod clips;
pub(crate) mod files;
pub(crate) mod help;
pub(crate) mod motion;
pub(crate) mod timeline;
