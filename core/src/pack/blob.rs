//! File content that is read only when it is needed, so that opening a pack skips its textures.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use super::archive::Archive;

use crate::input::{MOST_FILE_BYTES, check_size, read_at_most, read_file};

/// The content of a file that Haymaker carries along without reading it.
#[derive(Clone, Debug)]
pub struct Blob(Source);

#[derive(Clone, Debug)]
enum Source {
    Memory(Arc<[u8]>),
    /// The last is a copy that outlives the file, if one was taken.
    File(PathBuf, Option<Stamp>, Arc<OnceLock<Arc<[u8]>>>),
    Entry(Archive, usize),
}

/// A file's size and time, which tell that it has changed without reading it.
type Stamp = (u64, SystemTime);

impl Blob {
    pub(crate) fn of(bytes: Arc<[u8]>) -> Self {
        Self(Source::Memory(bytes))
    }

    pub(crate) fn in_file(path: PathBuf) -> Self {
        let stamp = fs::metadata(&path).ok().and_then(|it| Some((it.len(), it.modified().ok()?)));
        Self(Source::File(path, stamp, Arc::default()))
    }

    pub(super) fn in_archive(archive: &Archive, index: usize) -> Self {
        Self(Source::Entry(archive.clone(), index))
    }

    pub(crate) fn in_memory(&self) -> Option<Arc<[u8]>> {
        match &self.0 {
            Source::Memory(bytes) => Some(Arc::clone(bytes)),
            Source::File(..) | Source::Entry(..) => None,
        }
    }

    /// The size of a file in a folder, as it was listed.
    pub(super) fn size_on_disk(&self) -> Option<u64> {
        if let Source::File(_, stamp, _) = self.0 { stamp.map(|(size, _)| size) } else { None }
    }

    /// Whether it is read from this very file, and that is still there.
    pub(super) fn is_at(&self, file: &Path) -> bool {
        matches!(&self.0, Source::File(path, ..) if path == file && file.exists())
    }

    /// Takes a copy of its file, for this blob and all its clones.
    pub(super) fn keep_copy(&self) {
        if let Source::File(.., copy) = &self.0
            && let Ok(bytes) = self.read()
        {
            copy.get_or_init(|| bytes);
        }
    }

    /// Whether its file is gone, with no copy.
    pub(super) fn is_lost(&self) -> bool {
        matches!(&self.0, Source::File(path, _, copy) if copy.get().is_none() && !path.exists())
    }

    /// Whether it has the same bytes as another, as far as that shows without reading anything.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self == other || self.in_memory().is_some_and(|ours| other.in_memory() == Some(ours))
    }

    /// Whether it lies somewhere else, and a file has the same bytes. That is so after a pack has
    /// been saved to a new folder.
    pub(super) fn is_copied_to(&self, file: &Self) -> bool {
        match (&self.0, &file.0) {
            (Source::Memory(_), _) => false,
            (Source::File(ours, ..), Source::File(theirs, ..)) if ours == theirs => false,
            _ => self.read().is_ok_and(|ours| file.read().is_ok_and(|theirs| ours == theirs)),
        }
    }

    /// Its bytes, which may mean reading or unpacking them now.
    pub fn read(&self) -> io::Result<Arc<[u8]>> {
        match &self.0 {
            Source::Memory(bytes) => Ok(Arc::clone(bytes)),
            Source::File(path, _, copy) => read_file(path, MOST_FILE_BYTES)
                .map(Arc::from)
                .or_else(|error| copy.get().cloned().ok_or(error)),
            Source::Entry(archive, index) => unpack(archive.clone(), *index).map(Arc::from),
        }
    }
}

/// Two blobs are equal if they are the same content from the same place; nothing is read to tell.
impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Source::Memory(ours), Source::Memory(theirs)) => Arc::ptr_eq(ours, theirs),
            (Source::File(ours, stamp, _), Source::File(theirs, other_stamp, _)) => {
                ours == theirs && stamp == other_stamp
            }
            (Source::Entry(ours, index), Source::Entry(theirs, other_index)) => {
                index == other_index && Arc::ptr_eq(&ours.metadata(), &theirs.metadata())
            }
            _ => false,
        }
    }
}

/// An entry may lie about its size, and the limits on an archive go by what it says.
fn unpack(mut archive: Archive, index: usize) -> io::Result<Vec<u8>> {
    let entry = archive.by_index(index)?;
    let size = entry.size();
    check_size(size, MOST_FILE_BYTES)?;
    read_at_most(entry, size, size)?
        .ok_or_else(|| io::Error::other("it is larger than the zip says"))
}
