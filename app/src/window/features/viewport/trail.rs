//! The path of the fist or of the item's tip, with a dot at each frame and a mark at each key.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use egui::{Painter, Pos2, Shape, vec2};
use glam::Vec3;
use haymaker_core::Time;
use haymaker_core::clip::{Key, Moment};
use haymaker_core::playback::Usage;
use haymaker_core::skeleton::Bone;

use crate::colours::COLOURS;
use crate::window::host::{ClipView, MotionKey};
use crate::window::widgets::{Memo, Projection};

/// Of a longer clip, only this many frames around the playhead have a path.
const MAX_FRAMES: i64 = 96;
const STEPS_PER_FRAME: i64 = 4;
const KEY_RADIUS: f32 = 5.0;

pub(crate) struct Trail {
    /// The bone that dragging a key changes.
    pub(super) bone: Bone,
    line: Vec<Vec3>,
    points_per_frame: usize,
    pub(crate) keys: Vec<(Time, Vec3)>,
}

/// The last path, which both views draw.
#[derive(Default)]
pub(crate) struct Trails(Memo<Inputs, Trail>);

#[derive(PartialEq)]
struct Inputs {
    motion: MotionKey,
    frames: RangeInclusive<i64>,
    frames_per_second: u16,
    is_rough: bool,
    is_of_fist: bool,
}

impl Trails {
    pub(super) fn get(&mut self, open: ClipView<'_>, is_scrubbing: bool) -> Option<&Trail> {
        if !open.preferences.path || !open.clip.format().is_first_person {
            return None;
        }
        let frames = frames(open);
        // Of a long clip, the path moves with the playhead.
        let is_rough = is_scrubbing && frames.end() - frames.start() >= MAX_FRAMES;
        let inputs = Inputs {
            motion: open.motion_key(),
            frames,
            frames_per_second: open.preferences.frames_per_second,
            is_rough,
            is_of_fist: open.preferences.path_of_fist,
        };
        Some(self.0.get(inputs, || Trail::of(open, is_rough)))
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
    /// A rough one has a point only at each frame, and no keys.
    pub(crate) fn of(open: ClipView<'_>, is_rough: bool) -> Self {
        let (session, clip, frames) = (open.session, open.clip, frames(open));
        let take = session.take(clip);
        let side = session.bone().side().unwrap_or(session.cast().acting);
        let item = session.cast().item_of(side).filter(|_| !open.preferences.path_of_fist);
        let tip =
            item.and_then(|item| open.view.scenery.library.in_hand(item, side, Usage::Idle).tip());
        let point = |time: Time| {
            let frame = session.frame_of_side(&take, Moment::at(time), side);
            let limb = frame.limb(side);
            tip.map_or_else(|| limb.fist(), |tip| limb.item().transform_point3(tip))
        };
        let time_of = |step: i64| {
            let seconds = step as f64 / STEPS_PER_FRAME as f64 / open.preferences.frame_rate();
            Time::new(seconds as f32).unwrap_or_default().min(clip.length())
        };
        let steps = frames.start() * STEPS_PER_FRAME..=frames.end() * STEPS_PER_FRAME;
        let bone = if tip.is_some() && session.bone().is_grip() { side.grip() } else { side.arm() };
        let shown = time_of(*steps.start())..=time_of(*steps.end());
        let keys = bone.tracks().flat_map(|id| clip.track(id).range(shown.clone()));
        let keys = keys.take_while(|_| !is_rough).filter(|key| !key.is_added());
        let times: BTreeSet<_> = keys.map(Key::time).collect();
        let points_per_frame = if is_rough { 1 } else { STEPS_PER_FRAME as usize };
        Self {
            bone,
            points_per_frame,
            line: steps
                .step_by(STEPS_PER_FRAME as usize / points_per_frame)
                .map(|step| point(time_of(step)))
                .collect(),
            keys: times.into_iter().map(|time| (time, point(time))).collect(),
        }
    }

    /// The index of the key under the pointer.
    pub(super) fn key_at(&self, projection: &Projection, pointer: Pos2) -> Option<usize> {
        let misses = self.keys.iter().enumerate().filter_map(|(index, (_, point))| {
            Some((index, projection.screen(*point)?.distance(pointer)))
        });
        misses
            .filter(|(_, miss)| *miss <= KEY_RADIUS + 1.0)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    pub(super) fn paint(&self, painter: &Painter, projection: &Projection, lit: Option<usize>) {
        let places: Vec<_> = self.line.iter().map(|&point| projection.screen(point)).collect();
        for run in places.split(Option::is_none) {
            let points: Vec<_> = run.iter().flatten().copied().collect();
            for pair in points.windows(2) {
                painter.line_segment(
                    [pair[0], pair[1]],
                    (1.4, COLOURS.selection.gamma_multiply(0.85)),
                );
            }
        }
        for &place in places.iter().step_by(self.points_per_frame).flatten() {
            painter.circle_filled(place, 2.0, COLOURS.selection);
        }
        for (index, (_, point)) in self.keys.iter().enumerate() {
            let Some(place) = projection.screen(*point) else { continue };
            let radius = if lit == Some(index) { KEY_RADIUS + 2.0 } else { KEY_RADIUS };
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]
                .map(|(x, y)| place + vec2(x, y) * radius);
            painter.add(Shape::convex_polygon(corners.into(), COLOURS.text, (1.0, COLOURS.shade)));
        }
    }
}
