//! Adding, changing and deleting keys.

use super::selection::Placement;
use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::change::{Change, ClipChange, swap_keys};
use super::{EditError, Edited, KeyRef, Selection, Transaction, added};
use crate::Time;
use crate::clip::{Blend, Clip, ClipId, HandleKind, Handles, Key, Lane, Mode, Vector};
use crate::skeleton::TrackId;

const MOST_SWAPPED: usize = 64;

impl Transaction<'_> {
    /// Adds a key, in place of any at its time.
    pub fn put_key(&mut self, clip: ClipId, track: TrackId, key: Key) -> Edited {
        let at = KeyRef { track, time: key.time() };
        self.place(clip, Placement::from([(at, Some(key.marked_added(false)))]))
    }

    /// Makes a channel show `value` at a time, by changing the key there or adding one.
    ///
    /// Expressions stay expressions. On a split key this changes `pre`, which is what shows there.
    /// What layers add is taken off first, and a locked arm changes its hold instead.
    pub fn key_value(&mut self, id: ClipId, at: KeyRef, value: Vec3) -> Edited {
        if self.move_grasp(id, at, value)? {
            return Ok(());
        }
        self.key_source(
            id,
            at,
            self.clip(id)?.under_layers(at.track, at.time, value, self.version()),
        )
    }

    /// Like [`Self::key_value`], for the value before any layer acts on it.
    pub(crate) fn key_source(&mut self, id: ClipId, at: KeyRef, value: Vec3) -> Edited {
        let clip = self.clip(id)?;
        let moved =
            |vector: &Vector| vector.moved_to(value, at.time.seconds()).ok_or(EditError::NotFinite);
        let key = match clip.track(at.track).get(at.time) {
            Some(key)
                if key.is_split()
                    && !clip.format().shows_post
                    && clip.reads_sides(at.track, at.time) =>
            {
                key.clone().with_sides(moved(key.pre())?, key.post().clone())
            }
            Some(key) if moved(key.value())? == *key.value() => key.clone(),
            Some(key) => key.clone().with_value(moved(key.value())?),
            None => {
                let fresh = clip.new_key(at.track, at.time);
                let value = moved(fresh.value())?;
                fresh.with_value(value)
            }
        };
        self.put_key(id, at.track, key)
    }

    /// Replaces each of some keys by what `change` makes of it. Its time stays.
    pub fn change_keys(
        &mut self,
        id: ClipId,
        keys: &BTreeSet<KeyRef>,
        change: impl Fn(TrackId, Key) -> Edited<Key>,
    ) -> Edited {
        let clip = self.clip(id)?;
        let existing = keys.iter().filter_map(|&at| Some((at, clip.track(at.track).get(at.time)?)));
        let changed = existing
            .map(|(at, key)| Ok((at, Some(change(at.track, key.clone())?.with_time(at.time)))));
        self.place(id, changed.collect::<Edited<_>>()?)
    }

    /// Sets the mode of the keyframes that some keys belong to. It is written on every key of
    /// each, so that it survives when one of them is moved away.
    ///
    /// Their eases and handles go, as those would hide the mode.
    pub fn set_mode(&mut self, id: ClipId, keys: &BTreeSet<KeyRef>, mode: Mode) -> Edited {
        self.require(id, |format| format.has_modes)?;
        let eased = self.clip(id)?.eased_keys(keys).collect();
        self.change_keys(id, &eased, |_, key| Ok(key.with_ease(None)))?;
        self.change_keys(id, keys, |_, key| Ok(key.with_handles(None)))?;
        let clip = self.clip(id)?;
        let differing = keys.iter().filter(|at| clip.mode_at(at.track.bone, at.time) != mode);
        let keyframes = differing
            .flat_map(|at| at.track.bone.tracks().map(|track| KeyRef { track, time: at.time }));
        let placement = keyframes.filter_map(|at| {
            let mut key = clip.track(at.track).get(at.time)?.clone();
            if key.blend.is_some() || mode != Mode::Linear {
                key.blend = Some(Blend { mode, ..clip.blend_at(at.track.bone, at.time) });
            }
            Some((at, Some(key)))
        });
        self.place_watching(id, placement.collect(), |at| keys.contains(at))
    }

    /// Deletes keys, tokens and sounds.
    pub fn delete(&mut self, id: ClipId, selection: &Selection) -> Edited {
        self.place(id, selection.keys.iter().map(|&at| (at, None)).collect())?;
        for lane in Lane::BOTH {
            let mut markers = self.clip(id)?.markers(lane).to_vec();
            markers.retain(|marker| !selection.markers.contains(&(lane, marker.clone())));
            self.set_markers(id, lane, markers)?;
        }
        let clip = self.clip(id)?;
        let names = clip.tools.pose_names.keys().copied();
        let gone = Vec::from_iter(
            names.filter(|&time| !clip.has_pose(time) && selection.has_key_at(clip, time)),
        );
        gone.into_iter().try_for_each(|time| self.name_pose(id, time, ""))
    }

    pub(super) fn place(&mut self, id: ClipId, mut placement: Placement) -> Edited {
        if placement.values().flatten().any(Key::has_full_molang) {
            self.shapable(id)?;
        }
        for (at, key) in added::followers(self.clip(id)?, &placement, self.version()) {
            placement.entry(at).or_insert(key);
        }
        self.place_watching(id, placement, |_| true)
    }

    /// Applies a placement, and notes the keys whose mode changes although they were not meant.
    pub(super) fn place_watching(
        &mut self,
        id: ClipId,
        placement: Placement,
        is_meant: impl Fn(&KeyRef) -> bool,
    ) -> Edited {
        let clip = self.clip(id)?;
        let placement = clip.fitted(placement)?;
        let keyframes = placement
            .keys()
            .flat_map(|at| at.track.bone.tracks().map(|track| KeyRef { track, time: at.time }));
        let bystanders: Vec<_> = keyframes
            .filter(|at| {
                clip.track(at.track).len() > 1 && !(placement.contains_key(at) && is_meant(at))
            })
            .filter(|at| clip.track(at.track).get(at.time).is_some())
            .map(|at| (at, clip.track_mode_at(at.track, at.time)))
            .collect();

        let mut by_track = BTreeMap::<_, Vec<_>>::new();
        for (at, key) in placement {
            if clip.track(at.track).get(at.time) != key.as_ref() {
                by_track.entry(at.track).or_default().push((at.time, key));
            }
        }
        for (track, mut keys) in by_track {
            self.mark_stale(id, track.bone, keys[0].0..=keys[keys.len() - 1].0);
            // Undo swaps a whole track at once, and keys only one by one.
            let change = if keys.len() > MOST_SWAPPED.max(self.clip(id)?.track(track).len() / 8) {
                let mut whole = self.clip(id)?.track(track).clone();
                swap_keys(&mut whole, &mut keys);
                ClipChange::Track(track, whole)
            } else {
                ClipChange::Keys(track, keys)
            };
            self.apply(Change::Clip(id, change));
        }

        let clip = self.clip(id)?;
        let bent = bystanders
            .into_iter()
            .filter(|&(at, was)| clip.track_mode_at(at.track, at.time) != was);
        let bent: Vec<_> = bent.map(|(at, _)| at.track).collect();
        self.side_effects.bent_tracks.extend(bent);
        Ok(())
    }
}

impl Clip {
    /// What a new key starts from: the value of the key before it, so that an expression carries
    /// on, and the mode of its keyframe, or else of the nearest one.
    pub fn new_key(&self, id: TrackId, time: Time) -> Key {
        let track = self.track(id);
        let neighbours = [track.before(time), track.after(time)].into_iter().flatten();
        let distance = |key: &&Key| Time::new((key.time().seconds() - time.seconds()).abs());
        let value = neighbours
            .clone()
            .next()
            .map(|key| key.value().simplified())
            .or_else(|| Vector::rounded(self.rest(id)))
            .unwrap_or_else(|| Vector::rest(id.channel));
        let blend = match neighbours.min_by_key(distance) {
            _ if id.bone.tracks().any(|other| self.track(other).get(time).is_some()) => {
                self.blend_at(id.bone, time)
            }
            Some(nearest) => Blend { mode: self.mode_at(id.bone, nearest.time()), easing: None },
            None => Blend::default(),
        };
        let mut key = Key::new(time, value);
        key.blend = Some(blend).filter(|&blend| blend != Blend::default());
        // Among handles, a key without any would put a corner in the curve.
        let has_handles = [track.before(time), track.after(time)]
            .iter()
            .all(|key| key.is_some_and(|key| key.handles().is_some()));
        key.with_handles(
            Handles::new(HandleKind::Automatic, Default::default()).filter(|_| has_handles),
        )
    }
}
