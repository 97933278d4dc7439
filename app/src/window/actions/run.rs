//! From an action to the commands that carry it out.

use haymaker_core::clip::ClipEntry;

use super::shaping;
use crate::window::Editor;
use crate::window::base::{
    Action, Flag, Notice, Panel, Preferences, TimelineMode, Tool, Workspace,
};
use crate::window::dialogs::dialog_for;
use crate::window::features::motion::run_for_motion;
use crate::window::features::timeline::timeline_command;
use crate::window::features::viewport::{PreviewDialog, edit_for};
use crate::window::host::{Command, Outbox};
use crate::window::session::{Edit, ToolEdit};

impl Editor {
    pub(in crate::window) fn run(&mut self, action: Action, out: &mut Outbox) {
        if !action.is_enabled(self.host.view()) {
            return;
        }
        // Keys and markers that are not on the screen are left alone.
        if self.host.workspace != Workspace::Animate && action.acts_on_keys() {
            return out.push(Notice::caution(format!("{} works under Animate", action.label())));
        }
        if action.has(Flag::Pauses)
            && let Some(studio) = &mut self.host.studio
        {
            studio.pause(&self.host.settings.preferences);
        }
        if let Some(switch) = action.switch_mut(&mut self.host.settings.preferences) {
            *switch ^= true;
            return;
        }
        if self.features.0.iter_mut().any(|it| it.run(action, &mut self.host, out)) {
            return;
        }
        if let Some(preferences) = changed_preferences(action, &self.host.settings.preferences) {
            return out.push(Command::Prefer(preferences));
        }
        if let Some(dialog) = dialog_for(action, self.host.view()) {
            return out.push(dialog);
        }
        match action {
            Action::Animate => self.host.workspace = Workspace::Animate,
            Action::Rules => self.host.workspace = Workspace::Rules,
            Action::FullScreen => {
                let is_full =
                    self.host.context.input(|input| input.viewport().fullscreen) == Some(true);
                self.host.context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
            }
            _ => self.run_in_pack(action, out),
        }
    }

    fn run_in_pack(&mut self, action: Action, out: &mut Outbox) {
        let (Some(studio), preferences) = (&mut self.host.studio, &self.host.settings.preferences)
        else {
            return;
        };
        let entry = studio.entry().map(ClipEntry::id);
        match action {
            Action::Fit => self.panels.timeline.fit(None),
            Action::FitSelection => self.panels.timeline.fit(studio.selection().span()),
            Action::Rehearse => {
                studio.rehearsing = studio.rehearsing.is_none().then(Default::default);
                out.push(Panel::PlayerView);
            }
            Action::ExportPreview => {
                let dialog =
                    PreviewDialog::new(studio, self.panels.orbit.orbit(), &self.host.folders);
                out.push(dialog);
            }
            Action::ShowMolang => out.push(Panel::Molang),
            Action::AdoptMolang => out.push(ToolEdit::AdoptMolang),
            Action::ResetOrbit => self.panels.orbit.reset(),
            Action::ResetLayout => self.dock.reset(self.host.workspace),
            Action::DuplicateClip => {
                out.commands.extend(entry.map(|id| Edit::DuplicateClip(id).into()))
            }
            Action::DeleteClip => out.commands.extend(entry.map(|id| Edit::DeleteClip(id).into())),
            Action::Play => {
                self.host.speaker.stop();
                if studio.playhead.is_playing() {
                    studio.pause(preferences);
                } else {
                    out.commands.extend(studio.play().map(Command::Notify));
                }
            }
            _ => {
                let Some(open) = studio.clip().map(|clip| (&*studio, clip)) else { return };
                if matches!(
                    action,
                    Action::Cut
                        | Action::Copy
                        | Action::CopyPose
                        | Action::Paste
                        | Action::PasteMirrored
                ) {
                    return self.clipboard.run(&self.host.context, action, open, preferences, out);
                }

                if run_for_motion(action, open, preferences, out) {
                    return;
                }
                let other = studio.bone().side().unwrap_or(studio.cast().acting).opposite();
                if action == Action::MirrorArm
                    && !studio.frame(open.1, preferences).hand(other).follows_clip
                {
                    out.push(Notice::caution(format!("The game plays only the acting arm here. Select {}, and press Use both arms under the picture", other.arm().name())));
                }
                let edit = edit_for(action, open, preferences).map(Command::Edit);
                out.commands.extend(
                    edit.or_else(|| shaping::command_for(action, studio, preferences))
                        .or_else(|| timeline_command(action, open, preferences)),
                );
            }
        }
    }
}

fn changed_preferences(action: Action, current: &Preferences) -> Option<Preferences> {
    let mut preferences = current.clone();
    match action {
        Action::PathOfFist => {
            (preferences.path, preferences.path_of_fist) = (true, !current.path_of_fist)
        }
        Action::MoveTool => preferences.tool = Tool::Move,
        Action::RotateTool => preferences.tool = Tool::Rotate,
        Action::ScaleTool => preferences.tool = Tool::Scale,
        Action::ShowBoth if current.timeline != TimelineMode::Both => {
            preferences.timeline = TimelineMode::Both
        }
        Action::SwapTimeline if current.timeline != TimelineMode::Curves => {
            preferences.timeline = TimelineMode::Curves
        }
        Action::SwapTimeline | Action::ShowBoth => preferences.timeline = TimelineMode::DopeSheet,
        _ => return None,
    }
    Some(preferences)
}
