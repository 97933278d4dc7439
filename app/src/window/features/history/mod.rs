//! Every undo step; a click goes back, or on, to just after it.

use egui::{Frame, ScrollArea, Ui};

use crate::colours::COLOURS;
use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::base::{Action, Panel};
use crate::window::host::{Feature, Host, Outbox, PackView};
use crate::window::session::{Navigation, Session};
use crate::window::widgets::{Notes, list_row};

pub(crate) struct Undo;

impl Feature for Undo {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let Some(session) = &mut host.session else { return false };
        let position = session.document().position();
        match action {
            Action::Undo if !session.unkeyed.is_empty() => session.unkeyed.clear(),
            Action::Undo => out.push(Navigation::GoToStep(position - 1)),
            Action::Redo => out.push(Navigation::GoToStep(position + 1)),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match panel {
            Panel::History => show_steps(ui, pack.session, out),
            _ => return false,
        }
        true
    }
}

fn show_steps(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    let document = session.document();
    let count = document.steps().count() + 1;
    Frame::new().inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if count == 1 {
            ui.note(" Your changes will be listed here. Click one to go back to it\n");
        }
        let (id, position) = (ui.scope_id().with("position"), document.position());
        let before = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or(id, [usize::MAX; 2]), [position, count])
        });
        let mut list = ScrollArea::vertical().auto_shrink(false);
        // It follows undo and redo, but does not move away under a click.
        if before[1] != count || (before[0] != position && !ui.rect_contains_pointer(ui.max_rect()))
        {
            let top = position as f32 * CONTROL_HEIGHT - ui.available_height() / 2.0;
            let most = count as f32 * CONTROL_HEIGHT - ui.available_height();
            list = list.vertical_scroll_offset(top.min(most).max(0.0));
        }
        list.show_rows(ui, CONTROL_HEIGHT, count, |ui, shown| {
            let start = if document.has_all_steps() { "As opened" } else { "Older steps are gone" };
            let labels = std::iter::once(start).chain(document.steps()).enumerate();
            for (position, label) in labels.take(shown.end).skip(shown.start) {
                let is_undone = position > document.position();
                ui.set_opacity(if is_undone { 0.55 } else { 1.0 });
                let remark = (if is_undone { "undone" } else { "" }, COLOURS.muted);
                let row = list_row(ui, label, remark, 10.0, position == document.position());
                if row.on_hover_text("Go to just after this step").clicked() {
                    out.push(Navigation::GoToStep(position));
                }
            }
        });
    });
}
