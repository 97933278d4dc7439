//! The queries, and the simulated player who answers them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::context::{Clock, TICKS_PER_SECOND};
use super::functions::wrapped;
use crate::tables::table;

table!(QUERIES: Vec<Query> = "tables/queries.json");
table!(PRESETS: Vec<(String, BTreeMap<String, f32>)> = "tables/players.json");

/// Something that `q.` can ask.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    /// Without `q.`.
    pub name: String,
    pub help: String,
    /// Whether only later builds of the Emote mod know it.
    #[serde(default)]
    pub is_late: bool,
    #[serde(default)]
    kind: Kind,
    #[serde(default)]
    default: f32,
    same_as: Option<String>,
    /// The least and the most that a call takes.
    pub(super) arguments: Option<[usize; 2]>,
}

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Number,
    Flag,
    Clock,
    Function,
}

/// A player who keeps doing one thing. The default stands still on the ground.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    /// What differs from the default, by the names of the queries.
    state: BTreeMap<&'static str, f32>,
}

/// A name that is not one of a player's values, or a value that is not finite.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not something about the player that can be given this value")]
pub struct NotSettable(String);

impl Query {
    /// The 33 queries, and then the late ones.
    pub fn all() -> &'static [Self] {
        &QUERIES
    }

    pub(super) fn named(name: &str) -> Option<(usize, &'static Self)> {
        Self::all().iter().enumerate().find(|(_, query)| query.name == name)
    }

    /// Whether it is a state of the player that is 1 or 0.
    pub fn is_flag(&self) -> bool {
        self.kind == Kind::Flag
    }

    pub(crate) fn is_clock(&self) -> bool {
        self.kind == Kind::Clock
    }

    pub(crate) fn is_function(&self) -> bool {
        self.kind == Kind::Function
    }

    fn settable(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase();
        let (_, query) =
            Self::named(name.strip_prefix("q.").or(name.strip_prefix("query.")).unwrap_or(&name))?;
        let query = query.same_as.as_ref().map_or(Some(query), |same| Self::settable(same))?;
        matches!(query.kind, Kind::Number | Kind::Flag).then_some(query)
    }
}

impl Player {
    pub(super) fn standing() -> &'static Self {
        static STANDING: LazyLock<Player> = LazyLock::new(Player::default);
        &STANDING
    }

    /// Standing, walking and so on, each with its name.
    pub fn presets() -> impl Iterator<Item = (&'static str, Self)> {
        LazyLock::force(&PRESETS).iter().map(|(name, values)| {
            let state = values.iter().map(|(name, value)| (name.as_str(), *value)).collect();
            (name.as_str(), Self { state })
        })
    }

    /// Sets what a query such as `q.is_sneaking` answers. Those that follow from it do so too.
    pub fn set(&mut self, name: &str, value: f32) -> Result<(), NotSettable> {
        let query = Query::settable(name).filter(|_| value.is_finite());
        let query = query.ok_or_else(|| NotSettable(name.to_owned()))?;
        // The head's yaw can be given in two ways, of which the later holds.
        match query.name.as_str() {
            "head_y_rotation" => drop(self.state.remove("target_y_rotation")),
            "target_y_rotation" => drop(self.state.remove("head_y_rotation")),
            _ => {}
        }
        let is_derived = ["is_moving", "head_y_rotation"].contains(&query.name.as_str());
        if value == query.default && !is_derived {
            self.state.remove(query.name.as_str());
        } else {
            self.state.insert(&query.name, value);
        }
        Ok(())
    }

    /// What a query answers at the start.
    pub fn get(&self, name: &str) -> f32 {
        Query::named(name).map_or(0.0, |(index, _)| self.query(index, Clock::default()) as f32)
    }

    /// What differs from the default.
    pub fn state(&self) -> impl Iterator<Item = (&'static str, f32)> {
        self.state.iter().map(|(name, value)| (*name, *value))
    }

    pub(super) fn query(&self, index: usize, clock: Clock) -> f64 {
        let query = &QUERIES[index];
        let given = |name: &str| self.state.get(name).copied().map(f64::from);
        let number = |name: &str| given(name).unwrap_or_default();
        let name = query.same_as.as_ref().unwrap_or(&query.name);
        let step = number("ground_speed").abs() / TICKS_PER_SECOND;
        let head = || {
            given("head_y_rotation")
                .unwrap_or(number("body_y_rotation") + number("target_y_rotation"))
        };
        match name.as_str() {
            "anim_time" | "life_time" => clock.seconds,
            "anim_time_ticks" => clock.ticks(),
            "anim_length" => clock.length,
            "delta_time" if clock.seconds > 0.0 => 1.0 / TICKS_PER_SECOND,
            "loop_count" => f64::from(clock.cycle),
            "key_frame_lerp_time" => clock.key_share,
            "body_y_rotation" => wrapped(number(name)),
            "head_y_rotation" => wrapped(head()),
            "sleep_rotation" if number("is_sleeping") == 0.0 => 0.0,
            "target_y_rotation" => wrapped(head() - number("body_y_rotation")),
            // The player is in full stride from the start.
            "modified_distance_moved" => number(name) + (4.0 * step).min(1.0) * clock.ticks(),
            "walk_distance" => number(name) + 0.6 * step * clock.ticks(),
            "is_moving" => given(name)
                .unwrap_or(f64::from(u8::from(step != 0.0 || number("vertical_speed") != 0.0))),
            _ => given(name).unwrap_or(f64::from(query.default)),
        }
    }
}
