//! Putting a file's motion into the clips of the same names, which keep all else.

use std::collections::BTreeSet;

use super::comparing::Comparison;
use super::foreign::Animation;
use super::{Import, ImportOptions, retarget};
use crate::bake::{BakeError, ConvertOptions, Layout, convert_to};
use crate::clip::{Clip, ClipId, Key, Track};
use crate::edit::{EditError, Transaction};
use crate::pack::Pack;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Progress, Time, Version, token};

/// Those that Blender's scenes usually have.
const FRAME_RATES: [f64; 5] = [24.0, 25.0, 30.0, 50.0, 60.0];
const UNSAMPLED: &str =
    "to get all of the motion, switch off Animation > Sampling Animations in Blender's glTF export";

const MANY_KEYS: usize = 30;

/// What came of putting a file onto a pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replaced {
    /// The clips whose motion is another now.
    pub changed: Vec<String>,
    /// Those that already had the file's motion, and keep their keys.
    pub same: Vec<String>,
    pub notes: Vec<String>,
}

/// Whether a negative scale mirrors a bone. Blender gives such a bone back with other scales.
fn is_mirrored(clip: &Clip, bone: Bone) -> bool {
    let is_negative = |key: &Key| key.value().evaluate(key.time().seconds()).min_element() < 0.0;
    !bone.is_grip() && clip.played(bone.track(Channel::Scale)).keys().any(is_negative)
}

/// What a clip has lost or gained beside its motion.
fn remarks(old: &Clip, new: &Clip) -> Vec<String> {
    let has_expressions = |clip: &Clip, id| clip.track(id).keys().any(Key::has_expression);
    let name = old.name();
    let flattened =
        old.track_ids().filter(|&id| has_expressions(old, id) && !has_expressions(new, id));
    let mut remarks = Vec::from_iter(flattened.map(|id| {
        format!(
            "the expressions on {}.{} of `{name}` have become numbers",
            id.bone.name(),
            id.channel.name()
        )
    }));
    if !old.layers().is_empty() {
        remarks.push(format!("the layers of `{name}` are part of its new keys"));
    }
    let [before, after] = [old, new].map(Clip::key_count);
    if after > 2 * before + MANY_KEYS {
        remarks.push(format!(
            "`{name}` has {after} keys in place of {before}; Find the poses makes fewer"
        ));
    }
    remarks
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
        Ok(Comparison::throughout(version)
            .differing(clip, &new, &Bone::ALL)
            .into_iter()
            .map(|it| it.bone)
            .collect())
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
            let rate = self.nodes_of(animation).and_then(|(_, motion)| motion.sampling_rate());
            let comparison = Comparison::sampled_at(rate, new.length, version);
            let (mirrored, bones): (Vec<_>, Vec<_>) =
                self.rig_bones().iter().partition(|&&it| self.is_model() && is_mirrored(&old, it));
            report.notes.extend(mirrored.iter().map(|it: &Bone| {
                format!(
                    "{} of `{name}` keeps its keys, as Blender does not keep a negative scale",
                    it.name()
                )
            }));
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
                    && comparison.differing(clip, &new, &bones).is_empty()
            };
            if is_same_as(&old) || since.and_then(find).is_some_and(|(_, it)| is_same_as(&it)) {
                report.same.push(name.clone());
            } else if let Some(original) = old.original() {
                report.notes.push(format!(
                    "`{name}` follows `{original}`, so its own motion in the file is left out"
                ));
            } else if animation.bones.is_empty() {
                report.notes.push(format!(
                    "nothing moves in the file's `{name}`, so the clip keeps its motion"
                ));
            } else {
                let sampled = rate.map(|rate| format!("the file has {rate} samples a second, and nothing of what lay between them; {UNSAMPLED}"));
                report.notes.extend(sampled.filter(|it| !report.notes.iter().any(|old| old == it)));
                if !animation.has_nodes && animation.loop_mode != old.loop_mode() {
                    report.notes.push(format!(
                        "`{name}` keeps its own Loop, and gets the curves that the file's gives it"
                    ));
                }
                replace(edit, id, (&old, new), (&bones, &comparison), animation.has_nodes)?;
                report
                    .notes
                    .extend(edit.pack().clip(id).into_iter().flat_map(|now| remarks(&old, now)));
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
    (bones, comparison): (&[Bone], &Comparison),
    is_dense: bool,
) -> Result<(), EditError> {
    let (version, progress) = (edit.version(), edit.progress());
    let changed = comparison.differing(old, &new, bones);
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
            !is_plain(bone) || !comparison.differing(&new, &merged, &[bone]).is_empty()
        });
    }
    let merged = merge(&merged, &all_of(&whole))?;
    if (old.end().as_f64() - new.end().as_f64()).abs() >= 2e-4 {
        edit.set_length(id, new.length)?;
    }
    edit.set_motion(id, &merged)?;
    edit.bake_again(id)
}
