//! The keys of the Dope Sheet's rows, as meshes that are made again only when they change.

use std::collections::HashMap;
use std::sync::Arc;

use egui::emath::GuiRounding as _;
use egui::{Mesh, Painter, Rect, Shape, Ui, pos2, vec2};
use haymaker_core::clip::Clip;
use haymaker_core::edit::Selection;
use haymaker_core::playback::Take;
use haymaker_core::skeleton::TrackId;
use haymaker_core::{Progress, Time};

use super::axis::TimeAxis;
use super::rows::Row;
use super::stamps::{Look, Stamps, mesh_of};
use super::{Canvas, marks};
use crate::colours::COLOURS;
use crate::window::host::{Computed, MotionKey, Outbox};
use crate::window::widgets::Glyph;

const KEY_RADIUS: f32 = 5.2;

#[derive(Default)]
pub(super) struct RowKeys(Computed<(MotionKey, u32, Rows), HashMap<Row, Mesh>>);

/// All that they depend on, beside the clip.
#[derive(Clone, PartialEq)]
struct Rows {
    /// Each with its channels, and whether it is locked.
    rows: Vec<(Row, Vec<TrackId>, bool)>,
    selection: SameSelection,
    axis: TimeAxis,
    hides_added: bool,
    pixels_per_point: f32,
}

/// Comparing the keys of two selections would cost as much as drawing them.
#[derive(Clone)]
struct SameSelection(Arc<Selection>);

impl PartialEq for SameSelection {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl RowKeys {
    pub(super) fn update(
        &mut self,
        ui: &Ui,
        Canvas { open, axis }: Canvas<'_>,
        in_sight: impl Iterator<Item = Row>,
        out: &mut Outbox,
    ) {
        let is_locked =
            |row: Row| row.bone().is_some_and(|bone| !open.session.flags.is_editable(bone));
        let rows = Rows {
            rows: in_sight.map(|row| (row, row.tracks(open), is_locked(row))).collect(),
            selection: SameSelection(open.session.shared_selection()),
            axis,
            hides_added: open.preferences.hide_added_keys,
            pixels_per_point: ui.pixels_per_point(),
        };
        let key = (open.motion_key(), open.session.playhead.cycle(), rows.clone());
        self.0.update_for(open.clip, key, out, || {
            let (clip, staging) = (open.clip.clone(), Arc::clone(open.session.staging()));
            move |_: &Progress| {
                let take = Take::new(&clip, &staging);
                Some(rows.rows.iter().map(|row| (row.0, rows.mesh(&clip, &take, row))).collect())
            }
        });
    }

    /// `y` is the height of the keys' middles.
    pub(super) fn paint(&self, painter: &Painter, row: Row, y: f32) {
        if let Some(mut mesh) = self.0.latest().and_then(|meshes| meshes.get(&row)).cloned() {
            mesh.translate(vec2(0.0, y.round_to_pixels(painter.pixels_per_point())));
            painter.add(mesh);
        }
    }
}

impl Rows {
    fn mesh(
        &self,
        clip: &Clip,
        take: &Take<'_>,
        (row, tracks, is_locked): &(Row, Vec<TrackId>, bool),
    ) -> Mesh {
        let (axis, selection) = (&self.axis, &*self.selection.0);
        let radius = if *row == Row::Pose { KEY_RADIUS + 0.8 } else { KEY_RADIUS };
        // The author's keys go on top, so that a crowd of added ones never swallows them.
        let own = marks::in_sight(clip, tracks, axis, selection, true);
        let mut added = if self.hides_added {
            Vec::new()
        } else {
            marks::with_added(clip, tracks, axis, selection)
        };
        added.retain(|mark| {
            (mark.is_band() || Glyph::of(clip, tracks, *mark.times.start()).is_added)
                && !own.contains(mark)
        });
        let (mut shapes, mut stamps) = (Vec::new(), Stamps::new(self.pixels_per_point));
        for (mark, weight) in
            added.iter().map(|it| (it, 0.45)).chain(own.iter().map(|it| (it, 1.0)))
        {
            let (first, last) = mark.times.clone().into_inner();
            let is_unseen =
                row.bone().is_some_and(|bone| !take.shows(bone, first) && !take.shows(bone, last));
            let colour = match (mark.is_selected, *is_locked || is_unseen) {
                (true, _) => COLOURS.selection,
                (false, true) => COLOURS.faint,
                (false, false) => COLOURS.key,
            };
            let centre = pos2(axis.x(first), 0.0);
            if mark.is_band() {
                let height = weight * if mark.is_selected { 5.0 } else { 3.5 };
                let band =
                    Rect::from_two_pos(centre, pos2(axis.x(last), 0.0)).expand2(vec2(2.5, height));
                shapes.push(Shape::rect_filled(band, 3, colour.gamma_multiply(0.75)));
            } else {
                let is_hollow = first > clip.end() || first < Time::ZERO;
                let radius = if mark.is_selected { radius + 1.0 } else { radius };
                stamps.add(
                    Look { glyph: Glyph::of(clip, tracks, first), radius, colour, is_hollow },
                    centre,
                );
            }
        }
        shapes.push(stamps.into_shape());
        mesh_of(shapes, self.pixels_per_point)
    }
}
