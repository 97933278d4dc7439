//! What an expression means.

use std::hash::Hasher as _;

use fnv::FnvHasher;

use super::context::{Context, Failure, Value};
use super::functions::Function;

/// The mod's later builds stop one loop here.
const MOST_ROUNDS: f64 = 1024.0;

#[derive(Clone, Debug)]
pub(super) enum Node {
    Constant(Value),
    Clock,
    /// By its place in the table of queries.
    Query(usize),
    /// By the hash of its name.
    Variable(u64),
    Temporary(usize),
    Negate(Box<Node>),
    Not(Box<Node>),
    /// Operators of one precedence, left to right. Being flat, a long sum needs no deep recursion.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Call(Function, Vec<Node>),
    /// The condition, and the two branches.
    Choice(Box<[Node; 3]>),
    /// The target, and the value.
    Assign(Box<[Node; 2]>),
    Statements(Vec<Node>),
    /// The count, and the body.
    Loop(Box<[Node; 2]>),
    Return(Box<Node>),
    Break,
    Continue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Arrow,
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Otherwise,
}

/// Why evaluation leaves a node early.
pub(super) enum Exit {
    Return(Value),
    Break,
    Continue,
    Failed(Failure),
}

pub(super) fn hash(name: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(name.as_bytes());
    hasher.finish()
}

impl Node {
    pub(super) const ZERO: Self = Self::number(0.0);

    pub(super) const fn number(value: f64) -> Self {
        Self::Constant(Value::Number(value))
    }

    pub(super) fn evaluate(&self, context: &mut Context<'_>) -> Result<Value, Exit> {
        context.spend_step()?;
        Ok(match self {
            Self::Constant(value) => *value,
            Self::Clock => context.seconds().into(),
            Self::Query(index) => context.query(*index).into(),
            Self::Variable(name) => context.variable(*name),
            Self::Temporary(slot) => context.temporaries[*slot],
            Self::Negate(operand) => (-operand.evaluate(context)?.number()).into(),
            Self::Not(operand) => (!operand.evaluate(context)?.is_true()).into(),
            Self::Chain(first, rest) => {
                let mut left = first.evaluate(context)?;
                for (operator, right) in rest {
                    left = operator.apply(left, || right.evaluate(context))?;
                }
                left
            }
            Self::Call(function, arguments) => function.apply(arguments, context)?.into(),
            Self::Choice(parts) => {
                let branch = if parts[0].evaluate(context)?.is_true() { 1 } else { 2 };
                parts[branch].evaluate(context)?
            }
            Self::Assign(parts) => {
                let value = parts[1].evaluate(context)?;
                match &parts[0] {
                    Self::Variable(name) => context.assign(*name, value),
                    Self::Temporary(slot) => context.temporaries[*slot] = value,
                    other => drop(other.evaluate(context)?),
                }
                value
            }
            Self::Statements(statements) => {
                statements.iter().try_fold(Value::default(), |_, it| it.evaluate(context))?
            }
            Self::Loop(parts) => {
                let rounds = (parts[0].evaluate(context)?.number() + 0.5).min(MOST_ROUNDS) as u32;
                for _ in 0..rounds {
                    match parts[1].evaluate(context) {
                        Ok(_) | Err(Exit::Continue) => {}
                        Err(Exit::Break) => break,
                        Err(exit) => return Err(exit),
                    }
                }
                Value::default()
            }
            Self::Return(value) => return Err(Exit::Return(value.evaluate(context)?)),
            Self::Break => return Err(Exit::Break),
            Self::Continue => return Err(Exit::Continue),
        })
    }

    /// Whether this node, or any below it, passes the test.
    pub(super) fn any(&self, test: fn(&Self) -> bool) -> bool {
        let among = |nodes: &[Self]| nodes.iter().any(|node| node.any(test));
        test(self)
            || match self {
                Self::Negate(operand) | Self::Not(operand) | Self::Return(operand) => {
                    operand.any(test)
                }
                Self::Chain(first, rest) => {
                    first.any(test) || rest.iter().any(|(_, operand)| operand.any(test))
                }
                Self::Call(_, nodes) | Self::Statements(nodes) => among(nodes),
                Self::Choice(parts) => among(&parts[..]),
                Self::Assign(parts) | Self::Loop(parts) => among(&parts[..]),
                _ => false,
            }
    }

    /// No evaluation takes more steps than this.
    pub(super) fn most_steps(&self) -> u64 {
        let sum = |nodes: &[Self]| nodes.iter().map(Self::most_steps).fold(0, u64::saturating_add);
        let below = match self {
            Self::Negate(operand) | Self::Not(operand) | Self::Return(operand) => {
                operand.most_steps()
            }
            Self::Chain(first, rest) => rest
                .iter()
                .map(|(_, it)| it.most_steps())
                .fold(first.most_steps(), u64::saturating_add),
            Self::Call(_, nodes) | Self::Statements(nodes) => sum(nodes),
            Self::Choice(parts) => sum(&parts[..]),
            Self::Assign(parts) => sum(&parts[..]),
            Self::Loop(parts) => {
                let rounds = match parts[0] {
                    Self::Constant(count) => count.number().clamp(1.0, MOST_ROUNDS),
                    _ => MOST_ROUNDS,
                };
                sum(&parts[..]).saturating_mul(rounds.ceil() as u64)
            }
            _ => 0,
        };
        below.saturating_add(1)
    }

    pub(super) fn can_vary(&self) -> bool {
        matches!(
            self,
            Self::Clock
                | Self::Query(_)
                | Self::Variable(_)
                | Self::Call(Function::Random { .. }, _)
        )
    }

    pub(super) fn is_looser_than_a_sum(&self) -> bool {
        use Operator::{Add, Arrow, Divide, Multiply, Subtract};
        match self {
            Self::Chain(_, rest) => {
                !matches!(rest[0].0, Add | Subtract | Multiply | Divide | Arrow)
            }
            other => matches!(other, Self::Choice(_) | Self::Assign(_) | Self::Statements(_)),
        }
    }

    pub(super) fn divides_by_zero(&self) -> bool {
        let is_by_zero = |(operator, divisor): &(Operator, Self)| {
            *operator == Operator::Divide && Context::of_clock(divisor, 0.0) == 0.0
        };
        matches!(self, Self::Chain(_, rest) if rest.iter().any(is_by_zero))
    }
}

impl Operator {
    fn apply(
        self,
        left: Value,
        right: impl FnOnce() -> Result<Value, Exit>,
    ) -> Result<Value, Exit> {
        let (a, b) = match self {
            Self::Arrow => return Ok(Value::default()),
            Self::And => return Ok((left.is_true() && right()?.is_true()).into()),
            Self::Or => return Ok((left.is_true() || right()?.is_true()).into()),
            Self::Otherwise => return if left.is_true() { Ok(left) } else { right() },
            _ => (left.number(), right()?.number()),
        };
        Ok(match self {
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            _ => self.arithmetic().map_or(0.0, |function| function(a, b)).into(),
        })
    }

    pub(super) fn arithmetic(self) -> Option<fn(f64, f64) -> f64> {
        Some(match self {
            Self::Add => |a, b| a + b,
            Self::Subtract => |a, b| a - b,
            Self::Multiply => |a, b| a * b,
            Self::Divide => |a, b| if b == 0.0 { 0.0 } else { a / b },
            _ => return None,
        })
    }
}
