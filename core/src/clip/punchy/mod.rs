//! Reading and writing the clips of Punchy!, and the source that we keep in them.

pub(super) mod read;
pub(super) mod source;
pub(super) mod write;
