//! The dialog that turns dense keys into a few poses.

use std::sync::Arc;

use egui::Ui;
use haymaker_core::bake::Difference;
use haymaker_core::clip::{Clip, ClipId, Mode};
use haymaker_core::edit::{EditError, FoundPoses, Part};
use haymaker_core::{Progress, Time};

use super::comparison::{Compared, Comparison};
use crate::colours::COLOURS;
use crate::window::host::{ClipView, Computed, Dialog, Outbox, PackView, View};
use crate::window::session::{Edit, refuse_linked};
use crate::window::widgets::{Glyph, Notes, Slider, parts};
use crate::words;

const COUNT: Slider<'_> = Slider {
    label: "Poses",
    help: "More poses follow the old motion more closely",
    range: 2.0..=100.0,
    origin: 2.0,
    step: 1.0,
    reading: |count| format!("{count:.0}"),
};

pub(super) struct PosesDialog {
    id: ClipId,
    old: Clip,
    part: Part,
    /// Until the user says, as many as it needs.
    count: Option<usize>,
    found: Computed<Option<usize>, Result<Arc<FoundPoses>, EditError>>,
    comparison: Comparison,
}

impl PosesDialog {
    pub(super) fn new(ClipView { session, clip, .. }: ClipView<'_>) -> Option<Self> {
        let selected =
            Part::selected(clip, session.selection()).filter(|it| it.span[0] < it.span[1]);
        Some(Self {
            id: session.entry()?.id(),
            old: clip.clone(),
            part: selected.unwrap_or_else(|| Part::whole(clip, session.editable_tracks())),
            count: None,
            found: Computed::default(),
            comparison: Comparison::default(),
        })
    }

    /// Where the poses are, on a line as long as what they replace.
    fn marks(&self, ui: &mut Ui, times: &[Time]) {
        let (rect, _) =
            ui.allocate_exact_size(egui::vec2(ui.available_width(), 12.0), egui::Sense::hover());
        let [start, end] = self.part.span.map(Time::seconds);
        ui.painter().hline(rect.x_range(), rect.center().y, (1.0, COLOURS.line));
        for time in times {
            let x = egui::remap_clamp(
                time.seconds(),
                start..=end.max(start + 1e-3),
                rect.x_range().shrink(5.0),
            );
            ui.painter().add(Glyph::plain(Mode::Linear).filled(
                egui::pos2(x, rect.center().y),
                4.5,
                COLOURS.key,
            ));
        }
    }
}

impl Dialog for PosesDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "Find the poses", 500.0);
        ui.note("A few whole poses with handles, on the extremes and the holds, in place of the selected keys or of all. Pins and named poses are always among them");
        let (count, version) = (self.count, view.preferences.version());
        self.found.update(count, out, || {
            let (old, part) = (self.old.clone(), self.part.clone());
            move |progress: &Progress| {
                let found = old.find_poses(&part, count, version, progress).map(Arc::new);
                // One that was given up for another count says nothing.
                (!progress.is_cancelled()).then_some(found)
            }
        });
        let found = self.found.latest().and_then(|it| it.as_ref().ok()).cloned();
        let (new, start) =
            found.as_ref().map_or((&self.old, Time::ZERO), |it| (&it.clip, it.difference.at));
        self.comparison.show(
            ui,
            PackView { view, session },
            Compared { id: self.id, old: &self.old, new, start },
        );

        let times = found.as_ref().map_or(&[][..], |it| &it.times);
        self.marks(ui, times);
        let mut wanted = count.unwrap_or(times.len()) as f32;
        if COUNT.show(ui, &mut wanted).changed() {
            self.count = Some(wanted as usize);
        }
        match (self.found.latest(), &found) {
            (Some(Err(error)), _) => parts::failure(ui, Some(&error.to_string())),
            (_, Some(found)) => {
                let Difference { angle, distance, .. } = found.difference;
                let poses = words::count(times.len(), "pose");
                ui.label(format!("{poses}, off by at most {angle:.1}° and {distance:.2} units"));
                let (after, before) =
                    (words::count(found.clip.key_count(), "key"), self.old.key_count());
                ui.note(format!(
                    "Baked for the game, the clip would have {after} in place of {before}"
                ));
                for &track in &found.left {
                    ui.warning(format!(
                        "{} has expressions, and is left as it is",
                        words::track(track)
                    ));
                }
            }
            _ => _ = ui.label("Looking for the poses…"),
        }
        if parts::buttons(ui, "Use these poses", matches!(self.found.current(), Some(Ok(_))), out)
            && let Some(found) = found
        {
            let id = self.id;
            out.accept(Edit::with_focus("Find the poses", move |edit, _| {
                refuse_linked(edit, id).and_then(|()| edit.set_motion(id, &found.clip))
            }));
        }
    }
}
