//! The names of what can be keyed.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use ustr::Ustr;

/// The name of an emote's node or a model's part. It is interned, so that a bone stays cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeName(Ustr);

impl NodeName {
    pub fn new(name: &str) -> Self {
        Self(Ustr::from(name))
    }

    /// With the word "left" in place of "right", or the other way round.
    fn opposite(self) -> Self {
        let name = self.0.as_str();
        let swapped = |[own, other]: [&str; 2]| {
            let starts_word = |&(at, _): &(usize, &str)| {
                own.starts_with(char::is_uppercase) || !name[..at].ends_with(char::is_alphabetic)
            };
            let (at, _) = name.match_indices(own).find(starts_word)?;
            Some(Self::new(&format!("{}{other}{}", &name[..at], &name[at + own.len()..])))
        };
        let pairs = [["left", "right"], ["right", "left"], ["Left", "Right"], ["Right", "Left"]];
        pairs.into_iter().find_map(swapped).unwrap_or(self)
    }
}

/// One of the rig's nine bones, of which parents come first, or one that a file names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bone {
    CameraAnimation,
    Camera,
    Body,
    RightArm,
    ItemRight,
    GripRight,
    LeftArm,
    ItemLeft,
    GripLeft,
    /// Of an Emote Animation.
    Node(NodeName),
    /// Of an item's model.
    Part(NodeName),
}

/// A physical arm, whichever is the player's main one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Right,
    Left,
}

/// One of the things that a bone can do. A later one wins when they name different modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    /// In degrees.
    Rotation,
    /// In model units, 16 to a block.
    Position,
    /// A factor.
    Scale,
    /// Only a node has it. It is shown unless X is 0.
    Visible,
}

/// One channel of one bone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrackId {
    pub bone: Bone,
    pub channel: Channel,
}

impl Bone {
    /// Every bone of the rig, parents first.
    pub const ALL: [Self; 9] = [
        Self::CameraAnimation,
        Self::Camera,
        Self::Body,
        Self::RightArm,
        Self::ItemRight,
        Self::GripRight,
        Self::LeftArm,
        Self::ItemLeft,
        Self::GripLeft,
    ];

    /// Its name in a clip file.
    pub fn name(self) -> &'static str {
        match self {
            Self::CameraAnimation => "camera_animation",
            Self::Camera => "camera",
            Self::Body => "body",
            Self::RightArm => "right_arm",
            Self::ItemRight => "item_right",
            Self::GripRight => "itemgrip_right",
            Self::LeftArm => "left_arm",
            Self::ItemLeft => "item_left",
            Self::GripLeft => "itemgrip_left",
            Self::Node(name) | Self::Part(name) => name.0.as_str(),
        }
    }

    /// Its place in [`Self::ALL`].
    pub(crate) fn slot(self) -> Option<usize> {
        Some(match self {
            Self::CameraAnimation => 0,
            Self::Camera => 1,
            Self::Body => 2,
            Self::RightArm => 3,
            Self::ItemRight => 4,
            Self::GripRight => 5,
            Self::LeftArm => 6,
            Self::ItemLeft => 7,
            Self::GripLeft => 8,
            Self::Node(_) | Self::Part(_) => return None,
        })
    }

    /// Whether it is a node of an Emote Animation.
    pub(crate) fn is_node(self) -> bool {
        matches!(self, Self::Node(_))
    }

    pub fn part(name: &str) -> Self {
        Self::Part(NodeName::new(name))
    }

    /// The rig's bone with exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bone| bone.name() == name)
    }

    /// The arm that it belongs to.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::CameraAnimation | Self::Camera | Self::Body | Self::Node(_) | Self::Part(_) => {
                None
            }
            Self::RightArm | Self::ItemRight | Self::GripRight => Some(Side::Right),
            Self::LeftArm | Self::ItemLeft | Self::GripLeft => Some(Side::Left),
        }
    }

    /// The same bone on the other side; a bone in the middle is its own.
    pub fn opposite(self) -> Self {
        match self {
            Self::CameraAnimation | Self::Camera | Self::Body => self,
            Self::Node(name) => Self::Node(name.opposite()),
            Self::Part(name) => Self::Part(name.opposite()),
            Self::RightArm => Self::LeftArm,
            Self::ItemRight => Self::ItemLeft,
            Self::GripRight => Self::GripLeft,
            Self::LeftArm => Self::RightArm,
            Self::ItemLeft => Self::ItemRight,
            Self::GripLeft => Self::GripRight,
        }
    }

    /// Whether it is one of the two bones that move the held item.
    pub fn is_grip(self) -> bool {
        matches!(self, Self::GripRight | Self::GripLeft)
    }

    /// Whether keys on it show. The game poses the other three, but draws nothing through them.
    pub fn is_drawn(self) -> bool {
        !matches!(self, Self::CameraAnimation | Self::ItemRight | Self::ItemLeft)
    }

    pub fn track(self, channel: Channel) -> TrackId {
        TrackId { bone: self, channel }
    }

    /// Its three channels, and for a node its visibility.
    pub fn tracks(self) -> impl Iterator<Item = TrackId> + Clone {
        Channel::ALL
            .into_iter()
            .chain(self.is_node().then_some(Channel::Visible))
            .map(move |channel| self.track(channel))
    }
}

impl Side {
    /// Right, then left.
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn opposite(self) -> Self {
        self.pick(Self::Left, Self::Right)
    }

    pub fn arm(self) -> Bone {
        self.pick(Bone::RightArm, Bone::LeftArm)
    }

    /// The bone that moves this arm's item.
    pub fn grip(self) -> Bone {
        self.pick(Bone::GripRight, Bone::GripLeft)
    }

    /// The channels that place this hand: the rotation and the position of the arm, and then of the grip.
    pub fn hand_tracks(self) -> [TrackId; 4] {
        [(self.arm(), 0), (self.arm(), 1), (self.grip(), 0), (self.grip(), 1)]
            .map(|(bone, index)| bone.track(Channel::ALL[index]))
    }

    /// Splits a clip's name such as `slash_left` into `slash` and its side.
    pub fn split_name(name: &str) -> Option<(&str, Self)> {
        Self::BOTH.into_iter().find_map(|side| Some((name.strip_suffix(side.suffix())?, side)))
    }

    /// A clip's name without its side, which is how a rule names the copies for both hands.
    pub fn stem(name: &str) -> &str {
        Self::split_name(name).map_or(name, |(stem, _)| stem)
    }

    pub(crate) fn suffix(self) -> &'static str {
        self.pick("_right", "_left")
    }

    pub(crate) fn sign(self) -> f32 {
        self.pick(1.0, -1.0)
    }

    pub(crate) fn pick<T>(self, right: T, left: T) -> T {
        match self {
            Self::Right => right,
            Self::Left => left,
        }
    }
}

impl Channel {
    /// The three that every bone has.
    pub const ALL: [Self; 3] = [Self::Rotation, Self::Position, Self::Scale];

    pub(crate) const REST: [Vec3; 4] = [Vec3::ZERO, Vec3::ZERO, Vec3::ONE, Vec3::X];

    /// Its name in a clip file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rotation => "rotation",
            Self::Position => "position",
            Self::Scale => "scale",
            Self::Visible => "visible",
        }
    }

    /// The channel with exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.name() == name)
    }

    /// The value that leaves a bone as it is.
    pub fn rest(self) -> Vec3 {
        Self::REST[self as usize]
    }
}

impl TrackId {
    /// Its place in a table of the rig's bones and their three channels.
    pub(crate) fn slot(self) -> Option<(usize, usize)> {
        if self.channel != Channel::Visible {
            Some((self.bone.slot()?, self.channel as usize))
        } else {
            None
        }
    }

    /// Every channel of every bone of the rig.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Bone::ALL.into_iter().flat_map(Bone::tracks)
    }
}
