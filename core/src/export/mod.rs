//! Making a pack that is ready to load, or merging into one that exists.

mod archive;
mod carry;
mod merge;
mod receipt;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use receipt::Receipt;

use crate::Version;
use crate::edit::{Document, EditError};
use crate::pack::{
    self, FileWrite, Home, Pack, PackPath, PackProblem, StorageError, Target, Writer,
};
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
    /// With a clip: whether the source's own rules for it go along, and the other clips that they
    /// name and the destination lacks.
    pub takes_rules: bool,
    /// The release of the mod whose rules are followed.
    pub version: Version,
    /// What earlier exports of the same thing have written to the same place.
    pub receipt: Receipt,
}

/// An export that has been worked out, but not yet written.
#[derive(Debug)]
pub struct Export {
    home: Home,
    pack: Pack,
    writes: Vec<FileWrite>,
    clip_count: usize,
    warnings: Vec<String>,
    earlier: Receipt,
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
    /// The source has a file of the Emote mod, which is no part of a resource pack.
    #[error("{0} is an Emote file, which needs no export: save it where the Emote mod reads it")]
    EmoteFile(PackPath),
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
pub fn write_copy(
    pack: &Pack,
    home: &Home,
    out: &Path,
    writer: &Writer,
) -> Result<(), StorageError> {
    match home {
        Home::Archive(_) => writer.write_file(
            out,
            &archive::build(pack).map_err(|error| StorageError::writing(out, error))?,
        ),
        Home::File(_) => pack
            .contents()
            .filter_map(|(_, blob)| blob.in_memory())
            .try_for_each(|text| writer.write_file(out, &text)),
        Home::Folder(_) | Home::Nowhere => pack::Disk::create(pack, out, writer).map(drop),
    }
}

/// `destination` with a clip of `source`, its copies for each hand, its sounds and its rules.
pub fn with_clip_from(
    source: &Pack,
    name: &str,
    destination: &Pack,
    version: Version,
) -> Result<Pack, ExportError> {
    let request =
        Request { clip: Some(name.to_owned()), takes_rules: true, version, ..Request::default() };
    Ok(merged(source, destination, &request, None)?.0)
}

/// `out` is where the result is written as a pack of its own, if it is.
fn merged(
    source: &Pack,
    before: &Pack,
    request: &Request,
    out: Option<&Path>,
) -> Result<(Pack, merge::Summary), ExportError> {
    let mut document = Document::new(before.clone(), request.version);
    let summary = document.edit("Export", |destination| {
        merge::Merger::new(source, before, destination).run(request, out)
    })?;
    Ok((document.pack().clone(), summary))
}

impl Export {
    /// Works out what exporting `source` to a folder, or to a path ending in `.zip`, would write.
    pub fn plan(source: &Pack, request: &Request, out: &Path) -> Result<Self, ExportError> {
        if let Some((path, _)) = source.clip_files().find(|(_, file)| file.is_emote()) {
            return Err(ExportError::EmoteFile(path.clone()));
        }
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
            _ if out.exists() || pack::kinds::is_named_like_another_archive(&out) => {
                return Err(ExportError::NotAPack(out));
            }
            _ => Home::Folder(out.clone()),
        };
        let (before, disk) = Pack::open_destination(home.clone())?;
        let is_archive = matches!(home, Home::Archive(_));
        let is_lost = |found: &PackProblem| found.problem.code == Code::SkippedFile;
        if let Some(lost) = before.problems().into_iter().find(is_lost).filter(|_| is_archive) {
            return Err(ExportError::WouldLose(lost.file));
        }

        let mut kept = before.clone();
        for path in request.receipt.own_files(&before) {
            kept.swap_file(&path, None);
        }
        let (pack, summary) = merged(source, &kept, request, Some(&out))?;
        let writes = disk.pending(&pack)?;
        let (clip_count, warnings, earlier) =
            (summary.clip_count, summary.warnings, request.receipt.clone());
        Ok(Self { home, pack, writes, clip_count, warnings, earlier })
    }

    /// The files that it would overwrite, though another program has changed them since an earlier export.
    pub fn overtaken(&self) -> Vec<&PackPath> {
        self.writes
            .iter()
            .filter(|write| self.earlier.is_overtaken(write))
            .map(|write| &write.path)
            .collect()
    }

    /// What the next export to the same place should be told.
    pub fn receipt(&self) -> Receipt {
        self.earlier.after(&self.writes)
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

    /// Writes it, in the turn in which it was planned.
    pub fn write(&self, writer: &Writer) -> Result<(), StorageError> {
        match &self.home {
            _ if self.writes.is_empty() => Ok(()),
            Home::Folder(root) => writer.commit(root, &self.writes),
            Home::Archive(path) => {
                let bytes = archive::build(&self.pack)
                    .map_err(|error| StorageError::writing(path, error))?;
                writer.write_file(path, &bytes)
            }
            Home::File(_) | Home::Nowhere => Err(StorageError::NeedsFolder),
        }
    }
}
