//! How two clips differ while the game blends them in and out. It blends legacy rotations along the
//! shortest arc and V2 ones as numbers, so the same poses can take different ways.

use crate::clip::{Clip, Moment, Pose};
use crate::playback::{CROSS_FADE, DEFAULT_SPEED_SETTING, Timing};
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel};
use crate::{Time, Version};

const STEPS: u8 = 48;

/// The largest angle between a bone's two poses, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BlendDifference {
    /// While the clip fades in over a pose at rest, at the default Animation Speed.
    pub fading_in: f32,
    /// While the arms return to rest after its end.
    pub returning: f32,
}

/// The clip seconds after which a clip has taken over from the one before it.
pub(super) fn fade_in_end(clip: &Clip) -> f64 {
    Timing::of(clip, None, DEFAULT_SPEED_SETTING).clip_seconds(CROSS_FADE)
}

impl BlendDifference {
    pub(super) fn between(clips: [&Clip; 2], rig: &Rig, version: Version) -> Self {
        let angle = |time: Time, weight: f32| {
            let [old, new] = clips.map(|clip| {
                let pose = clip.sample(Moment::at(time), version);
                rig.blend(&Pose::rest(pose.convention()), &pose, weight)
            });
            let of_bone = |bone: Bone| {
                let id = bone.track(Channel::Rotation);
                let converted = rig.convert(id, old[id], old.convention(), new.convention());
                rig.distance(id, new.convention(), converted, new[id])
            };
            Bone::ALL.into_iter().map(of_bone).fold(0.0, f32::max)
        };
        let (end, fade) = (clips[0].length().max(Time::ZERO), fade_in_end(clips[0]) as f32);
        let shares = (1..STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let fading_in = shares.clone().filter_map(|share| {
            let time = Time::new(share * fade).filter(|&time| time <= end)?;
            Some(angle(time, share * share * (3.0 - 2.0 * share)))
        });
        Self {
            fading_in: fading_in.fold(0.0, f32::max),
            returning: shares.map(|weight| angle(end, weight)).fold(0.0, f32::max),
        }
    }
}
