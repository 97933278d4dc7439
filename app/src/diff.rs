//! Changes to files as lines to read, for the window and the command line alike.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use haymaker_core::pack::FileWrite;
use similar::TextDiff;

/// After this, a huge change is shown as a coarser one.
const PATIENCE: Duration = Duration::from_secs(2);

/// In the form that `git diff` writes.
pub(crate) fn unified(writes: &[FileWrite]) -> String {
    let added = writes.iter().filter(|write| write.old.is_none());
    let mut added: HashMap<_, _> = added.map(|write| (&write.new, &write.path)).collect();
    let removed = writes.iter().filter(|write| write.new.is_none());
    let moves: HashMap<_, _> =
        removed.filter_map(|from| Some((&from.path, added.remove(&from.old)?))).collect();
    let arrivals: HashSet<_> = moves.values().copied().collect();
    let one = |write: &FileWrite| match (&write.path, moves.get(&write.path)) {
        (from, Some(to)) => {
            format!("diff --git a/{from} b/{to}\nrename from {from}\nrename to {to}\n")
        }
        (path, None) if arrivals.contains(path) => String::new(),
        (_, None) => of_file(write),
    };
    writes.iter().map(one).collect()
}

fn of_file(write: &FileWrite) -> String {
    let sides = [("a", &write.old), ("b", &write.new)];
    let [Ok(old), Ok(new)] =
        sides.map(|(_, bytes)| str::from_utf8(bytes.as_deref().unwrap_or_default()))
    else {
        return format!("Binary file {} differs\n", write.path);
    };
    let [old_name, new_name] = sides.map(|(side, bytes)| {
        bytes.as_ref().map_or("/dev/null".to_owned(), |_| format!("{side}/{}", write.path))
    });
    TextDiff::configure()
        .timeout(PATIENCE)
        .diff_lines(old, new)
        .unified_diff()
        .header(&old_name, &new_name)
        .to_string()
}
