//! Changes to files, as lines to read.

use egui::{Color32, Frame, RichText, ScrollArea, Sense, Ui, vec2};
use haymaker_core::pack::FileWrite;
use similar::{DiffOp, DiffTag, TextDiff};

use crate::colours::COLOURS;
use crate::diff::{self, FileChange};
use crate::window::base::theme::{self, RADIUS};

const LINE_HEIGHT: f32 = 17.0;
/// Of a longer line, only the part from just before its first change is shown.
const MAX_LETTERS: usize = 400;
const LEAD: usize = 40;
const CONTEXT_LINES: usize = 3;

#[derive(Default)]
pub(crate) struct Diff(Vec<String>);

impl Diff {
    /// This is slow for large files, so it is for jobs.
    pub(crate) fn of(writes: &[FileWrite]) -> Self {
        Self(diff::changes(writes).iter().flat_map(lines_of_file).collect())
    }

    pub(crate) fn show(&self, ui: &mut Ui, max_height: f32) {
        let frame = Frame::new().fill(COLOURS.background).corner_radius(RADIUS).inner_margin(6);
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = (self.0.len() as f32 * LINE_HEIGHT + 8.0).min(max_height);
            let area = ScrollArea::both()
                .id_salt("diff")
                .auto_shrink(false)
                .min_scrolled_height(height)
                .max_height(height);
            area.show_rows(ui, LINE_HEIGHT, self.0.len(), |ui, shown| {
                self.0[shown].iter().for_each(|line| show_line(ui, line))
            });
        });
    }
}

fn lines_of_file(change: &FileChange<'_>) -> Vec<String> {
    let (write, diff) = match change {
        FileChange::Moved { from, to } => return vec![format!("Moved: {from} → {to}")],
        FileChange::Binary(path) => return vec![format!("Binary file {path} differs")],
        FileChange::Text(write, diff) => (write, diff),
    };
    let mut lines = vec![match (&write.old, &write.new) {
        (None, _) => format!("New: {}", write.path),
        (_, None) => format!("Removed: {}", write.path),
        _ => format!("In {}", write.path),
    }];
    for hunk in diff.grouped_ops(CONTEXT_LINES) {
        lines.extend(hunk.first().map(|first| format!("@ line {}", first.old_range().start + 1)));
        lines.extend(hunk.iter().flat_map(|operation| lines_of_operation(diff, operation)));
    }
    lines
}

fn lines_of_operation(diff: &TextDiff<'_, '_, str>, operation: &DiffOp) -> Vec<String> {
    let changes: Vec<_> = diff.iter_changes(operation).collect();
    let (tag, old, new) = operation.as_tag_tuple();
    let is_line_for_line = tag == DiffTag::Replace && old.len() == new.len();
    let line = |at: usize| {
        let twin = changes[(at + old.len()) % changes.len()].value();
        let text = cut(changes[at].value(), if is_line_for_line { twin } else { "" });
        format!("{}{text}", changes[at].tag())
    };
    (0..changes.len()).map(line).collect()
}

/// A line without the long start that it shares with the line that it replaces or becomes.
fn cut(line: &str, twin: &str) -> String {
    let shared = line.chars().zip(twin.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if shared > 2 * LEAD { shared - LEAD } else { 0 };
    let rest = line.trim_end_matches(['\r', '\n']).chars().skip(skipped).take(MAX_LETTERS);
    (skipped > 0).then_some('…').into_iter().chain(rest).collect::<String>().replace('\t', "  ")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_far_into_a_long_line_is_in_sight() {
        let start = "x".repeat(5000);
        let [old, new] = ["20", "5.5"].map(|end| Some(format!("{start}{end}").into_bytes().into()));
        let write = FileWrite { path: haymaker_core::pack::PackPath::new("f").unwrap(), old, new };
        let lead = &start[..LEAD];
        assert_eq!(
            Diff::of(&[write]).0,
            ["In f", "@ line 1", &format!("-…{lead}20"), &format!("+…{lead}5.5")]
        );
    }
}
