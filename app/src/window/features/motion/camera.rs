//! The slider that makes the camera lean into a swing and kick on its hit.

use egui::Ui;
use haymaker_core::clip::{Convention, Effect, Layer};
use haymaker_core::skeleton::Bone;
use haymaker_core::{Camera, Time};

use crate::window::host::{ClipView, Outbox};
use crate::window::session::Edit;
use crate::window::widgets::{Notes, Slider};
use crate::words;

/// In real seconds.
const DELAY: f64 = 0.06;

const SLIDER: Slider<'_> = Slider {
    label: "Camera follows",
    help: "The camera leans into the swing, and kicks on each pose named Hit, or else where the item is fastest",
    range: 0.0..=3.0,
    origin: 0.0,
    step: 0.05,
    reading: words::percent,
};

pub(super) fn show(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    let is_lean = |layer: &Layer| matches!(layer.effect, Effect::Lean { .. });
    let old = open.clip.layers().iter().find(|it| is_lean(it));
    let mut strength = old.map_or(0.0, |layer| layer.strength);
    if SLIDER.show(ui, &mut strength).changed() {
        let delay = (DELAY * open.session.timing(open.clip).rate_at(Time::ZERO)) as f32;
        let new =
            Layer::new(Bone::Camera, Effect::Lean { side: open.session.cast().acting, delay });
        out.preview(Edit::of_clip("Change camera", move |edit, id| {
            let layers = edit.clip(id)?.layers();
            let index = layers.iter().position(is_lean);
            let layer = Layer { strength, ..index.map_or(&new, |it| &layers[it]).clone() };
            match index {
                Some(index) => edit.set_layer(id, index, (strength > 0.0).then_some(layer)),
                None if strength > 0.0 => edit.add_layer(id, layer).map(drop),
                None => Ok(()),
            }
        }));
    }
    let version = open.preferences.version();
    ui.note(match (version.camera(), open.clip.convention_at(Time::ZERO)) {
        (Camera::Unknown, _) => {
            format!("What Punchy! {version} does with camera keys is not known. The preview turns the arms about the eye, as 3.1 does")
        }
        (Camera::Arms, _) => {
            format!("Punchy! {version} turns the arms about the eye with camera keys. The world stays still")
        }
        (Camera::WorldIfLegacy, Convention::V2) => {
            format!("In a V2 clip, Punchy! {version} turns only the arms with camera keys. In a legacy one it turns the world")
        }
        (Camera::WorldIfLegacy, _) => {
            format!("Punchy! {version} turns the view of the world with this clip's camera keys. The preview turns the arms instead")
        }
    });
}
