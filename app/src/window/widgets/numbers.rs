//! Rows of number fields that change a copy of something, which then becomes one edit.

use egui::Ui;
use glam::Vec3;

use super::field::{Field, FieldEvent};
use super::form::wide_row;
use super::slider::Slider;
use super::typed::parse_number;
use crate::window::host::Outbox;
use crate::window::session::Edit;
use crate::words;

pub(crate) struct Numbers {
    label_width: f32,
    is_dragged: bool,
}

/// How much one point of dragging changes a number, and its tooltip.
type Feel<'a> = (f64, &'a str);

impl Numbers {
    pub(crate) fn new(label_width: f32) -> Self {
        Self { label_width, is_dragged: false }
    }

    /// Each field is a name, a number and a unit.
    pub(crate) fn row(
        &mut self,
        ui: &mut Ui,
        label: &str,
        fields: &mut [(&str, &mut f32, &str)],
        feel: Feel<'_>,
        out: &mut Outbox,
    ) {
        wide_row(ui, label, self.label_width, |ui| {
            let width = share_of_width(ui, fields.len());
            for (name, number, unit) in fields {
                let field = Field::new(name, number.to_string(), width).unit(unit);
                self.field(ui, field, number, feel, out);
            }
        });
    }

    pub(crate) fn vector(
        &mut self,
        ui: &mut Ui,
        label: &str,
        vector: &mut Vec3,
        feel: Feel<'_>,
        out: &mut Outbox,
    ) {
        wide_row(ui, label, self.label_width, |ui| {
            let width = share_of_width(ui, 3);
            for (axis, letter) in words::AXES.iter().enumerate() {
                let name = format!("{label} {letter}");
                let field = Field::new(&name, vector[axis].to_string(), width).accent(axis);
                self.field(ui, field, &mut vector[axis], feel, out);
            }
        });
    }

    pub(crate) fn slider(&mut self, ui: &mut Ui, slider: &Slider<'_>, number: &mut f32) {
        self.is_dragged |= slider.show(ui, number).changed();
    }

    fn field(
        &mut self,
        ui: &mut Ui,
        field: Field<'_>,
        number: &mut f32,
        (per_point, help): Feel<'_>,
        out: &mut Outbox,
    ) {
        match field.draggable(f64::from(*number), per_point).tooltip(help).show(
            ui,
            out,
            parse_number,
        ) {
            Some(FieldEvent::Entered(typed)) => *number = typed,
            Some(FieldEvent::Dragged(reached)) => {
                (*number, self.is_dragged) = (reached as f32, true)
            }
            None => {}
        }
    }

    pub(crate) fn is_dragged(&self) -> bool {
        self.is_dragged
    }

    pub(crate) fn send(&self, has_changed: bool, edit: impl FnOnce() -> Edit, out: &mut Outbox) {
        if self.is_dragged {
            out.preview(edit());
        } else if has_changed {
            out.typed(edit());
        }
    }
}

fn share_of_width(ui: &Ui, count: usize) -> f32 {
    (ui.available_width() + ui.spacing().item_spacing.x) / count as f32
        - ui.spacing().item_spacing.x
}
