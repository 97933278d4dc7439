//! The pointer in the Dope Sheet: selecting, and dragging what is selected.

use egui::{
    CursorIcon, Modifiers, PointerButton, Pos2, Rangef, Rect, Response, StrokeKind, Ui, pos2,
};
use haymaker_core::Time;
use haymaker_core::edit::Selection;

use super::retiming::{self, Grip};
use super::rows::Row;
use super::sheet::Layout;
use super::{Canvas, key_menu, marks};
use crate::colours::COLOURS;
use crate::window::host::Outbox;
use crate::window::session::{Edit, Navigation};
use crate::window::widgets::{self, Glyph};

/// In points.
const KEY_REACH: f32 = 8.0;
const BRACKET_REACH: f32 = 5.0;

#[derive(Default)]
pub(super) struct SheetInput {
    drag: Option<Drag>,
    /// The last key that was clicked, which Shift+click takes a range from.
    anchor: Option<(Row, Time)>,
}

enum Drag {
    Move(Box<Grip>),
    Stretch(Box<Grip>),
    /// The corner is kept as a time and a height in the sheet, since the view may scroll.
    Box {
        seconds: f64,
        depth: f32,
        kept: Selection,
    },
}

/// A key, a column of keys, a token or a sound.
struct Hit {
    row: Row,
    time: Time,
    contents: Selection,
}

impl SheetInput {
    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        layout: &Layout<'_>,
        out: &mut Outbox,
    ) {
        let (modifiers, pressed_at) =
            ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        if let Some(origin) =
            pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary))
        {
            self.drag = Some(self.begin(layout, origin, response.rect.top(), modifiers, out));
        }
        self.drag.take_if(|_| !widgets::is_dragging(response));
        match (&self.drag, response.interact_pointer_pos()) {
            (Some(drag), Some(pointer)) => drag.update(ui, response.rect, layout, pointer, out),
            (None, Some(pointer)) if response.double_clicked() && modifiers.is_none() => {
                double_click(layout, pointer, out)
            }
            (None, Some(pointer)) if response.clicked() => {
                self.click(layout, pointer, modifiers, out)
            }
            (None, Some(pointer)) if response.secondary_clicked() => {
                right_click(layout, pointer, out)
            }
            _ => hover(ui, response, layout, out),
        }
        response.context_menu(|ui| key_menu(ui, layout.canvas.open, out));
    }

    fn begin(
        &mut self,
        layout: &Layout<'_>,
        origin: Pos2,
        top: f32,
        modifiers: Modifiers,
        out: &mut Outbox,
    ) -> Drag {
        let canvas = layout.canvas;
        let mut selection = layout.canvas.open.session.selection().clone();
        if let Some(time) = bracket_at(layout, origin) {
            return Drag::Stretch(Box::new(Grip::new(canvas, selection, time, origin.x)));
        }
        let Some(hit) = hit(layout, origin) else {
            let kept =
                if modifiers.shift || modifiers.command { selection } else { Selection::default() };
            return Drag::Box {
                seconds: canvas.axis.seconds_at(origin.x),
                depth: origin.y - top,
                kept,
            };
        };
        if !selection.contains(&hit.contents) {
            self.anchor = Some((hit.row, hit.time));
            selection = hit.contents;
            select(hit.row, selection.clone(), out);
        }
        Drag::Move(Box::new(Grip::new(canvas, selection, hit.time, origin.x)))
    }

    fn click(
        &mut self,
        layout: &Layout<'_>,
        pointer: Pos2,
        modifiers: Modifiers,
        out: &mut Outbox,
    ) {
        let mut selection = layout.canvas.open.session.selection().clone();
        let Some(hit) = hit(layout, pointer) else {
            if modifiers.is_none() {
                let row = layout.row_at(pointer.y).map_or(Row::Pose, |(row, _)| row);
                select(row, Selection::default(), out);
            }
            return;
        };
        let anchor = self.anchor.and_then(|(row, time)| {
            Some((layout.rows.iter().find(|(other, _)| *other == row)?.1, time))
        });
        match anchor.filter(|_| modifiers.shift) {
            Some((span, time)) => {
                let heights = Rangef::new(span.center(), pointer.y).as_positive();
                selection.add(contents(layout, heights, time.min(hit.time), time.max(hit.time)));
            }
            None if modifiers.command && selection.contains(&hit.contents) => {
                selection.remove(&hit.contents)
            }
            None if modifiers.command || modifiers.shift => selection.add(hit.contents),
            None => selection = hit.contents,
        }
        self.anchor = Some((hit.row, hit.time));
        select(hit.row, selection, out);
    }
}

impl Drag {
    fn update(&self, ui: &Ui, sheet: Rect, layout: &Layout<'_>, pointer: Pos2, out: &mut Outbox) {
        let (canvas, modifiers) = (layout.canvas, ui.input(|input| input.modifiers));
        match self {
            Self::Move(grip) => {
                out.hint = Some("Alt to copy · Ctrl to ignore snapping · Esc to cancel");
                let retime = grip.shift(canvas, pointer.x, modifiers);
                grip.tell(ui, canvas, pointer, &retime);
                out.preview(if modifiers.alt {
                    Edit::Retime { label: "Copy keys", retime: retime.copying() }
                } else {
                    Edit::Retime { label: "Move keys", retime }
                });
            }
            Self::Stretch(grip) => {
                out.hint = Some(
                    "Shift to stretch about the playhead · Ctrl to ignore snapping · Esc to cancel",
                );
                let retime = grip.stretch(canvas, pointer.x, modifiers);
                grip.tell(ui, canvas, pointer, &retime);
                out.preview(Edit::Retime { label: "Stretch", retime });
            }
            Self::Box { seconds, depth, kept } => {
                out.hint = Some("Shift or Ctrl adds to the selection · Esc to cancel");
                let corner = pos2(canvas.axis.x_of_seconds(*seconds), sheet.top() + depth);
                let rect = Rect::from_two_pos(corner, pointer);
                paint_box(&ui.painter_at(sheet), rect);
                let (first, last) = canvas.axis.times(rect.x_range().expand(3.0)).into_inner();
                let mut selection = contents(layout, rect.y_range(), first, last);
                selection.add(kept.clone());
                out.push(Navigation::PreviewSelection(selection));
            }
        }
    }
}

pub(super) fn paint_box(painter: &egui::Painter, rect: Rect) {
    let stroke = (1.0, COLOURS.selection.gamma_multiply(0.7));
    painter.rect(rect, 2, COLOURS.selection.gamma_multiply(0.1), stroke, StrokeKind::Inside);
}

/// What the rows in some range of height hold between two times.
fn contents(layout: &Layout<'_>, heights: Rangef, first: Time, last: Time) -> Selection {
    let touched: Vec<_> = layout
        .rows
        .iter()
        .filter(|(_, span)| span.shrink(4.0).intersects(heights))
        .map(|(row, _)| *row)
        .collect();
    let mut selection = Selection::default();
    for row in touched {
        selection.add(row.contents(layout.canvas.open, &(first..=last)));
    }
    selection
}

fn hit(layout: &Layout<'_>, pointer: Pos2) -> Option<Hit> {
    let Canvas { open, axis } = layout.canvas;
    let (row, span) = layout.row_at(pointer.y)?;
    if let Row::Lane(lane) = row {
        let marker = layout.bars(lane).hit(span.min, pointer)?;
        let mut contents = Selection::default();
        contents.markers.insert((lane, marker.clone()));
        return Some(Hit { row, time: marker.time, contents });
    }
    let nearest = |reach, hides_added| {
        marks::nearest(open.clip, &row.tracks(open), &axis, pointer.x, reach, hides_added)
    };
    // Among a crowd of added keys, it is the author's that is meant.
    let pictured = layout.thumbnails.iter().find(|(_, rect)| rect.contains(pointer));
    let time = pictured
        .map(|(time, _)| *time)
        .or_else(|| nearest(0.7 * KEY_REACH, true))
        .or_else(|| nearest(KEY_REACH, open.preferences.hide_added_keys))?;
    Some(Hit { row, time, contents: row.contents(open, &(time..=time)) })
        .filter(|hit| !hit.contents.is_empty())
}

fn bracket_at(layout: &Layout<'_>, pointer: Pos2) -> Option<Time> {
    let is_near = |place: Pos2| {
        (place.x - pointer.x).abs() <= BRACKET_REACH && (place.y - pointer.y).abs() <= 10.0
    };
    layout.brackets().into_iter().find(|(_, place, _)| is_near(*place)).map(|(time, ..)| time)
}

fn select(row: Row, selection: Selection, out: &mut Outbox) {
    out.extend(row.bone().map(Navigation::SelectBone));
    out.push(Navigation::Select(selection));
}

fn time_at(canvas: Canvas<'_>, x: f32) -> Time {
    let playhead = Some(canvas.open.session.playhead.time());
    retiming::time_at(canvas, x, playhead, Modifiers::NONE)
}

/// On a key it brings the playhead there. Anywhere else it adds something.
fn double_click(layout: &Layout<'_>, pointer: Pos2, out: &mut Outbox) {
    match (hit(layout, pointer), layout.row_at(pointer.y)) {
        (Some(hit), _) if !matches!(hit.row, Row::Lane(_)) => {
            out.push(Navigation::Seek(hit.time));
            select(hit.row, hit.contents, out);
        }
        (_, Some((row, _))) => {
            out.extend(row.add_at(layout.canvas.open, time_at(layout.canvas, pointer.x)))
        }
        (_, None) => {}
    }
}

/// The menu is about what was clicked: the key, or else that moment.
fn right_click(layout: &Layout<'_>, pointer: Pos2, out: &mut Outbox) {
    match hit(layout, pointer) {
        Some(hit) if layout.canvas.open.session.selection().contains(&hit.contents) => {}
        Some(hit) => select(hit.row, hit.contents, out),
        None => out.push(Navigation::Seek(time_at(layout.canvas, pointer.x))),
    }
}

fn hover(ui: &Ui, response: &Response, layout: &Layout<'_>, out: &mut Outbox) {
    let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) else { return };
    let open = layout.canvas.open;
    if bracket_at(layout, pointer).is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        let text = "Drag to stretch the selection about its other end · Shift to stretch about the playhead";
        out.hint = Some(text);
        return;
    }
    let Some(hit) = hit(layout, pointer) else {
        let text = "Double-click to add · Drag to select a box · Ctrl+wheel to zoom · Shift+wheel or middle drag to pan";
        out.hint = Some(text);
        return;
    };
    let text = "Drag to move · Alt+drag to copy · Ctrl+click to add · Shift+click for a range · Right-click for more";
    out.hint = Some(text);
    response.clone().on_hover_ui_at_pointer(|ui| {
        let what = match (hit.row, hit.contents.markers.first()) {
            (Row::Lane(_), Some((_, marker))) => marker.text.clone(),
            (Row::Pose, _) if let Some(name) = open.clip.pose_name(hit.time) => name.to_owned(),
            (row, _) => Glyph::of(open.clip, &row.tracks(open), hit.time).describe(),
        };
        let remark = if hit.time > open.clip.end() { ", past the clip's end" } else { "" };
        ui.add(egui::Label::new(format!("{} s · {what}{remark}", hit.time)).extend());
    });
}
