//! Which curves are shown.

use std::collections::BTreeSet;

use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use egui_material_icons::icons::{ICON_HEIGHT, ICON_STACKED_LINE_CHART};
use haymaker_core::Time;
use haymaker_core::skeleton::{Channel, TrackId};

use crate::colours::COLOURS;
use crate::window::base::{Action, theme};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::Curve;
use crate::window::widgets::{self, Notes, Paint, action_icon, truncated};
use crate::words;

const LINE_HEIGHT: f32 = 21.0;
const CHIP_WIDTH: f32 = 19.0;

#[derive(Default)]
pub(super) struct Legend {
    switched_off: BTreeSet<Curve>,
}

/// The keyed channels of the selected bone, and of any bone that has selected keys.
fn tracks(open: ClipView<'_>) -> Vec<TrackId> {
    let has_selection = |track| {
        open.session.selection().times_in(track, Time::EARLIEST..=Time::LATEST).next().is_some()
    };
    let is_wanted = |track: &TrackId| {
        open.preferences.curves_of_all_bones
            || track.bone == open.session.bone()
            || track.bone.tracks().any(has_selection)
    };
    open.clip
        .track_ids()
        .filter(|track| track.channel != Channel::Visible)
        .filter(|&track| {
            !open.clip.played(track).is_empty() && !open.session.flags.is_hidden(track.bone)
        })
        .filter(is_wanted)
        .collect()
}

fn curves_of(track: TrackId) -> [Curve; 3] {
    [0, 1, 2].map(|axis| Curve { track, axis })
}

impl Legend {
    pub(super) fn curves(&self, open: ClipView<'_>) -> Vec<Curve> {
        tracks(open)
            .into_iter()
            .flat_map(curves_of)
            .filter(|curve| !self.switched_off.contains(curve))
            .collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.horizontal(|ui| {
            action_icon(ui, open.view, out, Action::NormaliseCurves, ICON_HEIGHT);
            action_icon(ui, open.view, out, Action::CurvesOfAllBones, ICON_STACKED_LINE_CHART);
        });
        let tracks = tracks(open);
        let has_many_bones = tracks.iter().any(|track| track.bone != open.session.bone());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, &track) in tracks.iter().enumerate() {
                if has_many_bones && tracks[..index].last().is_none_or(|it| it.bone != track.bone) {
                    ui.remark(track.bone.name());
                }
                let (_, line) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
                for curve in curves_of(track) {
                    let left = line.left() + curve.axis as f32 * CHIP_WIDTH;
                    let chip = Rect::from_x_y_ranges(left..=left + CHIP_WIDTH, line.y_range());
                    self.chip(ui, chip, curve, &tracks);
                }
                let name = words::channel(track.channel);
                let left = 3.0 * CHIP_WIDTH + 5.0;
                let text = truncated(ui, name, line.width() - left, theme::small());
                ui.painter().line_left(line.left_center() + vec2(left, 0.0), text, COLOURS.text);
            }
        });
    }

    fn chip(&mut self, ui: &Ui, rect: Rect, curve: Curve, tracks: &[TrackId]) {
        let name = format!("{} {} curve", words::track(curve.track), words::AXES[curve.axis]);
        let response = widgets::area(ui, rect, &name, Sense::CLICK);
        let (colour, is_on) = (COLOURS.axes[curve.axis], !self.switched_off.contains(&curve));
        if is_on {
            ui.painter().rect_filled(rect.shrink2(vec2(1.5, 2.5)), 3, colour.gamma_multiply(0.22));
        }
        let ink = if is_on { colour } else { COLOURS.faint };
        ui.painter().text_centred(rect.center(), words::AXES[curve.axis], theme::bold(11.0), ink);
        if !response
            .on_hover_text("Show or hide this curve. Shift+click shows it alone, or all again")
            .clicked()
        {
            return;
        }
        if ui.input(|input| input.modifiers.shift) {
            let others: BTreeSet<_> = tracks
                .iter()
                .copied()
                .flat_map(curves_of)
                .filter(|other| *other != curve)
                .collect();
            self.switched_off = if self.switched_off == others { BTreeSet::new() } else { others };
        } else if !self.switched_off.remove(&curve) {
            self.switched_off.insert(curve);
        }
    }
}
