//! The selected object's state, and how much of its pose each clip gives.

use egui::Ui;
use haymaker_core::playtest::ClipStatus;

use super::panels::selected_sight;
use super::scene_editor::SceneEditor;
use crate::colours::COLOURS;
use crate::window::base::theme::{CONTROL_HEIGHT, RADIUS};
use crate::window::widgets::{Notes, empty_state, heading, list_row, padded, plain_row};

pub(super) fn show(ui: &mut Ui, editor: &SceneEditor) {
    let Some(sight) = selected_sight(editor).filter(|sight| !sight.clips.is_empty()) else {
        return empty_state(ui, "Select an object that has clips, to see their weights", |_| {});
    };
    padded(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let state = sight.state.map(|state| format!("State: {state}")).unwrap_or_default();
        heading(ui, &sight.id, &state);
        if let Some(holder) = &sight.holder {
            ui.note(format!("Held by {holder}"));
        }
        let playing: Vec<_> = sight.clips.iter().filter(|clip| clip.playing.is_some()).collect();
        playing.iter().for_each(|clip| show_clip(ui, clip));
        // Room for a blend, so that the list below stands still.
        ui.add_space(3_usize.saturating_sub(playing.len()) as f32 * (CONTROL_HEIGHT + 2.0));
        ui.note("All clips");
        for clip in &sight.clips {
            let length =
                clip.length.map_or("not loaded".to_owned(), |length| format!("{length:.2} s"));
            plain_row(ui, &clip.name, &length, false);
        }
    });
}

/// The bar is its weight, and the line under that its playhead.
fn show_clip(ui: &mut Ui, clip: &ClipStatus) {
    let (time, weight) = clip.playing.unwrap_or_default();
    let bar = ui.painter().add(egui::Shape::Noop);
    let row =
        list_row(ui, &clip.name, (&format!("{:.0}%", weight * 100.0), COLOURS.text), 8.0, false);
    let upto = |share: f64| row.rect.with_max_x(row.rect.left() + row.rect.width() * share as f32);
    let shape =
        egui::Shape::rect_filled(upto(weight), RADIUS, COLOURS.selection.gamma_multiply(0.28));
    ui.painter().set(bar, shape);
    let played =
        upto(clip.length.filter(|length| *length > 0.0).map_or(1.0, |length| time / length));
    ui.painter().hline(played.x_range(), played.bottom() - 1.0, (2.0, COLOURS.selection));
    row.on_hover_text(format!("At {time:.2} s, with a weight of {weight:.2}"));
}
