//! Convert Keys: which clips, what it does to each, and the old motion as a ghost.

use std::collections::BTreeSet;

use egui::{ProgressBar, Ui, vec2};
use haymaker_core::bake::{ConvertOptions, Layout, Tolerance};
use haymaker_core::clip::{Clip, ClipEntry, ClipId};
use haymaker_core::playback::DEFAULT_SPEED_SETTING;
use haymaker_core::skeleton::Channel;
use haymaker_core::{Progress, Time};

use super::comparison::{Compared, Comparison};
use super::table::Table;
use crate::colours::COLOURS;
use crate::operations::convert::{Conversions, Converted, convert_all};
use crate::window::base::Notice;
use crate::window::host::{Computed, Dialog, Outbox, PackView, View};
use crate::window::session::{Edit, Scope, Session, Stamp};
use crate::window::widgets::{Field, FieldEvent, Notes, choose, parts, row};
use crate::{timing, words};

const TABLE_WIDTH: f32 = 500.0;
const PICTURE_WIDTH: f32 = 384.0;
const BODY_HEIGHT: f32 = 330.0;

pub(crate) struct ConvertDialog {
    is_one_clip: bool,
    options: ConvertOptions,
    fixes_speed: bool,
    results: Computed<(Stamp, bool, ConvertOptions), Conversions>,
    table: Table,
    comparison: Comparison,
}

impl ConvertDialog {
    pub(crate) fn new(view: View<'_>, session: &Session, is_one_clip: bool) -> Self {
        let mut options = ConvertOptions::default();
        options.version = view.preferences.version();
        options.rig = view.scenery.own_rig(options.version);
        if clips(session, is_one_clip).all(|(_, clip)| Layout::V2.holds(clip)) {
            options.to = Layout::Legacy;
        }
        let (results, table, comparison) = Default::default();
        Self { is_one_clip, options, fixes_speed: false, results, table, comparison }
    }

    fn settings(&mut self, ui: &mut Ui, session: &Session, out: &mut Outbox) {
        ui.columns(2, |columns| {
            let [left, right] = columns else { return };
            row(left, "What", |ui| {
                let options = [
                    (true, "This clip", "The clip that is open"),
                    (false, "Whole pack", "Every clip in the other convention; untick those to leave out"),
                ];
                ui.add_enabled_ui(session.clip().is_some(), |ui| choose(ui, &mut self.is_one_clip, &options, Some(240.0)));
            });
            row(left, "To", |ui| {
                let options = [
                    (Layout::V2, "V2", "The newer convention: numbers are added to the rest pose"),
                    (Layout::Legacy, "Legacy", "Numbers move along the bone's own axes"),
                ];
                choose(ui, &mut self.options.to, &options, Some(240.0));
            });
            row(right, "Tolerance", |ui| {
                let degrees = self.options.tolerance.of(Channel::Rotation);
                let field = Field::new("Tolerance", degrees.to_string(), 90.0)
                    .unit("°")
                    .tooltip("How far a bone may turn from its old pose. A tenth of it in units");
                if let Some(FieldEvent::Entered(it)) = field.show(ui, out, words::parse_tolerance) {
                    self.options.tolerance = it;
                }
                let help = "Add no keys. The pose is kept on the keys, and drifts between them by what the list shows";
                ui.checkbox(&mut self.options.keys_only, "Keys only").on_hover_text(help);
            });
            row(right, "Speed", |ui| {
                let options = [
                    (false, "Keep", "Clips that follow the player's Animation Speed go on following it"),
                    (true, "Fix as it looks now", "They get a fixed 5.5×, which is that setting's default"),
                ];
                choose(ui, &mut self.fixes_speed, &options, Some(240.0));
            });
        });
    }
}

impl Dialog for ConvertDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "Convert keys", TABLE_WIDTH + PICTURE_WIDTH + 16.0);
        self.settings(ui, session, out);
        let (is_one_clip, options) = (self.is_one_clip, self.options);
        let wanted = || clips(session, is_one_clip).filter(|(_, clip)| !options.to.holds(clip));
        self.results.update((session.stamp(Scope::Edits), is_one_clip, options), out, || {
            let clips = wanted().map(|(id, clip)| (id, clip.clone())).collect();
            move |progress: &Progress| {
                let all = convert_all(clips, &options, progress);
                (!progress.is_cancelled()).then_some(all)
            }
        });
        let refused = self.results.current().map_or(&[][..], |it| &it.refused);
        let results = self.results.current().map(|it| &it.converted[..]);
        ui.horizontal_top(|ui| {
            ui.set_height(BODY_HEIGHT);
            match results {
                None => {
                    ui.ctx().request_repaint_after_secs(0.1);
                    let text = format!("Working out {}…", words::count(wanted().count(), "clip"));
                    ui.add(ProgressBar::new(self.results.share_done()).text(text))
                        .accessible_name("Progress");
                }
                Some([]) if !refused.is_empty() => {}
                Some([]) => ui.note("Everything here has that convention already"),
                Some(results) => {
                    column(ui, TABLE_WIDTH + 8.0, |ui| self.table.show(ui, results));
                    let Some(it) = self.table.watched(results) else { return };
                    column(ui, PICTURE_WIDTH, |ui| {
                        let (new, start) = (&it.conversion.clip, it.conversion.difference.at);
                        let compared = Compared { id: it.id, old: &it.old, new, start };
                        self.comparison.show(ui, PackView { view, session }, compared);
                        egui::ScrollArea::vertical()
                            .id_salt("remarks")
                            .show(ui, |ui| remarks(ui, it, options.tolerance));
                    });
                }
            }
        });

        if let [(clip, cause), others @ ..] = refused {
            let name = clip.name();
            let more = match others.len() {
                0 => String::new(),
                count => format!(". Nor can {}", words::count(count, "other clip")),
            };
            ui.warning(format!("{name} cannot be converted: {cause}{more}"));
        }
        let results = results.unwrap_or_default();
        let chosen: Vec<_> = results.iter().filter(|it| self.table.is_ticked(it)).collect();
        let left_out = results.iter().filter(|it| it.has_failed && !self.table.is_ticked(it));
        if let count @ 1.. = left_out.count() {
            let clips = words::count(count, "clip");
            ui.warning(format!(
                "{clips} cannot meet the tolerance, and only what is ticked is converted"
            ));
        }
        if let count @ 1.. = chosen.iter().filter(|it| it.loses_source()).count() {
            let clips = words::count(count, "marked clip");
            ui.warning(format!("Expressions or eases become plain keys in {clips}"));
        }
        let clips = words::count(chosen.len(), "clip");
        if parts::buttons(ui, &format!("Convert {clips}"), !chosen.is_empty(), out) {
            let speed =
                |clip| if self.fixes_speed { speed_from_setting(session, clip) } else { None };
            let new: Vec<_> = chosen
                .iter()
                .map(|it| (it.id, it.conversion.clip.clone(), speed(&it.old)))
                .collect();
            let layout = if options.to == Layout::V2 { "V2" } else { "legacy" };
            out.accept(Notice::done(format!("Converted {clips} to {layout}")));
            let size = new.iter().map(|it| it.1.key_count()).sum();
            out.push(Edit::of_size("Convert keys", size, move |edit| {
                new.iter().try_for_each(|(id, clip, speed)| {
                    edit.set_motion(*id, clip)?;
                    speed.map_or(Ok(()), |speed| edit.set_speed(*id, Some(speed)))
                })
            }));
        }
    }
}

fn column(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let layout = egui::Layout::top_down(egui::Align::Min);
    ui.allocate_ui_with_layout(vec2(width, BODY_HEIGHT), layout, |ui| {
        ui.set_width(width);
        add(ui);
    });
}

fn clips(session: &Session, is_one_clip: bool) -> impl Iterator<Item = (ClipId, &Clip)> {
    let open = session.entry().map(ClipEntry::id);
    let all = session.pack().entries().filter_map(|(_, entry)| Some((entry.id(), entry.clip()?)));
    all.filter(move |(id, _)| !is_one_clip || Some(*id) == open)
}

/// The speed that a clip starts with, if it has that from the player's setting.
fn speed_from_setting(session: &Session, clip: &Clip) -> Option<f32> {
    let bindings = session.pack().bindings(clip.name());
    let rate = |setting| timing::under_rules(clip, &bindings, setting).rate_at(Time::ZERO);
    (rate(DEFAULT_SPEED_SETTING) != rate(1.0)).then_some(DEFAULT_SPEED_SETTING)
}

fn remarks(ui: &mut Ui, it: &Converted, tolerance: Tolerance) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if let Some(blends) = words::blends(it.conversion.blends, tolerance) {
        let text = format!(
            "The game blends the two conventions in different ways: it differs by {blends}"
        );
        ui.note(text);
    }
    let jumps: BTreeSet<_> = it.conversion.difference.jumps.iter().collect();
    if let Some(first) = jumps.first() {
        let count = words::count(jumps.len(), "jump");
        ui.note(format!("{count}, the first at {first} s, will take up to a millisecond"));
    }
    for remark in &it.conversion.remarks {
        let colour = if remark.is_about_versions() { COLOURS.muted } else { COLOURS.warning };
        ui.note_in(colour, words::sentence(remark));
    }
}
