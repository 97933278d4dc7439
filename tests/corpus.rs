//! Other people's real packs, which may not be copied into this project.

use std::io::Write as _;
use std::path::PathBuf;

/// A path under `HAYMAKER_CORPUS`. Without that variable, says that the test is skipped.
pub(crate) fn path(relative: &str) -> Option<PathBuf> {
    let Some(root) = std::env::var_os("HAYMAKER_CORPUS").filter(|root| !root.is_empty()) else {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        // Written directly, as the test runner hides what `eprintln!` prints.
        writeln!(std::io::stderr(), "skipped: {test} needs HAYMAKER_CORPUS").unwrap();
        return None;
    };
    let path = PathBuf::from(root).join(relative);
    assert!(path.exists(), "HAYMAKER_CORPUS has no {}", path.display());
    Some(path)
}
