//! The one way to write the user's files: in turn with other writers, whole, and with a backup.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{
    Backups, FileWrite, PackPath, StorageError, Stored, atomic, filing_name, read_if_present,
};

/// The turn to write at one place. Other commands and windows wait until it is dropped, so whoever
/// reads the place after taking it works on what the last writer left.
#[derive(Debug)]
pub struct Writer {
    _lock: Option<File>,
    backups: Backups,
    /// Made only if something is replaced.
    backup_folder: OnceCell<PathBuf>,
}

impl Writer {
    /// Waits for the turn at a pack or a file. Locks and backups are kept under `data`.
    pub fn wait_for(place: &Path, data: &Path) -> Self {
        let locks = data.join("locks");
        let lock = fs::create_dir_all(&locks)
            .and_then(|()| File::create(locks.join(filing_name(&enclosing_pack(place)))))
            .and_then(|file| file.lock().map(|()| file));
        // Where no lock can be made, no backup can be either, and so nothing is replaced.
        Self { _lock: lock.ok(), backups: Backups::of(data, place), backup_folder: OnceCell::new() }
    }

    /// Where the files that it has replaced are kept, if it has replaced any.
    pub fn backup_folder(&self) -> Option<&Path> {
        self.backup_folder.get().map(PathBuf::as_path)
    }

    /// Gives one file this content.
    pub fn write_file(&self, path: &Path, bytes: &[u8]) -> Stored {
        let path = resolved(path);
        let name = path.file_name().and_then(|name| PackPath::new(name.to_str()?));
        let Some((folder, name)) = path.parent().zip(name) else {
            return Err(StorageError::writing(
                &path,
                std::io::Error::other("it is no file's name"),
            ));
        };
        let write = FileWrite { path: name, old: read_if_present(&path)?, new: Some(bytes.into()) };
        if write.old == write.new { Ok(()) } else { self.commit(folder, &[write]) }
    }

    /// Makes all the writes under a folder, or none.
    pub(crate) fn commit(&self, root: &Path, writes: &[FileWrite]) -> Stored {
        let replaces = writes.iter().any(|write| write.old.is_some());
        let backups =
            replaces.then(|| self.backup_folder.get_or_init(|| self.backups.next_folder()));
        atomic::commit(root, writes, backups.map(PathBuf::as_path))
    }
}

/// The one spelling of a path, whether or not it exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |start: &Path| {
        let (start, rest) = (dunce::canonicalize(start).ok()?, path.strip_prefix(start).ok()?);
        Some(rest.iter().fold(start, |path, part| path.join(part)))
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.clone())
}

/// A clip file can be opened by itself or with its pack, and both have to take turns.
fn enclosing_pack(place: &Path) -> PathBuf {
    let place = resolved(place);
    let assets = place.ancestors().find(|folder| folder.ends_with("assets"));
    let file = Some(&*place)
        .filter(|it| it.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")));
    assets.or(file).and_then(Path::parent).unwrap_or(&place).to_owned()
}
