//! What a search by one of Lua's patterns would cost. Nothing can stop Lua's own matcher, and some
//! patterns keep it busy for years, so each search is tried here first, with a limit.

/// Lua gives up on a pattern that nests deeper.
const MOST_DEPTH: usize = 200;

/// The search has gone past its limit, or Lua will refuse it.
struct Stop;

/// Where a match ends, if there is one.
type Outcome = Result<Option<usize>, Stop>;

struct Search<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    /// Where each starts, and where it ends once it is closed.
    captures: Vec<(usize, Option<usize>)>,
    depth: usize,
    steps: usize,
    limit: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    First,
    Every,
}

/// The steps that it takes, or a number above `limit`.
pub(super) fn steps(text: &[u8], pattern: &[u8], kind: Kind, limit: usize) -> usize {
    let is_anchored = kind != Kind::Plain && pattern.starts_with(b"^");
    let mut search = Search { text, pattern, captures: Vec::new(), depth: 0, steps: 0, limit };
    let mut start = 0;
    while start <= text.len() {
        search.captures.clear();
        let found = match kind {
            Kind::Plain => search.literal(start, pattern),
            _ => search.nested(start, usize::from(is_anchored)),
        };
        match found {
            Ok(Some(end)) if kind == Kind::Every && !is_anchored => start = end.max(start + 1),
            Ok(None) if !is_anchored => start += 1,
            _ => break,
        }
    }
    search.steps
}

fn is_in_class(byte: u8, class: u8) -> bool {
    let is_in = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => return byte == class,
    };
    is_in != class.is_ascii_uppercase()
}

/// `item` is a letter, a dot, a class or a set.
fn fits(byte: u8, item: &[u8]) -> bool {
    let (mut rest, is_negated) = match item {
        [b'[', b'^', inside @ .., _] => (inside, true),
        [b'[', inside @ .., _] => (inside, false),
        [b'%', class] => return is_in_class(byte, *class),
        _ => return item == b"." || item == [byte],
    };
    loop {
        let (is_in, after) = match rest {
            [] => return is_negated,
            [b'%', class, after @ ..] => (is_in_class(byte, *class), after),
            [low, b'-', high, after @ ..] => ((low..=high).contains(&&byte), after),
            [only, after @ ..] => (*only == byte, after),
        };
        if is_in {
            return !is_negated;
        }
        rest = after;
    }
}

/// The item that a pattern starts with, unless it is malformed.
fn first_item(pattern: &[u8]) -> Result<&[u8], Stop> {
    let mut end = match pattern {
        [b'%', ..] => return pattern.get(..2).ok_or(Stop),
        [b'[', b'^', ..] => 2,
        [b'[', ..] => 1,
        _ => return pattern.get(..1).ok_or(Stop),
    };
    loop {
        end += if pattern.get(end) == Some(&b'%') { 2 } else { 1 };
        if *pattern.get(end).ok_or(Stop)? == b']' {
            return Ok(&pattern[..=end]);
        }
    }
}

impl Search<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps > self.limit { Err(Stop) } else { Ok(()) }
    }

    fn literal(&mut self, at: usize, wanted: &[u8]) -> Outcome {
        let same = self.text[at..].iter().zip(wanted).take_while(|(a, b)| a == b).count();
        self.spend(1 + same)?;
        Ok((same == wanted.len()).then_some(at + same))
    }

    fn nested(&mut self, at: usize, place: usize) -> Outcome {
        self.depth += 1;
        let found = if self.depth > MOST_DEPTH { Err(Stop) } else { self.rest(at, place) };
        self.depth -= 1;
        found
    }

    /// Matches the pattern from `place` against the text from `at`.
    fn rest(&mut self, mut at: usize, mut place: usize) -> Outcome {
        let (text, pattern) = (self.text, self.pattern);
        loop {
            self.spend(1)?;
            let (end, length) = match &pattern[place..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == text.len()).then_some(at)),
                [bracket @ (b'(' | b')'), ..] => {
                    return self.capture(*bracket == b'(', at, place + 1);
                }
                [b'%', b'b', open, close, ..] => (self.balanced(at, [*open, *close])?, 4),
                [b'%', b'f', after @ ..] => {
                    let set = first_item(after)?;
                    let [before, next] = [at.wrapping_sub(1), at]
                        .map(|it| fits(text.get(it).copied().unwrap_or(0), set));
                    ((!before && next).then_some(at), 2 + set.len())
                }
                [b'%', digit @ b'1'..=b'9', ..] => {
                    let &(start, end) = self.captures.get(usize::from(digit - b'1')).ok_or(Stop)?;
                    (self.literal(at, &text[start..end.ok_or(Stop)?])?, 2)
                }
                ahead => {
                    let item = first_item(ahead)?;
                    let fits_at = |at: usize| text.get(at).is_some_and(|&it| fits(it, item));
                    self.spend(item.len())?;
                    match ahead.get(item.len()) {
                        Some(b'*' | b'?' | b'-') if !fits_at(at) => (Some(at), item.len() + 1),
                        Some(&sign @ (b'*' | b'+' | b'?' | b'-')) => {
                            return self.repeated(at, (item, sign), place + item.len() + 1);
                        }
                        _ => (fits_at(at).then_some(at + 1), item.len()),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            (at, place) = (end, place + length);
        }
    }

    fn repeated(&mut self, at: usize, (item, sign): (&[u8], u8), then: usize) -> Outcome {
        let mut fitting = self.text[at..].iter().take_while(|&&it| fits(it, item));
        if sign == b'-' {
            for end in at.. {
                self.spend(item.len())?;
                let found = self.nested(end, then)?;
                if found.is_some() || fitting.next().is_none() {
                    return Ok(found);
                }
            }
        }
        let most = if sign == b'?' { 1 } else { (self.limit - self.steps) / item.len() + 1 };
        let count = fitting.take(most).count();
        self.spend(count * item.len())?;
        (usize::from(sign == b'+')..=count)
            .rev()
            .find_map(|it| self.nested(at + it, then).transpose())
            .transpose()
    }

    fn capture(&mut self, opens: bool, at: usize, then: usize) -> Outcome {
        let nth = if opens {
            self.captures.push((at, None));
            self.captures.len() - 1
        } else {
            let nth = self.captures.iter().rposition(|it| it.1.is_none()).ok_or(Stop)?;
            self.captures[nth].1 = Some(at);
            nth
        };
        let found = self.nested(at, then)?;
        match found {
            None if opens => self.captures.truncate(nth),
            None => self.captures[nth].1 = None,
            Some(_) => {}
        }
        Ok(found)
    }

    fn balanced(&mut self, at: usize, [open, close]: [u8; 2]) -> Outcome {
        let Some(inside) = self.text[at..].strip_prefix(&[open]) else { return Ok(None) };
        let mut depth = 1;
        let end = inside.iter().position(|&byte| {
            depth += if byte == close { -1 } else { i32::from(byte == open) };
            depth == 0
        });
        self.spend(end.unwrap_or(inside.len()))?;
        Ok(end.map(|it| at + it + 2))
    }
}
