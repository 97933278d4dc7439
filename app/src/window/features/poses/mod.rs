//! The library of saved poses.

mod library;

use egui::{Frame, ScrollArea, Sense, StrokeKind, Ui, vec2};
use haymaker_core::clip::Convention;
use haymaker_core::edit::EditError;

pub(crate) use library::PoseLibrary;

use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{ClipView, Command, Outbox, View};
use crate::window::session::pose_edit;
use crate::window::widgets::{self, Prompt, action_button, empty_state, note, of_pose, toolbar};
use library::SavedPose;

const LEAST_WIDTH: f32 = 104.0;

pub(crate) fn show(ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
    toolbar(ui, |ui| action_button(ui, view, out, Action::SavePose, "Save this pose…"));
    if view.poses.poses.is_empty() && view.poses.unreadable.is_empty() {
        return empty_state(
            ui,
            "Poses that you save are kept here, for any clip of any pack",
            |_| {},
        );
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(8).show(ui, |ui| {
            let gap = ui.spacing().item_spacing.x;
            let columns = (ui.available_width() / LEAST_WIDTH).floor().max(1.0);
            let width = ((ui.available_width() + gap) / columns - gap).floor();
            for line in view.poses.poses.chunks(columns as usize) {
                ui.horizontal(|ui| line.iter().for_each(|pose| tile(ui, pose, width, view, out)));
            }
            for cause in &view.poses.unreadable {
                note(ui, cause, COLOURS.error);
            }
        });
    });
}

fn tile(ui: &mut Ui, pose: &SavedPose, width: f32, view: View<'_>, out: &mut Outbox) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, width * 9.0 / 16.0 + 22.0), Sense::click());
    widgets::name(&response, &format!("Pose {}", pose.name));
    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - 22.0);
    if ui.is_rect_visible(rect) {
        view.pictures.paint(
            ui,
            picture,
            &pose.file,
            of_pose(pose.snippet.pose(Convention::V2, view.preferences.version()), view),
            4,
        );
        let name = egui::WidgetText::from(&pose.name).into_galley(
            ui,
            Some(egui::TextWrapMode::Truncate),
            width,
            theme::small(),
        );
        ui.painter().galley(caption.center() - name.size() / 2.0, name, COLOURS.text);
    }
    if response.hovered() {
        ui.painter().rect_stroke(picture, RADIUS, (1.5, COLOURS.selection), StrokeKind::Inside);
        out.hint = Some(
            "Click to take this pose at the playhead · Shift+click for its mirror image · Right-click for more",
        );
    }
    let mut mirrored = response.clicked().then(|| ui.input(|input| input.modifiers.shift));
    response.on_hover_text(&pose.name).context_menu(|ui| {
        for (label, is_mirrored) in [("Apply", false), ("Apply mirrored", true)] {
            mirrored = mirrored.or(ui.button(label).clicked().then_some(is_mirrored));
        }
        if ui.button("Delete").clicked() {
            out.push(Command::DeletePose(pose.file.clone()));
        }
    });
    if let Some((is_mirrored, open)) = mirrored.zip(ClipView::of(view)) {
        let snippet = if is_mirrored { &pose.snippet.mirrored() } else { &pose.snippet };
        out.push(pose_edit("Apply pose", snippet, (open.studio, open.clip), open.preferences));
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
            name => Ok(Command::SavePose(name.to_owned())),
        },
    }
}
