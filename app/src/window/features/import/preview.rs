//! The pictures of the import dialog: one clip in both conventions, or over the motion that it replaces.

use std::sync::Arc;

use egui::{Sense, Ui, vec2};
use haymaker_core::Progress;
use haymaker_core::bake::Layout;
use haymaker_core::clip::Clip;
use haymaker_core::import::{Import, ImportOptions, Replaced};
use haymaker_core::pack::Pack;
use haymaker_core::playback::{RETURN_SECONDS, Take};

use crate::colours::COLOURS;
use crate::operations::import::{import_into, import_onto};
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{Computed, Outbox, PackView, View};
use crate::window::widgets::{self, Notes, Paint, looping_shot, select, with_a_sword};
use crate::words;

const WIDTH: f32 = 304.0;
const GHOST_OPACITY: f32 = 0.4;
pub(super) const LAYOUTS: [(Layout, &str, &str); 2] = [
    (
        Layout::V2,
        "V2",
        "The numbers are added to the rest pose, as Blockbench shows them on Punchy's newer rig",
    ),
    (
        Layout::Legacy,
        "Legacy",
        "The numbers are in the bone's own axes, as in packs made before V2",
    ),
];

#[derive(Default)]
pub(super) struct Preview {
    /// The animation that is shown, once the user has said.
    chosen: Option<String>,
    as_new: Computed<ImportOptions, Result<[Clip; 2], String>>,
    onto: Computed<ImportOptions, Result<(Pack, Replaced), String>>,
}

impl Preview {
    fn choose(&mut self, ui: &mut Ui, names: &[&str]) -> Option<String> {
        let current = self
            .chosen
            .as_deref()
            .filter(|it| names.contains(it))
            .or(names.first().copied())?
            .to_owned();
        if names.len() > 1 {
            let options = Vec::from_iter(names.iter().map(|&it| (it, it)));
            let list = |ui: &mut Ui| {
                select(
                    ui,
                    ("Clip to show", "Only the picture changes"),
                    Some(228.0),
                    &current.as_str(),
                    &options,
                )
                .map(str::to_owned)
            };
            self.chosen = widgets::row(ui, "Showing", list).or(self.chosen.take());
        }
        Some(current)
    }

    /// Returns the layout whose picture was clicked.
    pub(super) fn as_new(
        &mut self,
        ui: &mut Ui,
        view: View<'_>,
        (import, options): (&Arc<Import>, &ImportOptions),
        chosen: Option<Layout>,
        out: &mut Outbox,
    ) -> Option<Layout> {
        let only = self.choose(ui, &Vec::from_iter(import.names()));
        let options = ImportOptions { only, layout: Layout::V2, ..options.clone() };
        self.as_new.update(options.clone(), out, || {
            let (import, version) = (Arc::clone(import), view.preferences.version());
            move |progress: &Progress| {
                let [first, second] = LAYOUTS.map(|(layout, ..)| {
                    let options = ImportOptions { layout, ..options.clone() };
                    let (pack, _) = import_into(
                        Pack::new("preview"),
                        (&import, &Vec::new()),
                        &options,
                        version,
                        progress,
                    )
                    .map_err(|it| it.to_string())?;
                    pack.entries().find_map(|(_, it)| it.clip().cloned()).ok_or_else(String::new)
                });
                (!progress.is_cancelled()).then(|| first.and_then(|first| Ok([first, second?])))
            }
        });
        let (clips, mut clicked) = (self.as_new.latest(), None);
        ui.horizontal(|ui| {
            for (nth, (layout, label, help)) in
                LAYOUTS.into_iter().enumerate().take(if import.is_model() { 1 } else { 2 })
            {
                let (rect, response) = widgets::clickable(
                    ui,
                    vec2(WIDTH, WIDTH * 9.0 / 16.0),
                    &format!("The motion as {label}"),
                );
                ui.painter().rect_filled(rect, RADIUS, COLOURS.shade);
                if let Some(Ok(clips)) = clips {
                    let shot = looping_shot(
                        &clips[nth],
                        &with_a_sword(Some(&clips[nth]), view),
                        ui.input(|it| it.time),
                        view,
                    );
                    view.pictures.paint(ui, rect, ("import", nth), shot, 4);
                    ui.ctx().request_repaint();
                }
                if import.is_model() {
                    return;
                }
                ui.painter().text_left(
                    rect.left_top() + vec2(8.0, 14.0),
                    label,
                    theme::bold(13.0),
                    COLOURS.shade,
                );
                if chosen == Some(layout) {
                    ui.painter().rect_stroke(
                        rect,
                        RADIUS,
                        (2.0, COLOURS.selection),
                        egui::StrokeKind::Inside,
                    );
                }
                clicked = response.on_hover_text(help).clicked().then_some(layout).or(clicked);
            }
        });
        clips
            .and_then(|it| it.as_ref().err())
            .inspect(|cause| ui.note_in(COLOURS.error, words::prose(cause)));
        clicked
    }

    pub(super) fn onto(
        &mut self,
        ui: &mut Ui,
        pack: PackView<'_>,
        (import, options): (&Arc<Import>, &ImportOptions),
        out: &mut Outbox,
    ) {
        let PackView { view, session } = pack;
        self.onto.update(options.clone(), out, || {
            let (old, import, options, version) = (
                session.pack().clone(),
                Arc::clone(import),
                options.clone(),
                view.preferences.version(),
            );
            move |progress: &Progress| {
                let result = import_onto((old, None), &import, &options, version, progress)
                    .map_err(|it| it.to_string());
                (!progress.is_cancelled()).then_some(result)
            }
        });
        let (new, replaced) = match self.onto.latest().cloned() {
            Some(Ok(result)) => result,
            Some(Err(cause)) => return ui.note_in(COLOURS.error, words::prose(cause)),
            None => return ui.note("Comparing…"),
        };
        let name = self.choose(
            ui,
            &Vec::from_iter(replaced.changed.iter().chain(&replaced.same).map(String::as_str)),
        );
        ui.horizontal_top(|ui| {
            let clip = |pack: &'_ Pack| pack.find(name.as_deref()?)?.1.clip().cloned();
            if let Some((old, new)) = clip(session.pack()).zip(clip(&new)) {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(WIDTH, WIDTH * 9.0 / 16.0), Sense::hover());
                widgets::name(&response, &format!("{} with its ghost", old.name()));
                let (staging, now) =
                    (pack.stage(&old, session.packs.stack.cast_for(&old)), ui.input(|it| it.time));
                // The ghost starts over when the new motion does.
                let round = Take::new(&new, &staging)
                    .timing()
                    .real_seconds(new.end().max(old.end()).as_f64());
                let seconds = now % (round + RETURN_SECONDS);
                let mut shot = looping_shot(&new, &staging, seconds, view);
                shot.add_ghost(
                    looping_shot(&old, &staging, seconds, view),
                    COLOURS.events,
                    GHOST_OPACITY,
                );
                view.pictures.paint(ui, rect, ("import", 0), shot, 4);
                ui.ctx().request_repaint();
            }
            ui.vertical(|ui| {
                ui.label(format!(
                    "{} will change, of {}",
                    words::count(replaced.changed.len(), "clip"),
                    replaced.changed.len() + replaced.same.len()
                ));
                ui.note_in(COLOURS.events, "The purple ghost is the old motion");
                egui::ScrollArea::vertical().id_salt("notes").max_height(124.0).show(ui, |ui| {
                    replaced.notes.iter().for_each(|note| ui.warning(words::prose(note)));
                });
            });
        });
    }
}
