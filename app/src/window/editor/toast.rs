//! The latest notice, shown for a few seconds below the tabs, where it hides the least.

use std::time::Duration;

use egui::{Align2, Area, Frame, Id, Margin, Order};
use egui_material_icons::icons::{ICON_CHECK_CIRCLE, ICON_ERROR, ICON_WARNING};

use crate::colours::COLOURS;
use crate::window::base::{Notice, Tone};
use crate::window::widgets::icon_text;

#[derive(Default)]
pub(crate) struct Toast {
    notice: Option<Notice>,
    /// When it goes; it is set when the notice is first shown.
    until: Option<f64>,
}

impl Toast {
    pub(crate) fn post(&mut self, notice: Notice) {
        (self.notice, self.until) = (Some(notice), None);
    }

    pub(crate) fn clear(&mut self) {
        self.notice = None;
    }

    #[cfg(test)]
    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// `of_gesture` is what the drag under way has to say, which comes first.
    pub(crate) fn show(&mut self, context: &egui::Context, of_gesture: Option<&Notice>) {
        let now = context.input(|input| input.time);
        if let Some(notice) = &self.notice {
            let reading_time = 2.0 + notice.text.len() as f64 * 0.05;
            match Duration::try_from_secs_f64(*self.until.get_or_insert(now + reading_time) - now) {
                Ok(left) => context.request_repaint_after(left + Duration::from_millis(20)),
                Err(_) => self.notice = None,
            }
        }
        let Some(notice) = of_gesture.or(self.notice.as_ref()) else { return };
        let (icon, colour) = match notice.tone {
            Tone::Done => (ICON_CHECK_CIRCLE, COLOURS.success),
            Tone::Caution => (ICON_WARNING, COLOURS.warning),
            Tone::Refusal => (ICON_ERROR, COLOURS.error),
        };
        let area = Area::new(Id::unique(("toast", &notice.text)))
            .order(Order::Tooltip)
            .interactable(false)
            .fade_in(false);
        // A dialog has its title up there.
        let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let (side, offset) =
            if has_dialog { (Align2::CENTER_BOTTOM, -30.0) } else { (Align2::CENTER_TOP, 72.0) };
        area.anchor(side, [0.0, offset]).default_width(720.0).show(context, |ui| {
            Frame::popup(ui.style())
                .fill(COLOURS.control)
                .inner_margin(Margin::symmetric(12, 6))
                .show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.label(icon_text(icon, 17.0).color(colour));
                        ui.add(egui::Label::new(notice.text.replace('`', "\"")).wrap());
                    });
                });
        });
    }
}
