//! Making a pack that is ready to load, or merging into one that exists.

mod archive;
mod carry;
mod destination;
mod errors;
mod merge;
mod models;
mod receipt;
mod selection;
mod sounds;
mod verify;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use destination::destination;
pub use receipt::Receipt;
pub use selection::pattern_for;

use crate::Version;
use crate::edit::{Document, EditError};
use crate::pack::{
    Disk, FileWrite, Home, Pack, PackPath, PackProblem, StorageError, Target, Writer,
};
use crate::problem::Code;
use selection::Selection;

/// What to export. The default is the whole pack.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Only the clip of this name, with its copies for each hand and its sounds. An item clip, or the
    /// path of a definition, stands for that model with all its files.
    pub clip: Option<String>,
    /// With a clip: the target and the type of action that is to play it.
    pub rule: Option<(Target, String)>,
    /// Ogg Vorbis files by name, for cued sounds that the source lacks or that they replace.
    pub sounds: Vec<(String, Arc<[u8]>)>,
    /// With a clip: whether the source's own rules for it go along, and the other clips that they name.
    pub takes_rules: bool,
    /// Whether the destination becomes exactly what is exported, rather than being merged into.
    pub replaces: bool,
    /// Patterns for files to take along that nothing is known to read.
    pub include: Vec<String>,
    /// Patterns for files to leave out in any case.
    pub exclude: Vec<String>,
    /// Where the source is stored, which replacing must not remove.
    pub source_path: Option<PathBuf>,
    /// The release of the mod whose rules are followed.
    pub version: Version,
    /// What earlier exports of the same thing have written to the same place.
    pub receipt: Receipt,
}

/// An export that has been worked out, but not yet written.
#[derive(Debug)]
pub struct Export {
    /// The files that it adds, changes or removes.
    pub writes: Vec<FileWrite>,
    /// How many clips it takes from the source.
    pub clip_count: usize,
    /// What will load, but probably not work as meant.
    pub warnings: Vec<String>,
    /// The files of a whole pack that do not go along.
    pub left_out: Vec<PackPath>,
    /// The files that stay in the destination, although a whole pack that is merged into it lacks them.
    pub kept: Vec<PackPath>,
    /// The clips that stay there in the same way.
    pub kept_clips: Vec<String>,
    home: Home,
    pack: Pack,
    earlier: Receipt,
}

/// Why nothing was exported.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("there is no clip called `{0}`")]
    NoSuchClip(String),
    /// The same, as far as can be told with these errors.
    #[error("there is no clip called `{}`, unless it is in a file that does not load:{}", .0, listed(.1))]
    NoReadableClip(String, Vec<PackProblem>),
    #[error("there are no clips, rules or model parts to export")]
    Nothing,
    /// The source has a file of the Emote mod, which is no part of a resource pack.
    #[error("{0} is an Emote file, which needs no export: save it where the Emote mod reads it")]
    EmoteFile(PackPath),
    #[error("the game would drop some of this:{}", listed(.0))]
    Problems(Vec<PackProblem>),
    /// The clip would not play there as it does here, or something else would change.
    #[error("it conflicts with what is there: {0}")]
    Conflict(String),
    #[error("no exported clip cues the sound `{}`, so its file would never play; {}", .0, if .1.is_empty() { "they cue none".to_owned() } else { format!("name it after one of `{}`", .1.join("`, `")) })]
    SoundNotCued(String, Vec<String>),
    #[error("two files are given for the sound `{0}`")]
    SoundGivenTwice(String),
    #[error("`{0}` is no pattern: {1}")]
    BadPattern(String, &'static str),
    /// The destination is a file, or is named like one, but not a zip.
    #[error("{} is neither a folder nor a zip, and Minecraft loads only those", .0.display())]
    NotAPack(PathBuf),
    #[error("{} is inside the pack {}; give that folder to merge into it, or a place outside it", .0.display(), .1.display())]
    InsidePack(PathBuf, PathBuf),
    #[error("{} cannot be replaced, as {}", .0.display(), .1)]
    CannotReplace(PathBuf, &'static str),
    #[error("the zip has an entry that could not be kept: {0}")]
    WouldLose(String),
    /// Something in the destination is in the way.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// Reading or writing failed.
    #[error(transparent)]
    Storage(#[from] StorageError),
}

fn listed(problems: &[PackProblem]) -> String {
    problems.iter().map(|problem| format!("\n  {problem}")).collect()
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
        Home::Folder(_) | Home::Nowhere => Disk::create(pack, out, writer).map(drop),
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
    Ok(merged(source, destination, &request, false)?.0)
}

/// With `stands_alone`, the result is made a pack that the game lists.
fn merged(
    source: &Pack,
    before: &Pack,
    request: &Request,
    stands_alone: bool,
) -> Result<(Pack, merge::Summary), ExportError> {
    let mut document = Document::new(before.clone(), request.version);
    let summary = document.edit("Export", |destination| {
        merge::Merger::new(source, before, destination).run(request, stands_alone)
    })?;
    // A whole pack that lands by itself has been checked as it is.
    if request.clip.is_some() || before.paths().next().is_some() {
        errors::refuse_new(before, document.pack(), request.version)?;
    }
    Ok((document.pack().clone(), summary))
}

impl Export {
    /// Works out what exporting `source` would write at the [`destination`] for `out`.
    pub fn plan(source: &Pack, request: &Request, out: &Path) -> Result<Self, ExportError> {
        if let Some((path, _)) = source.clip_files().find(|(_, file)| file.is_emote()) {
            return Err(ExportError::EmoteFile(path.clone()));
        }
        let out = destination(out, source.name())?;
        let home = destination::home_at(&out);
        let (present, disk) = Pack::open_destination(home.clone())?;
        let mut before = present.clone();
        if request.replaces {
            destination::check_replaceable(&out, &present, request.source_path.as_deref())?;
            before = Pack::from_files(present.name(), []);
        }
        let lost = before.remarks().iter().find(|(_, remark)| remark.code == Code::SkippedFile);
        if let Some((file, _)) = lost.filter(|_| matches!(home, Home::Archive(_))) {
            return Err(ExportError::WouldLose(file.clone()));
        }
        for path in request.receipt.own_files(&before) {
            before.swap_file(&path, None);
        }

        let Selection { pack: source, mut left_out, mut warnings } =
            Selection::of(source, request)?;
        let (pack, mut summary) = merged(&source, &before, request, true)?;
        warnings.append(&mut summary.warnings);
        left_out.retain(|_| request.clip.is_none());
        Ok(Self {
            writes: disk.pending(&pack)?,
            clip_count: summary.clip_count,
            warnings,
            left_out,
            kept: summary.kept,
            kept_clips: summary.kept_clips,
            home,
            pack,
            earlier: request.receipt.clone(),
        })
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

    /// The paths of the files that it adds, of those that it changes, and of those that it removes.
    pub fn changes(&self) -> [Vec<&PackPath>; 3] {
        let mut paths: [Vec<_>; 3] = Default::default();
        for FileWrite { path, old, new } in &self.writes {
            paths[usize::from(old.is_some()) + usize::from(new.is_none())].push(path);
        }
        paths.iter_mut().for_each(|paths| paths.sort());
        paths
    }

    /// Writes it, in the turn in which it was planned.
    pub fn write(&self, writer: &Writer) -> Result<(), StorageError> {
        match &self.home {
            _ if self.writes.is_empty() => Ok(()),
            Home::Folder(root) => writer.commit(root, &self.writes),
            home => {
                write_copy(&self.pack, home, home.path().ok_or(StorageError::NeedsFolder)?, writer)
            }
        }
    }
}
