//! The Hand tool's four handles: where they are, and how they look.

use std::f32::consts::{FRAC_PI_4, TAU};

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use egui_material_icons::icons::ICON_OPEN_WITH;
use glam::Vec3;
use haymaker_core::rig::HandSolver;
use haymaker_core::skeleton::Side;

use crate::colours::COLOURS;
use crate::window::widgets::{Paint as _, Projection};

/// In points.
const REACH: f32 = 15.0;
const MARGIN: f32 = 16.0;
const LEAST_APART: f32 = 30.0;
/// From the fist back to the elbow handle, in blocks.
pub(super) const FOREARM: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HandPart {
    Fist,
    Tip,
    Collar,
    Elbow,
}

#[derive(Clone, Copy)]
pub(crate) struct HandHandle {
    pub(super) side: Side,
    pub(crate) part: HandPart,
    pub(crate) place: Pos2,
    /// Whether it stands at the edge for a point that is out of sight.
    pub(super) is_at_edge: bool,
}

pub(crate) struct Handles {
    pub(crate) all: Vec<HandHandle>,
    /// The way that the item points on the screen, and how much it points at the viewer or away.
    pub(crate) heading: Vec2,
    depth: f32,
}

impl HandPart {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Fist => "Move the hand",
            Self::Tip => "Point the item",
            Self::Collar => "Roll",
            Self::Elbow => "Swing the arm",
        }
    }

    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Fist => {
                "Drag to move the hand; the item keeps its direction · Wheel or Alt while dragging for nearer and further · Shift for fine control"
            }
            Self::Tip => {
                "Drag to point the item; the fist stays · Wheel while dragging to tilt it towards you or away · Shift for fine control"
            }
            Self::Collar => {
                "Drag across to roll about the length · Double-click to show the flat · Ctrl to snap · Shift for fine control"
            }
            Self::Elbow => {
                "Drag to swing the arm about the fist; the item stays · Shift for fine control"
            }
        }
    }
}

impl Handles {
    /// `other` is the fist of the other hand, if that can be posed too.
    pub(crate) fn new(solver: &HandSolver, other: Option<Vec3>, projection: &Projection) -> Self {
        let (side, fist, tip, direction) =
            (solver.side(), solver.fist(), solver.tip(), solver.direction());
        let points = [
            (HandPart::Fist, Some(fist)),
            (HandPart::Tip, tip),
            (
                HandPart::Collar,
                Some(tip.map_or(fist - direction * 0.13, |tip| fist.lerp(tip, 0.42))),
            ),
            (HandPart::Elbow, Some(fist - solver.arm_direction() * FOREARM)),
        ];
        let inside = projection.rect.shrink(MARGIN.min(projection.rect.size().min_elem() / 3.0));
        let mut all = Vec::<HandHandle>::new();
        let points = points.into_iter().filter_map(|(part, point)| Some((side, part, point?)));
        for (side, part, point) in
            points.chain(other.map(|fist| (side.opposite(), HandPart::Fist, fist)))
        {
            let seen = projection.screen(point).filter(|place| inside.contains(*place));
            let edge = || {
                projection
                    .screen(point)
                    .or_else(|| projection.screen(projection.within_reach(point, MARGIN)))
            };
            let wanted = inside.clamp(seen.or_else(edge).unwrap_or(inside.center()));
            // One that would lie on another steps aside, so that each can be taken hold of.
            let steps = (0..24_u8).map(|step| {
                Vec2::angled(f32::from(step) * FRAC_PI_4)
                    * f32::from(step.div_ceil(8))
                    * LEAST_APART
            });
            let is_free = |place: &Pos2| {
                inside.contains(*place)
                    && all.iter().all(|it| it.place.distance(*place) >= 0.8 * LEAST_APART)
            };
            let place = steps.map(|step| wanted + step).find(is_free).unwrap_or(wanted);
            all.push(HandHandle { side, part, place, is_at_edge: seen.is_none() });
        }
        let near = projection.within_reach(fist, MARGIN);
        let ends = projection.screen(near).zip(projection.screen(near + direction * 0.05));
        let heading = ends
            .map(|(from, to)| to - from)
            .filter(|it| it.length() > 0.5)
            .map_or(Vec2::UP, Vec2::normalized);
        let depth = direction.dot(projection.ray(all[0].place).direction).abs();
        Self { all, heading, depth }
    }

    pub(super) fn hit(&self, pointer: Pos2) -> Option<HandHandle> {
        let miss = |handle: &HandHandle| handle.place.distance(pointer);
        self.all
            .iter()
            .copied()
            .filter(|it| miss(it) <= REACH)
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    pub(super) fn paint(&self, painter: &Painter, lit: Option<HandHandle>) {
        let shadow = COLOURS.shade.gamma_multiply(0.6);
        for &HandHandle { side, part, place, is_at_edge } in &self.all {
            let is_lit = lit.is_some_and(|it| (it.side, it.part) == (side, part));
            let grown = if is_lit { 2.0 } else { 0.0 };
            let own = [COLOURS.selection, COLOURS.axes[0], COLOURS.sounds, COLOURS.axes[2]]
                [part as usize];
            let own = if side == self.all[0].side { own } else { COLOURS.key };
            let colour = if is_lit { own.lerp_to_gamma(Color32::WHITE, 0.45) } else { own };
            let fill = if is_at_edge { shadow } else { colour };
            let outline = Stroke::new(
                if is_at_edge { 2.0 } else { 1.2 },
                if is_at_edge { colour } else { COLOURS.shade },
            );
            let (along, across) = (self.heading, self.heading.rot90());
            match part {
                HandPart::Fist => {
                    painter.circle(place, 10.0 + grown, fill, outline);
                    painter.icon(
                        place,
                        ICON_OPEN_WITH,
                        14.0,
                        if is_at_edge { colour } else { COLOURS.on_selection },
                    );
                }
                HandPart::Tip => {
                    let corners =
                        [along * 1.25, across * 0.9 - along * 0.7, -across * 0.9 - along * 0.7];
                    painter.add(Shape::convex_polygon(
                        corners.map(|it| place + it * (8.0 + grown)).into(),
                        fill,
                        outline,
                    ));
                }
                HandPart::Collar => {
                    let point = |step: u8| {
                        let (sine, cosine) = (f32::from(step) * TAU / 24.0).sin_cos();
                        place
                            + (across * cosine + along * sine * self.depth.max(0.35))
                                * (14.0 + grown)
                    };
                    let ring = Vec::from_iter((0..24).map(point));
                    painter.add(Shape::closed_line(ring.clone(), (4.6, shadow)));
                    painter.add(Shape::closed_line(ring, (2.6, colour)));
                }
                HandPart::Elbow => {
                    let square = Rect::from_center_size(place, Vec2::splat(13.0 + 2.0 * grown));
                    painter.rect(square, 3, fill, outline, StrokeKind::Middle);
                }
            }
        }
    }
}
