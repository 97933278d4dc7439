//! Drawing a swing on the player's view.

use std::sync::Arc;

use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Response, Ui};
use haymaker_core::Time;
use haymaker_core::clip::Effect;
use haymaker_core::edit::{Stroke, Swing};
use haymaker_core::skeleton::Side;

use super::controls::Scene;
use super::trail::Trail;
use crate::colours::COLOURS;
use crate::window::base::{Action, Notice};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{self, tell};

/// A stroke that begins and ends this many points from the path redraws that part of it.
const ON_PATH: f32 = 24.0;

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
        out.hint_over(response, "Draw the tip's path; its speed is the timing · Start and end on the path to redraw that part, unless Shift is down · Esc to cancel");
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
        let Some(pointer) = self.points.last().map(|(_, place)| *place).or(response.hover_pos())
        else {
            return;
        };
        let side = swinging_side(scene.open);
        let trail = trail.filter(|_| {
            side == scene.open.session.hand() && !ui.input(|input| input.modifiers.shift)
        });
        let first = self.points.first().map(|(_, place)| *place);
        let part = trail.zip(first).and_then(|(trail, first)| {
            trail.part_between(&scene.projection, [first, pointer], ON_PATH)
        });
        if let Some(trail) =
            trail.filter(|it| it.passes(&scene.projection, first.unwrap_or(pointer), ON_PATH))
        {
            part.inspect(|times| trail.highlight(&painter, &scene.projection, *times));
            let text = match (first, part) {
                (None, _) => "Redraw from here",
                (_, Some(_)) => "Redraw this part",
                _ => "A new swing, unless it ends on the path",
            };
            tell(&painter, pointer, text.to_owned());
        }
        if response.drag_stopped_by(PointerButton::Primary) {
            finish(&std::mem::take(&mut self.points), scene, (side, part), out);
        }
    }
}

/// The selected hand, unless the game ignores its keys or it is locked to the other's item.
fn swinging_side(open: ClipView<'_>) -> Side {
    let (side, session) = (open.session.hand(), open.session);
    let mut layers = open.clip.layers().iter().filter(|it| open.clip.is_active(it));
    let is_locked =
        layers.any(|it| it.bone == side.arm() && matches!(it.effect, Effect::GripLock(_)));
    if is_locked || !session.take(open.clip).shows(side.arm(), open.clip.length()) {
        side.opposite()
    } else {
        side
    }
}

/// `part` is what it redraws, if it is no new swing.
fn finish(
    points: &[(f64, Pos2)],
    Scene { open, projection, .. }: &Scene<'_>,
    (side, part): (Side, Option<[Time; 2]>),
    out: &mut Outbox,
) {
    let session = open.session;
    let slope = |&(seconds, place): &(f64, Pos2)| {
        let sight = projection.ray(place).direction;
        (seconds, sight.truncate() / -sight.z)
    };
    let Some(stroke) = Stroke::new(&Vec::from_iter(points.iter().map(slope))) else { return };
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
    out.extend((side != session.hand()).then(|| Navigation::SelectBone(side.arm())));
    let now = session.playhead.time();
    let is_after_last = open.clip.poses_around(side.hand_tracks(), now)[1].is_none()
        && open.clip.key_count() > 0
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
