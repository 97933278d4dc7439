//! The Bezier handles of the selected keys, on the curves.

use egui::{Painter, Pos2, vec2};
use haymaker_core::edit::KeyRef;

use super::Canvas;
use super::curves::{Graph, Knob};
use crate::colours::COLOURS;
use crate::window::session::{Curve, Edit, KeySide};

#[derive(Clone, Copy)]
pub(super) struct Handle {
    pub(super) curve: Curve,
    key: KeyRef,
    /// 0 arrives at the key, and 1 leaves it.
    side: usize,
    root: Pos2,
    pub(super) place: Pos2,
}

impl Handle {
    pub(super) fn of_selection(canvas: Canvas<'_>, graph: &Graph, knobs: &[Knob]) -> Vec<Self> {
        let (open, mut handles) = (canvas.open, Vec::new());
        let shaped = knobs.iter().filter(|knob| open.clip.track(knob.key.track).has_shapes());
        for knob in shaped.filter(|knob| open.session.selection().keys.contains(&knob.key)) {
            let Knob { curve, key, place: root, .. } = *knob;
            let offsets = open.clip.handle_offsets(key.track, key.time, curve.axis);
            for (side, offset) in offsets.into_iter().enumerate() {
                let is_on_other_knob = knob.side == [KeySide::Post, KeySide::Pre][side];
                let Some(offset) = offset.filter(|_| !is_on_other_knob) else { continue };
                let points = offset / per_point(canvas, graph, curve);
                handles.push(Self {
                    curve,
                    key,
                    side,
                    root,
                    place: root + vec2(points.x, points.y),
                });
            }
        }
        handles
    }

    pub(super) fn paint(&self, painter: &Painter) {
        let colour = COLOURS.axes[self.curve.axis].lerp_to_gamma(COLOURS.text, 0.5);
        painter.line_segment([self.root, self.place], (1.0, colour.gamma_multiply(0.8)));
        painter.circle(self.place, 3.2, COLOURS.canvas, (1.4, colour));
    }

    /// The edit that puts it at a place on the screen.
    pub(super) fn moved_to(&self, place: Pos2, canvas: Canvas<'_>, graph: &Graph) -> Edit {
        let points = place - self.root;
        let offset = glam::vec2(points.x, points.y) * per_point(canvas, graph, self.curve);
        Edit::MoveHandle { at: self.key, handle: (self.curve.axis, self.side), offset }
    }
}

/// Seconds and value for one point across and one down.
fn per_point(canvas: Canvas<'_>, graph: &Graph, curve: Curve) -> glam::Vec2 {
    glam::dvec2(canvas.axis.seconds_per_point(), -graph.value_per_point(curve)).as_vec2()
}
