//! Spins, and taking a layer's turn off a pose again.

use std::f32::consts::TAU;

use glam::{Mat3, Quat, Vec3};

use crate::clip::{Clip, Effect, Key, Layer, Moment, Spin};
use crate::rig::{Rig, short_turn};
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

impl Layer {
    /// Its range, as far as that lies in the clip. A spin that was cut short would end anyhow.
    pub(super) fn times_in(&self, clip: &Clip) -> [Time; 2] {
        self.range_in(clip)
            .map(|it| Time::new(it).unwrap_or_default().min(clip.length()).max(Time::ZERO))
    }

    /// A spin's turn at a time, in the bone's own axes.
    pub(super) fn turn_at(&self, clip: &Clip, spin: Spin, time: Time) -> Quat {
        let [start, end] = self.times_in(clip);
        if time <= start || time >= end {
            return Quat::IDENTITY;
        }
        let duration = end.seconds() - start.seconds();
        let fades = self.fade.map(|fade| fade / duration.max(self.fade[0] + self.fade[1]));
        let share = with_fades(share_between(clip, self.bone, [start, end], time), fades);
        Quat::from_axis_angle(spin.axis.normalize(), TAU * f32::from(spin.turns) * share)
    }
}

/// How much of the way has been gone, at a speed that rises and falls evenly in two shares of the time.
fn with_fades(share: f32, [rise, fall]: [f32; 2]) -> f32 {
    let speed = 1.0 / (1.0 - (rise + fall) / 2.0);
    match share {
        _ if (0.0..rise).contains(&share) => speed * share * share / (2.0 * rise),
        _ if (0.0..fall).contains(&(1.0 - share)) => {
            1.0 - speed * (1.0 - share).powi(2) / (2.0 * fall)
        }
        _ => speed * (share - rise / 2.0),
    }
}

/// From 0 to 1 between two times. From one rotation key to the next, it follows their ease.
fn share_between(clip: &Clip, bone: Bone, [from, to]: [Time; 2], time: Time) -> f32 {
    let track = clip.track(bone.track(Channel::Rotation));
    let share = (time.as_f64() - from.as_f64()) / (to.as_f64() - from.as_f64()).max(1e-6);
    let first = track.get(from).filter(|_| track.after(from).map(Key::time) == Some(to));
    first.and_then(Key::ease).map_or(share, |ease| ease.apply(share)) as f32
}

/// The rotation on the shortest way between the keys around a time, inside a spin's range.
pub(super) fn direct_way(
    clip: &Clip,
    layer: &Layer,
    time: Time,
    keyed: impl Fn(Time) -> Quat,
) -> Option<Quat> {
    let [start, end] =
        Some(layer.times_in(clip)).filter(|[start, end]| *start < time && time < *end)?;
    let track = clip.track(layer.bone.track(Channel::Rotation));
    let from = track.range(..=time).next_back().map_or(start, Key::time).max(start);
    let to = track.after(time).map_or(end, Key::time).min(end);
    let turn = short_turn(keyed(from).inverse() * keyed(to));
    Some(
        keyed(from)
            * Quat::from_scaled_axis(turn * share_between(clip, layer.bone, [from, to], time)),
    )
}

impl Clip {
    /// The turn of all of a bone's spins at a time.
    pub(super) fn spin_at(&self, bone: Bone, time: Time) -> Quat {
        let own = self.active_layers(bone);
        own.filter_map(|layer| Some(layer.turn_at(self, layer.spin()?, time))).product()
    }

    /// The value that a key needs, for a channel to show `shown` with its layers on top.
    pub(crate) fn under_layers(
        &self,
        id: TrackId,
        time: Time,
        shown: Vec3,
        version: Version,
    ) -> Vec3 {
        let offset = self.offset_by_layers(id, time, version);
        let mut layers = self.layers_on(id);
        let turns_it = |layer: &Layer| {
            !matches!(
                layer.effect,
                Effect::Wave { .. } | Effect::Shake { .. } | Effect::GripLock(_)
            )
        };
        let played = self.sample_track(id, Moment::at(time), version);
        let is_added = id.channel != Channel::Rotation || !layers.clone().any(turns_it);
        if is_added || offset == Vec3::ZERO || shown.abs_diff_eq(played, 1e-3) {
            return shown - offset;
        }
        // Turns do not add up as numbers do.
        let turns = Rig::of(version).turns(id.bone, self.convention_at(time));
        let unspun = |angles| turns.quaternion(angles) * self.spin_at(id.bone, time).inverse();
        let mut rotation = unspun(shown);
        if layers.any(|layer| layer.spin().is_none()) {
            rotation = turns.quaternion(played - offset) * unspun(played).inverse() * rotation;
        }
        turns.angles(Mat3::from_quat(rotation), shown - offset)
    }
}
