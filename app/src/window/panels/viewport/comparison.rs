//! A converted clip, with its old motion over it as a ghost.

use egui::{Rect, RichText, Slider, Ui, vec2};
use egui_material_icons::icons::{ICON_PAUSE, ICON_PLAY_ARROW};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, ClipId, Moment};
use haymaker_core::playback::{Frame, Timing};

use super::{Pictures, Shot};
use crate::window::reworking::Converted;
use crate::window::state::{Stage, Studio, View};
use crate::window::theme::{self, COLOURS};
use crate::window::widgets::{self, icon_button};

const ASPECT: f32 = 16.0 / 9.0;
const CORNER_RADIUS: u8 = 4;
const GHOST_OPACITY: f32 = 0.4;

#[derive(Default)]
pub(crate) struct Comparison {
    shown: Option<ClipId>,
    seconds: f32,
    is_paused: bool,
}

impl Comparison {
    /// Another clip starts at the moment where it differs most.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        pictures: &mut Pictures,
        (view, studio): (View<'_>, &Studio),
        it: &Converted,
    ) {
        let length = it.old.length().seconds().max(0.001);
        if self.shown.replace(it.id) != Some(it.id) {
            self.seconds = it.conversion.difference.at.seconds();
        } else if !self.is_paused {
            self.seconds = (self.seconds + ui.input(|input| input.stable_dt.min(0.1))) % length;
            ui.ctx().request_repaint();
        }
        let stage = Stage::for_clip(&it.old, &studio.pack().bindings(it.old.name()));
        let staging = stage.staging(view.preferences);
        let moment = Moment::at(Time::new(self.seconds).unwrap_or_default());
        let shot = |clip: &Clip| {
            let frame = Frame::of(clip, moment, &staging, &Timing::constant(1.0));
            Shot::of_frame(ASPECT, &frame, view.preferences.arm_model())
        };
        let width = ui.available_width();
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, width / ASPECT), egui::Sense::hover());
        widgets::name(&response, &format!("{} with its ghost", it.old.name()));
        pictures.paint(ui, rect, "converted", shot(&it.conversion.clip), CORNER_RADIUS);
        paint_ghost(ui, pictures, rect, shot(&it.old));
        ui.horizontal(|ui| self.controls(ui, length));
    }

    fn controls(&mut self, ui: &mut Ui, length: f32) {
        let (icon, name) = if self.is_paused {
            (ICON_PLAY_ARROW, "Play the comparison")
        } else {
            (ICON_PAUSE, "Pause the comparison")
        };
        let help = "One clip second each second. The purple ghost is the old motion";
        self.is_paused ^= icon_button(ui, icon, name, None).on_hover_text(help).clicked();
        ui.spacing_mut().slider_width = ui.available_width() - 150.0;
        let slider = Slider::new(&mut self.seconds, 0.0..=length).show_value(false);
        self.is_paused |= ui.add(slider).accessible_name("Time in the comparison").dragged();
        ui.label(RichText::new(format!("{:.2} s", self.seconds)).font(theme::small()));
        ui.label(RichText::new("ghost: before").font(theme::small()).color(COLOURS.events));
    }
}

/// Both pictures have the same backdrop, so only the arms show through each other.
fn paint_ghost(ui: &mut Ui, pictures: &mut Pictures, rect: Rect, shot: Shot) {
    let mut faint = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    faint.multiply_opacity(GHOST_OPACITY);
    pictures.paint(&faint, rect, "ghost", shot.tinted(COLOURS.events), CORNER_RADIUS);
}
