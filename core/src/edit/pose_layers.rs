//! Pose layers: a few keys of the author's own, on top of any motion.

use glam::{Quat, Vec3};

use super::{EditError, Edited, Transaction};
use crate::clip::{Clip, ClipId, Effect, Layer, LoopMode, Moment, Offsets};
use crate::rig::{Rig, short_turn};
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

/// How far a bone may stray, in degrees and in units, and still be in about the same pose.
const SAME_POSE: [f32; 2] = [25.0, 3.0];

/// The stretch around a time in which a bone stays in about one pose. Unless the clip loops, it
/// leaves room to fade in from the first pose and out to the last.
fn stillness(clip: &Clip, bone: Bone, time: Time, fade: [f32; 2], version: Version) -> [f32; 2] {
    let (now, length, rig) = (time.seconds(), clip.length().seconds(), Rig::of(version));
    let is_near = |&seconds: &f32| {
        let other = Time::new(seconds).unwrap_or_default();
        Channel::ALL.into_iter().zip(SAME_POSE).all(|(channel, limit)| {
            let id = bone.track(channel);
            let [a, b] = [time, other].map(|it| clip.sample_track(id, Moment::at(it), version));
            rig.distance(id, clip.convention_at(time), a, b) <= limit
        })
    };
    let [lead, tail] = match clip.loop_mode() {
        LoopMode::Once => fade,
        LoopMode::Hold => [fade[0], 0.0],
        LoopMode::Loop => [0.0; 2],
    };
    [lead.min(now), (length - tail).max(now)].map(|limit| {
        let steps = (1..=100_u8).map(|step| now + (limit - now) * f32::from(step) / 100.0);
        steps.take_while(is_near).last().unwrap_or(now)
    })
}

fn quaternion(offset: Vec3) -> Quat {
    Quat::from_scaled_axis(offset.map(f32::to_radians))
}

impl Clip {
    /// The first part of the pose layer with this group.
    pub fn pose_layer(&self, group: u16) -> Option<(usize, &Layer)> {
        let mut layers = self.layers().iter().enumerate();
        layers.find(|(_, it)| it.group == Some(group) && it.offsets().is_some())
    }

    /// The offsets, at full strength, with which one part of a pose layer shows some values.
    fn offsets_showing(
        &self,
        index: usize,
        time: Time,
        values: &[(TrackId, Vec3)],
        version: Version,
    ) -> [Vec3; 3] {
        let acting = |layer: &Layer| {
            let offsets = layer.offsets().map(|keys| keys.at(time.seconds())).unwrap_or_default();
            offsets.map(|offset| offset * layer.weight(self, time.seconds()))
        };
        let layer = &self.layers()[index];
        let later = self.layers()[index + 1..].iter();
        let later = later.filter(|it| it.bone == layer.bone && self.is_active(it));
        let above = later.fold(Quat::IDENTITY, |turn, it| quaternion(acting(it)[0]) * turn);
        let mut offsets = acting(layer);
        for &(id, value) in values.iter().filter(|(id, _)| id.bone == layer.bone) {
            let now = self.sample_track(id, Moment::at(time), version);
            let change = Rig::of(version).offset_between(id, self.convention_at(time), now, value);
            let offset = &mut offsets[id.channel as usize];
            *offset = if id.channel == Channel::Rotation {
                short_turn(quaternion(above.inverse() * change) * quaternion(*offset))
                    .map(f32::to_degrees)
            } else {
                *offset + change
            };
        }
        offsets
    }
}

impl Transaction<'_> {
    /// Adds a pose layer with no keys, and returns its group. With no range, it lasts for as long as
    /// the bone stays in the pose that it has at a time.
    pub fn add_pose_layer(
        &mut self,
        id: ClipId,
        (bone, time): (Bone, Time),
        range: Option<[f32; 2]>,
        fade: f32,
    ) -> Edited<u16> {
        let (clip, fade) = (self.clip(id)?, [fade; 2]);
        let group = clip.free_group().ok_or(EditError::BadLayer)?;
        let range = range.or_else(|| Some(stillness(clip, bone, time, fade, self.version())));
        let layer = Layer::new(bone, Effect::Pose { keys: Offsets::default() });
        self.add_layer(id, Layer { range, fade, group: Some(group), ..layer }).map(|_| group)
    }

    /// Keys a pose layer, so that some channels show these values. Its range grows to take the key in.
    pub fn key_layer(
        &mut self,
        id: ClipId,
        group: u16,
        time: Time,
        values: &[(TrackId, Vec3)],
    ) -> Edited {
        let values = self.without_holds(id, time, values)?;
        let (mut clip, version, now) = (self.shapable(id)?.clone(), self.version(), time.seconds());
        let model = clip.pose_layer(group).ok_or(EditError::Outdated)?.1.clone();
        if !clip.is_active(&model) || model.strength < 0.01 {
            return Err(EditError::LayerIsOff);
        }
        let times = || model.offsets().into_iter().flat_map(Offsets::times);
        for bone in values.iter().map(|(track, _)| track.bone) {
            if !clip.layers().iter().any(|it| (it.bone, it.group) == (bone, model.group)) {
                let mut keys = Offsets::default();
                times().for_each(|time| keys.set(time, Default::default()));
                clip.tools.insert(Layer { bone, effect: Effect::Pose { keys }, ..model.clone() });
            }
        }
        let [start, end] = model.range_in(&clip);
        let range = match model.range {
            range if (start..=end).contains(&now) => range,
            _ if times().next().is_none() => {
                Some(stillness(&clip, model.bone, time, model.fade, version))
            }
            _ => Some([start.min(now), end.max(now)]),
        };
        let mut layers = clip.layers().to_vec();
        for (index, layer) in
            layers.iter_mut().enumerate().filter(|(_, it)| it.group == model.group)
        {
            if let Effect::Pose { keys } = &mut layer.effect {
                let offsets = clip.offsets_showing(index, time, &values, version);
                keys.set(now, offsets.map(|offset| offset / model.strength));
            }
            *layer = Layer { range, ..layer.clone() }.checked().ok_or(EditError::NotFinite)?;
        }
        self.change_tools(id, |tools| tools.layers = layers)
    }

    /// Moves a key of a pose layer, or with `None` deletes it.
    pub fn move_layer_key(&mut self, id: ClipId, group: u16, from: f32, to: Option<f32>) -> Edited {
        let mut layers = self.clip(id)?.layers().to_vec();
        for layer in layers.iter_mut().filter(|it| it.group == Some(group)) {
            if let Effect::Pose { keys } = &mut layer.effect {
                let offsets = keys.at(from);
                keys.remove(from);
                to.into_iter().for_each(|to| keys.set(to, offsets));
            }
            let grown = layer.range.zip(to).map(|([start, end], to)| [start.min(to), end.max(to)]);
            let moved = Layer { range: grown.or(layer.range), ..layer.clone() };
            *layer = moved.checked().ok_or(EditError::NotFinite)?;
        }
        self.change_tools(id, |tools| tools.layers = layers)
    }
}
