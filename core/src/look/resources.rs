//! The files of one jar, zip or folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::index::Index;
use crate::input::{MOST_FILE_BYTES, read_file};
use crate::pack::{Blob, Pack, PackPath, Role, StorageError, assets_at, filing_name, write_file};

pub(super) type Listing = BTreeMap<PackPath, Blob>;

/// What a jar, a zip or a folder has of items. No file is read until it is needed.
#[derive(Clone, Debug)]
pub struct Resources {
    /// Where the files of an archive are listed from, when the first of them is needed.
    archive: Option<PathBuf>,
    files: Arc<OnceLock<Result<Listing, String>>>,
    pub(super) index: Arc<Index>,
    /// The folders that lie over its `assets`, the highest first.
    overlays: Vec<String>,
}

/// An archive's index, as it is kept between runs.
#[derive(Serialize, Deserialize)]
struct Cached {
    stamp: Stamp,
    index: Index,
}

/// The version of the index, and the size and time of its archive.
type Stamp = (u32, u64, SystemTime);

impl Resources {
    /// The index of an archive is kept in the folder `cache`, so that it need not be opened again.
    pub fn open(path: &Path, cache: Option<&Path>) -> Result<Self, StorageError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let about = fs::metadata(path).ok().filter(fs::Metadata::is_file);
        let stamp = about.and_then(|it| Some((Index::VERSION, it.len(), it.modified().ok()?)));
        let Some(stamp) = stamp else { return Ok(Self::indexed(&name, assets_at(path)?)) };

        let file = cache.map(|folder| folder.join(filing_name(path) + ".json"));
        let kept = file.as_ref().and_then(|file| read_file(file, MOST_FILE_BYTES).ok());
        let kept = kept.and_then(|text| serde_json::from_slice::<Cached>(&text).ok());
        let index = match kept.filter(|it| it.stamp == stamp) {
            Some(kept) => kept.index,
            None => {
                let index = Arc::unwrap_or_clone(Self::indexed(&name, assets_at(path)?).index);
                let cached = Cached { stamp, index };
                // Without it the next start is only slower.
                if let Some((file, text)) = file.zip(serde_json::to_vec(&cached).ok()) {
                    drop(write_file(&file, &text));
                }
                cached.index
            }
        };
        let (archive, index) = (Some(path.to_owned()), Arc::new(index));
        Ok(Self { archive, files: Arc::default(), index, overlays: Vec::new() }.for_format(None))
    }

    pub fn of(pack: &Pack) -> Self {
        let mut files = pack.assets();
        // A stack reads those from the pack itself, as they are being edited.
        files.retain(|path, _| path.role() != Role::Definition);
        // Its overlays are in their places already.
        files.insert(PackPath::meta(), Blob::of(b"{}"[..].into()));
        Self::indexed(pack.name(), files)
    }

    fn indexed(name: &str, files: Listing) -> Self {
        let index = Arc::new(Index::of_listing(name, &files));
        let files = Arc::new(OnceLock::from(Ok(files)));
        let listed = Self { archive: None, files, index, overlays: Vec::new() }.for_format(None);
        Self { index: Arc::new(Index::with_items(&listed)), ..listed }
    }

    /// With the overlays that a game of some pack format uses, or else the newest that it is made for.
    pub(super) fn for_format(self, format: Option<u32>) -> Self {
        let active = self.index.overlays.iter().rev().filter(|it| {
            let is_in =
                |format| it.formats.is_some_and(|(low, high)| (low..=high).contains(&format));
            format.map_or(it.is_active, is_in)
        });
        Self { overlays: active.map(|it| it.directory.clone()).collect(), ..self }
    }

    pub(super) fn listing(&self) -> Result<&Listing, &String> {
        let list = || self.archive.as_deref().map_or(Ok(Listing::new()), assets_at);
        self.files.get_or_init(|| list().map_err(|error| error.to_string())).as_ref()
    }

    /// The file at a path under `assets`. The error says why its archive no longer opens.
    pub fn file(&self, path: &str) -> Result<Option<&Blob>, String> {
        if !self.index.may_have(path) {
            return Ok(None);
        }
        let files = self.listing()?;
        let overlaid = self.overlays.iter().map(|folder| format!("{folder}/{path}"));
        Ok(overlaid.chain([path.to_owned()]).find_map(|path| files.get(&PackPath::new(&path)?)))
    }

    /// Whether it has the models that all items build on, as Minecraft's own jar does.
    pub fn is_the_game(&self) -> bool {
        self.index.is_the_game
    }

    /// Each of its names, tags and weapon attributes that could not be read, with the cause.
    pub fn faults(&self) -> &[String] {
        &self.index.faults
    }
}
