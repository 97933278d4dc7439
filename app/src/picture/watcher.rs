//! Pictures with a ground to walk on: of a scene, and of a pack in play.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use glam::{Mat4, Quat, Vec3, vec4};
use haymaker_core::model::Model;
use haymaker_core::playback::Frame;
use haymaker_core::playtest::{Sight, Snapshot};
use haymaker_core::rig::{FIELD_OF_VIEW, NEAR_PLANE};
use haymaker_renderer::{Backdrop, Camera, Colour, Line, Ray};

use super::shot::{Skinned, colour, tint};
use super::{Around, Orbit, Scenery, Shot};
use crate::colours::COLOURS;

static GROUND: LazyLock<Model> = LazyLock::new(|| Model::ground(60.0));
const SHADOW: Colour = [84, 116, 74, 255];
/// The arms are shrunk towards the eye, which looks the same but keeps them out of walls.
const ARMS_SCALE: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    pub(crate) position: Vec3,
    /// In radians to the left of -Z, and up.
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
}

impl Eye {
    fn turn(self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch)
    }

    fn camera(self, aspect: f32) -> Camera {
        Camera::new(FIELD_OF_VIEW, aspect, NEAR_PLANE * ARMS_SCALE, 200.0)
            .looking(self.position, self.position + self.turn() * Vec3::NEG_Z)
    }
}

/// Where a run is seen from.
pub(crate) struct Watcher<'a> {
    pub(crate) subject: Option<&'a Sight>,
    /// From the middle of the subject, as that is turned. Its distance is for a subject of a person's size.
    pub(crate) orbit: Orbit,
    pub(crate) is_first_person: bool,
    pub(crate) marks_subject: bool,
}

/// The corners of the box around an object at rest.
fn corners(sight: &Sight) -> [Vec3; 8] {
    let [low, high] = sight.model.bounds();
    std::array::from_fn(|index| {
        let is_high = glam::BVec3::new(index & 1 > 0, index & 2 > 0, index & 4 > 0);
        sight.matrix.transform_point3(Vec3::select(is_high, high, low))
    })
}

impl Watcher<'_> {
    pub(crate) fn from_the_front() -> Orbit {
        Orbit { target: Vec3::ZERO, yaw: -0.6, pitch: -0.22, distance: 3.8, around: Around::Figure }
    }

    pub(crate) fn from_behind() -> Orbit {
        Orbit {
            target: Vec3::Y * 0.3,
            yaw: PI - 0.25,
            pitch: -0.28,
            distance: 4.4,
            around: Around::Figure,
        }
    }

    fn eye(&self) -> Option<(Vec3, f32)> {
        self.subject?.eye.filter(|_| self.is_first_person)
    }

    /// Also how many times larger than a person the subject is.
    fn camera(&self, pitch: f32, aspect: f32) -> (Camera, f32) {
        if let Some((position, heading)) = self.eye() {
            return (Eye { position, yaw: heading + PI, pitch }.camera(aspect), 1.0);
        }
        let [low, .., high] = self.subject.map_or([Vec3::ZERO; 8], corners);
        let size = Some(low.distance(high) / 2.1)
            .filter(|it| (1e-3..1e9).contains(it))
            // A prop is seen among its neighbours, but a speck would not be seen at all.
            .map_or(1.0, |it| if it < 0.1 { it } else { it.max(1.0) });
        let heading = self.subject.and_then(|it| it.eye).map_or(0.0, |(_, heading)| heading);
        let turn = Quat::from_rotation_y(heading + self.orbit.yaw)
            * Quat::from_rotation_x((self.orbit.pitch + pitch).clamp(-1.5, 1.5));
        let target = low.midpoint(high) + self.orbit.target;
        let eye = target + turn * Vec3::Z * self.orbit.distance * size * aspect.recip().max(1.0);
        (
            Camera::new(45.0, aspect, 0.05 * size, 200.0 * size.max(0.5))
                .looking(eye.with_y(eye.y.max(0.15 * size.min(1.0))), target),
            size,
        )
    }

    pub(crate) fn shot(&self, snapshot: &Snapshot, aspect: f32, scenery: &Scenery) -> Shot {
        let (camera, size) = self.camera(snapshot.pitch, aspect);
        let mut shot = Shot::outdoors(
            camera,
            self.subject.map_or(Vec3::ZERO, |it| it.position),
            size.floor().max(1.0),
        );
        let flat = Mat4::from_cols(
            Mat4::IDENTITY.x_axis,
            vec4(0.25, 0.001, -0.35, 0.0),
            Mat4::IDENTITY.z_axis,
            vec4(0.0, 0.006 * size, 0.0, 1.0),
        );
        let is_own_body = |sight: &Sight| {
            self.eye().is_some() && self.subject.is_some_and(|it| it.id == sight.id)
        };
        for sight in snapshot.objects.iter().filter(|sight| !sight.is_trigger) {
            shot.add_model(&sight.model, &sight.nodes, flat * sight.matrix, SHADOW, 1.0);
            if let Some(frame) = &sight.arms {
                let scale = if is_own_body(sight) { ARMS_SCALE } else { 1.0 };
                shot.add_arms_at(
                    sight.matrix * Mat4::from_scale(Vec3::splat(scale)),
                    frame,
                    scenery,
                );
            } else if !is_own_body(sight) {
                shot.add_model(&sight.model, &sight.nodes, sight.matrix, [0; 4], 1.0);
            }
        }
        for sight in snapshot.objects.iter().filter(|sight| sight.is_trigger) {
            let green = tint(COLOURS.sounds, 255);
            shot.add_model(&sight.model, &sight.nodes, sight.matrix, green, 0.18);
        }
        let marked = self
            .subject
            .filter(|it| self.marks_subject && !it.model.surfaces().is_empty())
            .map(corners);
        let edges = (0..8)
            .flat_map(|from| [1, 2, 4].map(|axis| (from, from | axis)))
            .filter(|(from, to)| from != to);
        shot.lines.extend(marked.into_iter().flat_map(|it| {
            edges
                .clone()
                .map(move |(from, to)| Line::new(it[from], it[to], colour(COLOURS.selection)))
        }));
        shot
    }

    /// The nearest object whose box a ray goes through.
    pub(crate) fn pick(snapshot: &Snapshot, ray: Ray) -> Option<&Sight> {
        let entry = |sight: &Sight| {
            let inverse = sight.matrix.inverse();
            let [a, b] = sight.model.bounds().map(|it| {
                (it - inverse.transform_point3(ray.origin))
                    / inverse.transform_vector3(ray.direction)
            });
            Some(a.min(b).max_element())
                .filter(|near| (0.0..=a.max(b).min_element()).contains(near))
        };
        snapshot
            .objects
            .iter()
            .filter_map(|sight| Some((entry(sight)?, sight)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, sight)| sight)
    }
}

impl Shot {
    /// What a player sees who stands on the ground.
    pub(crate) fn on_foot(eye: Eye, frame: &Frame, aspect: f32, scenery: &Scenery) -> Self {
        let mut shot = Self::outdoors(eye.camera(aspect), eye.position, 1.0);
        shot.add_arms_at(
            Mat4::from_scale_rotation_translation(
                Vec3::splat(ARMS_SCALE),
                eye.turn(),
                eye.position,
            ),
            frame,
            scenery,
        );
        shot
    }

    /// The ground moves along with `centre`, in whole pairs of squares.
    fn outdoors(camera: Camera, centre: Vec3, square: f32) -> Self {
        let [zenith, horizon] = COLOURS.sky.map(colour);
        let mut shot =
            Self::empty(camera, Backdrop { sky: [zenith, horizon], ground: [horizon; 2] });
        let centre = (centre.with_y(0.0) / (2.0 * square)).round() * 2.0;
        shot.add_model(
            &GROUND,
            &[],
            Mat4::from_scale(Vec3::splat(square)) * Mat4::from_translation(centre),
            [0; 4],
            1.0,
        );
        shot
    }

    fn add_arms_at(&mut self, matrix: Mat4, frame: &Frame, scenery: &Scenery) {
        let first = self.pieces.len();
        self.add_arms(frame, scenery, frame.drawn_sides());
        self.pieces[first..].iter_mut().for_each(|piece| piece.matrix = matrix * piece.matrix);
    }
    fn add_model(
        &mut self,
        model: &Model,
        nodes: &[Mat4],
        matrix: Mat4,
        tint: Colour,
        opacity: f32,
    ) {
        self.skinned.extend(model.surfaces().iter().map(|it| Skinned {
            surface: Arc::clone(it),
            joints: it.joint_matrices(nodes),
            matrix,
            tint,
            opacity,
        }));
    }
}
