//! A bar on a bone's row for each of its layers, whose ends can be dragged.

use egui::{CursorIcon, Painter, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2};
use haymaker_core::clip::Layer;
use haymaker_core::skeleton::Bone;

use super::Canvas;
use super::retiming::time_at;
use crate::colours::COLOURS;
use crate::window::base::{Panel, theme};
use crate::window::host::Outbox;
use crate::window::session::Edit;
use crate::window::widgets::{self, Paint};
use crate::words;

pub(super) const BAR_HEIGHT: f32 = 16.0;

pub(super) fn of_bone(canvas: Canvas<'_>, bone: Bone) -> impl Iterator<Item = (usize, &Layer)> {
    canvas.open.clip.layers().iter().enumerate().filter(move |(_, layer)| layer.bone == bone)
}

/// The bars lie one below the other from `top`.
pub(super) fn show(
    ui: &Ui,
    painter: &Painter,
    canvas: Canvas<'_>,
    (bone, top): (Bone, f32),
    out: &mut Outbox,
) {
    for (line, (index, layer)) in of_bone(canvas, bone).enumerate() {
        let top = top + line as f32 * BAR_HEIGHT;
        let height = Rangef::new(top, top + BAR_HEIGHT - 3.0);
        let name = words::effect(layer.effect);
        let range = layer.range_in(canvas.open.clip);
        let [[start, end], [first, last]] = [range, layer.reach_in(canvas.open.clip)]
            .map(|ends| ends.map(|it| canvas.axis.x_of_seconds(it.into())));
        let corners = vec![
            pos2(first, height.max),
            pos2(start, height.min),
            pos2(end, height.min),
            pos2(last, height.max),
        ];
        let fill = COLOURS.success.gamma_multiply(0.28);
        painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        let left = start.max(painter.clip_rect().left()) + 7.0;
        painter.text_left(pos2(left, height.center()), name, theme::small(), COLOURS.text);
        let area =
            |across: Rangef| Rect::from_x_y_ranges(across, height).intersect(painter.clip_rect());
        let whole = area(Rangef::new(start, end));
        let bar = ui.interact(whole, ui.scope_id().with(("layer", index)), Sense::CLICK);
        if bar.on_hover_text("Click for its settings, or drag an end").clicked() {
            out.push(Panel::Motion);
        }
        for (side, x) in [start, end].into_iter().enumerate() {
            painter.vline(x, height, (2.0, COLOURS.success));
            let around = area(Rangef::point(x).expand(4.0));
            let grip = ui.interact(around, ui.scope_id().with(("layer", index, side)), Sense::DRAG);
            widgets::name(&grip, &format!("{name} {}", ["start", "end"][side]));
            let grip = grip.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            if let Some(pointer) =
                grip.interact_pointer_pos().filter(|_| widgets::is_dragging(&grip))
            {
                let time =
                    time_at(canvas, pointer.x, None, ui.input(|input| input.modifiers)).seconds();
                let mut moved = *layer;
                moved.range =
                    Some(if side == 0 { [time.min(range[1]), range[1]] } else { [range[0], time] });
                out.preview(Edit::SetLayer(index, Some(Box::new(moved))));
            }
        }
    }
}
