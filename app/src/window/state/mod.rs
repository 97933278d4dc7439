//! TODO

mod library;
pub(crate) mod playground;

pub(crate) use library::{PoseLibrary, SavedPose};
