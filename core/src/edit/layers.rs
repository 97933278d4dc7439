//! Adding, changing and merging layers.

use glam::Vec3;

use super::change::{Change, ClipChange};
use super::{EditError, Edited, KeyRef, Transaction};
use crate::bake::{ALL_TIMES, bake_source};
use crate::clip::{Clip, ClipId, Effect, Emote, Key, Layer, Moment, Tools};
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

impl Clip {
    /// The position that keeps a point of a bone in place as the bone turns to some angles.
    pub fn position_about(
        &self,
        bone: Bone,
        time: Time,
        (angles, point): (Vec3, Vec3),
        version: Version,
    ) -> Vec3 {
        let now = |channel| self.sample_track(bone.track(channel), Moment::at(time), version);
        let lever = |angles| Rig::of(version).lever(bone, self.convention_at(time), angles, point);
        now(Channel::Position) + lever(now(Channel::Rotation)) - lever(angles)
    }
}

/// The layers whose bake is what the keys have to be without one of them. Turns depend on their order,
/// and the pose layers below it will act after it, so those are put on and taken off again.
fn merging(clip: &Clip, index: usize) -> Vec<Layer> {
    let layer = &clip.layers()[index];
    let is_below =
        |it: &&Layer| it.bone == layer.bone && clip.is_active(it) && layer.offsets().is_some();
    let below = clip.layers()[..index].iter().filter(is_below).filter(|it| it.offsets().is_some());
    let undoing = |it: &Layer| {
        Some(Layer { effect: Effect::Pose { keys: it.offsets()?.negated() }, ..it.clone() })
    };
    let layers = below.clone().chain([layer]).cloned().chain(below.rev().filter_map(undoing));
    layers.map(|it| Layer { is_solo: false, ..it }).collect()
}

impl Transaction<'_> {
    /// Adds a layer, and `dual_handed` if it follows the other hand. Returns its place among the clip's layers.
    pub fn add_layer(&mut self, id: ClipId, layer: Layer) -> Edited<usize> {
        let mut tools = self.shapable(id)?.tools.clone();
        let layer = layer.checked().ok_or(EditError::BadLayer)?;
        if layer.effect.follows_other_hand() {
            self.prepare_to_follow(id, &layer)?;
        }
        let index = tools.insert(layer);
        self.change_tools(id, |own| *own = tools).map(|()| index)
    }

    /// Replaces one of a clip's layers, or with `None` removes it. It stays on its bone, and its other
    /// parts go along.
    pub fn set_layer(&mut self, id: ClipId, index: usize, layer: Option<Layer>) -> Edited {
        let clip = self.clip(id)?;
        let (mut layers, parts) = (clip.layers().to_vec(), clip.parts_of(index));
        let Layer { bone, group, .. } = *layers.get(index).ok_or(EditError::Outdated)?;
        let layer = layer.map(|it| Layer { bone, group, ..it });
        for part in parts.into_iter().rev() {
            let old = &layers[part];
            let changed = |new: &Layer| {
                let Layer { bone, effect, item, .. } =
                    if part == index { new } else { old }.clone();
                Layer { bone, effect, item, ..*new }.checked().ok_or(EditError::BadLayer)
            };
            let new = layer.as_ref().map(changed).transpose()?;
            self.move_shoulder(id, old, new.as_ref())?;
            layers.splice(part..=part, new);
        }
        self.change_tools(id, |tools| tools.layers = layers)
    }

    /// Turns a layer into keys. The channels that it changes lose their eases and handles, and the
    /// other layers stay.
    pub fn merge_layer(&mut self, id: ClipId, index: usize) -> Edited {
        let clip = self.shapable(id)?;
        if !clip.is_active(clip.layers().get(index).ok_or(EditError::Outdated)?) {
            return Err(EditError::LayerIsOff);
        }
        let mut merged = clip.clone();
        for part in clip.parts_of(index).into_iter().rev() {
            let layer = merged.tools.layers.remove(part);
            let mut alone = clip.clone();
            alone.tools.layers = merging(clip, part);
            let baked =
                bake_source(&alone, layer.bone, &ALL_TIMES, self.version(), &self.progress())?;
            for (track, baked) in layer.bone.tracks().zip(baked) {
                let Some(baked) = baked.filter(|_| layer.drives(track)) else { continue };
                let own = clip.track(track);
                let is_added = |key: &Key| {
                    clip.format().is_baked && own.get(key.time()).is_none_or(Key::is_added)
                };
                let inside = baked.keys().map(|key| key.clone().marked_added(is_added(key)));
                let outside =
                    own.keys().filter(|key| !(Time::ZERO..=clip.length()).contains(&key.time()));
                *merged.track_mut(track) =
                    inside.chain(outside.cloned().map(Key::without_source)).collect();
                merged.set_baked(track, None);
            }
        }
        self.set_motion(id, &merged)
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
        let clip = self.shapable(id)?;
        let [rotation, position, _] = Channel::ALL.map(|channel| bone.track(channel));
        let now = |track, time| clip.sample_track(track, Moment::at(time), self.version());
        let moved = clip.position_about(bone, time, (angles, point), self.version());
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
        let is_same = |it: &Layer| it.bone == bone && it.effect == layer.effect;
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

    pub(super) fn change_tools(&mut self, id: ClipId, change: impl FnOnce(&mut Tools)) -> Edited {
        let clip = self.clip(id)?;
        let mut tools = clip.tools.clone();
        change(&mut tools);
        if tools == clip.tools {
            return Ok(());
        }
        self.shapable(id)?;
        let is_sequence = clip.emote().is_some_and(Emote::is_sequence);
        if tools.simulation == clip.tools.simulation && is_sequence {
            return Err(EditError::NotForEmotes);
        }
        let tokens = clip.passing_tokens();
        self.mark_driven_bones(id);
        self.apply(Change::Clip(id, ClipChange::Tools(Box::new(tools))));
        self.mark_driven_bones(id);
        self.follow_passes(id, &tokens)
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
