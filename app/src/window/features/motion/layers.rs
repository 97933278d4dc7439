//! A form for each layer.

use egui::{Align, Frame, Label, Layout, RichText, Sense, Ui};
use egui_material_icons::icons::{ICON_CLOSE, ICON_MERGE, ICON_STAR, ICON_VISIBILITY_OFF};
use glam::Vec3;
use haymaker_core::clip::{Effect, Layer};
use haymaker_core::skeleton::Channel;

use super::{camera, holds, spin};
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{FILL, Notes, Numbers, action_button, choose, heading, icon_button};
use crate::words;

pub(super) const LABEL_WIDTH: f32 = 60.0;

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    heading(ui, "On top of the keys", open.session.bone().name());
    ui.horizontal_wrapped(|ui| {
        let buttons = [
            (Action::AddPoseLayer, "Pose"),
            (Action::AddWave, "Wave"),
            (Action::AddShake, "Shake"),
            (Action::AddLag, "Lag"),
            (Action::AddSpin, "Spin"),
            (Action::SetPivot, "Pivot"),
        ];
        ui.spacing_mut().button_padding.x = 4.0;
        ui.spacing_mut().item_spacing.x = 3.0;
        for (action, label) in buttons.into_iter().filter(|it| it.0.is_enabled(open.view)) {
            action_button(ui, open.view, out, action, label);
        }
    });
    let is_stacked = |effect: &Effect| !effect.is_hold() && !matches!(effect, Effect::Lean { .. });
    if !open.clip.layers().iter().any(|layer| is_stacked(&layer.effect)) {
        ui.note("Each stays editable, and is baked to plain keys for the game");
    }
    cards(ui, open, is_stacked, out);
    if !open.clip.format().is_first_person {
        return;
    }
    camera::show(ui, open, out);
    // Below its slider, which must not move when the card appears.
    cards(ui, open, |effect| matches!(effect, Effect::Lean { .. }), out);
}

/// One for each layer of some kinds, however many parts it has.
pub(super) fn cards(
    ui: &mut Ui,
    open: ClipView<'_>,
    is_shown: fn(&Effect) -> bool,
    out: &mut Outbox,
) {
    let layers = open.clip.layers().iter().enumerate().filter(|(_, it)| is_shown(&it.effect));
    let firsts = layers.filter(|&(index, _)| open.clip.parts_of(index)[0] == index);
    firsts.for_each(|layer| card(ui, open, layer, out));
}

fn card(ui: &mut Ui, open: ClipView<'_>, (index, old): (usize, &Layer), out: &mut Outbox) {
    let (mut layer, mut numbers) = (old.clone(), Numbers::new(LABEL_WIDTH));
    let is_posed = old.group.is_some() && old.group == open.session.pose_layer();
    let outline = if is_posed { COLOURS.success } else { COLOURS.line };
    let frame = Frame::new().stroke((1.0, outline)).corner_radius(RADIUS).inner_margin(6);
    let card = ui.push_id(index, |ui| {
        frame.show(ui, |ui| {
            let is_kept = title(ui, (index, &mut layer), out);
            if open.clip.is_active(old) {
                settings(ui, open, &mut layer, &mut numbers, out);
                holds::form(ui, open, (index, &mut layer), &mut numbers, out);
                timing(ui, open, &mut layer, &mut numbers, out);
            }
            is_kept
        })
    });
    let layer = card.inner.inner.then_some(layer);
    numbers.send(layer.as_ref() != Some(old), || Edit::SetLayer(index, layer.map(Box::new)), out);
}

/// Returns whether the layer is to stay.
fn title(ui: &mut Ui, (index, layer): (usize, &mut Layer), out: &mut Outbox) -> bool {
    let name = words::effect(&layer.effect);
    let line = ui.horizontal(|ui| {
        let label = Label::new(RichText::new(name).font(theme::bold(13.0))).sense(Sense::CLICK);
        if ui
            .add(label)
            .on_hover_text(format!("On {}. Click to select it", layer.bone.name()))
            .clicked()
        {
            out.push(Navigation::SelectBone(layer.bone));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let mut button = |icon, verb: &str, is_on, help: &str| {
                let name = format!("{verb} {}", name.to_lowercase());
                icon_button(ui, icon, &name, is_on).on_hover_text(help).clicked()
            };
            let is_removed = button(ICON_CLOSE, "Remove", None, "Take this away. The keys stay");
            let help = "Merge: turn it into keys. The eases of its channels become keys too";
            if button(ICON_MERGE, "Merge", None, help) {
                let merge =
                    Edit::of_clip("Merge layer", move |edit, id| edit.merge_layer(id, index));
                out.push(merge.into_job());
            }
            let help = "Mute: the clip plays, and is saved, without it";
            layer.is_muted ^= button(ICON_VISIBILITY_OFF, "Mute", Some(layer.is_muted), help);
            if !layer.effect.is_hold() {
                let help = "Solo: the clip plays, and is saved, with no other layer";
                layer.is_solo ^= button(ICON_STAR, "Solo", Some(layer.is_solo), help);
            }
            if layer.group.is_none() {
                ui.remark(layer.bone.name());
            }
            !is_removed
        })
    });
    line.inner.inner
}

fn settings(
    ui: &mut Ui,
    open: ClipView<'_>,
    layer: &mut Layer,
    numbers: &mut Numbers,
    out: &mut Outbox,
) {
    let old = layer.clone();
    let mut sized = |ui: &mut Ui, numbers: &mut Numbers, channel: &mut Channel, size: &mut Vec3| {
        let options =
            Channel::ALL.map(|it| (it, words::channel(it), "The channel that it is added to"));
        choose(ui, channel, &options, FILL);
        let feel = ([0.05, 0.01, 0.001][*channel as usize], "How far it goes to either side");
        numbers.vector(ui, "Size", size, feel, out);
    };
    match &mut layer.effect {
        Effect::Spin(spin) | Effect::Toss { spin, .. } => {
            spin::show(ui, open, (&old, spin), numbers, out)
        }
        Effect::Pose { keys } => {
            let mut is_posed = old.group == open.session.pose_layer();
            let help =
                "While this is on, the Hand tool and the gizmos key this layer, and not the clip";
            if ui.checkbox(&mut is_posed, "Pose on this layer").on_hover_text(help).changed() {
                out.push(Navigation::SelectLayer(old.group.filter(|_| is_posed)));
            }
            if keys.times().next().is_none() {
                ui.note("Drag the hand or a gizmo to make its first key");
            }
        }
        Effect::Lean { delay, .. } => {
            let feel = (0.001, "About how long the camera takes to answer");
            numbers.row(ui, "Delay", &mut [("Delay", delay, " s")], feel, out);
        }
        Effect::Wave { channel, size, cycles, phase } => {
            sized(ui, numbers, channel, size);
            let mut count = f32::from(*cycles);
            let feel = (0.25, "Whole swings in the range");
            numbers.row(ui, "Cycles", &mut [("Cycles", &mut count, "")], feel, out);
            let feel = (1.0, "Where in a swing it starts");
            numbers.row(ui, "Phase", &mut [("Phase", phase, "°")], feel, out);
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
        _ => {}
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
    if is_spin || (layer.range.is_some() && layer.fades_outside()) {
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
    if layer.strengths() != (1.0..=1.0) {
        numbers.row(ui, "Strength", &mut [("Strength", &mut layer.strength, "×")], feel, out);
    }
}
