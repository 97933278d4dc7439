//! Files that commands write.

use std::io::{IsTerminal as _, Write as _};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::ensure;
use haymaker_core::Progress;
use haymaker_core::pack::{Writer, resolved};

use super::tell;
use crate::folders::Folders;

/// Refuses an output that would take the place of something that the command reads.
pub(super) fn check_not_input<'a>(
    out: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    let target = resolved(out);
    for input in inputs {
        let (name, input) = (out.display(), resolved(input));
        ensure!(target != input, "{name} is an input, which is never replaced; give another name");
        ensure!(
            !(target.starts_with(&input) && target.is_file() && is_content(&target, &input)),
            "{name} is a file of {}, which is never replaced; give another name",
            input.display()
        );
    }
    Ok(())
}

/// A preview that lies beside a pack's own files may be made again.
fn is_content(file: &Path, pack: &Path) -> bool {
    file == pack.join("pack.png")
        || file.strip_prefix(pack).is_ok_and(|inside| inside.iter().any(|part| part == "assets"))
}

/// Writes one file, and keeps what was there.
pub(super) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let writer = Folders::of_user().writer(path);
    writer.write_file(path, bytes)?;
    tell_of_backup(&writer);
    Ok(())
}

pub(super) fn tell_of_backup(writer: &Writer) {
    if let Some(folder) = writer.backup_folder() {
        tell(format_args!("what was replaced is kept in {}", folder.display()));
    }
}

/// Does slow work, and on a terminal shows how far it has come.
pub(super) fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !std::io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        // The sender is dropped when the work ends, which stops the other thread.
        let (_sender, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let show = |text: &str| drop(write!(std::io::stderr(), "\r{text:4}\r"));
            while ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                show(&format!("{:.0}%", 100.0 * progress.share().unwrap_or_default()));
            }
            show("");
        });
        work(progress)
    })
}
