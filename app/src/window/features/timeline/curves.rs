//! The curve editor: how values map to heights, and where the keys are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use egui::{Mesh, Pos2, Rect, Sense, Shape, Ui, UiBuilder, pos2, vec2};
use haymaker_core::clip::{Clip, Key, Moment, ShortWays};
use haymaker_core::edit::KeyRef;
use haymaker_core::skeleton::{Channel, TrackId};
use haymaker_core::{Progress, Time, Version};

use super::curve_drag::CurveInput;
use super::curve_plot::{MOST_PATTERNS, Plot, scale};
use super::handles::Handle;
use super::legend::Legend;
use super::stamps::{Look, Stamps, mesh_of};
use super::{Canvas, marks};
use crate::colours::COLOURS;
use crate::window::base::theme;
use crate::window::host::{Computed, MotionKey, Outbox};
use crate::window::session::{Curve, KeySide};
use crate::window::widgets::{self, Glyph, Paint};

const SCALE_WIDTH: f32 = 44.0;
/// Above and below fitted curves, in points.
const PADDING: f32 = 12.0;
/// Of more keys than this in sight, each is only a dot.
const MOST_GLYPHS: usize = 600;

#[derive(Default)]
pub(crate) struct Curves {
    legend: Legend,
    input: CurveInput,
    /// A zoom and a shift, in points, on top of the fit.
    zoom: Option<(f32, f32)>,
    /// As it was last drawn. It is kept through a drag, so that a key stays under the pointer.
    pub(crate) graph: Option<Graph>,
    lines: Computed<LinesKey, (Graph, Arc<Mesh>)>,
}

/// With the cycle, as an emote's Molang may differ in each.
type LinesKey = (MotionKey, u32, Plot);

/// Between the values of each curve and heights on the screen.
#[derive(Clone, PartialEq)]
pub(crate) struct Graph {
    pub(super) rect: Rect,
    /// For each curve, the values at the bottom and the top.
    ranges: BTreeMap<Curve, Range<f64>>,
    /// A legacy rotation is drawn as it turns, so its keys may lie whole turns off their numbers.
    short_ways: BTreeMap<TrackId, ShortWays>,
}

/// A key's value on one curve.
pub(super) struct Knob {
    pub(super) curve: Curve,
    pub(super) key: KeyRef,
    pub(super) side: KeySide,
    pub(super) place: Pos2,
}

impl Graph {
    pub(super) fn range(&self, curve: Curve) -> Range<f64> {
        self.ranges.get(&curve).cloned().unwrap_or(0.0..1.0)
    }

    pub(crate) fn y(&self, curve: Curve, value: f32) -> f32 {
        self.heights(curve)(value)
    }

    /// What is added to a channel's numbers at a time, where they are drawn.
    pub(super) fn turns(&self, id: TrackId, time: Time) -> glam::Vec3 {
        self.short_ways.get(&id).map(|ways| ways.at(time)).unwrap_or_default()
    }

    /// From a curve's values to heights. Far outside the graph they are clamped, so that they can be drawn.
    pub(super) fn heights(&self, curve: Curve) -> impl Fn(f32) -> f32 + use<> {
        let (rect, start, per_point) =
            (self.rect, self.range(curve).start, self.value_per_point(curve));
        move |value| {
            rect.bottom() - (((f64::from(value) - start) / per_point) as f32).clamp(-1e4, 1e4)
        }
    }

    pub(super) fn value_per_point(&self, curve: Curve) -> f64 {
        let range = self.range(curve);
        (range.end - range.start) / f64::from(self.rect.height())
    }

    pub(super) fn curves(&self) -> impl Iterator<Item = Curve> {
        self.ranges.keys().copied()
    }

    /// The places of some keys on a curve: two for one that jumps there.
    pub(super) fn knobs_of<'a>(
        &self,
        canvas: Canvas<'_>,
        curve: Curve,
        keys: impl Iterator<Item = &'a Key>,
    ) -> Vec<Knob> {
        let (y, mut knobs) = (self.heights(curve), Vec::new());
        for key in keys {
            let (time, x) = (key.time(), canvas.axis.x(key.time()));
            let [pre, post, value] = [key.pre(), key.post(), key.value()].map(|it| {
                it.axes()[curve.axis].evaluate(time.seconds())
                    + self.turns(curve.track, time)[curve.axis]
            });
            let key = KeyRef { track: curve.track, time };
            let knob = |side, value| Knob { curve, key, side, place: pos2(x, y(value)) };
            match canvas.open.clip.reads_sides(curve.track, time) {
                true if pre != post => {
                    knobs.extend([knob(KeySide::Pre, pre), knob(KeySide::Post, post)])
                }
                has_sides => knobs.push(knob(KeySide::Both, if has_sides { post } else { value })),
            }
        }
        knobs
    }
}

impl Curves {
    pub(super) fn fit(&mut self) {
        self.zoom = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, canvas: Canvas<'_>, out: &mut Outbox) {
        let Canvas { open, axis } = canvas;
        let (labels, rect) = ui.max_rect().split_left_right_at_x(axis.across.min);
        let legend =
            Rect::from_min_max(labels.min + vec2(8.0, 4.0), labels.max - vec2(SCALE_WIDTH, 0.0));
        let mut inside = ui.new_child(UiBuilder::new().id_salt("legend").max_rect(legend));
        self.legend.show(&mut inside, open, out);
        let curves = self.legend.curves(open);
        if rect.height() < 3.0 * PADDING {
            return;
        }
        if curves.is_empty() {
            let text = if open.clip.skeleton().is_empty() {
                "A Sequence has no keys: edit its steps in the inspector".to_owned()
            } else {
                format!(
                    "Key {}, or select a bone that has keys, to see its curves",
                    open.session.bone().name()
                )
            };
            ui.painter_at(rect).text_centred(rect.center(), &text, theme::body(), COLOURS.muted);
            return;
        }
        let plot = Plot {
            axis,
            rect,
            curves,
            bone: open.session.bone(),
            version: open.preferences.version(),
            is_normalised: open.preferences.normalise_curves,
            zoom: self.zoom.unwrap_or((1.0, 0.0)),
            kept: self.graph.take().filter(|_| self.input.is_dragging()),
            pixels_per_point: ui.pixels_per_point(),
        };
        let key = (open.motion_key(), open.session.playhead.cycle(), plot.clone());
        let drawn = self.lines.update_for(open.clip, key, out, || {
            let clip = open.clip.clone();
            move |_: &Progress| {
                let graph = Graph::new(&clip, &plot);
                let lines = mesh_of(plot.lines(&clip, &graph), plot.pixels_per_point);
                Some((graph, Arc::new(lines)))
            }
        });
        let Some((graph, lines)) = drawn.cloned() else { return };
        let knobs = knobs(canvas, &graph);
        scale(ui, canvas, &graph);
        ui.painter_at(rect).add(Shape::Mesh(lines));
        let handles = Handle::of_selection(canvas, &graph, &knobs);
        for handle in &handles {
            handle.paint(&ui.painter_at(rect));
        }
        paint_knobs(ui, canvas, &knobs, rect);

        let response = widgets::area(ui, rect, "Curve keys", Sense::CLICK | Sense::DRAG);
        self.input.handle(ui, &response, canvas, (&graph, &knobs, &handles), out);
        let wheel = response.hover_pos().map(|pointer| {
            (pointer.y - rect.center().y, ui.input(|input| input.smooth_scroll_delta().y))
        });
        let pan = if response.dragged() && !widgets::is_dragging(&response) {
            response.drag_delta().y
        } else {
            0.0
        };
        if let Some((offset, wheel)) = wheel.filter(|(_, wheel)| *wheel != 0.0 || pan != 0.0) {
            let (zoom, shift) = self.zoom.unwrap_or((1.0, 0.0));
            let factor = (zoom * (wheel * 0.004).exp()).clamp(0.05, 500.0) / zoom;
            self.zoom = Some((zoom * factor, offset + (shift - offset) * factor + pan));
        }
        self.graph = Some(graph);
    }
}

impl Graph {
    fn new(clip: &Clip, plot: &Plot) -> Self {
        let Plot { curves, rect, version, is_normalised, zoom: (zoom, shift), kept, .. } =
            plot.clone();
        let ids = curves.chunk_by(|a, b| a.track == b.track).map(|curves| curves[0].track);
        let short_ways =
            BTreeMap::from_iter(ids.map(|id| (id, clip.short_ways(id, clip.track(id), version))));
        if let Some(kept) = kept {
            return Self { short_ways, ..kept };
        }
        let by_track = curves.chunk_by(|a, b| a.track == b.track).flat_map(|curves| {
            let (low, high) =
                bounds(clip, (curves[0].track, &short_ways[&curves[0].track]), version);
            curves
                .iter()
                .map(move |&curve| (curve, f64::from(low[curve.axis])..f64::from(high[curve.axis])))
        });
        let mut ranges: BTreeMap<_, _> = by_track.collect();
        let overall = ranges.iter().fold(f64::MAX..f64::MIN, |all, (_, range)| {
            all.start.min(range.start)..all.end.max(range.end)
        });
        for (curve, range) in &mut ranges {
            let wanted = if is_normalised { range.clone() } else { overall.clone() };
            // A flat curve still needs room to be dragged in.
            let flat =
                if curve.track.channel == Channel::Rotation || !is_normalised { 20.0 } else { 2.0 };
            let span = Some(wanted.end - wanted.start).filter(|&span| span > 1e-3).unwrap_or(flat);
            let per_point = span / f64::from((rect.height() - 2.0 * PADDING) * zoom);
            let middle = wanted.start.midpoint(wanted.end) + f64::from(shift) * per_point;
            let half = per_point * f64::from(rect.height()) / 2.0;
            *range = middle - half..middle + half;
        }
        Self { rect, ranges, short_ways }
    }
}

/// The least and the greatest values of a channel, from a bounded number of samples.
fn bounds(
    clip: &Clip,
    (id, ways): (TrackId, &ShortWays),
    version: Version,
) -> (glam::Vec3, glam::Vec3) {
    let track = clip.track(id);
    let end = track.keys().next_back().map_or(Time::ZERO, Key::time).max(clip.end());
    let even =
        (0..=96).filter_map(|step| Time::new((end.as_f64() * f64::from(step) / 96.0) as f32));
    let keys = track.keys().take(if track.len() <= 400 { usize::MAX } else { 0 });
    let on_keys = keys.flat_map(|key| {
        [key.pre(), key.post()]
            .map(|vector| vector.evaluate(key.time().seconds()) + ways.at(key.time()))
    });
    let few = track.keys().take(400).filter(|key| key.handles().is_some());
    let handles = few.flat_map(|key| {
        let rises = [0, 1, 2].map(|axis| clip.handle_offsets(id, key.time(), axis));
        let value = key.post().evaluate(key.time().seconds()) + ways.at(key.time());
        [0, 1].map(|side| {
            value
                + glam::Vec3::from(
                    rises.map(|offsets| offsets[side].map_or(0.0, |offset| offset.y)),
                )
        })
    });
    let played = clip.short_ways(id, clip.played(id), version);
    let values = even
        .map(|time| clip.sample_track(id, Moment::at(time), version) + played.at(time))
        .chain(on_keys)
        .chain(handles);
    values.fold((glam::Vec3::MAX, glam::Vec3::MIN), |(low, high), value| {
        (low.min(value), high.max(value))
    })
}

/// The keys that stand apart on the screen. Among many curves, only the selected bone's and the picked ones have any.
fn knobs(canvas: Canvas<'_>, graph: &Graph) -> Vec<Knob> {
    let (session, is_crowded) = (canvas.open.session, graph.ranges.len() > MOST_PATTERNS);
    let is_chosen =
        |it: &Curve| it.track.bone == session.bone() || session.picked_curves.contains(it);
    let curves: Vec<_> = graph.curves().filter(|it| !is_crowded || is_chosen(it)).collect();
    let (mut knobs, hides_added) = (Vec::new(), canvas.open.preferences.hide_added_keys);
    for curves in curves.chunk_by(|a, b| a.track == b.track) {
        let (id, clip) = (curves[0].track, canvas.open.clip);
        let (track, selection) = (clip.track(id), session.selection());
        let apart = |hides_added| {
            let is_shown = move |key: &&Key| !(hides_added && key.is_added());
            let marks = marks::in_sight(clip, &[id], &canvas.axis, selection, hides_added);
            let groups = marks.into_iter().map(move |it| track.range(it.times).filter(is_shown));
            groups.filter(|keys| keys.clone().nth(3).is_none()).flatten()
        };
        let added = (!hides_added && track.has_added_keys())
            .then(|| apart(false).filter(|key| key.is_added()));
        let keys: Vec<_> = added.into_iter().flatten().chain(apart(true)).collect();
        knobs
            .extend(curves.iter().flat_map(|&it| graph.knobs_of(canvas, it, keys.iter().copied())));
    }
    knobs
}

fn paint_knobs(ui: &Ui, canvas: Canvas<'_>, knobs: &[Knob], rect: Rect) {
    let (session, painter) = (canvas.open.session, ui.painter_at(rect));
    let (mut stamps, mut dots) = (Stamps::new(ui.pixels_per_point()), Mesh::default());
    for &Knob { curve, key, place, .. } in knobs {
        let (own, is_selected) =
            (COLOURS.axes[curve.axis], session.selection().keys.contains(&key));
        if knobs.len() > MOST_GLYPHS {
            let dot = Rect::from_center_size(place, vec2(3.0, 3.0));
            dots.add_colored_rect(dot, if is_selected { COLOURS.selection } else { own });
            continue;
        }
        let glyph = Glyph::of(canvas.open.clip, &[key.track], key.time).bare();
        let mut stamp = |radius, colour, is_hollow| {
            stamps.add(Look { glyph, radius, colour, is_hollow }, place)
        };
        if !is_selected {
            stamp(3.8, own, false);
        } else if session.picked_curves.contains(&curve) {
            stamp(5.5, COLOURS.selection, false);
        } else {
            stamp(4.0, own, false);
            stamp(5.0, COLOURS.selection, true);
        }
    }
    painter.add(stamps.into_shape());
    painter.add(dots);
}
