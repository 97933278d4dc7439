//! TODO

mod about;

pub(crate) use about::about_dialog;
