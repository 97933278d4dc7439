//! Panels.

mod chrome;
mod dock;
mod modal;
mod start;
mod toast;

pub(crate) use chrome::{menu_bar, reserve_status_line, status_line};
pub(crate) use dock::Dock;
pub(crate) use modal::show_dialog;
pub(crate) use start::start_screen;
pub(crate) use toast::Toast;
