//! A value with its JSON path, and the checks that many fields share. The Emote mod names a fault
//! by its path, and so do these messages.

use std::cell::RefCell;
use std::fmt::Display;

use glam::Vec3;

use super::snbt;
use crate::json::{Kind, Node};
use crate::molang::{Dialect, Expression};
use crate::problem::{Code, Findings};

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) node: Node<'a>,
    path: String,
    findings: &'a RefCell<Findings>,
}

impl<'a> Field<'a> {
    pub(super) fn root(node: Node<'a>, findings: &'a RefCell<Findings>) -> Self {
        Self { node, path: "$".to_owned(), findings }
    }

    pub(super) fn report(&self, code: Code, message: impl Display) {
        self.findings.borrow_mut().report(code, self.node, format!("{} {message}", self.path));
    }

    pub(super) fn refuse(&self, message: impl Display) {
        self.report(Code::BadEmote, message);
    }

    pub(super) fn ensure(&self, holds: bool, message: &str) -> Option<()> {
        if !holds {
            self.refuse(message);
        }
        holds.then_some(())
    }

    /// Passes a value on, and refuses the field if there is none.
    pub(super) fn expect<T>(&self, value: Option<T>, message: &str) -> Option<T> {
        self.ensure(value.is_some(), message).and(value)
    }

    /// `null` counts as absent.
    pub(super) fn get(&self, name: &str) -> Option<Self> {
        let node = self.node.get(name).filter(|node| node.kind() != Kind::Null)?;
        Some(Self { node, path: format!("{}.{name}", self.path), ..*self })
    }

    pub(super) fn need(&self, name: &str) -> Option<Self> {
        self.ensure(self.node.is_object(), "has to be an object")?;
        self.get(name).or_else(|| self.expect(None, &format!("lacks `{name}`")))
    }

    /// One that came with a later build of the mod.
    pub(super) fn late(&self, name: &str) -> Option<Self> {
        self.get(name).inspect(|field| {
            field.report(Code::EmoteExtension, "is an extension, which only later builds know")
        })
    }

    pub(super) fn forbid(&self, names: &[&str], reason: &str) {
        names
            .iter()
            .filter_map(|name| self.get(name))
            .for_each(|field| field.refuse(format!("is not allowed {reason}")));
    }

    pub(super) fn items(&self) -> Vec<Self> {
        self.ensure(self.node.kind() == Kind::Array, "has to be a list");
        let item = |(index, node)| Self { node, path: format!("{}[{index}]", self.path), ..*self };
        self.node.items().enumerate().map(item).collect()
    }

    pub(super) fn some_items(&self) -> Vec<Self> {
        let items = self.items();
        self.ensure(!items.is_empty() || self.node.kind() != Kind::Array, "cannot be empty");
        items
    }

    pub(super) fn members(&self) -> Vec<(String, Self)> {
        self.ensure(self.node.is_object(), "has to be an object");
        let field = |name: String, node| {
            (name.clone(), Self { node, path: format!("{}.{name}", self.path), ..*self })
        };
        self.node
            .members()
            .into_iter()
            .map(|member| field(member.name().into_owned(), member.value))
            .collect()
    }

    pub(super) fn text(&self) -> Option<String> {
        self.expect(self.node.text().map(Into::into), "has to be text")
    }

    pub(super) fn filled_text(&self) -> Option<String> {
        self.text().and_then(|text| {
            self.expect(Some(text).filter(|it| !it.trim().is_empty()), "cannot be blank")
        })
    }

    pub(super) fn one_of(&self, words: &[&'static str]) -> Option<&'static str> {
        let text = self.text()?;
        words
            .iter()
            .copied()
            .find(|word| *word == text)
            .or_else(|| self.expect(None, &format!("has to be one of {}", words.join(", "))))
    }

    pub(super) fn flag(&self) -> Option<bool> {
        self.expect(self.node.to_value().as_bool(), "has to be true or false")
    }

    pub(super) fn number(&self, least: f32, most: f32) -> Option<f32> {
        let number = self
            .expect(self.node.number().filter(|it| it.is_finite()), "has to be a finite number")?;
        let bounds = || {
            if most == f32::MAX {
                format!("at least {least}")
            } else {
                format!("from {least} to {most}")
            }
        };
        Some(number)
            .filter(|it| (least..=most).contains(it))
            .or_else(|| self.expect(None, &format!("has to be {}", bounds())))
    }

    pub(super) fn whole(&self, least: f32, most: f32) -> Option<u32> {
        let number = self.number(least, most)?;
        self.ensure(number.fract() == 0.0, "has to be a whole number").map(|()| number as u32)
    }

    pub(super) fn three(&self) -> Option<[Self; 3]> {
        let items = Some(self.node.kind())
            .filter(|kind| *kind == Kind::Array)
            .and_then(|_| self.items().try_into().ok());
        self.expect(items, "has to be a list of three values")
    }

    pub(super) fn vector(&self) -> Option<Vec3> {
        let [x, y, z] = self.three()?.map(|item| item.number(f32::MIN, f32::MAX));
        Some(Vec3::new(x?, y?, z?))
    }

    pub(super) fn ticks(&self) -> Option<u32> {
        let ticks = self.node.text().and_then(|text| ticks(&text));
        self.expect(ticks, "has to be a time in quotes, such as \"10t\" or \"0.5s\"")
    }

    pub(super) fn some_ticks(&self) -> Option<u32> {
        self.ticks()
            .filter(|&ticks| self.ensure(ticks > 0, "has to be at least one tick").is_some())
    }

    pub(super) fn id(&self) -> Option<String> {
        let is_made_of = |part: &str, more: &str| {
            !part.is_empty()
                && part
                    .chars()
                    .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || more.contains(it))
        };
        let text = self.text()?;
        let is_sound = text
            .split_once(':')
            .is_some_and(|(space, path)| is_made_of(space, "_.-") && is_made_of(path, "_.-/"));
        self.ensure(is_sound, "has to be namespace:path, in a-z 0-9 _ . -").map(|()| text)
    }

    /// The members of an SNBT compound, each with the text of its value.
    pub(super) fn compound(&self) -> Option<Vec<(String, String)>> {
        snbt::compound(&self.text()?)
            .inspect_err(|column| {
                self.refuse(format!("is not an SNBT compound, from its letter {column} on"))
            })
            .ok()
    }

    pub(super) fn molang(&self, dialect: Dialect) -> Option<Expression> {
        let text = self.text()?;
        let letter = |offset: usize| text[..offset].chars().count() + 1;
        let expression = Expression::parse_as(&text, dialect);
        let expression = expression
            .inspect_err(|error| {
                let message = format!("at letter {}: {error}", letter(error.span().start));
                self.report(Code::BadEmoteMolang, message)
            })
            .ok()?;
        for pitfall in expression.pitfalls() {
            let code =
                if pitfall.is_extension() { Code::EmoteExtension } else { Code::MolangPitfall };
            self.report(code, format!("at letter {}: {pitfall}", letter(pitfall.span().start)));
        }
        Some(expression)
    }
}

/// The product is taken in `f32`, and halves go up.
pub(super) fn ticks(text: &str) -> Option<u32> {
    let (number, unit) = text
        .split_at(text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len()));
    let (_, factor) = [("", 1.0), ("t", 1.0), ("s", 20.0), ("d", 24_000.0)]
        .into_iter()
        .find(|(known, _)| *known == unit)?;
    Some((number.parse::<f32>().ok()? * factor + 0.5).floor() as u32)
}
