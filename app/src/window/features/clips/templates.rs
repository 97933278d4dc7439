//! Starting from a template, in a gallery that plays them.

use egui::{Align, Layout, StrokeKind, Ui, vec2};
use haymaker_core::bundled::starter_pack;
use haymaker_core::clip::Clip;
use haymaker_core::playback::Staging;
use haymaker_core::stack::Stack;
use haymaker_core::template::{Template, TemplateOrder};

use crate::colours::COLOURS;
use crate::window::base::theme;
use crate::window::host::{Command, Dialog, Outbox, PackView, View};
use crate::window::session::Edit;
use crate::window::widgets::{
    self, Notes, Paint, choose, heading, parts, row, shot_in_turn, target_rows,
};
use crate::words;

const COLUMNS: usize = 4;
const PICTURE: egui::Vec2 = vec2(160.0, 90.0);
const FORM_WIDTH: f32 = 290.0;

pub(crate) struct TemplateDialog {
    /// With its clips, as they are played.
    gallery: Vec<(Template, Vec<(&'static Clip, Staging)>)>,
    chosen: Template,
    order: TemplateOrder,
}

impl TemplateDialog {
    pub(crate) fn new(view: View<'_>) -> Option<Self> {
        let version = view.preferences.version();
        let stack = Stack::new([starter_pack().clone()], version);
        let staged =
            |clip| (clip, stack.stage(stack.cast_for(clip), Some(clip), view.scenery.rig(version)));
        let gallery = Template::all().map(|it| (it, it.clips().map(staged).collect())).collect();
        let chosen = Template::all().next()?;
        Some(Self { gallery, chosen, order: chosen.order() })
    }

    fn gallery(&mut self, ui: &mut Ui, view: View<'_>) {
        let seconds = ui.input(|input| input.time);
        ui.ctx().request_repaint();
        ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
        for line in self.gallery.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for (template, clips) in line {
                    let (tile, response) =
                        widgets::clickable(ui, PICTURE + vec2(0.0, 22.0), template.label);
                    let picture = tile.with_max_y(tile.top() + PICTURE.y);
                    if let Some(shot) = shot_in_turn(clips, seconds, view) {
                        view.pictures.paint(ui, picture, template.label, shot, 4);
                    }
                    let is_chosen = template.label == self.chosen.label;
                    if is_chosen || response.hovered() || response.has_focus() {
                        let colour = if is_chosen { COLOURS.selection } else { COLOURS.text };
                        ui.painter().rect_stroke(picture, 4, (2.0, colour), StrokeKind::Outside);
                    }
                    let ink = if is_chosen { COLOURS.text } else { COLOURS.muted };
                    ui.painter().text_centred(
                        picture.center_bottom() + vec2(0.0, 11.0),
                        template.label,
                        theme::small(),
                        ink,
                    );
                    if response.on_hover_text(template.about).clicked() {
                        (self.chosen, self.order) = (*template, template.order());
                    }
                }
            });
        }
    }

    /// Returns whether the order can be carried out.
    fn form(&mut self, ui: &mut Ui, pack: PackView<'_>, out: &mut Outbox) -> bool {
        let (template, order) = (self.chosen, &mut self.order);
        heading(ui, template.label, &words::action(&template.rule.action, None));
        ui.note(template.about);
        row(ui, "Name", |ui| {
            parts::text_box(ui, "Template: Name", &mut order.stem, ui.available_width(), true)
        });
        target_rows(ui, &mut order.target, pack, out);
        if template.is_combo() {
            let help = "The hits of the combo, which follow each other from click to click";
            let options = [(1, "One", help), (2, "Two", help), (3, "Three", help)];
            row(ui, "Hits", |ui| {
                choose(ui, &mut order.count, &options[..template.rule.clips.len().min(3)], None)
            });
        }
        ui.checkbox(&mut order.both_hands, "For both hands")
            .on_hover_text("Also make the left hand's copies, which follow your edits");
        ui.checkbox(&mut order.is_empty, "With no keys")
            .on_hover_text("Only the lengths, the tokens and the rule, to pose from rest");
        let own = pack.session.pack();
        if own.rule_for(&order.target, &template.rule.action).is_some() {
            let (target, action) =
                (words::target(&order.target), words::action(&template.rule.action, None));
            ui.warning(format!("This takes over the pack's rule for {target} · {action}"));
        }
        let taken = template.names(order).into_iter().find(|name| !own.copies(name).is_empty());
        let failure = taken.map(|name| format!("this pack already has a clip called {name}"));
        parts::failure(ui, failure.as_ref());
        failure.is_none() && !order.stem.trim().is_empty()
    }
}

impl Dialog for TemplateDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(session) = view.session else { return };
        parts::title(
            ui,
            "New from a template",
            COLUMNS as f32 * (PICTURE.x + 8.0) + 14.0 + FORM_WIDTH,
        );
        let body = ui.horizontal_top(|ui| {
            ui.vertical(|ui| self.gallery(ui, view));
            ui.add_space(8.0);
            let form = |ui: &mut Ui| self.form(ui, PackView { view, session }, out);
            ui.allocate_ui_with_layout(vec2(FORM_WIDTH, 0.0), Layout::top_down(Align::Min), form)
                .inner
        });
        if parts::buttons(ui, "Create", body.inner, out) {
            out.push(Command::CloseDialog);
            let (template, order) = (self.chosen, self.order.clone());
            out.push(Edit::opening("Add template", move |edit, _| {
                Ok(template.add_to(edit, &order)?.first().copied())
            }));
        }
    }
}
