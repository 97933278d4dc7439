//! A bar on a bone's row for each of its layers. Its ends, its keys and the whole of it can be dragged.

use egui::{CursorIcon, Painter, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};
use haymaker_core::Time;
use haymaker_core::clip::{Layer, Mode};
use haymaker_core::skeleton::Bone;

use super::Canvas;
use super::retiming::time_at;
use crate::colours::COLOURS;
use crate::window::base::{Panel, theme};
use crate::window::host::Outbox;
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{self, Glyph, Paint};
use crate::words;

pub(super) const BAR_HEIGHT: f32 = 16.0;

pub(super) fn of_bone(canvas: Canvas<'_>, bone: Bone) -> impl Iterator<Item = (usize, &Layer)> {
    canvas.open.clip.layers().iter().enumerate().filter(move |(_, layer)| layer.bone == bone)
}

struct Bar<'a> {
    canvas: Canvas<'a>,
    index: usize,
    layer: &'a Layer,
    height: Rangef,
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
        let bar = Bar { canvas, index, layer, height: Rangef::new(top, top + BAR_HEIGHT - 3.0) };
        bar.paint(painter);
        bar.range(ui, painter, out);
        bar.keys(ui, painter, out);
    }
}

impl Bar<'_> {
    fn x(&self, seconds: f32) -> f32 {
        self.canvas.axis.x_of_seconds(seconds.into())
    }

    /// Where something that is being dragged is, `ahead` points before the pointer.
    fn dragged_to(&self, response: &Response, ahead: f32) -> Option<f32> {
        let pointer = response.interact_pointer_pos().filter(|_| widgets::is_dragging(response))?;
        let modifiers = response.ctx.input(|input| input.modifiers);
        Some(time_at(self.canvas, pointer.x - ahead, None, modifiers).seconds())
    }

    fn paint(&self, painter: &Painter) {
        let (open, layer, height) = (self.canvas.open, self.layer, self.height);
        let [[start, end], [first, last]] = [layer.range_in(open.clip), layer.reach_in(open.clip)]
            .map(|it| it.map(|it| self.x(it)));
        let corners = vec![
            pos2(first, height.max),
            pos2(start, height.min),
            pos2(end, height.min),
            pos2(last, height.max),
        ];
        let is_posed = layer.group.is_some() && layer.group == open.session.pose_layer();
        let colour = if open.clip.is_active(layer) { COLOURS.success } else { COLOURS.faint };
        let fill = colour.gamma_multiply(if is_posed { 0.45 } else { 0.28 });
        painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        [start, end].into_iter().for_each(|x| _ = painter.vline(x, height, (2.0, colour)));
        let state = if open.clip.is_active(layer) { "" } else { " (muted)" };
        // Clear of its keys, and of the end of a short range.
        let last_key = layer.offsets().and_then(|keys| keys.times().next_back());
        let left =
            last_key.map_or(start, |seconds| self.x(seconds)).max(painter.clip_rect().left());
        let place = pos2(if end - left < 85.0 { end } else { left } + 9.0, height.center());
        let name = format!("{}{state}", words::effect(&layer.effect));
        painter.text_left(place, &name, theme::small(), COLOURS.text);
    }

    fn range(&self, ui: &Ui, painter: &Painter, out: &mut Outbox) {
        let (id, name) =
            (ui.scope_id().with(("layer", self.index)), words::effect(&self.layer.effect));
        let [start, end] = self.layer.range_in(self.canvas.open.clip);
        let area = |across: Rangef| {
            Rect::from_x_y_ranges(across, self.height).intersect(painter.clip_rect())
        };
        // A pose layer's keys would stay behind, and a layer with no range has nowhere to go.
        let can_slide = self.layer.range.is_some() && self.layer.offsets().is_none();
        let sense = if can_slide { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let bar = ui.interact(area(Rangef::new(self.x(start), self.x(end))), id, sense);
        widgets::name(&bar, &format!("{name} bar"));
        if let Some(origin) =
            ui.input(|input| input.pointer.press_origin()).filter(|_| bar.drag_started())
        {
            ui.data_mut(|data| data.insert_temp(id, origin.x - self.x(start)));
        }
        let slid = self.dragged_to(&bar, ui.data(|data| data.get_temp(id)).unwrap_or_default());
        let mut range = slid.map(|time| [time, time + end - start]);
        if bar.on_hover_text("Click for its settings, or drag an end").clicked() {
            out.push(Panel::Motion);
            out.push(Navigation::SelectLayer(self.layer.offsets().and(self.layer.group)));
        }
        for (side, seconds) in [start, end].into_iter().enumerate() {
            // Each reaches further on its own side, so that both can be had when they meet.
            let around = Rangef::point(self.x(seconds) + [-3.0, 3.0][side]).expand(6.0);
            let grip = ui.interact(area(around), id.with(side), Sense::DRAG);
            widgets::name(&grip, &format!("{name} {}", ["start", "end"][side]));
            let grip = grip.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            let moved = self.dragged_to(&grip, 0.0);
            range =
                range.or(moved.map(|it| if side == 0 { [it.min(end), end] } else { [start, it] }));
        }
        if range.is_some() {
            let moved = Layer { range, ..self.layer.clone() };
            out.preview(Edit::SetLayer(self.index, Some(Box::new(moved))));
        }
    }

    fn keys(&self, ui: &Ui, painter: &Painter, out: &mut Outbox) {
        let Some((keys, group)) = self.layer.offsets().zip(self.layer.group) else { return };
        for (nth, seconds) in keys.times().enumerate() {
            let centre = pos2(self.x(seconds), self.height.center());
            painter.add(Glyph::plain(Mode::Linear).filled(centre, 5.0, COLOURS.text));
            let (rect, id) = (
                Rect::from_center_size(centre, vec2(9.0, BAR_HEIGHT))
                    .intersect(painter.clip_rect()),
                ui.scope_id().with(("layer key", self.index, nth)),
            );
            let key = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
            widgets::name(&key, &format!("Layer key {}", nth + 1));
            out.hint_over(&key, "Click to pose it again · Drag to move · Right-click to delete");
            if key.drag_started() {
                ui.data_mut(|data| data.insert_temp(id, seconds));
            }
            let moved = |label, from, to| {
                Edit::of_clip(label, move |edit, clip| edit.move_layer_key(clip, group, from, to))
            };
            if let Some((from, to)) =
                ui.data(|data| data.get_temp(id)).zip(self.dragged_to(&key, 0.0))
            {
                out.preview(moved("Move layer key", from, Some(to)));
            } else if key.clicked() {
                out.extend(Time::new(seconds).map(Navigation::Seek));
                out.push(Navigation::SelectLayer(Some(group)));
            }
            key.context_menu(|ui| {
                if ui.button("Delete this key").clicked() {
                    out.push(moved("Delete layer key", seconds, None));
                }
            });
        }
    }
}
