//! Convert Keys: the same motion in the other layout, between the keys too.

use super::baker::Baker;
use super::motion::Motion;
use super::{Baked, BlendDifference, Difference, Progress, Remark, Tolerance, hold, rewrite};
use crate::clip::{Blend, Clip, Convention, Key, Lane, Marker, Mode, Track};
use crate::rig::Rig;
use crate::skeleton::{Channel, TrackId};
use crate::{Time, Version, token};

/// The two ways in which a clip's numbers can be meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Added to the rest pose.
    #[default]
    V2,
    /// In the bone's own axes.
    Legacy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ConvertOptions {
    /// The convention to end in.
    pub to: Layout,
    pub tolerance: Tolerance,
    /// Adds no keys, so that the pose is the same on the keys but may drift between them.
    pub keys_only: bool,
    /// The release of the mod whose playback is to stay the same.
    pub version: Version,
    /// The rig that it plays on, if that is not the release's usual one.
    pub rig: Option<Rig>,
}

/// A converted clip, and how it differs from the original.
#[derive(Clone, Debug, PartialEq)]
pub struct Conversion {
    /// The result. [`Transaction::set_motion`](crate::edit::Transaction::set_motion) puts it in place.
    pub clip: Clip,
    pub difference: Difference,
    /// How far it strays while it is blended in and out.
    pub blends: BlendDifference,
    /// What the user should know about it.
    pub remarks: Vec<Remark>,
}

impl Conversion {
    fn unchanged(clip: &Clip) -> Self {
        let (difference, blends, remarks) = Default::default();
        Self { clip: clip.clone(), difference, blends, remarks }
    }
}

impl ConvertOptions {
    fn rig(&self) -> Rig {
        self.rig.unwrap_or_else(|| Rig::of(self.version))
    }

    /// Whether a result was meant to meet the tolerance, and does not.
    pub fn is_missed_by(&self, difference: &Difference) -> bool {
        !self.keys_only && difference.share_of(self.tolerance) > 1.0
    }
}

impl Layout {
    /// Whether all of a clip is in this layout.
    pub fn holds(self, clip: &Clip) -> bool {
        match self {
            _ if !clip.format().is_first_person => true,
            Self::V2 => clip.is_v2_at(Time::ZERO),
            Self::Legacy => !clip.is_v2_at(Time::LATEST),
        }
    }

    fn convention(self) -> Convention {
        if self == Self::V2 { Convention::V2 } else { Convention::LegacyZyx }
    }
}

/// Converts a clip. One that is in the layout already comes back as it is. `progress` advances by
/// the clip's [key count](Clip::key_count), less the keys of unknown bones.
pub fn convert(clip: &Clip, options: &ConvertOptions, progress: &Progress) -> Baked<Conversion> {
    if options.to.holds(clip) {
        progress.advance(clip.key_count());
        return super::step(progress).map(|()| Conversion::unchanged(clip));
    }
    convert_to(clip, options.to.convention(), options, progress)
}

/// Like [`convert`], to any convention. The layout in `options` plays no part.
pub(crate) fn convert_to(
    clip: &Clip,
    target: Convention,
    options: &ConvertOptions,
    progress: &Progress,
) -> Baked<Conversion> {
    let mut conversion = Conversion::unchanged(clip);
    conversion.remarks = Remark::on_versions(clip);
    let silent = clip.layers().iter().filter(|layer| !clip.is_active(layer));
    conversion.remarks.extend(silent.map(|layer| Remark::DroppedLayer(layer.bone)));
    let is_mapped = |id: TrackId| !clip.played(id).is_empty() && !means_the_same(id);
    for bone in clip.bones().filter(|bone| bone.tracks().any(is_mapped)) {
        if let Some(last) = hold::stretched_keyframe(clip, bone, options.version) {
            hold::move_to_end(&mut conversion.clip, bone, last);
            let shaped = bone.tracks().filter(|&id| clip.has_source(id));
            conversion
                .remarks
                .extend(shaped.map(Remark::MadePlain).chain([Remark::MovedToEnd(bone)]));
        }
    }
    let clip = &conversion.clip.clone();
    set_tokens(&mut conversion.clip, target);
    (conversion.clip.tools.layers, conversion.clip.tools.has_linked_ends) = Default::default();
    for id in clip.track_ids() {
        conversion.clip.set_baked(id, None);
        *conversion.clip.track_mut(id) = without_spherical_modes(&played_keys(clip, id));
    }
    // Rotation goes last, as it is the one that is refined under the other two's modes.
    let order = [Channel::Scale, Channel::Position, Channel::Rotation];
    let tracks = order
        .into_iter()
        .flat_map(|channel| clip.track_ids().filter(move |id| id.channel == channel));
    let mut sources = Vec::new();
    for id in tracks.filter(|&id| !clip.played(id).is_empty()) {
        progress.begin(clip.played(id).len());
        let is_linear = convert_track(clip, id, (target, options), &mut conversion, progress)?;
        match carried_source(clip, id, &conversion.clip, (target, options)).filter(|_| is_linear) {
            Some(source) => sources.push((id, source)),
            None if clip.has_source(id) => conversion.remarks.push(Remark::MadePlain(id)),
            None => {}
        }
        progress.advance(clip.played(id).len());
        super::step(progress)?;
    }
    for (id, source) in sources {
        let plain = std::mem::replace(conversion.clip.track_mut(id), source);
        conversion
            .clip
            .set_baked(id, Some(plain.keys().cloned().map(Key::without_source).collect()));
    }
    // Keys that were added to one channel could have changed how another plays.
    for id in clip.track_ids().filter(|&id| !clip.played(id).is_empty()) {
        if id.channel != Channel::Rotation && options.version.behaviour().stretches_holds {
            let wanted =
                Motion::played(clip, id, options.version).converted_to(target, options.rig());
            let (span, tolerance) = (Time::ZERO..=clip.length().max(Time::ZERO), options.tolerance);
            let baker =
                Baker { clip: &mut conversion.clip, wanted: &wanted, span, tolerance, progress };
            let difference = baker.measure()?;
            conversion.difference.add(difference);
        }
    }
    conversion.blends =
        BlendDifference::between([clip, &conversion.clip], &options.rig(), options.version);
    Ok(conversion)
}

/// Whether a channel's numbers are read alike in both conventions.
fn means_the_same(id: TrackId) -> bool {
    id.channel == Channel::Scale || (id.channel == Channel::Position && id.bone.is_grip())
}

/// Those that were baked between the author's count as added, in case the source cannot come along.
fn played_keys(clip: &Clip, id: TrackId) -> Track {
    let Some(baked) = clip.baked(id) else { return clip.track(id).clone() };
    let is_added = |key: &Key| clip.track(id).get(key.time()).is_none_or(Key::is_added);
    baked.keys().map(|key| key.clone().marked_added(is_added(key))).collect()
}

fn set_tokens(clip: &mut Clip, to: Convention) {
    let add = |clip: &mut Clip, word: &str| {
        let marker = Marker { time: Time::ZERO, text: word.to_owned() };
        clip.change_markers(Lane::Events, |events| {
            events.insert(events.partition_point(|event| event.time <= Time::ZERO), marker)
        });
    };
    // The token for ZYX would overrule that for XYZ.
    let goes = |text: &str| {
        text == token::V2 || (to == Convention::LegacyXyz && token::is(text, token::ORDER_ZYX))
    };
    clip.change_effects(|effects| effects.retain(|text| !goes(text)));
    clip.change_markers(Lane::Events, |events| events.retain(|event| !goes(&event.text)));
    let times = clip.markers(Lane::Events).iter().map(|event| event.time.max(Time::ZERO));
    if times.chain([Time::ZERO]).any(|time| clip.convention_at(time) != to) {
        add(clip, to.token());
    }
}

/// Legacy plays these modes straight, and V2 would not.
fn without_spherical_modes(track: &Track) -> Track {
    let is_spherical = |blend: &Blend| blend.mode > Mode::CatmullRom;
    if !track.keys().any(|key| key.blend.as_ref().is_some_and(is_spherical)) {
        return track.clone();
    }
    let straightened = |key: &Key| {
        let mut key = key.clone();
        key.blend = key
            .blend
            .map(|own| if is_spherical(&own) { Blend { mode: Mode::Linear, ..own } } else { own });
        key
    };
    track.keys().map(straightened).collect()
}

/// Tries the exact mapping, then the poses on the keys, and then adds keys. Returns whether the
/// exact mapping did it.
fn convert_track(
    old: &Clip,
    id: TrackId,
    (target, options): (Convention, &ConvertOptions),
    conversion: &mut Conversion,
    progress: &Progress,
) -> Baked<bool> {
    if means_the_same(id) {
        return Ok(true);
    }
    let keys = conversion.clip.track(id).clone();
    let wanted = Motion::played(old, id, options.version).converted_to(target, options.rig());
    let span = Time::ZERO..=old.length().max(Time::ZERO);
    let mut baker = Baker {
        clip: &mut conversion.clip,
        wanted: &wanted,
        span,
        tolerance: options.tolerance,
        progress,
    };

    let followed = rewrite::by_following(&keys, &wanted);
    // The measure stops at the clip's end, but the keys past it have to keep their poses too.
    let keeps_poses = |track: &Track| {
        followed.keys().all(|key| {
            let (time, clock) = (key.time(), key.time().seconds());
            let miss = |own: &Key| {
                wanted.distance(time, own.pre().evaluate(clock), key.value().evaluate(clock))
            };
            track.get(time).is_some_and(|own| miss(own) <= 0.1 * options.tolerance.of(id.channel))
        })
    };
    let linear = rewrite::linearly(old, id, &keys, (target, options.rig()))
        .filter(keeps_poses)
        .filter(|track| !options.keys_only || track.len() == keys.len());
    if let Some(track) = linear {
        *baker.clip.track_mut(id) = track.clone();
        let is_unwound =
            if options.keys_only { baker.unwind_on_any_key() } else { baker.unwind_exactly() };
        let difference = baker.measure()?;
        if is_unwound && baker.accepts(&difference) {
            // Source that was baked again would bring the turns back.
            let is_exact = *baker.clip.track(id) == track;
            conversion.difference.add(difference);
            return Ok(is_exact);
        }
    }
    *baker.clip.track_mut(id) = followed;
    if options.keys_only {
        baker.unwind_without_keys();
    } else {
        if !baker.accepts(&baker.measure()?) {
            baker.bake()?;
        }
        baker.unwind()?;
    }
    let difference = baker.measure()?;
    conversion.difference.add(difference);
    conversion.remarks.extend(Remark::on_baked_expressions(old, id));
    Ok(false)
}

/// A channel's eases and handles in the new layout, if they mean the same there.
fn carried_source(
    old: &Clip,
    id: TrackId,
    converted: &Clip,
    (target, options): (Convention, &ConvertOptions),
) -> Option<Track> {
    let rig = options.rig();
    let source = Some(old.track(id)).filter(|track| track.has_shapes() && !old.is_driven(id))?;
    let mut trial = converted.clone();
    *trial.track_mut(id) =
        rewrite::linearly(old, id, &without_spherical_modes(source), (target, rig))?;
    let wanted = Motion::of_source(old, id, options.version).converted_to(target, rig);
    let (first, last) = (source.keys().next()?.time(), source.keys().next_back()?.time());
    let limit = 0.1 * Tolerance::default().of(id.channel);
    let samples = wanted.trace(wanted.first(first), last, limit);
    wanted.check_budget().ok()?;
    let is_same = samples.iter().all(|sample| {
        let carried = trial.sample_source(id, sample.time, options.version);
        wanted.distance(sample.time, carried, sample.value) <= limit
    });
    is_same.then(|| trial.track(id).clone())
}
