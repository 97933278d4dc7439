//! What other programs have changed in an open pack, and merging that with the work done here.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::disk::Contents;
use super::listing::Listing;
use super::{Blob, Disk, FileWrite, Home, Pack, PackPath, Role, Stored};
use crate::json::{self, Document, Grammar};

/// The files of a pack's home that are no longer as they were last read or written.
#[derive(Clone, Debug)]
pub struct OutsideChanges {
    /// From what was last seen to what is there now.
    changes: Vec<FileWrite>,
    disk: Disk,
}

/// Something that was changed both here and by another program.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Conflict {
    pub file: PackPath,
    /// The clip, target, event or field in it; `None` if the file cannot be merged in parts.
    pub part: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Merge {
    /// What to do to the open pack.
    pub writes: Vec<FileWrite>,
    /// What someone has to decide.
    pub conflicts: Vec<Conflict>,
    /// The record of the home from then on.
    pub disk: Disk,
}

impl Disk {
    /// Reads the home again. An archive, and a home that is gone, count as unchanged.
    pub fn outside_changes(&self) -> Stored<Option<OutsideChanges>> {
        let present: Contents = match &self.home {
            _ if self.is_gone() => return Ok(None),
            Home::Folder(root) if root.is_dir() => {
                Listing::of_folder(root, &self.start(root))?.files
            }
            Home::File(file) if file.is_file() => {
                // Emotes that were made beside a lone one belong to it.
                let places =
                    self.known.keys().map(|path| (path, file.with_file_name(path.as_str())));
                let present = places.filter(|(_, place)| place.is_file());
                present.map(|(path, place)| (path.clone(), Blob::in_file(place))).collect()
            }
            _ => return Ok(None),
        };
        let (mut disk, mut changes) = (self.clone(), Vec::new());
        for path in present.keys().chain(self.known.keys()).collect::<BTreeSet<_>>() {
            let (was, now) = (self.known.get(path), present.get(path));
            if was == now || was.zip(now).is_some_and(|(was, now)| was.is_copied_to(now)) {
                continue;
            }
            // A file that is being written, or may not be read, is looked at again next time.
            let Ok(new) = now.map(Blob::read).transpose() else { continue };
            let old = was.and_then(Blob::in_memory);
            if old.is_some() && old == new {
                continue;
            }
            match &new {
                Some(bytes) => disk.known.insert(path.clone(), Blob::of(Arc::clone(bytes))),
                None => disk.known.remove(path),
            };
            changes.push(FileWrite { path: path.clone(), old, new });
        }
        Ok((!changes.is_empty()).then_some(OutsideChanges { changes, disk }))
    }
}

impl OutsideChanges {
    /// Takes each change that does not touch work done here, and of the rest those in `taken`.
    pub fn merge(&self, pack: &Pack, taken: &BTreeSet<Conflict>) -> Merge {
        let mut merge =
            Merge { writes: Vec::new(), conflicts: Vec::new(), disk: self.disk.clone() };
        for FileWrite { path, old: base, new: theirs } in &self.changes {
            let mut keeps_ours = |part: Option<&str>| {
                let conflict = Conflict { file: path.clone(), part: part.map(str::to_owned) };
                merge.conflicts.push(conflict.clone());
                !taken.contains(&conflict)
            };
            // A file that is not in memory cannot have been edited.
            let ours = pack.content(path).and_then(|blob| blob.in_memory());
            let is_plain = ours == *base || ours == *theirs;
            let is_mergeable = !is_plain && pack.role_of(path) != Role::Other;
            let parsed =
                [base, &ours, theirs].map(|text| parse(text.as_ref().filter(|_| is_mergeable)));
            let new = match &parsed {
                _ if is_plain => theirs.clone(),
                [Some(base), Some(ours), Some(theirs)] => {
                    Some(json::merge([base, ours, theirs], &mut |it| keeps_ours(Some(it))).into())
                }
                _ if keeps_ours(None) => continue,
                _ => theirs.clone(),
            };
            if new != ours || ours.is_none() {
                merge.writes.push(FileWrite { path: path.clone(), old: ours, new });
            }
        }
        merge
    }
}

fn parse(text: Option<&Arc<[u8]>>) -> Option<Document> {
    let document = Document::parse(Arc::clone(text?), Grammar::Lenient).ok()?;
    document.root().is_object().then_some(document)
}
