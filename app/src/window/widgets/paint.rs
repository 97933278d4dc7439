//! Text and icons that are painted by hand.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, vec2};
use egui_material_icons::MaterialIcon;

use crate::colours::COLOURS;
use crate::window::base::theme;

/// Text is centred on the height of its place. Each method returns the room that it took.
pub(crate) trait Paint {
    fn line_at(&self, place: Pos2, align: Align2, line: Arc<Galley>, colour: Color32) -> Rect;

    fn line_left(&self, place: Pos2, line: Arc<Galley>, colour: Color32) -> Rect {
        self.line_at(place, Align2::LEFT_CENTER, line, colour)
    }

    fn text_left(&self, place: Pos2, text: &str, font: FontId, colour: Color32) -> Rect;

    fn text_centred(&self, place: Pos2, text: &str, font: FontId, colour: Color32) -> Rect;

    fn text_right(&self, place: Pos2, text: &str, font: FontId, colour: Color32) -> Rect;

    /// On a dark ground, so that it can be read on a picture.
    fn tag(&self, place: Pos2, align: Align2, line: Arc<Galley>, colour: Color32) -> Rect;

    fn icon(&self, centre: Pos2, icon: MaterialIcon, size: f32, colour: Color32) -> Rect {
        self.text_centred(centre, icon.codepoint, theme::icons(size), colour)
    }
}

impl Paint for Painter {
    fn line_at(&self, place: Pos2, align: Align2, line: Arc<Galley>, colour: Color32) -> Rect {
        let rect = align.anchor_size(place, line.size());
        self.galley(rect.min, line, colour);
        rect
    }

    fn text_left(&self, place: Pos2, text: &str, font: FontId, colour: Color32) -> Rect {
        self.text(place, Align2::LEFT_CENTER, text, font, colour)
    }

    fn text_centred(&self, place: Pos2, text: &str, font: FontId, colour: Color32) -> Rect {
        self.text(place, Align2::CENTER_CENTER, text, font, colour)
    }

    fn text_right(&self, place: Pos2, text: &str, font: FontId, colour: Color32) -> Rect {
        self.text(place, Align2::RIGHT_CENTER, text, font, colour)
    }

    fn tag(&self, place: Pos2, align: Align2, line: Arc<Galley>, colour: Color32) -> Rect {
        let ground = align.anchor_size(place, line.size()).expand2(vec2(6.0, 2.0));
        self.rect_filled(ground, theme::RADIUS, COLOURS.shade.gamma_multiply(0.75));
        self.line_at(place, align, line, colour)
    }
}
