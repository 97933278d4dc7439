//! What a clip can move: bones, their parents, their rest poses and their mirror pairs.

mod bone;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use glam::Vec3;

pub use bone::{Bone, Channel, NodeName, Side, TrackId};

/// Punchy's arms, the parts of an item's model, or the nodes of an Emote Animation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skeleton {
    /// Parents come first.
    joints: Vec<Joint>,
    nodes: HashMap<Bone, usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Joint {
    pub(crate) bone: Bone,
    pub(crate) parent: Option<Bone>,
    /// The value of each channel that has no keys.
    pub(crate) rest: [Vec3; 4],
    pub(crate) can_hide: bool,
}

impl Joint {
    pub(crate) fn new(bone: Bone, parent: Option<Bone>) -> Self {
        Self { bone, parent, rest: Channel::REST, can_hide: bone.is_node() }
    }
}

impl Skeleton {
    /// The nine bones of Punchy's rig.
    pub fn arms() -> &'static Arc<Self> {
        static ARMS: LazyLock<Arc<Skeleton>> = LazyLock::new(|| {
            let parents =
                [None, Some(0), Some(1), Some(2), Some(3), Some(4), Some(2), Some(6), Some(7)];
            let joint = |(bone, parent): (Bone, Option<usize>)| {
                Joint::new(bone, parent.map(|it| Bone::ALL[it]))
            };
            Arc::new(Bone::ALL.into_iter().zip(parents).map(joint).collect())
        });
        &ARMS
    }

    /// Whether it has no bones, as with a Sequence.
    pub fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    /// The bone that carries this one.
    pub fn parent(&self, bone: Bone) -> Option<Bone> {
        self.joints[self.index_of(bone)?].parent
    }

    /// The bone that mirrors this one. One with no pair mirrors itself.
    pub fn opposite(&self, bone: Bone) -> Bone {
        self.index_of(bone.opposite()).map_or(bone, |index| self.joints[index].bone)
    }

    pub(crate) fn has_track(&self, id: TrackId) -> bool {
        self.index_of(id.bone)
            .is_some_and(|index| id.channel != Channel::Visible || self.joints[index].can_hide)
    }

    pub(crate) fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The joints that are not the rig's.
    pub(crate) fn nodes(&self) -> &[Joint] {
        &self.joints[self.joints.len() - self.nodes.len()..]
    }

    #[inline]
    pub(crate) fn index_of(&self, bone: Bone) -> Option<usize> {
        match bone {
            Bone::Node(_) | Bone::Part(_) => self.nodes.get(&bone).copied(),
            _ => bone.slot().filter(|&slot| slot < self.joints.len() - self.nodes.len()),
        }
    }

    pub(crate) fn push(&mut self, joint: Joint) {
        if joint.bone.slot().is_none() {
            self.nodes.insert(joint.bone, self.joints.len());
        }
        self.joints.push(joint);
    }
}

impl FromIterator<Joint> for Skeleton {
    fn from_iter<I: IntoIterator<Item = Joint>>(joints: I) -> Self {
        let mut skeleton = Self::default();
        joints.into_iter().for_each(|joint| skeleton.push(joint));
        skeleton
    }
}
