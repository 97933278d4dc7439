//! Marks on the ruler for what the player will not see, or should not.

use std::ops::Range;
use std::sync::Arc;

use egui::{Rangef, Rect, Sense, Shape, Ui, pos2, vec2};
use haymaker_core::clip::{Clip, Moment};
use haymaker_core::look::Look;
use haymaker_core::playback::{Frame, Staging, Take};
use haymaker_core::{Progress, Time};

use super::Canvas;
use crate::colours::COLOURS;
use crate::picture::{Scenery, Shot};
use crate::window::host::{Computed, MotionKey, Outbox};
use crate::window::widgets;
use crate::words;

/// How many times are tried across the width of the timeline.
const SAMPLES: u16 = 240;
const BAND_HEIGHT: f32 = 4.0;

type Seconds = Range<f64>;

type Stretches = Vec<(Fault, Seconds)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    /// Less than half as much of the acting hand's item is in view as at rest; with no item, its
    /// fist is out of view.
    OffScreen,
    /// The Hand tool hides it in each pose, but the way between two or the camera can show it.
    CutEnd,
}

#[derive(Default)]
pub(super) struct Framing {
    faults: Computed<(MotionKey, Seconds, [u8; 2]), Stretches>,
}

impl Framing {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        ruler: Rect,
        Canvas { open, axis }: Canvas<'_>,
        out: &mut Outbox,
    ) {
        let (painter, shown) = (ui.painter_at(ruler), axis.seconds());
        // In round steps, so that it is worked out again only now and then while zooming.
        let step = ((shown.end - shown.start) / 4.0).log2().floor().exp2();
        let shown = (shown.start / step).floor() * step..(shown.end / step).ceil() * step;
        let seconds = shown.start.max(0.0)..shown.end.min(open.clip.length().as_f64());
        let key = (open.motion_key(), seconds.clone(), open.preferences.aspect);
        let what = if open.session.cast().item.is_some() { "item is mostly" } else { "fist is" };
        let mark = |rect: Rect, text: String| {
            let response =
                widgets::area(ui, rect.expand(2.0).intersect(ruler), &text, Sense::hover());
            response.on_hover_text(text);
        };
        self.faults.update(key, out, || {
            let (clip, staging) = (open.clip.clone(), Arc::clone(open.session.staging()));
            let (scenery, aspect) = (open.view.scenery.clone(), open.preferences.aspect_ratio());
            move |_: &Progress| Some(faults(&clip, &staging, &scenery, aspect, &seconds))
        });
        for (fault, span) in self.faults.latest().into_iter().flatten() {
            let (colour, text) = match fault {
                Fault::OffScreen => (COLOURS.error, format!("The {what} off the screen")),
                Fault::CutEnd => (COLOURS.warning, "An arm's cut end shows".to_owned()),
            };
            let across =
                Rangef::new(axis.x_of_seconds(span.start), axis.x_of_seconds(span.end)).expand(0.5);
            let band = Rect::from_x_y_ranges(across, ruler.bottom() - BAND_HEIGHT..=ruler.bottom());
            painter.rect_filled(band, 1, colour.gamma_multiply(0.85));
            let [start, end] = [span.start, span.end].map(|it| words::decimal(it, 2));
            mark(band, format!("{text} from {start} s to {end} s"));
        }
        let entry = open.session.take(open.clip).entry();
        if entry > Time::ZERO {
            let foot = pos2(axis.x(entry), ruler.bottom());
            let flag = [vec2(0.0, -12.0), vec2(9.0, -6.0), vec2(0.0, 0.0)].map(|it| foot + it);
            painter.add(Shape::convex_polygon(flag.into(), COLOURS.events, egui::Stroke::NONE));
            let text =
                format!("The game enters the clip at {entry} s, and skips what comes before");
            mark(Rect::from_points(&flag), text);
        }
    }
}

fn faults(
    clip: &Clip,
    staging: &Staging,
    scenery: &Scenery,
    aspect: f32,
    seconds: &Seconds,
) -> Stretches {
    let (take, side) = (Take::new(clip, staging).settled(), staging.cast().acting);
    let eye = Shot::eye(aspect);
    let is_in_view = |point| {
        eye.project(point)
            .is_some_and(|place| place.min_element() >= 0.0 && place.max_element() <= 1.0)
    };
    let seen = |look: &Look, frame: &Frame| {
        let matrix = frame.limb(side).item();
        look.samples().filter(|&point| is_in_view(matrix.transform_point3(point))).count()
    };
    let rest = Frame::at_rest(staging);
    let is_out = |frame: &Frame| {
        let (limb, hand) = (frame.limb(side), frame.hand(side));
        let Some(item) = &hand.item else {
            // An item that a token hides is not meant to be seen.
            return staging.cast().item.is_none() && !is_in_view(limb.fist());
        };
        let look = scenery.library.in_hand(item, side, hand.usage);
        !look.parts.is_empty() && 2 * seen(&look, frame) < seen(&look, &rest).max(1)
    };
    let fault_at = |time: f64| {
        let frame = take.frame(Moment::at(Time::new(time as f32).unwrap_or_default())).as_played();
        let is_cut = clip.format().is_first_person
            && frame.drawn_sides().any(|side| frame.limb(side).shows_shoulder(aspect));
        if is_out(&frame) { Some(Fault::OffScreen) } else { is_cut.then_some(Fault::CutEnd) }
    };
    let step = (seconds.end - seconds.start) / f64::from(SAMPLES);
    let times =
        (0..=SAMPLES).filter(|_| step > 0.0).map(|index| seconds.start + step * f64::from(index));
    let samples: Vec<_> = times.map(|time| (time, fault_at(time))).collect();
    let runs = samples.chunk_by(|a, b| a.1 == b.1);
    runs.filter_map(|run| Some((run[0].1?, run[0].0..run[run.len() - 1].0))).collect()
}
