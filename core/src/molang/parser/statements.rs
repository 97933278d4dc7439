//! What only the full dialect has: statements, assignments, conditions and loops.

use super::Parser;
use crate::molang::pitfall::{Kind, Pitfall};
use crate::molang::tree::Node;
use crate::molang::{Dialect, ParseError};

impl Parser<'_> {
    pub(super) fn statements(&mut self) -> Result<Node, ParseError> {
        let (mut statements, outer, mut last) = (Vec::new(), self.statement_start, None);
        loop {
            while self.eat(";") {}
            if matches!(self.peek(), None | Some('}')) {
                break;
            }
            self.statement_start = self.at;
            let (statement, span) = self.spanned(Self::expression)?;
            last = (!matches!(statement, Node::Return(_))).then_some(span);
            statements.push(statement);
            if self.peek() != Some(';') {
                break;
            }
        }
        self.statement_start = outer;
        self.notes.results.extend(last.filter(|_| self.depth == 0));
        Ok(match <[Node; 1]>::try_from(statements) {
            Ok([only]) => only,
            Err(statements) => Node::Statements(statements),
        })
    }

    pub(super) fn block(&mut self) -> Result<Node, ParseError> {
        self.eat("{");
        let statements = self.nested(Self::statements)?;
        self.close("}").map(|()| statements)
    }

    /// Whether what has just been parsed, from `start` on, is a statement by itself.
    fn is_statement(&mut self, start: usize) -> bool {
        start == self.statement_start && matches!(self.peek(), None | Some(';' | '}'))
    }

    /// A chain of them groups to the left, as in the mod.
    pub(super) fn assignment(&mut self) -> Result<Node, ParseError> {
        let (mut node, target) = self.spanned(Self::choice)?;
        let (name, mut previous) = (&self.text[target.clone()], None);
        let mut chain = Vec::new();
        while self.eat("=") {
            let lower = name.to_ascii_lowercase();
            let refuse =
                |message: &str| Err(ParseError { message: message.into(), span: target.clone() });
            match node {
                Node::Query(_) | Node::Call(..) if lower.starts_with('q') => {
                    return refuse("a query cannot be assigned");
                }
                Node::Variable(_) if self.dialect == Dialect::Value => {
                    return refuse("a key can only read `v.`; assign it in a program, or use `t.`");
                }
                _ => {}
            }
            let (value, span) = self.spanned(Self::choice)?;
            let written = &self.text[span.clone()];
            if let Some(stem) = name.strip_suffix(['+', '-', '*', '/']) {
                self.notes.pitfalls.retain(|it| {
                    it.kind != Kind::MissingOperand
                        || !(target.start..span.start).contains(&it.span.start)
                });
                let plain =
                    format!("{0} = {0} {1} ({written})", stem.trim_end(), &name[stem.len()..]);
                self.pitfall(Kind::CompoundAssignment, target.start..span.end, Some(plain));
            } else if let Some(middle) = previous.replace(written) {
                let parted = self.is_statement(target.start) && chain.is_empty();
                let parted = parted.then(|| format!("{middle} = {written}; {name} = {middle}"));
                self.pitfall(Kind::ChainedAssignment, target.start..span.end, parted);
                chain.push(value);
                continue;
            } else if matches!(value, Node::Choice(_)) && !is_bracketed(written) {
                self.pitfall(Kind::AssignedChoice, span, Some(format!("({written})")));
            }
            if matches!(node, Node::Assign(_)) {
                chain.push(value);
            } else {
                node = Node::Assign(Box::new([node, value]));
            }
        }
        Ok(if chain.is_empty() {
            node
        } else {
            Node::Statements([node].into_iter().chain(chain).collect())
        })
    }

    fn choice(&mut self) -> Result<Node, ParseError> {
        let (condition, head) = self.spanned(|parser| parser.chain(0))?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let (yes, first) = self.spanned(Self::branch)?;
        if !self.eat(":") {
            return Ok(Node::Choice(Box::new([condition, yes, Node::ZERO])));
        }
        let (no, second) = self.spanned(Self::branch)?;
        let [test, yes_text, no_text] =
            [&head, &first, &second].map(|span| &self.text[span.clone()]);
        if [yes_text, no_text].iter().any(|text| text.starts_with('{')) {
            let name = format!("t.chosen_{}", head.start);
            let parted = format!("{name} = ({test}); {name} ? {yes_text}; !{name} ? {no_text}");
            let parted = self.is_statement(head.start).then_some(parted);
            self.pitfall(Kind::TwoBlocks, head.start..second.end, parted);
        } else if matches!(no, Node::Choice(_)) && !is_bracketed(no_text) {
            self.pitfall(Kind::ChainedChoice, second, Some(format!("({no_text})")));
        }
        Ok(Node::Choice(Box::new([condition, yes, no])))
    }

    fn branch(&mut self) -> Result<Node, ParseError> {
        if self.peek() == Some('{') { self.block() } else { self.nested(Self::assignment) }
    }

    pub(super) fn returned(&mut self, start: usize) -> Result<Node, ParseError> {
        let (value, span) = self.spanned(Self::expression)?;
        if self.loops > 0 {
            self.returns_in_loop.push((start..span.end, span.clone(), self.loops == 1));
        }
        self.notes.results.push(span);
        Ok(Node::Return(Box::new(value)))
    }

    pub(super) fn looped(&mut self, start: usize) -> Result<Node, ParseError> {
        let count = self.expression()?;
        self.loops += 1;
        let body = if self.eat(",") { self.branch()? } else { Node::ZERO };
        self.loops -= 1;
        self.close(")")?;
        let end = self.at;
        let returns =
            if self.loops == 0 { std::mem::take(&mut self.returns_in_loop) } else { Vec::new() };
        if let Some((span, ..)) = returns.first().cloned() {
            let is_simple =
                self.is_statement(start) && returns.iter().all(|(.., is_outermost)| *is_outermost);
            let leave = |(whole, value, _)| {
                (
                    whole,
                    format!(
                        "1 ? {{ t.result = ({}); t.has_result = 1; break; }}",
                        &self.text[value]
                    ),
                )
            };
            let after = (end..end, "; t.has_result ? { return t.result; }".to_owned());
            let edits =
                returns.into_iter().map(leave).chain([after]).filter(|_| is_simple).collect();
            self.notes.pitfalls.push(Pitfall { kind: Kind::ReturnInLoop, span, edits });
        }
        Ok(Node::Loop(Box::new([count, body])))
    }
}

/// Whether one pair of brackets holds all of some text.
fn is_bracketed(text: &str) -> bool {
    let mut depths = text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(byte == b'(') - i32::from(byte == b')');
        Some(*depth)
    });
    text.starts_with('(') && depths.position(|depth| depth == 0) == Some(text.len() - 1)
}
