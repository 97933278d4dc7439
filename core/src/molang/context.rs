//! What one evaluation can see and change. Nothing here allocates.

use super::Player;
use super::tree::{Exit, Node};

pub(super) const MOST_TEMPORARIES: usize = 128;
/// For one evaluation. A loop of the most rounds with a dozen statements fits.
pub(super) const MOST_STEPS: u32 = 100_000;

/// The Emote mod's ticks in a second, which programs run at in every kind of clip.
pub const TICKS_PER_SECOND: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Number(f64),
    /// The hash of a string, or none for the empty one.
    Text(Option<u64>),
}

/// Why an evaluation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// As for `math.sqrt(-1)`.
    #[error("the value is not a finite number")]
    NotFinite,
    #[error("it takes more steps than Haymaker allows")]
    TooMuchWork,
}

/// The clock queries.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub(super) seconds: f64,
    pub(super) length: f64,
    pub(super) cycle: u32,
    pub(super) key_share: f64,
}

/// The values of the variables, in the order of their names.
pub(super) enum Variables<'a> {
    Writable(&'a mut [Value]),
    /// A share of the way from one tick to the next.
    Between([&'a [Value]; 2], f64),
}

pub(super) struct Context<'a> {
    pub(super) clock: Clock,
    pub(super) player: Option<&'a Player>,
    /// The hashes of the variables' names, sorted.
    pub(super) names: &'a [u64],
    pub(super) variables: Variables<'a>,
    pub(super) temporaries: &'a mut [Value],
    pub(super) random: u64,
    pub(super) steps: u32,
}

impl Default for Value {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(is_true: bool) -> Self {
        Self::Number(f64::from(u8::from(is_true)))
    }
}

impl Value {
    pub(super) fn number(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Text(_) => 0.0,
        }
    }

    pub(super) fn is_true(self) -> bool {
        match self {
            Self::Number(number) => number != 0.0,
            Self::Text(hash) => hash.is_some(),
        }
    }
}

impl Clock {
    pub(super) fn ticks(self) -> f64 {
        // Seconds come from an `f32`, in which a whole tick is not exact.
        (self.seconds * TICKS_PER_SECOND * 1e3).round() / 1e3
    }
}

impl Context<'_> {
    /// With nothing but a clock.
    pub(super) fn at(seconds: f64) -> Self {
        Self {
            clock: Clock { seconds, ..Clock::default() },
            player: None,
            names: &[],
            variables: Variables::Between([&[]; 2], 0.0),
            temporaries: &mut [],
            random: 0,
            steps: MOST_STEPS,
        }
    }

    /// The value of a tree of Punchy's dialect, which has no loops and so needs no budget.
    pub(super) fn of_clock(node: &Node, seconds: f64) -> f64 {
        node.evaluate(&mut Self { steps: u32::MAX, ..Self::at(seconds) }).map_or(0.0, Value::number)
    }

    /// Returns the value, and the steps that it took.
    pub(super) fn run(self, node: &Node, temporaries: usize) -> (Result<f64, Failure>, u32) {
        let mut room;
        let temporaries: &mut [Value] = if temporaries == 0 {
            &mut []
        } else {
            room = [Value::default(); MOST_TEMPORARIES];
            &mut room
        };
        let mut context = Context { temporaries, ..self };
        let value = match node.evaluate(&mut context) {
            Ok(value) | Err(Exit::Return(value)) => Ok(value.number()),
            Err(Exit::Break | Exit::Continue) => Ok(0.0),
            Err(Exit::Failed(failure)) => Err(failure),
        };
        (value, MOST_STEPS - context.steps)
    }

    pub(super) fn spend_step(&mut self) -> Result<(), Exit> {
        self.steps = self.steps.checked_sub(1).ok_or(Exit::Failed(Failure::TooMuchWork))?;
        Ok(())
    }

    pub(super) fn seconds(&self) -> f64 {
        self.clock.seconds
    }

    pub(super) fn query(&self, index: usize) -> f64 {
        self.player.unwrap_or_else(|| Player::standing()).query(index, self.clock)
    }

    pub(super) fn variable(&self, name: u64) -> Value {
        let Ok(slot) = self.names.binary_search(&name) else { return Value::default() };
        match &self.variables {
            Variables::Writable(values) => values[slot],
            Variables::Between([now, next], share) => match (now[slot], next[slot]) {
                (Value::Number(now), Value::Number(next)) if *share > 0.0 => {
                    (now + (next - now) * share).into()
                }
                (now, _) => now,
            },
        }
    }

    pub(super) fn assign(&mut self, name: u64, value: Value) {
        if let (Ok(slot), Variables::Writable(values)) =
            (self.names.binary_search(&name), &mut self.variables)
        {
            values[slot] = value;
        }
    }

    /// From 0 up to 1.
    pub(super) fn draw(&mut self) -> f64 {
        let mut generator = fastrand::Rng::with_seed(self.random);
        let drawn = generator.f64();
        self.random = generator.get_seed();
        drawn
    }
}
