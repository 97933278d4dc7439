//! The file that panics are written to, as a window has no terminal.

use std::backtrace::Backtrace;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io, panic};

/// A longer log is begun anew.
const MOST_BYTES: u64 = 1 << 20;

/// From now on, a panic in any thread is added to the file as well.
pub(crate) fn start(file: PathBuf) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        let (version, backtrace) = (env!("CARGO_PKG_VERSION"), Backtrace::force_capture());
        // There is nowhere left to report a failure to.
        let text = format!("Haymaker {version} on {} {panic}\n{backtrace}\n", env::consts::OS);
        let _ = append(&file, &text);
    }));
}

fn append(file: &Path, entry: &str) -> io::Result<()> {
    file.parent().map(fs::create_dir_all).transpose()?;
    if fs::metadata(file).is_ok_and(|facts| facts.len() > MOST_BYTES) {
        fs::remove_file(file)?;
    }
    fs::File::options().create(true).append(true).open(file)?.write_all(entry.as_bytes())
}

/// What the user is told of a panic.
pub(crate) fn pointer_to(log: &std::path::Path) -> String {
    format!("This is a fault in Haymaker. What happened is written in {}", log.display())
}
