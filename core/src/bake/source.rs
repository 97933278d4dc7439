//! Baking eases and handles.

use std::ops::RangeInclusive;

use super::baker::Baker;
use super::motion::Motion;
use super::{Progress, Tolerance};
use crate::Time;
use crate::clip::{Bone, Clip, Key, Mode, Track, TrackId};

/// The plain keys for each of a bone's channels; `None` for one that has no eases or handles.
pub(crate) fn bake_source(clip: &Clip, bone: Bone) -> [Option<Track>; 3] {
    let shaped: Vec<_> = bone.tracks().filter(|&id| clip.track(id).has_shapes()).collect();
    let mut baked = [None, None, None];
    if shaped.is_empty() {
        return baked;
    }
    let mut plain = clip.clone();
    for id in bone.tracks() {
        *plain.baked_mut(id) = None;
    }
    let spans: Vec<_> = shaped.iter().map(|&id| (id, spans(clip, id))).collect();
    for (id, spans) in &spans {
        let unshaped = |key: &Key| {
            let mut key = key.clone().without_source();
            // Outside what is baked, a key has to keep a mode that it had from a baked channel.
            let is_baked = spans.iter().any(|span| span.contains(&key.time()));
            let needs_mode = |other: TrackId| {
                !shaped.contains(&other) && clip.track(other).get(key.time()).is_some()
            };
            key.blend = clip
                .named_blend_at(bone, key.time())
                .filter(|_| !is_baked || bone.tracks().any(needs_mode));
            key
        };
        *plain.track_mut(*id) = clip.track(*id).keys().map(unshaped).collect();
    }
    let progress = Progress::default();
    for (id, spans) in spans {
        let wanted = Motion::of_source(clip, id);
        for span in spans {
            // Nobody else has this progress, so it is never cancelled.
            let _ = Baker {
                clip: &mut plain,
                wanted: &wanted,
                span,
                tolerance: Tolerance::default(),
                progress: &progress,
            }
            .bake();
        }
        let settled =
            |key: &Key| key.clone().without_source().in_place_of(clip.played(id).get(key.time()));
        baked[id.channel as usize] = Some(plain.track(id).keys().map(settled).collect());
    }
    baked
}

/// The stretches that have to be baked: those with an ease or handles, and the splines that run on
/// from them, since a key added next door would move those.
fn spans(clip: &Clip, id: TrackId) -> Vec<RangeInclusive<Time>> {
    let keys = clip.track(id).keys();
    let segments = keys.clone().zip(keys.skip(1)).map(|(from, to)| {
        let is_spline =
            [from, to].iter().any(|key| clip.track_mode_at(id, key.time()) != Mode::Linear);
        (from.time(), to.time(), from.shapes_way_to(to), is_spline)
    });
    let curved: Vec<_> =
        segments.filter(|&(.., is_shaped, is_spline)| is_shaped || is_spline).collect();
    let runs = curved.chunk_by(|earlier, later| earlier.1 == later.0);
    runs.filter(|run| run.iter().any(|&(_, _, is_shaped, _)| is_shaped))
        .map(|run| run[0].0..=run[run.len() - 1].1)
        .collect()
}
