//! Dragging in time. Snapping acts on the one thing that is held; all else keeps its distance to it.

use std::ops::RangeInclusive;

use egui::{LayerId, Modifiers, Order, Pos2, Ui, vec2};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, Key, Lane};
use haymaker_core::edit::{KeyRef, Retime, Selection};

use super::{Canvas, ruler};

/// In points.
const SNAP_REACH: f64 = 6.0;
/// Less than this is a wobble of the hand, and must not snap a key that was off the grid.
const DEAD_ZONE: f64 = 4.0;

/// The clip and the selection as they were when a drag began.
pub(super) struct Grip {
    clip: Clip,
    selection: Selection,
    span: RangeInclusive<Time>,
    held: Time,
    pressed_at: f64,
    /// If one sound is all that is held, the seconds from its start to its peak.
    peak: Option<f64>,
}

impl Grip {
    pub(super) fn new(canvas: Canvas<'_>, selection: Selection, held: Time, x: f32) -> Self {
        let span = selection.span().unwrap_or(held..=held);
        let sound =
            selection.markers.first().filter(|it| it.0 == Lane::Sounds && selection.len() == 1);
        let peak = sound.and_then(|(_, cue)| canvas.open.session.peak_of(canvas.open.clip, cue));
        Self {
            peak: peak.map(|peak| peak - held.as_f64()),
            clip: canvas.open.clip.clone(),
            selection,
            span,
            held,
            pressed_at: canvas.axis.seconds_at(x),
        }
    }

    /// Where the held key goes.
    pub(super) fn landing(&self, canvas: Canvas<'_>, x: f32, modifiers: Modifiers) -> Time {
        let moved = canvas.axis.seconds_at(x) - self.pressed_at;
        if moved.abs() < DEAD_ZONE * canvas.axis.seconds_per_point() {
            return self.held;
        }
        let playhead = canvas.open.session.playhead.time();
        let seconds = self.held.as_f64() + moved;
        let near = |seconds| {
            target(canvas, &self.clip, &self.selection, Some(playhead), seconds, modifiers)
        };
        let by_peak =
            self.peak.and_then(|peak| Time::rounded(near(seconds + peak)?.as_f64() - peak));
        by_peak.unwrap_or_else(|| {
            snap(canvas, &self.clip, &self.selection, Some(playhead), seconds, modifiers)
        })
    }

    /// The keys keep their spacing, and stop together when the first reaches the start.
    pub(super) fn shift(&self, canvas: Canvas<'_>, x: f32, modifiers: Modifiers) -> Retime {
        let seconds = self.landing(canvas, x, modifiers).as_f64() - self.held.as_f64();
        canvas.open.preferences.shift(seconds.max(-self.span.start().as_f64().max(0.0)))
    }

    /// Says beside the pointer where the held key is now.
    pub(super) fn tell(&self, ui: &Ui, canvas: Canvas<'_>, pointer: Pos2, retime: &Retime) {
        let Some(time) = retime.apply(self.held) else { return };
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id()));
        ruler::paint_flag(&painter, canvas, pointer + vec2(0.0, -22.0), time);
    }

    /// About the other end of the selection, or with Shift about the playhead.
    pub(super) fn stretch(&self, canvas: Canvas<'_>, x: f32, modifiers: Modifiers) -> Retime {
        let (first, last) = self.span.clone().into_inner();
        let playhead = Some(canvas.open.session.playhead.time())
            .filter(|&time| modifiers.shift && time != self.held);
        let pivot = playhead.unwrap_or(if self.held == first { last } else { first }).as_f64();
        let factor =
            (self.landing(canvas, x, modifiers).as_f64() - pivot) / (self.held.as_f64() - pivot);
        let reaches_start = if first.as_f64() < pivot {
            (pivot / (pivot - first.as_f64())).max(1.0)
        } else {
            f64::MAX
        };
        canvas.open.preferences.stretch(pivot, factor.clamp(0.02, reaches_start))
    }
}

/// The time that `seconds` snaps to: something near that is not `moving`, or else a frame. Ctrl
/// turns snapping off.
pub(super) fn snap(
    canvas: Canvas<'_>,
    clip: &Clip,
    moving: &Selection,
    also: Option<Time>,
    seconds: f64,
    modifiers: Modifiers,
) -> Time {
    let preferences = canvas.open.preferences;
    match target(canvas, clip, moving, also, seconds, modifiers) {
        _ if preferences.tick_rate.is_some() => preferences.nearest_frame(seconds),
        Some(time) => time,
        None if preferences.snap_to_frames && !modifiers.command => {
            preferences.nearest_frame(seconds)
        }
        None => Time::rounded(in_few_decimals(seconds, canvas.axis.seconds_per_point()))
            .unwrap_or_default(),
    }
}

/// The nearest key, marker or end within reach that is not `moving`.
fn target(
    canvas: Canvas<'_>,
    clip: &Clip,
    moving: &Selection,
    also: Option<Time>,
    seconds: f64,
    modifiers: Modifiers,
) -> Option<Time> {
    if !canvas.open.preferences.snap_to_keys || modifiers.command {
        return None;
    }
    let per_point = canvas.axis.seconds_per_point();
    let at = Time::new(seconds as f32).unwrap_or_default();
    let keys = clip.track_ids().flat_map(|track| {
        let is_authors = |key: &&Key| !key.is_added();
        let earlier = clip.track(track).range(..at).rev().filter(is_authors).take(8);
        let later = clip.track(track).range(at..).filter(is_authors).take(8);
        earlier.chain(later).map(move |key| KeyRef { track, time: key.time() })
    });
    let keys = keys.filter(|key| !moving.keys.contains(key)).map(|key| key.time);
    let markers = Lane::BOTH
        .into_iter()
        .flat_map(|lane| clip.markers(lane).iter().map(move |marker| (lane, marker)));
    let markers = markers
        .filter(|(lane, marker)| !moving.markers.contains(&(*lane, (*marker).clone())))
        .map(|(_, marker)| marker.time);
    let distance = |time: &Time| (time.as_f64() - seconds).abs();
    let near = keys
        .chain(markers)
        .chain([clip.length()])
        .chain(also)
        .filter(|time| distance(time) <= SNAP_REACH * per_point);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The snapped time under the pointer when nothing is being moved. It is never before the start.
pub(super) fn time_at(
    canvas: Canvas<'_>,
    x: f32,
    also: Option<Time>,
    modifiers: Modifiers,
) -> Time {
    let seconds = canvas.axis.seconds_at(x);
    snap(canvas, canvas.open.clip, &Selection::default(), also, seconds, modifiers).max(Time::ZERO)
}

/// An amount with as few decimals as tell one point of the screen from the next.
pub(super) fn in_few_decimals(amount: f64, per_point: f64) -> f64 {
    let step = 10_f64.powf(per_point.log10().floor());
    (amount / step).round() * step
}
