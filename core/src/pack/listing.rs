//! The files of a folder or an archive, in one form.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};
use std::path::Path;

use walkdir::WalkDir;

use super::atomic::is_staged;
use super::blob::{Archive, Blob};
use super::{PackPath, Role, StorageError};
use crate::Cancel;
use crate::problem::{Code, Problem};

/// Minecraft's own jar has about 30,000. More than this is a home folder, opened by mistake.
const MAX_FILES: usize = 200_000;
/// For all that an archive unpacks to, and for the files of a folder that are read when it opens.
const MAX_TOTAL_BYTES: u64 = 1 << 30;

/// What version control and file managers leave about.
const CLUTTER: [&str; 4] = [".git", "__MACOSX", ".DS_Store", "Thumbs.db"];

#[derive(Default)]
pub(super) struct Listing {
    pub(super) files: BTreeMap<PackPath, Blob>,
    pub(super) remarks: Vec<(String, Problem)>,
}

impl Listing {
    /// Lists what is under `start`, with paths from `root`.
    pub(super) fn of_folder(root: &Path, start: &Path) -> Result<Self, StorageError> {
        Self::of_folder_until(root, start, &Cancel::default())
    }

    pub(super) fn of_folder_until(
        root: &Path,
        start: &Path,
        cancel: &Cancel,
    ) -> Result<Self, StorageError> {
        let mut listing = Self::default();
        let is_content = |entry: &walkdir::DirEntry| {
            !CLUTTER.iter().any(|name| entry.file_name() == *name) && !is_staged(entry.path())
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
                Ok(entry) => listing.skip(relative(entry.path()), "links are not followed"),
                Err(error) if error.depth() == 0 => {
                    return Err(StorageError::reading(start, error.into()));
                }
                Err(error) => {
                    let name = relative(error.path().unwrap_or(start));
                    listing.unreadable(name, &error.into());
                }
            }
            check_count(listing.files.len(), start)?;
            check_cancel(cancel, start)?;
        }
        Ok(listing)
    }

    pub(super) fn of_archive(path: &Path) -> Result<Self, StorageError> {
        let failed = |error| StorageError::reading(path, error);
        let bytes = Blob::in_file(path.to_owned()).read().map_err(failed)?;
        let mut archive = Archive::new(Cursor::new(bytes)).map_err(|error| failed(error.into()))?;
        check_count(archive.len(), path)?;
        let sizes =
            (0..archive.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
        check_total(sizes, path, "it unpacks to")?;
        let mut listing = Self::default();
        for (index, name) in archive.file_names().enumerate() {
            let name = name.map_err(|error| failed(error.into()))?;
            if name.contains('\\')
                && listing.remarks.iter().all(|(_, it)| it.code != Code::BackslashPaths)
            {
                let message = "the zip has `\\` in its paths, where Minecraft looks for `/`; exporting writes a zip that loads";
                listing.remarks.insert(
                    0,
                    (name.replace('\\', "/"), Problem::of_file(Code::BackslashPaths, message)),
                );
            }
            if !name.ends_with(['/', '\\']) {
                listing.add(&name, Blob::in_archive(&archive, index));
            }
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
    pub(super) fn check_text(&self, path: &Path) -> Result<(), StorageError> {
        let texts = self.files.iter().filter(|(path, _)| path.role() != Role::Other);
        check_total(
            texts.filter_map(|(_, blob)| blob.size_on_disk()),
            path,
            "its clips and rules are",
        )
    }

    /// If the one pack here is inside one more folder, goes into that and returns its name.
    pub(super) fn unwrap(&mut self) -> Option<String> {
        let marks_root =
            |path: &str| path == PackPath::meta().as_str() || path.starts_with("assets/");
        let paths = self.files.keys().map(PackPath::as_str);
        if paths.clone().any(marks_root) {
            return None;
        }
        let nested = paths.filter_map(|path| path.split_once('/'));
        let wrappers: BTreeSet<_> = nested
            .filter(|(folder, rest)| marks_root(rest) && !CLUTTER.contains(folder))
            .map(|(folder, _)| folder.to_owned())
            .collect();
        let wrapper = wrappers.first().filter(|_| wrappers.len() == 1)?.clone();
        let prefix = format!("{wrapper}/");
        let inside = |(path, blob): (PackPath, Blob)| {
            Some((PackPath::new(path.as_str().strip_prefix(&prefix)?)?, blob))
        };
        self.files = std::mem::take(&mut self.files).into_iter().filter_map(inside).collect();
        Some(wrapper)
    }
}

pub(super) fn check_cancel(cancel: &Cancel, path: &Path) -> Result<(), StorageError> {
    if cancel.is_cancelled() {
        return Err(StorageError::reading(path, io::Error::other("it was cancelled")));
    }
    Ok(())
}

fn check_count(count: usize, path: &Path) -> Result<(), StorageError> {
    if count <= MAX_FILES {
        return Ok(());
    }
    Err(StorageError::reading(
        path,
        io::Error::other(format!("it holds more than {MAX_FILES} files")),
    ))
}

fn check_total(
    sizes: impl Iterator<Item = u64>,
    path: &Path,
    subject: &str,
) -> Result<(), StorageError> {
    if sizes.fold(0, u64::saturating_add) <= MAX_TOTAL_BYTES {
        return Ok(());
    }
    let message = format!("{subject} more than the limit of {} GB", MAX_TOTAL_BYTES >> 30);
    Err(StorageError::reading(path, io::Error::other(message)))
}
