//! Where a pack is stored, what was last seen there, and saving it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Blob, FileWrite, Pack, PackPath, atomic};

/// Where a pack came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Home {
    /// A pack's root folder.
    Folder(PathBuf),
    /// One clip file.
    File(PathBuf),
    /// A zip or a jar, which saving never changes.
    Archive(PathBuf),
    /// It exists only in memory.
    #[default]
    Nowhere,
}

/// A pack's home, and what each file there held when it was last read or written.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    home: Home,
    known: Contents,
}

/// `None` stands for a file that was never read.
type Contents = BTreeMap<PackPath, Option<Arc<[u8]>>>;

/// What to do about a file that another program has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Write nothing, and report [`StorageError::ChangedElsewhere`].
    Refuse,
    /// Replace it.
    Allow,
}

/// Why a pack could not be read or written. After a failed write, the old files are whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// A file or folder could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Saving would overwrite another program's changes to these files.
    #[error("another program has changed {}", .0.iter().map(PackPath::as_str).collect::<Vec<_>>().join(", "))]
    ChangedElsewhere(Vec<PackPath>),
    /// The pack is an archive, or has never been saved.
    #[error("this pack needs a folder to be saved in")]
    NeedsFolder,
    /// A whole pack is saved only to a folder that is new or empty.
    #[error("{} is not empty; choose a new folder", .0.display())]
    FolderNotEmpty(PathBuf),
}

impl StorageError {
    pub(crate) fn reading(path: impl AsRef<Path>, cause: io::Error) -> Self {
        Self::Read { path: path.as_ref().to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        Self::Write { path: path.to_owned(), cause }
    }
}

impl Home {
    /// The path that opens this pack again.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Folder(path) | Self::File(path) | Self::Archive(path) => Some(path),
            Self::Nowhere => None,
        }
    }
}

impl Disk {
    pub(super) fn holding(home: Home, pack: &Pack) -> Self {
        let clips = pack.clip_files.iter().map(|(path, file)| (path, Some(file.bytes_as_read())));
        let texts = pack
            .rule_files
            .keys()
            .chain(pack.other_files.keys())
            .map(|path| (path, pack.text(path)));
        Self {
            home,
            known: clips.chain(texts).map(|(path, bytes)| (path.clone(), bytes)).collect(),
        }
    }

    /// Where the pack is.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// The folder that saving writes into; an archive has none.
    pub fn root(&self) -> Option<&Path> {
        match &self.home {
            Home::Folder(root) => Some(root),
            Home::File(path) => path.parent(),
            Home::Archive(_) | Home::Nowhere => None,
        }
    }

    /// Writes the files that have changed, and no others. Those that it replaces are first copied
    /// under `backups`. Returns how many files it wrote or removed.
    pub fn save(
        &mut self,
        pack: &Pack,
        overwrite: Overwrite,
        backups: Option<&Path>,
    ) -> Result<usize, StorageError> {
        let root = self.root().ok_or(StorageError::NeedsFolder)?;
        let (mut writes, known) = self.changes(pack, |path| read_if_present(&path.under(root)))?;
        let is_theirs = |write: &&FileWrite| {
            write.old.is_some()
                && write.old.as_ref() != self.known.get(&write.path).and_then(Option::as_ref)
        };
        let theirs: Vec<_> =
            writes.iter().filter(is_theirs).map(|write| write.path.clone()).collect();
        if overwrite == Overwrite::Refuse && !theirs.is_empty() {
            return Err(StorageError::ChangedElsewhere(theirs));
        }
        // Removals go last, so that a crash half way loses nothing.
        writes.sort_by_key(|write| write.new.is_none());
        atomic::commit(root, &writes, backups)?;
        self.known = known;
        Ok(writes.len())
    }

    /// What saving would write.
    pub fn pending(&self, pack: &Pack) -> Result<Vec<FileWrite>, StorageError> {
        let as_opened = |path: &PackPath| Ok(self.known.get(path).cloned().flatten());
        self.changes(pack, as_opened).map(|(writes, _)| writes)
    }

    /// Writes a whole pack to a new or empty folder, which becomes its home.
    pub fn create(pack: &Pack, folder: &Path) -> Result<Self, StorageError> {
        if std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(StorageError::FolderNotEmpty(folder.to_owned()));
        }
        let folder =
            std::path::absolute(folder).map_err(|error| StorageError::writing(folder, error))?;
        let mut disk = Self { home: Home::Folder(folder), known: BTreeMap::new() };
        disk.save(pack, Overwrite::Refuse, None)?;
        Ok(disk)
    }

    /// The writes that bring the home up to date, and what it will then hold.
    pub(crate) fn changes(
        &self,
        pack: &Pack,
        read_present: impl Fn(&PackPath) -> Result<Option<Arc<[u8]>>, StorageError>,
    ) -> Result<(Vec<FileWrite>, Contents), StorageError> {
        let (mut wanted, mut known) = (Vec::new(), BTreeMap::new());
        for (path, blob) in pack.contents() {
            let in_memory = blob.in_memory();
            // A file that is not in memory cannot have been edited.
            let is_current =
                self.known.get(path).is_some_and(|was| in_memory.is_none() || *was == in_memory);
            if !is_current {
                let bytes =
                    blob.read().map_err(|error| StorageError::reading(path.as_str(), error))?;
                wanted.push((path, Some(bytes)));
            }
            known.insert(path.clone(), in_memory);
        }
        wanted
            .extend(self.known.keys().filter(|path| !pack.has_file(path)).map(|path| (path, None)));

        let mut writes = Vec::new();
        for (path, new) in wanted {
            let old = read_present(path)?;
            if old != new {
                writes.push(FileWrite { path: path.clone(), old, new });
            }
        }
        Ok((writes, known))
    }
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<Arc<[u8]>>, StorageError> {
    match Blob::in_file(path.to_owned()).read() {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(StorageError::reading(path, error)),
    }
}
