//! Text to tree, forgiving what each mod forgives. Operators and brackets are common to both
//! dialects; names and statements are not.

mod names;
mod statements;

use std::ops::Range;

use super::context::Value;
use super::pitfall::{Kind, Pitfall};
use super::tree::{Node, Operator, hash};
use super::{Dialect, Expression, Notes, ParseError, Slip};

const MAX_DEPTH: usize = 100;
/// In UTF-16 units, as the Emote mod counts.
const MAX_LENGTH: usize = 16_384;

/// From the loosest to the tightest. A symbol comes before any that it starts with.
const PRECEDENCE: [&[(&str, Operator)]; 8] = [
    &[("??", Operator::Otherwise)],
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[("==", Operator::Equal), ("!=", Operator::Unequal)],
    &[
        ("<=", Operator::AtMost),
        ("<", Operator::Less),
        (">=", Operator::AtLeast),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
    &[("->", Operator::Arrow)],
];
/// Punchy! has only these levels.
const ARITHMETIC: Range<usize> = 5..7;

pub(super) fn parse(text: &str, dialect: Dialect) -> Result<Expression, ParseError> {
    let mut parser = Parser {
        text,
        dialect,
        at: 0,
        depth: 0,
        loops: 0,
        statement_start: 0,
        returns_in_loop: Vec::new(),
        temporaries: Vec::new(),
        notes: Notes::default(),
    };
    let whole = |message: &str| Err(ParseError { message: message.into(), span: 0..text.len() });
    if parser.is_full() && text.encode_utf16().count() > MAX_LENGTH {
        return whole("the expression is longer than 16,384 characters");
    }
    if parser.peek().is_none() {
        return whole("the expression is empty");
    }
    let root = if parser.is_full() { parser.statements()? } else { parser.expression()? };
    if let Some(found) = parser.peek() {
        return Err(parser.error(match found {
            ')' | '}' => format!("this `{found}` closes nothing"),
            ',' => "a comma belongs only between a function's arguments".into(),
            _ if found.is_alphanumeric() || found == '(' => {
                format!("an operator is missing before `{found}`")
            }
            '"' if parser.is_full() => "a string goes in single quotes".into(),
            '.' if parser.is_full() => "a number needs a digit before its point".into(),
            _ if parser.is_full() => format!("Molang has no `{found}` here"),
            _ => format!("Punchy! cannot read `{found}`; it knows only + - * / and brackets"),
        }));
    }
    let mut notes = Notes { temporaries: parser.temporaries.len(), ..parser.notes };
    notes.pitfalls.sort_by_key(|pitfall| pitfall.span.start);
    let formula = (!dialect.is_full()).then(|| super::Formula::of(&root)).flatten();
    Ok(Expression { text: text.to_owned(), dialect, root, formula, notes, binding: None })
}

struct Parser<'a> {
    text: &'a str,
    dialect: Dialect,
    at: usize,
    depth: usize,
    /// How many loops are around this place.
    loops: usize,
    statement_start: usize,
    /// The whole of each `return` in the outermost loop, its value, and whether it is in no other.
    returns_in_loop: Vec<(Range<usize>, Range<usize>, bool)>,
    temporaries: Vec<String>,
    notes: Notes,
}

impl<'a> Parser<'a> {
    fn is_full(&self) -> bool {
        self.dialect.is_full()
    }

    fn expression(&mut self) -> Result<Node, ParseError> {
        if self.is_full() { self.assignment() } else { self.chain(ARITHMETIC.start) }
    }

    fn chain(&mut self, level: usize) -> Result<Node, ParseError> {
        let is_known = self.is_full() || ARITHMETIC.contains(&level);
        let Some(operators) = PRECEDENCE.get(level).filter(|_| is_known) else {
            return self.signed();
        };
        let (first, head) = self.spanned(|parser| parser.chain(level + 1))?;
        let mut rest = Vec::new();
        while let Some(&(symbol, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol))
        {
            let start = self.at - symbol.len();
            let is_literal = self.peek().is_some_and(starts_number);
            let (operand, tail) = self.spanned(|parser| parser.chain(level + 1))?;
            if level == ARITHMETIC.start && self.depth == 0 {
                let sign = if operator == Operator::Add { 1.0 } else { -1.0 };
                self.notes.final_constant = match operand {
                    Node::Constant(value) if is_literal => Some((start, sign * value.number())),
                    _ => None,
                };
            }
            let is_text = |node: &Node| matches!(node, Node::Constant(Value::Text(_)));
            let (left, right) = (self.text[head.start..start].trim_end(), &self.text[tail.clone()]);
            let span = head.start..tail.end;
            match operator {
                Operator::Otherwise if rest.is_empty() => {
                    let plain = format!("(({left}) ? ({left}) : ({right}))");
                    self.pitfall(Kind::Otherwise, span, Some(plain));
                }
                Operator::Equal | Operator::Unequal
                    if rest.is_empty() && (is_text(&first) || is_text(&operand)) =>
                {
                    let test = format!("(q.any({left}, {right}) {symbol} 1)");
                    self.pitfall(Kind::ComparedStrings, span, Some(test));
                }
                _ => {}
            }
            rest.push((operator, operand));
        }
        Ok(if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) })
    }

    fn signed(&mut self) -> Result<Node, ParseError> {
        self.nested(|parser| {
            let wrap: fn(Box<Node>) -> Node = match parser.peek() {
                _ if !parser.is_full() && parser.eat("+") => return parser.signed(),
                _ if parser.eat("-") => Node::Negate,
                Some('!')
                    if parser.is_full() && !parser.rest().starts_with("!=") && parser.eat("!") =>
                {
                    Node::Not
                }
                _ => return parser.indexed(),
            };
            let (operand, span) = parser.spanned(Self::signed)?;
            let written = &parser.text[span.clone()];
            if parser.is_full()
                && written.starts_with(char::is_alphabetic)
                && written.ends_with(')')
            {
                parser.pitfall(Kind::SignedCall, span, Some(format!("({written})")));
            }
            Ok(wrap(Box::new(operand)))
        })
    }

    /// There are no arrays, so whatever is indexed gives 0.
    fn indexed(&mut self) -> Result<Node, ParseError> {
        let mut node = self.atom()?;
        while self.is_full() && self.eat("[") {
            self.expression()?;
            self.close("]")?;
            node = Node::ZERO;
        }
        Ok(node)
    }

    fn atom(&mut self) -> Result<Node, ParseError> {
        match (self.peek(), self.is_full()) {
            (Some(first), false) if starts_number(first) => Ok(self.lenient_number()),
            (Some(first), false) if first.is_alphabetic() || first == '_' => self.punchy_name(),
            (Some(first), true) if first.is_ascii_digit() => Ok(self.number()),
            (Some(first), true) if first.is_ascii_alphabetic() || first == '_' => self.full_name(),
            (Some('\''), true) => self.string(),
            // A block runs only as a branch or as a loop's body.
            (Some('{'), true) => self.block().map(|_| Node::ZERO),
            _ if self.eat("(") => {
                let inner = self.expression()?;
                self.close(")")?;
                Ok(inner)
            }
            (_, true) => {
                self.pitfall(Kind::MissingOperand, self.at..self.at, Some("0".to_owned()));
                Ok(Node::ZERO)
            }
            (_, false) => Ok(self.slip(Slip::MissingOperand)),
        }
    }

    fn number(&mut self) -> Node {
        let start = self.at;
        self.take_while(|digit| digit.is_ascii_digit());
        self.at += usize::from(self.rest().starts_with('.'));
        self.take_while(|digit| digit.is_ascii_digit());
        Node::number(self.text[start..self.at].parse().unwrap_or_default())
    }

    fn lenient_number(&mut self) -> Node {
        let start = self.at;
        self.take_while(starts_number);
        if self.rest().starts_with(['e', 'E']) {
            self.at += if self.rest()[1..].starts_with(['+', '-']) { 2 } else { 1 };
            self.take_while(|digit| digit.is_ascii_digit());
        }
        let spelling = &self.text[start..self.at];
        match spelling.parse() {
            Ok(value) => Node::number(value),
            Err(_) => self.slip(Slip::MalformedNumber(spelling.to_owned())),
        }
    }

    fn string(&mut self) -> Result<Node, ParseError> {
        let Some((text, _)) = self.rest()[1..].split_once('\'') else {
            return Err(self.error("this string is never closed".into()));
        };
        self.at += text.len() + 2;
        Ok(Node::Constant(Value::Text((!text.is_empty()).then(|| hash(text)))))
    }

    fn arguments(&mut self) -> Result<Vec<Node>, ParseError> {
        let mut arguments = Vec::new();
        let mut more = self.peek() != Some(')');
        while more {
            arguments.push(self.expression()?);
            more = self.eat(",");
        }
        self.close(")")?;
        Ok(arguments)
    }

    fn close(&mut self, bracket: &str) -> Result<(), ParseError> {
        match self.eat(bracket) {
            false if self.is_full() => return Err(self.error(format!("a `{bracket}` is missing"))),
            false => self.notes.slips.push(Slip::MissingBracket),
            true => {}
        }
        Ok(())
    }

    fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(format!("the expression is nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Also returns the bytes that were parsed, without the blank space around them.
    fn spanned<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<(T, Range<usize>), ParseError> {
        self.peek();
        let start = self.at;
        let parsed = parse(self)?;
        Ok((parsed, start..start + self.text[start..self.at].trim_end().len()))
    }

    fn slip(&mut self, slip: Slip) -> Node {
        self.notes.slips.push(slip);
        Node::ZERO
    }

    fn pitfall(&mut self, kind: Kind, span: Range<usize>, replacement: Option<String>) {
        let edits = replacement.map(|new| (span.clone(), new)).into_iter().collect();
        self.notes.pitfalls.push(Pitfall { kind, span, edits });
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
        let is_full = self.is_full();
        self.take_while(
            |next| if is_full { " \t\r\n".contains(next) } else { next.is_whitespace() },
        );
        self.rest().chars().next()
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.peek().is_some() && self.rest().starts_with(symbol);
        self.at += if found { symbol.len() } else { 0 };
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
