//! The Emote mod's schema 4 files. An Animation is a clip whose bones are its nodes, so the same
//! edits serve both mods; a Sequence is a clip with steps and no keys.

mod events;
mod field;
mod nodes;
pub(super) mod read;
mod sample;
mod sequence;
mod snbt;
mod tracks;
pub(super) mod write;

use glam::Vec3;

use super::{Clip, LoopMode};
use crate::Time;
use crate::molang::TICKS_PER_SECOND;
use crate::skeleton::{Bone, NodeName, Side};

pub(crate) use read::is_emote_text;
pub(crate) use sample::quaternion;

/// The most ticks that an Animation may last.
pub(crate) const MOST_TICKS: u32 = 12_000;

/// What an Emote file has beside its keys, its length and its programs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Emote {
    pub title: String,
    pub description: String,
    /// `once`, `hold`, `loop` or `server_sync`.
    pub mode: String,
    /// In ticks.
    pub loop_delay: u32,
    /// In ticks.
    pub cooldown: u32,
    /// Parents come before their children.
    pub nodes: Vec<EmoteNode>,
    /// They are never run here.
    pub events: Vec<Event>,
    /// Only a Sequence has any.
    pub steps: Vec<Step>,
    /// Where a Sequence puts the second player: an offset in blocks, and a yaw in degrees.
    pub(crate) partner: Option<(Vec3, f32)>,
    /// The least duration that its NBT keys allow.
    pub(crate) least_ticks: u32,
}

/// A display or an anchor.
#[derive(Clone, Debug, PartialEq)]
pub struct EmoteNode {
    /// What the timeline knows it by.
    pub bone: Bone,
    pub display: Display,
    /// Its parent's place among the nodes.
    pub parent: Option<usize>,
    /// `scene`, `initiator` or `partner`.
    pub(crate) space: String,
    /// The value of each channel that has no keys.
    pub(crate) rest: [Vec3; 4],
    /// All that has to agree with a node of the same name in a Sequence.
    pub(crate) content: String,
}

/// What a node shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Display {
    Anchor,
    /// A slice of a player: the part's name, and which slice from the top.
    Skin(String, u32),
    /// The item with this id.
    Item(String),
    /// What a hand of the player holds.
    Hand(Side),
    /// The block with this id.
    Block(String),
    Text(String),
}

impl Display {
    /// The parts of a player that a slice can be of.
    pub const PARTS: [&str; 6] = ["head", "body", "left_arm", "right_arm", "left_leg", "right_leg"];
}

/// Commands that the mod runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// `start`, `timeline`, `loop` or `stop`.
    pub group: &'static str,
    /// For one of `timeline`.
    pub tick: Option<u32>,
    /// Without a leading `/`.
    pub commands: Vec<String>,
    /// Who runs them: `player`, `server` or `node`.
    pub source: &'static str,
    /// The node that they run at, unless that is the emote's own place.
    pub origin: Option<Bone>,
}

impl Event {
    pub const GROUPS: [&str; 4] = ["start", "timeline", "loop", "stop"];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Plays one of some Animations, drawn anew for each repeat.
    Play {
        /// Ids, with their weights.
        choices: Vec<(String, u32)>,
        /// How often.
        repeat: u32,
        /// The ticks in which it blends in.
        transition: u32,
    },
    /// Holds the pose for some ticks.
    Wait(u32),
    /// Plays an offer until a second player joins.
    AwaitPartner {
        /// The offer's id.
        offer: String,
        /// The steps if one does.
        matched: Vec<Step>,
        /// The steps if none does.
        timeout: Vec<Step>,
    },
}

impl Emote {
    /// Whether it is a Sequence, and not an Animation.
    pub fn is_sequence(&self) -> bool {
        !self.steps.is_empty()
    }

    pub(crate) fn node(&self, name: NodeName) -> Option<&EmoteNode> {
        self.nodes.iter().find(|node| node.bone == Bone::Node(name))
    }
}

pub(crate) fn time_of(tick: u32) -> Time {
    Time::new((f64::from(tick) / TICKS_PER_SECOND) as f32).unwrap_or_default()
}

pub(crate) fn nearest_tick(time: Time) -> u32 {
    (time.as_f64() * TICKS_PER_SECOND).round() as u32
}

impl Clip {
    /// The rest of its file, if it is one of the Emote mod's.
    pub fn emote(&self) -> Option<&Emote> {
        self.emote.as_deref()
    }

    /// How long a loop waits before it starts again.
    pub(crate) fn loop_delay(&self) -> Time {
        time_of(self.emote().map_or(0, |emote| emote.loop_delay))
    }

    /// The time and the cycle that a loop is at, this many ticks after the server started it.
    pub fn joined_at(&self, server_tick: u64) -> (Time, u32) {
        let duration = u64::from(nearest_tick(self.length));
        let delay =
            self.emote().filter(|_| self.loop_mode == LoopMode::Loop).map_or(0, |it| it.loop_delay);
        let period = (duration + u64::from(delay)).max(1);
        (time_of((server_tick % period).min(duration) as u32), (server_tick / period) as u32)
    }

    /// The clip with a new context, as after some loops.
    #[must_use]
    pub fn in_cycle(&self, cycle: u32) -> Self {
        let mut clip = self.clone();
        clip.run_with(self.simulation().programs().clone(), cycle);
        clip
    }
}
