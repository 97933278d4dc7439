//! What all commands that change a pack share: where the change goes.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use haymaker_core::clip::{Clip, ClipId};
use haymaker_core::export::write_copy;
use haymaker_core::pack::{Disk, Home, Overwrite, Pack, PackPath, Writer};
use serde_json::Value;

use super::sample::find_clip;
use super::{Format, output, print, tell};
use crate::diff;
use crate::folders::Folders;
use crate::words::count;

#[derive(clap::Args)]
pub(super) struct Place {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
    /// Write a copy of the same kind here, and leave the input alone; an archive needs this
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print the change as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
}

/// Where an opened pack goes back to, and the turn to write there. A dry run takes no turn.
pub(super) struct Storage {
    disk: Disk,
    writer: Option<Writer>,
}

/// The clips that a command works on.
#[derive(clap::Args)]
pub(super) struct Scope {
    /// Only this clip
    #[arg(long, value_name = "NAME")]
    pub(super) clip: Option<String>,
}

impl Storage {
    /// A folder inside a pack opens all of it, and stands for the clips in that folder.
    pub(super) fn covers(&self, file: &PackPath) -> bool {
        self.disk.was_asked_for(file)
    }
}

impl Scope {
    /// The clips that were asked for. Those that the game would drop are named, and left alone.
    pub(super) fn clips(
        &self,
        pack: &Pack,
        storage: &Storage,
    ) -> anyhow::Result<(Vec<(ClipId, Clip)>, bool)> {
        let has_errors = pack.problems().iter().any(|found| found.problem.is_error());
        ensure!(
            pack.entries().next().is_some() || has_errors,
            "there are no clips in {}",
            pack.name()
        );
        let named = self.clip.as_ref().map(|name| find_clip(pack, name)).transpose()?;
        let clips = pack
            .entries()
            .filter(|(path, _)| storage.covers(path))
            .filter_map(|(_, entry)| Some((entry.id(), entry.clip()?)));
        let clips = clips.filter(|(_, clip)| named.is_none_or(|it| it.name() == clip.name()));
        let mut errors = pack.problems();
        errors.retain(|found| found.problem.is_error() && named.is_none());
        for error in &errors {
            tell(format_args!("left as it is: {error}"));
        }
        Ok((clips.map(|(id, clip)| (id, clip.clone())).collect(), errors.is_empty()))
    }
}

impl Place {
    pub(super) fn new(path: PathBuf, out: Option<PathBuf>, dry_run: bool) -> Self {
        Self { path, out, dry_run }
    }
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn is_dry_run(&self) -> bool {
        self.dry_run
    }

    /// Refuses before any work is done if the result would have nowhere to go.
    pub(super) fn open(&self) -> anyhow::Result<(Pack, Storage)> {
        let (mut pack, mut disk) = Pack::open(&self.path)?;
        match &self.out {
            Some(out) => check_out(out, disk.home().path().unwrap_or(&self.path), disk.home())?,
            None if matches!(disk.home(), Home::Archive(_)) && !self.dry_run => {
                bail!("{} is an archive, which is never changed; give --out", self.path.display())
            }
            None => {}
        }
        let place = self.out.as_deref().or(disk.home().path()).filter(|_| !self.dry_run);
        let writer = place.map(|place| Folders::of_user().writer(place));
        // Only the opened pack tells where its turn is taken, and another writer may have been first.
        if writer.is_some() && disk.outside_changes()?.is_some() {
            (pack, disk) = Pack::open(&self.path)?;
        }
        Ok((pack, Storage { disk, writer }))
    }

    /// Writes the pack or prints its diff, and then prints the report in one of its two forms.
    pub(super) fn finish(
        &self,
        (pack, Storage { mut disk, writer }): (&Pack, Storage),
        format: Format,
        (mut json, lines): (Value, Vec<String>),
    ) -> anyhow::Result<()> {
        let mut text = lines.join("\n");
        match (&writer, &self.out) {
            (None, _) => {
                lines.iter().for_each(tell);
                text = diff::unified(&disk.pending(pack)?);
                json["diff"] = text.as_str().into();
            }
            (Some(writer), Some(out)) => {
                write_copy(pack, disk.home(), out, writer)?;
                tell(format_args!("wrote {}", out.display()));
            }
            (Some(writer), None) => match disk.save(pack, Overwrite::Refuse, writer)? {
                0 => tell("nothing to change"),
                files => tell(format_args!("{} written", count(files, "file"))),
            },
        }
        writer.iter().for_each(output::tell_of_backup);
        match format {
            Format::Json => print(json)?,
            Format::Text if text.is_empty() => {}
            Format::Text => print(text.trim_end_matches('\n'))?,
        }
        Ok(())
    }
}

fn check_out(out: &Path, input: &Path, home: &Home) -> anyhow::Result<()> {
    let (name, input) = (out.display(), input.canonicalize()?);
    ensure!(
        out.canonicalize().ok().as_ref() != Some(&input),
        "{name} is the input; leave out --out to change it in place"
    );
    let folder = std::path::absolute(out)?.ancestors().find_map(|path| path.canonicalize().ok());
    ensure!(!folder.is_some_and(|folder| folder.starts_with(&input)), "{name} is inside the input");
    let is_zip = out
        .extension()
        .is_some_and(|end| ["zip", "jar"].iter().any(|it| end.eq_ignore_ascii_case(it)));
    match (matches!(home, Home::Archive(_)), is_zip) {
        (true, false) => {
            bail!("the copy of an archive is an archive, so {name} has to end in .zip")
        }
        (false, true) => {
            bail!("the copy is of the same kind as the input; `export` makes a zip such as {name}")
        }
        _ => Ok(()),
    }
}
