//! The sliders. Each is previewed while it is held, applied when it is let go, and then springs back.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::Ui;
use haymaker_core::Time;
use haymaker_core::clip::{Clip, ClipId};
use haymaker_core::edit::{EditError, Part, Reshape, Selection};
use haymaker_core::playback::Timing;

use crate::window::base::Action;
use crate::window::host::{ClipView, Outbox};
use crate::window::session::{Edit, Navigation, refuse_linked};
use crate::window::widgets::{Notes, Slider};
use crate::words;

struct Row {
    slider: Slider<'static>,
    /// From its value, and the clip seconds in a real second.
    reshape: fn(f32, f32) -> Reshape,
}

const fn share(
    label: &'static str,
    range: RangeInclusive<f32>,
    help: &'static str,
) -> Slider<'static> {
    Slider { label, help, range, origin: 0.0, step: 0.01, reading: words::percent }
}

pub(super) fn seconds(seconds: f32) -> String {
    format!("{seconds:.2} s")
}

fn pace(lean: f32) -> String {
    let word = if lean < 0.0 {
        "snap "
    } else if lean > 0.0 {
        "ease "
    } else {
        ""
    };
    format!("{word}{}", words::percent(lean.abs()))
}

const ROWS: [Row; 7] = [
    Row {
        slider: Slider {
            origin: 1.0,
            ..share(
                "Exaggerate",
                0.0..=2.0,
                "Takes each pose further from the straight way between the ends, or nearer to it",
            )
        },
        reshape: |factor, _| Reshape::Exaggerate(factor),
    },
    Row {
        slider: Slider {
            reading: seconds,
            ..share(
                "Smooth",
                0.0..=0.4,
                "Evens out what comes and goes within this many real seconds",
            )
        },
        reshape: |seconds, rate| Reshape::Smooth(seconds * rate),
    },
    Row {
        slider: Slider {
            reading: pace,
            ..share(
                "Start",
                -1.0..=1.0,
                "One ease across all the keys up to the first pin or the end: left to snap away, right to start gently",
            )
        },
        reshape: |lean, _| Reshape::Ease([lean, 0.0]),
    },
    Row {
        slider: Slider {
            reading: pace,
            ..share(
                "End",
                -1.0..=1.0,
                "One ease across all the keys from the last pin or the start: left to arrive fast, right to settle gently",
            )
        },
        reshape: |lean, _| Reshape::Ease([0.0, lean]),
    },
    Row {
        slider: share(
            "To a neighbour",
            -1.0..=1.0,
            "Blends to the key before the selection (left), or the one after it (right)",
        ),
        reshape: |share, _| Reshape::ToNeighbour(share),
    },
    Row {
        slider: share("To rest", 0.0..=1.0, "Blends to the pose that has no keys"),
        reshape: |share, _| Reshape::ToRest(share),
    },
    Row {
        slider: Slider {
            reading: seconds,
            ..share(
                "Overlap",
                0.0..=0.15,
                "The item and the other arm follow this many real seconds later",
            )
        },
        reshape: |seconds, rate| Reshape::Overlap(seconds * rate),
    },
];

#[derive(Default)]
pub(super) struct Sliders {
    /// The last preview with its value, so that a slider that is held still costs nothing.
    held: Option<(f32, Edit)>,
}

impl Sliders {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        open: ClipView<'_>,
        others: &BTreeSet<ClipId>,
        out: &mut Outbox,
    ) {
        let mut held = self.held.take();
        let is_of_arms = open.clip.format().is_first_person;
        for row in ROWS
            .iter()
            .filter(|it| is_of_arms || !matches!((it.reshape)(0.0, 1.0), Reshape::Overlap(_)))
        {
            let mut value = row.slider.origin;
            let response = row.slider.show(ui, &mut value);
            out.hint_over(
                &response,
                "Drag to see the change, with the old motion as a ghost · Let go to apply it",
            );
            if !response.changed() {
                continue;
            }
            if response.drag_started() {
                show_the_change(open, out);
            }
            out.hint = Some("Let go to apply · Esc to cancel");
            // The other clips are not seen, so they wait for the end of the drag.
            let is_last = !response.dragged() && !others.is_empty();
            let preview = match held.take() {
                Some((last, edit)) if last == value && !is_last => edit,
                _ => edit(open, (row, value), others, is_last),
            };
            out.preview(preview.clone());
            self.held = Some((value, preview));
        }
        ui.note("Each is applied when you let go, as one undo step");
    }
}

/// Nothing would be seen with the playhead at an end of what changes, or outside it.
fn show_the_change(ClipView { session, clip, .. }: ClipView<'_>, out: &mut Outbox) {
    let (start, end) =
        session.selection().key_span().unwrap_or(Time::ZERO..=clip.length()).into_inner();
    match session.playhead.time() {
        now if session.playhead.is_playing() || (start < now && now < end) => {}
        _ if start == end => out.push(Navigation::Seek(start)),
        _ => out.push(Action::Play),
    }
}

fn edit(
    open: ClipView<'_>,
    (row, value): (&Row, f32),
    others: &BTreeSet<ClipId>,
    is_last: bool,
) -> Edit {
    let (session, reshape, is_whole) = (open.session, row.reshape, !others.is_empty());
    let (cast, tracks) = (session.cast().clone(), session.editable_tracks());
    let others = Vec::from_iter(others.iter().copied().filter(|_| is_last));
    let is_slow = is_last || matches!(reshape(value, 1.0), Reshape::Overlap(_));
    let at_its_speed = move |clip: &Clip, part: &Part| {
        reshape(
            value,
            Timing::of(clip, Some(&cast.action), cast.speed_setting).rate_at(part.span[0]) as f32,
        )
    };
    let edit = Edit::with_focus(row.slider.label, move |edit, focus| {
        let id = focus.clip.ok_or(EditError::NoClip)?;
        refuse_linked(edit, id)?;
        let clip = edit.clip(id)?;
        let selected = Part::selected(clip, &focus.selection).filter(|_| !is_whole);
        let mut part =
            selected.clone().unwrap_or_else(|| Part::whole(clip, tracks.iter().copied()));
        let reshape = at_its_speed(clip, &part);
        // An item that has no keys of its own can follow later too.
        if matches!(reshape, Reshape::Overlap(_)) {
            part.tracks = Part::whole(clip, tracks.iter().copied()).tracks;
        }
        edit.reshape(id, &part, reshape)?;
        if let Some(part) =
            selected.filter(|_| matches!(reshape, Reshape::Ease(_) | Reshape::Overlap(_)))
        {
            focus.selection =
                Arc::new(Selection::within(edit.clip(id)?, part.tracks.clone(), [], &part.times()));
        }
        others.iter().try_for_each(|&id| {
            let clip = edit.clip(id)?;
            let (name, part) = (clip.name().to_owned(), Part::whole(clip, clip.track_ids()));
            let reshaped = edit.reshape(id, &part, at_its_speed(clip, &part));
            reshaped.map_err(|error| EditError::InClip(name, Box::new(error)))
        })
    });
    if is_slow { edit.into_job() } else { edit }.with_ghost()
}
