//! The member `haymaker`, which the game ignores: the source of baked keys, and which keys a
//! conversion added. `docs/formats.md` describes it.

mod read;
mod write;

use std::hash::Hasher as _;
use std::ops::RangeInclusive;

use fnv::FnvHasher;

use crate::clip::{Clip, Ease, Easing, Effect, Lane, Layer, Vector};
use crate::skeleton::Bone;

pub(in crate::clip) use read::read;
pub(in crate::clip) use write::splice;

const MEMBER: &str = "haymaker";
const VERSIONS: RangeInclusive<u8> = 1..=3;

/// A member has the lowest version that can hold it, so that earlier releases can edit most clips.
fn least_version(clip: &Clip) -> u8 {
    let of_layer = |layer: &Layer| match layer.effect {
        _ if layer.group.is_some() || layer.is_muted || layer.is_solo => 3,
        Effect::Wave { .. }
        | Effect::Shake { .. }
        | Effect::Lag { .. }
        | Effect::Pivot { .. }
        | Effect::GripLock(_) => 1,
        Effect::Spin(_) => 2,
        _ => 3,
    };
    clip.layers().iter().map(of_layer).max().unwrap_or(*VERSIONS.start())
}

/// A hash of a bone's plain keys as the game parses them, so that reformatting does not change it.
fn fingerprint(clip: &Clip, bone: Bone) -> String {
    let mut hasher = FnvHasher::default();
    for (id, key) in bone.tracks().flat_map(|id| clip.played(id).keys().map(move |key| (id, key))) {
        let blend = clip.played_blend_at(bone, key.time);
        // Only the plain keys of an Emote file have eases.
        let own = key.ease().filter(|_| !clip.format().is_baked).map(Ease::word);
        let easing = own.or(blend.easing.map(Easing::word)).unwrap_or_default();
        hasher.write(
            format!("{} {} {} {easing}", id.channel.name(), key.time, blend.mode.word()).as_bytes(),
        );
        for axis in [key.pre(), key.post()].into_iter().flat_map(Vector::axes) {
            hasher.write(format!(";{axis}").as_bytes());
        }
        hasher.write(b"\n");
    }
    format!("{:016x}", hasher.finish())
}

/// A hash of all that a linked copy takes from its original.
fn whole_fingerprint(clip: &Clip) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(
        format!("{} {} {}", clip.length, clip.loop_mode as u8, clip.effects.join(";")).as_bytes(),
    );
    for marker in Lane::BOTH.iter().flat_map(|&lane| clip.markers(lane)) {
        hasher.write(format!("\n{} {}", marker.time, marker.text).as_bytes());
    }
    Bone::ALL.iter().for_each(|&bone| hasher.write(fingerprint(clip, bone).as_bytes()));
    format!("{:016x}", hasher.finish())
}
