//! The editor's window. Each folder uses only those before it in this list: `base`, `session`, `host`,
//! `widgets`, `features`, `editor`.

pub(crate) mod base;
pub(crate) mod editor;
pub(crate) mod features;
pub(crate) mod host;
pub(crate) mod session;
pub(crate) mod widgets;

pub(crate) use editor::{Launch, run};
