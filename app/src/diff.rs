//! Changes to files as lines to read, for the window and the command line alike.

use std::collections::{HashMap, HashSet};

use haymaker_core::pack::{FileWrite, PackPath};
use similar::TextDiff;

pub(crate) enum FileChange<'a> {
    Moved { from: &'a PackPath, to: &'a PackPath },
    Binary(&'a PackPath),
    Text(&'a FileWrite, TextDiff<'a, 'a, str>),
}

/// A file that goes while one with the same bytes arrives counts as moved.
pub(crate) fn changes(writes: &[FileWrite]) -> Vec<FileChange<'_>> {
    let added = writes.iter().filter(|write| write.old.is_none());
    let mut added: HashMap<_, _> = added.map(|write| (&write.new, &write.path)).collect();
    let removed = writes.iter().filter(|write| write.new.is_none());
    let moves: HashMap<_, _> =
        removed.filter_map(|from| Some((&from.path, added.remove(&from.old)?))).collect();
    let arrivals: HashSet<_> = moves.values().copied().collect();
    let others = writes.iter().filter(|write| !arrivals.contains(&write.path));
    others
        .map(|write| match moves.get(&write.path) {
            Some(to) => FileChange::Moved { from: &write.path, to },
            None => of_file(write),
        })
        .collect()
}

fn of_file(write: &FileWrite) -> FileChange<'_> {
    match [&write.old, &write.new].map(|it| str::from_utf8(it.as_deref().unwrap_or_default())) {
        [Ok(old), Ok(new)] => FileChange::Text(write, TextDiff::from_lines(old, new)),
        _ => FileChange::Binary(&write.path),
    }
}

/// In the form that `git diff` writes.
pub(crate) fn unified(writes: &[FileWrite]) -> String {
    let print = |change| match change {
        FileChange::Moved { from, to } => {
            format!("diff --git a/{from} b/{to}\nrename from {from}\nrename to {to}\n")
        }
        FileChange::Binary(path) => format!("Binary file {path} differs\n"),
        FileChange::Text(write, diff) => {
            let [old, new] = [("a", &write.old), ("b", &write.new)].map(|(side, bytes)| {
                bytes.as_ref().map_or("/dev/null".to_owned(), |_| format!("{side}/{}", write.path))
            });
            diff.unified_diff().header(&old, &new).to_string()
        }
    };
    changes(writes).into_iter().map(print).collect()
}
