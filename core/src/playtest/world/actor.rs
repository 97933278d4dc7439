//! One object while it runs.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use super::Character;
use super::holding::Hold;
use crate::clip::quaternion;
use crate::model::Model;
use crate::playtest::animator::{Animator, Load};
use crate::playtest::console::Console;
use crate::playtest::loading::Repertoire;
use crate::playtest::locomotion::Locomotion;
use crate::playtest::{Appearance, Body, Kind, Line, Mode, Object, Setup, Tone, Variable};

/// What stands in for a model that cannot be read.
const MISSING: [u8; 3] = [226, 80, 200];

pub(in crate::playtest) struct Actor {
    pub(in crate::playtest) id: String,
    pub(in crate::playtest) animator: Animator,
    pub(in crate::playtest) character: Option<Character>,
    pub(in crate::playtest) locomotion: Option<Locomotion>,
    pub(in crate::playtest) variables: BTreeMap<String, Variable>,
    pub(in crate::playtest) place: Pose,
    /// As the last frame ended.
    pub(super) earlier_place: Pose,
    /// How fast it moved and turned in the last frame.
    pub(super) speeds: [Vec3; 2],
    pub(super) scale: Vec3,
    /// With its place on that parent.
    pub(super) parent: Option<(usize, Pose)>,
    pub(in crate::playtest) hold: Option<Hold>,
    /// The one that has let it go, and that it is not yet clear of.
    pub(super) thrower: Option<usize>,
    pub(super) body: Body,
    pub(super) is_trigger: bool,
    pub(super) is_round: bool,
    pub(super) handles: Option<(RigidBodyHandle, ColliderHandle)>,
}

fn animator(object: &Object, setup: &Setup, console: &Console) -> Animator {
    let item =
        if let Appearance::Arms { item } = &object.model { Some(item.clone()) } else { None };
    let repertoire = Repertoire {
        stack: Arc::clone(&setup.stack),
        rig: setup.rig,
        items: item.clone().flatten().map(|id| [Some(setup.stack.item(&id)), None]),
    };
    let model = match &object.model {
        Appearance::Figure => Model::figure(),
        Appearance::Arms { .. } => Model::arms(&repertoire.staging(None)).into(),
        Appearance::Box(colour) => Model::block(*colour).into(),
        Appearance::Ball(colour) => Model::ball(*colour).into(),
        Appearance::Sword => Model::sword().into(),
        Appearance::File(file) => {
            setup.shelf.model(&setup.folder.join(file)).unwrap_or_else(|cause| {
                console.push(Line::new(Tone::Error, cause));
                Model::block(MISSING).into()
            })
        }
    };
    if let Appearance::File(file) = &object.model {
        model.notes.iter().for_each(|note| console.warn(&format!("{file}: {note}")));
    }
    let is_on_the_spot =
        object.kind == Kind::Character && item.is_none() && setup.mode != Mode::Preview;
    let mut animator =
        Animator::new(&object.id, model, item.map(|_| repertoire.clone()), is_on_the_spot, console);
    for clip in &object.external_clips {
        let shelf = setup.shelf.clone();
        let path = setup.folder.join(&clip.file);
        let name = clip.name.clone();
        let like = repertoire.clone();
        let load: Load = Box::new(move || shelf.clip(&path, &name, &like));
        animator.clips.add_external(&clip.name, load);
    }
    animator.autoplay(object);
    animator
}

impl Actor {
    pub(super) fn new(object: &Object, setup: &Setup, console: &Console) -> Self {
        let animator = animator(object, setup, console);
        let height = || {
            (!animator.model.surfaces().is_empty())
                .then(|| animator.model.bounds()[1].y * object.scale.y)
        };
        let character = (object.kind == Kind::Character).then(|| Character::new(height()));
        let is_trigger = object.trigger && character.is_none();
        let place = Pose::from_parts(object.position, quaternion(object.rotation));
        Self {
            id: object.id.clone(),
            body: if is_trigger || character.is_some() { Body::Kinematic } else { object.body },
            animator,
            character,
            locomotion: None,
            variables: object.variables.clone(),
            place,
            earlier_place: place,
            speeds: [Vec3::ZERO; 2],
            scale: object.scale,
            parent: None,
            hold: None,
            thrower: None,
            is_trigger,
            is_round: matches!(object.model, Appearance::Ball(_)),
            handles: None,
        }
    }

    /// Gives a character the heading of its rotation, and takes any tilt away.
    pub(super) fn stand_upright(&mut self) {
        let forward = self.place.rotation * Vec3::Z;
        self.face(forward.x.atan2(forward.z));
    }

    pub(in crate::playtest) fn face(&mut self, heading: f32) {
        if let Some(character) = &mut self.character {
            character.heading = (heading + PI).rem_euclid(2.0 * PI) - PI;
            self.place.rotation = Quat::from_rotation_y(character.heading);
        }
    }

    /// From its model's space to the world. The arms hang from the eye, and look where it looks.
    pub(super) fn matrix(&self, pitch: f32) -> Mat4 {
        let (eye, pitch) =
            self.character.as_ref().map_or((Vec3::ZERO, 0.0), |it| (it.eye(), pitch));
        let turn = Quat::from_rotation_y(PI) * Quat::from_rotation_x(pitch);
        let view = Mat4::from_rotation_translation(turn, eye);
        self.place.to_mat4()
            * if self.animator.is_arms() { view } else { Mat4::IDENTITY }
            * Mat4::from_scale(self.scale)
    }
}
