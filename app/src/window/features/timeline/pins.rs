//! The pins on the ruler, and the reach of the falloff.

use egui::{CursorIcon, Painter, Rangef, Rect, Sense, Shape, Ui, pos2, vec2};
use haymaker_core::Time;
use haymaker_core::edit::{Retime, Selection};

use super::Canvas;
use super::prompts;
use super::retiming::Grip;
use crate::colours::COLOURS;
use crate::window::host::Outbox;
use crate::window::session::{Edit, Navigation};
use crate::window::widgets;

/// A drag leaves at least this share of the time to the next pin.
const LEAST_SHARE: f64 = 0.05;

#[derive(Default)]
pub(super) struct Pins {
    /// With the time that the pin had when it was taken hold of.
    held: Option<(Time, Box<Grip>)>,
}

/// Where a pin can be dragged to.
fn room(canvas: Canvas<'_>, pin: Time) -> Option<[Time; 2]> {
    let clip = canvas.open.session.committed_clip()?;
    let bounds = || clip.pins().chain([Time::ZERO, clip.length()]);
    let near =
        |bound: Time| Time::rounded(bound.as_f64() + LEAST_SHARE * (pin.as_f64() - bound.as_f64()));
    let after = bounds().filter(|&it| it > pin && !canvas.open.preferences.ripples).min();
    Some([near(bounds().filter(|&it| it < pin).max()?)?, after.map_or(Some(Time::LATEST), near)?])
}

impl Pins {
    pub(super) fn show(&mut self, ui: &Ui, ruler: Rect, canvas: Canvas<'_>, out: &mut Outbox) {
        let (open, painter) = (canvas.open, ui.painter_at(ruler));
        for (nth, pin) in open.clip.pins().enumerate() {
            let tip = pos2(canvas.axis.x(pin), ruler.bottom());
            let rect =
                Rect::from_min_max(tip - vec2(7.0, 13.0), tip + vec2(7.0, 0.0)).intersect(ruler);
            let response =
                widgets::area(ui, rect, &format!("Pin {}", nth + 1), Sense::CLICK | Sense::DRAG);
            let colour = if response.hovered() || response.dragged() {
                COLOURS.text
            } else {
                COLOURS.sounds
            };
            let corners = [(0.0, 0.0), (-5.5, -6.0), (-5.5, -12.0), (5.5, -12.0), (5.5, -6.0)];
            let corners = corners.map(|(x, y)| tip + vec2(x, y));
            painter.add(Shape::convex_polygon(corners.into(), colour, (1.0, COLOURS.shade)));

            let (modifiers, origin) =
                ui.input(|input| (input.modifiers, input.pointer.press_origin()));
            if let Some(origin) = origin.filter(|_| response.drag_started()) {
                self.held =
                    Some((pin, Box::new(Grip::new(canvas, Selection::default(), pin, origin.x))));
            }
            let pointer =
                response.interact_pointer_pos().filter(|_| widgets::is_dragging(&response));
            if let Some(((from, grip), pointer)) = self.held.as_ref().zip(pointer)
                && let Some([first, last]) = room(canvas, *from)
            {
                let to = grip.landing(canvas, pointer.x, modifiers).max(first).min(last);
                grip.tell(ui, canvas, pointer, &Retime::shift(to.as_f64() - from.as_f64()));
                out.hint = Some(
                    "The motion stretches up to the next pins · Ctrl to ignore snapping · Esc to cancel",
                );
                out.preview(open.session.pin_edit(*from, to, open.preferences));
            } else if response.double_clicked() {
                out.push(prompts::move_pin(pin));
            } else if response.clicked() {
                out.push(Navigation::Seek(pin));
            } else {
                out.hint_over(
                    &response,
                    "Drag to retime · Double-click to type its time · Right-click to remove it",
                );
            }
            response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).context_menu(|ui| {
                if ui.button("Move to a time…").clicked() {
                    out.push(prompts::move_pin(pin));
                }
                if ui.button("Remove this pin").clicked() {
                    out.push(Edit::toggle_pin(open.clip, pin));
                }
            });
        }
    }
}

/// Behind the keys: a line below each pin, and a hill as wide as the falloff.
pub(super) fn paint_backdrop(painter: &Painter, Canvas { open, axis }: Canvas<'_>) {
    let (rect, session) = (painter.clip_rect(), open.session);
    for pin in open.clip.pins() {
        painter.vline(axis.x(pin), rect.y_range(), (1.0, COLOURS.sounds.gamma_multiply(0.5)));
    }
    let is_posing = !session.playhead.is_playing() && session.ghost().is_none();
    let Some(falloff) = session.falloff_at(session.playhead.time()).filter(|_| is_posing) else {
        return;
    };
    let across =
        Rangef::new(axis.x(falloff.span[0]), axis.x(falloff.span[1])).intersection(axis.across);
    let top = |step: u8| {
        let x = egui::lerp(across, f32::from(step) / 48.0);
        pos2(x, rect.bottom() - (rect.height() - 2.0) * falloff.weight(axis.time_at(x)))
    };
    let (line, mut hill) = (Vec::from_iter((0..=48).map(top)), egui::Mesh::default());
    for (index, point) in (0..).step_by(2).zip(&line) {
        for place in [*point, pos2(point.x, rect.bottom())] {
            hill.colored_vertex(place, COLOURS.selection.gamma_multiply(0.1));
        }
        if index > 0 {
            hill.add_triangle(index - 2, index - 1, index);
            hill.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(hill);
    painter.line(line, (1.0, COLOURS.selection.gamma_multiply(0.5)));
}
