//! Punchy's arithmetic as a list of steps on one number, which is far quicker than walking the tree.

use super::functions::Function;
use super::tree::{Node, Operator};

#[derive(Clone, Debug)]
pub(super) struct Formula {
    /// Where it starts; at the clock if this is `None`.
    first: Option<f64>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
enum Step {
    Plus(f64),
    Times(f64),
    Apply(fn(f64) -> f64),
    Combine(fn(f64, f64) -> f64, Box<Formula>),
}

impl Formula {
    /// `None` if the tree holds more than arithmetic on the clock.
    pub(super) fn of(node: &Node) -> Option<Self> {
        let start = |first| Some(Self { first, steps: Vec::new() });
        let combine = |function, other| Some(Step::Combine(function, Box::new(Self::of(other)?)));
        let (first, steps) = match node {
            Node::Constant(value) => return start(Some(value.number())),
            Node::Clock => return start(None),
            Node::Negate(operand) => (&**operand, vec![Step::Times(-1.0)]),
            Node::Chain(first, rest) => {
                let steps = rest.iter().map(|(operator, right)| match (operator, right) {
                    (Operator::Add, Node::Constant(it)) => Some(Step::Plus(it.number())),
                    (Operator::Subtract, Node::Constant(it)) => Some(Step::Plus(-it.number())),
                    (Operator::Multiply, Node::Constant(it)) => Some(Step::Times(it.number())),
                    _ => combine(operator.arithmetic()?, right),
                });
                (&**first, steps.collect::<Option<_>>()?)
            }
            Node::Call(function, arguments) => match (*function, &arguments[..]) {
                (Function::OfOne(function), [first, ..]) => (first, vec![Step::Apply(function)]),
                (Function::Fold(function), [first, rest @ ..]) => {
                    (first, rest.iter().map(|it| combine(function, it)).collect::<Option<_>>()?)
                }
                _ => return None,
            },
            _ => return None,
        };
        let mut formula = Self::of(first)?;
        formula.steps.extend(steps);
        Some(formula)
    }

    #[inline]
    pub(super) fn evaluate(&self, clock: f64) -> f64 {
        self.steps.iter().fold(self.first.unwrap_or(clock), |value, step| match step {
            Step::Plus(term) => value + term,
            Step::Times(factor) => value * factor,
            Step::Apply(function) => function(value),
            Step::Combine(function, other) => function(value, other.evaluate(clock)),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::molang::{Context, Expression};

    fn text() -> impl Strategy<Value = String> {
        let leaf = prop::sample::select(&["q.anim_time", "0", "2.5", "360", "unknown"][..]);
        leaf.prop_map(str::to_owned).prop_recursive(4, 24, 2, |inner| {
            let forms = [
                "A + B",
                "A - B",
                "A * B",
                "A / B",
                "-(A)",
                "math.sin(A)",
                "math.sqrt(A, B)",
                "math.max(A, B)",
                "math.min(A)",
                "(A) * (B)",
            ];
            (prop::sample::select(forms.to_vec()), inner.clone(), inner)
                .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
        })
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn gives_the_same_bits_as_the_tree(text in text(), clock in -3.0..3.0_f64) {
            let expression = Expression::parse(&text).unwrap();
            let (found, wanted) = (expression.formula.unwrap().evaluate(clock), Context::of_clock(&expression.root, clock));
            prop_assert_eq!(found.to_bits(), wanted.to_bits());
        }
    }
}
