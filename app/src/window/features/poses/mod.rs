//! The library of saved poses.

mod library;

use std::path::PathBuf;

use egui::{Align2, Frame, ScrollArea, StrokeKind, Ui, vec2};
use haymaker_core::clip::Convention;
use haymaker_core::edit::EditError;

use crate::colours::COLOURS;
use crate::folders::Folders;
use crate::window::base::theme::{self, RADIUS};
use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{ClipView, Command, Feature, Host, Outbox, PackView, View};
use crate::window::session::{Session, pose_edit, whole_pose};
use crate::window::widgets::{
    self, Notes, Paint, Prompt, action_button, empty_state, of_pose, toolbar, truncated,
};
use library::{PoseLibrary, SavedPose};

const LEAST_WIDTH: f32 = 104.0;

pub(crate) struct Poses(PoseLibrary);

enum PoseCommand {
    Save(String),
    Delete(PathBuf),
}

impl From<PoseCommand> for Command {
    fn from(command: PoseCommand) -> Self {
        Self::own(command, Poses::apply)
    }
}

impl Poses {
    pub(crate) fn load(folders: &Folders) -> Self {
        Self(PoseLibrary::load(folders.poses()))
    }

    fn apply(&mut self, command: PoseCommand, host: &mut Host, out: &mut Outbox) {
        match (command, ClipView::of(host.view())) {
            (PoseCommand::Save(name), Some(open)) => {
                let pose = whole_pose(open.session, open.clip, open.preferences);
                out.push(Panel::Poses);
                out.extend(self.0.add(&name, &pose).err().map(Notice::refusal));
            }
            (PoseCommand::Save(_), None) => {}
            (PoseCommand::Delete(file), _) => out.push(match self.0.remove(&file) {
                Ok(moved) => Notice::done(format!("The pose was moved to {}", moved.display())),
                Err(error) => Notice::refusal(format!("{error:#}")),
            }),
        }
    }
}

impl Feature for Poses {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, host.session.as_ref().and_then(Session::entry)) {
            (Action::SavePose, Some(entry)) => out.push(save_pose(entry.name())),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match panel {
            Panel::Poses => show_library(ui, &self.0, pack.view, out),
            _ => return false,
        }
        true
    }
}

fn show_library(ui: &mut Ui, library: &PoseLibrary, view: View<'_>, out: &mut Outbox) {
    toolbar(ui, |ui| action_button(ui, view, out, Action::SavePose, "Save this pose…"));
    if library.poses.is_empty() && library.unreadable.is_empty() {
        let text = "Poses that you save are kept here, for any clip of any pack";
        return empty_state(ui, text, |_| {});
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(8).show(ui, |ui| {
            let gap = ui.spacing().item_spacing.x;
            let columns = (ui.available_width() / LEAST_WIDTH).floor().max(1.0);
            let width = ((ui.available_width() + gap) / columns - gap).floor();
            for line in library.poses.chunks(columns as usize) {
                ui.horizontal(|ui| line.iter().for_each(|pose| tile(ui, pose, width, view, out)));
            }
            for cause in &library.unreadable {
                ui.note_in(COLOURS.error, cause);
            }
        });
    });
}

fn tile(ui: &mut Ui, pose: &SavedPose, width: f32, view: View<'_>, out: &mut Outbox) {
    let text = format!("Pose {}", pose.name);
    let (rect, response) = widgets::clickable(ui, vec2(width, width * 9.0 / 16.0 + 22.0), &text);
    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - 22.0);
    if ui.is_rect_visible(rect) {
        let shot = of_pose(pose.snippet.pose(Convention::V2, view.preferences.version()), view);
        view.pictures.paint(ui, picture, &pose.file, shot, 4);
        let name = truncated(ui, &pose.name, width, theme::small());
        ui.painter().line_at(caption.center(), Align2::CENTER_CENTER, name, COLOURS.text);
    }
    if response.hovered() {
        ui.painter().rect_stroke(picture, RADIUS, (1.5, COLOURS.selection), StrokeKind::Inside);
        let text = "Click to take this pose at the playhead · Shift+click for its mirror image · Right-click for more";
        out.hint = Some(text);
    }
    let mut mirrored = response.clicked().then(|| ui.input(|input| input.modifiers.shift));
    response.on_hover_text(&pose.name).context_menu(|ui| {
        for (label, is_mirrored) in [("Apply", false), ("Apply mirrored", true)] {
            mirrored = mirrored.or(ui.button(label).clicked().then_some(is_mirrored));
        }
        if ui.button("Delete").clicked() {
            out.push(PoseCommand::Delete(pose.file.clone()));
        }
    });
    if let Some((is_mirrored, open)) = mirrored.zip(ClipView::of(view)) {
        let snippet = if is_mirrored { &pose.snippet.mirrored() } else { &pose.snippet };
        out.push(pose_edit("Apply pose", snippet, (open.session, open.clip), open.preferences));
    }
}

pub(crate) fn save_pose(name: &str) -> Prompt {
    Prompt {
        title: "Save pose",
        help: "It goes into your library, under Poses, for use in any pack",
        label: "Name",
        button: "Save",
        text: name.to_owned(),
        state: (),
        more: None,
        command: |name, (), _, _| match name {
            "" => Err(EditError::BlankName.to_string()),
            name => Ok(PoseCommand::Save(name.to_owned()).into()),
        },
    }
}
