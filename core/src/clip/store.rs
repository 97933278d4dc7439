//! The tracks of a clip: one set for each bone of its skeleton.

use std::fmt::Debug;
use std::sync::Arc;

use glam::Vec3;

use super::{Clip, Key, Provenance, Track};
use crate::Time;
use crate::skeleton::{Bone, Channel, Joint, NodeName, Skeleton, TrackId};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct BoneTracks {
    /// The keys that are edited.
    pub(super) source: [Track; 4],
    /// For a channel that has source, the plain keys that the game is given.
    baked: [Option<Track>; 3],
    /// What plays in place of both, in a preview that has not been baked.
    pub(super) unbaked: Provenance<Option<Arc<dyn Unbaked>>>,
}

/// Works out a bone's source at any time, without keys.
pub(crate) trait Unbaked: Debug + Send + Sync {
    fn value(&self, channel: Channel, time: Time) -> Vec3;

    fn values(&self, time: Time) -> [Vec3; 3];
}

static NO_TRACKS: BoneTracks =
    BoneTracks { source: [Track::EMPTY; 4], baked: [None, None, None], unbaked: Provenance(None) };

impl BoneTracks {
    pub(super) fn source(&self) -> [&Track; 3] {
        Channel::ALL.map(|channel| &self.source[channel as usize])
    }

    #[inline]
    pub(super) fn played(&self) -> [&Track; 3] {
        [0, 1, 2].map(|channel| self.baked[channel].as_ref().unwrap_or(&self.source[channel]))
    }
}

impl Clip {
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// A copy that shares only the keys themselves, so that the first edit has no list of runs to copy.
    pub(super) fn unshared(&self) -> Self {
        let tracks = self.tracks.iter().map(|tracks| Arc::new(BoneTracks::clone(tracks)));
        Self { tracks: tracks.collect(), ..self.clone() }
    }

    /// Its keys go.
    pub(super) fn set_skeleton(&mut self, skeleton: Arc<Skeleton>) {
        self.tracks = skeleton.joints().iter().map(|_| Arc::default()).collect();
        self.skeleton = skeleton;
    }

    /// Those of its skeleton. Parents come first.
    pub fn bones(&self) -> impl Iterator<Item = Bone> + Clone + use<> {
        let skeleton = Arc::clone(&self.skeleton);
        (0..self.tracks.len()).map(move |index| skeleton.joints()[index].bone)
    }

    /// Every channel that it can have keys in.
    pub fn track_ids(&self) -> impl Iterator<Item = TrackId> + Clone + use<> {
        let skeleton = Arc::clone(&self.skeleton);
        self.bones().flat_map(Bone::tracks).filter(move |&id| skeleton.has_track(id))
    }

    /// Whether it can have keys in a channel. An item clip's model may be in another pack, so that
    /// its bones are not known.
    pub fn has_track(&self, id: TrackId) -> bool {
        let is_part = matches!(id.bone, Bone::Part(_)) && id.channel != Channel::Visible;
        self.skeleton.has_track(id) || (is_part && self.format.moves_parts)
    }

    /// The bone that its file means by a name.
    pub(crate) fn bone_named(&self, name: &str) -> Option<Bone> {
        let node = || Some(Bone::Node(NodeName::new(name)));
        match &self.emote {
            Some(_) => node().filter(|&it| self.skeleton.index_of(it).is_some()),
            None if self.format.moves_parts => Some(Bone::part(name)),
            None => Bone::named(name),
        }
    }

    /// The keys that the game plays, with nothing on them that would have to be baked.
    pub(crate) fn plain_keys(&self, keys: impl Iterator<Item = Key>) -> Track {
        keys.map(|key| if self.format.is_baked { key.without_source() } else { key }).collect()
    }

    /// The value of a channel that has no keys.
    pub fn rest(&self, id: TrackId) -> Vec3 {
        let joint = self.skeleton.index_of(id.bone).map(|index| &self.skeleton.joints()[index]);
        joint.map_or(id.channel.rest(), |joint| joint.rest[id.channel as usize])
    }

    #[inline]
    pub(super) fn tracks_of(&self, bone: Bone) -> &BoneTracks {
        self.skeleton.index_of(bone).map_or(&NO_TRACKS, |index| &self.tracks[index])
    }

    /// A bone that the skeleton lacks is added to it, as copied keys may be of any bone.
    pub(super) fn tracks_of_mut(&mut self, bone: Bone) -> &mut BoneTracks {
        let index = self.skeleton.index_of(bone).unwrap_or_else(|| {
            Arc::make_mut(&mut self.skeleton).push(Joint::new(bone, None));
            self.tracks.push(Arc::default());
            self.tracks.len() - 1
        });
        Arc::make_mut(&mut self.tracks[index])
    }

    /// The keys of one channel of one bone, as they are edited.
    pub fn track(&self, id: TrackId) -> &Track {
        &self.tracks_of(id.bone).source[id.channel as usize]
    }

    pub(crate) fn track_mut(&mut self, id: TrackId) -> &mut Track {
        &mut self.tracks_of_mut(id.bone).source[id.channel as usize]
    }

    /// The keys that the game plays: the same, unless they are baked from source.
    pub fn played(&self, id: TrackId) -> &Track {
        self.baked(id).unwrap_or_else(|| self.track(id))
    }

    pub(crate) fn baked(&self, id: TrackId) -> Option<&Track> {
        self.tracks_of(id.bone).baked.get(id.channel as usize)?.as_ref()
    }

    /// Returns what was baked before.
    pub(crate) fn set_baked(&mut self, id: TrackId, track: Option<Track>) -> Option<Track> {
        std::mem::replace(self.tracks_of_mut(id.bone).baked.get_mut(id.channel as usize)?, track)
    }

    pub(crate) fn set_unbaked(&mut self, bone: Bone, source: Option<Arc<dyn Unbaked>>) {
        self.tracks_of_mut(bone).unbaked = Provenance(source);
    }

    /// Whether any channel of a bone has a key.
    pub fn has_keys(&self, bone: Bone) -> bool {
        bone.tracks().any(|id| !self.played(id).is_empty())
    }

    /// Whether any key that the game plays holds Molang.
    pub fn has_expressions(&self) -> bool {
        self.track_ids().any(|id| self.played(id).keys().any(Key::has_expression))
    }

    /// One for each time in each channel of the file, on unknown bones too.
    pub fn key_count(&self) -> usize {
        let unknown = self.unknown_bones.iter().flat_map(|(_, keys)| *keys);
        self.track_ids().map(|id| self.played(id).len()).chain(unknown).sum()
    }
}
