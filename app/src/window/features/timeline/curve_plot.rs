//! The lines of the curves, and the scale beside them. Each line is what the sampler gives, so it
//! shows all that the game will do.

use egui::{Pos2, Rangef, Rect, Shape, Ui, pos2};
use haymaker_core::clip::{Clip, LoopMode, Moment};
use haymaker_core::skeleton::{Bone, Channel, TrackId};
use haymaker_core::{Time, Version};

use super::Canvas;
use super::axis::{TimeAxis, multiples, round_step};
use super::curves::Graph;
use crate::colours::COLOURS;
use crate::window::base::theme;
use crate::window::session::Curve;
use crate::window::widgets::Paint;
use crate::words;

/// Between samples across the screen, in points. With many channels it is more.
const SAMPLE_SPACING: f32 = 3.0;
/// How far a drawn line may be from its samples, in points.
const LEEWAY: f32 = 0.15;
/// Among more curves than this, only the selected bone's are dashed and dotted.
pub(super) const MOST_PATTERNS: usize = 18;

/// All that the lines depend on, beside the clip.
#[derive(Clone, PartialEq)]
pub(super) struct Plot {
    pub(super) axis: TimeAxis,
    pub(super) rect: Rect,
    pub(super) curves: Vec<Curve>,
    /// The selected one.
    pub(super) bone: Bone,
    pub(super) version: Version,
    pub(super) is_normalised: bool,
    /// A zoom and a shift, in points, on top of the fit.
    pub(super) zoom: (f32, f32),
    /// What takes the place of the fit during a drag.
    pub(super) kept: Option<Graph>,
    pub(super) pixels_per_point: f32,
}

/// Whether a channel has more keys in sight than can be told apart.
fn is_dense(clip: &Clip, axis: TimeAxis, id: TrackId) -> bool {
    let mut keys = clip.track(id).range(axis.times(axis.across));
    keys.nth((axis.across.span() / SAMPLE_SPACING) as usize).is_some()
}

/// On each key, and right beside those where a curve may jump.
fn key_times(clip: &Clip, axis: TimeAxis, id: TrackId) -> impl Iterator<Item = Time> {
    let track = clip.track(id);
    track.range(axis.times(axis.across)).flat_map(move |key| {
        let jumps = key.is_split() || track.has_shapes() || !clip.format().is_baked;
        let at = key.time().seconds();
        // A step is baked as a steep way that ends on its key.
        let step = clip.played(id).before(key.time()).map_or(at, |it| it.time().seconds());
        [at, at.next_down(), at.next_up(), step]
            .into_iter()
            .take(if jumps { 4 } else { 1 })
            .filter_map(Time::new)
    })
}

/// Outside a loop, the time that the game is at in the pass before or after.
fn looped(clip: &Clip, time: Time) -> Time {
    let is_outside =
        clip.loop_mode() == LoopMode::Loop && !(Time::ZERO..=clip.length()).contains(&time);
    Time::new(time.seconds().rem_euclid(clip.length().seconds()))
        .filter(|_| is_outside)
        .unwrap_or(time)
}

/// Leaves out the points that a straight line passes close to.
fn corners(points: &[Pos2]) -> Vec<Pos2> {
    let mut kept = Vec::from_iter(points.first().copied());
    // The slopes from the last corner that pass near every point since.
    let mut slopes = Rangef::EVERYTHING;
    for pair in points.windows(2) {
        let slope =
            |from: Pos2, by: f32| (pair[1].y + by - from.y) / (pair[1].x - from.x).max(1e-6);
        if !slopes.contains(slope(kept[kept.len() - 1], 0.0)) {
            kept.push(pair[0]);
            slopes = Rangef::EVERYTHING;
        }
        let [low, high] = [-LEEWAY, LEEWAY].map(|by| slope(kept[kept.len() - 1], by));
        slopes = slopes.intersection(Rangef::new(low, high));
    }
    kept.extend(points.iter().skip(1).next_back());
    kept
}

impl Plot {
    pub(super) fn lines(&self, clip: &Clip, graph: &Graph) -> Vec<Shape> {
        let (axis, mut shapes) = (self.axis, Vec::new());
        let curves: Vec<_> = graph.curves().collect();
        let crowding = (curves.len() as f32 / MOST_PATTERNS as f32).max(1.0);

        for curves in curves.chunk_by(|a, b| a.track == b.track) {
            let (id, version) = (curves[0].track, self.version);
            let is_chosen = id.bone == self.bone;
            let is_dense = is_dense(clip, axis, id);
            let spacing = SAMPLE_SPACING
                * if is_chosen { 1.0 + f32::from(is_dense) } else { crowding * crowding };
            let across = (0..(axis.across.span() / spacing) as u16 + 2)
                .map(|step| f32::from(step) * spacing);
            let mut times: Vec<_> = across.map(|x| axis.time_at(axis.across.min + x)).collect();
            times.extend(key_times(clip, axis, id).take_while(|_| !is_dense));
            times.sort();
            let ways = clip.short_ways(id, clip.played(id), version);
            let value = |time| {
                let time = looped(clip, time);
                clip.sample_track(id, Moment::at(time), version) + ways.at(time)
            };
            let samples: Vec<_> =
                times.into_iter().map(|time| (axis.x(time), value(time))).collect();
            for &curve in curves {
                let y = graph.heights(curve);
                let points: Vec<_> =
                    samples.iter().map(|(x, it)| pos2(*x, y(it[curve.axis]))).collect();
                // A pattern cannot be made out in a line that goes up and down all the time.
                let climb: f32 = points.windows(2).map(|it| (it[1].y - it[0].y).abs()).sum();
                let is_solid = climb > 3.0 * axis.across.span() || (crowding > 1.0 && !is_chosen);
                let colour =
                    COLOURS.axes[curve.axis].gamma_multiply(if is_chosen { 1.0 } else { 0.55 });
                if is_dense && climb > axis.across.span() {
                    // The samples hit its swings by chance, so all that they show is how far it goes.
                    let bands = points.windows(9).step_by(8).map(Rect::from_points);
                    shapes.extend(
                        bands.map(|it| Shape::rect_filled(it, 0, colour.gamma_multiply(0.2))),
                    );
                    continue;
                }
                // The line is broken where the value jumps, as the game passes through nothing between.
                for stretch in points.chunk_by(|a, b| b.x - a.x > 0.01 || (b.y - a.y).abs() < 1.5) {
                    let line = corners(stretch);
                    match id.channel {
                        Channel::Rotation => shapes.push(Shape::line(line, (1.6, colour))),
                        _ if is_solid => shapes.push(Shape::line(line, (1.2, colour))),
                        Channel::Position => {
                            shapes.extend(Shape::dashed_line(&line, (1.2, colour), 7.0, 4.3))
                        }
                        _ => shapes.extend(Shape::dotted_line(&line, colour, 5.0, 1.2)),
                    }
                }
            }
        }
        shapes
    }
}

/// The lines across the graph, and their values beside it.
pub(super) fn scale(ui: &Ui, canvas: Canvas<'_>, graph: &Graph) {
    let Some(curve) = graph.curves().next() else { return };
    let rule = |y| ui.painter_at(graph.rect).hline(graph.rect.x_range(), y, (1.0, COLOURS.line));
    if canvas.open.preferences.normalise_curves {
        rule(graph.rect.center().y);
        return;
    }
    let unit =
        if graph.curves().all(|it| it.track.channel == Channel::Rotation) { "°" } else { "" };
    for value in multiples(round_step(graph.value_per_point(curve) * 22.0), graph.range(curve)) {
        let place = pos2(graph.rect.left() - 6.0, graph.y(curve, value as f32));
        rule(place.y);
        if graph.rect.y_range().shrink(6.0).contains(place.y) {
            let text = format!("{}{unit}", words::decimal(value, 4));
            ui.painter().text_right(place, &text, theme::small(), COLOURS.muted);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    #[test]
    fn only_the_corners_of_a_line_are_drawn() {
        let peak = Vec::from_iter((0..=10_u8).map(f32::from).map(|x| pos2(x, (x - 5.0).abs())));
        assert_eq!(super::corners(&peak), [pos2(0.0, 5.0), pos2(5.0, 0.0), pos2(10.0, 5.0)]);
        let arc = Vec::from_iter((0..=10_u8).map(f32::from).map(|x| pos2(x, x * x)));
        assert_eq!(super::corners(&arc), arc);
    }
}
