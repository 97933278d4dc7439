//! The pointer in a view: selecting an arm or an item, and dragging a handle, a gizmo or a key of the path.

use egui::{Key, Painter, Pos2, Response, Ui, Vec2};
use haymaker_core::Time;
use haymaker_core::clip::Mode;
use haymaker_core::edit::Selection;

use super::controls::{Controls, Held, Scene, Target, posed_by};
use super::drag::Drag;
use super::gizmo;
use super::hand_drag::solver;
use super::handles::{HandPart, Handles};
use super::trail::Trail;
use crate::colours::COLOURS;
use crate::window::base::{Action, Tool};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, FalloffSetting, Navigation, Pivot, PoseChange};
use crate::window::widgets::{self, Gizmo, menu_items, tell, unticked};

#[derive(Default)]
pub(super) struct Posing {
    held: Option<Held>,
    /// The key of the path that the open menu is about.
    menu_key: Option<Time>,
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
                .then(|| solver(open, (frame, open.session.playhead.time()), side))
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
        let (is_wheeled, mut wheel) = ui.input(|input| {
            let turned = input.smooth_scroll_delta();
            (turned != Vec2::ZERO, turned.x + turned.y)
        });
        let has_falloff = self.held.is_some() && open.session.has_falloff();
        if has_falloff && is_wheeled && !ui.input(|input| input.modifiers.alt) {
            let (least, most) = FalloffSetting::REACHES.into_inner();
            let mut falloff = open.session.falloff;
            falloff.reach =
                (falloff.reach * (std::mem::take(&mut wheel) * 0.003).exp()).clamp(least, most);
            out.push(Navigation::SetFalloff(falloff));
        }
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
                drag.follow(ui, &projection, (pointer, wheel), snaps);
                controls.paint(&painter, scene, Some(Target::Handle(drag.handle)));
                tell(&painter, pointer, drag.readout());
                out.hint = Some(drag.handle.part.hint());
                out.preview(drag.edit());
            }
            _ => self.hover(response, &painter, &controls, scene, out),
        }
        if has_falloff {
            out.hint = Some(
                "Wheel for how far the falloff reaches · Alt with the wheel for nearer and further · Shift for fine control · Esc to cancel",
            );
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
                Some(Target::Handle(handle))
                    if handle.part == HandPart::Collar && response.double_clicked() =>
                {
                    out.push(Action::ShowFlat);
                }
                _ => out.extend(
                    scene
                        .shot
                        .pick(scene.projection.ray(pointer))
                        .map(|(bone, _)| Navigation::SelectBone(posed_by(open, bone))),
                ),
            }
        }
        response.context_menu(|ui| {
            use Action::*;
            let now = open.session.playhead.time();
            corner_item(ui, open, self.menu_key.unwrap_or(now), out);
            menu_items(ui, open.view, out, &[KeyPose, KeyBone, CopyPose, Paste, PasteMirrored]);
            menu_items(ui, open.view, out, &[ShowFlat, MirrorArm, ResetBone, ResetPose]);
            menu_items(ui, open.view, out, &[NamePose, SavePose]);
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
    drag.gizmo.follow(pointer, modifiers.shift);
    drag.gizmo.part.paint(painter, projection, true);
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
