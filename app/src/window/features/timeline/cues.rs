//! The particles that an arm clip cues, as marks on the Events lane.

use std::collections::BTreeMap;

use egui::{CursorIcon, Rect, Sense, Ui, pos2, vec2};
use egui_material_icons::icons::ICON_FLARE;
use haymaker_core::Time;
use haymaker_core::edit::{Retime, Selection};

use super::Canvas;
use super::retiming::Grip;
use crate::colours::COLOURS;
use crate::window::host::Outbox;
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{self, Paint};

#[derive(Default)]
pub(super) struct Cues {
    /// With the time that the mark had when it was taken hold of.
    held: Option<(Time, Box<Grip>)>,
}

impl Cues {
    pub(super) fn show(&mut self, ui: &Ui, lane: Rect, canvas: Canvas<'_>, out: &mut Outbox) {
        let (open, painter) = (canvas.open, ui.painter_at(lane));
        let cues = open.session.pack().cues(open.clip.name());
        // A mark goes by its first cue, which stays the same while it is dragged.
        let mut marks = BTreeMap::<Time, (usize, Vec<String>)>::new();
        for (index, cue) in cues.iter().enumerate().filter(|_| open.clip.format().is_first_person) {
            let (_, lines) = marks.entry(cue.time).or_insert((index, Vec::new()));
            lines.push(format!("{}, from {}", cue.particle, cue.file.file_name()));
        }
        for (time, (first, lines)) in marks {
            let centre = pos2(canvas.axis.x(time), lane.bottom() - 10.0);
            let rect = Rect::from_center_size(centre, vec2(16.0, 16.0)).intersect(lane);
            let response = widgets::area(
                ui,
                rect,
                &format!("Particles {}", first + 1),
                Sense::CLICK | Sense::DRAG,
            );
            let is_lit = response.hovered() || response.dragged();
            painter.circle_filled(centre, 8.0, COLOURS.shade);
            painter.icon(
                centre,
                ICON_FLARE,
                15.0,
                if is_lit { COLOURS.text } else { COLOURS.sounds },
            );

            let (modifiers, origin) =
                ui.input(|input| (input.modifiers, input.pointer.press_origin()));
            if let Some(origin) = origin.filter(|_| response.drag_started()) {
                self.held =
                    Some((time, Box::new(Grip::new(canvas, Selection::default(), time, origin.x))));
            }
            let pointer =
                response.interact_pointer_pos().filter(|_| widgets::is_dragging(&response));
            if let Some((&(from, ref grip), pointer)) = self.held.as_ref().zip(pointer) {
                let to = grip.landing(canvas, pointer.x, modifiers).max(Time::ZERO);
                grip.tell(ui, canvas, pointer, &Retime::shift(to.as_f64() - from.as_f64()));
                out.preview(Edit::of_clip("Move particles", move |edit, id| {
                    edit.move_cue(id, from, to);
                    Ok(())
                }));
            } else if response.clicked() {
                out.push(Navigation::Seek(time));
            }
            out.hint_over(&response, "Particles start here · Drag to move them");
            response
                .on_hover_text(lines.join("\n"))
                .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        }
    }
}
