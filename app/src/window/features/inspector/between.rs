//! The slider that poses between two poses.

use std::ops::RangeInclusive;

use egui::{Rect, RichText, Sense, Ui, pos2, vec2};
use glam::Vec3;
use haymaker_core::Time;
use haymaker_core::clip::Mode;
use haymaker_core::skeleton::{Bone, Channel, TrackId};

use crate::colours::COLOURS;
use crate::window::base::theme::CONTROL_HEIGHT;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::PoseChange;
use crate::window::widgets::{self, Glyph};

/// It goes a little past both, for anticipation and overshoot.
const RANGE: RangeInclusive<f32> = -0.25..=1.25;
const HELP: &str = "From the pose before the playhead (0%) to the pose after it (100%). It moves the bones that have \
                    selected keys, or else all";

#[derive(Default)]
struct Ways {
    poses: [Time; 2],
    /// For each channel that moves, its value in the earlier pose and its change up to the later.
    channels: Vec<(TrackId, [Vec3; 2])>,
}

#[derive(Default)]
pub(super) struct Between {
    /// As they were when the slider was taken hold of, since posing changes the selection.
    held: Option<Ways>,
}

/// Of at most so many channels.
fn ways(open: ClipView<'_>, time: Time, most: usize) -> Ways {
    let (clip, selection) = (open.clip, open.session.selection());
    let is_selected = |bone: Bone| {
        bone.tracks()
            .any(|it| selection.times_in(it, Time::EARLIEST..=Time::LATEST).next().is_some())
    };
    let mut tracks = open.session.editable_tracks();
    tracks.retain(|it| {
        it.channel != Channel::Visible && (selection.keys.is_empty() || is_selected(it.bone))
    });
    let [Some(from), Some(to)] = clip.poses_around(tracks.iter().copied(), time) else {
        return Ways::default();
    };
    let ways = tracks
        .into_iter()
        .map(|track| (track, clip.way_between(track, [from, to], open.preferences.version())));
    let moving = ways.filter(|(track, [_, change])| {
        *change != Vec3::ZERO || clip.track(*track).get(time).is_some()
    });
    Ways { poses: [from, to], channels: moving.take(most).collect() }
}

/// How far along the pose at a time is.
fn share_now(open: ClipView<'_>, ways: &Ways, time: Time) -> f32 {
    let (mut along, mut whole) = (0.0, 0.0);
    for &(track, [start, change]) in &ways.channels {
        // About as plain to see: a degree, a fifth of a unit, a fiftieth of scale.
        let weight = [1.0_f32, 5.0, 50.0][track.channel as usize].powi(2);
        let now = open.session.unkeyed.get(&track).copied();
        let now =
            now.unwrap_or_else(|| open.clip.sample_source(track, time, open.preferences.version()));
        along += weight * (now - start).dot(change);
        whole += weight * change.length_squared();
    }
    if whole > 0.0 { along / whole } else { 0.5 }
}

impl Between {
    pub(super) fn show(&mut self, ui: &mut Ui, open: ClipView<'_>, time: Time, out: &mut Outbox) {
        // A few channels tell where the pose is. All are needed only once the pointer is pressed.
        let most = if ui.input(|input| input.pointer.any_pressed()) { usize::MAX } else { 3 };
        let ways = self.held.take().unwrap_or_else(|| ways(open, time, most));
        let mut share = share_now(open, &ways, time);
        let size = vec2(widgets::width_beside(ui, 44.0), CONTROL_HEIGHT);
        let sense =
            if ways.channels.is_empty() { Sense::hover() } else { Sense::CLICK | Sense::DRAG };
        let (rect, response) = ui.allocate_exact_size(size, sense);
        widgets::name(&response, "In-between");
        let across = rect.x_range().shrink(5.0);
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| widgets::is_dragging(&response) || response.clicked())
        {
            share = (egui::remap_clamp(pointer.x, across, RANGE) * 100.0).round() / 100.0;
            let value = |&(track, [start, change]): &(TrackId, [Vec3; 2])| {
                (
                    track,
                    start
                        + share * change
                        + open.clip.offset_by_layers(track, time, open.preferences.version()),
                )
            };
            let mut change =
                PoseChange::new("In-between", time, ways.channels.iter().map(value).collect());
            change.pins = ways.poses.into();
            out.preview(change.into());
        }

        let (painter, y) = (ui.painter(), rect.center().y);
        let x = |share: f32| egui::remap_clamp(share, RANGE, across);
        painter.hline(across, y, (2.0, COLOURS.control));
        painter.hline(x(0.0)..=x(1.0), y, (4.0, COLOURS.control_chosen));
        for end in [0.0, 1.0] {
            painter.add(Glyph::plain(Mode::Linear).filled(pos2(x(end), y), 4.0, COLOURS.muted));
        }
        if !ways.channels.is_empty() {
            painter.rect_filled(
                Rect::from_center_size(pos2(x(share), y), vec2(7.0, 16.0)),
                2,
                COLOURS.text,
            );
            let text = RichText::new(format!("{:.0}%", (share * 100.0).round() + 0.0)).monospace();
            ui.label(text.color(COLOURS.muted));
        }
        self.held = response.is_pointer_button_down_on().then_some(ways);
        response.on_hover_text(HELP);
    }
}
