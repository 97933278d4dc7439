//! The pointer on the curves: selecting keys, and dragging them in time and value.

use std::collections::BTreeSet;

use egui::{Modifiers, PointerButton, Pos2, Rect, Response, Ui};
use haymaker_core::clip::Moment;
use haymaker_core::edit::{Retime, Selection};

use super::curves::{Graph, Knob};
use super::handles::Handle;
use super::retiming::{Grip, in_few_decimals, time_at};
use super::rows::Row;
use super::sheet_input::paint_box;
use super::{Canvas, key_menu};
use crate::window::host::Outbox;
use crate::window::session::{Curve, Edit, KeySide, Navigation};
use crate::window::widgets;
use crate::words;

/// In points.
const REACH: f32 = 8.0;

#[derive(Default)]
pub(super) struct CurveInput {
    drag: Option<Drag>,
}

enum Drag {
    Keys { grip: Box<Grip>, origin: Pos2, curves: BTreeSet<Curve>, side: KeySide },
    Handle { handle: Handle, origin: Pos2 },
    Box { origin: Pos2, kept: Picked },
}

/// Keys, and the curves on which a drag changes their values.
#[derive(Clone, Default)]
struct Picked {
    selection: Selection,
    curves: BTreeSet<Curve>,
}

impl Picked {
    /// What is picked now if `keeps`, or else nothing.
    fn from_now(canvas: Canvas<'_>, keeps: bool) -> Self {
        let session = canvas.open.session;
        if keeps {
            Self { selection: session.selection().clone(), curves: session.picked_curves.clone() }
        } else {
            Self::default()
        }
    }

    fn add(&mut self, knob: &Knob) {
        self.selection.keys.insert(knob.key);
        self.curves.insert(knob.curve);
    }

    fn send(self, out: &mut Outbox) {
        out.push(Navigation::Select(self.selection));
        out.push(Navigation::PickCurves(self.curves));
    }
}

impl CurveInput {
    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        canvas: Canvas<'_>,
        (graph, knobs, handles): (&Graph, &[Knob], &[Handle]),
        out: &mut Outbox,
    ) {
        let (modifiers, pressed_at) =
            ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        if let Some(origin) =
            pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary))
        {
            self.drag = Some(match handle_at(canvas, (knobs, handles), origin) {
                Some(&handle) => Drag::Handle { handle, origin },
                None => begin(canvas, nearest(canvas, knobs, origin), origin, modifiers, out),
            });
        }
        self.drag.take_if(|_| !widgets::is_dragging(response));
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            response.context_menu(|ui| key_menu(ui, canvas.open, out));
            return;
        };
        match (&self.drag, nearest(canvas, knobs, pointer)) {
            (Some(drag), _) => drag.update(ui, canvas, graph, pointer, out),
            (None, _) if handle_at(canvas, (knobs, handles), pointer).is_some() => {
                out.hint = Some("Drag the handle to shape the curve")
            }
            (None, Some(knob)) if response.double_clicked() => {
                out.push(Navigation::Seek(knob.key.time))
            }
            (None, None) if response.double_clicked() => add_key(canvas, graph, pointer, out),
            (None, Some(knob))
                if response.secondary_clicked()
                    && canvas.open.session.selection().keys.contains(&knob.key) => {}
            (None, knob)
                if response.clicked() || (response.secondary_clicked() && knob.is_some()) =>
            {
                click(canvas, knob, modifiers, out)
            }
            (None, Some(knob)) => {
                let text = "Drag in time and value · Shift to keep to one of them · Ctrl+click to add · Up and Down to nudge";
                out.hint = Some(text);
                let name = format!(
                    "{} {} · {} s",
                    words::track(knob.key.track),
                    words::AXES[knob.curve.axis],
                    knob.key.time
                );
                response
                    .clone()
                    .on_hover_ui_at_pointer(|ui| drop(ui.add(egui::Label::new(name).extend())));
            }
            (None, None) => {
                let text = "Double-click a curve to add a key · Drag to select a box · Wheel to zoom values · Ctrl+wheel to zoom time";
                out.hint = Some(text)
            }
        }
        response.context_menu(|ui| key_menu(ui, canvas.open, out));
    }
}

/// Of knobs that lie on one another, the one on a picked curve is taken.
fn nearest<'k>(canvas: Canvas<'_>, knobs: &'k [Knob], pointer: Pos2) -> Option<&'k Knob> {
    let session = canvas.open.session;
    let rank = |knob: &Knob| {
        knob.place.distance(pointer)
            - if session.picked_curves.contains(&knob.curve) { 1.0 } else { 0.0 }
    };
    let near = knobs.iter().filter(|knob| {
        knob.place.distance(pointer) <= REACH && session.flags.is_editable(knob.key.track.bone)
    });
    near.min_by(|a, b| rank(a).total_cmp(&rank(b)))
}

/// A key that is nearer goes first. Of handles on one another, that of a picked curve is taken.
fn handle_at<'h>(
    canvas: Canvas<'_>,
    (knobs, handles): (&[Knob], &'h [Handle]),
    pointer: Pos2,
) -> Option<&'h Handle> {
    let reach = nearest(canvas, knobs, pointer).map_or(REACH, |knob| knob.place.distance(pointer));
    let rank = |handle: &Handle| {
        handle.place.distance(pointer)
            - f32::from(canvas.open.session.picked_curves.contains(&handle.curve))
    };
    let near = handles.iter().filter(|handle| handle.place.distance(pointer) < reach);
    near.min_by(|a, b| rank(a).total_cmp(&rank(b)))
}

fn begin(
    canvas: Canvas<'_>,
    knob: Option<&Knob>,
    origin: Pos2,
    modifiers: Modifiers,
    out: &mut Outbox,
) -> Drag {
    let Some(knob) = knob else {
        return Drag::Box {
            origin,
            kept: Picked::from_now(canvas, modifiers.shift || modifiers.command),
        };
    };
    let mut picked =
        Picked::from_now(canvas, canvas.open.session.selection().keys.contains(&knob.key));
    if !picked.curves.contains(&knob.curve) {
        picked.curves.clear();
    }
    picked.add(knob);
    picked.clone().send(out);
    let grip = Box::new(Grip::new(canvas, picked.selection, knob.key.time, origin.x));
    Drag::Keys { grip, origin, curves: picked.curves, side: knob.side }
}

fn click(canvas: Canvas<'_>, knob: Option<&Knob>, modifiers: Modifiers, out: &mut Outbox) {
    let mut picked = Picked::from_now(canvas, modifiers.shift || modifiers.command);
    match knob {
        Some(knob)
            if modifiers.command
                && picked.curves.contains(&knob.curve)
                && picked.selection.keys.remove(&knob.key) => {}
        Some(knob) => picked.add(knob),
        None => {}
    }
    picked.send(out);
}

/// Adds a key to the curve under the pointer, with the value that it has there.
fn add_key(canvas: Canvas<'_>, graph: &Graph, pointer: Pos2, out: &mut Outbox) {
    let Canvas { open, axis } = canvas;
    let miss = |curve: &Curve| {
        let moment = Moment::at(axis.time_at(pointer.x));
        let value = open.clip.sample_source(curve.track, moment.time(), open.preferences.version());
        let value = value
            + open.clip.offset_by_layers(curve.track, moment.time(), open.preferences.version())
            + graph.turns(curve.track, moment.time());
        (graph.y(*curve, value[curve.axis]) - pointer.y).abs()
    };
    if let Some(curve) = graph
        .curves()
        .filter(|curve| miss(curve) <= 2.0 * REACH)
        .min_by(|a, b| miss(a).total_cmp(&miss(b)))
    {
        let time = time_at(canvas, pointer.x, None, Modifiers::NONE);
        out.extend(Row::Track(curve.track).add_at(open, time));
        out.push(Navigation::PickCurves([curve].into()));
    }
}

impl Drag {
    fn update(&self, ui: &Ui, canvas: Canvas<'_>, graph: &Graph, pointer: Pos2, out: &mut Outbox) {
        let modifiers = ui.input(|input| input.modifiers);
        match self {
            Self::Keys { grip, origin, curves, side } => {
                out.hint = Some(
                    "Shift to keep to time or to value · Ctrl to ignore snapping · Esc to cancel",
                );
                let moved = pointer - *origin;
                let is_sideways = moved.x.abs() > moved.y.abs();
                let retime = if modifiers.shift && !is_sideways {
                    Retime::shift(0.0)
                } else {
                    grip.shift(canvas, pointer.x, modifiers)
                };
                let rise = if modifiers.shift && is_sideways { 0.0 } else { f64::from(-moved.y) };
                let amount = |&curve: &Curve| {
                    let per_point = graph.value_per_point(curve);
                    (curve, in_few_decimals(rise * per_point, per_point) as f32)
                };
                let shown = curves.iter().filter(|&&curve| graph.curves().any(|own| own == curve));
                out.preview(Edit::DragCurves {
                    retime,
                    amounts: shown.map(amount).collect(),
                    side: *side,
                });
            }
            Self::Handle { handle, origin } => {
                out.hint = Some(
                    "Free handles move one at a time; choose them in the inspector · Esc to cancel",
                );
                out.preview(handle.moved_to(handle.place + (pointer - *origin), canvas, graph));
            }
            Self::Box { origin, kept } => {
                out.hint = Some("Shift or Ctrl adds to the selection · Esc to cancel");
                let (rect, mut picked) = (Rect::from_two_pos(*origin, pointer), kept.clone());
                paint_box(&ui.painter_at(graph.rect), rect);
                for curve in graph.curves() {
                    let keys = canvas
                        .open
                        .clip
                        .track(curve.track)
                        .range(canvas.axis.times(rect.x_range()));
                    let knobs = graph.knobs_of(canvas, curve, keys).into_iter();
                    knobs
                        .filter(|knob| rect.y_range().contains(knob.place.y))
                        .for_each(|knob| picked.add(&knob));
                }
                out.push(Navigation::PreviewSelection(picked.selection));
                out.push(Navigation::PickCurves(picked.curves));
            }
        }
    }
}
