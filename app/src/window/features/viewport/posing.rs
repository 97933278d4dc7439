//! The pointer in a view: selecting an arm or an item, and dragging a handle, a gizmo or a key of the path.

use egui::{Align2, Key, Painter, Pos2, Response, Ui, Vec2, pos2};
use glam::Vec3;
use haymaker_core::Time;
use haymaker_core::clip::{Mode, Moment};
use haymaker_core::edit::Selection;
use haymaker_core::playback::Frame;

use super::drag::Drag;
use super::gizmo::{self, Gizmo, Motion, Part};
use super::hand_drag::{HandDrag, solver};
use super::handles::{HandHandle, HandPart, Handles};
use super::trail::Trail;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::{Action, Tool, theme};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation, Pivot, PoseChange};
use crate::window::widgets::{self, Paint as _, Projection, menu_items, unticked};

#[derive(Default)]
pub(super) struct Posing {
    held: Option<Held>,
    /// The key of the path that the open menu is about.
    menu_key: Option<Time>,
}

enum Held {
    Gizmo(Box<Drag>),
    Hand(Box<HandDrag>),
}

/// One view in one frame.
pub(super) struct Scene<'a> {
    pub(super) open: ClipView<'a>,
    pub(super) frame: &'a Frame,
    pub(super) shot: &'a Shot,
    pub(super) projection: Projection,
}

/// What a view offers to take hold of.
struct Controls<'a> {
    gizmo: Option<Gizmo>,
    handles: Option<Handles>,
    trail: Option<&'a Trail>,
}

/// What a drag from some place would move.
#[derive(Clone, Copy)]
enum Target {
    /// A part of the gizmo, and the point on it.
    Gizmo(usize, Vec3),
    Handle(HandHandle),
    Key(Time),
    /// A point on the selected arm or item itself.
    Surface(Vec3),
}

impl Controls<'_> {
    fn target(&self, scene: &Scene<'_>, pointer: Pos2) -> Option<Target> {
        let (projection, session) = (&scene.projection, scene.open.session);
        let on_gizmo = || {
            self.gizmo
                .as_ref()?
                .hit(projection, pointer)
                .map(|(index, point)| Target::Gizmo(index, point))
        };
        let on_handle = || self.handles.as_ref()?.hit(pointer).map(Target::Handle);
        let on_key =
            || self.trail?.key_at(projection, session.playhead.time(), pointer).map(Target::Key);
        // Only what is selected can be dragged, so that a near miss never keys another bone.
        let on_surface = || match scene.shot.pick(projection.ray(pointer))? {
            (bone, _) if self.handles.is_some() && bone.side() == Some(session.hand()) => {
                let part = if bone.is_grip() { HandPart::Tip } else { HandPart::Fist };
                Some(Target::Handle(HandHandle {
                    side: session.hand(),
                    part,
                    place: pointer,
                    is_at_edge: false,
                }))
            }
            (bone, point) => {
                let can_move = self.gizmo.is_some() && gizmo::tool(scene.open) != Tool::Scale;
                (can_move && bone == session.bone()).then_some(Target::Surface(point))
            }
        };
        on_gizmo().or_else(on_handle).or_else(on_key).or_else(on_surface)
    }

    fn grab(&self, scene: &Scene<'_>, pointer: Pos2) -> Option<Held> {
        let Scene { open, frame, projection, .. } = scene;
        let hand = |drag: Option<HandDrag>| drag.map(|it| Held::Hand(Box::new(it)));
        let (part, point) = match self.target(scene, pointer)? {
            Target::Handle(handle) if open.session.playhead.is_playing() => {
                let time = open.resting_time();
                let frame = open.session.framer()(&open.session.take(open.clip), Moment::at(time));
                return hand(HandDrag::new(scene, (&frame, time), handle, pointer));
            }
            Target::Handle(handle) => {
                return hand(HandDrag::new(scene, (frame, open.resting_time()), handle, pointer));
            }
            Target::Key(time) => {
                return hand(HandDrag::on_path(scene, time, self.trail?.is_of_tip, pointer));
            }
            Target::Gizmo(index, point) => (self.gizmo.as_ref()?.parts[index].clone(), point),
            Target::Surface(point) => {
                let moves = gizmo::tool(*open) == Tool::Move;
                let motion =
                    if moves { Motion::Across(projection.facing()) } else { Motion::Swing };
                (Part { motion, axis: None, points: Vec::new() }, point)
            }
        };
        let track = open.session.bone().track(open.preferences.tool.channel());
        let held = (gizmo::handle(*open, frame, track.bone)?, frame.pose()[track]);
        Some(Held::Gizmo(Box::new(Drag::new(track, held, (part, point), projection, pointer))))
    }

    fn paint(&self, painter: &Painter, scene: &Scene<'_>, lit: Option<Target>) {
        let Scene { open, frame, projection, .. } = scene;
        let key = if let Some(Target::Key(time)) = lit { Some(time) } else { None };
        self.trail
            .inspect(|trail| trail.paint(painter, projection, open.session.playhead.time(), key));
        let part = if let Some(Target::Gizmo(index, _)) = lit { Some(index) } else { None };
        self.gizmo.iter().for_each(|gizmo| gizmo.paint(painter, projection, part));
        let handle = if let Some(Target::Handle(handle)) = lit { Some(handle) } else { None };
        self.handles.iter().for_each(|handles| handles.paint(painter, handle));
        if let Pivot::At(bone, _) = open.session.pivot
            && let Some(place) =
                gizmo::handle(*open, frame, bone).and_then(|it| projection.screen(it.pivot()))
        {
            painter.circle(place, 4.0, COLOURS.selection, (1.5, COLOURS.shade));
        }
    }
}

impl Posing {
    pub(super) fn is_dragging(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        scene: &Scene<'_>,
        trail: Option<&Trail>,
        out: &mut Outbox,
    ) {
        let Scene { open, frame, projection, .. } = *scene;
        if open.session.pivot == Pivot::Picking {
            return pick_pivot(response, scene, out);
        }
        let by_hand = matches!(gizmo::tool(open), Tool::Hand | Tool::Draw);
        let side = open.session.hand();
        let other = Some(side.opposite())
            .filter(|&it| frame.hand(it).follows_clip && frame.hand(it).is_drawn);
        let other = other.map(|it| frame.limb(it).fist());
        let mut controls = Controls {
            gizmo: Gizmo::new(open, frame, &projection)
                .filter(|_| !open.session.playhead.is_playing()),
            handles: by_hand
                .then(|| solver(open, frame, side))
                .flatten()
                .map(|it| Handles::new(&it, other, &projection)),
            trail,
        };
        // On the press itself, as a handle that is playing would be gone by the time it is a drag.
        let pressed = ui.input(|input| {
            input.pointer.press_origin().filter(|_| input.pointer.primary_pressed())
        });
        if let Some(pointer) = pressed.filter(|_| response.is_pointer_button_down_on()) {
            self.held = controls.grab(scene, pointer);
            if let Some(Held::Hand(drag)) = &self.held
                && drag.handle.side != side
            {
                out.push(Navigation::SelectBone(drag.handle.side.arm()));
            }
        }
        self.held
            .take_if(|_| !widgets::is_dragging(response) && !response.is_pointer_button_down_on());
        self.held.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));

        let painter = ui.painter_at(response.rect);
        let is_wheeled = ui.input(|input| input.smooth_scroll_delta() != Vec2::ZERO);
        match (&mut self.held, response.interact_pointer_pos()) {
            (Some(Held::Gizmo(drag)), Some(pointer)) if widgets::is_dragging(response) => {
                controls.gizmo = None;
                controls.paint(&painter, scene, None);
                pull_gizmo(ui, &painter, (drag, pointer), scene, out);
            }
            (Some(Held::Hand(drag)), Some(pointer))
                if widgets::is_dragging(response) || is_wheeled =>
            {
                let snaps =
                    ui.input(|input| input.modifiers.command) != open.preferences.snap_gizmos;
                drag.follow(ui, &projection, pointer, snaps);
                controls.paint(&painter, scene, Some(Target::Handle(drag.handle)));
                tell(&painter, pointer, drag.readout());
                out.hint = Some(drag.handle.part.hint());
                out.preview(drag.edit());
            }
            _ => self.hover(response, &painter, &controls, scene, out),
        }
    }

    fn hover(
        &mut self,
        response: &Response,
        painter: &Painter,
        controls: &Controls<'_>,
        scene: &Scene<'_>,
        out: &mut Outbox,
    ) {
        let open = scene.open;
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let lit = pointer.and_then(|pointer| controls.target(scene, pointer));
        controls.paint(painter, scene, lit);
        match lit.zip(pointer) {
            Some((Target::Handle(handle), pointer)) => {
                out.hint = Some(handle.part.hint());
                let label = if handle.side == open.session.hand() {
                    handle.part.label()
                } else {
                    "Move the other hand"
                };
                tell(painter, pointer, label.to_owned());
            }
            Some((Target::Key(time), pointer)) => {
                out.hint = Some(
                    "Click to go to this pose · Drag to move the whole hand there · Right-click to round or sharpen its corner",
                );
                tell(painter, pointer, format!("Move the hand at {:.2} s", time.seconds()));
            }
            Some((Target::Surface(_), pointer)) => {
                tell(
                    painter,
                    pointer,
                    format!("{} {}", gizmo_label(open), open.session.bone().name()),
                );
            }
            _ => {}
        }
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() || response.secondary_clicked())
        {
            self.menu_key = None;
            match controls.target(scene, pointer) {
                Some(Target::Key(time)) => {
                    out.extend([Navigation::Select(hand_keys(open, time)), Navigation::Seek(time)]);
                    self.menu_key = Some(time);
                }
                _ => out.extend(
                    scene
                        .shot
                        .pick(scene.projection.ray(pointer))
                        .map(|(bone, _)| Navigation::SelectBone(bone)),
                ),
            }
        }
        response.context_menu(|ui| {
            use Action::*;
            let now = open.session.playhead.time();
            corner_item(ui, open, self.menu_key.unwrap_or(now), out);
            menu_items(ui, open.view, out, &[KeyPose, KeyBone, CopyPose, Paste, PasteMirrored]);
            menu_items(ui, open.view, out, &[MirrorArm, ResetBone, ResetPose, NamePose, SavePose]);
        });
    }
}

fn hand_keys(open: ClipView<'_>, time: Time) -> Selection {
    Selection::within(open.clip, open.session.hand().hand_tracks(), [], &(time..=time))
}

/// Makes the path smooth or sharp where the hand has keys.
fn corner_item(ui: &mut Ui, open: ClipView<'_>, time: Time, out: &mut Outbox) {
    let keys = hand_keys(open, time).keys;
    let is_round = keys.iter().all(|at| open.clip.mode_at(at.track.bone, time) != Mode::Linear);
    let (label, mode) = if is_round {
        ("Sharpen the corner", Mode::Linear)
    } else {
        ("Round the corner", Mode::CatmullRom)
    };
    if !keys.is_empty()
        && ui
            .add(unticked(label))
            .accessible_name(label)
            .on_hover_text("A corner is sharp where its key and both neighbours are Linear")
            .clicked()
    {
        out.push(Edit::of_clip(label, move |edit, id| edit.set_mode(id, &keys, mode)));
    }
}

/// Beside a place, on whichever side has room.
pub(super) fn tell(painter: &Painter, place: Pos2, text: String) {
    let text = painter.layout_no_wrap(text, theme::small(), COLOURS.text);
    let room = painter.clip_rect().shrink(10.0);
    let x = if place.x + 20.0 + text.size().x > room.right() {
        place.x - 20.0 - text.size().x
    } else {
        place.x + 20.0
    };
    if !text.is_empty() {
        painter.tag(
            pos2(x, room.y_range().shrink(6.0).clamp(place.y - 18.0)),
            Align2::LEFT_CENTER,
            text,
            COLOURS.text,
        );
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

fn gizmo_label(open: ClipView<'_>) -> &'static str {
    match gizmo::tool(open) {
        Tool::Move => "Move",
        Tool::Scale => "Scale",
        _ => "Rotate",
    }
}

fn pull_gizmo(
    ui: &Ui,
    painter: &Painter,
    (drag, pointer): (&mut Drag, Pos2),
    scene: &Scene<'_>,
    out: &mut Outbox,
) {
    let Scene { open, frame, projection, .. } = scene;
    let modifiers = ui.input(|input| input.modifiers);
    out.hint = Some("Ctrl to snap · Shift for fine control · Esc to cancel");
    drag.follow(pointer, modifiers.shift);
    drag.part.paint(painter, projection, true);
    let snaps = modifiers.command != open.preferences.snap_gizmos;
    let Some(outcome) =
        drag.outcome(projection, (open.clip.format(), frame.pose().convention()), snaps)
    else {
        return;
    };
    let mut change = PoseChange::new(
        gizmo_label(*open),
        open.session.playhead.time(),
        vec![(drag.track, outcome.value)],
    );
    change.turn = outcome.turn;
    out.preview(change.into());
    if let Some(place) = projection.screen(outcome.point) {
        painter.circle(place, 4.5, COLOURS.selection, (1.0, COLOURS.shade));
        tell(painter, place, outcome.readout);
    }
}
