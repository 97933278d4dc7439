//! File content that is read only when it is needed, so that opening a pack skips its textures.

use std::fs;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use zip::ZipArchive;

/// The most that one file may hold, packed or unpacked. The largest real clip file has 7 MB.
pub(super) const MAX_FILE_BYTES: u64 = 256 << 20;

pub(super) type Archive = ZipArchive<Cursor<Arc<[u8]>>>;

/// The content of a file that Haymaker carries along without reading it.
#[derive(Clone, Debug)]
pub struct Blob(Source);

#[derive(Clone, Debug)]
enum Source {
    Memory(Arc<[u8]>),
    File(PathBuf),
    Entry(Archive, usize),
}

impl Blob {
    pub(crate) fn of(bytes: Arc<[u8]>) -> Self {
        Self(Source::Memory(bytes))
    }

    pub(super) fn in_file(path: PathBuf) -> Self {
        Self(Source::File(path))
    }

    pub(super) fn in_archive(archive: &Archive, index: usize) -> Self {
        Self(Source::Entry(archive.clone(), index))
    }

    pub(super) fn in_memory(&self) -> Option<Arc<[u8]>> {
        match &self.0 {
            Source::Memory(bytes) => Some(Arc::clone(bytes)),
            Source::File(_) | Source::Entry(..) => None,
        }
    }

    pub(crate) fn is_under(&self, folder: &std::path::Path) -> bool {
        matches!(&self.0, Source::File(path) if path.starts_with(folder))
    }

    /// Its bytes, which may mean reading or unpacking them now.
    pub fn read(&self) -> io::Result<Arc<[u8]>> {
        match &self.0 {
            Source::Memory(bytes) => Ok(Arc::clone(bytes)),
            Source::File(path) => read_capped(fs::File::open(path)?),
            Source::Entry(archive, index) => read_capped(archive.clone().by_index(*index)?),
        }
    }
}

/// Two blobs are equal if they are the same content from the same place; nothing is read to tell.
impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Source::Memory(ours), Source::Memory(theirs)) => Arc::ptr_eq(ours, theirs),
            (Source::File(ours), Source::File(theirs)) => ours == theirs,
            (Source::Entry(ours, index), Source::Entry(theirs, other_index)) => {
                index == other_index && Arc::ptr_eq(&ours.metadata(), &theirs.metadata())
            }
            _ => false,
        }
    }
}

/// A zip entry may lie about its size, so the cap is on what really comes out.
fn read_capped(reader: impl Read) -> io::Result<Arc<[u8]>> {
    let mut bytes = Vec::new();
    if reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        let message = format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes.into())
}
