//! Clip seconds and real seconds.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::ActionType;
use crate::clip::{Clip, Lane};
use crate::parts::guesses;
use crate::skeleton::Side;
use crate::tables::table;
use crate::{Time, token};

/// The Animation Speed setting of a player who has not changed it.
pub const DEFAULT_SPEED_SETTING: f32 = 5.5;
/// What a player can set the Animation Speed to.
pub const SETTING_RANGE: RangeInclusive<f32> = 0.5..=7.0;
/// What the game clamps a speed token to.
pub const SPEED_RANGE: RangeInclusive<f32> = 0.5..=5.5;

table!(SPEEDS: Speeds = "tables/speeds.json");

#[derive(Deserialize)]
struct Speeds {
    /// Clips whose speed token is scaled down, unless the player sprints.
    swimming: Vec<String>,
    swimming_factor: f32,
    movements: Vec<Movement>,
    by_name: Vec<NamedRate>,
}

/// Something that plays a clip at a rate of its own, and has no known `type` in a rule.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    /// What stands for it where an action is asked for.
    pub name: String,
    pub label: String,
    rate: f32,
    sprinting: Option<f32>,
    #[serde(default)]
    ignores_tokens: bool,
}

impl Movement {
    /// The types of the entries that share one clock. An `idle` with neither of the others beside it
    /// is the older kind, which follows the player's speed setting.
    pub(crate) const ON_ONE_CLOCK: [&str; 3] = ["idle", "walk", "sprint"];
    /// What stands for an `idle` that is on that clock.
    pub(crate) const STANDING: &str = "standing";
    /// The rate of that clock, for a speed as a share of a sprint's.
    pub(crate) fn clock_rate(share: f64) -> f64 {
        let standing = Self::all().iter().find(|it| it.name == Self::STANDING);
        let [low, high] = standing
            .map_or([1.0; 2], |it| [it.rate, it.sprinting.unwrap_or(it.rate)])
            .map(f64::from);
        low + (high - low) * share.clamp(0.0, 1.0)
    }

    pub fn all() -> &'static [Self] {
        &SPEEDS.movements
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedRate {
    rate: f32,
    #[serde(default)]
    exact: Vec<String>,
    #[serde(default)]
    prefixes: Vec<String>,
    #[serde(default)]
    either_hand: Vec<String>,
}

/// How fast a clip plays at each of its times.
#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    /// When each stretch starts, and its clip seconds per real second. The first starts at 0.
    stretches: Vec<(f64, f64)>,
}

impl Timing {
    /// The game's timing, given the type of the action that plays the clip and the player's setting.
    pub fn of(clip: &Clip, action: Option<&str>, setting: f32) -> Self {
        Self::moving(clip, action, setting, false)
    }

    pub(super) fn moving(
        clip: &Clip,
        action: Option<&str>,
        setting: f32,
        is_sprinting: bool,
    ) -> Self {
        if !clip.format().has_tokens {
            return Self::constant(1.0);
        }
        if clip.format().moves_parts {
            return Self::constant(guesses::SPEED).with_tokens(clip, 1.0);
        }
        let is_slowed = !is_sprinting && SPEEDS.swimming.iter().any(|name| name == clip.name());
        let factor = if is_slowed { SPEEDS.swimming_factor } else { 1.0 };
        let movement = SPEEDS.movements.iter().find(|it| Some(it.name.as_str()) == action);
        let as_made =
            action.and_then(ActionType::named).is_some_and(|action| action.ignores_setting);
        let named = || SPEEDS.by_name.iter().find(|row| row.matches(clip.name()));
        let rate = match movement {
            Some(it) => it.sprinting.filter(|_| is_sprinting).unwrap_or(it.rate),
            None if as_made => 1.0,
            None => named().map_or(setting, |row| row.rate),
        };

        let timing = Self::constant(rate);
        if movement.is_some_and(|it| it.ignores_tokens) {
            timing
        } else {
            timing.with_tokens(clip, factor)
        }
    }

    fn with_tokens(mut self, clip: &Clip, factor: f32) -> Self {
        for event in clip.markers(Lane::Events) {
            if let Some(speed) = speed_of(&event.text) {
                let start = event.time.as_f64().max(0.0);
                self.stretches.pop_if(|(earlier, _)| *earlier == start);
                self.stretches.push((start, f64::from(speed * factor)));
            }
        }
        self
    }

    /// The same rate throughout, whatever the clip says.
    pub fn constant(rate: f32) -> Self {
        Self { stretches: vec![(0.0, f64::from(rate.max(0.001)))] }
    }

    /// Clip seconds per real second at a time.
    pub fn rate_at(&self, time: Time) -> f64 {
        let started = self.stretches.partition_point(|(start, _)| *start <= time.as_f64());
        self.stretches[started.saturating_sub(1)].1
    }

    /// The real seconds that it takes to reach a clip time.
    pub fn real_seconds(&self, clip_seconds: f64) -> f64 {
        let share = |(start, end, rate): (f64, f64, f64)| {
            let before_zero = if start == 0.0 { clip_seconds.min(0.0) } else { 0.0 };
            (clip_seconds.clamp(start, end) - start + before_zero) / rate
        };
        self.spans().map(share).sum()
    }

    /// The clip time that is reached after some real seconds.
    pub fn clip_seconds(&self, real_seconds: f64) -> f64 {
        let mut left = real_seconds;
        for (start, end, rate) in self.spans() {
            if start + left * rate <= end {
                return start + left * rate;
            }
            left -= (end - start) / rate;
        }
        0.0
    }

    fn spans(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let ends = self.stretches.iter().skip(1).map(|(start, _)| *start).chain([f64::INFINITY]);
        self.stretches.iter().zip(ends).map(|(&(start, rate), end)| (start, end, rate))
    }
}

/// Whether a clip's name makes it one for equipping or putting away.
pub(super) fn is_equip(name: &str) -> bool {
    ["hand_in", "hand_out"]
        .iter()
        .filter_map(|it| name.strip_prefix(it))
        .any(|rest| rest.is_empty() || rest.starts_with('_'))
}

impl NamedRate {
    fn matches(&self, name: &str) -> bool {
        let stem = Side::stem(name);
        self.exact.iter().any(|exact| exact == name)
            || self.prefixes.iter().any(|prefix| name.starts_with(prefix))
            || self.either_hand.iter().any(|known| known == stem)
    }
}

/// The speed that a clip's tokens fix from its start, if they do.
pub fn fixed_speed(clip: &Clip) -> Option<f32> {
    let at_start = clip.markers(Lane::Events).iter().take_while(|event| event.time <= Time::ZERO);
    at_start.filter_map(|event| speed_of(&event.text)).last()
}

fn speed_of(text: &str) -> Option<f32> {
    written_speed(text).map(|speed| speed.clamp(*SPEED_RANGE.start(), *SPEED_RANGE.end()))
}

/// Reads the longest leading number of a speed token, with a point or a comma.
pub(crate) fn written_speed(text: &str) -> Option<f32> {
    fn digits(text: &str) -> &str {
        &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
    }
    let argument = text.strip_prefix(token::SPEED)?;
    let (sign, unsigned) = argument.split_at(usize::from(argument.starts_with(['+', '-'])));
    let whole = Some(digits(unsigned)).filter(|whole| !whole.is_empty())?;
    let fraction = unsigned[whole.len()..].strip_prefix(['.', ',']).map_or("", digits);
    format!("{sign}{whole}.{fraction}").parse().ok()
}
