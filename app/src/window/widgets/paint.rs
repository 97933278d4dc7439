//! Text and icons that are painted by hand.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, StrokeKind, pos2, vec2};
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

    /// Dims what is in a picture but outside the game's frame, and marks the crosshair.
    fn game_frame(&self, picture: Rect, game: Rect);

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

    fn game_frame(&self, picture: Rect, game: Rect) {
        if picture != game {
            let [above, below] =
                [picture.with_max_y(game.top()), picture.with_min_y(game.bottom())];
            let band = picture.with_min_y(game.top()).with_max_y(game.bottom());
            for outside in
                [above, below, band.with_max_x(game.left()), band.with_min_x(game.right())]
            {
                self.rect_filled(outside, 0, COLOURS.shade.gamma_multiply(0.55));
            }
            self.rect_stroke(game, 0, (1.0, COLOURS.text), StrokeKind::Outside);
        }
        for reach in [vec2(6.0, 0.0), vec2(0.0, 6.0)] {
            self.line_segment(
                [game.center() - reach, game.center() + reach],
                (1.0, Color32::WHITE.gamma_multiply(0.8)),
            );
        }
    }

    fn tag(&self, place: Pos2, align: Align2, line: Arc<Galley>, colour: Color32) -> Rect {
        let ground = align.anchor_size(place, line.size()).expand2(vec2(6.0, 2.0));
        self.rect_filled(ground, theme::RADIUS, COLOURS.shade.gamma_multiply(0.75));
        self.line_at(place, align, line, colour)
    }
}

/// Beside a place, on whichever side has room.
pub(crate) fn tell(painter: &Painter, place: Pos2, text: String) {
    if text.is_empty() {
        return;
    }
    let text = painter.layout_no_wrap(text, theme::small(), COLOURS.text);
    let room = painter.clip_rect().shrink(10.0);
    let x = if place.x + 20.0 + text.size().x > room.right() {
        place.x - 20.0 - text.size().x
    } else {
        place.x + 20.0
    };
    let y = room.y_range().shrink(6.0).clamp(place.y - 18.0);
    painter.tag(pos2(x, y), Align2::LEFT_CENTER, text, COLOURS.text);
}
