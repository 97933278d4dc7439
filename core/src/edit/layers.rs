//! Waves, shakes, lag, pivots and grip locks.

use glam::Vec3;

use super::change::{Change, ClipChange};
use super::{EditError, Edited, KeyRef, Selection, Transaction};
use crate::bake::ALL_TIMES;
use crate::clip::{Clip, ClipId, Convention, Effect, Grasp, Key, Lane, Layer, Moment, Tools};
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, Side, TrackId};
use crate::{Time, Version, token};

/// From its rest, a locked arm would lie across the screen with its cut end in sight.
const LOWERED_SHOULDER: Vec3 = Vec3::new(6.0, -6.0, 3.0);

/// Low while a lock holds, and at rest before and after it. Other layers have none.
fn shoulder_keys(clip: &Clip, lock: &Layer, version: Version) -> Vec<(KeyRef, Vec3)> {
    let (Some(side), Effect::GripLock(_)) = (lock.bone.side(), lock.effect) else {
        return Vec::new();
    };
    let track = lock.bone.track(Channel::Position);
    let low = LOWERED_SHOULDER.with_x(LOWERED_SHOULDER.x * side.sign());
    let low = Rig::of(version).convert(track, low, Convention::V2, clip.convention_at(Time::ZERO));
    let on_clip = |seconds: f32| {
        Time::rounded(seconds.into()).unwrap_or_default().min(clip.length()).max(Time::ZERO)
    };
    let [start, end] = lock.range_in(clip).map(on_clip);
    let [before, after] = lock.reach_in(clip).map(on_clip);
    let keys = [
        (before, Vec3::ZERO, before < start),
        (start, low, true),
        (end, low, start < end && end < after),
        (after, Vec3::ZERO, end < after),
    ];
    let wanted = keys.into_iter().filter(|(.., is_wanted)| *is_wanted);
    wanted.map(|(time, value, _)| (KeyRef { track, time }, value)).collect()
}

/// The place among the layers, the hold and the side of a lock that has a channel in full.
fn lock_on(clip: &Clip, at: KeyRef) -> Option<(usize, Grasp, Side)> {
    clip.layers().iter().enumerate().find_map(|(index, layer)| match layer.effect {
        Effect::GripLock(grasp)
            if layer.drives(at.track) && layer.weight(clip, at.time.seconds()) == 1.0 =>
        {
            Some((index, grasp, layer.bone.side()?))
        }
        _ => None,
    })
}

impl Transaction<'_> {
    /// Adds a layer, and for a grip lock `dual_handed`. Returns its place among the clip's layers.
    pub fn add_layer(&mut self, id: ClipId, layer: Layer) -> Edited<usize> {
        let clip = self.shapable(id)?;
        let index = clip.layers().partition_point(|other| other.bone <= layer.bone);
        let is_lock = |layer: &Layer| matches!(layer.effect, Effect::GripLock(_));
        if is_lock(&layer) && clip.layers().iter().any(|it| is_lock(it) && it.bone != layer.bone) {
            return Err(EditError::BothArmsLocked);
        }
        if is_lock(&layer) && clip.active_from(token::DUAL_HANDED) > layer.reach_in(clip)[0] {
            self.add_marker(id, Lane::Events, Time::ZERO, token::DUAL_HANDED)?;
        }
        let layer = layer.checked().ok_or(EditError::BadLayer)?;
        if is_lock(&layer) && !self.clip(id)?.has_keys(layer.bone) {
            self.lower_shoulder(id, &layer)?;
        }
        self.change_tools(id, |tools| tools.layers.insert(index, layer))?;
        Ok(index)
    }

    fn lower_shoulder(&mut self, id: ClipId, lock: &Layer) -> Edited {
        let keys = shoulder_keys(self.clip(id)?, lock, self.version());
        keys.into_iter().try_for_each(|(at, value)| self.key_source(id, at, value))
    }

    /// Replaces one of a clip's layers, or with `None` removes it. It stays on its bone.
    pub fn set_layer(&mut self, id: ClipId, index: usize, layer: Option<Layer>) -> Edited {
        let clip = self.clip(id)?;
        let old = clip.layers().get(index).ok_or(EditError::Outdated)?;
        let layer = layer
            .map(|it| Layer { bone: old.bone, ..it }.checked().ok_or(EditError::BadLayer))
            .transpose()?;
        // The keys that a lock has set go along with its range, until they are edited.
        let own = shoulder_keys(clip, old, self.version());
        let keys = old.bone.tracks().flat_map(|track| {
            let keys = clip.track(track).keys();
            keys.map(move |key| (KeyRef { track, time: key.time() }, key.value().evaluate(0.0)))
        });
        let is_untouched = keys.eq(own.iter().copied());
        if let Some(new) = layer
            .as_ref()
            .filter(|new| is_untouched && shoulder_keys(clip, new, self.version()) != own)
        {
            let keys = own.into_iter().map(|(at, _)| at).collect();
            self.delete(id, &Selection { keys, ..Selection::default() })?;
            self.lower_shoulder(id, new)?;
        }
        self.change_tools(id, |tools| drop(tools.layers.splice(index..=index, layer)))
    }

    /// Turns a bone to these angles about a point of its own, which then stays put on the way from
    /// the rotation key before.
    pub fn turn_about(
        &mut self,
        id: ClipId,
        bone: Bone,
        time: Time,
        angles: Vec3,
        point: Vec3,
    ) -> Edited {
        let (clip, rig) = (self.shapable(id)?, Rig::of(self.version()));
        let [rotation, position, _] = Channel::ALL.map(|channel| bone.track(channel));
        let now = |track, time| clip.sample_track(track, Moment::at(time), self.version());
        let lever = |angles| rig.lever(bone, clip.convention_at(time), angles, point);
        let moved = now(position, time) + lever(now(rotation, time)) - lever(angles);
        let start = clip.track(rotation).before(time).map_or(Time::ZERO, Key::time);
        let mut keys = vec![(rotation, time, angles), (position, time, moved)];
        // The poses on either side stay as they are.
        for at in [start].into_iter().chain(clip.track(rotation).after(time).map(Key::time)) {
            keys.extend(
                [rotation, position]
                    .map(|it| (it, at, now(it, at)))
                    .into_iter()
                    .filter(|_| at != time),
            );
        }
        let mut layer =
            Layer::new(bone, Effect::Pivot { point }).checked().ok_or(EditError::BadLayer)?;
        let is_same = |it: &Layer| (it.bone, it.effect) == (bone, layer.effect);
        let old = clip.layers().iter().position(is_same);
        let [from, to] = old.map_or([f32::MAX, 0.0], |index| clip.layers()[index].range_in(clip));
        layer.range = Some([from.min(start.seconds()), to.max(time.seconds())]);
        // A pivot adds nothing on a position key, so it must not be taken off what is keyed.
        let others = clip.layers().iter().any(|it| it.drives(position) && !is_same(it));
        for (track, time, value) in keys {
            if track == position && !others {
                self.key_source(id, KeyRef { track, time }, value)?;
            } else {
                self.key_value(id, KeyRef { track, time }, value)?;
            }
        }
        match old {
            Some(index) => self.set_layer(id, index, Some(layer)),
            None if start < time => self.add_layer(id, layer).map(drop),
            None => Ok(()),
        }
    }

    /// Posing an arm where it is locked moves its hold on the item. Returns whether it is locked.
    pub(super) fn move_grasp(&mut self, id: ClipId, at: KeyRef, value: Vec3) -> Edited<bool> {
        let clip = self.clip(id)?;
        if lock_on(clip, at).is_none() {
            return Ok(false);
        }
        if clip.sample_track(at.track, Moment::at(at.time), self.version()).abs_diff_eq(value, 1e-3)
        {
            return Ok(false);
        }
        self.move_lock(id, at.time, &[(at.track, value)])?;
        // The other channel may be posed next, from the result of this one.
        self.bake_stale_bones()?;
        Ok(true)
    }

    /// Moves an arm's hold to where some values put its fist. Returns whether it is locked there.
    pub(super) fn move_lock(
        &mut self,
        id: ClipId,
        time: Time,
        values: &[(TrackId, Vec3)],
    ) -> Edited<bool> {
        let clip = self.clip(id)?;
        let lock = values.first().and_then(|&(track, _)| lock_on(clip, KeyRef { track, time }));
        let Some((index, grasp, side)) = lock else { return Ok(false) };
        let mut pose = clip.sample(Moment::at(time), self.version());
        values.iter().for_each(|&(track, value)| pose[track] = value);
        let effect = Effect::GripLock(Rig::of(self.version()).grasp_again(grasp, side, &pose));
        self.set_layer(id, index, Some(Layer { effect, ..clip.layers()[index] }))?;
        Ok(true)
    }

    pub(super) fn change_tools(&mut self, id: ClipId, change: impl FnOnce(&mut Tools)) -> Edited {
        let clip = self.clip(id)?;
        let mut tools = clip.tools.clone();
        change(&mut tools);
        if tools == clip.tools {
            return Ok(());
        }
        self.shapable(id)?;
        if tools.simulation == clip.tools.simulation {
            self.require(id, |format| format.is_baked)?;
        }
        self.mark_driven_bones(id);
        self.apply(Change::Clip(id, ClipChange::Tools(Box::new(tools))));
        self.mark_driven_bones(id);
        Ok(())
    }

    pub(super) fn mark_driven_bones(&mut self, id: ClipId) {
        let Ok(clip) = self.clip(id) else { return };
        let is_due = |&track: &TrackId| {
            clip.is_driven(track) || (clip.baked(track).is_some() && !clip.has_source(track))
        };
        for track in Vec::from_iter(clip.track_ids().filter(is_due)) {
            self.mark_stale(id, track.bone, ALL_TIMES);
        }
    }
}
