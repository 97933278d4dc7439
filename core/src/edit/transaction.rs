//! A group of changes that is made, and undone, as one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::change::{Change, ClipChange};
use super::{EditError, Edited};
use crate::bake::Remark;
use crate::clip::{Clip, ClipId};
use crate::pack::{Pack, PackPath};
use crate::skeleton::{Bone, TrackId};
use crate::{Progress, Time, Version};

/// Changes a pack and remembers how to take that back. Each method sees the result of the last.
#[derive(Debug)]
pub struct Transaction<'a> {
    pack: &'a mut Pack,
    version: Version,
    progress: &'a Progress,
    changes: Vec<Change>,
    pub(super) side_effects: SideEffects,
    /// The bones whose source has to be baked again, with the times of the keys that have changed.
    pub(super) stale: BTreeMap<(ClipId, Bone), RangeInclusive<Time>>,
    /// Clips whose copies have to be brought up to date, although they have not changed.
    pub(super) leaders: BTreeSet<ClipId>,
}

/// What an edit did beyond what was asked, which the user should be told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SideEffects {
    /// How many keys were replaced by others that landed on them.
    pub replaced_keys: usize,
    /// Channels whose curve changed because a mode belongs to the whole keyframe.
    pub bent_tracks: BTreeSet<TrackId>,
    /// What keys from the other layout have lost on the way.
    pub remarks: Vec<Remark>,
    /// The token that was added to keep a legacy clip's motion under a new name.
    pub added_token: Option<&'static str>,
    /// A name that rules still use for a renamed clip, because its other hand's copy answers to it.
    pub kept_in_rules: Option<String>,
}

impl<'a> Transaction<'a> {
    /// Runs `edit`. If that fails, the pack is put back as it was.
    pub(super) fn run<T, E: From<EditError>>(
        pack: &'a mut Pack,
        (version, progress): (Version, &'a Progress),
        edit: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<(T, Vec<Change>), E> {
        let mut transaction = Self {
            pack,
            version,
            progress,
            changes: Vec::new(),
            side_effects: SideEffects::default(),
            stale: BTreeMap::new(),
            leaders: BTreeSet::new(),
        };
        let outcome = edit(&mut transaction).and_then(|value| {
            transaction.settle()?;
            Ok(value)
        });
        match outcome {
            Ok(value) => Ok((value, transaction.changes)),
            Err(error) => {
                for change in transaction.changes.iter_mut().rev() {
                    change.swap(transaction.pack);
                }
                Err(error)
            }
        }
    }

    /// Makes whatever follows from something else do so: linked ends, baked keys and linked copies.
    fn settle(&mut self) -> Edited {
        let changed = self.changes.iter().filter_map(|change| match change {
            Change::Clip(id, _) => Some(*id),
            _ => None,
        });
        let mut changed = Vec::from_iter(changed.collect::<BTreeSet<_>>());
        changed.retain(|&id| self.pack.clip(id).is_some());
        for &id in &changed {
            self.conform_emote(id)?;
            self.bind_molang(id)?;
            self.tie_ends(id)?;
            self.mark_driven_bones(id);
        }
        self.bake_stale_bones()?;
        self.follow_originals(changed)
    }

    pub(super) fn mark_stale(&mut self, id: ClipId, bone: Bone, times: RangeInclusive<Time>) {
        let known = self.stale.entry((id, bone)).or_insert_with(|| times.clone());
        *known = *known.start().min(times.start())..=*known.end().max(times.end());
    }

    /// Each holds what the clip had before it.
    pub(super) fn changes_to(&self, id: ClipId) -> impl Iterator<Item = &ClipChange> {
        self.changes.iter().filter_map(move |change| match change {
            Change::Clip(changed, change) if *changed == id => Some(change),
            _ => None,
        })
    }

    /// The pack as it is now.
    pub fn pack(&self) -> &Pack {
        self.pack
    }

    /// The release of the mod whose playback the edits follow.
    pub fn version(&self) -> Version {
        self.version
    }

    pub(crate) fn progress(&self) -> &Progress {
        self.progress
    }

    /// A clip as it is now.
    pub fn clip(&self, id: ClipId) -> Edited<&Clip> {
        self.pack.clip(id).ok_or(EditError::NoClip)
    }

    /// What has happened so far beyond what was asked.
    pub fn side_effects(&self) -> &SideEffects {
        &self.side_effects
    }

    /// This changes no content, so there is nothing to undo.
    pub(super) fn hold_in_memory(&mut self, path: &PackPath) {
        self.pack.hold_in_memory(path);
    }

    pub(super) fn apply(&mut self, mut change: Change) {
        change.swap(self.pack);
        self.changes.push(change);
    }
}
