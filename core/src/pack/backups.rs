//! The copies of what writing has replaced: a folder for each pack, and in it one for each write.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::listing::Listing;
use super::{FileWrite, Pack, PackPath, Stored, fingerprint, resolved, slug};

/// How many of a pack's backups stay, however large they are, and how many at the most.
const KEPT: std::ops::Range<usize> = 10..200;
const MAX_BYTES: u64 = 500 << 20;

#[derive(Clone, Debug)]
pub struct Backups(PathBuf);

/// The files that one write replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    /// When they were replaced.
    pub time: SystemTime,
    pub folder: PathBuf,
    /// Their paths in the pack.
    pub files: Vec<PackPath>,
}

/// A name to keep things about the pack at a path under. Two packs of one name do not share it.
pub fn filing_name(pack: &Path) -> String {
    let pack = resolved(pack);
    let name = slug(&pack.file_name().unwrap_or_default().to_string_lossy());
    let mark = fingerprint(pack.as_os_str().as_encoded_bytes()) as u32;
    format!("{name:.60}-{mark:08x}")
}

impl Backups {
    /// Those of the pack at a path, under Haymaker's own folder.
    pub fn of(data: &Path, pack: &Path) -> Self {
        Self(data.join("backups").join(filing_name(pack)))
    }

    /// A folder for the next write, which makes it if it replaces anything. Old ones make room.
    pub(super) fn next_folder(&self) -> PathBuf {
        let (mut bytes, mut latest) = (0, 0);
        for (age, (millis, folder)) in self.folders().into_iter().enumerate() {
            let files = walkdir::WalkDir::new(&folder).into_iter().flatten();
            bytes += files.filter_map(|file| Some(file.metadata().ok()?.len())).sum::<u64>();
            latest = latest.max(millis);
            if age + 1 >= KEPT.end || (age >= KEPT.start && bytes > MAX_BYTES) {
                // One that cannot be removed only takes room.
                let _ = fs::remove_dir_all(folder);
            }
        }
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        self.0.join((now.as_millis() as u64).max(latest + 1).to_string())
    }

    /// The latest first.
    pub fn list(&self) -> Vec<Backup> {
        let read = |(millis, folder): (u64, PathBuf)| {
            let files = Listing::of_folder(&folder, &folder).ok()?.files.into_keys().collect();
            let time = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(millis))?;
            Some(Backup { time, folder, files })
        };
        self.folders().into_iter().filter_map(read).filter(|it| !it.files.is_empty()).collect()
    }

    fn folders(&self) -> Vec<(u64, PathBuf)> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let dated =
            |entry: fs::DirEntry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path()));
        let mut folders: Vec<_> = entries.filter_map(dated).collect();
        folders.sort_by(|a, b| b.cmp(a));
        folders
    }
}

impl Backup {
    /// What putting its files back would do to a pack.
    pub fn writes(&self, pack: &Pack) -> Stored<Vec<FileWrite>> {
        let mut writes = Vec::new();
        for path in &self.files {
            let new = super::read_if_present(&path.under(&self.folder))?;
            let old = pack.read(path)?;
            writes.extend((old != new).then(|| FileWrite { path: path.clone(), old, new }));
        }
        Ok(writes)
    }
}
