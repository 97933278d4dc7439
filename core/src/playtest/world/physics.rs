//! Bodies and capsules, on rapier.

use glam::Vec3;
use rapier3d::control::{
    CharacterAutostep, CharacterCollision, CharacterLength, EffectiveCharacterMovement,
    KinematicCharacterController,
};
use rapier3d::prelude::*;

use super::{Actor, World};
use crate::playtest::Body;

/// What a character's capsule keeps between itself and what it touches.
const GAP: f32 = 0.01;
/// In kilograms.
const CHARACTER_MASS: f32 = 70.0;
/// In kilograms for a cubic metre, which is that of a wooden crate with little in it.
const DENSITY: f32 = 60.0;
const CHARACTERS: Group = Group::GROUP_2;

fn controller() -> KinematicCharacterController {
    let autostep = CharacterAutostep {
        max_height: CharacterLength::Absolute(0.3),
        min_width: CharacterLength::Absolute(0.1),
        include_dynamic_bodies: false,
    };
    KinematicCharacterController {
        offset: CharacterLength::Absolute(GAP),
        snap_to_ground: Some(CharacterLength::Absolute(0.2)),
        autostep: Some(autostep),
        ..Default::default()
    }
}

fn collider(actor: &Actor) -> ColliderBuilder {
    if let Some(character) = &actor.character {
        let (half, radius) = (character.height / 2.0, (character.height / 2.0).min(0.32));
        let groups = InteractionGroups::all().with_memberships(CHARACTERS);
        return ColliderBuilder::capsule_y(half - radius, radius)
            .translation(Vec3::Y * (half + GAP))
            .collision_groups(groups);
    }
    let [low, high] = actor
        .animator
        .model
        .bounds()
        .map(|corner| (corner * actor.scale).clamp(Vec3::splat(-1e4), Vec3::splat(1e4)));
    let half = ((high - low) / 2.0).max(Vec3::splat(0.005));
    let shape = if actor.is_round {
        ColliderBuilder::ball(half.max_element()).restitution(0.6)
    } else {
        ColliderBuilder::cuboid(half.x, half.y, half.z)
    };
    shape.translation(low.midpoint(high)).density(DENSITY).sensor(actor.is_trigger)
}

impl World {
    pub(super) fn add_bodies(&mut self) {
        let ground = ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).user_data(u128::MAX);
        self.physics.insert(RigidBodyBuilder::fixed(), ground);
        for (index, actor) in self.actors.iter_mut().enumerate() {
            let body = match actor.body {
                Body::None => continue,
                Body::Static => RigidBodyBuilder::fixed(),
                Body::Kinematic => RigidBodyBuilder::kinematic_position_based(),
                Body::Dynamic => RigidBodyBuilder::dynamic().ccd_enabled(true).angular_damping(0.4),
            };
            actor.handles = Some(
                self.physics
                    .insert(body.pose(actor.place), collider(actor).user_data(index as u128)),
            );
        }
        self.physics.detect_collisions(&(), &());
        for index in 0..self.actors.len() {
            let is_grounded = self.actors[index].character.is_some()
                && self
                    .slide(index, Vec3::NEG_Y * 0.05, 1.0, &mut Vec::new())
                    .is_some_and(|it| it.grounded);
            self.actors[index]
                .character
                .iter_mut()
                .for_each(|character| character.is_grounded = is_grounded);
        }
    }

    /// An object's shape, and where that lies on the object.
    pub(super) fn shape(&self, index: usize) -> Option<(&SharedShape, Pose)> {
        let collider = self.physics.colliders.get(self.actors[index].handles?.1)?;
        Some((collider.shared_shape(), *collider.position_wrt_parent()?))
    }

    /// How far a character gets. It passes through triggers, and what it holds or has just thrown.
    fn slide(
        &self,
        index: usize,
        wanted: Vec3,
        seconds: f32,
        hits: &mut Vec<CharacterCollision>,
    ) -> Option<EffectiveCharacterMovement> {
        let (shape, offset) = self.shape(index)?;
        let is_solid = |_, collider: &Collider| {
            let other =
                usize::try_from(collider.user_data).ok().filter(|other| *other < self.actors.len());
            other.is_none_or(|other| {
                !self.follows(other, index) && self.actors[other].thrower != Some(index)
            })
        };
        let queries = self
            .physics
            .query_pipeline_with_filter(QueryFilter::new().exclude_sensors().predicate(&is_solid));
        let place = self.actors[index].place * offset;
        Some(
            controller()
                .move_shape(seconds, &queries, &**shape, &place, wanted, |hit| hits.push(hit)),
        )
    }

    fn walk(&mut self, index: usize, seconds: f32) -> Option<()> {
        let actor = &mut self.actors[index];
        let wanted = actor
            .character
            .as_mut()
            .filter(|_| actor.hold.is_none())?
            .stride(seconds, self.physics.gravity.y);
        let mut hits = Vec::new();
        let moved = self.slide(index, wanted, seconds, &mut hits)?;
        let shape = self.shape(index)?.0.clone();
        let PhysicsWorld { broad_phase, narrow_phase, bodies, colliders, .. } = &mut self.physics;
        let only = QueryFilter::only_dynamic();
        let mut queries = broad_phase.as_query_pipeline_mut(
            narrow_phase.query_dispatcher(),
            bodies,
            colliders,
            only,
        );
        controller().solve_character_collision_impulses(
            seconds,
            &mut queries,
            &*shape,
            CHARACTER_MASS,
            &hits,
        );

        let actor = &mut self.actors[index];
        actor.place.translation += moved.translation;
        let character = actor.character.as_mut()?;
        character.is_grounded = moved.grounded && wanted.y <= 0.0;
        if character.is_grounded || (wanted.y > 0.0 && moved.translation.y < wanted.y / 2.0) {
            character.velocity.y = 0.0;
        }
        Some(())
    }

    pub(in crate::playtest) fn step_physics(&mut self, seconds: f32) {
        for index in 0..self.actors.len() {
            self.walk(index, seconds);
            if self.actors[index].thrower.is_some_and(|thrower| !self.meet(index, thrower, 1.0)) {
                self.set_thrower(index, None);
            }
            let Actor { place, handles, .. } = self.actors[index];
            match handles.and_then(|(body, _)| self.physics.bodies.get_mut(body)) {
                Some(body) if body.is_kinematic() => body.set_next_kinematic_position(place),
                Some(body) if body.is_fixed() && *body.position() != place => {
                    body.set_position(place, true)
                }
                _ => {}
            }
        }
        self.physics.integration_parameters.dt = seconds;
        self.physics.step();
        for actor in &mut self.actors {
            let body = actor
                .handles
                .and_then(|(body, _)| self.physics.bodies.get(body))
                .filter(|body| body.is_dynamic());
            actor.place =
                body.map(|body| *body.position()).filter(Pose::is_finite).unwrap_or(actor.place);
        }
    }

    fn parts(&mut self, index: usize) -> Option<(&mut RigidBody, &mut Collider)> {
        let (body, collider) = self.actors[index].handles?;
        self.physics.bodies.get_mut(body).zip(self.physics.colliders.get_mut(collider))
    }

    /// Puts an object somewhere, with no sweep to there.
    pub(in crate::playtest) fn teleport(&mut self, index: usize, place: Pose) {
        let parent = self.actors[index]
            .parent
            .map(|(parent, _)| (parent, self.actors[parent].place.inv_mul(&place)));
        let actor = &mut self.actors[index];
        (actor.place, actor.earlier_place, actor.parent) = (place, place, parent);
        self.parts(index).into_iter().for_each(|(body, _)| body.set_position(place, true));
    }

    /// While it is held, a dynamic body is swept, and a static one touches nothing.
    pub(super) fn set_held(&mut self, index: usize, is_held: bool) {
        let Actor { body: kind, speeds, .. } = self.actors[index];
        match (kind, self.parts(index)) {
            (Body::Static, Some((_, collider))) => collider.set_enabled(!is_held),
            (Body::Dynamic, Some((body, _))) if is_held => {
                body.set_body_type(RigidBodyType::KinematicPositionBased, true)
            }
            (Body::Dynamic, Some((body, _))) => {
                body.set_body_type(RigidBodyType::Dynamic, true);
                body.set_linvel(speeds[0], true);
                body.set_angvel(speeds[1], true);
            }
            _ => {}
        }
    }

    /// A hand is inside its owner's capsule, which would knock aside whatever it lets go.
    pub(super) fn set_thrower(&mut self, index: usize, thrower: Option<usize>) {
        self.actors[index].thrower = thrower;
        let touched = if thrower.is_some() { !CHARACTERS } else { Group::ALL };
        self.parts(index).into_iter().for_each(|(_, collider)| {
            collider.set_collision_groups(collider.collision_groups().with_filter(touched))
        });
    }

    pub(in crate::playtest) fn velocity(&mut self, index: usize) -> Vec3 {
        let Actor { character, speeds, .. } = &self.actors[index];
        let own = character.as_ref().map_or(speeds[0], |character| character.velocity);
        self.parts(index)
            .filter(|(body, _)| body.is_dynamic())
            .map_or(own, |(body, _)| body.linvel())
    }

    /// Returns whether it is something that has a velocity of its own.
    pub(in crate::playtest) fn set_velocity(&mut self, index: usize, velocity: Vec3) -> bool {
        let of_character =
            self.actors[index].character.as_mut().map(|character| character.set_velocity(velocity));
        of_character
            .or_else(|| {
                self.parts(index)
                    .filter(|(body, _)| body.is_dynamic())
                    .map(|(body, _)| body.set_linvel(velocity, true))
            })
            .is_some()
    }
}
