//! The picture and the name of each pose, on the Pose row.

use std::sync::Arc;

use egui::{Align2, Rangef, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use haymaker_core::clip::Moment;
use haymaker_core::playback::Take;
use haymaker_core::skeleton::TrackId;
use haymaker_core::{Progress, Time};

use super::Canvas;
use super::axis::TimeAxis;
use super::rows::ROW_HEIGHT;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::theme;
use crate::window::host::{Computed, MotionKey, Outbox};
use crate::window::widgets::{self, truncated};

const SIZE: Vec2 = vec2(60.0, 34.0);
/// What they add to the row's height.
pub(super) const HEIGHT: f32 = 34.0;

#[derive(Default)]
pub(super) struct Thumbnails(Computed<(MotionKey, TimeAxis, Vec<TrackId>), Vec<Thumbnail>>);

struct Thumbnail {
    time: Time,
    shot: Shot,
    /// If the pose is held.
    other_end: Option<Time>,
}

impl Thumbnails {
    /// Finds the poses in sight that have room for a picture.
    pub(super) fn update(&mut self, Canvas { open, axis }: Canvas<'_>, out: &mut Outbox) {
        let tracks = open.session.editable_tracks();
        self.0.update_for(open.clip, (open.motion_key(), axis, tracks.clone()), out, || {
            let (clip, staging) = (open.clip.clone(), Arc::clone(open.session.staging()));
            let scenery = open.view.scenery.clone();
            move |_: &Progress| {
                let (take, mut found) = (Take::new(&clip, &staging).settled(), Vec::new());
                let mut x = axis.across.min - SIZE.x / 2.0;
                while let [_, Some(time)] =
                    clip.poses_around(tracks.iter().copied(), axis.time_at(x))
                    && axis.x(time).max(x) < axis.across.max + SIZE.x / 2.0
                {
                    let shot = Shot::from_the_eye(SIZE.x / SIZE.y)
                        .with_frame(&take.frame(Moment::at(time)), &scenery);
                    found.push(Thumbnail {
                        time,
                        shot,
                        other_end: clip.other_end_of_hold(time, staging.version()),
                    });
                    x = axis.x(time).max(x) + 0.55 * SIZE.x;
                }
                Some(found)
            }
        });
    }

    fn all(&self) -> &[Thumbnail] {
        self.0.latest().map_or(&[], Vec::as_slice)
    }

    /// `top` is the row's.
    pub(super) fn places(&self, axis: TimeAxis, top: f32) -> Vec<(Time, Rect)> {
        let x = |index: usize| self.all().get(index).map(|it| axis.x(it.time));
        let place = |(index, &Thumbnail { time, .. }): (usize, &Thumbnail)| {
            // Neighbours shrink to fit.
            let gaps = [x(index.wrapping_sub(1)), x(index + 1)]
                .into_iter()
                .flatten()
                .map(|it| (it - axis.x(time)).abs() - 2.0);
            let size = SIZE * (gaps.fold(SIZE.x, f32::min).max(1.0) / SIZE.x);
            let rect =
                Align2::CENTER_TOP.anchor_size(pos2(axis.x(time), top + ROW_HEIGHT - 3.0), size);
            // The clip's start has less than half a picture to its left.
            let room =
                if time == Time::ZERO { rect.right() - axis.across.min - 2.0 } else { size.x };
            (
                time,
                Align2::RIGHT_TOP
                    .anchor_size(rect.right_top(), size * (room / size.x).clamp(0.5, 1.0)),
            )
        };
        self.all().iter().enumerate().map(place).collect()
    }

    pub(super) fn paint(&self, ui: &Ui, Canvas { open, axis }: Canvas<'_>, top: f32) {
        for (index, (thumbnail, (time, rect))) in
            self.all().iter().zip(self.places(axis, top)).enumerate()
        {
            open.view.pictures.paint(ui, rect, ("pose", index), thumbnail.shot.clone(), 3);
            if time == open.session.playhead.time() {
                ui.painter().rect_stroke(rect, 3, (1.5, COLOURS.selection), StrokeKind::Inside);
            }
            if let Some(other) = thumbnail.other_end {
                let held = Rangef::new(axis.x(time), axis.x(other)).as_positive();
                ui.painter().hline(held, top + ROW_HEIGHT / 2.0, (4.0, COLOURS.faint));
            }
        }
    }
}

/// After each key, or before it if that is where there is room.
pub(super) fn paint_names(ui: &Ui, Canvas { open, axis }: Canvas<'_>, top: f32) {
    const GAP: f32 = 9.0;
    let mut taken = axis.across.min;
    for (time, name) in
        open.clip.pose_names().filter(|(time, _)| axis.across.contains(axis.x(*time)))
    {
        let [before, after] = open
            .clip
            .poses_around(open.clip.track_ids(), time)
            .map(|it| it.map(|time| axis.x(time)));
        let x = axis.x(time);
        let [left, right] =
            [x - before.unwrap_or(taken).max(taken), after.unwrap_or(axis.across.max) - x]
                .map(|it| it - 2.0 * GAP);
        let text = truncated(ui, name, left.max(right), theme::small());
        let (x, align) = if text.size().x <= right || right >= left {
            (x + GAP, Align2::LEFT_CENTER)
        } else {
            (x - GAP, Align2::RIGHT_CENTER)
        };
        if left.max(right) > 14.0 {
            let rect = align.anchor_size(pos2(x, top + ROW_HEIGHT / 2.0 - 1.0), text.size());
            // The bar of a held pose would strike it through.
            ui.painter().rect_filled(rect.expand2(vec2(2.0, -2.0)), 0, COLOURS.canvas);
            ui.painter().galley(rect.min, text, COLOURS.text);
            widgets::area(ui, rect, &format!("Pose named {name}"), Sense::hover());
            taken = rect.right();
        }
    }
}
