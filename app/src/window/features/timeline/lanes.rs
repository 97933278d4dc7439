//! The Events and Sounds lanes: each token for as long as it holds, each sound as its waveform.

use egui::{Painter, Pos2, Rangef, Rect, Shape, StrokeKind, pos2, vec2};
use haymaker_core::clip::{Lane, Marker};
use haymaker_core::playback::token_spans;
use haymaker_core::token;

use super::Canvas;
use super::rows::ROW_HEIGHT;
use crate::colours::COLOURS;
use crate::window::base::theme;
use crate::window::session::SoundState;
use crate::window::widgets::paint_waveform;

/// Bars that overlap are stacked, up to this many.
const MAX_LEVELS: usize = 6;
const LEVEL_HEIGHT: f32 = 19.0;
/// A bar with no length of its own is made about wide enough for its label.
const LETTER_WIDTH: f32 = 6.4;

pub(super) struct Bars<'a> {
    lane: Lane,
    bars: Vec<Bar<'a>>,
    levels: usize,
}

struct Bar<'a> {
    marker: &'a Marker,
    label: String,
    across: Rangef,
    /// Whether its width is the time for which it holds or sounds.
    is_span: bool,
    level: usize,
}

impl<'a> Bars<'a> {
    pub(super) fn of(canvas: Canvas<'a>, lane: Lane) -> Self {
        let Canvas { open, axis } = canvas;
        let (timing, spans) = (open.session.timing(open.clip), token_spans(open.clip));
        let (mut bars, mut level_ends) = (Vec::new(), Vec::<f32>::new());
        for (index, marker) in open.clip.markers(lane).iter().enumerate() {
            let (mut label, end) = match (lane, open.session.sound(&marker.text)) {
                (Lane::Events, _) if marker.is_clip_property() => continue,
                (Lane::Events, _) => (
                    token::recognise(&marker.text)
                        .map_or_else(|| marker.text.clone(), |token| token.label()),
                    spans[index].end.as_f64(),
                ),
                (Lane::Sounds, SoundState::Ready(sound)) => (
                    marker.text.clone(),
                    timing
                        .clip_seconds(timing.real_seconds(marker.time.as_f64()) + sound.seconds()),
                ),
                (Lane::Sounds, state) => (
                    format!("{} ({})", marker.text, state.remark()).replace(" ()", ""),
                    marker.time.as_f64(),
                ),
            };
            if marker.time > open.clip.length() {
                label.push_str(" (after the end)");
            }
            let (start, is_span) = (axis.x(marker.time), end > marker.time.as_f64());
            let end = if is_span {
                axis.x_of_seconds(end).max(start + 8.0)
            } else {
                start + 14.0 + label.len() as f32 * LETTER_WIDTH
            };
            let level = level_ends
                .iter()
                .position(|&taken| taken <= start + 0.01)
                .unwrap_or(level_ends.len())
                .min(MAX_LEVELS - 1);
            level_ends.resize(level_ends.len().max(level + 1), end);
            level_ends[level] = end;
            bars.push(Bar { marker, label, across: Rangef::new(start, end), is_span, level });
        }
        Self { lane, bars, levels: level_ends.len().max(1) }
    }

    pub(super) fn height(&self) -> f32 {
        ROW_HEIGHT + (self.levels - 1) as f32 * LEVEL_HEIGHT
    }

    pub(super) fn hit(&self, top: f32, pointer: Pos2) -> Option<&'a Marker> {
        self.bars
            .iter()
            .rfind(|bar| bar.rect(top).expand2(vec2(3.0, 1.0)).contains(pointer))
            .map(|bar| bar.marker)
    }

    pub(super) fn paint(&self, painter: &Painter, top: f32, canvas: Canvas<'_>) {
        let Canvas { open, axis } = canvas;
        let own = if self.lane == Lane::Events { COLOURS.events } else { COLOURS.sounds };
        let timing = open.session.timing(open.clip);
        for bar in self.bars.iter().filter(|bar| bar.across.intersects(axis.across)) {
            let rect = bar.rect(top);
            let colour = if bar.marker.time > open.clip.length() { COLOURS.warning } else { own };
            let fill = COLOURS.canvas.lerp_to_gamma(colour, if bar.is_span { 0.24 } else { 0.1 });
            painter.rect_filled(rect, 3, fill);
            if let (Lane::Sounds, SoundState::Ready(sound)) =
                (self.lane, open.session.sound(&bar.marker.text))
            {
                let start = timing.real_seconds(bar.marker.time.as_f64());
                paint_waveform(painter, rect.shrink(1.0), sound, |x| {
                    timing.real_seconds(axis.seconds_at(x)) - start
                });
                let peak = open.session.peak_of(open.clip, bar.marker);
                peak.inspect(|&peak| {
                    paint_peak(painter, pos2(axis.x_of_seconds(peak), rect.bottom()))
                });
            }
            painter.rect_filled(rect.with_max_x(rect.left() + 2.5), 1, colour);
            let label = painter.layout_no_wrap(bar.label.clone(), theme::small(), COLOURS.text);
            let place = pos2(
                rect.left().max(axis.across.min) + 7.0,
                rect.center().y - label.size().y / 2.0,
            );
            painter.with_clip_rect(rect.shrink2(vec2(2.0, 0.0))).galley(place, label, COLOURS.text);
            if open.session.selection().markers.contains(&(self.lane, bar.marker.clone())) {
                painter.rect_stroke(rect, 3, (1.5, COLOURS.selection), StrokeKind::Inside);
            }
        }
    }
}

/// An arrow that points down at the poses.
fn paint_peak(painter: &Painter, foot: Pos2) {
    let corners = [vec2(0.0, 3.0), vec2(-4.0, -3.0), vec2(4.0, -3.0)].map(|it| foot + it);
    painter.add(Shape::convex_polygon(corners.into(), COLOURS.text, (1.0, COLOURS.canvas)));
}

impl Bar<'_> {
    fn rect(&self, top: f32) -> Rect {
        let top = top + 2.0 + self.level as f32 * LEVEL_HEIGHT;
        Rect::from_x_y_ranges(
            self.across.min..=self.across.max - 1.0,
            top..=top + LEVEL_HEIGHT - 1.5,
        )
    }
}
