//! Whether a file's motion is another than a clip's.

use std::collections::BTreeSet;

use crate::bake::{Tolerance, key_times};
use crate::clip::{Clip, Moment};
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Time, Version};

/// Motions are not compared this near to a key, where one may jump.
const MARGIN: f64 = 0.0012;

pub(super) struct Comparison {
    version: Version,
    /// A sampled file says nothing of what lies between its frames.
    frames: Option<Vec<Time>>,
}

impl Comparison {
    pub(super) fn throughout(version: Version) -> Self {
        Self { version, frames: None }
    }

    /// With a rate, only on the frames up to `end`.
    pub(super) fn sampled_at(rate: Option<f32>, end: Time, version: Version) -> Self {
        let frames = |rate: f64| {
            let count = (end.as_f64() * rate).round() as u32;
            (0..=count).filter_map(|nth| Time::rounded(f64::from(nth) / rate)).collect()
        };
        Self { version, frames: rate.map(f64::from).map(frames) }
    }

    /// The channels of some bones on which what one clip plays is not what another has keys for.
    pub(super) fn differing(&self, old: &Clip, new: &Clip, bones: &[Bone]) -> Vec<TrackId> {
        let mut found = Vec::new();
        for &bone in bones {
            let times = self.frames.clone().unwrap_or_else(|| probes([old, new], bone));
            let tracks =
                Channel::ALL.map(|it| bone.track(it)).into_iter().filter(|&id| old.has_track(id));
            found.extend(
                tracks.filter(|&id| times.iter().any(|&time| self.differs(old, new, id, time))),
            );
        }
        found
    }

    fn differs(&self, old: &Clip, new: &Clip, id: TrackId, time: Time) -> bool {
        let (rig, convention) = (Rig::of(self.version), old.convention_at(time));
        let played = old.sample_track(id, Moment::at(time), self.version);
        let keyed = new.sample_source(id, time, self.version);
        let keyed = rig.convert(id, keyed, new.convention_at(time), convention);
        // The game ignores the sign of a grip's scale.
        let has_no_sign = id.bone.is_grip() && id.channel == Channel::Scale;
        let [a, b] = [played, keyed].map(|it| if has_no_sign { it.abs() } else { it });
        rig.distance(id, convention, a, b) > Tolerance::default().of(id.channel)
    }
}

/// Some times between each two keys that two clips have on a bone.
fn probes(clips: [&Clip; 2], bone: Bone) -> Vec<Time> {
    let times =
        Vec::from_iter(BTreeSet::from_iter(clips.into_iter().flat_map(|it| key_times(it, bone))));
    let gaps = times
        .windows(2)
        .map(|it| (it[0].as_f64() + MARGIN, it[1].as_f64() - MARGIN))
        .filter(|(start, end)| start < end);
    let inside = gaps.flat_map(|(start, end)| {
        let steps = (((end - start) * 60.0) as u32).clamp(2, 64);
        (0..=steps).filter_map(move |nth| {
            Time::new((start + (end - start) * f64::from(nth) / f64::from(steps)) as f32)
        })
    });
    inside.chain((times.len() == 1).then_some(Time::ZERO)).collect()
}
