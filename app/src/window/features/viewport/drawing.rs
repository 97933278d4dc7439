//! Drawing a swing on the player's view.

use std::sync::Arc;

use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Response, Ui};
use haymaker_core::edit::{Stroke, Swing};

use super::posing::Scene;
use super::trail::Trail;
use crate::colours::COLOURS;
use crate::window::base::{Action, Notice};
use crate::window::host::Outbox;
use crate::window::session::Edit;
use crate::window::widgets;

/// A stroke that begins and ends this many points from the path redraws that part of it.
const ON_PATH: f32 = 16.0;

#[derive(Default)]
pub(super) struct Drawing {
    /// With the seconds at which the pointer was there.
    points: Vec<(f64, Pos2)>,
}

impl Drawing {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        scene: &Scene<'_>,
        trail: Option<&Trail>,
        out: &mut Outbox,
    ) {
        out.hint_over(response, "Draw the tip's path; its speed is the timing · Start and end on the path to redraw that part · Esc to cancel");
        response.clone().on_hover_and_drag_cursor(CursorIcon::Crosshair);
        let is_drawing = response.is_pointer_button_down_on() || widgets::is_dragging(response);
        ui.input(|input| {
            if input.key_pressed(Key::Escape) || !is_drawing || input.pointer.primary_pressed() {
                self.points.clear();
            }
            if is_drawing && input.pointer.primary_pressed() {
                self.points.extend(input.pointer.press_origin().map(|place| (input.time, place)));
            } else if let Some(&(since, _)) = self.points.last() {
                // A slow frame brings several places, which were passed evenly in its time.
                let moved = |event: &Event| {
                    if let Event::PointerMoved(place) = event { Some(*place) } else { None }
                };
                let places = Vec::from_iter(input.events.iter().filter_map(moved));
                let step = (input.time - since) / places.len() as f64;
                self.points.extend(
                    places
                        .into_iter()
                        .zip(1..)
                        .map(|(place, count)| (since + step * f64::from(count), place)),
                );
            }
        });
        let line = Vec::from_iter(self.points.iter().map(|(_, place)| *place));
        let painter = ui.painter_at(response.rect);
        painter.line(line.clone(), (5.0, COLOURS.shade.gamma_multiply(0.5)));
        painter.line(line, (3.0, COLOURS.text));
        if response.drag_stopped_by(PointerButton::Primary) {
            finish(&std::mem::take(&mut self.points), scene, trail, out);
        }
    }
}

fn finish(
    points: &[(f64, Pos2)],
    Scene { open, projection, .. }: &Scene<'_>,
    trail: Option<&Trail>,
    out: &mut Outbox,
) {
    let (session, side) = (open.session, open.session.hand());
    let slope = |&(seconds, place): &(f64, Pos2)| {
        let sight = projection.ray(place).direction;
        (seconds, sight.truncate() / -sight.z)
    };
    let (Some(stroke), [(_, first), .., (_, last)]) =
        (Stroke::new(&Vec::from_iter(points.iter().map(slope))), points)
    else {
        return;
    };
    if [side.arm(), side.grip()].iter().any(|&bone| !session.flags.is_editable(bone)) {
        return out.push(Notice::refusal("this hand is locked or hidden"));
    }
    let swing = Swing {
        stroke,
        side,
        staging: Arc::clone(session.staging()),
        library: Arc::clone(&open.view.scenery.library),
        aspect: open.preferences.widest_aspect(),
        frames_per_second: open.preferences.frame_rate(),
    };
    let part = trail.and_then(|trail| trail.part_between(projection, [*first, *last], ON_PATH));
    let now = session.playhead.time();
    let is_after_last = open.clip.poses_around(side.hand_tracks(), now)[1].is_none()
        && !session.playhead.is_playing();
    let start = if is_after_last { now } else { *session.playhead.played(open.clip).start() };
    out.push(match part {
        Some(times) => {
            Edit::of_clip("Redraw swing", move |edit, id| edit.redraw_swing(id, &swing, times))
        }
        None => Edit::of_clip("Draw swing", move |edit, id| edit.draw_swing(id, &swing, start)),
    });
    if !session.playhead.is_playing() {
        out.push(Action::Play);
    }
}
