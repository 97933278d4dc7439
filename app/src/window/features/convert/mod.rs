//! Converting keys between layouts, and tidying them.

mod comparison;
mod dialog;
mod table;
pub(crate) mod tidying;

pub(crate) use dialog::ConvertDialog;
pub(crate) use tidying::tidying;
