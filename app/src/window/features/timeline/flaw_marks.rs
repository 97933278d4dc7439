//! The motion checks as marks on the ruler. A click on one shows what is wrong, and its fix.

use std::ops::RangeInclusive;

use egui::{Align, Layout, Popup, Rect, Sense, Ui, pos2, vec2};
use egui_material_icons::icons::ICON_WARNING;
use haymaker_core::Time;
use haymaker_core::motion::Flaw;

use super::Canvas;
use crate::colours::COLOURS;
use crate::window::host::{Computed, MotionKey, Outbox};
use crate::window::widgets::{self, Paint, flaw_card, flaws_in};

const SIZE: f32 = 15.0;

#[derive(Default)]
pub(super) struct FlawMarks(Computed<(MotionKey, RangeInclusive<Time>), Vec<Flaw>>);

impl FlawMarks {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        ruler: Rect,
        Canvas { open, axis }: Canvas<'_>,
        out: &mut Outbox,
    ) {
        // They would only flicker under a drag, and slow it down.
        if open.session.is_in_gesture() && ui.input(|input| input.pointer.any_down()) {
            return;
        }
        let times = axis.times(axis.across);
        self.0.update((open.motion_key(), times.clone()), out, || flaws_in(open, times));
        let flaws = self.0.latest().map_or(&[][..], Vec::as_slice);
        for together in flaws.chunk_by(|a, b| axis.x(b.time) - axis.x(a.time) < SIZE) {
            // Beside its time, so that the playhead and the clip's end can still be taken hold of.
            let (time, is_start) = (together[0].time, together[0].time <= Time::ZERO);
            let centre =
                pos2(axis.x(time) + if is_start { -13.0 } else { 24.0 }, ruler.center().y + 3.0);
            ui.painter_at(ruler).icon(centre, ICON_WARNING, SIZE, COLOURS.warning);
            let name = format!("Motion check at {:.2} s", time.seconds());
            let area = Rect::from_center_size(centre, vec2(SIZE, 11.0)).translate(vec2(0.0, 2.0));
            let mark = widgets::area(ui, area.intersect(ruler), &name, Sense::CLICK);
            let popup =
                Popup::menu(&mark).width(280.0).style(egui::style::StyleModifier::default());
            // A menu would stretch the lines of text to its width.
            popup.layout(Layout::top_down(Align::Min)).show(|ui| {
                ui.set_width(280.0);
                for (index, flaw) in together.iter().take(4).enumerate() {
                    ui.push_id(index, |ui| flaw_card(ui, open, flaw, out));
                }
            });
            mark.on_hover_text(format!("{name}. Click to see it and its fix"));
        }
    }
}
