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
    pub(super) baking: Baking<'a>,
    changes: Vec<Change>,
    pub(super) side_effects: SideEffects,
    /// The bones whose source has to be baked again, with the times of the keys that have changed.
    pub(super) stale: BTreeMap<(ClipId, Bone), RangeInclusive<Time>>,
    /// Clips whose copies have to be brought up to date, although they have not changed.
    pub(super) leaders: BTreeSet<ClipId>,
    /// The times that the cues of some clips are to have.
    pub(super) cues: BTreeMap<ClipId, Vec<Time>>,
}

/// What becomes of the source that an edit changes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Baking<'a> {
    Now(&'a Progress),
    /// It plays as it is. The result is only to look at, if anything was left to bake.
    Later {
        is_owed: bool,
    },
}

/// What an edit did beyond what was asked, which the user should be told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SideEffects {
    /// How many keys were replaced by others that landed on them.
    pub replaced_keys: usize,
    /// Channels whose curve changed because a mode belongs to the whole keyframe.
    pub bent_tracks: BTreeSet<TrackId>,
    /// Channels whose keys were retimed, although their expressions go by the clip's own clock.
    pub unmoved_expressions: BTreeSet<TrackId>,
    /// What keys from the other layout have lost on the way.
    pub remarks: Vec<Remark>,
    /// The token that was added to keep a legacy clip's motion under a new name.
    pub added_token: Option<&'static str>,
    /// A name that rules still use for a renamed clip, because its other hand's copy answers to it.
    pub kept_in_rules: Option<String>,
}

impl<'a> Transaction<'a> {
    /// Runs `edit`. If that fails, the pack is put back as it was. Returns its changes too, unless a
    /// bake is owed.
    pub(super) fn run<T, E: From<EditError>>(
        pack: &'a mut Pack,
        version: Version,
        baking: Baking<'a>,
        edit: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<(T, Option<Vec<Change>>), E> {
        let mut transaction = Self {
            pack,
            version,
            baking,
            changes: Vec::new(),
            side_effects: SideEffects::default(),
            stale: BTreeMap::new(),
            leaders: BTreeSet::new(),
            cues: BTreeMap::new(),
        };
        let outcome = edit(&mut transaction).and_then(|value| {
            transaction.settle()?;
            Ok(value)
        });
        match outcome {
            Ok(value) if transaction.owes_bake() => Ok((value, None)),
            Ok(value) => Ok((value, Some(transaction.changes))),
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
            // Tied ends may have made another key the last.
            self.conform_emote(id)?;
            self.mark_driven_bones(id);
        }
        self.bake_stale_bones()?;
        self.write_cues()?;
        if self.owes_bake() { Ok(()) } else { self.follow_originals(changed) }
    }

    pub(super) fn owes_bake(&self) -> bool {
        matches!(self.baking, Baking::Later { is_owed: true })
    }

    /// This cannot be undone, so the transaction can only be a preview from now on.
    pub(super) fn play_source(&mut self, id: ClipId, bone: Bone) {
        self.baking = Baking::Later { is_owed: true };
        let version = self.version;
        self.pack.change_entry(id, |entry| {
            entry.clip_mut().into_iter().for_each(|clip| clip.play_source(bone, version))
        });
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

    pub fn pack(&self) -> &Pack {
        self.pack
    }

    /// The release of the mod whose playback the edits follow.
    pub fn version(&self) -> Version {
        self.version
    }

    pub(crate) fn progress(&self) -> Progress {
        match self.baking {
            Baking::Now(progress) => progress.clone(),
            Baking::Later { .. } => Progress::default(),
        }
    }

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
