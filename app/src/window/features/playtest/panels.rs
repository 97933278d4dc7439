//! The panels of the Playtest workspace.

use egui::Ui;
use haymaker_core::playtest::Sight;

use super::playground::Playground;
use super::{clips, console, object, objects, script, view};
use crate::window::base::Panel;
use crate::window::host::{Outbox, View};

#[derive(Default)]
pub(crate) struct PlaytestPanels {
    view: view::SceneView,
    script: script::ScriptPanel,
    console: console::ConsolePanel,
}

impl PlaytestPanels {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        playground: &Playground,
        view: View<'_>,
        out: &mut Outbox,
    ) -> bool {
        match panel {
            Panel::SceneView => self.view.show(ui, playground, view, out),
            Panel::Script => self.script.show(ui, playground, view, out),
            Panel::Console => self.console.show(ui, playground, out),
            Panel::Object => object::show(ui, playground, out),
            Panel::Clips => clips::show(ui, playground),
            Panel::Scene => objects::show(ui, playground, view, out),
            _ => return false,
        }
        true
    }
}

/// The selected object as the run has it.
pub(super) fn selected_sight(playground: &Playground) -> Option<&Sight> {
    let (_, object) = playground.selected()?;
    playground.run.snapshot.objects.iter().find(|sight| sight.id == object.id)
}
