//! Undoable edits. Every change to a pack goes through a [`Transaction`].

mod added;
mod change;
mod clips;
mod cues;
mod document;
mod emote_files;
mod emote_nodes;
mod emotes;
mod files;
mod hand;
mod holds;
mod keys;
mod layers;
mod loops;
mod markers;
mod mending;
mod mirror;
mod models;
mod pose_layers;
mod poses;
mod programs;
mod reshape;
mod retime;
mod rules;
mod selection;
mod shapes;
mod snippet;
mod sounds;
mod stroke;
mod swing;
mod transaction;
mod tuning;
mod turns;

pub use document::{Document, HISTORY_BYTES, Prepared, StateId};
pub use holds::{Holder, Holding};
pub use reshape::{Falloff, FoundPoses, Part, Reshape, Warp};
pub use retime::Retime;
pub use selection::{KeyRef, Selection};
pub use snippet::Snippet;
pub use stroke::Stroke;
pub use swing::Swing;
pub use transaction::{SideEffects, Transaction};
pub use tuning::GameTuning;
pub use turns::Turn;

use crate::Time;
use crate::bake::BakeError;
use crate::pack::PackPath;
use crate::problem::Problem;

/// Why an edit was refused. A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The clip is gone, or is one that the game drops.
    #[error("there is no clip here that can be edited")]
    NoClip,
    #[error("a name cannot be empty")]
    BlankName,
    #[error("this pack already has a clip called `{0}`")]
    NameTaken(String),
    /// A legacy clip would move differently under the name, and no token can prevent it.
    #[error("`{0}` would change this clip's rotation order before its `rotation_xyz` token")]
    NameChangesMotion(String),
    #[error("that gives a number that is too large to store")]
    NotFinite,
    #[error("that would go before the start of the clip")]
    BeforeStart,
    #[error("that would squeeze two keys onto one time")]
    KeysWouldMerge,
    #[error("a moment cannot pass a pin, or an end of the clip")]
    OutOfOrder,
    #[error("these keys hold expressions, and this clip uses another convention")]
    ExpressionAcrossLayouts,
    /// A token changes the convention among the times that keys would be pasted at.
    #[error(
        "a token changes this clip's convention where the keys would go; convert the clip first"
    )]
    MixedLayouts,
    /// Pasted keys cannot keep their motion in the other layout.
    #[error("at {0} s these keys turn too fast to be converted to this clip's convention")]
    TooFastToConvert(Time),
    /// The clip holds source that a later Haymaker wrote, which must not be overwritten.
    #[error(
        "this clip's eases and layers were saved by a later Haymaker, so they cannot be changed here"
    )]
    UnknownSource,
    /// A layer has a number that is not finite, or is on a bone that it is not for.
    #[error(
        "lag is for a grip and a grip lock for an arm, and the item cannot be scaled to nothing"
    )]
    BadLayer,
    #[error("this hand is scaled to nothing here, so it cannot be posed")]
    NoHand,
    #[error("this hand holds nothing; choose an item above the picture")]
    EmptyHand,
    #[error("the item is not in this hand now; pose it at the start or the end of its range")]
    NotInHand,
    #[error("this layer is muted, or has no strength")]
    LayerIsOff,
    /// A motion cannot be turned into keys.
    #[error(transparent)]
    Bake(#[from] BakeError),
    /// One of the clips of an edit to several.
    #[error("in `{0}`, {1}")]
    InClip(String, Box<EditError>),
    /// The other hand's copy of an edited clip cannot be brought up to date.
    #[error("the linked copy `{0}` cannot follow: {1}")]
    CopyCannotFollow(String, Box<EditError>),
    #[error("that is only for Punchy! clips; an Emote file has no such thing")]
    NotForEmotes,
    #[error("that is only for arm clips")]
    NotForItems,
    #[error("an Emote file is no part of a resource pack; make it in a folder of its own")]
    EmoteInPack,
    #[error("an Emote Animation cannot be longer than ten minutes")]
    PastTenMinutes,
    #[error("the other hand follows this one already, and only one hand of a clip can follow")]
    BothArmsLocked,
    /// The clip is the other hand's copy of the one with this name.
    #[error("this clip follows `{0}`; edit that one, or unlink this one in the Inspector")]
    Linked(String),
    #[error("a clip file by itself cannot hold rules or sounds; export it as a pack first")]
    NotInPack,
    #[error("`{0}` cannot name a sound, which may have only a-z 0-9 _ - .")]
    BadSoundName(String),
    #[error("Windows cannot have a file called `{0}`; choose another name")]
    ReservedName(String),
    /// A file would take the place of another.
    #[error("this pack already has {0}")]
    PathTaken(PackPath),
    /// A file is gone, or may not be read.
    #[error("{0} cannot be read")]
    Unreadable(PackPath),
    #[error("there is already something set for `{0}`")]
    TargetTaken(String),
    /// The game would drop a rule file for this value.
    #[error("{0}")]
    BadValue(String),
    #[error("the pack has changed in the meantime; try again")]
    Outdated,
    /// The edit needs a file that is broken, and changing that could destroy something.
    #[error("{0} has to be mended first: {1}")]
    BrokenFile(PackPath, Problem),
}

type Edited<T = ()> = Result<T, EditError>;
