//! Bedrock's Molang, written anew so that our own dialects give it the same value.
//!
//! What a key assigns becomes a temporary, text becomes a number, and what only the game could know
//! becomes the value that is assumed for it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash as _, Hasher as _};

use crate::molang::{Player, Query};

const MOST_DEPTH: usize = 64;
/// Placeholders can name each other, and so grow without end.
const MOST_TOKENS: usize = 20_000;
/// What a variable holds until it is set, where `??` asks.
const UNSET: &str = "-987654321";
const KEYWORDS: [&str; 6] = ["return", "loop", "break", "continue", "true", "false"];
const PURE_QUERIES: [&str; 4] = ["any", "all", "approx_eq", "in_range"];
const PAIRS: [&str; 8] = ["??", "==", "!=", "<=", ">=", "&&", "||", "->"];

/// Molang for some names, each spelt as [`canonical`] does.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    pub(super) placeholders: BTreeMap<String, String>,
    /// They go before those of the file.
    pub(super) given: BTreeMap<String, String>,
}

#[derive(Debug, Default)]
pub(super) struct Translation {
    pub(super) text: String,
    /// What the file does not say, each with the value that it was given.
    pub(super) assumed: BTreeMap<String, String>,
    pub(super) faults: BTreeSet<&'static str>,
}

/// A word, a number, a text, an operator, or a pair of brackets with what is in them.
struct Token<'a> {
    gap: &'a str,
    text: &'a str,
    inner: Vec<Token<'a>>,
}

/// In small letters and with no spaces, and `v.` for `variable.`.
pub(super) fn canonical(name: &str) -> String {
    let name = name.to_lowercase().replace(char::is_whitespace, "");
    match name.split_once('.') {
        Some((space @ ("variable" | "query" | "temp" | "context"), rest)) => {
            format!("{}.{rest}", &space[..1])
        }
        _ => name,
    }
}

/// Lines of `name = value`. One that stands for a control in Blockbench has no value.
pub(super) fn placeholders(text: &str) -> BTreeMap<String, String> {
    let lines = text.lines().filter_map(|line| line.split_once('='));
    let is_control = |value: &str| {
        ["slider(", "toggle(", "impulse("].iter().any(|it| canonical(value).starts_with(it))
    };
    lines
        .filter(|(_, value)| !is_control(value))
        .map(|(name, value)| (canonical(name), value.trim().trim_end_matches(';').to_owned()))
        .collect()
}

fn length_of_token(text: &str) -> Option<usize> {
    let run = |from: usize, goes_on: fn(char) -> bool| {
        text[from..].find(|it| !goes_on(it)).map_or(text.len(), |it| from + it)
    };
    let (first, is_word) =
        (text.chars().next()?, |it: char| it.is_alphanumeric() || it == '_' || it == '.');
    Some(match first {
        '\'' => text[1..].find('\'')? + 2,
        '0'..='9' | '.' => {
            let end = run(0, is_word);
            let has_exponent =
                text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['+', '-']);
            if has_exponent { run(end + 1, is_word) } else { end }
        }
        _ if is_word(first) => run(0, is_word),
        _ if PAIRS.iter().any(|it| text.starts_with(it)) => 2,
        _ => first.len_utf8(),
    })
}

/// Up to a closing bracket or the end. There are none if brackets or quotes do not match.
fn tokens<'a>(rest: &mut &'a str, depth: usize) -> Option<Vec<Token<'a>>> {
    let mut list = Vec::new();
    loop {
        let (gap, whole) = rest.split_at(rest.len() - rest.trim_start().len());
        *rest = whole;
        if whole.is_empty() || whole.starts_with([')', '}', ']']) {
            return (whole.is_empty() == (depth == 0) && depth <= MOST_DEPTH).then_some(list);
        }
        *rest = &whole[length_of_token(whole)?..];
        let mut inner = Vec::new();
        if let Some(close) = closing(whole).filter(|_| depth <= MOST_DEPTH) {
            inner = tokens(rest, depth + 1)?;
            *rest = rest.strip_prefix(close)?;
        }
        list.push(Token { gap, text: &whole[..whole.len() - rest.len()], inner });
    }
}

fn closing(text: &str) -> Option<char> {
    [('(', ')'), ('{', '}'), ('[', ']')]
        .into_iter()
        .find(|(open, _)| text.starts_with(*open))
        .map(|(_, close)| close)
}

/// The variables that come before an operator, at any depth.
fn variables_before(operator: &str, list: &[Token<'_>], found: &mut BTreeSet<String>) {
    let names =
        list.windows(2).filter(|pair| pair[1].text == operator).map(|pair| canonical(pair[0].text));
    found.extend(names.filter(|it| it.starts_with("v.") || it.starts_with("t.")));
    list.iter().for_each(|it| variables_before(operator, &it.inner, found));
}

/// The statements that set a variable, for the later axes of the same key to begin with.
pub(super) fn assignments(text: &str) -> String {
    let list = tokens(&mut { text }, 0).unwrap_or_default();
    let sets = |statement: &&[Token<'_>]| matches!(statement, [name, equals, ..] if equals.text == "=" && canonical(name.text).starts_with("v."));
    let spelt = |statement: &[Token<'_>]| {
        String::from_iter(statement.iter().flat_map(|it| [it.gap, it.text]).chain(["; "]))
    };
    list.split(|it| it.text == ";").filter(sets).map(spelt).collect()
}

pub(super) fn translate(text: &str, values: &Values) -> Translation {
    let mut writer = Writer {
        values,
        out: Translation::default(),
        left: MOST_TOKENS,
        depth: 0,
        scope: Scope::default(),
    };
    writer.out.text = writer.whole(text);
    writer.out
}

/// The variables of one expression.
#[derive(Default)]
struct Scope {
    assigned: BTreeSet<String>,
    /// Those of them that `??` asks about.
    optional: BTreeSet<String>,
    /// Those that a statement has set so far, and that the present one sets.
    written: BTreeSet<String>,
    pending: Vec<String>,
}

struct Writer<'a> {
    values: &'a Values,
    out: Translation,
    left: usize,
    depth: usize,
    scope: Scope,
}

fn temporary(name: &str) -> String {
    let own = name.strip_prefix("t.").unwrap_or(name);
    format!("t.{}", own.replace('.', "_"))
}

impl Writer<'_> {
    /// Text that has no tokens stays as it is, for the parser to say what is wrong.
    fn whole(&mut self, text: &str) -> String {
        let Some(list) = tokens(&mut { text }, 0) else { return text.to_owned() };
        let mut scope = Scope::default();
        variables_before("=", &list, &mut scope.assigned);
        variables_before("??", &list, &mut scope.optional);
        scope.optional.retain(|it| scope.assigned.contains(it));
        let mut start = String::new();
        for name in scope.assigned.clone() {
            let value = self.value_of(&name);
            scope.written.extend(value.is_some().then(|| name.clone()));
            let value = value.or(scope.optional.contains(&name).then(|| UNSET.to_owned()));
            start.extend(value.map(|it| format!("{} = {it}; ", temporary(&name))));
        }
        let outer = std::mem::replace(&mut self.scope, scope);
        let text = start + &self.list(&list);
        self.scope = outer;
        text
    }

    fn value_of(&mut self, name: &str) -> Option<String> {
        let values = self.values;
        let given = values
            .given
            .get(name)
            .inspect(|it| drop(self.out.assumed.insert(name.to_owned(), (*it).clone())));
        let text = given.or(values.placeholders.get(name))?;
        if self.depth == MOST_DEPTH / 4 || self.left == 0 {
            self.out.faults.insert("placeholders that name each other without end count as 0");
            return Some("0".to_owned());
        }
        self.depth += 1;
        let value = self.whole(text);
        self.depth -= 1;
        Some(if value.bytes().all(|it| it.is_ascii_digit() || it == b'.') {
            value
        } else {
            format!("({value})")
        })
    }

    fn list(&mut self, mut list: &[Token<'_>]) -> String {
        let (mut text, mut starts_value) = (String::new(), true);
        while let [token, rest @ ..] = list {
            (self.left, list) = (self.left.saturating_sub(1), rest);
            text += token.gap;
            let first = token.text.chars().next().unwrap_or_default();
            text += &match closing(token.text) {
                Some(close) => format!("{first}{}{close}", self.list(&token.inner)),
                None if first == '\'' => number_for(token.text).to_string(),
                None if first.is_ascii_digit() || first == '.' => plain_number(token.text),
                None if first.is_alphabetic() || first == '_' => {
                    self.name(token.text, &mut list, starts_value)
                }
                None => token.text.to_owned(),
            };
            if token.text == ";" {
                self.scope.written.extend(self.scope.pending.drain(..));
            }
            starts_value = [";", ",", "=", "?", ":"].contains(&token.text)
                || token.text.eq_ignore_ascii_case("return");
        }
        text
    }

    /// Takes from `rest` what belongs to the name.
    fn name(&mut self, written: &str, rest: &mut &[Token<'_>], starts_value: bool) -> String {
        let mut name = canonical(written);
        let query = name
            .strip_prefix("q.")
            .and_then(|it| Query::all().iter().find(|query| query.name == it));
        if name == "q.life_time" {
            return "q.anim_time".to_owned();
        } else if KEYWORDS.contains(&name.as_str())
            || name.starts_with("math.")
            || query.is_some_and(|it| it.is_clock() || PURE_QUERIES.contains(&it.name.as_str()))
        {
            return written.to_owned();
        }
        let plain = name.len();
        while let [next, after @ ..] = *rest
            && (next.text.starts_with(['(', '[']) || next.text == "->" || name.ends_with("->"))
        {
            name += &canonical(next.text);
            *rest = after;
        }
        let (is_assigned, own) = (self.scope.assigned.contains(&name), temporary(&name));
        match *rest {
            [next, ..] if next.text == "=" && is_assigned => {
                self.scope.pending.push(name);
                return own;
            }
            [next, after @ ..] if next.text == "??" => {
                if !starts_value {
                    self.out
                        .faults
                        .insert("`??` is taken to ask only about the name just before it");
                }
                let (fallback, later) = after.split_at(length_of_value(after));
                *rest = later;
                return self.or_else(&name, fallback);
            }
            _ => {}
        }
        if is_assigned {
            if !self.scope.written.contains(&name) && name.starts_with("v.") {
                self.out.assumed.insert(name.clone(), "0".to_owned());
            }
            return if self.scope.optional.contains(&name) {
                format!("({own} == {UNSET} ? 0 : {own})")
            } else {
                own
            };
        }
        self.value_of(&name).unwrap_or_else(|| {
            // The Player panel can change these later.
            let known = query.filter(|it| name.len() == plain && !it.is_function());
            let value = known.map_or(0.0, |it| Player::default().get(&it.name));
            self.out.assumed.insert(name, value.to_string());
            known.map_or_else(|| "0".to_owned(), |_| written.to_owned())
        })
    }

    fn or_else(&mut self, name: &str, fallback: &[Token<'_>]) -> String {
        let (own, other) = (temporary(name), format!("({})", self.list(fallback).trim()));
        let is_assigned = self.scope.assigned.contains(name);
        let value = if is_assigned {
            Some(format!("({own} == {UNSET} ? {other} : {own})"))
        } else {
            self.value_of(name)
        };
        if value.is_none() || (is_assigned && !self.scope.written.contains(name)) {
            self.out.assumed.entry(name.to_owned()).or_insert_with(|| "not set".to_owned());
        }
        value.unwrap_or(other)
    }
}

/// How many tokens the value on the right of `??` has.
fn length_of_value(list: &[Token<'_>]) -> usize {
    let mut questions = 0;
    let ends = |token: &Token<'_>| {
        questions += i32::from(token.text == "?") - i32::from(token.text == ":");
        questions < 0 || [";", ","].contains(&token.text)
    };
    list.iter().position(ends).unwrap_or(list.len())
}

/// Two texts compare as these do. What is not known is 0, as the empty text is.
fn number_for(quoted: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    quoted.hash(&mut hasher);
    if quoted == "''" { 0 } else { 1_000_000_000 + hasher.finish() % 1_000_000_000 }
}

/// With no `f` and no exponent, and a digit before its point.
fn plain_number(text: &str) -> String {
    let is_plain =
        !text.starts_with('.') && text.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    let number = text
        .trim_end_matches(['f', 'F'])
        .parse::<f64>()
        .ok()
        .filter(|it| it.is_finite() && !is_plain);
    number.map_or_else(|| text.to_owned(), |it| it.to_string())
}
