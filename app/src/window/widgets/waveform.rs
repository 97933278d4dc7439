//! A sound's shape.

use egui::{Color32, Mesh, Painter, Rect, pos2, vec2};

use crate::audio::Pitched;
use crate::colours::COLOURS;

/// `seconds_at` gives the time in the sound at each place across the screen.
pub(crate) fn paint_waveform(
    painter: &Painter,
    rect: Rect,
    sound: Pitched<'_>,
    seconds_at: impl Fn(f32) -> f64,
) {
    let (shown, colour): (Rect, Color32) =
        (rect.intersect(painter.clip_rect()), COLOURS.sounds.gamma_multiply(0.62));
    let mut mesh = Mesh::default();
    for step in 0..(shown.width() / 2.0).max(0.0) as u16 {
        let x = shown.left().round() + 2.0 * f32::from(step);
        let height = (sound.peak(seconds_at(x)..seconds_at(x + 2.0)) * rect.height()).max(1.0);
        let bar = Rect::from_center_size(pos2(x + 0.5, rect.center().y), vec2(1.0, height));
        mesh.add_colored_rect(bar, colour);
    }
    painter.add(mesh);
}
