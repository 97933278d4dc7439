//! The axes and pivots that a spin of the held item can have, and its form.

use std::ops::RangeInclusive;

use egui::Ui;
use glam::Vec3;
use haymaker_core::Time;
use haymaker_core::clip::{Effect, Layer, Moment, Spin};
use haymaker_core::look::SpinChoices;

use super::layers::LABEL_WIDTH;
use crate::window::host::{ClipView, Outbox};
use crate::window::widgets::{FILL, Numbers, segmented, wide_row};

/// In real seconds: how long a spin lasts by itself, and how far apart poses can be for it to fill the time.
const USUAL: f64 = 0.5;
const FILLED: RangeInclusive<f64> = 0.3..=1.2;

const AXES: [(&str, &str); 3] = [
    ("View", "Like a wheel that faces the player"),
    ("Flat", "End over end, in the plane of the blade"),
    ("Length", "About its own length, like a drill"),
];
const PIVOTS: [(&str, &str); 2] =
    [("Hand", "Where the hand holds it"), ("Middle", "The middle of the item, as in a toss")];

/// In the order of those two lists, as the item is in the middle of a spin or at the release of a toss.
fn choices(open: ClipView<'_>, layer: &Layer) -> Option<SpinChoices> {
    let side = layer.bone.side().filter(|_| layer.bone.is_grip())?;
    let [start, end] = layer.range_in(open.clip);
    let time = Time::new(if layer.effect.is_hold() { start } else { start.midpoint(end) })?;
    let mut frame = open.session.take(open.clip).frame_with_all_keys(Moment::at(time));
    for track in layer.bone.tracks() {
        frame.pose_mut()[track] = open.clip.sample_source(track, time, open.preferences.version());
    }
    let choices = open.view.scenery.library.spin_choices(&frame, side)?;
    Some(if layer.effect.is_hold() { choices.in_flight() } else { choices })
}

/// One turn that faces the player. It fills the hold or the time between two poses that the playhead
/// is in, or else lies around the playhead.
pub(super) fn twirl(open: ClipView<'_>) -> Option<Layer> {
    let ClipView { session, clip, .. } = open;
    let (now, length) = (session.playhead.time(), clip.length().seconds().max(0.0));
    let rate = session.timing(clip).rate_at(now);
    let ends = if clip.has_pose(now) {
        clip.other_end_of_hold(now, open.preferences.version())
            .map(|other| (other.min(now), other.max(now)))
    } else {
        let [before, after] = clip.poses_around(clip.track_ids(), now);
        before.zip(after)
    };
    let ends =
        ends.filter(|(start, end)| FILLED.contains(&((end.as_f64() - start.as_f64()) / rate)));
    let usual = (USUAL * rate) as f32;
    let start = (now.seconds() - usual / 2.0).min(length - usual).max(0.0);
    let mut spin = Spin { axis: Vec3::X, point: Vec3::ZERO, turns: 1 };
    let mut layer = Layer::new(session.hand().grip(), Effect::Spin(spin));
    layer.range = Some(ends.map_or([start, length.min(start + usual)], |(start, end)| {
        [start, end].map(Time::seconds)
    }));
    layer.fade = [0.2 * usual, 0.3 * usual];
    spin.axis = choices(open, &layer)?.axes[0];
    Some(Layer { effect: Effect::Spin(spin), ..layer })
}

pub(super) fn show(
    ui: &mut Ui,
    open: ClipView<'_>,
    (layer, spin): (&Layer, &mut Spin),
    numbers: &mut Numbers,
    out: &mut Outbox,
) {
    if let Some(choices) = choices(open, layer) {
        pick(ui, "Axis", &mut spin.axis, (&choices.axes, &AXES));
        pick(ui, "Pivot", &mut spin.point, (&choices.pivots, &PIVOTS));
    }
    numbers.vector(
        ui,
        "Point",
        &mut spin.point,
        (0.05, "What it turns about, in the bone's own axes"),
        out,
    );
    let (mut turns, mut is_reversed) = (f32::from(spin.turns.abs()), spin.turns < 0);
    numbers.row(
        ui,
        "Turns",
        &mut [("Turns", &mut turns, "")],
        (0.04, "How many whole turns it makes"),
        out,
    );
    wide_row(ui, "", LABEL_WIDTH, |ui| ui.checkbox(&mut is_reversed, "The other way round"));
    spin.turns = (if is_reversed { -turns } else { turns }).round() as i16;
}

fn pick(ui: &mut Ui, label: &str, value: &mut Vec3, (values, names): (&[Vec3], &[(&str, &str)])) {
    let current = values.iter().position(|it| it.distance(*value) < 0.05);
    let options = Vec::from_iter(
        names.iter().enumerate().map(|(index, (name, help))| (Some(index), *name, *help)),
    );
    if let Some(index) =
        wide_row(ui, label, LABEL_WIDTH, |ui| segmented(ui, current, &options, FILL)).flatten()
    {
        *value = values[index];
    }
}
