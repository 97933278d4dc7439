//! What the check has found: one entry for each kind of problem, with its places under it.

use std::collections::HashMap;

use egui::{Frame, Label, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use egui_material_icons::icons::{ICON_KEYBOARD_ARROW_DOWN, ICON_KEYBOARD_ARROW_RIGHT};
use haymaker_core::check::Finding;
use haymaker_core::problem::{Code, Severity};

use super::review_fix;
use crate::colours::COLOURS;
use crate::window::base::Action;
use crate::window::base::theme::{self, RADIUS};
use crate::window::host::{Outbox, PackView, Request, go_to};
use crate::window::session::{CheckResult, Session};
use crate::window::widgets::{
    self, Notes, Paint, action_button, empty_state, heading, icon_text, padded, pressed,
    primary_button, severity_look, toolbar,
};
use crate::words;

/// How many places an entry shows at first, and how many more at each click.
const PAGE: usize = 25;
/// An entry with more places than this starts folded.
const FEW: usize = 4;

#[derive(Default)]
pub(crate) struct ProblemList {
    /// How many places are shown of each entry that the user has folded or unfolded.
    shown: HashMap<Code, usize>,
}

impl ProblemList {
    pub(crate) fn show(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
        let PackView { view, session } = pack;
        let Some(checked) = &session.checked else { return empty_state(ui, "Checking…", |_| {}) };
        if checked.findings.is_empty() {
            let text = "No problems. The pack is checked again after every change";
            return empty_state(ui, text, |_| {});
        }
        toolbar(ui, |ui| {
            let safe = checked.findings.iter().filter_map(Finding::safe_fix).count();
            if safe > 0 {
                let button =
                    ui.add(primary_button(&format!("Fix {safe}…"))).accessible_name("Fix all");
                if button.on_hover_text(Action::FixSafely.tooltip(view)).clicked() {
                    out.push(Action::FixSafely);
                }
            }
            let tally = words::tally(checked.findings.iter()).unwrap_or_default();
            ui.label(RichText::new(tally).small().color(COLOURS.muted));
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(egui::Margin::symmetric(6, 0)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for findings in checked.findings.chunk_by(|a, b| a.problem.code == b.problem.code) {
                    ui.push_id(findings[0].problem.code, |ui| {
                        self.entry(ui, findings, (session, checked), out);
                    });
                }
            });
        });
    }

    fn entry(
        &mut self,
        ui: &mut Ui,
        findings: &[Finding],
        of: (&Session, &CheckResult),
        out: &mut Outbox,
    ) {
        let code = findings[0].problem.code;
        let starts_open = code.severity() != Severity::Note && findings.len() <= FEW;
        let shown = self.shown.get(&code).copied().unwrap_or(if starts_open { PAGE } else { 0 });
        if title(ui, code, findings.len(), shown > 0).clicked() {
            self.shown.insert(code, if shown > 0 { 0 } else { PAGE });
        }
        if shown == 0 {
            return;
        }
        let frame =
            Frame::new().inner_margin(egui::Margin { left: 21, bottom: 8, ..Default::default() });
        frame.show(ui, |ui| {
            Frame::new().inner_margin(egui::Margin::symmetric(5, 0)).show(ui, |ui| {
                ui.note_in(severity_look(code.severity()).1, words::prose(code.outcome()));
                let link = ui.link(
                    RichText::new("What to do about it").small().underline().color(COLOURS.text),
                );
                if link.on_hover_text("Read about this problem in the manual").clicked() {
                    out.push(Request::Manual(format!("problems.md#{}", code.name())));
                }
            });
            for (index, finding) in findings.iter().take(shown).enumerate() {
                ui.push_id(index, |ui| place(ui, finding, of, out));
            }
            if let Some(rest @ 1..) = findings.len().checked_sub(shown)
                && pressed(ui, &format!("{rest} more"), "Show the next places")
            {
                self.shown.insert(code, shown + PAGE);
            }
        });
    }
}

fn title(ui: &mut Ui, code: Code, count: usize, is_open: bool) -> egui::Response {
    let (icon, colour) = severity_look(code.severity());
    let width = ui.available_width();
    let text =
        ui.painter().layout(code.title().to_owned(), theme::bold(12.5), COLOURS.text, width - 74.0);
    let (rect, response) = widgets::clickable(ui, vec2(width, text.size().y + 10.0), code.title());
    let painter = ui.painter();
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, RADIUS, COLOURS.control);
    }
    let arrow = if is_open { ICON_KEYBOARD_ARROW_DOWN } else { ICON_KEYBOARD_ARROW_RIGHT };
    let (left, right) = (rect.left_top() + vec2(13.0, 12.5), rect.right_top() + vec2(-12.0, 12.5));
    painter.icon(left, icon, 15.0, colour);
    painter.galley(rect.min + vec2(26.0, 5.0), text, COLOURS.text);
    painter.icon(right, arrow, 15.0, COLOURS.muted);
    painter.text_right(right - vec2(10.0, 0.0), &count.to_string(), theme::small(), COLOURS.muted);
    response.on_hover_text(format!(
        "{}: {}\nClick to fold or unfold",
        code.severity().name(),
        code.name()
    ))
}

fn place(
    ui: &mut Ui,
    finding: &Finding,
    (session, checked): (&Session, &CheckResult),
    out: &mut Outbox,
) {
    let Finding { file, clip, problem, fixes, .. } = finding;
    let ground = ui.painter().add(egui::Shape::Noop);
    let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        Frame::new().inner_margin(5).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(words::prose(&problem.message)).wrap());
            // Where a whole file is at fault, its folder is often the point.
            let name = file.rsplit('/').next().filter(|_| problem.span.is_some()).unwrap_or(file);
            let line = problem
                .span
                .as_ref()
                .map(|_| format!(", line {}, column {}", problem.line, problem.column));
            let clip = clip.as_ref().map(|name| format!("{name} · "));
            ui.note(format!("{}{name}{}", clip.unwrap_or_default(), line.unwrap_or_default()));
            for fix in fixes {
                let button =
                    egui::Button::new(RichText::new(words::prose(fix.label())).small()).wrap();
                let help =
                    if fix.is_safe() { "A safe fix." } else { "This may not be what was meant." };
                if ui
                    .add(button)
                    .on_hover_text(format!("{help} You see the change first"))
                    .clicked()
                {
                    out.push(review_fix(checked, finding, fix));
                }
            }
        });
    });
    let response = card.response.on_hover_text(file);
    if response.hovered() {
        let fill = egui::Shape::rect_filled(response.rect, RADIUS, COLOURS.canvas);
        ui.painter().set(ground, fill);
        out.hint = Some("Click to go to it · Right-click to see its text");
    }
    if response.clicked() {
        go_to(finding.place(), session, out);
    } else if response.secondary_clicked() {
        go_to(finding.text_place(), session, out);
    }
}

/// In place of the inspector, for a clip that the game does not load.
pub(crate) fn show_of_clip(ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) {
    let PackView { view, session } = pack;
    let (Some(open), Some(checked)) = (session.entry(), &session.checked) else { return };
    padded(ui, |ui| {
        heading(ui, open.name(), "not loaded");
        ui.note("Saving keeps this clip exactly as it is, until you mend it");
        action_button(ui, view, out, Action::ShowText, "Show its text");
        let own = checked.serious().filter(|finding| finding.clip.as_deref() == Some(open.name()));
        for (index, finding) in own.take(PAGE).enumerate() {
            let (icon, colour) = severity_look(finding.problem.code.severity());
            ui.horizontal_top(|ui| {
                ui.label(icon_text(icon, 15.0).color(colour));
                ui.vertical(|ui| {
                    ui.push_id(index, |ui| place(ui, finding, (session, checked), out))
                });
            });
        }
    });
}
