//! What is open and selected. Each undo step remembers it.

use std::sync::Arc;

use haymaker_core::clip::ClipId;
use haymaker_core::edit::Selection;
use haymaker_core::pack::Pack;
use haymaker_core::problem::Problem;
use haymaker_core::skeleton::Bone;

#[derive(Clone)]
pub(crate) struct Focus {
    pub(crate) clip: Option<ClipId>,
    /// The clip that was open when its file stopped parsing.
    pub(crate) awaited: Option<String>,
    pub(crate) bone: Bone,
    pub(crate) selection: Arc<Selection>,
    /// The group of the pose layer that posing keys, in place of the clip's own keys.
    pub(crate) layer: Option<u16>,
}

impl Focus {
    pub(crate) fn open(&mut self, clip: Option<ClipId>) {
        (self.clip, self.awaited, self.selection, self.layer) = (clip, None, Arc::default(), None);
    }

    /// Keeps to what the pack still has. `open` is the name that the clip had before the edit.
    pub(super) fn follow(&mut self, pack: &Pack, open: Option<String>) {
        // The open clip may have moved to another file, or gone.
        if self.clip.and_then(|id| pack.entry(id)).is_none() {
            let wanted = open.or(self.awaited.take());
            let is_broken = pack
                .clip_files()
                .chain(pack.item_clip_files())
                .any(|(_, file)| file.problems().iter().any(Problem::is_error));
            let other = || {
                pack.loaded()
                    .chain(pack.item_entries())
                    .next()
                    .filter(|_| !is_broken || wanted.is_none())
            };
            let found = wanted.as_ref().and_then(|name| pack.find_any(name)).or_else(other);
            self.open(found.map(|(_, entry)| entry.id()));
            self.awaited = wanted.filter(|_| found.is_none() && is_broken);
        }
        let clip = self.clip.and_then(|id| pack.clip(id));
        self.layer.take_if(|&mut group| clip.and_then(|it| it.pose_layer(group)).is_none());
        if let Some(clip) = clip.filter(|clip| clip.bones().all(|it| it != self.bone)) {
            self.bone = clip.bones().next().unwrap_or(self.bone);
        }
        match clip {
            Some(clip) => Arc::make_mut(&mut self.selection).retain_existing(clip),
            None => self.selection = Arc::default(),
        }
    }
}
