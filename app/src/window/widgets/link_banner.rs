//! The note on a clip that follows another.

use egui::Ui;

use super::buttons::{action_button, pressed};
use super::text::Notes;
use crate::window::base::Action;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Navigation;

/// Says that the open clip is a linked copy, if it is.
pub(crate) fn link_banner(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let Some(original) = open.clip.original() else { return };
    ui.warning(format!("This is the mirror image of {original}, and follows every edit to it"));
    ui.horizontal(|ui| {
        if let Some((_, entry)) = open.session.pack().find(original)
            && pressed(ui, "Open the original", original)
        {
            out.push(Navigation::OpenClip(entry.id()));
        }
        action_button(ui, open.view, out, Action::Unlink, "Unlink");
    });
}
