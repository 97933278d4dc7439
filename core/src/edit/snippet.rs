//! Keys and poses outside any clip: on the clipboard, or in the library of poses.

use std::ops::RangeInclusive;

use super::selection::Placement;
use super::{EditError, Edited, KeyRef, Retime, Selection, Transaction};
use crate::bake::{ALL_TIMES, ConvertOptions, Remark, bake_source, convert_to};
use crate::clip::{
    Blend, Clip, ClipEntry, ClipFile, ClipId, Convention, Key, Lane, Marker, Moment, Pose, Vector,
};
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, TrackId};
use crate::{Progress, Time, Version};

/// Copied keys, tokens and sounds, with the convention that their numbers are in.
///
/// As text it is an ordinary clip file, so it can pass between windows and through a text editor.
#[derive(Clone, Debug, PartialEq)]
pub struct Snippet(Clip);

impl Snippet {
    /// The name of the clip that stands for a pose.
    const POSE: &str = "haymaker_pose";

    fn empty(convention: Convention) -> Self {
        let mut clip = Clip::blank("copied");
        clip.change_effects(|effects| effects.push(convention.token().to_owned()));
        Self(clip)
    }

    /// A copy of a selection. Each key takes the mode of its keyframe along.
    pub fn of_selection(clip: &Clip, selection: &Selection) -> Self {
        let start = selection.span().map_or(Time::ZERO, |span| *span.start());
        let mut snippet = Self::empty(clip.convention_at(start));
        for at in &selection.keys {
            if let Some(mut key) = clip.track(at.track).get(at.time).cloned().map(Key::detached) {
                key.blend = Some(clip.blend_at(at.track.bone, at.time))
                    .filter(|&blend| blend != Blend::default());
                snippet.0.track_mut(at.track).insert(key);
            }
        }
        for lane in Lane::BOTH {
            let is_selected =
                |marker: &&Marker| selection.markers.contains(&(lane, (*marker).clone()));
            snippet.0.change_markers(lane, |list| {
                list.extend(clip.markers(lane).iter().filter(is_selected).cloned())
            });
        }
        snippet
    }

    /// The pose of some bones, as one key at time 0 in each of their channels.
    pub fn of_pose(pose: &Pose, bones: impl IntoIterator<Item = Bone>) -> Self {
        let mut snippet = Self::empty(pose.convention());
        snippet.0.name = Self::POSE.to_owned();
        for track in bones.into_iter().flat_map(Bone::tracks) {
            if let Some(value) = Vector::rounded(pose[track]) {
                snippet.0.track_mut(track).insert(Key::new(Time::ZERO, value));
            }
        }
        snippet
    }

    /// Reads the first clip of a clip file.
    pub fn from_text(text: &str) -> Option<Self> {
        let file = ClipFile::read(text.as_bytes());
        let read = |entry: &ClipEntry| entry.clip().cloned().or_else(|| Some(entry.revived()?.0));
        file.entries().iter().find_map(read).map(Self)
    }

    /// A clip file with this as its only clip.
    pub fn to_text(&self) -> String {
        let mut file = ClipFile::empty();
        file.entries.push(ClipEntry::new(self.0.clone()));
        String::from_utf8_lossy(&file.to_bytes()).into_owned()
    }

    /// Whether it was made from a pose rather than from keys.
    pub fn is_pose(&self) -> bool {
        self.0.name == Self::POSE
    }

    /// The bones that it has keys for.
    pub fn bones(&self) -> impl Iterator<Item = Bone> {
        let mut bones: Vec<_> =
            self.0.track_ids().map(|id| id.bone).filter(|&bone| self.0.has_keys(bone)).collect();
        bones.dedup();
        bones.into_iter()
    }

    /// Its first pose, in the numbers of a convention.
    pub fn pose(&self, convention: Convention, version: Version) -> Pose {
        let own = self.0.sample(Moment::at(self.start()), version);
        let mut pose = Pose::rest(convention);
        for track in self.0.track_ids() {
            pose[track] = Rig::of(version).convert(track, own[track], own.convention(), convention);
        }
        pose
    }

    /// The same motion for the other arm.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        self.rebuilt(|track, key| {
            (track.bone.opposite().track(track.channel), key.mirrored(track.channel))
        })
    }

    /// The keys on another bone, if they are all of one bone. Keys of several bones stay their own.
    #[must_use]
    pub fn onto(&self, bone: Bone) -> Self {
        let is_of_one = self.bones().count() == 1;
        self.rebuilt(|track, key| (if is_of_one { bone.track(track.channel) } else { track }, key))
    }

    fn rebuilt(&self, change: impl Fn(TrackId, Key) -> (TrackId, Key)) -> Self {
        let mut rebuilt = Self::empty(self.0.convention_at(self.start()));
        rebuilt.0.name.clone_from(&self.0.name);
        for track in self.0.track_ids() {
            for (track, key) in
                self.0.track(track).keys().map(|key| change(track, key.clone().detached()))
            {
                rebuilt.0.track_mut(track).insert(key);
            }
        }
        for lane in Lane::BOTH {
            rebuilt.0.change_markers(lane, |list| list.extend_from_slice(self.0.markers(lane)));
        }
        rebuilt
    }

    /// In all its channels.
    pub fn key_count(&self) -> usize {
        self.0.key_count()
    }

    fn everything(&self) -> Selection {
        Selection::within(&self.0, self.0.track_ids(), Lane::BOTH, &..)
    }

    fn start(&self) -> Time {
        self.everything().span().map_or(Time::ZERO, |span| *span.start())
    }
}

impl Transaction<'_> {
    /// Pastes so that the earliest key lands at `time`, and returns what was pasted. Keys from the
    /// other layout are converted, so that they give the same motion.
    pub fn paste(
        &mut self,
        id: ClipId,
        snippet: &Snippet,
        time: Time,
        frames_per_second: f64,
    ) -> Edited<Selection> {
        let shift = Retime::shift(time.as_f64() - snippet.start().as_f64())
            .keeping_frames(frames_per_second);
        let landing = |time| shift.apply(time).ok_or(EditError::NotFinite);
        let mut landed = Snippet::empty(snippet.0.convention_at(snippet.start())).0;
        let clip = self.clip(id)?;
        for track in snippet.0.track_ids().filter(|&track| clip.has_track(track)) {
            for key in snippet.0.track(track).keys() {
                let key = key.clone().detached().with_time(landing(key.time())?);
                if landed.track_mut(track).insert(key).is_some() {
                    return Err(EditError::KeysWouldMerge);
                }
            }
        }
        let (landed, remarks) = in_layout_of(clip, landed, self.version())?;
        let mut placement = Placement::new();
        for track in landed.track_ids() {
            for key in landed.track(track).keys().cloned() {
                let key = if clip.has_unknown_source { key.without_source() } else { key };
                placement.insert(KeyRef { track, time: key.time() }, Some(key));
            }
        }
        let replaced =
            placement.keys().filter(|at| clip.track(at.track).get(at.time).is_some()).count();
        let mut pasted =
            Selection { keys: placement.keys().copied().collect(), ..Selection::default() };
        self.place(id, placement)?;
        self.side_effects.replaced_keys += replaced;
        self.side_effects.remarks.extend(remarks.into_iter().filter(|it| it.loses_source()));

        let wanted = snippet.everything().markers;
        for lane in Lane::BOTH {
            for marker in snippet
                .0
                .markers(lane)
                .iter()
                .filter(|&marker| wanted.contains(&(lane, marker.clone())))
            {
                pasted.add(self.add_marker(id, lane, landing(marker.time)?, &marker.text)?);
            }
        }
        Ok(pasted)
    }
}

/// Some keys as they have to be to play the same in `clip`.
fn in_layout_of(clip: &Clip, mut keys: Clip, version: Version) -> Edited<(Clip, Vec<Remark>)> {
    let rig_keys = Selection::within(&keys, TrackId::all(), [], &..);
    let Some((first, last)) = rig_keys.span().map(RangeInclusive::into_inner) else {
        return Ok((keys, Vec::new()));
    };
    let (from, to) = (keys.convention_at(first), clip.convention_at(first));
    if to != clip.convention_at(last) {
        return Err(EditError::MixedLayouts);
    }
    if from == to {
        return Ok((keys, Vec::new()));
    }
    let would_be_baked = |id: TrackId| {
        id.channel == Channel::Rotation && keys.track(id).keys().any(Key::has_expression)
    };
    if TrackId::all().any(|id| would_be_baked(id) || keys.track(id).has_full_molang()) {
        return Err(EditError::ExpressionAcrossLayouts);
    }
    keys.length = last;
    for bone in Bone::ALL {
        for (id, baked) in
            bone.tracks().zip(bake_source(&keys, bone, &ALL_TIMES, version, &Progress::default())?)
        {
            keys.set_baked(id, baked);
        }
    }
    let options = ConvertOptions { version, ..ConvertOptions::default() };
    let mut conversion = convert_to(&keys, to, &options, &Progress::default())?;
    if options.is_missed_by(&conversion.difference) {
        return Err(EditError::TooFastToConvert(conversion.difference.at));
    }
    // Outside a channel's own keys, the clip that they go into has the say.
    for id in TrackId::all() {
        let own = keys.track(id).keys().map(Key::time);
        if let Some((first, last)) = own.clone().min().zip(own.max()) {
            *conversion.clip.track_mut(id) =
                conversion.clip.track(id).range(first..=last).cloned().collect();
        }
    }
    Ok((conversion.clip, conversion.remarks))
}
