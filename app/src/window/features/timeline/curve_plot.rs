//! The lines of the curves, and the scale beside them. Each line is what the sampler gives, so it
//! shows all that the game will do.

use egui::{Pos2, Rangef, Shape, Ui, pos2};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, LoopMode, Moment};
use haymaker_core::skeleton::{Channel, TrackId};

use super::Canvas;
use super::axis::{multiples, round_step};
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
const MOST_PATTERNS: usize = 18;

/// Every few points across, on each key, and right beside those where a curve may jump.
fn sample_times(Canvas { open, axis }: Canvas<'_>, id: TrackId, spacing: f32) -> Vec<Time> {
    let count = (axis.across.span() / spacing) as u16 + 1;
    let mut times: Vec<_> =
        (0..=count).map(|step| axis.time_at(axis.across.min + f32::from(step) * spacing)).collect();
    let track = open.clip.track(id);
    let keys = track.range(axis.times(axis.across));
    if keys.clone().nth((axis.across.span() / SAMPLE_SPACING) as usize).is_none() {
        for key in keys {
            let (time, at) = (key.time(), key.time().seconds());
            let wraps = id.channel == Channel::Rotation && !open.clip.reads_sides(id, time);
            times.push(time);
            if wraps || key.is_split() || track.has_shapes() || !open.clip.format().is_baked {
                times.extend([at.next_down(), at.next_up()].into_iter().filter_map(Time::new));
            }
        }
        times.sort();
    }
    times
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

pub(super) fn plot(ui: &Ui, canvas: Canvas<'_>, graph: &Graph) {
    let (Canvas { open, axis }, painter) = (canvas, ui.painter_at(graph.rect));
    let curves: Vec<_> = graph.curves().collect();
    let crowding = (curves.len() as f32 / MOST_PATTERNS as f32).max(1.0);
    scale(ui, canvas, graph, curves[0]);
    for curves in curves.chunk_by(|a, b| a.track == b.track) {
        let (id, version) = (curves[0].track, open.preferences.version());
        let is_chosen = id.bone == open.session.bone();
        let spacing = SAMPLE_SPACING * if is_chosen { 1.0 } else { crowding * crowding };
        let value = |time| open.clip.sample_track(id, Moment::at(looped(open.clip, time)), version);
        let times = sample_times(canvas, id, spacing).into_iter();
        let samples: Vec<_> = times.map(|time| (axis.x(time), value(time))).collect();
        for &curve in curves {
            let y = graph.heights(curve);
            let points: Vec<_> =
                samples.iter().map(|(x, it)| pos2(*x, y(it[curve.axis]))).collect();
            // A pattern cannot be made out in a line that goes up and down all the time.
            let climb: f32 = points.windows(2).map(|it| (it[1].y - it[0].y).abs()).sum();
            let is_solid = climb > 3.0 * axis.across.span() || (crowding > 1.0 && !is_chosen);
            let colour =
                COLOURS.axes[curve.axis].gamma_multiply(if is_chosen { 1.0 } else { 0.55 });
            // The line is broken where the value jumps, as the game passes through nothing between.
            for stretch in points.chunk_by(|a, b| b.x - a.x > 0.01 || (b.y - a.y).abs() < 1.5) {
                let line = corners(stretch);
                match id.channel {
                    Channel::Rotation => _ = painter.line(line, (1.6, colour)),
                    _ if is_solid => _ = painter.line(line, (1.2, colour)),
                    Channel::Position => {
                        painter.extend(Shape::dashed_line(&line, (1.2, colour), 7.0, 4.3))
                    }
                    _ => painter.extend(Shape::dotted_line(&line, colour, 5.0, 1.2)),
                }
            }
        }
    }
}

/// The lines across the graph, and their values beside it.
fn scale(ui: &Ui, canvas: Canvas<'_>, graph: &Graph, curve: Curve) {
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
