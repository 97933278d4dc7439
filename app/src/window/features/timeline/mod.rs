//! The timeline: a ruler, the Dope Sheet and the curves, on one axis of time.

mod actions;
mod axis;
mod cues;
mod curve_drag;
mod curve_plot;
mod curves;
mod flaw_marks;
mod framing;
mod handles;
mod lanes;
mod layer_bars;
mod legend;
mod marks;
mod pins;
mod prompts;
mod retiming;
mod row_keys;
pub(crate) mod rows;
mod ruler;
mod sheet;
mod sheet_input;
mod stamps;
mod thumbnails;
mod transport;

use std::ops::{Range, RangeInclusive};

use egui::{CursorIcon, Pos2, Rangef, Rect, Sense, Ui, UiBuilder};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, ClipEntry, ClipId, Key, LoopMode, Mode};

use crate::colours::COLOURS;
use crate::window::base::{Action, Panel, TimelineMode};
use crate::window::host::{ClipView, Feature, Host, Outbox, PackView, Request, SoundUse};
use crate::window::session::Edit;
use crate::window::widgets::{KEYS_EXAMINED, eases, menu_items, submenu, toolbar, unticked};
use crate::words;
use actions::timeline_command;
use axis::TimeAxis;

pub(crate) const RULER_HEIGHT: f32 = 24.0;
/// The room left and right of a fitted clip, in points.
const MARGINS: [f32; 2] = [22.0, 46.0];

#[derive(Default)]
pub(crate) struct Timeline {
    clip: Option<ClipId>,
    /// The seconds in sight; `None` keeps the whole clip in sight.
    zoom: Option<Range<f64>>,
    /// A stretch that is to fill the width in the next frame.
    wanted: Option<RangeInclusive<Time>>,
    /// As it was last drawn, with the area that it spans.
    pub(crate) axis: Option<(TimeAxis, Rect)>,
    last_playhead: Time,
    ruler: ruler::Ruler,
    sheet: sheet::DopeSheet,
    pub(crate) curves: curves::Curves,
}

/// What each part of the timeline is drawn against.
#[derive(Clone, Copy)]
pub(crate) struct Canvas<'a> {
    open: ClipView<'a>,
    axis: TimeAxis,
}

impl Timeline {
    /// Zooms to a stretch of time, or to the whole clip.
    pub(crate) fn fit(&mut self, span: Option<RangeInclusive<Time>>) {
        (self.zoom, self.wanted) = (None, span);
        self.curves.fit();
    }

    pub(crate) fn time_under(&self, pointer: Pos2) -> Option<f64> {
        self.axis
            .filter(|(_, area)| area.contains(pointer))
            .map(|(axis, _)| axis.seconds_at(pointer.x))
    }

    fn show_clip(&mut self, ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
        let clip = open.session.entry().map(ClipEntry::id);
        if std::mem::replace(&mut self.clip, clip) != clip {
            self.fit(None);
            self.sheet.restart();
        }
        toolbar(ui, |ui| transport::show(ui, open, out));
        let whole = ui.available_rect_before_wrap();
        let area = whole.with_min_x(whole.left() + (whole.width() * 0.2).clamp(190.0, 250.0));
        if area.width() < 2.0 * (MARGINS[0] + MARGINS[1]) || area.height() < 2.0 * RULER_HEIGHT {
            return;
        }
        let axis = self.navigate(ui, open, area);
        self.axis = Some((axis, area));
        let canvas = Canvas { open, axis };
        let (ruler, body) = whole.split_top_bottom_at_y(whole.top() + RULER_HEIGHT);

        let ground = ui.painter_at(body.with_min_x(area.left()));
        ruler::paint_backdrop(&ground, canvas);
        pins::paint_backdrop(&ground, canvas);
        let mode = if body.height() < sheet::LEAST_HEIGHT {
            TimelineMode::DopeSheet
        } else {
            open.preferences.timeline
        };
        // With no room for both, the curves get all but the Pose row.
        let is_split = mode == TimelineMode::Both && body.height() >= 2.0 * sheet::LEAST_HEIGHT;
        let share = match mode {
            TimelineMode::DopeSheet => 0.0,
            TimelineMode::Curves => 1.0,
            TimelineMode::Both if is_split => open.preferences.curves_share.clamp(0.15, 0.85),
            TimelineMode::Both => 1.0 - rows::ROW_HEIGHT / body.height(),
        };
        let (sheet, curves) = body
            .split_top_bottom_at_y((body.bottom() - body.height() * share).round().max(body.top()));
        if share < 1.0 {
            let is_slim = !is_split && sheet.height() < sheet::LEAST_HEIGHT;
            self.sheet.show(&mut part(ui, "sheet", sheet), canvas, is_slim, out);
        }
        if share > 0.0 {
            self.curves.show(&mut part(ui, "curves", curves), canvas, out);
        }
        if is_split {
            splitter(ui, body, curves.top(), open, out);
        }
        self.ruler.show(&mut part(ui, "ruler", ruler), canvas, out);
        ruler::paint_playhead(&ui.painter_at(area), canvas);
    }

    /// Zooms and pans, and returns the axis for this frame.
    fn navigate(&mut self, ui: &Ui, open: ClipView<'_>, area: Rect) -> TimeAxis {
        let x = area.x_range();
        // A drag lands in the frame of the release.
        let is_dragging =
            ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
        let mut axis = match (self.wanted.take(), &self.zoom, self.axis) {
            (Some(span), ..) => {
                let axis =
                    TimeAxis::fitting(x, span.start().as_f64()..span.end().as_f64(), MARGINS);
                self.zoom = Some(axis.seconds());
                axis
            }
            (None, Some(seconds), _) => TimeAxis::new(x, seconds.clone()),
            // What is being dragged must not have the ground move under it.
            (None, None, Some((last, _))) if is_dragging => TimeAxis::new(x, last.seconds()),
            (None, None, _) => TimeAxis::fitting(x, extent(open.clip), MARGINS),
        };
        let before = axis.seconds();
        let is_over = ui.rect_contains_pointer(area);
        let has_drag = ui.ctx().dragged_id().is_some();
        ui.input(|input| {
            let Some(pointer) = input.pointer.latest_pos() else { return };
            let began_here = has_drag
                && input
                    .pointer
                    .press_origin()
                    .is_some_and(|origin| area.shrink(6.0).contains(origin));
            if is_over {
                axis.zoom(pointer.x, input.zoom_delta());
                axis.pan(input.smooth_scroll_delta().x);
            }
            if began_here && (input.pointer.middle_down() || input.pointer.secondary_down()) {
                axis.pan(input.pointer.delta().x);
            } else if began_here && (pointer.x > x.max || (pointer.x < x.min && before.start > 0.0))
            {
                axis.pan(
                    (x.clamp(pointer.x) - pointer.x).clamp(-80.0, 80.0)
                        * 8.0
                        * input.stable_dt.min(0.05),
                );
            }
        });
        let playhead = open.session.playhead.time();
        let has_moved = std::mem::replace(&mut self.last_playhead, playhead) != playhead;
        if has_moved && !is_dragging && !x.contains(axis.x(playhead)) {
            axis.pan(x.min + MARGINS[0] - axis.x(playhead));
        }
        if axis.seconds() != before {
            self.zoom = Some(axis.seconds());
            ui.ctx().request_repaint();
        }
        axis
    }
}

/// The clip, and any keys that lie outside it.
fn extent(clip: &Clip) -> Range<f64> {
    let ends = clip
        .track_ids()
        .flat_map(|id| [clip.track(id).keys().next(), clip.track(id).keys().next_back()]);
    let times = ends.flatten().map(Key::time).chain([Time::ZERO, clip.end()]);
    let start = times.clone().min().unwrap_or_default().as_f64();
    let end = times.max().unwrap_or_default().as_f64();
    // A loop's curves go on past both ends.
    let beyond = if clip.loop_mode() == LoopMode::Loop { 0.08 * (end - start) } else { 0.0 };
    start - beyond..if end > start { end + beyond } else { start + 1.0 }
}

fn part(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
    part.shrink_clip_rect(rect);
    part
}

fn splitter(ui: &Ui, body: Rect, y: f32, open: ClipView<'_>, out: &mut Outbox) {
    let rect = Rect::from_x_y_ranges(body.x_range(), Rangef::point(y).expand(2.5));
    let response = ui
        .interact(rect, ui.scope_id().with("splitter"), Sense::DRAG)
        .on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
    let stroke = (
        2.0,
        if response.hovered() || response.dragged() { COLOURS.selection } else { COLOURS.line },
    );
    ui.painter().hline(body.x_range(), y, stroke);
    if let Some(pointer) = response.interact_pointer_pos() {
        out.prefer(open.preferences, |preferences| {
            preferences.curves_share =
                ((body.bottom() - pointer.y) / body.height()).clamp(0.15, 0.85)
        });
    }
}

/// The menu for a right click on keys, in the Dope Sheet and on the curves.
fn key_menu(ui: &mut Ui, open: ClipView<'_>, out: &mut Outbox) {
    use Action::{
        Copy, Cut, Delete, InsertEvent, InsertSound, InsertTime, KeyPose, Paste, PasteMirrored,
        Reverse, Stretch,
    };
    const NAME_SELECTED: &str = "Name this pose…";
    ui.spacing_mut().item_spacing.y = 1.0;
    let keys = &open.session.selection().keys;
    if !keys.is_empty() {
        ui.horizontal(|ui| {
            for &mode in Mode::ALL.iter().filter(|_| open.clip.format().has_modes) {
                let is_current = keys
                    .iter()
                    .take(KEYS_EXAMINED)
                    .all(|at| open.clip.mode_at(at.track.bone, at.time) == mode);
                if ui
                    .selectable_label(is_current, words::mode(mode))
                    .on_hover_text(mode.word())
                    .clicked()
                {
                    out.push(Edit::SetMode(mode));
                }
            }
        });
        submenu(ui, "Ease", |ui| eases::ease_menu(ui, open, out));
        submenu(ui, "Handles", |ui| eases::handle_menu(ui, open, out));
        if let Some(time) = open.session.selection().pose_time()
            && ui.add(unticked(NAME_SELECTED)).accessible_name(NAME_SELECTED).clicked()
        {
            out.push(prompts::name_pose(open.clip, time));
        }
        ui.separator();
    }
    menu_items(ui, open.view, out, &[Cut, Copy, Paste, PasteMirrored, Delete, Stretch, Reverse]);
    ui.separator();
    menu_items(ui, open.view, out, &[KeyPose, InsertEvent, InsertSound, InsertTime]);
}

impl Feature for Timeline {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        let mode = &mut host.settings.preferences.timeline;
        match action {
            Action::ShowBoth if *mode != TimelineMode::Both => *mode = TimelineMode::Both,
            Action::SwapTimeline if *mode != TimelineMode::Curves => *mode = TimelineMode::Curves,
            Action::SwapTimeline | Action::ShowBoth => *mode = TimelineMode::DopeSheet,
            Action::Fit => self.fit(None),
            Action::FitSelection => {
                self.fit(host.session.as_ref().and_then(|it| it.selection().span()))
            }
            _ => match ClipView::of(host.view())
                .and_then(|open| timeline_command(action, open, out))
            {
                Some(command) => out.push(command),
                None => return false,
            },
        }
        true
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        let Request::ImportSound(file, SoundUse::Cue(None)) = request else { return false };
        let dropped_at =
            host.context.pointer_hover_pos().and_then(|pointer| self.time_under(pointer));
        let playhead =
            host.session.as_ref().map(|session| session.playhead.time()).unwrap_or_default();
        let time = dropped_at
            .map_or(playhead, |seconds| host.settings.preferences.nearest_frame(seconds.max(0.0)));
        out.push(Request::ImportSound(file.clone(), SoundUse::Cue(Some(time))));
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match (panel, ClipView::of(pack.view)) {
            (Panel::Timeline, Some(open)) => self.show_clip(ui, open, out),
            _ => return false,
        }
        true
    }
}
