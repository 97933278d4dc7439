//! One cycle of a clip's programs, tick by tick.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::context::{Clock, Context, Failure, TICKS_PER_SECOND, Value, Variables};
use super::tree::hash;
use super::{Expression, Player};

/// For a whole cycle: ten minutes of a program of some thousand steps, or of some hundred variables.
const MOST_STEPS: u64 = 40_000_000;
const MOST_VALUES: usize = 4_000_000;

/// What the full Molang of a clip's keys runs against.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Programs {
    /// Runs at the start of each cycle.
    pub initialize: Option<Expression>,
    /// Runs 20 times a second, ahead of the keys.
    pub tick: Option<Expression>,
    /// Who answers the queries.
    pub player: Player,
    pub seed: u32,
}

/// The variables at every tick of one cycle. They are worked out once, when they are first needed,
/// so any time can be reached at once and gives what playing to it gives.
#[derive(Debug, Default)]
pub struct Simulation {
    programs: Programs,
    length: f32,
    cycle: u32,
    history: OnceLock<History>,
}

/// Where a program stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt {
    /// `initialize` or `tick`.
    pub program: &'static str,
    pub tick: usize,
    pub failure: Failure,
}

#[derive(Debug, Default)]
struct History {
    /// Both in the order of the hashes.
    hashes: Vec<u64>,
    names: Vec<String>,
    /// A row of all the variables for each tick.
    values: Vec<Value>,
    halt: Option<Halt>,
}

/// What the expressions of one channel are evaluated with.
#[derive(Debug)]
pub(crate) struct Binding {
    pub(crate) simulation: Arc<Simulation>,
    pub(crate) key_times: Vec<f32>,
}

impl Simulation {
    /// Cycles are counted from 0.
    pub fn new(programs: Programs, length: f32, cycle: u32) -> Self {
        Self { programs, length, cycle, history: OnceLock::new() }
    }

    pub fn programs(&self) -> &Programs {
        &self.programs
    }

    pub(crate) fn length(&self) -> f32 {
        self.length
    }

    /// Where a program failed, if one did. The variables stay as they were from there on.
    pub fn halt(&self) -> Option<Halt> {
        self.history().halt
    }

    /// Each variable's name, without `v.`, and its value at a time.
    pub fn variables(&self, seconds: f64) -> BTreeMap<&str, f64> {
        let (history, context) = (self.history(), self.context(seconds, 0.0, ""));
        history
            .names
            .iter()
            .zip(&history.hashes)
            .map(|(name, hash)| (name.as_str(), context.variable(*hash).number()))
            .collect()
    }

    /// An expression's value at a time. Between two ticks, variables are on their way from the one
    /// to the other. It can assign none.
    pub fn evaluate(&self, expression: &Expression, seconds: f64) -> Result<f64, Failure> {
        self.evaluate_on_key(expression, seconds, 0.0)
    }

    pub(crate) fn evaluate_on_key(
        &self,
        expression: &Expression,
        seconds: f64,
        key_share: f64,
    ) -> Result<f64, Failure> {
        expression.run(self.context(seconds, key_share, expression.text())).0.and_then(finite)
    }

    /// The value of a program by itself, which starts from these variables and may assign others.
    pub fn run(
        &self,
        program: &Expression,
        seconds: f64,
        given: &[(String, f64)],
    ) -> Result<f64, Failure> {
        let names = program.variables().iter().chain(given.iter().map(|(name, _)| name));
        let mut values: BTreeMap<_, _> = names.map(|name| (hash(name), Value::default())).collect();
        values.extend(given.iter().map(|(name, value)| (hash(name), Value::Number(*value))));
        let (names, mut values): (Vec<_>, Vec<_>) = values.into_iter().unzip();
        let context = Context {
            names: &names,
            variables: Variables::Writable(&mut values),
            ..self.bare(seconds, program.text())
        };
        program.run(context).0.and_then(finite)
    }

    /// Random numbers follow from the place and the tick, and not from what was drawn before.
    fn bare(&self, seconds: f64, text: &str) -> Context<'_> {
        let clock =
            Clock { seconds, length: f64::from(self.length), cycle: self.cycle, key_share: 0.0 };
        let parts = [u64::from(self.programs.seed), u64::from(self.cycle), clock.ticks() as u64];
        let mix = |state: u64, part: u64| fastrand::Rng::with_seed(state ^ part).u64(..);
        let start = if text.is_empty() { 0 } else { hash(text) };
        Context {
            clock,
            player: Some(&self.programs.player),
            random: parts.into_iter().fold(start, mix),
            ..Context::at(seconds)
        }
    }

    fn context(&self, seconds: f64, key_share: f64, text: &str) -> Context<'_> {
        let (history, mut context) = (self.history(), self.bare(seconds, text));
        let (ticks, width) = (context.clock.ticks().max(0.0), history.hashes.len());
        let last = (history.values.len() / width.max(1)).saturating_sub(1);
        let row = |tick: usize| &history.values[tick.min(last) * width..][..width];
        context.clock.key_share = key_share;
        let rows = [row(ticks as usize), row((ticks as usize).saturating_add(1))];
        Context {
            names: &history.hashes,
            variables: Variables::Between(rows, ticks.fract()),
            ..context
        }
    }

    fn history(&self) -> &History {
        self.history.get_or_init(|| {
            let Programs { initialize, tick, .. } = &self.programs;
            let names = [initialize, tick].into_iter().flatten().flat_map(Expression::variables);
            let (hashes, names) = names
                .map(|name| (hash(name), name.clone()))
                .collect::<BTreeMap<_, _>>()
                .into_iter()
                .unzip();
            let mut history = History { hashes, names, ..History::default() };
            let mut row = vec![Value::default(); history.hashes.len()];
            let last = if tick.is_some() {
                (f64::from(self.length) * TICKS_PER_SECOND).ceil() as usize
            } else {
                0
            };
            let runs = initialize.iter().map(|it| ("initialize", it, 0));
            let runs =
                runs.chain(tick.iter().flat_map(|it| (0..=last).map(move |at| ("tick", it, at))));
            let mut spent = 0;
            for (name, program, at) in runs {
                let bare = self.bare(at as f64 / TICKS_PER_SECOND, program.text());
                let (result, steps) = program.run(Context {
                    names: &history.hashes,
                    variables: Variables::Writable(&mut row),
                    ..bare
                });
                spent += u64::from(steps);
                history.values.truncate(at * row.len());
                history.values.extend(&row);
                let is_too_much = spent > MOST_STEPS || history.values.len() > MOST_VALUES;
                if let Some(failure) = result.err().or(is_too_much.then_some(Failure::TooMuchWork))
                {
                    history.halt = Some(Halt { program: name, tick: at, failure });
                    break;
                }
            }
            history
        })
    }
}

impl PartialEq for Simulation {
    /// The length is the clip's, and is compared there.
    fn eq(&self, other: &Self) -> bool {
        self.programs == other.programs
    }
}

impl Binding {
    pub(super) fn evaluate(&self, expression: &Expression, seconds: f32) -> Result<f64, Failure> {
        let next = self.key_times.partition_point(|&time| time <= seconds);
        let share = match (self.key_times.get(next.wrapping_sub(1)), self.key_times.get(next)) {
            (Some(from), Some(to)) => (seconds - from) / (to - from),
            _ => 0.0,
        };
        self.simulation.evaluate_on_key(expression, f64::from(seconds), f64::from(share))
    }
}

fn finite(value: f64) -> Result<f64, Failure> {
    if value.is_finite() { Ok(value) } else { Err(Failure::NotFinite) }
}
