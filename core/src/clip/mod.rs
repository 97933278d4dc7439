//! Clips: the model, reading it as the game does, sampling it, and splicing edits back into its text.

mod effect;
mod emote;
mod entry;
mod file;
mod format;
mod key;
mod layer;
mod marker;
mod offsets;
mod parts;
mod poses;
mod programs;
mod punchy;
mod sample;
mod shape;
mod short_ways;
mod spherical;
mod store;
mod track;
mod vector;

use std::sync::Arc;

pub use crate::easing::Easing;
use crate::skeleton::{Bone, Channel, Side, TrackId};
pub use effect::{Effect, Grasp, Pivots, Placement, Spin};
pub use emote::{Display, Emote, EmoteNode, Event, Step};
pub use entry::{ClipEntry, ClipId};
pub use file::ClipFile;
pub use format::Format;
pub use key::{Key, Mode};
pub use layer::Layer;
pub use marker::{Lane, Marker};
pub use offsets::Offsets;
pub use programs::Stoppage;
pub use sample::{Moment, Pose};
pub use shape::{Ease, HandleKind, Handles};
pub use short_ways::ShortWays;
pub use track::Track;
pub use vector::{Axis, Vector};

pub(crate) use emote::{MOST_TICKS, is_emote_text, nearest_tick, quaternion, time_of};
pub(crate) use key::Blend;
pub(crate) use layer::Tools;
pub(crate) use marker::EFFECT_LISTS;
pub(crate) use sample::short_way;
pub(crate) use shape::{bezier, solve};
pub(crate) use store::Unbaked;

use crate::json::{Document, Member, Node, NodeId};
use crate::problem::Findings;
use crate::skeleton::Skeleton;
use crate::{Time, token};
use store::BoneTracks;

/// One motion of a skeleton, as the game reads it.
///
/// Two clips are equal if the game would read the same from them, however they are spelt.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) length: Time,
    pub(crate) loop_mode: LoopMode,
    format: &'static Format,
    skeleton: Arc<Skeleton>,
    /// In the order of the skeleton's joints.
    tracks: Vec<Arc<BoneTracks>>,
    /// The rest of an Emote file.
    pub(crate) emote: Option<Arc<Emote>>,
    item_file: Provenance<Option<Arc<str>>>,
    pub(crate) tools: Tools,
    /// Whether its `haymaker` member is of a later version, which is kept but not understood.
    pub(crate) has_unknown_source: bool,
    /// Bones that the rig lacks, with their key counts. They move nothing, and their text is kept.
    pub(crate) unknown_bones: Vec<(String, [usize; 3])>,
    effects: Vec<String>,
    events: Vec<Marker>,
    sounds: Vec<Marker>,
    /// Worked out from the tokens, so that a sample need not search them.
    switches: Switches,
    source: Provenance<Option<Arc<Source>>>,
}

/// What happens at the end of a clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LoopMode {
    /// It ends, and the arms return to rest.
    #[default]
    Once,
    Loop,
    /// Its last pose stays.
    Hold,
}

/// How the numbers of a key are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// Added to the rest pose, along the parent's axes.
    V2,
    /// In the bone's own axes, turning in the order Z, Y, X.
    LegacyZyx,
    /// In the bone's own axes, turning in the order X, Y, Z.
    LegacyXyz,
}

impl Convention {
    /// The token that chooses it.
    pub(crate) fn token(self) -> &'static str {
        match self {
            Self::V2 => token::V2,
            Self::LegacyZyx => token::ORDER_ZYX,
            Self::LegacyXyz => token::ORDER_XYZ,
        }
    }
}

/// Where a value came from. It only guides saving, so it plays no part in equality.
#[derive(Clone, Copy, Debug, Default)]
struct Provenance<T>(T);

impl<T> PartialEq for Provenance<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The text that a clip was read from, and what it said. Saving writes the difference from this.
#[derive(Debug)]
struct Source {
    document: Arc<Document>,
    node: NodeId,
    as_read: Clip,
}

impl Source {
    fn node(&self) -> Node<'_> {
        self.document.node(self.node)
    }
}

/// The times from which the tokens that change the pose are active.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Switches {
    v2: f32,
    zyx: f32,
    xyz: f32,
}

impl Clip {
    /// A V2 clip with no keys, that plays at the speed it is made at.
    pub(crate) fn new(name: &str, length: Time) -> Self {
        let mut clip = Self { length, ..Self::blank(name) };
        let tokens = [token::V2.to_owned(), format!("{}1", token::SPEED)];
        clip.change_markers(Lane::Events, |events| {
            events.extend(tokens.map(|text| Marker { time: Time::ZERO, text }));
        });
        clip
    }

    /// All that can be read of a clip that the game drops.
    pub(crate) fn read_regardless(entry: Member<'_>, format: &Format) -> Self {
        punchy::read::clip(entry, &mut Findings::of_clips(format.moves_parts))
    }

    /// What the game reads from `{}`.
    pub(crate) fn blank(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            length: Time::ZERO,
            loop_mode: LoopMode::Once,
            format: &Format::PUNCHY,
            skeleton: Arc::clone(Skeleton::arms()),
            tracks: Skeleton::arms().joints().iter().map(|_| Arc::default()).collect(),
            emote: None,
            item_file: Provenance(None),
            tools: Tools::default(),
            has_unknown_source: false,
            unknown_bones: Vec::new(),
            effects: Vec::new(),
            events: Vec::new(),
            sounds: Vec::new(),
            switches: Switches { v2: f32::INFINITY, zyx: f32::INFINITY, xyz: f32::INFINITY },
            source: Provenance(None),
        }
    }

    /// The name that rules know it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its copy for the other hand.
    pub fn name_of_copy(&self) -> String {
        format!("{}{}", Side::stem(self.name()), self.likely_side().opposite().suffix())
    }

    /// The arm that plays it, going by its name and else by its keys.
    pub(crate) fn likely_side(&self) -> Side {
        // An arm that is locked to the other's item is not the one that holds it.
        let is_locked = self.following_side() == Some(Side::Left);
        let keys_only_left =
            self.has_keys(Bone::LeftArm) && !self.has_keys(Bone::RightArm) && !is_locked;
        let side = if keys_only_left { Side::Left } else { Side::Right };
        Side::split_name(self.name()).map_or(side, |(_, side)| side)
    }

    /// The length, which is never worked out from the keys.
    pub fn length(&self) -> Time {
        self.length
    }

    pub fn loop_mode(&self) -> LoopMode {
        self.loop_mode
    }

    /// What its kind of file allows.
    pub fn format(&self) -> &'static Format {
        self.format
    }

    /// `v2` or `legacy`, for an item clip `parts`, and for an Emote file `emote` or `sequence`.
    pub fn kind(&self) -> &'static str {
        match &self.emote {
            Some(emote) if emote.is_sequence() => "sequence",
            Some(_) => "emote",
            None if self.format.moves_parts => "parts",
            None if self.is_v2_at(Time::ZERO) => "v2",
            None => "legacy",
        }
    }

    /// The tokens that hold at all times, in lower case.
    pub fn effects(&self) -> &[String] {
        &self.effects
    }

    /// The tokens or sounds in time order, and in file order within one time.
    pub fn markers(&self, lane: Lane) -> &[Marker] {
        match lane {
            Lane::Events => &self.events,
            Lane::Sounds => &self.sounds,
        }
    }

    pub(crate) fn change_markers(&mut self, lane: Lane, change: impl FnOnce(&mut Vec<Marker>)) {
        change(match lane {
            Lane::Events => &mut self.events,
            Lane::Sounds => &mut self.sounds,
        });
        self.find_switches();
    }

    pub(crate) fn change_effects(&mut self, change: impl FnOnce(&mut Vec<String>)) {
        change(&mut self.effects);
        self.find_switches();
    }

    fn find_switches(&mut self) {
        let [v2, zyx, xyz] =
            [token::V2, token::ORDER_ZYX, token::ORDER_XYZ].map(|word| self.active_from(word));
        self.switches = Switches { v2, zyx, xyz };
    }

    /// The time from which a token is active: infinite if it never is.
    pub(crate) fn active_from(&self, word: &str) -> f32 {
        if self.effects.iter().any(|text| token::is(text, word)) {
            return f32::NEG_INFINITY;
        }
        let first = self.events.iter().find(|event| token::is(&event.text, word));
        first.map_or(f32::INFINITY, |event| event.time.seconds())
    }

    /// How the keys are meant at a time. A token can change this half way through a clip.
    pub fn convention_at(&self, time: Time) -> Convention {
        let Switches { v2, zyx, xyz } = self.switches;
        match time.seconds() {
            seconds if seconds >= v2 => Convention::V2,
            seconds if seconds >= zyx => Convention::LegacyZyx,
            seconds if seconds >= xyz || name_implies_xyz(&self.name) => Convention::LegacyXyz,
            _ => Convention::LegacyZyx,
        }
    }

    /// The token that keeps the motion as it is under a new name, if one is needed.
    /// It is an error if no token can.
    pub(crate) fn order_token_for(&self, name: &str) -> Result<Option<&'static str>, OrderLost> {
        let Switches { v2, zyx, xyz } = self.switches;
        match (name_implies_xyz(&self.name), name_implies_xyz(name)) {
            _ if v2.min(zyx).min(xyz) <= 0.0 || !self.format.is_first_person => Ok(None),
            (true, false) => Ok(Some(token::ORDER_XYZ)),
            // The ZYX token would also overrule the XYZ token that comes later.
            (false, true) if xyz < v2.min(zyx) => Err(OrderLost),
            (false, true) => Ok(Some(token::ORDER_ZYX)),
            _ => Ok(None),
        }
    }

    pub(crate) fn is_v2_at(&self, time: Time) -> bool {
        time.seconds() >= self.switches.v2
    }

    /// The mode of a bone's keyframe: the last that is named by its keys at that time.
    pub fn mode_at(&self, bone: Bone, time: Time) -> Mode {
        self.blend_at(bone, time).mode
    }

    /// The mode that one channel gets from its keyframe, as only V2 rotation can be spherical.
    pub fn track_mode_at(&self, id: TrackId, time: Time) -> Mode {
        let mode = self.mode_at(id.bone, time);
        if mode <= Mode::CatmullRom || self.reads_sides(id, time) { mode } else { Mode::Linear }
    }

    pub(crate) fn blend_at(&self, bone: Bone, time: Time) -> Blend {
        self.named_blend_at(bone, time).unwrap_or_default()
    }

    pub(crate) fn named_blend_at(&self, bone: Bone, time: Time) -> Option<Blend> {
        named_blend(self.tracks_of(bone).source(), time)
    }

    fn played_blend_at(&self, bone: Bone, time: Time) -> Blend {
        named_blend(self.tracks_of(bone).played(), time).unwrap_or_default()
    }
}

/// What the last of a bone's channels to name a blend at a time names.
fn named_blend(channels: [&Track; 3], time: Time) -> Option<Blend> {
    channels
        .into_iter()
        .rev()
        .filter(|track| track.names_any_blend())
        .find_map(|track| track.get(time)?.blend)
}

/// No token can keep a legacy clip's rotation order under some name.
pub(crate) struct OrderLost;

/// The mod turns legacy clips for these weapons in another order, going by the name alone.
pub(crate) fn name_implies_xyz(name: &str) -> bool {
    ["mace", "trident", "crossbow"].iter().any(|word| name.contains(word))
}

/// A name with a number in place of any that it has. A `_left` or `_right` stays at the end.
pub(crate) fn numbered(name: &str, number: u32) -> String {
    let (stem, suffix) =
        Side::split_name(name).map_or((name, ""), |(stem, side)| (stem, side.suffix()));
    let counted = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    format!("{}_{number}{suffix}", counted.map_or(stem, |(stem, _)| stem))
}
