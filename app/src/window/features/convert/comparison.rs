//! A changed clip, with its old motion over it as a ghost.

use egui::{RichText, Slider, Ui, vec2};
use egui_material_icons::icons::{ICON_PAUSE, ICON_PLAY_ARROW};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, ClipId, Moment};
use haymaker_core::playback::Take;

use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::theme;
use crate::window::host::PackView;
use crate::window::widgets::{self, icon_pressed};

const ASPECT: f32 = 16.0 / 9.0;
const CORNER_RADIUS: u8 = 4;
const GHOST_OPACITY: f32 = 0.4;

#[derive(Default)]
pub(crate) struct Comparison {
    shown: Option<ClipId>,
    seconds: f32,
    is_paused: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Compared<'a> {
    pub(super) id: ClipId,
    pub(super) old: &'a Clip,
    pub(super) new: &'a Clip,
    /// Where they differ most.
    pub(super) start: Time,
}

impl Comparison {
    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, it: Compared<'_>) {
        let length = it.old.end().seconds().max(0.001);
        if self.shown.replace(it.id) != Some(it.id) {
            self.seconds = it.start.seconds();
        } else if !self.is_paused {
            self.seconds = (self.seconds + ui.input(|input| input.stable_dt.min(0.1))) % length;
            ui.ctx().request_repaint();
        }
        let staging = pack.stage(it.old, pack.session.packs.stack.cast_for(it.old));
        let moment = Moment::at(Time::new(self.seconds).unwrap_or_default());
        let shot_of = |clip: &Clip| {
            let frame = Take::new(clip, &staging).frame(moment);
            Shot::in_game(&frame, ASPECT).with_frame(&frame, pack.view.scenery)
        };
        let mut shot = shot_of(it.new);
        shot.add_ghost(shot_of(it.old), COLOURS.events, GHOST_OPACITY);
        let width = ui.available_width();
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, width / ASPECT), egui::Sense::hover());
        widgets::name(&response, &format!("{} with its ghost", it.old.name()));
        pack.view.pictures.paint(ui, rect, "converted", shot, CORNER_RADIUS);
        ui.horizontal(|ui| self.controls(ui, length));
    }

    fn controls(&mut self, ui: &mut Ui, length: f32) {
        let (icon, name) = if self.is_paused {
            (ICON_PLAY_ARROW, "Play the comparison")
        } else {
            (ICON_PAUSE, "Pause the comparison")
        };
        let help = "One clip second each second. The purple ghost is the old motion";
        self.is_paused ^= icon_pressed(ui, icon, name, help);
        ui.spacing_mut().slider_width = widgets::width_beside(ui, 150.0);
        let slider = Slider::new(&mut self.seconds, 0.0..=length).show_value(false);
        self.is_paused |= ui.add(slider).accessible_name("Time in the comparison").dragged();
        ui.label(RichText::new(format!("{:.2} s", self.seconds)).font(theme::small()));
        ui.label(RichText::new("ghost: before").font(theme::small()).color(COLOURS.events));
    }
}
