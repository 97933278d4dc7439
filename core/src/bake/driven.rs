//! What a bone's layers and linked ends make of its keys.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Mat3, Quat, Vec3};

use super::holds::Hold;
use super::lag::Spring;
use super::seam::Smoothing;
use super::spin::direct_way;
use crate::clip::{Clip, Effect, Key, Layer, Moment, Offsets, Pose, Unbaked};
use crate::easing::smoothstep;
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, Side, TrackId};
use crate::{Time, Version};

/// What a layer works out between keys is sampled at least this closely.
const STEPS_PER_SECOND: f64 = 131.0;
/// Not a whole number, so that samples never keep step with a wave.
const STEPS_PER_CYCLE: f64 = 7.3;

/// One bone of a clip, in which the bones that it depends on are baked already.
#[derive(Debug)]
pub(super) struct Driven {
    clip: Clip,
    bone: Bone,
    version: Version,
    rig: Rig,
    /// In the order in which they act.
    layers: Vec<(Layer, Option<Spring>)>,
    holds: Vec<Hold>,
    seams: [Option<Smoothing>; 3],
}

impl Clip {
    /// Makes a bone play its source as it is, which costs little and is within the tolerance of a bake.
    pub(crate) fn play_source(&mut self, bone: Bone, version: Version) {
        self.set_unbaked(bone, None);
        let source = Arc::new(Driven::new(self, bone, version, Spring::FOR_PREVIEW));
        self.set_unbaked(bone, Some(source));
    }
}

impl Unbaked for Driven {
    fn value(&self, channel: Channel, time: Time) -> Vec3 {
        let locked = if channel == Channel::Scale { None } else { self.locked(time) };
        locked.map_or_else(|| self.layered(channel, time), |values| values[channel as usize])
    }

    fn values(&self, time: Time) -> [Vec3; 3] {
        self.locked(time).unwrap_or_else(|| Channel::ALL.map(|channel| self.layered(channel, time)))
    }
}

impl Driven {
    /// A spring looks at its arm once in `stride` steps.
    pub(super) fn new(clip: &Clip, bone: Bone, version: Version, stride: usize) -> Self {
        let mut layers = Vec::from_iter(clip.active_layers(bone));
        layers.sort_by_key(|layer| layer.offsets().is_some());
        let with_spring =
            |&layer: &&Layer| (layer.clone(), Spring::of(clip, layer, version, stride));
        let mut driven = Self {
            clip: clip.clone(),
            bone,
            version,
            rig: Rig::of(version),
            layers: layers.iter().map(with_spring).collect(),
            holds: Vec::new(),
            seams: Channel::ALL.map(|channel| Smoothing::of(clip, bone.track(channel), version)),
        };
        layers.sort_by(|a, b| a.range_in(clip)[0].total_cmp(&b.range_in(clip)[0]));
        for layer in layers {
            let holds = Hold::of(clip, driven.rig, layer, |time| driven.held_pose(time));
            driven.holds.extend(holds);
        }
        driven
    }

    /// How closely a channel has to be sampled around a time. It changes only at [`Self::corners`].
    pub(super) fn steps_per_second(&self, id: TrackId, seconds: f64) -> f64 {
        let of_layer = |layer: &Layer| {
            let [start, end] = layer.range_in(&self.clip);
            let [first, last] = layer.reach_in(&self.clip);
            let cycles_per_second = match layer.effect {
                _ if !layer.drives(id) || !(first..=last).contains(&(seconds as f32)) => 0.0,
                Effect::Wave { cycles, .. } => f32::from(cycles) / (end - start).max(1e-3),
                Effect::Spin(spin) | Effect::Toss { spin, .. } => {
                    2.0 * f32::from(spin.turns.abs()) / (end - start).max(1e-3)
                }
                Effect::Shake { rate, .. } => rate.max(2.0 / (end - start).max(1e-3)),
                _ => 0.0,
            };
            STEPS_PER_SECOND.max(f64::from(cycles_per_second) * STEPS_PER_CYCLE)
        };
        self.layers.iter().map(|(layer, _)| of_layer(layer)).fold(0.0, f64::max)
    }

    /// The times, beside the channel's own keys, at which its motion may have a corner.
    pub(super) fn corners(&self) -> Vec<Time> {
        let mut corners = Vec::new();
        for (layer, _) in &self.layers {
            let [first, last] =
                layer.reach_in(&self.clip).map(|it| Time::new(it).unwrap_or_default());
            let bones = self.clip.bones().filter(|&it| layer.effect.is_hold() && self.reads(it));
            let keys = bones
                .flat_map(Bone::tracks)
                .flat_map(|id| self.clip.played(id).range(first..=last));
            let own = layer.offsets().into_iter().flat_map(Offsets::times);
            let own = own.chain(layer.range.into_iter().flatten()).filter_map(Time::new);
            corners.extend(keys.map(Key::time).chain(own).chain([first, last]));
        }
        corners.sort_unstable();
        corners.dedup();
        corners
    }

    /// Whether its holds depend on another bone.
    fn reads(&self, other: Bone) -> bool {
        let Some(side) = self.bone.side().filter(|_| other != self.bone) else { return false };
        let leader = self.clip.following_side().filter(|it| *it == side).map(Side::opposite);
        other == side.arm() || leader.is_some_and(|it| [it.arm(), it.grip()].contains(&other))
    }

    /// The bone with all its layers, and those that its holds depend on.
    fn held_pose(&self, time: Time) -> Pose {
        let mut pose = self.clip.sample_bones(Moment::at(time), self.version, |it| self.reads(it));
        self.bone.tracks().for_each(|id| pose[id] = self.layered(id.channel, time));
        self.holds.iter().for_each(|hold| hold.apply(&self.clip, self.rig, time, &mut pose));
        pose
    }

    /// `None` where no hold acts.
    fn locked(&self, time: Time) -> Option<[Vec3; 3]> {
        let is_held = self.holds.iter().any(|hold| hold.acts(&self.clip, time));
        let pose = is_held.then(|| self.held_pose(time))?;
        Some(Channel::ALL.map(|channel| pose[self.bone.track(channel)]))
    }

    fn keyed(&self, id: TrackId, time: Time) -> Vec3 {
        let seam = self.seams[id.channel as usize].as_ref();
        self.clip.sample_source(id, time, self.version)
            + seam.map_or(Vec3::ZERO, |seam| seam.at(time))
    }

    /// With every layer but the holds.
    fn layered(&self, channel: Channel, time: Time) -> Vec3 {
        let (value, spin) = (self.unspun(channel, time), self.clip.spin_at(self.bone, time));
        if channel != Channel::Rotation || spin == Quat::IDENTITY {
            return value;
        }
        let turns = self.rig.turns(self.bone, self.clip.convention_at(time));
        turns.angles(turns.matrix(value) * Mat3::from_quat(spin), value)
    }

    /// The keys, which under a spin are joined by the shortest turn.
    fn direct(&self, id: TrackId, time: Time) -> Vec3 {
        let value = self.keyed(id, time);
        let spins = self
            .layers
            .iter()
            .filter(|(it, _)| it.spin().is_some() && id.channel == Channel::Rotation);
        let turns = || self.rig.turns(self.bone, self.clip.convention_at(time));
        let keyed = |time| turns().quaternion(self.keyed(id, time));
        let mut ways = spins.filter_map(|(layer, _)| direct_way(&self.clip, layer, time, keyed));
        ways.next().map_or(value, |rotation| turns().angles(Mat3::from_quat(rotation), value))
    }

    /// With every layer but the holds, and the turns of the spins.
    fn unspun(&self, channel: Channel, time: Time) -> Vec3 {
        let id = self.bone.track(channel);
        let mut value = self.direct(id, time);
        for (layer, spring) in self.layers.iter().filter(|(layer, _)| layer.drives(id)) {
            let ([start, end], seconds) = (layer.range_in(&self.clip), time.seconds());
            let weight = layer.weight(&self.clip, seconds);
            let share = (seconds - start) / (end - start).max(1e-3);
            match (&layer.effect, spring) {
                _ if weight == 0.0 => {}
                (&Effect::Wave { size, cycles, phase, .. }, _) => {
                    value += weight
                        * size
                        * (TAU * f32::from(cycles) * share + phase.to_radians()).sin();
                }
                (&Effect::Shake { size, rate, seed, .. }, _) => {
                    let count = (rate * (end - start)).round().max(2.0);
                    value += weight * size * noise(seed, share * count, count as i64);
                }
                (Effect::Pose { keys }, _) => {
                    let offset = weight * keys.at(seconds)[channel as usize];
                    value = self.rig.offset(id, self.clip.convention_at(time), value, offset);
                }
                (&Effect::Pivot { point }, _) => {
                    value += weight * self.straightening(layer, point, time)
                }
                (&Effect::Spin(spin), _) if channel == Channel::Position => {
                    let away = spin.point - layer.turn_at(&self.clip, spin, time) * spin.point;
                    let angles = self.unspun(Channel::Rotation, time);
                    value += self.rig.lever(self.bone, self.clip.convention_at(time), angles, away);
                }
                (_, Some(spring)) => {
                    let convention = self.clip.convention_at(time);
                    value = self.rig.turned(id, convention, value, weight * spring.turn(seconds));
                }
                _ => {}
            }
        }
        value
    }

    /// What has to be added to the position for a point to go straight from key to key.
    fn straightening(&self, layer: &Layer, point: Vec3, time: Time) -> Vec3 {
        let id = self.bone.track(Channel::Position);
        let place = |time: Time| {
            let angles = self.layered(Channel::Rotation, time);
            self.keyed(id, time)
                + self.rig.lever(self.bone, self.clip.convention_at(time), angles, point)
        };
        let [start, end] = layer.range_in(&self.clip).map(|it| Time::new(it).unwrap_or_default());
        let track = self.clip.track(id);
        let from = track.range(..=time).next_back().map_or(start, Key::time).max(start);
        let to = track.after(time).map_or(end, Key::time).min(end);
        let share = (time.seconds() - from.seconds()) / (to.seconds() - from.seconds()).max(1e-6);
        place(from).lerp(place(to), share) - place(time)
    }
}

/// Between -1 and 1. It is 0 at 0, and repeats after `period`, so that a loop closes.
fn noise(seed: u32, along: f32, period: i64) -> Vec3 {
    let corner = |index: i64| {
        let index = index.rem_euclid(period);
        let mut generator =
            fastrand::Rng::with_seed((u64::from(seed) << 32) ^ index.unsigned_abs());
        let drawn = Vec3::from_array([(); 3].map(|()| 2.0 * generator.f32() - 1.0));
        if index == 0 { Vec3::ZERO } else { drawn }
    };
    let (index, share) = ((along.floor() as i64).rem_euclid(period), along - along.floor());
    corner(index).lerp(corner(index + 1), smoothstep(share))
}

#[cfg(test)]
mod tests {
    #[test]
    fn noise_stays_in_its_range_at_any_rate() {
        for (along, period) in [(1e30, i64::MAX), (-1e30, i64::MAX), (1e30, 2)] {
            assert!(super::noise(1, along, period).abs().max_element() <= 1.0);
        }
    }
}
