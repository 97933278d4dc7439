//! The frame that every dialog is shown in.

use std::any::Any;

use egui::{Frame, Id, Modal};

use crate::colours::COLOURS;
use crate::window::host::{Command, Dialog, Outbox, View};

pub(crate) fn show_dialog(
    context: &egui::Context,
    dialog: &mut dyn Dialog,
    view: View<'_>,
    out: &mut Outbox,
) {
    // Esc is first of all for whatever is open inside the dialog.
    let keeps_escape = egui::Popup::is_any_open(context) || dialog.keeps_escape();
    let is_escaped = !keeps_escape && context.input(|input| input.key_pressed(egui::Key::Escape));
    let id = Id::unique(("dialog", (&*dialog as &dyn Any).type_id()));
    let area = Modal::default_area(id)
        .anchor(egui::Align2::CENTER_TOP, [0.0, context.content_rect().height() * 0.11]);
    let frame = Frame::window(&context.global_style())
        .inner_margin(18)
        .shadow(context.global_style().visuals.popup_shadow);
    let modal =
        Modal::new(id).area(area).frame(frame).backdrop_color(COLOURS.shade.gamma_multiply(0.6));
    let shown = modal.show(context, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        dialog.show(ui, view, out);
    });
    if is_escaped || (dialog.is_light() && shown.backdrop_response.clicked()) {
        out.push(Command::CloseDialog);
    }
    out.hint = Some("Enter to accept · Esc to close");
}
