//! Eases, handles, and putting a rewritten motion in place.

use std::collections::BTreeSet;
use std::ops::Bound;

use glam::Vec2;

use super::change::{Change, ClipChange};
use super::selection::Placement;
use super::transaction::Baking;
use super::{EditError, Edited, KeyRef, Transaction};
use crate::bake::{ALL_TIMES, bake_source};
use crate::clip::{Clip, ClipId, Ease, HandleKind, Key, Lane, Tools};
use crate::skeleton::{Bone, TrackId};

impl Transaction<'_> {
    /// Gives an ease, or none, to the motion between selected keys. A key with no selected
    /// neighbour stands for the motion that leaves it, or for the last key, that arrives.
    pub fn set_ease(&mut self, id: ClipId, keys: &BTreeSet<KeyRef>, ease: Option<Ease>) -> Edited {
        let clip = self.shapable(id)?;
        let starts = clip.eased_keys(keys).collect();
        self.change_keys(id, &starts, |_, key| Ok(key.with_ease(ease)))
    }

    /// Gives keys Bezier handles of a kind, or none. Handles take the place of the eases beside them.
    pub fn set_handles(
        &mut self,
        id: ClipId,
        keys: &BTreeSet<KeyRef>,
        kind: Option<HandleKind>,
    ) -> Edited {
        self.require(id, |format| format.is_baked)?;
        let clip = self.shapable(id)?;
        let mut placement = Placement::new();
        for at in keys {
            let track = clip.track(at.track);
            let Some(key) = track.get(at.time).filter(|key| !key.is_added()).cloned() else {
                continue;
            };
            let handles = kind
                .map(|kind| clip.handles_as(at.track, at.time, kind).ok_or(EditError::NotFinite))
                .transpose()?;
            let ease = key.ease().filter(|_| kind.is_none());
            placement.insert(*at, Some(key.with_handles(handles).with_ease(ease)));
            if let Some(earlier) =
                track.before(at.time).filter(|key| kind.is_some() && key.ease().is_some())
            {
                placement
                    .entry(KeyRef { time: earlier.time(), ..*at })
                    .or_insert_with(|| Some(earlier.clone().with_ease(None)));
            }
        }
        self.place(id, placement)
    }

    /// Puts one handle at an offset from its key, in seconds and value. `handle` is its axis, and 0
    /// for the one that arrives or 1 for the one that leaves. Unless the handles are free, the other
    /// one stays in line.
    pub fn move_handle(
        &mut self,
        id: ClipId,
        at: KeyRef,
        handle: (usize, usize),
        offset: Vec2,
    ) -> Edited {
        let is_known = handle.0 < 3 && handle.1 < 2;
        let clip = self.shapable(id)?;
        let handles = is_known
            .then(|| clip.handles_moved(at.track, at.time, handle, offset))
            .flatten()
            .ok_or(EditError::NotFinite)?;
        self.change_keys(id, &[at].into(), |_, key| Ok(key.with_handles(Some(handles))))
    }

    /// Drops the source of some channels: their baked keys become ordinary keys.
    pub fn make_plain(&mut self, id: ClipId, tracks: &[TrackId]) -> Edited {
        let mut plain = self.clip(id)?.clone();
        // Linked ends, and the layers of one bone, go together or not at all.
        let unlinks = tracks.iter().any(|&track| plain.has_smoothed_seam(track));
        let bones: Vec<_> =
            tracks.iter().filter(|&&it| plain.is_driven(it)).map(|it| it.bone).collect();
        let goes_along =
            |it: &TrackId| plain.is_driven(*it) && (unlinks || bones.contains(&it.bone));
        let tracks: Vec<_> =
            plain.track_ids().filter(|it| tracks.contains(it) || goes_along(it)).collect();
        plain.tools.layers.retain(|layer| !tracks.iter().any(|&track| layer.drives(track)));
        plain.tools.has_linked_ends &= !unlinks;
        for track in tracks {
            *plain.track_mut(track) = plain.plain_keys(plain.played(track).keys().cloned());
            plain.set_baked(track, None);
        }
        self.set_motion(id, &plain)
    }

    /// Bakes all the source of a clip again.
    pub fn bake_again(&mut self, id: ClipId) -> Edited {
        self.clip(id)?.bones().for_each(|bone| self.mark_stale(id, bone, ALL_TIMES));
        self.leaders.extend(self.clip(id)?.original().is_none().then_some(id));
        Ok(())
    }

    /// Takes over the keys, source and tokens of a reworked copy of a clip.
    pub fn set_motion(&mut self, id: ClipId, reworked: &Clip) -> Edited {
        self.set_markers(id, Lane::Events, reworked.markers(Lane::Events).to_vec())?;
        self.set_effects(id, reworked.effects())?;
        let tools =
            Tools { original: self.clip(id)?.tools.original.clone(), ..reworked.tools.clone() };
        if tools != self.clip(id)?.tools {
            self.apply(Change::Clip(id, ClipChange::Tools(Box::new(tools))));
        }
        for track in reworked.track_ids() {
            let clip = self.clip(id)?;
            // Which keys were added could not be saved beside source that we do not know.
            let keys = match reworked.track(track) {
                keys if clip.has_unknown_source => clip.plain_keys(keys.keys().cloned()),
                keys => keys.clone(),
            };
            let has_new_keys = *clip.track(track) != keys;
            let has_new_bake = clip.baked(track) != reworked.baked(track);
            // What an earlier edit of this transaction has marked no longer tells what has changed.
            let is_marked = self.stale.contains_key(&(id, track.bone));
            if has_new_keys && (is_marked || (!has_new_bake && keys.has_shapes())) {
                self.mark_stale(id, track.bone, ALL_TIMES);
            }
            if has_new_keys {
                self.apply(Change::Clip(id, ClipChange::Track(track, keys)));
            }
            if has_new_bake {
                let baked = ClipChange::Baked(track, reworked.baked(track).cloned());
                self.apply(Change::Clip(id, baked));
            }
        }
        Ok(())
    }

    pub(super) fn shapable(&self, id: ClipId) -> Edited<&Clip> {
        Some(self.clip(id)?).filter(|clip| !clip.has_unknown_source).ok_or(EditError::UnknownSource)
    }

    pub(super) fn bake_stale_bones(&mut self) -> Edited {
        let mut stale = Vec::from_iter(std::mem::take(&mut self.stale));
        // A hold follows the other side's plain keys, a grip its own arm's, and the camera a whole hand's.
        stale.sort_by_key(|&((id, bone), _)| {
            let follower = self.clip(id).ok().and_then(Clip::following_side);
            (bone == Bone::Camera, follower.is_some() && follower == bone.side())
        });

        let keys = |((id, bone), _): &((ClipId, Bone), _)| {
            let clip = self.clip(*id).ok()?;
            Some(
                bone.tracks()
                    .filter(|&it| clip.has_source(it))
                    .map(|it| clip.track(it).len())
                    .sum::<usize>(),
            )
        };
        self.progress().expect(stale.iter().filter_map(keys).sum());
        for ((id, bone), edited) in stale {
            let Ok(clip) = self.clip(id) else { continue };
            if matches!(self.baking, Baking::Later { .. })
                && bone.tracks().any(|it| clip.has_source(it))
            {
                self.play_source(id, bone);
                continue;
            }
            let baked = bake_source(clip, bone, &edited, self.version(), &self.progress())?;
            let changed = bone
                .tracks()
                .zip(baked)
                .filter(|(track, baked)| clip.baked(*track) != baked.as_ref());
            for (track, baked) in changed.collect::<Vec<_>>() {
                self.apply(Change::Clip(id, ClipChange::Baked(track, baked)));
            }
        }
        Ok(())
    }
}

impl Clip {
    /// The keys that hold the ease of a selection: each starts a stretch that it applies to.
    pub fn eased_keys<'a>(
        &'a self,
        keys: &'a BTreeSet<KeyRef>,
    ) -> impl Iterator<Item = KeyRef> + 'a {
        keys.iter().filter_map(|&at| {
            let track = self.track(at.track);
            let is_authors = |key: &&Key| !key.is_added();
            let later = (Bound::Excluded(at.time), Bound::Unbounded);
            let [before, after] =
                [track.range(..at.time).rfind(is_authors), track.range(later).find(is_authors)]
                    .map(|key| key.map(|key| KeyRef { time: key.time(), ..at }));
            let is_selected = |key: Option<KeyRef>| key.is_some_and(|key| keys.contains(&key));
            match (is_selected(before), is_selected(after)) {
                _ if track.get(at.time).is_some_and(Key::is_added) => before,
                (true, false) => None,
                (false, false) if after.is_none() => before,
                _ => Some(at),
            }
        })
    }
}
