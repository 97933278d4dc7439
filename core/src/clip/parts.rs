//! Item clips. Their files have the shape of arm clip files, and their bones are those of a model.

use std::sync::Arc;

use super::{Clip, Format, LoopMode, Provenance};
use crate::Time;
use crate::skeleton::{Bone, Joint, Skeleton};

/// How many seconds of a clip that has no end are played and filmed.
const SHOWN_SECONDS: f32 = 8.0;

impl Clip {
    /// An item clip with no bones yet.
    pub(crate) fn of_parts(name: &str) -> Self {
        let mut clip = Self { format: &Format::PARTS, ..Self::blank(name) };
        clip.set_skeleton(Arc::default());
        clip
    }

    /// For an item clip of a pack, the path that definitions know its file by.
    pub fn item_file(&self) -> Option<&str> {
        self.item_file.0.as_deref()
    }

    /// Whether it is an item clip that loops with no length, so that its clock runs on.
    pub fn is_endless(&self) -> bool {
        self.format.moves_parts && self.loop_mode == LoopMode::Loop && self.length <= Time::ZERO
    }

    /// Where playing it stops or starts over.
    pub fn end(&self) -> Time {
        Time::new(SHOWN_SECONDS)
            .filter(|_| self.is_endless())
            .unwrap_or(self.length)
            .max(Time::ZERO)
    }

    /// Gives it the bones of its model. Those that it keys and the model lacks come last.
    pub(crate) fn attach(&mut self, file: &Arc<str>, model: &Skeleton) {
        let is_used = |&bone: &Bone| {
            self.has_keys(bone) || self.layers().iter().any(|layer| layer.bone == bone)
        };
        let strays = self.bones().filter(|&it| model.index_of(it).is_none()).filter(is_used);
        let mut skeleton = model.clone();
        strays.for_each(|bone| skeleton.push(Joint::new(bone, None)));
        let tracks = |joint: &Joint| {
            let index = self.skeleton.index_of(joint.bone);
            index.map_or_else(Arc::default, |index| Arc::clone(&self.tracks[index]))
        };
        self.tracks = skeleton.joints().iter().map(tracks).collect();
        (self.skeleton, self.item_file) = (Arc::new(skeleton), Provenance(Some(Arc::clone(file))));
    }
}
