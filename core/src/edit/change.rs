//! The few kinds of change that all edits are made of.

use crate::Time;
use crate::clip::{Clip, ClipEntry, ClipId, Key, Lane, LoopMode, Marker, Tools, Track};
use crate::pack::{File, Pack, PackPath};
use crate::skeleton::TrackId;
use crate::splice::Splice;

/// Holds the state that a part of the pack does not have now. Swapping it in makes the change, and
/// swapping again undoes it, so undo cannot disagree with redo.
#[derive(Debug)]
pub(super) enum Change {
    Clip(ClipId, ClipChange),
    Name(ClipId, String),
    /// What stands in place of the entry with its identity.
    Replacement(ClipEntry),
    /// An entry to insert at an index of a file; with none, the one there is taken out.
    Entry(PackPath, usize, Option<ClipEntry>),
    File(PackPath, Option<File>),
    Text(PackPath, Splice<u8>),
}

#[derive(Debug)]
pub(super) enum ClipChange {
    /// What each of these times holds; no time is listed twice.
    Keys(TrackId, Vec<(Time, Option<Key>)>),
    Track(TrackId, Track),
    /// The plain keys of a channel that has eases or handles.
    Baked(TrackId, Option<Track>),
    Tools(Box<Tools>),
    Length(Time),
    Loop(LoopMode),
    Markers(Lane, Splice<Marker>),
    Effects(Splice<String>),
}

/// A parsed file takes about this many times the size of its text.
const PARSED_SIZE: usize = 8;

impl Change {
    /// About how much memory it holds. What it shares with the pack counts too.
    pub(super) fn bytes(&self) -> usize {
        let keys = |count: usize| count * size_of::<Key>();
        let held = match self {
            Self::Clip(_, ClipChange::Keys(_, keys)) => size_of_val(&keys[..]),
            Self::Clip(_, ClipChange::Track(_, track) | ClipChange::Baked(_, Some(track))) => {
                keys(track.len())
            }
            Self::Clip(_, ClipChange::Markers(_, splice)) => splice.bytes(),
            Self::Entry(_, _, Some(entry)) | Self::Replacement(entry) => {
                keys(entry.clip().map_or(0, Clip::key_count))
            }
            Self::File(_, Some(File::Clips(file))) => PARSED_SIZE * file.bytes_as_read().len(),
            Self::File(_, Some(File::Rules(file))) => PARSED_SIZE * file.bytes().len(),
            Self::File(_, Some(File::Other(blob))) => {
                blob.in_memory().map_or(0, |bytes| bytes.len())
            }
            Self::Text(_, splice) => splice.bytes(),
            _ => 0,
        };
        size_of::<Self>() + held
    }
    /// What a change refers to exists, as changes are swapped in the order they were made, or its
    /// reverse.
    pub(super) fn swap(&mut self, pack: &mut Pack) {
        match self {
            Self::Clip(id, change) => {
                pack.change_entry(*id, |entry| {
                    entry.clip_mut().into_iter().for_each(|clip| change.swap(clip))
                });
            }
            Self::Name(id, name) => {
                pack.change_entry(*id, |entry| std::mem::swap(entry.name_mut(), name))
            }
            Self::Replacement(other) => {
                pack.change_entry(other.id(), |entry| std::mem::swap(entry, other))
            }
            Self::Entry(path, index, entry) => *entry = pack.swap_entry(path, *index, entry.take()),
            Self::File(path, file) => *file = pack.swap_file(path, file.take()),
            Self::Text(path, splice) => {
                let mut text = pack.text(path).unwrap_or_default().to_vec();
                splice.swap(&mut text);
                pack.swap_file(path, Some(pack.read_file(path, text.into())));
            }
        }
        if let Self::Entry(path, ..) | Self::File(path, _) | Self::Text(path, _) = self {
            pack.attach_item_clips(path);
        }
    }
}

impl ClipChange {
    fn swap(&mut self, clip: &mut Clip) {
        match self {
            Self::Keys(id, keys) => swap_keys(clip.track_mut(*id), keys),
            Self::Track(id, track) => std::mem::swap(clip.track_mut(*id), track),
            Self::Baked(id, track) => *track = clip.set_baked(*id, track.take()),
            Self::Tools(tools) => std::mem::swap(&mut clip.tools, tools),
            Self::Length(length) => std::mem::swap(&mut clip.length, length),
            Self::Loop(mode) => std::mem::swap(&mut clip.loop_mode, mode),
            Self::Markers(lane, splice) => clip.change_markers(*lane, |list| splice.swap(list)),
            Self::Effects(splice) => clip.change_effects(|list| splice.swap(list)),
        }
    }
}

pub(super) fn swap_keys(track: &mut Track, keys: &mut [(Time, Option<Key>)]) {
    for (time, key) in keys {
        *key = match key.take() {
            Some(key) => track.insert(key),
            None => track.remove(*time),
        };
    }
}
