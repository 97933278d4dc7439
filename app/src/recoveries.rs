//! The folder of recovery files. Each belongs to one run of the editor, which holds a lock beside
//! it; the system frees the lock however the run ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use haymaker_core::pack::{Recovery, StorageError};

/// This run's recovery file.
pub(crate) struct Slot {
    file: PathBuf,
    lock: Option<File>,
}

/// A recovery file whose editor is gone.
#[derive(Clone)]
pub(crate) struct Orphan {
    pub(crate) file: PathBuf,
    pub(crate) time: SystemTime,
    /// The pack's name and its place, or why the file cannot be read.
    pub(crate) pack: Result<(String, Option<PathBuf>), String>,
}

impl Slot {
    pub(crate) fn new(folder: &Path) -> Self {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Self {
            file: folder.join(format!("{}-{}.zip", now.as_micros(), std::process::id())),
            lock: None,
        }
    }

    pub(crate) fn keep(&mut self, work: &Recovery) -> Result<(), StorageError> {
        if self.lock.is_none() {
            let path = lock_of(&self.file);
            self.lock =
                Some(take_lock(&path).map_err(|cause| StorageError::Write { path, cause })?);
        }
        work.write(&self.file)
    }

    pub(crate) fn clear(&mut self) {
        if let Some(lock) = self.lock.take() {
            discard(&self.file);
            drop(lock);
        }
    }
}

fn lock_of(file: &Path) -> PathBuf {
    file.with_extension("lock")
}

fn take_lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::create(path)?;
    // Where there are no locks, a second window offers this one's work, which loses nothing.
    let _ = file.lock();
    Ok(file)
}

/// One that cannot be removed is only offered again.
pub(crate) fn discard(file: &Path) {
    [file, &lock_of(file)].into_iter().for_each(|path| drop(fs::remove_file(path)));
}

/// The latest first.
pub(crate) fn orphans(folder: &Path) -> Vec<Orphan> {
    let is_held = |file: &Path| {
        let lock = File::open(lock_of(file));
        lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
    };
    let read = |file: PathBuf| {
        let pack = Recovery::read(&file).map(|it| (it.name, it.home)).map_err(|it| it.to_string());
        Some(Orphan { time: file.metadata().ok()?.modified().ok()?, pack, file })
    };
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files =
        files.filter(|file| file.extension().is_some_and(|it| it == "zip") && !is_held(file));
    let mut found: Vec<_> = files.filter_map(read).collect();
    found.sort_by_key(|orphan| std::cmp::Reverse(orphan.time));
    found
}
