//! Moving, turning and scaling the selected object of a scene that is stopped.

use egui::{Key, Response, Ui};
use glam::{EulerRot, Quat, Vec3};
use haymaker_core::playtest::{Kind, Object, Scene};

use super::SceneCommand;
use super::scene_editor::SceneEditor;
use crate::window::base::{GizmoSpace, Preferences, Tool};
use crate::window::host::Outbox;
use crate::window::widgets::{self, Gizmo, GizmoDrag, Motion, Projection, Shapes};

/// In metres, degrees and times.
const STEPS: [f32; 3] = [0.25, 5.0, 0.1];

#[derive(Default)]
pub(super) struct ObjectGizmo {
    held: Option<Held>,
}

/// A drag, and all as it was when that began. The camera stays there, though it otherwise follows the object.
struct Held {
    drag: GizmoDrag,
    object: Object,
    /// In the world.
    centre: Vec3,
    parent_turn: Quat,
    projection: Projection,
}

fn turn_of(object: &Object) -> Quat {
    let [x, y, z] = object.rotation.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::XYZ, x, y, z)
}

/// The place and the turn of an object's parent, in the world.
fn parent_of(scene: &Scene, object: &Object) -> (Vec3, Quat) {
    let above = |it: &Object| Some(&scene.objects[scene.find(it.parent.as_ref()?)?]);
    let parents = std::iter::successors(above(object), |it| above(it));
    parents.fold((Vec3::ZERO, Quat::IDENTITY), |(place, turn), it| {
        (it.position + turn_of(it) * place, turn_of(it) * turn)
    })
}

impl ObjectGizmo {
    pub(super) fn projection(&self) -> Option<Projection> {
        self.held.as_ref().map(|it| it.projection)
    }

    pub(super) fn show(
        &mut self,
        (ui, response): (&Ui, &Response),
        editor: &SceneEditor,
        (preferences, projection): (&Preferences, &Projection),
        out: &mut Outbox,
    ) {
        let Some((index, object)) = editor.selected() else { return };
        let (origin, parent_turn) = parent_of(editor.scene(), object);
        let (centre, axes) = (
            origin + parent_turn * object.position,
            Vec3::AXES.map(|it| parent_turn * turn_of(object) * it),
        );
        let shapes = Shapes { projection, anchor: centre, centre };
        let mut parts = match preferences.tool {
            Tool::Rotate => shapes.rings(axes, GizmoSpace::View),
            Tool::Scale => shapes.stretchers(axes),
            _ => shapes.arrows(Vec3::AXES),
        };
        // A character stands upright.
        parts.retain(|it| {
            preferences.tool != Tool::Rotate || object.kind == Kind::Mesh || it.axis == Some(1)
        });
        let gizmo = Gizmo { parts };

        let pressed = ui.input(|input| {
            input.pointer.press_origin().filter(|_| input.pointer.primary_pressed())
        });
        if let Some(pointer) = pressed.filter(|_| response.is_pointer_button_down_on()) {
            self.held = gizmo.hit(projection, pointer).map(|(part, point)| Held {
                drag: GizmoDrag::new((gizmo.parts[part].clone(), point), projection, pointer),
                object: object.clone(),
                centre,
                parent_turn,
                projection: *projection,
            });
        }
        let is_over = !widgets::is_dragging(response) && !response.is_pointer_button_down_on();
        self.held.take_if(|_| is_over || ui.input(|input| input.key_pressed(Key::Escape)));
        let lit = response.hover_pos().and_then(|it| Some(gizmo.hit(projection, it)?.0));
        gizmo.paint(&ui.painter_at(response.rect), projection, lit);
        if let Some((held, pointer)) = self
            .held
            .as_mut()
            .zip(response.interact_pointer_pos())
            .filter(|_| widgets::is_dragging(response))
        {
            out.hint = Some("Ctrl to snap · Shift for fine control · Esc to cancel");
            let modifiers = ui.input(|input| input.modifiers);
            held.drag.follow(pointer, modifiers.shift);
            if let Some(moved) = held.moved(modifiers.command != preferences.snap_gizmos) {
                let mut scene = editor.scene().clone();
                scene.objects[index] = moved;
                out.push(SceneCommand::Drag(scene));
            }
        }
    }
}

impl Held {
    fn moved(&mut self, snaps: bool) -> Option<Object> {
        let stepped = |amount: f32, step: usize| {
            if snaps { (amount / STEPS[step]).round() * STEPS[step] } else { amount }
        };
        let (drag, projection, mut object) =
            (&mut self.drag, &self.projection, self.object.clone());
        let to_parent = self.parent_turn.inverse();
        match drag.part.motion {
            Motion::Along(direction) => {
                object.position +=
                    to_parent * direction * stepped(drag.distance_along(projection, direction)?, 0)
            }
            Motion::Across(normal) => {
                object.position += to_parent
                    * (drag.across(projection, normal)? - drag.grabbed).map(|it| stepped(it, 0))
            }
            Motion::About { axis, .. } => {
                let degrees = stepped(drag.degrees_about(projection, self.centre, axis), 1);
                let turn = Quat::from_axis_angle(to_parent * axis, degrees.to_radians())
                    * turn_of(&object);
                object.rotation = match object.kind {
                    Kind::Character => object.rotation + Vec3::Y * degrees,
                    Kind::Mesh => Vec3::from(turn.to_euler(EulerRot::XYZ)).map(f32::to_degrees),
                };
            }
            Motion::Stretch(direction) => {
                let growth = drag.distance_along(projection, direction)?
                    / (drag.grabbed - self.centre).dot(direction);
                let factor = stepped(1.0 + growth, 2).max(0.05);
                object.scale *= drag
                    .part
                    .axis
                    .map_or(Vec3::splat(factor), |it| Vec3::ONE + Vec3::AXES[it] * (factor - 1.0));
            }
            Motion::Swing => return None,
        }
        for vector in [&mut object.position, &mut object.rotation, &mut object.scale] {
            *vector = vector.map(|it| (it * 1e4).round() / 1e4 + 0.0);
        }
        Some(object)
    }
}
