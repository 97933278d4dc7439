//! What a name stands for in each dialect.

use std::f64::consts::{E, PI};
use std::ops::Range;

use super::Parser;
use crate::molang::context::MOST_TEMPORARIES;
use crate::molang::functions::Function;
use crate::molang::pitfall::Kind;
use crate::molang::tree::{Node, hash};
use crate::molang::{Dialect, ParseError, Query, Slip};
use crate::spelling;

impl Parser<'_> {
    pub(super) fn punchy_name(&mut self) -> Result<Node, ParseError> {
        let written = self.take_while(|next| next.is_alphanumeric() || matches!(next, '_' | '.'));
        let lower = written.to_lowercase();
        let name = lower.strip_prefix("math.").unwrap_or(&lower);
        let known = match name {
            _ if self.eat("(") => {
                let arguments = self.arguments()?;
                let of_item = || Function::of_item(name).filter(|_| self.dialect == Dialect::Item);
                Function::of_punchy(name).or_else(of_item).map(|it| {
                    if arguments.is_empty() { Node::ZERO } else { Node::Call(it, arguments) }
                })
            }
            "query.anim_time" | "q.anim_time" | "query.animtime" | "q.animtime" => {
                Some(Node::Clock)
            }
            "pi" => Some(Node::number(PI)),
            "e" => Some(Node::number(E)),
            _ => None,
        };
        Ok(known.unwrap_or_else(|| self.slip(Slip::UnknownName(written.to_owned()))))
    }

    pub(super) fn full_name(&mut self) -> Result<Node, ParseError> {
        let start = self.at;
        let written =
            self.take_while(|next| next.is_ascii_alphanumeric() || matches!(next, '_' | '.'));
        let (lower, span) = (written.to_ascii_lowercase(), start..self.at);
        if lower
            .split('.')
            .skip(1)
            .any(|part| !part.starts_with(|first: char| !first.is_ascii_digit()))
        {
            return Err(ParseError { message: "a name has to follow each point".into(), span });
        }
        match lower.as_str() {
            "true" | "false" => return Ok(Node::number(f64::from(u8::from(lower == "true")))),
            "break" => return Ok(Node::Break),
            "continue" => return Ok(Node::Continue),
            "return" => return self.returned(start),
            "loop" if self.eat("(") => return self.looped(start),
            _ => {}
        }
        let arguments = self.eat("(").then(|| self.arguments()).transpose()?;
        let (space, member) = lower.split_once('.').unwrap_or(("", &lower));
        let known = match (space, arguments) {
            ("q" | "query", arguments) => return self.query(member, arguments, span),
            _ if member.contains('.') => None,
            ("v" | "variable", None) => {
                if !self.notes.variables.iter().any(|known| known == member) {
                    self.notes.variables.push(member.to_owned());
                }
                Some(Node::Variable(hash(member)))
            }
            ("t" | "temp", None) => Some(self.temporary(member)?),
            ("math", None) => (member == "pi").then_some(Node::number(PI)),
            ("math", Some(arguments)) => Function::of_full(member).map(|(function, is_late)| {
                if is_late {
                    self.pitfall(Kind::Late(written.to_owned()), span.clone(), None);
                }
                Node::Call(function, arguments)
            }),
            _ => None,
        };
        Ok(known.unwrap_or_else(|| self.unknown(span)))
    }

    fn unknown(&mut self, span: Range<usize>) -> Node {
        self.pitfall(Kind::Unknown(self.text[span.clone()].to_owned()), span, None);
        Node::ZERO
    }

    fn temporary(&mut self, name: &str) -> Result<Node, ParseError> {
        let slot = self.temporaries.iter().position(|known| known == name).unwrap_or_else(|| {
            self.temporaries.push(name.to_owned());
            self.temporaries.len() - 1
        });
        let error = || {
            self.error(format!(
                "one expression can have at most {MOST_TEMPORARIES} names under `t.`"
            ))
        };
        (slot < MOST_TEMPORARIES).then_some(Node::Temporary(slot)).ok_or_else(error)
    }

    fn query(
        &mut self,
        name: &str,
        arguments: Option<Vec<Node>>,
        span: Range<usize>,
    ) -> Result<Node, ParseError> {
        let written = &self.text[span.clone()];
        let refuse = |message| Err(ParseError { message, span: span.clone() });
        let Some((index, query)) = Query::named(name) else {
            if self.dialect == Dialect::Foreign {
                return Ok(self.unknown(span));
            }
            let near =
                spelling::closest(name, Query::all().iter().map(|query| query.name.as_str()));
            let hint = near.map(|near| format!("; did you mean `q.{near}`?")).unwrap_or_default();
            return refuse(format!("there is no query `{written}`{hint}"));
        };
        match (arguments.as_ref().map(Vec::len), query.arguments) {
            (None, _) if query.is_function() => {
                return refuse(format!("`{written}` is a function, and has to be called"));
            }
            (Some(_), None) => {
                return refuse(format!("`{written}` is a value, and cannot be called"));
            }
            (Some(count), Some([least, most])) if !(least..=most).contains(&count) => {
                return refuse(format!("`{written}` cannot take {count} arguments"));
            }
            _ => {}
        }
        if query.is_late || arguments.is_some() {
            self.pitfall(Kind::Late(written.to_owned()), span.clone(), None);
        }
        let pure = Function::of_query(name).zip(arguments);
        Ok(pure.map_or(Node::Query(index), |(function, arguments)| Node::Call(function, arguments)))
    }
}
