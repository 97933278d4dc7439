//! The pointer on the item's picture: dragging a gizmo, the item or the arm, and "hold it here".

use egui::{CursorIcon, Key, Response, Ui};
use glam::{Quat, Vec3};
use haymaker_core::playback::Usage;
use haymaker_core::rig::{Adjustment, Tuned, Tuner};
use haymaker_core::stack::Tunable;

use super::choice::{Choice, Scene};
use super::picture::ItemTool;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::GizmoSpace;
use crate::window::host::Outbox;
use crate::window::session::Edit;
use crate::window::widgets::{self, Gizmo, GizmoDrag, Part, Projection, Shapes, tell};
use crate::words;

/// In blocks, degrees and times.
const STEPS: [f32; 3] = [0.05, 5.0, 0.1];

#[derive(Default)]
pub(super) struct Placing {
    held: Option<Placement>,
}

/// A drag, and the poses as they were when it began.
struct Placement {
    drag: GizmoDrag,
    centre: Vec3,
    tunables: Vec<Tunable>,
    is_linked: bool,
}

fn gizmo(
    tuner: &Tuner,
    (tool, tuned): (ItemTool, Tuned),
    projection: &Projection,
) -> (Gizmo, Vec3) {
    let centre =
        if tuned == Tuned::Item && tool != ItemTool::Scale { tuner.pivot() } else { tuner.palm() };
    let shapes = Shapes { projection, anchor: projection.within_reach(centre, 46.0), centre };
    let parts = match tool {
        ItemTool::Move | ItemTool::Pivot => shapes.arrows(tuner.axes(tuned)),
        ItemTool::Turn => {
            Shapes { anchor: centre, ..shapes }.rings(tuner.axes(tuned), GizmoSpace::Local)
        }
        // A tuning has one scale for all axes.
        ItemTool::Scale => {
            shapes.stretchers(Vec3::AXES).into_iter().filter(|it| it.axis.is_none()).collect()
        }
        ItemTool::Hold => Vec::new(),
    };
    (Gizmo { parts }, centre)
}

impl Placing {
    pub(super) fn is_dragging(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn show(
        &mut self,
        (ui, response): (&Ui, &Response),
        (scene, choice): (Scene<'_>, &Choice),
        (tool, shot, projection): (ItemTool, &Shot, &Projection),
        out: &mut Outbox,
    ) {
        let Some(tunable) = choice.tunable(scene, choice.side) else { return };
        let tuned = if matches!(tool, ItemTool::Pivot | ItemTool::Hold) {
            Tuned::Item
        } else {
            choice.tuned
        };
        let (gizmo, centre) = gizmo(&tunable.tuner(), (tool, tuned), projection);
        let on_surface = |pointer| {
            let (bone, point) = shot.pick(projection.ray(pointer))?;
            (tuned == Tuned::Arm || bone.is_grip()).then_some(point)
        };
        if tool == ItemTool::Hold {
            self.held = None;
            if let Some(point) = response.hover_pos().and_then(on_surface) {
                ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
                out.extend(
                    response.clicked().then(|| hold(scene, choice, &tunable, point)).flatten(),
                );
            }
            return;
        }
        let target = |pointer| {
            let on_gizmo = gizmo
                .hit(projection, pointer)
                .map(|(index, point)| (gizmo.parts[index].clone(), point));
            on_gizmo.or_else(|| {
                let point = on_surface(pointer)?;
                let motion = match tool {
                    ItemTool::Move => widgets::Motion::Across(projection.facing()),
                    ItemTool::Turn => widgets::Motion::Swing,
                    ItemTool::Scale => widgets::Motion::Stretch((point - centre).try_normalize()?),
                    _ => return None,
                };
                Some((Part { motion, axis: None, points: Vec::new() }, point))
            })
        };
        let pressed = ui.input(|input| {
            input.pointer.press_origin().filter(|_| input.pointer.primary_pressed())
        });
        if let Some(pointer) = pressed.filter(|_| response.is_pointer_button_down_on()) {
            self.held = target(pointer).map(|grabbed| Placement {
                drag: GizmoDrag::new(grabbed, projection, pointer),
                centre,
                tunables: choice.tunables(scene, choice.side),
                is_linked: choice.links_hands(scene, tuned),
            });
        }
        self.held
            .take_if(|_| !widgets::is_dragging(response) && !response.is_pointer_button_down_on());
        self.held.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));

        let painter = ui.painter_at(response.rect);
        match self
            .held
            .as_mut()
            .zip(response.interact_pointer_pos())
            .filter(|_| widgets::is_dragging(response))
        {
            Some((held, pointer)) => {
                out.hint = Some("Ctrl to snap · Shift for fine control · Esc to cancel");
                held.drag.part.paint(&painter, projection, true);
                let modifiers = ui.input(|input| input.modifiers);
                held.drag.follow(pointer, modifiers.shift);
                let snaps = modifiers.command != scene.view.preferences.snap_gizmos;
                if let Some((adjustment, readout)) =
                    held.adjustment(projection, (tool, tuned), snaps)
                {
                    out.preview(held.edit(adjustment));
                    tell(&painter, pointer, readout);
                }
            }
            None => gizmo.paint(
                &painter,
                projection,
                response.hover_pos().and_then(|it| Some(gizmo.hit(projection, it)?.0)),
            ),
        }
        if let Some(place) =
            projection.screen(tunable.tuner().pivot()).filter(|_| tool == ItemTool::Pivot)
        {
            painter.circle_stroke(place, 9.0, (2.0, COLOURS.selection));
        }
    }
}

/// Several items all move by as much as the one that is shown.
fn hold(scene: Scene<'_>, choice: &Choice, shown: &Tunable, point: Vec3) -> Option<Edit> {
    let (tuner, look) = (
        shown.tuner(),
        scene.view.scenery.library.in_hand(&choice.shown(scene)?, choice.side, Usage::Idle),
    );
    let inside = tuner
        .item()
        .transform_point3(look.hold_near(tuner.item().inverse().transform_point3(point)));
    let (adjustment, is_linked) = (
        Adjustment::Move(Tuned::Item, tuner.palm() - inside),
        choice.links_hands(scene, Tuned::Item),
    );
    Some(edit("Hold it here", &choice.tunables(scene, choice.side), adjustment, is_linked))
}

fn edit(
    label: &'static str,
    tunables: &[Tunable],
    adjustment: Adjustment,
    is_linked: bool,
) -> Edit {
    let settings = tunables
        .iter()
        .flat_map(|it| it.adjusted(adjustment).settings(adjustment.tuned(), is_linked));
    Edit::of_settings(label, settings.collect())
}

impl Placement {
    fn adjustment(
        &mut self,
        projection: &Projection,
        (tool, tuned): (ItemTool, Tuned),
        snaps: bool,
    ) -> Option<(Adjustment, String)> {
        let stepped = |amount: f32, step: usize| {
            if snaps { (amount / STEPS[step]).round() * STEPS[step] } else { amount }
        };
        let moved = |by: Vec3| {
            let adjustment = if tool == ItemTool::Pivot {
                Adjustment::MovePivot(by)
            } else {
                Adjustment::Move(tuned, by)
            };
            (adjustment, format!("{} blocks", words::decimal(by.length().into(), 2)))
        };
        let turned = |(axis, degrees): (Vec3, f32)| {
            let degrees = stepped(degrees, 1);
            (
                Adjustment::Turn(tuned, Quat::from_axis_angle(axis, degrees.to_radians())),
                format!("{}°", words::decimal(degrees.into(), 1)),
            )
        };
        let (drag, centre) = (&mut self.drag, self.centre);
        Some(match drag.part.motion {
            widgets::Motion::Along(direction) => {
                moved(direction * stepped(drag.distance_along(projection, direction)?, 0))
            }
            widgets::Motion::Across(normal) => {
                moved((drag.across(projection, normal)? - drag.grabbed).map(|it| stepped(it, 0)))
            }
            widgets::Motion::About { axis, .. } => {
                turned((axis, drag.degrees_about(projection, centre, axis)))
            }
            widgets::Motion::Swing => turned(drag.swing(projection, centre)),
            widgets::Motion::Stretch(direction) => {
                let growth = drag.distance_along(projection, direction)?
                    / (drag.grabbed - centre).dot(direction);
                let factor = stepped(1.0 + growth, 2).max(0.05);
                (Adjustment::Scale(tuned, factor), format!("{}×", words::decimal(factor.into(), 2)))
            }
        })
    }

    fn edit(&self, adjustment: Adjustment) -> Edit {
        let label = match adjustment {
            Adjustment::MovePivot(_) => "Move the pivot",
            _ if adjustment.tuned() == Tuned::Arm => "Tune the arm",
            _ => "Tune the item",
        };
        edit(label, &self.tunables, adjustment, self.is_linked)
    }
}
