//! The copy of a clip for the other hand, which follows its original.

use std::collections::BTreeSet;

use super::transaction::Baking;
use super::{EditError, Edited, Transaction};
use crate::clip::{Clip, ClipId, Key, Lane, Layer, Marker};
use crate::skeleton::Side;
use crate::token;

impl Transaction<'_> {
    /// Makes or updates the other hand's copy of a clip, and links it. A clip of that name is replaced.
    pub fn mirror_clip(&mut self, id: ClipId) -> Edited<ClipId> {
        self.require(id, |format| format.is_first_person)?;
        let clip = self.shapable(id)?;
        let (original, name) = (clip.name().to_owned(), clip.name_of_copy());
        let copy = match self.pack().find(&name) {
            Some((_, entry)) if entry.clip().is_some() => entry.id(),
            Some(_) => return Err(EditError::NameTaken(name)),
            None => self.duplicate_clip(id, &name)?,
        };
        self.unlink(id)?;
        self.change_tools(copy, |tools| tools.original = Some(original))?;
        self.leaders.insert(id);
        Ok(copy)
    }

    /// Gives a clip whose name has no side the one that it is for. Rules go on finding it.
    pub fn name_for_its_hand(&mut self, id: ClipId) -> Edited {
        let clip = self.clip(id)?;
        let name = format!("{}{}", clip.name(), clip.likely_side().suffix());
        if Side::split_name(clip.name()).is_none() && self.pack().find(&name).is_none() {
            let old = clip.name().to_owned();
            self.require(id, |format| format.is_first_person)?;
            self.set_name(id, &name)?;
            self.rename_cues(&old, &name)?;
        }
        Ok(())
    }

    pub fn unlink(&mut self, id: ClipId) -> Edited {
        self.change_tools(id, |tools| tools.original = None)
    }

    /// Brings the copies of what has changed up to date. A copy that was changed by itself is
    /// unlinked, as that change would otherwise be lost.
    pub(super) fn follow_originals(&mut self, mut changed: Vec<ClipId>) -> Edited {
        changed.extend(std::mem::take(&mut self.leaders));
        let mut updated = BTreeSet::new();
        for &id in &changed {
            let Ok(clip) = self.clip(id) else { continue };
            let copies = if clip.original().is_none() && clip.format().is_first_person {
                self.pack().followers_of(clip.name())
            } else {
                Vec::new()
            };
            if !copies.is_empty()
                && let Baking::Later { is_owed } = &mut self.baking
            {
                *is_owed = true;
                return Ok(());
            }
            for copy in copies {
                let mirrored = self.clip(id)?.mirrored_over(self.clip(copy)?);
                let name = self.clip(copy)?.name().to_owned();
                self.take_over(copy, &mirrored)
                    .and_then(|()| self.bind_molang(copy))
                    .and_then(|()| self.copy_cues(id, copy))
                    .map_err(|error| EditError::CopyCannotFollow(name, Box::new(error)))?;
                updated.insert(copy);
            }
        }
        for id in changed.into_iter().filter(|id| !updated.contains(id)) {
            if self.clip(id).is_ok_and(|clip| clip.original().is_some()) {
                self.unlink(id)?;
            }
        }
        self.stale.clear();
        Ok(())
    }
}

impl Clip {
    /// The same for the other hand. Each key takes over the text of the one that `old` has there.
    fn mirrored_over(&self, old: &Self) -> Self {
        let mut mirrored = self.clone();
        for from in self.track_ids() {
            let to = self.skeleton().opposite(from.bone).track(from.channel);
            let mirror = |key: &Key| {
                key.for_other_arm(from.channel).in_place_of(old.played(to).get(key.time()))
            };
            *mirrored.track_mut(to) = self.track(from).keys().map(mirror).collect();
            mirrored
                .set_baked(to, self.baked(from).map(|track| track.keys().map(mirror).collect()));
        }
        mirrored.tools.layers = self.layers().iter().map(Layer::mirrored).collect();
        mirrored.tools.layers.sort_by_key(|layer| layer.bone);
        mirrored
            .change_effects(|effects| effects.iter_mut().for_each(|it| *it = token::mirrored(it)));
        mirrored.change_markers(Lane::Events, |events| {
            events.iter_mut().for_each(|Marker { text, .. }| *text = token::mirrored(text));
        });
        mirrored
    }
}
