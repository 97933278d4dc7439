//! The box that says how a clip fails to fit its rig.

use egui::{Frame, RichText, Ui};
use haymaker_core::model::Diagnosis;

use super::text::Notes;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, RADIUS};

const BONES_NAMED: usize = 8;

/// A clip that fits gets none.
pub(crate) fn show(ui: &mut Ui, clip: &str, diagnosis: &Diagnosis) {
    let Some(advice) = diagnosis.advice() else { return };
    let Diagnosis { tracks, bound, missing_bones, position_scale, .. } = diagnosis;
    Frame::new()
        .fill(COLOURS.background)
        .stroke((1.0, COLOURS.warning.gamma_multiply(0.5)))
        .corner_radius(RADIUS)
        .inner_margin(8)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(
                RichText::new("Rig compatibility").font(theme::bold(12.5)).color(COLOURS.warning),
            );
            ui.note_in(COLOURS.text, format!("{clip}: {bound} of {tracks} tracks bind"));
            if !missing_bones.is_empty() {
                let (named, more) = missing_bones.split_at(missing_bones.len().min(BONES_NAMED));
                let more = (!more.is_empty()).then(|| format!(" and {} more", more.len()));
                let text =
                    format!("Missing bones: {}{}", named.join(", "), more.unwrap_or_default());
                ui.note_in(COLOURS.text, text);
            }
            if let Some(scale) = position_scale {
                ui.note_in(COLOURS.text, format!("Its positions are off by {scale:.0} times"));
            }
            ui.note(advice);
        });
}
