//! The shape of a key, which shows its mode and whether it is an expression or a jump.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use haymaker_core::Time;
use haymaker_core::clip::{Clip, Mode};
use haymaker_core::skeleton::TrackId;

use crate::colours::COLOURS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    /// Linear is a diamond, smooth a circle, spherical a hexagon and squad a triangle.
    mode: Mode,
    /// Drawn with a frame around it.
    is_expression: bool,
    /// Drawn cut in two.
    is_jump: bool,
    /// A key with an ease or handles is a square, whatever its mode.
    is_shaped: bool,
    /// Drawn small.
    pub(crate) is_added: bool,
}

impl Glyph {
    pub(crate) fn plain(mode: Mode) -> Self {
        Self { mode, is_expression: false, is_jump: false, is_shaped: false, is_added: false }
    }

    /// One glyph for the keys that some channels have at a time.
    pub(crate) fn of(clip: &Clip, tracks: &[TrackId], time: Time) -> Self {
        let keys = tracks.iter().filter_map(|&id| Some((id, clip.track(id).get(time)?)));
        keys.fold(Self { is_added: true, ..Self::plain(Mode::Linear) }, |glyph, (id, key)| Self {
            mode: glyph.mode.max(clip.track_mode_at(id, time)),
            is_expression: glyph.is_expression || key.has_expression(),
            is_jump: glyph.is_jump || (key.is_split() && clip.reads_sides(id, time)),
            is_shaped: glyph.is_shaped || key.ease().is_some() || key.handles().is_some(),
            is_added: glyph.is_added && key.is_added(),
        })
    }

    /// For one side of one axis, where a frame or a cut would mislead.
    pub(crate) fn bare(self) -> Self {
        Self { is_expression: false, is_jump: false, ..self }
    }

    pub(crate) fn describe(self) -> String {
        let parts = [
            Some(if self.is_shaped { "Eased" } else { crate::words::mode(self.mode) }),
            self.is_added.then_some("added by a conversion"),
            self.is_expression.then_some("expression"),
            self.is_jump.then_some("jump"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn has_upright_edges(self) -> bool {
        self.is_shaped || self.is_expression || self.is_jump
    }

    pub(crate) fn filled(self, centre: Pos2, radius: f32, colour: Color32) -> Shape {
        let mut parts = vec![self.shape(centre, radius, colour, Stroke::NONE)];
        if self.is_jump {
            let height = centre.y - radius..=centre.y + radius;
            parts.push(Shape::vline(centre.x, height, (2.0, COLOURS.canvas)));
        }
        if self.is_expression {
            let frame = Rect::from_center_size(centre, Vec2::splat(2.0 * radius + 2.0));
            parts.push(Shape::rect_stroke(frame, 2, (1.2, COLOURS.events), StrokeKind::Outside));
        }
        parts.into()
    }

    pub(crate) fn outline(self, centre: Pos2, radius: f32, colour: Color32) -> Shape {
        self.shape(centre, radius, Color32::TRANSPARENT, Stroke::new(1.2, colour))
    }

    fn shape(self, centre: Pos2, radius: f32, fill: Color32, stroke: Stroke) -> Shape {
        let radius = if self.is_added { 0.55 * radius } else { radius };
        let (corners, radius): (u8, f32) = match self.mode {
            _ if self.is_shaped => {
                let square = Rect::from_center_size(centre, Vec2::splat(1.55 * radius));
                return egui::epaint::RectShape::new(square, 1, fill, stroke, StrokeKind::Middle)
                    .into();
            }
            Mode::CatmullRom => {
                return egui::epaint::CircleShape {
                    center: centre,
                    radius: radius * 0.86,
                    fill,
                    stroke,
                }
                .into();
            }
            Mode::SphericalLinear => (6, radius),
            Mode::SphericalSquad => (3, radius * 1.15),
            _ => (4, radius),
        };
        let corner = |index| {
            centre + Vec2::angled(TAU * (f32::from(index) / f32::from(corners) - 0.25)) * radius
        };
        Shape::convex_polygon((0..corners).map(corner).collect(), fill, stroke)
    }
}
