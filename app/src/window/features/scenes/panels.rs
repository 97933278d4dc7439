//! The panels of the Scenes workspace.

use egui::Ui;
use haymaker_core::playtest::Sight;

use super::scene_editor::SceneEditor;
use super::{clips, console, object, objects, script, view};
use crate::window::base::Panel;
use crate::window::host::{Outbox, View};

#[derive(Default)]
pub(crate) struct ScenePanels {
    pub(crate) view: view::SceneView,
    script: script::ScriptPanel,
    console: console::ConsolePanel,
}

impl ScenePanels {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        editor: &SceneEditor,
        view: View<'_>,
        out: &mut Outbox,
    ) -> bool {
        match panel {
            Panel::SceneView => self.view.show(ui, editor, view, out),
            Panel::Script => self.script.show(ui, editor, view, out),
            Panel::Console => self.console.show(ui, editor, out),
            Panel::Object => object::show(ui, editor, out),
            Panel::Clips => clips::show(ui, editor),
            Panel::Scene => objects::show(ui, editor, view, out),
            _ => return false,
        }
        true
    }
}

/// The selected object as the run has it.
pub(super) fn selected_sight(editor: &SceneEditor) -> Option<&Sight> {
    let (_, object) = editor.selected()?;
    editor.run.snapshot.objects.iter().find(|sight| sight.id == object.id)
}
