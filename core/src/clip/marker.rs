//! Tokens and sounds: text at a time.

use crate::{Time, token};

/// One of the two lists of things that happen during a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lane {
    /// The tokens of `timeline`.
    Events,
    /// The names in `sound_effects`.
    Sounds,
}

/// One token or one sound.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Marker {
    pub time: Time,
    /// A token in lower case, or the name of a sound.
    pub text: String,
}

impl Marker {
    /// Whether this event says something about the whole clip, namely its layout or its speed.
    /// Such a token has to stay at the start when keys are moved about.
    pub fn is_clip_property(&self) -> bool {
        let words = [token::V2, token::ORDER_XYZ, token::ORDER_ZYX, token::SPEED];
        self.time <= Time::ZERO && words.iter().any(|word| token::is(&self.text, word))
    }
}

impl Lane {
    pub const BOTH: [Self; 2] = [Self::Events, Self::Sounds];

    pub(crate) fn member_name(self) -> &'static str {
        match self {
            Self::Events => "timeline",
            Self::Sounds => "sound_effects",
        }
    }

    /// What the game makes of a string in this lane.
    pub fn read(self, text: &str) -> Vec<String> {
        match self {
            Self::Events => token::split(text).map(str::to_lowercase).collect(),
            Self::Sounds if text.trim().is_empty() => Vec::new(),
            Self::Sounds => vec![text.trim().to_owned()],
        }
    }
}

/// The game reads all four of these like `effects`, and adds them up.
pub(crate) const EFFECT_LISTS: [&str; 4] = ["effects", "effect", "events", "event"];
