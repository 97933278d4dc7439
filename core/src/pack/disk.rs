//! Where a pack is stored, what was last seen there, and saving it.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Blob, FileWrite, Pack, PackPath, Stored, Writer};
use crate::clip::ClipFile;

/// The most that is copied into memory, in case an open pack's folder goes.
const MOST_COPIED_BYTES: u64 = 256 << 20;

/// Where a pack came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Home {
    /// A pack's root folder.
    Folder(PathBuf),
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
    pub(super) home: Home,
    pub(super) known: Contents,
    /// Whether only the home's `assets` folder was opened.
    pub(super) is_assets_only: bool,
    /// The folder inside the pack that was asked for, if one was.
    pub(super) entered_at: Option<PathBuf>,
}

pub(super) type Contents = BTreeMap<PackPath, Blob>;

/// What to do about a file that another program has changed, or a home that is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Write nothing, and report [`StorageError::ChangedElsewhere`].
    Refuse,
    Allow,
}

/// Why a pack could not be read or written. After a failed write, the old files are whole.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    #[error("cannot write {}: {}", path.display(), plainly(cause))]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Saving would overwrite another program's changes to these files.
    #[error("another program has changed {}", .0.iter().map(PackPath::as_str).collect::<Vec<_>>().join(", "))]
    ChangedElsewhere(Vec<PackPath>),
    /// The pack's folder or file has been moved, emptied or deleted.
    #[error("{} is no longer there", .0.display())]
    HomeGone(PathBuf),
    /// The pack is an archive, or has never been saved.
    #[error("this pack needs a folder to be saved in")]
    NeedsFolder,
    #[error("{} is not empty; choose a new folder", .0.display())]
    FolderNotEmpty(PathBuf),
}

fn plainly(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        io::ErrorKind::PermissionDenied if cause.raw_os_error().is_some() => {
            "its folder is read-only, or another program holds it".to_owned()
        }
        _ => cause.to_string(),
    }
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
        let known = pack.contents_with(ClipFile::bytes_as_read);
        let known = known.map(|(path, blob)| (path.clone(), blob)).collect();
        Self { home, known, is_assets_only: false, entered_at: None }
    }

    /// The folder under `root` that the pack's files are in.
    pub(super) fn start(&self, root: &Path) -> PathBuf {
        if self.is_assets_only { root.join("assets") } else { root.to_owned() }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    /// Whether a file is in or under the folder that the pack was opened by.
    pub fn was_asked_for(&self, path: &PackPath) -> bool {
        self.entered_at.as_ref().is_none_or(|folder| Path::new(path.as_str()).starts_with(folder))
    }

    /// The folder that saving writes into; an archive has none.
    pub fn root(&self) -> Option<&Path> {
        match &self.home {
            Home::Folder(root) => Some(root),
            Home::File(path) => path.parent(),
            Home::Archive(_) | Home::Nowhere => None,
        }
    }

    /// The folder that all its files are in or under, if it is not a file or an archive.
    pub fn folder(&self) -> Option<PathBuf> {
        match &self.home {
            Home::Folder(root) => Some(self.start(root)),
            _ => None,
        }
    }

    /// Whether none of the files that it knows of is there any more.
    pub fn is_gone(&self) -> bool {
        let is_missing = |root: &Path| !self.known.keys().any(|path| path.under(root).exists());
        !self.known.is_empty() && self.root().is_some_and(is_missing)
    }

    /// Writes the files that have changed, and no others. Returns how many files it wrote or removed.
    pub fn save(&mut self, pack: &Pack, overwrite: Overwrite, writer: &Writer) -> Stored<usize> {
        if let Some(home) = self.home.path().filter(|_| self.is_gone()) {
            if overwrite == Overwrite::Refuse {
                return Err(StorageError::HomeGone(home.to_owned()));
            }
            self.known.clear();
        }
        let root = self.root().ok_or(StorageError::NeedsFolder)?;
        let (writes, known) = self.changes(pack, |path| read_if_present(&path.under(root)))?;
        let is_theirs = |write: &&FileWrite| {
            let now = Blob::in_file(write.path.under(root));
            let is_as_seen =
                |was: &Blob| was.in_memory() == write.old || *was == now || was.is_copied_to(&now);
            write.old.is_some() && !self.known.get(&write.path).is_some_and(is_as_seen)
        };
        let theirs: Vec<_> =
            writes.par_iter().filter(is_theirs).map(|write| write.path.clone()).collect();
        if overwrite == Overwrite::Refuse && !theirs.is_empty() {
            return Err(StorageError::ChangedElsewhere(theirs));
        }

        writer.commit(root, &writes)?;
        self.known = known;
        Ok(writes.len())
    }

    /// What saving would write.
    pub fn pending(&self, pack: &Pack) -> Stored<Vec<FileWrite>> {
        // One that has vanished since can only count as new.
        let as_opened = |path: &PackPath| Ok(self.known.get(path).and_then(|was| was.read().ok()));
        self.changes(pack, as_opened).map(|(writes, _)| writes)
    }

    /// Writes a whole pack to a new or empty folder, which becomes its home.
    pub fn create(pack: &Pack, folder: &Path, writer: &Writer) -> Stored<Self> {
        if std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(StorageError::FolderNotEmpty(folder.to_owned()));
        }
        let folder =
            std::path::absolute(folder).map_err(|error| StorageError::writing(folder, error))?;
        let mut disk = Self { home: Home::Folder(folder), ..Self::default() };
        disk.save(pack, Overwrite::Refuse, writer)?;
        Ok(disk)
    }

    /// The writes that bring the home up to date, and what it will then hold.
    pub(crate) fn changes(
        &self,
        pack: &Pack,
        read_present: impl Fn(&PackPath) -> Stored<Option<Arc<[u8]>>> + Sync,
    ) -> Stored<(Vec<FileWrite>, Contents)> {
        let (mut wanted, mut known) = (Vec::new(), BTreeMap::new());
        for (path, blob) in pack.contents() {
            // A file that is read from its own place is current, whatever it holds.
            let is_in_place = || self.root().is_some_and(|root| blob.is_at(&path.under(root)));
            let is_current =
                self.known.get(path).is_some_and(|was| was.is_same(&blob)) || is_in_place();
            if !is_current {
                let bytes =
                    blob.read().map_err(|error| StorageError::reading(path.as_str(), error))?;
                wanted.push((path, Some(bytes)));
            }
            known.insert(path.clone(), blob);
        }
        let removed = self.known.keys().filter(|path| !pack.has_file(path));
        let vacated: HashSet<_> = removed.clone().map(PackPath::caseless).collect();
        wanted.extend(removed.map(|path| (path, None)));
        let compare = |(path, new): (&PackPath, _)| {
            // On a disk that ignores case, what is read there is the file that is about to go.
            let is_respelt = !self.known.contains_key(path) && vacated.contains(&path.caseless());
            let old = if is_respelt { None } else { read_present(path)? };
            Ok((old != new).then(|| FileWrite { path: path.clone(), old, new }))
        };
        let writes: Vec<_> = wanted.into_par_iter().map(compare).collect();
        Ok((writes.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?, known))
    }
}

impl Pack {
    /// Copies the files that are read only when needed into memory, the smallest first, so that the
    /// pack can be written whole after its folder has gone.
    pub fn keep_copies(&self) {
        let sized = self.other_files.values().filter_map(|blob| Some((blob.size_on_disk()?, blob)));
        let mut blobs: Vec<_> = sized.collect();
        blobs.sort_by_key(|(size, _)| *size);
        let mut total = 0;
        for (size, blob) in blobs {
            total += size;
            if total <= MOST_COPIED_BYTES {
                blob.keep_copy();
            }
        }
    }

    /// Takes out the files that are gone and of which there is no copy, and returns their paths.
    pub fn drop_lost_files(&mut self) -> Vec<PackPath> {
        let lost = self.other_files.iter().filter(|(_, blob)| blob.is_lost());
        let lost: Vec<_> = lost.map(|(path, _)| path.clone()).collect();
        lost.iter().for_each(|path| drop(self.swap_file(path, None)));
        lost
    }
    /// What has to be written to an earlier state of this pack to make it this one.
    pub fn changes_since(&self, earlier: &Self) -> Stored<Vec<FileWrite>> {
        let known = earlier.contents().map(|(path, blob)| (path.clone(), blob)).collect();
        Disk { known, ..Disk::default() }.pending(self)
    }
}

pub(crate) fn read_if_present(path: &Path) -> Stored<Option<Arc<[u8]>>> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_only_changes_its_case_is_written_on_a_disk_that_ignores_case() {
        let text: Arc<[u8]> = Arc::from(&b"the only copy"[..]);
        let [old, new] = ["MySword.txt", "mysword.txt"].map(|name| PackPath::new(name).unwrap());
        let [before, after] =
            [&old, &new].map(|path| Pack::from_files("a", [(path.clone(), Arc::clone(&text))]));
        let disk = Disk::holding(Home::Nowhere, &before);
        let (writes, _) = disk.changes(&after, |_| Ok(Some(Arc::clone(&text)))).unwrap();
        let added = FileWrite { path: new, old: None, new: Some(Arc::clone(&text)) };
        assert_eq!(writes, [added, FileWrite { path: old, old: Some(text), new: None }]);
    }
}
