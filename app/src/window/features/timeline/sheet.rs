//! The Dope Sheet's layout and drawing.

use std::collections::BTreeSet;

use egui::scroll_area::ScrollSource;
use egui::{Painter, Pos2, Rangef, Rect, ScrollArea, Sense, Shape, Ui, UiBuilder, pos2, vec2};
use haymaker_core::Time;
use haymaker_core::clip::Lane;
use haymaker_core::skeleton::Bone;

use super::cues::Cues;
use super::lanes::Bars;
use super::row_keys::RowKeys;
use super::rows::{ROW_HEIGHT, Row};
use super::sheet_input::SheetInput;
use super::thumbnails::{self, Thumbnails};
use super::{Canvas, layer_bars};
use crate::colours::COLOURS;
use crate::window::host::Outbox;
use crate::window::widgets;

/// How far outside the selection its stretch brackets stand.
const BRACKET_OFFSET: f32 = 14.0;

/// With less room than this, the timeline has only the Pose row.
pub(super) const LEAST_HEIGHT: f32 = 80.0;
/// With less than this, the first bone's channels would push its grip out of sight.
const ROOM_FOR_CHANNELS: f32 = 210.0;

#[derive(Default)]
pub(super) struct DopeSheet {
    expanded: BTreeSet<Bone>,
    /// The selected bone, as of the last frame.
    followed: Option<Bone>,
    input: SheetInput,
    thumbnails: Thumbnails,
    cues: Cues,
    keys: RowKeys,
}

/// Where everything is in this frame.
pub(super) struct Layout<'a> {
    pub(super) canvas: Canvas<'a>,
    pub(super) rows: Vec<(Row, Rangef)>,
    lanes: [Bars<'a>; 2],
    pub(super) thumbnails: Vec<(Time, Rect)>,
}

impl DopeSheet {
    /// For another clip: back to the top, with its first bone open and in sight.
    pub(super) fn restart(&mut self) {
        self.followed = None;
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        canvas: Canvas<'_>,
        is_slim: bool,
        out: &mut Outbox,
    ) {
        let bone = canvas.open.session.bone();
        let is_first = self.followed.is_none();
        let has_changed = self.followed.replace(bone) != Some(bone);
        if is_first && ui.available_height() >= ROOM_FOR_CHANNELS {
            self.expanded.insert(bone);
        }
        let least_height = ui.available_height();
        let is_first_person = canvas.open.clip.format().is_first_person;
        let has_pictures = is_first_person && least_height > ROW_HEIGHT + thumbnails::HEIGHT / 2.0;
        if has_pictures {
            self.thumbnails.update(canvas, out);
        }
        let area = ScrollArea::vertical().min_scrolled_height(0.0);
        if is_first { area.vertical_scroll_offset(0.0) } else { area }
            .auto_shrink(false)
            .scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL)
            .show(ui, |ui| {
                let expanded = (!is_slim).then_some(&self.expanded);
                let pictures = has_pictures.then_some(&self.thumbnails);
                let layout = Layout::new(canvas, expanded, pictures, ui.cursor().top());
                let height = layout
                    .rows
                    .last()
                    .map_or(0.0, |(_, span)| span.max - ui.cursor().top())
                    .max(least_height);
                let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
                let (labels, keys) = whole.split_left_right_at_x(canvas.axis.across.min);
                let response =
                    widgets::area(ui, keys, "Dope Sheet keys", Sense::CLICK | Sense::DRAG);

                // With some more on either side, so that they are ready when they are scrolled to.
                let near = layout
                    .rows
                    .iter()
                    .filter(|(_, span)| span.expand(200.0).intersects(ui.clip_rect().y_range()));
                self.keys.update(ui, canvas, near.map(|(row, _)| *row), out);
                for &(row, span) in &layout.rows {
                    let line = Rect::from_x_y_ranges(whole.x_range(), span);
                    if row == Row::Bone(bone)
                        && has_changed
                        && (is_first || !ui.rect_contains_pointer(whole))
                    {
                        let bars = layer_bars::of_bone(canvas, bone).count() as f32
                            * layer_bars::BAR_HEIGHT;
                        ui.scroll_to_rect(line.with_max_y(line.bottom() + bars), None);
                    }
                    if !ui.is_rect_visible(line) {
                        continue;
                    }
                    if row == Row::Bone(bone) {
                        ui.painter().rect_filled(line, 0, COLOURS.selection.gamma_multiply(0.09));
                    }
                    ui.painter().hline(whole.x_range(), span.max - 0.5, (1.0, COLOURS.faint_line));
                    let is_expanded = row.bone().is_some_and(|bone| self.expanded.contains(&bone));
                    let label = line.with_max_x(labels.right());
                    let is_toggled = row.label(ui, label, is_expanded, canvas.open, out);
                    if let Some(bone) =
                        row.bone().filter(|bone| is_toggled && !self.expanded.remove(bone))
                    {
                        self.expanded.insert(bone);
                    }
                    if row == Row::Pose && is_first_person {
                        let mut inside = ui.new_child(UiBuilder::new().id_salt("poses"));
                        inside.shrink_clip_rect(keys);
                        if let Some(pictures) = pictures {
                            pictures.paint(&inside, canvas, span.min);
                        }
                        thumbnails::paint_names(&inside, canvas, span.min);
                    }
                    match row {
                        Row::Lane(lane) => {
                            layout.bars(lane).paint(&ui.painter_at(keys), span.min, canvas)
                        }
                        _ => {
                            self.keys.paint(&ui.painter_at(keys), row, span.min + ROW_HEIGHT / 2.0)
                        }
                    }
                    if row == Row::Lane(Lane::Events) {
                        self.cues.show(ui, line.with_min_x(keys.left()), canvas, out);
                    }
                    if let Row::Bone(bone) = row {
                        layer_bars::show(ui, &ui.painter_at(keys), canvas, (bone, span.max), out);
                    }
                }
                layout.paint_brackets(&ui.painter_at(keys));
                self.input.handle(ui, &response, &layout, out);
            });
    }
}

impl<'a> Layout<'a> {
    /// With no set of expanded bones, it has only the Pose row.
    fn new(
        canvas: Canvas<'a>,
        expanded: Option<&BTreeSet<Bone>>,
        pictures: Option<&Thumbnails>,
        mut top: f32,
    ) -> Self {
        let mut thumbnails = Vec::new();
        let lanes = Lane::BOTH.map(|lane| Bars::of(canvas, lane));
        let place = |row| {
            let start = top;
            top +=
                if let Row::Lane(lane) = row { lanes[lane as usize].height() } else { ROW_HEIGHT };
            if let (Row::Pose, Some(pictures)) = (row, pictures) {
                thumbnails = pictures.places(canvas.axis, start);
                top += thumbnails::HEIGHT;
            }
            let span = Rangef::new(start, top);
            if let Row::Bone(bone) = row {
                top += layer_bars::of_bone(canvas, bone).count() as f32 * layer_bars::BAR_HEIGHT;
            }
            (row, span)
        };
        let rows =
            expanded.map_or_else(|| vec![Row::Pose], |it| Row::all(canvas.open.clip, it).collect());
        let rows = rows.into_iter().map(place).collect();
        Self { canvas, rows, lanes, thumbnails }
    }

    pub(super) fn row_at(&self, y: f32) -> Option<(Row, Rangef)> {
        self.rows.iter().copied().find(|(_, span)| span.contains(y))
    }

    pub(super) fn bars(&self, lane: Lane) -> &Bars<'a> {
        &self.lanes[lane as usize]
    }

    /// The two brackets that stretch the selection: each one's time, place, and the way it faces.
    pub(super) fn brackets(&self) -> Vec<(Time, Pos2, f32)> {
        let span =
            self.canvas.open.session.selection().span().filter(|span| span.start() < span.end());
        let y = self
            .rows
            .iter()
            .find(|(row, _)| *row == Row::Pose)
            .map_or(0.0, |(_, span)| span.min + ROW_HEIGHT / 2.0);
        let ends = span.into_iter().flat_map(|span| [(*span.start(), -1.0), (*span.end(), 1.0)]);
        ends.map(|(time, side)| {
            (time, pos2(self.canvas.axis.x(time) + side * BRACKET_OFFSET, y), side)
        })
        .collect()
    }

    fn paint_brackets(&self, painter: &Painter) {
        for (_, place, side) in self.brackets() {
            let corners = [(-2.5, -7.0), (1.5, -7.0), (1.5, 7.0), (-2.5, 7.0)]
                .map(|(x, y)| place + vec2(x * side, y));
            painter.add(Shape::line(corners.into(), (1.8, COLOURS.selection)));
        }
    }
}
