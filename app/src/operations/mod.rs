//! Work that the command line and the window both do. Nothing here prints or draws.

pub(crate) mod convert;
pub(crate) mod import;
