//! An export stops at every error that the check finds in what it exports.

use std::collections::HashSet;

use super::ExportError;
use crate::Version;
use crate::check::{Finding, check};
use crate::pack::{Pack, PackPath, PackProblem};
use crate::stack::Stack;

pub(super) fn of(pack: &Pack, version: Version) -> Vec<PackProblem> {
    let errors = check(&Stack::new([pack.clone()], version), 0)
        .into_iter()
        .filter(|it| it.problem.is_error());
    let located = |Finding { file, clip, problem, .. }| {
        let clip = clip.and_then(|name: String| {
            Some((pack.find_from(&PackPath::new(&file)?, &name)?.1.id(), name))
        });
        PackProblem { file, clip, problem }
    };
    errors.map(located).collect()
}

pub(super) fn refuse(problems: impl IntoIterator<Item = PackProblem>) -> Result<(), ExportError> {
    let problems = Vec::from_iter(problems);
    if problems.is_empty() { Ok(()) } else { Err(ExportError::Problems(problems)) }
}

/// What the destination had wrong before is its own affair.
pub(super) fn refuse_new(before: &Pack, after: &Pack, version: Version) -> Result<(), ExportError> {
    let found = of(after, version);
    let known = if found.is_empty() { Vec::new() } else { of(before, version) };
    let mark = |it: &PackProblem| (it.file.clone(), it.problem.code, it.problem.message.clone());
    let known: HashSet<_> = known.iter().map(mark).collect();
    refuse(found.into_iter().filter(|it| !known.contains(&mark(it))))
}
