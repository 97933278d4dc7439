//! Putting a file's motion into the clips of the same names, which keep all else.

use std::collections::BTreeSet;

use super::foreign::Animation;
use super::{Import, ImportOptions, Source, retarget};
use crate::bake::{BakeError, ConvertOptions, Layout, Tolerance, convert_to, key_times};
use crate::clip::{Clip, ClipId, Moment, Track};
use crate::edit::{EditError, Transaction};
use crate::pack::Pack;
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Progress, Time, Version, token};

/// Those that Blender's scenes usually have.
const FRAME_RATES: [f64; 5] = [24.0, 25.0, 30.0, 50.0, 60.0];
const UNSAMPLED: &str =
    "to get all of the motion, switch off Animation > Sampling Animations in Blender's glTF export";
/// Motions are not compared this near to a key, where one may jump.
const MARGIN: f64 = 0.0012;

/// What came of putting a file onto a pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replaced {
    /// The clips whose motion is another now.
    pub changed: Vec<String>,
    /// Those that already had the file's motion, and keep their keys.
    pub same: Vec<String>,
    pub notes: Vec<String>,
}

/// The channels of some bones on which what one clip plays is not what another has keys for.
fn differing(old: &Clip, new: &Clip, bones: &[Bone], version: Version) -> Vec<TrackId> {
    let rig = Rig::of(version);
    let differs_at = |id: TrackId, time| {
        let (played, convention) =
            (old.sample_track(id, Moment::at(time), version), old.convention_at(time));
        let keyed = rig.convert(
            id,
            new.sample_source(id, time, version),
            new.convention_at(time),
            convention,
        );
        // The game ignores the sign of a grip's scale.
        let [a, b] = [played, keyed].map(|it| {
            if id.bone.is_grip() && id.channel == Channel::Scale { it.abs() } else { it }
        });
        rig.distance(id, convention, a, b) > Tolerance::default().of(id.channel)
    };
    let of_bone = |&bone: &Bone| {
        let times = probes([old, new], bone);
        Channel::ALL
            .map(|it| bone.track(it))
            .into_iter()
            .filter(move |&id| old.has_track(id) && times.iter().any(|&time| differs_at(id, time)))
    };
    bones.iter().flat_map(of_bone).collect()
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

fn without_motion(clip: &Clip) -> Clip {
    let mut bare = clip.clone();
    bare.tools.layers.clear();
    for id in clip.track_ids() {
        *bare.track_mut(id) = Track::default();
        bare.set_baked(id, None);
    }
    bare
}

/// The frame rate whose last whole frame a motion ends on, short of its clip's end.
fn cutting_rate(new: Time, old: Time) -> Option<f64> {
    let is_cut_by =
        |rate: &f64| ((old.as_f64() * rate + 1e-3).floor() / rate - new.as_f64()).abs() < 2e-4;
    FRAME_RATES.into_iter().find(is_cut_by).filter(|_| old.as_f64() - new.as_f64() > 2e-4)
}

impl Import {
    /// The bones that its first animation plays otherwise than a V2 clip does.
    pub(crate) fn unlike(
        &self,
        clip: &Clip,
        version: Version,
        progress: &Progress,
    ) -> Result<Vec<Bone>, BakeError> {
        let new = self.motion_for(
            &self.animations[0],
            clip,
            &self.options(Layout::V2),
            (version, progress),
        )?;
        Ok(differing(clip, &new, &Bone::ALL, version).into_iter().map(|it| it.bone).collect())
    }

    /// Numbers are meant as the old clip's are, unless the file says that they are V2.
    fn motion_for(
        &self,
        animation: &Animation,
        old: &Clip,
        options: &ImportOptions,
        work: (Version, &Progress),
    ) -> Result<Clip, BakeError> {
        let is_v2 = old.is_v2_at(Time::ZERO);
        let needs_own = animation.has_token(token::V2) && !is_v2;
        let mut new =
            if needs_own { Clip::new(old.name(), old.length()) } else { without_motion(old) };
        let options = ImportOptions {
            layout: if needs_own || is_v2 { Layout::V2 } else { Layout::Legacy },
            ..options.clone()
        };
        let animation = animation.adjusted(&options);
        new.length = if animation.length > Time::ZERO { animation.length } else { old.length() };
        match self.nodes_of(&animation) {
            Some(nodes) => retarget::trace(nodes, (&mut new, Some(old)), &options, work)?,
            None => drop(animation.fill(&mut new, &options, work)?),
        }
        Ok(new)
    }

    /// A bone whose motion is the same keeps its keys and its eases. With `since`, so does a clip that
    /// the file still has as it was in that pack.
    pub fn replace_in(
        &self,
        edit: &mut Transaction<'_>,
        options: &ImportOptions,
        since: Option<&Pack>,
    ) -> Result<Replaced, EditError> {
        let (mut report, version, progress) =
            (Replaced::default(), edit.version(), edit.progress());
        let bones: &[Bone] =
            if matches!(self.source, Source::Model(_)) { &Rig::NODES } else { &Bone::ALL };
        let before = edit.pack().clone();
        for animation in self.animations(options).iter() {
            let name = &animation.name;
            let find = |pack: &'_ Pack| {
                pack.find(name).and_then(|(_, it)| {
                    Some((it.id(), it.clip().filter(|it| it.format().is_first_person)?.clone()))
                })
            };
            let Some((id, old)) = find(&before) else {
                report
                    .notes
                    .push(format!("the pack has no clip called `{name}`, so that is left out"));
                continue;
            };
            let mut new = self.motion_for(animation, &old, options, (version, &progress))?;
            if let Some(rate) =
                cutting_rate(new.length, old.length()).filter(|_| animation.has_nodes)
            {
                report.notes.push(format!(
                    "Blender's {rate} frames a second have cut `{name}` from {} s to {} s. It keeps its length; {UNSAMPLED}",
                    old.length(),
                    new.length
                ));
                new.length = old.length();
            }
            let is_same_as = |clip: &Clip| {
                (clip.end().as_f64() - new.end().as_f64()).abs() < 2e-4
                    && differing(clip, &new, bones, version).is_empty()
            };
            if is_same_as(&old) || since.and_then(find).is_some_and(|(_, it)| is_same_as(&it)) {
                report.same.push(name.clone());
            } else if let Some(original) = old.original() {
                report.notes.push(format!(
                    "`{name}` follows `{original}`, so its own motion in the file is left out"
                ));
            } else {
                let rate = self.nodes_of(animation).and_then(|(_, motion)| motion.sampling_rate());
                let sampled = rate.map(|rate| format!("the file has {rate} samples a second, and nothing of what lay between them; {UNSAMPLED}"));
                report.notes.extend(sampled.filter(|it| !report.notes.iter().any(|old| old == it)));
                if !old.layers().is_empty() {
                    report.notes.push(format!("the layers of `{name}` are part of its new keys"));
                }
                replace(edit, id, (&old, new), bones, animation.has_nodes)?;
                report.changed.push(name.clone());
            }
        }
        Ok(report)
    }
}

fn replace(
    edit: &mut Transaction<'_>,
    id: ClipId,
    (old, mut new): (&Clip, Clip),
    bones: &[Bone],
    is_dense: bool,
) -> Result<(), EditError> {
    let (version, progress) = (edit.version(), edit.progress());
    let changed = differing(old, &new, bones, version);
    // A layer may follow another bone, and the file has what it came to.
    let layered = old.layers().iter().map(|it| it.bone);
    let touched =
        Vec::from_iter(BTreeSet::from_iter(changed.iter().map(|it| it.bone).chain(layered)));
    let all_of = |bones: &[Bone]| {
        Vec::from_iter(bones.iter().flat_map(|it| it.tracks()).filter(|&it| old.has_track(it)))
    };
    let convention = old.convention_at(old.length());
    if new.convention_at(old.length()) != convention {
        for bone in new.bones() {
            let baked =
                crate::bake::bake_source(&new, bone, &crate::bake::ALL_TIMES, version, &progress)?;
            bone.tracks().zip(baked).for_each(|(id, baked)| drop(new.set_baked(id, baked)));
        }
        new = convert_to(
            &new,
            convention,
            &ConvertOptions { version, ..ConvertOptions::default() },
            &progress,
        )?
        .clip;
    }
    let merge = |base: &Clip, tracks: &[TrackId]| {
        let mut merged = base.clone();
        merged.tools.layers.clear();
        merged.length = new.length;
        for &track in tracks {
            *merged.track_mut(track) = new.track(track).clone();
            merged.set_baked(track, None);
        }
        if is_dense {
            retarget::simplified(&merged, tracks, (version, &progress))
        } else {
            Ok(merged)
        }
    };
    // Traced keys are many, so a channel that is the same keeps its own, unless its modes would bend the new ones.
    let (mut merged, mut whole) = (old.clone(), touched.clone());
    if is_dense {
        let is_plain = |bone: Bone| !bone.tracks().any(|it| old.has_source(it));
        merged = merge(old, &Vec::from_iter(changed.into_iter().filter(|it| is_plain(it.bone))))?;
        whole.retain(|&bone| {
            !is_plain(bone) || !differing(&new, &merged, &[bone], version).is_empty()
        });
    }
    let merged = merge(&merged, &all_of(&whole))?;
    if (old.end().as_f64() - new.end().as_f64()).abs() >= 2e-4 {
        edit.set_length(id, new.length)?;
    }
    edit.set_motion(id, &merged)?;
    edit.bake_again(id)
}
