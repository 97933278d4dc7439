//! Changes to the pack's files, to be read before they are made.

use std::sync::Arc;

use egui::{Color32, Frame, RichText, ScrollArea, Sense, Ui, vec2};
use haymaker_core::edit::StateId;
use haymaker_core::pack::{FileWrite, Pack, StorageError};

use super::{Dialog, parts};
use crate::window::command::{Command, Outbox};
use crate::window::state::{Layers, Notice, PackEdit};
use crate::window::theme::{self, COLOURS, RADIUS};
use crate::window::widgets::note;
use crate::{diff, words};

const LINE_HEIGHT: f32 = 17.0;
/// Of a longer line, only the part around its first change is shown.
const MAX_LETTERS: usize = 400;

pub(crate) struct Review {
    /// The name of the undo step.
    label: &'static str,
    title: String,
    reasons: Vec<String>,
    lines: Vec<String>,
    writes: Arc<[FileWrite]>,
    state: StateId,
}

impl Review {
    pub(crate) fn new(label: &'static str, title: String, mut reasons: Vec<String>) -> Self {
        let counted = reasons.chunk_by(PartialEq::eq).map(|same| match same {
            [only] => only.clone(),
            _ => format!("{} ({} times)", same[0], same.len()),
        });
        reasons = counted.collect();
        Self {
            label,
            title,
            reasons,
            lines: Vec::new(),
            writes: Arc::default(),
            state: StateId::default(),
        }
    }

    /// Shows how a pack differs from the open one. This is slow, so it is for jobs.
    pub(crate) fn of_pack(self, layers: &Layers, changed: &Pack) -> Command {
        self.of_writes(layers.state, changed.changes_since(layers.pack()))
    }

    pub(super) fn of_writes(
        self,
        state: StateId,
        writes: Result<Vec<FileWrite>, StorageError>,
    ) -> Command {
        match writes {
            Ok(writes) if writes.is_empty() => Notice::done("That would change nothing").into(),
            Ok(writes) => {
                let lines = readable(&diff::unified(&writes));
                Dialog::Review(Self { lines, writes: writes.into(), state, ..self }).into()
            }
            Err(error) => Notice::refusal(error).into(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let screen = ui.ctx().content_rect().size();
        parts::title(ui, &self.title, (screen.x - 120.0).min(860.0));
        ScrollArea::vertical().id_salt("reasons").max_height(screen.y * 0.16).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            self.reasons.iter().take(200).for_each(|reason| drop(ui.label(reason)));
        });
        Frame::new().fill(COLOURS.background).corner_radius(RADIUS).inner_margin(6).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let height = (self.lines.len() as f32 * LINE_HEIGHT + 8.0).min(screen.y * 0.42);
                let area = ScrollArea::both()
                    .auto_shrink(false)
                    .min_scrolled_height(height)
                    .max_height(height);
                area.show_rows(ui, LINE_HEIGHT, self.lines.len(), |ui, shown| {
                    self.lines[shown].iter().for_each(|line| show_line(ui, line));
                });
            },
        );
        let files = words::count(self.writes.len(), "file");
        note(
            ui,
            format!("This changes {files} in one undo step. Nothing is written until you save"),
            COLOURS.muted,
        );
        if parts::buttons(ui, "Apply", true, out) {
            out.push(Command::CloseDialog);
            out.push(PackEdit::Files {
                label: self.label,
                writes: Arc::clone(&self.writes),
                state: self.state,
            });
        }
    }
}

/// A unified diff without what only programs need, and with very long lines cut down.
fn readable(unified: &str) -> Vec<String> {
    let lines: Vec<_> = unified.lines().collect();
    let shared =
        |a: &str, b: &str| a.chars().zip(b.chars()).skip(1).take_while(|(a, b)| a == b).count();
    let mut shown = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        let [before, after] =
            [index.wrapping_sub(1), index + 1].map(|it| lines.get(it).copied().unwrap_or_default());
        if line.starts_with("+++ ") && before.starts_with("--- ") {
            shown.push(match (before.strip_prefix("--- a/"), line.strip_prefix("+++ b/")) {
                (None, Some(new)) => format!("New: {new}"),
                (Some(old), None) => format!("Removed: {old}"),
                (old, _) => format!("In {}", old.unwrap_or_default()),
            });
        } else if let Some(to) = line.strip_prefix("rename to ") {
            shown.push(format!("Moved: {} → {to}", before.trim_start_matches("rename from ")));
        } else if let Some(place) = line.strip_prefix("@@ -") {
            shown.push(format!("@ line {}", place.split([',', ' ']).next().unwrap_or_default()));
        } else if !(["diff --git", "rename from", "\\ "].iter().any(|it| line.starts_with(it))
            || (line.starts_with("--- ") && after.starts_with("+++ ")))
        {
            let twin = if line.starts_with('+') { before } else { after };
            let skipped =
                if line.len() > MAX_LETTERS { shared(line, twin).saturating_sub(40) } else { 0 };
            let (mark, rest) =
                (line.chars().take(1), line.chars().skip(1 + skipped).take(MAX_LETTERS));
            let text: String = mark.chain((skipped > 0).then_some('…')).chain(rest).collect();
            shown.push(text.replace('\t', "  "));
        }
    }
    shown
}

fn show_line(ui: &mut Ui, line: &str) {
    let (colour, ground) = match line.chars().next() {
        Some('+') => (COLOURS.success, COLOURS.success.gamma_multiply(0.12)),
        Some('-') => (COLOURS.error, COLOURS.error.gamma_multiply(0.12)),
        Some('@') => (COLOURS.faint, Color32::TRANSPARENT),
        Some(' ') | None => (COLOURS.muted, Color32::TRANSPARENT),
        Some(_) => (COLOURS.text, COLOURS.control),
    };
    let text = egui::WidgetText::from(RichText::new(line).color(colour));
    let galley =
        text.into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, theme::numbers());
    let size = vec2(ui.available_width().max(galley.size().x + 12.0), LINE_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, line));
    ui.painter().rect_filled(rect, 0, ground);
    ui.painter().galley(rect.min + vec2(6.0, 0.0), galley, colour);
}
