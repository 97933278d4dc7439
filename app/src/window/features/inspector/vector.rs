//! Three fields for the three axes of a value.

use egui::Ui;
use haymaker_core::clip::{Axis, Format, Vector};
use haymaker_core::skeleton::{Channel, TrackId};

use crate::colours::COLOURS;
use crate::window::host::Outbox;
use crate::window::widgets::{Field, FieldEvent, parse_axis};
use crate::words;

/// Typed text longer than this gets the whole row, as an expression needs it.
const FITS_IN_A_THIRD: usize = 6;

pub(super) struct VectorFields<'a> {
    pub(super) name: &'a str,
    pub(super) track: TrackId,
    pub(super) format: &'static Format,
    pub(super) value: &'a Vector,
    /// What expressions are evaluated at.
    pub(super) clock: f32,
    /// Whether the value is on a key, which is exact, rather than worked out between two.
    pub(super) is_stored: bool,
    pub(super) is_unkeyed: bool,
    pub(super) width: f32,
}

impl VectorFields<'_> {
    /// Returns the axis that is being changed, and how.
    pub(super) fn show(&self, ui: &mut Ui, out: &mut Outbox) -> Option<(usize, FieldEvent<Axis>)> {
        let names = words::AXES.map(|axis| format!("{} {axis}", self.name));
        let is_long = |name: &String| {
            Field::typed_text(ui, name).is_some_and(|text| {
                text.len() > FITS_IN_A_THIRD && text.contains(char::is_alphabetic)
            })
        };
        // Visibility is one value.
        let widened = names
            .iter()
            .position(is_long)
            .or((self.track.channel == Channel::Visible).then_some(0));
        let third = (self.width - 2.0 * ui.spacing().item_spacing.x) / 3.0;
        let per_point = match self.track.channel {
            Channel::Rotation => 0.5,
            Channel::Position if self.format.position_unit > 1.0 => 0.005,
            Channel::Position | Channel::Visible => 0.05,
            Channel::Scale => 0.01,
        };
        let mut changed = None;
        for (index, axis) in self
            .value
            .axes()
            .iter()
            .enumerate()
            .filter(|(index, _)| widened.is_none_or(|only| only == *index))
        {
            let number = f64::from(axis.evaluate(self.clock));
            let (text, colour) = match axis.as_expression() {
                Some(expression) => (expression.text().to_owned(), COLOURS.events),
                None if self.is_unkeyed => (words::decimal(number, 2), COLOURS.warning),
                None if self.is_stored => (axis.to_string(), COLOURS.text),
                None => (words::decimal(number, 2), COLOURS.text),
            };
            let field =
                Field::new(&names[index], text, if widened.is_some() { self.width } else { third });
            let field = field
                .axis(index)
                .colour(colour)
                .draggable(number, per_point)
                .tooltip("A number, or Molang such as math.sin(q.anim_time * 360) * 4");
            changed = changed.or(field.show(ui, out, parse_axis).map(|event| (index, event)));
        }
        changed
    }
}
