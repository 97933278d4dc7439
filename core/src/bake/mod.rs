//! From a wanted motion to few plain keys.
//!
//! One baker serves eases, handles and layers, Convert Keys, Simplify and baking expressions. It measures
//! with the real sampler, on the numbers as they will be written.

mod baker;
mod blends;
mod budget;
mod convert;
mod driven;
pub(crate) mod hold;
mod holds;
mod lag;
mod lean;
mod motion;
mod remarks;
mod rewrite;
mod sampling;
mod seam;
mod source;
mod spin;
mod ticks;
mod tidy;
mod unwind;

pub use blends::BlendDifference;
pub use convert::{Conversion, ConvertOptions, Layout, convert};
pub use remarks::Remark;
pub use tidy::{Tidying, tidy};

pub(crate) use convert::convert_to;
pub(crate) use rewrite::whole_turns;
pub(crate) use sampling::{key_times, sampled};
pub(crate) use seam::{neighbours, speed_from};
pub(crate) use source::{ALL_TIMES, bake_source, keyed_motion};
pub(crate) use ticks::{keys_on_ticks, nearest_ease};

use crate::skeleton::{Channel, TrackId};
use crate::{Progress, Time};

/// How far plain keys may stray from the wanted motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    degrees: f32,
}

/// How far a result strays. Exempt are the time outside the clip, and a millisecond at each jump.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Difference {
    /// The largest angle between the two poses of a bone, in degrees.
    pub angle: f32,
    /// The largest distance between them, in model units.
    pub distance: f32,
    /// The largest difference of a scale.
    pub scale: f32,
    /// When the one of those happens that is largest for its tolerance.
    pub at: Time,
    /// The jumps and vertical tangents, which no plain keys can follow.
    pub jumps: Vec<Time>,
}

/// Why a motion was not turned into keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BakeError {
    /// The job was stopped through its [`Progress`].
    #[error("it was cancelled")]
    Cancelled,
    #[error("the {} of {} would need too many keys, or its Molang is too slow; make the clip shorter, or the motion simpler", .0.channel.name(), .0.bone.name())]
    TooMuchWork(TrackId),
    /// From this time on, the channel changes faster than the closest keys can follow.
    #[error("at {} s the {} of {} changes too fast for keys to follow; make the motion slower or smaller", .1, .0.channel.name(), .0.bone.name())]
    TooFast(TrackId, Time),
    #[error("the {} of {} has Molang, which the mod runs for each player; bake its expressions first", .0.channel.name(), .0.bone.name())]
    OverMolang(TrackId),
    #[error("this clip has no length to bake over; give it one first")]
    Endless,
}

type Baked<T = ()> = Result<T, BakeError>;

impl Default for Tolerance {
    /// 0.1°, 0.01 unit and 0.001 of scale.
    fn default() -> Self {
        Self { degrees: 0.1 }
    }
}

impl Tolerance {
    /// This many degrees, from 0.005 to 45, with a tenth of that in units and a hundredth in scale.
    /// Anything finer is lost in the game's own arithmetic.
    pub fn from_degrees(degrees: f32) -> Option<Self> {
        (0.005..=45.0).contains(&degrees).then_some(Self { degrees })
    }

    /// The tolerance of one channel, in its own unit.
    pub fn of(self, channel: Channel) -> f32 {
        self.degrees / [1.0, 10.0, 100.0, 100.0][channel as usize]
    }
}

impl Difference {
    /// The largest difference, as a multiple of a tolerance.
    pub fn share_of(&self, tolerance: Tolerance) -> f32 {
        let sizes = Channel::ALL.into_iter().zip([self.angle, self.distance, self.scale]);
        sizes.map(|(channel, size)| size / tolerance.of(channel)).fold(0.0, f32::max)
    }

    pub(crate) fn note(&mut self, channel: Channel, size: f32, at: Time) {
        let tolerance = Tolerance::default();
        if size / tolerance.of(channel) > self.share_of(tolerance) {
            self.at = at;
        }
        let largest = match channel {
            Channel::Rotation => &mut self.angle,
            Channel::Position => &mut self.distance,
            Channel::Scale | Channel::Visible => &mut self.scale,
        };
        *largest = largest.max(size);
    }

    fn add(&mut self, other: Self) {
        for (channel, size) in
            Channel::ALL.into_iter().zip([other.angle, other.distance, other.scale])
        {
            self.note(channel, size, other.at);
        }
        self.jumps.extend(other.jumps);
        self.jumps.sort_unstable();
        self.jumps.dedup();
    }
}

/// Counts a step of work, and refuses to go on after a cancel.
fn step(progress: &Progress) -> Baked {
    progress.step();
    if progress.is_cancelled() { Err(BakeError::Cancelled) } else { Ok(()) }
}
