//! An item's look, from the user's own files or else a stand-in.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{Mat4, Vec3};

use super::definition::{Leaf, Situation};
use super::files::{Definition, Loaded};
use super::model::Context;
use super::parts::{PartsShape, PosedParts};
use super::shape::{Origin, Shape};
use super::{Catalog, Look, Part, Resources, StandIn};
use crate::clip::Pose;
use crate::playback::{Activity, Frame, Held, ItemModel, Usage};
use crate::rig::{HandSolver, UNIT};
use crate::skeleton::{Bone, Side};

/// With more shapes than this, those that nothing shows are forgotten.
const MOST_SHAPES: usize = 512;

/// Gives any item a look. With no resources it has only stand-ins.
#[derive(Debug, Default)]
pub struct Library {
    parts: Mutex<HashMap<u64, Loaded<Arc<PartsShape>>>>,
    catalog: Arc<Catalog>,
    definitions: Mutex<HashMap<String, Loaded<Arc<Definition>>>>,
    shapes: Mutex<HashMap<ShapeKey, Arc<Shape>>>,
}

/// An item's id, one of its models' ids with its tints, and where that is shown.
type ShapeKey = (String, String, Vec<[u8; 3]>, Context);

fn locked<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Nobody waits while another thread loads.
pub(super) fn cached<K: Eq + std::hash::Hash, V: Clone>(
    cache: &Mutex<HashMap<K, V>>,
    key: K,
    load: impl FnOnce() -> V,
) -> V {
    let known = locked(cache).get(&key).cloned();
    known.unwrap_or_else(|| {
        let value = load();
        locked(cache).entry(key).or_insert(value).clone()
    })
}

impl Library {
    /// Looks for each file in these, the highest first.
    pub fn new(sources: &[Resources]) -> Self {
        Self { catalog: Arc::new(Catalog::of(sources)), ..Self::default() }
    }

    /// Every item that it has files for.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// An item at the start of its idle, if it has parts.
    pub fn in_hand(&self, item: &Held, side: Side, usage: Usage) -> Look {
        let pose = |model: &ItemModel| (model.pose(Activity::default(), side), 0.0);
        self.parts_or_model(item, side, usage, self.posed(item, side, pose))
    }

    fn parts_or_model(
        &self,
        item: &Held,
        side: Side,
        usage: Usage,
        parts: Option<Loaded<PosedParts>>,
    ) -> Look {
        match parts {
            Some(Ok(parts)) => parts.look(),
            Some(Err(cause)) => {
                Look { fault: Some(cause), ..self.model_in_hand(item, side, usage) }
            }
            None => self.model_in_hand(item, side, usage),
        }
    }

    fn parts_shape(&self, model: &ItemModel) -> Loaded<Arc<PartsShape>> {
        let load = || PartsShape::load(&self.catalog.files, &model.definition).map(Arc::new);
        cached(&self.parts, model.definition.fingerprint, load)
    }

    /// The bones of a model, unless it cannot be read.
    pub fn bones_of(&self, model: &ItemModel) -> Vec<Bone> {
        self.parts_shape(model).map(|it| it.geometry.bones().collect()).unwrap_or_default()
    }

    /// `pose` gives the pose and the clock.
    fn posed(
        &self,
        item: &Held,
        side: Side,
        pose: impl FnOnce(&ItemModel) -> (Pose, f32),
    ) -> Option<Loaded<PosedParts>> {
        let model = item.model()?;
        Some(self.parts_shape(model).map(|shape| {
            let of_java = || {
                let situation =
                    Situation { context: Context::ThirdPerson(side), usage: Usage::Idle };
                let leaf =
                    situation.leaves(&self.definition(item).ok()?.tree).into_iter().next()?;
                Some(self.shape(item, &leaf, situation.context).displays.clone())
            };
            let displays = shape.displays.clone().or_else(of_java).unwrap_or_default();
            let context =
                if displays.disagree(side) { Context::FirstPerson } else { Context::ThirdPerson };
            let base = displays.matrix(context(side)) * Mat4::from_scale(Vec3::splat(UNIT));
            let (pose, clock) = pose(model);
            PosedParts { shape, base, pose, clock }
        }))
    }

    fn parts_in(&self, frame: &Frame, side: Side) -> Option<Loaded<PosedParts>> {
        let (hand, activity) = (frame.hand(side), frame.hand(side).activity);
        self.posed(hand.item.as_ref()?, side, |model| {
            (
                if activity.is_posed { frame.pose().clone() } else { model.pose(activity, side) },
                activity.clock,
            )
        })
    }

    /// The model parts that one hand of a frame shows, in the space of its item.
    pub fn parts(&self, frame: &Frame, side: Side) -> Option<PosedParts> {
        self.parts_in(frame, side)?.ok()
    }

    fn model_in_hand(&self, item: &Held, side: Side, usage: Usage) -> Look {
        // The clip does the posing, so these keep their idle models.
        let is_posed = matches!(item.group(), Some("SHIELD" | "TRIDENT"));
        let usage = if is_posed && usage != Usage::Idle { Usage::HeldBack } else { usage };
        let situation = Situation { context: Context::ThirdPerson(side), usage };
        let stands_up = self.takes_first_person(item, side, situation).unwrap_or(false);
        let context = if stands_up { Context::FirstPerson(side) } else { situation.context };
        self.look(item, Situation { context, usage })
    }

    /// An item as other players see it held, which is what the maker of its model has placed.
    pub(crate) fn in_third_person(&self, item: &Held, side: Side) -> Look {
        self.look(item, Situation { context: Context::ThirdPerson(side), usage: Usage::Idle })
    }

    /// What one hand of a frame shows. An empty hand has no parts.
    pub fn held(&self, frame: &Frame, side: Side) -> Look {
        let hand = frame.hand(side);
        let look = |item| self.parts_or_model(item, side, hand.usage, self.parts_in(frame, side));
        hand.item.as_ref().map(look).unwrap_or_default()
    }

    /// The Hand tool's solver for one hand of a frame, on a screen of this shape.
    pub fn solver(&self, frame: &Frame, side: Side, aspect: f32) -> Option<HandSolver> {
        let limb = frame.limb(side);
        limb.solver(self.held(frame, side).tip(&limb), aspect)
    }

    /// An item as an inventory shows it, about a block in size and around the origin.
    pub fn portrait(&self, item: &Held) -> Look {
        let look = self.look(item, Situation { context: Context::Inventory, usage: Usage::Idle });
        // An inventory shows the Java model, but an item's own parts tell more than a stand-in.
        let pose = |model: &ItemModel| (model.pose(Activity::default(), Side::Right), 0.0);
        let parts = look.is_stand_in.then(|| self.posed(item, Side::Right, pose)?.ok()).flatten();
        let aslant = Mat4::from_rotation_x(0.5) * Mat4::from_rotation_y(0.8);
        parts.map_or(look, |it| it.by_itself().moved(aslant).look())
    }

    /// Punchy! takes the third-person entry of a model, unless the two stand it up very differently.
    fn takes_first_person(&self, item: &Held, side: Side, situation: Situation) -> Loaded<bool> {
        let definition = self.definition(item)?;
        let is_exempt = definition.is_from_pack
            || matches!(situation.usage, Usage::Running { .. } | Usage::HeldBack)
            || matches!(item.group(), Some("TRIDENT" | "SPEAR" | "FOOD" | "INGREDIENT"));
        let disagrees =
            |leaf: &Leaf| self.shape(item, leaf, situation.context).displays.disagree(side);
        Ok(item.id() == "minecraft:pink_petals"
            || (!is_exempt && situation.leaves(&definition.tree).first().is_some_and(disagrees)))
    }

    fn look(&self, item: &Held, situation: Situation) -> Look {
        self.own_look(item, situation).unwrap_or_else(|fault| {
            let context = match situation.context {
                Context::FirstPerson(side) => Context::ThirdPerson(side),
                other => other,
            };
            Look {
                fault: Some(fault),
                ..StandIn::for_item(item).look(Situation { context, ..situation })
            }
        })
    }

    /// The error says why nothing of it can be drawn.
    fn own_look(&self, item: &Held, situation: Situation) -> Loaded<Look> {
        let mut look = Look::default();
        for leaf in situation.leaves(&self.definition(item)?.tree) {
            let shape = self.shape(item, &leaf, situation.context);
            let flip = Mat4::from_scale(Vec3::new(1.0, -1.0, -1.0));
            let inner = match shape.origin {
                Origin::Model => leaf.transformation.unwrap_or_default(),
                Origin::Entity => leaf.transformation.unwrap_or(flip),
                Origin::Placed => Mat4::IDENTITY,
            };
            let matrix = shape.displays.matrix(situation.context)
                * inner
                * Mat4::from_scale(Vec3::splat(UNIT));
            look.parts.extend(shape.meshes.iter().map(|mesh| Part {
                mesh: Arc::clone(mesh),
                matrix,
                bone: None,
            }));
            look.fault = look.fault.or_else(|| shape.fault.clone());
            look.is_stand_in |= shape.is_stand_in;
        }
        match look.fault {
            Some(fault) if look.parts.is_empty() => Err(fault),
            _ => Ok(look),
        }
    }

    fn definition(&self, item: &Held) -> Loaded<Arc<Definition>> {
        cached(&self.definitions, item.id().to_owned(), || {
            self.catalog.files.definition(item.id()).map(Arc::new)
        })
    }

    fn shape(&self, item: &Held, leaf: &Leaf, context: Context) -> Arc<Shape> {
        let context = context.on_the_right();
        let key = (item.id().to_owned(), leaf.model.clone(), leaf.tints.clone(), context);
        cached(&self.shapes, key, || {
            let mut shapes = locked(&self.shapes);
            if shapes.len() >= MOST_SHAPES {
                shapes.retain(|_, shape| shape.meshes.iter().any(|it| Arc::strong_count(it) > 1));
            }
            drop(shapes);
            Arc::new(Shape::load(&self.catalog.files, item, leaf, context))
        })
    }
}
