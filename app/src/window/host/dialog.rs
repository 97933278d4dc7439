//! A window that is in front of all else, until it is closed.

use std::any::Any;
use std::path::Path;

use egui::Ui;

use super::command::Outbox;
use super::view::View;
use crate::window::base::Notice;

/// It keeps what has been typed into it, and pushes commands like a panel.
pub(crate) trait Dialog: Any + Send {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox);

    /// Takes the path that its Browse button was pressed for, or a file that was dropped.
    fn take_path(&mut self, path: &Path, out: &mut Outbox) {
        let name = path.file_name().unwrap_or_default().display();
        out.push(Notice::caution(format!("Close this dialog first, and then drop {name} again")));
    }

    /// Where it shows why its work failed, if it stays open for that.
    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        None
    }

    /// Whether a click beside it closes it.
    fn is_light(&self) -> bool {
        false
    }

    /// Whether it has a use of its own for Esc.
    fn keeps_escape(&self) -> bool {
        false
    }
}
