//! The picture of the scene, and the buttons that run it.

use egui::{Align2, Sense, Ui, vec2};
use egui_material_icons::icons::{
    ICON_3D_ROTATION, ICON_OPEN_IN_FULL, ICON_OPEN_WITH, ICON_PAUSE, ICON_PLAY_ARROW,
    ICON_SKIP_NEXT, ICON_STOP,
};
use haymaker_core::playtest::Camera;

use super::SceneCommand;
use super::controls::HINT;
use super::gizmo::ObjectGizmo;
use super::panels::selected_sight;
use super::run::Phase;
use super::scene_editor::SceneEditor;
use crate::colours::COLOURS;
use crate::picture::{Orbit, Watcher};
use crate::window::base::{Action, theme};
use crate::window::host::{Outbox, View};
use crate::window::widgets::{
    self, Notes, Paint, Projection, action_button, action_icon, segmented, steer, toolbar,
};

const CAMERAS: [(Camera, &str, &str); 2] = [
    (Camera::Follow, "Follow", "A run is seen from behind the player"),
    (Camera::FirstPerson, "First person", "A run is seen through the player's eyes"),
];

pub(crate) struct SceneView {
    /// About the selected object while the scene is stopped, and about the player while it runs.
    orbits: [Orbit; 2],
    gizmo: ObjectGizmo,
    /// As it was last drawn.
    pub(crate) projection: Option<Projection>,
}

impl Default for SceneView {
    fn default() -> Self {
        Self {
            orbits: [Watcher::from_the_front(), Watcher::from_behind()],
            gizmo: ObjectGizmo::default(),
            projection: None,
        }
    }
}

impl SceneView {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &SceneEditor,
        view: View<'_>,
        out: &mut Outbox,
    ) {
        toolbar(ui, |ui| transport(ui, editor, view, out));
        let (run, rect) = (&editor.run, ui.available_rect_before_wrap());
        if !rect.is_positive() {
            return;
        }
        let (is_run, objects) = (run.phase.runs_scripts(), &run.snapshot.objects);
        let selected = selected_sight(editor);
        let subject = objects.iter().find(|it| it.eye.is_some()).filter(|_| is_run).or(selected);
        let orbit = &mut self.orbits[usize::from(is_run)];
        let is_first_person = editor.scene().camera == Camera::FirstPerson
            && (is_run || subject.is_some_and(|it| it.arms.is_some()));
        let watcher = Watcher { subject, orbit: *orbit, is_first_person, marks_subject: !is_run };
        let mut shot = watcher.shot(&run.snapshot, rect.aspect_ratio(), view.scenery);
        let projection =
            self.gizmo.projection().unwrap_or(Projection { camera: shot.camera, rect });
        (shot.camera, self.projection) = (projection.camera, Some(projection));
        view.pictures.paint(ui, rect, "playtest", shot, 0);

        let response = widgets::area(ui, rect, "The scene's picture", Sense::CLICK | Sense::DRAG);
        if !is_first_person && run.phase == Phase::Stopped {
            self.gizmo.show((ui, &response), editor, (view.preferences, &projection), out);
        }
        if !is_first_person && self.gizmo.projection().is_none() {
            steer(orbit, ui, &response, &projection);
        }
        if response.double_clicked() && !is_run {
            *self = Self::default();
        } else if response.clicked() && run.phase == Phase::Running {
            out.push(SceneCommand::TakeMouse);
        } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked())
        {
            let hit = Watcher::pick(&run.snapshot, projection.ray(pointer));
            out.extend(
                hit.and_then(|sight| editor.scene().find(&sight.id)).map(SceneCommand::Select),
            );
        }
        if run.phase == Phase::Running {
            out.hint = out.hint.or(Some(HINT));
            let hint = if run.controls.has_mouse() {
                "Esc frees the mouse"
            } else {
                "W A S D to move · Click to look around with the mouse"
            };
            let line = widgets::truncated(ui, hint, rect.width() - 28.0, theme::small());
            ui.painter().tag(rect.min + vec2(13.0, 10.0), Align2::LEFT_TOP, line, COLOURS.text);
        } else {
            out.hint_over(&response, "Click to select · Drag the gizmo, or elsewhere to orbit · Double-click to reset · Right drag to pan · Wheel to zoom");
        }
        run.controls.cover_the_window(ui.ctx());
    }
}

fn transport(ui: &mut Ui, editor: &SceneEditor, view: View<'_>, out: &mut Outbox) {
    let (scene, run) = (editor.scene(), &editor.run);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let icon = if run.phase == Phase::Running { ICON_PAUSE } else { ICON_PLAY_ARROW };
        action_icon(ui, view, out, Action::RunScene, icon);
        action_icon(ui, view, out, Action::StepScene, ICON_SKIP_NEXT);
        action_icon(ui, view, out, Action::StopScene, ICON_STOP);
        ui.add_space(8.0);
        for (tool, icon) in [
            (Action::MoveTool, ICON_OPEN_WITH),
            (Action::RotateTool, ICON_3D_ROTATION),
            (Action::ScaleTool, ICON_OPEN_IN_FULL),
        ] {
            action_icon(ui, view, out, tool, icon);
        }
    });
    if let Some(camera) = segmented(ui, scene.camera, &CAMERAS, None) {
        let mut scene = scene.clone();
        scene.camera = camera;
        out.push(SceneCommand::Edit(scene));
    }
    let text = match run.phase {
        Phase::Running => "Running".to_owned(),
        Phase::Paused => format!("Paused at frame {}", run.snapshot.frame),
        phase => {
            let label = if phase == Phase::Stopped { "Preview clips" } else { "End the preview" };
            action_button(ui, view, out, Action::PreviewScene, label);
            format!("{} runs the scene", Action::RunScene.shortcut_text(view))
        }
    };
    ui.line_in(COLOURS.muted, text);
}
