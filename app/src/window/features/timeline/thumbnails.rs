//! The picture and the name of each pose, on the Pose row.

use egui::{Align2, Rangef, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use haymaker_core::Time;
use haymaker_core::clip::Moment;

use super::Canvas;
use super::rows::ROW_HEIGHT;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::theme;
use crate::window::widgets::{self, Paint as _, truncated};

const SIZE: Vec2 = vec2(60.0, 34.0);
/// What they add to the row's height.
pub(super) const HEIGHT: f32 = 34.0;

/// Each pose that has room for a picture, with its place. `top` is the row's.
pub(super) fn places(Canvas { open, axis }: Canvas<'_>, top: f32) -> Vec<(Time, Rect)> {
    let (tracks, mut places) = (open.session.editable_tracks(), Vec::new());
    let mut x = axis.across.min - SIZE.x / 2.0;
    while let [_, Some(time)] = open.clip.poses_around(tracks.iter().copied(), axis.time_at(x))
        && axis.x(time) < axis.across.max + SIZE.x / 2.0
    {
        places.push((
            time,
            Rect::from_min_size(pos2(axis.x(time) - SIZE.x / 2.0, top + ROW_HEIGHT - 3.0), SIZE),
        ));
        x = axis.x(time).max(x) + 0.55 * SIZE.x;
    }
    // Neighbours shrink to fit.
    for index in 1..places.len() {
        let room = places[index].1.center().x - places[index - 1].1.center().x - 2.0;
        for (_, rect) in &mut places[index - 1..=index] {
            let size = rect.size() * (room / rect.width()).min(1.0);
            *rect = Align2::CENTER_TOP.anchor_size(rect.center_top(), size);
        }
    }
    // The clip's start has less than half a picture to its left.
    if let Some((_, first)) = places
        .first_mut()
        .filter(|(time, _)| *time == Time::ZERO && axis.across.contains(axis.x(*time)))
    {
        *first = Align2::RIGHT_TOP.anchor_size(
            first.right_top(),
            first.size() * ((first.right() - axis.across.min - 2.0) / first.width()).min(1.0),
        );
    }
    places
}

pub(super) fn paint(ui: &Ui, Canvas { open, axis }: Canvas<'_>, places: &[(Time, Rect)]) {
    let (take, painter) = (open.session.take(open.clip), ui.painter());
    for (index, &(time, rect)) in places.iter().enumerate() {
        let frame = take.frame(Moment::at(time));
        let shot = Shot::from_the_eye(rect.aspect_ratio()).with_frame(&frame, open.view.scenery);
        open.view.pictures.paint(ui, rect, ("pose", index), shot, 3);
        if time == open.session.playhead.time() {
            painter.rect_stroke(rect, 3, (1.5, COLOURS.selection), StrokeKind::Inside);
        }
        let y = rect.top() - 8.0;
        if let Some(other) = open.clip.other_end_of_hold(time, open.preferences.version()) {
            painter.hline(
                Rangef::new(axis.x(time), axis.x(other)).as_positive(),
                y,
                (4.0, COLOURS.faint),
            );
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
            let rect = ui.painter().line_at(
                pos2(x, top + ROW_HEIGHT / 2.0 - 1.0),
                align,
                text,
                COLOURS.text,
            );
            widgets::area(ui, rect, &format!("Pose named {name}"), Sense::hover());
            taken = rect.right();
        }
    }
}
