//! The shapes of the move, rotate and scale gizmos.

use std::f32::consts::PI;

use egui::{Color32, Painter, Pos2, Shape, Stroke};
use glam::{Quat, Vec3};

use super::projection::Projection;
use crate::colours::COLOURS;
use crate::window::base::GizmoSpace;

/// Sizes on the screen, in points.
const ARM_LENGTH: f32 = 66.0;
const RING_RADIUS: f32 = 56.0;
const REACH: f32 = 7.0;

pub(crate) struct Gizmo {
    pub(crate) parts: Vec<Part>,
}

#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) motion: Motion,
    /// Which of X, Y and Z it stands for.
    pub(crate) axis: Option<usize>,
    /// The line that is drawn and can be grabbed.
    pub(crate) points: Vec<Vec3>,
}

/// How a grabbed point may move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Motion {
    Along(Vec3),
    /// In the plane with this normal.
    Across(Vec3),
    /// `stored` is the one angle that changes, in gimbal space.
    About {
        axis: Vec3,
        stored: Option<usize>,
    },
    /// Anywhere on a sphere about the pivot.
    Swing,
    /// To or from the centre of scaling, along this direction.
    Stretch(Vec3),
}

impl Gizmo {
    /// The part under the pointer, and the point on it.
    pub(crate) fn hit(&self, projection: &Projection, pointer: Pos2) -> Option<(usize, Vec3)> {
        let eye = projection.ray(pointer).origin;
        let hits = self.parts.iter().enumerate().filter_map(|(index, part)| {
            let (miss, point) = part.nearest(projection, pointer)?;
            // The dot in the middle lies on other parts, and the near side of a ring on its far side.
            let preference = if part.points.len() == 1 { -REACH } else { point.distance(eye) };
            (miss <= REACH).then_some((miss + preference, index, point))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index, point)| (index, point))
    }

    pub(crate) fn paint(&self, painter: &Painter, projection: &Projection, lit: Option<usize>) {
        for (index, part) in self.parts.iter().enumerate() {
            part.paint(painter, projection, lit == Some(index));
        }
    }
}

/// For a gizmo that is drawn at `anchor`, and turns or scales about `centre`.
pub(crate) struct Shapes<'a> {
    pub(crate) projection: &'a Projection,
    pub(crate) anchor: Vec3,
    pub(crate) centre: Vec3,
}

impl Shapes<'_> {
    fn length(&self, points: f32) -> f32 {
        self.projection.length_at(self.anchor, points)
    }

    fn line(&self, direction: Vec3) -> Vec<Vec3> {
        [12.0, ARM_LENGTH].map(|points| self.anchor + direction * self.length(points)).into()
    }

    fn dot(&self, motion: Motion) -> Part {
        Part { motion, axis: None, points: vec![self.anchor] }
    }

    pub(crate) fn arrows(&self, axes: [Vec3; 3]) -> Vec<Part> {
        let sight = self
            .projection
            .screen(self.anchor)
            .map_or(Vec3::ZERO, |place| self.projection.ray(place).direction);
        let mut parts = Vec::new();
        for (index, axis) in axes.into_iter().enumerate() {
            let (u, v) = (axes[(index + 1) % 3], axes[(index + 2) % 3]);
            // What is seen end on, or edge on, cannot be dragged in any useful way.
            if u.cross(v).normalize_or_zero().dot(sight).abs() > 0.3 {
                let corner = |(along, across)| {
                    self.anchor + u * self.length(along) + v * self.length(across)
                };
                let square = [(22.0, 22.0), (34.0, 22.0), (34.0, 34.0), (22.0, 34.0), (22.0, 22.0)]
                    .map(corner);
                parts.push(Part {
                    motion: Motion::Across(u.cross(v)),
                    axis: Some(index),
                    points: square.into(),
                });
            }
            if axis.dot(sight).abs() < 0.985 {
                parts.push(Part {
                    motion: Motion::Along(axis),
                    axis: Some(index),
                    points: self.line(axis),
                });
            }
        }
        parts.push(self.dot(Motion::Across(self.projection.facing())));
        parts
    }

    pub(crate) fn rings(&self, axes: [Vec3; 3], space: GizmoSpace) -> Vec<Part> {
        let about = |(index, axis)| {
            let motion =
                Motion::About { axis, stored: (space == GizmoSpace::Gimbal).then_some(index) };
            Part { motion, axis: Some(index), points: self.ring(axis, RING_RADIUS) }
        };
        let mut parts: Vec<_> = axes.into_iter().enumerate().map(about).collect();
        if self.anchor != self.centre {
            parts.push(self.dot(Motion::Swing));
        } else if matches!(space, GizmoSpace::Local | GizmoSpace::Parent) {
            let axis = self.projection.facing();
            parts.push(Part {
                motion: Motion::About { axis, stored: None },
                axis: None,
                points: self.ring(axis, RING_RADIUS + 14.0),
            });
        }
        parts
    }

    /// The anchor's path about an axis through the pivot: a ring if that is small, or else an arc.
    fn ring(&self, axis: Vec3, least_radius: f32) -> Vec<Vec3> {
        let hub = self.centre + (self.anchor - self.centre).project_onto_normalized(axis);
        let radius = hub.distance(self.anchor).max(self.length(least_radius));
        let spoke =
            (self.anchor - hub).try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector())
                * radius;
        let half_angle = if radius < self.length(1.6 * RING_RADIUS) {
            PI
        } else {
            self.length(1.25 * ARM_LENGTH) / radius
        };
        (-32_i8..=32)
            .map(|step| {
                hub + Quat::from_axis_angle(axis, half_angle * f32::from(step) / 32.0) * spoke
            })
            .collect()
    }

    pub(crate) fn stretchers(&self, axes: [Vec3; 3]) -> Vec<Part> {
        let outwards = self.anchor - self.centre;
        let stretcher = |(index, axis): (usize, Vec3)| {
            let direction = if outwards.dot(axis) < -1e-4 { -axis } else { axis };
            Part {
                motion: Motion::Stretch(direction),
                axis: Some(index),
                points: self.line(direction),
            }
        };
        let [right, up, _] = self.projection.camera.axes();
        let knob = self.anchor + (up - right) * self.length(0.62 * ARM_LENGTH);
        let uniform = Part {
            motion: Motion::Stretch((knob - self.centre).normalize_or_zero()),
            axis: None,
            points: vec![knob],
        };
        axes.into_iter().enumerate().map(stretcher).chain([uniform]).collect()
    }
}

impl Part {
    /// How far the pointer is from it on the screen, and its nearest point.
    fn nearest(&self, projection: &Projection, pointer: Pos2) -> Option<(f32, Vec3)> {
        // Near the centre of scaling, the least movement would change everything.
        let least_share = if matches!(self.motion, Motion::Stretch(_)) { 0.5 } else { 0.0 };
        let ends = self.points.iter().zip(self.points.iter().skip(1).chain(self.points.last()));
        let candidates = ends.filter_map(|(&from, &to)| {
            let (start, end) = (projection.screen(from)?, projection.screen(to)?);
            let share = ((pointer - start).dot(end - start) / (end - start).length_sq().max(1e-6))
                .clamp(least_share, 1.0);
            Some((start.lerp(end, share).distance(pointer), from.lerp(to, share)))
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub(crate) fn paint(&self, painter: &Painter, projection: &Projection, is_lit: bool) {
        let own = self.axis.map_or(COLOURS.text, |axis| COLOURS.axes[axis]);
        let colour = if is_lit { own.lerp_to_gamma(Color32::WHITE, 0.45) } else { own };
        let shadow = Stroke::new(1.0, COLOURS.shade.gamma_multiply(0.55));
        let places: Vec<_> =
            self.points.iter().filter_map(|&point| projection.screen(point)).collect();
        match (self.motion, &places[..]) {
            (_, []) => {}
            (Motion::Stretch(_), &[knob]) => {
                painter.rect(square(knob, 5.5), 1, colour, shadow, egui::StrokeKind::Outside);
            }
            (_, &[dot]) => {
                painter.circle(dot, if is_lit { 6.5 } else { 5.0 }, colour, shadow);
            }
            (Motion::Across(_), [corners @ .., _]) => {
                let fill = colour.gamma_multiply(if is_lit { 0.9 } else { 0.5 });
                painter.add(Shape::convex_polygon(corners.to_vec(), fill, (1.0, colour)));
            }
            (motion, &[first, .., last]) => {
                let width = if is_lit {
                    3.5
                } else if self.axis.is_some() {
                    2.4
                } else {
                    1.3
                };
                painter.add(Shape::line(places.clone(), (width + 1.6, shadow.color)));
                painter.add(Shape::line(places.clone(), (width, colour)));
                match motion {
                    Motion::Stretch(_) => {
                        painter.rect_filled(square(last, 4.5), 1, colour);
                    }
                    Motion::About { .. } if first.distance(last) < 1.0 => {}
                    Motion::About { .. } => {
                        arrowhead(painter, places[1], first, colour);
                        arrowhead(painter, places[places.len() - 2], last, colour);
                    }
                    _ => arrowhead(painter, first, last, colour),
                }
            }
        }
    }
}

fn square(centre: Pos2, half: f32) -> egui::Rect {
    egui::Rect::from_center_size(centre, egui::Vec2::splat(2.0 * half))
}

fn arrowhead(painter: &Painter, from: Pos2, tip: Pos2, colour: Color32) {
    let forward = (tip - from).normalized();
    let corners = vec![
        tip + forward * 8.0,
        tip - forward * 3.0 - forward.rot90() * 5.0,
        tip - forward * 3.0 + forward.rot90() * 5.0,
    ];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}
