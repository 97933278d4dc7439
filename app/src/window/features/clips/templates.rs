//! Starting from a template.

use egui::{Ui, vec2};
use haymaker_core::template::{Template, TemplateOrder};

use crate::colours::COLOURS;
use crate::window::host::{Command, Dialog, Outbox, PackView, View};
use crate::window::session::Edit;
use crate::window::widgets::{Notes, choose, list_row, looping_preview, parts, row, target_rows};
use crate::words;

pub(crate) struct TemplateDialog {
    chosen: usize,
    order: TemplateOrder,
}

impl TemplateDialog {
    pub(crate) fn new() -> Self {
        Self { chosen: 0, order: Template::all()[0].order() }
    }
}

impl Dialog for TemplateDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(ui, "New from a template", 500.0);
        ui.horizontal_top(|ui| {
            let layout = egui::Layout::top_down(egui::Align::Min);
            ui.allocate_ui_with_layout(vec2(196.0, 0.0), layout, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (index, template) in Template::all().iter().enumerate() {
                    let label = ("", COLOURS.muted);
                    if list_row(ui, &template.label, label, 8.0, index == self.chosen)
                        .on_hover_text(&template.about)
                        .clicked()
                    {
                        (self.chosen, self.order) = (index, template.order());
                    }
                }
            });
            ui.vertical(|ui| {
                let template = &Template::all()[self.chosen];
                if let Some(clip) = template.clips().next() {
                    let mut cast = session.packs.stack.cast_for_target(&self.order.target);
                    cast.action.clone_from(&template.action);
                    let seconds = ui.input(|input| input.time);
                    looping_preview(ui, PackView { view, session }, (clip, cast), seconds);
                }
                ui.note(&template.about);
            });
        });
        let (template, order) = (&Template::all()[self.chosen], &mut self.order);
        row(ui, "Name", |ui| {
            parts::text_box(ui, "Template: Name", &mut order.stem, ui.available_width(), true)
        });
        target_rows(ui, &mut order.target, PackView { view, session }, out);
        if template.clips().count() > 1 {
            let help = "The hits of the combo, which follow each other from click to click";
            let options = [(1, "One", help), (2, "Two", help), (3, "Three", help)];
            row(ui, "Variants", |ui| choose(ui, &mut order.count, &options, None));
        }
        row(ui, "", |ui| {
            ui.checkbox(&mut order.both_hands, "For both hands")
                .on_hover_text("Also make the left hand's copies, which follow your edits");
            ui.add_space(12.0);
            ui.checkbox(&mut order.is_empty, "With no keys")
                .on_hover_text("Only the lengths, the tokens and the rule, to pose from rest");
        });
        if session.pack().rule_for(&order.target, &template.action).is_some() {
            let rule = format!(
                "{} · {}",
                words::target(&order.target),
                words::action(&template.action, None)
            );
            ui.warning(format!("This takes over the pack's rule for {rule}"));
        }
        let names = [order.stem.trim().to_owned(), format!("{}_1", order.stem.trim())];
        let taken = names.iter().find(|name| !session.pack().copies(name).is_empty());
        let failure = taken.map(|name| format!("this pack already has a clip called {name}"));
        parts::failure(ui, failure.as_ref());
        if parts::buttons(ui, "Create", taken.is_none() && !names[0].is_empty(), out) {
            out.push(Command::CloseDialog);
            let (template, order) = (&Template::all()[self.chosen], order.clone());
            out.push(Edit::opening("Add template", move |edit, _| {
                Ok(template.add_to(edit, &order)?.first().copied())
            }));
        }
    }
}
