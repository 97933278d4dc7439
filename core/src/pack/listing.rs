//! The files of a folder or an archive, in one form.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};
use std::path::Path;

use walkdir::WalkDir;

use super::atomic::is_staged;
use super::blob::{Archive, Blob};
use super::{PackPath, StorageError};
use crate::problem::{Code, Problem};

/// Minecraft's own jar has about 30,000. More than this is a home folder, opened by mistake.
const MAX_FILES: usize = 200_000;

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
        }
        Ok(listing)
    }

    pub(super) fn of_archive(path: &Path) -> Result<Self, StorageError> {
        let failed = |error| StorageError::reading(path, error);
        let bytes = Blob::in_file(path.to_owned()).read().map_err(failed)?;
        let archive = Archive::new(Cursor::new(bytes)).map_err(|error| failed(error.into()))?;
        check_count(archive.len(), path)?;
        let mut listing = Self::default();
        for (index, name) in archive.file_names().enumerate() {
            let name = name.map_err(|error| failed(error.into()))?;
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

fn check_count(count: usize, path: &Path) -> Result<(), StorageError> {
    if count <= MAX_FILES {
        return Ok(());
    }
    Err(StorageError::reading(
        path,
        io::Error::other(format!("it holds more than {MAX_FILES} files")),
    ))
}
