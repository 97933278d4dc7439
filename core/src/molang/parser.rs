//! Text to tree, forgiving what the game forgives.

use super::tree::{Function, Node, Operator};
use super::{Expression, ParseError, Slip};

const MAX_DEPTH: usize = 100;

/// Operators from the loosest to the tightest.
const PRECEDENCE: [&[(char, Operator)]; 2] = [
    &[('+', Operator::Add), ('-', Operator::Subtract)],
    &[('*', Operator::Multiply), ('/', Operator::Divide)],
];

pub(super) fn parse(text: &str) -> Result<Expression, ParseError> {
    let mut parser = Parser { text, at: 0, depth: 0, slips: Vec::new(), final_constant: None };
    if parser.peek().is_none() {
        return Err(ParseError { message: "the expression is empty".into(), span: 0..text.len() });
    }
    let root = parser.chain(0)?;
    if let Some(found) = parser.peek() {
        return Err(parser.error(match found {
            ')' => "this `)` closes nothing".into(),
            ',' => "a comma belongs only between a function's arguments".into(),
            _ if found.is_alphanumeric() || found == '(' => {
                format!("an operator is missing before `{found}`")
            }
            _ => format!("Punchy! cannot read `{found}`; it knows only + - * / and brackets"),
        }));
    }
    let Parser { slips, final_constant, .. } = parser;
    Ok(Expression { text: text.to_owned(), root, slips, final_constant })
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    slips: Vec<Slip>,
    final_constant: Option<(usize, f64)>,
}

impl<'a> Parser<'a> {
    fn chain(&mut self, level: usize) -> Result<Node, ParseError> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.signed() };
        let first = self.chain(level + 1)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.eat(*symbol)) {
            let start = self.at - 1;
            let is_literal = self.peek().is_some_and(starts_number);
            let operand = self.chain(level + 1)?;
            if level == 0 && self.depth == 0 {
                let sign = if operator == Operator::Add { 1.0 } else { -1.0 };
                self.final_constant = match operand {
                    Node::Number(value) if is_literal => Some((start, sign * value)),
                    _ => None,
                };
            }
            rest.push((operator, operand));
        }
        Ok(if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) })
    }

    fn signed(&mut self) -> Result<Node, ParseError> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(format!("the expression is nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let node = if self.eat('+') {
            self.signed()?
        } else if self.eat('-') {
            Node::Negate(Box::new(self.signed()?))
        } else {
            self.atom()?
        };
        self.depth -= 1;
        Ok(node)
    }

    fn atom(&mut self) -> Result<Node, ParseError> {
        match self.peek() {
            Some(first) if starts_number(first) => Ok(self.number()),
            Some(first) if first.is_alphabetic() || first == '_' => self.name(),
            _ if self.eat('(') => {
                let inner = self.chain(0)?;
                self.close_bracket();
                Ok(inner)
            }
            _ => Ok(self.slip(Slip::MissingOperand)),
        }
    }

    fn number(&mut self) -> Node {
        let start = self.at;
        self.take_while(starts_number);
        if self.rest().starts_with(['e', 'E']) {
            self.at += if self.rest()[1..].starts_with(['+', '-']) { 2 } else { 1 };
            self.take_while(|digit| digit.is_ascii_digit());
        }
        let spelling = &self.text[start..self.at];
        match spelling.parse() {
            Ok(value) => Node::Number(value),
            Err(_) => self.slip(Slip::MalformedNumber(spelling.to_owned())),
        }
    }

    fn name(&mut self) -> Result<Node, ParseError> {
        let written = self.take_while(|next| next.is_alphanumeric() || matches!(next, '_' | '.'));
        let lower = written.to_lowercase();
        let name = lower.strip_prefix("math.").unwrap_or(&lower);
        let known = if self.eat('(') {
            let arguments = self.arguments()?;
            Function::named(name).map(|function| Node::Call(function, arguments))
        } else {
            Node::named(name)
        };
        Ok(known.unwrap_or_else(|| self.slip(Slip::UnknownName(written.to_owned()))))
    }

    fn arguments(&mut self) -> Result<Vec<Node>, ParseError> {
        let mut arguments = Vec::new();
        let mut more = self.peek() != Some(')');
        while more {
            arguments.push(self.chain(0)?);
            more = self.eat(',');
        }
        self.close_bracket();
        Ok(arguments)
    }

    fn close_bracket(&mut self) {
        if !self.eat(')') {
            self.slips.push(Slip::MissingBracket);
        }
    }

    fn slip(&mut self, slip: Slip) -> Node {
        self.slips.push(slip);
        Node::Number(0.0)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.len() - rest.trim_start_matches(wanted).len();
        self.at += length;
        &rest[..length]
    }

    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest().chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        self.at += usize::from(found);
        found
    }

    fn error(&self, message: String) -> ParseError {
        let width = self.rest().chars().next().map_or(0, char::len_utf8);
        ParseError { message, span: self.at..self.at + width }
    }
}

fn starts_number(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}
