//! Changes to files as lines to read, for the window and the command line alike.

use std::time::Duration;

use haymaker_core::pack::FileWrite;
use similar::TextDiff;

/// After this, a huge change is shown as a coarser one.
const PATIENCE: Duration = Duration::from_secs(2);

/// In the form that `git diff` writes.
pub(crate) fn unified(writes: &[FileWrite]) -> String {
    let is_move = |from: &FileWrite, to: &FileWrite| {
        from.new.is_none() && to.old.is_none() && from.old == to.new
    };
    let one = |write: &FileWrite| {
        if let Some(to) = writes.iter().find(|to| is_move(write, to)) {
            let (from, to) = (&write.path, &to.path);
            return format!("diff --git a/{from} b/{to}\nrename from {from}\nrename to {to}\n");
        }
        if writes.iter().any(|from| is_move(from, write)) { String::new() } else { of_file(write) }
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
