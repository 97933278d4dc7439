//! Each folder is one feature: its state, commands, jobs, panels and dialogs. None imports another.

pub(crate) mod clips;
pub(crate) mod files;
pub(crate) mod help;
pub(crate) mod motion;
pub(crate) mod timeline;

use crate::window::host::Features;

/// In the order in which they are asked.
pub(crate) fn all() -> Features {
    Features(vec![])
}
