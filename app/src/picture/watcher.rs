//! A picture of a run in the Playtest workspace.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use glam::{Mat4, Quat, Vec3, vec4};
use haymaker_core::model::Model;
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
        if let Some((eye, heading)) = self.eye() {
            let forward = Quat::from_rotation_y(heading) * Quat::from_rotation_x(-pitch) * Vec3::Z;
            return (
                Camera::new(FIELD_OF_VIEW, aspect, NEAR_PLANE * ARMS_SCALE, 200.0)
                    .looking(eye, eye + forward),
                1.0,
            );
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
        let [zenith, horizon] = COLOURS.sky.map(colour);
        let mut shot =
            Shot::empty(camera, Backdrop { sky: [zenith, horizon], ground: [horizon; 2] });
        // The ground moves along in whole pairs of squares.
        let square = size.floor().max(1.0);
        let centre = (self.subject.map_or(Vec3::ZERO, |it| it.position.with_y(0.0))
            / (2.0 * square))
            .round()
            * 2.0;
        let place = Mat4::from_scale(Vec3::splat(square)) * Mat4::from_translation(centre);
        shot.add_model(&GROUND, &[], place, [0; 4], 1.0);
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
                let first = shot.pieces.len();
                shot.add_arms(frame, scenery, frame.drawn_sides());
                let matrix = sight.matrix
                    * Mat4::from_scale(Vec3::splat(if is_own_body(sight) {
                        ARMS_SCALE
                    } else {
                        1.0
                    }));
                shot.pieces[first..]
                    .iter_mut()
                    .for_each(|piece| piece.matrix = matrix * piece.matrix);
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
