//! The files of a folder or an archive, in one form.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use walkdir::WalkDir;

use super::archive::{Archive, Reader};
use super::atomic::is_staged;
use super::blob::Blob;
use super::path::{META, META_AS_TEXT};
use super::{PackPath, Role, StorageError, Stored, kinds};
use crate::Progress;
use crate::problem::{Code, Problem};

/// Minecraft's own jar has about 30,000. More than this is a home folder, opened by mistake.
const MAX_FILES: usize = 200_000;
/// For all that an archive unpacks to, and for the files of a folder that are read when it opens.
const MAX_TOTAL_BYTES: u64 = 1 << 30;

/// What version control and operating systems leave about, beside the names that start with `._`.
const SIDE_FILES: [&str; 12] = [
    ".git",
    ".hg",
    ".svn",
    "__MACOSX",
    ".DS_Store",
    ".Spotlight-V100",
    ".Trashes",
    ".fseventsd",
    "Thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$RECYCLE.BIN",
];
/// So many are named when there is a choice of packs.
const MOST_CHOICES: usize = 20;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) files: BTreeMap<PackPath, Blob>,
    pub(super) remarks: Vec<(String, Problem)>,
}

impl Listing {
    /// Lists what is under `start`, with paths from `root`.
    pub(super) fn of_folder(root: &Path, start: &Path) -> Stored<Self> {
        Self::of_folder_until(root, start, &Progress::default())
    }

    pub(super) fn of_folder_until(root: &Path, start: &Path, progress: &Progress) -> Stored<Self> {
        let mut listing = Self::default();
        let is_content = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !(is_side_file(&entry.file_name().to_string_lossy()) || is_staged(entry.path()))
        };
        for entry in WalkDir::new(start).into_iter().filter_entry(is_content) {
            let relative = |path: &Path| {
                path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
            };
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => {
                    listing.add(&relative(entry.path()), Blob::in_file(entry.path().to_owned()));
                }
                Ok(entry) => listing
                    .skip(relative(entry.path()), "it is a symbolic link, which is not followed"),
                Err(error) if error.depth() == 0 => {
                    return Err(StorageError::reading(start, error.into()));
                }
                Err(error) => {
                    let name = relative(error.path().unwrap_or(start));
                    listing.unreadable(name, &error.into());
                }
            }
            check_count(listing.files.len(), start)?;
            check_cancel(progress, start)?;
        }
        Ok(listing)
    }

    pub(super) fn of_archive(path: &Path) -> Stored<Self> {
        let failed = |error| StorageError::reading(path, error);
        let bytes = Blob::in_file(path.to_owned()).read().map_err(failed)?;
        let mut archive = Archive::new(Reader::Memory(Cursor::new(Arc::clone(&bytes))))
            .map_err(|error| failed(kinds::refusal_of_zip(path, &bytes, &error)))?;
        check_count(archive.len(), path)?;
        let sizes =
            (0..archive.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
        check_total(sizes, path, "it unpacks to")?;
        Self::of_entries(&archive, path, |_| true)
    }

    /// Reads only the list of an archive's files, and of those keeps the ones that are wanted.
    pub(super) fn of_archive_in_place(path: &Path, is_wanted: fn(&str) -> bool) -> Stored<Self> {
        // Only the whole file can tell what it is instead.
        let Ok(archive) = Archive::new(Reader::Disk(path.into(), None)) else {
            return Self::of_archive(path);
        };
        check_count(archive.len(), path)?;
        Self::of_entries(&archive, path, is_wanted)
    }

    fn of_entries(archive: &Archive, path: &Path, is_wanted: fn(&str) -> bool) -> Stored<Self> {
        let failed = |error| StorageError::reading(path, error);
        let (mut listing, mut remarked) = (Self::default(), BTreeSet::new());
        for (index, name) in archive.file_names().enumerate() {
            let name = name.map_err(|error| failed(error.into()))?;
            if !is_wanted(&name)
                || name.ends_with(['/', '\\'])
                || name.split(['/', '\\']).any(is_side_file)
            {
                continue;
            }
            let faults = [
                (
                    name.contains('\\'),
                    Code::BackslashPaths,
                    "has `\\` in its paths, where Minecraft looks for `/`",
                ),
                (
                    name.starts_with("./"),
                    Code::DotPaths,
                    "has `./` in front of its paths, so Minecraft finds none of them",
                ),
            ];
            for (_, code, fault) in
                faults.into_iter().filter(|(holds, code, _)| *holds && remarked.insert(*code))
            {
                let message = format!("the zip {fault}; exporting writes a zip that loads");
                listing.remarks.push((name.replace('\\', "/"), Problem::of_file(code, message)));
            }
            listing.add(&name, Blob::in_archive(archive, index));
        }
        Ok(listing)
    }

    fn add(&mut self, name: &str, blob: Blob) {
        match PackPath::new(name) {
            Some(path) => drop(self.files.insert(path, blob)),
            None => self.skip(name.to_owned(), "its path leads out of the pack"),
        }
    }

    fn skip(&mut self, name: String, why: &str) {
        self.remarks.push((name, Problem::of_file(Code::SkippedFile, format!("skipped: {why}"))));
    }

    pub(super) fn unreadable(&mut self, name: String, error: &io::Error) {
        let message = format!("it cannot be read: {error}");
        self.remarks.push((name, Problem::of_file(Code::Unreadable, message)));
    }

    /// Refuses a folder whose clips and rules would not fit into memory.
    pub(super) fn check_text(&self, path: &Path) -> Stored {
        let texts = self.files.iter().filter(|(path, _)| path.role() != Role::Other);
        let label = "its clips and rules are";
        check_total(texts.filter_map(|(_, blob)| blob.size_on_disk()), path, label)
    }

    /// If the one pack here is inside more folders, goes into those and returns their path. If there
    /// are several packs, the error names them.
    pub(super) fn unwrap(&mut self, place: &Path) -> Stored<Option<String>> {
        let paths = || self.files.keys().map(PackPath::as_str);
        if paths().any(|path| path.starts_with("assets/") || root_of(path) == Some("")) {
            return Ok(None);
        }
        let mut choices = Vec::from_iter(paths().filter_map(root_of).collect::<BTreeSet<_>>());
        // An overlay has `assets` of its own.
        choices.dedup_by(|inner, outer| inner.starts_with(*outer));
        if let [only] = choices[..] {
            let prefix = only.to_owned();
            let inside = |(path, blob): (PackPath, Blob)| {
                Some((PackPath::new(path.as_str().strip_prefix(&prefix)?)?, blob))
            };
            self.files = std::mem::take(&mut self.files).into_iter().filter_map(inside).collect();
            return Ok(Some(prefix.trim_end_matches('/').to_owned()));
        }
        if !choices.is_empty() || !self.files.keys().any(PackPath::is_json) {
            choices.extend(paths().filter(|path| kinds::has_extension(Path::new(path), &["zip"])));
        }
        if choices.is_empty() {
            return Ok(None);
        }
        let mut names: String = choices
            .iter()
            .take(MOST_CHOICES)
            .map(|it| format!("\n  {}", it.trim_end_matches('/')))
            .collect();
        names.extend(
            choices
                .len()
                .checked_sub(MOST_CHOICES + 1)
                .map(|more| format!("\n  and {} more", more + 1)),
        );
        let first = if place.is_file() { "unpack it and " } else { "" };
        let cause = format!("it is not a pack itself; {first}choose from what it holds:{names}");
        Err(StorageError::reading(place, io::Error::other(cause)))
    }
}

fn is_side_file(name: &str) -> bool {
    name.starts_with("._") || SIDE_FILES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The folder, with its slash, that a file marks as a pack's root.
fn root_of(path: &str) -> Option<&str> {
    let starts = [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1));
    let marks_root = |rest: &str| {
        [META, META_AS_TEXT].contains(&rest)
            || rest.strip_prefix("assets/").is_some_and(|it| it.contains('/'))
    };
    starts
        .map(|start| path.split_at(start))
        .find(|(_, rest)| marks_root(rest))
        .map(|(root, _)| root)
}

pub(super) fn check_cancel(progress: &Progress, path: &Path) -> Stored {
    if progress.is_cancelled() {
        return Err(StorageError::reading(path, io::Error::other("it was cancelled")));
    }
    Ok(())
}

fn check_count(count: usize, path: &Path) -> Stored {
    if count <= MAX_FILES {
        return Ok(());
    }
    let error = io::Error::other(format!("it holds more than {MAX_FILES} files"));
    Err(StorageError::reading(path, error))
}

fn check_total(sizes: impl Iterator<Item = u64>, path: &Path, subject: &str) -> Stored {
    if sizes.fold(0, u64::saturating_add) <= MAX_TOTAL_BYTES {
        return Ok(());
    }
    let message = format!("{subject} more than the limit of {} GB", MAX_TOTAL_BYTES >> 30);
    Err(StorageError::reading(path, io::Error::other(message)))
}
