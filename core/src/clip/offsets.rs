//! The keys of a pose layer.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::effect::{bound, bound_vector, mirror_axis, mirror_point};
use crate::skeleton::Channel;

/// In order of time. It eases from each to the next, and stays on the first and the last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offsets(Vec<Offset>);

/// What is added to a bone at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Offset {
    time: f32,
    /// An axis times the degrees of a turn. Unlike three angles, it turns every pose alike.
    #[serde(skip_serializing_if = "is_zero")]
    rotation: Vec3,
    #[serde(skip_serializing_if = "is_zero")]
    position: Vec3,
    #[serde(skip_serializing_if = "is_zero")]
    scale: Vec3,
}

/// Times have only four decimals.
const SAME_TIME: f32 = 1e-4;

fn is_zero(vector: &Vec3) -> bool {
    *vector == Vec3::ZERO
}

impl Offset {
    fn values(&self) -> [Vec3; 3] {
        [self.rotation, self.position, self.scale]
    }
}

impl Offsets {
    /// In clip seconds.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = f32> {
        self.0.iter().map(|key| key.time)
    }

    pub(super) fn changes(&self, channel: Channel) -> bool {
        self.0.iter().any(|key| key.values().get(channel as usize).is_some_and(|it| !is_zero(it)))
    }

    /// The offset of each channel.
    pub(crate) fn at(&self, seconds: f32) -> [Vec3; 3] {
        let (earlier, later) = self.0.split_at(self.0.partition_point(|key| key.time <= seconds));
        match (earlier.last(), later.first()) {
            (Some(from), Some(to)) => {
                let share =
                    crate::easing::smoothstep((seconds - from.time) / (to.time - from.time));
                [0, 1, 2].map(|it| from.values()[it].lerp(to.values()[it], share))
            }
            (from, to) => from.or(to).map(Offset::values).unwrap_or_default(),
        }
    }

    pub(crate) fn set(&mut self, time: f32, [rotation, position, scale]: [Vec3; 3]) {
        self.remove(time);
        let place = self.0.partition_point(|key| key.time < time);
        self.0.insert(place, Offset { time, rotation, position, scale });
    }

    pub(crate) fn remove(&mut self, time: f32) {
        self.0.retain(|key| (key.time - time).abs() >= SAME_TIME);
    }

    /// Of keys that land on one time, a moved one stays.
    pub(super) fn retime(&mut self, moved: impl Fn(f32) -> f32) {
        let leaving = Vec::from_iter(self.0.extract_if(.., |key| moved(key.time) != key.time));
        leaving.iter().for_each(|key| self.set(moved(key.time), key.values()));
    }

    pub(super) fn check(&mut self) -> Option<()> {
        for key in &mut self.0 {
            bound(&mut key.time, 0.0, 1e5)?;
            [&mut key.rotation, &mut key.position, &mut key.scale]
                .into_iter()
                .try_for_each(bound_vector)?;
        }
        self.0.sort_by(|a, b| a.time.total_cmp(&b.time));
        self.0.dedup_by_key(|key| key.time);
        Some(())
    }

    /// The keys that undo these.
    pub(crate) fn negated(&self) -> Self {
        let negated = |key: &Offset| Offset {
            time: key.time,
            rotation: -key.rotation,
            position: -key.position,
            scale: -key.scale,
        };
        Self(self.0.iter().map(negated).collect())
    }

    pub(super) fn mirror(&mut self) {
        for key in &mut self.0 {
            mirror_axis(&mut key.rotation);
            mirror_point(&mut key.position);
        }
    }
}
