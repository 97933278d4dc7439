//! What each kind of file allows. Tools ask this, and never which kind is open.

use super::Lane;
use crate::Time;
use crate::molang::TICKS_PER_SECOND;

/// A kind of file that holds clips.
#[derive(Debug, PartialEq)]
pub struct Format {
    /// If its keys lie on whole ticks and are sampled only there, how many are in a second.
    pub ticks_per_second: Option<f64>,
    /// The model units, of 16 to a block, in a position of 1.
    pub position_unit: f32,
    pub lanes: &'static [Lane],
    /// Whether its markers are Punchy's tokens and sounds. Others are only listed.
    pub(crate) has_tokens: bool,
    pub has_modes: bool,
    /// Whether the game reads only plain keys, so that eases, handles, layers and Molang are baked.
    /// Otherwise it plays eases and Molang itself, has no handles, and only layers are baked.
    pub is_baked: bool,
    /// Whether a key that has two sides shows the later one at its own time.
    pub shows_post: bool,
    /// Whether it moves the player's arms, and is played by rules, at their speeds and with their blends.
    pub is_first_person: bool,
    /// Whether it moves the parts of an item's model, and is played by that model's definition.
    pub moves_parts: bool,
}

impl Format {
    pub(crate) const PUNCHY: Self = Self {
        ticks_per_second: None,
        position_unit: 1.0,
        lanes: &Lane::BOTH,
        has_tokens: true,
        has_modes: true,
        is_baked: true,
        shows_post: false,
        is_first_person: true,
        moves_parts: false,
    };

    pub(crate) const PARTS: Self =
        Self { is_first_person: false, moves_parts: true, ..Self::PUNCHY };

    pub(crate) const EMOTE: Self = Self {
        ticks_per_second: Some(TICKS_PER_SECOND),
        position_unit: 16.0,
        lanes: &[Lane::Events],
        has_tokens: false,
        has_modes: false,
        is_baked: false,
        shows_post: true,
        is_first_person: false,
        moves_parts: false,
    };

    /// The nearest time that a key can have.
    pub(crate) fn key_time(&self, time: Time) -> Time {
        let on_tick =
            |rate: f64| Time::new(((time.as_f64() * rate).round().max(0.0) / rate) as f32);
        self.ticks_per_second.and_then(on_tick).unwrap_or(time)
    }
}
