//! The ruler: scrubbing, the clip's end, and the playback range.

use egui::{
    Align2, CursorIcon, Painter, PointerButton, Pos2, Rangef, Rect, Sense, Shape, Ui, pos2, vec2,
};
use haymaker_core::Time;
use haymaker_core::edit::Selection;

use super::axis::{multiples, round_step};
use super::flaw_marks::FlawMarks;
use super::framing::Framing;
use super::pins::Pins;
use super::retiming::{Grip, time_at};
use super::{Canvas, RULER_HEIGHT};
use crate::colours::COLOURS;
use crate::window::base::{Action, RulerUnit, theme};
use crate::window::host::{Outbox, Request};
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{self, Paint, menu_items, select};
use crate::words;

const UNITS: [(RulerUnit, &str); 3] = [
    (RulerUnit::ClipSeconds, "Clip seconds"),
    (RulerUnit::Frames, "Frames"),
    (RulerUnit::RealSeconds, "Real seconds"),
];

#[derive(Default)]
pub(super) struct Ruler {
    drag: Option<Drag>,
    framing: Framing,
    flaws: FlawMarks,
    pins: Pins,
}

enum Drag {
    Scrub,
    End(Box<Grip>),
    /// The end of the range that stays.
    Range(Time),
}

/// The number that the ruler shows for a clip time.
pub(super) fn reading(canvas: Canvas<'_>, seconds: f64) -> f64 {
    match canvas.open.preferences.ruler {
        RulerUnit::ClipSeconds => seconds,
        RulerUnit::Frames => seconds * canvas.open.preferences.frame_rate(),
        RulerUnit::RealSeconds => {
            canvas.open.session.timing(canvas.open.clip).real_seconds(seconds)
        }
    }
}

/// Where each tick is, with its label if it has one.
fn ticks(canvas: Canvas<'_>) -> Vec<(f32, Option<String>)> {
    let Canvas { open, axis } = canvas;
    let timing = open.session.timing(open.clip);
    let shown = reading(canvas, axis.seconds().start)..reading(canvas, axis.seconds().end);
    let least = if open.preferences.ruler == RulerUnit::Frames { 1.0 } else { 1e-5 };
    let per_point = (shown.end - shown.start) / f64::from(axis.across.span());
    let [major, minor] = [72.0, 9.0].map(|points| round_step((per_point * points).max(least)));
    let minor = if (major / minor).fract().abs() < 1e-6 { minor } else { major / 5.0 };
    let tick = |value: f64| {
        let seconds = match open.preferences.ruler {
            RulerUnit::ClipSeconds => value,
            RulerUnit::Frames => value / open.preferences.frame_rate(),
            RulerUnit::RealSeconds => timing.clip_seconds(value),
        };
        let is_major = (value / major - (value / major).round()).abs() < 1e-3;
        (axis.x_of_seconds(seconds), is_major.then(|| words::decimal(value, 5)))
    };
    multiples(minor, shown.start.max(0.0)..shown.end).map(tick).collect()
}

/// The ground of the Dope Sheet and the curves: grid lines, and shade outside the clip.
pub(super) fn paint_backdrop(painter: &Painter, canvas: Canvas<'_>) {
    let (rect, axis) = (painter.clip_rect(), canvas.axis);
    painter.rect_filled(rect, 0, COLOURS.background);
    let inside = Rangef::new(axis.x(Time::ZERO), axis.x(canvas.open.clip.end()));
    painter.rect_filled(Rect::from_x_y_ranges(inside, rect.y_range()), 0, COLOURS.canvas);
    for (x, _) in ticks(canvas).into_iter().filter(|(_, label)| label.is_some()) {
        painter.vline(x, rect.y_range(), (1.0, COLOURS.faint_line));
    }
    painter.vline(inside.max, rect.y_range(), (1.0, COLOURS.faint));
}

pub(super) fn paint_playhead(painter: &Painter, canvas: Canvas<'_>) {
    let (rect, time) = (painter.clip_rect(), canvas.open.session.playhead.time());
    let x = canvas.axis.x(time);
    painter.vline(x, rect.top() + 17.0..=rect.bottom(), (1.5, COLOURS.selection));
}

/// A time, in the ruler's unit. Returns its place.
pub(super) fn paint_flag(painter: &Painter, canvas: Canvas<'_>, centre: Pos2, time: Time) -> Rect {
    let decimals = if canvas.open.preferences.ruler == RulerUnit::Frames { 0 } else { 2 };
    let text = format!("{:.decimals$}", reading(canvas, time.as_f64()));
    let text = painter.layout_no_wrap(text, theme::bold(11.5), COLOURS.on_selection);
    let flag = Rect::from_center_size(centre, vec2(text.size().x + 12.0, 16.0));
    painter.rect_filled(flag, 3, COLOURS.selection);
    painter.line_at(flag.center(), Align2::CENTER_CENTER, text, COLOURS.on_selection);
    flag
}

impl Ruler {
    pub(super) fn show(&mut self, ui: &mut Ui, canvas: Canvas<'_>, out: &mut Outbox) {
        let (corner, rect) = ui.max_rect().split_left_right_at_x(canvas.axis.across.min);
        unit_picker(ui, corner, canvas, out);
        let response = widgets::area(ui, rect, "Ruler", Sense::CLICK | Sense::DRAG);
        paint(&ui.painter_at(rect), canvas);
        if canvas.open.clip.format().is_first_person {
            self.framing.show(ui, rect, canvas, out);
        }
        self.flaws.show(ui, rect, canvas, out);
        self.pins.show(ui, rect, canvas, out);

        if let Some(pointer) = response.hover_pos() {
            let grip = grip_at(canvas, rect, pointer);
            out.hint = Some(match grip {
                Some(Drag::End(_)) => "Drag to change the clip's length · Ctrl to ignore snapping",
                Some(_) => "Drag to change the playback range",
                None => {
                    "Drag to scrub · Double-click to pin · Ctrl to ignore snapping · Shift+drag for a playback range · Shift+click selects a pose · Ctrl+wheel to zoom"
                }
            });
            if grip.is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            }
        }
        self.drag(ui, &response, canvas, out);
        if response.double_clicked() {
            out.push(Action::Pin);
        }
        response.context_menu(|ui| {
            use Action::{ClearRange, EndAtPlayhead, Fit, InsertTime, RangeEnd, RangeStart};
            menu_items(
                ui,
                canvas.open.view,
                out,
                &[Action::Pin, Action::RemovePins, Action::HitStop],
            );
            ui.separator();
            let actions = [RangeStart, RangeEnd, ClearRange, EndAtPlayhead, InsertTime, Fit];
            menu_items(ui, canvas.open.view, out, &actions);
        });
    }

    fn drag(&mut self, ui: &Ui, response: &egui::Response, canvas: Canvas<'_>, out: &mut Outbox) {
        let open = canvas.open;
        let (modifiers, is_pressed) =
            ui.input(|input| (input.modifiers, input.pointer.primary_pressed()));
        let is_held =
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let is_ending = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held || is_ending) else {
            self.drag = None;
            return;
        };
        let time = time_at(canvas, pointer.x, None, modifiers);
        if is_pressed {
            let plain = if modifiers.shift { Drag::Range(time) } else { Drag::Scrub };
            self.drag = Some(grip_at(canvas, response.rect, pointer).unwrap_or(plain));
        }
        match &self.drag {
            Some(Drag::Range(_)) if response.clicked() && modifiers.shift => {
                out.push(Navigation::Select(open.session.pose_column(
                    open.clip,
                    open.preferences,
                    time,
                )));
            }
            Some(Drag::End(grip)) if widgets::is_dragging(response) => {
                out.preview(Edit::SetLength(
                    grip.landing(canvas, pointer.x, modifiers).max(Time::ZERO),
                ));
            }
            Some(Drag::Range(other)) if widgets::is_dragging(response) => {
                out.push(Navigation::SetRange(Some(time.min(*other)..=time.max(*other))))
            }
            _ if time == open.session.playhead.time() && !open.session.playhead.is_playing() => {}
            Some(drag) if matches!(drag, Drag::Scrub) || response.clicked() => {
                out.push(Navigation::Seek(time));
                out.push(Request::Scrub);
            }
            _ => {}
        }
        self.drag.take_if(|_| is_ending);
    }
}

/// The ends of the clip and of the range are held in the lower half, as the playhead has the upper.
fn grip_at(canvas: Canvas<'_>, ruler: Rect, pointer: Pos2) -> Option<Drag> {
    let Canvas { open, axis } = canvas;
    let is_near = |time, reach: Rangef| {
        pointer.y >= ruler.center().y && reach.contains(pointer.x - axis.x(time))
    };
    let length = open.clip.length();
    if is_near(length, Rangef::new(-2.0, 12.0)) {
        return Some(Drag::End(Box::new(Grip::new(
            canvas,
            Selection::default(),
            length,
            pointer.x,
        ))));
    }
    let (start, end) = open.session.playhead.range.clone()?.into_inner();
    [(start, end), (end, start)]
        .into_iter()
        .find(|(held, _)| is_near(*held, Rangef::new(-5.0, 5.0)))
        .map(|(_, other)| Drag::Range(other))
}

fn paint(painter: &Painter, canvas: Canvas<'_>) {
    let (rect, Canvas { open, axis }) = (painter.clip_rect(), canvas);
    painter.rect_filled(rect, 0, COLOURS.panel);
    if let Some(range) = &open.session.playhead.range {
        let band =
            Rect::from_x_y_ranges(axis.x(*range.start())..=axis.x(*range.end()), rect.y_range());
        painter.rect_filled(band, 0, COLOURS.axes[2].gamma_multiply(0.2));
        for x in [band.left(), band.right()] {
            painter.vline(x, rect.center().y..=rect.bottom(), (3.0, COLOURS.axes[2]));
        }
    }
    let ticks = ticks(canvas);
    for (x, label) in &ticks {
        let height = if label.is_some() { 13.0 } else { 4.0 };
        painter.vline(*x, rect.bottom() - height..=rect.bottom(), (1.0, COLOURS.faint));
    }
    // The flag lies under the marks, and a number that it would cut is left out.
    let now = open.session.playhead.time();
    let flag = paint_flag(painter, canvas, pos2(axis.x(now), rect.top() + 9.0), now);
    for (x, label) in ticks.into_iter().filter_map(|(x, label)| Some((x + 4.0, label?))) {
        let label = painter.layout_no_wrap(label, theme::small(), COLOURS.muted);
        if !flag.x_range().intersects(Rangef::new(x - 2.0, x + label.size().x + 2.0)) {
            painter.line_left(pos2(x, rect.top() + 10.0), label, COLOURS.muted);
        }
    }
    painter.hline(rect.x_range(), rect.bottom() - 0.5, (1.0, COLOURS.line));
    let end = pos2(axis.x(open.clip.length()), rect.bottom());
    let corners = vec![end - vec2(0.0, 10.0), end + vec2(10.0, 0.0), end];
    painter.add(Shape::convex_polygon(corners, COLOURS.key, egui::Stroke::NONE));
}

fn unit_picker(ui: &mut Ui, corner: Rect, canvas: Canvas<'_>, out: &mut Outbox) {
    let preferences = canvas.open.preferences;
    let rect =
        Rect::from_min_size(corner.min + vec2(4.0, 0.0), vec2(corner.width() - 8.0, RULER_HEIGHT));
    ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = COLOURS.panel;
        let help = "What the ruler counts. Real seconds follow the clip's speed in the game";
        if let Some(unit) = select(ui, ("Ruler unit", help), None, &preferences.ruler, &UNITS) {
            out.prefer(preferences, |preferences| preferences.ruler = unit);
        }
    });
}
