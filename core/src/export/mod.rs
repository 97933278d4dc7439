//! Making a pack that is ready to load, or merging into one that exists.

mod archive;
mod merge;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::edit::{Document, EditError};
use crate::pack::{self, FileWrite, Home, Pack, PackPath, PackProblem, StorageError, Target};
use crate::problem::Code;

/// What to export. The default is the whole pack.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Only the clip of this name, with its copies for each hand and its sounds.
    pub clip: Option<String>,
    /// With a clip: the target and the type of action that is to play it.
    pub rule: Option<(Target, String)>,
    /// Ogg Vorbis files by name, for cued sounds that the source lacks or that they replace.
    pub sounds: Vec<(String, Arc<[u8]>)>,
}

/// An export that has been worked out, but not yet written.
#[derive(Debug)]
pub struct Export {
    home: Home,
    pack: Pack,
    writes: Vec<FileWrite>,
    clip_count: usize,
    warnings: Vec<String>,
}

/// Why nothing was exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The source has no clip of this name.
    #[error("there is no clip called `{0}`")]
    NoSuchClip(String),
    /// The source has neither clips nor rules.
    #[error("there are no clips or rules to export")]
    Nothing,
    /// The game would drop some of what is being exported.
    #[error("the game would drop some of this:{}", .0.iter().map(|problem| format!("\n  {problem}")).collect::<String>())]
    Problems(Vec<PackProblem>),
    /// The destination is a file, but not a zip.
    #[error("{} is neither a folder nor a zip", .0.display())]
    NotAPack(PathBuf),
    /// Rewriting the destination's archive would lose an entry.
    #[error("the zip has an entry that could not be kept: {0}")]
    WouldLose(String),
    /// Something in the destination is in the way.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// Reading or writing failed.
    #[error(transparent)]
    Storage(#[from] StorageError),
}

/// Writes a pack to `out` as the same kind of thing as its `home`: a file, a zip, or a new folder.
pub fn write_copy(pack: &Pack, home: &Home, out: &Path) -> Result<(), StorageError> {
    match home {
        Home::Archive(_) => pack::write_file(
            out,
            &archive::build(pack).map_err(|error| StorageError::writing(out, error))?,
        ),
        Home::File(_) => {
            pack.clip_files().try_for_each(|(_, file)| pack::write_file(out, &file.to_bytes()))
        }
        Home::Folder(_) | Home::Nowhere => pack::Disk::create(pack, out).map(drop),
    }
}

impl Export {
    /// Works out what exporting `source` to a folder, or to a path ending in `.zip`, would write.
    pub fn plan(source: &Pack, request: &Request, out: &Path) -> Result<Self, ExportError> {
        let out = dunce::canonicalize(out)
            .or_else(|_| std::path::absolute(out))
            .map_err(|error| StorageError::reading(out, error))?;
        let home = match out.extension() {
            _ if out.is_dir() => Home::Folder(out.clone()),
            Some(extension) if extension.eq_ignore_ascii_case("zip") => Home::Archive(out.clone()),
            Some(extension)
                if ["jar", "json"].iter().any(|it| extension.eq_ignore_ascii_case(it)) =>
            {
                return Err(ExportError::NotAPack(out));
            }
            _ if out.exists() => return Err(ExportError::NotAPack(out)),
            _ => Home::Folder(out.clone()),
        };
        let (before, disk) = Pack::open_destination(home.clone())?;
        let is_archive = matches!(home, Home::Archive(_));
        let is_lost = |found: &PackProblem| found.problem.code == Code::SkippedFile;
        if let Some(lost) = before.problems().into_iter().find(is_lost).filter(|_| is_archive) {
            return Err(ExportError::WouldLose(lost.file));
        }

        let mut document = Document::new(before.clone());
        let summary = document.edit("Export", |destination| {
            merge::Merger::new(source, &before, destination).run(request, &out)
        })?;
        let pack = document.pack().clone();
        let (writes, _) = disk.changes(&pack, |path| {
            if is_archive {
                archive::read_entry(&before, path)
            } else {
                pack::read_if_present(&path.under(&out))
            }
        })?;
        Ok(Self { home, pack, writes, clip_count: summary.clip_count, warnings: summary.warnings })
    }

    /// The files that it adds or changes.
    pub fn writes(&self) -> &[FileWrite] {
        &self.writes
    }

    /// How many clips it takes from the source.
    pub fn clip_count(&self) -> usize {
        self.clip_count
    }

    /// What will load, but probably not work as meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes it. The files that it replaces are first copied under `backups`.
    pub fn write(&self, backups: Option<&Path>) -> Result<(), StorageError> {
        match &self.home {
            _ if self.writes.is_empty() => Ok(()),
            Home::Folder(root) => pack::commit(root, &self.writes, backups),
            Home::Archive(path) => {
                let name = path.file_name().and_then(|name| PackPath::new(name.to_str()?));
                if let (Some(folder), Some(name), Some(old)) =
                    (backups, name, pack::read_if_present(path)?)
                {
                    pack::write_file(&name.under(folder), &old)?;
                }
                let bytes = archive::build(&self.pack)
                    .map_err(|error| StorageError::writing(path, error))?;
                pack::write_file(path, &bytes)
            }
            Home::File(_) | Home::Nowhere => Err(StorageError::NeedsFolder),
        }
    }
}
