//! The lines of the curves, and the scale beside them. Each line is what the sampler gives, so it
//! shows all that the game will do.

use egui::{Sense, Ui, UiBuilder, pos2, vec2};
use egui_plot::{GridMark, Line, LineStyle, Plot, PlotBounds};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, LoopMode, Moment};
use haymaker_core::skeleton::{Channel, TrackId};

use super::Canvas;
use super::axis::{TimeAxis, multiples, round_step};
use super::curves::{Graph, share};
use crate::colours::COLOURS;
use crate::window::base::theme;
use crate::window::session::Curve;
use crate::window::widgets::Paint;
use crate::words;

/// Between samples across the screen, in points.
const SAMPLE_SPACING: f32 = 3.0;
/// How far a drawn line may be from its samples, in points.
const LEEWAY: f64 = 0.15;
/// Among more curves than this, only the selected bone's are dashed and dotted.
const MOST_PATTERNS: usize = 18;

/// Every few points across, and on and right beside each key, where a curve may turn or jump.
fn sample_times(canvas: Canvas<'_>, id: TrackId) -> Vec<Time> {
    let axis: TimeAxis = canvas.axis;
    let count = (axis.across.span() / SAMPLE_SPACING) as u16 + 1;
    let mut times: Vec<_> = (0..=count)
        .map(|step| axis.time_at(axis.across.min + f32::from(step) * SAMPLE_SPACING))
        .collect();
    let keys = canvas.open.clip.track(id).range(axis.times(axis.across));
    if keys.clone().nth(usize::from(count)).is_none() {
        times.extend(
            keys.flat_map(|key| {
                let at = key.time().seconds();
                [at.next_down(), at, at.next_up()].map(Time::new)
            })
            .flatten(),
        );
        times.sort_unstable();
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

/// Leaves out the points that a straight line passes within `leeway` of.
fn corners(points: &[[f64; 2]], leeway: f64) -> Vec<[f64; 2]> {
    let mut kept = Vec::from_iter(points.first().copied());
    // The slopes from the last corner that pass near every point since.
    let mut slopes = f64::MIN..=f64::MAX;
    for pair in points.windows(2) {
        let slope = |[x, y]: [f64; 2], by: f64| (pair[1][1] + by - y) / (pair[1][0] - x).max(1e-12);
        if !slopes.contains(&slope(kept[kept.len() - 1], 0.0)) {
            kept.push(pair[0]);
            slopes = f64::MIN..=f64::MAX;
        }
        let [low, high] = [-leeway, leeway].map(|by| slope(kept[kept.len() - 1], by));
        slopes = slopes.start().max(low)..=slopes.end().min(high);
    }
    kept.extend(points.iter().skip(1).next_back());
    kept
}

pub(super) fn plot(ui: &mut Ui, canvas: Canvas<'_>, graph: &Graph) {
    let Canvas { open, axis } = canvas;
    let curves: Vec<_> = graph.curves().collect();
    let (mut lines, is_crowded) = (Vec::new(), curves.len() > MOST_PATTERNS);
    let height = f64::from(graph.rect.height());
    for curves in curves.chunk_by(|a, b| a.track == b.track) {
        let id = curves[0].track;
        let sample = |time| {
            (
                time,
                open.clip.sample_track(
                    id,
                    Moment::at(looped(open.clip, time)),
                    open.preferences.version(),
                ),
            )
        };
        let samples: Vec<_> = sample_times(canvas, id).into_iter().map(sample).collect();
        for &curve in curves {
            let range = graph.range(curve);
            let points: Vec<_> = samples
                .iter()
                .map(|(time, value)| [time.as_f64(), share(&range, value[curve.axis])])
                .collect();
            let is_chosen = id.bone == open.session.bone();
            let strength = if is_chosen { 1.0 } else { 0.55 };
            // A pattern cannot be made out in a line that goes up and down all the time.
            let climb: f64 = points.windows(2).map(|it| (it[1][1] - it[0][1]).abs()).sum();
            let is_tangled = climb * height > 3.0 * f64::from(axis.across.span());
            let style = match id.channel {
                _ if is_tangled || (is_crowded && !is_chosen) => LineStyle::Solid,
                Channel::Rotation => LineStyle::Solid,
                Channel::Position => LineStyle::Dashed { length: 7.0 },
                Channel::Scale | Channel::Visible => LineStyle::Dotted { spacing: 5.0 },
            };
            let colour = COLOURS.axes[curve.axis].gamma_multiply(strength);
            let width = if id.channel == Channel::Rotation { 1.6 } else { 1.2 };
            // The line is broken where the value jumps, as the game passes through nothing between.
            let is_joined = |a: &[f64; 2], b: &[f64; 2]| {
                b[0] - a[0] > 0.01 * axis.seconds_per_point() || (b[1] - a[1]).abs() < 0.01
            };
            for stretch in points.chunk_by(is_joined) {
                lines.push(
                    Line::new("", corners(stretch, LEEWAY / height))
                        .color(colour)
                        .style(style)
                        .width(width)
                        .allow_hover(false),
                );
            }
        }
    }
    let levels = scale(ui, canvas, graph, curves[0]);
    let plot = Plot::new("curves")
        .min_size(vec2(1.0, 1.0))
        .width(graph.rect.width())
        .height(graph.rect.height())
        .show_axes(false)
        .show_background(false)
        .show_grid([false, true])
        .grid_color(COLOURS.line)
        .y_grid_spacer(move |_| {
            levels.iter().map(|&value| GridMark { value, step_size: 1.0 }).collect()
        })
        .show_x(false)
        .show_y(false)
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    let mut inside = ui.new_child(UiBuilder::new().id_salt("plot").max_rect(graph.rect));
    inside.shrink_clip_rect(graph.rect);
    plot.show(&mut inside, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [axis.seconds().start, 0.0],
            [axis.seconds().end, 1.0],
        ));
        lines.into_iter().for_each(|line| plot.line(line));
    });
}

/// Writes the values beside the graph, and returns their heights as shares.
fn scale(ui: &Ui, canvas: Canvas<'_>, graph: &Graph, curve: Curve) -> Vec<f64> {
    if canvas.open.preferences.normalise_curves {
        return vec![0.5];
    }
    let unit = if graph.curves().all(|curve| curve.track.channel == Channel::Rotation) {
        "°"
    } else {
        ""
    };
    let label = |value: f64| {
        let place = pos2(graph.rect.left() - 6.0, graph.y(curve, value as f32));
        if graph.rect.y_range().shrink(6.0).contains(place.y) {
            let text = format!("{}{unit}", words::decimal(value, 4));
            ui.painter().text_right(place, &text, theme::small(), COLOURS.muted);
        }
        graph.share(curve, value as f32)
    };
    multiples(round_step(graph.value_per_point(curve) * 22.0), graph.range(curve))
        .map(label)
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_corners_of_a_line_are_drawn() {
        let peak = Vec::from_iter((0..=10).map(f64::from).map(|x| [x, 5.0 - (x - 5.0).abs()]));
        assert_eq!(super::corners(&peak, 0.1), [[0.0, 0.0], [5.0, 5.0], [10.0, 0.0]]);
        let arc = Vec::from_iter((0..=10).map(f64::from).map(|x| [x, x * x]));
        assert_eq!(super::corners(&arc, 0.1), arc);
    }
}
