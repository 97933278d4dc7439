//! The path of the fist or of the item's tip, with a dot at each frame and a mark at each key.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Painter, Pos2, Shape, vec2};
use glam::Vec3;
use haymaker_core::clip::{Key, Moment};
use haymaker_core::edit::Retime;
use haymaker_core::playback::{Frame, Take};
use haymaker_core::{Progress, Time};

use crate::colours::COLOURS;
use crate::window::base::Preferences;
use crate::window::host::{ClipView, Computed, MotionKey, Outbox};
use crate::window::widgets::Projection;

/// Of a longer clip, only this many frames around the playhead have a path.
const MAX_FRAMES: i64 = 96;
const STEPS_PER_FRAME: i64 = 4;
const KEY_RADIUS: f32 = 5.0;
/// Only so many keys around the playhead are marked.
const MOST_MARKED: usize = 9;

pub(crate) struct Trail {
    /// Whether it is the tip's, and not the fist's.
    pub(super) is_of_tip: bool,
    line: Vec<(Time, Vec3)>,

    pub(crate) keys: Vec<(Time, Vec3)>,
}

/// The last path, which both views draw.
#[derive(Default)]
pub(crate) struct Trails(Computed<(MotionKey, RangeInclusive<i64>, u16, bool), Trail>);

impl Trails {
    pub(super) fn get(&mut self, open: ClipView<'_>, out: &mut Outbox) -> Option<&Trail> {
        let &Preferences { path, frames_per_second, path_of_fist, .. } = open.preferences;
        if !path || !open.clip.format().is_first_person {
            return None;
        }
        let inputs = (open.motion_key(), frames(open), frames_per_second, path_of_fist);
        self.0.update(inputs, out, || Trail::work(open));
        self.0.latest()
    }
}

/// The frames that have a path.
fn frames(open: ClipView<'_>) -> RangeInclusive<i64> {
    let rate = open.preferences.frame_rate();
    // By way of `i32`, which leaves room for the arithmetic however long the clip is.
    let last = i64::from((open.clip.length().as_f64() * rate).ceil() as i32);
    // It moves in steps, so that it need not be worked out again at every frame.
    let step = MAX_FRAMES / 4;
    let middle = i64::from((open.session.playhead.time().as_f64() * rate) as i32) / step * step;
    let first = (middle - MAX_FRAMES / 2 + step / 2).min(last - MAX_FRAMES).max(0);
    first..=last.min(first + MAX_FRAMES)
}

impl Trail {
    pub(crate) fn work(open: ClipView<'_>) -> impl FnOnce(&Progress) -> Option<Self> + use<> {
        let (session, clip, frames) = (open.session, open.clip.clone(), frames(open));
        let side = session.hand();
        let frame = Frame::at_rest(session.staging());
        let tip = open
            .view
            .scenery
            .library
            .held(&frame, side)
            .tip(&frame.limb(side))
            .filter(|_| !open.preferences.path_of_fist);

        let (staging, framer) = (Arc::clone(session.staging()), session.framer());
        let rate = open.preferences.frame_rate() * STEPS_PER_FRAME as f64;
        move |_| {
            let take = Take::new(&clip, &staging).settled();
            let point = |time: Time| {
                let frame = framer(&take, Moment::at(time));
                let limb = frame.limb(side);
                tip.map_or_else(|| limb.fist(), |tip| limb.item().transform_point3(tip))
            };
            let time_of = |step: i64| {
                Retime::frame_time(step as f64, rate).unwrap_or_default().min(clip.length())
            };
            let steps = frames.start() * STEPS_PER_FRAME..=frames.end() * STEPS_PER_FRAME;
            let shown = time_of(*steps.start())..=time_of(*steps.end());
            let keys =
                side.hand_tracks().into_iter().flat_map(|id| clip.track(id).range(shown.clone()));
            let times: BTreeSet<_> = keys.filter(|key| !key.is_added()).map(Key::time).collect();
            let keys = times.into_iter().map(|time| (time, point(time))).collect();
            let line = steps.map(time_of).map(|time| (time, point(time))).collect();
            Some(Self { is_of_tip: tip.is_some(), line, keys })
        }
    }

    /// The keys that are nearest to the playhead, with their places.
    pub(crate) fn marked(
        &self,
        projection: &Projection,
        now: Time,
    ) -> impl Iterator<Item = (Time, Pos2)> {
        let middle = self.keys.partition_point(|(time, _)| *time < now);
        let first =
            middle.saturating_sub(MOST_MARKED / 2).min(self.keys.len().saturating_sub(MOST_MARKED));
        let near = self.keys[first..].iter().take(MOST_MARKED);
        near.filter_map(|&(time, point)| Some((time, projection.screen(point)?)))
    }

    /// The marked key under the pointer.
    pub(super) fn key_at(&self, projection: &Projection, now: Time, pointer: Pos2) -> Option<Time> {
        let misses =
            self.marked(projection, now).map(|(time, place)| (time, place.distance(pointer)));
        misses
            .filter(|(_, miss)| *miss <= KEY_RADIUS + 3.0)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(time, _)| time)
    }

    /// Each step of the line that comes near a place.
    fn steps_near(&self, projection: &Projection, place: Pos2, reach: f32) -> Vec<usize> {
        let places = Vec::from_iter(self.line.iter().map(|&(_, point)| projection.screen(point)));
        let is_near = |&index: &usize| {
            places[index - 1].zip(places[index]).is_some_and(|(start, end)| {
                let share = (place - start).dot(end - start) / (end - start).length_sq().max(1e-6);
                start.lerp(end, share.clamp(0.0, 1.0)).distance(place) <= reach
            })
        };
        // A hand that stands still has no path.
        let moves = self.line.iter().any(|(_, point)| *point != self.line[0].1);
        (1..places.len()).filter(|index| moves && is_near(index)).collect()
    }

    pub(super) fn passes(&self, projection: &Projection, place: Pos2, reach: f32) -> bool {
        !self.steps_near(projection, place, reach).is_empty()
    }

    pub(super) fn highlight(
        &self,
        painter: &Painter,
        projection: &Projection,
        [start, end]: [Time; 2],
    ) {
        let part = self.line.iter().filter(|(time, _)| (start..=end).contains(time));
        painter.line(
            part.filter_map(|&(_, point)| projection.screen(point)).collect(),
            (4.0, COLOURS.error),
        );
    }

    /// The times of the shortest part that leads from near one place to near another. They are on frames.
    pub(super) fn part_between(
        &self,
        projection: &Projection,
        places: [Pos2; 2],
        reach: f32,
    ) -> Option<[Time; 2]> {
        let [from, to] = places.map(|place| self.steps_near(projection, place, reach));
        let per_frame = STEPS_PER_FRAME as usize;
        let frame = |index: usize| (index + per_frame / 2 - 1) / per_frame * per_frame;
        let parts = from
            .into_iter()
            .filter_map(|start| Some([start, *to.iter().find(|&&end| end >= start + per_frame)?]));
        let [start, end] = parts.min_by_key(|[start, end]| end - start)?.map(frame);
        let time = |index: usize| self.line[index.min(self.line.len() - 1)].0;
        Some([time(start), time(end.max(start + 2 * per_frame))]).filter(|[start, end]| start < end)
    }

    pub(super) fn paint(
        &self,
        painter: &Painter,
        projection: &Projection,
        now: Time,
        lit: Option<Time>,
    ) {
        let places: Vec<_> = self.line.iter().map(|&(_, point)| projection.screen(point)).collect();
        for run in places.split(Option::is_none) {
            let mut points: Vec<_> = run.iter().flatten().copied().collect();
            points.dedup_by(|next, last| next.distance(*last) < 2.0);
            painter.line(points, (1.4, COLOURS.selection.gamma_multiply(0.85)));
        }
        for &place in places.iter().step_by(STEPS_PER_FRAME as usize).flatten() {
            painter.circle_filled(place, 2.0, COLOURS.selection);
        }
        for (time, place) in self.marked(projection, now) {
            let radius = if lit == Some(time) { KEY_RADIUS + 2.0 } else { KEY_RADIUS };
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]
                .map(|(x, y)| place + vec2(x, y) * radius);
            painter.add(Shape::convex_polygon(corners.into(), COLOURS.text, (1.0, COLOURS.shade)));
        }
    }
}
