//! Writing files so that a crash or a full disk leaves the old ones whole.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{self, Write as _};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use tempfile::TempPath;

use super::{PackPath, StorageError, Stored, is_reserved_name};

const STAGED: (&str, &str) = (".haymaker-", ".tmp");
/// No write takes this long, so a staged file of this age was left by a crash.
const ABANDONED: Duration = Duration::from_secs(600);

/// One file that a save or an export changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileWrite {
    /// Its path in the pack.
    pub path: PackPath,
    /// What it holds now; `None` if it is new.
    pub old: Option<Arc<[u8]>>,
    /// What it will hold; `None` if it is removed.
    pub new: Option<Arc<[u8]>>,
}

/// Replaces one of Haymaker's own files in a single step, making its folder if need be. The user's
/// files go through a [`Writer`](super::Writer).
pub fn write_file(path: &Path, bytes: &[u8]) -> Stored {
    stage(path, bytes)
        .and_then(|staged| replace(path, Some(staged)))
        .map_err(|error| StorageError::writing(path, error))
}

/// Makes all the writes or none. Every new file is complete on disk before any old one is touched,
/// so running out of space changes nothing.
pub(super) fn commit(root: &Path, writes: &[FileWrite], backups: Option<&Path>) -> Stored {
    let paths: Vec<_> = writes.iter().map(|write| write.path.under(root)).collect();
    let folders: BTreeSet<_> = paths.iter().flat_map(|path| path.ancestors().skip(1)).collect();
    let new_folders: Vec<_> = folders.into_iter().filter(|folder| !folder.exists()).collect();
    let result = stage_and_replace(root, writes, backups);
    // Tidying is no part of the outcome. Only an empty folder can be removed.
    if result.is_ok() {
        paths
            .iter()
            .filter_map(|path| path.parent())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .for_each(sweep);
        for (path, _) in paths.iter().zip(writes).filter(|(_, write)| write.new.is_none()) {
            let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != root);
            let _ = folders.try_for_each(fs::remove_dir);
        }
    } else {
        new_folders.into_iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    result
}

pub(super) fn is_staged(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(STAGED.0) && name.ends_with(STAGED.1)
}

fn sweep(folder: &Path) {
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let abandoned =
        entries.filter(|entry| is_staged(&entry.path()) && age(entry) > Some(ABANDONED));
    abandoned.for_each(|entry| drop(fs::remove_file(entry.path())));
}

fn stage_and_replace(root: &Path, writes: &[FileWrite], backups: Option<&Path>) -> Stored {
    let stage_one = |write: &FileWrite| {
        let path = write.path.under(root);
        refuse_links(root, &path)
            .and_then(|()| refuse_reserved_name(root, write))
            .and_then(|()| write.new.as_ref().map(|bytes| stage(&path, bytes)).transpose())
            .map_err(|error| StorageError::writing(&path, error))
    };
    // All are tried, so that the error is that of the first file, whichever thread met it.
    let staged: Vec<_> = writes.par_iter().map(stage_one).collect();
    let staged = staged.into_iter().collect::<Result<Vec<_>, _>>()?;
    // Only now, so that a write that is refused leaves no backup of nothing.
    writes.par_iter().try_for_each(|write| match backups.zip(write.old.as_ref()) {
        Some((folder, old)) => write_file(&write.path.under(folder), old),
        None => Ok(()),
    })?;
    let mut steps: Vec<_> = writes.iter().zip(staged).collect();
    // Removals go last, so that a crash half way loses nothing.
    steps.sort_by_key(|(write, _)| write.new.is_none());
    let removals = writes.iter().filter(|write| write.new.is_none());
    let mut leaving: HashMap<_, _> = removals.map(|write| (write.path.caseless(), write)).collect();
    let (mut done, mut respelt) = (Vec::new(), BTreeSet::new());
    for (write, file) in steps {
        let path = write.path.under(root);
        let twin = write.old.is_none().then(|| leaving.remove(&write.path.caseless())).flatten();
        let room = match twin {
            _ if respelt.contains(&write.path) => continue,
            Some(twin) => respell(root, &twin.path, &write.path).map(|()| {
                respelt.insert(&twin.path);
                done.extend([twin, write]);
            }),
            None if write.old.is_none() && path.symlink_metadata().is_ok() => Err(in_the_way()),
            None => Ok(()),
        };
        if let Err(error) = room.and_then(|()| replace(&path, file)) {
            roll_back(root, &done);
            return Err(StorageError::writing(&path, error));
        }
        done.extend(twin.is_none().then_some(write));
    }
    Ok(())
}

fn in_the_way() -> io::Error {
    io::Error::other("another file is in the way; its name may differ only in capitals")
}

/// Moves a file to a path that differs only in case. Where that is the same file, writing the one
/// and removing the other would leave none.
fn respell(root: &Path, from: &PackPath, to: &PackPath) -> io::Result<()> {
    let (old, new) = (from.under(root), to.under(root));
    if new.exists() && !same_file::is_same_file(&old, &new)? {
        return Err(in_the_way());
    }
    // A folder on the way that answers to the new spelling may still have the old one.
    for (old, new) in old.ancestors().zip(new.ancestors()).skip(1) {
        if old.file_name() != new.file_name() && same_file::is_same_file(old, new)? {
            rename_in_two_steps(old, new)?;
        }
    }
    rename_in_two_steps(&old, &new)
}

/// Some systems, Wine among them, do nothing when asked to change only a name's case.
fn rename_in_two_steps(old: &Path, new: &Path) -> io::Result<()> {
    let between = old.with_added_extension("renaming");
    if between.symlink_metadata().is_ok() {
        return Err(io::Error::other(format!("{} is in the way", between.display())));
    }
    fs::rename(old, &between)?;
    fs::rename(&between, new).or_else(|error| fs::rename(&between, old).and(Err(error)))
}

/// A pack is for every system, so this holds on all of them.
fn refuse_reserved_name(root: &Path, write: &FileWrite) -> io::Result<()> {
    let new_root = root.file_name().and_then(|name| name.to_str()).filter(|_| !root.exists());
    let name = write.path.reserved_part().or(new_root.filter(|name| is_reserved_name(name)));
    match name.filter(|_| write.old.is_none()) {
        Some(name) => Err(io::Error::other(format!("Windows reserves the name `{name}`"))),
        None => Ok(()),
    }
}

/// A link inside a pack could lead a write anywhere.
fn refuse_links(root: &Path, path: &Path) -> io::Result<()> {
    match path.ancestors().take_while(|part| *part != root).find(|part| part.is_symlink()) {
        Some(link) => Err(io::Error::other(format!("{} is a link", link.display()))),
        None => Ok(()),
    }
}

/// Writes the content beside its final place, under a name that the game does not read.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened by hand, as a temporary file would otherwise be private to this user.
    let create = |name: &Path| fs::File::create_new(name);
    let mut file =
        tempfile::Builder::new().prefix(STAGED.0).suffix(STAGED.1).make_in(folder, create)?;
    if let Ok(old) = fs::metadata(path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}

fn replace(path: &Path, staged: Option<TempPath>) -> io::Result<()> {
    match staged {
        Some(file) => file.persist(path).map_err(|failure| failure.error),
        None => fs::remove_file(path),
    }
}

fn roll_back(root: &Path, writes: &[&FileWrite]) {
    for write in writes.iter().rev() {
        let path = write.path.under(root);
        let old = write.old.as_ref().map(|bytes| stage(&path, bytes)).transpose();
        // If this fails too, the file is whole but new, and the first error is the one to report.
        let _ = old.and_then(|staged| replace(&path, staged));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(name: &str, old: Option<&str>) -> FileWrite {
        let bytes = |text: &str| Arc::from(text.as_bytes());
        FileWrite {
            path: PackPath::new(name).unwrap(),
            old: old.map(bytes),
            new: Some(bytes("new")),
        }
    }

    #[test]
    fn a_write_that_fails_part_way_leaves_everything_as_it_was() {
        // The first cannot be staged, as a file is in the way; the second cannot be moved in place.
        for blocked in ["a/inside", "folder"] {
            let root = tempfile::tempdir().unwrap();
            fs::write(root.path().join("a"), "old").unwrap();
            fs::create_dir_all(root.path().join("folder/full")).unwrap();
            let writes = [write("a", Some("old")), write("b/c/d", None), write(blocked, None)];

            let error = commit(root.path(), &writes, None).unwrap_err();

            assert!(error.to_string().contains(blocked), "{error}");
            assert_eq!(fs::read_to_string(root.path().join("a")).unwrap(), "old");
            assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
        }
    }

    #[test]
    fn a_new_file_never_lands_on_another_or_on_a_reserved_name() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("a"), "theirs").unwrap();
        for (name, cause) in [("a", "in the way"), ("sounds/aux.ogg", "Windows reserves")] {
            let error = commit(root.path(), &[write(name, None)], None).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
        assert_eq!(fs::read_to_string(root.path().join("a")).unwrap(), "theirs");
    }

    #[test]
    fn a_file_and_its_folder_change_their_case() {
        let root = tempfile::tempdir().unwrap();
        write_file(&root.path().join("Clips/MySword"), b"old").unwrap();
        let removal = FileWrite { new: None, ..write("Clips/MySword", Some("old")) };
        commit(root.path(), &[removal, write("clips/mysword", None)], None).unwrap();
        let names = walkdir::WalkDir::new(root.path()).min_depth(1).into_iter().flatten();
        assert!(names.map(|entry| entry.file_name().to_owned()).eq(["clips", "mysword"]));
        assert_eq!(fs::read_to_string(root.path().join("clips/mysword")).unwrap(), "new");
    }

    #[cfg(unix)]
    #[test]
    fn nothing_is_written_through_a_link() {
        let (root, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(outside.path(), root.path().join("assets")).unwrap();
        assert!(commit(root.path(), &[write("assets/a.json", None)], None).is_err());
        assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
    }
}
