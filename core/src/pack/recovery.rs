//! Unsaved work as one file, from which it comes back after a crash. `docs/formats.md` describes it.

use std::io::{self, Cursor, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::listing::Listing;
use super::{Blob, Disk, FileWrite, Pack, PackPath, StorageError, Stored, write_file};

const VERSION: u32 = 1;
const MANIFEST: &str = "recovery.json";

/// What saving would have written.
#[derive(Clone, Debug)]
pub struct Recovery {
    pub name: String,
    /// The path that opens the pack, if it has ever been saved.
    pub home: Option<PathBuf>,
    /// The clip that was open.
    pub clip: Option<String>,
    /// Each file as it was last seen on disk, and as it was in the editor.
    pub writes: Vec<FileWrite>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    name: String,
    home: Option<PathBuf>,
    clip: Option<String>,
    files: Vec<String>,
}

impl Recovery {
    /// The unsaved work in a pack.
    pub fn of(pack: &Pack, disk: &Disk, clip: Option<String>) -> Stored<Self> {
        let home = disk.home().path().filter(|path| path.to_str().is_some()).map(Path::to_owned);
        Ok(Self { name: pack.name().to_owned(), home, clip, writes: disk.pending(pack)? })
    }

    /// Replaces the file in one step.
    pub fn write(&self, path: &Path) -> Stored {
        write_file(path, &self.to_zip().map_err(|error| StorageError::writing(path, error))?)
    }

    fn to_zip(&self) -> io::Result<Vec<u8>> {
        // It is written after every edit, so speed counts for more than size.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let (name, home, clip) = (self.name.clone(), self.home.clone(), self.clip.clone());
        let files = self.writes.iter().map(|write| write.path.to_string()).collect();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(MANIFEST, options)?;
        let manifest = Manifest { version: VERSION, name, home, clip, files };
        serde_json::to_writer_pretty(&mut zip, &manifest)?;
        for write in &self.writes {
            for (side, bytes) in [("old", &write.old), ("new", &write.new)] {
                let Some(bytes) = bytes else { continue };
                zip.start_file(format!("{side}/{}", write.path), options)?;
                zip.write_all(bytes)?;
            }
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Reads a file that [`Self::write`] has made.
    pub fn read(path: &Path) -> Stored<Self> {
        let listing = Listing::of_archive(path)?;
        let entry = |name: &str| {
            PackPath::new(name)
                .and_then(|name| listing.files.get(&name))
                .map(Blob::read)
                .transpose()
        };
        let read = || {
            let text =
                entry(MANIFEST)?.ok_or_else(|| io::Error::other("it is no recovery file"))?;
            let Manifest { version, name, home, clip, files } = serde_json::from_slice(&text)?;
            if version > VERSION {
                return Err(io::Error::other("a later Haymaker wrote it"));
            }
            let write = |path: PackPath| {
                let (old, new) = (entry(&format!("old/{path}"))?, entry(&format!("new/{path}"))?);
                io::Result::Ok(FileWrite { path, old, new })
            };
            let writes = files.iter().filter_map(|file| PackPath::new(file)).map(write);
            Ok(Self { name, home, clip, writes: writes.collect::<io::Result<_>>()? })
        };
        read().map_err(|error| StorageError::reading(path, error))
    }

    /// Opens the pack as it was before the work, so that what has changed on disk since then shows
    /// as [outside changes](Disk::outside_changes). If the pack is gone, it has only these files.
    pub fn open_pack(&self) -> (Pack, Disk) {
        let opened = self.home.as_deref().and_then(|home| Pack::open(home).ok());
        let is_at_home = opened.is_some();
        let (mut pack, mut disk) =
            opened.unwrap_or_else(|| (Pack::from_files(&self.name, []), Disk::default()));
        for FileWrite { path, old, .. } in self.writes.iter().filter(|_| is_at_home) {
            pack.swap_file(path, old.clone().map(|bytes| pack.read_file(path, bytes)));
            match old {
                Some(bytes) => disk.known.insert(path.clone(), Blob::of(Arc::clone(bytes))),
                None => disk.known.remove(path),
            };
        }
        (pack, disk)
    }
}
