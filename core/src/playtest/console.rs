//! What a run has to say.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

/// After this many different warnings, there is nothing to learn from more.
const MOST_WARNINGS: usize = 1000;
const LONGEST_WARNING: usize = 600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub tone: Tone,
    pub text: String,
    /// The script that it comes from, and the line of that if it is known.
    pub place: Option<(String, Option<usize>)>,
}

/// What kind of line it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Print,
    /// Something was passed over.
    Warning,
    /// A script has stopped, or a file cannot be used.
    Error,
}

/// Its copies share their lines.
#[derive(Clone, Default)]
pub(super) struct Console {
    lines: Rc<RefCell<Vec<Line>>>,
    warned: Rc<RefCell<HashSet<String>>>,
}

impl Line {
    /// One that comes from no script.
    pub fn new(tone: Tone, text: String) -> Self {
        Self { tone, text, place: None }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some((script, Some(line))) => write!(formatter, "{script}:{line}: {}", self.text),
            Some((script, None)) => write!(formatter, "{script}: {}", self.text),
            None => self.text.fmt(formatter),
        }
    }
}

impl Console {
    pub(super) fn push(&self, line: Line) {
        self.lines.borrow_mut().push(line);
    }

    /// Each warning is given once.
    pub(super) fn warn(&self, text: &str) {
        let mut warned = self.warned.borrow_mut();
        let text = String::from_iter(text.chars().take(LONGEST_WARNING));
        if warned.len() < MOST_WARNINGS && warned.insert(text.clone()) {
            self.push(Line::new(Tone::Warning, text));
        }
    }

    pub(super) fn take(&self) -> Vec<Line> {
        self.lines.take()
    }
}
