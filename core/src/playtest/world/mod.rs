//! The objects of a run, and where they are.

mod actor;
mod character;
mod holding;
mod physics;
mod triggers;

use std::collections::BTreeSet;

use rapier3d::math::Pose;
use rapier3d::pipeline::PhysicsWorld;

use super::console::Console;
use super::{Setup, Sight};
pub(super) use actor::Actor;
pub(super) use character::Character;

/// A little less than straight up.
const STEEPEST_LOOK: f32 = 1.5;

pub(super) struct World {
    pub(super) actors: Vec<Actor>,
    physics: PhysicsWorld,
    /// Each trigger, with each object that is inside it.
    overlaps: BTreeSet<(usize, usize)>,
    /// The seconds that have been run.
    pub(super) clock: f64,
    /// How far the player looks up.
    pitch: f32,
}

impl World {
    /// The scene has to have passed its check.
    pub(super) fn new(setup: &Setup, console: &Console) -> Self {
        let objects = &setup.scene.objects;
        let actors = objects.iter().map(|object| Actor::new(object, setup, console)).collect();
        let mut world = Self {
            actors,
            physics: PhysicsWorld::new(),
            overlaps: BTreeSet::new(),
            clock: 0.0,
            pitch: 0.0,
        };
        let locals: Vec<_> = world.actors.iter().map(|actor| actor.place).collect();
        let parent_of = |index: usize| setup.scene.find(objects[index].parent.as_ref()?);
        for (index, actor) in world.actors.iter_mut().enumerate() {
            actor.parent = parent_of(index).map(|parent| (parent, locals[index]));
            actor.place = std::iter::successors(Some(index), |&it| parent_of(it))
                .fold(Pose::IDENTITY, |below, it| locals[it] * below);
            actor.stand_upright();
            actor.earlier_place = actor.place;
        }
        world.add_bodies();
        world
    }

    pub(super) fn find(&self, id: &str) -> Option<usize> {
        self.actors.iter().position(|actor| actor.id == id)
    }

    pub(super) fn pitch(&self) -> f32 {
        self.pitch
    }

    pub(super) fn look_up(&mut self, radians: f32) {
        self.pitch = (self.pitch + radians).clamp(-STEEPEST_LOOK, STEEPEST_LOOK);
    }

    /// Notes how far everything has moved in the frame that ends.
    pub(super) fn end_frame(&mut self, seconds: f32) {
        for actor in &mut self.actors {
            let from = std::mem::replace(&mut actor.earlier_place, actor.place);
            let to = actor.place;
            let turn = to.rotation * from.rotation.inverse();
            actor.speeds = [
                to.translation - from.translation,
                if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis(),
            ]
            .map(|it| it / seconds);
        }
    }

    pub(super) fn sight(&mut self, index: usize) -> Sight {
        let holder =
            self.actors[index].hold.as_ref().map(|hold| self.actors[hold.holder].id.clone());
        let actor = &mut self.actors[index];
        let posed = actor.animator.posed();
        Sight {
            nodes: posed.nodes.clone(),
            arms: posed.arms.clone(),
            id: actor.id.clone(),
            model: actor.animator.model.clone(),
            matrix: actor.matrix(self.pitch),
            position: actor.place.translation,
            eye: actor
                .character
                .as_ref()
                .map(|it| (actor.place.translation + it.eye(), it.heading)),
            is_trigger: actor.is_trigger,
            state: actor.locomotion.as_ref().map(super::locomotion::Locomotion::state),
            holder,
            clips: actor.animator.statuses(),
        }
    }
}
