//! A form for each layer.

use egui::{Align, Frame, Layout, RichText, Ui};
use egui_material_icons::icons::ICON_CLOSE;
use glam::Vec3;
use haymaker_core::clip::{Effect, Layer};
use haymaker_core::skeleton::Channel;

use super::spin;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{
    FILL, Notes, Numbers, action_button, choose, heading, icon_button, wide_row,
};
use crate::words;

pub(super) const LABEL_WIDTH: f32 = 60.0;

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    heading(ui, "On top of the keys", open.session.bone().name());
    ui.horizontal_wrapped(|ui| {
        let buttons = [
            (Action::GripLock, "Grip lock"),
            (Action::AddWave, "Wave"),
            (Action::AddShake, "Shake"),
            (Action::AddLag, "Lag"),
            (Action::AddSpin, "Spin"),
            (Action::SetPivot, "Pivot"),
        ];
        ui.spacing_mut().button_padding.x = 4.0;
        buttons
            .into_iter()
            .for_each(|(action, label)| action_button(ui, open.view, out, action, label));
    });
    if open.clip.layers().is_empty() {
        ui.note("Each stays editable, and is baked to plain keys for the game");
    }
    for (index, old) in open.clip.layers().iter().enumerate() {
        let (mut layer, mut numbers) = (*old, Numbers::new(LABEL_WIDTH));
        let frame = Frame::new().stroke((1.0, COLOURS.line)).corner_radius(RADIUS).inner_margin(6);
        let card = ui.push_id(index, |ui| {
            frame.show(ui, |ui| {
                let is_kept = title(ui, &layer, out);
                settings(ui, open, &mut layer, &mut numbers, out);
                timing(ui, open, &mut layer, &mut numbers, out);
                is_kept
            })
        });
        let layer = if card.inner.inner { Some(layer) } else { None };
        numbers.send(layer != Some(*old), || Edit::SetLayer(index, layer.map(Box::new)), out);
    }
}

/// Returns whether the layer is to stay.
fn title(ui: &mut Ui, layer: &Layer, out: &mut Outbox) -> bool {
    let name = words::effect(layer.effect);
    let line = ui.horizontal(|ui| {
        ui.label(RichText::new(name).font(theme::bold(13.0)));
        if ui
            .link(RichText::new(layer.bone.name()).font(theme::small()).color(COLOURS.muted))
            .on_hover_text("Select this bone")
            .clicked()
        {
            out.push(Navigation::SelectBone(layer.bone));
        }
        let remove = |ui: &mut Ui| {
            icon_button(ui, ICON_CLOSE, &format!("Remove {}", name.to_lowercase()), None)
        };
        ui.with_layout(Layout::right_to_left(Align::Center), remove)
            .inner
            .on_hover_text("Take this away. The keys stay")
    });
    !line.inner.clicked()
}

fn settings(
    ui: &mut Ui,
    open: ClipView<'_>,
    layer: &mut Layer,
    numbers: &mut Numbers,
    out: &mut Outbox,
) {
    let old = *layer;
    let mut sized = |ui: &mut Ui, numbers: &mut Numbers, channel: &mut Channel, size: &mut Vec3| {
        let options =
            Channel::ALL.map(|it| (it, words::channel(it), "The channel that it is added to"));
        choose(ui, channel, &options, FILL);
        let feel = ([0.05, 0.01, 0.001][*channel as usize], "How far it goes to either side");
        numbers.vector(ui, "Size", size, feel, out);
    };
    match &mut layer.effect {
        Effect::Spin(it) => spin::show(ui, open, (&old, it), numbers, out),
        Effect::Wave { channel, size, cycles, phase } => {
            sized(ui, numbers, channel, size);
            let mut count = f32::from(*cycles);
            let mut fields = [("Cycles", &mut count, ""), ("Phase", phase, "°")];
            let feel = (0.25, "Whole swings in the range, and where in a swing it starts");
            numbers.row(ui, "Cycles", &mut fields, feel, out);
            *cycles = count.round() as u16;
        }
        Effect::Shake { channel, size, rate, seed } => {
            sized(ui, numbers, channel, size);
            let mut number = *seed as f32;
            let feel = (0.1, "Changes of direction in a second");
            numbers.row(ui, "Rate", &mut [("Rate", rate, " /s")], feel, out);
            let feel = (0.1, "Another number gives another shake");
            numbers.row(ui, "Seed", &mut [("Seed", &mut number, "")], feel, out);
            if number != *seed as f32 {
                *seed = number.round() as u32;
            }
        }
        Effect::Lag { delay, overshoot } => {
            let feel = (0.001, "About how far the item is behind its arm");
            numbers.row(ui, "Delay", &mut [("Delay", delay, " s")], feel, out);
            let feel = (0.01, "From 0 to 1: how much it swings past when the arm stops");
            numbers.row(ui, "Swing", &mut [("Overshoot", overshoot, "")], feel, out);
        }
        Effect::Pivot { point } => numbers.vector(
            ui,
            "Point",
            point,
            (0.05, "In the bone's own axes. It goes straight from one position key to the next"),
            out,
        ),
        Effect::GripLock(grasp) => {
            wide_row(ui, "Arm", LABEL_WIDTH, |ui| {
                let options = [
                    (
                        false,
                        "Reaches",
                        "It reaches for the item from where its keys put the shoulder",
                    ),
                    (true, "Turns along", "It turns with the item, as if they were one piece"),
                ];
                choose(ui, &mut grasp.is_rigid, &options, FILL);
            });
            let button = wide_row(ui, "Fist", LABEL_WIDTH, |ui| ui.button("Put on the handle"));
            if button
                .on_hover_text("Just below the other hand. Or drag the arm, wherever it is locked")
                .clicked()
            {
                *grasp = grasp.on_the_handle();
            }
        }
    }
}

fn timing(
    ui: &mut Ui,
    open: ClipView<'_>,
    layer: &mut Layer,
    numbers: &mut Numbers,
    out: &mut Outbox,
) {
    let [mut start, mut end] = layer.range_in(open.clip);
    let feel = (0.005, "When it acts in full. Its bar in the Dope Sheet can be dragged too");
    numbers.row(ui, "Range", &mut [("From", &mut start, " s"), ("To", &mut end, " s")], feel, out);
    if [start, end] != layer.range_in(open.clip) {
        layer.range = if start > 0.0 || end != open.clip.length().seconds() {
            Some([start, end])
        } else {
            None
        };
    }
    let is_spin = matches!(layer.effect, Effect::Spin(_));
    if is_spin || (layer.range.is_some() && !matches!(layer.effect, Effect::Pivot { .. })) {
        let [ease_in, ease_out] = &mut layer.fade;
        let mut fields = [("Ease in", ease_in, " s"), ("Ease out", ease_out, " s")];
        let help = if is_spin {
            "How long it speeds up at the start, and slows down at the end"
        } else {
            "How long it takes to come before the range, and to go after it"
        };
        let feel = (0.005, help);
        numbers.row(ui, "Ease", &mut fields, feel, out);
    }
    let feel = (0.01, "1 is in full, and 0 is off");
    if !is_spin {
        numbers.row(ui, "Strength", &mut [("Strength", &mut layer.strength, "×")], feel, out);
    }
}
