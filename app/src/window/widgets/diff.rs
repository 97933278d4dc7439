//! Changes to files, as lines to read.

use egui::{Color32, Frame, RichText, ScrollArea, Sense, Ui, vec2};
use haymaker_core::pack::FileWrite;

use crate::diff;
use crate::window::theme::{self, COLOURS, RADIUS};

const LINE_HEIGHT: f32 = 17.0;
/// Of a longer line, only the part from just before its first change is shown.
const MAX_LETTERS: usize = 400;
const LEAD: usize = 40;

#[derive(Default)]
pub(crate) struct Diff(Vec<String>);

impl Diff {
    /// This is slow for large files, so it is for jobs.
    pub(crate) fn of(writes: &[FileWrite]) -> Self {
        Self(readable(&diff::unified(writes)))
    }

    pub(crate) fn show(&self, ui: &mut Ui, max_height: f32) {
        Frame::new().fill(COLOURS.background).corner_radius(RADIUS).inner_margin(6).show(
            ui,
            |ui| {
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
            },
        );
    }
}

/// A unified diff without what only programs need.
fn readable(unified: &str) -> Vec<String> {
    let is_noise = |line: &&str| line.starts_with("diff --git") || line.starts_with("\\ ");
    let lines: Vec<_> = unified.lines().filter(|line| !is_noise(line)).collect();
    let (mut shown, mut rest) = (Vec::new(), &lines[..]);
    while let [line, others @ ..] = rest {
        let next = others.first().copied().unwrap_or_default();
        let title = match (line.strip_prefix("--- "), next.strip_prefix("+++ ")) {
            (Some("/dev/null"), Some(new)) => Some(format!("New: {}", &new[2..])),
            (Some(old), Some("/dev/null")) => Some(format!("Removed: {}", &old[2..])),
            (Some(old), Some(_)) => old.strip_prefix("a/").map(|old| format!("In {old}")),
            _ => line
                .strip_prefix("rename from ")
                .map(|from| format!("Moved: {from} → {}", next.trim_start_matches("rename to "))),
        };
        let run =
            |start: usize, mark| rest[start..].iter().take_while(|it| it.starts_with(mark)).count();
        let taken = if let Some(title) = title {
            shown.push(title);
            2
        } else if let Some(place) = line.strip_prefix("@@ -") {
            shown.push(format!("@ line {}", place.split([',', ' ']).next().unwrap_or_default()));
            1
        } else if let (removed @ 1.., true) = (run(0, '-'), run(run(0, '-'), '+') == run(0, '-')) {
            let twins =
                (0..2 * removed).map(|at| cut(rest[at], rest[(at + removed) % (2 * removed)]));
            shown.extend(twins);
            2 * removed
        } else {
            shown.push(cut(line, ""));
            1
        };
        rest = &rest[taken..];
    }
    shown
}

/// A line without the long start that it shares with the line that it replaces or becomes.
fn cut(line: &str, twin: &str) -> String {
    let shared = line.chars().zip(twin.chars()).skip(1).take_while(|(a, b)| a == b).count();
    let skipped = if shared > 2 * LEAD { shared - LEAD } else { 0 };
    let rest = line.chars().skip(1 + skipped).take(MAX_LETTERS);
    line.chars()
        .take(1)
        .chain((skipped > 0).then_some('…'))
        .chain(rest)
        .collect::<String>()
        .replace('\t', "  ")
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
        let unified = format!(
            "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-{start}20\n\\ No newline\n+{start}5.5\n\\ No newline\n"
        );
        let lead = &start[..LEAD];
        assert_eq!(
            readable(&unified),
            ["In f", "@ line 1", &format!("-…{lead}20"), &format!("+…{lead}5.5")]
        );
    }
}
