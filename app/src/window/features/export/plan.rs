//! The list in the Export dialog of what would be added, changed, removed, kept and left out.

use egui::{Color32, Frame, Ui, vec2};
use haymaker_core::Progress;
use haymaker_core::export::{Export, pattern_for};
use haymaker_core::pack::PackPath;

use super::Source;
use crate::colours::COLOURS;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{Computed, Outbox};
use crate::window::session::{ExportOrder, Session};
use crate::window::widgets::{self, Notes, Paint, scrolling};
use crate::words;

const ROW_HEIGHT: f32 = 20.0;
const HEIGHT: f32 = 7.0 * ROW_HEIGHT;

/// The last one that is known stays in sight while the next is worked out.
#[derive(Default)]
pub(super) struct Plan(Computed<ExportOrder, Result<Listing, String>>);

struct Listing {
    summary: String,
    rows: Vec<Row>,
}

struct Row {
    fate: (&'static str, Color32),
    name: String,
    /// For a file that can be ticked to go along, its pattern.
    pattern: Option<String>,
}

impl Listing {
    fn of(export: &Export, order: &ExportOrder) -> Self {
        let [added, changed, removed] = export.changes();
        let row = |fate, path: &PackPath| {
            let pattern = Some(pattern_for(path)).filter(|it| order.include.contains(it));
            Row { fate, name: path.to_string(), pattern }
        };
        let mut rows =
            Vec::from_iter(removed.iter().map(|path| row(("Removed", COLOURS.error), path)));
        let left_out = export.left_out.iter();
        rows.extend(left_out.map(|path| Row {
            pattern: Some(pattern_for(path)),
            ..row(("Left out", COLOURS.warning), path)
        }));
        let stays = export
            .kept
            .iter()
            .map(ToString::to_string)
            .chain(export.kept_clips.iter().map(|it| format!("the clip {it}")));
        rows.extend(stays.map(|name| Row {
            fate: ("Stays", COLOURS.warning),
            name,
            pattern: None,
        }));
        let mut written =
            Vec::from_iter(changed.iter().map(|path| row(("Changed", COLOURS.text), path)));
        written.extend(added.iter().map(|path| row(("Added", COLOURS.success), path)));
        written.sort_by_key(|row| row.pattern.is_none());
        rows.extend(written);
        let others = [
            (export.left_out.len(), "left out"),
            (export.kept.len() + export.kept_clips.len(), "only there"),
        ];
        let others = others
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, fate)| format!(" · {count} {fate}"));
        Self { summary: words::sentence(words::changes(export)) + &String::from_iter(others), rows }
    }
}

impl Plan {
    pub(super) fn follow(&mut self, order: &ExportOrder, session: &Session, out: &mut Outbox) {
        self.0.update(order.clone(), out, || {
            let (source, order) = (Source::of(session), order.clone());
            move |_: &Progress| {
                let planned = source.plan(&order).map(|export| Listing::of(&export, &order));
                Some(planned.map_err(|error| error.to_string()))
            }
        });
    }

    /// Whether the order that it last followed is known to be refused.
    pub(super) fn is_refused(&self) -> bool {
        self.0.current().is_some_and(Result::is_err)
    }

    pub(super) fn show(&self, ui: &mut Ui, include: &mut Vec<String>) {
        let planned = self.0.latest();
        let frame = Frame::new().fill(COLOURS.background).corner_radius(RADIUS).inner_margin(8);
        frame.show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), HEIGHT + ROW_HEIGHT + 4.0));
            let list = scrolling(HEIGHT).id_salt("plan");
            match planned {
                None => ui.note("Working out the changes…"),
                Some(Err(cause)) => {
                    list.show(ui, |ui| ui.note_in(COLOURS.error, words::prose(cause)));
                }
                Some(Ok(Listing { summary, rows })) => {
                    ui.label(summary);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
                    list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
                        rows[shown]
                            .iter()
                            .for_each(|row| drop(ui.horizontal(|ui| row.show(ui, include))));
                    });
                }
            }
        });
    }
}

impl Row {
    fn show(&self, ui: &mut Ui, include: &mut Vec<String>) {
        let (fate, colour) = self.fate;
        let (place, _) = ui.allocate_exact_size(vec2(62.0, ROW_HEIGHT), egui::Sense::hover());
        ui.painter().text_left(place.left_center(), fate, theme::small(), colour);
        if let Some(pattern) = &self.pattern {
            let mut is_included = include.contains(pattern);
            let tick =
                ui.checkbox(&mut is_included, "").accessible_name(format!("Include {}", self.name));
            if tick.on_hover_text("Export this file too. Nothing is known to read it").changed() {
                include.retain(|other| other != pattern);
                include.extend(is_included.then(|| pattern.clone()));
            }
        }
        let label = ui.remark(&self.name);
        widgets::name(&label, &format!("{fate}: {}", self.name));
    }
}
