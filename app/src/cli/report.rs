//! Problems for the terminal, as rustc shows them, and for scripts.

use std::collections::HashMap;
use std::io::IsTerminal as _;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use haymaker_core::check::{Finding, Fix};
use haymaker_core::problem::Severity;
use serde_json::{Value, json};

use super::printable;
use crate::words;

/// Of a remark that comes again and again, only so many places are listed. JSON has them all.
const MAX_PLACES: usize = 200;

/// A finding, and the path of its pack as it was given.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    pub(super) pack: &'a Path,
    /// Whether there are several packs to tell apart.
    pub(super) names_pack: bool,
    pub(super) finding: &'a Finding,
}

impl Located<'_> {
    fn file(&self) -> String {
        let file = &self.finding.file;
        let is_inside = self.names_pack && !self.pack.ends_with(file);
        one_line(&if is_inside { self.pack.join(file).display().to_string() } else { file.clone() })
    }

    pub(super) fn place(&self) -> String {
        let Finding { problem, clip, .. } = self.finding;
        let clip = clip.as_ref().map(|name| format!(" in the clip `{}`", one_line(name)));
        format!("{}:{}:{}{}", self.file(), problem.line, problem.column, clip.unwrap_or_default())
    }
}

fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " "))
}

pub(super) fn to_json(all: &[Located<'_>]) -> Value {
    let one = |Located { pack, finding, .. }: &Located<'_>| {
        let (problem, code) = (&finding.problem, finding.problem.code);
        json!({
            "severity": code.severity().name(),
            "code": code.name(),
            "file": finding.file,
            "line": problem.line,
            "column": problem.column,
            "clip": finding.clip,
            "message": format!("{}; {}", problem.message, code.outcome()),
            "fixable": finding.safe_fix().is_some(),
            "fixes": finding.fixes.iter().map(Fix::label).collect::<Value>(),
            "pack": pack.display().to_string(),
        })
    };
    all.iter().map(one).collect()
}

/// The same remark in many places is one entry.
pub(super) fn to_text(all: &[Located<'_>]) -> String {
    let (mut entries, mut known) = (Vec::<Vec<_>>::new(), HashMap::new());
    for it in all {
        let problem = &it.finding.problem;
        let index = *known.entry((problem.code, &problem.message)).or_insert(entries.len());
        entries.resize_with(entries.len().max(index + 1), Vec::new);
        entries[index].push(*it);
    }
    let has_colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    let render = |places: &Vec<_>| {
        // The renderer announces the excerpt as a second file with no name.
        let text = renderer.render(&[entry(places)]);
        let is_announcement =
            |line: &&str| line.contains(":::") && !line.contains(['|', '=', '`', '>']);
        text.lines().filter(|line| !is_announcement(line)).collect::<Vec<_>>().join("\n")
    };
    entries.iter().map(render).collect::<Vec<_>>().join("\n\n")
}

fn entry(places: &[Located<'_>]) -> Group<'static> {
    let Finding { problem, clip, fixes, .. } = places[0].finding;
    let level = match problem.code.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::NOTE,
    };
    let title = level.primary_title(one_line(&problem.message)).id(problem.code.name());
    // The snippet would count columns from the start of the excerpt.
    let origin = Origin::path(places[0].file());
    let origin = if problem.span.is_some() {
        origin.line(problem.line).char_column(problem.column)
    } else {
        origin
    };
    let mut group = Group::with_title(title).element(origin);
    if let Some((line, fault)) = places[0].finding.excerpt() {
        let mark = AnnotationKind::Primary
            .span(fault)
            .label(clip.as_ref().map(|it| format!("in the clip `{}`", one_line(it))));
        group = group.element(Snippet::source(line).line_start(problem.line).annotation(mark));
    }
    group = group.element(Level::NOTE.no_name().message(problem.code.outcome()));
    for fix in fixes {
        let kind = if fix.is_safe() { "safe fix" } else { "perhaps" };
        group = group.element(Level::HELP.with_name(kind).message(one_line(fix.label())));
    }
    if places.len() > 1 {
        let mut lines: Vec<_> = places[1..].iter().take(MAX_PLACES).map(Located::place).collect();
        lines.extend(
            places.len().checked_sub(MAX_PLACES + 2).map(|more| format!("and {} more", more + 1)),
        );
        let heading = format!("the same in {}:", words::count(places.len() - 1, "more place"));
        group = group
            .element(Level::NOTE.no_name().message(format!("{heading}\n{}", lines.join("\n"))));
    }
    group
}

pub(super) fn summary(all: &[Located<'_>]) -> String {
    let findings = || all.iter().map(|it| it.finding);
    let safe = findings().filter(|finding| finding.safe_fix().is_some()).count();
    let hint = if safe > 0 { format!("; `haymaker fix` mends {safe}") } else { String::new() };
    words::tally(findings()).unwrap_or_else(|| "no problems".to_owned()) + &hint
}
