//! Requests, which are plain data.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use haymaker_core::Time;
use haymaker_core::clip::Marker;
use haymaker_core::pack::{Disk, FileWrite, Pack, PackPath};

use haymaker_core::stack::SoundFile;

use crate::picture::Recording;
use crate::window::base::Action;

/// What any feature may ask for, without knowing which one answers.
pub(crate) enum Request {
    /// Asks about unsaved work first.
    Leave(Destination),
    /// Takes the open pack's place, without asking.
    Open(Box<Opened>),
    /// Lets the user browse for the path that the open dialog asks for, or for a pack.
    Browse(Browse),
    SavePack,
    /// The other packs of the stack have changed on disk.
    ReloadStack,
    /// Files of the open pack have changed on disk.
    ReloadAssets,
    /// Copies the clip of this name, or the definition at this path, to another pack.
    SendClip(String),
    /// Shows the item of this id in the Items workspace.
    ShowItem(String),
    /// Makes a Blockbench model the parts of an item.
    ImportModel(PathBuf),
    /// Asks for a new clip of the definition at this path.
    NewItemClip(PackPath),
    /// Opens the manual at a link such as `posing.md#poses`. The anchor may be a table's first cell.
    Manual(String),
    PickToken(TokenUse),
    /// In place of a cue.
    PickSound(Marker),
    /// Converts a file, and adds it to the pack.
    ImportSound(PathBuf, SoundUse),
    /// Asks which part of the sound file of this name to keep.
    TrimSound(String),
    /// Takes the sound of this name out of the pack, with all its cues.
    DeleteSound(String),
    /// Lays a picture or a GIF behind the arms.
    Reference(PathBuf),
    /// Asks where and how to save it.
    ExportRecording(Arc<Recording>),
    Audition(String),
    /// Plays one file, or a stretch of it.
    Hear(SoundFile, Range<f64>),
    /// Plays a moment of what sounds at the playhead.
    Scrub,
}

/// A pack that has been read.
#[derive(Clone, Default)]
pub(crate) struct Opened {
    pub(crate) pack: Pack,
    pub(crate) disk: Disk,
    /// The clip to show.
    pub(crate) clip: Option<String>,
    /// A recovery file, and the work in it.
    pub(crate) recovered: Option<(PathBuf, Vec<FileWrite>)>,
}

impl Opened {
    /// One that is on no disk.
    pub(crate) fn unsaved(pack: Pack) -> Self {
        Self { pack, ..Self::default() }
    }
}

/// What replaces the open pack.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Destination {
    Path {
        path: PathBuf,
        clip: Option<String>,
    },
    /// A file that has been found to be no other tool's.
    ClipFile(PathBuf),
    /// The unsaved work in this recovery file.
    Recovery(PathBuf),
    /// The same as a path, with its problems in front.
    Checked(PathBuf),
    Sample,
    Starter,
    /// An empty pack that has no folder yet, and what to do first in it.
    Blank(Action),
    NewPack,
    /// A new folder for the Emote mod's files.
    NewEmotes,
    StartScreen,
    Quit,
}

impl Destination {
    pub(crate) fn path(path: PathBuf) -> Self {
        Self::Path { path, clip: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Browse {
    Folder,
    PackFile,
    ForeignFile,
    NewZip,
    Picture,
    NewPicture,
    Sound,
    Scene,
    Tuning,
    NewScene,
    NewProject,
    Model,
    ItemModel,
    Texture,
}

/// What a sound file is imported for.
#[derive(Clone)]
pub(crate) enum SoundUse {
    /// In the open clip: at a time, or where the file was dropped.
    Cue(Option<Time>),
    /// In place of the file of this name.
    Replace(String),
    /// As one more variant of the sound of this name.
    Variant(String),
}

#[derive(Clone)]
pub(crate) enum TokenUse {
    Insert(Time),
    Replace(Marker),
    /// For the list that holds at all times.
    Effect,
}
