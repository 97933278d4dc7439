//! In a clip that holds, Punchy! 2.6 moves each bone's last keyframe to the end. Adding or removing
//! a key near it would change what is moved, so the tools that do so move it there themselves first.

use crate::clip::{Clip, Key, LoopMode};
use crate::skeleton::Bone;
use crate::{Time, Version};

/// The time of a bone's last keyframe, if the game would move that.
pub(crate) fn stretched_keyframe(clip: &Clip, bone: Bone, version: Version) -> Option<Time> {
    if !version.behaviour().stretches_holds || clip.loop_mode() != LoopMode::Hold {
        return None;
    }
    let times = || bone.tracks().flat_map(|id| clip.played(id).keys().rev().take(2)).map(Key::time);
    let last = times().max()?;
    // A keyframe past the end cannot be moved back across others.
    let has_room = times().all(|time| time == last || time < clip.length());
    (last != clip.length() && has_room).then_some(last)
}

/// The same motion, with the keyframe at `last` where the game plays it. The bone's keys become plain.
pub(super) fn move_to_end(clip: &mut Clip, bone: Bone, last: Time) {
    clip.tools.layers.retain(|layer| layer.bone != bone);
    for id in bone.tracks() {
        if let Some(baked) = clip.set_baked(id, None) {
            *clip.track_mut(id) = baked;
        }
    }
    move_keys_to_end(clip, bone, last);
}

pub(crate) fn move_keys_to_end(clip: &mut Clip, bone: Bone, last: Time) {
    let end = clip.length();
    for id in bone.tracks() {
        if let Some(key) = clip.track_mut(id).remove(last) {
            clip.track_mut(id).insert(key.with_time(end));
        }
    }
}
