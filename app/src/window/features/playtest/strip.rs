//! What is playing and why, the jump at each join, and the last ten seconds to scrub.

use egui::{Align2, Color32, Rangef, Rect, Sense, Ui, pos2, vec2};
use haymaker_core::stack::{Cause, Happened, Join};

use super::play::{Play, SECONDS_KEPT};
use crate::colours::COLOURS;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::Outbox;
use crate::window::widgets::{self, Notes, Paint};
use crate::words;

/// A jump of more units or degrees than these is plain to see.
const NOTICEABLE: (f32, f32) = (1.0, 8.0);
const JOINS_SHOWN: usize = 4;

fn colour_of(join: &Join) -> Color32 {
    if join.jump.distance > NOTICEABLE.0 || join.jump.angle > NOTICEABLE.1 {
        COLOURS.warning
    } else {
        COLOURS.text
    }
}

fn describe(Join { from, to, interrupts, was_returning, jump }: &Join) -> String {
    let [distance, angle] = [(jump.distance, 1), (jump.angle, 0)]
        .map(|(it, decimals)| words::decimal(it.into(), decimals));
    let is_smooth = distance == "0" && angle == "0";
    let size =
        if is_smooth { "no jump".to_owned() } else { format!("jumps {distance} units, {angle}°") };
    let state = match (interrupts, was_returning) {
        (true, _) => " (cut short)",
        (_, true) if !is_smooth => " (returning to rest)",
        _ => "",
    };
    format!("{}{state} → {to}: {size}", from.as_deref().unwrap_or("rest"))
}

fn why(Cause { action, field, rule }: &Cause) -> String {
    let source = rule
        .as_ref()
        .map_or("no rule names it, so it plays by its name".to_owned(), |(target, pack)| {
            format!("the rule for {} in {pack}", words::target(target))
        });
    format!("{} · {source}", words::action(action, field.as_deref()))
}

/// The latest ones, in a corner of the picture.
pub(super) fn joins(ui: &Ui, picture: Rect, play: &Play) {
    let latest =
        Vec::from_iter(play.joins().rev().filter(|it| it.0 <= play.now.clock).take(JOINS_SHOWN));
    for (index, (_, join)) in latest.into_iter().rev().enumerate() {
        let text = describe(join);
        let line = widgets::truncated(ui, &text, picture.width() - 28.0, theme::small());
        let rect = ui.painter().tag(
            picture.min + vec2(13.0, 10.0 + 20.0 * index as f32),
            Align2::LEFT_TOP,
            line,
            colour_of(join),
        );
        widgets::name(
            &ui.interact(rect, ui.scope_id().with(("join", index)), Sense::hover()),
            &text,
        );
    }
}

pub(super) fn caption(ui: &mut Ui, play: &Play) {
    let mut past = play.events.iter().rev().filter(|it| it.0 <= play.now.clock).map(|it| &it.1);
    let playing = play.now.player.playing().map(|(clip, time, cause)| {
        format!("{} at {:.2} s · {}", clip.name(), time.seconds(), why(cause))
    });
    let (colour, text) = match (past.find(|it| !matches!(it, Happened::Sound(_))), playing) {
        (_, Some(text)) if play.now.player.is_acting() => (COLOURS.text, text),
        (Some(Happened::BuiltIn(name)), _) => (
            COLOURS.warning,
            format!("The game plays its own {name} here, whose keys Haymaker does not have"),
        ),
        (Some(Happened::Nothing(action)), _) => {
            (COLOURS.warning, format!("No clip plays for: {}", words::action(action, None)))
        }
        (_, Some(text)) => (COLOURS.text, text),
        (_, None) => (
            COLOURS.muted,
            "At rest. Click the picture to attack, or right-click to use the item".to_owned(),
        ),
    };
    ui.line_in(colour, text)
        .on_hover_text("The blends between clips are approximate. Jumps are measured before them");
}

/// Returns the clock that the pointer holds it at.
pub(super) fn timeline(ui: &Ui, rect: Rect, play: &Play, out: &mut Outbox) -> Option<f64> {
    let response = widgets::area(ui, rect, "The last ten seconds", Sense::CLICK | Sense::DRAG);
    out.hint_over(&response, "Drag to go back in the last ten seconds. Play goes on from there, and T opens the clip there");
    let (painter, start) = (ui.painter_at(rect), (play.latest_clock() - SECONDS_KEPT).max(0.0));
    let x = |clock: f64| rect.left() + rect.width() * ((clock - start) / SECONDS_KEPT) as f32;
    painter.rect_filled(rect, RADIUS, COLOURS.canvas);
    let (moments, starts) =
        (Vec::from_iter(&play.moments), Vec::from_iter(play.joins().map(|it| it.0)));
    for run in moments.chunk_by(|a, b| a.clip == b.clip && !starts.contains(&b.clock)) {
        let Some((name, is_action)) = &run[0].clip else { continue };
        let bar = Rect::from_x_y_ranges(
            Rangef::new(x(run[0].clock), x(run[run.len() - 1].clock) + 1.0),
            rect.y_range().shrink(3.0),
        );
        painter.rect_filled(
            bar,
            3,
            if *is_action {
                COLOURS.canvas.lerp_to_gamma(COLOURS.events, 0.4)
            } else {
                COLOURS.control
            },
        );
        if bar.width() > 30.0 {
            painter.line_left(
                bar.left_center() + vec2(6.0, 0.0),
                widgets::shortened(ui, name, bar.width() - 9.0),
                COLOURS.text,
            );
        }
    }
    for (clock, happened) in &play.events {
        match happened {
            Happened::Join(join) => {
                _ = painter.vline(x(*clock), rect.y_range(), (2.0, colour_of(join)))
            }
            Happened::Sound(_) => {
                _ = painter.circle_filled(pos2(x(*clock), rect.bottom() - 4.0), 2.5, COLOURS.sounds)
            }
            _ => {}
        }
    }
    painter.vline(
        x(play.now.clock).min(rect.right() - 1.0),
        rect.y_range(),
        (2.0, COLOURS.selection),
    );
    let pointer = response.interact_pointer_pos()?;
    Some(start + f64::from((pointer.x - rect.left()) / rect.width()) * SECONDS_KEPT)
}
