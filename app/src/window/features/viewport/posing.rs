//! The pointer in a view: selecting an arm or an item, and dragging it or its gizmo.

use egui::{Align2, PointerButton, Pos2, Response, Ui, vec2};
use haymaker_core::Time;
use haymaker_core::clip::Moment;
use haymaker_core::edit::{KeyRef, Selection};
use haymaker_core::playback::Frame;
use haymaker_core::skeleton::Channel;

use super::drag::Drag;
use super::gizmo::{self, Gizmo, Motion, Part};
use super::trail::{Trail, Trails};
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::{Action, Tool, theme};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation, Pivot};
use crate::window::widgets::{self, Paint, Projection, menu_items};

#[derive(Default)]
pub(super) struct Posing {
    drag: Option<Drag>,
    /// If a key of the path is being dragged: its time, and those of its neighbours.
    on_path: Option<(Time, Vec<Time>)>,
}

/// One view in one frame.
pub(super) struct Scene<'a> {
    pub(super) open: ClipView<'a>,
    pub(super) frame: &'a Frame,
    pub(super) shot: &'a Shot,
    pub(super) projection: Projection,
}

impl Posing {
    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        scene: &Scene<'_>,
        trails: &mut Trails,
        out: &mut Outbox,
    ) {
        let Scene { open, projection, .. } = *scene;
        if open.session.pivot == Pivot::Picking {
            return pick_pivot(response, scene, out);
        }
        let gizmo = Gizmo::new(open, scene.frame, &projection)
            .filter(|_| !open.session.playhead.is_playing());
        let hit = |pointer| gizmo.as_ref()?.hit(&projection, pointer);

        let trail = trails.get(open, out);
        let key_at =
            |pointer| trail?.key_at(&projection, pointer).filter(|_| hit(pointer).is_none());
        if response.drag_started_by(PointerButton::Primary) {
            let pressed = ui.input(|input| input.pointer.press_origin());
            let on_path =
                pressed.and_then(|pointer| grab_key(scene, trail?, key_at(pointer)?, pointer));
            (self.drag, self.on_path) = match on_path {
                Some((drag, times)) => (Some(drag), Some(times)),
                None => {
                    (pressed.and_then(|pointer| grab(scene, gizmo.as_ref(), pointer, out)), None)
                }
            };
        }
        self.drag.take_if(|_| !widgets::is_dragging(response));

        let lit_key = response.hover_pos().filter(|_| !response.dragged()).and_then(key_at);
        if let Some(trail) = trail {
            trail.paint(&ui.painter_at(projection.rect), &projection, lit_key);
        }
        if let Some(drag) = &mut self.drag {
            out.hint = Some("Ctrl to snap · Shift for fine control · Esc to cancel");
            return pull(ui, response, (drag, self.on_path.as_ref()), scene, out);
        }
        if let Some((trail, index)) = trail.zip(lit_key) {
            out.hint = Some(
                "Click to go to this key · Drag to turn or move the bone there, as the tool says",
            );
            if response.clicked() {
                let time = trail.keys[index].0;
                let keys = Selection::within(open.clip, trail.bone.tracks(), [], &(time..=time));
                out.push(Navigation::Select(keys));
                return out.push(Navigation::Seek(time));
            }
        }
        let lit = response.hover_pos().filter(|_| !response.dragged()).and_then(hit);
        if let Some(gizmo) = &gizmo {
            gizmo.paint(&ui.painter_at(response.rect), &projection, lit.map(|(index, _)| index));
        }
        if let Pivot::At(bone, _) = open.session.pivot
            && let Some(place) =
                gizmo::handle(open, scene.frame, bone).and_then(|it| projection.screen(it.pivot()))
        {
            let outline = (1.5, COLOURS.shade);
            ui.painter_at(response.rect).circle(place, 4.0, COLOURS.selection, outline);
        }
        let is_click = response.clicked() || response.secondary_clicked();
        let clicked = response.interact_pointer_pos().filter(|_| is_click);
        if let Some((bone, _)) =
            clicked.and_then(|pointer| scene.shot.pick(projection.ray(pointer)))
        {
            out.push(Navigation::SelectBone(bone));
        }
        response.context_menu(|ui| {
            use Action::*;
            menu_items(ui, open.view, out, &[KeyPose, KeyBone, CopyPose, Paste, PasteMirrored]);
            menu_items(ui, open.view, out, &[MirrorArm, ResetBone, ResetPose, SavePose]);
        });
    }
}

fn pick_pivot(response: &Response, scene: &Scene<'_>, out: &mut Outbox) {
    if response.hovered() {
        out.hint = Some("Click the point of the item or the arm to turn about");
        response.ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
    }
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
    if let Some((bone, point)) =
        clicked.and_then(|pointer| scene.shot.pick(scene.projection.ray(pointer)))
        && let Some(handle) = gizmo::handle(scene.open, scene.frame, bone)
    {
        out.push(Navigation::SelectBone(bone));
        out.push(Navigation::SetPivot(Pivot::At(bone, handle.own_point(point))));
        out.push(Action::RotateTool);
    }
}

/// Takes hold of the gizmo, or else of the arm or item under the pointer.
fn grab(scene: &Scene<'_>, gizmo: Option<&Gizmo>, pointer: Pos2, out: &mut Outbox) -> Option<Drag> {
    let Scene { open, frame, projection, .. } = scene;
    if open.session.playhead.is_playing() {
        return None;
    }
    let on_gizmo = gizmo.and_then(|gizmo| {
        gizmo.hit(projection, pointer).map(|(index, point)| (gizmo.parts[index].clone(), point))
    });
    let (bone, grip) = match on_gizmo {
        Some(grip) => (open.session.bone(), grip),
        None => {
            let (bone, point) = scene.shot.pick(projection.ray(pointer))?;
            let motion = match open.preferences.tool {
                Tool::Move => Motion::Across(projection.facing()),
                Tool::Rotate => Motion::Swing,
                Tool::Scale => return None,
            };
            out.push(Navigation::SelectBone(bone));
            (bone, (Part { motion, axis: None, points: Vec::new() }, point))
        }
    };
    // An arm whose keys the game ignores is drawn at rest until it is selected.
    let is_shown_posed =
        |side| frame.hand(side).follows_clip || open.session.bone().side() == Some(side);
    if bone.side().is_some_and(|side| !is_shown_posed(side) && open.clip.has_keys(bone)) {
        return None;
    }
    let track = bone.track(open.preferences.tool.channel());
    let held = (gizmo::handle(*open, frame, bone)?, frame.pose()[track]);
    Some(Drag::new(track, held, grip, projection, pointer))
}

fn grab_key(
    scene: &Scene<'_>,
    trail: &Trail,
    index: usize,
    pointer: Pos2,
) -> Option<(Drag, (Time, Vec<Time>))> {
    let (Scene { open, projection, .. }, (time, point)) = (scene, trail.keys[index]);
    let frame = open.session.framer()(&open.session.take(open.clip), Moment::at(time));
    let (channel, motion) = match open.preferences.tool {
        Tool::Rotate => (Channel::Rotation, Motion::Swing),
        Tool::Move | Tool::Scale => (Channel::Position, Motion::Across(projection.facing())),
    };
    let track = trail.bone.track(channel);
    let part = Part { motion, axis: None, points: Vec::new() };
    let held = (gizmo::handle(*open, &frame, trail.bone)?, frame.pose()[track]);
    let neighbours =
        [index.wrapping_sub(1), index + 1].into_iter().filter_map(|it| Some(trail.keys.get(it)?.0));
    Some((Drag::new(track, held, (part, point), projection, pointer), (time, neighbours.collect())))
}

fn pull(
    ui: &Ui,
    response: &Response,
    (drag, on_path): (&mut Drag, Option<&(Time, Vec<Time>)>),
    scene: &Scene<'_>,
    out: &mut Outbox,
) {
    let Scene { open, projection, .. } = scene;
    let modifiers = ui.input(|input| input.modifiers);
    if let Some(pointer) = response.interact_pointer_pos() {
        drag.follow(pointer, modifiers.shift);
    }
    let painter = ui.painter_at(response.rect);
    drag.part.paint(&painter, projection, true);
    let snaps = modifiers.command != open.preferences.snap_gizmos;
    let Some(outcome) = drag.outcome(projection, open.clip.format(), snaps) else {
        return;
    };
    let label = match open.preferences.tool {
        Tool::Move => "Move",
        Tool::Rotate => "Rotate",
        Tool::Scale => "Scale",
    };
    let (track, value) = (drag.track, outcome.value);
    out.preview(match on_path {
        Some((time, pins)) => {
            Edit::MoveOnPath { at: KeyRef { track, time: *time }, value, pins: pins.clone() }
        }
        None => {
            Edit::Pose { label, time: open.session.playhead.time(), values: vec![(track, value)] }
        }
    });
    if let Some(place) = projection.screen(outcome.point) {
        painter.circle(place, 4.5, COLOURS.selection, (1.0, COLOURS.shade));
        let text = painter.layout_no_wrap(outcome.readout, theme::numbers(), COLOURS.text);
        if !text.is_empty() {
            painter.tag(place + vec2(16.0, -12.0), Align2::LEFT_BOTTOM, text, COLOURS.text);
        }
    }
}
